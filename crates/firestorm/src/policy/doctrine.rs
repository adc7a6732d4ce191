//! What a policy file says. `policies/firestorm/best.toml` explains each figure.

use sandtable_input::{At, Keyed, Name, PolicyKind, SearchSpec, Within};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    pub(crate) kind: At<PolicyKind>,
    /// For the first side.
    pub(crate) allied: Option<Doctrine>,
    pub(crate) german: Option<Doctrine>,
    pub(crate) search: Option<SearchSpec>,
    /// By scenario id.
    #[serde(default)]
    pub(crate) plans: Keyed<Plans>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Plans {
    pub(crate) allied: Option<PlanSpec>,
    pub(crate) german: Option<PlanSpec>,
}

/// A general's own design for a campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct PlanSpec {
    /// By round: the sectors to take or to keep.
    #[serde(default)]
    pub(crate) aims: Keyed<Vec<Name>>,
    /// The VP that each aim counts for, on top of its own.
    pub(crate) aim_vp: u8,
    /// The percentage of their VP that other towns count for, in a round that has aims.
    pub(crate) others: u8,
    #[serde(default)]
    pub(crate) mulberries: Vec<Name>,
}

/// A figure of a doctrine: a worth in tenths of a VP, or a percentage.
pub(crate) type Weight = Within<i64, 0, 1000>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Doctrine {
    pub(crate) ground: Ground,
    pub(crate) cuts: Cuts,
    pub(crate) battle: Battle,
    pub(crate) posts: Posts,
    /// Only the first side has any use for it.
    pub(crate) supply: Option<SupplyWeights>,
}

/// What sectors are worth.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Ground {
    pub(crate) early_town: Weight,
    pub(crate) any: Weight,
    pub(crate) approach: Weight,
    pub(crate) guard: Weight,
    pub(crate) fade: Weight,
    pub(crate) fortified: Weight,
    pub(crate) beach: Weight,
    pub(crate) entry_point: Weight,
    pub(crate) port: Weight,
    pub(crate) raid: Weight,
}

/// What it is worth to cut supply, or to restore it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Cuts {
    pub(crate) unit: Weight,
    pub(crate) town: Weight,
    pub(crate) sector: Weight,
    pub(crate) own: Weight,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Battle {
    pub(crate) own_unit: Weight,
    pub(crate) enemy_unit: Weight,
    pub(crate) trap: Weight,
    pub(crate) hollow: Weight,
    pub(crate) defence: Weight,
    pub(crate) boldness: Weight,
    pub(crate) whim: Weight,
}

/// Where units stand.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Posts {
    pub(crate) hold: Weight,
    pub(crate) strike: Weight,
    pub(crate) depth: Weight,
    pub(crate) near: Weight,
    pub(crate) threat: Weight,
    pub(crate) spare: Weight,
    pub(crate) later: Weight,
    pub(crate) inertia: Weight,
    pub(crate) interdiction: Weight,
    pub(crate) exploit_above: Weight,
    pub(crate) vacancy: Weight,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct SupplyWeights {
    pub(crate) price: Weight,
    pub(crate) saving: Weight,
    pub(crate) token: Weight,
    pub(crate) land_infantry_above: Weight,
    pub(crate) land_artillery_above: Weight,
    pub(crate) land_armour_above: Weight,
}
