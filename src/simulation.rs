//! A loaded scenario, as a program uses it.

use crate::rules::{AnyGame, PlayoutKey};
use crate::{Band, Batch, Error, Replay, Summary};
#[cfg(feature = "report")]
use crate::{Frames, RunOptions};
#[cfg(feature = "report")]
use std::path::Path;

/// A checked scenario with a policy for each side, ready to play. [`crate::load`] makes one.
pub struct Simulation(pub(crate) sandtable_study::Simulation);

impl Simulation {
    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> Simulation {
        Simulation(self.0.with_band(band))
    }

    /// Plays a batch, and writes nothing.
    pub fn run(&self, batch: &Batch) -> Result<Summary, Error> {
        self.0.run(batch)
    }

    /// Plays one playout of a seed, and gives its log. With `audit`, every event is checked.
    pub fn replay(&self, seed: u64, playout: u64, audit: bool) -> Replay {
        self.0.replay(seed, playout, audit)
    }

    /// The text of a position's file: one playout of a seed, as it stands at the end of a turn.
    pub fn position(&self, seed: u64, playout: u64, turn: u16) -> Result<String, Error> {
        self.0.position(seed, playout, turn)
    }

    /// A playout at its start, to be advanced, copied and branched by hand.
    pub fn game(&self, seed: u64, playout: u64) -> Result<Box<dyn AnyGame<'_> + '_>, Error> {
        Ok(self.0.setup()?.game(PlayoutKey::new(seed, playout)))
    }

    /// Plays a batch, and keeps every row in memory. For many millions, use [`Simulation::run_into`].
    #[cfg(feature = "report")]
    pub fn frames(&self, batch: &Batch) -> Result<Frames, Error> {
        let mut rows = Vec::new();
        let run = self.0.play(batch, &mut |more| {
            rows.extend_from_slice(more);
            Ok(())
        })?;
        Frames::new(run, &rows)
    }

    /// Plays a batch, and writes its run folder: summary, rows, tables, charts and report. A folder that holds
    /// unfinished work, or finished work that took over a minute of CPU, is refused.
    #[cfg(feature = "report")]
    pub fn run_into(&self, batch: &Batch, folder: impl AsRef<Path>) -> Result<Summary, Error> {
        self.run_into_with(batch, folder, &RunOptions::default())
    }

    /// As [`Simulation::run_into`], for a shard, or to resume or replace what is there.
    #[cfg(feature = "report")]
    pub fn run_into_with(
        &self,
        batch: &Batch,
        folder: impl AsRef<Path>,
        options: &RunOptions,
    ) -> Result<Summary, Error> {
        use sandtable_study::store::{Experiment, Session};
        let experiment = Experiment::alone(&self.0);
        let session = Session::begin(
            experiment,
            batch.clone(),
            options,
            folder.as_ref(),
            &sandtable_report::FolderRenderer,
        )?;
        session.play(&mut |_| {})?.results.into_base().into_summary()
    }
}
