//! How far a fit has come, and what that says of how to go on.

use super::arena::Played;
use super::matrix::Matrix;
use super::merit::Merit;
use super::results::{Fit, Round};
use super::space::Member;
use sandtable_core::Side;
use serde::{Deserialize, Serialize};

/// The most policies that a side keeps.
const MOST_MEMBERS: usize = 56;
/// While answers to the mixes are still being found, the matrix is solved with a tolerance of this share of its
/// guesswork, within bounds.
const TOLERANCE_TO_GUESSWORK: f64 = 0.25;
const LEAST_TOLERANCE: f64 = 0.003;
const MOST_TOLERANCE: f64 = 0.035;
/// A gain that is surely over this is an answer to a mix.
const SURE_GAIN: f64 = 0.02;
/// With more guesswork than this, a search often misses the answer that there is, so one counts for so many rounds.
const MUCH_GUESSWORK: f64 = 0.05;
const REMEMBERED_ROUNDS: usize = 6;
/// A fit has settled after so many quiet rounds running.
pub(super) const QUIET_ROUNDS: usize = 2;

/// How far a fit has come. It is all that the next round needs, so a fit can go on from the cache.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Course {
    /// By side. The shares are those of the last round.
    pub members: [Vec<Member>; 2],
    pub matrix: Matrix,
    pub merit: Merit,
    /// By side: the better of its last responses, and the last that its explorer found.
    pub leaders: [Option<Member>; 2],
    pub explorers: [Option<Member>; 2],
    pub rounds: Vec<Round>,
    /// The number that the first round's policies have in their names.
    pub first_round: u64,
    /// It did not start from players that had settled.
    began_open: bool,
    /// [`Matrix::guesswork`], for the last mixes.
    pub guesswork: f64,
    pub playouts: u64,
    /// Its work so far, in playouts.
    pub spent: u64,
}

impl Course {
    /// `opening` are some games between these members.
    pub fn new(members: [Vec<Member>; 2], opening: &[Played], origin: Option<&Fit>) -> Course {
        Course {
            members,
            matrix: Matrix::default(),
            merit: Merit::new(opening),
            leaders: [None, None],
            explorers: [None, None],
            rounds: Vec::new(),
            first_round: origin.map_or(0, |origin| origin.rounds) + 1,
            began_open: !origin.is_some_and(|origin| origin.settled),
            guesswork: 0.0,
            playouts: 0,
            spent: 0,
        }
    }

    pub fn has_settled(&self) -> bool {
        self.rounds.iter().rev().take_while(|round| round.is_quiet).count() >= QUIET_ROUNDS
    }

    /// Whether either side has found an answer to the other's mix within so many rounds.
    fn was_answered(&self, rounds: usize) -> bool {
        let answers =
            self.rounds.iter().rev().map(|round| round.gain.iter().any(|gain| gain.low > SURE_GAIN));
        answers.chain([self.began_open]).take(rounds).any(|answered| answered)
    }

    /// Whether answers are easy to find, so that many quick searches pay better than a few long ones.
    pub fn is_restless(&self) -> bool {
        self.was_answered(if self.guesswork > MUCH_GUESSWORK { REMEMBERED_ROUNDS } else { 1 })
    }

    /// What an answer that no search has found may be worth. It is nothing once answers have stopped coming.
    pub fn unseen_gain(&self) -> f64 {
        if self.was_answered(REMEMBERED_ROUNDS) { self.guesswork } else { 0.0 }
    }

    pub fn tolerance(&self) -> f64 {
        (TOLERANCE_TO_GUESSWORK * self.unseen_gain()).clamp(LEAST_TOLERANCE, MOST_TOLERANCE)
    }

    /// Gives a side more policies, with no share.
    pub fn enrol(&mut self, side: Side, members: Vec<Member>) {
        self.members[side].extend(members);
        self.matrix.grow(self.members.each_ref().map(Vec::len));
    }

    pub fn is_adapting(&self) -> bool {
        self.first_round > 1
    }

    /// Drops the oldest policies that have no share, until there is room.
    pub fn prune(&mut self, side: Side) {
        while self.members[side].len() > MOST_MEMBERS {
            let idle = self.members[side].iter().position(|member| member.share == 0).unwrap_or(0);
            self.members[side].remove(idle);
            self.matrix.remove(side, idle);
        }
    }
}
