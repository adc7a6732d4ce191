//! The dice that a chart is read with.

use super::{At, Result, spelt};
use sandtable_core::Dice;
use serde::Deserialize;

/// So many dice summed, written `2d6`, or two read as tens and units, written `d66`.
///
/// Its outcomes are equally likely and numbered from 0, so a chart is an array that they index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Roll {
    /// `d66`.
    TensAndUnits,
    /// Such as `2d6`.
    Sum {
        /// The dice.
        count: u8,
        /// The faces of each.
        sides: u8,
    },
}

spelt!(Roll, { "type": "string", "examples": ["d66", "1d6", "2d6", "3d6", "d10", "d100"] });

impl TryFrom<String> for Roll {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Roll, String> {
        let spelling = text.to_lowercase().replace(' ', "");
        let read = |(count, sides): (&str, &str)| {
            Some((if count.is_empty() { 1 } else { count.parse().ok()? }, sides.parse().ok()?))
        };
        match spelling.split_once('d').and_then(read) {
            Some((1, 66)) => Ok(Roll::TensAndUnits),
            Some((count @ 1.., sides @ 2..))
                if u32::from(sides).checked_pow(count.into()).is_some_and(|outcomes| outcomes <= 256) =>
            {
                Ok(Roll::Sum { count, sides })
            }
            _ => Err(format!(
                "`{text}` is not dice of up to 256 outcomes, such as \"2d6\", \"d10\", or \"d66\" for 11 to 66"
            )),
        }
    }
}

impl Roll {
    /// How many it has.
    pub fn outcomes(self) -> usize {
        match self {
            Roll::TensAndUnits => 36,
            Roll::Sum { count, sides } => usize::from(sides).pow(count.into()),
        }
    }

    /// The number of an outcome.
    #[inline]
    pub fn throw(self, dice: &mut Dice) -> u8 {
        match self {
            Roll::TensAndUnits => dice.one_of_36(),
            Roll::Sum { count, sides } => (0..count).fold(0, |outcome, _| {
                outcome * sides + if sides == 6 { dice.die() - 1 } else { dice.below(sides.into()) as u8 }
            }),
        }
    }

    /// An outcome as the chart reads it.
    #[inline]
    pub fn shown(self, outcome: u8) -> u8 {
        match self {
            Roll::TensAndUnits => (outcome / 6 + 1) * 10 + outcome % 6 + 1,
            Roll::Sum { count, sides } => {
                (0..count).map(|die| outcome / sides.pow(die.into()) % sides + 1).sum()
            }
        }
    }

    /// What each outcome shows.
    pub fn faces(self) -> impl Iterator<Item = u8> + Clone {
        (0..self.outcomes()).map(move |outcome| self.shown(outcome as u8))
    }

    /// A count over all its outcomes, as the nearest number of 36ths.
    pub fn in_36ths(self, count: usize) -> usize {
        (count * 36 + self.outcomes() / 2) / self.outcomes()
    }

    /// Checks that each of a row's figures can be rolled, or is 0 for a dash.
    pub fn check(self, row: &At<Vec<u8>>) -> Result<()> {
        let Some(wrong) = row.iter().find(|&&roll| roll != 0 && !self.faces().any(|face| face == roll))
        else {
            return Ok(());
        };
        let least = self.shown(0);
        let most = self.faces().max().unwrap_or(0);
        let error =
            row.place.error(format!("{wrong} is not a roll from {least} to {most}, nor 0 for a dash"));
        Err(error.help("if the chart is read with other dice, change its `dice`"))
    }

    /// For each outcome, how many of a row's lowest rolls it has reached, counting dashes before them.
    pub fn results(self, row: &At<Vec<u8>>, most: usize) -> Result<Vec<u8>> {
        row.place.require(row.len() <= most, format!("there may be at most {most} results"))?;
        self.check(row)?;
        let rising = row.iter().filter(|&&lowest| lowest != 0).is_sorted_by(|a, b| a < b);
        row.place.require(rising, "the rolls must rise from left to right")?;
        let reached = |face| row.iter().rposition(|&lowest| lowest != 0 && lowest <= face);
        Ok(self.faces().map(|face| reached(face).map_or(0, |column| column as u8 + 1)).collect())
    }
}
