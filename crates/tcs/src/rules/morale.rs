//! Morale checks, their results, and recovery. Vehicles take none.

use super::overwatch::Trigger;
use super::{Referee, require, when};
use crate::board::{Light, Reaction, Targets, UnitId};
use crate::event::{Cause, Event};
use crate::orders::Refusal;
use crate::spec::Special;
use crate::state::{Marks, Status};
use crate::view::View;
use sandtable_core::{Lots, Side};
use sandtable_geometry::hex::{Cell, Nearby, RankedCell};

/// What stands for the morale of vehicles, which have none. It is better than any unit's.
const NO_MORALE: i32 = -1000;
/// The nearest enemy is sought within this range before he is sought on the whole map.
const MOSTLY_WITHIN: u32 = 11;

impl View<'_> {
    /// The morale of the worst of `units` if they were in `cell`, before the fire's own modifiers.
    #[inline]
    pub(crate) fn morale(&self, units: impl Iterator<Item = UnitId>, cell: Cell) -> i32 {
        let board = self.board;
        let chart = &board.charts.morale;
        let mut worst = NO_MORALE;
        let mut side = self.side;
        for id in units {
            let counter = board.counter(id);
            let unit = self.unit(id);
            let own = i32::from(counter.morale)
                + i32::from(counter.steps - unit.steps)
                + i32::from(self.open.battalion_morale[usize::from(unit.battalion)])
                + when(unit.is(Status::DUG_IN) && unit.cell == cell, chart.dug_in)
                + when(unit.is(Status::PARALYZED), chart.paralyzed)
                + when(unit.is(Status::UNASSIGNED), chart.unassigned);
            if !counter.class.is_vehicle() {
                worst = worst.max(own);
            }
            side = counter.side;
        }
        let armour = self.open.contents[cell.index()].vehicles > 0
            && self
                .open
                .stack(cell)
                .any(|(id, _)| board.counter(id).target == Targets::ARMOUR && board.counter(id).side == side);
        worst
            + when(board.ground(cell).cover.shelters(), chart.cover)
            + when(armour, chart.armour_in_hex)
            + when(self.open.light == Light::Night, chart.night)
            + when(self.open.marks(cell).contains(Marks::BARRAGE), chart.barrage_zone)
    }

    pub(super) fn check_recovery(&self, id: UnitId) -> Result<(), Refusal> {
        self.own(id)?;
        require(self.may_recover(id), "the unit is not shaken, or has had its turn")
    }

    #[inline]
    pub(crate) fn may_recover(&self, id: UnitId) -> bool {
        self.unit(id).status & (Status::SHAKEN | Status::DONE) == Status::SHAKEN
    }
}

impl Referee<'_, '_> {
    /// Checks the morale of `victims` in `cell` on the dice of `by`, and applies the result.
    /// `threat` is the hex to run from.
    pub(super) fn test_morale(
        &mut self,
        by: Side,
        cause: Cause,
        victims: &[UnitId],
        cell: Cell,
        shift: i32,
        threat: Option<Cell>,
    ) -> Reaction {
        let units = self.of_kinds(victims, Targets::WITH_MORALE);
        let Some(&first) = units.first() else { return Reaction::Steady };
        let board = self.board;
        let counter = board.counter(first);
        let view = self.view(counter.side);
        let value = view.morale(units.iter().copied(), cell) + shift;
        let roll = board.charts.morale.dice.throw(&mut self.cx.dice.fire[by]);
        let mut reaction = board.charts.reactions(value)[usize::from(roll)];
        if reaction > Reaction::Steady {
            self.state.unnerved_by = cause;
            reaction = self.in_the_circumstances(reaction, &units, cell, threat);
        }
        let battalion = usize::from(self.state.open.unit(first).battalion);
        self.used(
            Special::StartingMorale,
            board.roster.formations[battalion]
                .battalion_morale
                .min(self.state.open.battalion_morale[battalion])
                > 0,
        );
        self.tell(|| Event::Morale { units: units.clone(), value, roll, reaction });
        match reaction {
            Reaction::Steady => {}
            Reaction::Suppressed => self.shake(&units, Status::SHAKEN),
            Reaction::Paralyzed => self.shake(&units, Status::SHAKEN | Status::PARALYZED),
            Reaction::Retreat => self.retreat(units, threat),
            Reaction::Surrender => units.iter().for_each(|&id| self.eliminate(id, Cause::Surrender)),
        }
        reaction
    }

