//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;

pub(crate) use charts::*;

use sandtable_core::Side;
use sandtable_input::scoring::{OptionSpec, ScoringSpec, SideVp};
use sandtable_input::{At, Figures, InputError, Keyed, LevelSpec, Name, TableSpec, Within, name_all, spelt};
use schemars::JsonSchema;
use serde::Deserialize;

/// The ticks in an inch. All lengths and points are in ticks.
pub const INCH: i32 = 10;

/// In ticks. Files give inches.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Inches(pub i32);

spelt!(Inches, { "type": "number", "minimum": 0, "maximum": 400 });

impl TryFrom<f64> for Inches {
    type Error = String;

    fn try_from(inches: f64) -> Result<Inches, String> {
        let ticks = (0.0..=400.0).contains(&inches).then(|| (inches * f64::from(INCH)).round() as i32);
        ticks.map(Inches).ok_or_else(|| format!("{inches} is outside 0 to 400 inches"))
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    /// The name by which policies know this scenario.
    #[serde(default, rename = "id")]
    _id: String,
    /// The rules that the scenario is played by, in words for reports.
    #[serde(default)]
    pub(crate) edition: String,
    /// The length at which a game is cut off. It is then unfinished, unless the scenario has a table `victory`.
    pub(crate) limits: Limits,
    /// The two sides, in order. The first comes from the south edge and has any boats. The second has any searchlights.
    pub(crate) sides: Keyed<SideSpec>,
    /// The tabletop and its terrain. Its lengths are in inches.
    pub(crate) table: At<TableSpec>,
    /// A straight river that runs from west to east. Left out, there is none.
    pub(crate) river: Option<At<RiverSpec>>,
    /// The fixed jump-off points, near which units come on to the table. Left out, there are none.
    #[serde(default)]
    pub(crate) jump_off: At<Keyed<JumpOffSpec>>,
    /// The platoons of both sides.
    pub(crate) forces: At<Keyed<ForceSpec>>,
    /// The sections that start on the table, such as sentries. Left out, every unit starts off the table.
    #[serde(default)]
    pub(crate) posts: Keyed<PostSpec>,
    /// What the sides try to hold. Objectives are only reported, unless the scenario has a table `victory`.
    #[serde(default)]
    pub(crate) objectives: At<Keyed<ObjectiveSpec>>,
    /// The levels of victory. With them, VP decide a game in which neither side is beaten. Left out, only Force Morale
    /// decides.
    pub(crate) victory: Option<At<Keyed<LevelSpec>>>,
    /// VP for losses and exits, and sudden victories. It needs a table `victory`. Left out, only objectives and options
    /// score.
    pub(crate) scoring: Option<At<ScoringSpec<Figures>>>,
    /// The price in VP of each variant that a side may buy. It needs a table `victory`.
    #[serde(default)]
    pub(crate) options: Keyed<OptionSpec>,
    /// The rules for darkness, surprise and the alarm.
    pub(crate) night: Night,
    /// The second side's searchlights.
    pub(crate) searchlights: Searchlights,
    /// The first side's boats.
    pub(crate) boats: Boats,

    /// The kinds of terrain that the table may use.
    pub(crate) terrain: At<Keyed<TerrainSpec>>,
    /// The kinds of weapon.
    pub(crate) weapons: Keyed<Weapon>,
    /// The kinds of leader. One that a force lists among its units is senior. One who leads a section or a vehicle is
    /// junior.
    pub(crate) leaders: Keyed<LeaderSpec>,
    /// The kinds of team. A team is a few men who stand at one point.
    pub(crate) teams: Keyed<TeamSpec>,
    /// The kinds of section. A section is one to four teams, and perhaps a junior leader.
    pub(crate) sections: Keyed<SectionSpec>,
    /// The kinds of vehicle.
    pub(crate) vehicles: Keyed<VehicleSpec>,
    /// The figures for command dice, jump-off points, leaders and random events.
    pub(crate) command: Command,
    /// The figures for movement.
    pub(crate) movement: Movement,
    /// The figures for fire at men, and for grenades.
    pub(crate) fire: Fire,
    /// The figures for close combat.
    pub(crate) close_combat: CloseCombat,
    /// The figures for fire at vehicles.
    pub(crate) armour: Armour,
    /// What lowers Force Morale, and what a low Force Morale costs.
    pub(crate) morale: Morale,
    /// The switches that choose between readings of unclear rules.
    pub(crate) rulings: Rulings,
}

impl Spec {
    pub(crate) fn side_named(&self, name: &Name) -> Result<Side, InputError> {
        name.among("side", self.sides.keys()).map(|at| Side::BOTH[at])
    }

