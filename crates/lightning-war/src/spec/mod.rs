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
    /// The rules that the scenario is played by, in words for reports.
    #[serde(default)]
    pub edition: String,
    /// The day of the battle, year first, such as 1944-07-18. It decides each nation's method, and who has airburst
    /// fuzes.
    pub date: At<Date>,
    /// The length of the game, in turns.
    pub turns: Within<u8, 1, { MOST_TURNS as i32 }>,
    /// The two sides, in order.
    pub sides: Keyed<SideSpec>,
    /// The first side's artillery, and what it knows before play.
    pub attacker: At<ArmSpec>,
    /// The second side's artillery, and what it knows before play.
    pub defender: At<ArmSpec>,
    /// The board and its terrain. Its lengths are in metres.
    pub table: At<TableSpec>,
    /// The wind, which moves smoke and clears it.
    pub wind: Wind,
    /// The troops of both sides. A force is a platoon or the like, whose units stand and move in a line across the
    /// front.
    pub forces: At<Keyed<ForceSpec>>,
    /// The points that the sides fight for. Left out, there are none.
    #[serde(default)]
    pub objectives: At<Keyed<ObjectiveSpec>>,
    /// VP for losses and exits, and sudden victories. Left out, only objectives and options score.
    #[serde(default)]
    pub scoring: At<ScoringSpec<Figures>>,
    /// The price in VP of each variant that a side may buy.
    #[serde(default)]
    pub options: Keyed<OptionSpec>,
    /// The levels of victory, by the total of VP.
    pub victory: At<Keyed<LevelSpec>>,

    /// The nations, each with its way of calling fire and its usual guns.
    pub nations: Keyed<NationSpec>,
    /// The Artillery Types Table: the ranges of each weapon and the nations that have it, by type and then by calibre.
    pub types: IndexMap<GunType, IndexMap<Calibre, At<TypeRow>>>,
    /// The set-up time, beaten zone and weight of fire of each calibre.
    pub calibres: ByCalibre<CalibreSpec>,
    /// The figures for rocket launchers.
    pub rockets: Rockets,
    /// The figures that all batteries share, and the referee's options.
    pub artillery: At<Artillery>,
    /// The turns from a call to its fire, and the distances that make a call quicker.
    pub calls: Calls,
    /// How far fire falls from its aim. Each error is a standard deviation.
    pub deviation: Deviation,
    /// What shells do to men and vehicles.
    pub effects: Effects,
    /// The figures for fire at the enemy's batteries.
    pub counterbattery: Counterbattery,
    /// The figures for smoke and white phosphorus.
    pub smoke: Smoke,
    /// The kinds of terrain that the board may use.
    pub terrain: At<Keyed<TerrainSpec>>,
    /// The kinds of unit that forces may list.
    pub units: Keyed<UnitSpec>,
    /// The figures of the ground fight.
    pub ground: At<GroundFight>,
    /// The switches that choose between readings of unclear rules.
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
    /// The side's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
}

/// A side's artillery, and what it knows before play.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ArmSpec {
    /// The id of the side's nation, which sets how it calls fire and which weapons it may have.
    pub nation: Name,
    /// The side's artillery assets, in place of its nation's. Left out, it has its nation's usual guns.
    pub guns: Option<Keyed<GunSpec>>,
    /// The percentage that the side has of the ammunition that its guns list.
    pub ammunition: Factor,
    /// How many observers a British or American side has. Each may call any gun. The German method has one for each
    /// battery instead.
    pub observers: Within<u8, 0, 16>,
    /// The area in which observers, and guns that fire direct, may start. It is two opposite corners, in metres.
    pub zone: Figures,
    /// Whether observers and gun crews start set up, and in foxholes. If not, they spend the first turns setting up.
    pub posts_ready: bool,
    /// The points that its batteries have ranged in on before play, in one list of two figures each. Left out, there
    /// are none.
    #[serde(default)]
    pub registered: Figures,
    /// Whether its player may add lines of his own to the `plan`. A Soviet player always may.
    pub may_plan: bool,
    /// Whether its plan was surveyed on the board. If not, it was made from a map, and its fire deviates by
    /// `deviation.from_map`.
    pub surveyed: bool,
    /// What the side is told of the enemy's forces before play.
    pub intelligence: Intelligence,
    /// The lines of its fire plan, which are fixed before play. Left out, the scenario gives it none.
    #[serde(default)]
    pub plan: At<Keyed<PlanSpec>>,
}

/// Of the enemy's forces.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Intelligence {
    /// The chance that each enemy force is reported, in percent.
    pub found: Percent,
    /// How far a force is misplaced, as a standard deviation in metres.
    pub error: Within<i32, 0, 2000>,
    /// How many reports are of forces that are not there.
    pub false_reports: Within<u8, 0, MOST_FALSE_REPORTS>,
}

