//! The tidy tables, as polars frames and as CSV.

use super::digest::mean_steps;
use polars::prelude::*;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Row, Side};
use sandtable_study::store::row_frame;
use sandtable_study::{Error, Mean, Run, Summary};

/// The tables, in the order of [`csv_files`].
pub const NAMES: [&str; 4] = ["vp", "losses", "objectives", "timeline"];

/// A run as dataframes, with the columns of the run folder's files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frames {
    /// The estimates.
    pub summary: Summary,
    /// A row for each playout, in order.
    pub playouts: DataFrame,
    /// A row for each VP total.
    pub vp: DataFrame,
    /// A row for each formation and cause of loss.
    pub losses: DataFrame,
    /// A row for each objective.
    pub objectives: DataFrame,
    /// A row for each turn and measure.
    pub timeline: DataFrame,
}

impl Frames {
    /// Of a run, and all its rows in order. The error is that of a playout which failed.
    #[doc(hidden)]
    pub fn new(run: Run, rows: &[Row]) -> Result<Frames, Error> {
        let made = |frame: PolarsResult<DataFrame>| frame.map_err(std::io::Error::other);
        Ok(Frames {
            playouts: made(row_frame(run.simulation.layout(), 0, rows))?,
            vp: made(vp(&run))?,
            losses: made(losses(&run))?,
            objectives: made(objectives(&run))?,
            timeline: made(timeline(&run))?,
            summary: run.into_summary()?,
        })
    }
}

/// A table's path in a folder.
pub fn file_name(name: &str) -> String {
    format!("{name}.csv")
}

pub fn csv_files(run: &Run) -> [PolarsResult<Vec<u8>>; 4] {
    [vp(run), losses(run), objectives(run), timeline(run)].map(as_csv)
}

/// An apostrophe keeps a spreadsheet from running users' text as a formula.
pub fn as_csv(frame: PolarsResult<DataFrame>) -> PolarsResult<Vec<u8>> {
    let inert = |text: &str| {
        let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
        if is_formula { format!("'{text}") } else { text.to_owned() }
    };
    let guarded = |column: &Column| match column.str() {
        Ok(texts) => Column::new(
            inert(column.name()).into(),
            texts.iter().map(|text| text.map(inert)).collect::<Vec<_>>(),
        ),
        Err(_) => column.clone(),
    };
    let mut csv = Vec::new();
    CsvWriter::new(&mut csv).n_threads(1).finish(&mut table(frame?.columns().iter().map(guarded))?)?;
    Ok(csv)
}

pub fn text<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}

pub fn whole(name: &str, values: impl Iterator<Item = i64>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}

/// Three columns: an estimate and its interval.
pub fn estimates(names: [&str; 3], intervals: impl Iterator<Item = Option<Interval>>) -> [Column; 3] {
    let intervals: Vec<_> =
        intervals.map(|found| found.map(|found| [found.value, found.low, found.high])).collect();
    [0, 1, 2].map(|at| {
        Column::new(
            names[at].into(),
            intervals.iter().map(|found| found.map(|parts| parts[at])).collect::<Vec<_>>(),
        )
    })
}

pub fn table(columns: impl IntoIterator<Item = Column>) -> PolarsResult<DataFrame> {
    DataFrame::new_infer_height(columns.into_iter().collect())
}

/// A row for each total that can be scored, or where those are many, for each that was.
fn vp(run: &Run) -> PolarsResult<DataFrame> {
    let bars = || run.tally.vp.bars().filter(|&(_, count)| count > 0 || run.tally.vp.counts.len() <= 250);
    let rates = estimates(
        ["rate", "low", "high"],
        bars().map(|(_, count)| Some(stats::wilson(count, run.tally.playouts))),
    );
    table(
        [whole("vp", bars().map(|(vp, _)| vp.into())), whole("count", bars().map(|(_, count)| count as i64))]
            .into_iter()
            .chain(rates),
    )
}

/// A row for each formation and cause. The means add up to the sides' totals.
fn losses(run: &Run) -> PolarsResult<DataFrame> {
    let layout = run.simulation.layout();
    let by_formation = layout.formations.iter().zip(&run.tally.losses);
    let rows: Vec<_> = by_formation
        .flat_map(|(formation, lost)| {
            layout.causes.iter().zip(lost).map(move |(cause, lost)| (formation, cause, lost))
        })
        .collect();
    let keys = [
        text("side", rows.iter().map(|row| layout.sides[row.0.side].id.as_str())),
        text("formation", rows.iter().map(|row| row.0.name.as_str())),
        text("cause", rows.iter().map(|row| row.1.as_str())),
        whole("steps_at_start", rows.iter().map(|row| row.0.steps.into())),
    ];
    table(keys.into_iter().chain(estimates(
        ["mean", "low", "high"],
        rows.iter().map(|row| Some(mean_steps(run, row.2, row.0.steps))),
    )))
}

/// A row for each objective: held at the end, ever captured, and the turn of its first capture.
fn objectives(run: &Run) -> PolarsResult<DataFrame> {
    let labels = &run.simulation.layout().objectives;
    let tally = &run.tally;
    let turns = || tally.captured.iter().map(|turns| (turns.total() > 0).then(|| Mean::new(turns)));
    let mut columns = vec![
        text("objective", labels.iter().map(|label| label.id.as_str())),
        text("name", labels.iter().map(|label| label.name.as_str())),
        whole("count", run.summary.objectives.values().map(|held| held.count as i64)),
    ];
    columns.extend(estimates(
        ["rate", "low", "high"],
        run.summary.objectives.values().map(|held| Some(held.interval())),
    ));
    let ever = tally.captured.iter().map(|turns| Some(stats::wilson(turns.total(), tally.playouts)));
    columns.extend(estimates(["captured_rate", "captured_low", "captured_high"], ever));
    columns.extend(estimates(
        ["capture_turn_mean", "capture_turn_low", "capture_turn_high"],
        turns().map(|turn| turn.map(|turn| turn.interval())),
    ));
    columns.push(Column::new(
        "capture_turn_p50".into(),
        turns().map(|turn| turn.map(|turn| turn.p50)).collect::<Vec<_>>(),
    ));
    table(columns)
}

/// A row for each turn and each side's losses so far, and each objective's chance of being held.
fn timeline(run: &Run) -> PolarsResult<DataFrame> {
    let layout = run.simulation.layout();
    let tally = &run.tally;
    let mut rows = Vec::new();
    for turn in 0..layout.turns.len() {
        for side in Side::BOTH {
            rows.push((
                turn,
                "steps_lost",
                &layout.sides[side].id,
                mean_steps(run, &tally.losses_by_turn[side][turn], layout.steps(side)),
            ));
        }
        for (objective, held) in layout.objectives.iter().zip(&tally.held) {
            rows.push((turn, "objective_held", &objective.id, stats::wilson(held[turn], tally.playouts)));
        }
        for (advance, reached) in layout.advance.iter().zip(tally.advance.get(turn)) {
            rows.push((turn, "advance", &advance.subject.id, Mean::new(reached).interval()));
        }
    }
    let keys = [
        whole("turn", rows.iter().map(|row| row.0 as i64)),
        text("time", rows.iter().map(|row| layout.turns[row.0].as_str())),
        text("measure", rows.iter().map(|row| row.1)),
        text("subject", rows.iter().map(|row| row.2.as_str())),
    ];
    table(keys.into_iter().chain(estimates(["mean", "low", "high"], rows.iter().map(|row| Some(row.3)))))
}
