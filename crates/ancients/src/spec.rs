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
    /// The hexes of each kind of terrain. All other hexes are open.
    #[serde(default)]
    pub(crate) terrain: IndexMap<Terrain, Vec<Name>>,
    /// The hexes that have a rampart, by the edge on which it protects them. Left out, there are none.
    #[serde(default)]
    pub(crate) ramparts: IndexMap<Edge, Vec<Name>>,
    /// The two armies.
    pub(crate) sides: Sides<At<SideSpec>>,
    /// When a game that drags on is stopped.
    pub(crate) limits: Limits,
    /// Switches that choose between readings of unclear rules.
    pub(crate) rulings: Rulings,
    /// The types of unit, the effects of terrain and the cards. A battle needs to give only what it changes or adds.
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
    /// The side whose baseline is row 1.
    pub top: T,
    /// The side whose baseline is row 9.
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
    /// Its name in reports. Left out, it is made from `top` or `bottom`.
    #[serde(default)]
    pub name: String,
    /// The cards in its hand at the start. This number is also its Command.
    pub cards: At<HandSize>,
    /// Its Command grows by one at the end of each of its turns, up to this. Left out, it does not grow.
    pub cards_max: Option<At<HandSize>>,
    /// The banners that it needs to win.
    pub banners: At<Within<u8, 1, 40>>,
    /// The hexes of its units, by their type in `charts.units`, such as `{ HI = ["F3", "G3"] }`.
    pub units: Keyed<Vec<Name>>,
    /// The hexes of its leaders. One who stands with a unit is attached to it. Left out, it has none.
    #[serde(default)]
    pub leaders: Vec<Name>,
    /// Special properties of some of its units or leaders. Each entry has just one of `units`, `types` and `leaders`.
    #[serde(default)]
    pub special: Vec<At<Special>>,
    /// The ways in which it can win banners other than by killing. Left out, there are none.
    #[serde(default)]
    pub goals: Vec<At<GoalSpec>>,
}

