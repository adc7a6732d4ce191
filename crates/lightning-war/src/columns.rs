//! The metrics of a playout: their names, their bounds, and where each is read.

use super::board::{BatteryInfo, Board};
use super::state::State;
use sandtable_core::{Gloss, Metric, Side};

#[derive(Clone, Copy, Debug)]
pub enum Count {
    CallDelay,
    Calls,
    CallTurns,
    Rounds,
    Displaced,
    FriendlyLosses,
}

/// A metric.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    count: Count,
    side: Side,
}

impl Column {
    pub fn all() -> impl Iterator<Item = Column> {
        let counts = [
            Count::CallDelay,
            Count::Calls,
            Count::CallTurns,
            Count::Rounds,
            Count::Displaced,
            Count::FriendlyLosses,
        ];
        counts.into_iter().flat_map(|count| Side::BOTH.map(|side| Column { count, side }))
    }

    pub fn read(self, now: &State) -> i32 {
        let counts = &now.camps[self.side].counts;
        match self.count {
            Count::CallDelay => (counts.call_turns + counts.calls / 2) / counts.calls.max(1),
            Count::Calls => counts.calls,
            Count::CallTurns => counts.call_turns,
            Count::Rounds => counts.rounds,
            Count::Displaced => counts.displaced,
            Count::FriendlyLosses => counts.friendly_losses,
        }
    }

    pub fn gloss(self, board: &Board) -> Gloss {
        let what = match self.count {
            Count::CallDelay => "wait for called fire, in turns",
            Count::Calls => "calls answered",
            Count::CallTurns => "turns of waiting, over all calls",
            Count::Rounds => "rounds fired",
            Count::Displaced => "batteries forced to move",
            Count::FriendlyLosses => "steps lost to its own shells",
        };
        let title = format!("{} {what}", board.armies[self.side].label.name);
        Gloss { metric: self.metric(board).id, title, codes: Vec::new() }
    }

    pub fn metric(self, board: &Board) -> Metric {
        let army = &board.armies[self.side];
        let turns = i32::from(board.turns);
        let each = |most: &dyn Fn(&BatteryInfo) -> i32| army.guns.batteries.iter().map(most).sum();
        let name = match self.count {
            Count::CallDelay => "call_delay",
            Count::Calls => "calls",
            Count::CallTurns => "call_turns",
            Count::Rounds => "rounds_fired",
            Count::Displaced => "batteries_displaced",
            Count::FriendlyLosses => "friendly_losses",
        };
        let most = match self.count {
            Count::CallDelay => turns,
            Count::Calls | Count::CallTurns | Count::Displaced => each(&|_| turns),
            Count::Rounds => each(&|battery| battery.rounds * turns.min(battery.ammunition.into())),
            Count::FriendlyLosses => army.troops.steps(army.troops.all()) as i32,
        };
        Metric { id: format!("{name}_{}", army.label.id), least: 0, most, vp_source: None }
    }
}
