//! Lines of supply: how far each side's roads lead from its sources.

use crate::board::{Board, GERMAN};
use crate::sets::{Links, Sector, Sectors, Set};
use sandtable_core::Side;

/// Some of the parts into which the roads divide the Allied sectors: the first few that have a depot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Networks([Sectors; 3]);

impl Networks {
    /// Finds them anew, and gives all that roads join to the `depots`. One that has lost no sector only grows.
    #[inline]
    pub(crate) fn trace(&mut self, roads: &Links, depots: Sectors, held: Sectors) -> Sectors {
        let before = std::mem::take(self);
        let mut reached = Set::NONE;
        for network in &mut self.0 {
            let depot = (depots - reached).lowest();
            if depot.is_empty() {
                return reached;
            }
            let intact = before.0.into_iter().find(|old| old.meets(depot) && old.is_within(held));
            *network = roads.flood(intact.unwrap_or(depot), held);
            reached |= *network;
        }
        reached | roads.flood(depots - reached, held)
    }

    /// As [`Networks::trace`] after one sector has changed hands, if that is seen to join or divide none of them.
    #[inline]
    pub(crate) fn mend(
        &mut self,
        roads: &Links,
        held: Sectors,
        sector: Sector,
        depots: Sectors,
    ) -> Option<Sectors> {
        let near = roads.of(sector).with(sector);
        if let Some(network) =
            self.0.iter_mut().find(|network| network.meets(near) && (held.has(sector) || network.has(sector)))
        {
            *network =
                mended(roads, *network, held, sector, Set::NONE).filter(|mended| mended.meets(depots))?;
        }
        let all = self.0.iter().fold(Set::NONE, |all, &network| all | network);
        (depots & held).is_within(all).then_some(all)
    }

    /// All of `held` that roads join to some `sectors` of it.
    #[inline]
    pub(crate) fn joined_to(&self, roads: &Links, sectors: Sectors, held: Sectors) -> Sectors {
        match self.0.into_iter().find(|&network| sectors.is_within(network)) {
            Some(network) => network.when(sectors.any()),
            None => self.joined_to_several(roads, sectors, held),
        }
    }

    #[cold]
    fn joined_to_several(&self, roads: &Links, sectors: Sectors, held: Sectors) -> Sectors {
        let known = self.0.iter().fold(Set::NONE, |all, &network| all | network.when(network.meets(sectors)));
        if sectors.is_within(known) { known } else { known | roads.flood(sectors - known, held) }
    }
}

/// What becomes of a `line`, which is all that roads join to some sources, when one sector that is none of them changes
/// hands. `held` is as it is afterwards. It is `None` unless it can be told from close by.
#[inline]
pub(crate) fn mended(
    roads: &Links,
    line: Sectors,
    held: Sectors,
    sector: Sector,
    sources: Sectors,
) -> Option<Sectors> {
    let neighbours = roads.of(sector) & held;
    if line.has(sector) {
        roads.join_nearby(neighbours, held, sources).then_some(line.without(sector))
    } else if held.has(sector) && neighbours.meets(line) {
        neighbours.is_within(line).then_some(line.with(sector))
    } else {
        Some(line)
    }
}

/// What a side has in supply: all that its roads reach from a source, and one sector beyond.
#[inline]
pub(crate) fn supplied(board: &Board, side: Side, by_road: Sectors, held: Sectors) -> Sectors {
    let map = &board.map;
    let beyond = if (held - by_road).meets(map.off_road) { map.links.around(by_road) } else { Set::NONE };
    (by_road | beyond | map.ports.when(side == GERMAN)) & held
}

#[cfg(test)]
mod tests {
    use crate::board::ALLIED;
    use crate::tests::{campaign, shifting_fronts};
    use sandtable_core::Side;

    #[test]
    fn lines_that_are_kept_up_are_those_traced_afresh() {
        let game = campaign("campaign", "");
        let board = game.board();
        let map = &board.map;
        for state in shifting_fronts(board) {
            for side in Side::BOTH {
                let held = state.held[side];
                assert_eq!(state.by_road[side], map.roads.flood(state.sources(board, side) & held, held));
            }
            let held = state.held[ALLIED];
            for sector in held {
                let near = map.links.of(sector).with(sector) & held;
                assert_eq!(state.networks.joined_to(&map.roads, near, held), map.roads.flood(near, held));
            }
        }
    }
}