    /// Names that the files leave out are made from the ids.
    pub(crate) fn fill_in_names(&mut self) {
        name_all(&mut self.sides, |side| &mut side.name);
        name_all(&mut self.forces.value, |force| &mut force.name);
        name_all(&mut self.objectives.value, |objective| &mut objective.name);
        name_all(&mut self.leaders, |leader| &mut leader.name);
        name_all(&mut self.teams, |team| &mut team.name);
        name_all(&mut self.sections, |section| &mut section.name);
        name_all(&mut self.vehicles, |vehicle| &mut vehicle.name);
    }
}

/// A game that reaches either is unfinished, unless the scenario has a table `victory`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Limits {
    /// The most phases in a game, counting those of both sides.
    pub phases: Within<u16, 1, 2000>,
    /// The most turns in a game.
    pub turns: Within<u16, 1, 200>,
}

pub(crate) const MOST_HANDS: usize = 6;
pub(crate) const MOST_POINTS: usize = 6;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SideSpec {
    /// The side's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The Force Morale with which the side starts. It is beaten at 0.
    pub morale: Within<i32, 1, 100>,
    /// How many hands of command dice the side rolls in a phase. Its forces are dealt out among them. Left out, each
    /// force has one, up to 6.
    pub hands: Option<Within<usize, 1, { MOST_HANDS as i32 }>>,
    /// The quality of all its troops. Left out, they are regular.
    #[serde(default)]
    pub quality: Quality,
    /// How many jump-off points its player places on his own edge of the table. Left out, he places none.
    #[serde(default)]
    pub edge_points: Within<usize, 0, { MOST_POINTS as i32 }>,
    /// Lets only one section come on in a phase, at each jump-off `point` or for the whole `side`. Left out, there is
    /// no limit.
    #[serde(default)]
    pub one_unit_per: UnitLimit,
    /// Lets only one vehicle come on in each `phase`, or in each `turn`. Left out, there is no limit.
    #[serde(default)]
    pub one_vehicle_per: VehicleLimit,
    /// Whether a lost squad returns to the reserve at full strength as the next turn starts. Left out, it stays lost.
    #[serde(default)]
    pub recycles: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum UnitLimit {
    #[default]
    Unlimited,
    Point,
    Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum VehicleLimit {
    #[default]
    Unlimited,
    Phase,
    Turn,
}

/// It runs from west to east.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct RiverSpec {
    /// The inches from the south edge to the middle of the river.
    pub at: Inches,
    /// The river's width in inches, which is at least 1.
    pub width: Inches,
    /// The bridges over it. Left out, there are none.
    #[serde(default)]
    pub bridges: Keyed<BridgeSpec>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct BridgeSpec {
    /// The inches from the west edge to the middle of the bridge.
    pub at: Inches,
    /// The bridge's width in inches.
    pub width: Inches,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct JumpOffSpec {
    /// The id of the side that it belongs to.
    pub side: Name,
    /// Where it is, as `[east, north]` in inches.
    pub at: Figures,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ForceSpec {
    /// The force's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The id of its side.
    pub side: Name,
    /// How many it has of each kind of section, vehicle and senior leader. They all start off the table.
    pub units: Keyed<Within<u8, 0, 64>>,
}

/// A section that starts on the table.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct PostSpec {
    /// The id of the force that the section belongs to. The section is extra to that force's `units`.
    pub force: Name,
    /// The kind of section.
    pub section: Name,
    /// Where it starts, as `[east, north]` in inches.
    pub at: Figures,
    /// The kind of its junior leader. Left out, it has the usual leader of its kind of section, if any.
    pub leader: Option<Name>,
    /// The men that it has lost before play. Each team must keep one. Left out, it is at full strength.
    #[serde(default)]
    pub lost: At<u8>,
    /// The shock on each of its teams at the start. It may be enough to pin the section, but not to break it. Left out,
    /// there is none.
    #[serde(default)]
    pub shock: At<u8>,
}

/// It is one of a `bridge`, a point that it is `at`, or a number of `squads_across` the river.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ObjectiveSpec {
    /// The objective's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The id of a bridge, whose north end is the objective. Give just one of `at`, `bridge` and `squads_across`.
    pub bridge: Option<Name>,
    /// The objective's point, as `[east, north]` in inches.
    pub at: Option<Figures>,
    /// The first side holds the objective while it has this many unbroken squads across the river. It cannot go with
    /// `held_by`.
    pub squads_across: Option<Within<u32, 1, 64>>,
    /// The side that holds it at the start, or `none`. Left out, it is the second side.
    pub held_by: Option<Name>,
    /// The VP for holding it at the end: a table by side, or a number for the first side. With no `each_turn` either,
    /// it is worth 1 to the first side. It needs a table `victory`.
    pub vp: Option<SideVp>,
    /// The VP for each turn that ends with it held, written as `vp` is. Left out, turns pay nothing.
    pub each_turn: Option<SideVp>,
}

/// A die succeeds on this or less.
pub(crate) type UpTo = Within<u8, 0, 6>;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Night {
    /// The turns of darkness. Only natural turns count, which are those that end on three sixes. With 0 it is day.
    pub turns: Within<u16, 0, 200>,
    /// How far anyone sees in the dark, in inches.
    pub visibility: Inches,
    /// Whether the second side sleeps until the alarm. Until then it can neither fire nor bring units on.
    pub surprise: bool,
    /// For each noise that the first side makes, the highest roll of a die that raises the alarm.
    pub heard: Heard,
    /// For a team with a spotting marker in the dark, the highest roll of a die that raises the alarm. It goes by what
    /// the team did in the phase.
    pub spotted: Spotted,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Heard {
    /// The highest roll that raises the alarm when men run.
    pub at_the_double: UpTo,
    /// The highest roll that raises the alarm when a wheeled vehicle moves.
    pub vehicle: UpTo,
    /// The highest roll that raises the alarm when a wheeled vehicle moves flat out.
    pub flat_out: UpTo,
    /// The highest roll that raises the alarm when a tank moves.
    pub tank: UpTo,
    /// The highest roll that raises the alarm when anyone fires or throws a grenade.
    pub firing: UpTo,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Spotted {
    /// The highest roll that spots men who stood still.
    pub still: UpTo,
    /// The highest roll that spots men who moved tactically.
    pub tactical: UpTo,
    /// The highest roll that spots men who moved at any other pace.
    pub moving: UpTo,
    /// The highest roll that spots a vehicle that stood still.
    pub vehicle_still: UpTo,
    /// The highest roll that spots a vehicle that moved.
    pub vehicle_moving: UpTo,
    /// The highest roll that spots a boat that was not rowed.
    pub floating: UpTo,
    /// The highest roll that spots a boat that was launched or rowed.
    pub rowing: UpTo,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Searchlights {
    /// The points of all the lights in one list, as `[east, north, east, north]` for two. Each needs a sentry beside
    /// it. Left out, there are none.
    #[serde(default)]
    pub at: Figures,
    /// The beam's length in inches. A beam of no length catches nobody.
    pub length: Inches,
    /// The beam's width in inches.
    pub width: Inches,
    /// How far a team's men stand from its point, in inches. It is added to each side of the beam.
    pub team_spread: Inches,
    /// Where the beam points for each of the six faces of a die, in degrees clockwise from north.
    pub bearings: Six<i16>,
}

/// They are the first side's.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Boats {
    /// How many boats there are. One that lands or sinks goes back to the reserve.
    pub count: Within<u8, 0, 16>,
    /// The inches taken off each die when men carry a boat at the normal pace.
    pub burden: Within<i32, 0, 6>,
    /// The dice of inches that a boat is rowed in one activation.
    pub rowing_dice: Within<u8, 1, 3>,
    /// The kills in one volley that sink a boat.
    pub sunk_by_kills: Within<u8, 1, 30>,
    /// Whether any hit by high explosive sinks a boat.
    pub sunk_by_explosive: bool,
    /// Whether the men of a sunk boat are lost. If not, they scramble back to their own bank.
    pub survivors_lost: bool,
    /// How far from a jump-off point a boat may be left, in inches.
    pub dump_within: Inches,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Rulings {
    /// If true, two sixes in one hand give all of the side's hands another phase. If false, as built in, only that hand
    /// rolls again.
    pub whole_side_repeats: bool,
    /// If true, a turn that is ended with a Chain of Command die counts towards the dawn. The built-in reading is
    /// false.
    pub bought_turns_are_natural: bool,
    /// If true, a squad of one team, such as a Soviet squad, can be activated on a 1. The built-in reading is false.
    pub squads_act_on_one: bool,
    /// If true, as built in, a sentry who is lost or breaks costs a Force Morale roll, as any team does.
    pub sentries_cost_morale: bool,
}
