//! Flat-topped hexes in axial coordinates, with north up.

use std::ops::{Add, Sub};

/// A hex, or the offset between two. `q` rises eastward and `r` northward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hex {
    /// The column.
    pub q: i16,
    /// The place along the column, which is skewed so that a straight line is a fixed step.
    pub r: i16,
}

/// A hexside, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dir {
    /// At a bearing of 0 degrees.
    North,
    /// At a bearing of 60 degrees.
    NorthEast,
    /// At a bearing of 120 degrees.
    SouthEast,
    /// At a bearing of 180 degrees.
    South,
    /// At a bearing of 240 degrees.
    SouthWest,
    /// At a bearing of 300 degrees.
    NorthWest,
}

impl Dir {
    /// The six sides, in the order that a scatter die numbers them.
    pub const ALL: [Dir; 6] =
        [Dir::North, Dir::NorthEast, Dir::SouthEast, Dir::South, Dir::SouthWest, Dir::NorthWest];

    /// The side across the hex.
    #[inline]
    pub fn opposite(self) -> Dir {
        Dir::ALL[(self as usize + 3) % 6]
    }

    /// The offset of `hexes` steps this way.
    #[inline]
    pub fn times(self, hexes: i16) -> Hex {
        let (q, r) = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)][self as usize];
        Hex { q: q * hexes, r: r * hexes }
    }
}

impl Hex {
    /// The hex at a printed column and row. Even columns sit half a hex north of odd ones.
    #[inline]
    pub fn at(column: i16, row: i16) -> Hex {
        Hex { q: column, r: row - (column + 1).div_euclid(2) }
    }

    /// The printed column.
    #[inline]
    pub fn column(self) -> i16 {
        self.q
    }

    /// The printed row.
    #[inline]
    pub fn row(self) -> i16 {
        self.r + (self.q + 1).div_euclid(2)
    }

    /// The neighbour across a side.
    #[inline]
    pub fn step(self, dir: Dir) -> Hex {
        self + dir.times(1)
    }

    /// In hexes.
    #[inline]
    pub fn distance(self, other: Hex) -> u32 {
        let q = i32::from(self.q) - i32::from(other.q);
        let r = i32::from(self.r) - i32::from(other.r);
        q.abs().max(r.abs()).max((q + r).abs()) as u32
    }

    /// The side by which a line to `other` leaves. Through a corner it takes one of the two.
    #[inline]
    pub fn toward(self, other: Hex) -> Dir {
        use Dir::*;
        let Hex { q, r } = other - self;
        // The three lines through opposite corners cut the plane into the six sides' sectors.
        let sector = usize::from(q > r) | usize::from(q + 2 * r > 0) << 1 | usize::from(2 * q + r > 0) << 2;
        [SouthWest, South, NorthWest, North, North, SouthEast, North, NorthEast][sector]
    }

    /// The centre on a plane where neighbours are one unit apart, with y northward.
    #[inline]
    pub fn centre(self) -> (f64, f64) {
        (f64::from(self.q) * 3f64.sqrt() / 2.0, f64::from(self.r) + f64::from(self.q) / 2.0 + 0.5)
    }

    /// The two ends of a hexside, on the plane of [`Hex::centre`].
    pub fn edge(self, dir: Dir) -> [(f64, f64); 2] {
        let (x, y) = self.centre();
        [-30.0, 30.0].map(|turn: f64| {
            let bearing = (f64::from(dir as u8) * 60.0 + turn).to_radians();
            (x + bearing.sin() / 3f64.sqrt(), y + bearing.cos() / 3f64.sqrt())
        })
    }

    /// Every hex within `radius`, this one included.
    #[inline]
    pub fn disk(self, radius: u8) -> impl Iterator<Item = Hex> {
        let n = i16::from(radius);
        (-n..=n).flat_map(move |q| ((-n).max(-q - n)..=n.min(n - q)).map(move |r| self + Hex { q, r }))
    }

    /// The hexes on the straight line to `other`, both ends included.
    ///
    /// A line along a hexside has two such chains; `lean` (1 or -1) picks one. Each is the same
    /// from either end.
    pub fn line(self, other: Hex, lean: i32) -> impl Iterator<Item = Hex> {
        let length = self.distance(other) as i32;
        let scale = length.max(1) * 16;
        let q = i32::from(other.q - self.q);
        let r = i32::from(other.r - self.r);
        (0..=length).map(move |i| {
            let exact = [q * i * 16 + lean, r * i * 16 + 2 * lean, -(q + r) * i * 16 - 3 * lean];
            let mut whole = exact.map(|v| (v + scale / 2).div_euclid(scale));
            let error = [0, 1, 2].map(|axis| (whole[axis] * scale - exact[axis]).abs());
            if error[0] > error[1] && error[0] > error[2] {
                whole[0] = -whole[1] - whole[2];
            } else if error[1] > error[2] {
                whole[1] = -whole[0] - whole[2];
            }
            self + Hex { q: whole[0] as i16, r: whole[1] as i16 }
        })
    }
}

