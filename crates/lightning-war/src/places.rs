//! Where a side's units stand, indexed by strips of the table.

use crate::board::{Unit, Units};
use crate::packed::PackedPoint;
use sandtable_geometry::plane::{Point, Rect};
use std::ops::Range;

/// Along each edge of the table.
const STRIPS: i32 = 16;
/// The strips off the table on each side, which spare a search the test of where the table ends.
const MARGIN: i32 = STRIPS / 2;
const RING: usize = (STRIPS + 2 * MARGIN) as usize;

/// For each strip along one axis, the units before it. The strips before the table wrap round to the end.
#[derive(Clone, Copy, Debug)]
struct Axis([Units; RING + 1]);

impl Axis {
    /// With every unit in the first strip.
    fn new() -> Axis {
        Axis(std::array::from_fn(|strip| Units::ALL.when((1..=RING - MARGIN as usize).contains(&strip))))
    }

    /// Moves a unit from one strip to another, which is most often the same or the next.
    #[inline]
    fn carry(&mut self, unit: Unit, from: i32, to: i32) {
        if from != to {
            self.0[from.max(to) as usize % RING].flip(unit);
            if from.abs_diff(to) > 1 {
                self.carry_past(unit, from.min(to) as usize + 1..from.max(to) as usize);
            }
        }
    }

    #[cold]
    fn carry_past(&mut self, unit: Unit, strips: Range<usize>) {
        self.0[strips].iter_mut().for_each(|before| before.flip(unit));
    }

    /// The first and the last strips that have any of `among`.
    #[inline]
    fn bounds(&self, among: Units) -> [i32; 2] {
        let mut first = 0;
        let mut last = 0;
        for leap in (0..STRIPS.ilog2()).rev().map(|power| 1 << power) {
            first += if self.0[first + leap].meets(among) { 0 } else { leap };
            last += if among.is_within(self.0[last + leap]) { 0 } else { leap };
        }
        [first as i32, last as i32]
    }

    /// Those in a run of strips, whose ends may be in the margins.
    #[inline]
    fn between(&self, first: i32, last: i32) -> Units {
        self.0[last as usize % RING + 1].differences(self.0[first as usize % RING])
    }
}

/// A unit that leaves the table stays in its strips, and each search leaves it out.
#[derive(Clone, Copy, Debug)]
pub struct Places {
    points: [PackedPoint; 64],
    on_board: Units,
    east: Axis,
    north: Axis,
    /// A strip is 2 to this power metres wide.
    shift: u8,
    /// The longest reach that stays in the margin.
    longest: i32,
}

impl Places {
    /// An empty table of this size.
    pub fn new(size: Point) -> Places {
        let shift = (size.x.max(size.y) / STRIPS).checked_ilog2().map_or(0, |bits| bits as u8 + 1);
        Places {
            points: [PackedPoint::default(); _],
            on_board: Units::NONE,
            east: Axis::new(),
            north: Axis::new(),
            shift,
            longest: (MARGIN - 1) << shift,
        }
    }

    #[inline]
    pub fn all(&self) -> Units {
        self.on_board
    }

    /// Where a unit is, or last was.
    #[inline]
    pub fn at(&self, unit: Unit) -> Point {
        self.points[unit].into()
    }

    /// Puts a unit on the table, or moves it.
    #[inline(always)]
    pub fn put(&mut self, unit: Unit, to: Point) {
        let from = self.at(unit);
        self.points[unit] = to.into();
        self.on_board.add(unit);
        self.east.carry(unit, from.x >> self.shift, to.x >> self.shift);
        self.north.carry(unit, from.y >> self.shift, to.y >> self.shift);
    }

    #[inline]
    pub fn remove(&mut self, unit: Unit) {
        self.on_board.remove(unit);
    }

    /// Readies the index for a unit that is not yet on the table, so that it is quick to put near a point.
    pub fn expect(&mut self, unit: Unit, point: Point) {
        self.put(unit, point);
        self.remove(unit);
    }

