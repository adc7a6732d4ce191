//! Counts each scenario's instructions and times it beside the yardstick, with `best` on both sides.
//!
//! `cargo bench` measures all, and fails if a count has risen over that on record. `cargo bench -- overlord` measures
//! some. After `--`, `record` puts today's counts on record, and `threads`, `serial`, `start`, `fit` and `memory` each
//! measure one other thing. docs/reference/speed.md has the method.

mod instructions;
mod measure;

use cpu_time::{ProcessTime, ThreadTime};
use instructions::{Count, Record};
use measure::{Result, judge, peak_megabytes, spread};
use sandtable::{Batch, Catalog, Effort, Request, Simulation};

use std::num::NonZeroUsize;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

struct Case {
    scenario: &'static str,
    /// In a timed round.
    playouts: u64,
    /// The targets for one playout: millions of instructions, and yardsticks.
    millions: f64,
    yardsticks: f64,
}

const CASES: [Case; 7] = [
    Case { scenario: "raging-storm/duke-of-boots", playouts: 3_000, millions: 1.4, yardsticks: 3.0 },
    Case { scenario: "raging-storm/high-price", playouts: 300, millions: 21.0, yardsticks: 42.0 },
    Case { scenario: "overlord/campaign", playouts: 8_000, millions: 0.47, yardsticks: 1.1 },
    Case { scenario: "market-garden/bridge-too-far", playouts: 1_500, millions: 3.0, yardsticks: 6.5 },
    Case { scenario: "uman/river-crossing", playouts: 3_000, millions: 1.45, yardsticks: 3.0 },
    Case { scenario: "lightning-war/fire-support", playouts: 6_000, millions: 0.7, yardsticks: 1.2 },
    Case { scenario: "ancients/marathon", playouts: 3_000, millions: 2.1, yardsticks: 4.0 },
];
const ROUNDS: usize = 5;
/// Instructions are counted over this part of a round's playouts.
const COUNTED_PART: u64 = 15;
/// For a run of the largest scenario, besides its playouts: billions of instructions.
const MOST_FIXED: f64 = 3.5;

const YARDSTICK_GAMES: &str = "10000";

/// Of what two separate runs give, for two threads.
const LEAST_SHARE: f64 = 0.95;
const MOST_MEGABYTES: f64 = 200.0;
/// Of a playout's time, for writing its row.
const MOST_ROW_SHARE: f64 = 0.05;
/// The largest scenario, and the seconds within which its first playout must start.
const PROMPT: (&str, f64) = ("raging-storm/high-price", 0.3);

/// The systems whose templates are fitted, and the most yardsticks that the first run of one may cost.
const SYSTEMS: [&str; 6] =
    ["tcs", "firestorm", "tide-of-iron", "chain-of-command", "lightning-war", "ancients"];
const MOST_FOR_A_FIRST_RUN: f64 = 0.8e6;
/// The seconds within which a second run must have its players.
const SECOND_START: f64 = 0.5;

/// CPU microseconds for one game of the yardstick.
fn yardstick() -> Result<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/yardstick.py");
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let output = Command::new(python).args([script, YARDSTICK_GAMES]).output()?;
    let advice = |_| {
        format!("the yardstick needs `pip install open_spiel`\n{}", String::from_utf8_lossy(&output.stderr))
    };
    Ok(String::from_utf8_lossy(&output.stdout).trim().parse().map_err(advice)?)
}

/// CPU and wall seconds for a run and its folder, over the whole process.
fn seconds(simulation: &Simulation, playouts: u64, threads: usize) -> Result<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    let mut batch = Batch::new(playouts).for_odds_alone();
    batch.threads = NonZeroUsize::new(threads);
    let cpu = ProcessTime::now();
    let wall = Instant::now();
    simulation.run_into(&batch, folder.path())?;
    Ok((cpu.elapsed().as_secs_f64(), wall.elapsed().as_secs_f64()))
}

/// CPU microseconds a playout with its row. The cost of a run of one, which is that of
/// drawing the report, is taken off.
fn time(simulation: &Simulation, playouts: u64) -> Result<f64> {
    let fixed = seconds(simulation, 1, 1)?;
    let whole = seconds(simulation, playouts, 1)?;
    Ok((whole.0 - fixed.0) * 1e6 / playouts as f64)
}

fn load(scenario: &str) -> Result<Simulation> {
    Ok(sandtable::load(&Request::new(scenario).fit(Effort::None))?)
}

