//! From a policy's file to the built-in player that it describes.

use super::general::General;
use super::random::Random;
use super::strategy::Strategy;
use super::{Policy, PolicyFile};
use crate::board::{ALLIED, Board, GERMAN};
use sandtable_core::{Choices, Side};
use sandtable_input::{Diagnostics, doctrine_of, plan_for};

/// A checked policy file, with all that it works out before play. All threads share it.
pub struct Player {
    /// `None` plays at random.
    pub(super) strategy: Option<Strategy>,
}

impl Player {
    pub(crate) fn new(
        file: &PolicyFile,
        choices: &Choices,
        board: &Board,
        side: Side,
        faults: &mut Diagnostics,
    ) -> Option<Player> {
        let doctrine = match side {
            ALLIED => doctrine_of(&file.kind, file.allied.as_ref(), "allied"),
            GERMAN => doctrine_of(&file.kind, file.german.as_ref(), "german"),
        };
        let Some(doctrine) = faults.keep(doctrine)? else { return Some(Player { strategy: None }) };
        let plans = plan_for(&file.plans, &board.id, &board.roster.armies[side].id, faults);
        let plan = plans
            .and_then(|plans| if side == ALLIED { plans.allied.as_ref() } else { plans.german.as_ref() });
        Some(Player { strategy: Some(Strategy::new(doctrine, choices, plan, board, side, faults)?) })
    }

    /// The policy for one thread.
    pub(crate) fn policy<'a>(&'a self, board: &'a Board, side: Side) -> Box<dyn Policy + 'a> {
        match &self.strategy {
            None => Box::new(Random::new(side)),
            Some(strategy) => Box::new(General::new(board, strategy)),
        }
    }
}
