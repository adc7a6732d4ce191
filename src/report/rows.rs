//! A playout's row: its columns, and their stream into a Parquet file.

use crate::engine::{Layout, Row, Side};
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::*;
use std::fs::File;
use std::io::BufWriter;

/// Rows in a Parquet row group, and so the most that are held in memory.
const GROUP: usize = 50_000;

/// What a column holds.
#[derive(Clone, Copy)]
enum Field {
    Playout,
    Winner,
    Level,
    Number(fn(&Row, usize) -> i32, usize),
    Held(usize),
}

fn fields(layout: &Layout) -> Vec<(String, Field)> {
    let mut fields = vec![
        ("playout".to_owned(), Field::Playout),
        ("winner".to_owned(), Field::Winner),
        ("level".to_owned(), Field::Level),
        ("vp".to_owned(), Field::Number(|row, _| row.vp, 0)),
        ("turns".to_owned(), Field::Number(|row, _| row.turns.into(), 0)),
    ];
    let lost = |side: Side| Field::Number(|row, side| row.steps_lost[side] as i32, side as usize);
    fields.extend(Side::BOTH.map(|side| (format!("steps_lost_{}", layout.sides[side].id), lost(side))));
    fields.extend(
        layout
            .objectives
            .iter()
            .enumerate()
            .map(|(at, objective)| (format!("objective_{}", objective.id), Field::Held(at))),
    );
    fields.extend(
        layout
            .metrics
            .iter()
            .enumerate()
            .map(|(at, metric)| (metric.id.clone(), Field::Number(|row, at| row.metrics[at], at))),
    );
    fields
}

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
        Field::Number(read, at) => read(row, at).into(),
        Field::Held(at) => row.holds(at).into(),
    };
    fields(layout).into_iter().map(|(name, field)| (name, value(field))).collect()
}

/// Rows from playout `first` on.
pub fn frame(layout: &Layout, first: u64, rows: &[Row]) -> PolarsResult<DataFrame> {
    let column = |(name, field): (String, Field)| {
        let (name, each) = (PlSmallStr::from(name), rows.iter());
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
            Field::Number(read, at) => {
                Int32Chunked::from_vec(name, each.map(|row| read(row, at)).collect()).into_column()
            }
            Field::Held(at) => {
                BooleanChunked::from_iter_values(name, each.map(|row| row.holds(at))).into_column()
            }
        }
    };
    DataFrame::new(rows.len(), fields(layout).into_iter().map(column).collect())
}

pub struct RowWriter<'a> {
    layout: &'a Layout,
    writer: BatchedWriter<BufWriter<File>>,
    waiting: Vec<Row>,
    written: u64,
}

impl<'a> RowWriter<'a> {
    pub fn new(layout: &'a Layout, file: File) -> PolarsResult<RowWriter<'a>> {
        let writer = ParquetWriter::new(BufWriter::new(file))
            .set_parallel(false)
            .batched(frame(layout, 0, &[])?.schema())?;
        Ok(RowWriter { layout, writer, waiting: Vec::new(), written: 0 })
    }

    pub fn add(&mut self, rows: &[Row]) -> PolarsResult<()> {
        self.waiting.extend_from_slice(rows);
        if self.waiting.len() >= GROUP { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> PolarsResult<()> {
        if !self.waiting.is_empty() {
            self.writer.write_batch(&frame(self.layout, self.written, &self.waiting)?)?;
        }
        self.written += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }

    /// Writes the footer, without which the file cannot be read.
    pub fn finish(mut self) -> PolarsResult<()> {
        self.flush()?;
        self.writer.finish().map(drop)
    }
}
