//! Counters, the order of battle and a scenario's forces, as the files give them.

use super::{Attaches, Compass, Keyed, Name, Points, SideCommand, Time};
use sandtable_input::{At, TableOr};
use sandtable_input::{UnitLine, UnitLines, unit_lines};
use schemars::JsonSchema;
use serde::Deserialize;

/// A kind of counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all, and the schema lists them as plain words")]
pub enum Class {
    Infantry,
    MachineGun,
    Mortar,
    InfantryGun,
    AntiTankGun,
    Truck,
    Carrier,
    SelfPropelledGun,
    Tank,
}

impl Class {
    /// Whether it is an infantry gun or an anti-tank gun.
    #[inline]
    pub fn is_gun(self) -> bool {
        matches!(self, Class::InfantryGun | Class::AntiTankGun)
    }

    /// Whether it is a truck, a carrier, a self-propelled gun or a tank.
    #[inline]
    pub fn is_vehicle(self) -> bool {
        matches!(self, Class::Truck | Class::Carrier | Class::SelfPropelledGun | Class::Tank)
    }
}

/// A round that does no harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all, and the schema lists them as plain words")]
pub enum Marker {
    Smoke,
    Illum,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct CounterSpec {
    #[serde(default)]
    pub name: String,
    pub class: Class,
    pub steps: At<u8>,
    /// Area fire. Left out, it is a tank's `gun`, or half an anti-tank gun's.
    pub fire: Option<u8>,
    /// Point fire.
    pub gun: Option<u8>,
    pub range: Option<u8>,
    pub morale: Option<u8>,
    #[serde(default)]
    pub morale_over_parent: u8,
    #[serde(default)]
    pub defence: u8,
    pub foot: Option<Points>,
    pub track: Option<Points>,
    pub wheel: Option<Points>,
    /// Observes for artillery and mortars.
    #[serde(default)]
    pub spots: bool,
    #[serde(default)]
    pub engineer: bool,
    #[serde(default)]
    pub markers: Vec<Marker>,
    /// The calibre that its fire counts as against vehicles (1.10a).
    pub shells: Option<Name>,
    /// It drives on primary and secondary roads alone (4.2b).
    #[serde(default)]
    pub main_roads_only: bool,
    /// Added to AT rolls against it (4.2b).
    #[serde(default)]
    pub at_roll_bonus: i8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct FormationSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    pub morale: u8,
    #[serde(default)]
    pub battalion_morale: u8,
    pub regiment: Option<String>,
    /// Its battle group.
    pub group: Option<String>,
    pub attaches: Option<At<Attaches>>,
    /// How many of each counter it has. Left out, its forces may have any.
    #[serde(default)]
    pub units: Keyed<u16>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct BatterySpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    /// The batteries of one battalion and calibre can fire together.
    #[serde(default)]
    pub battalion: String,
    pub calibre: Name,
}

/// Warships or railway guns (4.1a, 4.2a). They fire by day, need no ammunition, and always scatter.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct LongGunSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    pub calibre: Name,
    /// The kinds of weather in which they fire.
    pub weather: Vec<Name>,
    /// How many there are. Left out, it is rolled each turn: half a die, rounded up.
    pub count: Option<At<u8>>,
    #[serde(default)]
    pub once_an_hour: bool,
    pub needs_observer: bool,
    /// They adjust as if observed from this range.
    pub as_range: u8,
    /// Taken off the die for the distance of the scatter.
    #[serde(default)]
    pub scatter_less: u8,
    pub zone_radius: At<u8>,
    #[serde(default)]
    pub leaves_smoke: bool,
}

/// A tower with a spotting team for artillery, which has no counter (1.5f).
#[derive(Debug, Deserialize, JsonSchema)]
pub struct TowerSpec {
    #[serde(default)]
    pub name: String,
    pub hex: Name,
    /// In metres.
    pub height: u8,
    /// Whose team is in it at the start.
    pub side: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SideSpec {
    #[serde(default)]
    pub name: String,
    /// Its line of the adjustment table. Left out, it is the first.
    pub adjustment: Option<Name>,
    /// That of its forces that name no formation. Lower is better, and left out it is 3.
    pub morale: Option<u8>,
    /// Where it retreats when nothing else decides.
    pub rear: At<Compass>,
    /// Those that its player lays.
    #[serde(default)]
    pub minefields: u8,
    /// The hexes of those that are laid already.
    #[serde(default)]
    pub mines: Vec<Name>,
    /// Those in play. Left out, they are all that it has.
    pub batteries: Option<Vec<Name>>,
    /// By calibre.
    #[serde(default)]
    pub ammunition: Keyed<Rounds>,
    /// By time, then calibre.
    #[serde(default)]
    pub resupply: Keyed<Keyed<Rounds>>,
    #[serde(default)]
    pub command: SideCommand,
    pub keep_away: Option<KeepAway>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rounds {
    pub he: u16,
    pub smoke: u16,
    pub illum: u16,
}

/// A side may come no closer than `hexes` to a zone.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct KeepAway {
    pub zone: Name,
    pub hexes: u8,
}

/// Units of one formation that set up and take orders together.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForceSpec {
    #[serde(default)]
    pub name: String,
    /// Give this or `side`.
    #[serde(default)]
    pub formation: Name,
    /// The forces that name a side instead of a formation make up one formation of that side.
    pub side: Option<Name>,
    /// The battalion whose mortars and morale it shares (2.4).
    pub attached_to: Option<Name>,
    /// The zone in which it starts on a prepared defence (2.3), or several for its player to choose from.
    #[serde(default)]
    pub defends: Vec<Name>,
    /// It starts in reserve, and can be released to any defence area (5.1a d).
    #[serde(default)]
    pub reserve: bool,
    /// The zone through which it enters the map.
    pub enters: Option<Name>,
    /// Or the edges of the play area, on its own side of the front line.
    #[serde(default)]
    pub enters_by: Vec<Compass>,
    /// The earliest time at which it enters.
    pub arrives: Option<Time>,
    /// The earliest time at which an op sheet is drawn for it.
    pub orders_from: Option<Time>,
    /// Only a die plus this many of its units are ready (3.4).
    pub ready_die_plus: Option<At<u8>>,
    pub set_up: Option<At<SetUp>>,
    /// Lines such as `3 rifle_platoon at 08.05`, or a table of counters and their numbers.
    #[serde(deserialize_with = "unit_lines")]
    #[schemars(with = "UnitLines")]
    pub units: Vec<At<UnitLine>>,
    /// Units that join one of the others' hexes under the ruling `whole_companies`.
    #[serde(default)]
    pub absent: Vec<At<UnitLine>>,
}

/// Limits on a free set-up, all of which apply.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct SetUp {
    pub zone: Option<Name>,
    pub within: Option<u8>,
    pub of: Option<Name>,
    #[schemars(with = "Option<[TableOr<u8, String>; 2]>")]
    pub columns: Option<[Name; 2]>,
    /// The first and the last, such as `["B01", "B15"]`.
    #[schemars(with = "Option<[TableOr<u8, String>; 2]>")]
    pub rows: Option<[Name; 2]>,
    /// Other limits that will do as well.
    pub or: Option<Box<At<SetUp>>>,
}
