//! How a kind of unit weighs the ground, worked out before play.

use super::danger::Class;
use super::doctrine::Marching;
use super::heuristic::{Heuristic, POINT_VALUE, Rating};

/// The points that each passenger adds to what a vehicle loses by a hit.
const PASSENGER: i32 = 15;

/// Each is a value.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    /// What it loses by a 64th of a hit where it stops, and by one of op fire on the way.
    stake: i32,
    gauntlet: i32,
    /// The most 64ths that it fears, as the enemy has others to shoot at too.
    worst: i32,
    /// The worth of having a target, and under fire of each die of cover and each friend less in the hex.
    pub(crate) engage: i32,
    pub(crate) cover: i32,
    pub(crate) bunching: i32,
}

impl Temper {
    /// For a unit that loses so many points by a hit, and has a percentage of its usual `caution`.
    pub(crate) fn new(
        weights: &Marching,
        class: Class,
        is_transport: bool,
        stake: i32,
        caution: i32,
    ) -> Temper {
        let (usual, engage) = match class {
            Class::Squad => (weights.caution.0, weights.engage.0),
            Class::Soft => (weights.vehicle_caution.0, weights.engage.0 * i32::from(!is_transport)),
            Class::Tank => (weights.tank_caution.0, weights.tank_engage.0),
        };
        let stake = stake * usual * POINT_VALUE / 6400 * caution / 100;
        Temper {
            stake,
            gauntlet: stake * weights.gauntlet.0 / 100,
            worst: if is_transport { i32::MAX } else { weights.worst.0 * 64 / 100 },
            engage: engage * POINT_VALUE,
            cover: weights.cover.0 * POINT_VALUE,
            bunching: weights.bunching.0 * POINT_VALUE,
        }
    }

    /// For a vehicle with so many passengers.
    pub(crate) fn laden(heuristic: &Heuristic, rating: &Rating, load: u8) -> Temper {
        let stake = rating.stake + PASSENGER * i32::from(load);
        Temper::new(&heuristic.doctrine.march, rating.class, true, stake, heuristic.caution)
    }

    /// What it loses by stopping where the enemy could make so many 64ths of a hit.
    #[inline]
    pub(crate) fn fear(&self, danger: i32) -> i32 {
        danger.min(self.worst) * self.stake
    }

    /// What it loses by passing through so many 64ths of op fire.
    #[inline]
    pub(crate) fn toll(&self, risk: u8) -> i32 {
        i32::from(risk).min(self.worst) * self.gauntlet
    }
}
