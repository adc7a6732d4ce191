//! Units arrive from their turn's list and from the pools (pp. 7, 10 and 13).

use super::Referee;
use crate::board::{ALLIED, GERMAN};
use crate::event::{Event, Flow, Placing, Rule};
use crate::orders::{Decision, Move};
use crate::sets::{Sector, Sectors, Set, UnitId, Units};
use crate::view::View;
use sandtable_core::Side;

impl View<'_> {
    /// The Allied units that could land.
    #[inline]
    pub fn afloat(self) -> Units {
        self.state.due | self.state.armies[ALLIED].pool
    }

    /// Where one of them can land: a beach of its nation that can pay, and when it is due its own if that is held.
    #[inline]
    pub fn landing_beaches(self, unit: UnitId) -> Sectors {
        self.beaches_for(unit).filter(|beach| self.can_pay_to_land(beach))
    }

    /// Where it could land, supply apart.
    #[inline]
    pub(crate) fn beaches_for(self, unit: UnitId) -> Sectors {
        let View { board, state } = self;
        let listed = board.unit(ALLIED, unit);
        let held = board.map.beaches & board.map.zones[listed.zone].sectors & state.held[ALLIED];
        listed.home.filter(|&home| state.due.has(unit) && held.has(home)).map_or(held, Set::only)
    }

    #[inline]
    pub(crate) fn can_pay_to_land(self, beach: Sector) -> bool {
        self.state.stock[beach] >= self.board.supply.landing.into()
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    pub(super) fn reinforce(&mut self) {
        let before = Side::BOTH.map(|side| self.view().units(side));
        let due = Side::BOTH.map(|side| self.view().arrivals(side, self.state.round));
        self.land_allies(due[ALLIED]);
        self.enter_germans(due[GERMAN]);
        for side in Side::BOTH {
            self.note_arrivals(side, self.view().units(side) - before[side]);
        }
    }

    /// Those in the pools have had their chance in this round, and stay there.
    pub(super) fn bring_overdue(&mut self, overdue: [Units; 2]) {
        let pools = Side::BOTH.map(|side| std::mem::take(&mut self.state.armies[side].pool));
        self.land_allies(overdue[ALLIED]);
        self.enter_germans(overdue[GERMAN]);
        for side in Side::BOTH {
            self.state.armies[side].pool |= pools[side];
        }
    }

    #[inline]
    fn bring_on(&mut self, side: Side, unit: UnitId, to: Sector) {
        self.state.armies[side].bring_on(unit, to);
        self.tell(Event::Placed { side, units: Set::only(unit), to, how: Placing::Reinforcement });
    }

    /// Those that do not land wait in the pool.
    fn land_allies(&mut self, due: Units) {
        self.state.due = due;
        while !self.view().afloat().is_empty() {
            let order = self.ask(ALLIED, |policy, view, dice| policy.land(view, dice));
            self.explain(ALLIED, || order.map(|_| Decision::Land));
            let Some(Move { unit, to }) = order else { break };
            let view = self.view();
            let may_land = view.afloat().has(unit) && view.beaches_for(unit).has(to);
            if self.allows(ALLIED, may_land && view.can_pay_to_land(to), "landing") {
                self.state.due.remove(unit);
                self.change_stock(to, -i32::from(self.board.supply.landing), Flow::Spent);
                self.count(Rule::Landing, true);
                self.bring_on(ALLIED, unit, to);
            }
        }
        self.state.armies[ALLIED].pool |= std::mem::take(&mut self.state.due);
    }

    /// A unit from the pool, or whose entry point has fallen, takes one at random of those still held.
    fn enter_germans(&mut self, due: Units) {
        let open = self.state.sources(self.board, GERMAN);
        self.state.armies[GERMAN].pool |= due;
        for unit in self.state.armies[GERMAN].pool.when(!open.is_empty()) {
            let listed = self.board.unit(GERMAN, unit).home.filter(|&home| due.has(unit) && open.has(home));
            self.count(Rule::GermanPool, !due.has(unit));
            self.count(Rule::Diversion, due.has(unit) && listed.is_none());
            let drawn = || open.pick(&mut self.cx.dice.arrivals);
            if let Some(entry) = listed.or_else(drawn) {
                self.bring_on(GERMAN, unit, entry);
            }
        }
    }
}
