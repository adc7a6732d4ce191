//! Firestorm, as its Generals Game: divisions on a map of sectors, whose battles are settled by dice.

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
mod sets;
mod single;
mod spec;
mod state;
mod view;

use sandtable_core::{Game, Host};
use sandtable_input::{FileKind, Inputs, Node, Result, Schemas, System, Warnings};
use spec::Kind;

pub struct Firestorm;

impl System for Firestorm {
    fn name(&self) -> &'static str {
        "firestorm"
    }

    fn compile(&self, inputs: &Inputs, doubts: &mut Warnings) -> Result<Box<dyn Game>> {
        Ok(match inputs.scenario.get("kind").map_or(Ok(Kind::Campaign), Node::read)? {
            Kind::Campaign => Box::new(Host(game::Campaign::new(inputs, doubts)?)),
            Kind::Battle => Box::new(single::SingleBattle::new(inputs)?),
        })
    }

    fn describe(&self, kind: FileKind, schemas: &mut Schemas) {
        match kind {
            FileKind::Scenario => {
                schemas.add::<spec::Spec>();
                schemas.add::<spec::BattleSpec>();
            }
            FileKind::Policy => schemas.add::<policy::PolicyFile>(),
        }
    }
}

#[cfg(test)]
mod tests;
