//! A file of evidence: bands on what happened in some scenarios, under some policies.

use super::measure::{self, Gauge, Measure, Subject};
use super::situation::Situations;
use crate::request_file::{Changes, locate};
use indexmap::IndexMap;
use sandtable_core::{Layout, Side};
use sandtable_input::{At, Diagnostics, Node, Request, Result, Schemas, fold, read_alone};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;

/// In one case.
const MOST_BANDS: usize = 100;
const MOST_CASES: usize = 100;

#[derive(Deserialize, JsonSchema)]
struct EvidenceFile {
    /// The battles that there is evidence on, from 1 to 100. Each is a `[[case]]` table.
    #[serde(default)]
    case: Vec<At<CaseFile>>,
}

/// One battle, or one source's picture of it.
#[derive(Deserialize, JsonSchema)]
struct CaseFile {
    /// A built-in scenario's name, or a file relative to this one. Left out, it is the scenario that is being
    /// calibrated, with the command's changes and policies.
    scenario: Option<String>,
    /// The variants to apply, as `--variant` names them. Left out, the case adds none.
    #[serde(default)]
    variants: Vec<String>,
    /// By side, a built-in policy or a file relative to this one, as in `{ british = "historical" }`. Left
    /// out, the case changes no policy.
    #[serde(default)]
    policies: IndexMap<String, String>,
    /// Values to replace, by dotted path, as in `{ "clock.turns" = 12 }`. Left out, the case replaces none.
    #[serde(rename = "set")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    _set: Option<IndexMap<String, IgnoredAny>>,
    /// What is known of this battle, as 1 to 100 `[[case.band]]` tables.
    #[serde(default)]
    band: Vec<At<BandFile>>,
}

#[derive(Deserialize, JsonSchema)]
struct BandFile {
    /// The band's name in the results. Left out, it says what is measured.
    name: Option<String>,
    /// What is measured: a column that playtests may have, such as `vp` or `steps_lost_british`. Give this or
    /// `formations`.
    column: Option<At<String>>,
    /// The formations whose lost steps are added up, by their names in `losses.csv`. Give this or `column`.
    formations: Option<Vec<At<String>>>,
    /// What is added up over `formations`. Only the TCS has `morale`, which is battalion morale. Left out, it
    /// is `losses`.
    of: Option<At<OfFormations>>,
    /// The side that `formations` belong to. It is needed only where both sides use the same name.
    side: Option<At<String>>,
    /// The number or the time of the turn at whose end losses, morale or an objective are noted. Left out, it
    /// is the end of the game.
    #[serde(rename = "turn")]
    #[schemars(with = "Option<serde_json::Value>")]
    _turn: Option<IgnoredAny>,
    /// The least and the most that the figure was, as in `[140, 200]`. Give this or `is`.
    #[serde(rename = "within")]
    #[schemars(with = "Option<[serde_json::Value; 2]>")]
    _within: Option<IgnoredAny>,
    /// Exactly what the figure was, such as `"british"` for the holder of an objective. Give this or
    /// `within`.
    #[serde(rename = "is")]
    #[schemars(with = "Option<serde_json::Value>")]
    _is: Option<IgnoredAny>,
    /// Whether the band is on the mean of many games. An objective's band is then in percent. Left out, it is
    /// on one game.
    #[serde(default)]
    mean: bool,
    /// Whether the band is only judged afterwards, and moves no estimate. Left out, it counts as evidence.
    #[serde(default)]
    test: bool,
    /// An optional note on why this is the band, which the results repeat.
    #[serde(default)]
    reason: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum OfFormations {
    /// The steps that they lose between them.
    Losses,
    /// The sum of their morales, in a system where a formation has one.
    Morale,
}

/// The JSON Schema of a file of evidence.
pub fn schema() -> serde_json::Value {
    let mut schemas = Schemas::new();
    schemas.add::<EvidenceFile>();
    schemas.document("Evidence for sandtable")
}

/// A band, checked.
pub(super) struct Band {
    pub name: String,
    pub reason: String,
    /// The bands of one case are of the same game.
    pub case: usize,
    pub situation: usize,
    pub measure: usize,
    pub ends: [f64; 2],
    pub is_mean: bool,
    pub is_test: bool,
}

pub(super) fn read(path: &Path, situations: &mut Situations) -> Result<Vec<Band>> {
    let tree = read_alone(path)?;
    let file: EvidenceFile = tree.read()?;
    let cause = format!("evidence has 1 to {MOST_CASES} `[[case]]` tables");
    tree.place.require((1..=MOST_CASES).contains(&file.case.len()), cause)?;
    let registry = situations.registry;
    let locate = |name: &str| locate(name, path, &|name| registry.has(name));
    let mut bands = Vec::new();
    for (case, (listed, node)) in file.case.iter().zip(items(&tree, "case")).enumerate() {
        let cause = format!("a case has 1 to {MOST_BANDS} `[[case.band]]` tables");
        listed.place.require((1..=MOST_BANDS).contains(&listed.band.len()), cause)?;
        let request = match &listed.scenario {
            Some(name) => Request::new(locate(name)).fit(situations.base().inputs().effort),
            None => situations.request.clone(),
        };
        let changes =
            Changes { variants: &listed.variants, policies: &listed.policies, set: node.get("set") };
        let at = situations.add_from(&changes.applied_to(request, &locate), &listed.place)?;
        let situation = &mut situations.all[at];
        for (listed, node) in listed.band.iter().zip(items(node, "band")) {
            bands.push(measure_of(listed, node, situation.simulation.layout()).and_then(|measure| {
                let measure = situation.include(measure);
                Ok(Band {
                    name: listed.name.clone().unwrap_or_else(|| situation.name_of(measure)),
                    reason: listed.reason.clone(),
                    case,
                    situation: at,
                    measure,
                    ends: ends_of(listed, node, &situation.gauge(measure))?,
                    is_mean: listed.mean,
                    is_test: listed.test,
                })
            }));
        }
    }
    Diagnostics::gather(bands)
}

fn items<'a>(table: &'a Node, key: &str) -> &'a [Node] {
    table.get(key).map_or(&[], Node::items)
}

