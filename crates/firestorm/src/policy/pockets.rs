//! What would be cut off from supply if one sector fell.

use crate::lines::supplied;
use crate::sets::{Sector, Sectors, Set};
use crate::view::View;
use sandtable_core::Side;

/// Whether a sector lies between some of a side's that are in supply and some that are not.
#[inline]
pub(crate) fn could_relieve(view: View, side: Side, sector: Sector) -> bool {
    let around = view.board.map.links.of(sector);
    around.meets(view.state.held[side] - view.state.supplied[side]) && around.meets(view.state.supplied[side])
}

/// What a side would bring back into supply by taking such a sector.
#[inline]
pub(crate) fn relieved(view: View, side: Side, sector: Sector) -> Sectors {
    let map = &view.board.map;
    let cut_off = view.state.held[side] - view.state.supplied[side];
    map.roads.flood(map.links.of(sector) & cut_off, cut_off)
}

/// Whether it can be seen from close by that a side's supply does not depend on one of its sectors.
#[inline]
pub(crate) fn can_be_bypassed(view: View, side: Side, sector: Sector) -> bool {
    let roads = &view.board.map.roads;
    let sources = view.state.sources(view.board, side);
    let left = view.state.held[side].without(sector);
    let fed = roads.of(sector) & view.state.by_road[side];
    !sources.has(sector) && roads.join_nearby(fed, left, sources & left)
}

/// What a side would lose from supply with one of its sectors.
#[inline(always)]
pub(crate) fn behind(view: View, side: Side, sector: Sector) -> Sectors {
    let roads = &view.board.map.roads;
    let sources = view.state.sources(view.board, side);
    let left = view.state.held[side].without(sector);
    // The neighbours that it may carry supply to.
    let fed = roads.of(sector) & view.state.by_road[side];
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
                    assert!(pocket.is_empty() || !can_be_bypassed(view, side, sector));
                    found += pocket.len().min(1);
                }
            }
        }
        assert!(found > 100);
    }
}
