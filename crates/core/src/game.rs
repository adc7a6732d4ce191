//! What a compiled scenario offers to the runner, to replays and to reports.

use super::record::{Kit, Position, Record};
use super::scene::Scene;
use super::{Layout, Outcome, PlayoutKey, Side};

/// A scenario with a policy for each side. It never changes, so all threads share it.
pub trait Game: Send + Sync {
    fn layout(&self) -> &Layout;

    /// The map, for drawing.
    fn scene(&self) -> Scene;

    /// The counters and markers that a replay shows.
    fn kit(&self) -> Kit {
        Kit::default()
    }

    /// The mutable state for one thread. With `audit`, every event is checked.
    fn table(&self, audit: bool) -> Box<dyn Table + '_>;

    /// Plays one playout and adds its events to `record`, up to the fault if there is one.
    fn replay(
        &self,
        key: PlayoutKey,
        audit: bool,
        outcome: &mut Outcome,
        record: &mut Record,
    ) -> Result<(), String>;
}

/// Where playouts are played, one after another.
pub trait Table {
    /// Plays from the start into a cleared `outcome`, which must depend on `key` alone.
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> Result<(), String>;
}

/// Hears what the rules do. A batch has none, which costs it one predictable branch an event.
pub trait Observer<Event> {
    fn notice(&mut self, event: &Event);

    /// Follows each event. `describe` gives the position, to an observer that wants it.
    fn look(&mut self, _describe: &dyn Fn(&mut Position)) {}

    /// A side's policy says why it gives its next order.
    fn overhear(&mut self, _side: Side, _reason: &dyn Fn() -> Option<String>) {}
}

impl<Event, A: Observer<Event>, B: Observer<Event>> Observer<Event> for (A, B) {
    fn notice(&mut self, event: &Event) {
        self.0.notice(event);
        self.1.notice(event);
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.0.look(describe);
        self.1.look(describe);
    }

    fn overhear(&mut self, side: Side, reason: &dyn Fn() -> Option<String>) {
        self.0.overhear(side, reason);
        self.1.overhear(side, reason);
    }
}

/// Keeps every event.
impl<Event: Clone> Observer<Event> for Vec<Event> {
    fn notice(&mut self, event: &Event) {
        self.push(event.clone());
    }
}
