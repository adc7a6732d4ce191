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

/// Figures by cover, each for a target in Move Mode, in Fire Mode and dug in.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Postures {
    /// Three figures for a target with no cover at all: in Move Mode, in Fire Mode and dug in.
    pub billiard_table: [i8; 3],
    /// Three figures for a target in the open: in Move Mode, in Fire Mode and dug in.
    pub open: [i8; 3],
    /// Three figures for a target in partly protective terrain: in Move Mode, in Fire Mode and dug in.
    pub partly_protective: [i8; 3],
    /// Three figures for a target in protective terrain: in Move Mode, in Fire Mode and dug in.
    pub protective: [i8; 3],
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct RangeShifts {
    /// The shift for platoons, in bands of hexes.
    pub infantry: Bands<i8>,
    /// The shift for machine guns, anti-tank guns, tanks, carriers and trucks, in bands of hexes.
    pub low_trajectory: Bands<i8>,
    /// The shift for infantry guns and self-propelled guns, in bands of hexes.
    pub high_trajectory: Bands<i8>,
    /// The shift for mortars, in bands of hexes.
    pub mortar: Bands<i8>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct FireChart {
    /// The dice that are rolled on the Fire Table.
    pub dice: Roll,
    /// The rows, in bands of fire strength. Each lists the lowest roll for a morale check, for 1 step lost, for 2 and
    /// so on. Write 0 for a dash.
    pub table: Bands<Vec<u8>>,
    /// The shifts for the cover and posture of a spotted target.
    pub spotted: Postures,
    /// The shifts for the cover and posture of a target that a low-trajectory firer has not spotted.
    pub unspotted: Postures,
    /// The shifts for the cover and posture of vehicles under point fire.
    pub vehicles: Postures,
    /// The shifts for range in area fire, by kind of firer.
    pub range: RangeShifts,
    /// The shift for the target's size, in bands of the steps that the fire can harm. A negative one does not count
    /// against fire that has spotted its target.
    pub stacking: Bands<i8>,
    /// The shift for fire that enters the hex through hexsides that are not neighbours.
    pub cross_fire: i8,
    /// The shift against a target that is moving by road.
    pub road_movement: i8,
    /// The shift at night, against a hex that is not illuminated.
    pub night: i8,
    /// The shift in twilight, or against an illuminated hex.
    pub dim_light: i8,
    /// The shift when every unit in the target is suppressed or paralyzed.
    pub target_shaken: i8,
    /// The shift for low-trajectory area fire at a hex that has armour in it.
    pub armour_in_hex: i8,
    /// The shift when any firer is suppressed.
    pub firer_shaken: i8,
    /// The shift for being under continuous artillery fire. It counts once for the firer's hex and once for the
    /// target's.
    pub barrage_zone: i8,
    /// The shift for smoke. It counts once for the firer's hex and once for the target's.
    pub smoke: i8,
    /// The shift for an assault that includes engineers.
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
    /// The dice that each firer rolls.
    pub dice: Roll,
    /// The lowest modified roll that destroys a step.
    pub destroys_on: u8,
    /// What is added to the roll, in bands of the firer's `gun` less the target's best `defence`. Below the first band
    /// there is no shot.
    pub differential: Bands<i8>,
    /// What is added to the roll, in bands of range in hexes.
    pub hexes: Bands<i8>,
    /// What is added to the roll at up to half the printed range.
    pub close_range: i8,
    /// What is added to the roll beyond close range, up to the printed range.
    pub normal_range: i8,
    /// What is added to the roll beyond the printed range.
    pub long_range: i8,
    /// What is added to the roll for the target's cover and posture.
    pub cover: Postures,
    /// What is added to the roll when the target is in darkness, smoke or shellfire.
    pub obscured: i8,
    /// What is added to the roll when the firer is suppressed.
    pub firer_shaken: i8,
    /// What is added to the roll when the target is moving by road.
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
    /// How point fire is rolled: once on the Fire Table for all the firers, as in v4, or once for each firer, as in
    /// v3.1.
    pub method: PointFire,
    /// The chart for the method `per_firer`. Its built-in figures are estimates, as we lack the v3.1 table.
    pub per_firer: PerFirerChart,
    /// The strength on the Fire Table, in bands of firing steps.
    pub strength: Bands<u8>,
    /// The shift, in bands of the weakest `gun` less the target's best `defence`. Below the first band there is no
    /// shot.
    pub differential: Bands<i8>,
    /// The shift at up to half the printed range.
    pub close_range: i8,
    /// The shift beyond close range, up to the printed range.
    pub normal_range: i8,
    /// The shift beyond the printed range.
    pub long_range: i8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MoraleChart {
    /// The dice of a morale check.
    pub dice: Roll,
    /// The columns, in bands of morale. Each lists the lowest roll for suppression, retreat, paralysis and surrender.
    /// Write 0 for a dash.
    pub table: Bands<Vec<u8>>,
    /// What is added to battalion morale, in bands of the steps that one fire takes from a hex.
    pub battalion: Bands<u8>,
    /// What is added to the morale of a unit that is dug in.
    pub dug_in: i8,
    /// What is added to morale in partly protective or protective terrain.
    pub cover: i8,
    /// What is added to morale when friendly armour is in the hex.
    pub armour_in_hex: i8,
    /// What is added to morale at night.
    pub night: i8,
    /// What is added to the morale of a paralyzed unit.
    pub paralyzed: i8,
    /// What is added to morale under a barrage, or under fire that has no low-trajectory firer.
    pub plunging_fire: i8,
    /// What is added to morale under a barrage, or in a hex that is under continuous artillery fire.
    pub barrage_zone: i8,
    /// What is added to morale under cross fire.
    pub cross_fire: i8,
    /// What is added to the morale of a unit that is unassigned, which means that its orders have ended.
    pub unassigned: i8,
    /// How many hexes a retreat goes, from 1 to 8.
    pub retreat_hexes: At<u8>,
    /// The steps that a stack loses when it retreats.
    pub retreat_steps: u8,
    /// A stack surrenders only with an enemy within this many hexes. Otherwise it is paralyzed.
    pub surrender_range: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SpottingChart {
    /// The rungs of the ladder: 1 to 32 spotting ranges in hexes, in rising order.
    pub ladder: At<Vec<u8>>,
    /// The range on the ladder at which troops and anti-tank guns start, in hexes.
    pub troops: At<u8>,
    /// The range on the ladder at which infantry guns start, in hexes.
    pub infantry_guns: At<u8>,
    /// The range on the ladder at which vehicles start, in hexes.
    pub vehicles: At<u8>,
    /// The rungs added for a target that has fired.
    pub fired: i8,
    /// The rungs added for a target that is moving by road.
    pub road_movement: i8,
    /// The rungs added for a target whose cover is `billiard_table`.
    pub billiard_table: i8,
    /// The rungs added for a target in Move Mode.
    pub move_mode: i8,
    /// The rungs added when the firer is dug in.
    pub firer_dug_in: i8,
    /// The rungs added for a target in partly protective or protective terrain.
    pub cover: i8,
    /// The rungs added for a target that is dug in.
    pub dug_in: i8,
    /// The rungs added in twilight, or for an illuminated target.
    pub dim_light: i8,
    /// The rungs added at night, for a target that is not illuminated.
    pub night: i8,
    /// The rungs added for smoke. They count once for the firer's hex and once for the target's.
    pub smoke: i8,
    /// The rungs added for continuous artillery fire. They count once for the firer's hex and once for the target's.
    pub barrage_zone: i8,
    /// The rungs added for being suppressed or paralyzed. They count once for the firer and once for the target.
    pub shaken: i8,
    /// How far away a hex that is not illuminated can be seen at night, in hexes.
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
    /// The lowest roll of two dice with which a platoon destroys a vehicle in its own hex, in an assault.
    pub at_roll_same_hex: u8,
    /// The lowest roll of two dice with which a platoon destroys a vehicle in the next hex.
    pub at_roll_adjacent: u8,
    /// What is added to an AT roll when the vehicle's hex is partly protective or protective.
    pub at_roll_cover: i8,
    /// What is added to an AT roll when the vehicle shares its hex with a platoon, or the attacker is suppressed.
    pub at_roll_escorted_or_shaken: i8,
    /// The most rounds in an assault. One that is still undecided has failed.
    pub rounds: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Movement {
    /// The whole movement points added for crossing a contour off the road.
    pub contour: At<u8>,
    /// The most steps in one hex.
    pub stack_steps: At<u8>,
    /// The most vehicles in one hex.
    pub stack_vehicles: At<u8>,
    /// The percentage of its movement allowance that a unit has at night.
    pub night_allowance_percent: At<u8>,
}

/// The cost of a hex by each means. One that is left out is prohibited.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Costs {
    /// The movement points for a hex on foot, such as `1` or `"1/2"`. Left out, it is prohibited.
    pub foot: Option<Points>,
    /// The movement points for a hex on tracks. Left out, it is prohibited.
    pub track: Option<Points>,
    /// The movement points for a hex on wheels. Left out, it is prohibited.
    pub wheel: Option<Points>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Mines {
    /// The fire strength with which a minefield attacks what enters it.
    pub strength: u8,
    /// The lowest roll of two dice with which a minefield destroys a vehicle.
    pub vehicle_kill: u8,
    /// The actions that platoons must spend next to a minefield to clear it.
    pub breach_actions: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ArtilleryChart {
    /// The dice that are rolled on the adjustment table.
    pub dice: Roll,
    /// What each calibre's shells do, by id.
    pub calibres: Keyed<Calibre>,
    /// The adjustment table, by nation and then in bands of the observer's range in hexes. Each row lists the lowest
    /// roll for scatter, a bad shoot and a good shoot. A lower roll is no shoot.
    pub adjustment: At<Keyed<Bands<Vec<u8>>>>,
    /// The radius that one battery's fire attacks, in hexes.
    pub zone_radius: At<u8>,
    /// The radius that a battalion's fire attacks, in hexes.
    pub battalion_radius: At<u8>,
    /// The radius that an illumination round lights, in hexes.
    pub illum_radius: At<u8>,
    /// How many rows farther down the adjustment table a mission rolls at night.
    pub night_rows: u8,
    /// The turns for which smoke lasts.
    pub smoke_turns: u8,
    /// Mortar smoke, and all illumination, scatter on a die of this or less.
    pub marker_scatter: u8,
    /// The rounds that a battery uses for fast fire.
    pub fast_ammunition: At<u8>,
    /// The strength of fast fire, as a percentage of the usual.
    pub fast_strength_percent: u16,
    /// What fast fire adds to its rolls against vehicles.
    pub fast_vehicle_bonus: i8,
    /// The rounds that a battery uses for continuous fire, which lasts the turn.
    pub continuous_ammunition: At<u8>,
    /// The most missions that one platoon, machine gun or tower calls in a turn. Left out, there is no limit.
    pub observer_missions: Option<At<u8>>,
    /// The most barrages of one side that attack a hex in a turn. The preparation does not count. Left out, there is no
    /// limit.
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
    /// The fire strength of a good shoot.
    pub good: u8,
    /// The fire strength of a bad shoot.
    pub bad: u8,
    /// The lowest roll of two dice with which a good shoot destroys a vehicle.
    pub vehicle_kill: u8,
}
