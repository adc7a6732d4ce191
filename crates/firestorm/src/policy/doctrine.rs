//! What a policy file says.

use sandtable_input::{At, Keyed, Name, PolicyKind, SearchSpec, Within};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    /// `heuristic` plays by the weights in this file, and `random` draws each choice from the legal ones.
    pub(crate) kind: At<PolicyKind>,
    /// The weights for the first side, each from 0 to 1000. A heuristic policy needs them to play that side. A worth is
    /// in tenths of a VP.
    pub(crate) allied: Option<Doctrine>,
    /// The weights for the second side, each from 0 to 1000. A heuristic policy needs them to play that side. A worth
    /// is in tenths of a VP.
    pub(crate) german: Option<Doctrine>,
    /// Makes a heuristic policy try its best few attacks by short playouts. Left out, it does not search.
    pub(crate) search: Option<SearchSpec>,
    /// Plans for particular campaigns, by the scenario's `id`. Left out, it plays by its weights alone.
    #[serde(default)]
    pub(crate) plans: Keyed<Plans>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Plans {
    /// The first side's plan. Left out, it has none.
    pub(crate) allied: Option<PlanSpec>,
    /// The second side's plan. Left out, it has none.
    pub(crate) german: Option<PlanSpec>,
}

/// A general's own design for a campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct PlanSpec {
    /// The sectors to take or to keep, by round. Left out, no round has aims.
    #[serde(default)]
    pub(crate) aims: Keyed<Vec<Name>>,
    /// The VP that each aim counts for, on top of its own.
    pub(crate) aim_vp: u8,
    /// The percentage of their VP that other towns count for, in a round that has aims.
    pub(crate) others: u8,
    /// The beaches on which to build Mulberries. Left out, the policy chooses.
    #[serde(default)]
    pub(crate) mulberries: Vec<Name>,
}

/// A figure of a doctrine: a worth in tenths of a VP, or a percentage.
pub(crate) type Weight = Within<i64, 0, 1000>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Doctrine {
    /// What sectors are worth. A prize is a town, a beach, an entry point or a port.
    pub(crate) ground: Ground,
    /// What it is worth to put sectors out of supply, or to relieve them.
    pub(crate) cuts: Cuts,
    /// How it chooses attacks and the units for them.
    pub(crate) battle: Battle,
    /// Where it puts its units.
    pub(crate) posts: Posts,
    /// How it spends supply. Only the first side uses it.
    pub(crate) supply: Option<SupplyWeights>,
}

/// What sectors are worth.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Ground {
    /// The percentage of a town's VP that counts while the end is far off. At the end, all of it counts.
    pub(crate) early_town: Weight,
    /// The worth of any sector, in tenths of a VP.
    pub(crate) any: Weight,
    /// The percentage of an enemy prize's worth that each sector next to it has.
    pub(crate) approach: Weight,
    /// The percentage of a friendly prize's worth that each sector next to it has.
    pub(crate) guard: Weight,
    /// The percentage of `approach` and `guard` that is left one sector further out.
    pub(crate) fade: Weight,
    /// The percentage of a fortified city's VP that adds to the pull of the sectors around it.
    pub(crate) fortified: Weight,
    /// The worth of a beach as a prize, in tenths of a VP.
    pub(crate) beach: Weight,
    /// The worth of an entry point as a prize, in tenths of a VP.
    pub(crate) entry_point: Weight,
    /// The worth of a port besides its own VP, in tenths of a VP.
    pub(crate) port: Weight,
    /// The percentage of its VP that a raid on a beach counts for.
    pub(crate) raid: Weight,
}

/// What it is worth to cut supply, or to restore it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Cuts {
    /// The worth of each unit that is cut off, up to two in a sector, in tenths of a VP.
    pub(crate) unit: Weight,
    /// The percentage of their worth that towns count for when they are cut off.
    pub(crate) town: Weight,
    /// The worth of each sector that is cut off, in tenths of a VP.
    pub(crate) sector: Weight,
    /// The percentage of the other three weights that counts when the supply is the side's own.
    pub(crate) own: Weight,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Battle {
    /// The cost of losing a unit, besides any VP that it gives away, in tenths of a VP.
    pub(crate) own_unit: Weight,
    /// The worth of destroying an enemy unit, in tenths of a VP.
    pub(crate) enemy_unit: Weight,
    /// The percentage of their worth that defenders with no retreat add to a sector's.
    pub(crate) trap: Weight,
    /// The percentage of a sector's worth, up to 100, that counts when no unit could advance into it. With one unit, at
    /// least 75 percent counts.
    pub(crate) hollow: Weight,
    /// The percentage of a sector's worth that is at stake in defending it.
    pub(crate) defence: Weight,
    /// What is added to the worth of every attack, in tenths of a VP.
    pub(crate) boldness: Weight,
    /// The random spread in each worth, in percent, so that games differ.
    pub(crate) whim: Weight,
}

/// Where units stand.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Posts {
    /// The weight on beating off an attack, in percent.
    pub(crate) hold: Weight,
    /// The weight on making an attack, in percent.
    pub(crate) strike: Weight,
    /// The percentage of `hold` that counts for a prize one sector behind the front.
    pub(crate) depth: Weight,
    /// The percentage of the best two enemy units next door that is expected to attack.
    pub(crate) near: Weight,
    /// The enemy strength that is expected besides those units, in tenths of a point.
    pub(crate) threat: Weight,
    /// What any further unit in a sector is worth, in thousandths of what is at stake there.
    pub(crate) spare: Weight,
    /// A unit that can add less than this nearby sets out for a distant post. It is in tenths of a VP.
    pub(crate) later: Weight,
    /// What a move must gain, in tenths of a VP.
    pub(crate) inertia: Weight,
    /// The percentage of a unit's worth that is at risk on the road. Only the second side uses it.
    pub(crate) interdiction: Weight,
    /// What an exploitation must gain, in tenths of a VP.
    pub(crate) exploit_above: Weight,
    /// The percentage of a lone unit's worth where it stands that counts against its leaving to exploit.
    pub(crate) vacancy: Weight,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct SupplyWeights {
    /// The worth of a supply point when there is one for each battle to come, in tenths of a VP.
    pub(crate) price: Weight,
    /// How much to save for beyond this round, in tenths of a battle.
    pub(crate) saving: Weight,
    /// The cost of using aircraft or a cruiser now, in hundredths of a VP for each battle left.
    pub(crate) token: Weight,
    /// Infantry lands only while its nation has more supply points than this.
    pub(crate) land_infantry_above: Weight,
    /// Artillery lands only while its nation has more supply points than this.
    pub(crate) land_artillery_above: Weight,
    /// Armour and mechanised units land only while their nation has more supply points than this.
    pub(crate) land_armour_above: Weight,
}
