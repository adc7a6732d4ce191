//! What a commander makes of the enemy: where each unit is, and what hits on it are worth.

use super::commander::Commander;
use super::heuristic::Heuristic;
use super::odds::{Gains, Salvo, Shield};
use super::survey::Arms;
use crate::board::{Features, Fix, ProfileId, Traits};
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::View;
use sandtable_geometry::hex::Cell;

/// By the firer's class: the ranges within which a squad counts as a target, and a vehicle or gun.
const SQUAD_LURES: [u8; 3] = [4, 5, 0];
const VEHICLE_LURES: [u8; 3] = [0, 0, 6];

/// The hexes within which a squad can assault in one action.
const STORMING: u32 = 3;

/// Which of a firer's salvos applies to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Squad,
    Vehicle,
    /// A squad in a building.
    Housed,
}

/// What one kind of attack does to a unit.
#[derive(Clone, Copy)]
pub struct Exposure<'a> {
    shield: &'a Shield,
    gains: Gains,
}

impl Exposure<'_> {
    #[inline]
    pub(crate) fn to(&self, salvo: Salvo) -> i32 {
        self.shield.value(salvo, &self.gains)
    }
}

/// An enemy unit, as a target and as a threat.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub(crate) fix: Fix,
    pub(crate) cell: Cell,
    pub(crate) level: u8,
    pub(crate) column: Column,
    /// Whether pinning it is worth only half once it has acted.
    pub(crate) pins_for_tempo: bool,
    pub(crate) unit: UnitId,
    /// By class: the range within which a unit of ours counts it as a target.
    pub(crate) lures: [u8; 3],
    /// In points.
    pub(crate) worth: i32,
    pub(crate) arms: &'a Arms,
    /// To a normal attack, and to a suppressive one.
    pub(crate) exposures: [Exposure<'a>; 2],
}

impl Mark<'_> {
    #[inline]
    pub(crate) fn value(&self, salvo: Salvo, suppressive: bool) -> i32 {
        self.exposures[usize::from(suppressive)].to(salvo)
    }

    /// The better kind of attack with some dice, and whether that is the suppressive one.
    #[inline]
    pub(crate) fn better_kind(&self, salvo: Salvo, can_act: impl FnOnce() -> bool) -> (i32, bool) {
        let normal = self.value(salvo, false);
        if self.column == Column::Vehicle {
            return (normal, false);
        }
        let mut suppressive = self.value(salvo, true);
        if suppressive > normal && self.pins_for_tempo && !can_act() {
            suppressive /= 2;
        }
        (normal.max(suppressive), suppressive > normal)
    }
}

#[derive(Clone)]
pub struct Intelligence<'a> {
    /// By the enemy unit's number.
    pub(crate) marks: [Mark<'a>; MOST_UNITS],
    /// The enemy units that have weapons.
    pub(crate) armed: Units,
    /// The enemy squads that ours could assault in this round.
    prey: Units,
    /// Those that were in op fire when they were last sized up.
    watchers: Units,
    /// The side's count of briefings at which no change has gone unseen.
    next_briefing: u32,
}

impl<'a> Intelligence<'a> {
    pub(crate) fn new(heuristic: &'a Heuristic) -> Intelligence<'a> {
        let blank = Mark {
            fix: Fix::default(),
            cell: Cell::NOWHERE,
            level: 0,
            column: Column::Squad,
            pins_for_tempo: false,
            unit: UnitId::default(),
            lures: [0; 3],
            worth: 0,
            arms: &heuristic.rating(ProfileId::GONE).arms,
            exposures: [Exposure { shield: heuristic.odds.against(0, false), gains: Gains::default() }; 2],
        };
        Intelligence {
            marks: [blank; MOST_UNITS],
            armed: heuristic.armed_enemies,
            prey: Units::NONE,
            watchers: Units::NONE,
            next_briefing: 0,
        }
    }

    pub(crate) fn start_playout(&mut self) {
        self.prey = Units::NONE;
        self.watchers = Units::NONE;
        self.next_briefing = 0;
    }
}

impl<'a> Commander<'a> {
    /// Looks again at the enemy units that have changed, or at all of them if another policy has answered
    /// for this side in the meantime.
    #[inline]
    pub(crate) fn catch_up(&mut self, view: &View) {
        let briefing = view.ours().briefings;
        let has_missed_one = briefing > self.intelligence.next_briefing;
        self.intelligence.next_briefing = briefing + 1;
        let theirs = view.theirs();
        let changed = if has_missed_one { theirs.on_map } else { theirs.altered & theirs.on_map };
        if !changed.is_empty() {
            self.look_at(view, changed);
        }
    }

