//! A team's weapons, summed up before play for the questions that need no exact count of dice.

use super::roster::{Class, TeamInfo};
use crate::spec::Weapon;

#[derive(Clone, Copy, Default)]
pub(crate) struct Firepower {
    /// The close range of its main weapon, or else of its men's.
    pub close: i32,
    pub is_explosive: bool,
    crew: u8,
    /// At close range, and at the least whatever the range. A vehicle is sure of none, as it may be damaged.
    best: Dice,
    sure: Dice,
}

#[derive(Clone, Copy, Default)]
struct Dice {
    weapon: u8,
    /// For each man who does not serve the weapon.
    arm: u8,
}

fn dice_at_any_range(weapon: &Weapon) -> u8 {
    if weapon.range.is_some() { 0 } else { weapon.far_dice.unwrap_or(weapon.dice).0.min(weapon.dice.0) }
}

impl Firepower {
    pub(super) fn new(info: &TeamInfo) -> Firepower {
        let dice = |of: fn(&Weapon) -> u8| Dice {
            weapon: of(&info.weapon),
            arm: if info.weapon.explosive { 0 } else { of(&info.arm) },
        };
        let is_vehicle = matches!(info.class, Class::Tank | Class::Car);
        Firepower {
            close: if info.weapon.dice.0 > 0 { info.weapon.close.0 } else { info.arm.close.0 },
            is_explosive: info.weapon.explosive,
            crew: info.crew,
            best: dice(|weapon| weapon.dice.0),
            sure: if is_vehicle { Dice::default() } else { dice(dice_at_any_range) },
        }
    }

    #[inline]
    fn count(&self, dice: Dice, men: u8) -> i32 {
        i32::from(dice.weapon) + i32::from(men.saturating_sub(self.crew)) * i32::from(dice.arm)
    }

    /// Its dice at close range with so many men, were its crew whole.
    #[inline]
    pub fn dice(&self, men: u8) -> i32 {
        self.count(self.best, men)
    }

    /// It has no fewer dice than this with so many men, at any range.
    #[inline]
    pub fn sure_dice(&self, men: u8) -> i32 {
        if men > 1 { self.count(self.sure, men) } else { 0 }
    }
}
