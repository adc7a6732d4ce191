//! Direct fire between units. The defender's comes first.

use super::Referee;
use crate::board::{ATTACKER, DEFENDER, Unit, Units};
use crate::event::{Cause, Event, Phase, Rule};
use sandtable_core::Side;
use std::iter::once;

/// A unit looks at so many of the nearest enemies for one that it can see.
const GLANCES: usize = 3;

/// An enemy that a unit has picked out.
struct Target {
    unit: Unit,
    is_close: bool,
}

impl Referee<'_, '_> {
    #[inline(never)]
    pub(super) fn fire_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Fire));
        self.stumble_on(ATTACKER);
        self.stumble_on(DEFENDER);
        self.open_fire(DEFENDER);
        self.open_fire(ATTACKER);
    }

    /// Those of a side's hidden units that have an enemy near are found.
    #[inline(always)]
    fn stumble_on(&mut self, side: Side) {
        let reach = self.board.fight.finds_within.0;
        let ours = &self.state.camps[side];
        let finders = &self.state.camps[side.enemy()].places;
        let mut found = Units::NONE;
        for unit in ours.on_board() - ours.exposed {
            if finders.any_within(reach, ours.at(unit), Units::ALL) {
                std::hint::cold_path();
                found.add(unit);
            }
        }
        self.state.camps[side].exposed |= found;
    }

    /// Each fires at the nearest that it sees of those that have shown themselves: a vehicle if it can, or else men.
    #[inline(always)]
    fn open_fire(&mut self, side: Side) {
        let troops = &self.board.armies[side].troops;
        let ours = &self.state.camps[side];
        let theirs = &self.state.camps[side.enemy()];
        let shown = theirs.exposed & theirs.on_board();
        let vehicles = shown & self.board.armies[side.enemy()].troops.vehicles;
        let men = shown - vehicles;
        let near_vehicles = troops.anti_tank_ranges.reaching(&ours.places, &theirs.places, vehicles);
        let near_men = troops.ranges.reaching(&ours.places, &theirs.places, men);
        for unit in (near_vehicles | near_men) - ours.down {
            let info = &troops.units[unit];
            let mut target = None;
            if near_vehicles.has(unit) {
                target = self.nearest_in_sight(side, unit, info.anti_tank_range, vehicles);
            }
            if target.is_none() && near_men.has(unit) {
                target = self.nearest_in_sight(side, unit, info.range, men);
            }
            if let Some(target) = target {
                self.shoot(side, unit, target);
            }
        }
    }

    #[inline(always)]
    fn nearest_in_sight(&self, side: Side, unit: Unit, range: i32, mut among: Units) -> Option<Target> {
        let ours = &self.state.camps[side];
        let enemies = &self.state.camps[side.enemy()].places;
        for _ in 0..GLANCES {
            let (enemy, squared) = enemies.nearest_by_guess(range, ours.at(unit), among, ours.marks[unit])?;
            let is_close = squared <= self.board.fight.close_within.0.pow(2);
            if is_close || self.state.sees_unit(self.board, side, unit, enemy) {
                return Some(Target { unit: enemy, is_close });
            }
            among.remove(enemy);
        }
        None
    }

    /// One roll decides whether a man is hit, or his unit only goes to ground. At close quarters, men who are down may give up.
    #[inline(always)]
    fn shoot(&mut self, side: Side, unit: Unit, Target { unit: target, is_close }: Target) {
        let fight = &self.board.fight;
        let info = &self.board.armies[side].troops.units[unit];
        let enemy = side.enemy();
        let ours = &self.state.camps[side];
        let theirs = &self.state.camps[enemy];
        let is_vehicle = self.board.armies[enemy].troops.vehicles.has(target);
        // In hundredths of a percent. Fewer men fire less.
        let firepower = if is_vehicle { info.anti_tank } else { info.fire };
        let at_full_strength = (firepower * self.board.to_bullets.of(theirs.exposure(target))) as u32;
        let chance = at_full_strength * u32::from(ours.units[unit].steps) / u32::from(info.steps);
        let chance = if is_close { chance * fight.close.0 as u32 / 100 } else { chance };
        let dice = &mut self.cx.dice.ground[side];
        let gives_up = is_close
            && !is_vehicle
            && info.armour.is_none()
            && theirs.down.has(target)
            && dice.chance(fight.surrender.0 as u8);
        let roll = dice.below(10_000);
        let steps = theirs.units[target].steps;
        self.state.camps[side].exposed.add(unit);
        self.state.camps[side].marks[unit] = target;
        let number = self.board.number(side, unit);
        self.cx.outcome.fire(number);
        self.tell(side, Event::Shot { unit, target, hit: roll < chance || gives_up });
        if gives_up {
            self.count(Rule::Surrender, true);
            let lost = self.lose(enemy, target, steps, Cause::Surrender);
            return self.cx.outcome.inflict(once(number), lost);
        }
        if !is_vehicle && roll < chance.max(chance * fight.pins.0 as u32 / 100) {
            self.count(Rule::ToGround, true);
            self.go_to_ground(enemy, target);
        }
        if roll < chance {
            self.count(Rule::AntiTank, is_vehicle);
            let lost = self.lose(enemy, target, 1, Cause::DirectFire);
            self.cx.outcome.inflict(once(number), lost);
        }
    }
}
