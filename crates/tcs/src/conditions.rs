//! The charts' small modifiers, summed ahead of time for each state that a unit or a hex can be in.

use super::board::{Charts, Light};
use super::spec::Cover;
use super::state::{Marks, Status};

/// A shift that applies only on a condition.
#[inline]
pub fn when(condition: bool, shift: i8) -> i32 {
    std::hint::select_unpredictable(condition, shift.into(), 0)
}

/// What a unit's mode and state do.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct OfUnit {
    /// Rungs of the spotting ladder, as a target and as a firer.
    pub seen: i16,
    pub seeing: i16,
    /// One bit for Move Mode, Fire Mode, dug in or dug in late, and [`OfUnit::STEADY`].
    pub posture: u8,
}

impl OfUnit {
    pub const STEADY: u8 = 16;
}

/// What light, smoke and shellfire on a hex do.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct OfHex {
    /// Rungs of the spotting ladder, for a target and for a firer in it.
    pub seen: i16,
    pub seeing: i16,
    /// The shift for fire into it.
    pub shift: i16,
    /// How far away it can be seen from.
    pub visibility: u8,
}

#[derive(Clone, Debug)]
pub struct Conditions {
    units: [OfUnit; 32],
    hexes: [OfHex; 8],
    /// By cover: rungs of the spotting ladder.
    covers: [i8; 4],
}

impl Conditions {
    pub fn new(charts: &Charts) -> Conditions {
        let chart = &charts.spotting;
        let unit = |bits: usize| {
            let [moving, dug_in, fired, shaken, shallow] =
                [Status::MOVING, Status::DUG_IN, Status::FIRED, Status::SHAKEN, Status::SHALLOW]
                    .map(|flag| bits as u16 & flag.bits() != 0);
            OfUnit {
                seen: (when(moving, chart.move_mode)
                    + when(dug_in, chart.dug_in)
                    + when(fired, chart.fired)
                    + when(shaken, chart.shaken)) as i16,
                seeing: (when(dug_in, chart.firer_dug_in) + when(shaken, chart.shaken)) as i16,
                posture: if moving { 1 } else { 2 << (u8::from(dug_in) + u8::from(dug_in && shallow)) }
                    | if shaken { 0 } else { OfUnit::STEADY },
            }
        };
        let covers = [chart.billiard_table, 0, chart.cover, chart.cover];
        Conditions { units: std::array::from_fn(unit), hexes: Default::default(), covers }
    }

    /// `visibility` is the weather's. At night an illuminated hex is as at twilight.
    pub fn set_light(&mut self, charts: &Charts, light: Light, visibility: u8) {
        let spotting = &charts.spotting;
        let fire = &charts.fire;
        self.hexes = std::array::from_fn(|bits| {
            let [smoke, barrage, lit] =
                [Marks::SMOKE, Marks::BARRAGE, Marks::LIT].map(|flag| bits as u8 & flag.bits() != 0);
            let dark = light == Light::Night && !lit;
            let dim = light != Light::Day && !dark;
            let obscured = when(smoke, spotting.smoke) + when(barrage, spotting.barrage_zone);
            OfHex {
                seen: (obscured + when(dark, spotting.night) + when(dim, spotting.dim_light)) as i16,
                seeing: obscured as i16,
                shift: (when(smoke, fire.smoke)
                    + when(barrage, fire.barrage_zone)
                    + when(dark, fire.night)
                    + when(dim, fire.dim_light)) as i16,
                visibility: if dark { visibility.min(*spotting.night_visibility) } else { visibility },
            }
        });
    }

    #[inline]
    pub fn of_unit(&self, status: Status) -> &OfUnit {
        &self.units[usize::from(status.bits() % 32)]
    }

    #[inline]
    pub fn of_hex(&self, marks: Marks) -> &OfHex {
        &self.hexes[usize::from(marks.bits() % 8)]
    }

    #[inline]
    pub fn of_cover(&self, cover: Cover) -> i32 {
        self.covers[cover as usize].into()
    }
}
