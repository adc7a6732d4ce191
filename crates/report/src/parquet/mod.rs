//! Rows to a Parquet file and back, a row group at a time.

mod pages;
mod splice;

use super::rows::{self, Field};
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::*;
use polars_parquet::write::schema_to_metadata_key;
use sandtable_core::{Layout, Row};
use splice::Splice;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

/// Rows in a row group, and so the most that a writer holds in memory.
pub const GROUP: usize = 50_000;

/// Streams rows into a file, whose bytes do not depend on how they were handed over.
pub struct RowWriter<'a> {
    layout: &'a Layout,
    file: Splice<BufWriter<File>>,
    waiting: Vec<Row>,
    /// The playout of the first that is waiting.
    next: u64,
}

impl<'a> RowWriter<'a> {
    /// For the rows from playout `first` on.
    pub fn new(layout: &'a Layout, first: u64, file: File) -> io::Result<RowWriter<'a>> {
        let file = Splice::new(BufWriter::new(file), &part(layout, first, &[]).map_err(io::Error::other)?)?;
        Ok(RowWriter { layout, file, waiting: Vec::new(), next: first })
    }

    pub fn add(&mut self, mut rows: &[Row]) -> io::Result<()> {
        while let Some(more) = rows.split_off(..GROUP - self.waiting.len()) {
            self.waiting.extend_from_slice(more);
            self.flush()?;
        }
        self.waiting.extend_from_slice(rows);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.append(&part(self.layout, self.next, &self.waiting).map_err(io::Error::other)?)?;
        self.next += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }

    /// Writes the footer, without which the file cannot be read. Gives the file, to be read from its start.
    pub fn finish(mut self) -> io::Result<File> {
        self.flush()?;
        let mut file = self.file.finish()?.into_inner()?;
        file.sync_all()?;
        file.rewind()?;
        Ok(file)
    }
}

/// The rows from playout `first` on, as a whole file.
pub fn part(layout: &Layout, first: u64, rows: &[Row]) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = begin(layout, &mut bytes)?;
    if !rows.is_empty() {
        write_group(&mut writer, layout, first, rows)?;
    }
    writer.finish()?;
    drop(writer);
    Ok(bytes)
}

/// Columns of numbers bring their own bounds, and there is no index of pages.
fn begin<W: Write>(layout: &Layout, out: W) -> PolarsResult<BatchedWriter<W>> {
    let schema = rows::frame(layout, 0, &[])?.schema().clone();
    // polars would describe text as string views, which pyarrow cannot filter.
    let hint = schema_to_metadata_key(&schema.to_arrow(CompatLevel::oldest()));
    ParquetWriter::new(out)
        .with_statistics(StatisticsOptions::empty())
        .with_key_value_metadata(Some(KeyValueMetadata::Static(vec![hint])))
        .batched(&schema)
}

fn write_group<W: Write>(
    writer: &mut BatchedWriter<W>,
    layout: &Layout,
    first: u64,
    rows: &[Row],
) -> PolarsResult<()> {
    let column = |((_, field), column): ((String, Field), &pages::Column)| {
        let (each, levels) = (rows.iter(), layout.levels.iter());
        let places = || rows.iter().map(|row| row.level.into());
        match field {
            Field::Playout => pages::serial(column, first as i64, rows.len()),
            Field::Winner => {
                pages::words(column, levels.map(|level| layout.winner_id(level.winner)), places())
            }
            Field::Level => pages::words(column, levels.map(|level| level.name.as_str()), places()),
            Field::Number(number) => {
                pages::numbers(column, &each.map(|row| number.of(row)).collect::<Vec<_>>())
            }
            Field::Held(at) => pages::flags(column, each.map(|row| row.holds(at))),
        }
    };
    let columns = rows::fields(layout).into_iter().zip(writer.parquet_schema().columns()).map(column);
    let columns = columns.collect::<PolarsResult<Vec<_>>>()?;
    writer.write_row_group(rows.len() as u64, &columns)
}

