//! Dice streams. Each is keyed by seed, playout, purpose and turn, and by nothing else.

use super::StableHash;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The root of all chance in one playout.
#[derive(Clone, Copy, Debug)]
pub struct PlayoutKey(StableHash);

impl PlayoutKey {
    /// Seed and index are hashed together: added, neighbouring seeds would share their playouts.
    pub fn new(seed: u64, playout: u64) -> PlayoutKey {
        PlayoutKey(StableHash::default().word(seed).word(playout))
    }

    /// The stream for one purpose in one turn. What other streams have drawn does not move it.
    #[inline]
    pub fn dice(self, purpose: u8, turn: u16) -> Dice {
        let key = self.0.word(u64::from(purpose) << 16 | u64::from(turn));
        Dice {
            rng: Xoshiro256PlusPlus::seed_from_u64(key.finish()),
            #[cfg(any(test, feature = "testing"))]
            script: None,
        }
    }
}

/// One stream of fair dice. Their mapping from bits is ours, so seeds outlive crate upgrades.
#[derive(Clone, Debug)]
pub struct Dice {
    rng: Xoshiro256PlusPlus,
    #[cfg(any(test, feature = "testing"))]
    script: Option<std::collections::VecDeque<u8>>,
}

impl Dice {
    /// A number from 0 to `bound - 1`, without bias (Lemire 2019). A bound of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let wide = (self.rng.next_u64() >> 32) * u64::from(bound);
            if wide as u32 >= bound || wide as u32 >= bound.wrapping_neg() % bound {
                return (wide >> 32) as u32;
            }
        }
    }

    /// One die, 1 to 6.
    #[inline]
    pub fn die(&mut self) -> u8 {
        #[cfg(any(test, feature = "testing"))]
        if let Some(script) = &mut self.script {
            return script.pop_front().expect("the rules rolled more dice than the test scripted");
        }
        self.below(6) as u8 + 1
    }

    /// Two dice, summed.
    #[inline]
    pub fn two_dice(&mut self) -> u8 {
        self.die() + self.die()
    }

    /// Two dice read as tens and units, numbered from 0 (for 11) to 35 (for 66).
    #[inline]
    pub fn one_of_36(&mut self) -> u8 {
        #[cfg(any(test, feature = "testing"))]
        if self.script.is_some() {
            return (self.die() - 1) * 6 + self.die() - 1;
        }
        self.below(36) as u8
    }

    /// Up to nine dice from one draw. Each is a digit in base 6, from 0 for a one, and the other digits are 0.
    #[inline]
    pub(crate) fn digits(&mut self, count: u8) -> u32 {
        const THROWS: [u32; 10] = [1, 6, 36, 216, 1296, 7776, 46_656, 279_936, 1_679_616, 10_077_696];
        #[cfg(any(test, feature = "testing"))]
        if self.script.is_some() {
            return (0..count).fold(0, |digits, _| 6 * digits + u32::from(self.die() - 1));
        }
        self.below(THROWS[usize::from(count)])
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < percent.into()
    }

    /// One of `items`, if there are any.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    /// Makes the dice show these faces, and fail the test if more are rolled.
    #[cfg(any(test, feature = "testing"))]
    pub fn script(&mut self, faces: &[u8]) {
        self.script = Some(faces.iter().copied().collect());
    }

    /// The scripted faces not yet rolled.
    #[cfg(any(test, feature = "testing"))]
    pub fn unrolled(&self) -> usize {
        self.script.as_ref().map_or(0, |script| script.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chi_square(weights: &[u32], mut draw: impl FnMut(u64) -> usize) -> f64 {
        let rolls = 72_000;
        let total = f64::from(weights.iter().sum::<u32>());
        let mut seen = vec![0.0; weights.len()];
        (0..rolls).for_each(|roll| seen[draw(roll)] += 1.0);
        let expected = weights.iter().map(|&weight| rolls as f64 * f64::from(weight) / total);
        expected.zip(seen).map(|(expected, seen)| (seen - expected).powi(2) / expected).sum()
    }

    #[test]
    fn dice_are_fair_along_a_stream_and_across_playouts() {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        assert!(chi_square(&[1; 6], |_| usize::from(dice.die() - 1)) < 20.515);
        assert!(
            chi_square(&[1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], |_| usize::from(dice.two_dice() - 2)) < 29.588
        );
        assert!(chi_square(&[1; 6], |i| usize::from(PlayoutKey::new(1, i).dice(0, 0).die() - 1)) < 20.515);
    }

    #[test]
    fn neighbouring_seeds_purposes_and_turns_share_no_stream() {
        let mut firsts = std::collections::BTreeSet::new();
        for n in 0..10_000u64 {
            let key = PlayoutKey::new(n % 10, n / 10 % 10);
            assert!(firsts.insert(key.dice((n / 100 % 10) as u8, (n / 1000) as u16).rng.next_u64()));
        }
    }
}
