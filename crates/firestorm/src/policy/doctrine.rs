//! What a policy file says. `policies/firestorm/best.toml` explains each figure.

use sandtable_input::{At, Keyed, Name, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    pub kind: At<PolicyKind>,
    /// For the first side.
    pub allied: Option<Doctrine>,
    pub german: Option<Doctrine>,
    /// By scenario id.
    #[serde(default)]
    pub plans: Keyed<Plans>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Plans {
    pub allied: Option<PlanSpec>,
    pub german: Option<PlanSpec>,
}

/// A general's own design for a campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct PlanSpec {
    /// By round: the sectors to take or to keep.
    #[serde(default)]
    pub aims: Keyed<Vec<Name>>,
    /// The VP that each aim counts for, on top of its own.
    pub aim_vp: u8,
    /// The percentage of their VP that other towns count for, in a round that has aims.
    pub others: u8,
    #[serde(default)]
    pub mulberries: Vec<Name>,
}

/// A figure of a doctrine: a worth in tenths of a VP, or a percentage.
pub type Weight = Within<i64, 0, 1000>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    pub ground: Ground,
    pub cuts: Cuts,
    pub battle: Battle,
    pub posts: Posts,
    /// Only the first side has any use for it.
    pub supply: Option<Thrift>,
}

/// What sectors are worth.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Ground {
    pub early_town: Weight,
    pub any: Weight,
    pub approach: Weight,
    pub guard: Weight,
    pub fade: Weight,
    pub fortified: Weight,
    pub beach: Weight,
    pub entry_point: Weight,
    pub port: Weight,
    pub raid: Weight,
}

/// What it is worth to cut supply, or to restore it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Cuts {
    pub unit: Weight,
    pub town: Weight,
    pub sector: Weight,
    pub own: Weight,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Battle {
    pub own_unit: Weight,
    pub enemy_unit: Weight,
    pub trap: Weight,
    pub hollow: Weight,
    pub defence: Weight,
    pub boldness: Weight,
    pub whim: Weight,
}

/// Where units stand.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Posts {
    pub hold: Weight,
    pub strike: Weight,
    pub depth: Weight,
    pub near: Weight,
    pub threat: Weight,
    pub spare: Weight,
    pub later: Weight,
    pub inertia: Weight,
    pub interdiction: Weight,
    pub exploit_above: Weight,
    pub vacancy: Weight,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Thrift {
    pub price: Weight,
    pub saving: Weight,
    pub token: Weight,
    pub land_infantry_above: Weight,
    pub land_artillery_above: Weight,
    pub land_armour_above: Weight,
}
