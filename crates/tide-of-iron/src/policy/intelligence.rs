//! What a commander makes of the enemy: what hits on each unit are worth, and the danger in a hex.

use super::commander::Commander;
use super::heuristic::Heuristic;
use super::odds::{Salvo, Shield};
use super::throng::Throng;
use crate::board::{Features, Profile, ProfileId, Traits};
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::View;
use sandtable_geometry::hex::{Cell, Hex};
use std::cell::Cell as Memo;

/// The armour and range that are reckoned with for squads, for soft vehicles and for tanks.
const ARMOUR: [u8; 3] = [0, 1, 4];
const RANGE: [u32; 3] = [4, 5, 6];

/// The hexes within which a squad can assault in one action.
const STORMING: i16 = 3;

/// An enemy unit as a target. Each pair is for a normal attack and a suppressive one.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub(crate) hex: Hex,
    pub(crate) cell: Cell,
    pub(crate) profile: ProfileId,
    pub(crate) level: u8,
    /// A squad, a vehicle, or a squad in a building.
    pub(crate) column: u8,
    /// Whether pinning it is worth only half once it has acted.
    pub(crate) pins_for_tempo: bool,
    shields: [Shield; 2],
    gains: [[i16; 4]; 2],
}

/// In 64ths: the hits that the enemy could make on a unit in a hex, and those of them that are in op fire.
#[derive(Clone, Copy, Default)]
pub struct Danger {
    edition: u32,
    pub(crate) all: u16,
    pub(crate) watching: u8,
    /// Whether such a unit would have an enemy at normal range: for a tank a vehicle or gun, and else a squad.
    pub(crate) has_target: bool,
}

#[derive(Clone)]
pub struct Intelligence {
    /// A danger is kept for the round, as many units ask the same. One noted under another edition is out of date.
    edition: u32,
    /// By cell and class of target.
    dangers: Vec<[Memo<Danger>; 3]>,
    marks: [Mark; MOST_UNITS],
    /// The enemy squads that ours could assault in this round.
    pub(crate) prey: Units,
    /// The side's count of briefings at which no change has gone unseen.
    pub(crate) next_briefing: u32,
}

impl Intelligence {
    pub(crate) fn new(heuristic: &Heuristic) -> Intelligence {
        Intelligence {
            edition: 1,
            next_briefing: 0,
            prey: Units::NONE,
            dangers: vec![Default::default(); heuristic.goals.locales.len()],
            marks: [Mark::default(); MOST_UNITS],
        }
    }

    pub(crate) fn forget_dangers(&mut self) {
        self.edition = self.edition.checked_add(1).unwrap_or_else(|| {
            self.dangers.fill(Default::default());
            1
        });
    }
}

/// Which of a hex's three dangers is a unit's.
#[inline]
pub(crate) fn class_of(profile: &Profile) -> usize {
    profile.class() + usize::from(profile.is(Traits::TANK))
}

