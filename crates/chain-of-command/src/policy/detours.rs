//! The way round a minefield.

use super::commander::Commander;
use super::march::BOUND;
use crate::spec::INCH;
use crate::view::View;
use sandtable_geometry::plane::{Point, Rect};

/// How far clear of a minefield's corner a unit keeps.
const BERTH: i32 = INCH;

impl Commander<'_> {
    /// Where to head for `to`: there, or at the best corner of the mines that lie within a long move on the way.
    /// With no way round, he goes through.
    #[inline]
    pub(super) fn round_mines(&self, view: View, at: Point, to: Point) -> Point {
        if view.board.ground.minefields.is_empty() { to } else { self.detour(view, at, to) }
    }

    fn detour(&self, view: View, at: Point, to: Point) -> Point {
        let ground = &view.board.ground;
        let mines_before = |goal: Point| ground.first_entered(&[at, goal], ground.minefields);
        let Some((first, _)) = mines_before(to).filter(|&(_, length)| length < 3 * BOUND) else { return to };
        let widened = |piece: usize| {
            let Rect { low, high } = ground.table.layers.rect(piece);
            Rect { low: low - Point::new(BERTH, BERTH), high: high + Point::new(BERTH, BERTH) }
        };
        // Minefields that touch are one obstacle.
        let mut belt = widened(first);
        for _ in ground.minefields {
            let touching = ground.minefields.iter().map(widened).filter(move |field| field.overlaps(belt));
            belt = touching.fold(belt, |belt, field| belt.with(field.low).with(field.high));
        }
        let is_open = |corner: &Point| {
            ground.table.holds(*corner)
                && ground.bank_of(*corner) == ground.bank_of(at)
                && !corner.is_within(BERTH / 2, at)
                && mines_before(*corner).is_none()
        };
        let length = |corner: &Point| {
            let is_last = ground.first_entered(&[*corner, to], ground.minefields).is_none();
            (!is_last, at.distance(*corner) + corner.distance(to), corner.x * self.first_way())
        };
        belt.corners().into_iter().filter(is_open).min_by_key(length).unwrap_or(to)
    }
}
