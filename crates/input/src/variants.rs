//! A scenario as its files give it, and the variants and settings that change it.

use super::calibration::{Calibrated, Layer, take_layers};
use super::de::note_unless_echo;
use super::{At, Diagnostics, Inputs, Node, Place, Request, Result, find, fold};
use indexmap::IndexMap;
use sandtable_core::StableHash;
use serde::Deserialize;

const MOST_VARIANTS: usize = 64;
/// The table in which a variant has its buyer and its price.
const PRICES: &str = "options";

/// A scenario before any change. Inputs keep it, so that changing them again reads no file.
#[derive(Clone)]
pub(super) struct Original {
    scenario: Node,
    pub offered: Variants,
    pub calibrations: Vec<Layer>,
}

/// A scenario after the changes of a request.
pub(super) struct Changed {
    pub scenario: Node,
    /// The names of the variants in play.
    pub variants: Vec<String>,
    /// The values of built-in files have lost their ranges.
    pub charts_given: bool,
    pub calibrated: Calibrated,
}

impl Original {
    pub fn new(mut scenario: Node, faults: &mut Diagnostics) -> Result<Original> {
        let offered = take_variants(&mut scenario, faults)?;
        let calibrations = take_layers(&mut scenario, faults);
        Ok(Original { scenario, offered, calibrations })
    }

    /// Replaces a value, as an edit of its files would.
    pub fn edit(&mut self, path: &str, value: &str) -> Result<()> {
        self.scenario.set(path, value).map(drop)
    }

    pub fn changed(&self, request: &Request, faults: &mut Diagnostics) -> Changed {
        let mut scenario = self.scenario.clone();
        // A price may stand beside its variant, and not in the patch. It is still paid only with that variant.
        for name in
            self.offered.keys().filter(|name| request.variants.iter().all(|asked| fold(asked) != fold(name)))
        {
            scenario.at_mut(PRICES).and_then(|prices| prices.take(name));
        }
        let variants = apply_variants(&mut scenario, &self.offered, &request.variants, faults);
        let mut calibrated = Calibrated::default();
        self.calibrations.iter().for_each(|layer| layer.apply(&mut scenario, &mut calibrated));
        for (path, value) in &request.set {
            if let Err(fault) = scenario.set(path.trim(), value) {
                note_unless_echo(fault, faults);
                faults.gaps.add_unread();
            }
        }
        let given = scenario.get(Inputs::CHARTS_GIVEN).and_then(|given| faults.keep(given.read()));
        let charts_given = given == Some(true);
        if charts_given {
            scenario.trust_built_in();
        }
        Changed { scenario, variants, charts_given, calibrated }
    }

    /// A hash of all that a variant does.
    pub fn hash_variant(&self, hash: StableHash, name: &str) -> StableHash {
        let Some(variant) = self.offered.get(name) else { return hash };
        let hash = variant.remove.iter().fold(hash.text(name), |hash, path| hash.text(path));
        variant.patch.iter().fold(hash, |hash, patch| hash.text(&patch.literal()))
    }
}

#[derive(Clone)]
pub(super) struct Variant {
    /// With the place of the whole variant.
    pub title: At<String>,
    remove: Vec<At<String>>,
    pub estimate: Option<At<String>>,
    patch: Option<Node>,
}

/// By name, in the file's order.
pub(super) type Variants = IndexMap<String, Variant>;

/// Removes the `variants` table, and gives what is in it.
fn take_variants(scenario: &mut Node, faults: &mut Diagnostics) -> Result<Variants> {
    #[derive(Deserialize, schemars::JsonSchema)]
    struct Listed {
        /// The variant's name in lists and reports.
        #[serde(default)]
        title: String,
        /// The dotted paths of values or tables to take out before the patch is applied.
        #[serde(default)]
        remove: Vec<At<String>>,
        /// The dotted path of a table at which this variant is another guess. Left out, it is an optional
        /// rule.
        estimate: Option<At<String>>,
        /// The values that the variant changes. They are merged as an included file is.
        #[serde(rename = "patch")]
        #[schemars(skip)]
        _patch: Option<IndexMap<String, serde::de::IgnoredAny>>,
    }
    let Some(table) = scenario.take("variants") else { return Ok(Variants::new()) };
    let cause = format!("there may be at most {MOST_VARIANTS} variants");
    table.place.require(table.entries().count() <= MOST_VARIANTS, cause)?;
    // What is left out here is no part of the scenario itself.
    let gaps = faults.gaps.clone();
    let listed = table.read_all::<IndexMap<String, Listed>>(&[], faults);
    faults.gaps = gaps;
    let variant = |(name, listed): (String, Listed)| {
        let node = table.get(&name)?;
        let title = At { value: listed.title, place: node.place.clone() };
        let patch = node.get("patch").filter(|patch| patch.is_table()).cloned();
        Some((name, Variant { title, remove: listed.remove, estimate: listed.estimate, patch }))
    };
    Ok(listed.into_iter().flat_map(|listed| listed.value).filter_map(variant).collect())
}

/// Applies them in the file's order, so that the order of asking changes nothing, and gives their names.
fn apply_variants(
    scenario: &mut Node,
    offered: &Variants,
    wanted: &[String],
    faults: &mut Diagnostics,
) -> Vec<String> {
    let mut chosen = Vec::new();
    for name in wanted {
        match find("variant", name, offered.keys()) {
            Ok(at) => chosen.push(at),
            Err(fault) => note_unless_echo(fault.or_at(&Place::new("--variant")), faults),
        }
    }
    let mut names = Vec::new();
    for (_, (name, variant)) in offered.iter().enumerate().filter(|(at, _)| chosen.contains(at)) {
        variant.remove.iter().for_each(|path| scenario.remove(path, faults));
        variant.patch.iter().for_each(|patch| scenario.overlay(patch.clone()));
        names.push(name.clone());
    }
    names
}
