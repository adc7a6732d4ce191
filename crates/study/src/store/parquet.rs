//! Rows to a Parquet file and back, a row group at a time.

use super::rows;
use crate::columns::{Field, fields};
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::*;
use polars_parquet::write::schema_to_metadata_key;
use sandtable_core::{Layout, Row};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

/// Rows in a row group, and so the most that a writer holds in memory.
pub(super) const GROUP: usize = 50_000;

/// Streams rows into a file, whose bytes do not depend on how they were handed over.
pub(super) struct RowWriter<'a> {
    layout: &'a Layout,
    writer: FrameWriter,
    waiting: Vec<Row>,
    /// The playout of the first that is waiting.
    next: u64,
}

impl<'a> RowWriter<'a> {
    /// For the rows from playout `first` on.
    pub fn new(layout: &'a Layout, first: u64, file: File) -> PolarsResult<RowWriter<'a>> {
        let writer = FrameWriter::new(&rows::row_frame(layout, 0, &[])?, file)?;
        Ok(RowWriter { layout, writer, waiting: Vec::new(), next: first })
    }

    pub fn add(&mut self, mut rows: &[Row]) -> PolarsResult<()> {
        while let Some(more) = rows.split_off(..GROUP - self.waiting.len()) {
            self.waiting.extend_from_slice(more);
            self.write_group()?;
        }
        self.waiting.extend_from_slice(rows);
        Ok(())
    }

    fn write_group(&mut self) -> PolarsResult<()> {
        let frame = rows::row_frame(self.layout, self.next, &self.waiting)?;
        self.writer.add(&frame)?;
        self.next += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }

    /// [`FrameWriter::finish`].
    pub fn finish(mut self) -> PolarsResult<File> {
        self.write_group()?;
        self.writer.finish()
    }
}

/// Writes each frame that it is given as a row group.
pub(super) struct FrameWriter {
    writer: BatchedWriter<io::BufWriter<File>>,
    file: File,
}

impl FrameWriter {
    /// For frames with the columns of `model`.
    pub fn new(model: &DataFrame, file: File) -> PolarsResult<FrameWriter> {
        Ok(FrameWriter { writer: begin(model, io::BufWriter::new(file.try_clone()?))?, file })
    }

    pub fn add(&mut self, frame: &DataFrame) -> PolarsResult<()> {
        self.writer.write_batch(frame).map_err(|error| self.cause_of(error))
    }

    /// polars calls a full disk a breach of the format, so the spoiled file is asked itself.
    fn cause_of(&self, error: PolarsError) -> PolarsError {
        (&self.file).write_all(&[0; 4096]).map_or_else(PolarsError::from, |()| error)
    }

    /// Writes the footer, without which the file cannot be read. Gives the file, to be read from its start.
    pub fn finish(mut self) -> PolarsResult<File> {
        self.writer.finish().map_err(|error| self.cause_of(error))?;
        self.file.sync_all()?;
        self.file.rewind()?;
        Ok(self.file)
    }
}

/// The rows from playout `first` on, as a whole file.
pub(super) fn part(layout: &Layout, first: u64, rows: &[Row]) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let frame = rows::row_frame(layout, first, rows)?;
    let mut writer = begin(&frame, &mut bytes)?;
    writer.write_batch(&frame)?;
    writer.finish()?;
    drop(writer);
    Ok(bytes)
}

fn begin<W: Write>(model: &DataFrame, out: W) -> PolarsResult<BatchedWriter<W>> {
    let schema = model.schema();
    // polars would describe text as string views, which pyarrow cannot filter.
    let hint = schema_to_metadata_key(&schema.to_arrow(CompatLevel::oldest()));
    ParquetWriter::new(out)
        .with_compression(ParquetCompression::Snappy)
        .with_key_value_metadata(Some(KeyValueMetadata::Static(vec![hint])))
        .set_parallel(false)
        .batched(schema)
}

