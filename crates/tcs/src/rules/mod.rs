//! The rules, a chapter to a file. Each has its checks on [`View`] and its effects on [`Referee`].

mod arrivals;
mod artillery;
mod assault;
mod barrage;
mod command;
mod deeds;
mod fire;
mod long_guns;
mod losses;
mod markers;
mod morale;
mod movement;
mod overwatch;
mod point_fire;
mod preparation;
mod progress;
mod retreat;
mod sequence;
mod set_up;
mod spotting;
mod stride;
mod take_up;
mod victory;
mod volley;

pub use spotting::{Exposure, is_surely_unseen};
pub use stride::{Mover, Opening, Stride};
pub use volley::Volley;

use crate::Tcs;
use crate::board::{Board, Extra, UnitId};
use crate::conditions::when;
use crate::event::{Command, Event};
use crate::orders::{Order, Refusal};
use crate::spec::Special;
use crate::state::{State, UnitState};
use crate::view::View;
use sandtable_core::{Context, Side};
use sandtable_geometry::hex::Cell;

/// Applies the rules to a game.
pub struct Referee<'r, 'a> {
    pub board: &'a Board,
    pub state: &'r mut State,
    pub cx: &'r mut Context<'a, Tcs>,
}

#[inline]
fn require(fine: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if fine { Ok(()) } else { Err(otherwise) }
}

impl<'a> View<'a> {
    /// Whether the rules allow an order now, and if not, why.
    pub fn check(&self, order: Order) -> Result<(), Refusal> {
        order.check_phase(self.open.phase)?;
        match order {
            Order::Plot { battery, target } => self.check_plot(battery, target),
            Order::Place { unit, cell, .. } => self.check_place(unit, cell),
            Order::LayMines(cell) => self.check_mines(cell),
            Order::Join { force, area } => self.check_join(force, area),
            Order::Draw(draft) => self.check_draft(draft),
            Order::Implement(slot) => self.check_implement(slot).map(drop),
            Order::Scrap(slot) => self.check_scrap(slot).map(drop),
            Order::Release { force, area } => self.check_release(force, area).map(drop),
            Order::Watch(_) => Ok(()),
            Order::Mission(mission) => self.check_mission(mission).map(drop),
            Order::LongShot { gun, observer, target } => self.check_long_shot(gun, observer, target),
            Order::Exit(unit) => self.check_exit(unit).map(drop),
            Order::Enter { unit, cell, pace } => self.check_entry(unit, cell, pace).map(drop),
            Order::Step { unit, dir, pace } => self.check_step(unit, dir, pace).map(drop),
            Order::Tow { unit, gun, dir } => self.check_tow(unit, gun, dir).map(drop),
            Order::Halt(unit) => self.check_halt(unit),
            Order::Fire { firers, spotters, target } => self.check_fire(firers, spotters, target).map(drop),
            Order::PointFire { firers, target } => self.check_point_fire(firers, target).map(drop),
            Order::AtRoll { unit, target } => self.check_at_roll(unit, target).map(drop),
            Order::Mark { unit, spotter, target, marker } => self.check_marker(unit, spotter, target, marker),
            Order::Assault { units, target } => self.check_assault(units, target),
            Order::Recover(unit) => self.check_recovery(unit),
            Order::Breach { unit, cell } => self.check_breach(unit, cell),
        }
    }

    /// A unit of this side that is on the map.
    #[inline]
    pub(crate) fn own(&self, id: UnitId) -> Result<&'a UnitState, Refusal> {
        let unit = self.open.units.get(id.index());
        unit.filter(|unit| unit.on_map() && self.board.counter(id).side == self.side)
            .ok_or("the unit is not this side's, or not on the map")
    }

    /// Checks that an order names some units, and none twice.
    #[inline]
    fn distinct(units: &[UnitId]) -> Result<(), Refusal> {
        require((1..=super::board::STACK_UNITS).contains(&units.len()), "an order takes 1 to 32 units")?;
        require((1..units.len()).all(|at| !units[..at].contains(&units[at])), "a unit is named twice")
    }

    #[inline]
    fn enemy_at(&self, target: Cell) -> Result<(), Refusal> {
        require(self.enemies().contains(target), "there is no enemy in that hex")
    }
}

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn view(&self, side: Side) -> View<'_> {
        self.state.view(self.board, side)
    }

    #[inline(always)]
    pub(super) fn obey(&mut self, side: Side, order: Order) {
        self.cx.count_decision();
        if let Err(reason) = order.check_phase(self.state.open.phase) {
            return self.refuse(side, reason);
        }
        let done = match order {
            Order::Plot { battery, target } => self.plot(side, battery, target),
            Order::Place { unit, cell, moving } => self.place(side, unit, cell, moving),
            Order::LayMines(cell) => self.lay_mines(side, cell),
            Order::Join { force, area } => self.join(side, force, area),
            Order::Draw(draft) => self.draw(side, draft),
            Order::Implement(slot) => self.roll_for_sheet(side, slot),
            Order::Scrap(slot) => self.scrap(side, slot),
            Order::Release { force, area } => self.roll_for_reserve(side, force, area),
            Order::Watch(watch) => {
                self.state.staffs[side].watch = watch;
                Ok(())
            }
            Order::Mission(mission) => self.call_mission(side, mission),
            Order::LongShot { gun, observer, target } => self.call_long_shot(side, gun, observer, target),
            Order::Exit(unit) => self.exit(side, unit),
            Order::Enter { unit, cell, pace } => self.enter(side, unit, cell, pace),
            Order::Step { unit, dir, pace } => self.step(side, unit, dir, pace),
            Order::Tow { unit, gun, dir } => self.tow(side, unit, gun, dir),
            Order::Halt(unit) => self.halt(side, unit),
            Order::Fire { firers, spotters, target } => self.area_fire(side, firers, spotters, target),
            Order::PointFire { firers, target } => self.point_fire(side, firers, target),
            Order::AtRoll { unit, target } => self.at_roll_action(side, unit, target),
            Order::Mark { unit, spotter, target, marker } => {
                self.fire_marker(side, unit, spotter, target, marker)
            }
            Order::Assault { units, target } => self.assault(side, units, target),
            Order::Recover(unit) => self.recover(side, unit),
            Order::Breach { unit, cell } => self.breach(side, unit, cell),
        };
        if let Err(reason) = done {
            self.refuse(side, reason);
        }
    }

    #[cold]
    fn refuse(&mut self, side: Side, reason: Refusal) {
        self.cx.refuse(self.board, self.state, side, Event::Refused { side, reason });
    }

    /// Builds an event only if someone is listening.
    #[inline]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.cx.tell(self.board, self.state, event);
    }

    fn report(&mut self, side: Side, event: impl FnOnce() -> Command) {
        self.tell(|| Event::Command(side, event()));
    }

    /// Counts a special rule as having taken effect, if `it_did`.
    #[inline]
    fn used(&mut self, rule: Special, it_did: bool) {
        self.cx.count_rule(rule as u8, it_did);
    }

    /// An optional rule takes effect, which may make its price due.
    fn use_extra(&mut self, extra: &Extra) {
        self.state.open.totals.extras |= 1 << extra.bit;
        self.cx.count_rule(extra.bit, true);
    }
}

#[cfg(test)]
mod tests;
