//! What the commands share that play an experiment of many batches into a folder.

use super::Exit;
use super::batch::{BatchArgs, StudyOutput};
use super::console::Console;
use sandtable_core::Layout;
use sandtable_report::{Account, Contents};
use sandtable_study::runner::Batch;
use sandtable_study::store::StudyFolder;
use sandtable_study::{Error, Plan, Progress};

/// How a command shows its experiment's result.
pub struct Presentation<R> {
    pub contents: Contents,
    pub account: for<'a> fn(&'a Layout, &'a R) -> Account<'a>,
    pub is_interrupted: fn(&R) -> bool,
}

/// Checks the folder, plays, writes the folder and prints the result.
pub fn play<P: Plan>(
    plan: &P,
    args: &BatchArgs,
    presentation: Presentation<P::Result>,
    console: &mut Console,
) -> Result<Exit, Error> {
    let output = args.study_output(plan.base().inputs(), presentation.contents, &[])?;
    play_into(output, plan, args, presentation, console, |_, batch, progress| plan.play(batch, progress))
}

/// As [`play`], for a study that writes into its folder while it plays.
pub fn play_into<P: Plan>(
    mut output: StudyOutput,
    plan: &P,
    args: &BatchArgs,
    presentation: Presentation<P::Result>,
    console: &mut Console,
    play: impl FnOnce(&mut StudyFolder, &Batch, Progress) -> Result<P::Result, Error>,
) -> Result<Exit, Error> {
    let batch = args.batch(plan.default_playouts(), console);
    let bar = console.bars.bar_for(&batch, plan.batches());
    let result = play(&mut output.folder, &batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let result = result?;
    let account = (presentation.account)(plan.base().layout(), &result);
    output.finish(&account, &result, (presentation.is_interrupted)(&result), console)
}
