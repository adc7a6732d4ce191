//! The built-in players. They reach the game through [`super::view::View`] alone, and read the map and the
//! conditions of victory, so they play scenarios that they have never seen.

mod actor;
mod aims;
mod appraisal;
mod column;
mod commander;
mod costs;
mod course;
mod danger;
mod deploy;
mod doctrine;
mod duties;
mod firefight;
mod goals;
mod heuristic;
mod intelligence;
mod lulls;
mod march;
mod odds;
mod posts;
mod random;
mod reasons;
mod shots;
mod sites;
mod survey;
mod targets;
mod temper;
mod trail;
mod walker;
mod ways;

use super::board::Board;
use super::view::Policy;
pub(crate) use doctrine::PolicyFile;
use heuristic::Heuristic;
use sandtable_core::{Choices, Side};
use sandtable_input::{Result, doctrine_of, table_for};
pub(crate) use survey::Survey;

/// A checked policy file, with all that it works out before play. All threads share it.
pub struct Player {
    /// `None` plays at random.
    heuristic: Option<Heuristic>,
}

impl Player {
    pub(crate) fn new(board: &Board, side: Side, file: PolicyFile, choices: &Choices) -> Result<Player> {
        let tables = [file.allied, file.german];
        let table = table_for(&tables, side, board.role(side));
        let doctrine = doctrine_of(&file.kind, tables[table], ["allied", "german"][table])?;
        Ok(Player { heuristic: doctrine.map(|doctrine| Heuristic::new(board, side, doctrine, choices)) })
    }

    /// His policy for one thread.
    pub(crate) fn policy(&self) -> Box<dyn Policy + '_> {
        match &self.heuristic {
            None => Box::new(random::Random),
            Some(heuristic) => Box::new(commander::Commander::new(heuristic)),
        }
    }
}
