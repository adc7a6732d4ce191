//! What a policy file says. `policies/tcs/best.toml` explains each figure.

use crate::board::SHEET_PLACES;
use crate::spec::{Keyed, Name, SheetKind, Time};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::Nearby;
use sandtable_input::{At, PolicyKind, Within, table_for};
use schemars::JsonSchema;
use serde::Deserialize;

/// A distance to the enemy, in hexes.
type Near = Within<u8, 1, { Nearby::FARTHEST as i32 }>;
type Percent = Within<u8, 1, 100>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct PolicyFile {
    /// How the policy decides: at random among the legal choices, or by the figures of `attack` and `defence`.
    pub kind: At<PolicyKind>,
    /// The figures for a side that has objectives to take. A heuristic policy needs them to play such a side.
    pub attack: Option<Doctrine>,
    /// The figures for a side that starts with most of the objectives. A heuristic policy needs them to play such a
    /// side.
    pub defence: Option<Doctrine>,
    /// Your own op sheets, by the scenario's `id` and then by a name for each sheet. Left out, the policy writes them
    /// all.
    #[serde(default)]
    pub plans: Keyed<Keyed<SheetSpec>>,
}

impl PolicyFile {
    /// A side's weights in its `role`.
    pub(super) fn doctrine(self, side: Side, role: Side, faults: &mut Diagnostics) -> Option<Doctrine> {
        let mut tables = [self.attack, self.defence];
        let table = table_for(&tables, side, role);
        let section = ["attack", "defence"][table];
        let doctrine = tables[table].take();
        let missing = || {
            self.kind
                .place
                .error(format!("this side needs an `{section}` table"))
                .help("add `include = \"best\"`")
        };
        faults.keep(doctrine.ok_or_else(missing))
    }
}

