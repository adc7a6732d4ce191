//! The artillery officer's trait, and the built-in officers. They reach the game through a [`View`] alone, and read
//! their own troops' routes and their reports, so they play scenarios that they have never seen.

mod briefing;
mod calls;
mod doctrine;
mod friends;
mod gun;
mod line;
mod officer;
mod plot;
mod random;
mod reasons;
mod targets;
mod vantages;

pub(crate) use briefing::offered;
pub use doctrine::PolicyFile;

use crate::board::{Batteries, Battery, Board, Unit};
use crate::orders::{Line, Order};
use crate::spec::Band;
use crate::view::View;
use briefing::Briefing;
use sandtable_core::{Choices, Dice, DynClone, Side, no_fallback};
use sandtable_geometry::plane::Point;
use sandtable_input::{Result, doctrine_of, table_for};

/// One side's artillery officer. His `dice` are his own, and not the game's.
///
/// Each decision that a policy does not make goes to its [`fallback`](Policy::fallback). An illegal answer is refused
/// and counted, and a policy that answers without end is an error. A policy must be `Clone`, so that a game can be copied.
pub trait Policy: DynClone {
    /// The policy that makes the decisions which this one leaves, such as the `best` that it was made with.
    fn fallback(&mut self) -> &mut dyn Policy {
        no_fallback()
    }

    /// A game begins. Only a built-in policy plays a second one, so only that has anything to forget.
    fn start_playout(&mut self) {}

    /// The game goes on from a position, after a set-up that he has been asked about. He has seen none of its turns.
    /// It does not go to the fallback, unless a policy passes it on.
    fn take_up(&mut self, _view: View) {}

    /// Puts the units of a force that starts at a point in order, from its own left to its right.
    fn line_up(&mut self, view: View, start: Point, line: &mut [Unit], dice: &mut Dice) {
        self.fallback().line_up(view, start, line, dice);
    }

    /// The range band for the asset that a battery leads, where the scenario leaves it open. The shorter the range, the
    /// more accurate the fire, and the easier it is to answer.
    fn band(&mut self, view: View, battery: Battery, dice: &mut Dice) -> Band {
        self.fallback().band(view, battery, dice)
    }

    /// Where in [`View::start_zone`] an observer or a gun's crew starts. A point outside it becomes its middle.
    fn post(&mut self, view: View, unit: Unit, dice: &mut Dice) -> Point {
        self.fallback().post(view, unit, dice)
    }

    /// Before play, a side that may plan is asked for lines until it has no more.
    fn plot(&mut self, view: View, dice: &mut Dice) -> Option<Line> {
        self.fallback().plot(view, dice)
    }

    /// In each artillery phase, a side is asked for orders until it has no more. Each is obeyed before the next is asked for.
    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        self.fallback().order(view, dice)
    }

    /// Which of the batteries that are `able` answer the enemy's, of which the number `firing` have just fired.
    fn replies(&mut self, view: View, able: Batteries, firing: u32, dice: &mut Dice) -> Batteries {
        self.fallback().replies(view, able, firing, dice)
    }

    /// Why he decided as he last did, for a replay.
    fn explain(&self) -> Option<String> {
        None
    }
}

dyn_clone::clone_trait_object!(Policy);

/// A checked policy file, with all that it works out before play. All threads share it.
pub struct Player {
    /// A random player has none.
    briefing: Option<Briefing>,
}

impl Player {
    pub(crate) fn new(file: &PolicyFile, choices: &Choices, board: &Board, side: Side) -> Result<Player> {
        let tables = [file.attacker, file.defender];
        let table = table_for(&tables, side, board.role(side));
        let doctrine = doctrine_of(&file.kind, tables[table], ["attacker", "defender"][table])?;
        Ok(Player { briefing: doctrine.map(|doctrine| Briefing::new(board, side, doctrine, choices)) })
    }

    /// Its policy for one thread.
    pub(crate) fn policy(&self) -> Box<dyn Policy + '_> {
        match &self.briefing {
            None => Box::new(random::Random),
            Some(briefing) => Box::new(officer::Officer::new(briefing)),
        }
    }
}
