//! Playouts' rows as a dataframe, and as JSON.

use crate::columns::{Field, fields};
use polars::prelude::*;
use sandtable_core::{Layout, Row};

fn winner<'a>(layout: &'a Layout, row: &Row) -> &'a str {
    layout.winner_id(layout.levels[usize::from(row.level)].winner)
}

fn level<'a>(layout: &'a Layout, row: &Row) -> &'a str {
    &layout.levels[usize::from(row.level)].name
}

/// One row as an object with the columns of the Parquet file.
pub fn row_json(layout: &Layout, playout: u64, row: &Row) -> serde_json::Value {
    let value = |field| match field {
        Field::Playout => serde_json::Value::from(playout),
        Field::Winner => winner(layout, row).into(),
        Field::Level => level(layout, row).into(),
        Field::Number(number) => number.of(row).into(),
        Field::Held(at) => row.holds(at).into(),
    };
    fields(layout).into_iter().map(|(name, field)| (name, value(field))).collect()
}

/// Rows from playout `first` on.
pub fn row_frame(layout: &Layout, first: u64, rows: &[Row]) -> PolarsResult<DataFrame> {
    let column = |(name, field): (String, Field)| {
        let name = PlSmallStr::from(name);
        let each = rows.iter();
        match field {
            Field::Playout => {
                Int64Chunked::from_vec(name, (first as i64..).take(rows.len()).collect()).into_column()
            }
            Field::Winner => {
                StringChunked::from_iter_values(name, each.map(|row| winner(layout, row))).into_column()
            }
            Field::Level => {
                StringChunked::from_iter_values(name, each.map(|row| level(layout, row))).into_column()
            }
            Field::Number(number) => {
                Int32Chunked::from_vec(name, each.map(|row| number.of(row)).collect()).into_column()
            }
            Field::Held(at) => {
                BooleanChunked::from_iter_values(name, each.map(|row| row.holds(at))).into_column()
            }
        }
    };
    DataFrame::new(rows.len(), fields(layout).into_iter().map(column).collect())
}

/// The reverse of [`row_frame`]. It needs neither `playout` nor `winner`.
pub(super) fn from_frame(layout: &Layout, frame: &DataFrame) -> PolarsResult<Vec<Row>> {
    let mut rows = vec![Row::default(); frame.height()];
    for (name, field) in fields(layout) {
        let column = || frame.column(&name).map(Column::rechunk);
        let each = rows.iter_mut();
        match field {
            Field::Playout | Field::Winner => {}
            Field::Level => {
                for (row, name) in each.zip(column()?.str()?.iter()) {
                    let place = layout.levels.iter().position(|level| Some(level.name.as_str()) == name);
                    row.level =
                        place.ok_or_else(|| polars_err!(ComputeError: "a row has an unknown level"))? as u8;
                }
            }
            Field::Number(number) => {
                each.zip(column()?.i32()?.cont_slice()?).for_each(|(row, &value)| number.set(row, value))
            }
            Field::Held(at) => {
                each.zip(column()?.bool()?.iter())
                    .for_each(|(row, held)| row.objectives |= u64::from(held == Some(true)) << at);
            }
        }
    }
    Ok(rows)
}
