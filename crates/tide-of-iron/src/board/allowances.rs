//! The movement points of each profile at each pace, in sixths.

use super::{POINT, Profile, Traits};
use crate::spec::Spec;

/// The sixths of a point that a move may spend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub(crate) whole: u16,
    /// What is left of that once it is slowed.
    pub(crate) slowed: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowances {
    pub(crate) advance: Allowance,
    /// Of an advance by a unit that may use Double Time, which does nothing for a vehicle.
    pub(crate) double_time: Allowance,
    /// As part of fire and movement, or of an assault.
    pub(crate) fighting: Allowance,
}

impl Allowances {
    pub(crate) fn new(spec: &Spec, profile: &Profile) -> Allowances {
        let allowance = |points: u8| {
            let slowed = u16::from(points) * u16::from(spec.roads.slowed_percent.0) / 100;
            Allowance { whole: u16::from(points) * POINT, slowed: slowed * POINT }
        };
        let movement = &spec.movement;
        let (bonus, penalty) = match profile.is(Traits::VEHICLE) {
            true => (0, movement.vehicle_attacking.0),
            false => (movement.double_time.0, movement.squad_attacking.0),
        };
        Allowances {
            advance: allowance(profile.movement),
            double_time: allowance(profile.movement + bonus),
            fighting: allowance(profile.movement.saturating_sub(penalty)),
        }
    }
}