fn measure_of(listed: &At<BandFile>, node: &Node, layout: &Layout) -> Result<Measure> {
    let subject = match (&listed.column, &listed.formations) {
        (Some(column), None) => {
            if let Some(of) = &listed.of {
                return Err(of.place.error("`of` goes with `formations`, and not with a `column`"));
            }
            Measure::headed(layout, column).map_err(|error| error.or_at(&column.place))?.subject
        }
        (None, Some(names)) if !names.is_empty() => {
            let named = formations(names, listed.side.as_ref(), layout)?;
            match listed.of.as_ref().filter(|of| of.value == OfFormations::Morale) {
                Some(of) => {
                    of.place
                        .require(layout.has_morale, "in this system a formation has no morale of its own")?;
                    Subject::Morale(named)
                }
                None => Subject::Formations(named),
            }
        }
        _ => return Err(listed.place.error("a band has either a `column` or `formations`")),
    };
    let mut measure = Measure { subject, turn: None };
    if let Some(written) = node.get("turn") {
        let turn = measure::turn(layout, written)?;
        let last = layout.turns.len() - 1;
        written.place.require(usize::from(turn) <= last, format!("the last turn is {last}"))?;
        let has_history = measure.gauge(layout).is_some_and(|gauge| gauge.has_history());
        written.place.require(has_history, "only losses, morale and objectives are known turn by turn")?;
        measure.turn = Some(turn);
    }
    Ok(measure)
}

fn formations(
    names: &[At<String>],
    side: Option<&At<String>>,
    layout: &Layout,
) -> Result<Vec<(Side, String)>> {
    let side = side.map(|side| side.among("side", layout.sides.iter().map(|side| &side.id))).transpose()?;
    let known: Vec<_> = layout
        .formations
        .iter()
        .filter(|formation| side.is_none_or(|side| formation.side as usize == side))
        .collect();
    let one = |name: &At<String>| {
        let found = known[name.among("formation", known.iter().map(|formation| &formation.name))?];
        if known.iter().filter(|other| fold(&other.name) == fold(&found.name)).count() > 1 {
            let error = name.place.error(format!("several formations are called `{}`", found.name));
            return Err(error.help("give the band a `side`, or give them different names"));
        }
        Ok((found.side, found.name.clone()))
    };
    Diagnostics::gather(names.iter().map(one))
}

/// Those of a rate are fractions.
fn ends_of(listed: &At<BandFile>, node: &Node, gauge: &Gauge) -> Result<[f64; 2]> {
    if listed.mean && gauge.is_result() {
        let error = listed.place.error("a win rate is no evidence, as it is what is to be found");
        return Err(error.help("give the games themselves to `--playtests`"));
    }
    let ends = match (node.get("within"), node.get("is")) {
        (None, Some(value)) => [value, value],
        (Some(within), None) => match within.items() {
            [low, high] => [low, high],
            _ => return Err(within.place.error("a band is `[least, most]`")),
        },
        _ => return Err(listed.place.error("a band has either `within` or `is`")),
    };
    let parse = |end: &Node| match (listed.mean, gauge.is_rate()) {
        (true, true) => Ok(end.read::<At<f64>>()?.within(0.0, 100.0)? / 100.0),
        (true, false) => end.read::<At<f64>>()?.within(i32::MIN.into(), i32::MAX.into()),
        (false, _) => gauge.parse(end),
    };
    let low = parse(ends[0])?;
    let high = parse(ends[1])?;
    ends[0].place.require(low <= high || !gauge.is_count(), "a band is `[least, most]`")?;
    Ok([low.min(high), low.max(high)])
}
