//! Who moves where: infiltration, the approach, and the dash for an empty objective.

use super::heading::Heading;
use super::march::March;
use super::tactician::Tactician;
use crate::board::Role;
use crate::board::{Exit, Means, Start, Traits, UnitId};
use crate::orders::{Order, Pace};
use crate::spec::{Class, SheetKind};
use crate::staff::Duty;
use crate::state::Status;
use crate::view::{Hq, View};
use sandtable_core::Dice;
use sandtable_geometry::hex::Cell;

/// Units this near the exit are counted on to leave by it.
const EXIT_QUEUE: u16 = 4;

impl<'a> Tactician<'a> {
    #[inline]
    pub(super) fn is_sole_garrison(&self, view: View, id: UnitId) -> bool {
        let cell = view.unit(id).cell;
        self.board.ground(cell).traits.contains(Traits::OBJECTIVE)
            && view
                .open
                .stack(cell)
                .all(|(other, _)| other == id || Role::of(self.board.counter(other)) != Role::Troops)
            && view.is_near_enemy(cell, 3)
    }

    /// Sends the nearest foot unit to each empty objective hex that is lost or threatened.
    pub(super) fn choose_runners(&mut self, view: View) {
        self.runners.clear();
        let board = self.board;
        let study = self.study;
        for goal in study.objective_hexes().iter().filter(|goal| view.open.is_empty(goal.cell)) {
            let ours =
                view.holds(goal.place as u8) || view.open.control[goal.cell.index()] == Some(view.side);
            if ours && !view.is_near_enemy(goal.cell, 3) {
                continue;
            }
            let mut nearest = None;
            board.sight.table.scan_all(
                goal.cell,
                study.doctrine.movement.reaction.into(),
                view.friends(),
                |cell, hexes| {
                    for (id, unit) in view.open.stack(cell) {
                        let role = Role::of(board.counter(id));
                        let free = !unit.is(Status::SHAKEN | Status::DONE | Status::RESTRAINED)
                            && !self.reserved[id.index()];
                        if free
                            && matches!(role, Role::Troops | Role::Mortar)
                            && !self.is_sole_garrison(view, id)
                            && view.orders_allow(id, goal.cell, goal.cell, Means::Foot)
                        {
                            let key = (hexes + 2 * u32::from(role == Role::Mortar), id);
                            nearest = Some(nearest.map_or(key, |best| key.min(best)));
                        }
                    }
                },
            );
            if let Some((_, id)) = nearest {
                self.send_runner(id, goal.cell);
            }
        }
    }

    pub(super) fn send_runner(&mut self, unit: UnitId, cell: Cell) {
        if let Some(goal) = self.study.objective_hexes().iter().find(|goal| goal.cell == cell) {
            self.reserved[unit.index()] = true;
            self.runners.push((unit, goal));
        }
    }

    /// 3.3. The list is entered at a random place, so that different platoons go.
    pub(super) fn send_infiltrators(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let platoons = &self.study.survey.platoons;
        let (last, first) = platoons.split_at(dice.below(platoons.len() as u32) as usize);
        for &unit in first.iter().chain(last) {
            if let Some(aim) = self.aim_of(unit).filter(|_| hq.view().may_infiltrate(unit)) {
                let heading = Heading::Along(&aim.goal.foot);
                hq.because(|_| format!("To steal a march on {}", self.board.place(aim.goal.place).name));
                self.march(
                    hq,
                    March { unit, heading, pace: Pace::CrossCountry, stand_off: 2, wary: false },
                    dice,
                );
            }
        }
    }

