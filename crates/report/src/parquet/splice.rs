//! Joins Parquet files of one schema into one, as they come.
//!
//! polars' own writer holds some 3 KB for each column of each row group until the file ends, so its
//! memory grows with the run. This holds only their entries in the footer, already encoded.

use polars_parquet_format::FileMetaData;
use polars_parquet_format::thrift::protocol::{TCompactInputProtocol, TCompactOutputProtocol};
use std::io::{self, Write};

const MAGIC: &[u8] = b"PAR1";
/// In Thrift's compact encoding, a list of structures whose length follows, seven bits to a byte.
const LONG_LIST: u8 = 0xfc;

pub struct Splice<W> {
    out: W,
    written: i64,
    /// Without its row groups.
    footer: FileMetaData,
    groups: Vec<u8>,
    count: usize,
}

impl<W: Write> Splice<W> {
    /// `blank` is a file of the schema with no rows.
    pub fn new(mut out: W, blank: &[u8]) -> io::Result<Splice<W>> {
        out.write_all(MAGIC)?;
        Ok(Splice { out, written: MAGIC.len() as i64, footer: footer(blank)?, groups: Vec::new(), count: 0 })
    }

    /// Copies the pages of a file, and leaves out any index of them.
    pub fn append(&mut self, file: &[u8]) -> io::Result<()> {
        for mut group in footer(file)?.row_groups {
            (group.file_offset, group.ordinal) = (Some(self.written), None);
            for chunk in &mut group.columns {
                (chunk.file_offset, chunk.offset_index_offset, chunk.offset_index_length) = (0, None, None);
                let column = chunk.meta_data.as_mut().ok_or(io::ErrorKind::InvalidData)?;
                let start = column.dictionary_page_offset.unwrap_or(column.data_page_offset);
                let pages = file.get(start as usize..(start + column.total_compressed_size) as usize);
                self.out.write_all(pages.ok_or(io::ErrorKind::InvalidData)?)?;
                column.data_page_offset += self.written - start;
                column.dictionary_page_offset = column.dictionary_page_offset.and(Some(self.written));
                self.written += column.total_compressed_size;
            }
            let mut protocol = TCompactOutputProtocol::new(&mut self.groups);
            group.write_to_out_protocol(&mut protocol).map_err(io::Error::other)?;
            self.footer.num_rows += group.num_rows;
            self.count += 1;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        // Without the fields that follow it, the empty list of row groups is the last byte but one.
        let bare = FileMetaData {
            key_value_metadata: None,
            created_by: None,
            column_orders: None,
            ..self.footer.clone()
        };
        let (at, whole) = (encoded(&bare)?.len() - 2, encoded(&self.footer)?);
        let mut list = vec![LONG_LIST];
        while self.count >= 0x80 {
            list.push(self.count as u8 | 0x80);
            self.count >>= 7;
        }
        list.push(self.count as u8);
        let pieces = [&whole[..at], &list, &self.groups, &whole[at + 1..]];
        let length = u32::try_from(pieces.iter().map(|piece| piece.len()).sum::<usize>());
        let length = length.map_err(io::Error::other)?.to_le_bytes();
        pieces.into_iter().chain([&length[..], MAGIC]).try_for_each(|piece| self.out.write_all(piece))?;
        self.out.flush()?;
        Ok(self.out)
    }
}

fn footer(file: &[u8]) -> io::Result<FileMetaData> {
    let find = || {
        let (rest, length) = file.strip_suffix(MAGIC)?.split_last_chunk()?;
        rest.get(rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?..)
    };
    let mut protocol = TCompactInputProtocol::new(find().ok_or(io::ErrorKind::InvalidData)?, usize::MAX);
    FileMetaData::read_from_in_protocol(&mut protocol).map_err(io::Error::other)
}

fn encoded(footer: &FileMetaData) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    footer.write_to_out_protocol(&mut TCompactOutputProtocol::new(&mut bytes)).map_err(io::Error::other)?;
    Ok(bytes)
}
