//! Counts instructions with valgrind, and compares them with those on record.

use crate::measure::Result;
use sandtable::{Batch, Simulation};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/instructions/recorded.toml");
const HEADING: &str =
    "# Instructions on x86-64. `cargo bench --bench playouts -- record` writes this file.\n";
/// By which a count may exceed that on record.
const MOST_RISE: f64 = 0.03;
/// The longer of the two runs has so many times the playouts of the shorter.
const LONGER: u64 = 4;

/// The word by which the benchmark has a copy of itself play a batch, to be counted.
pub const PLAY: &str = "play";

/// Those of a scenario under `best`, on one thread and with no rows.
pub struct Count {
    pub playout: u64,
    /// Loading, following the playouts turn by turn, three replays and the report.
    pub fixed: u64,
}

pub fn play(simulation: &Simulation, playouts: u64) -> Result<bool> {
    Ok(simulation.run(&Batch::new(playouts).with_threads(1).for_odds_alone())?.playouts == playouts)
}

fn of_batch(scenario: &str, playouts: u64) -> Result<u64> {
    of_program(&std::env::current_exe()?, &["--bench", PLAY, scenario, &playouts.to_string()])
}

fn of_run(scenario: &str, playouts: u64) -> Result<u64> {
    let options = ["--fit", "none", "--no-rows", "--threads", "1"];
    let playouts = playouts.to_string();
    let arguments = [&["run", scenario, "-n", &playouts], &options[..]].concat();
    of_program(env!("CARGO_BIN_EXE_sandtable").as_ref(), &arguments)
}

fn of_program(program: &Path, arguments: &[&str]) -> Result<u64> {
    let folder = tempfile::tempdir()?;
    let counts = folder.path().join("counts");
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(format!("--cachegrind-out-file={}", counts.display()))
        .arg(program)
        .args(arguments)
        .current_dir(folder.path())
        .output()
        .map_err(|error| format!("counting instructions needs valgrind: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let text = std::fs::read_to_string(counts)?;
    let total =
        text.lines().find_map(|line| line.strip_prefix("summary:")).ok_or("valgrind gave no total")?;
    Ok(total.trim().parse()?)
}

impl Count {
    /// From the difference between a batch of so many playouts and a longer one.
    pub fn of(scenario: &str, playouts: u64) -> Result<Count> {
        let (shorter, longer) = std::thread::scope(|scope| {
            let shorter = scope.spawn(|| of_batch(scenario, playouts).map_err(|error| error.to_string()));
            let longer = of_batch(scenario, LONGER * playouts);
            (shorter.join(), longer)
        });
        let shorter = shorter.map_err(|_| "a count panicked")??;
        let playout = longer?.saturating_sub(shorter) / ((LONGER - 1) * playouts);
        Ok(Count { playout, fixed: of_run(scenario, playouts)?.saturating_sub(playouts * playout) })
    }
}

/// Counts by name.
pub struct Record(BTreeMap<String, u64>);

impl Record {
    pub fn read() -> Result<Record> {
        Ok(Record(toml::from_str(&std::fs::read_to_string(RECORD)?)?))
    }

    pub fn write(&self) -> Result<()> {
        Ok(std::fs::write(RECORD, HEADING.to_owned() + &toml::to_string(&self.0)?)?)
    }

    /// Takes a new count, says how it compares, and gives whether it is within what is allowed.
    pub fn update(&mut self, name: &str, count: u64) -> bool {
        let Some(recorded) = self.0.insert(name.to_owned(), count) else {
            println!("  nothing is on record");
            return false;
        };
        let rise = count as f64 / recorded as f64 - 1.0;
        let holds = rise <= MOST_RISE;
        println!("  {:+.1}% on the record{}", 100.0 * rise, if holds { "" } else { ": TOO MANY" });
        holds
    }
}
