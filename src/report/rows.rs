//! A playout's row: its columns, and their stream into a Parquet file.

use crate::engine::{Layout, Row, Side};
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::*;
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::Path;

/// Rows in a Parquet row group, and so the most that are held in memory.
pub const GROUP: usize = 50_000;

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

/// Some rows as a whole Parquet file. It is short-lived, so it is made quickly rather than small.
pub fn part(frame: &DataFrame) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let writer =
        ParquetWriter::new(&mut bytes).set_parallel(false).with_statistics(StatisticsOptions::empty());
    let mut writer = writer.with_compression(ParquetCompression::Uncompressed).batched(frame.schema())?;
    writer.write_batch(frame)?;
    writer.finish()?;
    drop(writer);
    Ok(bytes)
}

/// The rows of a file, a group's worth at a time.
pub fn read(path: &Path) -> PolarsResult<impl Iterator<Item = PolarsResult<DataFrame>>> {
    let file = File::open(path)?;
    let metadata = ParquetReader::new(file.try_clone()?).get_metadata()?.clone();
    Ok((0..metadata.num_rows).step_by(GROUP).map(move |first| {
        let mut reader = ParquetReader::new(file.try_clone()?).read_parallel(ParallelStrategy::None);
        reader.set_metadata(metadata.clone());
        reader.with_slice(Some((first, GROUP.min(metadata.num_rows - first)))).finish()
    }))
}

/// Streams rows into a file, whose bytes do not depend on how they were handed over.
pub struct RowWriter {
    file: File,
    writer: BatchedWriter<BufWriter<File>>,
    waiting: DataFrame,
}

impl RowWriter {
    pub fn new(layout: &Layout, file: File) -> PolarsResult<RowWriter> {
        let waiting = frame(layout, 0, &[])?;
        let writer = ParquetWriter::new(BufWriter::new(file.try_clone()?))
            .set_parallel(false)
            .batched(waiting.schema())?;
        Ok(RowWriter { file, writer, waiting })
    }

    pub fn add(&mut self, rows: DataFrame) -> PolarsResult<()> {
        self.waiting.vstack_mut_owned(rows)?;
        while self.waiting.height() >= GROUP {
            self.write_group()?;
        }
        Ok(())
    }

    fn write_group(&mut self) -> PolarsResult<()> {
        let (mut group, rest) = self.waiting.split_at(GROUP.min(self.waiting.height()) as i64);
        self.waiting = rest;
        self.writer.write_batch(group.rechunk_mut())
    }

    /// Writes the footer, without which the file cannot be read. Gives the file, to be read from its start.
    pub fn finish(mut self) -> PolarsResult<File> {
        if self.waiting.height() > 0 {
            self.write_group()?;
        }
        self.writer.finish()?;
        drop(self.writer);
        self.file.sync_all()?;
        self.file.rewind()?;
        Ok(self.file)
    }
}
