//! Every policy of one side against every policy of the other, and how far the verdict depends on the choice.

use super::compare::NEGLIGIBLE;
use super::jobs::{self, Progress};
use super::trial::{Extent, Odds, PriceRange, Subject, Trials, with_share};
use super::{Band, Error, Simulation, Verdict};
use crate::runner::Batch;
use indexmap::IndexMap;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Layout, Side};
use sandtable_input::{InputError, Inputs, Request};
use serde::Serialize;

const MOST_POLICIES: usize = 24;
/// A policy that scores this much less than it could is clearly beaten.
const CLEARLY: f64 = 0.1;

/// The place of each side's policy.
type Pair = [usize; 2];

/// Each side's policies, the default first.
pub struct Field(pub [Vec<String>; 2]);

#[derive(Serialize)]
pub struct Cell {
    /// By side.
    pub policies: IndexMap<String, String>,
    #[serde(flatten)]
    pub odds: Odds,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    /// How often it is chosen when both sides choose well.
    pub share: f64,
    /// Its own side's score against the other side's choice.
    pub score: Interval,
    /// It is not `random`, and that score is within 10 points of its side's best.
    pub competent: bool,
}

/// A policy that does surely and over 2 points better than the default, against the other side's default.
#[derive(Serialize)]
pub struct Upset {
    pub side: String,
    pub policy: String,
    pub gain: Interval,
}

#[derive(Serialize)]
pub struct Ranking {
    /// The first side's score when both choose well.
    pub equilibrium: Interval,
    pub verdict: String,
    #[serde(skip)]
    pub finding: Verdict,
    /// By side.
    pub standings: IndexMap<String, Vec<Standing>>,
    /// The first side's scores between competent policies, and between all but `random`.
    pub competent_range: Extent,
    pub full_range: Extent,
    /// No two competent policies give another verdict.
    pub survives: bool,
    /// Nor do any two but `random`.
    pub survives_all: bool,
    pub upsets: Vec<Upset>,
    /// The pairs that come round again, when each side in turn answers the other as well as it can.
    pub cycle: Vec<[String; 2]>,
}

/// It serialises as `tournament.json`.
#[derive(Serialize)]
pub struct Tournament {
    #[serde(flatten)]
    pub subject: Subject,
    pub band: Band,
    /// By side.
    pub policies: IndexMap<String, Vec<String>>,
    /// For each of the first side's policies, each of the second's.
    pub cells: Vec<Cell>,
    /// `None` if it was interrupted before every cell was played.
    #[serde(flatten)]
    pub ranking: Option<Ranking>,
    /// Over the competent policies.
    pub arms: Vec<PriceRange>,
    pub interrupted: bool,
    pub warnings: Vec<String>,
}

impl Field {
    /// The system's own policies and then `more`.
    pub fn new(trials: &Trials, inputs: &Inputs, more: [Vec<String>; 2]) -> Result<Field, Error> {
        let own = trials.bench.registry.policy_names(inputs.system.name);
        let field = more.map(|more| {
            own.iter().cloned().chain(more.into_iter().filter(|name| !own.contains(name))).collect::<Vec<_>>()
        });
        if field.iter().any(|names| names.len() > MOST_POLICIES) {
            return Err(InputError::new(format!(
                "a side may have at most {MOST_POLICIES} policies in a tournament"
            ))
            .into());
        }
        // So that a bad file is found before any playout.
        for (side, names) in inputs.header.sides.iter().zip(&field) {
            names[own.len()..]
                .iter()
                .try_for_each(|name| trials.load(false, |_, request| request.policy(side, name)).map(drop))?;
        }
        Ok(Field(field))
    }

    pub fn pairs(&self) -> Vec<Pair> {
        (0..self.0[0].len()).flat_map(|row| (0..self.0[1].len()).map(move |column| [row, column])).collect()
    }

    fn names(&self, pair: Pair) -> [String; 2] {
        Side::BOTH.map(|side| self.0[side][pair[side]].clone())
    }
}

