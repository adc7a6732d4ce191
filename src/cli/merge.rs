//! `sandtable merge`.

use super::console::Console;
use super::options::Force;
use super::{Exit, report, run_folder};
use sandtable_input::{Registry, printable};
use sandtable_report::FolderRenderer;
use sandtable_study::Error;
use sandtable_study::store::Shards;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Do not write playouts.parquet
    #[arg(long)]
    no_rows: bool,
    /// If --out holds all these playouts already, keep it as it is
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    force: Force,
}

pub fn merge(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let shards = Shards::gather(&args.shards, !args.no_rows, &args.out)?;
    if args.resume && shards.are_merged_in(&args.out) {
        console.note(&format!("{} holds these playouts already", printable(&args.out.to_string_lossy())));
        return report::redraw(&args.out, args.force.force, registry, console);
    }
    let inputs = shards.load(registry)?;
    let results = shards.merge(&inputs, &args.out, &FolderRenderer, args.force.force)?;
    if !inputs.can_play() {
        console.note("Another build played these shards, so the report has no replays");
    }
    run_folder::announce(&results, &args.out, console)?;
    Ok(Exit::Done)
}
