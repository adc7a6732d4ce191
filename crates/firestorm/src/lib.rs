//! Firestorm, as its Generals Game: divisions on a map of sectors, whose battles are settled by dice.
//!
//! A [`Policy`] reads the game through a [`View`], and answers with an [`Arrow`], a [`Force`] or a [`Move`].

mod audit;
mod board;
mod columns;
mod conditions;
mod describe;
mod drawing;
mod event;
mod forces;
mod levers;
mod lines;
mod log;
mod orders;
mod pieces;
mod policy;
mod position;
mod rules;
mod sets;
mod single;
mod spec;
mod state;
mod system;
mod tokens;
mod view;

pub use board::{ALLIED, GERMAN};
pub use event::Strength;
pub use orders::{Arrow, Decision, Force, Move};
pub use policy::Policy;
pub use rules::Shelling;
pub use sets::{Id, Sector, Sectors, Set, UnitId, Units};
pub use system::Firestorm;
pub use view::View;

use sandtable_input::SystemEntry;

/// The campaign and the single battle, for a registry.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<Firestorm>()
        .first_kind("campaign")
        .with_positions::<Firestorm>()
        .with_levers(levers::find)
        .with_kind::<single::SingleBattle>("battle")
        .with_levers(single::levers::find)
}

#[cfg(test)]
mod tests;