impl Commander<'_> {
    /// Looks again at the enemy units that have changed, or at all of them if another policy has answered
    /// for this side in the meantime.
    #[inline(always)]
    pub(crate) fn catch_up(&mut self, view: View) {
        let briefing = view.ours().briefings;
        let has_missed_one = briefing > self.intelligence.next_briefing;
        self.intelligence.next_briefing = briefing + 1;
        let theirs = view.theirs();
        let changed = if has_missed_one { theirs.on_map } else { theirs.altered & theirs.on_map };
        for unit in changed.of(view.side.enemy()) {
            self.intelligence.marks[unit.number()] = self.size_up(view, unit, false);
        }
    }

    /// Notes which enemy squads ours could assault, and what it is now worth to pin each.
    pub(crate) fn pick_prey(&mut self, view: View) {
        let enemy = view.side.enemy();
        let ours = view.ours();
        let can_storm = |&unit: &UnitId| !view.profile(unit).is(Traits::VEHICLE | Traits::HEAVY_WEAPON);
        let mut stormers = Throng::default();
        for unit in ((ours.on_map & ours.fresh) - ours.shaken).of(view.side).filter(can_storm) {
            stormers.push(view.board.ground(view.at(unit)).hex);
        }
        let squads = view.exposed() & view.board.roster.armies[enemy].squads;
        let is_near = |&squad: &UnitId| stormers.has_within(STORMING, view.board.ground(view.at(squad)).hex);
        self.intelligence.prey = squads.of(enemy).filter(is_near).collect();
        for squad in squads.of(enemy) {
            self.intelligence.marks[squad.number()] = self.size_up(view, squad, false);
        }
    }

    #[inline]
    pub(crate) fn mark(&self, unit: UnitId) -> &Mark {
        &self.intelligence.marks[unit.number()]
    }

    #[inline(always)]
    pub(crate) fn danger(&self, view: View, class: usize, cell: Cell) -> Danger {
        let memo = &self.intelligence.dangers[cell.index()][class];
        if memo.get().edition != self.intelligence.edition {
            memo.set(self.survey(view, class, cell));
        }
        memo.get()
    }

    fn survey(&self, view: View, class: usize, cell: Cell) -> Danger {
        let enemy = view.side.enemy();
        let hex = view.board.ground(cell).hex;
        let army = &view.board.roster.armies[enemy];
        let shield = Shield::new(ARMOUR[class] + view.spot(cell).cover, false);
        let seeing = view.lookouts(enemy, cell, army.armed);
        let prey = view.exposed() & if class == 2 { army.armed - army.squads } else { army.squads };
        let hits = |firer: UnitId| {
            let mark = self.mark(firer);
            let range = mark.hex.distance(hex);
            (
                self.heuristic.odds.mean(
                    self.heuristic.rating(mark.profile).salvos[0][class.min(1)][range as usize % 32].0,
                    shield,
                ),
                range,
            )
        };
        let mut all = 0;
        let mut watching = 0;
        let mut has_target = false;
        for firer in seeing.of(enemy) {
            let (hits, range) = hits(firer);
            all += hits;
            has_target |= range <= RANGE[class] && prey.has(firer);
            watching += hits * i32::from(view.theirs().op_fire.has(firer));
        }
        Danger {
            edition: self.intelligence.edition,
            all: all.min(512) as u16,
            watching: watching.min(255) as u8,
            has_target,
        }
    }

    pub(crate) fn size_up(&self, view: View, unit: UnitId, flames: bool) -> Mark {
        let target = view.target(unit);
        let theirs = view.theirs();
        let profile = view.profile_id(unit);
        let ground = view.board.ground(target.cell);
        let rating = self.heuristic.rating(profile);
        let state = 1 + usize::from(theirs.shaken.has(unit)) + usize::from(theirs.disrupted.has(unit));
        let is_key = ground.is(Features::MARKER);
        let is_vehicle = target.profile.is(Traits::VEHICLE);
        let mut gains = [rating.gains[0], rating.gains[state]];
        let is_prey = self.intelligence.prey.has(unit);
        if state == 1 && !is_vehicle {
            // A pinned squad answers an assault at half, and takes no op fire.
            let weights = &self.heuristic.doctrine.fire;
            let share = i32::from(is_prey) * weights.soften.0
                + i32::from(theirs.op_fire.has(unit)) * weights.silence.0;
            gains[1][0] += (rating.worth * share / 100) as i16;
        }
        if is_key || view.load(unit) > 0 {
            let share = 100
                + i32::from(is_key) * self.heuristic.doctrine.worth.on_goal.0
                + 100 * i32::from(view.load(unit));
            gains = gains.map(|gains| gains.map(|gain| (i32::from(gain) * share / 100) as i16));
        }
        Mark {
            hex: ground.hex,
            cell: target.cell,
            profile,
            level: ground.level,
            column: if is_vehicle { 1 } else { 2 * u8::from(ground.is(Features::BUILDING)) },
            // On a goal, or near our squads, an assault may follow.
            pins_for_tempo: state == 1 && !is_key && !is_prey,
            shields: view
                .defence(target, flames)
                .map(|dice| Shield::new(dice, target.profile.is(Traits::THICK))),
            gains,
        }
    }

    #[inline]
    pub(crate) fn worth(&self, mark: &Mark, salvo: Salvo, suppressive: bool) -> i32 {
        self.heuristic.odds.value(
            salvo,
            mark.shields[usize::from(suppressive)],
            &mark.gains[usize::from(suppressive)],
        )
    }
}