/// One of `units`, `types` and `leaders`, with some properties for those pieces.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Special {
    /// The units that this entry is for, by their starting hexes.
    pub units: Option<Vec<Name>>,
    /// The types of unit that this entry is for. It covers all the side's units of those types.
    pub types: Option<Vec<Name>>,
    /// The leaders that this entry is for, by their starting hexes.
    pub leaders: Option<Vec<Name>>,
    /// Whether the unit's helmets hit in close combat without a leader. Left out, they need one.
    pub helmets_hit: Option<bool>,
    /// How many more flags the unit may ignore in each roll. Left out, it is 0.
    pub ignore_flags: Option<Few>,
    /// How many more swords the unit ignores in each roll. Left out, it is 0.
    pub ignore_swords: Option<Few>,
    /// The hexes to which the unit can fire. Left out, it is as for its type.
    pub range: Option<Range>,
    /// The unit's dice of fire when it has stood still, and when it has moved one hex. After a longer move it cannot
    /// fire. Left out, it fires as usual.
    pub fire: Option<[Few; 2]>,
    /// The hexes that the unit may move if it does not battle. Left out, it is as for its type.
    pub march: Option<Pace>,
    /// The hexes that the unit may move and still battle. At 0 it never moves, advances or evades, but still retreats.
    /// For a leader, it is the move of foot that start with him. Left out, it is unchanged.
    #[serde(rename = "move")]
    pub moves: Option<Pace>,
    /// The extra dice that the leader's unit rolls in close combat. Left out, it is 0.
    pub bonus_dice: Option<Few>,
    /// The extra dice that the side rolls for the card I Am Spartacus while the leader is on the board. Left out, it is
    /// 0.
    pub spartacus_dice: Option<Few>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GoalSpec {
    /// How it scores: once for each hex taken (`capture`), for each unit that leaves (`exit`), while a unit is there
    /// (`hold`), or for having more units there (`majority`).
    pub kind: GoalKind,
    /// The goal's hexes.
    pub hexes: Vec<Name>,
    /// The banners that it is worth. A capture pays them for each hex, and an exit for each unit.
    pub banners: Within<u8, 1, 20>,
    /// When a capture scores: if a unit is there at the `start` of the side's turn, or when a unit comes to a `stop`
    /// there. A capture needs it, and no other goal may have it.
    pub when: Option<Moment>,
    /// Whether a captured hex becomes open terrain. Left out, it does not.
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
    /// The turns, counting both sides', after which a game is unfinished and counts as a draw. Built in: 300.
    pub turns: Within<u16, 1, 1000>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Rulings {
    /// Whether a unit that has moved this turn is barred from advancing out of a ford or shallows. GMT's rulebook says
    /// so only of a marsh. Built in: false.
    pub ford_slows_advance: bool,
    /// Whether a Counter Attack's copy of Leadership Any Section must be used in a section that had one of the ordered
    /// leaders. Built in: true.
    pub counter_keeps_section: bool,
    /// Whether the one unit that an Inspired card may order in place of a group can be outside the card's section.
    /// Built in: true.
    pub inspired_unit_anywhere: bool,
    /// Whether a camp's die comes off before terrain caps the dice. The rulebook is silent, so this follows a fan's
    /// report of the commandsandcolors.net FAQ. Built in: true.
    pub camp_die_before_cap: bool,
    /// Whether a camp also protects foot from the battle back when they attack out of it. Built in: false.
    pub camp_guards_attacker: bool,
    /// Whether a rampart also protects foot from the battle back when they attack across it. Built in: false, which is
    /// an estimate.
    pub rampart_guards_attacker: bool,
    /// Whether a leader's `bonus_dice` count in a battle back and a First Strike. Built in: true, which is an estimate.
    pub leader_dice_in_replies: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Charts {
    /// The types of unit, by a short code such as `HI`.
    pub units: Keyed<UnitType>,
    /// The effects of each kind of terrain. A cap is the most dice that may be rolled.
    pub terrain: IndexMap<Terrain, Ground>,
    /// The most dice in close combat on and against hills.
    pub hill_caps: HillCaps,
    /// The usual dice of fire: for a unit that has stood still, and for one that has moved.
    pub fire: [Few; 2],
    /// The hexes that a leader may move on his own.
    pub leader_move: Pace,
    /// The dice that rampaging elephants roll at each neighbour.
    pub rampage_dice: Few,
    /// The cards of the deck, by id. The deck holds up to 64, counting copies.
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
    /// Its name in reports.
    pub name: String,
    /// Its class, which says which face of a die hits it and which troop cards order it.
    pub class: Class,
    /// What kind of troops it is. All but `foot` are mounted.
    pub arm: Arm,
    /// Its blocks at full strength.
    pub blocks: Within<u8, 1, { MOST_BLOCKS as i32 }>,
    /// The hexes that it may move and still battle.
    #[serde(rename = "move")]
    pub moves: Pace,
    /// The hexes that it may move if it does not battle. Left out, it goes no farther than its `move`.
    pub march: Option<Pace>,
    /// The hexes that it may move if it then attacks, as warriors do. Left out, it cannot charge.
    pub charge: Option<Pace>,
    /// Its dice in close combat. Elephants use this only against a lone leader.
    pub dice: Few,
    /// Its dice when it battles back or strikes first. Left out, it is `dice`.
    pub reply_dice: Option<Few>,
    /// The dice that elephants roll against it. Left out, it is its own `dice`.
    pub elephant_dice: Option<Few>,
    /// Whether its swords hit in close combat. Left out, they do not.
    #[serde(default)]
    pub swords: bool,
    /// The hexes to which it can fire. Left out, it cannot fire.
    pub range: Option<Range>,
    /// The hexes that it retreats for each flag.
    pub retreat: Pace,
    /// The attackers that it may evade: types of unit, `foot` or `all`. Left out, it cannot evade.
    #[serde(default)]
    pub evades: Vec<Name>,
    /// Whether at full strength it has one more die and may ignore a flag. Left out, it is false.
    #[serde(default)]
    pub fresh: bool,
    /// How many swords it ignores in each roll. Left out, it is 0.
    pub ignore_swords: Option<Few>,
    /// Whether it is a war machine, which never advances and is removed after it evades. Left out, it is not.
    #[serde(default)]
    pub machine: bool,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Ground {
    /// Who must stop on entering it. `mounted` also stops leaders who are alone. Left out, no one must.
    pub stops: Option<Stops>,
    /// Who may battle in the turn in which they enter it. `light_foot` also allows units that can charge. Left out, all
    /// may.
    pub battle_on_entry: Option<Entrants>,
    /// The most dice in close combat into it or out of it. Left out, there is no cap.
    pub close_cap: Option<Few>,
    /// The most dice of fire at a target in it. Left out, there is no cap.
    pub fire_into_cap: Option<Few>,
    /// The most dice of fire by a unit in it. Left out, there is no cap.
    pub fire_from_cap: Option<Few>,
    /// Whether it blocks a line of sight. Left out, it does not.
    pub blocks_sight: bool,
    /// Whether war machines are barred from it. Left out, they are not.
    pub bars_machines: bool,
    /// Whether all units and leaders are barred from it. Left out, they are not.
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
    /// The most dice against a hill, for a unit that is not on one.
    pub uphill: Few,
    /// The most dice for foot on a hill.
    pub foot: Few,
    /// The most dice for a mounted unit on a hill.
    pub mounted: Few,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CardSpec {
    /// How many of this card the deck has.
    pub copies: Few,
    /// The rule by which the card gives its orders. The built-in charts show which printed card has each.
    pub effect: Effect,
    /// Its orders in the player's own left, centre and right. On a leadership card, 1 marks a section where the leader
    /// may be. Left out, all are 0.
    pub sections: Option<[Few; 3]>,
    /// The class of unit that a `troops` or `move_fire_move` card orders. Left out, it orders any.
    pub class: Option<Class>,
    /// The most orders that it gives, counting a leader's own hex. Left out, it is the side's Command, unless the
    /// effect sets its own number.
    pub most: Option<HandSize>,
    /// The dice that it adds to its units' rolls. Left out, it is 0.
    pub dice: Option<Few>,
    /// The hexes that its units may move, for the effects `line`, `double_time` and `charge`. Left out, it is 0.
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
