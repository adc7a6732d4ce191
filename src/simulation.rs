//! A loaded scenario, as a program uses it.

use crate::{Band, Batch, Error, Summary};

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

    /// Plays a batch, and keeps every row in memory. For many millions, use [`Simulation::run_into`].
    #[cfg(feature = "report")]
    pub fn frames(&self, batch: &Batch) -> Result<crate::Frames, Error> {
        crate::Frames::play(&self.0, batch)
    }

    /// Plays a batch, and writes its run folder: summary, rows, tables, charts and report.
    #[cfg(feature = "report")]
    pub fn run_into(&self, batch: &Batch, folder: impl AsRef<std::path::Path>) -> Result<Summary, Error> {
        sandtable_report::run_into(&self.0, batch, folder.as_ref())
    }
}
