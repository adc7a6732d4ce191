//! Fits both sides' players to a scenario, so that its odds are the scenario's and not those of one policy.
//!
//! A fit depends on the scenario's values, the stock policies and the effort, and on nothing else.

mod arena;
mod budget;
mod cache;
mod command;
mod course;
mod doubt;
mod equilibrium;
mod gains;
mod making;
mod matrix;
mod merit;
mod news;
mod response;
mod results;
mod rounds;
mod space;
mod starts;

pub use cache::{PLAYERS_FILE, SHIPPED};
pub use command::{FitOptions, FitPlan, Fitting, plan};
pub use news::{FitListener, FitNews};
pub use results::{MixShare, Players, Round};

#[cfg(feature = "store")]
pub(crate) use cache::sealed;
pub(crate) use results::Fit;
pub(crate) use space::{Population, Stock};

use crate::error::Halt;
use crate::runner::Batch;
use crate::seeds::Seeds;
use crate::summary::LABELS;
use crate::{Error, Simulation, checksum};
use arena::Arena;
use cache::Entry;
use doubt::Doubter;
use making::Maker;
use results::Doubt;
use sandtable_core::{Side, StableHash};
use sandtable_input::{Effort, Inputs, Registry, Request};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// Gives simulations their fitted players. Of its batch it takes the threads, the interruption and the listener.
pub struct Fitter<'a> {
    registry: &'a Registry,
    batch: &'a Batch,
    /// Where to look for a [`PLAYERS_FILE`], besides beside the scenario.
    folders: Vec<PathBuf>,
    /// Which of many equally good sets of internal seeds to use.
    trial: u64,
    /// By the name of their entry in the cache, of which there may be none.
    made: Mutex<BTreeMap<u64, Fit>>,
}

/// What the fits of one system share.
struct Workshop {
    stock: Stock,
    build: String,
    pool: rayon::ThreadPool,
}

impl Workshop {
    /// In hex: a hash of all that a fit of these inputs depends on, but for the effort and where it starts.
    fn key(&self, inputs: &Inputs) -> String {
        let mut values = inputs.scenario.clone();
        LABELS.iter().filter(|&&label| label != "kind").for_each(|label| _ = values.take(label));
        let hash = StableHash::default().text(inputs.system.name).text(&values.literal());
        format!("{:016x}", self.stock.hash(hash).finish())
    }

    fn maker<'a>(
        &self,
        simulation: &'a Simulation,
        arena: &'a Arena<'a>,
        trial: u64,
    ) -> Result<Maker<'a>, Error> {
        Ok(Maker {
            arena,
            board: simulation.board()?,
            spaces: [self.stock.space(simulation, Side::First)?, self.stock.space(simulation, Side::Second)?],
            key: self.key(simulation.inputs()),
            effort: simulation.inputs().effort,
            seeds: Seeds::new("fit", trial),
        })
    }
}

