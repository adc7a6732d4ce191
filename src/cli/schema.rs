//! `sandtable schema`.

use crate::input::{FileKind, Shelf, schema_of_file};
use crate::study::Error;
use crate::study::check::suite_schema;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Scenario,
    Policy,
    Suite,
}

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file
    #[arg(default_value = "scenario")]
    kind: Kind,
    /// For this system alone [default: any]
    #[arg(long)]
    system: Option<String>,
}

pub fn schema(args: Args, shelf: &Shelf) -> Result<(), Error> {
    let systems = shelf.systems_named(args.system.as_deref())?;
    super::print_json(&match args.kind {
        Kind::Scenario => schema_of_file(FileKind::Scenario, systems),
        Kind::Policy => schema_of_file(FileKind::Policy, systems),
        Kind::Suite => suite_schema(),
    })
}
