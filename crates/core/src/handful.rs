//! Dice that are thrown together, and of which only the counts matter.

use crate::Dice;

/// Up to 255 dice. Byte `n` counts those that show `n` or more.
#[derive(Clone, Copy, Debug)]
pub struct Handful(u64);

const fn one_die(face: usize) -> u64 {
    0x0101_0101_0101_0101 >> (8 * (7 - face))
}

/// Each throw of two dice, as [`Dice::one_of_36`] numbers them.
const PAIRS: [u64; 36] = {
    let mut pairs = [0; 36];
    let mut throw = 0;
    while throw < 36 {
        pairs[throw] = one_die(throw / 6 + 1) + one_die(throw % 6 + 1);
        throw += 1;
    }
    pairs
};

impl Handful {
    /// Throws `count` dice, two to a draw.
    #[inline]
    pub fn roll(dice: &mut Dice, count: u8) -> Handful {
        let mut counts = 0;
        for _ in 0..count / 2 {
            counts += PAIRS[usize::from(dice.one_of_36())];
        }
        if count % 2 == 1 {
            counts += one_die(dice.die().into());
        }
        Handful(counts)
    }

    /// How many show `needs` or more.
    #[inline]
    pub fn successes(self, needs: u8) -> u8 {
        (self.0 >> (8 * needs.min(7))) as u8
    }

    /// How many show each face.
    #[inline]
    pub fn faces(self) -> [u8; 6] {
        let [_, faces @ .., _] = (self.0 - (self.0 >> 8)).to_le_bytes();
        faces
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlayoutKey;

    #[test]
    fn a_handful_counts_as_its_dice_do_one_by_one() {
        let mut source = PlayoutKey::new(1, 0).dice(0, 0);
        let mut scripted = source.clone();
        for count in 0..=u8::MAX {
            let dice: Vec<u8> = (0..count).map(|_| source.die()).collect();
            let those = |is_one: &dyn Fn(u8) -> bool| dice.iter().filter(|&&die| is_one(die)).count() as u8;
            scripted.script(&dice);
            let handful = Handful::roll(&mut scripted, count);
            assert_eq!(handful.faces(), [1, 2, 3, 4, 5, 6].map(|face| those(&|die| die == face)));
            assert!((0..=8).all(|needs| handful.successes(needs) == those(&|die| die >= needs)));
        }
    }
}
