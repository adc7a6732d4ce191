//! Where each zone's aircraft and cruisers come among the layout's units.

use super::{MOST_ZONES, Map, Roster};

/// A zone that has no token of a kind has no number for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TokenNumbers {
    pub(crate) air: Option<usize>,
    pub(crate) cruisers: Option<usize>,
}

impl TokenNumbers {
    /// They follow the units of both sides, zone by zone.
    pub(super) fn of_zones(map: &Map, roster: &Roster) -> [TokenNumbers; MOST_ZONES] {
        let units: usize = roster.armies.iter().map(|army| army.all.len() as usize).sum();
        let mut free = units..;
        let mut next = |tokens: u8| if tokens > 0 { free.next() } else { None };
        let mut numbers = [TokenNumbers::default(); MOST_ZONES];
        for (at, zone) in map.zones_in_play() {
            numbers[at] = TokenNumbers { air: next(zone.air), cruisers: next(zone.cruisers) };
        }
        numbers
    }
}
