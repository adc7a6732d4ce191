//! The built-in players. They reach the game through [`super::view::Hq`] alone, and read the board
//! and the victory conditions, so they play scenarios that they have never seen.

mod advance;
mod deploy;
mod doctrine;
mod firefight;
mod gunnery;
mod march;
mod odds;
mod posts;
mod random;
mod route;
mod storm;
mod study;
mod tactician;

use super::board::Board;
use super::view::Policy;
use crate::engine::Side;
use crate::input::{Inputs, Node, Result};
use doctrine::{Kind, PolicyFile};
use study::Study;

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player {
    Random,
    Heuristic(Box<Study>),
}

impl Player {
    /// `scenario` is the id by which the file's plans know the scenario.
    pub fn new(
        file: &Node,
        scenario: &str,
        board: &Board,
        side: Side,
        warnings: &mut Vec<String>,
    ) -> Result<Player> {
        let file: PolicyFile = Inputs::body(file).read()?;
        if !file.plans.is_empty() && file.plan(scenario).is_none() {
            let (name, ids) =
                (&board.armies[side].id, file.plans.keys().cloned().collect::<Vec<_>>().join(", "));
            warnings.push(format!("the {name} policy has no plan for the scenario id `{scenario}`, only for {ids}, so it makes its own"));
        }
        Ok(match *file.kind {
            Kind::Random => Player::Random,
            Kind::Heuristic => Player::Heuristic(Box::new(Study::new(&file, scenario, board, side)?)),
        })
    }

    /// The player for one thread.
    pub fn seat<'a>(&'a self, board: &'a Board) -> Box<dyn Policy + 'a> {
        match self {
            Player::Random => Box::new(random::Random::new(board)),
            Player::Heuristic(study) => Box::new(tactician::Tactician::new(board, study)),
        }
    }
}
