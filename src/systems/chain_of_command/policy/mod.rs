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
use crate::engine::Side;
use crate::input::{Inputs, Node, Result};
pub use doctrine::PolicyFile;
use study::Study;

pub type Player = crate::input::Player<Study>;

impl Player {
    pub fn new(file: &Node, board: &Board, side: Side) -> Result<Player> {
        let file: PolicyFile = Inputs::body(file).read()?;
        let table = [(file.attacker, "attacker"), (file.defender, "defender")][side];
        Player::from_table(&file.kind, table, |doctrine| Ok(Study::new(board, side, doctrine)))
    }

    /// The player for one thread.
    pub fn seat(&self) -> Box<dyn Policy + '_> {
        match self {
            Player::Random => Box::new(random::Random),
            Player::Heuristic(study) => Box::new(commander::Commander::new(study)),
        }
    }
}
