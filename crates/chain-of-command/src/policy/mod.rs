//! The built-in players. They reach the game through [`super::view::View`] alone, and read the table, so they play
//! scenarios that they have never seen.

mod commander;
mod deploy;
mod doctrine;
mod firefight;
mod march;
mod random;
mod reasons;
mod reserves;
mod study;

use super::board::Board;
use super::view::Policy;
pub use doctrine::PolicyFile;
use sandtable_core::Side;
use sandtable_input::Result;
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    pub fn new(file: PolicyFile, board: &Board, side: Side) -> Result<Player> {
        let table = [(file.attacker, "attacker"), (file.defender, "defender")][side];
        Ok(match sandtable_input::doctrine_of(&file.kind, table.0, table.1)? {
            None => Player::Random,
            Some(doctrine) => Player::Heuristic(Box::new(Study::new(board, side, doctrine))),
        })
    }

    /// The player for one thread.
    pub fn policy(&self) -> Box<dyn Policy + '_> {
        match self {
            Player::Random => Box::new(random::Random),
            Player::Heuristic(study) => Box::new(commander::Commander::new(study)),
        }
    }
}
