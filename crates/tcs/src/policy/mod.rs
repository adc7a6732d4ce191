//! The built-in players. They reach the game through [`super::view::Hq`] alone, and read the board
//! and the victory conditions, so they play scenarios that they have never seen.

mod advance;
mod aims;
mod appraisal;
mod commander;
mod contacts;
mod danger;
mod defensive;
mod deploy;
mod doctrine;
mod errands;
mod firefight;
mod gunnery;
mod heading;
mod holding;
mod long_guns;
mod lulls;
mod march;
mod mortars;
mod odds;
mod offensive;
mod pacing;
mod pathfinder;
mod place_notes;
mod plan;
mod posts;
mod preferences;
mod random;
mod random_command;
mod reasons;
mod recall;
mod salvo;
mod screens;
mod storm;
mod study;
mod tactician;

use super::board::{Board, Means};
use super::view::Policy;
pub use doctrine::PolicyFile;
pub use preferences::offered;
use sandtable_core::{Choices, Diagnostics, Side};
use sandtable_input::{PolicyKind, plan_for};
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    pub(crate) fn new(
        board: &Board,
        side: Side,
        file: PolicyFile,
        choices: &Choices,
        faults: &mut Diagnostics,
    ) -> Option<Player> {
        let sheets = plan_for(&file.plans, &board.id, &board.armies[side].id, faults);
        let plan = sheets.map_or(Some(Vec::new()), |sheets| plan::read(sheets, board, side, faults));
        match *file.kind {
            PolicyKind::Random => {
                // The rules ask for these, and must not have to work them out in a playout.
                for means in Means::DRIVING.into_iter().filter(|&means| board.drives_by(side, means)) {
                    board.places.numbers().for_each(|place| _ = board.drive(place, side, means));
                }
                plan.map(|_| Player::Random)
            }
            PolicyKind::Heuristic => {
                let doctrine = file.doctrine(side, board.role(side), faults)?;
                Some(Player::Heuristic(Box::new(Study::new(board, side, doctrine, choices, plan?))))
            }
        }
    }

    /// Its policy for one thread.
    pub(crate) fn policy<'a>(&'a self, board: &'a Board) -> Box<dyn Policy + 'a> {
        match self {
            Player::Random => Box::new(random::Random::new(board)),
            Player::Heuristic(study) => Box::new(tactician::Tactician::new(board, study)),
        }
    }
}