/// The rows of a file, a group's worth at a time.
pub(super) fn read(
    layout: &Layout,
    path: &Path,
) -> PolarsResult<impl Iterator<Item = PolarsResult<Vec<Row>>>> {
    let file = File::open(path)?;
    let metadata = ParquetReader::new(file.try_clone()?).get_metadata()?.clone();
    // The others follow from these.
    let stored =
        fields(layout).into_iter().filter(|(_, field)| !matches!(field, Field::Playout | Field::Winner));
    let names: Vec<String> = stored.map(|(name, _)| name).collect();
    Ok((0..metadata.num_rows).step_by(GROUP).map(move |first| {
        let mut reader = ParquetReader::new(file.try_clone()?).with_columns(Some(names.clone()));
        // A forked process, such as one of Python's, has lost the threads of polars' pool.
        reader = reader.read_parallel(ParallelStrategy::None);
        reader.set_metadata(metadata.clone());
        rows::from_frame(
            layout,
            &reader.with_slice(Some((first, GROUP.min(metadata.num_rows - first)))).finish()?,
        )
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use sandtable_core::{Level, Metric, Named, Side};

    fn layout() -> Layout {
        let named = |id: &str| Named { id: id.into(), name: String::new() };
        let levels = [("Rout", Some(Side::Second)), ("Tie", None), ("Ça ira", Some(Side::First))];
        Layout {
            sides: ["blue", "red"].map(named),
            levels: levels.map(|(name, winner)| Level { name: name.into(), winner, from: 0 }).into(),
            objectives: vec![named("hill"), named("ford")],
            metrics: vec![Metric { id: "rounds".into(), ..Metric::default() }],
            ..Layout::default()
        }
    }

    /// Writes rows in lots of `lot`, checks that they read back, and gives the file's bytes.
    fn round_trip(first: u64, rows: &[Row], lot: usize) -> Vec<u8> {
        let layout = layout();
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut writer = RowWriter::new(&layout, first, file.reopen().unwrap()).unwrap();
        rows.chunks(lot).for_each(|rows| writer.add(rows).unwrap());
        let found = ParquetReader::new(writer.finish().unwrap()).finish().unwrap();
        assert_eq!(found, rows::row_frame(&layout, first, rows).unwrap());
        assert!(read(&layout, file.path()).unwrap().flat_map(Result::unwrap).eq(rows.iter().cloned()));
        std::fs::read(file.path()).unwrap()
    }

    fn row(value: i32) -> Row {
        let bits = value.unsigned_abs();
        let metrics = [value / 7].into_iter().collect();
        Row {
            level: (bits % 3) as u8,
            vp: value,
            turns: 9,
            steps_lost: [bits % 2, bits % 300],
            objectives: u64::from(bits % 4),
            metrics,
        }
    }

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(60))]
        #[test]
        fn rows_read_back_as_they_were(values in prop::collection::vec(any::<i32>(), 0..600), shift in 0..32, first in 0..1u64 << 34) {
            round_trip(first, &values.iter().map(|value| row(value >> shift)).collect::<Vec<_>>(), 50);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_called_one_whether_a_group_or_the_footer_meets_it() {
        for count in [1, GROUP as i32 + 1] {
            let layout = layout();
            let full = File::options().write(true).open("/dev/full").unwrap();
            let mut writer = RowWriter::new(&layout, 0, full).unwrap();
            let rows: Vec<Row> = (0..count).map(row).collect();
            let error = writer.add(&rows).and_then(|()| writer.finish()).unwrap_err();
            assert_eq!(error.to_string(), io::Error::from_raw_os_error(28).to_string());
        }
    }

    #[test]
    fn text_is_described_as_plain_strings_and_not_as_views() {
        let bytes = std::io::Cursor::new(part(&layout(), 0, &[row(1)]).unwrap());
        let notes = ParquetReader::new(bytes).get_metadata().unwrap().key_value_metadata.clone().unwrap();
        let schema = rows::row_frame(&layout(), 0, &[]).unwrap().schema().to_arrow(CompatLevel::oldest());
        assert_eq!(schema.get("winner").unwrap().dtype, ArrowDataType::LargeUtf8);
        assert_eq!(notes, [schema_to_metadata_key(&schema)]);
    }

    #[test]
    fn a_file_of_several_groups_is_the_same_however_its_rows_came() {
        let rows: Vec<Row> = (0..2 * GROUP as i32 + 3).map(|at| row(at * 37 % 1001 - 500)).collect();
        assert!(round_trip(7, &rows, 50) == round_trip(7, &rows, GROUP + 11));
    }
}
