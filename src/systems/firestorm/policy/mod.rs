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
use crate::input::{Doubts, Inputs, Node, PolicyKind, Result, plan_for};
pub use doctrine::PolicyFile;
#[cfg(test)]
pub use odds::{Odds, SURE};
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random(Side),
    Heuristic(Box<Study>),
}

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
        if *file.kind == PolicyKind::Random {
            return Ok(Player::Random(side));
        }
        let (doctrine, table) =
            if side == ALLIED { (&file.allied, "allied") } else { (&file.german, "german") };
        let missing =
            || file.kind.place.error(format!("a heuristic policy for this side needs a table `{table}`"));
        let plans = plan_for(&file.plans, scenario, &board.roster.armies[side].id, doubts);
        let plan = plans
            .and_then(|plans| if side == ALLIED { plans.allied.as_ref() } else { plans.german.as_ref() });
        Ok(Player::Heuristic(Box::new(Study::new(
            doctrine.as_ref().ok_or_else(missing)?,
            plan,
            board,
            side,
        )?)))
    }

    /// The player for one thread.
    pub fn seat<'a>(&'a self, board: &Board) -> Box<dyn Policy + 'a> {
        match self {
            Player::Random(side) => Box::new(random::Random::new(*side)),
            Player::Heuristic(study) => Box::new(general::General::new(board, study)),
        }
    }
}
