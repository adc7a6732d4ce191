//! The pages of one column of a row group, in the plain and dictionary encodings of the Parquet format.
//!
//! polars writes the rest of the file. Its own encoders are built unoptimised, and would cost a tenth of a quick playout.

use polars::prelude::PolarsResult;
use polars_parquet::parquet::CowBuffer;
pub use polars_parquet::parquet::metadata::ColumnDescriptor as Column;
use polars_parquet::parquet::page::{DataPage, DataPageHeader, DataPageHeaderV1, DictPage};
use polars_parquet::parquet::statistics::{ParquetStatistics, PrimitiveStatistics};
use polars_parquet::parquet::types::NativeType;
use polars_parquet::write::{CompressedPage, CompressionOptions, Encoding, Page, compress};

type Pages = PolarsResult<Vec<CompressedPage>>;

/// So many numbers, counting up from `first`.
pub fn serial(column: &Column, first: i64, count: usize) -> Pages {
    let (mut bytes, end) = (no_nulls(count), first + count as i64);
    (first..end).for_each(|value| bytes.extend(value.to_le_bytes()));
    let page = data(column, bytes, count, Encoding::Plain, Some(bounds(column, first, end - 1)));
    Ok(vec![compress(page, Vec::new(), CompressionOptions::Zstd(None))?])
}

/// At least one. Those of a narrow range are stored as their places in it.
pub fn numbers(column: &Column, values: &[i32]) -> Pages {
    let (least, most) =
        values.iter().fold((i32::MAX, i32::MIN), |(least, most), &value| (least.min(value), most.max(value)));
    let (span, bounds) = (most.abs_diff(least) as usize, Some(bounds(column, least, most)));
    if span >= values.len() {
        let mut bytes = no_nulls(values.len());
        values.iter().for_each(|value| bytes.extend(value.to_le_bytes()));
        return stored([data(column, bytes, values.len(), Encoding::Plain, bounds)]);
    }
    let entries = (least..=most).flat_map(i32::to_le_bytes).collect();
    dictionary(column, (entries, span + 1), values.iter().map(|value| value.abs_diff(least)), bounds)
}

/// Each of `places` picks one of `words`.
pub fn words<'a>(
    column: &Column,
    words: impl ExactSizeIterator<Item = &'a str>,
    places: impl ExactSizeIterator<Item = u32>,
) -> Pages {
    let count = words.len();
    let entries = words.flat_map(|word| (word.len() as u32).to_le_bytes().into_iter().chain(word.bytes()));
    dictionary(column, (entries.collect(), count), places, None)
}

pub fn flags(column: &Column, values: impl ExactSizeIterator<Item = bool>) -> Pages {
    let (count, mut bytes) = (values.len(), no_nulls(values.len()));
    pack(&mut bytes, values.map(u32::from), 1);
    stored([data(column, bytes, count, Encoding::Plain, None)])
}

/// `entries` are encoded already, and come with their number.
fn dictionary(
    column: &Column,
    (entries, size): (Vec<u8>, usize),
    places: impl ExactSizeIterator<Item = u32>,
    bounds: Option<ParquetStatistics>,
) -> Pages {
    let (count, width) = (places.len(), size.max(2).next_power_of_two().ilog2());
    let mut bytes = no_nulls(count);
    bytes.push(width as u8);
    // One bit-packed run, whose length is in eights.
    varint(&mut bytes, count.div_ceil(8) << 1 | 1);
    pack(&mut bytes, places, width);
    let entries = Page::Dict(DictPage::new(CowBuffer::Owned(entries), size, false));
    stored([entries, data(column, bytes, count, Encoding::RleDictionary, bounds)])
}

/// Adds `width` bits of each value, the lowest first, and fills up to a whole eight values.
fn pack(bytes: &mut Vec<u8>, values: impl ExactSizeIterator<Item = u32>, width: u32) {
    let (end, mut word, mut filled) = (bytes.len() + values.len().div_ceil(8) * width as usize, 0u64, 0);
    for value in values {
        (word, filled) = (word | u64::from(value) << filled, filled + width);
        if filled >= 32 {
            bytes.extend((word as u32).to_le_bytes());
            (word, filled) = (word >> 32, filled - 32);
        }
    }
    bytes.extend(word.to_le_bytes());
    bytes.resize(end, 0);
}

fn varint(bytes: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

/// The start of a data page: its definition levels, which are one run of ones, after their length.
fn no_nulls(count: usize) -> Vec<u8> {
    let mut run = Vec::new();
    varint(&mut run, count << 1);
    run.push(1);
    [&(run.len() as u32).to_le_bytes(), &run[..]].concat()
}

fn bounds<T: NativeType>(column: &Column, least: T, most: T) -> ParquetStatistics {
    let (primitive_type, null_count) = (column.descriptor.primitive_type.clone(), Some(0));
    PrimitiveStatistics {
        primitive_type,
        null_count,
        distinct_count: None,
        min_value: Some(least),
        max_value: Some(most),
    }
    .serialize()
}

fn data(
    column: &Column,
    bytes: Vec<u8>,
    count: usize,
    encoding: Encoding,
    statistics: Option<ParquetStatistics>,
) -> Page {
    let header = DataPageHeader::V1(DataPageHeaderV1 {
        num_values: count as i32,
        encoding: encoding.into(),
        definition_level_encoding: Encoding::Rle.into(),
        repetition_level_encoding: Encoding::Rle.into(),
        statistics,
    });
    Page::Data(DataPage::new(header, CowBuffer::Owned(bytes), column.descriptor.clone(), count))
}

/// Packed bits are not worth compressing.
fn stored<const N: usize>(pages: [Page; N]) -> Pages {
    pages.into_iter().map(|page| Ok(compress(page, Vec::new(), CompressionOptions::Uncompressed)?)).collect()
}
