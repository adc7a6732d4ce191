//! `sandtable check`.

use super::Exit;
use super::console::Console;
use super::options::{self, Fit, Force};
use super::output::{Kind, Outputs};
use sandtable_input::{Registry, printable};
use sandtable_report as report;
use sandtable_study::Error;
use sandtable_study::check::{self, CheckOptions};
use sandtable_study::runner::Batch;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file of cases
    suite: PathBuf,
    /// Fit the players anew, and record the baseline beside the suite. Bands under `expect` are still tested
    #[arg(long)]
    update: bool,
    /// Also write the result as JUnit XML, for a CI test tab
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the result as Markdown, for a pull request's summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    threads: options::Threads,
    /// Check every event against the rules' invariants; a breach exits 3
    #[arg(long)]
    audit: bool,
    #[command(flatten)]
    fit: Fit,
    #[command(flatten)]
    force: Force,
}

pub fn check(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let mut options = CheckOptions::default().with_update(args.update);
    options.fit = args.fit.effort;
    let plan = check::plan(registry, &args.suite, &options)?;
    let mut outputs = Outputs::new(console, plan.input_files(), args.force.force);
    if args.update {
        outputs.claim(&plan.baseline_path())?;
    }
    let junit = outputs.open_any(args.junit.as_deref(), Kind::JUNIT)?;
    let markdown = outputs.open_any(args.markdown.as_deref(), Kind::MARKDOWN)?;

    let batch = console.attend(Batch::new(plan.playouts()).with_audit(args.audit), args.threads.threads);
    let bar = console.bars.bar(&batch);
    let result = plan.play(&batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let result = result?;
    if let Some(case) = &result.interrupted_in {
        console
            .note(&format!("interrupted in the case `{}`; nothing was judged or written", printable(case)));
        return Ok(Exit::Interrupted);
    }
    junit.iter().try_for_each(|junit| junit.write(&report::check::junit(&result)))?;
    markdown.iter().try_for_each(|markdown| markdown.write(&report::check::markdown(&result)))?;
    console.answer(&result, |bold| report::check::terminal(&result, bold))?;
    Ok(if result.passed { Exit::Done } else { Exit::CheckFailed })
}
