//! The changes of input that the page tries, each as a label and an arm.

use serde_json::{Map, Value};

/// What `show --json` gives for a scenario: by path, each value with its range.
pub struct Values(Map<String, Value>);

impl Values {
    pub fn new(mut shown: Value) -> Values {
        Values(if let Value::Object(values) = shown["values"].take() { values } else { Map::new() })
    }

    /// An arm that replaces each value for which `change` gives one.
    fn arm(&self, change: impl Fn(&str, &Value) -> Option<Value>) -> String {
        let changes =
            self.0.iter().filter_map(|(path, entry)| Some(format!("{path}={}", change(path, entry)?)));
        changes.collect::<Vec<_>>().join("+")
    }

    /// An arm for each end of the range of each value under one of `tables`, where that is a change.
    pub fn ends(&self, tables: &[&str]) -> Vec<String> {
        let ranged = self.0.iter().filter(|(path, _)| tables.iter().any(|table| path.starts_with(table)));
        let arms = ranged.flat_map(|(path, entry)| {
            let ends = entry["range"].as_array().into_iter().flatten().filter(|&end| *end != entry["value"]);
            ends.map(move |end| format!("{path}={}", end.as_str().map_or(end.to_string(), str::to_owned)))
        });
        arms.collect()
    }

    /// Rulings, and each side's shells.
    pub fn readings(&self) -> Vec<(String, String)> {
        let rulings = [
            "return_fire=false",
            "start_dug_in=false",
            "whole_companies=true",
            "weapons_count_as_one_step=true",
        ];
        let rulings = rulings.map(|ruling| (format!("`rulings.{ruling}`"), format!("rulings.{ruling}")));
        let shells = [("german", "German"), ("british", "British")].map(|(side, name)| {
            let is_shells =
                |path: &str| path.starts_with(&format!("sides.{side}.ammunition.")) && path.ends_with(".he");
            let doubled = |path: &str, entry: &Value| {
                entry["value"].as_u64().filter(|_| is_shells(path)).map(|rounds| (2 * rounds).into())
            };
            (format!("Twice the {name} HE at the start"), self.arm(doubled))
        });
        rulings.into_iter().chain(shells).collect()
    }

    /// The estimates that come nearest to each end of the British losses in the battle.
    pub fn calibration_ends(&self) -> Vec<(String, String)> {
        let end = |entry: &Value, high: bool| entry["range"].get(usize::from(high)).cloned();
        let is_british = |path: &str| {
            let side =
                path.strip_suffix(".morale").and_then(|formation| self.0.get(&format!("{formation}.side")));
            side.map(|side| side["value"] == "british")
        };
        let least = |path: &str, entry: &Value| match is_british(path) {
            Some(british) => end(entry, !british),
            None if path == "counters.rifle_platoon.fire" => end(entry, true),
            None if path.starts_with("artillery.calibres.") || path.ends_with("_platoon.fire") => {
                end(entry, false)
            }
            None => None,
        };
        let most =
            |path: &str, entry: &Value| end(entry, true).filter(|_| path.starts_with("artillery.calibres."));
        vec![
            ("Low end of the calibration".to_owned(), self.arm(least)),
            ("High end of the calibration".to_owned(), self.arm(most)),
        ]
    }
}
