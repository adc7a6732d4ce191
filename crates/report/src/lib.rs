//! Draws results as dataframes, charts, pages and terminal text. It plays nothing, and writes no file.

mod account;
pub mod advice;
pub mod calibration;
mod charts;
pub mod check;
pub mod compare;
mod digest;
mod figures;
pub mod fitting;
mod frames;
mod html;
mod plain;
pub mod replay;
mod run;
pub mod sensitivity;
pub mod sweep;
pub mod terminal;
pub mod tournament;
pub mod training;
mod trials;
mod verdict;
mod why;

pub use account::{Account, Contents};
pub use charts::{Pin, Underlay, reference_map};
pub use frames::Frames;

use sandtable_study::Error;
use sandtable_study::store::{DrawnFile, Example, Experiment, Renderer, Results};

/// Draws the tables, charts and pages of a run's or a comparison's folder.
pub struct FolderRenderer;

impl Renderer for FolderRenderer {
    fn names(&self, experiment: Experiment) -> Vec<String> {
        if experiment.design.is_some() { compare::names() } else { run::names() }
    }

    fn draw(
        &self,
        experiment: Experiment,
        results: &Results,
        examples: &[Example],
    ) -> Result<Vec<DrawnFile>, Error> {
        match (results, experiment.design) {
            (Results::Comparison(comparison), Some(design)) => compare::draw(comparison, design),
            _ => run::draw(results.base(), examples),
        }
    }
}
