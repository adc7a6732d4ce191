//! The manual's pages of options and keys, which are made from clap and from the schemas.

mod commands;
mod keys;
mod kinds;

use crate::findings::Result;
use keys::Tables;
use sandtable::Catalog;
use sandtable_input::{FileKind, Schemas, SystemEntry, schema_of_file, schema_of_position};
use sandtable_study::calibrate::evidence_schema;
use sandtable_study::check::suite_schema;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const MARK: &str = "<!-- `cargo xtask reference` writes this page from the source. -->";

/// Writes every page.
pub fn write() -> Result<()> {
    Ok(pages().into_iter().try_for_each(|(path, text)| std::fs::write(path, text))?)
}

/// Each with its path.
fn pages() -> Vec<(PathBuf, String)> {
    let systems = Catalog::new().into_registry().systems;
    let shared = [
        ("reference/commands.md".to_owned(), commands::page()),
        ("reference/keys.md".to_owned(), shared_keys(&systems[0])),
    ];
    let games = systems.iter().map(|system| (format!("games/{}/keys.md", system.name), keys_of(system)));
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    shared.into_iter().chain(games).map(|(path, text)| (docs.join(path), format!("{MARK}\n{text}"))).collect()
}

/// A system's own part of a scenario, a policy and a position.
fn own_schemas(system: &SystemEntry) -> [Value; 3] {
    let [mut scenario, mut policy, mut position] = [(); 3].map(|()| Schemas::new());
    system.describe(FileKind::Scenario, &mut scenario);
    system.describe(FileKind::Policy, &mut policy);
    system.describe_positions(&mut position);
    [scenario, policy, position].map(|schemas| schemas.document(""))
}

fn keys_of(system: &SystemEntry) -> String {
    let mut tables = Tables::default();
    for (heading, schema) in ["Scenario", "Policy", "Position"].into_iter().zip(own_schemas(system)) {
        tables.add_file(heading, &schema, |key| key != "format");
    }
    format!(
        "# Keys for `{}`\n\n\
         These are the system's own keys. [Its files](files.md) have examples, and [the shared keys](../../reference/keys.md) apply too.\n\
         A required key may come from an included file, and the built-in ones give all the charts. `ID` stands for a name that you choose.\n{}",
        system.name, tables.text
    )
}

/// The keys that a system's whole schemas have besides its own are the same for every system.
fn shared_keys(system: &SystemEntry) -> String {
    let systems = std::slice::from_ref(system);
    let whole = [
        schema_of_file(FileKind::Scenario, systems),
        schema_of_file(FileKind::Policy, systems),
        schema_of_position(systems),
    ];
    let headings = ["Every scenario", "Every policy", "Every position"];
    let mut tables = Tables::default();
    for ((heading, mut whole), own) in headings.into_iter().zip(whole).zip(own_schemas(system)) {
        let named = &mut whole["anyOf"][0]["properties"]["system"];
        *named = json!({ "type": "string", "description": named["description"] });
        tables.add_file(heading, &whole, |key| {
            key == "format" || own["anyOf"][0]["properties"].get(key).is_none()
        });
    }
    tables.add_file("Suites", &suite_schema(), |_| true);
    tables.add_file("Evidence", &evidence_schema(), |_| true);
    format!(
        "# Shared keys\n\n\
         These keys mean the same in every system, and each system's own lie [beside its page](../games/README.md).\n\
         [Files](files.md) explains how they work together. `ID` stands for a name that you choose.\n{}",
        tables.text
    )
}

/// Text as a cell of a table.
fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_are_current() {
        for (path, text) in pages() {
            let kept = std::fs::read_to_string(&path).unwrap();
            assert!(kept.lines().eq(text.lines()), "`cargo xtask reference` would change {}", path.display());
        }
    }

    #[test]
    fn every_key_and_option_has_its_meaning() {
        for (path, text) in pages() {
            let bare: Vec<&str> = text.lines().filter(|line| line.ends_with("|  |")).collect();
            assert_eq!(bare, [""; 0], "{}", path.display());
        }
    }
}
