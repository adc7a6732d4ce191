//! The dice of a study's own choices and games.

use sandtable_core::{Dice, PlayoutKey, StableHash};

/// The root of some seeds. Each use of dice has a branch of its own.
#[derive(Clone, Copy)]
pub(crate) struct Seeds(StableHash);

impl Seeds {
    /// No seed that a person would type is among them.
    pub fn new(study: &str, seed: u64) -> Seeds {
        Seeds(StableHash::default().text(study).word(seed))
    }

    pub fn branch(self, name: &str, number: u64) -> Seeds {
        Seeds(self.0.text(name).word(number))
    }

    /// As `--seed` takes it.
    pub fn seed(self) -> u64 {
        self.0.finish()
    }

    pub fn key(self, playout: u64) -> PlayoutKey {
        PlayoutKey::new(self.seed(), playout)
    }

    /// For a branch that plays no games.
    pub fn dice(self) -> Dice {
        self.key(0).dice(0, 0)
    }
}
