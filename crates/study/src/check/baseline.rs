//! The recorded odds of a suite's cases, with the inputs that gave them.

use crate::{Rate, Run};
use indexmap::IndexMap;
use sandtable_input::{InputError, Inputs, Place, decode, fold};
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;
/// The changed inputs that are listed for a case.
const MOST_CHANGES: usize = 12;

/// By path: a value as TOML spells it.
pub type Values = IndexMap<String, String>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    format: u32,
    pub cases: IndexMap<String, Record>,
    /// The first case's inputs. Each case lists how its own differ.
    inputs: Values,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub version: String,
    pub seed: u64,
    pub playouts: u64,
    pub fingerprint: String,
    /// Counts of playouts.
    pub outcomes: IndexMap<String, u64>,
    pub levels: IndexMap<String, u64>,
    /// `None` is a value that it lacks.
    own_inputs: IndexMap<String, Option<String>>,
}

/// Every value that decides how a game is played, and no file's name.
fn values(inputs: &Inputs) -> Values {
    let policies = inputs
        .header
        .sides
        .iter()
        .zip(&inputs.policies)
        .map(|(side, (_, policy))| (format!("{side} policy: "), policy));
    let trees = std::iter::once((String::new(), &inputs.scenario)).chain(policies);
    let leaves = trees.flat_map(|(prefix, tree)| {
        tree.leaves()
            .into_iter()
            .map(move |(keys, leaf)| (format!("{prefix}{}", keys.join(".")), leaf.literal()))
    });
    leaves.collect()
}

impl Baseline {
    pub fn empty() -> Baseline {
        Baseline { format: FORMAT, cases: IndexMap::new(), inputs: Values::new() }
    }

    /// `<stem>.baseline.json`, beside the suite.
    pub fn path(suite: &Path) -> PathBuf {
        suite.with_extension("baseline.json")
    }

    /// `Ok(Err(why))` is a baseline that is missing or spoiled, which recording it again would mend.
    pub fn read(path: &Path) -> Result<Result<Baseline, InputError>, InputError> {
        let place = Place::new(path.display().to_string());
        let text = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Err(place.error("there is no baseline")));
            }
            bytes => decode(&bytes.map_err(|error| place.error(format!("cannot read it: {error}")))?),
        };
        let format =
            serde_json::from_str::<serde_json::Value>(&text).ok().and_then(|whole| whole["format"].as_u64());
        if let Some(newer) = format.filter(|&format| format > FORMAT.into()) {
            return Err(place
                .error(format!("format {newer} is newer than this sandtable reads (up to {FORMAT})"))
                .help("upgrade sandtable"));
        }
        let baseline = serde_json::from_str::<Baseline>(&text)
            .map_err(|error| place.error(format!("this is not a baseline: {error}")));
        Ok(baseline.and_then(|baseline| {
            let total = |counts: &IndexMap<String, u64>| {
                counts.values().try_fold(0u64, |sum, &count| sum.checked_add(count))
            };
            let is_whole = |record: &Record| {
                record.playouts > 0
                    && [&record.outcomes, &record.levels].map(total) == [Some(record.playouts); 2]
            };
            match baseline.cases.iter().find(|(_, record)| !is_whole(record)) {
                Some((name, _)) => {
                    Err(place.error(format!("the counts of `{name}` do not add up to its playouts")))
                }
                None => Ok(baseline),
            }
        }))
    }

    pub fn case(&self, name: &str) -> Option<&Record> {
        self.cases.iter().find(|(other, _)| fold(other) == fold(name)).map(|(_, record)| record)
    }

    pub fn record(&mut self, name: &str, run: &Run) {
        let summary = &run.summary;
        let own = values(run.simulation.inputs());
        if self.cases.is_empty() {
            self.inputs = own.clone();
        }
        let lacking =
            self.inputs.keys().filter(|path| !own.contains_key(*path)).map(|path| (path.clone(), None));
        let differing = own.iter().filter(|&(path, value)| self.inputs.get(path) != Some(value));
        let counts = |rates: &IndexMap<String, Rate>| {
            rates.iter().map(|(name, rate)| (name.clone(), rate.count)).collect()
        };
        let record = Record {
            version: summary.version.clone(),
            seed: summary.seed,
            playouts: summary.playouts,
            fingerprint: summary.fingerprint.clone(),
            outcomes: counts(&summary.outcomes),
            levels: counts(&summary.levels),
            own_inputs: differing
                .map(|(path, value)| (path.clone(), Some(value.clone())))
                .chain(lacking)
                .collect(),
        };
        self.cases.insert(name.to_owned(), record);
    }

    /// What is not now as it was for a record, in words.
    pub fn changes(&self, record: &Record, run: &Run) -> Vec<String> {
        let summary = &run.summary;
        let now = values(run.simulation.inputs());
        let then = |path: &String| record.own_inputs.get(path).map_or(self.inputs.get(path), Option::as_ref);
        let paths: indexmap::IndexSet<&String> =
            now.keys().chain(self.inputs.keys()).chain(record.own_inputs.keys()).collect();
        let brief = |value: Option<&String>| match value {
            Some(value) if value.chars().count() > 80 => value.chars().take(79).chain(['…']).collect(),
            value => value.map_or("nothing", String::as_str).to_owned(),
        };
        let settings = [
            ("sandtable's version", record.version.clone(), summary.version.clone()),
            ("seed", record.seed.to_string(), summary.seed.to_string()),
            ("playouts", record.playouts.to_string(), summary.playouts.to_string()),
        ];
        let settings = settings
            .into_iter()
            .filter(|(_, old, new)| old != new)
            .map(|(name, old, new)| (name.to_owned(), old, new));
        let inputs = paths
            .into_iter()
            .filter(|&path| then(path) != now.get(path))
            .map(|path| (path.clone(), brief(then(path)), brief(now.get(path))));
        let mut changes: Vec<String> = settings
            .chain(inputs)
            .map(|(name, old, new)| format!("{name} was {old}, and is {new}"))
            .collect();
        if changes.len() > MOST_CHANGES {
            let more = changes.drain(MOST_CHANGES - 1..).count();
            changes.push(format!("{more} more values differ"));
        } else if changes.is_empty() && record.fingerprint != summary.fingerprint {
            changes
                .push("no input and no version differs, so the program itself plays differently".to_owned());
        }
        changes
    }
}