/// The rows of a file, a group's worth at a time.
pub fn read(layout: &Layout, path: &Path) -> PolarsResult<impl Iterator<Item = PolarsResult<Vec<Row>>>> {
    let file = File::open(path)?;
    let metadata = ParquetReader::new(file.try_clone()?).get_metadata()?.clone();
    // The others follow from these.
    let stored = rows::fields(layout)
        .into_iter()
        .filter(|(_, field)| !matches!(field, Field::Playout | Field::Winner));
    let names: Vec<String> = stored.map(|(name, _)| name).collect();
    Ok((0..metadata.num_rows).step_by(GROUP).map(move |first| {
        let mut reader = ParquetReader::new(file.try_clone()?).with_columns(Some(names.clone()));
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
        let (layout, file) = (layout(), tempfile::NamedTempFile::new().unwrap());
        let mut writer = RowWriter::new(&layout, first, file.reopen().unwrap()).unwrap();
        rows.chunks(lot).for_each(|rows| writer.add(rows).unwrap());
        let found = ParquetReader::new(writer.finish().unwrap()).finish().unwrap();
        assert_eq!(found, rows::frame(&layout, first, rows).unwrap());
        assert!(read(&layout, file.path()).unwrap().flat_map(Result::unwrap).eq(rows.iter().cloned()));
        std::fs::read(file.path()).unwrap()
    }

    fn row(value: i32) -> Row {
        let (bits, metrics) = (value.unsigned_abs(), [value / 7].into_iter().collect());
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
            let (layout, full) = (layout(), File::options().write(true).open("/dev/full").unwrap());
            let mut writer = RowWriter::new(&layout, 0, full).unwrap();
            let rows: Vec<Row> = (0..count).map(row).collect();
            let error = writer.add(&rows).and_then(|()| writer.finish()).unwrap_err();
            assert_eq!(error.to_string(), io::Error::from_raw_os_error(28).to_string());
        }
    }

    #[test]
    fn any_number_of_groups_reads_back_and_each_keeps_only_its_entry_in_memory() {
        let (layout, rows): (_, Vec<Row>) = (layout(), (0..260).map(row).collect());
        for count in [0, 1, 15, 130] {
            let (rows, mut bytes) = (&rows[..2 * count], Vec::with_capacity(1 << 20));
            let mut file = Splice::new(&mut bytes, &part(&layout, 0, &[]).unwrap()).unwrap();
            let groups = (0..).step_by(2).zip(rows.chunks(2));
            let parts: Vec<_> = groups.map(|(first, rows)| part(&layout, first, rows).unwrap()).collect();
            let held =
                allocation_counter::measure(|| parts.iter().for_each(|part| file.append(part).unwrap()));
            assert!(held.bytes_current <= 200 * (count * rows::fields(&layout).len()) as i64, "{held:?}");
            file.finish().unwrap();
            let found = ParquetReader::new(std::io::Cursor::new(bytes)).finish().unwrap();
            assert_eq!(found, rows::frame(&layout, 0, rows).unwrap());
        }
    }

    #[test]
    fn text_is_described_as_plain_strings_and_not_as_views() {
        let bytes = std::io::Cursor::new(part(&layout(), 0, &[row(1)]).unwrap());
        let notes = ParquetReader::new(bytes).get_metadata().unwrap().key_value_metadata.clone().unwrap();
        let schema = rows::frame(&layout(), 0, &[]).unwrap().schema().to_arrow(CompatLevel::oldest());
        assert_eq!(schema.get("winner").unwrap().dtype, ArrowDataType::LargeUtf8);
        assert_eq!(notes, [schema_to_metadata_key(&schema)]);
    }

    #[test]
    fn a_file_of_several_groups_is_the_same_however_its_rows_came() {
        let rows: Vec<Row> = (0..2 * GROUP as i32 + 3).map(|at| row(at * 37 % 1001 - 500)).collect();
        assert!(round_trip(7, &rows, 50) == round_trip(7, &rows, GROUP + 11));
    }
}
