//! A tournament's matrix as a game: how each side should choose, and which policies are competent.

use crate::compare::NEGLIGIBLE;
use crate::trial::Extent;
use crate::{Band, Verdict};
use indexmap::IndexMap;
use sandtable_core::stats::{self, Bracket, Interval};
use sandtable_core::{Layout, Side};
use sandtable_input::Inputs;
use serde::Serialize;

/// A policy that scores this much less than it could is clearly beaten.
const CLEARLY: f64 = 0.1;

/// The place of each side's policy.
pub(super) type Pair = [usize; 2];

/// How one policy does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The policy.
    pub name: String,
    /// How often it is chosen when both sides choose well.
    pub share: f64,
    /// Its own side's score against the other side's choice.
    pub score: Interval,
    /// It is chosen, or else it is not `random` and that score is within 10 points of its side's best.
    /// Its unfinished games count as lost for this.
    pub competent: bool,
}

/// A policy that does surely and over 2 points better than the default, against the other side's default.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Upset {
    /// The side that plays it.
    pub side: String,
    /// The policy.
    pub policy: String,
    /// In that side's own score.
    pub gain: Interval,
}

/// What the whole matrix shows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The first side's score when both choose well.
    pub equilibrium: Interval,
    /// On that score: `balanced`, `favours <side>` or `undecided`.
    pub verdict: String,
    /// The verdict as a value.
    #[serde(skip)]
    pub finding: Verdict,
    /// By side.
    pub standings: IndexMap<String, Vec<Standing>>,
    /// The first side's scores between competent policies.
    pub competent_range: Extent,
    /// The first side's scores between all but `random`.
    pub full_range: Extent,
    /// The verdict is decided, and every pair of competent policies gives it.
    pub survives: bool,
    /// So does every pair without `random`.
    pub survives_all: bool,
    /// Some pair of competent policies gives another verdict, and not just none.
    pub overturned: bool,
    /// The policies that beat their side's default.
    pub upsets: Vec<Upset>,
    /// The pairs that come round again, when each side in turn answers the other as well as it can.
    pub cycle: Vec<[String; 2]>,
}

impl Ranking {
    pub(super) fn is_competent(&self, pair: Pair) -> bool {
        self.standings.values().zip(pair).all(|(standings, at)| standings[at].competent)
    }
}

/// Whether a gain is over 2 points and more than the luck of the dice, however the unfinished games would have ended.
fn matters(gain: Bracket) -> bool {
    gain.least.value > NEGLIGIBLE && gain.least.low > 0.0
}

/// The mean of some scores. Cells share their seeds, so their errors are added whole and not in squares.
fn mix(shares: &[f64], score: impl Fn(usize) -> Bracket) -> Bracket {
    let part = |pick: fn(Bracket) -> Interval| {
        let sum = |bound: fn(Interval) -> f64| {
            shares.iter().enumerate().map(|(at, share)| share * bound(pick(score(at)))).sum()
        };
        Interval { value: sum(|it| it.value), low: sum(|it| it.low), high: sum(|it| it.high) }
    };
    Bracket { central: part(|it| it.central), least: part(|it| it.least), most: part(|it| it.most) }
}

/// The first side's score in every cell, row by row, with the verdict on each.
pub(super) struct Matrix<'a> {
    /// By side, the default first.
    pub names: &'a [Vec<String>; 2],
    pub scores: Vec<Bracket>,
    pub verdicts: Vec<Verdict>,
}

