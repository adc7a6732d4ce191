//! The figures for reports/search.md.

use super::{Result, compare, sandtable};
use crate::records::Record;
use serde_json::{Value, json};
use std::path::Path;

const CAMPAIGNS: [&str; 4] =
    ["overlord/campaign", "overlord/british-sector", "overlord/us-sector", "templates/firestorm/scenario"];

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

/// The fitted players against each other, and then each of them with a search on top.
fn gains(scenario: &str, playouts: u32, folder: &Path) -> Result<Value> {
    let players = folder.join("players");
    let fit = sandtable(&["fit", scenario, "-n", "10", "--force", "--save", &players.to_string_lossy()])?;
    let mut options = Vec::new();
    let mut arms = Vec::new();
    for side in fit["players"]["mix"].as_object().ok_or("the fit has no mixes")?.keys() {
        let fitted = players.join(format!("{side}.toml"));
        let searching = players.join(format!("{side}-search.toml"));
        std::fs::write(&searching, format!("format = 1\ninclude = ['search', '{side}.toml']"))?;
        options.extend(["--policy".to_owned(), format!("{side}={}", fitted.display())]);
        arms.push(format!("policy:{side}={}", searching.display()));
    }
    let options: Vec<&str> = options.iter().map(String::as_str).collect();
    let compared = compare(scenario, playouts, &arms, &options, &folder.join("run"))?;
    let gains = |figure: &str| {
        [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
            let [value, low, high] =
                ["value", "low", "high"].map(|key| number(&compared["arms"][side]["delta"][figure][key]));
            json!({ "value": sign * value, "margin": (high - low) / 2.0 })
        })
    };
    Ok(
        json!({ "name": scenario, "score": compared["base"]["score"]["value"], "gains": gains("score"), "vp": gains("vp") }),
    )
}

/// The scenarios of one system, with the mean gain over them and over both sides.
fn system(scenarios: &[String], playouts: u32, folder: &Path) -> Result<Value> {
    let rows: Vec<Value> =
        scenarios.iter().map(|name| gains(name, playouts, folder)).collect::<Result<_>>()?;
    let all = |key: &'static str| {
        rows.iter().flat_map(move |row| [0, 1].map(|side| number(&row["gains"][side][key])))
    };
    let count = 2.0 * rows.len() as f64;
    let margin = all("margin").map(|margin| margin * margin).sum::<f64>().sqrt() / count;
    let mean = json!({ "value": all("value").sum::<f64>() / count, "margin": margin });
    Ok(json!({ "mean": mean, "rows": rows, "playouts": playouts }))
}

/// `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let battles: Vec<String> = Record::all()?.iter().map(Record::scenario).collect();
    let firestorm = system(&CAMPAIGNS.map(String::from), 500, folder)?;
    Ok(json!({ "ancients": system(&battles, 150, folder)?, "firestorm": firestorm }))
}
