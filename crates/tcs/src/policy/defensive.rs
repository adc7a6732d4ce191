//! Who holds what: garrisons, the release of a reserve, and the withdrawal of troops whose loss would score.

use super::appraisal::POINT;
use super::commander::{Commander, Group};
use crate::board::PlaceKind;
use crate::spec::{Attaches, SheetKind};
use crate::staff::{Duty, Itinerary};
use crate::view::View;

/// With this many turns left, a quiet place is worth preparing.
const TIME_TO_DIG: u32 = 14;
/// With fewer turns left, a withdrawal would not get away.
const TIME_TO_LEAVE: u32 = 8;
/// A battalion with the enemy this near its area is not free to leave it.
const QUIET_WITHIN: u8 = 8;
/// The farthest that a spent force goes to stand on an objective.
const GARRISON_REACH: i32 = 12;

impl Commander<'_> {
    fn join_or_start(&mut self, force: u16, kind: SheetKind, place: u16, room: &mut usize) {
        let same =
            |group: &Group| group.kind == kind && group.planned.is_none() && group.route[..] == [place];
        let group = self.groups.iter().position(same).or_else(|| {
            *room = room.checked_sub(1)?;
            self.groups.push(Group { kind, route: Itinerary::from_iter([place]), planned: None });
            Some(self.groups.len() - 1)
        });
        self.notes[usize::from(force)].group = group;
    }

    /// Idle forces that no attack wants defend where they are, or go to an objective that has no garrison.
    pub(super) fn garrison(&mut self, view: View) {
        let board = self.board;
        let mut room = self.room(view);
        for at in 0..self.idle.len() {
            let force = self.idle[at];
            let task = view.staff.task(self.idle[at]);
            let note = self.notes[usize::from(force)];
            let unordered = matches!(task.duty, Duty::Unordered | Duty::Unassigned);
            if note.group.is_some() || !unordered || board.attaches(force) == Some(Attaches::Regiment) {
                continue;
            } else if view.open.turn == 0 {
                self.post_at_start(view, force, &mut room);
                continue;
            } else if Self::position(view, force).is_none() {
                continue;
            }
            let unguarded = |place: u16| {
                board.place(place).kind == PlaceKind::Objective
                    && view.holds(place as u8)
                    && !board.roster.forces_of(view.side).any(|(other, _)| view.guards(other, place))
            };
            let held = self.study.survey.targets.iter().copied().filter(|&place| unguarded(place));
            let nearest = held.map(|place| (self.distance(view, force, place), place)).min();
            let here = task.place.filter(|&place| note.withdrawn || self.appraisal.of(place).opposition > 0);
            match here
                .filter(|&place| view.is_at(force, place) && view.has_taken(place))
                .map(|place| (0, place))
                .or(nearest)
            {
                Some((_, place)) if view.is_at(force, place) => {
                    let quiet = view.turns_left() >= TIME_TO_DIG && self.appraisal.of(place).opposition == 0;
                    let digs = quiet && board.force(force).platoons > 0;
                    self.join_or_start(
                        force,
                        if digs { SheetKind::PreparedDefence } else { SheetKind::HastyDefence },
                        place,
                        &mut room,
                    );
                }
                Some((..=GARRISON_REACH, place)) if board.force(force).platoons > 0 => {
                    self.join_or_start(force, SheetKind::Move, place, &mut room);
                }
                _ => {}
            }
        }
    }

    /// A defender with no defence area holds a near objective, and one that is worth much for its garrison.
    fn post_at_start(&mut self, view: View, force: u16, room: &mut usize) {
        let has_group = |place: u16| self.groups.iter().any(|group| group.route[..] == [place]);
        let held = self.study.survey.targets.iter().copied().filter(|&place| {
            self.board.place(place).kind == PlaceKind::Objective
                && view.holds(place as u8)
                && (*room > 0 || has_group(place))
        });
        let merit = |&place: &u16| {
            let vp = self.study.preferences.vp(self.board, place);
            1000 * (1 + vp)
                / (2 + self.distance(view, force, place))
                / (10 + self.appraisal.of(place).committed)
        };
        if let Some(place) = held.max_by_key(merit) {
            let enters = self.board.force(force).units().any(|id| view.awaits_entry(id));
            self.join_or_start(
                force,
                if enters { SheetKind::Attack } else { SheetKind::HastyDefence },
                place,
                room,
            );
            self.appraisal.commit(view, force, place);
        }
    }

    /// Whether a battalion's defence area has no objective, and no enemy near.
    pub(super) fn has_nothing_to_guard(&self, view: View, force: u16, area: u16) -> bool {
        self.study.doctrine.command.frees_idle
            && self.board.force(force).platoons > 0
            && self.study.survey.objectives_in[usize::from(area)].is_empty()
            && !self.study.survey.targets.is_empty()
            && !view.is_contested(self.board.roster.areas[usize::from(area)].place, QUIET_WITHIN)
    }

    /// The VP of the objectives in an area that this side still holds, in hundredths.
    fn stake_in(&self, view: View, area: u16) -> i32 {
        let held = self.study.survey.objectives_in[usize::from(area)]
            .iter()
            .filter(|&&place| view.holds(place as u8));
        held.map(|&place| self.study.preferences.worth(self.board, place)).sum()
    }

    /// The defence area that a reserve should join: one that armour threatens, and is worth much and near.
    pub(super) fn area_in_need(&mut self, view: View, force: u16) -> Option<u16> {
        self.appraise(view);
        let own = (0..).zip(&self.board.roster.areas).filter(|(_, area)| area.side == view.side);
        let urgency = own.map(|(number, area)| {
            let enemy = self.appraisal.of(area.place);
            let hexes = self.distance(view, force, area.place);
            (
                self.stake_in(view, number) * (10 * enemy.vehicles + enemy.opposition) / (4 + hexes).pow(2),
                number,
            )
        });
        urgency.max().filter(|&(urgency, _)| urgency >= POINT).map(|(_, area)| area)
    }

    /// Pulls out an outnumbered garrison when the next award for losses is near, and its steps are
    /// worth more than its ground. It goes to the safest other defence area.
    pub(super) fn consider_withdrawal(&mut self, view: View) {
        let board = self.board;
        let weights = &self.study.doctrine.command;
        if view.turns_left() < TIME_TO_LEAVE || !self.minds_losses() {
            return;
        }
        let own_areas = || (0..).zip(&board.roster.areas).filter(|(_, area)| area.side == view.side);
        for (number, area) in own_areas() {
            let garrison = || {
                let forces = board.roster.forces_of(view.side).map(|(force, _)| force);
                forces.filter(move |&force| {
                    view.staff.task(force).duty == Duty::Area(number) && view.may_draw_for(force)
                })
            };
            let Some(count) = self.study.survey.count_of_area[usize::from(number)] else { continue };
            let lost = view.open.totals.lost[count];
            let next = board.scoring.counts[count].bands.iter().find(|&&(from, _)| from > lost);
            if next.is_none_or(|&(from, _)| 100 * lost < from * u32::from(weights.withdraw_at)) {
                continue;
            }
            self.appraise(view);
            let steps: i32 = garrison().map(|force| view.open.strength[usize::from(force)] as i32).sum();
            let danger = self.appraisal.of(area.place).opposition;
            if -self.appraisal.rates[count] * steps <= self.stake_in(view, number)
                || 100 * danger <= steps * i32::from(weights.withdraw_odds)
                || garrison().any(|force| {
                    self.is_spoken_for(view, force) || self.notes[usize::from(force)].group.is_some()
                })
            {
                continue;
            }
            let safer = own_areas()
                .map(|(_, other)| other.place)
                .filter(|&place| 2 * self.appraisal.of(place).opposition < danger);
            let cost = |&place: &u16| {
                self.appraisal.of(place).opposition
                    + 2 * i32::from(board.place(place).distance.at(board.area(number).centre))
            };
            if let Some(refuge) = safer.min_by_key(cost) {
                for force in garrison() {
                    let note = &mut self.notes[usize::from(force)];
                    note.group = Some(self.groups.len());
                    note.withdrawn = true;
                }
                self.groups.push(Group {
                    kind: SheetKind::Move,
                    route: Itinerary::from_iter([refuge]),
                    planned: None,
                });
            }
        }
    }
}
