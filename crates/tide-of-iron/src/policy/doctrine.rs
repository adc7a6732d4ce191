//! What a policy file says.

use sandtable_input::{At, PolicyKind, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// Points, a percentage or a number of hexes.
pub type Weight = Within<i32, 0, 1000>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    /// `heuristic` plays by the weights in this file, and `random` draws each choice from the legal ones.
    pub kind: At<PolicyKind>,
    /// The weights for a side that attacks, whatever its name. Each is from 0 to 1000, and a figure is worth 10 points.
    /// A heuristic policy needs this or `german`.
    pub allied: Option<Doctrine>,
    /// The weights for a side that defends, whatever its name. Each is from 0 to 1000, and a figure is worth 10 points.
    /// A heuristic policy needs this or `allied`.
    pub german: Option<Doctrine>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    /// What units are worth, both the enemy's and its own.
    pub worth: Worth,
    /// What draws a unit to each goal as a round begins. A goal is an objective, exit, detonator or command hex.
    pub goals: Pulls,
    /// What a move is worth.
    pub march: Marching,
    /// What an attack must be worth.
    pub fire: Firing,
    /// What a hex is worth to set up or land in.
    pub set_up: SettingUp,
    /// How it spends command.
    pub command: Spending,
    /// How it handles transport, bridge trucks, and tanks that a victory needs somewhere. Left out, each weight is 0.
    #[serde(default)]
    pub column: Column,
    /// When it blows bridges, which only the second side can do. Left out, each weight is 0.
    #[serde(default)]
    pub demolition: Blowing,
}

/// What units are worth, the enemy's and our own.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Worth {
    /// The extra points for a squad with a machine gun or mortar.
    pub crew: Weight,
    /// The points for a tank.
    pub tank: Weight,
    /// The points for a gun.
    pub gun: Weight,
    /// The points for a half-track or carrier.
    pub light: Weight,
    /// The points for a truck.
    pub truck: Weight,
    /// The points for a truck with a Bailey bridge.
    pub bridge_truck: Weight,
    /// The percentage of a squad's worth that pinning it gains. Disrupting it gains half as much again.
    pub pin: Weight,
    /// How much more a target is worth on an objective, detonator or command hex, in percent.
    pub on_goal: Weight,
}

