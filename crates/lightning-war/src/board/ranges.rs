//! A side's units by the range of their fire, so that those with nothing in range are left out together.

use super::{Places, Unit, Units};
use std::collections::BTreeMap;

/// Each range that some units have, with those units.
#[derive(Default)]
pub struct Ranges(Vec<(i32, Units)>);

impl Ranges {
    pub(super) fn new(units: Units, range_of: impl Fn(Unit) -> i32) -> Ranges {
        let mut ranges: BTreeMap<i32, Units> = BTreeMap::new();
        for unit in units {
            ranges.entry(range_of(unit)).or_default().add(unit);
        }
        Ranges(ranges.into_iter().collect())
    }

    /// All of `ours` that have one of some `enemies` on the board in range, and some that have none.
    #[inline]
    pub fn reaching(&self, ours: &Places, theirs: &Places, enemies: Units) -> Units {
        if enemies.is_empty() {
            return Units::NONE;
        }
        let ground = theirs.bounds(enemies);
        self.0.iter().fold(Units::NONE, |all, &(range, units)| all | (units & ours.near_to(range, ground)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::PlayoutKey;
    use sandtable_geometry::plane::{Point, Rect};

    #[test]
    fn no_unit_with_an_enemy_in_range_is_left_out() {
        let dice = &mut PlayoutKey::new(1, 0).dice(0, 0);
        let range_of = |unit: Unit| 60 + 300 * i32::from(unit.0 % 4);
        let ranges = Ranges::new(Units::ALL, range_of);
        for size in [Point::new(1800, 1800), Point::new(500, 9000)].repeat(200) {
            let table = Rect { low: Point::default(), high: size };
            let [ours, theirs] = [(); 2].map(|()| {
                let mut places = Places::new(size);
                Units::ALL.iter().for_each(|unit| places.put(unit, table.anywhere(dice)));
                places
            });
            let enemies = Units::ALL.filter(|_| dice.chance(4));
            let plain = Units::ALL.filter(|unit| {
                enemies.iter().any(|enemy| theirs.at(enemy).is_within(range_of(unit), ours.at(unit)))
            });
            assert!(plain.is_within(ranges.reaching(&ours, &theirs, enemies)));
        }
    }
}
