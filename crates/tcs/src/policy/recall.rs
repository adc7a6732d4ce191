//! What the commander makes of a position: how far the designer's plan has got, and who has been pulled out.

use super::commander::Commander;
use super::plan::{PlannedSheet, Trigger};
use crate::spec::SheetKind;
use crate::staff::{Duty, OpSheet};
use crate::view::View;

impl Commander<'_> {
    /// Rebuilds its memory from the orders that a position gives, at the end of `turn`.
    pub(super) fn recall(&mut self, view: View, turn: u16) {
        let plan = &self.study.plan;
        for (at, planned) in plan.iter().enumerate() {
            let is_it = |sheet: &&OpSheet| {
                (sheet.kind, &sheet.route) == (planned.kind, &planned.route)
                    && sheet.forces.iter().any(|force| planned.forces.contains(force))
                    && !self.drawn.contains(&Some(sheet.serial))
            };
            let sheet = view.staff.live_sheets().map(|(_, sheet)| sheet).find(is_it);
            self.drawn[at] = sheet.map(|sheet| sheet.serial);
        }
        for (at, planned) in plan.iter().enumerate() {
            if self.drawn[at].is_none() && (self.is_superseded(at) || self.has_ended(view, planned, turn)) {
                // Number 0 is no sheet's.
                self.drawn[at] = Some(0);
            }
        }
        for (force, _) in self.board.roster.forces_of(view.side) {
            self.notes[usize::from(force)].withdrawn = self.is_withdrawing(view, force);
        }
    }

    /// Whether a later sheet of the plan that waited for this one has been drawn.
    fn is_superseded(&self, at: usize) -> bool {
        let waits = |trigger: &Trigger| matches!(*trigger, Trigger::After(other) if other == at);
        let mut later = self.study.plan.iter().zip(&self.drawn).skip(at + 1);
        later.any(|(sheet, drawn)| drawn.is_some() && sheet.triggers.iter().any(waits))
    }

    /// Whether a planned sheet that the position lacks has come and gone. A trigger on the map may have come in the
    /// very last turn, so then its forces must show that they have had a sheet.
    fn has_ended(&self, view: View, planned: &PlannedSheet, turn: u16) -> bool {
        let tasks = || planned.forces.iter().map(|&force| view.staff.task(force));
        let is_timed = planned.triggers.iter().all(|trigger| matches!(trigger, Trigger::After(_)));
        turn >= planned.drawn_from.max(1)
            && tasks().all(|task| task.is_given)
            && planned.triggers.iter().all(|&trigger| self.has_come(view, trigger))
            && (is_timed || tasks().any(|task| task.duty == Duty::Unassigned))
    }

    /// Whether a garrison is bound for another defence area, or has got there.
    fn is_withdrawing(&self, view: View, force: u16) -> bool {
        let task = view.staff.task(force);
        let moves = |slot: u16| Some(view.staff.sheet(slot)).filter(|sheet| sheet.kind == SheetKind::Move);
        let bound_for = task.draft.and_then(moves).or(task.sheet.and_then(moves)).map(OpSheet::place);
        let has_stopped =
            task.duty == Duty::Unassigned || matches!(task.duty, Duty::Sheet(kind) if kind.defends());
        let refuge = bound_for.or(task.place.filter(|_| has_stopped));
        let mut areas = self.board.roster.areas.iter();
        !self.board.force(force).areas.is_empty()
            && areas.any(|area| area.side == view.side && Some(area.place) == refuge)
    }
}
