//! What each side's responses gain over its mix, on seeds that no search saw.

use super::arena::{Arena, Pairing, Played, facing, moments};
use super::merit::Merit;
use super::results::Luck;
use crate::error::Halt;
use crate::seeds::Seeds;
use sandtable_core::Side;
use sandtable_core::stats::{self, Interval};
use sandtable_input::{AnyBoard, AnyPlayer};

/// A response that gains less than this is no news.
pub(super) const QUIET: f64 = 0.03;
/// Nor is one that gains less than this share of a standard deviation of VP.
const QUIET_VP: f64 = 0.15;
/// The first look, which picks each side's better response, plays this part of the games.
const FIRST_LOOK: u64 = 5;

/// The games of the two mixes, and of each side's better response, on the same seeds.
pub(super) struct Test {
    pub mixes: Vec<Played>,
    /// By side. It is the mix itself where the side has no response.
    responses: [Vec<Played>; 2],
    /// By side: the place of that response among those that were tested.
    pub chosen: [usize; 2],
    pub playouts: u64,
}

/// Plays the responses of both sides against the mixes.
pub(super) struct Tester<'a> {
    pub arena: &'a Arena<'a>,
    pub board: &'a dyn AnyBoard,
    pub mixes: [&'a AnyPlayer; 2],
    pub merit: Merit,
}

impl Tester<'_> {
    fn play(&self, responses: [&[AnyPlayer]; 2], seeds: Seeds, games: u64) -> Result<Test, Halt> {
        let pairing = |players| Pairing { players, seeds, playouts: 0..games };
        let mut pairings = vec![pairing(self.mixes)];
        for side in Side::BOTH {
            pairings.extend(
                responses[side].iter().map(|own| pairing(facing(side, own, self.mixes[side.enemy()]))),
            );
        }
        let mut played = self.arena.play_all(self.board, &pairings)?.into_iter();
        let mixes = played.next().unwrap_or_default();
        let best = Side::BOTH.map(|side| {
            let own = played.by_ref().take(responses[side].len()).enumerate();
            let best =
                own.max_by(|(_, a), (_, b)| self.merit.mean(a, side).total_cmp(&self.merit.mean(b, side)));
            best.unwrap_or_else(|| (0, mixes.clone()))
        });
        Ok(Test {
            playouts: games * pairings.len() as u64,
            chosen: best.each_ref().map(|(at, _)| *at),
            responses: best.map(|(_, games)| games),
            mixes,
        })
    }

    /// A first look is enough where it shows that the fit must go on, unless the gains are `wanted` exactly.
    pub fn test(
        &self,
        responses: [&[AnyPlayer]; 2],
        budget: u64,
        seeds: Seeds,
        wanted: bool,
    ) -> Result<Test, Halt> {
        let pairings = 1 + responses.iter().map(|own| own.len() as u64).sum::<u64>();
        let games = (budget * FIRST_LOOK / (pairings + 3 * FIRST_LOOK)).max(2 * FIRST_LOOK);
        let first = self.play(responses, seeds.branch("first look", 0), games / FIRST_LOOK)?;
        if !wanted && Side::BOTH.into_iter().any(|side| first.gain(side).low > QUIET) {
            return Ok(first);
        }
        let better = Side::BOTH
            .map(|side| responses[side].get(first.chosen[side]..=first.chosen[side]).unwrap_or(&[]));
        let second = self.play(better, seeds, games)?;
        Ok(Test { chosen: first.chosen, playouts: first.playouts + second.playouts, ..second })
    }
}

impl Test {
    /// A side's response less its mix, game by game.
    fn changes(
        &self,
        side: Side,
        figure: impl Fn(&Played) -> f64 + Copy,
    ) -> impl Iterator<Item = f64> + Clone {
        self.responses[side].iter().zip(&self.mixes).map(move |(new, old)| figure(new) - figure(old))
    }

    /// In the side's own score. It can always keep to its mix, so it is never under 0.
    pub fn gain(&self, side: Side) -> Interval {
        let halves = || self.changes(side, move |game| game.halves[side].into()).map(|change| change as i128);
        let gain = stats::mean(self.mixes.len() as u64, halves().sum(), halves().map(|it| it * it).sum());
        let Interval { value, low, high } = gain.times(0.5);
        Interval { value: value.max(0.0), low: low.max(0.0), high: high.clamp(0.0, 1.0) }
    }

    /// Whether neither side gained anything to speak of, in score or in VP.
    pub fn is_quiet(&self) -> bool {
        let (_, variance) = moments(self.mixes.iter().map(|game| game.vp.into()));
        Side::BOTH.into_iter().all(|side| {
            let (vp, _) = moments(self.changes(side, |game| game.vp.into()));
            self.gain(side).value < QUIET && vp * [1.0, -1.0][side] <= QUIET_VP * variance.sqrt().max(1.0)
        })
    }

    /// How far the responses move what is not the score. Another fit could as well have ended with them.
    pub fn luck(&self, objectives: usize) -> Luck {
        let shift = |figure: &dyn Fn(&Played) -> f64| {
            let means = Side::BOTH.map(|side| moments(self.changes(side, figure)).0);
            means.iter().map(|mean| mean * mean).sum::<f64>().sqrt()
        };
        Luck {
            vp: shift(&|game| game.vp.into()),
            steps_lost: Side::BOTH.map(|side| shift(&|game| game.steps_lost[side].into())),
            objectives: (0..objectives).map(|at| shift(&|game| (game.objectives >> at & 1) as f64)).collect(),
        }
    }
}
