//! All that is computed once from a scenario and that no playout changes. Both sides may know it.

mod army;
mod bearing;
mod charts;
mod command;
mod counters;
mod deployment;
mod firepower;
mod ground;
mod guns;
mod muster;
mod paint;
mod places;
mod rears;
mod roster;
mod schedule;
mod scoring;
mod sight;
mod support;
mod survey;
mod victory;
mod warnings;

pub use army::{Army, Shoot};
pub use bearing::Bearing;
use bearing::Bearings;
pub use charts::{Aim, Charts, Hit, Reaction};
pub use command::{Command, SHEET_PLACES};
pub use firepower::{AreaShifts, Firers};
pub use ground::{Ground, Means, PROHIBITED, Terrain, Traits, facing};
pub use guns::Guns;
pub use places::{ByPlace, Place, PlaceKind, Places};
pub use roster::{Condition, Counter, Force, Roster, Start, Targets, UnitId};
pub use schedule::{Light, Schedule};
pub use scoring::{Exit, Extra, LossCount, MOST_COUNTS, Scoring};
pub use sight::Sight;
pub use support::{LongGun, MOST_SUPPORTS, Tower};
pub use survey::{
    Approach, Goal, MOST_WATCHED, Ranked, Role, Route, Survey, Turning, Walks, any_like, ranked,
};
pub use victory::Victory;
pub use warnings::Reach;

use super::columns::Column;
use super::spec::{ArtilleryChart, Attaches, Movement, Name, Rulings, Spec};
use sandtable_core::{Row, Side};
use sandtable_geometry::hex::{Cell, Field, Grid, Offset, Slots};
use sandtable_input::{Diagnostics, Result};
use std::sync::{Arc, OnceLock};

/// The most units in one hex, and in one order.
pub const STACK_UNITS: usize = 32;

/// A checked scenario. A policy reads it through its [`View`](crate::View).
#[derive(Debug)]
pub struct Board {
    /// The name by which a policy's plans know this scenario.
    pub(crate) id: String,
    /// Names that a plan may use though they are not in this game: those of variants and of idle formations.
    pub(crate) absent_names: Vec<String>,
    pub(crate) terrain: Terrain,
    pub(crate) sight: Sight,
    pub(crate) bearings: Bearings,
    pub(crate) charts: Charts,
    pub(crate) artillery: ArtilleryChart,
    pub(crate) movement: Movement,
    pub(crate) rulings: Rulings,
    pub(crate) schedule: Schedule,
    pub(crate) roster: Roster,
    /// The roster's counters again, for the playout loop.
    counters: Slots<Counter>,
    pub(crate) armies: [Army; 2],
    pub(crate) victory: Victory,
    pub(crate) scoring: Scoring,
    pub(crate) columns: Vec<Column>,
    pub(crate) places: Places,
    pub(crate) command: Command,
    pub(crate) long_guns: Vec<LongGun>,
    pub(crate) towers: Vec<Tower>,
    /// By side.
    pub(crate) printed_mines: [Vec<Cell>; 2],
    pub(crate) sets_up_first: Side,
    pub(crate) first_initiative: Side,
    surveys: [OnceLock<Arc<Survey>>; 2],
}

