//! The trait that makes a side's decisions, and the built-in players. They read the table through a [`View`], so they
//! play scenarios that they have never seen.

mod agenda;
mod commander;
mod deploy;
mod detours;
mod doctrine;
mod firefight;
mod goals;
mod halts;
mod heuristic;
mod jams;
mod lanes;
mod leaders;
mod march;
mod nearest;
mod objectives;
mod ordering;
mod random;
mod reasons;
mod recall;
mod reserves;
mod spending;
mod stage;
mod targets;
mod weighing;
mod withdrawal;

pub use doctrine::PolicyFile;
pub(crate) use lanes::offered;

use crate::board::Board;
use crate::event::Setback;
use crate::orders::{Activation, Deed, Order, Pips, Provocation, Reaction};
use crate::view::{Legal, View};
use heuristic::Heuristic;
use sandtable_core::{Choices, Dice, DynClone, Side, no_fallback};
use sandtable_input::{Result, doctrine_of, table_for};

/// One side's player. His `dice` are his own, and not the game's.
///
/// Each decision is left to [`Policy::fallback`] unless it is overridden. An illegal answer is counted as refused, and
/// then stands for `None`.
pub trait Policy: DynClone {
    /// The policy that makes the decisions which this one does not. By default there is none.
    fn fallback(&mut self) -> &mut dyn Policy {
        no_fallback()
    }

    /// Forgets the last game. A policy that is made afresh for each playout has no need of it.
    fn start_playout(&mut self) {}

    /// How far east to put the next jump-off point on his table edge.
    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        self.fallback().place_point(view, dice)
    }

    /// The next thing to do with a hand, of whose dice `pips` are left. `None` ends the hand.
    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        self.fallback().deed(view, hand, pips, dice)
    }

    /// The next order of one who has been activated. `None` ends the activation.
    fn order(&mut self, view: View, activation: Activation, dice: &mut Dice) -> Option<Order> {
        self.fallback().order(view, activation, dice)
    }

    /// [`Policy::order`], with the rules' check of it. An illegal order sets `is_refused`. A built-in player checks his
    /// orders as he chooses them, and this spares him a second check.
    #[doc(hidden)]
    fn legal_order(
        &mut self,
        view: View,
        activation: Activation,
        dice: &mut Dice,
        is_refused: &mut bool,
    ) -> Option<Legal> {
        let legal = view.check(activation, self.order(view, activation, dice)?);
        *is_refused = legal.is_none();
        legal
    }

    /// The next answer to an enemy. He is asked while he may buy one, or has teams on overwatch that see the enemy.
    fn react(&mut self, view: View, provocation: Provocation, dice: &mut Dice) -> Option<Reaction> {
        self.fallback().react(view, provocation, dice)
    }

    /// Whether to spend a Chain of Command die in place of a morale roll.
    fn skips_roll(&mut self, view: View, setback: Setback, dice: &mut Dice) -> bool {
        self.fallback().skips_roll(view, setback, dice)
    }

    /// Why he decided as he last did, for a replay.
    fn explain(&self, _view: View) -> Option<String> {
        None
    }
}

dyn_clone::clone_trait_object!(Policy);

/// A checked policy file. All threads share it.
pub struct Player {
    /// A random player has none.
    heuristic: Option<Heuristic>,
}

impl Player {
    pub(crate) fn new(file: PolicyFile, choices: &Choices, board: &Board, side: Side) -> Result<Player> {
        let tables = [file.attacker, file.defender];
        let role = table_for(&tables, side, board.stakes.role(side));
        let doctrine = doctrine_of(&file.kind, tables[role], ["attacker", "defender"][role])?;
        Ok(Player {
            heuristic: doctrine.map(|doctrine| Heuristic::new(board, side, role, doctrine, choices)),
        })
    }

    /// Its policy for one thread.
    pub(crate) fn policy<'a>(&'a self, board: &'a Board, side: Side) -> Box<dyn Policy + 'a> {
        match &self.heuristic {
            None => Box::new(random::Random),
            Some(heuristic) => Box::new(commander::Commander::new(heuristic, board.survey(side))),
        }
    }
}
