//! Lightning War: each nation's artillery doctrine, in support of a simple ground fight on a board in metres.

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
mod spec;
mod state;
mod system;
mod view;

pub use system::{LightningWar, entry};
pub use view::Policy;

#[cfg(test)]
mod tests;
