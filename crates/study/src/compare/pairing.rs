//! Plays a base and its arms on the same dice, and keeps the sums of their differences.

use crate::runner::{self, Batch, Played};
use crate::summary::WINNERS;
use sandtable_core::stats::{self, Interval, Paired, Z};
use sandtable_core::{Layout, Row, Side};
use sandtable_input::Setup;
use serde::{Deserialize, Serialize};

/// What is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Score,
    Outcome(Option<Side>),
    Vp,
    StepsLost(Side),
    /// Its place in the base's layout, and in the arm's.
    Objective([usize; 2]),
    /// As if no variant had a price.
    ScoreUnpriced,
    VpUnpriced,
}

impl Measure {
    /// Rates and scores are counted in halves. `of` is 0 for the base and 1 for the arm.
    #[inline]
    fn value(self, layout: &Layout, row: &Row, of: usize) -> i32 {
        let winner = || layout.levels[usize::from(row.level)].winner;
        let halves = |winner: Option<Side>| winner.map_or(1, |side| [2, 0][side]);
        let price = || layout.prices.map_or(0, |metric| row.metrics[metric]);
        match self {
            Measure::Score => halves(winner()),
            Measure::Outcome(wanted) => 2 * i32::from(winner() == wanted),
            Measure::Vp => row.vp,
            Measure::StepsLost(side) => row.steps_lost[side] as i32,
            Measure::Objective(places) => 2 * i32::from(row.holds(places[of])),
            Measure::ScoreUnpriced if price() == 0 => halves(winner()),
            Measure::ScoreUnpriced => {
                halves(layout.level_of(row.vp - price()).and_then(|level| level.winner))
            }
            Measure::VpUnpriced => row.vp - price(),
        }
    }

    /// Whether it is a number that has a mean, and no rate or score.
    pub fn is_mean(self) -> bool {
        matches!(self, Measure::Vp | Measure::VpUnpriced | Measure::StepsLost(_))
    }

    /// How far a mean can move at the most. `None` for a rate.
    fn span(self, layouts: [&Layout; 2]) -> Option<f64> {
        match self {
            Measure::Vp | Measure::VpUnpriced => Some(vp_span(&layouts)),
            Measure::StepsLost(side) => {
                layouts.map(|layout| layout.most_lost(layout.steps(side))).into_iter().max().map(f64::from)
            }
            _ => None,
        }
    }
}

/// How far apart two VP totals of these scenarios can be.
pub(crate) fn vp_span(layouts: &[&Layout]) -> f64 {
    let most = layouts.iter().map(|layout| layout.vp.most).max().unwrap_or(0);
    let least = layouts.iter().map(|layout| layout.vp.least).min().unwrap_or(0);
    f64::from(most - least)
}

/// One arm against the base.
pub(crate) struct Pairing<'a> {
    layouts: [&'a Layout; 2],
    pub sums: Vec<(Measure, Paired)>,
}

impl<'a> Pairing<'a> {
    /// Objectives are matched by their ids.
    fn new(layouts: [&'a Layout; 2]) -> Pairing<'a> {
        let mut measures = vec![Measure::Score, Measure::Vp, Measure::ScoreUnpriced, Measure::VpUnpriced];
        measures.extend(WINNERS.map(Measure::Outcome));
        measures.extend(Side::BOTH.map(Measure::StepsLost));
        for (ours, objective) in layouts[0].objectives.iter().enumerate() {
            let theirs = layouts[1].objectives.iter().position(|other| other.id == objective.id);
            measures.extend(theirs.map(|theirs| Measure::Objective([ours, theirs])));
        }
        Pairing { layouts, sums: measures.into_iter().map(|measure| (measure, Paired::default())).collect() }
    }

    fn add(&mut self, base: &[Row], arm: &[Row]) {
        for (measure, sums) in &mut self.sums {
            for (base, arm) in base.iter().zip(arm) {
                sums.add([measure.value(self.layouts[0], base, 0), measure.value(self.layouts[1], arm, 1)]);
            }
        }
    }

    pub fn sums_of(&self, wanted: Measure) -> Paired {
        self.sums.iter().find(|(measure, _)| *measure == wanted).map(|&(_, sums)| sums).unwrap_or_default()
    }

    /// The arm less the base: as paired, and as it would be known without the pairing.
    pub fn change(&self, measure: Measure) -> [Interval; 2] {
        let sums = self.sums_of(measure);
        let span = measure.span(self.layouts);
        let paired = span.map_or_else(|| sums.score_change(Z), |span| sums.mean_change(span));
        let [base, arm] = if span.is_some() { sums.means() } else { sums.scores(Z) };
        // One playout bounds no mean, paired or not.
        let unpaired = if base.half_width().is_finite() { stats::independent(base, arm) } else { paired };
        [paired, unpaired].map(|change| change.within(-span.unwrap_or(1.0), span.unwrap_or(1.0)))
    }

    fn is_within(&self, precision: f64) -> bool {
        let mut outcomes = self.sums.iter().filter(|(measure, _)| matches!(measure, Measure::Outcome(_)));
        outcomes.all(|(_, sums)| sums.score_change(Z).half_width() <= precision)
    }
}

/// The sums of one contrast of a factorial design, for the score and for VP, and of their squares.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Contrast {
    pub sums: [i128; 2],
    pub squares: [i128; 2],
}

/// Every arm against the base.
pub struct Differences<'a> {
    layouts: Vec<&'a Layout>,
    pub(crate) arms: Vec<Pairing<'a>>,
    /// By set of factors, as bits. Empty unless the games are all their combinations.
    pub(crate) contrasts: Vec<Contrast>,
}

