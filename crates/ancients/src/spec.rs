//! What a scenario's files say. `scenarios/series/ancients.toml` has the charts and the rulings.

use crate::hex::LONGEST_RANGE;
use indexmap::IndexMap;
use sandtable_input::{At, Keyed, Name, Within};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) const LONGEST_MOVE: u8 = 6;
pub(crate) const MOST_BLOCKS: u8 = 6;
pub(crate) const LARGEST_HAND: u8 = 12;

pub(crate) type Few = Within<u8, 0, 9>;
type Pace = Within<u8, 0, { LONGEST_MOVE as i32 }>;
type Range = Within<u8, 2, { LONGEST_RANGE as i32 }>;
pub(crate) type HandSize = Within<u8, 1, { LARGEST_HAND as i32 }>;

#[derive(Deserialize, JsonSchema)]
pub struct Spec {
    /// The side that takes the first turn.
    pub(crate) first: SideName,
    /// The hexes of each kind. The others are open.
    #[serde(default)]
    pub(crate) terrain: IndexMap<Terrain, Vec<Name>>,
    /// The hexes that are protected on each edge.
    #[serde(default)]
    pub(crate) ramparts: IndexMap<Edge, Vec<Name>>,
    pub(crate) sides: Sides<At<SideSpec>>,
    pub(crate) limits: Limits,
    pub(crate) rulings: Rulings,
    pub(crate) charts: Charts,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SideName {
    Top,
    Bottom,
}

#[derive(Default, serde::Serialize, Deserialize, JsonSchema)]
pub(crate) struct Sides<T> {
    /// Its baseline is row 1.
    pub top: T,
    /// Its baseline is row 9.
    pub bottom: T,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Terrain {
    #[default]
    Open,
    Hill,
    Forest,
    Broken,
    Marsh,
    Ford,
    Shallows,
    Camp,
    Water,
    Barrier,
}

/// In the order of [`crate::hex::EDGES`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Edge {
    Nw,
    Ne,
    E,
    Se,
    Sw,
    W,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SideSpec {
    #[serde(default)]
    pub name: String,
    /// Its hand at the start, which is also its Command.
    pub cards: At<HandSize>,
    /// Its Command grows by one a turn, up to this.
    pub cards_max: Option<At<HandSize>>,
    /// Those that it needs to win.
    pub banners: At<Within<u8, 1, 40>>,
    /// By type: the hexes of its units.
    pub units: Keyed<Vec<Name>>,
    /// Their hexes. One who stands with a unit is attached to it.
    #[serde(default)]
    pub leaders: Vec<Name>,
    #[serde(default)]
    pub special: Vec<At<Special>>,
    #[serde(default)]
    pub goals: Vec<At<GoalSpec>>,
}

/// One of `units`, `types` and `leaders`, with some properties for those pieces.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Special {
    /// By their starting hexes.
    pub units: Option<Vec<Name>>,
    /// All the side's units of these types.
    pub types: Option<Vec<Name>>,
    /// By their starting hexes.
    pub leaders: Option<Vec<Name>>,
    /// Its helmets hit in close combat without a leader.
    pub helmets_hit: Option<bool>,
    /// It may ignore so many more flags a roll.
    pub ignore_flags: Option<Few>,
    /// It ignores so many more swords a roll.
    pub ignore_swords: Option<Few>,
    /// It fires so far.
    pub range: Option<Range>,
    /// Its dice when it has stood still, and when it has moved one hex.
    pub fire: Option<[Few; 2]>,
    /// It may move so far, and not battle.
    pub march: Option<Pace>,
    /// A unit's Move, with 0 for one that only retreats. For a leader, that of the foot who start with him.
    #[serde(rename = "move")]
    pub moves: Option<Pace>,
    /// The leader's unit rolls so many more dice in close combat.
    pub bonus_dice: Option<Few>,
    /// While the leader is on the board, his side rolls so many more dice for I Am Spartacus.
    pub spartacus_dice: Option<Few>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GoalSpec {
    pub kind: GoalKind,
    pub hexes: Vec<Name>,
    pub banners: Within<u8, 1, 20>,
    /// For a capture: when it scores.
    pub when: Option<Moment>,
    /// For a capture: the hex then becomes open.
    #[serde(default)]
    pub clear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GoalKind {
    Capture,
    Exit,
    Hold,
    Majority,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moment {
    Start,
    Stop,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Limits {
    /// Of both sides together. A game that is not over by then is unfinished.
    pub turns: Within<u16, 1, 1000>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Rulings {
    pub ford_slows_advance: bool,
    pub counter_keeps_section: bool,
    pub inspired_unit_anywhere: bool,
    pub camp_die_before_cap: bool,
    pub camp_guards_attacker: bool,
    pub rampart_guards_attacker: bool,
    pub leader_dice_in_replies: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Charts {
    pub units: Keyed<UnitType>,
    pub terrain: IndexMap<Terrain, Ground>,
    pub hill_caps: HillCaps,
    pub fire: [Few; 2],
    pub leader_move: Pace,
    pub rampage_dice: Few,
    pub cards: At<Keyed<CardSpec>>,
}

/// In the order of the faces of a die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Class {
    #[default]
    Light,
    Medium,
    Heavy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arm {
    Foot,
    Cavalry,
    Chariot,
    Elephant,
    #[default]
    #[serde(skip)]
    Leader,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct UnitType {
    pub name: String,
    pub class: Class,
    pub arm: Arm,
    pub blocks: Within<u8, 1, { MOST_BLOCKS as i32 }>,
    #[serde(rename = "move")]
    pub moves: Pace,
    pub march: Option<Pace>,
    /// How far it may move if it then attacks.
    pub charge: Option<Pace>,
    pub dice: Few,
    /// When it battles back or strikes first, if those differ.
    pub reply_dice: Option<Few>,
    /// Those that an elephant rolls against it, if they are not its own.
    pub elephant_dice: Option<Few>,
    #[serde(default)]
    pub swords: bool,
    pub range: Option<Range>,
    pub retreat: Pace,
    /// Types of unit, `foot` or `all`.
    #[serde(default)]
    pub evades: Vec<Name>,
    /// At full strength it has one more die, and may ignore a flag.
    #[serde(default)]
    pub fresh: bool,
    pub ignore_swords: Option<Few>,
    #[serde(default)]
    pub machine: bool,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Ground {
    pub stops: Option<Stops>,
    /// Who may battle in the turn in which they enter it, if not all.
    pub battle_on_entry: Option<Entrants>,
    pub close_cap: Option<Few>,
    pub fire_into_cap: Option<Few>,
    pub fire_from_cap: Option<Few>,
    pub blocks_sight: bool,
    pub bars_machines: bool,
    pub impassable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stops {
    All,
    /// And leaders who are alone.
    Mounted,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entrants {
    Foot,
    /// And units that charge.
    LightFoot,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct HillCaps {
    pub uphill: Few,
    pub foot: Few,
    pub mounted: Few,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CardSpec {
    pub copies: Few,
    pub effect: Effect,
    pub sections: Option<[Few; 3]>,
    pub class: Option<Class>,
    pub most: Option<HandSize>,
    /// Added to its units' rolls.
    pub dice: Option<Few>,
    #[serde(rename = "move")]
    pub moves: Option<Pace>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Sections,
    Troops,
    Mounted,
    Leadership,
    Clash,
    Counter,
    Volleys,
    DoubleTime,
    FirstStrike,
    Spartacus,
    Line,
    Charge,
    MoveFireMove,
    Rally,
    /// What a card does for a side that has none of the units that it names.
    #[default]
    AnyOne,
}