impl Board {
    /// Checks each part by itself, and each that rests on others as far as those are sound. It gives `None` if
    /// `faults` has any.
    pub(crate) fn new(spec: &Spec, variants: &[String], faults: &mut Diagnostics) -> Option<Board> {
        let movement = &spec.movement;
        let artillery = &spec.artillery;
        faults.keep_all([
            movement.night_allowance_percent.within(10, 100),
            artillery.zone_radius.within(0, 10),
            artillery.battalion_radius.within(0, 10),
            artillery.illum_radius.within(0, 10),
            artillery.fast_ammunition.within(1, 20),
            artillery.continuous_ammunition.within(1, 20),
        ]);
        let limits = [&artillery.observer_missions, &artillery.overlapping_barrages];
        faults.keep_all(limits.into_iter().flatten().map(|limit| limit.within(1, 200)));
        let charts = Charts::new(spec, faults);
        let schedule = Schedule::new(spec, faults);
        let mut terrain = Terrain::new(spec, faults);
        let victory =
            Victory::new(spec, terrain.as_mut(), schedule.as_ref().map_or(1, Schedule::last_turn), faults);
        let places =
            terrain.as_ref().and_then(|terrain| Places::new(spec, terrain, &victory.objectives, faults));
        let map = terrain.as_ref().zip(places.as_ref());
        let roster = Roster::new(spec, terrain.as_ref(), places.as_ref(), schedule.as_ref(), faults);
        let long_guns = support::long_guns(spec, faults);
        let mut scoring = Scoring::new(spec, &roster, faults);
        scoring.exit = map.and_then(|(terrain, places)| faults.keep(Exit::new(spec, terrain, places))?);
        let has_every_objective = victory.objectives.len() == spec.objectives.len();
        let command =
            Command::new(spec, schedule.as_ref(), places.as_ref().filter(|_| has_every_objective), faults);
        let [first, second] = Side::BOTH.map(|side| Army::new(spec, side, schedule.as_ref(), faults));
        let mut side_or = |name: &Option<Name>, usual| {
            faults.keep(name.as_ref().map_or(Ok(usual), |name| side_named(spec, name)))
        };
        let sets_up_first = side_or(&spec.start.sets_up_first, Side::Second);
        let first_initiative = side_or(&spec.start.initiative, Side::First);
        let mut terrain = terrain?;
        let mut towers = support::towers(spec, &mut terrain, faults);
        let printed_mines = deployment::printed_mines(spec, &terrain, &roster, faults);
        if !faults.faults().is_empty() {
            return None;
        }
        let schedule = schedule?;
        let long_guns = long_guns?;
        scoring.find_obstacles(spec, &roster, &schedule, &long_guns);
        // Last, as it takes the longest, and bad input is to be refused at once.
        let sight = Sight::new(&terrain, schedule.best_visibility);
        for tower in &mut towers {
            tower.outlook = sight.outlook(&terrain, tower.cell, tower.height);
        }
        let mut board = Board {
            id: spec.id.clone(),
            absent_names: variants.iter().chain(spec.formations.keys()).cloned().collect(),
            surveys: Default::default(),
            columns: Vec::new(),
            counters: Slots::of(&roster.counters),
            towers,
            printed_mines,
            artillery: artillery.clone(),
            movement: movement.clone(),
            rulings: spec.rulings.clone(),
            scoring,
            command: command?,
            long_guns,
            places: places?,
            victory,
            roster,
            armies: [first?, second?],
            sets_up_first: sets_up_first?,
            first_initiative: first_initiative?,
            sight,
            bearings: Bearings::new(),
            terrain,
            charts: charts?,
            schedule,
        };
        board.columns = Column::all(&board);
        let fits = board.columns.len() <= Row::MOST_METRICS;
        faults.keep(spec.forces.place.require(fits, "too many forces have `ready_die_plus`"))?;
        Some(board)
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    /// That of one hex from another that could see it.
    #[inline]
    pub(crate) fn bearing(&self, from: Cell, to: Cell) -> Bearing {
        self.bearings.of(Offset::of(self.grid().hex(to) - self.grid().hex(from)))
    }

    #[inline]
    pub(crate) fn ground(&self, cell: Cell) -> &Ground {
        &self.terrain.ground[cell.index()]
    }

    #[inline]
    pub(crate) fn counter(&self, unit: UnitId) -> &Counter {
        &self.counters[unit.index()]
    }

    #[inline]
    pub(crate) fn force_of(&self, unit: UnitId) -> &Force {
        &self.roster.forces[usize::from(self.counter(unit).force)]
    }

    #[inline]
    pub(crate) fn force(&self, force: u16) -> &Force {
        &self.roster.forces[usize::from(force)]
    }

    #[inline]
    pub(crate) fn place(&self, place: u16) -> &Place {
        self.places.get(&self.terrain, place)
    }

    /// What the ground and the order of battle mean for one side. It is worked out when it is first asked for.
    pub(crate) fn survey(&self, side: Side) -> &Arc<Survey> {
        self.surveys[side].get_or_init(|| Arc::new(Survey::new(self, side)))
    }

    /// The formation under which a unit counts against the limit on infiltrators.
    pub(crate) fn infiltrates_with(&self, unit: UnitId) -> usize {
        self.roster.formations[usize::from(self.force_of(unit).battalion)].infiltrates_with.into()
    }

    /// Whether a force is a battalion, or part of one, that another can be attached to (2.4, 3.2, 3.5).
    pub(crate) fn can_host(&self, host: u16, guest: u16) -> bool {
        let formation = |force| &self.roster.formations[usize::from(self.force(force).formation)];
        let ours = formation(guest);
        let theirs = formation(host);
        let related = match ours.attaches {
            Some(Attaches::Regiment) => ours.regiment == theirs.regiment,
            Some(Attaches::Group) => ours.group == theirs.group,
            Some(Attaches::Anywhere) | None => true,
        };
        related && theirs.attaches.is_none()
    }

    #[inline]
    pub(crate) fn attaches(&self, force: u16) -> Option<Attaches> {
        self.roster.formations[usize::from(self.force(force).formation)].attaches
    }

    /// The first for a side that attacks, and the second for one that defends. Where only losses score, the first side attacks.
    pub(crate) fn role(&self, side: Side) -> Side {
        if self.victory.objectives.is_empty() {
            side
        } else {
            Side::BOTH[usize::from(self.victory.terms.is_defender(side) && !self.must_race(side))]
        }
    }

    /// Whether a side starts away from every objective, and no nearer to any than its enemy does.
    fn must_race(&self, side: Side) -> bool {
        const AT_HAND: u16 = 5;
        let hexes = |side: Side, objective: usize| {
            let distance = &self.place(objective as u16).distance;
            let nearest = |unit: UnitId| match self.roster.postings[unit.index()].start {
                Start::At(cell) => Some(distance.at(cell)),
                _ => self.force_of(unit).zone.iter().map(|cell| distance.at(cell)).min(),
            };
            let opening = self.roster.units(side).filter(|&unit| self.force_of(unit).opens());
            opening.filter_map(nearest).min().unwrap_or(u16::MAX)
        };
        (0..self.victory.objectives.len())
            .all(|objective| hexes(side, objective) >= hexes(side.enemy(), objective).max(AT_HAND + 1))
    }

    /// Whether a side may rally in a hex: on its own side of the front line, and in a defence area if it has any.
    pub(crate) fn is_rear(&self, side: Side, cell: Cell) -> bool {
        let mut areas = self.roster.areas.iter().filter(|area| area.side == side).peekable();
        self.has(cell)
            && self.terrain.is_own_ground(side, cell)
            && (areas.peek().is_none() || areas.any(|area| self.place(area.place).distance.at(cell) == 0))
    }

    /// The place of a defence area.
    #[inline]
    pub(crate) fn area(&self, area: u16) -> &Place {
        self.place(self.roster.areas[usize::from(area)].place)
    }

    /// Whether a hex is in a defence area. Every hex will do where there is none.
    pub(crate) fn is_in_area(&self, area: Option<u16>, cell: Cell) -> bool {
        area.is_none_or(|area| self.area(area).distance.at(cell) == 0)
    }

    /// The way by road to a place.
    #[inline]
    pub(crate) fn drive(&self, place: u16, side: Side, means: Means) -> &Field {
        self.place(place).drive(&self.terrain, &self.sight, side, means)
    }

    /// Whether any unit of a side drives by some means.
    pub(crate) fn drives_by(&self, side: Side, means: Means) -> bool {
        self.roster
            .units(side)
            .map(|id| self.counter(id))
            .any(|counter| counter.drive > 0 && counter.traction == means)
    }

    /// Whether a cell number, from anywhere, names a hex in play.
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.terrain.in_play.contains(cell)
    }
}

fn side_named(spec: &Spec, name: &Name) -> Result<Side> {
    Ok(Side::BOTH[name.among("side", spec.sides.keys())?])
}
