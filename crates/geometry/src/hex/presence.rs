//! A set of cells kept so that any block of 8 by 8 hexes is one load. Questions about what lies
//! near or in sight of a hex are then a few ANDs.

use super::{Cell, Dir, Grid, Hex, LONGEST_SIGHT};
use std::sync::Arc;

/// A block reaches from 3 before its anchor to 4 after it, in `q` and in `r`.
pub(super) const BEFORE: i16 = 3;
/// The rows that a block reaches after its anchor.
const AFTER: i16 = 4;
/// Empty ground west and east of the map, so that no block around a cell runs into the next row.
const MARGIN: i16 = LONGEST_SIGHT as i16 + 9;

/// The strips in a row, whatever the map, so that the offsets between rows are constants.
const WIDTH: usize = (Grid::LONGEST_SIDE + 2 * MARGIN + 1) as usize;
/// The hexes from the middle of a [`Patch`] to its corner, in `q` and in `r`.
const TO_CORNER: i16 = LONGEST_SIGHT as i16 + 1;
/// The strips of a [`Patch`]. It has all that a [`Shift`] could reach, so that no block of it needs a check.
const PATCH: usize = (1 << 16) + 8;

/// Where a block starts in a [`Patch`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shift(u16);

impl Shift {
    const MIDDLE: Shift = Shift::of(Hex { q: 0, r: 0 });

    /// That of the block whose anchor lies at an offset from the middle.
    pub(super) const fn of(anchor: Hex) -> Shift {
        Shift((anchor.r + TO_CORNER) as u16 * WIDTH as u16 + (anchor.q + TO_CORNER) as u16)
    }
}

/// All of a set that could be in sight of one hex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch<'a>(&'a [u8; PATCH]);

impl Patch<'_> {
    #[inline]
    pub(super) fn block(self, shift: Shift) -> u64 {
        self.0[usize::from(shift.0)..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }
}

/// The offset from its anchor of a bit of a block.
#[inline]
pub(super) const fn offset_of(bit: usize) -> Hex {
    Hex { q: (bit / 8) as i16 - BEFORE, r: (bit % 8) as i16 - BEFORE }
}

/// The hexes within 0, 1, 2 and 3 of a block's anchor.
const DISKS: [u64; Nearby::FARTHEST as usize + 1] = {
    let mut disks = [0; 4];
    let mut at = 0;
    while at < 4 * 64 {
        let Hex { q, r } = offset_of(at % 64);
        if q.abs() + r.abs() + (q + r).abs() <= 2 * (at / 64) as i16 {
            disks[at / 64] |= 1 << (at % 64);
        }
        at += 1;
    }
    disks
};

/// By side: the rotation that moves a block's bits one hex that way.
const TURNS: [u32; 6] = [1, 8, 7, 64 - 1, 64 - 8, 64 - 7];

/// The members in the block around one hex.
#[derive(Clone, Copy, Debug)]
pub struct Nearby(u64);

impl Nearby {
    /// The widest disk that a block holds.
    pub const FARTHEST: u8 = 3;

    /// Whether there is one within `hexes`, which is at most [`Nearby::FARTHEST`].
    #[inline]
    pub fn within(self, hexes: u8) -> bool {
        self.0 & DISKS[usize::from(hexes & 3)] != 0
    }

    /// How many are within `hexes`, which is at most [`Nearby::FARTHEST`].
    #[inline]
    pub fn count_within(self, hexes: u8) -> u32 {
        (self.0 & DISKS[usize::from(hexes & 3)]).count_ones()
    }

    /// Whether there is one within 2 of the next hex that way.
    #[inline]
    pub fn within_2_of(self, dir: Dir) -> bool {
        self.0 & DISKS[2].rotate_left(TURNS[dir as usize]) != 0
    }

    /// The members of either.
    #[inline]
    #[must_use]
    pub fn with(self, other: Nearby) -> Nearby {
        Nearby(self.0 | other.0)
    }

    /// The sides across which there is one.
    #[inline]
    pub fn sides(self) -> impl Iterator<Item = Dir> {
        let mut sides =
            Dir::ALL.into_iter().fold(0u8, |sides, dir| sides | u8::from(self.has(dir)) << dir as u8);
        std::iter::from_fn(move || {
            let dir = Dir::ALL.get(sides.trailing_zeros() as usize).copied();
            sides &= sides.wrapping_sub(1);
            dir
        })
    }

    /// Whether the next hex that way is one.
    #[inline]
    pub fn has(self, dir: Dir) -> bool {
        self.0 & DISKS[0].rotate_left(TURNS[dir as usize]) != 0
    }
}

/// The least and the most that the map reaches along an axis.
fn span(grid: &Grid, axis: fn(Hex) -> i16) -> (i16, i16) {
    let along = || grid.cells().map(|cell| axis(grid.hex(cell)));
    (along().min().unwrap_or(0), along().max().unwrap_or(0))
}

const ABSENT: u16 = u16::MAX;

