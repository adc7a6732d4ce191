//! Where up to 64 things stand, indexed so that those near a point are found without a look at the rest.

use super::strips::Strips;
use super::{PackedPoint, Point, Rect, shift_for};
use crate::{Id, Set};

/// Things that stand on a table. One that is taken off stays in its strips, and each search leaves it out.
///
/// `EAST` and `NORTH` are the most strips each way, and powers of 2. More take more room, and make searches quicker.
#[derive(Clone, Copy, Debug)]
pub struct Crowd<I, const EAST: usize = 32, const NORTH: usize = 32> {
    places: [PackedPoint; 64],
    present: Set<I>,
    east: Strips<I, EAST>,
    north: Strips<I, NORTH>,
    /// A strip is 2 to this power ticks wide.
    shift: u8,
    /// The longest reach whose square spans no more than either ring of strips.
    longest: i32,
}

impl<I: Id, const EAST: usize, const NORTH: usize> Crowd<I, EAST, NORTH> {
    /// An empty table.
    pub fn new(size: Point) -> Self {
        let shift =
            shift_for(Point::new(size.x, 0), EAST as i32).max(shift_for(Point::new(0, size.y), NORTH as i32));
        Crowd {
            places: [PackedPoint::default(); _],
            present: Set::NONE,
            east: Strips::new(),
            north: Strips::new(),
            shift,
            longest: (EAST.min(NORTH) as i32 / 2 - 1) << shift,
        }
    }

    /// All that are on the table.
    #[inline]
    pub fn all(&self) -> Set<I> {
        self.present
    }

    /// Where one is, or last was.
    #[inline]
    pub fn at(&self, id: I) -> Point {
        self.places[id.index()].into()
    }

    /// Puts one on the table, or moves it.
    #[inline(always)]
    pub fn put(&mut self, id: I, to: Point) {
        let from = self.at(id);
        self.places[id.index()] = to.into();
        self.present.add(id);
        self.east.carry(id, from.x >> self.shift, to.x >> self.shift);
        self.north.carry(id, from.y >> self.shift, to.y >> self.shift);
    }

    /// Takes one off the table.
    #[inline]
    pub fn remove(&mut self, id: I) {
        self.present.remove(id);
    }

    /// Readies the index for one that is not yet on the table, so that it is quick to put near a point.
    pub fn expect(&mut self, id: I, point: Point) {
        self.put(id, point);
        self.remove(id);
    }

    /// A rectangle that holds all of `among`, to the nearest strips. There must be one, and none past the table's edge.
    #[inline]
    pub fn bounds(&self, among: Set<I>) -> Rect {
        let [west, east] = self.east.bounds(among);
        let [south, north] = self.north.bounds(among);
        Rect {
            low: Point::new(west << self.shift, south << self.shift),
            high: Point::new((east + 1) << self.shift, (north + 1) << self.shift),
        }
    }

    /// All that are in a rectangle, and some that are not.
    #[inline]
    pub fn near(&self, Rect { low, high }: Rect) -> Set<I> {
        let alongside = self.east.between_any(low.x >> self.shift, high.x >> self.shift);
        let abreast = self.north.between_any(low.y >> self.shift, high.y >> self.shift);
        alongside & abreast & self.present
    }

    /// All that are within `reach` of a rectangle, and some that are not.
    #[inline]
    pub fn near_to(&self, reach: i32, rect: Rect) -> Set<I> {
        let reach = Point::new(reach, reach);
        self.near(Rect { low: rect.low - reach, high: rect.high + reach })
    }

    /// All of `among` that are within `reach` of a point, and some that are not.
    #[inline]
    pub fn around(&self, reach: i32, point: Point, among: Set<I>) -> Set<I> {
        let among = among & self.present;
        if reach > self.longest {
            return among;
        }
        let first = |at: i32| (at - reach) >> self.shift;
        let last = |at: i32| (at + reach) >> self.shift;
        let abreast = among & self.north.between(first(point.y), last(point.y));
        if abreast.is_empty() { abreast } else { abreast & self.east.between(first(point.x), last(point.x)) }
    }

    /// All that are in a rectangle.
    #[inline]
    pub fn inside(&self, rect: Rect) -> Set<I> {
        let size = rect.high - rect.low;
        self.near(rect).filter(|id| {
            // One that is short of the rectangle is a great way past it, once the sign is dropped.
            let offset = self.at(id) - rect.low;
            offset.y as u32 <= size.y as u32 && offset.x as u32 <= size.x as u32
        })
    }

    /// Those of `among` that are within `reach` of a point.
    #[inline]
    pub fn within(&self, reach: i32, point: Point, among: Set<I>) -> Set<I> {
        self.around(reach, point, among).filter(|id| self.at(id).is_within(reach, point))
    }

    /// Whether any of `among` is within `reach` of a point.
    #[inline]
    pub fn any_within(&self, reach: i32, point: Point, among: Set<I>) -> bool {
        self.around(reach, point, among).iter().any(|id| self.at(id).is_within(reach, point))
    }

    /// The nearest of `among`, and of those the first.
    #[inline]
    pub fn nearest(&self, point: Point, among: Set<I>) -> Option<I> {
        self.nearest_squared(point, among).map(|(id, _)| id)
    }

    /// As [`Crowd::nearest`], with the square of its distance.
    #[inline]
    fn nearest_squared(&self, point: Point, among: Set<I>) -> Option<(I, i32)> {
        // Each square has the number under it, so that the least is found without a branch.
        let key = |id: I| u64::from(self.at(id).squared(point) as u32) << 8 | id.index() as u64;
        let least = among.iter().map(key).reduce(u64::min)?;
        Some((I::new(usize::from(least as u8)), (least >> 8) as i32))
    }

    /// The nearest of `among`, if it is within `reach` of a point.
    #[inline]
    pub fn nearest_within(&self, reach: i32, point: Point, among: Set<I>) -> Option<I> {
        let (id, squared) = self.nearest_squared(point, self.around(reach, point, among))?;
        (squared <= reach * reach).then_some(id)
    }

    /// As [`Crowd::nearest_within`], with the square of its distance. It is quicker if the `guess` is one of `among`,
    /// and nearly the nearest.
    #[inline(always)]
    pub fn nearest_by_guess(&self, reach: i32, point: Point, among: Set<I>, guess: I) -> Option<(I, i32)> {
        let mut search = reach;
        if (among & self.present).has(guess) {
            // The longer side and half the shorter are never less than the diagonal in whole ticks.
            let gap = self.at(guess) - point;
            let [east, north] = [gap.x.abs(), gap.y.abs()];
            search = reach.min(east.max(north) + east.min(north) / 2);
        }
        self.nearest_squared(point, self.around(search, point, among))
            .filter(|&(_, squared)| squared <= reach * reach)
    }
}