/// Each round lies between two timings of the yardstick, as a shared machine's speed drifts by the second.
fn time_case(case: &Case) -> Result<()> {
    let simulation = load(case.scenario)?;
    let mut before = yardstick()?;
    let mut playouts = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let cpu = time(&simulation, case.playouts)?;
        let after = yardstick()?;
        ratios.push(2.0 * cpu / (before + after));
        playouts.push(cpu);
        before = after;
    }
    let [low, ratio, high] = spread(ratios);
    let time = spread(playouts)[1];
    println!("{}: {time:.0} microseconds, {ratio:.2} yardsticks ({low:.2} to {high:.2})", case.scenario);
    judge(&format!("  the target of {}", case.yardsticks), ratio <= case.yardsticks);
    Ok(())
}

/// Says whether its counts hold to the record.
fn count_case(case: &Case, record: &mut Record) -> Result<bool> {
    let Count { playout, fixed } = Count::of(case.scenario, case.playouts / COUNTED_PART)?;
    let millions = playout as f64 / 1e6;
    println!("{}: {millions:.2} million instructions a playout", case.scenario);
    judge(&format!("  the target of {}", case.millions), millions <= case.millions);
    let mut holds = record.update(case.scenario, playout);
    if case.scenario == PROMPT.0 {
        let billions = fixed as f64 / 1e9;
        println!("{}: {billions:.2} billion besides its playouts", case.scenario);
        judge(&format!("  the target of {MOST_FIXED}"), billions <= MOST_FIXED);
        holds &= record.update(&format!("{}, besides its playouts", case.scenario), fixed);
    }
    Ok(holds)
}

/// Of the scenarios whose names hold `part`. Only the record can fail it, and the targets are for the reader.
fn speed(part: &str) -> Result<bool> {
    let cases: Vec<&Case> = CASES.iter().filter(|case| case.scenario.contains(part)).collect();
    if cases.is_empty() {
        return Err(format!("no scenario of the benchmark has `{part}` in its name").into());
    }
    let mut record = Record::read()?;
    let mut holds = true;
    for case in cases {
        holds &= count_case(case, &mut record)?;
        time_case(case)?;
    }
    Ok(holds)
}

fn record() -> Result<bool> {
    let mut record = Record::read()?;
    for case in &CASES {
        count_case(case, &mut record)?;
    }
    record.write()?;
    Ok(true)
}

