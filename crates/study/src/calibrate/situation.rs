//! The scenarios that evidence is about, each with its changes and policies, and what is measured in them.

use super::measure::{Gauge, Measure};
use crate::Simulation;
use sandtable_input::{InputError, Inputs, Place, Registry, Request, Result};

/// Each draw plays them all.
const MOST_SITUATIONS: usize = 24;
/// The most variants that are weighed as the next playtest.
const MOST_CANDIDATES: usize = 8;
/// The place of the scenario whose odds are asked for, and of the winner among any situation's measures.
pub(super) const BASE: usize = 0;
pub(super) const SCORE: usize = 0;

#[derive(Clone)]
pub(super) struct Situation {
    pub simulation: Simulation,
    /// The usual ones first.
    pub measures: Vec<Measure>,
}

impl Situation {
    pub fn new(simulation: Simulation) -> Situation {
        Situation { measures: Measure::usual(simulation.layout()), simulation }
    }

    /// The place of a measure that its layout has, which is added if it is new.
    pub fn include(&mut self, measure: Measure) -> usize {
        self.measures.iter().position(|known| *known == measure).unwrap_or_else(|| {
            self.measures.push(measure);
            self.measures.len() - 1
        })
    }

    pub fn gauge(&self, measure: usize) -> Gauge<'_> {
        self.measures[measure].gauge(self.simulation.layout()).expect("its measures are of its own layout")
    }

    pub fn name_of(&self, measure: usize) -> String {
        self.measures[measure].name(self.simulation.layout())
    }

    /// The same players with each optional rule that is not in play, as far as those can be played.
    pub fn with_each_variant(&self) -> Vec<Situation> {
        let inputs = self.simulation.inputs();
        let unused = inputs
            .header
            .variants
            .iter()
            .map(|(name, _)| name)
            .filter(|name| !inputs.variants.contains(name));
        let varied = |name| Simulation::compile(inputs.with_changes(&inputs.changes().variant(name))?);
        unused.flat_map(varied).take(MOST_CANDIDATES).map(Situation::new).collect()
    }
}

/// Loads situations, each only once.
pub(super) struct Situations<'a> {
    pub registry: &'a Registry,
    /// The base's.
    pub request: Request,
    /// That of the calibration which is to be made.
    name: &'a str,
    /// The base first.
    pub all: Vec<Situation>,
    /// The names of the earlier calibrations that this one replaces.
    pub replaced: Vec<String>,
}

impl<'a> Situations<'a> {
    pub fn new(registry: &'a Registry, request: &Request, name: &'a str) -> Result<Situations<'a>> {
        let mut situations =
            Situations { registry, request: request.clone(), name, all: Vec::new(), replaced: Vec::new() };
        situations.add(request)?;
        Ok(situations)
    }

    pub fn base(&self) -> &Simulation {
        &self.all[BASE].simulation
    }

    /// As [`Situations::add`], for one that a file asks for at `place`.
    pub fn add_from(&mut self, request: &Request, place: &Place) -> Result<usize> {
        self.add(request).map_err(|error| error.within(place.as_str()))
    }

    /// The place of the situation that a request names.
    fn add(&mut self, request: &Request) -> Result<usize> {
        let (inputs, replaced) = Inputs::resolve(request, self.registry)?.before_calibration(self.name)?;
        let is_same = |known: &Situation| {
            let known = known.simulation.inputs();
            known.hash() == inputs.hash() && known.awaits_fit == inputs.awaits_fit
        };
        if let Some(at) = self.all.iter().position(is_same) {
            return Ok(at);
        } else if self.all.len() == MOST_SITUATIONS {
            let cause = format!(
                "evidence may be of at most {MOST_SITUATIONS} different scenarios, variants and policies"
            );
            return Err(InputError::new(cause));
        }
        self.all.push(Situation::new(Simulation::compile(inputs)?));
        self.replaced.extend(replaced);
        self.replaced.sort();
        self.replaced.dedup();
        Ok(self.all.len() - 1)
    }
}
