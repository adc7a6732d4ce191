//! The shape that the experiments share. Each has options, and a `plan` that checks them and gives a [`Plan`].

use crate::runner::Batch;
use crate::{Band, Error, Simulation};
use indexmap::IndexMap;
use sandtable_core::Side;
use sandtable_input::{InputError, Inputs, Place, Registry, Request, find};
use serde::Serialize;

/// Hears each count of playouts, from any thread.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// An experiment on one scenario, with all its inputs checked. It has played nothing yet.
pub trait Plan {
    /// What it finds.
    type Result: Serialize;

    /// The scenario as it stands.
    fn base(&self) -> &Simulation;

    /// The playouts of its batch, where none are asked for.
    fn default_playouts(&self) -> u64 {
        self.base().inputs().header.playouts
    }

    /// About how many times it plays the batch's playouts, for a progress bar.
    fn batches(&self) -> f64;

    /// Plays it. The batch's time is for the whole, and an interruption keeps what was done.
    fn play(&self, batch: &Batch, progress: Progress) -> Result<Self::Result, Error>;
}

/// What was played. The JSON of an experiment that holds no whole summary starts with it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of the JSON's layout.
    pub format: u32,
    /// The version of sandtable.
    pub version: String,
    /// The built-in name or the path.
    pub scenario: String,
    /// In hex: a hash of every value of the scenario and both policies.
    pub input_hash: String,
    /// The variants applied.
    pub variants: Vec<String>,
    /// The values replaced, by path.
    pub set: IndexMap<String, String>,
    /// The seed.
    pub seed: u64,
}

impl Provenance {
    pub(crate) fn new(inputs: &Inputs, batch: &Batch) -> Provenance {
        Provenance {
            format: 1,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            scenario: inputs.name.clone(),
            input_hash: format!("{:016x}", inputs.hash()),
            variants: inputs.variants.clone(),
            set: inputs.set.clone(),
            seed: batch.seed,
        }
    }
}

/// A scenario as it stands, with what it takes to load it again with changes.
pub(crate) struct Scenario<'a> {
    pub registry: &'a Registry,
    pub request: Request,
    pub base: Simulation,
}

impl<'a> Scenario<'a> {
    pub fn load(registry: &'a Registry, request: &Request, band: Band) -> Result<Scenario<'a>, InputError> {
        let base = Simulation::load(request, registry)?.with_band(band);
        Ok(Scenario { registry, request: request.clone(), base })
    }

    /// Loads another request, to be judged by the same band.
    pub fn load_other(&self, request: &Request) -> Result<Simulation, InputError> {
        Ok(Simulation::load(request, self.registry)?.with_band(self.base.band()))
    }

    /// The side that an option names.
    pub fn side(&self, option: &str, id: &str) -> Result<Side, InputError> {
        let at = find("side", id, &self.base.inputs().header.sides);
        Ok(Side::BOTH[at.map_err(|error| error.or_at(&Place::new(option)))?])
    }

    /// For an experiment of many batches: a `part` of the scenario's own playouts, from 200 to 10,000.
    pub fn part_of_playouts(&self, part: u64) -> u64 {
        let own = self.base.inputs().header.playouts;
        (own / part).clamp(own.min(200), 10_000)
    }
}

/// Plays a batch, and reports its progress.
pub(crate) fn play<'a>(
    simulation: &'a Simulation,
    batch: &Batch,
    progress: Progress,
) -> Result<crate::Run<'a>, Error> {
    simulation.play(batch, &mut |rows| {
        progress(rows.len() as u64);
        Ok(())
    })
}

/// A batch on the `stream`th seed after this one's. Seed and playout are hashed together, so they share no playout.
pub(crate) fn reseeded(batch: &Batch, stream: u64) -> Batch {
    Batch { seed: batch.seed.wrapping_add(stream), ..batch.clone() }
}

/// A batch with a `share` of this one's time.
pub(crate) fn with_share(batch: &Batch, share: f64) -> Batch {
    Batch { max_time: batch.max_time.map(|time| time.mul_f64(share)), ..batch.clone() }
}
