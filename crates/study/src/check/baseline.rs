//! The recorded odds of a suite's cases, as a file that a person can review.

use super::inputs::{InputsRecord, Values};
use super::suite::Figure;
use super::thresholds::Sample;
use crate::fit::Population;
use crate::{Rate, Run};
use indexmap::IndexMap;
use sandtable_core::stats::Bounded;
use sandtable_core::{Histogram, Side};
use sandtable_input::{InputError, Place, Registry, decode, fold};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FORMAT: u64 = 2;

#[derive(Debug, Default, Deserialize)]
pub(super) struct Baseline {
    pub cases: IndexMap<String, Record>,
}

/// One case as it was recorded.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub version: String,
    pub seed: u64,
    pub playouts: u64,
    pub fingerprint: String,
    /// Counts of playouts.
    pub outcomes: IndexMap<String, u64>,
    pub levels: IndexMap<String, u64>,
    /// VP and each side's losses. Format 1 had none.
    #[serde(default)]
    pub means: IndexMap<String, Bounded>,
    #[serde(flatten)]
    pub inputs: InputsRecord,
    /// Both sides' fitted players, if either side was played by them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<[Population; 2]>,
}

/// Why there is no baseline to test against.
pub(super) enum Unread {
    /// It is missing or spoiled, and recording it again would mend that.
    Mendable(InputError),
    /// It may be sound, and must not be replaced.
    Unreadable(InputError),
}

/// A run's VP and each side's losses, by their names in a suite.
pub(super) fn watched_means<'a>(run: &'a Run) -> [(String, &'a Histogram); 3] {
    let [first, second] = Side::BOTH.map(|side| (Figure::StepsLost(side), &run.tally.steps_lost[side]));
    [(Figure::Vp, &run.tally.vp), first, second]
        .map(|(figure, histogram)| (figure.name(run.simulation.layout()), histogram))
}

/// With a digit more than the playouts have, so that no playout is lost in the rounding.
fn rounded(sample: Sample<Bounded>) -> Bounded {
    let scale = 10f64.powi(sample.playouts.max(1).ilog10() as i32 + 1);
    let Bounded { mean, sd, range } = sample.figure;
    Bounded { mean: (mean * scale).round() / scale, sd: (sd * scale).ceil() / scale, range }
}

impl Record {
    pub fn new(run: &Run, registry: &Registry) -> Record {
        let summary = &run.summary;
        let counts = |rates: &IndexMap<String, Rate>| {
            rates.iter().map(|(name, rate)| (name.clone(), rate.count)).collect()
        };
        let means = watched_means(run).map(|(name, histogram)| (name, rounded(Sample::as_seen(histogram))));
        Record {
            version: summary.version.clone(),
            seed: summary.seed,
            playouts: summary.playouts,
            fingerprint: summary.fingerprint.clone(),
            outcomes: counts(&summary.outcomes),
            levels: counts(&summary.levels),
            means: means.into(),
            inputs: InputsRecord::new(run.simulation.inputs(), registry),
            players: run.simulation.fit().map(|fit| fit.sides.clone().map(Population::without_idle)),
        }
    }

    /// What is wrong with it, if anything. `name` is its case's.
    fn flaw(&self, name: &str) -> Option<String> {
        let adds_up = |counts: &IndexMap<String, u64>| {
            counts.values().map(|&count| u128::from(count)).sum::<u128>() == u128::from(self.playouts)
        };
        let is_possible = |&Bounded { mean, sd, range: [least, most] }: &Bounded| {
            let span = f64::from(most) - f64::from(least);
            (f64::from(least)..=f64::from(most)).contains(&mean) && (0.0..=span).contains(&sd)
        };
        if self.playouts == 0 || !adds_up(&self.outcomes) || !adds_up(&self.levels) {
            Some(format!("the counts of `{name}` do not add up to its playouts"))
        } else {
            (!self.means.values().all(is_possible))
                .then(|| format!("a mean of `{name}` does not fit its range"))
        }
    }
}

/// Format 1 had every input: those of the first case, and for each case how its own differed.
#[derive(Deserialize)]
struct FirstFormat {
    cases: IndexMap<String, FirstRecord>,
    inputs: Values,
}

#[derive(Deserialize)]
struct FirstRecord {
    /// `None` is a value that it lacked.
    own_inputs: IndexMap<String, Option<String>>,
    #[serde(flatten)]
    record: Record,
}

impl From<FirstFormat> for Baseline {
    fn from(FirstFormat { cases, inputs }: FirstFormat) -> Baseline {
        let migrate = |(name, FirstRecord { own_inputs, record }): (String, FirstRecord)| {
            let shared = inputs.iter().filter(|(path, _)| !own_inputs.contains_key(*path));
            let own = own_inputs.iter().filter_map(|(path, value)| Some((path, value.as_ref()?)));
            (name, Record { inputs: InputsRecord::whole(shared.chain(own)), ..record })
        };
        Baseline { cases: cases.into_iter().map(migrate).collect() }
    }
}

impl Baseline {
    /// `<stem>.baseline.json`, beside the suite.
    pub fn path(suite: &Path) -> PathBuf {
        suite.with_extension("baseline.json")
    }

    pub fn read(path: &Path) -> Result<Baseline, Unread> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let place = Place::new(path.display().to_string());
        let text = decode(&std::fs::read(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Unread::Mendable(place.error("there is no baseline")),
            _ => Unread::Unreadable(place.error(format!("cannot read it: {error}"))),
        })?);
        let spoiled = |error| Unread::Mendable(place.error(format!("this is not a baseline: {error}")));
        let baseline: Baseline = match serde_json::from_str::<Versioned>(&text).map_err(spoiled)?.format {
            ..FORMAT => serde_json::from_str::<FirstFormat>(&text).map_err(spoiled)?.into(),
            FORMAT => serde_json::from_str(&text).map_err(spoiled)?,
            newer => {
                let cause = format!("format {newer} is newer than this sandtable reads (up to {FORMAT})");
                return Err(Unread::Unreadable(place.error(cause).help("upgrade sandtable")));
            }
        };
        match baseline.cases.iter().find_map(|(name, record)| record.flaw(name)) {
            Some(flaw) => Err(Unread::Mendable(place.error(flaw))),
            None => Ok(baseline),
        }
    }

    pub fn case(&self, name: &str) -> Option<&Record> {
        self.cases.iter().find(|(other, _)| fold(other) == fold(name)).map(|(_, record)| record)
    }

    /// JSON with a line for each part of a case and for each value kept, so that a diff shows just what moved.
    pub fn to_text(&self) -> String {
        let whole = serde_json::json!({ "format": FORMAT, "cases": self.cases });
        laid_out("", &whole, 0) + "\n"
    }
}

fn laid_out(key: &str, value: &Value, depth: usize) -> String {
    let Some(object) = value.as_object().filter(|_| depth < 3 || key == "values") else {
        return value.to_string();
    };
    let indent = "  ".repeat(depth);
    let line = |(key, value): (&String, &Value)| {
        format!("{indent}  {}: {}", Value::from(key.as_str()), laid_out(key, value, depth + 1))
    };
    format!("{{\n{}\n{indent}}}", object.iter().map(line).collect::<Vec<_>>().join(",\n"))
}
