//! What a policy file says.

use sandtable_input::{At, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// Points, a percentage, turns or metres.
pub type Weight = Within<i32, 0, 2000>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    /// How the policy plays: at `random`, or as a `heuristic` that weighs its choices by the figures in this file.
    pub kind: At<PolicyKind>,
    /// The weights for a side most of whose units have a route to follow. A heuristic policy needs them to play such a
    /// side.
    pub attacker: Option<Doctrine>,
    /// The weights for any other side.
    pub defender: Option<Doctrine>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    /// Where guns, observers and units are placed.
    pub siting: Siting,
    /// What a turn's fire on a target is worth, in points.
    pub worth: Worth,
    /// How a call for fire is made.
    pub calls: Calling,
    /// How shells are rationed.
    pub budget: Budget,
    /// How the player draws up a fire plan of his own, where he may have one.
    pub plan: Planning,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Siting {
    /// The range band for guns whose distance he may choose: 0 is short, 1 medium and 2 long.
    pub band: Within<usize, 0, 2>,
    /// How much he prefers an observer's post for being further forward.
    pub forward: Weight,
    /// On a side that advances, an observer moves up if he sees no untaken objective within this many metres. With 0 he
    /// never does.
    pub follow: Weight,
    /// Whether weapons and vehicles stand at the ends of a force's line. If it is false or left out, they stand in the
    /// middle.
    #[serde(default)]
    pub flanks: bool,
}

/// Of fire on a target.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Worth {
    /// The points for each man or vehicle that the fire is likely to hit.
    pub step: Weight,
    /// The points for each unit that the fire sends to ground.
    pub pin: Weight,
    /// The extra points for each such unit that has his own troops near it.
    pub support: Weight,
    /// The metres within which his own troops count as near.
    pub support_within: Weight,
    /// The percentage of a target's worth that counts if it is only a report, which nobody has seen.
    pub reported: Within<i32, 0, 100>,
    /// The extra points for a slow battery's first mission, from which its fire can then be corrected.
    pub ranging: Weight,
    /// The points for each unit that smoke would blind, with his own troops near it.
    pub smoke: Weight,
    /// The extra points for white phosphorus on terrain that burns.
    pub phosphorus: Weight,
    /// The extra points for each unit that is sent to ground while on the move. Left out, it is 0.
    #[serde(default)]
    pub moving: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Calling {
    /// How far he aims ahead of a target for each turn of delay, as a percentage of its last move.
    pub lead: Weight,
    /// The discount on a call for each turn of delay, in percent. With 50, a call that takes two turns is worth half.
    pub delay: Weight,
    /// The metres that he keeps shells from his own men. It is doubled for fire that is not corrected, registered or
    /// direct.
    pub safety: Weight,
    /// The percentage of a target's worth that is left after one call on it.
    pub again: Within<i32, 0, 100>,
    /// The turns of fire that he calls on a target that stands still, if the fire is corrected, registered or direct.
    /// Other calls are for one turn.
    pub turns: Within<u8, 1, 10>,
    /// The most batteries of one asset that he puts on a call.
    pub mass: Within<u32, 1, 32>,
    /// Whether he converges corrected, registered or direct fire on a target that stands still.
    pub converge: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Budget {
    /// The points that a call must beat to be made.
    pub least: Weight,
    /// The tenths of a point added to `least`, multiplied by the turns left and divided by the battery's spare turns of
    /// fire.
    pub thrift: Weight,
    /// The percentage of a battery's spare turns of fire that he expects to have no call for. More makes him keener on
    /// counterbattery fire.
    pub counterbattery: Weight,
    /// The percentage taken off `counterbattery` for mortars, and for guns that answer a call within two turns. Left
    /// out, it is 0.
    #[serde(default)]
    pub on_call: Within<i32, 0, 100>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Planning {
    /// The percentage of their shells that he gives to the plan, for guns that could be called instead.
    pub share: Weight,
    /// The speed at which he expects troops to advance, as a percentage of a walk.
    pub pace: Weight,
    /// Planned fire ends when his troops should be this many metres from the target. For a defender, it is the enemy's
    /// distance from an objective.
    pub lift: Weight,
    /// The most turns of planned fire on each target.
    pub turns: Within<u8, 1, 12>,
    /// Whether fire on targets beyond an objective waits for that objective to fall.
    pub phased: bool,
    /// The percentage of Soviet guns' shells that he keeps for counterbattery fire.
    pub counterbattery: Weight,
}
