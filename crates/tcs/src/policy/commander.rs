//! The planning layer: its memory, and what it does in set-up and in each command phase.

use super::appraisal::{Appraisal, strength};
use super::plan::Trigger;
use super::study::Study;
use crate::board::Board;
use crate::orders::{Draft, Order};
use crate::spec::{Attaches, Class, SheetKind};
use crate::staff::{Duty, Itinerary, OpSheet, Stage};
use crate::view::{Hq, View};
use sandtable_core::Dice;
use sandtable_geometry::hex::Cell;

/// Turns between second looks at forces for which nothing was found.
const LOOK_AGAIN: u16 = 3;
/// With fewer turns left, no sheet would take effect in time to matter.
const TOO_LATE: u32 = 3;
/// A sheet that took effect fewer turns ago is not called off to make room.
const GIVEN_TIME: u16 = 4;

/// An op sheet that is being put together.
#[derive(Clone, Debug)]
pub struct Group {
    pub kind: SheetKind,
    pub route: Itinerary,
    /// Its place in the designer's plan.
    pub planned: Option<usize>,
}

/// What the commander remembers of a force.
#[derive(Clone, Copy, Debug, Default)]
pub struct Note {
    /// Its place among the groups in hand.
    pub group: Option<usize>,
    /// The turn before which it is not thought about again.
    pub rests_until: u16,
    /// It has been pulled out to save its steps.
    pub withdrawn: bool,
}

#[derive(Clone)]
pub struct Commander<'a> {
    pub(super) board: &'a Board,
    pub(super) study: &'a Study,
    pub(super) appraisal: Appraisal,
    /// Whether the appraisal is of this turn.
    appraised: bool,
    pub(super) groups: Vec<Group>,
    /// By force.
    pub(super) notes: Vec<Note>,
    /// The forces that want orders.
    pub(super) idle: Vec<u16>,
    /// By sheet of the plan: its serial number, once it is drawn.
    pub(super) drawn: Vec<Option<u16>>,
    listed: Vec<u16>,
    held_back: Vec<u16>,
}

