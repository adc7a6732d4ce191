//! Who sees whom: each enemy hex in sight, with the lines to this side's hexes that see it.
//!
//! A side does not move between its artillery phase and its fire, so a hex's lines are traced once a turn. They
//! allow for the ground and the light. Smoke comes and goes, and is looked for only on a line that is wanted.

use crate::board::Board;
use crate::rules::is_surely_unseen;
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::Bounded;
use sandtable_geometry::hex::{Cell, Memo, Sightline};
use std::cmp::Reverse;

/// The most hexes that are listed as seeing one. The nearest are among them.
const MOST_LINES: usize = 48;

/// One hex's part of the lines.
#[derive(Clone, Copy, Debug, Default)]
struct Traced {
    first: u32,
    count: u8,
    reach: u8,
}

/// An enemy hex that was in sight as the phase began.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Contact {
    pub cell: Cell,
    /// This and the next are those of its [`Rating`].
    worth: i32,
    pub shift: i16,
    traced: Traced,
}

/// What a hex is as a target.
pub struct Rating {
    pub worth: i32,
    /// The most rows that its cover, its light and the state of its units give to fire that has spotted it.
    pub shift: i16,
}

#[derive(Clone, Debug)]
pub struct Contacts {
    hexes: Bounded<Contact>,
    lines: Bounded<Sightline>,
    traced: Memo<Traced>,
    /// That of the lines.
    turn: u16,
    /// How far a hex with no vehicle is of any interest.
    reach: u32,
}

impl Contacts {
    pub fn new(board: &Board, side: Side, reach: u32) -> Contacts {
        let friends = board.roster.units(side).count();
        let enemies = board.roster.units(side.enemy()).count();
        Contacts {
            hexes: Bounded::new(enemies),
            lines: Bounded::new(2 * enemies * friends.min(MOST_LINES)),
            traced: Memo::new(board.grid()),
            turn: 0,
            reach,
        }
    }

    pub fn forget(&mut self) {
        self.turn = 0;
    }

    /// Traces the hexes that are new in this turn, or are seen from farther off than they were.
    pub fn draw_up(&mut self, view: View) {
        if std::mem::replace(&mut self.turn, view.open.turn) != view.open.turn {
            self.traced.forget();
            self.lines.clear();
        }
        self.hexes.clear();
        for cell in view.enemies().iter() {
            let seen_within = view.seen_within(cell);
            if is_surely_unseen(cell, seen_within, view.friends()) {
                continue;
            }
            let has_vehicles = view.open.contents[cell.index()].vehicles > 0;
            let reach = if has_vehicles { seen_within } else { seen_within.min(self.reach) };
            let known = self.traced.find(cell).filter(|traced| u32::from(traced.reach) == reach);
            let traced = known.unwrap_or_else(|| self.trace(view, cell, reach));
            if traced.count > 0 {
                self.hexes.push(Contact { cell, worth: 0, shift: 0, traced });
            }
        }
    }

    #[inline]
    fn trace(&mut self, view: View, cell: Cell, reach: u32) -> Traced {
        let first = self.lines.len();
        for line in view.board.sight.table.seen(cell, reach, view.friends()) {
            if view.sees_out(line.cell, line.range) {
                self.lines.push(line);
                if self.lines.len() == first + MOST_LINES {
                    break;
                }
            }
        }
        let traced =
            Traced { first: first as u32, count: (self.lines.len() - first) as u8, reach: reach as u8 };
        self.traced.note(cell, traced);
        traced
    }

    /// Puts those of most worth first.
    pub fn rank(&mut self, rate: impl Fn(Cell) -> Rating) {
        for contact in self.hexes.iter_mut() {
            Rating { worth: contact.worth, shift: contact.shift } = rate(contact.cell);
        }
        self.hexes.sort_unstable_by_key(|contact| Reverse(contact.worth));
    }

    #[inline]
    pub fn all(&self) -> &[Contact] {
        &self.hexes
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Contact {
        Contact { cell, worth: 0, shift: 0, traced: self.traced.find(cell).unwrap_or_default() }
    }

    /// The lines to the hexes that this side still holds, smoke or no smoke.
    #[inline]
    pub fn lines(&self, view: View, contact: Contact) -> impl Iterator<Item = Sightline> {
        let lines = &self.lines[contact.traced.first as usize..][..contact.traced.count.into()];
        lines.iter().copied().filter(move |line| view.open.is_held_by(view.side, line.cell))
    }
}
