//! How much work goes into fitting the players.

use serde::{Deserialize, Serialize};

/// The effort that is spent on the policy `fitted`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// `best` stands in, and no ranges are worked out.
    None,
    /// About an eighth of the normal effort.
    Quick,
    /// Up to about four minutes on two cores.
    Normal,
    /// About five times the normal effort.
    Thorough,
}

impl Effort {
    /// From the least to the most.
    pub const ALL: [Effort; 4] = [Effort::None, Effort::Quick, Effort::Normal, Effort::Thorough];

    /// The one that a word names, in any case.
    pub fn named(word: &str) -> Option<Effort> {
        Effort::ALL.into_iter().find(|effort| effort.word().eq_ignore_ascii_case(word))
    }

    /// As `--fit` spells it.
    pub fn word(self) -> &'static str {
        ["none", "quick", "normal", "thorough"][self as usize]
    }
}
