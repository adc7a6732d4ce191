//! What a position's file says.

use crate::event::Alarm;
use crate::state::Damage;
use sandtable_input::{At, Figures, Keyed, Name, Within};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A game of Chain of Command at the end of a turn. A point is inches east and north of the south-west corner.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct PositionSpec {
    /// The phases that have been played, by both sides. Left out, it is one for each turn.
    pub(super) phases: Option<At<u16>>,
    /// The side that has the next phase. Left out, each playout draws one.
    pub(super) next: Option<Name>,
    /// The hands, numbered from 1, with which the `next` side has kept the phase by rolling two sixes or more. Left
    /// out, all its hands roll.
    pub(super) repeating: Option<Vec<At<usize>>>,
    /// The VP that `each_turn` has paid so far: the first side's less the second's. Left out, it is 0.
    pub(super) turn_vp: Option<At<i32>>,
    /// Whether it has started to rain. Left out, it has not.
    pub(super) rain: Option<bool>,
    /// Whether aircraft passed in the last phase, so that nobody moves in the next. Left out, none did.
    pub(super) aircraft: Option<bool>,
    /// The buildings that are burning, by their ids among the table's features. Left out, there are none.
    pub(super) burning: Option<Vec<Name>>,
    /// The state of each side, by its id.
    #[serde(default)]
    pub(super) sides: Keyed<SideLine>,
    /// How far the night has come, and whether the alarm has sounded.
    pub(super) night: Option<NightSpec>,
    /// The first side's boats. Those that neither lie on the ground nor are with a squad are in reserve.
    pub(super) boats: Option<At<BoatsSpec>>,
    /// The jump-off points, by id. Those that a player places are `SIDE_edge_1` and so on, and he places any that are
    /// left out.
    #[serde(default)]
    pub(super) jump_off: Keyed<PointLine>,
    /// The side that holds each objective, or `none`. One that is left out is held as at set-up.
    #[serde(default)]
    pub(super) objectives: Keyed<Name>,
    /// Each team, vehicle and leader on foot, by its id. Each has one of `at`, `with`, `reserve`, `exit` and `steps =
    /// 0`.
    #[serde(default)]
    pub(super) units: Keyed<UnitLine>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct SideLine {
    /// The side's Force Morale. Left out, it is what the side started with.
    pub morale: Option<At<i32>>,
    /// Its points towards Chain of Command dice, counting those of whole dice too. Left out, it has none.
    pub chain: Option<Within<i32, 0, 1_000_000>>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct NightSpec {
    /// The turns that have counted towards the dawn. Left out, all have.
    pub natural_turns: Option<At<u16>>,
    /// Whether the alarm has sounded. Left out, it has if another key here describes it, or if the second side has
    /// brought a unit on.
    pub alarm: Option<At<bool>>,
    /// What raised the alarm. It is only reported.
    pub alarm_cause: Option<Alarm>,
    /// The phase in which the alarm sounded.
    pub alarm_phase: Option<At<u16>>,
    /// The squads that were across the river at the alarm. It is only reported.
    pub squads_across_at_alarm: Option<At<u32>>,
    /// The phase after which dawn came. It is only reported.
    pub dawn_phase: Option<At<u16>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct BoatsSpec {
    /// The point of each boat that lies on the ground. Left out, none does.
    #[serde(default)]
    pub lying: Vec<Figures>,
    /// How many boats have been sunk. It is only reported, as a sunk boat goes back to the reserve.
    pub sunk: Option<At<i32>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct PointLine {
    /// Where the jump-off point is, as `[east, north]` in inches. Left out, it is as at set-up.
    pub at: Option<Figures>,
    /// Whether it has been captured or given up. Left out, it has not.
    pub lost: Option<bool>,
}

/// A unit has one of `at`, `with`, `reserve`, `exit` and `steps = 0`.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct UnitLine {
    /// Where a team, a vehicle or a lone senior leader stands, as `[east, north]` in inches.
    pub at: Option<Figures>,
    /// The id of the team that a leader is with.
    pub with: Option<Name>,
    /// True for a team, a vehicle or a senior leader that is waiting to come on.
    pub reserve: Option<bool>,
    /// The id of the exit by which it has left the table.
    pub exit: Option<Name>,
    /// A team's men, not counting leaders. A vehicle or a leader has 1, and a lost unit has 0. Left out, it is at full
    /// strength.
    pub steps: Option<At<u8>>,
    /// Its points of shock. Left out, it has none.
    pub shock: Option<At<u8>>,
    /// Whether a team of men is pinned. Left out, teams that are together are pinned if they have more shock than men
    /// and leaders.
    pub pinned: Option<bool>,
    /// The way that it faces, as a step east and north, such as `[-1, 0]` for west. Left out, it faces the enemy's
    /// edge.
    pub facing: Option<Figures>,
    /// The point at which it gave covering fire in the last phase. Left out, it gave none.
    pub covering: Option<Figures>,
    /// The damage that a vehicle has suffered. Left out, it has none.
    pub damage: Option<Vec<Harm>>,
    /// The orders of a leader or of a vehicle's commander, who has fewer once he is wounded. Left out, he has them all.
    pub orders: Option<At<u8>>,
    /// Whether its squad is carrying a boat or is afloat in one. Left out, it has no boat.
    pub boat: Option<At<Boat>>,
    /// The grenades that its squad has left. Left out, it has them all.
    pub grenades: Option<At<u8>>,
    /// Whether its section still has its anti-tank charge. Left out, it is as at set-up.
    pub charge: Option<At<bool>>,
    /// The times that its squad has been lost and has gone back to the reserve. Left out, it is 0.
    pub recycled: Option<At<u16>>,
    /// The spotting markers that sentries put on it in the last phase. Left out, it has none.
    pub markers: Option<Within<u8, 0, 127>>,
    /// The spotting markers that searchlights put on it in the last phase. Left out, it has none.
    pub beam_markers: Option<Within<u8, 0, 127>>,
    /// True accepts a unit that stands too near others, or in ground that bars it, as it may after a retreat. Left out,
    /// such a unit is refused.
    pub anyway: Option<bool>,
}

/// How a squad has a boat.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Boat {
    Carried,
    Afloat,
}

/// The effects of the damage chart that last. `halts` and `gunner_out` last through its side's next phase.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Harm {
    Halts,
    GunnerOut,
    Engine,
    Sights,
    Immobilised,
    MachineGun,
    MainGun,
}

impl Harm {
    pub const ALL: [Harm; 7] = [
        Harm::Halts,
        Harm::GunnerOut,
        Harm::Engine,
        Harm::Sights,
        Harm::Immobilised,
        Harm::MachineGun,
        Harm::MainGun,
    ];

    pub fn damage(self) -> Damage {
        match self {
            Harm::Halts => Damage::HALTED,
            Harm::GunnerOut => Damage::SILENCED,
            Harm::Engine => Damage::ENGINE,
            Harm::Sights => Damage::SIGHTS,
            Harm::Immobilised => Damage::IMMOBILE,
            Harm::MachineGun => Damage::NO_MACHINE_GUN,
            Harm::MainGun => Damage::NO_GUN,
        }
    }
}
