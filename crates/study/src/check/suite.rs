//! A suite as its file gives it: the cases, and the bands that each expects.

use crate::runner::Batch;
use sandtable_core::{Layout, Side};
use sandtable_input::{At, InputError, Node, Place, Request, Schemas, fold, read_alone, unknown};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;

const MOST_CASES: usize = 1000;
/// In points.
const USUAL_TOLERANCE: f64 = 2.0;

#[derive(Deserialize, JsonSchema)]
struct SuiteFile {
    #[serde(default)]
    case: Vec<At<CaseFile>>,
}

#[derive(Deserialize, JsonSchema)]
struct CaseFile {
    /// It matches the case to its baseline.
    name: At<String>,
    /// A built-in name, or a file relative to the suite.
    scenario: String,
    playouts: Option<At<u64>>,
    /// The points that an outcome's rate may move. Left out, it is 2.
    tolerance: Option<At<f64>>,
    seed: Option<u64>,
    #[serde(default)]
    variants: Vec<String>,
    /// By side.
    #[serde(default)]
    policies: indexmap::IndexMap<String, String>,
    /// Values to replace, by dotted path.
    #[serde(rename = "set")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    _set: Option<indexmap::IndexMap<String, IgnoredAny>>,
    /// Bands of `[least, most]`, by outcome, level, objective or count. Rates are in percent.
    #[serde(rename = "expect")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    _expect: Option<indexmap::IndexMap<String, IgnoredAny>>,
}

pub fn schema() -> serde_json::Value {
    let mut schemas = Schemas::new();
    schemas.add::<SuiteFile>();
    schemas.document("A sandtable suite")
}

pub struct Case {
    pub name: String,
    pub place: Place,
    pub request: Request,
    /// `None` is the scenario's own number.
    pub playouts: Option<u64>,
    pub seed: u64,
    /// As a fraction.
    pub tolerance: f64,
    /// Each band's name, its place and its two ends, as they were written.
    bands: Vec<(String, Place, [f64; 2])>,
}

/// What a band bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Outcome(Option<Side>),
    Score,
    Level(usize),
    Objective(usize),
    Vp,
    StepsLost(Side),
    Metric(usize),
}

impl Subject {
    /// Its band is then in percent.
    pub fn is_rate(self) -> bool {
        !matches!(self, Subject::Vp | Subject::StepsLost(_) | Subject::Metric(_))
    }
}

/// Reads a suite. A scenario or policy that is not built in is a file, relative to the suite.
pub fn read(path: &Path, is_built_in: &dyn Fn(&str) -> bool) -> Result<Vec<Case>, InputError> {
    let tree = read_alone(path)?;
    let file: SuiteFile = tree.read()?;
    tree.place.require(
        (1..=MOST_CASES).contains(&file.case.len()),
        format!("a suite has 1 to {MOST_CASES} `[[case]]` tables"),
    )?;
    let locate = |name: &str| match is_built_in(name) {
        true => name.to_owned(),
        false => path.with_file_name("").join(name.replace('\\', "/")).to_string_lossy().into_owned(),
    };
    let mut cases: Vec<Case> = Vec::new();
    for (listed, node) in file.case.iter().zip(tree.get("case").map_or(&[][..], Node::items)) {
        let name = &listed.name;
        name.place.require(!name.is_empty(), "a case needs a name")?;
        name.place.require(
            cases.iter().all(|other| fold(&other.name) != fold(name)),
            "another case has this name",
        )?;
        let leaves = |key: &str| {
            node.get(key)
                .filter(|table| table.entries().next().is_some())
                .map(Node::leaves)
                .unwrap_or_default()
        };
        let mut request =
            listed.variants.iter().fold(Request::new(locate(&listed.scenario)), Request::variant);
        request = listed
            .policies
            .iter()
            .fold(request, |request, (side, policy)| request.policy(side, locate(policy)));
        request = leaves("set")
            .into_iter()
            .fold(request, |request, (keys, value)| request.set(keys.join("."), value.as_setting()));
        let band = |(keys, ends): (Vec<&str>, &Node)| {
            Ok((keys.join("_").replace('.', "_"), ends.place.clone(), ends.read()?))
        };
        cases.push(Case {
            name: name.value.clone(),
            place: listed.place.clone(),
            request,
            playouts: listed
                .playouts
                .as_ref()
                .map(|count| count.within(1, Batch::MOST_PLAYOUTS))
                .transpose()?,
            seed: listed.seed.unwrap_or(1),
            tolerance: listed
                .tolerance
                .as_ref()
                .map_or(Ok(USUAL_TOLERANCE), |points| points.within(0.0, 100.0))?
                / 100.0,
            bands: leaves("expect").into_iter().map(band).collect::<Result<_, InputError>>()?,
        });
    }
    Ok(cases)
}

/// Every name that a band may have. A name's first use wins, and the prefixes tell the rest apart.
fn subjects(layout: &Layout) -> Vec<(String, Subject)> {
    let mut names = vec![("vp".to_owned(), Subject::Vp), ("score".to_owned(), Subject::Score)];
    let mut add = |prefixes: &[&str], name: &str, subject| {
        names.extend(prefixes.iter().map(|prefix| (format!("{prefix}{name}"), subject)))
    };
    for winner in [Some(Side::First), Some(Side::Second), None] {
        add(&["", "outcomes_"], layout.winner_id(winner), Subject::Outcome(winner));
    }
    for side in Side::BOTH {
        add(&["steps_lost_", "losses_"], &layout.sides[side].id, Subject::StepsLost(side));
    }
    for (at, level) in layout.levels.iter().enumerate() {
        add(&["", "level_", "levels_"], &level.name, Subject::Level(at));
    }
    for (at, objective) in layout.objectives.iter().enumerate() {
        add(&["", "objective_", "objectives_"], &objective.id, Subject::Objective(at));
    }
    for (at, metric) in layout.metrics.iter().enumerate() {
        add(&["", "metrics_"], &metric.id, Subject::Metric(at));
    }
    names
}

impl Case {
    /// Each band with what it bounds. Rates become fractions.
    pub fn bands(&self, layout: &Layout) -> Result<Vec<(Subject, [f64; 2])>, InputError> {
        let known = subjects(layout);
        let band = |(name, place, [low, high]): &(String, Place, [f64; 2])| {
            let found = known.iter().find(|(other, _)| fold(other) == fold(name));
            let names = || known.iter().map(|(name, _)| name).collect::<Vec<_>>();
            let &(_, subject) = found
                .ok_or_else(|| unknown("outcome, level, objective or count", name, &names()).or_at(place))?;
            place.require(low <= high, "a band is `[least, most]`")?;
            place.require(
                !subject.is_rate() || 0.0 <= *low && *high <= 100.0,
                "this band is in percent, from 0 to 100",
            )?;
            Ok((subject, [low, high].map(|end| if subject.is_rate() { end / 100.0 } else { *end })))
        };
        self.bands.iter().map(band).collect()
    }
}
