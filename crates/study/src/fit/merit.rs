//! What a game is worth to a side that is learning.

use super::arena::{Played, moments};
use sandtable_core::Side;
use serde::{Deserialize, Serialize};

/// What a standard deviation of VP, and one of the exchange of losses, count for beside a win. A win alone says
/// little of how near a game was, and nothing at all where the odds are pinned.
const VP_WEIGHT: f64 = 0.15;
const EXCHANGE_WEIGHT: f64 = 0.02;
/// The odds begin to be pinned within this of either end.
const PINNED: f64 = 0.05;
/// The share of those weights that counts when the mixes are chosen, where the odds are not pinned.
const STEADY: f64 = 0.1;

/// A side's score, and something for its VP and for the losses, each by how much it varies in this scenario.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Merit {
    mean_vp: f64,
    mean_exchange: f64,
    per_vp: f64,
    per_step: f64,
    /// From 0, where the odds are open, to 1.
    pinned: f64,
}

impl Merit {
    /// From some games between the players so far.
    pub fn new(games: &[Played]) -> Merit {
        let (score, _) = moments(games.iter().map(Played::reported_score));
        let (mean_vp, vp_variance) = moments(games.iter().map(|game| game.vp.into()));
        let (mean_exchange, exchange_variance) = moments(games.iter().map(Played::exchange));
        Merit {
            mean_vp,
            mean_exchange,
            per_vp: VP_WEIGHT / vp_variance.sqrt().max(0.5),
            per_step: EXCHANGE_WEIGHT / exchange_variance.sqrt().max(1.0),
            pinned: (1.0 - score.min(1.0 - score) / PINNED).max(0.0),
        }
    }

    /// The same with little but the score in it, unless the odds are pinned.
    pub fn by_score(self) -> Merit {
        let share = STEADY + (1.0 - STEADY) * self.pinned;
        Merit { per_vp: share * self.per_vp, per_step: share * self.per_step, ..self }
    }

    /// What the first side gets besides its score, for so many VP and such an exchange.
    pub fn extra(&self, vp: f64, exchange: f64) -> f64 {
        self.per_vp * (vp - self.mean_vp) + self.per_step * (exchange - self.mean_exchange)
    }

    /// Stalling is never better than losing.
    pub fn of(&self, game: &Played, side: Side) -> f64 {
        let extra = self.extra(game.vp.into(), game.exchange()) * [1.0, -1.0][side];
        game.score(side) + if game.is_unfinished() { extra.min(-VP_WEIGHT) } else { extra }
    }

    pub fn mean(&self, games: &[Played], side: Side) -> f64 {
        games.iter().map(|game| self.of(game, side)).sum::<f64>() / games.len().max(1) as f64
    }
}
