//! The general who tries his best few arrows by short playouts.

use super::Policy;
use crate::Firestorm;
use crate::board::Battles;
use crate::orders::{Arrow, Decision};
use crate::sets::Sectors;
use crate::view::View;
use sandtable_core::{Candidates, Dice, Search};

#[derive(Clone)]
pub(super) struct Searching<'a> {
    /// He lists the arrows, and makes every other decision.
    pub general: Box<dyn Policy + 'a>,
    pub search: Search<'a, Firestorm>,
}

impl Policy for Searching<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.general
    }

    fn start_game(&mut self) {
        self.general.start_game();
    }

    /// Arrows that are all placed before any battle cannot be tried one by one.
    fn attack(&mut self, view: View, mut targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        let own = self.general.attack(view, targets, dice)?;
        let mut arrows = Candidates::<Firestorm>::from_iter([own]);
        let are_in_turn = matches!(view.board.calendar.battles, Battles::Rolled { .. });
        targets = targets.without(own.to).filter(|to| are_in_turn && view.can_attack(own.attacker, to));
        while arrows.len() < self.search.budget.candidates && targets.any() {
            let Some(next) = self.general.attack(view, targets, dice) else { break };
            targets.remove(next.to);
            arrows.push(next);
        }
        Some(arrows[self.search.choose(view.state, view.round().into(), &arrows, dice)])
    }

    fn explain(&self, view: View, decision: Decision) -> Option<String> {
        self.general.explain(view, decision)
    }
}
