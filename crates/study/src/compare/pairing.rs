//! Plays a base and its arms on the same dice, and keeps the sums of their differences.

use crate::runner::{self, Batch, Played};
use sandtable_core::stats::{self, Interval, Paired, Z};
use sandtable_core::{Layout, Row, Side};
use sandtable_input::Setup;
use serde::{Deserialize, Serialize};

/// What is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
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

    /// How far a mean can move at the most. `None` for a rate.
    fn span(self, layouts: [&Layout; 2]) -> Option<f64> {
        match self {
            Measure::Vp | Measure::VpUnpriced => Some(f64::from(
                layouts[0].vp.most.max(layouts[1].vp.most) - layouts[0].vp.least.min(layouts[1].vp.least),
            )),
            Measure::StepsLost(side) => {
                layouts.map(|layout| layout.most_lost(layout.steps(side))).into_iter().max().map(f64::from)
            }
            _ => None,
        }
    }
}

/// One arm against the base.
pub struct Pairing<'a> {
    layouts: [&'a Layout; 2],
    pub sums: Vec<(Measure, Paired)>,
}

impl<'a> Pairing<'a> {
    /// Objectives are matched by their ids.
    fn new(layouts: [&'a Layout; 2]) -> Pairing<'a> {
        let mut measures = vec![Measure::Score, Measure::Vp, Measure::ScoreUnpriced, Measure::VpUnpriced];
        measures.extend([Some(Side::First), Some(Side::Second), None].map(Measure::Outcome));
        measures.extend(Side::BOTH.map(Measure::StepsLost));
        for (ours, objective) in layouts[0].objectives.iter().enumerate() {
            let theirs = layouts[1].objectives.iter().position(|other| other.id == objective.id);
            measures.extend(theirs.map(|theirs| Measure::Objective([ours, theirs])));
        }
        Pairing { layouts, sums: measures.into_iter().map(|measure| (measure, Paired::default())).collect() }
    }

    fn add(&mut self, base: &[Row], arm: &[Row]) {
        for (measure, sums) in &mut self.sums {
            for rows in base.iter().zip(arm) {
                sums.add([
                    measure.value(self.layouts[0], rows.0, 0),
                    measure.value(self.layouts[1], rows.1, 1),
                ]);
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
        let (paired, [base, arm]) = if span.is_some() {
            (sums.mean_change(), sums.means())
        } else {
            (sums.score_change(Z), sums.scores(Z))
        };
        // One playout bounds no mean, paired or not.
        let unpaired = if paired.half_width().is_finite() { stats::independent(base, arm) } else { paired };
        [paired, unpaired].map(|change| change.within(-span.unwrap_or(1.0), span.unwrap_or(1.0)))
    }

    fn is_within(&self, precision: f64) -> bool {
        let outcomes = self.sums.iter().filter(|(measure, _)| matches!(measure, Measure::Outcome(_)));
        outcomes.into_iter().all(|(_, sums)| sums.score_change(Z).half_width() <= precision)
    }
}

/// The sums of one contrast of a factorial design, for the score and for VP, and of their squares.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Contrast {
    pub sums: [i128; 2],
    pub squares: [i128; 2],
}

/// Every arm against the base.
pub struct Differences<'a> {
    layouts: Vec<&'a Layout>,
    pub arms: Vec<Pairing<'a>>,
    /// By set of factors, as bits. Empty unless the games are all their combinations.
    pub contrasts: Vec<Contrast>,
}

/// What is stored of [`Differences`]. An arm's sums are in the order of [`Pairing::new`].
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

    pub fn is_within(&self, precision: f64) -> bool {
        self.arms.iter().all(|arm| arm.is_within(precision))
    }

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
pub fn play<'a>(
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

/// Yates's algorithm turns each playout's results in all combinations into all its contrasts.
fn add_contrasts(contrasts: &mut [Contrast], layouts: &[&Layout], rows: &[Vec<Row>]) {
    let mut values = vec![0i64; layouts.len()];
    for (playout, (part, measure)) in (0..rows[0].len())
        .flat_map(|playout| [(0, Measure::Score), (1, Measure::Vp)].map(|part| (playout, part)))
    {
        for ((value, layout), rows) in values.iter_mut().zip(layouts).zip(rows) {
            *value = measure.value(layout, &rows[playout], 0).into();
        }
        for factor in (0..layouts.len().ilog2()).map(|factor| 1 << factor) {
            for without in (0..layouts.len()).filter(|bits| bits & factor == 0) {
                let off = values[without];
                let on = values[without | factor];
                values[without] = on + off;
                values[without | factor] = on - off;
            }
        }
        for (contrast, &value) in contrasts.iter_mut().zip(&values) {
            contrast.sums[part] += i128::from(value);
            contrast.squares[part] += i128::from(value * value);
        }
    }
}
