//! Counterbattery fire, which comes after the barrages and draws no reply.

use super::Referee;
use crate::board::{Batteries, Battery};
use crate::event::{Event, Rule};
use crate::spec::{Quarter, Shell};
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// Whether one of a side's batteries reaches one of the enemy's, across both distances and the board.
    #[inline]
    fn reaches(&self, side: Side, battery: Battery, enemy: Battery) -> bool {
        let army = &self.board.armies[side];
        let size = self.board.ground.table.size;
        let depth = if matches!(army.facing, Quarter::North | Quarter::South) { size.y } else { size.x };
        let ours = self.state.camps[side].batteries[battery].distance;
        let theirs = self.state.camps[side.enemy()].batteries[enemy].distance;
        army.guns.batteries[battery].band_at(ours + depth + theirs).is_some()
    }

    /// Idle batteries may answer the enemy's that have `fired`. Those that are `planned` to must, and Soviet guns do
    /// so only then. Gives the enemy's that are hit.
    #[inline]
    pub(super) fn reply(&mut self, side: Side, planned: Batteries, fired: [Batteries; 2]) -> Batteries {
        let guns = &self.board.armies[side].guns;
        let firing = fired[side.enemy()] - self.board.armies[side.enemy()].guns.direct;
        if firing.is_empty() || !self.board.counterbattery.allowed {
            return Batteries::NONE;
        }
        let camp = &self.state.camps[side];
        let idle = camp.idle - fired[side] - guns.direct - guns.rockets;
        let able = idle.filter(|battery| {
            camp.can_fire(battery, self.state.turn)
                && firing.iter().any(|enemy| self.reaches(side, battery, enemy))
        });
        let free = able - planned - guns.soviet;
        let mut answering = able & planned;
        if free.any() {
            let chosen = self.ask(side, |policy, view, dice| policy.replies(view, free, firing.len(), dice));
            self.allows(side, chosen.is_within(free), "reply");
            answering |= chosen & free;
        }
        answering.iter().fold(Batteries::NONE, |hit, battery| hit | self.answer(side, battery, firing))
    }

    /// A battery spends a turn's shells, and has a chance against each of `firing` that is in its range.
    fn answer(&mut self, side: Side, battery: Battery, firing: Batteries) -> Batteries {
        let chart = &self.board.counterbattery;
        let rockets = self.board.armies[side.enemy()].guns.rockets;
        let at = firing.filter(|enemy| self.reaches(side, battery, enemy));
        self.expend(side, Batteries::only(battery), Shell::HighExplosive);
        let hit = at.filter(|enemy| {
            let band = self.state.camps[side.enemy()].batteries[enemy].band;
            let percent = if rockets.has(enemy) { chart.against_rockets.0 } else { 100 };
            (self.cx.dice.shells(side).below(10_000) as i32) < chart.chance.of(band).0 * percent
        });
        self.count(Rule::Counterbattery, true);
        self.tell(side, Event::Replied { battery, at, hit });
        hit
    }

    /// They take down, move, and set up again as far from the board as they were.
    pub(super) fn force_to_move(&mut self, side: Side, batteries: Batteries) {
        for battery in batteries {
            self.state.camps[side].counts.displaced += 1;
            self.count(Rule::Displaced, true);
            self.pack_up(side, battery, self.state.turn + 1);
        }
    }
}
