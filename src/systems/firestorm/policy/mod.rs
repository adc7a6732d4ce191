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
use crate::engine::Side;
use crate::input::{Doubts, Inputs, Node, Result, plan_for};
pub use doctrine::PolicyFile;
#[cfg(test)]
pub use odds::{Odds, SURE};
use study::Study;

pub type Player = crate::input::Player<Study>;

impl Player {
    /// `scenario` is the id that plans are filed under.
    pub fn new(
        file: &Node,
        board: &Board,
        side: Side,
        scenario: &str,
        doubts: &mut Doubts,
    ) -> Result<Player> {
        let file: PolicyFile = Inputs::body(file).read()?;
        let table =
            if side == ALLIED { (file.allied.as_ref(), "allied") } else { (file.german.as_ref(), "german") };
        Player::from_table(&file.kind, table, |doctrine| {
            let plans = plan_for(&file.plans, scenario, &board.roster.armies[side].id, doubts);
            let plan = plans
                .and_then(|plans| if side == ALLIED { plans.allied.as_ref() } else { plans.german.as_ref() });
            Study::new(doctrine, plan, board, side)
        })
    }

    /// The player for one thread.
    pub fn seat<'a>(&'a self, board: &Board, side: Side) -> Box<dyn Policy + 'a> {
        match self {
            Player::Random => Box::new(random::Random::new(side)),
            Player::Heuristic(study) => Box::new(general::General::new(board, study)),
        }
    }
}
