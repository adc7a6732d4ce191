//! Hashes the source and the embedded data, which names the build in a run's ledger.

#[path = "src/engine/hash.rs"]
mod hash;

use hash::StableHash;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Hidden files, editors' backups and line endings differ between checkouts of one commit.
fn absorb(hash: StableHash, path: &Path) -> io::Result<StableHash> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') || name.ends_with('~') {
        return Ok(hash);
    } else if path.is_file() {
        return Ok(hash.text(&name).text(&String::from_utf8_lossy(&fs::read(path)?).replace('\r', "")));
    }
    let mut inside: Vec<PathBuf> =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    inside.sort();
    inside.iter().try_fold(hash.text(&name), |hash, path| absorb(hash, path))
}

fn main() -> io::Result<()> {
    let mut hash = StableHash::default();
    for folder in ["src", "scenarios", "policies"] {
        println!("cargo::rerun-if-changed={folder}");
        hash = absorb(hash, Path::new(folder))?;
    }
    println!("cargo::rustc-env=SANDTABLE_SOURCE={:016x}", hash.finish());
    Ok(())
}
