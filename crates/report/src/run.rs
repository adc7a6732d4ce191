//! The files that are drawn from a run: its summary, tables, charts, replays and page.

use super::folder::Folder;
use super::{charts, digest, frames, html, replay};
use sandtable_study::{Error, Run};
use serde_json::json;

pub const SUMMARY: &str = "summary.json";
pub const TALLY: &str = "tally.json";
const PAGE: &str = "report.html";

fn chart_file(name: &str) -> String {
    format!("charts/{name}.svg")
}

fn replay_file(name: &str) -> String {
    format!("replays/{name}.html")
}

pub fn drawn_files() -> Vec<String> {
    let tables = frames::NAMES.map(|name| format!("{name}.csv"));
    let pictures = charts::NAMES.map(chart_file).into_iter().chain(digest::EXAMPLES.map(replay_file));
    [SUMMARY, TALLY, PAGE].map(str::to_owned).into_iter().chain(pictures).chain(tables).collect()
}

/// Of a run by another build, the summary, the tally and the replays are left as that build wrote them.
pub fn draw(run: &Run, folder: &mut Folder) -> Result<(), Error> {
    let (simulation, seed) = (run.simulation, run.summary.seed);
    let scene = simulation.game().scene();
    if simulation.can_play() {
        let exact =
            json!({ "format": 1, "layout": simulation.game().layout(), "scene": scene, "tally": run.tally });
        folder.keep(TALLY, serde_json::to_vec(&exact))?;
        folder.keep(SUMMARY, serde_json::to_string_pretty(&run.summary).map(|json| json + "\n"))?;
        for (name, playout) in digest::examples(run) {
            let replay = simulation.replay(seed, playout, false);
            folder.write(&replay_file(name), replay::page(simulation, (seed, playout), &replay))?;
        }
    }
    for (name, csv) in frames::NAMES.iter().zip(frames::csv_files(run)) {
        folder.write(&format!("{name}.csv"), csv)?;
    }
    let mut drawn = Vec::new();
    for (name, svg) in charts::NAMES.iter().zip(charts::draw(run, &scene)) {
        folder.write(&chart_file(name), svg.as_ref())?;
        drawn.extend(svg);
    }
    folder.write(PAGE, html::page(run, &drawn))
}
