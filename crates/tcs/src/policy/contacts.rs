//! Who sees whom: each enemy hex in sight, with this side's hexes that see it. It is drawn up once a phase.

use crate::board::Board;
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::Bounded;
use sandtable_geometry::hex::Cell;

/// The most hexes that are listed as seeing one. The nearest are among them.
const MOST_LINES: usize = 48;

/// An enemy hex that was in sight as the phase began.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub cell: Cell,
    rank: i32,
    /// Its part of the lines of sight.
    first: u32,
    end: u32,
}

#[derive(Clone, Debug)]
pub struct Contacts {
    hexes: Bounded<Contact>,
    /// A hex of this side, and its range.
    lines: Bounded<(Cell, u8)>,
    /// The hexes that had smoke when those were traced. None clears within a phase.
    smoke: usize,
}

impl Contacts {
    pub fn new(board: &Board, side: Side) -> Contacts {
        let friends = board.roster.units(side).count();
        let enemies = board.roster.units(side.enemy()).count();
        Contacts {
            hexes: Bounded::new(enemies),
            lines: Bounded::new(enemies * friends.min(MOST_LINES)),
            smoke: 0,
        }
    }

    /// Lists what the ground, the light and the smoke let it see, as far as `reach` says for each enemy hex.
    pub fn draw_up(&mut self, view: View, reach: impl Fn(Cell) -> u32) {
        let board = view.board;
        self.hexes.clear();
        self.lines.clear();
        self.smoke = view.open.smoke.len();
        for cell in view.enemies().iter() {
            let first = self.lines.len();
            board.sight.table.find(
                cell,
                view.seen_within(cell).min(reach(cell)),
                view.friends(),
                |from, range| {
                    if view.is_clear(from, cell, range) {
                        self.lines.push((from, range as u8));
                    }
                    (self.lines.len() == first + MOST_LINES).then_some(())
                },
            );
            if self.lines.len() > first {
                self.hexes.push(Contact { cell, rank: 0, first: first as u32, end: self.lines.len() as u32 });
            }
        }
    }

    /// Puts those of most worth first.
    pub fn rank(&mut self, worth: impl Fn(Cell) -> i32) {
        self.hexes.iter_mut().for_each(|contact| contact.rank = -worth(contact.cell));
        self.hexes.sort_unstable_by_key(|contact| contact.rank);
    }

    #[inline]
    pub fn all(&self) -> &[Contact] {
        &self.hexes
    }

    pub fn at(&self, cell: Cell) -> Option<Contact> {
        self.hexes.iter().copied().find(|contact| contact.cell == cell)
    }

    /// The hexes that see it still, with their ranges. Since the phase began some may have been left, or smoked off.
    #[inline]
    pub fn seeing(&self, view: View, contact: Contact) -> impl Iterator<Item = (Cell, u32)> {
        let lines = self.lines[contact.first as usize..contact.end as usize].iter();
        let has_new_smoke = view.open.smoke.len() != self.smoke;
        lines.map(|&(from, range)| (from, u32::from(range))).filter(move |&(from, range)| {
            view.friends().contains(from) && (!has_new_smoke || view.is_clear(from, contact.cell, range))
        })
    }
}
