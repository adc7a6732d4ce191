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
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// What kind of unit it is. An `infantry` counter is a platoon.
    pub class: Class,
    /// Its steps at full strength.
    pub steps: At<u8>,
    /// Its strength in area fire, which for guns and vehicles is for each step. Left out, it is its `gun`, or half of
    /// that for an anti-tank gun.
    pub fire: Option<u8>,
    /// Its rating in point fire, against vehicles. Left out, it has no point fire.
    pub gun: Option<u8>,
    /// Its printed range in hexes. A counter with a `gun` reaches twice as far. Left out, it is 0.
    pub range: Option<u8>,
    /// Its own morale, where lower is better. Left out, it is its formation's plus `morale_over_parent`.
    pub morale: Option<u8>,
    /// What is added to its formation's morale, if it has none of its own. Left out, it is 0.
    #[serde(default)]
    pub morale_over_parent: u8,
    /// Its defence against point fire. Any area fire harms a vehicle with 0, and area fire with no platoon in it harms
    /// one with 1. A vehicle with more is armour. Left out, it is 0.
    #[serde(default)]
    pub defence: u8,
    /// Its movement allowance on foot, in points. A vehicle cannot have one. Left out, it has none.
    pub foot: Option<Points>,
    /// Its movement allowance on tracks, in points. Give this or `wheel` to a counter that drives.
    pub track: Option<Points>,
    /// Its movement allowance on wheels, in points. Give this or `track` to a counter that drives.
    pub wheel: Option<Points>,
    /// Whether it can observe for artillery and mortars. Left out, it cannot.
    #[serde(default)]
    pub spots: bool,
    /// Whether its assaults get the shift `fire.engineers`. Left out, they do not.
    #[serde(default)]
    pub engineer: bool,
    /// The smoke and illumination rounds that it can fire. Left out, it has neither.
    #[serde(default)]
    pub markers: Vec<Marker>,
    /// The artillery calibre that its fire counts as against vehicles, as for a heavy infantry gun. Left out, it has
    /// none.
    pub shells: Option<Name>,
    /// Whether it drives only on primary and secondary roads. Left out, it is false.
    #[serde(default)]
    pub main_roads_only: bool,
    /// What is added to infantry's anti-tank rolls against it. Left out, it is 0.
    #[serde(default)]
    pub at_roll_bonus: i8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct FormationSpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The side that it belongs to.
    pub side: Name,
    /// The morale of its units. Lower is better.
    pub morale: u8,
    /// Its battalion morale at the start, which is added to its units' morale. Left out, it is 0.
    #[serde(default)]
    pub battalion_morale: u8,
    /// The name of its regiment. Left out, it has none.
    pub regiment: Option<String>,
    /// The name of its battle group. Left out, it has none.
    pub group: Option<String>,
    /// Which op sheets it can join without adding to their size: any, those of its `group`, or those of its `regiment`.
    /// With `regiment` it can be on no other sheet. Left out, it always counts.
    pub attaches: Option<At<Attaches>>,
    /// How many of each counter its forces may draw. Left out, there is no limit.
    #[serde(default)]
    pub units: Keyed<u16>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct BatterySpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The side that it fires for.
    pub side: Name,
    /// The name of its artillery battalion. Batteries of one battalion and calibre can fire together. All that leave it
    /// out count as one battalion.
    #[serde(default)]
    pub battalion: String,
    /// Its calibre, from `artillery.calibres`.
    pub calibre: Name,
}

/// Warships or railway guns (4.1a, 4.2a). They fire by day, need no ammunition, and always scatter.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct LongGunSpec {
    /// Their name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The side that they fire for.
    pub side: Name,
    /// Their calibre, from `artillery.calibres`.
    pub calibre: Name,
    /// The kinds of weather in which they fire.
    pub weather: Vec<Name>,
    /// How many there are. Left out, it is rolled each turn: half a die, rounded up.
    pub count: Option<At<u8>>,
    /// Whether each fires only once in a clock hour. Left out, each can fire every turn.
    #[serde(default)]
    pub once_an_hour: bool,
    /// Whether an observer must see the target.
    pub needs_observer: bool,
    /// They roll to adjust as if they were observed from this many hexes.
    pub as_range: u8,
    /// The hexes taken off the die that says how far a shot scatters. Left out, it is 0.
    #[serde(default)]
    pub scatter_less: u8,
    /// The radius that a shot attacks, in hexes. With 0 it attacks one hex.
    pub zone_radius: At<u8>,
    /// Whether a shot leaves smoke where it falls. Left out, it does not.
    #[serde(default)]
    pub leaves_smoke: bool,
}

