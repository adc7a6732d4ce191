//! The board's hexes, and sets of them in one number.
//!
//! A hex is numbered `(x + 27 * row) / 2`, where `x` counts half hexes from the west and rows count from 0. Each
//! neighbour then lies a fixed step away, and a spare number parts each row from the next.

use sandtable_core::{Dice, Side};
use sandtable_input::{Name, Result};
use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

const STRIDE: i32 = 27;
pub(crate) const LAST_ROW: i32 = 8;
const LAST_X: i32 = 24;
/// No unit fires, and none threatens, further than this.
pub(crate) const LONGEST_RANGE: u8 = 9;
/// The step in `x` and in rows across each edge, clockwise from the north-west.
pub(crate) const EDGES: [(i32, i32); 6] = [(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)];

/// A hex of the board. It displays as a scenario spells it, such as `C4`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Hex(u8);

/// A set of hexes. `|`, `&` and `-` give the union, the intersection and the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hexes(u128);

/// By a distance and a hex: the others that are no further away.
static NEAR: [[Hexes; Hex::COUNT]; LONGEST_RANGE as usize + 1] = {
    let mut near = [[Hexes::NONE; Hex::COUNT]; LONGEST_RANGE as usize + 1];
    let mut at = Hex::COUNT;
    while at < near.len() * Hex::COUNT {
        let hex = at % Hex::COUNT;
        let own = 1 << hex & Hexes::BOARD.0;
        near[at / Hex::COUNT][hex] = Hexes(Hexes(near[at / Hex::COUNT - 1][hex].0 | own).around().0 & !own);
        at += 1;
    }
    near
};

/// By hex. A look-up is quicker than a shift of 128 bits.
static ALONE: [Hexes; Hex::COUNT] = {
    let mut alone = [Hexes::NONE; Hex::COUNT];
    let mut hex = 0;
    while hex < Hex::COUNT {
        alone[hex] = Hexes(1 << hex);
        hex += 1;
    }
    alone
};

/// By a byte: a full byte for each of its bits.
static BYTES: [u64; 256] = {
    let mut bytes = [0; 256];
    let mut at = 1;
    while at < 256 {
        bytes[at] = (bytes[at / 2] << 8) + 0xff * (at as u64 % 2);
        at += 1;
    }
    bytes
};

impl Hex {
    /// Where a piece goes when it leaves the board.
    pub const OFF: Hex = Hex(127);
    /// How many numbers there are, spare ones too.
    pub(crate) const COUNT: usize = 128;

    pub(crate) const fn at(x: i32, row: i32) -> Hex {
        Hex(((x + STRIDE * row) / 2) as u8)
    }

    /// The hex of a name such as `C4`.
    pub fn named(name: &str) -> Option<Hex> {
        let &[letter, digit @ b'1'..=b'9'] = name.trim().as_bytes() else { return None };
        let row = i32::from(digit - b'1');
        let x = 2 * (i32::from(letter.to_ascii_uppercase()) - i32::from(b'A')) + row % 2;
        (0..=LAST_X).contains(&x).then(|| Hex::at(x, row))
    }

    pub(crate) fn read(name: &Name) -> Result<Hex> {
        let help = "write a column and a row, such as C4: odd rows run from A to M, and even rows to L";
        Hex::named(name)
            .ok_or_else(|| name.place.error(format!("there is no hex `{}`", name.value)).help(help))
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Hex::COUNT
    }

    pub(crate) const fn x(self) -> i32 {
        2 * self.0 as i32 % STRIDE
    }

    pub(crate) const fn row(self) -> i32 {
        2 * self.0 as i32 / STRIDE
    }

    /// How many rows lie between it and a side's edge of the board.
    pub fn rows_behind(self, side: Side) -> u8 {
        [self.row(), LAST_ROW - self.row()][side] as u8
    }

    /// In hexes.
    pub fn distance(self, other: Hex) -> u8 {
        let rows = self.row().abs_diff(other.row());
        (rows + self.x().abs_diff(other.x()).saturating_sub(rows) / 2) as u8
    }

    /// Its neighbours.
    pub fn around(self) -> Hexes {
        NEAR[1][self.index()]
    }

    /// The two neighbours, or fewer, that are nearer a side's baseline.
    pub(crate) fn back(self, side: Side) -> Hexes {
        self.only().back(side)
    }

    pub(crate) fn near(self, range: u8) -> Hexes {
        NEAR[usize::from(range.min(LONGEST_RANGE))][self.index()]
    }

    /// The set of it alone.
    pub fn only(self) -> Hexes {
        ALONE[self.index()]
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.x() as u8 / 2), self.row() + 1)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> Index<Hex> for [T; Hex::COUNT] {
    type Output = T;
    fn index(&self, hex: Hex) -> &T {
        &self[hex.index()]
    }
}

impl<T> IndexMut<Hex> for [T; Hex::COUNT] {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self[hex.index()]
    }
}

