//! From a run to frames, charts, a page and the terminal. polars and plotters stay in here.

mod account;
mod charts;
pub mod check;
pub mod compare;
mod digest;
mod figures;
mod folder;
mod frames;
mod html;
pub mod replay;
mod rows;
pub mod sensitivity;
pub mod sweep;
pub mod terminal;
pub mod tournament;
pub mod training;
mod trials;

pub use account::Destination;
pub use charts::{Pin, Underlay, reference_map};
pub use figures::thousands;
pub use folder::{check_ours, check_writable, fresh_folder, write_whole};
pub use frames::Frames;
pub use rows::row_json;

use crate::engine::{Batch, Row};
use crate::input::as_toml;
use crate::study::{Error, Run, Simulation, Summary};
use folder::Folder;
use rows::RowWriter;
use serde_json::json;
use std::path::Path;

const ROWS: &str = "playouts.parquet";

impl Simulation {
    /// Plays a batch, and writes its run folder: summary, rows, tables, charts and report.
    pub fn run_into(&self, batch: &Batch, folder: impl AsRef<Path>) -> Result<Summary, Error> {
        record(self, batch, folder.as_ref(), true, &mut |_| {})?.into_summary()
    }
}

/// Plays a batch into a folder, which is tested for writing first. `progress` hears each count.
pub fn record<'a>(
    simulation: &'a Simulation,
    batch: &Batch,
    path: &Path,
    with_rows: bool,
    progress: &mut dyn FnMut(u64),
) -> Result<Run<'a>, Error> {
    let charts = charts::NAMES.map(|name| format!("charts/{name}.svg"));
    let tables = frames::NAMES.map(|name| format!("{name}.csv"));
    let replay_file = |name: &str| format!("replays/{name}.html");
    let replays = digest::EXAMPLES.map(replay_file);
    let inputs = ["inputs/scenario.toml", "inputs/first-policy.toml", "inputs/second-policy.toml"];
    let mut names = vec!["summary.json", "tally.json", "report.html"];
    names.extend(
        charts
            .iter()
            .chain(&tables)
            .chain(&replays)
            .map(String::as_str)
            .chain(inputs)
            .chain(with_rows.then_some(ROWS)),
    );
    let mut folder = Folder::open(path, &names)?;

    let layout = simulation.game().layout();
    let rows_failed = |cause| folder::failure(&path.join(ROWS), cause);
    let mut writer =
        with_rows.then(|| RowWriter::new(layout, folder.stage(ROWS)?).map_err(rows_failed)).transpose()?;
    let run = simulation.play(batch, &mut |rows: &[Row]| {
        progress(rows.len() as u64);
        writer.iter_mut().try_for_each(|writer| writer.add(rows)).map_err(rows_failed)
    })?;
    writer.into_iter().try_for_each(RowWriter::finish).map_err(rows_failed)?;

    let given = simulation.inputs();
    for (name, tree) in inputs.into_iter().zip([&given.scenario, &given.policies[0].1, &given.policies[1].1])
    {
        folder.write(name, Ok::<_, String>(as_toml(tree)))?;
    }
    let scene = simulation.game().scene();
    let exact = json!({ "format": 1, "layout": layout, "scene": scene, "tally": run.tally });
    folder.write("tally.json", serde_json::to_vec(&exact))?;
    folder.write("summary.json", serde_json::to_string_pretty(&run.summary).map(|json| json + "\n"))?;
    for (name, csv) in tables.iter().zip(frames::csv_files(&run)) {
        folder.write(name, csv)?;
    }
    let mut drawn = Vec::new();
    for (name, svg) in charts.iter().zip(charts::draw(&run, &scene)) {
        folder.write(name, svg.as_ref())?;
        drawn.extend(svg);
    }
    for (name, playout) in digest::examples(&run) {
        let replay = simulation.replay(batch.seed, playout, false);
        folder.write(&replay_file(name), replay::page(simulation, (batch.seed, playout), &replay))?;
    }
    folder.write("report.html", html::page(&run, &drawn))?;
    folder.publish()?;
    Ok(run)
}