    #[inline(never)]
    fn look_at(&mut self, view: &View, enemies: Units) {
        self.intelligence.watchers -= enemies;
        self.intelligence.watchers |= enemies & view.theirs().op_fire;
        for unit in enemies.of(view.side.enemy()) {
            self.intelligence.marks[unit.number()].size_up(
                self.heuristic,
                view,
                unit,
                &self.intelligence.prey,
                false,
            );
        }
    }

    /// Notes which enemy squads ours see and could assault, and what it is now worth to pin each.
    pub(crate) fn pick_prey(&mut self, view: &View) {
        let enemy = view.side.enemy();
        let ours = view.ours();
        let ready = (ours.on_map & ours.fresh & view.board.roster.armies[view.side].squads) - ours.shaken;
        let squads = view.exposed() & view.board.roster.armies[enemy].squads;
        let is_near = |&squad: &UnitId| {
            let cell = view.at(squad);
            view.overlooking(view.side, cell, ready).of(view.side).any(|unit| {
                view.board.distance(view.at(unit), cell) <= STORMING && !view.is(unit, Traits::HEAVY_WEAPON)
            })
        };
        let prey: Units = squads.of(enemy).filter(is_near).collect();
        let was_prey = std::mem::replace(&mut self.intelligence.prey, prey);
        let changed = (prey ^ was_prey) | (view.theirs().op_fire ^ self.intelligence.watchers);
        self.look_at(view, changed & squads);
    }

    #[inline]
    pub(crate) fn mark(&self, unit: UnitId) -> &Mark<'a> {
        &self.intelligence.marks[unit.number()]
    }

    /// A mark for a unit as it is now, which is not kept.
    #[inline(never)]
    pub(crate) fn glance_at(&self, view: &View, unit: UnitId, flames: bool) -> Mark<'a> {
        let mut mark = *self.mark(unit);
        mark.size_up(self.heuristic, view, unit, &self.intelligence.prey, flames);
        mark
    }
}

impl<'a> Mark<'a> {
    /// Makes it the mark of a unit as that is now.
    #[inline(always)]
    fn size_up(&mut self, heuristic: &'a Heuristic, view: &View, unit: UnitId, prey: &Units, flames: bool) {
        let target = view.target(unit);
        let theirs = view.theirs();
        let ground = view.board.ground(target.cell);
        let rating = heuristic.rating(view.profile_id(unit));
        let is_key = ground.is(Features::MARKER);
        let gains = &rating.gains[usize::from(is_key)];
        let defences = view.defence(target, flames);
        let shield = |suppressive: bool| {
            heuristic.odds.against(defences[usize::from(suppressive)], target.profile.is(Traits::THICK))
        };
        let on_goal = || i32::from(is_key) * heuristic.doctrine.worth.on_goal.0;
        self.unit = unit;
        self.fix = ground.fix;
        self.cell = target.cell;
        self.level = ground.level;
        self.worth = rating.worth;
        self.arms = &rating.arms;
        if target.profile.is(Traits::VEHICLE) {
            let gains = match view.load(unit) {
                0 => gains[0],
                load => rating.gains[0][0].percent(100 + on_goal() + 100 * i32::from(load)),
            };
            self.column = Column::Vehicle;
            self.lures = VEHICLE_LURES;
            self.exposures[0] = Exposure { shield: shield(false), gains };
            self.exposures[1].gains = Gains::default();
            return;
        }
        self.lures = if view.profile_id(unit) == ProfileId::MARKER { [0; 3] } else { SQUAD_LURES };
        self.column = if ground.is(Features::BUILDING) { Column::Housed } else { Column::Squad };
        self.exposures[0] = Exposure { shield: shield(false), gains: gains[0] };
        self.exposures[1] = Exposure { shield: shield(true), gains: gains[1] };
        if theirs.shaken.has(unit) {
            self.pins_for_tempo = false;
            self.exposures[1].gains = gains[2 + usize::from(theirs.disrupted.has(unit))];
            return;
        }
        // On a goal, or near our squads, an assault may follow.
        let is_prey = prey.has(unit);
        self.pins_for_tempo = !is_key && !is_prey;
        // A pinned squad answers an assault at half, and takes no op fire.
        let is_watching = theirs.op_fire.has(unit);
        if is_prey || is_watching {
            let weights = &heuristic.doctrine.fire;
            let share = i32::from(is_prey) * weights.soften.0 + i32::from(is_watching) * weights.silence.0;
            self.exposures[1].gains =
                gains[1].with_first(rating.worth * share / 100 * (100 + on_goal()) / 100);
        }
    }
}
