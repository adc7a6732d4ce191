//! Assaults: parties are held back from the firefight, and go in if the odds are then good enough.

use super::tactician::Tactician;
use crate::board::{Targets, UnitId};
use crate::orders::{Order, Pace};
use crate::rules::Volley;
use crate::spec::Class;
use crate::state::Status;
use crate::view::{Hq, View};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir, RankedCell, Sightline};

/// The rows that a defender's fire loses when he is suppressed, as he is hoped to be.
const SOFTENING: i32 = 2;
/// An assault with this chance, in percent, is better than any fire.
const SURE: u32 = 80;

#[derive(Clone, Debug)]
pub struct Party {
    target: Cell,
    units: ArrayVec<UnitId, 6>,
}

impl Tactician<'_> {
    fn odds_wanted(&self, view: View, target: Cell) -> u32 {
        let doctrine = &self.study.doctrine;
        let decisive = self.study.survey.importance[target.index()] == 4;
        match view.turns_left() {
            1 if decisive => doctrine.assault.late_odds.min(1),
            left if decisive && left <= doctrine.movement.hurry.into() => doctrine.assault.late_odds,
            _ if self.commander.minds_losses() => doctrine.assault.odds.max(doctrine.assault.costly_odds),
            _ => doctrine.assault.odds,
        }
        .into()
    }

    /// Objectives have the first call on platoons.
    pub(super) fn choose_parties(&mut self, view: View) {
        self.parties.clear();
        let study = self.study;
        self.targets.clear();
        for contact in self.contacts.all() {
            let importance = study.survey.importance[contact.cell.index()];
            let is_wanted = importance == 4 || importance > 0 && study.doctrine.assault.off_objective;
            let is_near = || view.friends().nearby(contact.cell).within(if importance == 4 { 2 } else { 1 });
            // Platoons that have a screen before them do better to wait behind it.
            let is_in_sight =
                || self.contacts.lines(view, *contact).any(|line| !view.is_smoked(contact.cell, line));
            if is_wanted && is_near() && is_in_sight() {
                let rank = self.with_lot(-i32::from(importance), contact.cell);
                self.targets.offer(RankedCell::new(rank, contact.cell), true);
            }
        }
        self.targets.sort_unstable();
        for at in 0..self.targets.len() {
            let target = self.targets[at].cell();
            self.choose_party(view, target, if study.survey.importance[target.index()] == 4 { 2 } else { 1 });
        }
    }

    /// The fittest platoons within `reach`, in the number that gives the best odds.
    fn choose_party(&mut self, view: View, target: Cell, reach: u32) {
        let board = self.board;
        let mut fit = ArrayVec::<(i32, UnitId), 16>::new();
        for Sightline { cell: from, range, .. } in board.sight.table.seen(target, reach, view.friends()) {
            for (id, unit) in view.open.stack(from) {
                let free = !unit.is(Status::SHAKEN | Status::DONE | Status::MAY_NOT_ATTACK)
                    && !self.reserved[id.index()];
                if free
                    && board.counter(id).class == Class::Infantry
                    && !self.is_sole_garrison(view, id)
                    && view.may_assault_into(id, from, target)
                {
                    let counter = board.counter(id);
                    let weakness = i32::from(counter.morale) + 2 * i32::from(counter.steps - unit.steps)
                        - i32::from(counter.engineer);
                    _ = fit.try_push((256 * (weakness + 2 * range as i32) + self.unit_lots().of(id), id));
                }
            }
        }
        if fit.is_empty() {
            return;
        }
        fit.sort_unstable();
        let mut units = ArrayVec::new();
        let mut best_odds = 0;
        let mut best_count = 0;
        for &(_, id) in fit.iter().take(usize::from(self.study.doctrine.assault.platoons.0)) {
            units.push(id);
            let odds = self.study.odds.assault(view, &units, target, SOFTENING);
            if odds > best_odds && view.fits(&units) {
                best_odds = odds;
                best_count = units.len();
            }
        }
        let waits = best_odds < SURE && self.does_better_to_fire(view, target);
        if best_count > 0 && best_odds >= self.odds_wanted(view, target) && !waits {
            units.truncate(best_count);
            units.iter().for_each(|id| self.reserved[id.index()] = true);
            self.parties.push(Party { target, units });
        }
    }

    /// Whether there is time to shoot a hex up, and those next to it have the fire to do so.
    fn does_better_to_fire(&self, view: View, target: Cell) -> bool {
        let doctrine = &self.study.doctrine;
        let Some(least_row) = doctrine.assault.fire_row.filter(|_| view.turns_left() > 2) else {
            return false;
        };
        let hexes = view.friends().nearby(target).sides().map(|dir| self.board.grid().step(target, dir));
        let firers = hexes.flat_map(|from| view.open.stack(from)).filter(|&(id, _)| self.is_free(view, id));
        let volley =
            firers.fold(Volley::NONE, |volley, (id, _)| volley.join(view.volley(id, target, 1, true)));
        let soft = view.exposure(target, Targets::SOFT);
        volley.strength > 0 && soft.steps > 0 && view.area_row(volley, &soft, false) >= least_row.into()
    }

    pub(super) fn storm(&mut self, hq: &mut Hq) {
        for at in 0..self.parties.len() {
            let Party { target, mut units } = self.parties[at].clone();
            units.iter().for_each(|id| self.reserved[id.index()] = false);
            let view = hq.view();
            units.retain(|&mut id| view.unit(id).on_map() && !view.unit(id).is(Status::SHAKEN));
            if units.is_empty() {
                continue;
            } else if !view.enemies().contains(target) {
                self.send_runner(units[0], target);
                continue;
            }
            let odds = self.study.odds.assault(view, &units, target, 0);
            let wanted = self.odds_wanted(view, target);
            if odds < wanted {
                continue;
            }
            units.iter().for_each(|&id| self.close_up(hq, id, target));
            units.retain(|&mut id| hq.view().check_assaulter(id, target).is_ok());
            if !units.is_empty() && hq.view().enemies().contains(target) {
                hq.because(|_| format!("It puts the chance at {odds}%, and would go in at {wanted}%"));
                hq.order(Order::Assault { units: &units, target });
            }
        }
    }

    /// A platoon that has come up to the enemy with a step to spare goes straight in, if the odds are good.
    pub(super) fn charge(&self, hq: &mut Hq, unit: UnitId) {
        let view = hq.view();
        let Some(wanted) = self.study.doctrine.assault.charge_odds.map(u32::from) else { return };
        let from = view.unit(unit).cell;
        let targets = view.enemies().nearby(from).sides().map(|dir| self.board.grid().step(from, dir));
        let open = targets.filter(|&target| {
            self.study.survey.importance[target.index()] > 0 && view.check_assaulter(unit, target).is_ok()
        });
        let rated = open.map(|target| (self.study.odds.assault(view, &[unit], target, 0), target));
        let best = rated
            .filter(|_| !self.is_sole_garrison(view, unit))
            .max_by_key(|&(odds, target)| self.with_lot(odds as i32, target));
        if let Some((odds, target)) =
            best.filter(|&(odds, target)| odds >= wanted.max(self.odds_wanted(view, target)))
        {
            hq.because(|_| format!("It has a step to spare, and puts the chance at {odds}%"));
            hq.order(Order::Assault { units: &[unit], target });
        }
    }

    /// Steps a platoon that is two hexes from its target into the best hex between.
    fn close_up(&self, hq: &mut Hq, unit: UnitId, target: Cell) {
        let view = hq.view();
        let grid = self.board.grid();
        let from = view.unit(unit).cell;
        if grid.distance(from, target) != 2 {
            return;
        }
        let between = |&dir: &Dir| {
            let next = grid.step(from, dir);
            grid.distance(next, target) == 1
                && view.is_safe(next)
                && view.check_step(unit, dir, Pace::CrossCountry).is_ok()
        };
        let danger = |&dir: &Dir| {
            let next = grid.step(from, dir);
            self.with_lot(self.crowding(view, unit, next) - self.board.ground(next).cover as i32, next)
        };
        if let Some(dir) = Dir::ALL.into_iter().filter(between).min_by_key(danger) {
            hq.because(|_| "To close up for an assault".to_owned());
            hq.order(Order::Step { unit, dir, pace: Pace::CrossCountry });
        }
    }
}
