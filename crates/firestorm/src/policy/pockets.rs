//! What would be cut off from supply if one sector fell.

use crate::lines::supplied;
use crate::sets::{Sector, Sectors, Set};
use crate::view::View;
use sandtable_core::Side;

/// What a side would bring back into supply by taking a sector.
#[inline(always)]
pub(crate) fn relieved(view: View, side: Side, sector: Sector) -> Sectors {
    let map = &view.board.map;
    let around = map.links.of(sector);
    let cut_off = view.state.held[side] - view.state.supplied[side];
    if around.meets(cut_off) && around.meets(view.state.supplied[side]) {
        return map.roads.flood(around & cut_off, cut_off);
    }
    Set::NONE
}

/// What a side would lose from supply with one of its sectors.
#[inline(always)]
pub(crate) fn behind(view: View, side: Side, sector: Sector) -> Sectors {
    let roads = &view.board.map.roads;
    let sources = view.state.sources(view.board, side);
    let left = view.state.held[side].without(sector);
    // The neighbours that it may carry supply to.
    let fed = roads.of(sector) & view.state.by_road[side];
    if !sources.has(sector) && roads.join_nearby(fed, left, sources & left) {
        return Set::NONE;
    }
    let mut reached = sources & left;
    loop {
        let next = reached | roads.around(reached) & left;
        if fed.is_within(next) {
            return Set::NONE;
        } else if next == reached {
            return view.state.supplied[side].without(sector) - supplied(view.board, side, reached, left);
        }
        reached = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{campaign, flipped, shifting_fronts};

    #[test]
    fn a_pocket_is_what_the_rules_put_out_of_supply() {
        let game = campaign("campaign", "");
        let board = game.board();
        let mut found = 0;
        for state in shifting_fronts(board) {
            for side in Side::BOTH {
                for sector in state.held[side] {
                    let view = View { board, state: &state };
                    let pocket = behind(view, side, sector);
                    let after = flipped(board, state, sector);
                    assert_eq!(pocket, state.supplied[side].without(sector) - after.supplied[side]);
                    found += pocket.len().min(1);
                }
            }
        }
        assert!(found > 100);
    }
}
