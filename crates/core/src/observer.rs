//! Those who watch a game: the auditor, and the log of a replay.

use crate::record::Position;
use crate::{Outcome, Side};

/// Hears what the rules do. A batch has none, which costs it one predictable branch an event.
pub trait Observer<Event> {
    /// Hears an event.
    fn notice(&mut self, event: &Event);

    /// Follows each event. `describe` gives the position, to an observer that wants it.
    fn look(&mut self, _describe: &dyn Fn(&mut Position)) {}

    /// A side's policy says why it gives its next order.
    fn overhear(&mut self, _side: Side, _reason: &dyn Fn() -> Option<String>) {}

    /// At the end: the first breach that it saw, or else whether the outcome is what the events add up to.
    fn verdict(&mut self, _outcome: &Outcome) -> Check {
        Ok(())
    }
}

/// A breach of the rules, in words.
pub type Check = Result<(), String>;

/// Gives `breach` unless a rule `holds`.
pub fn ensure(holds: bool, breach: &str) -> Check {
    if holds { Ok(()) } else { Err(breach.to_owned()) }
}
