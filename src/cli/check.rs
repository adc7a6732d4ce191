//! `sandtable check`.

use super::{options, session};
use sandtable_input::{InputError, Place, Registry, fold};
use sandtable_report as report;
use sandtable_study::check::{Baseline, Case, Judge, Report, read_suite};
use sandtable_study::runner::{Batch, Stopped};
use sandtable_study::{Error, Simulation, quoted};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

const FAILED: u8 = 1;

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

/// An output may replace neither the suite, nor its baseline, nor the other output.
fn check_outputs(args: &Args, baseline: &Path) -> Result<(), Error> {
    let real = |path: &Path| {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    let mut taken = vec![real(&args.suite), real(baseline)];
    for output in args.junit.iter().chain(&args.markdown) {
        report::check_writable(output)?;
        let clash = "this would overwrite the suite, its baseline or the other report";
        Place::new(output.display().to_string()).require(!taken.contains(&real(output)), clash)?;
        taken.push(real(output));
    }
    if args.update { report::check_writable(baseline) } else { Ok(()) }
}

/// Gives the exit code.
pub fn check(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let (cases, path) = (read_suite(&args.suite, &|name| registry.has(name))?, Baseline::path(&args.suite));
    // All cases are checked before any is played, and then loaded one at a time to keep memory flat.
    let tests = cases
        .iter()
        .map(|case| Ok(case.tests(load(case, registry)?.game().layout())?))
        .sum::<Result<usize, Error>>()?;
    let old = baseline(&args, &path, &cases)?;
    check_outputs(&args, &path)?;

    let (judge, interrupt) = (Judge::new(tests), session::catch_signals()?);
    let (mut new, mut verdicts) = (Baseline::empty(), Vec::new());
    for case in &cases {
        let simulation = load(case, registry)?;
        let playouts = case.playouts.unwrap_or(simulation.inputs().header.playouts);
        let mut batch = Batch::new(playouts).with_seed(case.seed).with_audit(args.audit);
        batch.threads = args.threads;
        batch.interrupt = interrupt.clone();
        let bar = session::progress_bar(&batch);
        let run = simulation.play(&batch, &mut |rows| {
            bar.inc(rows.len() as u64);
            Ok(())
        });
        bar.finish_and_clear();
        let mut run = run?;
        run.fault.take().map_or(Ok(()), Err)?;
        if run.summary.stopped == Stopped::Interrupt {
            super::note(&format!("interrupted in the case `{}`; nothing was judged or written", case.name));
            return Ok(super::INTERRUPTED);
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
        report::write_whole(
            &path,
            (serde_json::to_string_pretty(&new).map_err(std::io::Error::other)? + "\n").as_bytes(),
        )?;
    }
    args.junit
        .iter()
        .try_for_each(|file| report::write_whole(file, report::check::junit(&result).as_bytes()))?;
    args.markdown
        .iter()
        .try_for_each(|file| report::write_whole(file, report::check::markdown(&result).as_bytes()))?;
    if json {
        super::print_json(&result)?
    } else {
        super::print(&report::check::terminal(&result, super::wants_colour()))?
    }
    Ok(if result.passed { 0 } else { FAILED })
}
