//! Sets of one side's strategy cards.

use std::ops::{BitAnd, BitOr, Sub};

/// A bit for each card, by its place among its side's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards(u64);

impl Cards {
    pub(crate) const NONE: Cards = Cards(0);

    pub(crate) fn has(self, card: u8) -> bool {
        self.0 >> card & 1 != 0
    }

    pub(crate) fn add(&mut self, card: u8) {
        self.0 |= 1 << card;
    }

    pub(crate) fn remove(&mut self, card: u8) {
        self.0 &= !(1 << card);
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let card = (left != 0).then(|| left.trailing_zeros() as u8);
            left &= left.wrapping_sub(1);
            card
        })
    }
}

impl BitAnd for Cards {
    type Output = Cards;
    fn bitand(self, other: Cards) -> Cards {
        Cards(self.0 & other.0)
    }
}

impl BitOr for Cards {
    type Output = Cards;
    fn bitor(self, other: Cards) -> Cards {
        Cards(self.0 | other.0)
    }
}

impl Sub for Cards {
    type Output = Cards;
    fn sub(self, other: Cards) -> Cards {
        Cards(self.0 & !other.0)
    }
}
