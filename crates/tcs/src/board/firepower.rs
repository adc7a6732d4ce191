//! What counters and charts bring to area fire, worked out ahead so that a shot is a few look-ups.

use super::Bearing;
use super::charts::Trajectory;
use crate::conditions::{OfUnit, when};
use crate::spec::{Class, Cover, FireChart};
use crate::state::{Marks, Status};
use bitflags::bitflags;

bitflags! {
    /// What is true of any one of a volley's firers.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Firers: u8 {
        const IN_SMOKE = Marks::SMOKE.bits();
        const IN_BARRAGE = Marks::BARRAGE.bits();
        const INFANTRY = 4;
        const SHAKEN = Status::SHAKEN.bits() as u8;
        const LOW = 16;
        /// Low trajectory, at a target that it has not spotted.
        const BLIND = 32;
    }
}

/// A counter's strength in area fire, in parts.
#[derive(Clone, Copy, Debug)]
pub struct Firepower {
    /// Troops fire at their printed strength, and all others at that for each step.
    fixed: u8,
    for_each_step: u8,
    /// With fewer steps than this, it fires at half.
    halved_under: u8,
    pub firers: Firers,
}

impl Firepower {
    /// `is_whole_at` is the steps of a weapon that fires at half once it is reduced, if that ruling is in force.
    pub fn new(class: Class, trajectory: Trajectory, fire: u8, is_whole_at: Option<u8>) -> Firepower {
        let is_crewed = !class.is_gun() && !class.is_vehicle();
        let mut firers = Firers::empty();
        firers.set(Firers::INFANTRY, class == Class::Infantry);
        firers.set(Firers::LOW, matches!(trajectory, Trajectory::Infantry | Trajectory::Low));
        Firepower {
            fixed: if is_crewed { fire } else { 0 },
            for_each_step: if is_crewed { 0 } else { fire },
            halved_under: is_whole_at.filter(|_| is_crewed && class != Class::Infantry).unwrap_or(0),
            firers,
        }
    }

    /// Infantry add their steps at range 0, and half of them at 1.
    #[inline]
    pub fn strength(self, steps: u8, range: u32) -> u32 {
        let printed = u32::from(self.fixed) + u32::from(self.for_each_step) * u32::from(steps);
        if range <= 1 && self.firers.contains(Firers::INFANTRY) {
            printed + ((u32::from(steps) + range) >> range)
        } else if steps < self.halved_under {
            printed.div_ceil(2)
        } else {
            printed
        }
    }
}

/// The shifts of the Fire Table, summed for each state of the firers and of the target.
#[derive(Debug)]
pub struct AreaShifts {
    /// By [`Firers`].
    firers: [i16; 64],
    /// By the set of bearings from which fire enters.
    bearings: [i8; 1 << 12],
    /// By whether the fire is blind, then by cover and the target's set of postures, with [`OfUnit::STEADY`].
    postures: [[[i16; 32]; 4]; 2],
    /// By whether it is blind, then by steps. Only blind fire is the worse for a small stack.
    stacking: [[i8; 256]; 2],
}

impl AreaShifts {
    /// `postures` is for spotted targets, and then for the rest.
    pub fn new(chart: &FireChart, postures: [[[i8; 16]; 4]; 2], stacking: [i8; 256]) -> AreaShifts {
        use std::array::from_fn;
        let of_firers = |bits: usize| {
            let firers = Firers::from_bits_retain(bits as u8);
            when(firers.contains(Firers::SHAKEN), chart.firer_shaken)
                + when(firers.contains(Firers::IN_SMOKE), chart.smoke)
                + when(firers.contains(Firers::IN_BARRAGE), chart.barrage_zone)
        };
        let with_morale = |shifts: [i8; 16]| {
            let all_shaken = |set: usize| when(set as u8 & OfUnit::STEADY == 0, chart.target_shaken);
            from_fn(|set| i16::from(shifts[set % 16]) + all_shaken(set) as i16)
        };
        AreaShifts {
            firers: from_fn(|bits| of_firers(bits) as i16),
            bearings: from_fn(|set| when(Bearing::any_cross(set as u16), chart.cross_fire) as i8),
            postures: postures.map(|by_cover| by_cover.map(with_morale)),
            stacking: [stacking.map(|shift| shift.max(0)), stacking],
        }
    }

    /// For the firers' own state, and for cross fire.
    #[inline]
    pub fn of_firers(&self, firers: Firers, bearings: u16) -> i32 {
        i32::from(self.firers[usize::from(firers.bits() % 64)])
            + i32::from(self.bearings[usize::from(bearings % (1 << 12))])
    }

    /// For the target's cover and worst posture, and for its being shaken.
    #[inline]
    pub fn of_postures(&self, is_blind: bool, cover: Cover, postures: u8) -> i32 {
        self.postures[usize::from(is_blind)][cover as usize][usize::from(postures % 32)].into()
    }

    /// For the target's size.
    #[inline]
    pub fn of_steps(&self, is_blind: bool, steps: u32) -> i32 {
        self.stacking[usize::from(is_blind)][steps.min(255) as usize].into()
    }
}