impl<'a> Commander<'a> {
    pub fn new(board: &'a Board, study: &'a Study) -> Commander<'a> {
        let forces = board.roster.forces.len();
        Commander {
            board,
            study,
            appraisal: Appraisal::new(board),
            appraised: false,
            groups: Vec::with_capacity(forces + study.plan.len()),
            notes: vec![Note::default(); forces],
            idle: Vec::with_capacity(forces),
            drawn: vec![None; study.plan.len()],
            listed: Vec::with_capacity(forces),
            held_back: Vec::with_capacity(forces),
        }
    }

    /// Writes the sheets that are in effect from the start.
    pub fn open(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.notes.fill(Note::default());
        self.drawn.fill(None);
        if let Some(turn) = hq.view().open.taken_up {
            self.recall(hq.view(), turn);
        }
        self.take_stock(hq.view());
        self.write_sheets(hq, dice);
    }

    pub fn command(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.take_stock(hq.view());
        self.review_drafts(hq);
        self.release_reserves(hq);
        if hq.view().turns_left() >= TOO_LATE {
            self.write_sheets(hq, dice);
        }
    }

    fn take_stock(&mut self, view: View) {
        self.appraisal.price_losses(view);
        self.appraised = false;
    }

    /// Whether more losses of its own would cost this side points.
    pub fn pays_for_losses(&self) -> bool {
        self.appraisal.own_step > 0
    }

    /// Whether this side's own losses cost it points, or did and it is not one to fight on regardless.
    pub fn minds_losses(&self) -> bool {
        self.pays_for_losses() || self.study.survey.own_losses_score && !self.study.doctrine.command.fights_on
    }

    pub(super) fn appraise(&mut self, view: View) {
        if !std::mem::replace(&mut self.appraised, true) {
            self.appraisal.update(view, self.study);
        }
    }

    /// The hex of a force's first platoon on the map, or else of its first unit.
    pub(super) fn position(view: View, force: u16) -> Option<Cell> {
        let listed = view.board.force(force);
        let mut first = None;
        for (id, unit) in view.open.units_in(&listed.units).filter(|(_, unit)| unit.on_map()) {
            if listed.platoons == 0 || view.board.counter(id).class == Class::Infantry {
                return Some(unit.cell);
            }
            first = first.or(Some(unit.cell));
        }
        first
    }

    /// Hexes from a force to a place.
    pub(super) fn distance(&self, view: View, force: u16, place: u16) -> i32 {
        self.board.place(place).distance.at(self.start(view, force, place)).into()
    }

    /// The hex from which a force would set out for a place.
    fn start(&self, view: View, force: u16, place: u16) -> Cell {
        Self::position(view, force).unwrap_or_else(|| self.entry(force, place))
    }

    /// The same, for a force that is not yet on the map.
    pub(super) fn entry(&self, force: u16, place: u16) -> Cell {
        self.study.approach(self.board, place).starts[usize::from(force)]
    }

    /// Whether a force has lost too much to be sent to attack again.
    pub(super) fn is_spent(&self, view: View, force: u16) -> bool {
        let left = view.open.strength[usize::from(force)];
        let whole = self.study.survey.full_strength[usize::from(force)];
        left == 0 || self.minds_losses() && 100 * left < u32::from(self.study.doctrine.command.spent) * whole
    }

    fn planned(&self, sheet: &OpSheet) -> Option<usize> {
        self.drawn.iter().position(|&serial| serial == Some(sheet.serial))
    }

    /// Whether the designer's plan still has something for a force to do.
    pub(super) fn is_spoken_for(&self, view: View, force: u16) -> bool {
        let task = view.staff.task(force);
        task.sheet.is_some_and(|slot| self.planned(view.staff.sheet(slot)).is_some())
            || self
                .study
                .plan
                .iter()
                .zip(&self.drawn)
                .any(|(sheet, drawn)| drawn.is_none() && sheet.forces.contains(&force))
    }

    /// Whether a force has nothing left to do under its present orders.
    fn is_finished(&self, view: View, force: u16) -> bool {
        let task = view.staff.task(force);
        match task.sheet.map(|slot| view.staff.sheet(slot)) {
            Some(sheet) if sheet.kind == SheetKind::Attack && view.is_alive(force) => {
                sheet.is_on_last_leg()
                    && view.has_taken(sheet.place())
                    && !view.is_contested(sheet.place(), 1)
            }
            _ => true,
        }
    }

    /// Rolls for each draft whose time has come, and discards one that events have overtaken.
    fn review_drafts(&mut self, hq: &mut Hq) {
        for slot in 0..hq.view().staff.sheets.len() as u16 {
            let view = hq.view();
            let sheet = view.staff.sheet(slot);
            if sheet.stage != Stage::Drafted {
                continue;
            }
            let planned = self.planned(sheet).map(|at| &self.study.plan[at]);
            let due = match planned {
                Some(planned) => view.open.turn >= planned.rolled_from,
                None => view.forces_on(slot).all(|force| self.is_finished(view, force)),
            };
            if !due {
                continue;
            } else if planned.is_none() && self.is_overtaken(view, slot) {
                hq.because(|_| "Events have overtaken it".to_owned());
                hq.order(Order::Scrap(slot));
                continue;
            } else if sheet.kind == SheetKind::Attack
                && view.sheets_free() == 0
                && view.check_implement(slot).is_err()
            {
                self.make_room(hq, slot);
            }
            if hq.view().check_implement(slot).is_ok() {
                hq.because(|_| "Its forces are free for it".to_owned());
                hq.order(Order::Implement(slot));
            }
        }
    }

    fn is_overtaken(&self, view: View, slot: u16) -> bool {
        let sheet = view.staff.sheet(slot);
        match sheet.kind {
            SheetKind::Attack => {
                view.forces_on(slot).all(|force| self.is_spent(view, force))
                    || view.turns_left() > TOO_LATE
                        && sheet.route.iter().all(|&place| {
                            view.has_taken(place)
                                && Some(place) != self.study.survey.exit
                                && !view.is_contested(place, 2)
                        })
            }
            SheetKind::Move => !view.forces_on(slot).any(|force| view.is_alive(force)),
            _ => {
                !view.has_taken(sheet.place())
                    || !view.forces_on(slot).all(|force| view.is_at(force, sheet.place()))
            }
        }
    }

    /// Gives up a quiet defence or the remnant of an attack, for an attack that is ready but for the limit on sheets.
    fn make_room(&self, hq: &mut Hq, slot: u16) {
        let view = hq.view();
        let draft = view.staff.sheet(slot);
        let rating = usize::from(view.prep_rating()) + usize::from(draft.size);
        if self.board.command.needs(draft.kind, rating, draft.weighted_turns).is_none() {
            return;
        }
        let waiting: i32 = view.forces_on(slot).map(|force| strength(view, force)).sum();
        let quiet = |sheet: &OpSheet| {
            sheet.kind.defends()
                && self.planned(sheet).is_none()
                && !view.holds_at_all_costs(sheet)
                && !view.is_contested(sheet.place(), 4)
        };
        let remnant = |other: u16, sheet: &OpSheet| {
            let left: i32 = view.forces_on(other).map(|force| strength(view, force)).sum();
            sheet.kind == SheetKind::Attack && self.planned(sheet).is_none() && 3 * left < waiting
        };
        let spare = view
            .staff
            .sheets_at(Stage::InEffect)
            .find(|&(other, sheet)| {
                sheet.rolled + GIVEN_TIME <= view.open.turn && (quiet(sheet) || remnant(other, sheet))
            })
            .map(|(spare, _)| spare);
        if let Some(spare) = spare {
            hq.because(|_| "To make room for a stronger attack".to_owned());
            hq.order(Order::Scrap(spare));
        }
    }

    fn release_reserves(&mut self, hq: &mut Hq) {
        for (force, _) in self.board.roster.forces_of(self.study.side) {
            let view = hq.view();
            let task = view.staff.task(force);
            if task.duty != Duty::Reserve || task.draft.is_some() || !view.is_alive(force) {
                continue;
            }
            let task = *task;
            let area = match task.sheet {
                Some(slot) if Self::needs_reserves(view, slot) => None,
                None if !self.is_spoken_for(view, force) => match self.area_in_need(view, force) {
                    None => continue,
                    area => area,
                },
                _ => continue,
            };
            if view.check_release(force, area).is_ok() {
                hq.because(|_| {
                    if area.is_some() {
                        "That area is the most threatened, for its worth and distance"
                    } else {
                        "The attack has gone on to its second place, or is flagging"
                    }
                    .to_owned()
                });
                hq.order(Order::Release { force, area });
            }
        }
    }

    /// A reserve is called for the second place, or when the rest are a third of the way to failing.
    fn needs_reserves(view: View, slot: u16) -> bool {
        let mut now = 0;
        let mut then = 0;
        for force in view.forces_on(slot).filter(|&force| view.staff.task(force).duty != Duty::Reserve) {
            now += view.open.strength[usize::from(force)];
            then += view.staff.task(force).steps_then;
        }
        let sheet = view.staff.sheet(slot);
        sheet.leg > 0 || 300 * (then - now) >= u32::from(sheet.fails_at) * then
    }

    fn write_sheets(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let view = hq.view();
        self.groups.clear();
        self.notes.iter_mut().for_each(|note| note.group = None);
        self.follow_plan(view);
        if view.open.turn > 0 {
            self.consider_withdrawal(view);
        }
        self.find_idle(view);
        if !self.idle.is_empty() {
            self.appraise(view);
            self.allot(view, dice);
            self.garrison(view);
            for &force in &self.idle {
                self.notes[usize::from(force)].rests_until =
                    view.open.turn + LOOK_AGAIN * u16::from(view.open.turn > 0);
            }
        }
        (0..self.groups.len()).for_each(|group| self.draw(hq, group));
    }

    pub(super) fn has_come(&self, view: View, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Holds(objective, held) => view.holds(objective) == held,
            Trigger::StepsLost(count, steps) => view.open.totals.lost[count] >= steps,
            Trigger::After(other) => self.drawn[other].is_some_and(|serial| {
                view.staff.sheets.iter().all(|sheet| sheet.serial != serial || sheet.stage == Stage::Over)
            }),
        }
    }

    fn follow_plan(&mut self, view: View) {
        for (at, sheet) in self.study.plan.iter().enumerate() {
            // As a position is taken up, what would have taken effect by then is written at once.
            let is_overdue =
                view.open.taken_up.is_some_and(|turn| turn >= sheet.drawn_from.max(sheet.rolled_from));
            let free = |&force: &u16| {
                !view.is_alive(force)
                    || view.may_draw_for(force) && self.notes[usize::from(force)].group.is_none()
            };
            if self.drawn[at].is_none()
                && (view.open.turn >= sheet.drawn_from || is_overdue)
                && sheet.triggers.iter().all(|&trigger| self.has_come(view, trigger))
                && sheet.forces.iter().all(free)
            {
                sheet
                    .forces
                    .iter()
                    .for_each(|&force| self.notes[usize::from(force)].group = Some(self.groups.len()));
                self.groups.push(Group { kind: sheet.kind, route: sheet.route.clone(), planned: Some(at) });
            }
        }
    }

    fn find_idle(&mut self, view: View) {
        self.idle.clear();
        for &force in &self.study.survey.forces {
            let task = view.staff.task(force);
            let note = self.notes[usize::from(force)];
            if view.open.turn < note.rests_until || note.group.is_some() || !view.may_draw_for(force) {
                continue;
            }
            let wants_orders = match task.duty {
                Duty::Unordered | Duty::Unassigned => true,
                Duty::Reserve | Duty::Sheet(SheetKind::Move) => false,
                Duty::Area(area) => self.has_nothing_to_guard(view, force, area),
                Duty::Sheet(SheetKind::Attack) => {
                    task.sheet.map(|slot| view.staff.sheet(slot)).is_some_and(|sheet| {
                        let ahead = self.study.doctrine.command.plans_ahead && sheet.is_on_last_leg();
                        Some(sheet.place()) != self.study.survey.exit
                            && (ahead || self.is_finished(view, force))
                    })
                }
                Duty::Sheet(_) => {
                    !note.withdrawn
                        && !self.is_spent(view, force)
                        && task.place.is_some_and(|place| !view.is_contested(place, 6))
                }
            };
            if wants_orders && !self.is_spoken_for(view, force) {
                self.idle.push(force);
            }
        }
    }

    fn draw(&mut self, hq: &mut Hq, group: usize) {
        let view = hq.view();
        let board = self.board;
        let Group { kind, route, planned } = &self.groups[group];
        let kind = *kind;
        let planned = *planned;
        let members = || {
            let forces = board.roster.forces_of(self.study.side).map(|(force, _)| force);
            forces
                .filter(|&force| self.notes[usize::from(force)].group == Some(group) && view.is_alive(force))
        };
        let hosted = |&force: &u16| {
            board.attaches(force) != Some(Attaches::Regiment)
                || members().any(|host| board.can_host(host, force))
        };
        self.listed.clear();
        self.listed.extend(members().filter(hosted));
        let sheet = planned.map(|at| &self.study.plan[at]);
        self.held_back.clear();
        self.held_back.extend(
            sheet.iter().flat_map(|sheet| &sheet.reserves).filter(|force| self.listed.contains(force)),
        );
        let attacks = kind == SheetKind::Attack && self.minds_losses();
        let usual = if attacks { self.study.doctrine.command.fails_at.0 } else { 100 };
        let fails_at = sheet.and_then(|sheet| sheet.fails_at).unwrap_or(usual);
        let lead = self.listed.iter().copied().max_by_key(|&force| board.force(force).platoons);
        let start = lead.map(|lead| self.start(view, lead, route[0]));
        let rally = sheet
            .and_then(|sheet| sheet.rally)
            .or_else(|| self.study.survey.shelter.refuge(board.grid(), start?).filter(|_| fails_at < 100));
        let draft = Draft { kind, route, forces: &self.listed, reserves: &self.held_back, fails_at, rally };
        let legal = view.check_draft(draft).is_ok();
        if legal {
            hq.because(|view| self.why_draw(view, &self.groups[group], &self.listed));
            hq.order(Order::Draw(draft));
        }
        // A planned sheet with no force left has ended, and number 0 is no sheet's.
        if let Some(at) = planned.filter(|_| legal || self.listed.is_empty()) {
            self.drawn[at] = Some(if legal { hq.view().staff.sheets_drawn } else { 0 });
        }
    }
}
