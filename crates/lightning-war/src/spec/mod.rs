//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;
mod date;

pub use charts::*;
pub use date::Date;

use indexmap::IndexMap;
use sandtable_input::scoring::{OptionSpec, ScoringSpec, SideVp};
use sandtable_input::{At, Figures, Keyed, LevelSpec, Name, TableSpec, Within, name_all};
use schemars::JsonSchema;
use serde::Deserialize;

pub const MOST_TURNS: u8 = 120;
pub const MOST_FALSE_REPORTS: i32 = 16;

pub type Metres = Within<i32, 0, 16_000>;
pub type Percent = Within<i32, 0, 100>;
/// A percentage that may pass 100.
pub type Factor = Within<i32, 0, 1000>;
pub type Turns = Within<u8, 0, { MOST_TURNS as i32 }>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    /// The name by which policies know this scenario.
    #[serde(default, rename = "id")]
    _id: String,
    #[serde(default)]
    pub edition: String,
    pub date: At<Date>,
    pub turns: Within<u8, 1, { MOST_TURNS as i32 }>,
    pub sides: Keyed<SideSpec>,
    /// The first side's artillery, and the second's.
    pub attacker: At<ArmSpec>,
    pub defender: At<ArmSpec>,
    pub table: At<TableSpec>,
    pub wind: Wind,
    pub forces: At<Keyed<ForceSpec>>,
    #[serde(default)]
    pub objectives: At<Keyed<ObjectiveSpec>>,
    #[serde(default)]
    pub scoring: At<ScoringSpec<Figures>>,
    #[serde(default)]
    pub options: Keyed<OptionSpec>,
    pub victory: At<Keyed<LevelSpec>>,

    pub nations: Keyed<NationSpec>,
    pub types: IndexMap<GunType, IndexMap<Calibre, At<TypeRow>>>,
    pub calibres: ByCalibre<CalibreSpec>,
    pub rockets: Rockets,
    pub artillery: At<Artillery>,
    pub calls: Calls,
    pub deviation: Deviation,
    pub effects: Effects,
    pub counterbattery: Counterbattery,
    pub smoke: Smoke,
    pub terrain: At<Keyed<TerrainSpec>>,
    pub units: Keyed<UnitSpec>,
    pub ground: At<GroundFight>,
    pub rulings: Rulings,
}

impl Spec {
    /// Names that the files leave out are made from the ids.
    pub(crate) fn fill_in_names(&mut self) {
        name_all(&mut self.sides, |side| &mut side.name);
        name_all(&mut self.forces.value, |force| &mut force.name);
        name_all(&mut self.objectives.value, |objective| &mut objective.name);
        name_all(&mut self.nations, |nation| &mut nation.name);
        name_all(&mut self.units, |unit| &mut unit.name);
    }

    pub(crate) fn arm(&self, side: sandtable_core::Side) -> &At<ArmSpec> {
        [&self.attacker, &self.defender][side]
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SideSpec {
    #[serde(default)]
    pub name: String,
}

/// A side's artillery, and what it knows before play.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ArmSpec {
    pub nation: Name,
    /// In place of its nation's.
    pub guns: Option<Keyed<GunSpec>>,
    /// Of what its guns list.
    pub ammunition: Factor,
    /// Those that may call any gun. The German method has one for each battery instead.
    pub observers: Within<u8, 0, 16>,
    /// Where observers, and guns that fire direct, may start.
    pub zone: Figures,
    /// Or else they spend the first turns setting up.
    pub posts_ready: bool,
    /// Points that its batteries have ranged in on, two figures each.
    #[serde(default)]
    pub registered: Figures,
    /// Its player may add to its `plan`. One whose guns cannot be called always may.
    pub may_plan: bool,
    /// Its plan is made on the board, and not from a map.
    pub surveyed: bool,
    pub intelligence: Intelligence,
    #[serde(default)]
    pub plan: At<Keyed<PlanSpec>>,
}

/// Of the enemy's forces.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Intelligence {
    pub found: Percent,
    /// A standard deviation.
    pub error: Within<i32, 0, 2000>,
    pub false_reports: Within<u8, 0, MOST_FALSE_REPORTS>,
}

/// An artillery asset.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct GunSpec {
    #[serde(rename = "type")]
    pub kind: GunType,
    pub calibre: Calibre,
    #[serde(default)]
    pub size: Size,
    /// Whose it is, which sets the American delay.
    #[serde(default)]
    pub echelon: Echelon,
    /// Turns of fire for each battery.
    pub ammunition: Turns,
    /// From the board. With none, its player chooses the range band.
    pub distance: Option<At<i32>>,
    /// The edge that its fire comes over, if not its own.
    pub from: Option<Quarter>,
    /// The turn in which it comes off the road and starts to set up.
    #[serde(default)]
    pub arrives: Turns,
    #[serde(default)]
    pub self_propelled: bool,
    /// It stands on the board, and fires at what it sees.
    #[serde(default)]
    pub direct: bool,
    /// In a nation's list: its defenders do not have it.
    #[serde(default)]
    pub attack_only: bool,
}

/// A line of a fire plan. It is aimed `at` a point or `on` a force, or is for `counterbattery`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct PlanSpec {
    pub guns: Name,
    pub at: Option<Figures>,
    /// Where intelligence puts this enemy force.
    pub on: Option<Name>,
    #[serde(default)]
    pub counterbattery: bool,
    /// With `after`, it is counted from the turn in which that objective first changes hands.
    pub turn: Within<u8, 1, { MOST_TURNS as i32 }>,
    pub turns: Within<u8, 1, { MOST_TURNS as i32 }>,
    pub after: Option<Name>,
    /// It stops once this objective has changed hands.
    pub until: Option<Name>,
    #[serde(default)]
    pub shell: Shell,
    #[serde(default)]
    pub converged: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Wind {
    pub strength: Strength,
    pub towards: Quarter,
}

/// A platoon or the like. Its units stand in a line across the front, and keep to it as they move.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForceSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    pub units: Keyed<Within<u8, 0, 64>>,
    /// Where it starts, and any points that it then goes through, two figures each.
    pub route: Figures,
    /// The men that its units have lost between them before play.
    #[serde(default)]
    pub lost: At<u16>,
    /// Its men start gone to ground.
    #[serde(default)]
    pub down: bool,
    /// The turn in which it sets off.
    #[serde(default)]
    pub starts: Turns,
    /// What its men have until they move.
    pub shelter: Option<Shelter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shelter {
    Foxholes,
    Roofed,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ObjectiveSpec {
    #[serde(default)]
    pub name: String,
    pub at: Figures,
    /// The side that starts with it, or `none`. Left out, it is the second.
    pub held_by: Option<Name>,
    /// For holding it at the end: a table by side, or a number for the first side.
    pub vp: Option<SideVp>,
    /// The same, for each turn at whose end it is held.
    pub each_turn: Option<SideVp>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NationSpec {
    #[serde(default)]
    pub name: String,
    pub method: Method,
    /// Before this it uses the German method.
    pub method_from: Option<Date>,
    pub airburst_from: Option<Date>,
    /// The batteries of one.
    pub regiment: Within<u8, 1, 16>,
    pub guns: Keyed<GunSpec>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    /// A correction is measured from the last aim point, and not from the mission's first.
    pub corrections_walk: bool,
    /// British fire takes as long as American, by echelon.
    pub british_by_echelon: bool,
    /// A spotting round costs a turn, in which those under it go to ground.
    pub spotting_takes_a_turn: bool,
}
