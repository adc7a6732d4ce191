//! Times each scenario beside the yardstick, with `best` on both sides and the run folder written.
//!
//! A shared machine's speed drifts by the second, so each figure is the median of several short
//! rounds, each measured between two timings of the yardstick. docs/speed.md has the method.
//! `cargo bench` times all, and `cargo bench -- overlord` some. `cargo bench -- memory` plays a million
//! and reports the peak memory.

mod measure;

use cpu_time::ProcessTime;
use measure::{Result, judge, peak_megabytes, spread};
use sandtable::{Batch, Request, Simulation};

use std::num::NonZeroUsize;
use std::process::{Command, ExitCode};
use std::time::Instant;

/// Each with its playouts in a round, and the most yardsticks that one may cost.
const SCENARIOS: [(&str, u64, Option<f64>); 13] = [
    ("raging-storm/duke-of-boots", 5_000, Some(3.0)),
    ("raging-storm/scotland-forever", 5_000, None),
    ("raging-storm/fighting-micks", 5_000, None),
    ("raging-storm/swords-of-sherwood", 5_000, None),
    ("raging-storm/brigade-stands-firm", 1_000, None),
    ("raging-storm/high-price", 300, Some(50.0)),
    ("overlord/campaign", 10_000, Some(1.0)),
    ("overlord/british-sector", 10_000, None),
    ("overlord/us-sector", 10_000, None),
    ("market-garden/bridge-too-far", 2_000, Some(6.0)),
    ("uman/river-crossing", 4_000, Some(6.0)),
    ("lightning-war/fire-support", 8_000, Some(2.0)),
    ("lightning-war/prepared-attack", 8_000, Some(2.0)),
];
const ROUNDS: usize = 9;

const YARDSTICK_GAMES: &str = "10000";

/// These two are set for the first scenario.
const LEAST_SPEED_UP: f64 = 1.8;
const MOST_MEGABYTES: f64 = 200.0;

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
    let (folder, mut batch) = (tempfile::tempdir()?, Batch::new(playouts));
    batch.threads = NonZeroUsize::new(threads);
    let (cpu, wall) = (ProcessTime::now(), Instant::now());
    simulation.run_into(&batch, folder.path())?;
    Ok((cpu.elapsed().as_secs_f64(), wall.elapsed().as_secs_f64()))
}

/// CPU and wall microseconds a playout with its row. The cost of a run of one, which is that of
/// drawing the report, is taken off.
fn time(simulation: &Simulation, playouts: u64, threads: usize) -> Result<(f64, f64)> {
    let (fixed, whole) = (seconds(simulation, 1, threads)?, seconds(simulation, playouts, threads)?);
    let each = |seconds: f64| seconds * 1e6 / playouts as f64;
    Ok((each(whole.0 - fixed.0), each(whole.1 - fixed.1)))
}

fn load(scenario: &str) -> Result<Simulation> {
    Ok(sandtable::load(&Request::new(scenario))?)
}

/// Of the scenarios whose names hold `part`.
fn speed(part: &str) -> Result<bool> {
    println!(
        "{:<34} {:>12} {:>14} {:>22}",
        "scenario", "playout (us)", "yardstick (us)", "yardsticks (range)"
    );
    let mut met = true;
    for (scenario, count, most) in SCENARIOS.into_iter().filter(|(scenario, ..)| scenario.contains(part)) {
        let (simulation, mut before) = (load(scenario)?, yardstick()?);
        let (mut playouts, mut yardsticks, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (cpu, after) = (time(&simulation, count, 1)?.0, yardstick()?);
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
    if !SCENARIOS[0].0.contains(part) {
        return Ok(met);
    }
    let (simulation, count) = (load(SCENARIOS[0].0)?, 2 * SCENARIOS[0].1);
    let speed_up = |_| Ok(time(&simulation, count, 1)?.1 / time(&simulation, count, 2)?.1);
    let [low, gain, high] = spread((0..ROUNDS).map(speed_up).collect::<Result<_>>()?);
    println!("two threads against one: {gain:.2} ({low:.2} to {high:.2})");
    Ok(met & judge(&format!("two threads at least {LEAST_SPEED_UP} times one"), gain >= LEAST_SPEED_UP))
}

fn memory() -> Result<bool> {
    let (_, wall) = seconds(&load(SCENARIOS[0].0)?, 1_000_000, 2)?;
    let megabytes = peak_megabytes()?;
    println!("a million playouts on two threads: {wall:.0} s, peak {megabytes:.0} MB");
    Ok(judge(&format!("under {MOST_MEGABYTES} MB"), megabytes < MOST_MEGABYTES))
}

fn main() -> Result<ExitCode> {
    let asked = |word: &str| std::env::args().any(|argument| argument == word);
    let part = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    // `cargo test --all-targets` runs this too, without `--bench`.
    let met = !asked("--bench") || if asked("memory") { memory()? } else { speed(&part)? };
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