    /// A rectangle that holds all of `among`, which has a member, to the nearest strips.
    #[inline]
    pub fn bounds(&self, among: Units) -> Rect {
        let [west, east] = self.east.bounds(among);
        let [south, north] = self.north.bounds(among);
        Rect {
            low: Point::new(west << self.shift, south << self.shift),
            high: Point::new((east + 1) << self.shift, (north + 1) << self.shift),
        }
    }

    /// All of `among` that are within `reach` of a point of the table, and some that are not.
    #[inline]
    fn around(&self, reach: i32, point: Point, among: Units) -> Units {
        let among = among & self.on_board;
        if reach > self.longest {
            return among;
        }
        let span =
            |axis: &Axis, at: i32| axis.between((at - reach) >> self.shift, (at + reach) >> self.shift);
        let abreast = among & span(&self.north, point.y);
        if abreast.is_empty() { abreast } else { abreast & span(&self.east, point.x) }
    }

    /// All that are in a rectangle, which may lie anywhere, and some that are not.
    #[inline]
    fn near(&self, Rect { low, high }: Rect) -> Units {
        let strip = |coordinate: i32| (coordinate >> self.shift).clamp(0, STRIPS - 1);
        let span = |axis: &Axis, low: i32, high: i32| axis.between(strip(low), strip(high));
        span(&self.east, low.x, high.x) & span(&self.north, low.y, high.y) & self.on_board
    }

    /// All that are within `reach` of a rectangle, and some that are not.
    #[inline]
    pub fn near_to(&self, reach: i32, rect: Rect) -> Units {
        let reach = Point::new(reach, reach);
        self.near(Rect { low: rect.low - reach, high: rect.high + reach })
    }

    #[inline]
    pub fn inside(&self, rect: Rect) -> Units {
        let size = rect.high - rect.low;
        self.near(rect).filter(|unit| {
            // One that is short of the rectangle is a great way past it, once the sign is dropped.
            let offset = self.at(unit) - rect.low;
            offset.y as u32 <= size.y as u32 && offset.x as u32 <= size.x as u32
        })
    }

    /// Whether any of `among` is within `reach` of a point of the table.
    #[inline]
    pub fn has_within(&self, reach: i32, point: Point, among: Units) -> bool {
        self.around(reach, point, among).iter().any(|unit| self.at(unit).is_within(reach, point))
    }

    /// The nearest of `among`, and of those the first, with the square of its distance.
    #[inline]
    pub fn nearest(&self, point: Point, among: Units) -> Option<(Unit, i32)> {
        // Each square has the unit's number under it, so that the least is found without a branch.
        let key = |unit: Unit| u64::from(self.at(unit).squared(point) as u32) << 8 | u64::from(unit.0);
        let least = among.iter().map(key).reduce(u64::min)?;
        Some((Unit(least as u8), (least >> 8) as i32))
    }

    /// The nearest of `among`, if it is within `reach` of a point of the table.
    #[inline]
    pub fn nearest_within(&self, reach: i32, point: Point, among: Units) -> Option<Unit> {
        let (unit, squared) = self.nearest(point, self.around(reach, point, among))?;
        (squared <= reach * reach).then_some(unit)
    }

    /// As [`Places::nearest`] and within `reach`. It is quicker if the `guess` is one of `among`, and nearly the nearest.
    #[inline(always)]
    pub fn nearest_by_guess(
        &self,
        reach: i32,
        point: Point,
        among: Units,
        guess: Unit,
    ) -> Option<(Unit, i32)> {
        let mut search = reach;
        if (among & self.on_board).has(guess) {
            // The longer side and half the shorter are never less than the diagonal in whole metres.
            let gap = self.at(guess) - point;
            let [east, north] = [gap.x.abs(), gap.y.abs()];
            search = reach.min(east.max(north) + east.min(north) / 2);
        }
        self.nearest(point, self.around(search, point, among))
            .filter(|&(_, squared)| squared <= reach * reach)
    }
}
