//! Counterbattery fire, which comes after the barrages and draws no reply.

use super::Referee;
use crate::board::{Batteries, Battery};
use crate::event::{Event, Rule};
use crate::spec::{Method, Shell};
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// Each idle battery that answers spends a turn's shells, and has a chance against each of `firing` that is in its range.
    /// Those that are `planned` to must answer, and Soviet guns do so only then. Gives the enemy's that are hit.
    pub(super) fn reply(
        &mut self,
        side: Side,
        planned: Batteries,
        fired: Batteries,
        firing: Batteries,
    ) -> Batteries {
        let board = self.board;
        let guns = &self.board.armies[side].guns;
        let theirs = &self.board.armies[side.enemy()].guns;
        let firing = (firing - theirs.direct).when(board.counterbattery.allowed);
        if firing.is_empty() {
            return Batteries::NONE;
        }
        let distances =
            |play: &Referee, side: Side, battery: Battery| play.state.camps[side].batteries[battery].distance;
        let in_range = |play: &Referee, battery: Battery| {
            let apart = |enemy| {
                distances(play, side, battery)
                    + board.ground.table.size.y
                    + distances(play, side.enemy(), enemy)
            };
            firing.filter(|enemy| guns.batteries[battery].band_at(apart(enemy)).is_some())
        };
        let idle = self.view(side).ready() - fired - guns.direct - guns.rockets;
        let able = idle.filter(|battery| in_range(self, battery).any());
        let free = (able - planned).filter(|battery| guns.batteries[battery].method != Method::Soviet);
        let chosen = if free.any() {
            self.ask(side, |policy, view, dice| policy.replies(view, free, firing.len(), dice))
        } else {
            free
        };
        let mut all = Batteries::NONE;
        let chart = &board.counterbattery;
        self.allows(side, chosen.is_within(free), "reply");
        for battery in (able & planned) | (chosen & free) {
            let at = in_range(self, battery);
            self.expend(side, Batteries::only(battery), Shell::HighExplosive);
            let hit = at.filter(|enemy| {
                let percent = if theirs.rockets.has(enemy) { chart.against_rockets.0 } else { 100 };
                (self.cx.dice.shells[side].below(10_000) as i32)
                    < chart.chance.of(self.state.camps[side.enemy()].batteries[enemy].band).0 * percent
            });
            self.count(Rule::Counterbattery, true);
            self.tell(side, Event::Replied { battery, at, hit });
            all |= hit;
        }
        all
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