    pub(super) fn advance(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let study = self.study;
        for &(unit, goal) in &self.runners {
            let heading = Heading::Along(&goal.foot);
            hq.because(|_| {
                format!("{} stands empty, and this unit is nearest", board.place(goal.place).name)
            });
            self.march(
                hq,
                March { unit, heading, pace: Pace::CrossCountry, stand_off: 0, wary: false },
                dice,
            );
        }
        let view = hq.view();
        self.choose_aims(view);
        self.picked.clear();
        for (force, listed) in board.roster.forces_of(study.side).filter(|&(force, _)| view.is_alive(force)) {
            // A unit at rest in its defence area stays so.
            let settled =
                matches!(view.staff.task(force).duty, Duty::Area(_) | Duty::Reserve | Duty::Unordered)
                    && !self.was_released(view, force);
            let may_enter = view.may_enter(force);
            for unit in listed.units() {
                let state = view.unit(unit);
                let restless = !settled || state.is(Status::MOVING | Status::UNASSIGNED);
                let able = !state.is(Status::SHAKEN | Status::DONE)
                    && state.steps > 0
                    && (state.on_map() || may_enter);
                self.picked.offer((unit, 0), restless && able);
            }
        }
        for &(unit, _) in self.picked.iter() {
            let view = hq.view();
            let state = view.unit(unit);
            if state.is(Status::SHAKEN | Status::DONE) || state.steps == 0 {
                continue;
            }
            match self.next_march(view, unit) {
                Some(march) => {
                    hq.because(|view| self.why_march(view, unit));
                    self.march(hq, march, dice);
                    let view = hq.view();
                    let mortar = board.counter(unit).class == Class::Mortar;
                    let free = view.unit(unit).on_map()
                        && view.unit(unit).status & (Status::MOVING | Status::DONE) == Status::MOVING;
                    if mortar && free && self.next_march(view, unit).is_none() {
                        hq.order(Order::Halt(unit));
                    }
                }
                None if self.leaves(view, unit) => {
                    hq.because(|_| "Enough of its column has come up to earn the bonus".to_owned());
                    hq.order(Order::Exit(unit))
                }
                None if state.is(Status::MOVING) && state.on_map() && !self.has_tug(view, unit) => {
                    hq.because(|_| "It is where it should be".to_owned());
                    hq.order(Order::Halt(unit))
                }
                None => self.breach(hq, unit),
            }
        }
    }

    /// Whether a gun that cannot move by itself is hitched up, with no enemy near.
    fn has_tug(&self, view: View, gun: UnitId) -> bool {
        let cell = view.unit(gun).cell;
        self.needs_tow(gun)
            && !view.is_near_enemy(cell, 3)
            && view
                .open
                .stack(cell)
                .any(|(tug, state)| state.is(Status::MOVING) && self.gun_in_tow(view, tug) == Some(gun))
    }

    /// Whether a force started in reserve and has since been sent to a defence area.
    fn was_released(&self, view: View, force: u16) -> bool {
        self.board.force(force).reserve && matches!(view.staff.task(force).duty, Duty::Area(_))
    }

    /// Whether a unit at the exit should leave: enough of its sheet have come up to earn the bonus.
    fn leaves(&self, view: View, unit: UnitId) -> bool {
        let (Some(exit), Some(slot)) =
            (&self.board.scoring.exit, self.study.survey.exit.and_then(|_| view.check_exit(unit).ok()))
        else {
            return false;
        };
        let mut units = view.staff.sheet(slot).exited;
        let near = view
            .forces_on(slot)
            .flat_map(|force| self.board.force(force).units())
            .filter(|&id| self.board.place(exit.place).distance.at(view.unit(id).cell) <= EXIT_QUEUE);
        near.filter_map(|id| Exit::kind(self.board.counter(id).class)).for_each(|kind| units[kind] += 1);
        !view.open.totals.exited && exit.is_met_by(units)
    }

