//! Fire at vehicles: point fire by guns, and infantry's AT rolls.

use super::fire::Volley;
use super::spotting::Exposure;
use super::{Play, require, when};
use crate::engine::Side;
use crate::hex::Cell;
use crate::systems::tcs::board::{Aim, Targets, UnitId};
use crate::systems::tcs::event::{Cause, Shot};
use crate::systems::tcs::orders::Refusal;
use crate::systems::tcs::spec::Class;
use crate::systems::tcs::state::{Marks, Status};
use crate::systems::tcs::view::View;

impl View<'_> {
    /// Whether a unit that sees a target at `range` can take point fire at it.
    #[inline]
    pub fn can_engage(&self, id: UnitId, target: &Exposure, range: u32) -> bool {
        let gun = i32::from(self.board.counter(id).gun);
        gun > 0
            && gun - i32::from(target.best_defence) >= self.board.charts.point_fire.differential.start(0)
            && self.reaches(id, range)
            && self.spots(self.unit(id), target, range)
    }

    /// The row of the Fire Table for point fire, but for road movement.
    pub fn point_row(&self, firers: &[UnitId], target: &Exposure) -> i32 {
        let (board, chart) = (self.board, &self.board.charts.point_fire);
        let (mut volley, mut steps, mut weakest, mut range_shift) = (Volley::NONE, 0, u8::MAX, i8::MAX);
        for &id in firers {
            let (counter, range) =
                (board.counter(id), board.grid().distance(self.unit(id).cell, target.cell));
            volley = volley.join(self.volley(id, target.cell, range, true));
            steps += i32::from(self.unit(id).steps);
            weakest = weakest.min(counter.gun);
            range_shift = range_shift.min(match u32::from(counter.range) {
                printed if range <= printed.div_ceil(2) => chart.close_range,
                printed if range <= printed => chart.normal_range,
                _ => chart.long_range,
            });
        }
        let aim = if target.present.intersects(Targets::VEHICLES) { Aim::Vehicles } else { Aim::Spotted };
        board.charts.row((*chart.strength.at(steps)).into())
            + i32::from(*chart.differential.at(i32::from(weakest) - i32::from(target.best_defence)))
            + i32::from(range_shift)
            + if board.rulings.at_bonus_for_gunfire { self.at_roll_bonus(target.cell) } else { 0 }
            + self.posture_shift(aim, target)
            + self.common_shifts(volley, target, false)
    }

    /// 4.2b: the least that any vehicle in a hex gives away.
    fn at_roll_bonus(&self, cell: Cell) -> i32 {
        let counters = self.open.stack(cell).map(|(id, _)| self.board.counter(id));
        counters
            .filter(|counter| counter.class.is_vehicle())
            .map(|counter| counter.at_roll_bonus.into())
            .min()
            .unwrap_or(0)
    }

    pub fn check_point_fire(&self, firers: &[UnitId], target: Cell) -> Result<Exposure, Refusal> {
        View::distinct(firers)?;
        self.enemy_at(target)?;
        require(
            !self.open.marks(target).contains(Marks::POINT_SHOT),
            "a hex takes one point fire action a phase",
        )?;
        let exposure = self.exposure(target, Targets::VEHICLES);
        require(exposure.steps > 0, "there is no vehicle in that hex")?;
        for &id in firers {
            let from = self.own(id)?.cell;
            let range = self.board.grid().distance(from, target);
            require(self.may_fire(id), "a firer has no fire action")?;
            require(
                self.sees(from, target, range) && self.can_engage(id, &exposure, range),
                "a firer has no shot at it",
            )?;
        }
        Ok(exposure)
    }

    /// The vehicle that an AT roll would attack.
    pub fn check_at_roll(&self, id: UnitId, target: Cell) -> Result<UnitId, Refusal> {
        let from = self.own(id)?.cell;
        self.enemy_at(target)?;
        require(
            self.may_fire(id) && self.board.counter(id).class == Class::Infantry,
            "only a platoon with its fire action can",
        )?;
        require(self.board.grid().distance(from, target) == 1, "an AT roll reaches the next hex only")?;
        self.first_of(target, Targets::VEHICLES).ok_or("there is no vehicle in that hex")
    }

    pub(super) fn first_of(&self, cell: Cell, kinds: Targets) -> Option<UnitId> {
        self.open.stack(cell).map(|(id, _)| id).find(|&id| kinds.intersects(self.board.counter(id).target))
    }

    /// What a platoon needs on two dice against a vehicle or gun.
    pub fn at_roll_needs(&self, id: UnitId, victim: UnitId, same_hex: bool) -> i32 {
        let (board, chart, target) = (self.board, &self.board.charts.close_combat, self.unit(victim).cell);
        let escorted =
            self.open.stack(target).any(|(other, _)| board.counter(other).class == Class::Infantry);
        i32::from(if same_hex { chart.at_roll_same_hex } else { chart.at_roll_adjacent })
            - i32::from(board.counter(victim).at_roll_bonus)
            - when(board.ground(target).cover.shelters(), chart.at_roll_cover)
            - when(escorted || self.unit(id).is(Status::SHAKEN), chart.at_roll_escorted_or_shaken)
    }
}

impl Play<'_> {
    pub(super) fn point_fire(&mut self, side: Side, firers: &[UnitId], target: Cell) -> Result<(), Refusal> {
        let exposure = self.view(side).check_point_fire(firers, target)?;
        let row = self.view(side).point_row(firers, &exposure);
        self.open.mark(target, Marks::POINT_SHOT);
        self.mark_fired(firers);
        self.resolve_point_fire(Cause::PointFire, firers, target, Targets::VEHICLES, row);
        self.answer_fire(side, firers);
        Ok(())
    }

    /// Each step of the result destroys one of the target's. There is no morale check.
    pub(super) fn resolve_point_fire(
        &mut self,
        cause: Cause,
        firers: &[UnitId],
        target: Cell,
        kinds: Targets,
        row: i32,
    ) {
        let side = self.board.counter(firers[0]).side;
        self.note_fire(firers, target);
        let strength = firers.iter().map(|&id| u32::from(self.open.unit(id).steps)).sum();
        let hit = self.roll_fire(side, row, |roll, hit| Shot {
            side,
            cause,
            firers: firers.iter().copied().collect(),
            spotters: Default::default(),
            target,
            point: true,
            strength,
            row,
            roll,
            hit,
        });
        if hit.steps() > 0 {
            self.take_losses(&mut self.units_in(target, kinds), hit.steps(), cause);
        }
    }

    pub(super) fn at_roll_action(&mut self, side: Side, id: UnitId, target: Cell) -> Result<(), Refusal> {
        let victim = self.view(side).check_at_roll(id, target)?;
        let needs = self.view(side).at_roll_needs(id, victim, false);
        self.mark_fired(&[id]);
        self.kill_roll(side, Cause::AtRoll, Some(id), victim, needs);
        self.answer_fire(side, &[id]);
        Ok(())
    }
}
