//! The files that a run's results come to. The store writes them all, and a [`Renderer`] draws most.

use super::experiment::{Experiment, POSITION, Results, input_files, rows_file};
use super::folder::Folder;
use super::parquet::RowWriter;
use super::record::{LEDGER, Part, RunRecord};
use crate::checksum::checksum;
use crate::why::ChanceTrack;
use crate::{Error, Replay, Run};
use sandtable_core::scene::Scene;
use sandtable_core::{Layout, Tally};
use std::path::PathBuf;

const SUMMARY: &str = "summary.json";
pub(super) const TALLY: &str = "tally.json";
const COMPARISON: &str = "comparison.json";
const EXAMPLES: [&str; 3] = ["worst", "median", "best"];

/// Draws results as tables, charts and pages. It plays nothing and writes nothing.
pub trait Renderer {
    /// Every file that it may draw of an experiment, but for the examples' pages.
    fn names(&self, experiment: Experiment) -> Vec<String>;

    /// The files, with a page for each example that has its replay.
    fn draw(
        &self,
        experiment: Experiment,
        results: &Results,
        examples: &[Example],
    ) -> Result<Vec<DrawnFile>, Error>;
}

/// A file that is yet to be written.
pub struct DrawnFile {
    /// Its path in the folder.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl DrawnFile {
    /// The file with `content`, or the error that says why there is none.
    pub fn new(
        name: impl Into<String>,
        content: Result<impl Into<Vec<u8>>, impl std::fmt::Display>,
    ) -> Result<DrawnFile, Error> {
        let name = name.into();
        let bytes = content.map_err(|error| Error::output(&name, error))?.into();
        Ok(DrawnFile { name, bytes })
    }

    /// A document as JSON, laid out for reading.
    pub fn json(name: impl Into<String>, document: &impl serde::Serialize) -> Result<DrawnFile, Error> {
        DrawnFile::new(name, serde_json::to_string_pretty(document).map(|json| json + "\n"))
    }
}

/// One of the games that a run's page links to.
pub struct Example {
    /// `worst`, `median` or `best`, for the first side.
    pub name: &'static str,
    /// Its number.
    pub playout: u64,
    /// The path of its page in the folder.
    pub file: String,
    /// `None` where another build played it, and its page is in the folder already.
    pub replay: Option<Replay>,
    /// The chance of winning through that replay.
    pub track: Option<ChanceTrack>,
}

/// Results, and the folder that holds their report.
pub struct Published<'a> {
    /// What the playouts came to.
    pub results: Results<'a>,
    /// The folder that was asked for, or one inside it where that keeps a finished result.
    pub folder: PathBuf,
}

fn example_file(name: &str) -> String {
    format!("replays/{name}.html")
}

/// Those of another build cannot be played again, so they are only those whose pages `is_kept`.
fn examples(run: &Run, is_kept: impl Fn(&str) -> bool) -> Vec<Example> {
    let tally = &run.tally;
    let playouts =
        [tally.worst.map(|worst| worst.playout), tally.median_playout(), tally.best.map(|best| best.playout)];
    let example = |(name, playout): (&'static str, Option<u64>)| {
        let playout = playout?;
        let file = example_file(name);
        let replay =
            run.simulation.can_play().then(|| run.simulation.replay(run.summary.seed, playout, false));
        // A branch of an example that fails must not cost the run its results.
        let whole = replay.as_ref().filter(|replay| replay.fault.is_none());
        let track = whole.and_then(|replay| ChanceTrack::within(run, replay).ok()?);
        (replay.is_some() || is_kept(&file)).then_some(Example { name, playout, file, replay, track })
    };
    EXAMPLES.into_iter().zip(playouts).filter_map(example).collect()
}

/// The content of `tally.json`.
#[derive(serde::Serialize)]
struct Exact<'a> {
    format: u32,
    layout: &'a Layout,
    scene: &'a Scene,
    tally: &'a Tally,
}