impl Add for Hex {
    type Output = Hex;
    #[inline]
    fn add(self, other: Hex) -> Hex {
        Hex { q: self.q + other.q, r: self.r + other.r }
    }
}

impl Sub for Hex {
    type Output = Hex;
    #[inline]
    fn sub(self, other: Hex) -> Hex {
        Hex { q: self.q - other.q, r: self.r - other.r }
    }
}

/// The smallest six-sided region, with sides along the grain, that holds some hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    low: [i16; 3],
    high: [i16; 3],
}

impl Bounds {
    /// Holds nothing yet.
    pub const EMPTY: Bounds = Bounds { low: [8192; 3], high: [-8192; 3] };

    /// Holds one hex.
    #[inline]
    pub fn of(hex: Hex) -> Bounds {
        let along = [hex.q, hex.r, hex.q + hex.r];
        Bounds { low: along, high: along }
    }

    /// Grows to hold `hex`.
    #[inline]
    pub fn include(&mut self, hex: Hex) {
        for (axis, value) in [hex.q, hex.r, hex.q + hex.r].into_iter().enumerate() {
            self.low[axis] = self.low[axis].min(value);
            self.high[axis] = self.high[axis].max(value);
        }
    }

    /// A hex halfway across it, if it holds any.
    #[inline]
    pub fn middle(&self) -> Hex {
        Hex { q: (self.low[0] + self.high[0]) / 2, r: (self.low[1] + self.high[1]) / 2 }
    }

    /// The hexes that lie no more than `margin` outside it.
    #[inline]
    pub fn with_margin(&self, margin: u8) -> Region {
        let margin = i16::from(margin);
        Region { low: self.low.map(|low| low - margin), high: self.high.map(|high| high + margin) }
    }

    /// How far outside `hex` lies; 0 inside.
    #[inline]
    pub fn excess(&self, hex: Hex) -> u32 {
        let along = [hex.q, hex.r, hex.q + hex.r];
        let over = |axis: usize| (self.low[axis] - along[axis]).max(along[axis] - self.high[axis]);
        over(0).max(over(1)).max(over(2)).max(0) as u32
    }
}

/// Some [`Bounds`] and the hexes around them.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    low: [i16; 3],
    high: [i16; 3],
}

impl Region {
    /// Whether it holds a hex.
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        let holds = |axis: usize, value: i16| self.low[axis] <= value && value <= self.high[axis];
        holds(0, hex.q) && holds(1, hex.r) && holds(2, hex.q + hex.r)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn any_hex() -> impl Strategy<Value = Hex> {
        (-30..30i16, -30..30i16).prop_map(|(column, row)| Hex::at(column, row))
    }

    fn oracle(hex: Hex) -> hexx::Hex {
        hexx::Hex::new(hex.q.into(), hex.r.into())
    }

    #[test]
    fn even_columns_sit_half_a_hex_north() {
        assert_eq!(Hex::at(23, 22).step(Dir::NorthEast), Hex::at(24, 22));
        assert_eq!(Hex::at(24, 22).step(Dir::NorthEast), Hex::at(25, 23));
        assert_eq!(Hex::at(24, 22).centre().1 - Hex::at(23, 22).centre().1, 0.5);
    }

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(512))]
        #[test]
        fn distances_and_disks_agree_with_hexx(a in any_hex(), b in any_hex(), radius in 0..6u8) {
            prop_assert_eq!(a.distance(b), oracle(a).unsigned_distance_to(oracle(b)));
            let ours: Vec<_> = a.disk(radius).map(oracle).collect();
            prop_assert_eq!(ours.len(), oracle(a).range(radius.into()).count());
            prop_assert!(oracle(a).range(radius.into()).all(|hex| ours.contains(&hex)));
            prop_assert_eq!(Hex::at(a.column(), a.row()), a);
        }

        #[test]
        fn a_line_is_a_straight_chain_from_either_end(a in any_hex(), b in any_hex(), left: bool) {
            let lean = if left { 1 } else { -1 };
            let line: Vec<_> = a.line(b, lean).collect();
            prop_assert_eq!((line[0], line[line.len() - 1]), (a, b));
            prop_assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
            prop_assert!(b.line(a, lean).eq(line.iter().rev().copied()));
            // Where the line touches no hexside, there is one right answer.
            if a.line(b, -lean).eq(line.iter().copied()) {
                prop_assert!(oracle(a).line_to(oracle(b)).eq(line.iter().copied().map(oracle)));
            }
        }

        #[test]
        fn a_line_leaves_by_the_side_toward_its_end(a in any_hex(), b in any_hex()) {
            prop_assume!(a != b);
            let first = Some(a.step(a.toward(b)));
            prop_assert!(a.line(b, 1).nth(1) == first || a.line(b, -1).nth(1) == first);
        }

        #[test]
        fn bounds_hold_their_hexes_and_around_one_are_a_disk(a in any_hex(), b in any_hex()) {
            let mut bounds = Bounds::of(a);
            prop_assert_eq!((bounds.excess(b), bounds.middle()), (a.distance(b), a));
            bounds.include(b);
            prop_assert!(a.line(b, 1).all(|hex| bounds.excess(hex) == 0));
        }
    }
}
