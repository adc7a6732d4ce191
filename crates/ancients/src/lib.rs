//! Commands & Colors: Ancients: armies of blocks on 113 hexes, ordered by cards.
//!
//! A [`Policy`] reads the game through a [`View`], and answers with a [`Card`], a [`Move`] or an [`Attack`].

mod audit;
mod board;
mod describe;
mod event;
mod hex;
mod levers;
mod log;
mod orders;
mod policy;
mod position;
mod rules;
mod sight;
mod spec;
mod state;
mod system;
mod view;

pub use board::{BOTTOM, TOP};
pub use hex::{Hex, Hexes};
pub use orders::{Attack, Card, Cards, Flags, Move, Passage, Piece, Pieces, Response};
pub use policy::Policy;
pub use system::Ancients;
pub use view::View;

use sandtable_input::SystemEntry;

/// The system, for a registry.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<Ancients>().with_implied_series().with_positions::<Ancients>().with_levers(levers::find)
}

#[cfg(test)]
mod tests;
