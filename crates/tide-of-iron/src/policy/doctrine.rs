//! What a policy file says. `policies/tide-of-iron/best.toml` explains each figure.

use sandtable_input::{At, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// Points, a percentage or a number of hexes.
pub type Weight = Within<i32, 0, 1000>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    pub kind: At<PolicyKind>,
    /// For a side that attacks.
    pub allied: Option<Doctrine>,
    /// For a side that defends.
    pub german: Option<Doctrine>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    pub worth: Worth,
    pub goals: Pulls,
    pub march: Marching,
    pub fire: Firing,
    pub set_up: SettingUp,
    pub command: Spending,
    /// Each side has use for only some of these.
    #[serde(default)]
    pub column: Column,
    #[serde(default)]
    pub demolition: Blowing,
}

/// What units are worth, the enemy's and our own.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Worth {
    pub crew: Weight,
    pub tank: Weight,
    pub gun: Weight,
    pub light: Weight,
    pub truck: Weight,
    pub bridge_truck: Weight,
    pub pin: Weight,
    pub on_goal: Weight,
}

/// What draws units to each goal.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Pulls {
    pub objective: Weight,
    pub detonator: Weight,
    pub income: Weight,
    pub quiet: Weight,
    pub threat: Weight,
    pub crowding: Weight,
    pub distance: Weight,
    pub inertia: Weight,
    pub leash: Weight,
    pub remote: Weight,
    #[serde(default)]
    pub clock: Weight,
    #[serde(default)]
    pub race: Weight,
    #[serde(default)]
    pub far: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Marching {
    pub haste: Weight,
    pub rush: Weight,
    pub drive: Weight,
    pub seize: Weight,
    pub caution: Weight,
    pub vehicle_caution: Weight,
    pub tank_caution: Weight,
    pub worst: Weight,
    pub engage: Weight,
    pub tank_engage: Weight,
    pub gauntlet: Weight,
    pub cover: Weight,
    pub bunching: Weight,
    #[serde(default)]
    pub alone: Weight,
    #[serde(default)]
    pub thrift: Weight,
    #[serde(default)]
    pub screen: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Firing {
    pub least: Weight,
    pub least_op_fire: Weight,
    pub least_concealed: Weight,
    pub combine: Weight,
    pub storm: Weight,
    pub assault_losses: Weight,
    #[serde(default)]
    pub soften: Weight,
    #[serde(default)]
    pub silence: Weight,
    #[serde(default)]
    pub hopeless: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct SettingUp {
    pub cover: Weight,
    pub near: Weight,
    pub ambush: Weight,
    pub drop_zone: Weight,
    pub overwatch: Weight,
    pub block: Weight,
    pub spread: Weight,
    pub whim: Weight,
    pub guards: Weight,
    pub landing: Weight,
    pub flak: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Spending {
    pub reserve: Weight,
    pub least_card: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Column {
    pub hurry: Weight,
    pub deadline: Weight,
    pub gap: Weight,
    pub dismount: Weight,
    pub bail_out: Weight,
    pub push: Weight,
    pub nerve: Weight,
    pub spare_tanks: Weight,
    #[serde(default)]
    pub pace: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Blowing {
    pub within: Weight,
    pub last_within: Weight,
    pub last_chance: Weight,
}
