//! From a policy's file to the built-in player that it describes.

use super::general::General;
use super::random::Random;
use super::searching::Searching;
use super::strategy::Strategy;
use super::{Policy, PolicyFile};
use crate::board::{ALLIED, Board, GERMAN};
use sandtable_core::{Choices, Search, SearchBudget, Side};
use sandtable_input::{Diagnostics, doctrine_of, plan_for};

/// A checked policy file, with all that it works out before play. All threads share it.
pub struct Player {
    /// `None` plays at random.
    pub(super) strategy: Option<Strategy>,
    /// Where it searches: how much, and the enemy that it imagines.
    search: Option<(SearchBudget, Box<Player>)>,
}

impl Player {
    pub(crate) fn new(
        file: &PolicyFile,
        choices: &Choices,
        board: &Board,
        side: Side,
        faults: &mut Diagnostics,
    ) -> Option<Player> {
        let mut player = Player::without_search(file, choices, board, side, faults)?;
        if let Some(search) = file.search {
            let enemy = Player::without_search(file, &Choices::default(), board, side.enemy(), faults)?;
            player.search = Some((search.budget(), Box::new(enemy)));
        }
        Some(player)
    }

    fn without_search(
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
        let Some(doctrine) = faults.keep(doctrine)? else {
            return Some(Player { strategy: None, search: None });
        };
        let plans = plan_for(&file.plans, &board.id, &board.roster.armies[side].id, faults);
        let plan = plans
            .and_then(|plans| if side == ALLIED { plans.allied.as_ref() } else { plans.german.as_ref() });
        Some(Player {
            strategy: Some(Strategy::new(doctrine, choices, plan, board, side, faults)?),
            search: None,
        })
    }

    /// The policy for one thread.
    pub(crate) fn policy<'a>(&'a self, board: &'a Board, side: Side) -> Box<dyn Policy + 'a> {
        let general = self.general(board, side);
        let Some((budget, enemy)) = &self.search else { return general };
        let policies = Side::BOTH.map(|each| if each == side { self } else { enemy }.general(board, each));
        Box::new(Searching { general, search: Search::new(board, &board.layout, side, *budget, policies) })
    }

    fn general<'a>(&'a self, board: &'a Board, side: Side) -> Box<dyn Policy + 'a> {
        match &self.strategy {
            None => Box::new(Random::new(side)),
            Some(strategy) => Box::new(General::new(board, strategy)),
        }
    }
}
