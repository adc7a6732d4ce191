//! The file that holds the weights of `best`.

use super::table::Settings;
use crate::findings::Result;
use sandtable::Catalog;
use std::path::{Path, PathBuf};

pub fn name(system: &str) -> String {
    format!("{system}/best.toml")
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../policies").join(name)
}

/// A tuning goes on from the last one, with no build between them.
pub fn with_best_on_disk(catalog: Catalog, system: &str) -> Result<Catalog> {
    let name = name(system);
    Ok(catalog.with_policy_file(&name, std::fs::read_to_string(path(&name))?.leak()))
}

/// A line such as `cover = 5   # why`, with another value and its comment where it was.
fn with_value(line: &str, name: &str, value: &str) -> String {
    let entry = format!("{name} = {value}");
    line.find('#').map_or(entry.clone(), |at| format!("{entry:<width$} {}", &line[at..], width = at - 1))
}

/// Puts the settings in a built-in policy's file, and leaves the rest as it is.
pub fn rewrite(file: &str, settings: &Settings) -> Result<()> {
    let mut table = String::new();
    let mut text = String::new();
    for line in std::fs::read_to_string(path(file))?.lines() {
        if let Some((header, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            table = header.to_owned();
        }
        let name = line.split_once(" = ").map_or("", |(name, _)| name);
        let value = settings.get(format!("{table}.{name}").as_str());
        text += &value.map_or(line.to_owned(), |value| with_value(line, name, value));
        text.push('\n');
    }
    Ok(std::fs::write(path(file), text)?)
}
