//! How much work a fit may do. It is counted in playouts, as a fit must not depend on the clock.

use super::arena::{Played, moments};
use sandtable_core::Costs;
use sandtable_input::Effort;

/// A normal fit does the work of so many playouts, or of so many seconds on one ordinary core if that is less.
const NORMAL_PLAYOUTS: f64 = 900_000.0;
const NORMAL_SECONDS: f64 = 420.0;
/// A first plateau is often not the last. So however soon a normal fit settles, it does the work of so many playouts,
/// or of so many seconds if that is more, but need not pass this share of its budget.
const LEAST_PLAYOUTS: f64 = 220_000.0;
const LEAST_SECONDS: f64 = 22.0;
const LEAST_SHARE: f64 = 0.7;
/// What a playout costs besides its decisions, in nanoseconds.
const OVERHEAD: f64 = 2_000.0;
/// The share of a budget that goes to the range over the estimates.
const FOR_ESTIMATES: f64 = 0.1;
/// Adapting to a change has this share of the work that the unchanged scenario took.
const FOR_ADAPTING: f64 = 0.22;
/// A round does the work of at most about so many playouts. The least that a normal fit does holds the fewest rounds.
const A_ROUND: u64 = 90_000;
const FEWEST_ROUNDS: u64 = 4;
const MOST_ROUNDS: u64 = 24;
/// In a round that spars, this share goes to that.
const FOR_SPARRING: f64 = 0.7;
/// Its first searches are about so long. Answers grow harder to find, so searches lengthen by this share of all the
/// work that is done, up to a limit.
const SHORTEST_SEARCH: u64 = 6_000;
const LENGTHENING: f64 = 0.015;
const LONGEST_SEARCH: u64 = 30_000;
/// What goes to the matrix before each of those, as a share of it.
const FOR_QUICK_MATRIX: f64 = 0.15;
/// A shorter round than this can miss what is there to gain, so it never shows that a fit has settled.
const LEAST_TELLING_ROUND: u64 = 10_000;
/// The shares of the rest of a round that go to the matrix, and to measuring the gains. The searches have the rest.
const FOR_MATRIX: f64 = 0.1;
const FOR_GAINS: f64 = 0.2;

/// What other work costs, in playouts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    pub player: u64,
    pub board: u64,
    /// In nanoseconds.
    playout: f64,
}

impl Prices {
    /// From some games of the scenario.
    pub fn new(costs: Costs, games: &[Played]) -> Prices {
        let (decisions, _) = moments(games.iter().map(|game| game.decisions as f64));
        let playout = OVERHEAD + decisions * costs.decision as f64;
        let price = |nanoseconds: u64| (nanoseconds as f64 / playout).ceil() as u64;
        Prices { player: price(costs.player), board: price(costs.board), playout }
    }

    /// All the work of a fit from nothing, with its range over the estimates.
    pub fn whole(&self, effort: Effort) -> u64 {
        scaled(NORMAL_PLAYOUTS.min(NORMAL_SECONDS * 1e9 / self.playout), effort)
    }

    /// What it does however soon it settles.
    fn least(&self, effort: Effort) -> u64 {
        scaled(LEAST_PLAYOUTS.max(LEAST_SECONDS * 1e9 / self.playout), effort)
    }
}

/// The work at some effort, from that of a normal fit.
fn scaled(normal: f64, effort: Effort) -> u64 {
    let times = match effort {
        Effort::None | Effort::Quick => 0.125,
        Effort::Normal => 1.0,
        Effort::Thorough => 5.0,
    };
    (times * normal) as u64
}

/// A fit's work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// For all its rounds, and for one full round.
    pub rounds: u64,
    pub round: u64,
    /// What its rounds spend before it may stop.
    pub least: u64,
    /// For its range over the estimates.
    pub estimates: u64,
}

/// Quick responses that the sides make to each other in turn, with no test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sparring {
    /// Of each side.
    pub responses: u64,
    /// The work before each, and in it.
    pub matrix: u64,
    pub search: u64,
}

impl Sparring {
    /// As much as there is room for in some `work`, after so much is `spent`.
    fn within(work: u64, spent: u64) -> Sparring {
        let length = (SHORTEST_SEARCH + (LENGTHENING * spent as f64) as u64).min(LONGEST_SEARCH);
        let responses = (work as f64 / (2.0 * (1.0 + FOR_QUICK_MATRIX) * length as f64)).round() as u64;
        let each = work / (2 * responses).max(1);
        let matrix = (each as f64 * FOR_QUICK_MATRIX / (1.0 + FOR_QUICK_MATRIX)) as u64;
        Sparring { responses, matrix, search: each - matrix }
    }

    pub fn work(&self) -> u64 {
        2 * self.responses * (self.matrix + self.search)
    }
}

/// A round's work, shared out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub sparring: Sparring,
    pub matrix: u64,
    pub gains: u64,
    pub searches: u64,
    /// Only a full round can show that a fit has settled.
    pub is_full: bool,
    /// The budget has room for no other.
    pub is_last: bool,
}

impl Budget {
    /// For a fit from nothing.
    pub fn new(prices: &Prices, effort: Effort) -> Budget {
        let budget = Budget::of(prices, prices.whole(effort));
        Budget { least: prices.least(effort).min((LEAST_SHARE * budget.rounds as f64) as u64), ..budget }
    }

    /// For adapting a fit that played so many playouts.
    pub fn adapting(prices: &Prices, effort: Effort, playouts: u64) -> Budget {
        Budget::of(prices, (FOR_ADAPTING * prices.whole(effort).min(playouts) as f64) as u64)
    }

    fn of(prices: &Prices, whole: u64) -> Budget {
        let estimates = (FOR_ESTIMATES * whole as f64) as u64;
        let rounds = whole - estimates;
        let a_round = A_ROUND.min(prices.least(Effort::Normal) / FEWEST_ROUNDS);
        let count = (rounds / a_round).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        Budget { rounds, round: (rounds / count).max(1), least: 0, estimates }
    }

    /// That of the next round, or `None` if there is no room for one. The last has no sparring, so that
    /// the final gains come from long searches.
    pub fn next(&self, spent: u64, spars: bool) -> Option<Allowance> {
        let left = self.rounds.saturating_sub(spent);
        let is_last = 2 * left <= 3 * self.round;
        let whole = if is_last { left } else { self.round };
        let share = if is_last || !spars { 0.0 } else { FOR_SPARRING };
        let sparring = Sparring::within((share * whole as f64) as u64, spent);
        let work = whole - sparring.work();
        let matrix = (FOR_MATRIX * work as f64) as u64;
        let is_full = sparring.responses == 0 && work >= LEAST_TELLING_ROUND;
        let gains = (FOR_GAINS * work as f64) as u64;
        (2 * left > self.round).then_some(Allowance {
            sparring,
            matrix,
            gains,
            searches: work - matrix - gains,
            is_full,
            is_last,
        })
    }
}