impl Matrix<'_> {
    pub fn place(&self, [row, column]: Pair) -> usize {
        row * self.names[1].len() + column
    }

    pub fn names_of(&self, pair: Pair) -> [String; 2] {
        Side::BOTH.map(|side| self.names[side][pair[side]].clone())
    }

    /// A side's own score with its policy `ours` against `theirs`.
    fn score(&self, side: Side, ours: usize, theirs: usize) -> Bracket {
        let pair = if side == Side::First { [ours, theirs] } else { [theirs, ours] };
        self.scores[self.place(pair)].for_side(side)
    }

    /// A side's own score with its policy `ours`, against the other side's `shares`.
    fn against(&self, side: Side, ours: usize, shares: &[Vec<f64>; 2]) -> Bracket {
        mix(&shares[side.enemy()], |theirs| self.score(side, ours, theirs))
    }

    fn value(&self, shares: &[Vec<f64>; 2]) -> Bracket {
        mix(&shares[Side::First], |ours| self.against(Side::First, ours, shares))
    }

    /// Both sides' shares at the equilibrium of one part of the scores.
    fn solve(&self, part: fn(&Bracket) -> f64) -> Option<[Vec<f64>; 2]> {
        let rows = self.scores.chunks(self.names[1].len());
        stats::equilibrium(&rows.map(|row| row.iter().map(part).collect()).collect::<Vec<_>>())
    }

    /// `playouts` are those of a cell.
    pub fn rank(&self, layout: &Layout, band: Band, playouts: u64) -> Option<Ranking> {
        // Each side chooses as if it lost every unfinished game, so that neither gains by stalling.
        let worst = self.solve(|score| score.least.value)?;
        let best = self.solve(|score| score.most.value)?;
        let shares = [worst[Side::First].clone(), best[Side::Second].clone()];
        let equilibrium = Bracket {
            central: self.value(&shares).central,
            least: self.value(&worst).least,
            most: self.value(&best).most,
        };
        let standings = Side::BOTH.map(|side| self.standings(side, &shares, equilibrium));
        let competent = self.cells(&standings, |standing| standing.competent);
        let serious =
            self.cells(&standings, |standing| standing.competent || standing.name != Inputs::RANDOM_POLICY);
        let finding = Verdict::new(equilibrium, playouts, band);
        let range = |cells: &[usize]| Extent::of_brackets(cells.iter().map(|&at| self.scores[at]));
        let all_show_it =
            |cells: &[usize]| finding.is_decided() && cells.iter().all(|&at| self.verdicts[at] == finding);
        Some(Ranking {
            equilibrium: equilibrium.interval(),
            verdict: finding.words(layout),
            finding,
            competent_range: range(&competent)?,
            full_range: range(&serious)?,
            survives: all_show_it(&competent),
            survives_all: all_show_it(&serious),
            overturned: competent.iter().any(|&at| self.verdicts[at].overturns(finding)),
            standings: layout.sides.iter().map(|side| side.id.clone()).zip(standings).collect(),
            upsets: Side::BOTH.into_iter().flat_map(|side| self.upsets(side, layout)).collect(),
            cycle: self.cycle().into_iter().map(|pair| self.names_of(pair)).collect(),
        })
    }

    fn standings(&self, side: Side, shares: &[Vec<f64>; 2], equilibrium: Bracket) -> Vec<Standing> {
        let least = equilibrium.for_side(side).least.value - CLEARLY;
        let standing = |(at, name): (usize, &String)| {
            let share = shares[side][at];
            let score = self.against(side, at, shares);
            let competent = share > 0.0 || (name != Inputs::RANDOM_POLICY && score.least.value > least);
            Standing { name: name.clone(), share, score: score.interval(), competent }
        };
        self.names[side].iter().enumerate().map(standing).collect()
    }

    /// The places of the cells both of whose policies count.
    fn cells(&self, [rows, columns]: &[Vec<Standing>; 2], counts: impl Fn(&Standing) -> bool) -> Vec<usize> {
        let both_count =
            |at: &usize| counts(&rows[at / columns.len()]) && counts(&columns[at % columns.len()]);
        (0..self.scores.len()).filter(both_count).collect()
    }

    fn upsets(&self, side: Side, layout: &Layout) -> Vec<Upset> {
        let upset = |(at, name): (usize, &String)| {
            let gain = self.score(side, at, 0).less(&self.score(side, 0, 0));
            let side = layout.sides[side].id.clone();
            matters(gain).then(|| Upset { side, policy: name.clone(), gain: gain.interval() })
        };
        self.names[side].iter().enumerate().filter_map(upset).collect()
    }

    /// From the defaults, a side changes to its best answer for as long as the gain matters.
    fn cycle(&self) -> Vec<Pair> {
        let answer = |mut pair: Pair, side: Side| {
            let theirs = pair[side.enemy()];
            let score = |ours: usize| self.score(side, ours, theirs);
            let best = (0..self.names[side].len())
                .max_by(|&a, &b| score(a).least.value.total_cmp(&score(b).least.value))?;
            let gain = score(best).less(&score(pair[side]));
            pair[side] = best;
            matters(gain).then_some(pair)
        };
        let mut trail = vec![[0, 0]];
        while let Some(next) = Side::BOTH.into_iter().find_map(|side| answer(trail[trail.len() - 1], side)) {
            match trail.iter().position(|&pair| pair == next) {
                Some(start) => return trail.split_off(start),
                None => trail.push(next),
            }
        }
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of 1,000 playouts a cell, with the wins and the unfinished games in percent.
    fn rank_unfinished(names: [&str; 3], wins: [u64; 9], unfinished: [u64; 9]) -> Ranking {
        let names = [0, 1].map(|_| names.map(String::from).into());
        let scores: Vec<_> =
            (0..9).map(|at| Bracket::score(10 * wins[at], 0, 10 * unfinished[at], 1000)).collect();
        let verdicts = scores.iter().map(|&score| Verdict::new(score, 1000, Band::default())).collect();
        let sides = ["a", "b"].map(|id| sandtable_core::Named { id: id.into(), name: id.into() });
        let layout = Layout { sides, ..Layout::default() };
        Matrix { names: &names, scores, verdicts }.rank(&layout, Band::default(), 1000).unwrap()
    }

    fn rank(names: [&str; 3], wins: [u64; 9]) -> Ranking {
        rank_unfinished(names, wins, [0; 9])
    }

    #[test]
    fn a_default_that_is_best_for_both_sides_is_the_equilibrium() {
        let ranking = rank(["best", "near", "random"], [70, 75, 71, 65, 70, 90, 69, 70, 70]);
        assert_eq!((ranking.equilibrium, ranking.verdict.as_str()), (stats::wilson(700, 1000), "favours a"));
        assert!(ranking.upsets.is_empty() && ranking.cycle.is_empty() && ranking.survives);
        assert_eq!(
            ranking.standings["b"].iter().map(|it| it.competent).collect::<Vec<_>>(),
            [true, true, false]
        );
    }

    #[test]
    fn a_verdict_survives_only_if_every_competent_pair_shows_it() {
        let undecided = rank(["best", "near", "random"], [70, 75, 90, 61, 70, 90, 10, 10, 50]);
        assert_eq!(undecided.verdict, "favours a");
        assert!(!undecided.survives && !undecided.survives_all && !undecided.overturned);
        let balanced = rank(["best", "near", "random"], [64, 70, 90, 55, 70, 90, 10, 10, 50]);
        assert!(!balanced.survives && balanced.overturned);
    }

    #[test]
    fn a_policy_that_stalls_is_not_chosen_and_makes_no_balance() {
        // As draws, the second side's unfinished games would raise its score from 20% to 50%.
        let wins = [80, 0, 90, 70, 0, 90, 10, 0, 50];
        let ranking = rank_unfinished(["best", "stall", "random"], wins, [0, 100, 0, 0, 100, 0, 0, 100, 0]);
        let stall = &ranking.standings["b"][1];
        assert!(stall.share == 0.0 && !stall.competent && ranking.upsets.is_empty());
        assert_eq!(ranking.finding, Verdict::Unfinished);
    }

    #[test]
    fn policies_that_beat_each_other_in_a_ring_are_mixed_and_the_ring_is_reported() {
        let ranking = rank(["best", "other", "weak"], [80, 20, 90, 30, 70, 90, 10, 10, 50]);
        let shares = |side: &str| {
            ranking.standings[side].iter().map(|it| (100.0 * it.share).round()).collect::<Vec<_>>()
        };
        assert_eq!([shares("a"), shares("b")], [[40.0, 60.0, 0.0], [50.0, 50.0, 0.0]]);
        assert!((ranking.equilibrium.value - 0.5).abs() < 1e-9 && !ranking.standings["a"][2].competent);
        assert_eq!(
            ranking.cycle.iter().map(|pair| pair.join("-")).collect::<Vec<_>>(),
            ["best-best", "best-other", "other-other", "other-best"]
        );
        assert_eq!([&ranking.upsets[0].side, &ranking.upsets[0].policy], ["b", "other"]);
    }
}
