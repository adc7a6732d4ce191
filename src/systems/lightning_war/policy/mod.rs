//! The built-in artillery officers. They reach the game through [`super::view::View`] alone, and read their own
//! troops' routes and their reports, so they play scenarios that they have never seen.

mod calls;
mod doctrine;
mod officer;
mod plot;
mod random;
mod reasons;
mod study;
mod targets;

use super::board::Board;
use super::view::Policy;
use crate::engine::Side;
use crate::input::{Inputs, Node, PolicyKind, Result};
pub use doctrine::PolicyFile;
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    pub fn new(file: &Node, board: &Board, side: Side) -> Result<Player> {
        let file: PolicyFile = Inputs::body(file).read()?;
        if *file.kind == PolicyKind::Random {
            return Ok(Player::Random);
        }
        let (doctrine, table) = [(file.attacker, "attacker"), (file.defender, "defender")][side];
        let missing =
            || file.kind.place.error(format!("a heuristic policy for this side needs a table `{table}`"));
        Ok(Player::Heuristic(Box::new(Study::new(board, side, doctrine.ok_or_else(missing)?))))
    }

    /// The player for one thread.
    pub fn seat(&self) -> Box<dyn Policy + '_> {
        match self {
            Player::Random => Box::new(random::Random),
            Player::Heuristic(study) => Box::new(officer::Officer::new(study)),
        }
    }
}
