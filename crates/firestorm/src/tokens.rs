//! The aircraft and cruisers that a zone has left in a round.

use crate::orders::Force;

/// Which kinds of token are left. As an enum, it indexes a table with no check.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Ready {
    #[default]
    Neither,
    Air,
    Cruiser,
    Both,
}

impl Ready {
    pub(crate) const ALL: [Ready; 4] = [Ready::Neither, Ready::Air, Ready::Cruiser, Ready::Both];
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub(crate) struct Tokens {
    air: u8,
    cruisers: u8,
    ready: Ready,
}

impl Tokens {
    #[inline]
    pub(crate) fn new(air: u8, cruisers: u8) -> Tokens {
        Tokens { air, cruisers, ready: Ready::ALL[usize::from(air > 0) + 2 * usize::from(cruisers > 0)] }
    }

    #[inline]
    pub(crate) fn has_air(self) -> bool {
        self.air > 0
    }

    #[inline]
    pub(crate) fn has_cruiser(self) -> bool {
        self.cruisers > 0
    }

    #[inline]
    pub(crate) fn ready(self) -> Ready {
        self.ready
    }

    #[inline]
    pub(crate) fn spend(&mut self, force: Force) {
        *self = Tokens::new(self.air - u8::from(force.air), self.cruisers - u8::from(force.cruiser));
    }
}
