//! A slice of a batch, for one of several machines.

use sandtable_input::InputError;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;

/// The `number`th of `of` slices, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: u64,
    /// How many slices there are.
    pub of: u64,
}

impl Shard {
    /// The most slices of one batch.
    pub const MOST: u64 = 100_000;

    /// Whether its number is among its slices, and those are not too many.
    pub fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= Shard::MOST
    }

    /// Refuses a shard that so many playouts do not have.
    pub fn check(self, playouts: u64) -> Result<(), InputError> {
        if !self.is_valid() {
            Err(InputError::new(format!("there is no shard {self}"))
                .help(format!("count from 1, up to {}", Shard::MOST)))
        } else if self.of > playouts {
            Err(InputError::new(format!("{} shards need at least as many playouts", self.of))
                .help("raise -n"))
        } else {
            Ok(())
        }
    }

    /// Its part of so many playouts. The parts follow one another, and differ in size by one at the most.
    pub fn slice(self, playouts: u64) -> Range<u64> {
        playouts * (self.number - 1) / self.of..playouts * self.number / self.of
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Batch;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(100))]
        #[test]
        fn the_slices_share_out_every_playout_evenly(playouts in 1..=Batch::MOST_PLAYOUTS, of in 1..=Shard::MOST) {
            let mut next = 0;
            for slice in (1..=of).map(|number| Shard { number, of }.slice(playouts)) {
                prop_assert!(slice.start == next && slice.end - slice.start - playouts / of <= 1);
                next = slice.end;
            }
            prop_assert_eq!(next, playouts);
        }
    }
}