/// An op sheet of the designer's own. It is drawn once all of its conditions hold.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct SheetSpec {
    /// Forces or whole formations, all of one side. Those of a variant that is off are left out.
    pub forces: At<Vec<Name>>,
    /// The type of the op sheet.
    pub mission: SheetKind,
    /// The objectives, zones and hexes to go to, in order. A defence names one.
    pub route: At<Vec<Name>>,
    /// Those of its `forces` that wait. They are called for the second place, or when the rest are a third of the way
    /// to failing. Left out, none waits.
    #[serde(default)]
    pub reserves: Vec<Name>,
    /// The percentage of steps lost at which it fails. Left out, it is the policy's own `fails_at` for an attack while
    /// losses cost VP, and otherwise 100.
    pub fails_at: Option<Percent>,
    /// The hex to fall back on if it fails. It must be behind the side's own front line, and in a defence area if the
    /// side has any. Left out, the policy picks one.
    pub rally: Option<Name>,
    /// The sheet is not written before this time.
    pub time: Option<Time>,
    /// The sheet is not written until its side holds this objective.
    pub when_held: Option<Name>,
    /// The sheet is not written while its side holds this objective.
    pub when_lost: Option<Name>,
    /// The sheet is not written until each named count of `scoring.losses` has reached so many steps.
    #[serde(default)]
    pub when_steps_lost: Keyed<u16>,
    /// The sheet is not written until this earlier sheet of the plan has ended. A defence ends only by failing.
    pub after: Option<Name>,
    /// Once written, the sheet gains weighted turns but is not rolled for until this time.
    pub not_before: Option<Time>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Doctrine {
    /// Whether it acts first when it wins the initiative. In the last turn it always goes second.
    pub moves_first: bool,
    /// How it writes op sheets. A place's appeal is its worth, divided by the steps that it needs and by its distance.
    pub command: Command,
    /// How it places units that have no printed hex. Each figure adds to or takes from a hex's worth, unless it gives
    /// another unit.
    pub set_up: SetUp,
    /// How it moves. Harm is the damage that fire can be expected to do, in 36ths: a morale check counts one, a step
    /// one and a vehicle three.
    pub movement: Movement,
    /// How it picks targets and when it holds its fire. Rows are those of the Fire Table, counted from 0.
    pub fire: Fire,
    /// When it assaults.
    pub assault: Assault,
    /// How it spends its off-map guns' ammunition.
    pub artillery: Artillery,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Command {
    /// The steps that an attack needs, as a percentage of the enemy's steps in and around the place.
    pub odds: u16,
    /// The steps that an attack needs on top of `odds`.
    pub least_force: u8,
    /// The percentage by which each hex of distance lessens a place's appeal.
    pub distance: u8,
    /// How much it favours distant places. This percentage of the hexes by which a place is handier than the farthest
    /// one counts against it.
    pub far_sight: u8,
    /// The percentage of extra appeal in joining an attack that is still short of the steps that it needs.
    pub massing: u8,
    /// The greatest percentage that is added to a place's appeal at random, so that plans vary.
    pub whim: u8,
    /// The percentage of extra worth of a place that the side's `command.takes` names.
    pub intent: u8,
    /// The percentage of its VP that a held objective is worth when the enemy is near.
    pub threat: u8,
    /// The percentage of the likely penalty for its own losses that is taken off a place's worth.
    pub thrift: u8,
    /// The percentage of the exit bonus that it counts on.
    pub exit: u16,
    /// The most places that it puts on one op sheet.
    pub places: Within<u8, 1, { SHEET_PLACES as i32 }>,
    /// The greatest size of an attack that it writes during play.
    pub largest: u8,
    /// How many op sheets it leaves free at the start, if reinforcements will come.
    pub spare_sheets: u8,
    /// Whether it gives a force a second attack that no plan names.
    pub improvises: bool,
    /// Whether it writes a force's next sheet during the last leg of the present one.
    pub plans_ahead: bool,
    /// The percentage of steps lost at which an attack fails, while losses cost VP.
    pub fails_at: Percent,
    /// A force with less than this percentage of its steps attacks no more, while losses cost VP.
    pub spent: u8,
    /// Whether it ignores `fails_at` and `spent` once it has paid the last penalty for losses.
    pub fights_on: bool,
    /// Whether a battalion may leave a quiet defence area that has no objective.
    pub frees_idle: bool,
    /// A garrison may pull out once losses reach this percentage of those that earn the enemy's next award.
    pub withdraw_at: u8,
    /// A garrison pulls out only if the enemy around it has more than this percentage of its steps.
    pub withdraw_odds: u16,
    /// The percentage taken off the worth of an objective on which the result cannot turn. Left out, it is 0.
    #[serde(default)]
    pub spare: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SetUp {
    /// A unit draws its hex from this many of the best.
    pub choices: Within<u8, 1, 64>,
    /// The percentage of a defence area's units that gather at its main objective.
    pub concentration: u8,

    /// The worth of each hex nearer the unit's objective.
    pub nearness: u8,
    /// The worth of each grade of cover.
    pub cover: u8,
    /// The worth, to a defending gun, of the road that it commands.
    pub roads: u8,
    /// The cost of sharing a hex.
    pub crowding: u8,
    /// The hexes that it keeps from its own rockets' aiming point.
    pub rocket_clearance: u8,
    /// The cost of each hex beyond 3 from the force's first platoon. Left out, it is 0.
    #[serde(default)]
    pub cohesion: u8,
    /// The cost of each neighbouring friendly hex, which the same shells would hit. Left out, it is 0.
    #[serde(default)]
    pub spacing: u8,
    /// The worth, to defending troops, of each 8 hexes of the enemy's way in that they cover. Left out, it is 0.
    #[serde(default)]
    pub field: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Movement {
    /// The sixths of a movement point that a route pays to be in cover. It pays twice that for a gully.
    pub exposure: u8,
    /// The sixths of a movement point that a route pays to avoid a stack.
    pub crowding: u8,
    /// The sixths of a movement point that a route pays to keep 3 hexes from an enemy that is not its goal.
    pub avoidance: u8,
    /// The hexes from the enemy at which platoons stop.
    pub stand_off: Near,
    /// The hexes from the enemy at which machine guns stop.
    pub weapons_stand_off: Near,
    /// The hexes from the enemy at which towed guns stop.
    pub guns_stand_off: Near,
    /// The hexes from the enemy at which vehicles stop.
    pub vehicles_stand_off: Near,
    /// A move that ends within this many hexes of the enemy ends in Fire Mode.
    pub deploy_range: Near,
    /// Vehicles fear the ready guns within this many hexes, until it is late.
    pub gun_respect: u8,
    /// Troops wait short of a hex that promises more harm than 4 times this, until it is late. With 255 they never
    /// wait.
    pub nerve: u8,
    /// It is late when only this many turns are left to spare.
    pub hurry: u8,
    /// The most hexes that a unit goes to stand on an empty objective.
    pub reaction: u8,
    /// Whether it uses the scenario's infiltration.
    pub infiltrate: bool,
    /// The sixths of a movement point that a route pays to avoid a harm of 16. Left out, it is 0.
    #[serde(default)]
    pub fear: u8,
    /// The sixths of a movement point that a route pays to cross its fire with a friend's. Left out, it is 0.
    #[serde(default)]
    pub flank: u8,
    /// An attack accepts more harm as time runs out: 8 times this, divided by the turns that it has to spare. Left out,
    /// it is 0.
    #[serde(default)]
    pub urgency: u8,
    /// The percentage by which the limit on harm is tighter while its losses cost VP. Left out, it is 0.
    #[serde(default)]
    pub thrift: u8,
    /// The percentage of an attack's platoons that must be within 6 hexes before any goes into fire. Left out, none
    /// waits.
    #[serde(default)]
    pub wave: u8,
    /// Machine guns and carriers stop to give fire when they see the enemy within this many hexes, until it is late.
    /// Left out, they do not.
    #[serde(default)]
    pub weapons_post: u8,
    /// Guns stop for good when they see the enemy within this many hexes, and walk into no fire. Left out, they do
    /// neither.
    #[serde(default)]
    pub guns_post: u8,
    /// The harm from ready guns that a vehicle accepts in one hex. Left out, it is 0.
    #[serde(default)]
    pub vehicles_nerve: u8,
    /// Whether vehicles close with the enemy only beside a platoon, until it is late. Left out, they need no escort.
    #[serde(default)]
    pub escort: bool,
    /// An objective keeps a garrison while the enemy is within this many hexes. Left out or under 3, it counts as 3.
    #[serde(default)]
    pub hold: u8,
    /// With this many turns to spare, troops in the enemy's view end each move in Fire Mode. Left out, spare time makes
    /// no difference.
    #[serde(default)]
    pub leisure: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Fire {
    /// The most hexes at which platoons fire. Beyond that they advance instead.
    pub infantry_range: u8,
    /// The most hexes at which other units use area fire.
    pub weapons_range: u8,
    /// The lowest row on which it fires, once the enemy has moved.
    pub least_row: i8,
    /// The lowest row on which it fires before the enemy has moved, when firing gives up overwatch.
    pub least_row_before_enemy: i8,
    /// The eighths of a row that one more firer must add to be used.
    pub thrift: u8,
    /// A target's extra worth for each hex by which it is nearer an objective than 4.
    pub objective_weight: i8,
    /// A target's extra worth for each step in it.
    pub size_weight: i8,
    /// A target's extra worth for being suppressed already.
    pub shaken_weight: i8,
    /// The lowest row on which its overwatch fires.
    pub overwatch_least_row: i8,
    /// The most hexes at which its overwatch uses area fire.
    pub overwatch_range: u8,
    /// Whether its mortars fire illumination at night.
    pub illuminate: bool,
    /// Whether its mortars blind vehicles with smoke by day.
    pub smoke_armour: bool,
    /// Fire below this row waits until the other units have moved, and covers their moves. Left out, none waits.
    #[serde(default)]
    pub opening_row: u8,
    /// Fire by mortars alone waits if it is below this row, and they may lay smoke instead. Left out, it does not wait.
    #[serde(default)]
    pub mortar_row: Option<u8>,
    /// The harm that fire must promise, as a percentage of the harm from the enemy's reply. Left out, it is 0.
    #[serde(default)]
    pub wariness: u8,
    /// Mortars lay smoke where it spares the advance a harm of 6,000 divided by this. Left out, they lay no screens.
    #[serde(default)]
    pub screens: u8,
    /// Suppressed units fire instead of recovering when this many friendly hexes are next to one enemy. Left out, they
    /// never do.
    #[serde(default)]
    pub shaken_hexes: Option<u8>,
    /// It lays no smoke to hide a hex on which all its mortars together would reach this row. Left out, it may hide
    /// any.
    #[serde(default)]
    pub smoke_below: Option<i8>,
    /// A target's extra worth for having a gun, to a side with tanks. Left out, it is 0.
    #[serde(default)]
    pub gun_weight: u8,
    /// A target's extra worth for each row by which its cover and posture help the fire. Left out, it is 0.
    #[serde(default)]
    pub exposed_weight: u8,
    /// A suppressed or paralyzed unit stays so if its recovery would draw more harm than this. Left out, the harm is
    /// ignored.
    #[serde(default)]
    pub recovery_nerve: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Assault {
    /// The least chance of success at which it assaults, in percent.
    pub odds: u8,
    /// The least chance at which it assaults an objective when it is late, in percent.
    pub late_odds: u8,
    /// The least chance at which it assaults while its losses cost VP, in percent.
    pub costly_odds: u8,
    /// The most platoons in one assault.
    pub platoons: Within<u8, 1, 6>,
    /// Whether it also assaults hexes that are within 3 of an objective.
    pub off_objective: bool,
    /// Units next to a hex fire instead if they reach this row, unless the assault is nearly sure. Left out, the
    /// assault comes first.
    #[serde(default)]
    pub fire_row: Option<i8>,
    /// The least chance, in percent, at which a platoon that has just come up assaults alone. Left out, it never does.
    #[serde(default)]
    pub charge_odds: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Artillery {
    /// How fast it spends ammunition, as a percentage of an even rate over the game.
    pub haste: u16,
    /// The percentage of the daylight turns' even share of ammunition that it will not spend by night.
    pub for_daylight: u8,
    /// The steps that a good shoot must promise to take, in 36ths.
    pub least_value: u16,
    /// The worth of a friendly step under its own shells, as a percentage of an enemy's.
    pub caution: u8,
    /// A target's extra worth, in 40ths, for each hex by which it is nearer an objective than 4.
    pub objective_weight: u8,
    /// Whether it uses fast fire whenever the turn's budget allows. Otherwise it does so only with rounds to spare.
    pub fast: bool,
    /// Whether it uses battalion fire on a wide mass of the enemy.
    pub battalion: bool,
    /// The percentage of its missions that are continuous fire.
    pub continuous: u8,
    /// Whether its batteries fire illumination at night.
    pub illuminate: bool,
    /// Whether its batteries lay smoke by day, against the fire that an advance must cross.
    pub smoke: bool,
    /// The harm that smoke must spare the advance. Left out, any will do.
    #[serde(default)]
    pub least_threat: u8,
    /// A target's extra worth, in 40ths, for having a gun, to a side with tanks. Left out, it is 0.
    #[serde(default)]
    pub gun_weight: u8,
}
