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
    #[serde(default)]
    pub(crate) edition: String,
    pub(crate) limits: Limits,
    pub(crate) sides: Keyed<SideSpec>,
    pub(crate) table: At<TableSpec>,
    pub(crate) river: Option<At<RiverSpec>>,
    #[serde(default)]
    pub(crate) jump_off: At<Keyed<JumpOffSpec>>,
    pub(crate) forces: At<Keyed<ForceSpec>>,
    #[serde(default)]
    pub(crate) posts: Keyed<PostSpec>,
    #[serde(default)]
    pub(crate) objectives: At<Keyed<ObjectiveSpec>>,
    /// With it, VP decide a game in which neither side is beaten.
    pub(crate) victory: Option<At<Keyed<LevelSpec>>>,
    pub(crate) scoring: Option<At<ScoringSpec<Figures>>>,
    #[serde(default)]
    pub(crate) options: Keyed<OptionSpec>,
    pub(crate) night: Night,
    pub(crate) searchlights: Searchlights,
    pub(crate) boats: Boats,

    pub(crate) terrain: At<Keyed<TerrainSpec>>,
    pub(crate) weapons: Keyed<Weapon>,
    pub(crate) leaders: Keyed<LeaderSpec>,
    pub(crate) teams: Keyed<TeamSpec>,
    pub(crate) sections: Keyed<SectionSpec>,
    pub(crate) vehicles: Keyed<VehicleSpec>,
    pub(crate) command: Command,
    pub(crate) movement: Movement,
    pub(crate) fire: Fire,
    pub(crate) close_combat: CloseCombat,
    pub(crate) armour: Armour,
    pub(crate) morale: Morale,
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
    pub phases: Within<u16, 1, 2000>,
    pub turns: Within<u16, 1, 200>,
}

pub(crate) const MOST_HANDS: usize = 6;
pub(crate) const MOST_POINTS: usize = 6;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SideSpec {
    #[serde(default)]
    pub name: String,
    pub morale: Within<i32, 1, 100>,
    /// Of command dice, in each phase. They are dealt out among its forces.
    pub hands: Option<Within<usize, 1, { MOST_HANDS as i32 }>>,
    #[serde(default)]
    pub quality: Quality,
    /// Jump-off points that its player places on his own table edge.
    #[serde(default)]
    pub edge_points: Within<usize, 0, { MOST_POINTS as i32 }>,
    /// Where one squad or gun team may enter in a phase.
    #[serde(default)]
    pub one_unit_per: UnitLimit,
    #[serde(default)]
    pub one_vehicle_per: VehicleLimit,
    /// Its squads come back.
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
    /// How far north its middle is.
    pub at: Inches,
    pub width: Inches,
    #[serde(default)]
    pub bridges: Keyed<BridgeSpec>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct BridgeSpec {
    /// How far east its middle is.
    pub at: Inches,
    pub width: Inches,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct JumpOffSpec {
    pub side: Name,
    pub at: Figures,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ForceSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    /// How many of each section, vehicle and senior leader start off the table.
    pub units: Keyed<Within<u8, 0, 64>>,
}

/// A section that starts on the table.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct PostSpec {
    pub force: Name,
    pub section: Name,
    pub at: Figures,
    /// In place of the section's own.
    pub leader: Option<Name>,
    /// The men that it has lost already. Each team keeps one.
    #[serde(default)]
    pub lost: At<u8>,
    /// What each of its teams starts with. It may pin the section, but not break it.
    #[serde(default)]
    pub shock: At<u8>,
}

/// It is one of a `bridge`, a point that it is `at`, or a number of `squads_across` the river.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ObjectiveSpec {
    #[serde(default)]
    pub name: String,
    pub bridge: Option<Name>,
    pub at: Option<Figures>,
    pub squads_across: Option<Within<u32, 1, 64>>,
    /// A side, or `none`. Left out, it is the second side.
    pub held_by: Option<Name>,
    /// For holding it at the end.
    pub vp: Option<SideVp>,
    /// For holding it as each turn ends.
    pub each_turn: Option<SideVp>,
}

/// A die succeeds on this or less.
pub(crate) type UpTo = Within<u8, 0, 6>;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Night {
    /// The natural turns of darkness.
    pub turns: Within<u16, 0, 200>,
    pub visibility: Inches,
    /// The second side is asleep until the alarm.
    pub surprise: bool,
    pub heard: Heard,
    pub spotted: Spotted,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Heard {
    pub at_the_double: UpTo,
    pub vehicle: UpTo,
    pub flat_out: UpTo,
    pub tank: UpTo,
    pub firing: UpTo,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Spotted {
    pub still: UpTo,
    pub tactical: UpTo,
    pub moving: UpTo,
    pub vehicle_still: UpTo,
    pub vehicle_moving: UpTo,
    pub floating: UpTo,
    pub rowing: UpTo,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Searchlights {
    /// Two figures for each. They are the second side's.
    #[serde(default)]
    pub at: Figures,
    pub length: Inches,
    pub width: Inches,
    /// How far a team's men stand from its middle.
    pub team_spread: Inches,
    /// For each face of the die, in degrees clockwise from north.
    pub bearings: Six<i16>,
}

/// They are the first side's.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Boats {
    pub count: Within<u8, 0, 16>,
    /// Inches off each die, when one is carried at the normal pace.
    pub burden: Within<i32, 0, 6>,
    pub rowing_dice: Within<u8, 1, 3>,
    /// In one volley.
    pub sunk_by_kills: Within<u8, 1, 30>,
    pub sunk_by_explosive: bool,
    /// Or else they scramble back to their own bank.
    pub survivors_lost: bool,
    /// How near to a jump-off point one may be left.
    pub dump_within: Inches,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Rulings {
    /// One hand's double six keeps the phase for all of its side's hands.
    pub whole_side_repeats: bool,
    /// A turn that a Chain of Command die ends brings the dawn nearer.
    pub bought_turns_are_natural: bool,
    /// A squad of one team can be activated on a 1.
    pub squads_act_on_one: bool,
    pub sentries_cost_morale: bool,
}