/// What is stored of [`Differences`]. An arm's sums are in the order of its measures.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sums {
    arms: Vec<Vec<Paired>>,
    contrasts: Vec<Contrast>,
}

impl<'a> Differences<'a> {
    /// `layouts` are those of the base and then the arms.
    pub fn new(layouts: &[&'a Layout], factorial: bool) -> Differences<'a> {
        Differences {
            layouts: layouts.to_vec(),
            arms: layouts[1..].iter().map(|arm| Pairing::new([layouts[0], arm])).collect(),
            contrasts: vec![Contrast::default(); if factorial { layouts.len() } else { 0 }],
        }
    }

    /// Counts the same playouts of each game.
    pub fn add(&mut self, rows: &[Vec<Row>]) {
        self.arms.iter_mut().zip(&rows[1..]).for_each(|(arm, own)| arm.add(&rows[0], own));
        if !self.contrasts.is_empty() {
            add_contrasts(&mut self.contrasts, &self.layouts, rows);
        }
    }

    /// Whether the half-width of each change in a win rate is at most `precision`.
    pub fn is_within(&self, precision: f64) -> bool {
        self.arms.iter().all(|arm| arm.is_within(precision))
    }

    /// What there is to store.
    pub fn sums(&self) -> Sums {
        let arms = self.arms.iter().map(|arm| arm.sums.iter().map(|&(_, sums)| sums).collect());
        Sums { arms: arms.collect(), contrasts: self.contrasts.clone() }
    }

    /// Adds other playouts of the same games.
    pub fn absorb(&mut self, more: &Sums) {
        for (arm, more) in self.arms.iter_mut().zip(&more.arms) {
            arm.sums.iter_mut().zip(more).for_each(|((_, sums), more)| sums.merge(more));
        }
        for (contrast, more) in self.contrasts.iter_mut().zip(&more.contrasts) {
            contrast.sums = [0, 1].map(|part| contrast.sums[part] + more.sums[part]);
            contrast.squares = [0, 1].map(|part| contrast.squares[part] + more.squares[part]);
        }
    }
}

/// `games` are the base and then the arms. `progress` hears each count of playouts.
pub(crate) fn play<'a>(
    games: &[&'a Setup],
    factorial: bool,
    batch: &Batch,
    progress: &mut dyn FnMut(u64),
) -> std::io::Result<(Vec<Played>, Differences<'a>)> {
    let mut differences =
        Differences::new(&games.iter().map(|game| game.layout()).collect::<Vec<_>>(), factorial);
    let played = runner::run_together(games, batch, &mut |rows, _| {
        progress(rows[0].len() as u64);
        differences.add(rows);
        Ok::<_, std::io::Error>(batch.precision.is_some_and(|precision| differences.is_within(precision)))
    })?;
    Ok((played, differences))
}

/// Adds each playout's contrasts, for the score and for VP.
fn add_contrasts(contrasts: &mut [Contrast], layouts: &[&Layout], rows: &[Vec<Row>]) {
    let mut values = vec![0i64; layouts.len()];
    for playout in 0..rows[0].len() {
        for (part, measure) in [Measure::Score, Measure::Vp].into_iter().enumerate() {
            for ((value, layout), rows) in values.iter_mut().zip(layouts).zip(rows) {
                *value = measure.value(layout, &rows[playout], 0).into();
            }
            yates(&mut values);
            for (contrast, &value) in contrasts.iter_mut().zip(&values) {
                contrast.sums[part] += i128::from(value);
                contrast.squares[part] += i128::from(value * value);
            }
        }
    }
}

/// Yates's algorithm turns the results of all combinations of factors into all their contrasts.
fn yates(values: &mut [i64]) {
    for factor in (0..values.len().ilog2()).map(|factor| 1 << factor) {
        for without in (0..values.len()).filter(|bits| bits & factor == 0) {
            let off = values[without];
            let on = values[without | factor];
            values[without] = on + off;
            values[without | factor] = on - off;
        }
    }
}
