//! What a policy file says. `policies/lightning-war/best.toml` explains each figure.

use sandtable_input::{At, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// Points, a percentage, turns or metres.
pub type Weight = Within<i32, 0, 2000>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    pub kind: At<PolicyKind>,
    /// For a side most of whose units advance.
    pub attacker: Option<Doctrine>,
    /// For any other.
    pub defender: Option<Doctrine>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    pub siting: Siting,
    pub worth: Worth,
    pub calls: Calling,
    pub budget: Budget,
    pub plan: Planning,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Siting {
    pub band: Within<usize, 0, 2>,
    pub forward: Weight,
    pub follow: Weight,
    #[serde(default)]
    pub flanks: bool,
}

/// Of fire on a target.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Worth {
    pub step: Weight,
    pub pin: Weight,
    pub support: Weight,
    pub support_within: Weight,
    pub reported: Within<i32, 0, 100>,
    pub ranging: Weight,
    pub smoke: Weight,
    pub phosphorus: Weight,
    #[serde(default)]
    pub moving: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Calling {
    pub lead: Weight,
    pub delay: Weight,
    pub safety: Weight,
    pub again: Within<i32, 0, 100>,
    pub turns: Within<u8, 1, 10>,
    pub mass: Within<u32, 1, 32>,
    pub converge: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Budget {
    pub least: Weight,
    pub thrift: Weight,
    pub counterbattery: Weight,
    #[serde(default)]
    pub on_call: Within<i32, 0, 100>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Planning {
    pub share: Weight,
    pub pace: Weight,
    pub lift: Weight,
    pub turns: Within<u8, 1, 12>,
    pub phased: bool,
    pub counterbattery: Weight,
}
