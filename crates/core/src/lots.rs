//! Breaking ties by a player's dice.

use crate::Dice;

/// A lot for every number, from one roll. Things that are otherwise equal go by their lots, and so not by their
/// order in a file or their direction on the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lots(u32);

impl Lots {
    /// How many different lots there are.
    pub const COUNT: i32 = 256;

    /// New lots for everything.
    #[inline]
    pub fn draw(dice: &mut Dice) -> Lots {
        Lots(dice.below(u32::MAX))
    }

    /// A worth with a number's lot under it, so that no two are equal by an accident of the files or the map.
    #[inline]
    pub fn under(self, worth: i32, number: usize) -> i32 {
        Lots::COUNT * worth + self.of(number)
    }

    /// The lot of a number, from 0 to 255.
    #[inline]
    pub fn of(self, number: usize) -> i32 {
        let mixed = (self.0 ^ number as u32).wrapping_mul(0x9e37_79b1);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlayoutKey;

    #[test]
    fn each_of_some_numbers_is_as_likely_to_have_the_highest_lot() {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        let numbers = [100, 101, 117, 118];
        let mut wins = [0i32; 4];
        for _ in 0..8000 {
            let lots = Lots::draw(&mut dice);
            wins[(0..4).max_by_key(|&at| lots.of(numbers[at])).unwrap()] += 1;
        }
        assert!(wins.iter().all(|won| (won - 2000).abs() < 150), "{wins:?}");
    }
}
