//! The guns off the map, which a report lists among the units, after the counters.

use super::Board;
use sandtable_core::Side;

/// What fires from off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guns {
    Battery(Side, u8),
    /// One kind of long gun.
    Long(u8),
    /// Those of the preparation, which one side at most has.
    Rockets(Side),
}

impl Board {
    /// All of them, in the order of the layout's units.
    pub(crate) fn guns(&self) -> impl Iterator<Item = Guns> {
        let batteries =
            |side: Side| (0..self.armies[side].batteries.len() as u8).map(move |at| Guns::Battery(side, at));
        let has_rockets =
            |&side: &Side| self.armies[side].preparation.as_ref().is_some_and(|plan| plan.rockets.is_some());
        let long = (0..self.long_guns.len() as u8).map(Guns::Long);
        let rockets = Side::BOTH.into_iter().filter(has_rockets).map(Guns::Rockets);
        Side::BOTH.into_iter().flat_map(batteries).chain(long).chain(rockets)
    }

    /// Their place among the layout's units.
    pub(crate) fn number_of(&self, guns: Guns) -> usize {
        let [first, second] = self.armies.each_ref().map(|army| army.batteries.len());
        self.roster.counters.len()
            + match guns {
                Guns::Battery(side, battery) => [0, first][side] + usize::from(battery),
                Guns::Long(gun) => first + second + usize::from(gun),
                Guns::Rockets(_) => first + second + self.long_guns.len(),
            }
    }

    /// The same, for a bit for each of some batteries of a side.
    pub(crate) fn numbers_of_batteries(
        &self,
        side: Side,
        batteries: u64,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let first = self.number_of(Guns::Battery(side, 0));
        let span = batteries.trailing_zeros()..u64::BITS - batteries.leading_zeros();
        span.filter(move |at| batteries >> at & 1 != 0).map(move |at| first + at as usize)
    }
}
