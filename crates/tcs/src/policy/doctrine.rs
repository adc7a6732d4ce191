//! What a policy file says. `policies/tcs/best.toml` explains each figure.

use crate::board::SHEET_PLACES;
use crate::spec::{Keyed, Name, SheetKind, Time};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::Nearby;
use sandtable_input::{At, PolicyKind, Within, table_for};
use schemars::JsonSchema;
use serde::Deserialize;

/// A distance to the enemy, in hexes.
type Near = Within<u8, 1, { Nearby::FARTHEST as i32 }>;
type Percent = Within<u8, 1, 100>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    pub kind: At<PolicyKind>,
    /// For a side that has objectives to take.
    pub attack: Option<Doctrine>,
    /// For a side that starts with most of them.
    pub defence: Option<Doctrine>,
    /// By scenario id, then by a name for each op sheet.
    #[serde(default)]
    pub plans: Keyed<Keyed<SheetSpec>>,
}

impl PolicyFile {
    /// A side's weights in its `role`.
    pub(super) fn doctrine(self, side: Side, role: Side, faults: &mut Diagnostics) -> Option<Doctrine> {
        let mut tables = [self.attack, self.defence];
        let table = table_for(&tables, side, role);
        let section = ["attack", "defence"][table];
        let doctrine = tables[table].take();
        let missing = || {
            self.kind
                .place
                .error(format!("this side needs an `{section}` table"))
                .help("add `include = \"best\"`")
        };
        faults.keep(doctrine.ok_or_else(missing))
    }
}

/// An op sheet of the designer's own. It is drawn once all of its conditions hold.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct SheetSpec {
    /// Forces, or whole formations.
    pub forces: At<Vec<Name>>,
    pub mission: SheetKind,
    /// Objectives, zones and hexes.
    pub route: At<Vec<Name>>,
    /// Those of `forces` that are held back.
    #[serde(default)]
    pub reserves: Vec<Name>,
    pub fails_at: Option<Percent>,
    pub rally: Option<Name>,
    pub time: Option<Time>,
    /// An objective that its side holds, and one that it does not.
    pub when_held: Option<Name>,
    pub when_lost: Option<Name>,
    /// By count of losses: the least steps.
    #[serde(default)]
    pub when_steps_lost: Keyed<u16>,
    /// Another sheet of the plan, which has ended.
    pub after: Option<Name>,
    /// Once drawn, it gains weighted turns but is not rolled for until then.
    pub not_before: Option<Time>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    pub moves_first: bool,
    pub command: Command,
    pub set_up: SetUp,
    pub movement: Movement,
    pub fire: Fire,
    pub assault: Assault,
    pub artillery: Artillery,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Command {
    pub odds: u16,
    pub least_force: u8,
    pub distance: u8,
    pub far_sight: u8,
    pub massing: u8,
    pub whim: u8,
    pub intent: u8,
    pub threat: u8,
    pub thrift: u8,
    pub exit: u16,
    pub places: Within<u8, 1, { SHEET_PLACES as i32 }>,
    pub largest: u8,
    pub spare_sheets: u8,
    pub improvises: bool,
    pub plans_ahead: bool,
    pub fails_at: Percent,
    pub spent: u8,
    pub fights_on: bool,
    pub frees_idle: bool,
    pub withdraw_at: u8,
    pub withdraw_odds: u16,
    #[serde(default)]
    pub spare: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SetUp {
    pub choices: Within<u8, 1, 64>,
    pub concentration: u8,

    pub nearness: u8,
    pub cover: u8,
    pub roads: u8,
    pub crowding: u8,
    pub rocket_clearance: u8,
    #[serde(default)]
    pub cohesion: u8,
    #[serde(default)]
    pub spacing: u8,
    #[serde(default)]
    pub field: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Movement {
    pub exposure: u8,
    pub crowding: u8,
    pub avoidance: u8,
    pub stand_off: Near,
    pub weapons_stand_off: Near,
    pub guns_stand_off: Near,
    pub vehicles_stand_off: Near,
    pub deploy_range: Near,
    pub gun_respect: u8,
    pub nerve: u8,
    pub hurry: u8,
    pub reaction: u8,
    pub infiltrate: bool,
    #[serde(default)]
    pub fear: u8,
    #[serde(default)]
    pub flank: u8,
    #[serde(default)]
    pub urgency: u8,
    #[serde(default)]
    pub thrift: u8,
    #[serde(default)]
    pub wave: u8,
    #[serde(default)]
    pub weapons_post: u8,
    #[serde(default)]
    pub guns_post: u8,
    #[serde(default)]
    pub vehicles_nerve: u8,
    #[serde(default)]
    pub escort: bool,
    #[serde(default)]
    pub hold: u8,
    #[serde(default)]
    pub leisure: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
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
    #[serde(default)]
    pub opening_row: u8,
    #[serde(default)]
    pub mortar_row: Option<u8>,
    #[serde(default)]
    pub wariness: u8,
    #[serde(default)]
    pub screens: u8,
    #[serde(default)]
    pub shaken_hexes: Option<u8>,
    #[serde(default)]
    pub smoke_below: Option<i8>,
    #[serde(default)]
    pub gun_weight: u8,
    #[serde(default)]
    pub exposed_weight: u8,
    #[serde(default)]
    pub recovery_nerve: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Assault {
    pub odds: u8,
    pub late_odds: u8,
    pub costly_odds: u8,
    pub platoons: Within<u8, 1, 6>,
    pub off_objective: bool,
    #[serde(default)]
    pub fire_row: Option<i8>,
    #[serde(default)]
    pub charge_odds: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Artillery {
    pub haste: u16,
    pub for_daylight: u8,
    pub least_value: u16,
    pub caution: u8,
    pub objective_weight: u8,
    pub fast: bool,
    pub battalion: bool,
    pub continuous: u8,
    pub illuminate: bool,
    pub smoke: bool,
    #[serde(default)]
    pub least_threat: u8,
    #[serde(default)]
    pub gun_weight: u8,
}