    /// A paralyzed stack that fails again in an assault surrenders. With no enemy near, none does.
    #[inline]
    fn in_the_circumstances(
        &self,
        reaction: Reaction,
        units: &[UnitId],
        cell: Cell,
        threat: Option<Cell>,
    ) -> Reaction {
        if self.state.assaulted == Some(cell)
            && units.iter().all(|&id| self.state.open.unit(id).is(Status::PARALYZED))
        {
            return Reaction::Surrender;
        }
        if reaction != Reaction::Surrender || self.state.assaulted == Some(cell) {
            return reaction;
        }
        if self.outlasts_shelling(units) {
            return Reaction::Paralyzed;
        }
        let nearest = threat.into_iter().chain(self.nearest_enemy(
            self.board.counter(units[0]).side,
            cell,
            Lots::default(),
        ));
        let close = |enemy| {
            self.board.grid().distance(cell, enemy) <= self.board.charts.morale.surrender_range.into()
        };
        if nearest.into_iter().any(close) { Reaction::Surrender } else { Reaction::Paralyzed }
    }

    /// Whether the check is for a barrage, and a ruling spares these units from surrendering to it.
    fn outlasts_shelling(&self, units: &[UnitId]) -> bool {
        let is_fresh = |&id: &UnitId| {
            let unit = self.state.open.unit(id);
            unit.steps == self.board.counter(id).steps && !unit.is(Status::SHAKEN)
        };
        self.board.rulings.fresh_units_outlast_shelling
            && matches!(self.state.unnerved_by, Cause::Artillery | Cause::Preparation)
            && units.iter().all(is_fresh)
    }

    pub(super) fn nearest_enemy(&self, side: Side, cell: Cell, lots: Lots) -> Option<Cell> {
        let enemies = &self.state.open.occupied[side.enemy()];
        let ranked =
            |enemy: Cell, range: u32| RankedCell::new(lots.under(range as i32, enemy.index()), enemy);
        let within = |reach| {
            let lines = self.board.sight.table.near(cell, reach, enemies);
            lines.map(|line| ranked(line.cell, line.range)).min()
        };
        let anywhere =
            || enemies.iter().map(|enemy| ranked(enemy, self.board.grid().distance(cell, enemy))).min();
        within(Nearby::FARTHEST.into())
            .or_else(|| within(MOSTLY_WITHIN))
            .or_else(anywhere)
            .map(RankedCell::cell)
    }

    /// A shaken unit goes to ground, in Fire Mode. If it was moving, its turn is over.
    #[inline]
    pub(super) fn shake(&mut self, units: &[UnitId], state: Status) {
        for &id in units {
            let unit = self.state.open.unit_mut(id);
            let spent = if unit.is(Status::MOVED) { Status::DONE } else { Status::empty() };
            unit.status = (unit.status - Status::MOVING) | state | spent;
        }
    }

    /// A unit gives up its action to go from paralyzed to suppressed, or from suppressed to steady. That draws overwatch.
    pub(super) fn recover(&mut self, side: Side, id: UnitId) -> Result<(), Refusal> {
        self.view(side).check_recovery(id)?;
        self.count_work(&[id]);
        let unit = self.state.open.unit_mut(id);
        let shed = if unit.is(Status::PARALYZED) { Status::PARALYZED } else { Status::SHAKEN };
        unit.status = (unit.status - shed) | Status::DONE;
        let cell = unit.cell;
        self.tell(|| Event::Recovered(id));
        self.draw_overwatch(side, cell, Trigger::Recovery);
        Ok(())
    }

    /// In the command phase on the hour, a die at or under a battalion's morale improves it by one.
    pub(super) fn recover_battalions(&mut self, side: Side) {
        if !self.board.schedule.turns[usize::from(self.state.open.turn)].new_hour {
            return;
        }
        for (number, formation) in self.board.roster.formations.iter().enumerate() {
            let value = self.state.open.battalion_morale[number];
            if value > 0 && formation.side == side && self.cx.dice.fire[side].die() <= value {
                self.set_battalion_morale(number as u16, value - 1);
            }
        }
    }
}
