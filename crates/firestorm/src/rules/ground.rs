//! Sectors change hands, the beaten retreat and the victors advance (pp. 6 and 10).

use super::Referee;
use super::battle::Victory;
use crate::board::{ALLIED, GERMAN};
use crate::event::{Cause, Event, Flow, Placing, Rule};
use crate::orders::{Arrow, Decision, Force};
use crate::sets::{Sector, Sectors, Set, Units, count_few};
use crate::view::View;
use sandtable_core::Side;

impl View<'_> {
    /// The most units that can advance into a sector.
    #[inline]
    pub fn advance_limit(self, side: Side, to: Sector) -> u8 {
        self.board.limits.advance.min(self.room(side, to))
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    /// Settles attacks that won different sectors at the same time.
    #[inline(always)]
    pub(super) fn take_ground(&mut self, victories: &[Victory]) {
        let mut fallen = Set::NONE;
        for Victory { arrow, .. } in victories {
            self.capture(arrow.attacker, arrow.to);
            fallen.add(arrow.to);
        }
        match victories {
            [Victory { arrow, .. }] => self.state.trace_capture(self.board, arrow.to),
            _ => self.state.trace_supply(self.board),
        }
        for &Victory { arrow, fought } in victories {
            let loser = arrow.attacker.enemy();
            if self.view().stack(loser, arrow.to).any() {
                let lost_before = self.cx.outcome.row.steps_lost;
                self.retreat(loser, arrow.to, fallen);
                self.credit(
                    arrow.attacker,
                    Force { units: fought, ..Force::default() },
                    arrow.to,
                    lost_before,
                );
            }
        }
        for &Victory { arrow: Arrow { attacker, from, to }, fought } in victories {
            if attacker == ALLIED && self.board.map.beaches.has(to) {
                let waiting = self.view().waiting_off(to);
                self.state.offshore -= waiting;
                self.place(ALLIED, waiting, to, Placing::Ashore);
                self.note_moves(ALLIED, waiting);
            }
            if let Some(from) = from.filter(|&from| !fallen.has(from)) {
                self.advance(attacker, from, to, fought);
            }
        }
    }

    /// The caller traces supply afterwards.
    #[inline]
    pub(super) fn capture(&mut self, side: Side, sector: Sector) {
        let one = Set::only(sector);
        let is_beach = self.board.map.beaches.has(sector);
        self.state.held[side] |= one;
        self.state.held[side.enemy()] -= one;
        self.state.unclaimed -= one;
        self.state.turn.taken |= one;
        self.state.depots = (self.state.depots - one) | one.when(side == ALLIED && is_beach);
        self.tell(Event::Captured { side, sector });
        // The opening supply of a beach that invasion day leaves German waits at sea.
        if side == GERMAN && !is_beach {
            self.change_stock(sector, -i32::from(self.state.stock[sector]), Flow::Lapsed);
        }
    }

    /// To one neighbour that is friendly and has not just `fallen`, and in supply if any is.
    #[inline]
    fn retreat(&mut self, side: Side, from: Sector, fallen: Sectors) {
        let units = self.view().stack(side, from);
        let friendly = (self.board.map.links.of(from) & self.state.held[side]) - fallen;
        let supplied = friendly & self.state.supplied[side];
        let refuges = if supplied.is_empty() { friendly } else { supplied };
        let Some(mut to) = refuges.first() else {
            return units.iter().for_each(|unit| self.destroy(side, unit, Cause::NoRetreat, from));
        };
        if refuges.has_several() {
            let chosen = self.ask(side, |policy, view, dice| policy.retreat(view, from, refuges, dice));
            self.explain(side, || Some(Decision::Retreat));
            let chosen = chosen.filter(|&chosen| refuges.has(chosen));
            self.allows(side, chosen.is_some(), "retreat");
            to = chosen.unwrap_or(to);
        }
        self.count(Rule::Retreat, true);
        self.state.armies[side].crowded.add(to);
        self.shift(side, units, from, to, Placing::Retreat);
    }

    #[inline(always)]
    fn advance(&mut self, side: Side, from: Sector, to: Sector, fought: Units) {
        let present = self.view().stack(side, from);
        if present.is_empty() {
            return;
        }
        let fought = fought & present;
        let units = self.ask(side, |policy, view, dice| policy.advance(view, from, to, fought, dice));
        self.explain(side, || (!units.is_empty()).then_some(Decision::Advance { from, units }));
        let fighters_lead = units.is_within(fought) || fought.is_within(units);
        let fits = units.is_within(present) && count_few(units) <= self.view().advance_limit(side, to);
        if self.allows(side, fighters_lead && fits, "advance") {
            self.count(Rule::Advance, !units.is_empty());
            self.shift(side, units, from, to, Placing::Advance);
        }
    }
}