fn documents(results: &Results) -> Result<Vec<DrawnFile>, Error> {
    Ok(match results {
        Results::Comparison(comparison) => vec![DrawnFile::json(COMPARISON, comparison)?],
        Results::Run(run) => {
            let description = run.simulation.description();
            let exact = Exact {
                format: 1,
                layout: &description.layout,
                scene: &description.scene,
                tally: &run.tally,
            };
            vec![DrawnFile::new(TALLY, serde_json::to_vec(&exact))?, DrawnFile::json(SUMMARY, &run.summary)?]
        }
    })
}

/// An experiment with what draws it.
#[derive(Clone, Copy)]
pub(super) struct Publisher<'a, 'r> {
    pub experiment: Experiment<'a>,
    pub renderer: &'r dyn Renderer,
}

impl Publisher<'_, '_> {
    /// The files that can be drawn again from the others.
    pub fn drawn_names(self) -> Vec<String> {
        let mut names = self.renderer.names(self.experiment);
        if self.experiment.design.is_some() {
            names.push(COMPARISON.to_owned());
        } else {
            names.extend([SUMMARY, TALLY].map(str::to_owned));
            names.extend(EXAMPLES.map(example_file));
        }
        names
    }

    /// Every file of a finished folder.
    pub fn all_names(self, rows: bool) -> Vec<String> {
        let mut names = self.drawn_names();
        names.extend((0..=self.experiment.arms.len()).flat_map(input_files));
        names.extend(self.experiment.players_file());
        names.extend(self.experiment.base.inputs().position.as_ref().map(|_| POSITION.to_owned()));
        names.push(LEDGER.to_owned());
        names.extend((0..=self.experiment.arms.len()).filter(|_| rows).map(rows_file));
        names
    }

    /// Stages what is drawn. A file that `is_kept` stays as another build wrote it.
    fn stage_drawn(
        self,
        results: &Results,
        folder: &mut Folder,
        is_kept: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        for document in documents(results)?.iter().filter(|document| !is_kept(&document.name)) {
            folder.keep(&document.name, &document.bytes)?;
        }
        let examples = match results {
            Results::Run(run) => examples(run, is_kept),
            Results::Comparison(_) => Vec::new(),
        };
        let files = self.renderer.draw(self.experiment, results, &examples)?;
        files.iter().try_for_each(|file| folder.write(&file.name, &file.bytes))
    }

    /// Draws the results beside the record, inputs and rows that a folder has already.
    pub fn redraw(self, results: &Results, mut folder: Folder) -> Result<(), Error> {
        let mut kept = self.drawn_names();
        folder.reserve(&kept)?;
        kept.retain(|name| !self.experiment.base.can_play() && folder.has(name));
        self.stage_drawn(results, &mut folder, |name| kept.iter().any(|kept| kept == name))?;
        folder.publish_beside()
    }

    /// Writes the whole folder. `rows` has a writer for each game with all its rows, if any are kept.
    pub fn publish(
        self,
        results: &mut Results,
        mut record: RunRecord,
        rows: Vec<RowWriter>,
        mut folder: Folder,
    ) -> Result<(), Error> {
        let finish = |(game, rows): (usize, RowWriter)| {
            let file = rows_file(game);
            let checksum = rows.finish().and_then(|file| Ok(checksum(file)?));
            let checksum = checksum.map_err(|error| Error::output(folder.path().join(&file), error))?;
            Ok(Part { file, checksum, game })
        };
        if let Some(parts) = &mut record.rows {
            *parts = rows.into_iter().enumerate().map(finish).collect::<Result<_, Error>>()?;
        }
        for (game, run) in record.games.iter_mut().zip(results.runs()) {
            game.warnings.clone_from(&run.summary.warnings);
        }
        for (name, text) in self.experiment.inputs(&record) {
            folder.keep(&name, text.as_bytes())?;
        }
        folder.keep(LEDGER, &record.to_bytes()?)?;
        self.stage_drawn(results, &mut folder, |_| false)?;
        folder.publish(None)
    }
}
