//! What the commands share that play an experiment of many batches into a folder.

use super::batch::BatchArgs;
use super::console::Console;
use super::{Exit, progress};
use sandtable_core::Layout;
use sandtable_report::{Account, Contents};
use sandtable_study::{Error, Plan};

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
    let batch = args.batch(plan.default_playouts());
    let output = args.study_output(plan.base().inputs(), presentation.contents)?;
    let bar = progress::bar_for(&batch, plan.batches());
    let result = plan.play(&batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let result = result?;
    let account = (presentation.account)(plan.base().layout(), &result);
    output.finish(&account, &result, (presentation.is_interrupted)(&result), console)
}
