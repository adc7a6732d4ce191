//! What a compiled scenario offers to the runner, to replays and to reports.

use super::scene::Scene;
use super::{Layout, Outcome, PlayoutKey};
use serde::Serialize;

/// A scenario with a policy for each side. It never changes, so all threads share it.
pub trait Game: Send + Sync {
    fn layout(&self) -> &Layout;

    /// The map, for drawing.
    fn scene(&self) -> Scene;

    /// The mutable state for one thread. With `audit`, every event is checked.
    fn table(&self, audit: bool) -> Box<dyn Table + '_>;

    /// Plays one playout and adds its events to `log`, up to the fault if there is one.
    fn replay(
        &self,
        key: PlayoutKey,
        audit: bool,
        outcome: &mut Outcome,
        log: &mut Vec<LogEntry>,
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
}

impl<Event, A: Observer<Event>, B: Observer<Event>> Observer<Event> for (A, B) {
    fn notice(&mut self, event: &Event) {
        self.0.notice(event);
        self.1.notice(event);
    }
}

/// One event of a replay.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LogEntry {
    pub turn: u16,
    /// What sort of event it is, in one word.
    pub kind: &'static str,
    /// The id of the side that acts or suffers.
    pub side: Option<String>,
    pub units: Vec<String>,
    /// The places concerned, in order: a move's path, or a shot's target.
    pub places: Vec<String>,
    /// The dice, as the chart reads them.
    pub roll: Option<u8>,
    /// The steps lost, in a loss.
    pub steps: Option<u32>,
    /// The event in words.
    pub text: String,
    /// How far to indent it: 0 a turn, 1 a phase, 2 an action, 3 its effects.
    #[serde(skip)]
    pub depth: u8,
}
