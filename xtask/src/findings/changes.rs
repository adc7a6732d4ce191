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

    /// Some of A Raging Storm's doubts taken the other way, and each side's shells doubled.
    pub fn readings(&self) -> Vec<(String, String)> {
        let doubts = [
            "rulings.return_fire=true",
            "morale.retreat_steps=1",
            "rulings.start_dug_in=false",
            "terrain.open.cover=partly_protective",
            "eastern-gullies",
            "artillery.observer_missions=14+artillery.overlapping_barrages=14",
            "rulings.fresh_units_outlast_shelling=true",
            "rulings.whole_companies=true",
        ];
        let doubts = doubts.map(|arm| (format!("`{}`", arm.replace('+', "`, `")), arm.to_owned()));
        let shells = [("german", "German"), ("british", "British")].map(|(side, name)| {
            let is_shells =
                |path: &str| path.starts_with(&format!("sides.{side}.ammunition.")) && path.ends_with(".he");
            let doubled = |path: &str, entry: &Value| {
                entry["value"].as_u64().filter(|_| is_shells(path)).map(|rounds| (2 * rounds).into())
            };
            (format!("Twice the {name} HE at the start"), self.arm(doubled))
        });
        doubts.into_iter().chain(shells).collect()
    }
}
