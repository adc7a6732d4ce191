//! The built-in players. They reach the game through [`super::view::View`] alone, and read the map and the
//! conditions of victory, so they play scenarios that they have never seen.

mod aims;
mod commander;
mod deploy;
mod doctrine;
mod duties;
mod firefight;
mod goals;
mod intelligence;
mod march;
mod odds;
mod posts;
mod random;
mod reasons;
mod study;

use super::board::{ATTACKER, Board};
use super::view::Policy;
pub use doctrine::PolicyFile;
use goals::Goals;
pub use odds::Odds;
use sandtable_core::Side;
use sandtable_input::{Inputs, Node, Result};
use std::sync::Arc;
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    pub fn pair(files: [&Node; 2], board: &Board) -> Result<[Player; 2]> {
        let goals = Arc::new(Goals::new(board));
        let odds = Arc::new(Odds::new(board.dice.defence.0));
        let player = |side: Side| {
            let file: PolicyFile = Inputs::body(files[side]).read()?;
            let table = if side == ATTACKER { (file.allied, "allied") } else { (file.german, "german") };
            Ok(match sandtable_input::doctrine_of(&file.kind, table.0, table.1)? {
                None => Player::Random,
                Some(doctrine) => Player::Heuristic(Box::new({
                    Study::new(board, side, doctrine, goals.clone(), odds.clone())
                })),
            })
        };
        Ok([player(Side::First)?, player(Side::Second)?])
    }

    /// The player for one thread.
    pub fn seat(&self) -> Box<dyn Policy + '_> {
        match self {
            Player::Random => Box::new(random::Random),
            Player::Heuristic(study) => Box::new(commander::Commander::new(study)),
        }
    }
}
