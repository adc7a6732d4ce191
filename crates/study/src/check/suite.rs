//! A suite as its file gives it: the cases, and the bands that each expects.

use crate::request_file::{Changes, locate};
use crate::runner::Batch;
use crate::summary::WINNERS;
use sandtable_core::{Layout, Side};
use sandtable_input::{At, Effort, InputError, Node, Place, Request, Schemas, fold, read_alone, unknown};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;

const MOST_CASES: usize = 1000;
/// In points.
const USUAL_TOLERANCE: f64 = 2.0;

#[derive(Deserialize, JsonSchema)]
struct SuiteFile {
    /// The cases to check, from 1 to 1,000. Each is a `[[case]]` table.
    #[serde(default)]
    case: Vec<At<CaseFile>>,
}

#[derive(Deserialize, JsonSchema)]
struct CaseFile {
    /// The case's name, which no other case may have. The case is matched to its baseline by this name alone.
    name: At<String>,
    /// A built-in scenario's name, or a file relative to the suite.
    scenario: String,
    /// How many games to play. Left out, it is enough to see the tolerance at even odds (up to a million),
    /// and no fewer than the scenario's own number or the baseline's.
    playouts: Option<At<u64>>,
    /// The percentage points by which the rate of an outcome or a level may move from the baseline. Left out,
    /// it is 2.
    tolerance: Option<At<f64>>,
    /// The seed of the dice. Left out, it is 1.
    seed: Option<u64>,
    /// The effort that is spent on fitting the case's players. Left out, it is that of `--fit`.
    fit: Option<Effort>,
    /// Whether to fit the players again at every check. Left out, a check plays those that the baseline
    /// recorded.
    #[serde(default)]
    refit: bool,
    /// The variants to apply, as `--variant` names them. Left out, the case adds none.
    #[serde(default)]
    variants: Vec<String>,
    /// By side, a built-in policy or a file relative to this one, as in `{ british = "cautious" }`. A side
    /// that is left out has fitted players.
    #[serde(default)]
    policies: indexmap::IndexMap<String, String>,
    /// Values to replace, by dotted path, as in `{ "clock.turns" = 12 }`. Left out, the case replaces none.
    #[serde(rename = "set")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    _set: Option<indexmap::IndexMap<String, IgnoredAny>>,
    /// Bands of `[least, most]` that figures must keep to, by name, as in `{ german = [20, 60] }`. Rates are
    /// in percent. Left out, only drift is tested.
    #[serde(rename = "expect")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    _expect: Option<indexmap::IndexMap<String, IgnoredAny>>,
}

/// The JSON Schema of a suite.
pub fn schema() -> serde_json::Value {
    let mut schemas = Schemas::new();
    schemas.add::<SuiteFile>();
    schemas.document("A sandtable suite")
}

pub(super) struct Case {
    pub name: String,
    pub place: Place,
    pub request: Request,
    /// `None` leaves the number to the check.
    pub playouts: Option<u64>,
    pub seed: u64,
    pub refit: bool,
    /// As a fraction.
    pub tolerance: f64,
    bands: Vec<WrittenBand>,
}

/// A band of `expect`, as it was written.
struct WrittenBand {
    name: String,
    place: Place,
    ends: [f64; 2],
}

/// A band of `expect`, checked. The ends of a rate's are fractions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub figure: Figure,
    pub least: f64,
    pub most: f64,
}

/// What a band bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Outcome(Option<Side>),
    Unfinished,
    Score,
    Level(usize),
    Objective(usize),
    Vp,
    StepsLost(Side),
    Metric(usize),
}

impl Figure {
    /// Its band is then in percent.
    pub fn is_rate(self) -> bool {
        !matches!(self, Figure::Vp | Figure::StepsLost(_) | Figure::Metric(_))
    }

    /// As results and baselines call it.
    pub fn name(self, layout: &Layout) -> String {
        match self {
            Figure::Outcome(winner) => layout.winner_id(winner).to_owned(),
            Figure::Unfinished => "unfinished".to_owned(),
            Figure::Score => "score".to_owned(),
            Figure::Level(at) => layout.levels[at].name.clone(),
            Figure::Objective(at) => format!("objective_{}", layout.objectives[at].id),
            Figure::Vp => "vp".to_owned(),
            Figure::StepsLost(side) => format!("steps_lost_{}", layout.sides[side].id),
            Figure::Metric(at) => layout.metrics[at].id.clone(),
        }
    }
}

