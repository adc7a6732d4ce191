//! What a side is asked, and the built-in players. They read the map and its VP, so they play campaigns that they
//! have never seen.

mod attack;
mod commit;
mod doctrine;
mod evaluation;
mod forces;
mod general;
mod ground;
mod landings;
mod outlook;
mod player;
mod pockets;
mod posts;
mod random;
mod ranking;
mod reasons;
mod redeploy;
mod scoreboard;
mod search;
mod searching;
mod shares;
mod shortlist;
mod stacks;
mod stakes;
mod strategy;

pub(crate) use doctrine::PolicyFile;
pub(crate) use player::Player;

use crate::orders::{Arrow, Decision, Force, Move};
use crate::sets::{Sector, Sectors, Units};
use crate::view::View;
use sandtable_core::{Dice, DynClone, no_fallback};

/// One side's general. Each decision that it does not override goes to its [`fallback`](Policy::fallback).
///
/// Its `dice` are its own, and not the game's. An illegal answer is refused and counted, and the rules then do the
/// least that they allow.
pub trait Policy: DynClone {
    /// The policy that makes the decisions that this one leaves, which is usually `best`.
    fn fallback(&mut self) -> &mut dyn Policy {
        no_fallback()
    }

    /// A game starts. Only a built-in policy plays more than one game, so no other needs this.
    fn start_game(&mut self) {}

    /// Places an arrow into one of `targets`. [`View::arrows`] lists the legal ones, of which there is at least
    /// one, and `None` is illegal.
    fn attack(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        self.fallback().attack(view, targets, dice)
    }

    /// Picks one of [`View::forces`]. The attacker commits first, and the defender is told that strength as `against`.
    fn commit(&mut self, view: View, arrow: Arrow, against: Option<i32>, dice: &mut Dice) -> Force {
        self.fallback().commit(view, arrow, against, dice)
    }

    /// Picks one of several `refuges` for the units in a lost sector. `None` is illegal.
    fn retreat(&mut self, view: View, from: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.fallback().retreat(view, from, refuges, dice)
    }

    /// Picks the units that follow a victory into `to`, up to [`View::advance_limit`]. Those that `fought` go
    /// before any other.
    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, dice: &mut Dice) -> Units {
        self.fallback().advance(view, from, to, fought, dice)
    }

    /// May send one of `units` into one of `targets` beside it, if [`View::can_pay_to_exploit`] allows.
    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        self.fallback().exploit(view, units, targets, dice)
    }

    /// Picks one of `beaches` for an Allied Mulberry. `None` is illegal.
    fn site_mulberry(&mut self, view: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.fallback().site_mulberry(view, beaches, dice)
    }

    /// Lands one of [`View::afloat`] on one of its [`View::landing_beaches`]. The Allies are asked until they
    /// answer `None` or all have landed.
    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.fallback().land(view, dice)
    }

    /// Moves one of [`View::unmoved`] to another sector in its [`View::reach`] that has [`View::room`]. It is
    /// asked until it answers `None`.
    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.fallback().next_move(view, dice)
    }

    /// Why it has just decided so. Only a replay asks.
    fn explain(&self, _view: View, _decision: Decision) -> Option<String> {
        None
    }
}

dyn_clone::clone_trait_object!(Policy);
