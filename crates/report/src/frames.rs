//! The tidy tables, as polars frames and as CSV.

use super::digest::mean_steps;
use super::why::{Why, units};
use polars::prelude::*;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Row, Side};
use sandtable_study::store::row_frame;
use sandtable_study::{Error, Mean, Run, Summary};

/// The tables, in the order of [`csv_files`].
pub const NAMES: [&str; 7] = ["vp", "losses", "objectives", "timeline", "units", "factors", "chances"];

const MEAN: [&str; 3] = ["mean", "low", "high"];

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
    /// A row for each unit.
    pub units: DataFrame,
    /// A row for each thing that differs between wins and losses, the closest correlation first.
    pub factors: DataFrame,
    /// A row for each turn, with the first side's chances after it.
    pub chances: DataFrame,
}

impl Frames {
    /// Of a run, and all its rows in order. The error is that of a playout which failed.
    #[doc(hidden)]
    pub fn new(run: Run, rows: &[Row]) -> Result<Frames, Error> {
        let made = |frame: PolarsResult<DataFrame>| frame.map_err(std::io::Error::other);
        let why = Why::new(&run).map_err(std::io::Error::other)?;
        Ok(Frames {
            playouts: made(row_frame(run.simulation.layout(), 0, rows))?,
            vp: made(vp(&run))?,
            losses: made(losses(&run))?,
            objectives: made(objectives(&run))?,
            timeline: made(timeline(&run))?,
            units: made(units::frame(&run))?,
            factors: made(why.factors_frame())?,
            chances: made(why.chances_frame(&run))?,
            summary: run.into_summary()?,
        })
    }
}

/// A table's path in a folder.
pub fn file_name(name: &str) -> String {
    format!("{name}.csv")
}

pub fn csv_files(run: &Run, why: &Why) -> [PolarsResult<Vec<u8>>; 7] {
    [
        vp(run),
        losses(run),
        objectives(run),
        timeline(run),
        units::frame(run),
        why.factors_frame(),
        why.chances_frame(run),
    ]
    .map(as_csv)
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

/// A frame with a first column that has `value` in every row, which makes it one group of a tidy table.
pub fn labelled(name: &str, value: &str, mut group: DataFrame) -> PolarsResult<DataFrame> {
    group.insert_column(0, text(name, std::iter::repeat_n(value, group.height())))?;
    Ok(group)
}

/// Groups of the same columns, one under another.
pub fn stacked(groups: impl IntoIterator<Item = PolarsResult<DataFrame>>) -> PolarsResult<DataFrame> {
    let mut all = DataFrame::empty();
    for group in groups {
        all.vstack_mut_owned(group?)?;
    }
    all.rechunk_mut();
    Ok(all)
}

/// A row for each of some VP totals, which come with their counts.
pub fn vp_rates(bars: impl Iterator<Item = (i32, u64)>, playouts: u64) -> PolarsResult<DataFrame> {
    let (totals, counts): (Vec<i32>, Vec<u64>) = bars.unzip();
    let mut columns = vec![
        whole("vp", totals.into_iter().map(i64::from)),
        whole("count", counts.iter().map(|&count| count as i64)),
    ];
    columns.extend(estimates(
        ["rate", "low", "high"],
        counts.iter().map(|&count| Some(stats::wilson(count, playouts))),
    ));
    table(columns)
}

/// A row for each total that can be scored, or where those are many, for each that was.
fn vp(run: &Run) -> PolarsResult<DataFrame> {
    let are_few = run.tally.vp.counts.len() <= 250;
    vp_rates(run.tally.vp.bars().filter(|&(_, count)| are_few || count > 0), run.tally.playouts)
}

/// A row for each formation and cause. The means add up to the sides' totals.
fn losses(run: &Run) -> PolarsResult<DataFrame> {
    let layout = run.simulation.layout();
    let traced = if layout.traces_losses { &run.tally.traced } else { &run.tally.losses };
    stacked(layout.formations.iter().zip(&run.tally.losses).zip(traced).map(
        |((formation, by_cause), traced)| {
            let mut columns = vec![
                text("cause", layout.causes.iter().map(String::as_str)),
                whole("steps_at_start", by_cause.iter().map(|_| formation.steps.into())),
            ];
            columns.extend(estimates(
                MEAN,
                by_cause.iter().map(|lost| Some(mean_steps(run, lost, formation.steps))),
            ));
            columns.extend(estimates(
                ["traced_mean", "traced_low", "traced_high"],
                traced.iter().map(|lost| Some(mean_steps(run, lost, formation.steps))),
            ));
            let group = labelled("formation", &formation.name, table(columns)?)?;
            labelled("side", &layout.sides[formation.side].id, group)
        },
    ))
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
    let series = |measure: &str, subject: &str, by_turn: Vec<Interval>| {
        let mut columns = vec![
            whole("turn", 0..by_turn.len() as i64),
            text("time", layout.turns.iter().map(String::as_str)),
            text("measure", by_turn.iter().map(|_| measure)),
            text("subject", by_turn.iter().map(|_| subject)),
        ];
        columns.extend(estimates(MEAN, by_turn.into_iter().map(Some)));
        Ok(table(columns)?.slice(layout.turns_before.into(), layout.turns.len()))
    };
    let losses = Side::BOTH.map(|side| {
        let so_far = tally.losses_by_turn[side].iter().map(|lost| mean_steps(run, lost, layout.steps(side)));
        series("steps_lost", &layout.sides[side].id, so_far.collect())
    });
    let held = layout.objectives.iter().zip(&tally.held).map(|(objective, counts)| {
        series(
            "objective_held",
            &objective.id,
            counts.iter().map(|&count| stats::wilson(count, tally.playouts)).collect(),
        )
    });
    let advance = layout.advance.iter().map(|advance| {
        series(
            "advance",
            &advance.subject.id,
            tally.advance.iter().map(|reached| Mean::new(reached).interval()).collect(),
        )
    });
    let all = stacked(losses.into_iter().chain(held).chain(advance))?;
    all.sort(["turn"], SortMultipleOptions::default().with_maintain_order(true).with_multithreaded(false))
}
