//! The exact odds of a battle, by enumeration of its dice.

use super::Charts;

/// A certainty. Every chance here is a whole number of these parts: four dice and a roll to destroy.
pub(crate) const SURE: i64 = 7776;
/// The table runs from this lead under 0 to one less over it.
const WIDEST: i32 = 128;

/// The chances at one lead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chances {
    /// That the attacker wins.
    pub(crate) win: i64,
    /// That any one of the attacker's units is destroyed, and any one of the defender's.
    pub(crate) attacker_loss: i64,
    pub(crate) defender_loss: i64,
}

#[derive(Debug)]
pub(crate) struct Odds([Chances; 2 * WIDEST as usize]);

impl Odds {
    pub(crate) fn new(charts: &Charts) -> Odds {
        let rolls: Vec<i32> = match charts.dice {
            1 => (1..=6).collect(),
            _ => (0..36).map(|pair| 2 + pair / 6 + pair % 6).collect(),
        };
        let each = SURE / (rolls.len() * rolls.len()) as i64;
        Odds(std::array::from_fn(|at| {
            let mut chances = Chances::default();
            for luck in rolls.iter().flat_map(|own| rolls.iter().map(move |other| own - other)) {
                let decision = charts.decide(at as i32 - WIDEST + luck);
                let loss = |won| {
                    charts.destroys_on(decision.gap, won).map_or(0, |roll| each * i64::from(7 - roll) / 6)
                };
                chances.win += each * i64::from(decision.attacker_wins);
                chances.attacker_loss += loss(decision.attacker_wins);
                chances.defender_loss += loss(!decision.attacker_wins);
            }
            chances
        }))
    }

    /// The chance of a win, for a `lead` that is known to be within the table.
    #[inline]
    pub(crate) fn win(&self, lead: i32) -> i64 {
        self.0[usize::from((lead + WIDEST) as u8)].win
    }

    /// `lead` is the attacker's strength less the defender's.
    #[inline]
    pub(crate) fn at(&self, lead: i32) -> &Chances {
        &self.0[(lead.clamp(-WIDEST, WIDEST - 1) + WIDEST) as usize]
    }
}
