//! `sandtable check`.

use super::console::{Console, note};
use super::options::{self, Force};
use super::output::{Kind, Outputs};
use super::signals;
use super::{Exit, progress};
use sandtable_input::{InputError, Place, Registry, fold};
use sandtable_report as report;
use sandtable_study::check::{Baseline, Case, Judge, Report, read_suite};
use sandtable_study::runner::{Batch, Stopped};
use sandtable_study::{Error, Simulation, quoted};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file of cases
    suite: PathBuf,
    /// Record the baseline beside the suite. Bands under `expect` are still tested
    #[arg(long)]
    update: bool,
    /// Also write the result as JUnit XML, for a CI test tab
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the result as Markdown, for a pull request's summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// [default: every core]
    #[arg(long, value_name = "T", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
    /// Check every event against the rules' invariants; a breach exits 3
    #[arg(long)]
    audit: bool,
    #[command(flatten)]
    force: Force,
}

fn load(case: &Case, registry: &Registry) -> Result<Simulation, Error> {
    Ok(Simulation::load(&case.request, registry)
        .map_err(|error| error.within(&format!("{} `{}`", case.place.as_str(), case.name)))?)
}

/// The baseline to test against, which must have every case. There is none while it is being recorded.
fn baseline(args: &Args, path: &Path, cases: &[Case]) -> Result<Option<Baseline>, InputError> {
    let found = Baseline::read(path)?;
    if args.update {
        return Ok(None);
    }
    let mend = format!("record it with `sandtable check {} --update`", quoted(&args.suite.to_string_lossy()));
    let baseline = found.map_err(|error| error.help(&mend))?;
    match cases.iter().find(|case| baseline.case(&case.name).is_none()) {
        Some(case) => Err(Place::new(path.display().to_string())
            .error(format!("there is no baseline for the case `{}`", case.name))
            .help(mend)),
        None => Ok(Some(baseline)),
    }
}

pub fn check(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let cases = read_suite(&args.suite, &|name| registry.has(name))?;
    let path = Baseline::path(&args.suite);
    // All cases are checked before any is played, and then loaded one at a time to keep memory flat.
    let mut tests = 0;
    let mut inputs = vec![args.suite.clone(), path.clone()];
    for case in &cases {
        let simulation = load(case, registry)?;
        tests += case.tests(simulation.layout())?;
        inputs.extend_from_slice(&simulation.inputs().files);
    }
    let old = baseline(&args, &path, &cases)?;
    let mut outputs = Outputs::new(console, inputs, args.force.force);
    if args.update {
        outputs.claim(&path)?;
    }
    let junit = outputs.open_any(args.junit.as_deref(), Kind::JUNIT)?;
    let markdown = outputs.open_any(args.markdown.as_deref(), Kind::MARKDOWN)?;

    let judge = Judge::new(tests);
    let (mut new, mut verdicts) = (Baseline::empty(), Vec::new());
    for case in &cases {
        let simulation = load(case, registry)?;
        let playouts = case.playouts.unwrap_or(simulation.inputs().header.playouts);
        let mut batch = Batch::new(playouts).with_seed(case.seed).with_audit(args.audit);
        batch.threads = args.threads;
        batch.interrupt = signals::interrupt();
        let bar = progress::bar(&batch);
        let run = simulation.play(&batch, &mut |rows| {
            bar.inc(rows.len() as u64);
            Ok(())
        });
        bar.finish_and_clear();
        let mut run = run?;
        run.fault.take().map_or(Ok(()), Err)?;
        if run.summary.stopped == Stopped::Interrupt {
            note(&format!("interrupted in the case `{}`; nothing was judged or written", case.name));
            return Ok(Exit::Interrupted);
        }
        verdicts.push(case.judge(&run, old.as_ref(), judge)?);
        new.record(&case.name, &run);
    }

    let stale = old
        .iter()
        .flat_map(|old| old.cases.keys())
        .filter(|name| cases.iter().all(|case| fold(&case.name) != fold(name)));
    let warnings =
        stale.map(|name| format!("the baseline has a case `{name}` that the suite lacks")).collect();
    let result = Report::new(args.suite.display().to_string(), args.update, verdicts, warnings);
    if args.update {
        sandtable_study::store::write_whole(
            &path,
            (serde_json::to_string_pretty(&new).map_err(std::io::Error::other)? + "\n").as_bytes(),
        )?;
    }
    junit.iter().try_for_each(|junit| junit.write(&report::check::junit(&result)))?;
    markdown.iter().try_for_each(|markdown| markdown.write(&report::check::markdown(&result)))?;
    console.answer(&result, |bold| report::check::terminal(&result, bold))?;
    Ok(if result.passed { Exit::Done } else { Exit::CheckFailed })
}
