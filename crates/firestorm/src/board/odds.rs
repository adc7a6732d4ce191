//! The exact odds of a battle, by enumeration of its dice.

use super::Charts;

/// A certainty. Every chance here is a whole number of these parts: four dice and a roll to destroy.
pub(crate) const SURE: i64 = 7776;
/// A lead further from 0 than this counts as this.
const WIDEST: i32 = 127;
/// No lead is further from 0 than half of this.
const PLACES: usize = 1024;

/// The chances at one lead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chances {
    /// That the attacker wins.
    pub(crate) win: i64,
    /// That any one of the attacker's units is destroyed, and any one of the defender's.
    pub(crate) attacker_loss: i64,
    pub(crate) defender_loss: i64,
}

/// By lead, with those under 0 counted from the end.
#[derive(Debug)]
pub(crate) struct Odds([Chances; PLACES]);

impl Odds {
    pub(crate) fn new(charts: &Charts) -> Odds {
        let rolls: Vec<i32> = match charts.dice {
            1 => (1..=6).collect(),
            _ => (0..36).map(|pair| 2 + pair / 6 + pair % 6).collect(),
        };
        let each = SURE / (rolls.len() * rolls.len()) as i64;
        let chances_at = |lead: i32| {
            let mut chances = Chances::default();
            for luck in rolls.iter().flat_map(|own| rolls.iter().map(move |other| own - other)) {
                let decision = charts.decide(lead + luck);
                let loss = |won| {
                    charts.destroys_on(decision.gap, won).map_or(0, |roll| each * i64::from(7 - roll) / 6)
                };
                chances.win += each * i64::from(decision.attacker_wins);
                chances.attacker_loss += loss(decision.attacker_wins);
                chances.defender_loss += loss(!decision.attacker_wins);
            }
            chances
        };
        let mut table = [chances_at(WIDEST); PLACES];
        table[PLACES / 2..].fill(chances_at(-WIDEST));
        for lead in -WIDEST..WIDEST {
            table[lead as usize % PLACES] = chances_at(lead);
        }
        Odds(table)
    }

    /// `lead` is the attacker's strength less the defender's.
    #[inline]
    pub(crate) fn at(&self, lead: i32) -> &Chances {
        &self.0[lead as usize % PLACES]
    }
}
