//! Checksums of files, and the name of a build.

use sandtable_core::StableHash;
use std::io::{self, Read};

/// Adds some bytes to a hash.
pub(crate) fn absorb(hash: StableHash, bytes: &[u8]) -> StableHash {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&byte| byte.into())).fold(hash.word(bytes.len() as u64), StableHash::word)
}

/// Of all that is left to read. It shows accidents, and is no defence against forgery.
pub fn checksum(mut source: impl Read) -> io::Result<String> {
    let mut hash = StableHash::default();
    let mut block = Vec::new();
    while source.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
        hash = absorb(hash, &block);
        block.clear();
    }
    Ok(format!("{:016x}", hash.finish()))
}

/// `ours` is a hash of the source that this was built from, whatever the machine or the compiler. Rules and
/// policies from another crate are not in that source, so with them the program's own bytes count too.
pub(crate) fn build(ours: &str, has_outside_code: bool) -> io::Result<String> {
    Ok(match has_outside_code {
        true => format!("{ours}+{}", checksum(std::fs::File::open(std::env::current_exe()?)?)?),
        false => ours.to_owned(),
    })
}
