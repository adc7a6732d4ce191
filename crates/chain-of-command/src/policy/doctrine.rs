//! What a policy file says.

use sandtable_input::{At, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// Points, a percentage, a count or inches.
pub(crate) type Weight = Within<i32, 0, 1000>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    /// How the policy plays: at `random`, or as a `heuristic` that weighs its choices by the figures in this file.
    pub(crate) kind: At<PolicyKind>,
    /// The weights for a side that does not defend. A heuristic policy needs them to play such a side.
    pub(crate) attacker: Option<Doctrine>,
    /// The weights for a side that starts with most of the objectives. With no objectives, they are for a side that
    /// only bars an exit, or with no exits for the second side.
    pub(crate) defender: Option<Doctrine>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Doctrine {
    /// What each use of a command die is worth, in points. In a shot, a kill is worth 20 points and a shock 10.
    pub values: Values,
    /// What makes one target better than another.
    pub targets: Targets,
    /// How units move, charge and withdraw.
    pub march: Marching,
    /// When Chain of Command dice are spent.
    pub chain: Spending,
    /// How an attack is mounted, and where it crosses a river. Left out, each figure is 0.
    #[serde(default)]
    pub crossing: Crossing,
    /// What the first side does before the alarm. Left out, each key is false or 0.
    #[serde(default)]
    pub night: Stealth,
    /// How a defender holds his line. Left out, each figure is 0.
    #[serde(default)]
    pub defence: Defence,
}

/// What each use of a command die is worth.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Values {
    /// The points for bringing a unit on.
    pub deploy: Weight,
    /// A hand's last senior leader comes on when fewer units than this are waiting off the table.
    pub senior: Weight,
    /// The points for a move.
    pub advance: Weight,
    /// The extra points for moving a unit that the enemy sees in the open.
    pub exposed: Weight,
    /// The points for charging into close combat.
    pub assault: Weight,
    /// The points for rallying, for each point of the unit's shock up to 4.
    pub rally: Weight,
    /// The points for rallying a broken unit.
    pub rescue: Weight,
    /// The points for going on overwatch.
    pub overwatch: Weight,
    /// The points for giving covering fire.
    pub covering: Weight,
    /// A section with fewer fire dice than this stays off the table, unless it has a vehicle to fire at. Left out, it
    /// is 0.
    #[serde(default)]
    pub least_dice: Weight,
    /// The points for leaving a firefight that a unit is losing. With 0, or left out, no unit leaves one.
    #[serde(default)]
    pub withdraw: Weight,
    /// The points for a move towards an objective, where VP count. Left out, it is 0.
    #[serde(default)]
    pub objective: Weight,
    /// The extra points for such a move by a side that would lose as things stand, and has no phase to spare. Left out,
    /// it is 0.
    #[serde(default)]
    pub haste: Weight,
}

/// What makes one target better than another.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Targets {
    /// The percentage added to the worth of a shot at men in a boat.
    pub afloat: Weight,
    /// The percentage added to the worth of a shot at a team that has at least half as much shock as men.
    pub shaky: Weight,
    /// The percentage added to the worth of a shot at a team of three men or fewer.
    pub small: Weight,
    /// The points for a shot that is sure to pierce a vehicle.
    pub vehicle: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Marching {
    /// The inches of progress that one level of cover is worth.
    pub cover: Weight,
    /// The inches from the enemy at which a unit that has a target stops.
    pub keep_off: Weight,
    /// The inches from the enemy beyond which a unit runs.
    pub run_beyond: Weight,
    /// The points that a shot must beat for a unit to move and fire.
    pub fire_on_move: Weight,
    /// The longest charge that a unit tries, in inches.
    pub assault_reach: Weight,
    /// The least dice with which a unit charges, as a percentage of the enemy's.
    pub assault_odds: Weight,
    /// The shock above which a unit would leave a firefight, as a percentage of its men. Left out, it is 0.
    #[serde(default)]
    pub withdraw_at: Weight,
    /// The inches added to an objective's distance for each other squad that is nearer to it. Left out, it is 0.
    #[serde(default)]
    pub spread: Weight,
    /// A squad guards an objective that its side holds once an enemy is within this many inches of it. Left out, it is
    /// 0.
    #[serde(default)]
    pub guard_within: Weight,
}

/// Of Chain of Command dice.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Spending {
    /// The Chain of Command dice that it keeps back from interruptions and ambushes.
    pub keep: Weight,
    /// It spends a die to skip a Force Morale roll whose mean cost is at least this many sixths of a point, or that
    /// could beat it.
    pub skip_roll: Weight,
    /// The least points of a shot for which it interrupts or ambushes.
    pub interrupt: Weight,
    /// The least gain for which it ends the turn. An enemy section that would rout counts 20.
    pub end_turn: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Crossing {
    /// The merit that a crossing place loses for each sentry who sees a bank there.
    pub watchers: Weight,
    /// The merit that a crossing place loses for each inch to an enemy jump-off point.
    pub near_point: Weight,
    /// The merit that a crossing place loses for each inch to a bridge.
    pub near_bridge: Weight,
    /// The most merit that chance adds to a crossing place.
    pub whim: Weight,
    /// The inches between the jump-off points that it places.
    pub frontage: Weight,
    /// The merit that a jump-off point loses for each inch from the crossing place. Each section that has used the
    /// point costs it 100. Left out, it is 0.
    #[serde(default)]
    pub mass: Weight,
    /// The percentage of squads that take no boat, and go by a bridge.
    pub by_bridge: Weight,
    /// The percentage of squads that stay on their own bank and fire from there.
    pub base_of_fire: Weight,
    /// The squads that must be up at the river before any cross, once the alarm has sounded.
    pub wave: Weight,
    /// The inches by which a unit prefers an enemy jump-off point to a nearer enemy.
    pub seize: Weight,
    /// How near to the river it moves its own jump-off points, in inches.
    pub point_gap: Weight,
    /// It takes a squad off to recycle it when the squad has this many men or fewer.
    pub recycle_at: Weight,
    /// The phases with no enemy in sight after which everyone goes forward. They also go after 18 more than this with
    /// no change in the enemy's Force Morale.
    pub patience: Weight,
}

/// Before the alarm.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Stealth {
    /// Whether men move at the double before the alarm.
    pub run: bool,
    /// Whether it fires at sentries before the alarm.
    pub shoot: bool,
    /// Whether vehicles come on in the dark before the alarm.
    pub drive: bool,
    /// Whether a team with a spotting marker moves tactically.
    pub creep: bool,
    /// Whether a team with a spotting marker stands still.
    pub freeze: bool,
    /// The squads that gather out of the sentries' sight before any go on.
    pub muster: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Defence {
    /// A jump-off point is used once the enemy is within this many inches of it.
    pub deploy_within: Weight,
    /// A unit in cover waits for an enemy who is within this many inches.
    pub wait_within: Weight,
    /// The inches behind the river bank at which units take their stand.
    pub off_bank: Weight,
    /// The points for pulling a sentry back.
    pub retire: Weight,
    /// The phases with no enemy in sight after which everyone goes forward.
    pub patience: Weight,
}
