//! Warns of a side whose rear lies toward the enemy.

use super::Board;
use super::roster::Start;
use crate::spec::{Compass, Spec};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use sandtable_input::InputError;

/// The cosine of the widest angle between a rear and the way to the enemy that is warned of.
const TOWARD: f64 = 0.7;
/// Sides whose middles are nearer than so many hexes have no clear front.
const APART: f64 = 2.0;

impl Board {
    /// The mean place at which a side's units start or enter, east and north as the map is printed.
    fn middle(&self, side: Side) -> Option<(f64, f64)> {
        let point = |cell: Cell| self.terrain.atlas.names.drawn(self.grid().hex(cell).centre());
        let start = |unit: super::UnitId| match self.roster.postings[unit.index()].start {
            Start::At(cell) => Some(point(cell)),
            _ => mean(self.force_of(unit).zone.iter().map(point)),
        };
        mean(self.roster.units(side).filter_map(start))
    }

    pub(super) fn rear_warnings(&self, spec: &Spec) -> Vec<InputError> {
        let middles = Side::BOTH.map(|side| self.middle(side));
        let warning = |side: Side| {
            let (own, enemy) = middles[side].zip(middles[side.enemy()])?;
            let (east, north) = (enemy.0 - own.0, enemy.1 - own.1);
            let rear = &spec.sides[side as usize].rear;
            let (along, wrong, right) = match rear.value {
                Compass::North => (north, "north", "south"),
                Compass::East => (east, "east", "west"),
                Compass::South => (-north, "south", "north"),
                Compass::West => (-east, "west", "east"),
            };
            let apart = east.hypot(north);
            let name = &self.armies[side].name;
            let cause = format!(
                "the {name} rear is to the {wrong}, where the enemy starts, so its units retreat toward him"
            );
            (apart >= APART && along > TOWARD * apart)
                .then(|| rear.place.error(cause).help(format!("write `rear = \"{right}\"`")))
        };
        Side::BOTH.into_iter().filter_map(warning).collect()
    }
}

fn mean(points: impl Iterator<Item = (f64, f64)>) -> Option<(f64, f64)> {
    let (count, east, north) =
        points.fold((0.0, 0.0, 0.0), |sums, (x, y)| (sums.0 + 1.0, sums.1 + x, sums.2 + y));
    (count > 0.0).then(|| (east / count, north / count))
}
