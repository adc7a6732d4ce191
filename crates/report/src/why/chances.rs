//! The first side's chance of winning, turn by turn, over many games.

use super::{by_winner, figures};
use crate::frames::{table, text, whole};
use polars::prelude::*;
use sandtable_core::{Layout, Side};
use sandtable_study::why::{Forecast, Suspense};

const QUANTILES: [(&str, f64); 3] = [("p05", 0.05), ("p50", 0.5), ("p95", 0.95)];

/// The chances after one turn. A game that is over counts with its result.
pub struct TurnChances {
    turn: usize,
    /// The share of games that are still open.
    pub open: f64,
    /// The mean in the games that each side won, if it won any.
    pub by_winner: [Option<f64>; 2],
    mean: Option<f64>,
    quantiles: Vec<Option<f64>>,
}

pub fn by_turn(
    layout: &Layout,
    forecast: &Forecast,
    won: &[BooleanChunked; 2],
) -> PolarsResult<Vec<TurnChances>> {
    let after = |at: usize| {
        let chances = forecast.chances.iter().map(|game| game[at.min(game.len() - 1)]);
        let open = chances.clone().filter(|&chance| Suspense::is_open(chance)).count();
        let chances = Float64Chunked::from_iter_values("chance".into(), chances);
        let quantiles = QUANTILES.iter().map(|&(_, share)| chances.quantile(share, QuantileMethod::Nearest));
        Ok(TurnChances {
            turn: usize::from(layout.turns_before) + at,
            open: open as f64 / chances.len() as f64,
            by_winner: by_winner(&chances, won)?,
            mean: chances.mean(),
            quantiles: quantiles.collect::<PolarsResult<_>>()?,
        })
    };
    (0..forecast.length()).map(after).collect()
}

/// A row for each turn.
pub fn frame(layout: &Layout, turns: &[TurnChances]) -> PolarsResult<DataFrame> {
    let each = || turns.iter();
    let mut columns = vec![
        whole("turn", each().map(|turn| turn.turn as i64)),
        text("time", each().map(|turn| layout.turns[turn.turn].as_str())),
        figures("open", each().map(|turn| Some(turn.open))),
        figures("mean", each().map(|turn| turn.mean)),
    ];
    let quantile =
        |(at, &(name, _)): (usize, &(&str, f64))| figures(name, each().map(|turn| turn.quantiles[at]));
    columns.extend(QUANTILES.iter().enumerate().map(quantile));
    columns.push(figures("mean_in_wins", each().map(|turn| turn.by_winner[Side::First])));
    columns.push(figures("mean_in_losses", each().map(|turn| turn.by_winner[Side::Second])));
    table(columns)
}
