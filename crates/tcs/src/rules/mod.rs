//! The rules, a chapter to a file. Each has its checks on [`View`] and its effects on [`Play`].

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

use super::board::{Board, UnitId};
use super::conditions::when;
use super::event::{Command, Event};
use super::orders::{Order, Refusal};
use super::pieces;
use super::spec::Special;
use super::staff::Staff;
use super::state::{Open, Phase, Unit};
use super::view::View;
use sandtable_core::{Dice, Observer, Outcome, PlayoutKey, Side};
use sandtable_geometry::Shortlist;
use sandtable_geometry::hex::Cell;

/// Orders a unit a turn, on average, beyond which a policy is stuck.
const ORDERS_A_UNIT_TURN: u64 = 500;

/// What a stream of dice is for. The numbers are part of every result: never change them.
#[derive(Clone, Copy)]
enum Purpose {
    Weather = 0,
    Initiative = 1,
    FirstFire = 2,
    SecondFire = 3,
    FirstPolicy = 4,
    SecondPolicy = 5,
    Arrivals = 6,
    FirstCommand = 7,
    SecondCommand = 8,
    FirstPlanning = 9,
    SecondPlanning = 10,
}

/// The memory that playouts reuse.
#[derive(Clone, Debug)]
pub struct State {
    open: Open,
    staffs: [Staff; 2],
    /// A stack of the hexes that may answer each trigger in hand: range, then cell.
    watchers: Shortlist<u32>,
}

impl State {
    pub fn new(board: &Board) -> State {
        let watchers = Shortlist::new(0, 2 * board.roster.counters.len());
        State { open: Open::new(board), staffs: Side::BOTH.map(|side| Staff::new(board, side)), watchers }
    }
}

/// One playout in progress.
pub struct Play<'a> {
    board: &'a Board,
    open: &'a mut Open,
    staffs: &'a mut [Staff; 2],
    watchers: &'a mut Shortlist<u32>,
    outcome: &'a mut Outcome,
    observer: Option<&'a mut dyn Observer<Event>>,
    key: PlayoutKey,
    /// Each side's dice for fire and all that follows from it.
    dice: [Dice; 2],
    /// The dice of the side whose command phase it is, or those for what arrives.
    staff_dice: Dice,
    /// Whether any op sheet is being prepared, so that it matters who is in action.
    drafting: bool,
    /// The weather rolled for this hour.
    weather: u8,
    /// The hex in which an assault is being fought.
    assaulted: Option<Cell>,
    /// Overwatch triggers so far.
    triggers: u32,
    orders_left: u64,
}

#[inline(always)]
fn require(fine: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if fine { Ok(()) } else { Err(otherwise) }
}

impl<'a> View<'a> {
    /// A unit of this side that is on the map.
    #[inline(always)]
    pub fn own(&self, id: UnitId) -> Result<&'a Unit, Refusal> {
        let unit = self.unit(id);
        require(
            self.board.counter(id).side == self.side && unit.on_map(),
            "the unit is not this side's, or not on the map",
        )?;
        Ok(unit)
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

impl<'a> Play<'a> {
    /// Clears `state` for the playout of `key`.
    pub fn new(
        board: &'a Board,
        state: &'a mut State,
        key: PlayoutKey,
        outcome: &'a mut Outcome,
        observer: Option<&'a mut dyn Observer<Event>>,
    ) -> Play<'a> {
        let State { open, staffs, watchers } = state;
        open.reset(board);
        Side::BOTH.into_iter().for_each(|side| staffs[side].reset(board, side));
        watchers.clear();

        let orders_left =
            ORDERS_A_UNIT_TURN * (board.roster.counters.len() * board.schedule.turns.len()) as u64;
        let dice = [Purpose::FirstFire, Purpose::SecondFire].map(|purpose| key.dice(purpose as u8, 0));
        Play {
            board,
            open,
            staffs,
            watchers,
            outcome,
            observer,
            key,
            dice,
            staff_dice: key.dice(Purpose::Arrivals as u8, 0),
            drafting: false,
            weather: 0,
            assaulted: None,
            triggers: 0,
            orders_left,
        }
    }

    #[inline]
    pub(super) fn view(&self, side: Side) -> View<'_> {
        View { board: self.board, open: self.open, staff: &self.staffs[side], side }
    }

    #[inline(always)]
    pub(super) fn obey(&mut self, side: Side, order: Order) {
        if self.orders_left == 0 {
            stuck();
        }
        self.orders_left -= 1;
        let phase = self.open.phase;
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
                self.staffs[side].watch = watch;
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
    pub(super) fn refuse(&mut self, side: Side, reason: Refusal) {
        self.outcome.refused[side] = self.outcome.refused[side].saturating_add(1);
        self.tell(|| Event::Refused { side, reason });
    }

    /// Builds an event only if someone is listening.
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        if self.observer.is_some() {
            std::hint::cold_path();
            self.notify(&event());
        }
    }

    #[cold]
    #[inline(never)]
    fn notify(&mut self, event: &Event) {
        let Some(observer) = self.observer.take() else { return };
        observer.notice(event);
        observer.look(&|position| {
            pieces::describe(self.board, self.open, position);
            position.vp = self.total();
        });
        self.observer = Some(observer);
    }

    /// Passes on a policy's reason for its next order, if someone is listening.
    #[inline(always)]
    pub(super) fn explain(&mut self, side: Side, reason: impl Fn(View) -> String) {
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            let view = View { board: self.board, open: self.open, staff: &self.staffs[side], side };
            observer.overhear(side, &|| Some(reason(view)));
        }
    }

    /// Counts a special rule as having taken effect, if `it_did`.
    #[inline(always)]
    fn used(&mut self, rule: Special, it_did: bool) {
        self.outcome.rules |= u64::from(it_did) * rule.bit();
    }

    fn report(&mut self, side: Side, event: impl FnOnce() -> Command) {
        self.tell(|| Event::Command(side, event()));
    }
}

/// Unwinds to the runner, since a stuck policy cannot be trusted to return.
#[cold]
fn stuck() -> ! {
    std::panic::resume_unwind(Box::new("a policy is stuck: it gives orders without end"))
}

#[cfg(test)]
mod tests;
