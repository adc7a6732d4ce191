//! What would be cut off from supply if one sector fell.

use crate::sets::{By, Sector, Sectors, Set};
use crate::state::supplied;
use crate::view::View;
use sandtable_core::Side;

/// One side's supply, as far as it has been asked about. It starts afresh when that side's ground changes.
#[derive(Clone, Default)]
pub(crate) struct Pockets {
    held: Sectors,
    sources: Sectors,
    by_road: Sectors,
    /// The sectors that carry supply to one further from its source. No other can cut anything by road.
    carriers: Sectors,
    /// For a carrier: all that are no further from a source, which do not depend on it.
    nearer: By<Sector, Sectors>,
    known: Sectors,
    behind: By<Sector, Sectors>,
}

impl Pockets {
    #[inline]
    pub(crate) fn behind(&mut self, view: View, side: Side, sector: Sector) -> Sectors {
        if self.held != view.state.held[side] || self.sources != view.state.sources(view.board, side) {
            self.trace(view, side);
        }
        if (self.carriers - self.known).has(sector) {
            self.known.add(sector);
            self.behind[sector] = self.cut(view, side, sector);
        }
        self.behind[sector].when(self.carriers.has(sector))
    }

    fn trace(&mut self, view: View, side: Side) {
        self.held = view.state.held[side];
        self.sources = view.state.sources(view.board, side);
        self.by_road = Set::NONE;
        self.carriers = Set::NONE;
        self.known = Set::NONE;
        let roads = &view.board.map.roads;
        let mut layer = self.sources & self.held;
        while !layer.is_empty() {
            self.by_road |= layer;
            let next = (roads.around(layer) & self.held) - self.by_road;
            let carriers = roads.around(next) & layer;
            carriers.iter().for_each(|carrier| self.nearer[carrier] = self.by_road);
            self.carriers |= carriers;
            layer = next;
        }
    }

    fn cut(&self, view: View, side: Side, sector: Sector) -> Sectors {
        let roads = &view.board.map.roads;
        let left = self.held.without(sector);
        let mut reached = self.nearer[sector].without(sector);
        let fed = roads.of(sector) & self.by_road;
        loop {
            let next = reached | roads.around(reached) & left;
            if (fed - next).is_empty() {
                return Set::NONE;
            } else if next == reached {
                return view.state.supplied[side].without(sector) - supplied(view.board, side, reached, left);
            }
            reached = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sets::Id;
    use crate::state::State;
    use crate::tests::campaign;

    #[test]
    fn a_pocket_is_what_the_rules_put_out_of_supply() {
        let game = campaign("campaign", "");
        let mut pockets = [Pockets::default(), Pockets::default()];
        let mut found = 0;
        let board = game.board();
        let mut dice = sandtable_core::PlayoutKey::new(1, 0).dice(0, 0);
        let flip = |mut state: State, sector: Sector| {
            state.held = state
                .held
                .map(|held| if held.has(sector) { held.without(sector) } else { held.with(sector) });
            state.trace_supply(board);
            state
        };
        let mut state = State::new(board);
        for _ in 0..2000 {
            let sector = Sector::new(dice.below(39) as usize);
            let side = if state.held[0].has(sector) { Side::First } else { Side::Second };
            let pocket = pockets[side].behind(View { board, state: &state }, side, sector);
            let before = state;
            state = flip(state, sector);
            assert_eq!(pocket, before.supplied[side].without(sector) - state.supplied[side]);
            found += pocket.len().min(1);
        }
        assert!(found > 100);
    }
}
