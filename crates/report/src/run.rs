//! The files that are drawn from a run: its tables, charts, replays and page.

use super::charts::{self, Chart};
use super::verdict::Judged;
use super::why::{self, Why, units};
use super::{digest, frames, html, replay};
use indexmap::IndexMap;
use sandtable_input::printable;
use sandtable_study::store::{DrawnFile, Example};
use sandtable_study::{Error, Run};
use serde_json::json;

pub fn names() -> Vec<String> {
    let tables = frames::NAMES.map(frames::file_name);
    let charts = charts::run::NAMES.map(charts::file_name);
    tables.into_iter().chain(charts).chain([html::PAGE.to_owned()]).collect()
}

pub fn draw(run: &Run, examples: &[Example]) -> Result<Vec<DrawnFile>, Error> {
    let mut files = Vec::new();
    for example in examples {
        if let Some(replay) = &example.replay {
            let page = replay::page(run.simulation, replay, example.track.as_ref(), Some(example.name));
            files.push(DrawnFile::new(&example.file, page)?);
        }
    }
    let why = Why::new(run).map_err(std::io::Error::other)?;
    for (name, csv) in frames::NAMES.into_iter().zip(frames::csv_files(run, &why)) {
        files.push(DrawnFile::new(frames::file_name(name), csv)?);
    }
    let mut drawn = IndexMap::new();
    for (name, chart) in charts::run::NAMES.into_iter().zip(charts::run::draw(run, &why)) {
        files.push(Chart::file(name, &chart)?);
        drawn.extend(chart.map(|chart| (name, chart)));
    }
    files.push(DrawnFile::new(html::PAGE, page(run, &why, &drawn, examples))?);
    Ok(files)
}

fn page(
    run: &Run,
    why: &Why,
    drawn: &IndexMap<&str, Chart>,
    examples: &[Example],
) -> Result<String, minijinja::Error> {
    let layout = run.simulation.layout();
    let judged = Judged::from(run);
    let scene = &run.simulation.description().scene;
    let link =
        |example: &Example| (example.name, run.simulation.replay_command(run.summary.seed, example.playout));
    let facts = json!({
        "map": (!scene.sites.is_empty()).then(|| scene.kind()),
        "turns": layout.turns.len() - 1,
        "title": layout.title,
        "edition": layout.edition,
        "first": layout.sides[0].name,
        "verdict": judged.headline(),
        "colour": charts::css_colour(judged.favoured()),
        "grounds": judged.grounds(),
        "conditions": why::conditions(layout),
        "rating": why::rating(run),
        "chances_method": why::chances_method(run),
        "players": judged.players(),
        "handicap": digest::handicap(run),
        "extent": printable(&digest::extent(run)),
        "policies": printable(&digest::policies(run)),
        "summary": run.summary,
        "command": digest::command(run),
        "examples": examples.iter().map(link).collect::<Vec<_>>(),
        "charts": drawn,
        "tables": {
            "outcomes": digest::outcome_table(run),
            "totals": digest::totals_table(run),
            "vp": digest::vp_table(run),
            "objectives": digest::objective_table(run),
            "factors": why.factor_table(run),
            "forces": units::force_table(run),
            "units": units::unit_table(run),
            "formations": digest::formation_table(run),
            "metrics": digest::metric_table(run),
            "codes": digest::code_tables(run),
            "rules": digest::rule_table(run),
            "mixes": judged.mixes(),
            "sources": digest::source_table(run),
        },
    });
    html::render(include_str!("report.html"), &facts)
}
