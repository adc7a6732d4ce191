//! Strategic moves, interdiction and stacking (pp. 6 and 7).

use super::Referee;
use crate::board::{ALLIED, GERMAN};
use crate::event::{Cause, Event, Rule};
use crate::orders::{Decision, Move};
use crate::sets::{Links, Sector, Sectors, Set, count_few};
use crate::view::View;
use sandtable_core::Side;

/// The shortest strategic move between two sectors.
struct Route {
    sectors: u8,
    /// Those that it can enter first.
    first_steps: Sectors,
}

impl<'a> View<'a> {
    /// The Germans keep to roads.
    #[inline]
    pub(crate) fn ways(self, side: Side) -> &'a Links {
        if side == ALLIED { &self.board.map.links } else { &self.board.map.roads }
    }

    /// The sectors that a side's strategic moves may enter.
    #[inline]
    pub(crate) fn passable(self, side: Side) -> Sectors {
        self.state.held[side] - self.state.turn.exploited
    }

    /// Where a strategic move from a sector can end, if there is room. That sector is among them.
    #[inline]
    pub fn reach(self, side: Side, from: Sector) -> Sectors {
        self.ways(side).reach(from, self.passable(side), self.board.limits.strategic_move)
    }

    /// The part of a German's reach that lies along the safe roads.
    #[inline]
    pub fn safe_reach(self, from: Sector) -> Sectors {
        let map = &self.board.map;
        map.safe_roads.reach(from, self.passable(GERMAN), self.board.limits.strategic_move)
    }

    /// Whether a sector is in a German's [`View::safe_reach`] from another.
    #[inline]
    fn has_safe_route(self, from: Sector, to: Sector) -> bool {
        let ways = &self.board.map.safe_roads;
        ways.of(from).any() && ways.of(to).any() && self.route(GERMAN, ways, from, to).is_some()
    }

    #[inline(always)]
    fn route(self, side: Side, ways: &Links, from: Sector, to: Sector) -> Option<Route> {
        let passable = self.passable(side);
        let limit = self.board.limits.strategic_move;
        if limit == 0 || to == from || !passable.has(to) {
            return None;
        } else if ways.of(from).has(to) {
            return Some(Route { sectors: 1, first_steps: Set::only(to) });
        }
        let mut near_goal = ways.of(to) & passable;
        for sectors in 2..limit + 1 {
            if ways.of(from).meets(near_goal) {
                return Some(Route { sectors, first_steps: ways.of(from) & near_goal });
            }
            near_goal |= ways.around(near_goal) & passable;
        }
        None
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    #[inline(always)]
    pub(super) fn strategic_moves(&mut self, side: Side) {
        while let Some(order) = self.ask(side, |policy, view, dice| policy.next_move(view, dice)) {
            self.explain(side, || Some(Decision::March(order)));
            self.march(side, order);
        }
        self.enforce_stacking(side);
    }

    /// What a retreat left over the limit, and has not moved away, goes to the pool.
    fn enforce_stacking(&mut self, side: Side) {
        let board = self.board;
        let limit = board.limits.stacking;
        let crowded = std::mem::take(&mut self.state.armies[side].crowded);
        for sector in (crowded & self.state.armies[side].occupied) - board.roomy() {
            let stack = self.view().stack(side, sector);
            if count_few(stack) <= limit {
                continue;
            }
            for unit in stack.iter().skip(limit.into()) {
                self.state.armies[side].lift(unit);
                self.state.armies[side].pool.add(unit);
                self.cx.outcome.leave(board.number(side, unit));
                self.count(Rule::Stacking, true);
                self.tell(Event::Crowded { side, unit });
            }
        }
    }

    #[inline(always)]
    pub(super) fn march(&mut self, side: Side, order @ Move { unit, to }: Move) {
        let view = View { board: self.board, state: self.state };
        let from = view.place_of(side, unit);
        let may_go = view.unmoved(side).has(unit) && view.has_room(side, to);
        let route = if may_go { view.route(side, view.ways(side), from, to) } else { None };
        let Some(Route { sectors, first_steps }) = route else {
            return self.refuse(side, "strategic move");
        };
        let is_long = side == GERMAN && sectors > 1;
        let is_safe = is_long && view.has_safe_route(from, to);
        let roll = (is_long && !is_safe).then(|| self.cx.dice.interdiction.die());
        let ends = match roll {
            Some(roll) if roll < sectors => None,
            // With no room in the first sector, it does not set out.
            Some(roll) if roll == sectors => {
                first_steps.iter().find(|&step| view.has_room(side, step)).or(Some(from))
            }
            _ => Some(to),
        };
        self.state.turn.moved[side].add(unit);
        self.cx.outcome.act(self.board.number(side, unit));
        self.count(Rule::StrategicMove, true);
        self.count(Rule::SafeRoad, is_safe);
        self.count(Rule::Interdiction, ends != Some(to));
        self.tell(Event::Marched { side, order, sectors, roll, ends });
        match ends {
            Some(sector) => self.state.armies[side].step(unit, from, sector),
            None => self.destroy(side, unit, Cause::Interdiction, from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{campaign, shifting_fronts};

    #[test]
    fn routes_lead_to_just_the_sectors_in_reach() {
        let game = campaign("campaign", "");
        let board = game.board();
        for state in shifting_fronts(board).step_by(20) {
            let view = View { board, state: &state };
            for from in board.map.all {
                let safe = board.map.all.filter(|to| view.has_safe_route(from, to));
                assert_eq!(safe, view.safe_reach(from).without(from));
                for side in Side::BOTH {
                    let ends =
                        board.map.all.filter(|to| view.route(side, view.ways(side), from, to).is_some());
                    assert_eq!(ends, view.reach(side, from).without(from));
                }
            }
        }
    }
}
