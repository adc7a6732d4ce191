//! The built-in players. They reach the game through [`super::view::Hq`] alone, and read the board
//! and the victory conditions, so they play scenarios that they have never seen.

mod advance;
mod appraisal;
mod commander;
mod defensive;
mod deploy;
mod doctrine;
mod firefight;
mod gunnery;
mod long_guns;
mod march;
mod odds;
mod offensive;
mod plan;
mod posts;
mod random;
mod random_command;
mod reasons;
mod route;
mod storm;
mod study;
mod tactician;

use super::board::{Board, Means};
use super::view::Policy;
pub use doctrine::PolicyFile;
pub use plan::Context;
use sandtable_core::Side;
use sandtable_input::{Inputs, Node, PolicyKind, Result, plan_for};
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    /// Both sides' players.
    pub fn pair(files: [&Node; 2], board: &mut Board, mut context: Context) -> Result<[Player; 2]> {
        // Plans add places to the board, so both are read before either player studies it.
        let mut read = |side: Side| {
            let file: PolicyFile = Inputs::body(files[side]).read()?;
            let plan = plan_for(&file.plans, context.scenario, &board.armies[side].id, context.doubts)
                .map_or(Ok(Vec::new()), |sheets| plan::read(sheets, board, side, &mut context));
            plan.map(|plan| (side, file, plan))
        };
        let first = read(Side::First)?;
        let second = read(Side::Second)?;
        let board = &*board;
        let player = |(side, file, plan): (Side, PolicyFile, _)| match *file.kind {
            PolicyKind::Random => {
                // The rules ask for these, and must not have to work them out in a playout.
                for means in Means::DRIVING {
                    board.destinations(side, means).for_each(|place| _ = board.drive(place, side, means));
                }
                Ok(Player::Random)
            }
            PolicyKind::Heuristic => {
                Study::new(&file, plan, board, side).map(|study| Player::Heuristic(Box::new(study)))
            }
        };
        let (first, second) = rayon::join(|| player(first), || player(second));
        Ok([first?, second?])
    }

    /// The player for one thread.
    pub fn seat<'a>(&'a self, board: &'a Board) -> Box<dyn Policy + 'a> {
        match self {
            Player::Random => Box::new(random::Random::new(board)),
            Player::Heuristic(study) => Box::new(tactician::Tactician::new(board, study)),
        }
    }
}
