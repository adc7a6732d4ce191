//! `sandtable merge`.

use sandtable_input::Registry;
use sandtable_report::store::Shards;
use sandtable_study::Error;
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
}

/// Gives the exit code.
pub fn merge(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let shards = match Shards::gather(&args.shards, !args.no_rows, &args.out, registry) {
        Ok(shards) => shards,
        Err(faults) => {
            faults.iter().for_each(|fault| super::note(&format!("error: {fault}")));
            return Ok(super::BAD_INPUT);
        }
    };
    let loaded = shards.load(registry)?;
    super::sitting::announce(&shards.merge(&loaded, &args.out)?, &args.out, json).map(|()| 0)
}