impl Tournament {
    pub fn play(
        trials: &Trials,
        base: &Simulation,
        field: Field,
        batch: &Batch,
        progress: Progress,
    ) -> Result<Tournament, Error> {
        let layout = base.layout();
        let sides = &base.inputs().header.sides;
        let band = trials.bench.band;
        let play = |pairs: &[Pair], with_arms, batch: &Batch| {
            jobs::each(pairs, batch, |&pair, batch| {
                let [first, second] = field.names(pair);
                let seated = |_, request: Request| {
                    request.other_policy(&sides[0], &first).other_policy(&sides[1], &second)
                };
                trials.play(&trials.load(with_arms, seated)?, batch, progress)
            })
        };
        let pairs = field.pairs();
        let share = if trials.arms().is_empty() { 1.0 } else { 0.5 };
        let mut played = play(&pairs, false, &with_share(batch, share))?;
        let scores: Vec<Interval> = played.iter().map(|odds| odds.score.interval()).collect();
        let mut ranking = (played.len() == pairs.len())
            .then(|| Matrix { field: &field, scores: &scores }.rank(layout, band, played[0].playouts))
            .flatten();
        let mut arms = Vec::new();
        let mut interrupted = played.len() < pairs.len();
        if let Some(ranking) = &mut ranking {
            let [competent, serious] = [true, false].map(|strict| {
                let counts = |side: Side, at: usize| {
                    let standing = &ranking.standings[side as usize][at];
                    standing.competent || !strict && standing.name != Inputs::RANDOM_POLICY
                };
                (0..pairs.len())
                    .filter(|&at| Side::BOTH.iter().all(|&side| counts(side, pairs[at][side])))
                    .collect::<Vec<_>>()
            });
            let held = ranking.finding;
            let survey = |cells: &[usize]| {
                let range = Extent::of(cells.iter().map(|&at| scores[at].value));
                (
                    range.unwrap_or(ranking.full_range),
                    held.is_decided() && !cells.iter().any(|&at| played[at].finding.overturns(held)),
                )
            };
            ((ranking.competent_range, ranking.survives), (ranking.full_range, ranking.survives_all)) =
                (survey(&competent), survey(&serious));
            if !trials.arms().is_empty() {
                let priced = play(
                    &competent.iter().map(|&at| pairs[at]).collect::<Vec<_>>(),
                    true,
                    &with_share(batch, share),
                )?;
                interrupted = priced.len() < competent.len();
                let extent = |values: Vec<Interval>| Extent::of(values.iter().map(|one| one.value));
                arms = priced.first().map_or(Vec::new(), |first| {
                    PriceRange::all(first, &priced.iter().collect::<Vec<_>>(), extent)
                });
                competent.iter().zip(priced).for_each(|(&at, odds)| played[at].arms = odds.arms);
            }
        }
        let mut warnings: Vec<String> = played
            .iter()
            .flat_map(|odds| odds.warnings.clone())
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect();
        if played.len() > 1 && played.iter().all(|odds| odds.fingerprint == played[0].fingerprint) {
            warnings.push(
                "every pair played exactly the same games, so the policies decide nothing here".to_owned(),
            );
        }
        let cell =
            |(odds, &pair)| Cell { policies: sides.iter().cloned().zip(field.names(pair)).collect(), odds };
        Ok(Tournament {
            subject: Subject::new(base.inputs(), batch),
            cells: played.into_iter().zip(&pairs).map(cell).collect(),
            policies: sides.iter().cloned().zip(field.0).collect(),
            band,
            ranking,
            arms,
            interrupted,
            warnings,
        })
    }
}

/// Whether a gain is over 2 points, and more than the luck of the dice.
fn matters(gain: Interval) -> bool {
    gain.value > NEGLIGIBLE && gain.low > 0.0
}

/// The first side's score in every cell.
struct Matrix<'a> {
    field: &'a Field,
    scores: &'a [Interval],
}

