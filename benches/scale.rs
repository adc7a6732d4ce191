//! Sets one battle beside ten of it on a map ten times as large, in time and in memory a playout.
//!
//! Each size is measured in a process of its own. Linux only: it reads the peak resident set from `/proc`.

mod measure;

use cpu_time::ProcessTime;
use measure::{Result, judge, peak_megabytes, spread};
use sandtable::{Batch, Request};
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::process::{Command, ExitCode};

const ROUNDS: usize = 7;
const MOST_RATIO: f64 = 15.0;

/// So many battalion attacks of 57 counters, side by side, each on 25 by 25 hexes with its own guns and orders.
fn scenario(battles: usize) -> Result<String> {
    let mut text = format!(
        r#"format = 1
        include = "series/tcs"
        clock = {{ first_turn = "0800", turns = 12 }}
        sides.blue = {{ rear = "south", ammunition.105mm.he = {shells} }}
        sides.red = {{ rear = "north", ammunition.105mm.he = {shells} }}
        map.columns = {}
        map.rows = 25
        victory.red = {{ from = 0, winner = "red" }}
        victory.blue = {{ from = {}, winner = "blue" }}
        "#,
        25 * battles,
        2 * battles,
        shells = 20 * battles,
    );
    for n in 0..battles {
        let hex = |column: usize, row: usize| format!("\"{}.{row:02}\"", 25 * n + column);
        let chain = |hexes: &[(usize, usize)]| {
            hexes.iter().map(|&(column, row)| hex(column, row)).collect::<Vec<_>>().join(", ")
        };
        writeln!(
            text,
            r#"map.roads.r{n} = {{ kind = "secondary", along = [{}] }}"#,
            chain(&[(13, 1), (13, 25)])
        )?;
        writeln!(
            text,
            r#"map.features.w{n} = {{ terrain = "woods", outline = [{}] }}"#,
            chain(&[(3, 8), (3, 13), (7, 13), (7, 8)])
        )?;
        writeln!(
            text,
            r#"map.features.t{n} = {{ terrain = "town", along = [{}] }}"#,
            chain(&[(9, 17), (17, 17)])
        )?;
        writeln!(text, "map.zones.z{n}.outline = [{}]", chain(&[(7, 15), (7, 21), (19, 21), (19, 15)]))?;
        for (at, column) in [9, 13, 17].into_iter().enumerate() {
            writeln!(text, "objectives.o{n}_{at}.hexes = {}", hex(column, 17))?;
        }
        let near = format!("set_up = {{ within = 5, of = {} }}", hex(13, 4));
        for (side, name, start, units) in [
            ("blue", "a", &near, "rifle_platoon = 4"),
            ("blue", "b", &near, "rifle_platoon = 4"),
            ("blue", "c", &near, "rifle_platoon = 4"),
            ("blue", "weapons", &near, "machine_gun = 8, mortar_81mm = 6"),
            ("blue", "tanks", &near, "sherman = 9"),
            (
                "red",
                "garrison",
                &format!("defends = \"z{n}\""),
                "rifle_platoon = 9, machine_gun = 6, mortar_81mm = 3, six_pounder = 4",
            ),
        ] {
            writeln!(
                text,
                r#"forces.{name}{n} = {{ formation = "{side}{n}", {start}, units = {{ {units} }} }}"#
            )?;
        }
        for side in ["blue", "red"] {
            writeln!(text, r#"formations.{side}{n} = {{ side = "{side}", morale = 3 }}"#)?;
            (0..3).try_for_each(|at| writeln!(text, r#"batteries.{side}{n}_{at} = {{ side = "{side}", calibre = "105mm", battalion = "{n}" }}"#))?;
        }
    }
    Ok(text)
}

/// Prints the CPU microseconds of a playout, the megabytes that loading and playing add, and the steps lost in one.
fn measure_one(battles: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("scenario.toml"), scenario(battles)?)?;
    // This brings in the code and the threads, so that they are not counted.
    sandtable::load(&Request::new("overlord/battle"))?.run(&Batch::new(1))?;
    let before = peak_megabytes()?;
    let mut batch = Batch::new(3000 / battles as u64);
    batch.threads = NonZeroUsize::new(1);
    let simulation =
        sandtable::load(&Request::new(folder.path().to_string_lossy()).fit(sandtable::Effort::None))?;
    // Routes by road are worked out when they are first needed, once for a whole run.
    simulation.run(&batch)?;
    let start = ProcessTime::now();
    let summary = simulation.run(&batch)?;
    let lost: f64 = summary.steps_lost.values().map(|lost| lost.mean).sum();
    println!(
        "{} {} {lost}",
        start.elapsed().as_secs_f64() * 1e6 / batch.playouts as f64,
        peak_megabytes()? - before
    );
    Ok(())
}

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, word, battles] = &arguments[..]
        && word == "--battles"
    {
        return measure_one(battles.parse()?).map(|()| ExitCode::SUCCESS);
    } else if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let measured = |battles: &str| -> Result<Vec<f64>> {
        let output = Command::new(std::env::current_exe()?)
            .args(["--battles", battles])
            .stderr(std::process::Stdio::inherit())
            .output()?;
        let figures: Vec<f64> = String::from_utf8(output.stdout)?
            .split_whitespace()
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()?;
        Ok(Some(figures).filter(|figures| figures.len() == 3).ok_or("the measurement failed")?)
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| Ok([measured("1")?, measured("10")?])).collect::<Result<_>>()?;
    let mut met = true;
    for (at, what) in ["microseconds", "megabytes", "steps lost"].into_iter().enumerate() {
        let [one, ten] = [0, 1].map(|size| spread(rounds.iter().map(|round| round[size][at]).collect())[1]);
        let [low, ratio, high] = spread(rounds.iter().map(|[one, ten]| ten[at] / one[at]).collect());
        println!("{what:<12} {one:>9.1} {ten:>9.1} {ratio:>6.1} times ({low:.1} to {high:.1})");
        // The losses only show that the larger battle is fought as hard.
        met &= what == "steps lost" || judge(&format!("  at most {MOST_RATIO} times"), ratio <= MOST_RATIO);
    }
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
