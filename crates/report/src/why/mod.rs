//! What stands behind a run's reasons: the chance by turn, what separates wins from losses, and what each unit did.

mod chances;
mod conditions;
mod factors;
pub mod units;

pub use chances::TurnChances;
pub use conditions::conditions;
pub use factors::Factor;

use crate::digest::{Table, row};
use crate::figures::{percent, thousands, whole_percent};
use polars::prelude::*;
use sandtable_core::Side;
use sandtable_core::stats::Interval;
use sandtable_study::Run;
use sandtable_study::why::Suspense;

/// The most factors that a page shows.
const CHIEF_FACTORS: usize = 8;

/// What is worked out from the games that a run followed turn by turn.
pub struct Why {
    /// The closest correlation first.
    pub factors: Vec<Factor>,
    /// Empty without a forecast.
    pub turns: Vec<TurnChances>,
}

/// A correlation, and its interval.
pub fn correlation_figures(Interval { value, low, high }: Interval) -> [String; 2] {
    [format!("{value:+.2}"), format!("{low:+.2} to {high:+.2}")]
}

impl Why {
    pub fn new(run: &Run) -> PolarsResult<Why> {
        let layout = run.simulation.layout();
        let courses = &run.tally.courses;
        let scores = Float64Chunked::from_iter_values(
            "score".into(),
            courses.iter().map(|course| course.score(layout)),
        );
        let won = [scores.equal(1.0), scores.equal(0.0)];
        let turns =
            run.forecast.as_ref().map(|forecast| chances::by_turn(layout, forecast, &won)).transpose()?;
        Ok(Why {
            factors: factors::ranked(layout, courses, &scores, &won)?,
            turns: turns.unwrap_or_default(),
        })
    }

    /// The first few that are clear of zero.
    pub fn chief_factors(&self) -> &[Factor] {
        let clear =
            self.factors.iter().take(CHIEF_FACTORS).take_while(|factor| !factor.correlation.contains(0.0));
        &self.factors[..clear.count()]
    }

    pub fn factors_frame(&self) -> PolarsResult<DataFrame> {
        factors::frame(&self.factors)
    }

    pub fn chances_frame(&self, run: &Run) -> PolarsResult<DataFrame> {
        chances::frame(run.simulation.layout(), &self.turns)
    }

    pub fn factor_table(&self, run: &Run) -> Table {
        let [first, second] =
            run.simulation.layout().sides.each_ref().map(|side| format!("In {} wins", side.name));
        let line = |factor: &Factor| {
            let figure = |mean: f64| if factor.is_rate { whole_percent(mean) } else { format!("{mean:.1}") };
            let means = Side::BOTH.map(|side| factor.by_winner[side].map_or("none".to_owned(), figure));
            row(&factor.name, means.into_iter().chain(correlation_figures(factor.correlation)))
        };
        Table::new(
            &["What happened", &first, &second, "Correlation", "95% interval"],
            self.chief_factors().iter().map(line),
        )
    }
}

/// The scenario as a game, in a sentence, or nothing where too few games were followed.
pub fn rating(run: &Run) -> String {
    let Some(suspense) = &run.summary.suspense else { return String::new() };
    let [open, _] = percent(suspense.open_late.interval());
    let [changed, _] = percent(suspense.lead_changed.interval());
    let changes = suspense.lead_changes.mean;
    format!(
        "{open} of games are still open in the last quarter, and the lead changes in {changed} ({changes:.1} times a game)"
    )
}

/// How the chances were found, and what their words mean.
pub fn chances_method(run: &Run) -> String {
    format!(
        "These chances are estimates from the first {} playouts, made from the VP, objectives and losses after each turn. \
         A game is open while each side has at least {}. The side with the better chance leads.",
        thousands(run.tally.courses.len() as u64),
        whole_percent(Suspense::OPEN)
    )
}

/// The mean of some values in the games that each side won.
fn by_winner(values: &Float64Chunked, won: &[BooleanChunked; 2]) -> PolarsResult<[Option<f64>; 2]> {
    Ok([values.filter(&won[0])?.mean(), values.filter(&won[1])?.mean()])
}

/// A column of figures, of which some may be missing.
fn figures(name: &str, values: impl Iterator<Item = Option<f64>>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}
