//! The auditor's own count of the score, and its checks on what arrives and leaves.

use super::{Auditor, Checked, Kind, check};
use crate::board::{Exit, UnitId};
use crate::spec::SheetKind;
use crate::staff::Duty;
use crate::state::Phase;
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Outcome, Side};
use sandtable_geometry::hex::Cell;

impl Auditor<'_> {
    pub(super) fn holder(&self, objective: usize) -> Option<Side> {
        let victory = &self.board.victory;
        let cells = &victory.objectives[objective].cells;
        let taken =
            |side: Side| cells.iter().filter(|cell| self.hexes[cell.index()].control == Some(side)).count();
        let needed = if self.board.rulings.whole_objective { cells.len() } else { 1 };
        let first = victory.terms.prizes[objective].holder;
        Side::BOTH.into_iter().find(|&side| first != Some(side) && taken(side) >= needed).or(first)
    }

    fn steps_lost(&self) -> [u32; 2] {
        Side::BOTH.map(|side| self.board.roster.units(side).map(|id| u32::from(self.unit(id).lost)).sum())
    }

    /// The score of the objectives as the table stands.
    fn card(&self) -> Scorecard {
        let mut card = self.paid.with_losses(self.steps_lost());
        (0..self.board.victory.objectives.len()).for_each(|at| card.hand_over(at, self.holder(at)));
        card
    }

    pub(super) fn pay_for_turn(&mut self) {
        if self.turn > 0 {
            self.paid = self.card();
            self.board.victory.terms.end_turn(&mut self.paid);
        }
    }

    /// The first side's total as the table stands.
    fn total(&self) -> i32 {
        let board = self.board;
        let scoring = &board.scoring;
        let mut counts = vec![0; scoring.counts.len()];
        for (unit, stake) in
            self.units.iter().zip(&scoring.stakes).filter_map(|(unit, stake)| Some((unit, (*stake)?)))
        {
            counts[usize::from(stake.count)] += u32::from(if stake.whole {
                (unit.lost > 0 && unit.steps == 0 && !unit.left).into()
            } else {
                unit.lost
            });
        }
        let paid =
            scoring.extras.iter().zip(&self.extras_used).filter(|&(extra, &used)| used || !extra.paid_on_use);
        board.victory.terms.total(&self.card())
            + scoring.counts.iter().zip(counts).map(|(count, lost)| count.vp(lost)).sum::<i32>()
            + scoring.exit.as_ref().filter(|_| self.exited).map_or(0, |exit| exit.vp)
            - scoring.friendly_fire * i32::from(self.friendly_fire)
            + paid.map(|(extra, _)| extra.vp()).sum::<i32>()
    }

    fn is_won_before(&self, turn: u16) -> bool {
        let hour =
            turn > 1 && self.board.schedule.turns.get(usize::from(turn)).is_some_and(|turn| turn.new_hour);
        turn > 1 && self.board.victory.terms.is_decided(&self.card())
            || hour && self.board.scoring.is_decisive(self.total())
    }

    pub(super) fn start_turn(&mut self, turn: u16) -> Checked {
        self.turn = turn;
        check(!self.is_won_before(turn), Kind::Objectives, "play goes on after a sudden victory")
    }

    /// Whether the outcome is what the events add up to.
    pub(super) fn agrees_with(&self, Outcome { row, .. }: &Outcome) -> Checked {
        let board = self.board;
        check(
            row.steps_lost == self.steps_lost(),
            Kind::Steps,
            "the steps lost are not the sum of the losses",
        )?;
        let held = row.objectives == self.card().held[Side::First];
        check(
            held && row.vp == self.total(),
            Kind::Objectives,
            "the objectives or VP are not those that the events give",
        )?;
        let over = row.turns == board.schedule.last_turn() || self.is_won_before(row.turns + 1);
        check(over, Kind::Objectives, "play stops before the last turn without a sudden victory")
    }

    pub(super) fn muster(&mut self, force: u16, roll: u8, ready: u16) -> Checked {
        let listed = self.board.force(force);
        listed.units().skip(ready.into()).for_each(|id| self.units[id.index()].steps = 0);
        let due = listed
            .ready_die_plus
            .map(|plus| (u16::from(roll) + u16::from(plus)).min(listed.units.len() as u16));
        check(
            due == Some(ready) && self.turn == 0,
            Kind::SetUp,
            "the units that are ready are not those of the roll",
        )
    }

    pub(super) fn resupply(&mut self, side: Side, delivery: usize) -> Checked {
        let (turn, rounds) = &self.board.armies[side].resupply[delivery];
        self.ammunition[side]
            .iter_mut()
            .flatten()
            .zip(rounds.iter().flatten())
            .for_each(|(stock, more)| *stock += more);
        check(*turn == self.turn, Kind::Ammunition, "rounds are delivered at the wrong time")
    }

    pub(super) fn enter(&mut self, id: UnitId, cell: Cell) -> Checked {
        let board = self.board;
        let force = board.counter(id).force;
        for (extra, used) in board.scoring.extras.iter().zip(&mut self.extras_used) {
            *used |= extra.forces.contains(&force);
        }
        let orders = &mut self.forces[usize::from(force)];
        orders.ground.include(board.grid().hex(cell));
        orders.rally.include(board.grid().hex(cell));
        let ordered = matches!(orders.duty, Duty::Sheet(SheetKind::Move | SheetKind::Attack));
        check(
            ordered && self.turn >= board.force(force).arrives,
            Kind::Command,
            "a unit enters too early, or without a sheet",
        )
    }

    pub(super) fn exit(&mut self, id: UnitId, cell: Cell) -> Checked {
        let board = self.board;
        let orders = *self.orders(id);
        let unit = *self.unit(id);
        let exit = board.scoring.exit.as_ref().filter(|exit| {
            orders.place == Some(exit.place) && board.place(exit.place).distance.at(cell) == 0
        });
        let (exit, serial) = exit
            .zip(orders.sheet)
            .ok_or((Kind::Command, "a unit leaves elsewhere than by the exit, or without orders to"))?;
        let free = unit.cell == Some(cell) && unit.shaken == 0 && !unit.this_turn.done;
        check(
            free && self.phase == Phase::Action && self.phasing == Side::First,
            Kind::Move,
            "a unit leaves that is not free to move",
        )?;
        let exited = &mut self.record(Side::First, serial)?.exited;
        Exit::kind(board.counter(id).class).into_iter().for_each(|kind| exited[kind] += 1);
        let enough = (0..3).all(|kind| exited[kind] >= exit.quota[kind]);
        self.exited |= enough;
        self.lift(id);
        self.units[id.index()].steps = 0;
        self.units[id.index()].left = true;
        Ok(())
    }
}
