//! The checks on each hex of a move. They give tokens, so that what a player has planned is not judged again.

use super::require;
use crate::board::{Counter, Means, PROHIBITED, UnitId};
use crate::orders::{Pace, Refusal};
use crate::staff::Duty;
use crate::state::{Phase, Status, UnitState};
use crate::view::View;
use sandtable_geometry::hex::{Bounds, Cell, Dir, Field, Region};

/// A unit's movement points in this turn, in sixths.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub spent: u16,
    most: u16,
    /// On foot it may always enter one hex.
    has_first_hex: bool,
}

impl Allowance {
    #[inline]
    pub fn pay(self, cost: u16) -> Result<Allowance, Refusal> {
        let spent = self.spent + cost;
        require(cost != u16::from(PROHIBITED), "the unit cannot go there by that means")?;
        require(spent <= self.most || self.has_first_hex, "the unit has too few movement points")?;
        Ok(Allowance { spent, most: self.most, has_first_hex: false })
    }
}

/// Where a unit's orders let it go.
#[derive(Clone, Copy)]
enum Leash<'a> {
    /// A sheet's ground, with its margin.
    Ground(&'a Bounds, Region),
    /// The hexes to a defence area.
    Area(&'a Field),
    Still,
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
    counter: &'a Counter,
    leash: Leash<'a>,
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

    #[inline]
    pub fn open(&self, dir: Dir) -> Result<Opening, Refusal> {
        let view = self.view;
        let to = view.board.grid().step(self.at, dir);
        let contents = &view.open.contents[to.index()];
        let has_room = contents.side.is_none_or(|side| {
            side == view.side
                && i32::from(contents.steps) <= self.room[0]
                && i32::from(contents.vehicles) <= self.room[1]
        });
        require(
            view.lets_go(self.id, self.leash, self.at, to, self.means),
            "the unit's orders do not let it go there",
        )?;
        require(has_room, "that hex holds the enemy, or is full")?;
        Ok(Opening { dir, to })
    }

    /// Goes on to a hex, by road or not as `pace` says.
    #[inline]
    pub fn take(&mut self, Opening { dir, to }: Opening, pace: Pace) -> Result<Stride, Refusal> {
        let cost = self.view.board.ground(self.at).cost(pace.means(self.counter), dir);
        self.allowance = self.allowance.pay(cost.into())?;
        if self.view.open.phase == Phase::Infiltration {
            self.view.check_infiltration(self.id, to, pace)?;
        }
        self.at = to;
        Ok(Stride { to, spent: self.allowance.spent, pace, dir })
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
            counter,
            leash: self.leash(id),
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
        mover.allowance.pay(cost.into())?;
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

    #[inline]
    fn leash(&self, unit: UnitId) -> Leash<'a> {
        let task = self.task_of(unit);
        match task.duty {
            Duty::Sheet(_) | Duty::Unassigned => {
                Leash::Ground(&task.ground, task.ground.with_margin(self.board.rulings.orders_margin))
            }
            Duty::Area(area) => Leash::Area(&self.board.area(area).distance),
            Duty::Unordered | Duty::Reserve => Leash::Still,
        }
    }

    /// Whether a unit's orders let it go from one hex to the next.
    pub(crate) fn orders_allow(&self, unit: UnitId, from: Cell, to: Cell, means: Means) -> bool {
        self.lets_go(unit, self.leash(unit), from, to, means)
    }

    #[inline]
    fn lets_go(&self, unit: UnitId, leash: Leash, from: Cell, to: Cell, means: Means) -> bool {
        let is_inside = match leash {
            Leash::Ground(_, region) => region.contains(self.board.grid().hex(to)),
            Leash::Area(hexes) => hexes.at(to) == 0,
            Leash::Still => false,
        };
        (is_inside || self.heads_back(unit, from, to, means)) && self.board.ground(to).open_to(self.side)
    }

    /// Outside its defence area or its sheet's ground a unit may only head back, or drive on along the road to its place.
    #[cold]
    fn heads_back(self, unit: UnitId, from: Cell, to: Cell, means: Means) -> bool {
        let grid = self.board.grid();
        let drives_nearer = || {
            let place = self.task_of(unit).place.filter(|_| Means::DRIVING.contains(&means));
            let way = place.map(|place| self.board.drive(place, self.side, means));
            way.is_some_and(|way| way.at(to) < way.at(from))
        };
        match self.leash(unit) {
            Leash::Ground(ground, _) => {
                ground.excess(grid.hex(to)) < ground.excess(grid.hex(from)) || drives_nearer()
            }
            Leash::Area(hexes) => hexes.at(to) < hexes.at(from) || hexes.at(from) > 0 && drives_nearer(),
            Leash::Still => false,
        }
    }
}
