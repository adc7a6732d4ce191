//! The Tactical Combat Series: platoons and single vehicles on hexes, in turns of twenty minutes.

#![allow(missing_docs)]

mod audit;
mod board;
mod columns;
mod conditions;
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
mod staff;
mod state;
mod view;

use game::Battle;
use sandtable_core::{Game, Host};
use sandtable_input::{FileKind, Inputs, Result, Schemas, System, Warnings};

pub struct Tcs;

impl System for Tcs {
    fn name(&self) -> &'static str {
        "tcs"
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
