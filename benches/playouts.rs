//! Times each scenario beside the yardstick, with `best` on both sides and the run folder written.
//!
//! A shared machine's speed drifts by the second, so each figure is the median of several short
//! rounds, each measured between two timings of the yardstick. docs/speed.md has the method.
//! `cargo bench` times all, and `cargo bench -- overlord` some. After `--`, `threads`, `serial`, `start`,
//! `fit` and `memory` each measure one other thing.

mod measure;

use cpu_time::{ProcessTime, ThreadTime};
use measure::{Result, judge, peak_megabytes, spread};
use sandtable::{Batch, Catalog, Effort, Request, Simulation};

use std::num::NonZeroUsize;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

/// Each with its playouts in a round, and the most yardsticks that one may cost.
const SCENARIOS: [(&str, u64, Option<f64>); 13] = [
    ("raging-storm/duke-of-boots", 5_000, Some(1.5)),
    ("raging-storm/scotland-forever", 5_000, None),
    ("raging-storm/fighting-micks", 5_000, None),
    ("raging-storm/swords-of-sherwood", 5_000, None),
    ("raging-storm/brigade-stands-firm", 1_000, None),
    ("raging-storm/high-price", 300, Some(30.0)),
    ("overlord/campaign", 10_000, Some(0.4)),
    ("overlord/british-sector", 10_000, None),
    ("overlord/us-sector", 10_000, None),
    ("market-garden/bridge-too-far", 2_000, Some(3.0)),
    ("uman/river-crossing", 4_000, Some(3.0)),
    ("lightning-war/fire-support", 8_000, Some(1.0)),
    ("lightning-war/prepared-attack", 8_000, Some(2.0)),
];
const ROUNDS: usize = 9;

const YARDSTICK_GAMES: &str = "10000";

/// For the first scenario.
const LEAST_SPEED_UP: f64 = 1.9;
const MOST_MEGABYTES: f64 = 200.0;
/// Of a playout's time, for writing its row.
const MOST_ROW_SHARE: f64 = 0.05;
/// The largest scenario, and the seconds within which its first playout must start.
const PROMPT: (&str, f64) = ("raging-storm/high-price", 0.3);

/// The systems whose templates are fitted, and the most yardsticks that the first run of one may cost.
const SYSTEMS: [&str; 5] = ["tcs", "firestorm", "tide-of-iron", "chain-of-command", "lightning-war"];
const MOST_FOR_A_FIRST_RUN: f64 = 2e6;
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
    let mut batch = Batch::new(playouts);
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

/// Of the scenarios whose names hold `part`.
fn speed(part: &str) -> Result<bool> {
    println!(
        "{:<34} {:>12} {:>14} {:>22}",
        "scenario", "playout (us)", "yardstick (us)", "yardsticks (range)"
    );
    let mut met = true;
    for (scenario, count, most) in SCENARIOS.into_iter().filter(|(scenario, ..)| scenario.contains(part)) {
        let simulation = load(scenario)?;
        let mut before = yardstick()?;
        let mut playouts = Vec::new();
        let mut yardsticks = Vec::new();
        let mut ratios = Vec::new();
        for _ in 0..ROUNDS {
            let cpu = time(&simulation, count)?;
            let after = yardstick()?;
            ratios.push(2.0 * cpu / (before + after));
            playouts.push(cpu);
            yardsticks.push(after);
            before = after;
        }
        let [low, ratio, high] = spread(ratios);
        println!(
            "{scenario:<34} {:>12.0} {:>14.1} {ratio:>7.2} ({low:.2} to {high:.2})",
            spread(playouts)[1],
            spread(yardsticks)[1]
        );
        met &= most.is_none_or(|most| judge(&format!("  at most {most} yardsticks"), ratio <= most));
    }
    Ok(met)
}

/// Short rounds, each of two threads between two of one. Two separate runs at once share
/// nothing, so they show how much the machine's second core has to give.
fn threads() -> Result<bool> {
    let simulations = [load(SCENARIOS[0].0)?, load(SCENARIOS[0].0)?];
    let count = SCENARIOS[0].1;
    let wall = |run: usize, threads| -> Result<f64> {
        let folder = tempfile::tempdir()?;
        let mut batch = Batch::new(count * threads as u64);
        batch.threads = NonZeroUsize::new(threads);
        Ok(simulations[run].run_into(&batch, folder.path())?.timing.wall_seconds / threads as f64)
    };
    let separate = || -> Result<f64> {
        let (first, second) = std::thread::scope(|scope| {
            let second = scope.spawn(|| wall(1, 1).map_err(|error| error.to_string()));
            (wall(0, 1), second.join())
        });
        Ok((first? + second.map_err(|_| "a run panicked")??) / 4.0)
    };
    let mut before = wall(0, 1)?;
    let mut gains = Vec::new();
    let mut ceilings = Vec::new();
    for _ in 0..2 * ROUNDS + 1 {
        let both = wall(0, 2)?;
        let apart = separate()?;
        let after = wall(0, 1)?;
        gains.push((before + after) / 2.0 / both);
        ceilings.push((before + after) / 2.0 / apart);
        before = after;
    }
    let [low, ceiling, high] = spread(ceilings);
    println!("two separate runs against one: {ceiling:.2} ({low:.2} to {high:.2})");
    let [low, gain, high] = spread(gains);
    println!("two threads against one: {gain:.2} ({low:.2} to {high:.2})");
    Ok(judge(&format!("  at least {LEAST_SPEED_UP}"), gain >= LEAST_SPEED_UP))
}

/// The calling thread plays nothing. It hands out the work, merges the tallies, and writes rows and checkpoints.
fn serial() -> Result<bool> {
    println!(
        "{:<34} {:>12} {:>22} {:>26} {:>6}",
        "scenario", "playout (us)", "runner and tally (us)", "rows and checkpoints (us)", "cores"
    );
    let mut met = true;
    for (scenario, count, _) in SCENARIOS.into_iter().filter(|(.., most)| most.is_some()) {
        let simulation = load(scenario)?;
        let count = 20 * count;
        let own = |playouts: u64, writes: bool| -> Result<(f64, f64)> {
            let folder = tempfile::tempdir()?;
            let batch = Batch::new(playouts);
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
        if scenario == SCENARIOS[0].0 {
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
            "  at most 2 million, and then at once",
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
        "threads" => threads()?,
        "serial" => serial()?,
        "start" => start()?,
        "fit" => fit()?,
        "memory" => memory("overlord/british-sector")?,
        part => speed(part)?,
    };
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
