//! `sandtable report`.

use crate::input::Shelf;
use crate::report::store::Stored;
use crate::study::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `run`, `compare` or `merge` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn report(Args { folder }: Args, shelf: &Shelf, json: bool) -> Result<(), Error> {
    let stored = Stored::open(&folder)?;
    let loaded = stored.load(shelf)?;
    let findings = stored.redraw(&loaded)?;
    if !stored.is_ours() {
        super::note("Another build played this, so its JSON files and any replays are left as they are");
    }
    super::sitting::announce(&findings, &folder, json)
}
