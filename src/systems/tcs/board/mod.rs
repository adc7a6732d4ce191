//! All that is computed once from a scenario and that no playout changes. Both sides may know it.

mod army;
mod atlas;
mod charts;
mod ground;
mod roster;
mod schedule;
mod sight;
mod victory;

pub use army::{Army, Shoot};
pub use charts::{Aim, Charts, Hit, Reaction, Trajectory, as_rolled};
pub use ground::{Ground, Means, PROHIBITED, Terrain, Traits, facing};
pub use roster::{Counter, Force, Roster, Start, Targets, UnitId};
pub use schedule::{Light, Schedule};
pub use sight::Sight;
pub use victory::{Objective, Victory};

use super::spec::{ArtilleryChart, Movement, Name, Rulings, Spec};
use crate::engine::Side;
use crate::hex::{Cell, Grid, Slots};
use crate::input::Result;

/// The most units in one hex, and in one order.
pub const STACK_UNITS: usize = 32;

/// A checked scenario.
#[derive(Debug)]
pub struct Board {
    pub terrain: Terrain,
    pub sight: Sight,
    pub charts: Charts,
    pub artillery: ArtilleryChart,
    pub movement: Movement,
    pub rulings: Rulings,
    pub schedule: Schedule,
    pub roster: Roster,
    /// The roster's counters again, for the playout loop.
    counters: Slots<Counter>,
    pub armies: [Army; 2],
    pub victory: Victory,
    pub sets_up_first: Side,
    pub first_initiative: Side,
}

impl Board {
    pub fn new(spec: &Spec) -> Result<Board> {
        let (movement, artillery) = (&spec.movement, &spec.artillery);
        movement.stack_steps.within(1, STACK_UNITS as u8)?;
        movement.stack_vehicles.within(1, STACK_UNITS as u8)?;
        movement.night_allowance_percent.within(10, 100)?;
        for radius in [&artillery.zone_radius, &artillery.battalion_radius, &artillery.illum_radius] {
            radius.within(0, 10)?;
        }
        artillery.fast_ammunition.within(1, 20)?;
        artillery.continuous_ammunition.within(1, 20)?;
        let (charts, schedule) = (Charts::new(spec)?, Schedule::new(spec)?);
        let mut terrain = Terrain::new(spec)?;
        let (victory, roster) = (Victory::new(spec, &mut terrain)?, Roster::new(spec, &terrain)?);
        Ok(Board {
            counters: Slots::of(&roster.counters),
            victory,
            roster,
            armies: [Army::new(spec, Side::First)?, Army::new(spec, Side::Second)?],
            sets_up_first: side_named(spec, &spec.start.sets_up_first)?,
            first_initiative: side_named(spec, &spec.start.initiative)?,
            artillery: artillery.clone(),
            movement: movement.clone(),
            rulings: spec.rulings.clone(),
            sight: Sight::new(&terrain, schedule.best_visibility),
            terrain,
            charts,
            schedule,
        })
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    #[inline]
    pub fn ground(&self, cell: Cell) -> &Ground {
        &self.terrain.ground[cell.index()]
    }

    #[inline]
    pub fn counter(&self, unit: UnitId) -> &Counter {
        &self.counters[unit.index()]
    }

    #[inline]
    pub fn force_of(&self, unit: UnitId) -> &Force {
        &self.roster.forces[usize::from(self.counter(unit).force)]
    }

    /// Whether a cell number, from anywhere, names a hex in play.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.terrain.in_play.contains(cell)
    }
}

fn side_named(spec: &Spec, name: &Name) -> Result<Side> {
    Ok(Side::BOTH[name.among("side", spec.sides.keys())?])
}
