//! Assaults: parties are held back from the firefight, and go in if the odds are then good enough.

use super::tactician::Tactician;
use crate::board::UnitId;
use crate::orders::{Order, Pace};
use crate::spec::Class;
use crate::state::Status;
use crate::view::{Hq, View};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir, RankedCell};

/// The rows that a defender's fire loses when he is suppressed, as he is hoped to be.
const SOFTENING: i32 = 2;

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
        for goal in study.objective_hexes().iter().filter(|goal| view.enemies().contains(goal.cell)) {
            self.choose_party(view, goal.cell, 2);
        }
        if study.doctrine.assault.off_objective {
            self.targets.clear();
            for cell in view.enemies().iter() {
                let matters = (1..4).contains(&study.survey.importance[cell.index()]);
                self.targets
                    .offer(RankedCell::new(0, cell), matters && view.friends().nearby(cell).within(1));
            }
            for at in 0..self.targets.len() {
                self.choose_party(view, self.targets[at].cell(), 1);
            }
        }
    }

    /// The fittest platoons within `reach`, in the number that gives the best odds.
    fn choose_party(&mut self, view: View, target: Cell, reach: u32) {
        let board = self.board;
        let mut fit = ArrayVec::<(i32, UnitId), 16>::new();
        board.sight.table.scan(target, reach, view.friends(), |from, range| {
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
                    _ = fit.try_push((weakness + 2 * range as i32, id));
                }
            }
        });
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
        if best_count > 0 && best_odds >= self.odds_wanted(view, target) {
            units.truncate(best_count);
            units.iter().for_each(|id| self.reserved[id.index()] = true);
            self.parties.push(Party { target, units });
        }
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
            self.crowding(view, unit, grid.step(from, dir))
                - self.board.ground(grid.step(from, dir)).cover as i32
        };
        if let Some(dir) = Dir::ALL.into_iter().filter(between).min_by_key(danger) {
            hq.because(|_| "To close up for an assault".to_owned());
            hq.order(Order::Step { unit, dir, pace: Pace::CrossCountry });
        }
    }
}