/// An artillery asset.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct GunSpec {
    /// The type of weapon. The nation must have it, in this calibre, in the Artillery Types Table.
    #[serde(rename = "type")]
    pub kind: GunType,
    /// The weight of its shells.
    pub calibre: Calibre,
    /// Whether the asset is one battery, a battalion of them or a regiment. Left out, it is one battery.
    #[serde(default)]
    pub size: Size,
    /// The level of command that owns it, which sets the American delay. Left out, it is the battalion.
    #[serde(default)]
    pub echelon: Echelon,
    /// The turns of fire that each battery has.
    pub ammunition: Turns,
    /// Its metres from the board. Left out, a mortar is at the edge, and other guns are in `artillery.band` or else in
    /// the band that their player chooses.
    pub distance: Option<At<i32>>,
    /// The edge of the board that its fire comes over. Left out, it fires from behind its own side.
    pub from: Option<Quarter>,
    /// The turn in which it comes off the road and starts to set up. Left out, it is ready from the start.
    #[serde(default)]
    pub arrives: Turns,
    /// Whether it is self-propelled. It then sets up in half the time, and takes down at once.
    #[serde(default)]
    pub self_propelled: bool,
    /// Whether it stands on the board and fires at what its crew sees. Mortars and rockets cannot.
    #[serde(default)]
    pub direct: bool,
    /// Whether only the first side has it. This is for a nation's list of guns, which either side may use.
    #[serde(default)]
    pub attack_only: bool,
}

/// A line of a fire plan. It is aimed `at` a point or `on` a force, or is for `counterbattery`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct PlanSpec {
    /// The id of the asset that fires. It cannot be one that fires direct.
    pub guns: Name,
    /// The point to fire at, as `[east, north]` in metres. Give just one of `at`, `on` and `counterbattery`.
    pub at: Option<Figures>,
    /// The id of an enemy force to fire on. The fire is aimed where intelligence puts that force.
    pub on: Option<Name>,
    /// Whether the guns stand by to answer the enemy's batteries, in place of firing at the board.
    #[serde(default)]
    pub counterbattery: bool,
    /// The line's first turn. With `after`, it is counted from the turn in which that objective first changes hands.
    pub turn: Within<u8, 1, { MOST_TURNS as i32 }>,
    /// How many turns the line lasts.
    pub turns: Within<u8, 1, { MOST_TURNS as i32 }>,
    /// The id of an objective that must change hands before the line starts. Left out, the line waits for none.
    pub after: Option<Name>,
    /// The id of an objective whose change of hands stops the line early. Left out, it lasts all its `turns`.
    pub until: Option<Name>,
    /// What the guns fire. Left out, it is high explosive.
    #[serde(default)]
    pub shell: Shell,
    /// Whether the beaten zone is narrowed to half its width. It is ignored for rockets and under the British method.
    #[serde(default)]
    pub converged: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Wind {
    /// The wind's strength, which sets how far smoke drifts and how long it lasts.
    pub strength: Strength,
    /// The direction that it blows towards.
    pub towards: Quarter,
}

/// A platoon or the like. Its units stand in a line across the front, and keep to it as they move.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForceSpec {
    /// The force's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The id of its side.
    pub side: Name,
    /// How many it has of each kind of unit. Its player chooses where each stands in its line.
    pub units: Keyed<Within<u8, 0, 64>>,
    /// Where it starts, and any points that it then goes through, in one list of two figures each.
    pub route: Figures,
    /// The men that its units have lost between them before play. Left out, they are at full strength.
    #[serde(default)]
    pub lost: At<u16>,
    /// Whether its men start the game gone to ground.
    #[serde(default)]
    pub down: bool,
    /// The turn in which it sets off along its route. Left out, it goes at once.
    #[serde(default)]
    pub starts: Turns,
    /// What its men are dug into until they move. Left out, they have only the cover of the terrain.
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
    /// The objective's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Where it is, as `[east, north]` in metres.
    pub at: Figures,
    /// The side that holds it at the start, or `none`. Left out, it is the second side.
    pub held_by: Option<Name>,
    /// The VP for holding it at the end: a table by side, or a number for the first side. With no `each_turn` either,
    /// it is worth 1 to the first side.
    pub vp: Option<SideVp>,
    /// The VP for each turn that ends with it held, written as `vp` is. Left out, turns pay nothing.
    pub each_turn: Option<SideVp>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NationSpec {
    /// The nation's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Its way of calling fire.
    pub method: Method,
    /// The date from which it uses its `method`. Before that it uses the German one. Left out, it always uses its own.
    pub method_from: Option<Date>,
    /// The date from which its guns have airburst fuzes. Left out, they never do.
    pub airburst_from: Option<Date>,
    /// The batteries in one of its regiments.
    pub regiment: Within<u8, 1, 16>,
    /// Its usual artillery assets, for a side that lists none of its own.
    pub guns: Keyed<GunSpec>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    /// If true, as built in, a correction is measured from the last aim. If false, it is measured from the mission's
    /// first aim, so fire cannot be walked.
    pub corrections_walk: bool,
    /// If true, British fire takes one, three or six turns by echelon, as American fire does. The built-in reading is
    /// false.
    pub british_by_echelon: bool,
    /// If true, a first mission takes a turn more, in which men under the spotting round go to ground. The built-in
    /// reading is false.
    pub spotting_takes_a_turn: bool,
}
