//! The entries that tell of the position from which a game starts.

use super::Log;
use crate::board::Batteries;
use crate::event::{Fact, Whereabouts};
use sandtable_core::record::plural;

impl Log<'_> {
    pub(super) fn resumed(&mut self, fact: Fact) {
        match fact {
            Fact::Turn { turn, .. } => {
                self.turn = turn;
                self.write(0, "position", &[], format!("The position after turn {turn}"));
            }
            Fact::Unit { unit, steps, whereabouts: Whereabouts::At(at), is_down } => {
                self.places[self.side][unit] = at;
                let down = if is_down { " down" } else { "" };
                let text = format!("is{down} at {}, with {}", self.place(at), plural(steps, "step"));
                self.of_unit(2, "set_up", unit, &[at], &text);
            }
            Fact::Battery { battery, state } => {
                let text = format!("{} of fire left", plural(state.ammunition, "turn"));
                self.of_guns(2, "battery", Batteries::only(battery), &[], &text);
                self.changed(battery, state.activity, false);
            }
            Fact::Call { call, way, due } => self.called(call, way, due),
            Fact::Line(line) if line.after.is_some() || line.turn + line.turns > self.turn + 1 => {
                self.plotted(line)
            }
            _ => {}
        }
    }
}