impl<'a> Fitter<'a> {
    /// One that has made no fit yet.
    pub fn new(registry: &'a Registry, batch: &'a Batch) -> Fitter<'a> {
        Fitter { registry, batch, folders: Vec::new(), trial: 0, made: Mutex::default() }
    }

    /// Also takes the players that these folders keep, if they are of the same inputs and build.
    #[must_use]
    pub fn with_folders(self, folders: impl IntoIterator<Item = PathBuf>) -> Fitter<'a> {
        Fitter { folders: folders.into_iter().collect(), ..self }
    }

    /// The simulation with each `fitted` side played by its fit. With variants or settings, that is adapted from
    /// the players of the unchanged scenario.
    pub fn seat(&self, simulation: &Simulation) -> Result<Simulation, Error> {
        self.seat_from(simulation, Some(simulation.inputs()))
    }

    /// A base and then each arm, seated with players that have all adapted from the same ones. From a position,
    /// the base's players go on in every arm.
    pub fn seat_all(&self, base: &Simulation, arms: &[Simulation]) -> Result<Vec<Simulation>, Error> {
        if base.inputs().position.is_some() {
            let seated = self.seat(base)?;
            let arms: Result<Vec<_>, _> = arms.iter().map(|arm| self.seat_like(arm, &seated)).collect();
            return Ok([vec![seated], arms?].concat());
        }
        let seat = |game: &Simulation| {
            let is_kin = base.inputs().system.name == game.inputs().system.name;
            self.seat_from(game, Some(if is_kin { base } else { game }.inputs()))
        };
        std::iter::once(base).chain(arms).map(seat).collect()
    }

    /// As [`Fitter::seat`], with the fit of another simulation just as it is, if that has one.
    pub(crate) fn seat_like(&self, simulation: &Simulation, other: &Simulation) -> Result<Simulation, Error> {
        let inputs = simulation.inputs();
        let Some(fit) = other.fit().filter(|_| inputs.awaits_fit.contains(&true)) else {
            return self.seat(simulation);
        };
        let stock = Stock::new(inputs.system.name, self.registry)?;
        Ok(simulation.with_populations(&stock, &fit.sides)?.with_fit(Some(Arc::clone(fit))))
    }

    /// As [`Fitter::seat`], with the players that its scenario would get if the changes were made in its files.
    pub fn seat_afresh(&self, simulation: &Simulation) -> Result<Simulation, Error> {
        self.seat_from(simulation, None)
    }

    fn workshop(&self, inputs: &Inputs) -> Result<Workshop, Error> {
        Ok(Workshop {
            stock: Stock::new(inputs.system.name, self.registry)?,
            build: checksum::build(inputs.build, inputs.system.is_outside)?,
            pool: self.batch.pool()?,
        })
    }

    /// `kin` has the unchanged scenario to adapt from.
    fn seat_from(&self, simulation: &Simulation, kin: Option<&Inputs>) -> Result<Simulation, Error> {
        let inputs = simulation.inputs();
        if !inputs.awaits_fit.contains(&true) {
            return Ok(simulation.clone());
        }
        let workshop = self.workshop(inputs)?;
        let fit = workshop.pool.install(|| {
            if inputs.position.is_some() {
                return self.players_of_whole_game(&workshop, inputs);
            }
            let mut fit = self.players(&workshop, simulation, kin)?;
            if !fit.interrupted && !inputs.awaits_fit.contains(&false) {
                fit.doubt = self.doubt(&workshop, simulation, &fit)?;
                fit.interrupted = fit.doubt.is_none();
            }
            Ok::<_, Error>(fit)
        })?;
        Ok(simulation.with_populations(&workshop.stock, &fit.sides)?.with_fit(Some(Arc::new(fit))))
    }

    /// A position is played on by the players of the game that it is from. Their range over the estimates is that of
    /// the whole game, and so is left out.
    fn players_of_whole_game(&self, workshop: &Workshop, inputs: &Inputs) -> Result<Fit, Error> {
        let mut whole = inputs.clone();
        whole.position = None;
        let whole = Simulation::compile(whole)?;
        let mut fit = self.players(workshop, &whole, Some(whole.inputs()))?;
        fit.doubt = None;
        Ok(fit)
    }

    /// One that is shipped or that a folder keeps. It serves for any effort but a greater one than the default.
    fn ready_made(&self, workshop: &Workshop, inputs: &Inputs, key: &str) -> Option<Fit> {
        let beside =
            inputs.files.first().filter(|_| !self.registry.has(&inputs.name)).and_then(|file| file.parent());
        let folders = self.folders.iter().map(PathBuf::as_path).chain(beside);
        let mut kept = folders.filter_map(|folder| cache::kept_in(folder, &workshop.build, key));
        // The scenario that a run keeps has no variants, and so has lost its other guesses, and its joint draws too.
        let kept =
            kept.find(|fit| inputs.effort == Effort::Normal || fit.effort == inputs.effort).map(|mut fit| {
                let [_, guesses] = doubt::keys(inputs);
                fit.doubt
                    .iter_mut()
                    .filter(|_| inputs.header.guesses.is_empty() && inputs.calibrated.draws.is_empty())
                    .for_each(|doubt| doubt.guesses.clone_from(&guesses));
                fit
            });
        let shipped = || {
            cache::shipped(self.registry, key).filter(|fit| inputs.effort <= fit.effort.max(Effort::Normal))
        };
        kept.or_else(shipped).filter(|_| self.trial == 0)
    }

    fn players(
        &self,
        workshop: &Workshop,
        simulation: &Simulation,
        kin: Option<&Inputs>,
    ) -> Result<Fit, Error> {
        let inputs = simulation.inputs();
        let key = workshop.key(inputs);
        if let Some(fit) = self.ready_made(workshop, inputs, &key) {
            return Ok(fit);
        }
        // A scenario that can be played only with its changes is fitted from nothing.
        let unchanged = kin.and_then(|kin| kin.with_changes(&Request::new(&kin.name)).ok());
        let unchanged =
            unchanged.filter(|unchanged| workshop.key(unchanged) != key).and_then(|mut unchanged| {
                unchanged.effort = inputs.effort;
                workshop.stock.stand_in(&mut unchanged);
                Simulation::compile(unchanged).ok()
            });
        let origin = unchanged.map(|unchanged| self.players(workshop, &unchanged, None)).transpose()?;

        let name = StableHash::default()
            .text(&workshop.build)
            .text(&key)
            .text(inputs.effort.word())
            .word(self.trial);
        let name =
            origin.iter().fold(name, |name, origin| name.text(&origin.key).text(&origin.witness.1)).finish();
        let made = || self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(fit) = made().get(&name) {
            return Ok(fit.clone());
        }
        let arena = Arena::new(self.batch, simulation.command("fit"));
        let entry = Entry::new(self.registry, &workshop.build, name);
        let _lock = self.wait_for(&entry, &arena);
        let stage = match &origin {
            Some(_) => format!("Adapting the players to {}", inputs.labels().scenario_in_words()),
            None => "Fitting the players".to_owned(),
        };
        let fit = workshop.maker(simulation, &arena, self.trial)?.make(origin.as_ref(), &entry, &stage)?;
        made().insert(name, fit.clone());
        Ok(fit)
    }

    fn wait_for(&self, entry: &Entry, arena: &Arena) -> Option<std::fs::File> {
        let stage = "Waiting for another sandtable, which is fitting the same players";
        entry.lock(self.batch, || arena.tell(FitNews::Began { stage, playouts: 0 }))
    }

    /// The range of a fit's score over the simulation's estimates. `None` if it is interrupted.
    fn doubt(&self, workshop: &Workshop, simulation: &Simulation, fit: &Fit) -> Result<Option<Doubt>, Error> {
        let [ranges, guesses] = doubt::keys(simulation.inputs());
        if let Some(doubt) =
            fit.doubt.as_ref().filter(|doubt| doubt.ranges == ranges && doubt.guesses == guesses)
        {
            return Ok(Some(doubt.clone()));
        }
        let players = cache::sealed(&(&fit.sides, fit.estimates_budget), &workshop.build);
        let name = StableHash::default().text(&fit.key).text(&players).text(&ranges).text(&guesses).finish();
        let arena = Arena::new(self.batch, simulation.command("fit"));
        let entry = Entry::new(self.registry, &workshop.build, name);
        let _lock = self.wait_for(&entry, &arena);
        let work_out = || {
            let (_, prices) = workshop.maker(simulation, &arena, 0)?.opening()?;
            let seated = simulation.with_populations(&workshop.stock, &fit.sides)?;
            let members = fit.sides.iter().flat_map(Population::mix).count();
            let doubt =
                Doubter::new(&arena, seated.inputs(), prices, members).work_out(fit.estimates_budget)?;
            entry.write(&doubt);
            Ok(doubt)
        };
        let doubt = entry.read().map_or_else(work_out, Ok);
        arena.tell(FitNews::Ended);
        match doubt {
            Ok(doubt) => Ok(Some(doubt)),
            Err(Halt::Interrupted) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Whether the simulation has a shipped fit, and plays just as it did when that was made.
    pub fn has_current_shipped_fit(&self, simulation: &Simulation) -> Result<bool, Error> {
        let workshop = self.workshop(simulation.inputs())?;
        let Some(fit) = cache::shipped(self.registry, &workshop.key(simulation.inputs())) else {
            return Ok(false);
        };
        let arena = Arena::new(self.batch, simulation.command("fit"));
        let maker = workshop.maker(simulation, &arena, 0)?;
        let witness = workshop.pool.install(|| maker.witness(&fit, fit.witness.0));
        let has_range =
            fit.doubt.is_some_and(|doubt| [doubt.ranges, doubt.guesses] == doubt::keys(simulation.inputs()));
        Ok(has_range && witness.is_ok_and(|witness| witness == fit.witness.1))
    }
}