/// A tower with a spotting team for artillery, which has no counter (1.5f).
#[derive(Debug, Deserialize, JsonSchema)]
pub struct TowerSpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The tower's hex.
    pub hex: Name,
    /// The metres above the ground from which its team sees.
    pub height: u8,
    /// The side whose team is in it at the start.
    pub side: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SideSpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The line of `artillery.adjustment` that its guns use. Left out, it is the first.
    pub adjustment: Option<Name>,
    /// The morale of its forces that name no formation. Lower is better. Left out, it is 3.
    pub morale: Option<u8>,
    /// The direction in which it retreats when nothing else decides.
    pub rear: At<Compass>,
    /// How many minefields its player lays at set-up. Left out, it is 0.
    #[serde(default)]
    pub minefields: u8,
    /// The hexes of its minefields that are already laid. Left out, there are none.
    #[serde(default)]
    pub mines: Vec<Name>,
    /// Its batteries that are in play. Left out, all of them are.
    pub batteries: Option<Vec<Name>>,
    /// Its artillery rounds at the start, by calibre. Left out, it has none.
    #[serde(default)]
    pub ammunition: Keyed<Rounds>,
    /// The rounds that are delivered during play, by time and then by calibre. Left out, none are.
    #[serde(default)]
    pub resupply: Keyed<Keyed<Rounds>>,
    /// How quickly it can give orders, how many it can have, and what its higher commander wants.
    #[serde(default)]
    pub command: SideCommand,
    /// A zone that its units must keep their distance from. Left out, there is none.
    pub keep_away: Option<KeepAway>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rounds {
    /// Rounds of high explosive. Left out, it is 0.
    pub he: u16,
    /// Rounds of smoke. Left out, it is 0.
    pub smoke: u16,
    /// Rounds of illumination. Left out, it is 0.
    pub illum: u16,
}

/// A side may come no closer than `hexes` to a zone.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct KeepAway {
    /// The zone to keep away from.
    pub zone: Name,
    /// The closest that a unit may come to it, in hexes.
    pub hexes: u8,
}

/// Units of one formation that set up and take orders together.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForceSpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The formation that its units are drawn from. Give this or `side`.
    #[serde(default)]
    pub formation: Name,
    /// Its side, if it names no `formation`. All such forces of a side make up one formation.
    pub side: Option<Name>,
    /// The battalion whose mortars and morale it shares. Left out, it is its own formation.
    pub attached_to: Option<Name>,
    /// Its defence area: the zone in which it starts dug in. With several zones, its player picks one. Left out, it has
    /// none.
    #[serde(default)]
    pub defends: Vec<Name>,
    /// Whether it starts in reserve, waiting to be released to any defence area. Left out, it does not.
    #[serde(default)]
    pub reserve: bool,
    /// The zone through which it enters the map. With neither this nor `enters_by`, it starts on the map.
    pub enters: Option<Name>,
    /// The edges of the play area by which it may enter, on its own side of the front line. Left out, it can enter only
    /// through the zone `enters`.
    #[serde(default)]
    pub enters_by: Vec<Compass>,
    /// The earliest time at which it enters. Left out, it can enter from the first turn.
    pub arrives: Option<Time>,
    /// The earliest time at which an op sheet may be written for it. Left out, there is no wait.
    pub orders_from: Option<Time>,
    /// Only one die plus this many of its units take part. The rest are no loss. Left out, all take part.
    pub ready_die_plus: Option<At<u8>>,
    /// Limits on where its units may set up, all of which apply. Left out, there are none.
    pub set_up: Option<At<SetUp>>,
    /// Its units: a list of lines such as `3 rifle_platoon at 08.05`, or a table of counters and their numbers.
    #[serde(deserialize_with = "unit_lines")]
    #[schemars(with = "UnitLines")]
    pub units: Vec<At<UnitLine>>,
    /// More lines of units, which are in play only under `rulings.whole_companies`. They join the hexes of the force's
    /// other units.
    #[serde(default)]
    pub absent: Vec<At<UnitLine>>,
}

/// Limits on a free set-up, all of which apply.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct SetUp {
    /// The zone to set up in. Left out, any will do.
    pub zone: Option<Name>,
    /// The most hexes from the hex `of`. Give both or neither.
    pub within: Option<u8>,
    /// The hex from which `within` is measured.
    pub of: Option<Name>,
    /// The westernmost and the easternmost column. Left out, any will do.
    #[schemars(with = "Option<[TableOr<u8, String>; 2]>")]
    pub columns: Option<[Name; 2]>,
    /// The southernmost and the northernmost row, such as `["B01", "B15"]`. Left out, any will do.
    #[schemars(with = "Option<[TableOr<u8, String>; 2]>")]
    pub rows: Option<[Name; 2]>,
    /// Another set of limits, with the same keys. A hex that meets either set will do.
    pub or: Option<Box<At<SetUp>>>,
}
