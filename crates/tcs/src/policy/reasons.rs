//! The longer of the reasons that a heuristic player gives for its orders. Only a replay asks for them.

use super::appraisal::{POINT, strength};
use super::commander::{Commander, Group};
use super::tactician::Tactician;
use crate::board::UnitId;
use crate::spec::SheetKind;
use crate::staff::Duty;
use crate::state::Status;
use crate::view::View;
use sandtable_geometry::hex::Cell;

impl Tactician<'_> {
    pub(super) fn why_march(&self, view: View, unit: UnitId) -> String {
        let Some(aim) = self.aim_of(unit) else {
            return "Without orders, it falls back to its rallying ground and out of sight".to_owned();
        };
        let place = &self.board.place(aim.goal.place).name;
        match view.task_of(unit).duty {
            Duty::Area(_) => format!("To take its place in {place}"),
            Duty::Sheet(SheetKind::Move) => format!("Its op sheet is a move to {place}"),
            _ if !aim.attacks => format!("To hold {place}"),
            _ if view.unit(unit).on_map() && self.is_pressed(view, unit) => {
                format!("To attack {place}, with no time to spare")
            }
            _ => format!("To attack {place}, having no shot worth staying for"),
        }
    }

    pub(super) fn why_fire(&self, view: View, target: Cell, firers: usize) -> String {
        let rank =
            self.contacts.all().iter().position(|contact| contact.cell == target).map_or(1, |at| at + 1);
        let facts = [
            (self.study.survey.importance[target.index()] == 4, ", on an objective"),
            (view.friends().nearby(target).within(1), ", next to our troops"),
            (view.open.stack(target).any(|(_, unit)| unit.is(Status::SHAKEN)), ", though suppressed"),
        ];
        let facts: String = facts.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect();
        let spared = if firers < self.guns.len() { "; more firers would add too little" } else { "" };
        format!("Target {rank} of {} by worth{facts}{spared}", self.contacts.all().len())
    }

    pub(super) fn why_post(&self, view: View, unit: UnitId, place: Option<u16>) -> String {
        let verb =
            if view.task_of(unit).duty == Duty::Sheet(SheetKind::Attack) { "set out for" } else { "hold" };
        place.map_or("Any hex of its zone will do".to_owned(), |place| {
            format!("One of the best hexes from which to {verb} {}", self.board.place(place).name)
        })
    }
}

impl Commander<'_> {
    pub(super) fn why_draw(&self, view: View, group: &Group, forces: &[u16]) -> String {
        let place = &self.board.place(group.route[0]).name;
        let prospect = self.appraisal.of(group.route[0]);
        match group.kind {
            _ if group.planned.is_some() => "The policy's plan calls for it".to_owned(),
            SheetKind::Attack if Some(group.route[group.route.len() - 1]) == self.study.survey.exit => {
                "The exit bonus beats any other use of these forces".to_owned()
            }
            SheetKind::Attack => format!(
                "It rates {place} at {:.1} VP, against a strength of {}, and sends {}",
                f64::from(prospect.worth) / f64::from(POINT),
                prospect.opposition,
                forces.iter().map(|&force| strength(view, force)).sum::<i32>()
            ),
            SheetKind::Move if forces.iter().any(|&force| self.notes[usize::from(force)].withdrawn) => {
                "Outnumbered, and its steps are now worth more than its ground".to_owned()
            }
            SheetKind::Move => format!("No attack wants it, and {place} has no garrison"),
            SheetKind::PreparedDefence => "No attack wants it, and there is time to dig".to_owned(),
            SheetKind::HastyDefence => format!("No attack wants it, so it holds {place}"),
        }
    }
}
