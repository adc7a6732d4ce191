//! The rules, a chapter to a file. Each has its checks on [`View`] and its effects on [`Referee`].

mod arrivals;
mod artillery;
mod assault;
mod command;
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
mod victory;

pub use fire::Volley;

use crate::Tcs;
use crate::board::{Board, Extra, UnitId};
use crate::conditions::when;
use crate::event::{Command, Event};
use crate::orders::{Order, Refusal};
use crate::spec::Special;
use crate::state::{Phase, State, Unit};
use crate::view::View;
use sandtable_core::{Context, Side};
use sandtable_geometry::hex::Cell;

/// Applies the rules to a game.
pub struct Referee<'r, 'a> {
    pub board: &'a Board,
    pub state: &'r mut State,
    pub cx: &'r mut Context<'a, Tcs>,
}

#[inline(always)]
fn require(fine: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if fine { Ok(()) } else { Err(otherwise) }
}

impl<'a> View<'a> {
    /// A unit of this side that is on the map.
    #[inline(always)]
    pub fn own(&self, id: UnitId) -> Result<&'a Unit, Refusal> {
        let unit = self.open.units.get(id.index());
        unit.filter(|unit| unit.on_map() && self.board.counter(id).side == self.side)
            .ok_or("the unit is not this side's, or not on the map")
    }

    /// Checks that an order names some units, and none twice.
    #[inline]
    fn distinct(units: &[UnitId]) -> Result<(), Refusal> {
        require((1..=super::board::STACK_UNITS).contains(&units.len()), "an order takes 1 to 32 units")?;
        // Two ids that differ in their last six bits are not the same, and nearly all do.
        let (_, clash) = units
            .iter()
            .fold((0u64, 0), |(seen, clash), id| (seen | 1 << (id.0 % 64), clash | seen & 1 << (id.0 % 64)));
        require(
            clash == 0 || (1..units.len()).all(|at| !units[..at].contains(&units[at])),
            "a unit is named twice",
        )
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
        let phase = self.state.open.phase;
        let moves = matches!(phase, Phase::Action | Phase::Infiltration);
        let acts = phase == Phase::Action;
        let commands = phase == Phase::Command;
        let done = match order {
            Order::Plot { battery, target } if phase == Phase::Plotting => self.plot(side, battery, target),
            Order::Place { unit, cell, moving } if phase == Phase::SetUp => {
                self.place(side, unit, cell, moving)
            }
            Order::LayMines(cell) if phase == Phase::SetUp => self.lay_mines(side, cell),
            Order::Join { force, area } if phase == Phase::SetUp => self.join(side, force, area),
            Order::Draw(draft) if commands || phase == Phase::SetUp => self.draw(side, draft),
            Order::Implement(slot) if commands => self.roll_for_sheet(side, slot),
            Order::Scrap(slot) if commands => self.scrap(side, slot),
            Order::Release { force, area } if commands => self.roll_for_reserve(side, force, area),
            Order::LongShot { gun, observer, target } if phase == Phase::Artillery => {
                self.long_shot(side, gun, observer, target)
            }
            Order::Exit(unit) if acts => self.exit(side, unit),
            Order::Watch(watch) => {
                self.state.staffs[side].watch = watch;
                Ok(())
            }
            Order::Mission(mission) if phase == Phase::Artillery => self.fire_mission(side, mission),
            Order::Enter { unit, cell, pace } if moves => self.enter(side, unit, cell, pace),
            Order::Step { unit, dir, pace } if moves => self.step(side, unit, dir, pace),
            Order::Halt(unit) if moves => self.halt(side, unit),
            Order::Tow { unit, gun, dir } if acts => self.tow(side, unit, gun, dir),
            Order::Fire { firers, spotters, target } if acts => {
                self.area_fire(side, firers, spotters, target)
            }
            Order::PointFire { firers, target } if acts => self.point_fire(side, firers, target),
            Order::AtRoll { unit, target } if acts => self.at_roll_action(side, unit, target),
            Order::Mark { unit, spotter, target, marker } if acts => {
                self.fire_marker(side, unit, spotter, target, marker)
            }
            Order::Assault { units, target } if acts => self.assault(side, units, target),
            Order::Recover(unit) if acts => self.recover(side, unit),
            Order::Breach { unit, cell } if acts => self.breach(side, unit, cell),
            _ => Err("that order belongs to another phase"),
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
    #[inline(always)]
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
        self.state.open.ledger.extras |= 1 << extra.bit;
        self.cx.count_rule(extra.bit, true);
    }
}

#[cfg(test)]
mod tests;
