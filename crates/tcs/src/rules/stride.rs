//! The checks on each hex of a move. They give tokens, so that what a player has planned is not judged again.

use super::require;
use crate::board::{Counter, Means, PROHIBITED, UnitId};
use crate::orders::{Pace, Refusal};
use crate::staff::Duty;
use crate::state::{Phase, Status, UnitState};
use crate::view::View;
use sandtable_geometry::hex::{Cell, Dir};

/// A unit's movement points in this turn, in sixths.
#[derive(Clone)]
pub(super) struct Allowance {
    spent: u16,
    most: u16,
    /// On foot it may always enter one hex.
    has_first_hex: bool,
}

impl Allowance {
    /// Gives what it has then spent.
    #[inline]
    pub fn pay(&mut self, cost: u16) -> Result<u16, Refusal> {
        let spent = self.spent + cost;
        require(cost != u16::from(PROHIBITED), "the unit cannot go there by that means")?;
        require(spent <= self.most || self.has_first_hex, "the unit has too few movement points")?;
        self.spent = spent;
        self.has_first_hex = false;
        Ok(spent)
    }
}

/// A next hex that a unit may enter, if it can pay.
#[derive(Clone, Copy)]
pub struct Opening {
    dir: Dir,
    to: Cell,
}

impl Opening {
    #[inline]
    pub fn dir(self) -> Dir {
        self.dir
    }

    #[inline]
    pub fn to(self) -> Cell {
        self.to
    }
}

/// One legal hex of a move, as the table stood when it was checked.
#[derive(Clone, Copy)]
pub struct Stride {
    pub(super) to: Cell,
    /// What the unit will then have spent.
    pub(super) spent: u16,
    pub(super) pace: Pace,
    pub(super) dir: Dir,
}

impl Stride {
    #[inline]
    pub fn dir(self) -> Dir {
        self.dir
    }
}

/// A unit part of the way through a move that is being thought out.
pub struct Mover<'a> {
    view: View<'a>,
    id: UnitId,
    /// So many more steps, whichever way, would leave it on its sheet's ground.
    slack: u32,
    means: Means,
    /// The most steps, and vehicles, that it can join.
    room: [i32; 2],
    at: Cell,
    allowance: Allowance,
}

impl Mover<'_> {
    /// The hex that it has reached.
    #[inline]
    pub fn at(&self) -> Cell {
        self.at
    }

    #[inline]
    pub fn means(&self) -> Means {
        self.means
    }

    /// Whether it could pay for another hex.
    #[inline]
    pub fn can_go_on(&self) -> bool {
        self.allowance.spent < self.allowance.most || self.allowance.has_first_hex
    }

    #[inline(always)]
    pub fn open(&self, dir: Dir) -> Result<Opening, Refusal> {
        let view = &self.view;
        let to = view.board.grid().step(self.at, dir);
        let contents = &view.open.contents[to.index()];
        let has_room = contents.side.is_none_or(|side| {
            side == view.side
                && i32::from(contents.steps) <= self.room[0]
                && i32::from(contents.vehicles) <= self.room[1]
        });
        let is_on_its_ground = self.slack > 0 && view.board.ground(to).open_to(view.side);
        require(
            is_on_its_ground || view.orders_allow(self.id, self.at, to, self.means),
            "the unit's orders do not let it go there",
        )?;
        require(has_room, "that hex holds the enemy, or is full")?;
        Ok(Opening { dir, to })
    }

    /// Goes on to a hex at the pace that it set out with, or if it is on foot by road.
    #[inline]
    pub fn take(&mut self, Opening { dir, to }: Opening, pace: Pace) -> Result<Stride, Refusal> {
        let means = if pace == Pace::Road { Means::FootOnRoad } else { self.means };
        let cost = self.view.board.ground(self.at).cost(means, dir);
        let spent = self.allowance.pay(cost.into())?;
        if self.view.open.phase == Phase::Infiltration {
            self.view.check_infiltration(self.id, to, pace)?;
        }
        self.at = to;
        self.slack = if self.slack > 1 { self.slack - 1 } else { self.view.slack(self.id, to) };
        Ok(Stride { to, spent, pace, dir })
    }
}

