//! Fits the built-in scenarios and their variants, and writes the fits that are shipped.

use crate::findings::{Result, sandtable};
use sandtable::{Batch, Catalog, Effort, FitOptions, Request};
use serde_json::Value;
use std::path::Path;

/// Only for the line that is printed.
const PLAYOUTS: u64 = 200;

fn write_one(catalog: &Catalog, scenario: &str, variant: Option<&str>, effort: Effort) -> Result<()> {
    let request = variant.into_iter().fold(Request::new(scenario).fit(effort), Request::variant);
    let fitting = catalog.fit(&request, &FitOptions::default(), &Batch::new(PLAYOUTS))?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../policies/fitted").join(scenario);
    std::fs::create_dir_all(&folder)?;
    let name = variant.unwrap_or("unchanged");
    std::fs::write(folder.join(format!("{name}.json")), fitting.shipped_json())?;
    let players = &fitting.players;
    let state = if players.settled { "settled" } else { "not settled" };
    eprintln!(
        "{scenario}, {name}: {state} after {} playouts, near {:.0}%",
        players.playouts,
        100.0 * fitting.score.value
    );
    Ok(())
}

/// Writes those of each scenario whose name holds `part`.
pub fn write(part: &str, effort: Effort) -> Result<()> {
    // Each variant adapts from its scenario's fit, which it finds here.
    let cache = tempfile::tempdir()?;
    let catalog = Catalog::new().without_shipped_fits().with_cache(Some(cache.path().to_owned()));
    let listed = sandtable(&["list"])?;
    for scenario in listed["scenarios"].as_array().into_iter().flatten() {
        let Some(name) = scenario["name"].as_str().filter(|name| name.contains(part)) else { continue };
        let variants = scenario["variants"].as_array().into_iter().flatten().map(Value::as_str);
        std::iter::once(None)
            .chain(variants)
            .try_for_each(|variant| write_one(&catalog, name, variant, effort))?;
    }
    Ok(())
}