impl Hexes {
    /// The empty set.
    pub const NONE: Hexes = Hexes(0);
    /// All 113.
    pub const BOARD: Hexes = Hexes::between(0, LAST_X);
    /// From west to east. A hex on a border is in two.
    pub(crate) const SECTIONS: [Hexes; 3] =
        [Hexes::between(0, 8), Hexes::between(8, 16), Hexes::between(16, 24)];

    /// By side.
    pub(crate) const BASELINES: [Hexes; 2] = [Hexes(0x1fff), Hexes(0x1fff << Hex::at(0, LAST_ROW).0)];

    const fn between(west: i32, east: i32) -> Hexes {
        let mut bits = 0;
        let mut hex = Hex(0);
        while hex.row() <= LAST_ROW {
            bits |= ((west <= hex.x() && hex.x() <= east) as u128) << hex.0;
            hex.0 += 1;
        }
        Hexes(bits)
    }

    /// All that are beside any of them.
    pub const fn around(self) -> Hexes {
        let pairs = self.0 | self.0 << 1;
        Hexes((pairs << 13 | pairs >> 14 | self.0 << 1 | self.0 >> 1) & Hexes::BOARD.0)
    }

    /// All that are beside two or more of them.
    pub(crate) fn beside_several(self) -> Hexes {
        let ways = [self.0 << 1, self.0 >> 1, self.0 << 13, self.0 >> 13, self.0 << 14, self.0 >> 14];
        let (_, several) =
            ways.into_iter().fold((0, 0), |(any, several), way| (any | way, several | any & way));
        Hexes(several) & Hexes::BOARD
    }

    /// All that are one step back from any of them, for a side.
    pub(crate) fn back(self, side: Side) -> Hexes {
        let pairs = self.0 | self.0 << 1;
        Hexes(if side == Side::First { pairs >> 14 } else { pairs << 13 }) & Hexes::BOARD
    }

    /// Themselves, and all that can be reached from them `through` some hexes.
    pub(crate) fn linked(self, through: Hexes) -> Hexes {
        let wider = self | self.around() & through;
        if wider == self { self } else { wider.linked(through) }
    }

    /// For each hex, the steps to the nearest of them `through` some hexes, or `most` if that is less.
    pub(crate) fn distances(self, through: Hexes, most: u8) -> [u8; Hex::COUNT] {
        let mut distances = [most; Hex::COUNT];
        let mut ring = self;
        let mut left = through - self;
        for steps in 0..most {
            ring.iter().for_each(|hex| distances[hex] = steps);
            ring = ring.around() & left;
            left -= ring;
        }
        distances
    }

    /// Whether this is a member.
    pub fn has(self, hex: Hex) -> bool {
        self.meets(hex.only())
    }

    /// Whether it has a member.
    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the two have a member in common.
    pub fn meets(self, other: Hexes) -> bool {
        (self & other).any()
    }

    /// Whether it has more than one member.
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many members it has.
    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Itself, or with `false` nothing.
    pub fn when(self, holds: bool) -> Hexes {
        if holds { self } else { Hexes::NONE }
    }

    /// Its members, row by row.
    pub fn iter(mut self) -> impl Iterator<Item = Hex> + Clone {
        std::iter::from_fn(move || {
            let first = self.any().then(|| Hex(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// For each hex: `value` if it is a member, and else 0.
    pub(crate) fn spread(self, value: u8) -> [u8; Hex::COUNT] {
        let mut bytes = [0; Hex::COUNT];
        let values = u64::from_le_bytes([value; 8]);
        for (eight, bits) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(self.0.to_le_bytes()) {
            *eight = (BYTES[usize::from(bits)] & values).to_le_bytes();
        }
        bytes
    }

    /// One at random.
    pub fn pick(self, dice: &mut Dice) -> Option<Hex> {
        self.iter().nth(dice.below(self.count().into()) as usize)
    }
}

impl FromIterator<Hex> for Hexes {
    fn from_iter<I: IntoIterator<Item = Hex>>(hexes: I) -> Hexes {
        hexes.into_iter().fold(Hexes::NONE, |set, hex| set | hex.only())
    }
}

impl BitAnd for Hexes {
    type Output = Hexes;
    fn bitand(self, other: Hexes) -> Hexes {
        Hexes(self.0 & other.0)
    }
}

impl BitOr for Hexes {
    type Output = Hexes;
    fn bitor(self, other: Hexes) -> Hexes {
        Hexes(self.0 | other.0)
    }
}

impl Sub for Hexes {
    type Output = Hexes;
    fn sub(self, other: Hexes) -> Hexes {
        Hexes(self.0 & !other.0)
    }
}

impl BitOrAssign for Hexes {
    fn bitor_assign(&mut self, other: Hexes) {
        *self = *self | other;
    }
}

impl SubAssign for Hexes {
    fn sub_assign(&mut self, other: Hexes) {
        *self = *self - other;
    }
}