/// Reads a suite. A scenario or policy that is not built in is a file, relative to the suite. `effort` is for the
/// cases that name none.
pub(super) fn read(
    path: &Path,
    effort: Option<Effort>,
    is_built_in: &dyn Fn(&str) -> bool,
) -> Result<Vec<Case>, InputError> {
    let tree = read_alone(path)?;
    let file: SuiteFile = tree.read()?;
    tree.place.require(
        (1..=MOST_CASES).contains(&file.case.len()),
        format!("a suite has 1 to {MOST_CASES} `[[case]]` tables"),
    )?;
    let locate = |name: &str| locate(name, path, is_built_in);
    let mut cases: Vec<Case> = Vec::new();
    for (listed, node) in file.case.iter().zip(tree.get("case").map_or(&[][..], Node::items)) {
        let name = &listed.name;
        name.place.require(!name.is_empty(), "a case needs a name")?;
        name.place.require(
            cases.iter().all(|other| fold(&other.name) != fold(name)),
            "another case has this name",
        )?;
        let filled = |key: &str| node.get(key).filter(|table| table.entries().next().is_some());
        let leaves = |key: &str| filled(key).map(Node::leaves).unwrap_or_default();
        let request =
            listed.fit.or(effort).into_iter().fold(Request::new(locate(&listed.scenario)), Request::fit);
        let changes =
            Changes { variants: &listed.variants, policies: &listed.policies, set: node.get("set") };
        let request = changes.applied_to(request, &locate);
        let playouts = listed.playouts.as_ref().map(|count| count.within(1, Batch::MOST_PLAYOUTS));
        let points =
            listed.tolerance.as_ref().map_or(Ok(USUAL_TOLERANCE), |points| points.within(0.0, 100.0));
        let band = |(keys, ends): (Vec<&str>, &Node)| {
            Ok(WrittenBand {
                name: keys.join("_").replace('.', "_"),
                place: ends.place.clone(),
                ends: ends.read()?,
            })
        };
        cases.push(Case {
            name: name.value.clone(),
            place: listed.place.clone(),
            request,
            playouts: playouts.transpose()?,
            seed: listed.seed.unwrap_or(1),
            refit: listed.refit,
            tolerance: points? / 100.0,
            bands: leaves("expect").into_iter().map(band).collect::<Result<_, InputError>>()?,
        });
    }
    Ok(cases)
}

/// Every name that a band may have. A name's first use wins, and the prefixes tell the rest apart.
fn figures(layout: &Layout) -> Vec<(String, Figure)> {
    let mut names = vec![("vp".to_owned(), Figure::Vp), ("score".to_owned(), Figure::Score)];
    let mut add = |prefixes: &[&str], name: &str, figure| {
        names.extend(prefixes.iter().map(|prefix| (format!("{prefix}{name}"), figure)))
    };
    for winner in WINNERS {
        add(&["", "outcomes_"], layout.winner_id(winner), Figure::Outcome(winner));
    }
    for side in Side::BOTH {
        add(&["steps_lost_", "losses_"], &layout.sides[side].id, Figure::StepsLost(side));
    }
    for (at, level) in layout.levels.iter().enumerate() {
        add(&["", "level_", "levels_"], &level.name, Figure::Level(at));
    }
    for (at, objective) in layout.objectives.iter().enumerate() {
        add(&["", "objective_", "objectives_"], &objective.id, Figure::Objective(at));
    }
    for (at, metric) in layout.metrics.iter().enumerate() {
        add(&["", "metrics_"], &metric.id, Figure::Metric(at));
    }
    add(&[""], "unfinished", Figure::Unfinished);
    if layout.unfinished.is_some() {
        // What suites that were stored with the first release call that level.
        add(&["", "level_", "levels_"], "Draw at the cap", Figure::Unfinished);
    }
    names
}

impl Case {
    /// Each band, with what it bounds in this scenario.
    pub fn bounds(&self, layout: &Layout) -> Result<Vec<Bound>, InputError> {
        let known = figures(layout);
        let bound = |WrittenBand { name, place, ends: [least, most] }: &WrittenBand| {
            let Some(&(_, figure)) = known.iter().find(|(other, _)| fold(other) == fold(name)) else {
                let names: Vec<&String> = known.iter().map(|(name, _)| name).collect();
                return Err(unknown("outcome, level, objective or count", name, &names).or_at(place));
            };
            place.require(least <= most, "a band is `[least, most]`")?;
            let is_percent = 0.0 <= *least && *most <= 100.0;
            place.require(!figure.is_rate() || is_percent, "this band is in percent, from 0 to 100")?;
            let unit = if figure.is_rate() { 100.0 } else { 1.0 };
            Ok(Bound { figure, least: least / unit, most: most / unit })
        };
        self.bands.iter().map(bound).collect()
    }
}
