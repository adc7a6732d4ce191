//! Direct fire between units. The defender's comes first.

use super::Referee;
use crate::board::{ATTACKER, DEFENDER, Unit, Units};
use crate::event::{Cause, Event, Phase, Rule};
use crate::state::Camp;
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

/// A unit looks at so many of the nearest enemies for one that it can see.
const GLANCES: usize = 3;

impl Referee<'_, '_> {
    pub(super) fn fire_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Fire));
        for side in Side::BOTH {
            let ours = &self.state.camps[side];
            let theirs = &self.state.camps[side.enemy()];
            let reach = self.board.fight.finds_within.0;
            let found = (ours.on_board() - ours.exposed)
                .filter(|unit| theirs.places.within(reach, ours.at(unit), Units::ALL).any());
            self.state.camps[side].exposed |= found;
        }
        for side in [DEFENDER, ATTACKER] {
            let camp = &self.state.camps[side];
            for unit in (camp.on_board() & self.board.armies[side].troops.line) - camp.down {
                if let Some(target) = self.target(side, unit) {
                    self.shoot(side, unit, target);
                }
            }
        }
    }

    /// The nearest that it sees of those that have shown themselves: a vehicle if it can, or else men.
    fn target(&self, side: Side, unit: Unit) -> Option<Unit> {
        let info = &self.board.armies[side].troops.units[unit];
        let theirs = &self.state.camps[side.enemy()];
        let at = self.state.camps[side].at(unit);
        let vehicles = self.board.armies[side.enemy()].troops.vehicles;
        let shown = theirs.exposed & theirs.on_board();
        self.nearest_in_sight(theirs, at, info.anti_tank_range, (shown & vehicles).when(info.anti_tank > 0))
            .or_else(|| self.nearest_in_sight(theirs, at, info.range, (shown - vehicles).when(info.fire > 0)))
    }

    #[inline]
    fn nearest_in_sight(&self, theirs: &Camp, at: Point, range: i32, among: Units) -> Option<Unit> {
        if among.is_empty() {
            return None;
        }
        let mut near = theirs.places.near(Rect::around(at, Point::new(range, range))) & among;
        for _ in 0..GLANCES {
            let enemy =
                theirs.places.nearest(at, near).filter(|&enemy| theirs.at(enemy).is_within(range, at))?;
            if self.state.can_see(self.board, at, theirs.at(enemy)) {
                return Some(enemy);
            }
            near.remove(enemy);
        }
        None
    }

    /// One roll decides whether a man is hit, or his unit only goes to ground. At close quarters, men who are down may give up.
    pub(super) fn shoot(&mut self, side: Side, unit: Unit, target: Unit) {
        let fight = &self.board.fight;
        let info = &self.board.armies[side].troops.units[unit];
        let enemy = side.enemy();
        let ours = &self.state.camps[side];
        let theirs = &self.state.camps[enemy];
        let is_vehicle = self.board.armies[enemy].troops.vehicles.has(target);
        let is_close = ours.at(unit).is_within(fight.close_within.0, theirs.at(target));
        // In hundredths of a percent. Fewer men fire less.
        let chance = if is_vehicle { info.anti_tank } else { info.fire }
            * fight.exposure.of(theirs.exposure(target)).0
            * i32::from(ours.units[unit].steps)
            / i32::from(info.steps);
        let chance = if is_close { chance * fight.close.0 / 100 } else { chance };
        let dice = &mut self.cx.dice.ground[side];
        let gives_up = is_close
            && !is_vehicle
            && info.armour.is_none()
            && theirs.down.has(target)
            && dice.chance(fight.surrender.0 as u8);
        let roll = dice.below(10_000) as i32;
        let steps = theirs.units[target].steps;
        self.state.camps[side].exposed.add(unit);
        self.tell(side, Event::Shot { unit, target, hit: roll < chance || gives_up });
        if gives_up {
            self.count(Rule::Surrender, true);
            return self.lose(enemy, target, steps, Cause::Surrender);
        }
        if !is_vehicle && roll < chance.max(chance * fight.pins.0 / 100) {
            self.count(Rule::ToGround, true);
            self.go_to_ground(enemy, target);
        }
        if roll < chance {
            self.count(Rule::AntiTank, is_vehicle);
            self.lose(enemy, target, 1, Cause::DirectFire);
        }
    }
}
