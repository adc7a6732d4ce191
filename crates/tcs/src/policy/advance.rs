//! Who moves where, and in what order.

use super::heading::Heading;
use super::march::March;
use super::tactician::Tactician;
use crate::board::Role;
use crate::board::{Exit, Start, UnitId};
use crate::orders::{Order, Pace};
use crate::spec::{Class, SheetKind};
use crate::staff::Duty;
use crate::state::Status;
use crate::view::{Hq, View};
use sandtable_core::Dice;

/// Units this near the exit are counted on to leave by it.
const EXIT_QUEUE: u16 = 4;
/// All units so many hexes from their goals, or more, move in any order.
const FAR: u16 = 100;

impl<'a> Tactician<'a> {
    /// 3.3. The list is entered at a random place, so that different platoons go.
    pub(super) fn send_infiltrators(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let platoons = &self.study.survey.platoons;
        let (last, first) = platoons.split_at(dice.below(platoons.len() as u32) as usize);
        for &unit in first.iter().chain(last) {
            if let Some(aim) = self.aim_of(unit).filter(|_| hq.view().may_infiltrate(unit)) {
                let march = March { stand_off: 2, ..March::on_foot(unit, &aim.goal.foot) };
                hq.because(|_| format!("To steal a march on {}", self.board.place(aim.goal.place).name));
                self.march(hq, march, dice);
            }
        }
    }

    pub(super) fn advance(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        for &(unit, goal) in &self.runners {
            hq.because(|_| {
                format!("{} stands empty, and this unit is nearest", board.place(goal.place).name)
            });
            self.march(hq, March::on_foot(unit, &goal.foot), dice);
        }
        self.choose_aims(hq.view());
        self.count_waves(hq.view());
        self.list_movers(hq.view());
        for at in 0..self.picked.len() {
            let view = hq.view();
            let (unit, _) = self.picked[at];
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

    /// Lists in `self.picked` those who may want to move. Vehicles go first, so that troops can shelter with them,
    /// and then the nearest to their goals, who can cover the rest.
    fn list_movers(&mut self, view: View) {
        let board = self.board;
        self.picked.clear();
        for (force, listed) in board.roster.forces_of(view.side).filter(|&(force, _)| view.is_alive(force)) {
            // A unit at rest in its defence area stays so.
            let settled =
                matches!(view.staff.task(force).duty, Duty::Area(_) | Duty::Reserve | Duty::Unordered)
                    && !self.was_released(view, force);
            let may_enter = view.may_enter(force);
            for unit in listed.units() {
                let state = view.unit(unit);
                let able = !state.is(Status::SHAKEN | Status::DONE)
                    && state.steps > 0
                    && (state.on_map() || may_enter)
                    && !self.covering[unit.index()];
                let restless = || !settled || state.is(Status::MOVING | Status::UNASSIGNED);
                if able && restless() {
                    let way = self
                        .aim_of(unit)
                        .map_or(0, |aim| board.place(aim.goal.place).distance.at(state.cell));
                    let turn =
                        way.min(FAR) + if board.counter(unit).class.is_vehicle() { 0 } else { FAR + 1 };
                    self.picked.offer((unit, 256 * turn + self.lot_of(unit) as u16), true);
                }
            }
        }
        self.picked.sort_unstable_by_key(|&(_, turn)| turn);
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
            let rally = March { unit, heading, pace, stand_off: 0, post: 0, wary: true };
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
        let post = if aim.attacks { self.post_range(view, unit) } else { 0 };
        (!idle_truck).then_some(March { unit, heading, pace, stand_off, post, wary: hexes > 4 })
    }

    /// The range at which a unit that supports an attack stops, once it sees the enemy. A gun never goes on in.
    fn post_range(&self, view: View, unit: UnitId) -> u8 {
        let movement = &self.study.doctrine.movement;
        match self.board.counter(unit).class {
            Class::InfantryGun | Class::AntiTankGun | Class::SelfPropelledGun => movement.guns_post,
            _ if !view.unit(unit).on_map() || self.is_pressed(view, unit) => 0,
            Class::MachineGun | Class::Carrier => movement.weapons_post,
            _ => 0,
        }
    }

    /// A unit with nothing to do, in view of the enemy's observers, makes for a better hex nearby.
    #[inline]
    fn hide(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let state = view.unit(unit);
        let shelter = &self.study.survey.shelter;
        let wants_to = shelter.can_hide_better(state.cell)
            && view.task_of(unit).duty == Duty::Unassigned
            && self.board.counter(unit).foot > 0;
        let march = March { wary: true, ..March::on_foot(unit, &shelter.route) };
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
