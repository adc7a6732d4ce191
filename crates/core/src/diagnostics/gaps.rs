//! The parts of the inputs that were left out for their faults, so that the rest could be checked.

use super::fold;
use std::collections::BTreeSet;

/// The keys and ids that may have been in the parts that were left out. A fault about one may be only an echo.
#[derive(Clone, Debug, Default)]
pub struct Gaps {
    names: BTreeSet<String>,
    /// A part could not be read at all, so it may have held any name.
    has_unread: bool,
}

impl Gaps {
    /// Notes a name in a part that was left out.
    pub fn add(&mut self, name: &str) {
        self.names.insert(fold(name));
    }

    /// Notes a part whose names are not known.
    pub fn add_unread(&mut self) {
        self.has_unread = true;
    }

    /// Whether nothing was left out.
    pub fn is_empty(&self) -> bool {
        !self.has_unread && self.names.is_empty()
    }

    /// Whether `name` may have been in what was left out.
    pub fn may_hold(&self, name: &str) -> bool {
        self.has_unread || self.names.contains(&fold(name))
    }
}
