//! The files that are drawn from a run: its tables, charts, replays and page.

use super::{charts, frames, html, replay};
use sandtable_study::store::{DrawnFile, Example};
use sandtable_study::{Error, Run};

pub fn names() -> Vec<String> {
    let tables = frames::NAMES.map(frames::file_name);
    let charts = charts::NAMES.map(charts::file_name);
    tables.into_iter().chain(charts).chain([html::PAGE.to_owned()]).collect()
}

pub fn draw(run: &Run, examples: &[Example]) -> Result<Vec<DrawnFile>, Error> {
    let mut files = Vec::new();
    for example in examples {
        if let Some(replay) = &example.replay {
            files.push(DrawnFile::new(&example.file, replay::page(run.simulation, replay))?);
        }
    }
    for (name, csv) in frames::NAMES.into_iter().zip(frames::csv_files(run)) {
        files.push(DrawnFile::new(frames::file_name(name), csv)?);
    }
    let mut drawn = Vec::new();
    for (name, svg) in charts::NAMES.into_iter().zip(charts::draw(run, &run.simulation.description().scene)) {
        files.push(DrawnFile::new(charts::file_name(name), svg.as_deref())?);
        drawn.extend(svg);
    }
    files.push(DrawnFile::new(html::PAGE, html::page(run, &drawn, examples))?);
    Ok(files)
}
