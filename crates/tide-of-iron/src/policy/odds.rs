//! The exact chances of hits, for every number of attack and defence dice.

const DICE: usize = 32;
const DEFENCES: usize = 16;

/// The chances of at least 1, 2, 3 and 4 hits, in 255ths.
pub type Tails = [u8; 4];

/// A number of dice and what they need, as a row of the table. More than 31 dice count as 31.
#[derive(Clone, Copy, Debug, Default)]
pub struct Salvo(u8);

impl Salvo {
    #[inline]
    pub(crate) fn new(dice: u8, needs: u8) -> Salvo {
        Salvo(needs << 5 | dice.min(DICE as u8 - 1))
    }

    #[inline]
    pub(crate) fn dice(self) -> u8 {
        self.0 % DICE as u8
    }
}

/// Defence dice, with thick armour or without, as a column. More than 15 count as 15.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shield(u8);

impl Shield {
    #[inline]
    pub(crate) fn new(dice: u8, is_thick: bool) -> Shield {
        Shield(dice.min(DEFENCES as u8 - 1) | u8::from(is_thick) << 4)
    }
}

pub struct Odds {
    tails: Box<[[Tails; 2 * DEFENCES]; 256]>,
    /// The mean hits, to at most 4, in 64ths.
    means: Box<[[u8; 2 * DEFENCES]; 256]>,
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
    pub(crate) fn new(defence_needs: u8) -> Odds {
        let mut odds = Odds {
            tails: Box::new([[[0; 4]; 2 * DEFENCES]; 256]),
            means: Box::new([[0; 2 * DEFENCES]; 256]),
        };
        let defences: Vec<Vec<f64>> = (0..DEFENCES).map(|dice| binomial(dice, defence_needs)).collect();
        for row in 0..256 {
            let attack = binomial(row % DICE, (row / DICE) as u8);
            let at_least: Vec<f64> = (0..DICE + 4).map(|count| attack.iter().skip(count).sum()).collect();
            for column in 0..2 * DEFENCES {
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
                odds.tails[row][column] = tails.map(|chance| (255.0 * chance).round() as u8);
                odds.means[row][column] = (64.0 * tails.iter().sum::<f64>()).round() as u8;
            }
        }
        odds
    }

    #[inline]
    pub(crate) fn tails(&self, salvo: Salvo, shield: Shield) -> Tails {
        self.tails[usize::from(salvo.0)][usize::from(shield.0 % 32)]
    }

    /// In 64ths of a hit.
    #[inline]
    pub(crate) fn mean(&self, salvo: Salvo, shield: Shield) -> i32 {
        self.means[usize::from(salvo.0)][usize::from(shield.0 % 32)].into()
    }

    /// The mean gain in 255ths, where `gains` are what the first, second, third and fourth hit each add.
    #[inline]
    pub(crate) fn value(&self, salvo: Salvo, shield: Shield, gains: &[i16; 4]) -> i32 {
        self.tails(salvo, shield)
            .into_iter()
            .zip(gains)
            .map(|(chance, &gain)| i32::from(chance) * i32::from(gain))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_the_exact_odds() {
        let odds = Odds::new(5);
        for (dice, needs, defence, _, exact) in crate::tests::EXACT_ATTACKS {
            let [one, _, three, four] = odds.tails(Salvo::new(dice, needs), Shield::new(defence, false));
            assert!(
                [one, three, four]
                    .into_iter()
                    .zip(exact)
                    .all(|(ours, exact)| (f64::from(ours) / 255.0 - exact).abs() < 0.0025)
            );
        }
        // Thick armour always turns its one die, so two dice on 4+ hit a quarter of the time.
        assert_eq!(odds.tails(Salvo::new(2, 4), Shield::new(1, true)), [64, 0, 0, 0]);
    }
}