/// What draws units to each goal.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Pulls {
    /// The points for an objective that every victory needs, or that is worth the most VP. Others have less in
    /// proportion.
    pub objective: Weight,
    /// The points for the detonator of a bridge that can still be blown.
    pub detonator: Weight,
    /// The points for each command that a hex pays.
    pub income: Weight,
    /// The percentage of its points that a goal keeps when the side holds it and no enemy is within four hexes.
    pub quiet: Weight,
    /// The extra points for each enemy within four hexes of the goal.
    pub threat: Weight,
    /// The points taken off for each unit already sent there.
    pub crowding: Weight,
    /// The points taken off for each movement point to the goal.
    pub distance: Weight,
    /// The extra points for the goal that the unit already has.
    pub inertia: Weight,
    /// How near a unit stays to a goal that its side holds, in movement points.
    pub leash: Weight,
    /// The points taken off for each hex between the goal and the first side's leading tank.
    pub remote: Weight,
    /// The extra points for each movement point gained, when the side is behind with no round to spare. Left out, it is
    /// 0.
    #[serde(default)]
    pub clock: Weight,
    /// The extra points for each movement point gained toward an exit, or an objective that is nobody's or pays by the
    /// round. Left out, it is 0.
    #[serde(default)]
    pub race: Weight,
    /// The further points taken off for each movement point to the goal beyond 12. Left out, it is 0.
    #[serde(default)]
    pub far: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Marching {
    /// The points for each movement point that a squad comes nearer its goal.
    pub haste: Weight,
    /// The points in place of `haste` when the goal is a bridge that can still be blown, or its detonator.
    pub rush: Weight,
    /// The points for each movement point that a vehicle comes nearer its goal.
    pub drive: Weight,
    /// The points for ending a move in the goal itself.
    pub seize: Weight,
    /// The percentage that a squad counts of the losses that all who see a hex could cause it there.
    pub caution: Weight,
    /// The percentage that a truck or light vehicle counts of the losses that it could suffer in a hex.
    pub vehicle_caution: Weight,
    /// The percentage that a tank counts of the losses that it could suffer in a hex.
    pub tank_caution: Weight,
    /// The most that a fighting unit fears in one hex, in hundredths of a hit.
    pub worst: Weight,
    /// The points for ending a move with a target in range.
    pub engage: Weight,
    /// The points in place of `engage` for a tank.
    pub tank_engage: Weight,
    /// The percentage of a unit's caution that applies to op fire on the way.
    pub gauntlet: Weight,
    /// The points for each die of cover in a hex that is under fire.
    pub cover: Weight,
    /// The points taken off for each friendly unit already in a hex that is under fire.
    pub bunching: Weight,
    /// The points taken off for a tank that faces fire with no other within two hexes. Left out, it is 0.
    #[serde(default)]
    pub alone: Weight,
    /// How much more cautious it is where its side's losses score, in percent. Left out, it is 0.
    #[serde(default)]
    pub thrift: Weight,
    /// Engineers stop short to lay smoke where this percentage of the hits that they face comes to one hit. Left out,
    /// it is 0.
    #[serde(default)]
    pub screen: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Firing {
    /// The points that an attack must be worth.
    pub least: Weight,
    /// The points that an attack by op fire must be worth.
    pub least_op_fire: Weight,
    /// The points that an attack must be worth for a unit to give up its concealment.
    pub least_concealed: Weight,
    /// What a unit must add to another's attack to join it, as a percentage of what it could do alone.
    pub combine: Weight,
    /// The points for taking its goal by assault.
    pub storm: Weight,
    /// The percentage of its own losses that an assault counts.
    pub assault_losses: Weight,
    /// The extra percentage of a squad's worth for pinning it, if a friendly squad could assault it. Left out, it is 0.
    #[serde(default)]
    pub soften: Weight,
    /// The extra percentage of a squad's worth for pinning it, if it is in op fire. Left out, it is 0.
    #[serde(default)]
    pub silence: Weight,
    /// No shot is taken at a vehicle for less than this many thousandths of its worth. Left out, it is 0.
    #[serde(default)]
    pub hopeless: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct SettingUp {
    /// The points for each die of cover. A hex that conceals counts one die more.
    pub cover: Weight,
    /// The points taken off for each movement point from an objective.
    pub near: Weight,
    /// Hundredths of a point for each die that reaches each hex of the enemy's road.
    pub ambush: Weight,
    /// Hundredths of a point for each die that reaches each hex of the enemy's drop zones.
    pub drop_zone: Weight,
    /// Hundredths of a point for each die that reaches each hex in and around a goal.
    pub overwatch: Weight,
    /// The points for a tank or engineers on the enemy's road.
    pub block: Weight,
    /// The points taken off for each friendly unit beside the hex, and twice over for each in it.
    pub spread: Weight,
    /// The most points that chance adds to a hex.
    pub whim: Weight,
    /// How many squads set up in each detonator's hex.
    pub guards: Weight,
    /// The points taken off for landing on bad ground, and eight times over for a glider.
    pub landing: Weight,
    /// The points taken off for each hit that the enemy could make on a landing.
    pub flak: Weight,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Spending {
    /// The command that it keeps back from the initiative card, to pay for strategy cards.
    pub reserve: Weight,
    /// The points that a strategy card's attack must be worth.
    pub least_card: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Column {
    /// How much harder the column drives with no round to spare, in percent.
    pub hurry: Weight,
    /// How much harder again a unit drives when it can only just arrive in time, in percent.
    pub deadline: Weight,
    /// How far transport keeps behind the first tank, in movement points.
    pub gap: Weight,
    /// How far from its goal a squad gets out, in movement points. It is twice as far if the column is halted.
    pub dismount: Weight,
    /// The danger to a vehicle at which its squads get out, in hundredths of a hit.
    pub bail_out: Weight,
    /// What it is worth to push a wreck aside, in hexes of progress.
    pub push: Weight,
    /// The points for each movement point that a bridge truck comes nearer a blown bridge.
    pub nerve: Weight,
    /// How many more tanks than a lesser victory needs are kept for it, before any go on to the greater.
    pub spare_tanks: Weight,
    /// What is added to `drive` for tanks that a victory needs somewhere, and the trucks that follow them. Left out, it
    /// is 0.
    #[serde(default)]
    pub pace: Weight,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Blowing {
    /// It blows a bridge when an enemy tank is within this many hexes of its detonator. It also does so with any enemy
    /// within two hexes, or no tank on the map.
    pub within: Weight,
    /// A bridge whose loss leaves the side a lesser victory is kept until an enemy tank is within this many hexes of
    /// its detonator.
    pub last_within: Weight,
    /// Such a bridge is also blown with an enemy within two hexes of its detonator, if a tank could get there in time
    /// at this many hexes a round.
    pub last_chance: Weight,
}
