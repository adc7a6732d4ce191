//! What a policy file says. `policies/tcs/best.toml` explains each figure.

use crate::input::{At, fold};
use crate::systems::tcs::spec::{Keyed, Name};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Random,
    Heuristic,
}

#[derive(Debug, Deserialize)]
pub struct PolicyFile {
    pub kind: At<Kind>,
    /// For the first side, which has the objectives to take.
    pub attack: Option<Doctrine>,
    pub defence: Option<Doctrine>,
    /// By scenario id, then force or formation: objectives in order.
    #[serde(default)]
    pub plans: Keyed<Keyed<Vec<Name>>>,
}

impl PolicyFile {
    /// The plan for a scenario's id. A folder before it, as in a built-in name, is ignored.
    pub fn plan(&self, scenario: &str) -> Option<&Keyed<Vec<Name>>> {
        let fits = |id: &str| id.rsplit('/').next().map(fold) == Some(fold(scenario));
        self.plans.iter().find(|(id, _)| fits(id)).map(|(_, plan)| &plan.value)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Doctrine {
    pub moves_first: bool,
    pub set_up: SetUp,
    pub movement: Movement,
    pub fire: Fire,
    pub assault: Assault,
    pub artillery: Artillery,
}

#[derive(Clone, Debug, Deserialize)]
pub struct SetUp {
    pub choices: At<u8>,
    pub concentration: u8,
    pub far_sight: u8,
    pub nearness: u8,
    pub cover: u8,
    pub roads: u8,
    pub crowding: u8,
    pub rocket_clearance: u8,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Movement {
    pub exposure: u8,
    pub crowding: u8,
    pub avoidance: u8,
    pub stand_off: At<u8>,
    pub weapons_stand_off: At<u8>,
    pub guns_stand_off: At<u8>,
    pub vehicles_stand_off: At<u8>,
    pub deploy_range: At<u8>,
    pub gun_respect: u8,
    pub hurry: u8,
    pub reaction: u8,
    pub infiltrate: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Fire {
    pub infantry_range: u8,
    pub weapons_range: u8,
    pub least_row: i8,
    pub least_row_before_enemy: i8,
    pub thrift: u8,
    pub objective_weight: i8,
    pub size_weight: i8,
    pub shaken_weight: i8,
    pub overwatch_least_row: i8,
    pub overwatch_range: u8,
    pub illuminate: bool,
    pub smoke_armour: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Assault {
    pub odds: u8,
    pub late_odds: u8,
    pub platoons: At<u8>,
    pub off_objective: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Artillery {
    pub haste: u16,
    pub least_value: u16,
    pub caution: u8,
    pub objective_weight: u8,
    pub fast: bool,
    pub battalion: bool,
    pub continuous: u8,
    pub illuminate: bool,
    pub smoke: bool,
}
