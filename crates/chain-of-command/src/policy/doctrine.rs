//! What a policy file says. `policies/chain-of-command/best.toml` explains each figure.

use sandtable_input::{At, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// Points, a percentage, a count or inches.
pub(crate) type Weight = Within<i32, 0, 1000>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    pub(crate) kind: At<PolicyKind>,
    /// For a side that has objectives to take or, where there are none, for the first side.
    pub(crate) attacker: Option<Doctrine>,
    pub(crate) defender: Option<Doctrine>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Doctrine {
    pub values: Values,
    pub targets: Targets,
    pub march: Marching,
    pub chain: Spending,
    /// Each side has use for only some of these.
    #[serde(default)]
    pub crossing: Crossing,
    #[serde(default)]
    pub night: Stealth,
    #[serde(default)]
    pub defence: Defence,
}

/// What each use of a command die is worth.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Values {
    pub deploy: Weight,
    pub senior: Weight,
    pub advance: Weight,
    pub exposed: Weight,
    pub assault: Weight,
    pub rally: Weight,
    pub rescue: Weight,
    pub overwatch: Weight,
    pub covering: Weight,
    #[serde(default)]
    pub least_dice: Weight,
    #[serde(default)]
    pub withdraw: Weight,
    #[serde(default)]
    pub objective: Weight,
    #[serde(default)]
    pub haste: Weight,
}

/// Percentages more for a target.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Targets {
    pub afloat: Weight,
    pub shaky: Weight,
    pub small: Weight,
    pub vehicle: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Marching {
    pub cover: Weight,
    pub keep_off: Weight,
    pub run_beyond: Weight,
    pub fire_on_move: Weight,
    pub assault_reach: Weight,
    pub assault_odds: Weight,
    #[serde(default)]
    pub withdraw_at: Weight,
    #[serde(default)]
    pub spread: Weight,
    #[serde(default)]
    pub guard_within: Weight,
}

/// Of Chain of Command dice.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Spending {
    pub keep: Weight,
    pub skip_roll: Weight,
    pub interrupt: Weight,
    pub end_turn: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Crossing {
    pub watchers: Weight,
    pub near_point: Weight,
    pub near_bridge: Weight,
    pub whim: Weight,
    pub frontage: Weight,
    #[serde(default)]
    pub mass: Weight,
    pub by_bridge: Weight,
    pub base_of_fire: Weight,
    pub wave: Weight,
    pub seize: Weight,
    pub point_gap: Weight,
    pub recycle_at: Weight,
    pub patience: Weight,
}

/// Before the alarm.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Stealth {
    pub run: bool,
    pub shoot: bool,
    pub drive: bool,
    pub creep: bool,
    pub freeze: bool,
    pub muster: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Defence {
    pub deploy_within: Weight,
    pub wait_within: Weight,
    pub off_bank: Weight,
    pub retire: Weight,
    pub patience: Weight,
}
