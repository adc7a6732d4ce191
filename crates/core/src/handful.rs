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

/// Each throw of three dice, as [`Dice::digits`] numbers them.
const TRIPLES: [u64; 216] = {
    let mut triples = [0; 216];
    let mut throw = 0;
    while throw < 216 {
        triples[throw] = PAIRS[throw / 6] + one_die(throw % 6 + 1);
        throw += 1;
    }
    triples
};

/// The counts of up to nine dice. Those that are not thrown read as ones, and are taken off again.
#[inline]
fn one_draw(dice: &mut Dice, count: u8) -> u64 {
    let digits = dice.digits(count);
    let triples = [digits % 216, digits / 216 % 216, digits / 216 / 216];
    let counts: u64 = triples.into_iter().map(|triple| TRIPLES[triple as usize]).sum();
    counts - u64::from(9 - count) * one_die(1)
}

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

    /// As [`Handful::roll`], but nine to a draw. It is quicker, and takes other dice from the same stream.
    #[inline]
    pub fn roll_by_nines(dice: &mut Dice, count: u8) -> Handful {
        let mut counts = 0;
        let mut left = count;
        while left > 0 {
            let drawn = left.min(9);
            counts += one_draw(dice, drawn);
            left -= drawn;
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
            for roll in [Handful::roll, Handful::roll_by_nines] {
                scripted.script(&dice);
                let handful = roll(&mut scripted, count);
                assert_eq!(handful.faces(), [1, 2, 3, 4, 5, 6].map(|face| those(&|die| die == face)));
                assert!((0..=8).all(|needs| handful.successes(needs) == those(&|die| die >= needs)));
            }
        }
    }

    #[test]
    fn each_face_is_as_likely_as_any_other_in_a_draw_of_any_size() {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        for count in 1..=10 {
            let mut seen = [0.0; 6];
            for _ in 0..6000 {
                let faces = Handful::roll_by_nines(&mut dice, count).faces();
                seen.iter_mut().zip(faces).for_each(|(seen, shown)| *seen += f64::from(shown));
            }
            let expected = 1000.0 * f64::from(count);
            assert!(seen.iter().map(|seen| (seen - expected).powi(2) / expected).sum::<f64>() < 20.515);
        }
    }
}
