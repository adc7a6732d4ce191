//! Firestorm, as its Generals Game: divisions on a map of sectors, whose battles are settled by dice.

#![allow(missing_docs)]

mod audit;
mod board;
mod columns;
mod describe;
mod event;
mod log;
mod orders;
mod pieces;
mod policy;
mod rules;
mod sets;
mod single;
mod spec;
mod state;
mod system;
mod view;

pub use system::Firestorm;
pub use view::{Policy, View};

use sandtable_input::SystemEntry;

/// The campaign and the single battle, for a registry.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<Firestorm>().with_kind::<single::SingleBattle>("battle")
}

#[cfg(test)]
mod tests;
