//! The charts as the files give them. The built-in charts file explains each figure.

use super::{Bands, Keyed, Points};
use sandtable_input::{At, Result, Roll};
use schemars::JsonSchema;
use serde::Deserialize;

/// How well a hex protects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    BilliardTable,
    #[default]
    Open,
    PartlyProtective,
    Protective,
}

impl Cover {
    #[inline]
    pub fn shelters(self) -> bool {
        self >= Cover::PartlyProtective
    }
}

/// By cover: the shifts for Move Mode, Fire Mode and dug in.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Postures {
    pub billiard_table: [i8; 3],
    pub open: [i8; 3],
    pub partly_protective: [i8; 3],
    pub protective: [i8; 3],
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct RangeShifts {
    pub infantry: Bands<i8>,
    pub low_trajectory: Bands<i8>,
    pub high_trajectory: Bands<i8>,
    pub mortar: Bands<i8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct FireChart {
    pub dice: Roll,
    /// By strength: the lowest roll for a morale check, 1 step, 2 steps and so on. 0 is a dash.
    pub table: Bands<Vec<u8>>,
    pub spotted: Postures,
    pub unspotted: Postures,
    pub vehicles: Postures,
    pub range: RangeShifts,
    pub stacking: Bands<i8>,
    pub cross_fire: i8,
    pub road_movement: i8,
    pub night: i8,
    pub dim_light: i8,
    pub target_shaken: i8,
    pub armour_in_hex: i8,
    pub firer_shaken: i8,
    pub barrage_zone: i8,
    pub smoke: i8,
    pub engineers: i8,
}

/// How guns fire at vehicles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PointFire {
    /// As in v4: one roll on the Fire Table for all the firers.
    FireTable,
    /// As in v3.1: a roll for each firer.
    PerFirer,
}

/// Each figure but `destroys_on` is added to the roll.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PerFirerChart {
    pub dice: Roll,
    pub destroys_on: u8,
    /// By gun minus best defence. Below the first band there is no shot.
    pub differential: Bands<i8>,
    /// By range in hexes.
    pub hexes: Bands<i8>,
    pub close_range: i8,
    pub normal_range: i8,
    pub long_range: i8,
    /// By the target's cover: in Move Mode, in Fire Mode, and dug in.
    pub cover: Postures,
    /// The target is in darkness, smoke or shellfire.
    pub obscured: i8,
    pub firer_shaken: i8,
    pub road_movement: i8,
}

impl PointFireChart {
    /// The least that a gun less its target's defence may be.
    #[inline]
    pub fn least_differential(&self) -> i32 {
        match self.method {
            PointFire::FireTable => self.differential.start(0),
            PointFire::PerFirer => self.per_firer.differential.start(0),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PointFireChart {
    pub method: PointFire,
    pub per_firer: PerFirerChart,
    pub strength: Bands<u8>,
    pub differential: Bands<i8>,
    pub close_range: i8,
    pub normal_range: i8,
    pub long_range: i8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MoraleChart {
    pub dice: Roll,
    /// By morale: the lowest roll for suppression, retreat, paralysis and surrender. 0 is a dash.
    pub table: Bands<Vec<u8>>,
    pub battalion: Bands<u8>,
    pub dug_in: i8,
    pub cover: i8,
    pub armour_in_hex: i8,
    pub night: i8,
    pub paralyzed: i8,
    pub plunging_fire: i8,
    pub barrage_zone: i8,
    pub cross_fire: i8,
    pub unassigned: i8,
    pub retreat_hexes: At<u8>,
    pub retreat_steps: u8,
    pub surrender_range: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SpottingChart {
    pub ladder: At<Vec<u8>>,
    pub troops: At<u8>,
    pub infantry_guns: At<u8>,
    pub vehicles: At<u8>,
    pub fired: i8,
    pub road_movement: i8,
    pub billiard_table: i8,
    pub move_mode: i8,
    pub firer_dug_in: i8,
    pub cover: i8,
    pub dug_in: i8,
    pub dim_light: i8,
    pub night: i8,
    pub smoke: i8,
    pub barrage_zone: i8,
    pub shaken: i8,
    pub night_visibility: At<u8>,
}

impl SpottingChart {
    pub fn check_ladder(&self) -> Result<()> {
        let is_ladder = (1..=32).contains(&self.ladder.len()) && self.ladder.is_sorted();
        self.ladder.place.require(is_ladder, "the ladder must list 1 to 32 ranges in rising order")
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CloseCombat {
    pub at_roll_same_hex: u8,
    pub at_roll_adjacent: u8,
    pub at_roll_cover: i8,
    pub at_roll_escorted_or_shaken: i8,
    pub rounds: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Movement {
    /// Whole points added for crossing a contour off the road.
    pub contour: At<u8>,
    pub stack_steps: At<u8>,
    pub stack_vehicles: At<u8>,
    pub night_allowance_percent: At<u8>,
}

/// The cost of a hex by each means. One that is left out is prohibited.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Costs {
    pub foot: Option<Points>,
    pub track: Option<Points>,
    pub wheel: Option<Points>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Mines {
    pub strength: u8,
    pub vehicle_kill: u8,
    pub breach_actions: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ArtilleryChart {
    /// For the adjustment table.
    pub dice: Roll,
    pub calibres: Keyed<Calibre>,
    /// By national line, then the observer's range: the lowest roll for scatter, a bad shoot and a good shoot.
    pub adjustment: At<Keyed<Bands<Vec<u8>>>>,
    pub zone_radius: At<u8>,
    pub battalion_radius: At<u8>,
    pub illum_radius: At<u8>,
    pub night_rows: u8,
    pub smoke_turns: u8,
    pub marker_scatter: u8,
    pub fast_ammunition: At<u8>,
    pub fast_strength_percent: u16,
    pub fast_vehicle_bonus: i8,
    pub continuous_ammunition: At<u8>,
    /// The most missions that one observer calls in a turn. Left out, there is no limit.
    pub observer_missions: Option<At<u8>>,
    /// The most barrages of one side that attack a hex in a turn. Left out, there is no limit.
    pub overlapping_barrages: Option<At<u8>>,
}

impl ArtilleryChart {
    #[inline]
    pub fn most_missions(&self) -> usize {
        self.observer_missions.as_ref().map_or(usize::MAX, |most| most.value.into())
    }

    #[inline]
    pub fn most_barrages(&self) -> usize {
        self.overlapping_barrages.as_ref().map_or(usize::MAX, |most| most.value.into())
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Calibre {
    pub good: u8,
    pub bad: u8,
    pub vehicle_kill: u8,
}
