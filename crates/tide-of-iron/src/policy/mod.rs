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
use sandtable_input::Result;
use std::sync::Arc;
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

/// What all heuristic players on one board have in common.
pub struct Shared {
    goals: Arc<Goals>,
    odds: Arc<Odds>,
}

impl Player {
    pub fn new(board: &Board, side: Side, file: PolicyFile) -> Result<Player> {
        let (table, name) = if side == ATTACKER { (file.allied, "allied") } else { (file.german, "german") };
        let Some(doctrine) = sandtable_input::doctrine_of(&file.kind, table, name)? else {
            return Ok(Player::Random);
        };
        let Shared { goals, odds } = board.shared.get_or_init(|| Shared {
            goals: Arc::new(Goals::new(board)),
            odds: Arc::new(Odds::new(board.dice.defence.0)),
        });
        Ok(Player::Heuristic(Box::new(Study::new(board, side, doctrine, goals.clone(), odds.clone()))))
    }

    /// His policy for one thread.
    pub fn policy(&self) -> Box<dyn Policy + '_> {
        match self {
            Player::Random => Box::new(random::Random),
            Player::Heuristic(study) => Box::new(commander::Commander::new(study)),
        }
    }
}
