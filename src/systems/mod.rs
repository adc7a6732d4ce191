//! The rule systems. None imports another.

pub mod chain_of_command;
pub mod firestorm;
pub mod lightning_war;
pub mod plug_in;
pub mod tcs;
pub mod tide_of_iron;