/// A set of a grid's cells that can be asked quickly what is near a hex.
#[derive(Debug)]
pub struct Presence {
    members: Vec<Cell>,
    count: u16,
    /// By cell: its place among the members.
    places: Vec<u16>,
    /// By `r`, then `q`: a byte with the 8 hexes of that column around that `r`.
    strips: Vec<u8>,
    /// By cell: where its [`Patch`] starts. Those off the map have one past all members. Copies share it.
    starts: Arc<[u32; 1 << 16]>,
}

impl Clone for Presence {
    fn clone(&self) -> Presence {
        Presence {
            members: self.members.clone(),
            count: self.count,
            places: self.places.clone(),
            strips: self.strips.clone(),
            starts: Arc::clone(&self.starts),
        }
    }

    /// Between copies of one set, it takes time for the members and not for the map.
    fn clone_from(&mut self, source: &Presence) {
        if Arc::ptr_eq(&self.starts, &source.starts) {
            self.clear();
            source.iter().for_each(|cell| self.insert(cell));
        } else {
            *self = source.clone();
        }
    }
}

impl Presence {
    /// An empty set.
    pub fn new(grid: &Grid) -> Presence {
        let (west, _) = span(grid, |hex| hex.q);
        let (south, north) = span(grid, |hex| hex.r);
        let end = usize::from(Shift::MIDDLE.0) + WIDTH * (north - south + 1 + AFTER) as usize;
        let mut starts = vec![end as u32; 1 << 16];
        for cell in grid.cells() {
            let hex = grid.hex(cell);
            let row = (hex.r - south) as usize;
            let column = (hex.q - west + MARGIN - BEFORE - TO_CORNER) as usize;
            starts[cell.index()] = (row * WIDTH + column) as u32;
        }
        Presence {
            members: vec![Cell::NOWHERE; grid.size()],
            count: 0,
            places: vec![ABSENT; grid.size()],
            strips: vec![0; end + PATCH],
            starts: Arc::<[u32]>::from(starts).try_into().expect("there is a start for every cell"),
        }
    }

    /// The set of some cells of the map.
    #[inline]
    pub fn of(grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> Presence {
        let mut presence = Presence::new(grid);
        cells.into_iter().for_each(|cell| presence.insert(cell));
        presence
    }

    /// Whether a cell number, from anywhere, is a member.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.places.get(cell.index()).is_some_and(|&place| place != ABSENT)
    }

    /// How many members it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.count.into()
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The members, in an order that depends only on the changes since it was last empty.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.members[..self.count.into()].iter().copied()
    }

    /// Adds a cell of the map.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        if !self.contains(cell) {
            self.members[usize::from(self.count)] = cell;
            self.places[cell.index()] = self.count;
            self.count += 1;
            self.flip(cell);
        }
    }

    /// Takes a cell out, if it is a member.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        if self.contains(cell) {
            self.count -= 1;
            let place = self.places[cell.index()];
            let last = self.members[usize::from(self.count)];
            self.members[usize::from(place)] = last;
            self.places[last.index()] = place;
            self.places[cell.index()] = ABSENT;
            self.flip(cell);
        }
    }

    #[inline]
    fn flip(&mut self, cell: Cell) {
        let lowest =
            self.starts[cell.index()] as usize + usize::from(Shift::of(Hex { q: BEFORE, r: -AFTER }).0);
        let strips = &mut self.strips[lowest..][..=7 * WIDTH];
        for row in 0..8 {
            strips[row * WIDTH] ^= 0x80 >> row;
        }
    }

    /// Takes every member out.
    #[inline]
    pub fn clear(&mut self) {
        while self.count > 0 {
            self.remove(self.members[0]);
        }
    }

    /// The members around a hex. There are none around a cell off the map.
    #[inline]
    pub fn nearby(&self, cell: Cell) -> Nearby {
        Nearby(self.patch(cell).block(Shift::MIDDLE))
    }

    #[inline]
    pub(super) fn patch(&self, cell: Cell) -> Patch<'_> {
        let start = self.starts[cell.index()] as usize;
        Patch(self.strips[start..start + PATCH].try_into().expect("it is of that length"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(32))]
        #[test]
        fn nearby_counts_what_a_search_counts(tall in 1..40i16, picks: [prop::sample::Index; 12]) {
            let grid = Grid::new(2..=11, 1..=tall);
            let all: Vec<Cell> = grid.cells().collect();
            let mut presence = Presence::of(&grid, picks.map(|pick| *pick.get(&all)));
            presence.remove(*picks[0].get(&all));
            for cell in grid.cells() {
                for hexes in 0..=Nearby::FARTHEST {
                    let expected = presence.iter().filter(|&other| grid.distance(cell, other) <= hexes.into()).count();
                    prop_assert_eq!(presence.nearby(cell).count_within(hexes) as usize, expected);
                }
                let near = |dir| presence.iter().any(|other| grid.hex(cell).step(dir).distance(grid.hex(other)) <= 2);
                prop_assert!(Dir::ALL.into_iter().all(|dir| presence.nearby(cell).within_2_of(dir) == near(dir)));
                prop_assert!(Dir::ALL.into_iter().all(|dir| presence.nearby(cell).has(dir) == presence.contains(grid.step(cell, dir))));
            }
        }
    }
}