impl Matrix<'_> {
    /// A side's own score with its policy `ours` against `theirs`.
    fn score(&self, side: Side, ours: usize, theirs: usize) -> Interval {
        let at = |row: usize, column: usize| self.scores[row * self.field.0[1].len() + column];
        if side == Side::First { at(ours, theirs) } else { at(theirs, ours).opposite() }
    }

    /// Its ranges are left at the equilibrium's.
    fn rank(&self, layout: &Layout, band: Band, playouts: u64) -> Option<Ranking> {
        let rows = self.scores.chunks(self.field.0[1].len());
        let shares = stats::equilibrium(
            &rows.map(|row| row.iter().map(|score| score.value).collect()).collect::<Vec<_>>(),
        )?;
        // Cells share their seeds, so their errors are added whole and not in squares.
        let mixed = |side: Side, part: &dyn Fn(usize) -> Interval| {
            let sum = |bound: fn(Interval) -> f64| {
                shares[side].iter().enumerate().map(|(at, share)| share * bound(part(at))).sum()
            };
            Interval { value: sum(|it| it.value), low: sum(|it| it.low), high: sum(|it| it.high) }
        };
        let against = |side: Side, ours| mixed(side.enemy(), &|theirs| self.score(side, ours, theirs));
        let equilibrium = mixed(Side::First, &|ours| against(Side::First, ours));
        let standings = |side: Side| {
            let least = [equilibrium, equilibrium.opposite()][side].value - CLEARLY;
            let standing = |(at, name): (usize, &String)| {
                let share = shares[side][at];
                let score = against(side, at);
                Standing {
                    name: name.clone(),
                    share,
                    score,
                    competent: share > 0.0 || name != Inputs::RANDOM_POLICY && score.value > least,
                }
            };
            (layout.sides[side].id.clone(), self.field.0[side].iter().enumerate().map(standing).collect())
        };
        let upsets = Side::BOTH.into_iter().flat_map(|side| {
            self.field.0[side].iter().enumerate().map(move |(at, name)| Upset {
                side: layout.sides[side].id.clone(),
                policy: name.clone(),
                gain: stats::independent(self.score(side, 0, 0), self.score(side, at, 0)),
            })
        });
        let finding = Verdict::new(equilibrium, playouts, band);
        let range = Extent { low: equilibrium.value, high: equilibrium.value };
        Some(Ranking {
            equilibrium,
            verdict: finding.words(layout),
            finding,
            standings: Side::BOTH.map(standings).into(),
            competent_range: range,
            full_range: range,
            survives: true,
            survives_all: true,
            upsets: upsets.filter(|upset| matters(upset.gain)).collect(),
            cycle: self.cycle().into_iter().map(|pair| self.field.names(pair)).collect(),
        })
    }

    /// From the defaults, a side changes to its best answer for as long as the gain matters.
    fn cycle(&self) -> Vec<Pair> {
        let answer = |pair: Pair, side: Side| {
            let score = |ours: usize| self.score(side, ours, pair[side.enemy()]);
            let best =
                (0..self.field.0[side].len()).max_by(|&a, &b| score(a).value.total_cmp(&score(b).value))?;
            matters(stats::independent(score(pair[side]), score(best)))
                .then_some([[best, pair[1]], [pair[0], best]][side])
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

    fn rank(names: [&str; 3], wins: [u64; 9]) -> Ranking {
        let field = Field([0, 1].map(|_| names.map(String::from).into()));
        let scores = wins.map(|wins| stats::wilson(10 * wins, 1000));
        let sides = ["a", "b"].map(|id| sandtable_core::Named { id: id.into(), name: id.into() });
        Matrix { field: &field, scores: &scores }
            .rank(&Layout { sides, ..Layout::default() }, Band::default(), 1000)
            .unwrap()
    }

    #[test]
    fn a_default_that_is_best_for_both_sides_is_the_equilibrium() {
        let ranking = rank(["best", "near", "random"], [70, 75, 71, 65, 70, 90, 69, 70, 70]);
        assert_eq!((ranking.equilibrium, ranking.verdict.as_str()), (stats::wilson(700, 1000), "favours a"));
        assert!(ranking.upsets.is_empty() && ranking.cycle.is_empty());
        assert_eq!(
            ranking.standings["b"].iter().map(|it| it.competent).collect::<Vec<_>>(),
            [true, true, false]
        );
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