    /// Where a unit that has not fired should go, if anywhere.
    #[inline(always)]
    fn next_march(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let board = self.board;
        let movement = &self.study.doctrine.movement;
        let counter = board.counter(unit);
        let state = view.unit(unit);
        let task = view.task_of(unit);
        let Some(aim) = self.aim_of(unit) else {
            let strayed = task.duty == Duty::Unassigned
                && task.ground.excess(board.grid().hex(state.cell)) > board.rulings.orders_margin.into();
            let heading = Heading::Toward(task.ground.middle());
            let pace = if counter.foot > 0 { Pace::CrossCountry } else { Pace::Drive };
            let rally = March { unit, heading, pace, stand_off: 0, wary: true };
            return if strayed && state.on_map() { Some(rally) } else { self.hide(view, unit) };
        };
        let place = aim.goal.place;
        let role = Role::of(counter);
        let hexes = board.grid().distance(state.cell, aim.cell);
        let outside = board.place(place).distance.at(state.cell);
        let passes_through = || {
            Some(place) == self.study.survey.exit
                || task.sheet.is_some_and(|slot| !view.staff.sheet(slot).is_on_last_leg())
        };
        // What the scenario's author has sited stays there, though its sheet can name only one place. But a
        // defender's infantry that has no area, and no objective near, is wanted at one.
        let is_astray = || {
            role == Role::Troops
                && !self.study.attacks()
                && board.force_of(unit).areas.is_empty()
                && !board.victory.objectives.is_empty()
                && self.study.survey.importance[state.cell.index()] == 0
        };
        let is_sited = || board.roster.postings[unit.index()].start == Start::At(state.cell) && !is_astray();
        let content = match task.duty {
            Duty::Area(_) => outside == 0,
            Duty::Sheet(SheetKind::Move) => outside == 0 || outside == 1 && !passes_through(),
            _ if !aim.attacks && is_sited() => true,
            _ if !aim.attacks => {
                outside <= if role == Role::Troops { 2 } else { board.rulings.orders_margin.into() }
            }
            _ if Some(place) == self.study.survey.exit => outside == 0,
            _ if role == Role::Mortar => hexes + 4 <= counter.range.into(),
            _ => !aim.unfinished && outside <= 2 || self.is_sole_garrison(view, unit),
        };
        if state.on_map() && content || self.needs_tow(unit) {
            return None;
        }
        let on_road = !state.on_map() || board.ground(state.cell).is_drivable(counter.traction);
        let drives = counter.drive > 0 && (on_road || counter.foot == 0);
        let heading = match drives {
            true => Heading::Along(self.study.approach(board, place).drive(counter.traction)),
            false if aim.cell != aim.goal.cell && outside <= 4 => Heading::Toward(board.grid().hex(aim.cell)),
            false => Heading::Along(&aim.goal.foot),
        };
        let stand_off = match counter.class {
            _ if task.duty == Duty::Sheet(SheetKind::Move) => 0,
            _ if !aim.attacks && !drives => 1,
            Class::Infantry if state.on_map() && self.is_pressed(view, unit) => 0,
            Class::Infantry => movement.stand_off.0,
            Class::Mortar | Class::Truck => 3,
            Class::MachineGun => movement.weapons_stand_off.0,
            class if class.is_gun() => movement.guns_stand_off.0,
            _ => movement.vehicles_stand_off.0,
        };
        let idle_truck = counter.class == Class::Truck
            && aim.attacks
            && state.on_map()
            && self.gun_in_tow(view, unit).is_none();
        let pace = if drives { Pace::Drive } else { Pace::CrossCountry };
        (!idle_truck).then_some(March { unit, heading, pace, stand_off, wary: hexes > 4 })
    }

    /// A unit with nothing to do, in view of the enemy's observers, makes for a better hex nearby.
    #[inline]
    fn hide(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let state = view.unit(unit);
        let shelter = &self.study.survey.shelter;
        let wants_to = shelter.can_hide_better(state.cell)
            && view.task_of(unit).duty == Duty::Unassigned
            && self.board.counter(unit).foot > 0;
        let march = March {
            unit,
            heading: Heading::Along(&shelter.route),
            pace: Pace::CrossCountry,
            stand_off: 0,
            wary: true,
        };
        (wants_to && !view.is_near_enemy(state.cell, 2)).then_some(march)
    }

    fn breach(&self, hq: &mut Hq, unit: UnitId) {
        let view = hq.view();
        let mut minefields =
            view.open.mines.iter().filter(|_| self.aim_of(unit).is_some_and(|aim| aim.attacks));
        if let Some(&(cell, _)) = minefields.find(|&&(cell, _)| view.check_breach(unit, cell).is_ok()) {
            hq.because(|_| "The mines lie beside its attack".to_owned());
            hq.order(Order::Breach { unit, cell });
        }
    }
}
