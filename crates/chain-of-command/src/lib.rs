//! Chain of Command: teams and their leaders on a table measured in inches, in phases that command dice rule.
//!
//! A [`Policy`] makes one side's decisions. It reads the game through a [`View`], and answers with a [`Deed`], an
//! [`Order`] or a [`Reaction`], each of which the rules check. Lengths are in ticks, of which [`INCH`] make an inch.

mod audit;
mod board;
mod by_id;
mod columns;
mod conditions;
mod describe;
mod digest;
mod event;
mod levers;
mod log;
mod orders;
mod pieces;
mod policy;
mod position;
mod rules;
mod spec;
mod state;
mod system;
mod view;

pub use board::{Leader, Leaders, Team, Teams};
pub use event::{Manner, Setback};
pub use orders::{Action, Activation, Actor, Arrival, Deed, March, Order, Pace, Pips, Provocation, Reaction};
pub use policy::Policy;
pub use sandtable_geometry::Set;
pub use sandtable_geometry::plane::Point;
pub use spec::INCH;
pub use system::{ChainOfCommand, entry};
pub use view::{Unit, View};

#[cfg(test)]
mod tests;
