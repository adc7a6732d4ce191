//! `sandtable report`.

use sandtable_input::Registry;
use sandtable_report::store::Stored;
use sandtable_study::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `run`, `compare` or `merge` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn report(Args { folder }: Args, registry: &Registry, json: bool) -> Result<(), Error> {
    let stored = Stored::open(&folder)?;
    let loaded = stored.load(registry)?;
    let findings = stored.redraw(&loaded)?;
    if !stored.is_ours(registry) {
        super::note("Another build played this, so its JSON files and any replays are left as they are");
    }
    super::sitting::announce(&findings, &folder, json)
}