/// Wall seconds until some processes have all ended. Each has a folder and a cache of its own.
fn race(arguments: &[&str], processes: usize, threads: usize) -> Result<f64> {
    let folders = (0..processes).map(|_| tempfile::tempdir()).collect::<std::io::Result<Vec<_>>>()?;
    let launch = Instant::now();
    let spawn = |folder: &tempfile::TempDir| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(arguments).args(["--threads", &threads.to_string()]);
        command.current_dir(folder.path()).env("SANDTABLE_CACHE", folder.path().join("cache"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    };
    for mut child in folders.iter().map(spawn).collect::<std::io::Result<Vec<_>>>()? {
        if !child.wait()?.success() {
            return Err(format!("sandtable {} failed", arguments.join(" ")).into());
        }
    }
    Ok(launch.elapsed().as_secs_f64())
}

/// Two separate processes share nothing, so they show how much the machine's second core has to give.
fn threads() -> Result<bool> {
    let playing = ["run", CASES[0].scenario, "--fit", "none", "-n", "20000", "--out", "run"];
    let fitting = ["fit", "templates/tcs/scenario", "--fit", "quick"];
    let mut met = true;
    for arguments in [&playing[..], &fitting] {
        let share = |_| Ok(race(arguments, 2, 1)? / 2.0 / race(arguments, 1, 2)?);
        let [low, share, high] = spread((0..ROUNDS).map(share).collect::<Result<_>>()?);
        println!(
            "{}: two threads give {share:.2} of two separate ones ({low:.2} to {high:.2})",
            arguments[0]
        );
        met &= judge(&format!("  at least {LEAST_SHARE}"), share >= LEAST_SHARE);
    }
    Ok(met)
}

/// The calling thread plays nothing. It hands out the work, merges the tallies, and writes rows and checkpoints.
fn serial() -> Result<bool> {
    println!(
        "{:<34} {:>12} {:>22} {:>26} {:>6}",
        "scenario", "playout (us)", "runner and tally (us)", "rows and checkpoints (us)", "cores"
    );
    let mut met = true;
    for Case { scenario, playouts, .. } in CASES {
        let simulation = load(scenario)?;
        let count = 20 * playouts;
        let own = |playouts: u64, writes: bool| -> Result<(f64, f64)> {
            let folder = tempfile::tempdir()?;
            let batch = Batch::new(playouts).for_odds_alone();
            let clock = ThreadTime::now();
            let summary =
                if writes { simulation.run_into(&batch, folder.path()) } else { simulation.run(&batch) }?;
            Ok((
                clock.elapsed().as_secs_f64() * 1e6 / count as f64,
                summary.timing.cpu_seconds * 1e6 / count as f64,
            ))
        };
        // The report of a hundred costs as much to draw as that of any number.
        let fixed = spread((0..3).map(|_| Ok(own(100, true)?.0)).collect::<Result<_>>()?)[1];
        let (runner, playout) = own(count, false)?;
        let whole = own(count, true)?.0 - fixed;
        let rows = whole - runner;
        println!("{scenario:<34} {playout:>12.0} {runner:>22.2} {rows:>26.2} {:>6.0}", playout / whole);
        if scenario == CASES[0].scenario {
            met = judge(
                &format!("  rows at most {MOST_ROW_SHARE} of a playout"),
                rows <= MOST_ROW_SHARE * playout,
            );
        }
    }
    Ok(met)
}

/// From the launch of the program to its first checkpoint, and then from the start of the threads to the end of a playout.
fn start() -> Result<bool> {
    let (scenario, most) = PROMPT;
    let simulation = load(scenario)?;
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let folder = tempfile::tempdir()?;
        let launch = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        let mut child =
            command.args(["run", scenario, "--out"]).arg(folder.path()).stdout(Stdio::null()).spawn()?;
        while !folder.path().join("sandtable-checkpoint/ledger.json").exists() && child.try_wait()?.is_none()
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        let ready = launch.elapsed().as_secs_f64();
        if let Some(status) = child.try_wait()? {
            return Err(format!("sandtable ended with {status}").into());
        }
        child.kill().and_then(|()| child.wait())?;
        times.push(ready + simulation.run(&Batch::new(1))?.timing.wall_seconds);
    }
    let [low, time, high] = spread(times);
    println!("the first playout of {scenario} is over after {time:.2} s ({low:.2} to {high:.2})");
    Ok(judge(&format!("  within {most} s"), time <= most))
}

/// The first run of each template, with its fit and its ranges, and the start of a second.
fn fit() -> Result<bool> {
    let mut met = true;
    for system in SYSTEMS {
        let folder = tempfile::tempdir()?;
        let catalog = Catalog::new().with_cache(Some(folder.path().join("cache")));
        let request = Request::new(format!("templates/{system}/scenario"));
        let before = yardstick()?;
        let cpu = ProcessTime::now();
        catalog.load(&request)?.run_into(&Batch::new(10_000), folder.path().join("run"))?;
        let seconds = cpu.elapsed().as_secs_f64();
        let cost = 2e6 * seconds / (before + yardstick()?);
        let wall = Instant::now();
        catalog.load(&request)?;
        let again = wall.elapsed().as_secs_f64();
        println!(
            "{system}: {seconds:.0} s of CPU, {:.2} million yardsticks; a second starts after {again:.2} s",
            cost / 1e6
        );
        met &= judge(
            &format!("  at most {} million, and then at once", MOST_FOR_A_FIRST_RUN / 1e6),
            cost <= MOST_FOR_A_FIRST_RUN && again <= SECOND_START,
        );
    }
    Ok(met)
}

/// The peak of this process, which has done nothing else.
fn memory(scenario: &str) -> Result<bool> {
    let request = Request::new(scenario).policy("allied", "random").policy("german", "random");
    seconds(&sandtable::load(&request)?, 10_000_000, 2)?;
    let peak = peak_megabytes()?;
    println!("ten million playouts of {scenario} on two threads: peak {peak:.1} MB");
    Ok(judge(&format!("  under {MOST_MEGABYTES} MB"), peak < MOST_MEGABYTES))
}

fn main() -> Result<ExitCode> {
    let words: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let met = match words.first().map_or("", String::as_str) {
        // `cargo test --all-targets` runs this too, without `--bench`.
        _ if std::env::args().all(|argument| argument != "--bench") => true,
        instructions::PLAY => instructions::play(&load(&words[1])?, words[2].parse()?)?,
        "record" => record()?,
        "threads" => threads()?,
        "serial" => serial()?,
        "start" => start()?,
        "fit" => fit()?,
        "memory" => memory("overlord/british-sector")?,
        part => speed(part)?,
    };
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
