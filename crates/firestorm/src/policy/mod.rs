//! The built-in players. They reach the game through [`super::view::View`] alone, and read the map
//! and its VP, so they play campaigns that they have never seen.

mod attack;
mod commit;
mod doctrine;
mod general;
mod ground;
mod odds;
mod pockets;
mod posts;
mod random;
mod reasons;
mod redeploy;
mod study;
mod worth;

use super::board::{ALLIED, Board};
use super::view::Policy;
pub use doctrine::PolicyFile;
#[cfg(test)]
pub use odds::{Odds, SURE};
use sandtable_core::Side;
use sandtable_input::{Diagnostics, Result, plan_for};
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    pub fn new(file: &PolicyFile, board: &Board, side: Side, faults: &mut Diagnostics) -> Result<Player> {
        let table =
            if side == ALLIED { (file.allied.as_ref(), "allied") } else { (file.german.as_ref(), "german") };
        Ok(match sandtable_input::doctrine_of(&file.kind, table.0, table.1)? {
            None => Player::Random,
            Some(doctrine) => Player::Heuristic(Box::new({
                let plans = plan_for(&file.plans, &board.id, &board.roster.armies[side].id, faults);
                let plan = plans.and_then(|plans| {
                    if side == ALLIED { plans.allied.as_ref() } else { plans.german.as_ref() }
                });
                Study::new(doctrine, plan, board, side)?
            })),
        })
    }

    /// The player for one thread.
    pub fn policy<'a>(&'a self, board: &Board, side: Side) -> Box<dyn Policy + 'a> {
        match self {
            Player::Random => Box::new(random::Random::new(side)),
            Player::Heuristic(study) => Box::new(general::General::new(board, study)),
        }
    }
}