impl<'a> View<'a> {
    /// Starts to think out a move, on foot or by driving as `pace` says.
    #[inline]
    pub(crate) fn mover(&self, id: UnitId, pace: Pace) -> Result<Mover<'a>, Refusal> {
        let unit = self.own(id)?;
        let counter = self.board.counter(id);
        let limits = &self.board.movement;
        Ok(Mover {
            allowance: self.allowance(unit, counter, pace)?,
            view: *self,
            id,
            slack: self.slack(id, unit.cell),
            means: pace.means(counter),
            room: [
                i32::from(limits.stack_steps.value) - i32::from(unit.steps),
                i32::from(limits.stack_vehicles.value) - i32::from(counter.class.is_vehicle()),
            ],
            at: unit.cell,
        })
    }

    pub(crate) fn check_step(&self, id: UnitId, dir: Dir, pace: Pace) -> Result<Stride, Refusal> {
        let mut mover = self.mover(id, pace)?;
        let cost = self.board.ground(mover.at).cost(mover.means, dir);
        mover.allowance.clone().pay(cost.into())?;
        mover.take(mover.open(dir)?, pace)
    }

    /// What a unit has left once it is in Move Mode, which takes half its allowance.
    #[inline]
    pub(super) fn allowance(
        &self,
        unit: &UnitState,
        counter: &Counter,
        pace: Pace,
    ) -> Result<Allowance, Refusal> {
        require(!unit.is(Status::SHAKEN | Status::DONE), "the unit is shaken, or has had its turn")?;
        let drives = pace == Pace::Drive;
        let printed = u16::from(if drives { counter.drive } else { counter.foot });
        let most = (u32::from(printed) * u32::from(self.open.allowance_percent) / 100) as u16;
        let has_moved = unit.is(Status::MOVED);
        let is_same_means = !has_moved || unit.is(Status::DRIVING) == drives;
        require(most > 0 && is_same_means, "the unit cannot go there by that means")?;
        let to_rise = if unit.is(Status::MOVING) { 0 } else { printed.min(most) / 2 };
        Ok(Allowance { spent: unit.spent + to_rise, most, has_first_hex: !has_moved && !drives })
    }

    /// The steps that a unit could take from a hex, in any direction, and be within the margin of its sheet's ground.
    #[inline]
    fn slack(&self, unit: UnitId, cell: Cell) -> u32 {
        let task = self.task_of(unit);
        let outside = || task.ground.excess(self.board.grid().hex(cell));
        match task.duty {
            Duty::Sheet(_) | Duty::Unassigned => {
                u32::from(self.board.rulings.orders_margin).saturating_sub(outside())
            }
            Duty::Area(_) | Duty::Unordered | Duty::Reserve => 0,
        }
    }

    /// Whether a unit's orders let it go from one hex to the next. Outside its defence area or its sheet's ground it
    /// may only head back, or drive on along the road to its place.
    #[inline(never)]
    pub(crate) fn orders_allow(&self, unit: UnitId, from: Cell, to: Cell, means: Means) -> bool {
        let board = self.board;
        let task = self.task_of(unit);
        let drives_nearer = || {
            let place = task.place.filter(|_| Means::DRIVING.contains(&means));
            let way = place.map(|place| board.drive(place, self.side, means));
            way.is_some_and(|way| way.at(to) < way.at(from))
        };
        let is_allowed = match task.duty {
            Duty::Sheet(_) | Duty::Unassigned => {
                let outside = |cell: Cell| task.ground.excess(board.grid().hex(cell));
                outside(to) <= board.rulings.orders_margin.into()
                    || outside(to) < outside(from)
                    || drives_nearer()
            }
            Duty::Area(area) => {
                let hexes = &board.area(area).distance;
                hexes.at(to) == 0 || hexes.at(to) < hexes.at(from) || hexes.at(from) > 0 && drives_nearer()
            }
            Duty::Unordered | Duty::Reserve => false,
        };
        is_allowed && board.ground(to).open_to(self.side)
    }
}
