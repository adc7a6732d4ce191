//! The exact chances of hits, for every number of attack and defence dice.

use std::sync::OnceLock;

const DICE: usize = 32;
const DEFENCES: usize = 16;
const MOST_GAIN: i32 = 1 << 14;

/// The chances of at least 1, 2, 3 and 4 hits, in 255ths. They lie two to a word, the first in the low half.
#[derive(Clone, Copy)]
struct Tails([u64; 2]);

impl Tails {
    fn new([one, two, three, four]: [u8; 4]) -> Tails {
        Tails([[one, two], [three, four]].map(|[low, high]| u64::from(low) | u64::from(high) << 32))
    }
}

/// The points that the first, second, third and fourth hit each add. They lie two to a word the other way round, so
/// that the high half of a product with [`Tails`] is the sum of two terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gains([u64; 2]);

impl Gains {
    pub(crate) fn new(points: [i32; 4]) -> Gains {
        let [one, two, three, four] = points.map(|points| points.clamp(0, MOST_GAIN) as u64);
        Gains([one << 32 | two, three << 32 | four])
    }

    fn points(self) -> [i32; 4] {
        [self.0[0] >> 32, self.0[0], self.0[1] >> 32, self.0[1]].map(|half| half as i32)
    }

    pub(crate) fn percent(self, percent: i32) -> Gains {
        Gains::new(self.points().map(|points| points * percent / 100))
    }

    /// The same, with more for the first hit.
    #[inline]
    pub(crate) fn with_first(self, more: i32) -> Gains {
        Gains([self.0[0] + ((more.clamp(0, MOST_GAIN) as u64) << 32), self.0[1]])
    }
}

/// A number of dice and what they need, as a row of the table. More than 31 dice count as 31.
#[derive(Clone, Copy, Debug, Default)]
pub struct Salvo(u8);

impl Salvo {
    #[inline]
    pub(crate) fn new(dice: u8, needs: u8) -> Salvo {
        Salvo(needs << 5 | dice.min(DICE as u8 - 1))
    }

    /// The least roll that succeeds.
    #[inline]
    pub(crate) fn needs(self) -> u8 {
        self.0 >> 5
    }

    #[inline]
    pub(crate) fn dice(self) -> u8 {
        self.0 % DICE as u8
    }
}

/// The odds of each salvo against one defence.
pub struct Shield {
    tails: [Tails; 256],
    means: [u8; 256],
}

impl Shield {
    /// The mean hits, to at most 4, in 64ths.
    #[inline]
    pub(crate) fn mean(&self, salvo: Salvo) -> u32 {
        self.means[usize::from(salvo.0)].into()
    }

    /// The mean gain, in 255ths of a point.
    #[inline]
    pub(crate) fn value(&self, salvo: Salvo, gains: &Gains) -> i32 {
        let Tails(tails) = &self.tails[usize::from(salvo.0)];
        (tails[0].wrapping_mul(gains.0[0]).wrapping_add(tails[1].wrapping_mul(gains.0[1])) >> 32) as i32
    }
}

pub struct Odds {
    /// By defence dice, without thick armour and then with it.
    shields: Box<[Shield; 2 * DEFENCES]>,
}

/// The chance of each number of successes.
fn binomial(dice: usize, needs: u8) -> Vec<f64> {
    let chance = f64::from(7 - needs.clamp(1, 7)) / 6.0;
    (0..dice).fold(vec![1.0], |odds, _| {
        let at = |count: usize| odds.get(count).copied().unwrap_or(0.0);
        (0..=odds.len())
            .map(|count| at(count) * (1.0 - chance) + at(count.wrapping_sub(1)) * chance)
            .collect()
    })
}

impl Odds {
    /// They depend on nothing else, so every board shares them.
    pub(crate) fn shared(defence_needs: u8) -> &'static Odds {
        static BY_NEEDS: [OnceLock<Odds>; 8] = [const { OnceLock::new() }; 8];
        BY_NEEDS[usize::from(defence_needs.min(7))].get_or_init(|| Odds::new(defence_needs))
    }

    fn new(defence_needs: u8) -> Odds {
        let mut shields =
            Box::new([const { Shield { tails: [Tails([0; 2]); 256], means: [0; 256] } }; 2 * DEFENCES]);
        let defences: Vec<Vec<f64>> = (0..DEFENCES).map(|dice| binomial(dice, defence_needs)).collect();
        for row in 0..256 {
            let attack = binomial(row % DICE, (row / DICE) as u8);
            let at_least: Vec<f64> = (0..DICE + 4).map(|count| attack.iter().skip(count).sum()).collect();
            for (column, shield) in shields.iter_mut().enumerate() {
                let dice = column % DEFENCES;
                let turned = column / DEFENCES;
                let stopped = || {
                    defences[dice]
                        .iter()
                        .enumerate()
                        .map(|(count, chance)| ((count + turned).min(dice), chance))
                };
                let tails = [1, 2, 3, 4].map(|hits| {
                    stopped().map(|(count, chance)| chance * at_least[count + hits]).sum::<f64>()
                });
                shield.tails[row] = Tails::new(tails.map(|chance| (255.0 * chance).round() as u8));
                shield.means[row] = (64.0 * tails.iter().sum::<f64>()).round() as u8;
            }
        }
        Odds { shields }
    }

    /// More than 15 defence dice count as 15.
    #[inline]
    pub(crate) fn against(&self, dice: u8, is_thick: bool) -> &Shield {
        &self.shields[usize::from(dice).min(DEFENCES - 1) + usize::from(is_thick) * DEFENCES]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance of each number of hits or more, read through the gain from that hit alone.
    fn tails(shield: &Shield, salvo: Salvo) -> [i32; 4] {
        [0, 1, 2, 3]
            .map(|hit| shield.value(salvo, &Gains::new([0, 1, 2, 3].map(|other| (other == hit).into()))))
    }

    #[test]
    fn a_value_is_the_sum_of_each_chance_times_its_gain() {
        let odds = Odds::new(5);
        for points in [[MOST_GAIN; 4], [7, 0, 300, 41], [0, MOST_GAIN, 1, 0]] {
            for (salvo, shield) in
                (0..=255).flat_map(|row| odds.shields.iter().map(move |shield| (Salvo(row), shield)))
            {
                let chances = tails(shield, salvo);
                let sum: i32 = chances.iter().zip(points).map(|(chance, points)| chance * points).sum();
                assert_eq!(shield.value(salvo, &Gains::new(points).with_first(9)), sum + 9 * chances[0]);
            }
        }
    }

    #[test]
    fn the_table_has_the_exact_odds() {
        let odds = Odds::new(5);
        for (dice, needs, defence, _, exact) in crate::tests::EXACT_ATTACKS {
            let [one, _, three, four] = tails(odds.against(defence, false), Salvo::new(dice, needs));
            assert!(
                [one, three, four]
                    .into_iter()
                    .zip(exact)
                    .all(|(ours, exact)| (f64::from(ours) / 255.0 - exact).abs() < 0.0025)
            );
        }
        // Thick armour always turns its one die, so two dice on 4+ hit a quarter of the time.
        assert_eq!(tails(odds.against(1, true), Salvo::new(2, 4)), [64, 0, 0, 0]);
    }
}
