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
use crate::engine::Side;
use crate::input::{Inputs, Node, PolicyKind, Result};
pub use doctrine::PolicyFile;
use goals::Goals;
pub use odds::Odds;
use std::sync::Arc;
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    pub fn pair(files: [&Node; 2], board: &Board) -> Result<[Player; 2]> {
        let (goals, odds) = (Arc::new(Goals::new(board)), Arc::new(Odds::new(board.dice.defence.0)));
        let player = |side: Side| {
            let file: PolicyFile = Inputs::body(files[side]).read()?;
            if *file.kind == PolicyKind::Random {
                return Ok(Player::Random);
            }
            let (doctrine, table) =
                if side == ATTACKER { (file.allied, "allied") } else { (file.german, "german") };
            let doctrine = doctrine.ok_or_else(|| {
                file.kind.place.error(format!("a heuristic policy for this side needs a table `{table}`"))
            })?;
            Ok(Player::Heuristic(Box::new(Study::new(board, side, doctrine, goals.clone(), odds.clone()))))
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
