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
    /// The hands, from 1, with which that side has kept the phase by two sixes or more.
    pub(super) repeating: Option<Vec<At<usize>>>,
    /// What objectives have paid turn by turn: the first side's VP less the second's.
    pub(super) turn_vp: Option<At<i32>>,
    /// It has started to rain.
    pub(super) rain: Option<bool>,
    /// Aircraft passed in the last phase, so nobody moves in the next.
    pub(super) aircraft: Option<bool>,
    /// The buildings that burn, by their ids among the table's features.
    pub(super) burning: Option<Vec<Name>>,
    /// By the id of each side.
    #[serde(default)]
    pub(super) sides: Keyed<SideLine>,
    /// How far the night has come.
    pub(super) night: Option<NightSpec>,
    /// The first side's boats. Those that neither lie on the ground nor are with a squad are in reserve.
    pub(super) boats: Option<At<BoatsSpec>>,
    /// By the id of each jump-off point. Those that a player places are `SIDE_edge_1` and so on.
    #[serde(default)]
    pub(super) jump_off: Keyed<PointLine>,
    /// The side that holds each objective, or `none`.
    #[serde(default)]
    pub(super) objectives: Keyed<Name>,
    /// By the id of each team, vehicle and leader on foot.
    #[serde(default)]
    pub(super) units: Keyed<UnitLine>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct SideLine {
    /// Its Force Morale.
    pub morale: Option<At<i32>>,
    /// Its points towards Chain of Command dice, with those of any whole dice.
    pub chain: Option<Within<i32, 0, 1_000_000>>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct NightSpec {
    /// The turns that have brought the dawn nearer. Left out, all have.
    pub natural_turns: Option<At<u16>>,
    /// Whether the alarm has sounded. Left out, it has if more is said of it or the second side has brought a unit on.
    pub alarm: Option<At<bool>>,
    /// What raised it. It is only reported.
    pub alarm_cause: Option<Alarm>,
    /// The phase in which it sounded.
    pub alarm_phase: Option<At<u16>>,
    /// The squads that were then across the river. It is only reported.
    pub squads_across_at_alarm: Option<At<u32>>,
    /// The phase after which light came. It is only reported.
    pub dawn_phase: Option<At<u16>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct BoatsSpec {
    /// The point of each that lies on the ground.
    #[serde(default)]
    pub lying: Vec<Figures>,
    /// How many have been sunk. It is only reported, as a sunk boat goes back to the reserve.
    pub sunk: Option<At<i32>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct PointLine {
    /// Where it is.
    pub at: Option<Figures>,
    /// It has been captured or given up.
    pub lost: Option<bool>,
}

/// A unit has one of `at`, `with`, `reserve`, `exit` and `steps = 0`.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct UnitLine {
    /// Where a team, a vehicle or a senior leader who is alone stands.
    pub at: Option<Figures>,
    /// The team that a leader is with.
    pub with: Option<Name>,
    /// It waits to come on.
    pub reserve: Option<bool>,
    /// The exit by which it has left the table.
    pub exit: Option<Name>,
    /// A team's men, without its leaders. A vehicle or a leader has 1, and a unit that is lost has 0.
    pub steps: Option<At<u8>>,
    /// Its points of shock.
    pub shock: Option<At<u8>>,
    /// Left out, teams that are together are pinned if they have more shock than men and leaders.
    pub pinned: Option<bool>,
    /// The way that it faces, as a step east and north. Left out, it faces the enemy's edge.
    pub facing: Option<Figures>,
    /// The point at which it gave covering fire in the last phase.
    pub covering: Option<Figures>,
    /// What a vehicle has suffered.
    pub damage: Option<Vec<Harm>>,
    /// Those of a leader or of a vehicle's commander, who has fewer once he is wounded.
    pub orders: Option<At<u8>>,
    /// Its squad's boat.
    pub boat: Option<At<Boat>>,
    /// Those that its squad has left.
    pub grenades: Option<At<u8>>,
    /// Whether its section still has its anti-tank charge.
    pub charge: Option<At<bool>>,
    /// The times that its squad has been lost and has gone back to the reserve.
    pub recycled: Option<At<u16>>,
    /// The spotting markers that sentries put on it in the last phase.
    pub markers: Option<Within<u8, 0, 127>>,
    /// Those that searchlights did.
    pub beam_markers: Option<Within<u8, 0, 127>>,
    /// It does stand among other units or in ground that bars it, as it may after a retreat.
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
