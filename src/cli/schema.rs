//! `sandtable schema`.

use super::Exit;
use super::console::Console;
use sandtable_input::{FileKind, Registry, schema_of_file, schema_of_position};
use sandtable_study::Error;
use sandtable_study::calibrate::evidence_schema;
use sandtable_study::check::suite_schema;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Scenario,
    Policy,
    Position,
    Suite,
    Evidence,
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

pub fn schema(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let systems = registry.systems_named(args.system.as_deref())?;
    console.answer_in_json(&match args.kind {
        Kind::Scenario => schema_of_file(FileKind::Scenario, systems),
        Kind::Policy => schema_of_file(FileKind::Policy, systems),
        Kind::Position => schema_of_position(systems),
        Kind::Suite => suite_schema(),
        Kind::Evidence => evidence_schema(),
    })?;
    Ok(Exit::Done)
}
