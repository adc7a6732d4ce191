//! The map and the order of battle, as the files give them.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

/// A nation's part of the map, and what it has there.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ZoneSpec {
    /// The supply points that each of its beaches starts with.
    pub(crate) opening_supply: u8,
    /// The supply points that each of its beaches gains a round.
    pub(crate) beach_supply: u8,
    /// How many Mulberries, or artificial harbours, it can build.
    pub(crate) mulberries: u8,
    /// How many times it can use aircraft in a round.
    pub(crate) air: u8,
    /// How many times it can use a cruiser in a round.
    pub(crate) cruisers: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SectorSpec {
    /// The sector's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub(crate) name: String,
    /// The zone that it belongs to.
    pub(crate) zone: Name,
    /// Its terrain, in which a battle for it is fought.
    pub(crate) terrain: Name,
    /// Where it is drawn: a distance east and a distance north, in any unit. It has no effect on play.
    pub(crate) at: At<[f64; 2]>,
    /// The sectors next to it. Only one end of a link need list the other.
    #[serde(default)]
    pub(crate) neighbours: Vec<Name>,
    /// The neighbours that no road joins it to. Left out, every link is a road.
    #[serde(default)]
    pub(crate) no_road_to: Vec<Name>,
}

/// Lists of sectors.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct MapSpec {
    /// The sectors where the first side lands and draws supply. It starts with them.
    pub(crate) beaches: Vec<Name>,
    /// The towns that give the second side `modifiers.defended` in defence.
    pub(crate) defended: Vec<Name>,
    /// The cities that give the second side `modifiers.fortified` in defence.
    pub(crate) fortified: Vec<Name>,
    /// The sectors that have the second side's area guns. The guns serve in and next to all of them, while it holds
    /// any.
    pub(crate) area_guns: Vec<Name>,
    /// The sectors that give the first side supply once it takes them. The second side is always in supply there.
    pub(crate) ports: Vec<Name>,
    /// The sectors from which the second side's supply and reinforcements come.
    pub(crate) entry_points: Vec<Name>,
    /// The sectors that the first side starts with only under `rulings.doubtful_sectors_allied`.
    pub(crate) doubtful: Vec<Name>,
    /// Roads on which the second side moves with no roll for interdiction, by id. Each is a chain of sectors.
    pub(crate) safe_roads: Keyed<Vec<Name>>,
    /// The outline of the drawing, as points east and north. Left out, it is a box around the sectors.
    pub(crate) coast: At<Vec<[f64; 2]>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct FormationSpec {
    /// The formation's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub(crate) name: String,
    /// The side that it belongs to.
    pub(crate) side: Name,
    /// The zone that it belongs to. It plays only if that zone is in play.
    pub(crate) zone: Name,
    /// Its units, by id.
    pub(crate) units: Keyed<UnitSpec>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct UnitSpec {
    /// The unit's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub(crate) name: String,
    /// Its class, whose arm must be infantry, artillery or armour.
    pub(crate) class: Name,
    /// How many such units there are, which may be 0. Left out, there is one.
    pub(crate) count: Option<At<u8>>,
    /// Whether it pays for supply as armour does, whatever its class.
    #[serde(default)]
    pub(crate) mechanised: bool,
    /// The sector in which it starts or arrives. Left out, only invasion day can bring it on.
    pub(crate) at: Option<Name>,
    /// The turn whose list of reinforcements brings it. Left out or 0, it is there from the start.
    #[serde(default)]
    pub(crate) turn: u8,
    /// The turn whose list takes it out of the campaign. Left out, it stays, unless it has `withdrawn_after`.
    pub(crate) withdrawn_in: Option<At<u8>>,
    /// The round after whose battles it leaves the campaign. Give this or `withdrawn_in`, or neither if it stays.
    pub(crate) withdrawn_after: Option<At<u8>>,
}
