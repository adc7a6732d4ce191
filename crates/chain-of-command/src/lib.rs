//! Chain of Command: teams and their leaders on a table measured in inches, in phases that command dice rule.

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

pub use system::{ChainOfCommand, entry};
pub use view::{Policy, View};

#[cfg(test)]
mod tests;
