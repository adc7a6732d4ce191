//! `sandtable report`.

use super::console::Console;
use super::options::Force;
use super::{Exit, run_folder};
use sandtable_input::Registry;
use sandtable_report::FolderRenderer;
use sandtable_study::store::{Redrawn, StoredRun};
use sandtable_study::{Error, quoted};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `run`, `compare` or `merge` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn report(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    redraw(&args.folder, args.force.force, registry, console)
}

pub fn redraw(folder: &Path, force: bool, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let stored = StoredRun::open_result(folder)?;
    let inputs = stored.load(registry)?;
    let Redrawn { results, checkpoint } = stored.redraw(&inputs, &FolderRenderer, force)?;
    if !inputs.can_play() {
        console.note("Another build played this, so its JSON files and any replays are left as they are");
    }
    if let Some(checkpoint) = checkpoint {
        let command = format!("sandtable report {}", quoted(&checkpoint.to_string_lossy()));
        console.note(&format!(
            "The folder also holds an unfinished run, which --resume goes on with and `{command}` draws"
        ));
    }
    run_folder::announce(&results, folder, console)?;
    Ok(Exit::Done)
}
