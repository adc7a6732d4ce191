//! Step losses: who takes them, and what heavy ones do to a battalion's morale.

use super::Referee;
use crate::board::{Targets, UnitId};
use crate::event::{Cause, Event};
use crate::state::Stack;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use std::cmp::Reverse;

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn units_in(&self, cell: Cell, kinds: Targets) -> Stack {
        let mut units = Stack::new();
        for (id, _) in self.state.open.stack(cell) {
            if kinds.intersects(self.board.counter(id).target) {
                units.push(id);
            }
        }
        units
    }

    /// Those of `units` that are of these kinds and still on the map.
    #[inline]
    pub(super) fn of_kinds(&self, units: &[UnitId], kinds: Targets) -> Stack {
        let mut wanted = Stack::new();
        for &id in units {
            if kinds.intersects(self.board.counter(id).target) && self.state.open.unit(id).on_map() {
                wanted.push(id);
            }
        }
        wanted
    }

    /// Spreads one fire's losses, and drops the dead from `victims`. The first step comes off the
    /// largest unit. The owner places half the rest, on the largest; the firer the others, on the
    /// smallest.
    #[inline]
    pub(super) fn take_losses(&mut self, victims: &mut Stack, steps: u8, cause: Cause) {
        if steps > 0 {
            self.spread_losses(victims, steps, cause);
        }
    }

    fn spread_losses(&mut self, victims: &mut Stack, steps: u8, cause: Cause) {
        let mut taken = 0;
        let mut battalion = None;
        while taken < steps {
            let size = |at: &usize| self.state.open.unit(victims[*at]).steps;
            let places = 0..victims.len();
            let chosen = if taken <= steps / 2 {
                places.min_by_key(|at| Reverse(size(at)))
            } else {
                places.min_by_key(size)
            };
            let Some(at) = chosen else { break };
            battalion.get_or_insert(self.state.open.unit(victims[at]).battalion);
            self.lose(victims[at], 1, cause);
            if self.state.open.unit(victims[at]).steps == 0 {
                victims.remove(at);
            }
            taken += 1;
        }
        let worse = self.board.charts.shock[usize::from(taken)];
        if let Some(formation) = battalion.filter(|_| worse > 0) {
            let value = self.state.open.battalion_morale[usize::from(formation)].saturating_add(worse);
            self.set_battalion_morale(formation, value);
        }
    }

    pub(super) fn set_battalion_morale(&mut self, formation: u16, value: u8) {
        self.state.open.battalion_morale[usize::from(formation)] = value;
        self.tell(|| Event::BattalionMorale { formation, value });
    }

    pub(super) fn eliminate(&mut self, id: UnitId, cause: Cause) {
        self.lose(id, self.state.open.unit(id).steps, cause);
    }

    fn lose(&mut self, id: UnitId, steps: u8, cause: Cause) {
        let counter = self.board.counter(id);
        let cell = self.state.open.unit(id).cell;
        self.state.open.reduce(id, counter, steps);
        self.cx.outcome.suffer(id.index(), steps.into());
        if self.state.open.unit(id).steps == 0 {
            self.cx.outcome.destroy(id.index());
        }
        if let Some(stake) = self.board.scoring.stakes[id.index()] {
            let counted = if stake.whole { (self.state.open.unit(id).steps == 0).into() } else { steps };
            self.state.open.totals.lost[usize::from(stake.count)] += u32::from(counted);
        }
        self.cx.outcome.lose(
            counter.side,
            counter.formation.into(),
            cause as usize,
            cell.index(),
            steps.into(),
        );
        let origin =
            if matches!(cause, Cause::Retreat | Cause::Surrender) { self.state.unnerved_by } else { cause };
        self.cx.outcome.trace(counter.formation.into(), origin as usize, steps.into());
        self.tell(|| Event::Loss { unit: id, cell, steps, cause });
    }

    /// Two dice, which destroy a step of `victim` on `needs` or more.
    pub(super) fn kill_roll(
        &mut self,
        side: Side,
        cause: Cause,
        firer: Option<UnitId>,
        victim: UnitId,
        needs: i32,
    ) {
        self.note_fire(firer.as_slice(), self.state.open.unit(victim).cell);
        let roll = self.cx.dice.fire[side].two_dice();
        self.tell(|| Event::KillRoll { side, cause, firer, victim, needs, roll });
        if i32::from(roll) >= needs {
            self.lose(victim, 1, cause);
        }
    }

    pub(super) fn roll_against_vehicles(&mut self, side: Side, cause: Cause, units: &[UnitId], needs: i32) {
        for victim in self.of_kinds(units, Targets::VEHICLES) {
            self.kill_roll(side, cause, None, victim, needs);
        }
    }
}
