//! Chain of Command: teams and their leaders on a table measured in inches, in phases that command dice rule.

#![allow(missing_docs)]

mod audit;
mod board;
mod columns;
mod describe;
mod event;
mod game;
mod log;
mod orders;
mod pieces;
pub mod plug_in;
mod policy;
mod rules;
mod spec;
mod state;
mod view;

use game::Battle;
use sandtable_core::{Game, Host};
use sandtable_input::{FileKind, Inputs, Result, Schemas, System, Warnings};

pub struct ChainOfCommand;

impl System for ChainOfCommand {
    fn name(&self) -> &'static str {
        "chain-of-command"
    }

    fn compile(&self, inputs: &Inputs, doubts: &mut Warnings) -> Result<Box<dyn Game>> {
        Ok(Box::new(Host(Battle::new(inputs, doubts)?)))
    }

    fn describe(&self, kind: FileKind, schemas: &mut Schemas) {
        match kind {
            FileKind::Scenario => schemas.add::<spec::Spec>(),
            FileKind::Policy => schemas.add::<policy::PolicyFile>(),
        }
    }
}

#[cfg(test)]
mod tests;
