//! What `calibrate` saves: narrowed estimates and their joint draws, and how a scenario takes them up.
//!
//! A calibration is applied once all files are merged, so it does not matter which file includes which.

use super::{Diagnostics, Node, Result, Stated, fold};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use std::sync::Arc;

/// The table of a scenario that holds its calibrations, by name.
pub(super) const KEY: &str = "calibration";

/// One calibration, as its file holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedCalibration {
    /// That of its evidence.
    pub name: String,
    /// Whether the simulation fitted that evidence.
    pub agrees: bool,
    /// All that were drawn.
    pub estimates: Vec<CalibratedEstimate>,
}

/// One estimate of a calibration.
#[derive(Clone, Debug, PartialEq)]
pub struct CalibratedEstimate {
    /// Its dotted path.
    pub path: String,
    /// What the scenario had. `None` for a table that has other guesses.
    pub before: Option<Stated>,
    /// `None` unless the evidence moved it.
    pub after: Option<Stated>,
    /// Its setting in each joint draw. For a table that is the name of a guess, or empty for the table as it is.
    pub draws: Arc<[String]>,
}

/// What a scenario has from its calibrations.
#[derive(Clone, Debug, Default)]
pub struct Calibrated {
    /// By path: an estimate's setting in each joint draw.
    pub draws: IndexMap<String, Arc<[String]>>,
    /// The paths of the estimates that have another value or range than when they were calibrated.
    pub edited: Vec<String>,
    /// The names of the calibrations whose evidence the simulation did not fit.
    pub misfits: Vec<String>,
}

/// The keys that a calibration may have. Their values are read as settings, whatever their types.
#[derive(Deserialize)]
struct Listed {
    #[serde(rename = "agrees")]
    _agrees: bool,
    #[serde(rename = "estimates")]
    _estimates: IndexMap<String, ListedEstimate>,
}

#[derive(Deserialize)]
struct ListedEstimate {
    #[serde(rename = "before")]
    _before: Option<IgnoredAny>,
    #[serde(rename = "after")]
    _after: Option<IgnoredAny>,
    #[serde(rename = "draws")]
    _draws: IgnoredAny,
}

/// A calibration among the files of a scenario.
#[derive(Clone)]
pub(super) struct Layer {
    pub saved: SavedCalibration,
    pub is_built_in: bool,
}

/// Removes a scenario's calibrations, and gives them in the order of their files.
pub(super) fn take_layers(scenario: &mut Node, faults: &mut Diagnostics) -> Vec<Layer> {
    let Some(table) = scenario.take(KEY) else { return Vec::new() };
    if faults.keep(table.read::<IndexMap<String, Listed>>()).is_none() {
        return Vec::new();
    }
    table.entries().filter_map(|(name, node)| faults.keep(Layer::read(name, node))).collect()
}

impl Layer {
    fn read(name: &str, node: &Node) -> Result<Layer> {
        let mut estimates: Vec<CalibratedEstimate> = Vec::new();
        for (path, entry) in node.get("estimates").iter().flat_map(|table| table.entries()) {
            let stated = |key: &str| {
                let read = |value: &Node| {
                    let ranged = value.own_range(path);
                    ranged
                        .map(|ranged| ranged.stated())
                        .ok_or_else(|| value.place.error("`range` is missing"))
                };
                entry.get(key).map(read).transpose()
            };
            let draws: Arc<[String]> =
                entry.get("draws").iter().flat_map(|list| list.items()).map(Node::as_setting).collect();
            let count = estimates.first().map_or(draws.len(), |first| first.draws.len());
            let cause = "every estimate of a calibration has the same number of draws, and at least one";
            entry.place.require(count > 0 && draws.len() == count, cause)?;
            estimates.push(CalibratedEstimate {
                path: path.to_owned(),
                before: stated("before")?,
                after: stated("after")?,
                draws,
            });
        }
        let agrees = node.get("agrees").map_or(Ok(true), Node::read)?;
        let saved = SavedCalibration { name: name.to_owned(), agrees, estimates };
        Ok(Layer { saved, is_built_in: node.place.is_built_in() })
    }

    /// Whether a new calibration of this name builds on it. A user's own may rest on the same games.
    pub fn underlies(&self, name: &str) -> bool {
        self.is_built_in && fold(&self.saved.name) != fold(name)
    }

    /// A value that the scenario lacks is passed over, as is one that has been typed in and so has no range.
    pub fn apply(&self, scenario: &mut Node, calibrated: &mut Calibrated) {
        calibrated.misfits.extend((!self.saved.agrees).then(|| self.saved.name.clone()));
        for CalibratedEstimate { path, before, after, draws } in &self.saved.estimates {
            let Some(node) = scenario.at_mut(path) else { continue };
            let stated = node.own_range(path).map(|ranged| ranged.stated());
            if stated == *before {
                after.iter().filter(|_| before.is_some()).for_each(|after| node.restate(after));
                calibrated.draws.insert(path.clone(), Arc::clone(draws));
            } else if stated.is_some() && !self.is_built_in {
                calibrated.edited.push(path.clone());
            }
        }
    }
}

impl SavedCalibration {
    /// The text of a file to include.
    pub fn toml(&self) -> String {
        let table = format!("{KEY}.{}", json!(self.name));
        let mut text = format!("format = 1\n\n[{table}]\nagrees = {}\n", self.agrees);
        if self.estimates.is_empty() {
            text += "estimates = {}\n";
        }
        for CalibratedEstimate { path, before, after, draws } in &self.estimates {
            text += &format!("\n[{table}.estimates.{}]\n", json!(path));
            let settings = before.iter().flat_map(|before| [&before.value, &before.low, &before.high]);
            let is_text = !settings.chain(&**draws).all(|setting| is_bare(setting));
            let literal =
                |setting: &String| if is_text { json!(setting).to_string() } else { setting.clone() };
            for (key, stated) in [("before", before), ("after", after)] {
                let Some(Stated { value, low, high }) = stated else { continue };
                let [value, low, high] = [value, low, high].map(literal);
                text += &format!("{key} = {{ value = {value}, range = [{low}, {high}] }}\n");
            }
            text += &format!("draws = [{}]\n", draws.iter().map(literal).collect::<Vec<_>>().join(", "));
        }
        text
    }
}

/// Whether a setting needs no quotes to be read back as it is. A hex such as `8.10` does.
fn is_bare(setting: &str) -> bool {
    let is_plain = |number: f64| {
        number.abs() < 1e15 && [number.to_string(), format!("{number:?}")].contains(&setting.to_owned())
    };
    setting.parse::<bool>().is_ok() || setting.parse().is_ok_and(is_plain)
}
