//! What most separates wins from losses. These are correlations, and need not be causes.

use super::{by_winner, figures};
use crate::frames::{estimates, table, text};
use polars::prelude::*;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Course, Layout, Side, Standing};

/// Something that differs from game to game, and how it goes with the result.
pub struct Factor {
    /// In words.
    pub name: String,
    /// `objective`, `steps_lost`, `metric` or `rule`, and the id of the objective, side, metric or rule.
    measure: &'static str,
    subject: String,
    /// The turn after which it is taken. `None` is the end.
    turn: Option<usize>,
    /// It either happens or does not.
    pub is_rate: bool,
    /// Its mean in the games that each side won.
    pub by_winner: [Option<f64>; 2],
    /// With the first side's score.
    pub correlation: Interval,
}

/// The games, and the factors so far.
struct Ranking<'a> {
    courses: &'a [Course],
    scores: &'a Float64Chunked,
    won: &'a [BooleanChunked; 2],
    factors: Vec<Factor>,
}

impl Ranking<'_> {
    /// One that never varies is left out.
    fn add(
        &mut self,
        measure: &'static str,
        subject: &str,
        turn: Option<usize>,
        name: String,
        of: impl Fn(&Course) -> f64,
    ) -> PolarsResult<()> {
        let values: Vec<f64> = self.courses.iter().map(of).collect();
        let pairs = values.iter().copied().zip(self.scores.cont_slice()?.iter().copied());
        let Some(correlation) = stats::correlation(pairs) else { return Ok(()) };
        let by_winner = by_winner(&Float64Chunked::from_vec(measure.into(), values), self.won)?;
        let is_rate = ["objective", "rule"].contains(&measure);
        self.factors.push(Factor {
            name,
            measure,
            subject: subject.to_owned(),
            turn,
            is_rate,
            by_winner,
            correlation,
        });
        Ok(())
    }

    /// The objectives and losses at the end, or after a turn.
    fn add_standing(&mut self, layout: &Layout, turn: Option<usize>) -> PolarsResult<()> {
        let at = turn.map_or(usize::MAX, |turn| turn - usize::from(layout.turns_before));
        let standing = |course: &Course| -> Standing { course.standings[at.min(course.standings.len() - 1)] };
        let when = turn.map_or("at the end".to_owned(), |turn| format!("after turn {turn}"));
        for (bit, objective) in layout.objectives.iter().enumerate() {
            let name = format!("{}: {} {when}", objective.name, layout.sides[Side::First].name);
            self.add("objective", &objective.id, turn, name, |course| {
                (standing(course).held >> bit & 1) as f64
            })?;
        }
        for side in Side::BOTH {
            let name = format!("{} steps lost {when}", layout.sides[side].name);
            self.add("steps_lost", &layout.sides[side].id, turn, name, |course| {
                standing(course).steps_lost[side].into()
            })?;
        }
        Ok(())
    }
}

/// The closest first. The parts of the VP are left out, as they are the result itself.
pub fn ranked(
    layout: &Layout,
    courses: &[Course],
    scores: &Float64Chunked,
    won: &[BooleanChunked; 2],
) -> PolarsResult<Vec<Factor>> {
    let mut ranking = Ranking { courses, scores, won, factors: Vec::new() };
    ranking.add_standing(layout, None)?;
    let turns: usize = courses.iter().map(|course| course.standings.len() - 1).sum();
    if let half_way @ 1.. = turns / courses.len().max(1) / 2 {
        ranking.add_standing(layout, Some(usize::from(layout.turns_before) + half_way))?;
    }
    for (at, metric) in layout.metrics.iter().enumerate().filter(|(_, metric)| metric.vp_source.is_none()) {
        let gloss = layout.gloss(metric);
        if gloss.codes.is_empty() {
            ranking.add("metric", &metric.id, None, gloss.title, |course| course.metrics[at].into())?;
        }
    }
    for rule in &layout.rules {
        let name = format!("Rule used: {}", rule.title);
        ranking.add("rule", &rule.id, None, name, |course| (course.rules >> rule.bit & 1) as f64)?;
    }
    ranking.factors.sort_by(|a, b| b.correlation.value.abs().total_cmp(&a.correlation.value.abs()));
    Ok(ranking.factors)
}

/// A row for each factor.
pub fn frame(factors: &[Factor]) -> PolarsResult<DataFrame> {
    let each = || factors.iter();
    let mut columns = vec![
        text("measure", each().map(|factor| factor.measure)),
        text("subject", each().map(|factor| factor.subject.as_str())),
        Column::new(
            "turn".into(),
            each().map(|factor| factor.turn.map(|turn| turn as i64)).collect::<Vec<_>>(),
        ),
        text("name", each().map(|factor| factor.name.as_str())),
        figures("mean_in_wins", each().map(|factor| factor.by_winner[Side::First])),
        figures("mean_in_losses", each().map(|factor| factor.by_winner[Side::Second])),
    ];
    columns.extend(estimates(["correlation", "low", "high"], each().map(|factor| Some(factor.correlation))));
    table(columns)
}
