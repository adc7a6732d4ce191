//! Hashes the source and the embedded data, which names the build in a run's ledger.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Hidden files, editors' backups and line endings differ between checkouts of one commit.
fn absorb(hash: &mut fnv::FnvHasher, path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') || name.ends_with('~') {
        return Ok(());
    }
    hash.write(name.as_bytes());
    if path.is_file() {
        let mut bytes = fs::read(path)?;
        bytes.retain(|&byte| byte != b'\r');
        hash.write(&bytes);
        return Ok(());
    }
    let mut inside: Vec<PathBuf> =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    inside.sort();
    inside.iter().try_for_each(|path| absorb(hash, path))
}

fn main() -> io::Result<()> {
    let mut hash = fnv::FnvHasher::default();
    // A packaged crate has no `crates`. Its version then fixes theirs.
    for folder in
        ["src", "crates", "scenarios", "policies"].map(Path::new).iter().filter(|path| path.exists())
    {
        println!("cargo::rerun-if-changed={}", folder.display());
        absorb(&mut hash, folder)?;
    }
    println!("cargo::rustc-env=SANDTABLE_SOURCE={:016x}", hash.finish());
    Ok(())
}
