//! Calibrates A Raging Storm by its battle, and keeps what the findings say of that.

use crate::findings::{Result, reports, sandtable};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// The evidence is all of the long campaign. Any short scenario is cheap to play beside it.
const BASE: &str = "raging-storm/fighting-micks";
const OPTIONS: [&str; 9] = [
    "--policy",
    "german=historical",
    "--policy",
    "british=historical",
    "--fit",
    "none",
    "-n",
    "64",
    "--force",
];

fn kept() -> PathBuf {
    reports().join("anzio-history.json")
}

/// The bands and the estimates that they see, as the last calibration left them.
pub fn last() -> Result<Value> {
    Ok(serde_json::from_str(&std::fs::read_to_string(kept())?)?)
}

pub fn write() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios/raging-storm/parts/calibrated.toml");
    let evidence = reports().join("anzio-history.toml");
    let [evidence, saved, out] = [&evidence, &saved, scratch.path()].map(Path::to_string_lossy);
    let files = ["calibrate", BASE, "--evidence", &evidence, "--save", &saved, "--out", &out];
    let found = sandtable(&[&files[..], &OPTIONS].concat())?;
    let estimates = found["estimates"].as_array().into_iter().flatten();
    let (unseen, seen): (Vec<_>, Vec<_>) = estimates.partition(|estimate| estimate["bearing"] == "unseen");
    let facts = json!({
        "agrees": found["agrees"],
        "draws": found["draws"],
        "playouts": found["playouts"],
        "figures": found["figures"],
        "seen": seen,
        "unseen": unseen.len(),
    });
    Ok(std::fs::write(kept(), serde_json::to_string_pretty(&facts)? + "\n")?)
}
