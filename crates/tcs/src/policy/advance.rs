//! The moves of a phase: where each unit that has an errand goes.

use super::heading::Heading;
use super::march::March;
use super::tactician::Tactician;
use crate::board::{Exit, UnitId};
use crate::orders::{Order, Pace};
use crate::spec::{Class, SheetKind};
use crate::staff::Duty;
use crate::state::{Marks, Status, UnitState};
use crate::view::{Hq, View};
use sandtable_core::Dice;
use sandtable_geometry::hex::{Cell, Dir};

/// Units this near the exit are counted on to leave by it.
const EXIT_QUEUE: u16 = 4;

/// Why a unit that set out to march has stayed where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hitch {
    /// It would not go into the enemy's fire, or has a post from which it sees him.
    Fire,
    /// It is as near as it goes, or friends are in the way.
    NoWay,
}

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
        self.list_errands(hq.view());
        self.stuck.forget();
        for at in 0..self.errands.len() {
            let errand = self.errands[at];
            let view = hq.view();
            let unit = errand.unit();
            let state = view.unit(unit);
            if state.is(Status::SHAKEN | Status::DONE) || state.steps == 0 {
                continue;
            } else if let Some(hitch) = self.shared_hitch(unit, state) {
                self.rest(view, unit, hitch);
                continue;
            }
            match errand.marches().then(|| self.next_march(view, unit)).flatten() {
                Some(march) => {
                    let from = state.cell;
                    hq.because(|view| self.why_march(view, unit));
                    let hitch = if self.march(hq, march, dice) { Hitch::Fire } else { Hitch::NoWay };
                    if hq.view().unit(unit).cell == from {
                        self.stuck.note(from, Some((unit, hitch)));
                        self.rest(hq.view(), unit, hitch);
                    }
                    if board.counter(unit).class == Class::Mortar {
                        self.set_up_mortar(hq, unit);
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

    /// Gives a lull to a unit that has stayed where it was. Platoons and MGs have none, nor has a vehicle that waits
    /// for a gun to be silenced, and all look again once it is late.
    fn rest(&mut self, view: View, unit: UnitId, hitch: Hitch) {
        let class = self.board.counter(unit).class;
        let state = view.unit(unit);
        let stays_alert = matches!(class, Class::Infantry | Class::MachineGun)
            || class.is_vehicle() && hitch == Hitch::Fire;
        if let Some(aim) = self.aim_of(unit).filter(|_| !stays_alert && state.on_map()) {
            let hurry = self.study.doctrine.movement.hurry.into();
            let late = (self.board.schedule.last_turn() + 1).saturating_sub(hurry);
            self.lulls.note(unit, state.cell, aim.cell, view.open.turn, late);
        }
    }

    /// What has just stopped a unit of the same kind and force, in the hex of one that is in Fire Mode.
    #[inline]
    fn shared_hitch(&self, unit: UnitId, state: &UnitState) -> Option<Hitch> {
        let kind = |id: UnitId| {
            let counter = self.board.counter(id);
            (counter.force, counter.class, counter.defence, counter.drive)
        };
        let (other, hitch) = self.stuck.find(state.cell).flatten()?;
        (kind(other) == kind(unit) && !self.tows(unit) && !state.is(Status::MOVING)).then_some(hitch)
    }

    /// A mortar that has come far enough halts at once.
    fn set_up_mortar(&self, hq: &mut Hq, unit: UnitId) {
        let view = hq.view();
        let state = view.unit(unit);
        let is_free = state.on_map() && state.status & (Status::MOVING | Status::DONE) == Status::MOVING;
        if is_free && self.has_arrived(view, unit) {
            hq.order(Order::Halt(unit));
        }
    }

    pub(super) fn mines_beside(&self, view: View, cell: Cell) -> Option<Cell> {
        let around = Dir::ALL.into_iter().map(|dir| self.board.grid().step(cell, dir));
        let mined = around.chain([cell]).filter(|&near| view.open.marks(near).contains(Marks::MINED));
        if view.open.mines.is_empty() { None } else { mined.max_by_key(|&near| self.with_lot(0, near)) }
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

    /// A unit that has no place to go to falls back to its ground, or hides.
    #[inline]
    pub(super) fn drift(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let board = self.board;
        let state = view.unit(unit);
        let task = view.task_of(unit);
        if task.duty != Duty::Unassigned || !state.on_map() {
            return None;
        } else if task.ground.with_margin(board.rulings.orders_margin).contains(board.grid().hex(state.cell))
        {
            return self.hide(view, unit);
        }
        let heading = Heading::Toward(task.ground.middle());
        let pace = if board.counter(unit).foot > 0 { Pace::CrossCountry } else { Pace::Drive };
        Some(March { unit, heading, pace, stand_off: 0, post: 0, wary: true, spare: None })
    }

    /// Where a unit that is not content should go, if anywhere.
    #[inline]
    fn next_march(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let board = self.board;
        let movement = &self.study.doctrine.movement;
        let counter = board.counter(unit);
        let state = view.unit(unit);
        let Some(aim) = self.aim_of(unit) else { return self.drift(view, unit) };
        let place = aim.goal.place;
        let may_stay =
            || aim.attacks && counter.class != Class::Mortar && Some(place) != self.study.survey.exit;
        if self.is_sole_garrison(view, unit) && may_stay() {
            return None;
        }
        let hexes = board.grid().distance(state.cell, aim.cell);
        let spare = (aim.attacks && state.on_map()).then(|| self.spare_with(view, hexes));
        let is_pressed = spare == Some(0);
        let on_road = !state.on_map() || board.ground(state.cell).is_drivable(counter.traction);
        let drives = counter.drive > 0 && (on_road || counter.foot == 0);
        let heading = match drives {
            true => Heading::Along(self.study.approach(board, place).drive(counter.traction)),
            false if aim.cell != aim.goal.cell && board.place(place).distance.at(state.cell) <= 4 => {
                Heading::Toward(board.grid().hex(aim.cell))
            }
            false => Heading::Along(&aim.goal.foot),
        };
        let stand_off = match counter.class {
            _ if !aim.attacks && view.task_of(unit).duty == Duty::Sheet(SheetKind::Move) => 0,
            _ if !aim.attacks && !drives => 1,
            Class::Infantry if is_pressed => 0,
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
        // One that supports an attack stops at some range, once it sees the enemy. A gun never goes on in.
        let post = match counter.class {
            _ if !aim.attacks => 0,
            Class::InfantryGun | Class::AntiTankGun | Class::SelfPropelledGun => movement.guns_post,
            Class::MachineGun | Class::Carrier if state.on_map() && !is_pressed => movement.weapons_post,
            _ => 0,
        };
        (!idle_truck).then_some(March { unit, heading, pace, stand_off, post, wary: hexes > 4, spare })
    }

    /// A unit with nothing to do, in view of the enemy's observers, makes for a better hex nearby.
    #[inline]
    fn hide(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let state = view.unit(unit);
        let shelter = &self.study.survey.shelter;
        let wants_to = shelter.can_hide_better(state.cell) && self.board.counter(unit).foot > 0;
        let march = March { wary: true, ..March::on_foot(unit, &shelter.route) };
        (wants_to && !view.is_near_enemy(state.cell, 2)).then_some(march)
    }

    fn breach(&self, hq: &mut Hq, unit: UnitId) {
        let view = hq.view();
        let attacks = view.unit(unit).on_map() && self.aim_of(unit).is_some_and(|aim| aim.attacks);
        let mines = attacks.then(|| self.mines_beside(view, view.unit(unit).cell)).flatten();
        if let Some(cell) = mines.filter(|&cell| view.check_breach(unit, cell).is_ok()) {
            hq.because(|_| "The mines lie beside its attack".to_owned());
            hq.order(Order::Breach { unit, cell });
        }
    }
}
