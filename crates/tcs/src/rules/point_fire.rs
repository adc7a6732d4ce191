//! Fire at vehicles: point fire by guns, and infantry's AT rolls.

use super::deeds::numbers;
use super::spotting::Exposure;
use super::volley::Volley;
use super::{Referee, require, when};
use crate::board::{Aim, Hit, STACK_UNITS, Targets, UnitId};
use crate::event::{Cause, Event, Shot};
use crate::orders::Refusal;
use crate::spec::{Class, PointFire};
use crate::state::{Marks, Status};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// The figure for up to half the printed range, for up to that range, or for beyond it.
fn by_range(range: u32, printed: u8, figures: [i8; 3]) -> i8 {
    figures[usize::from(range > printed.div_ceil(2).into()) + usize::from(range > printed.into())]
}

impl View<'_> {
    /// Whether a unit that sees a target at `range` can take point fire at it.
    #[inline]
    pub(crate) fn can_engage(&self, id: UnitId, target: &Exposure, range: u32) -> bool {
        let gun = i32::from(self.board.counter(id).gun);
        gun > 0
            && gun - i32::from(target.best_defence) >= self.board.charts.point_fire.least_differential()
            && self.reaches(self.unit(id), self.board.counter(id), range)
            && self.spots(self.unit(id), target, range)
    }

    /// What one firer must roll, where each has a roll.
    pub(crate) fn gun_needs(&self, id: UnitId, target: &Exposure, by_road: bool) -> i32 {
        let board = self.board;
        let chart = &board.charts.point_fire.per_firer;
        let counter = self.board.counter(id);
        let range = board.grid().distance(self.unit(id).cell, target.cell);
        let cover = if target.present.intersects(Targets::VEHICLES) {
            board.ground(target.cell).vehicle_cover
        } else {
            target.cover
        };
        let added = [
            *chart.differential.at(i32::from(counter.gun) - i32::from(target.best_defence)),
            *chart.hexes.at(range as i32),
            by_range(range, counter.range, [chart.close_range, chart.normal_range, chart.long_range]),
            board.charts.gun_cover[cover as usize][usize::from(target.postures & 15)],
        ];
        i32::from(chart.destroys_on)
            - added.map(i32::from).iter().sum::<i32>()
            - when(target.obscured < 0, chart.obscured)
            - when(self.unit(id).is(Status::SHAKEN), chart.firer_shaken)
            - when(by_road, chart.road_movement)
            - if board.rulings.at_bonus_for_gunfire { self.at_roll_bonus(target.cell) } else { 0 }
    }

    /// The row of the Fire Table for point fire. Where each firer has a roll, it is a row as deadly as the best.
    pub(crate) fn point_row(&self, firers: &[UnitId], target: &Exposure, by_road: bool) -> i32 {
        let board = self.board;
        let chart = &board.charts.point_fire;
        if chart.method == PointFire::PerFirer {
            return board.charts.row_like(
                firers.iter().map(|&id| self.gun_needs(id, target, by_road)).min().unwrap_or(i32::MAX),
            );
        }
        let mut volley = Volley::NONE;
        let mut steps = 0;
        let mut weakest = u8::MAX;
        let mut range_shift = i8::MAX;
        for &id in firers {
            let counter = board.counter(id);
            let range = board.grid().distance(self.unit(id).cell, target.cell);
            volley.add(&self.volley(id, target.cell, range, true));
            steps += i32::from(self.unit(id).steps);
            weakest = weakest.min(counter.gun);
            range_shift = range_shift.min(by_range(
                range,
                counter.range,
                [chart.close_range, chart.normal_range, chart.long_range],
            ));
        }
        let (aim, cover) = match target.present.intersects(Targets::VEHICLES) {
            true => (Aim::Vehicles, board.ground(target.cell).vehicle_cover),
            false => (Aim::Spotted, target.cover),
        };
        board.charts.row((*chart.strength.at(steps)).into())
            + i32::from(*chart.differential.at(i32::from(weakest) - i32::from(target.best_defence)))
            + i32::from(range_shift)
            + if board.rulings.at_bonus_for_gunfire { self.at_roll_bonus(target.cell) } else { 0 }
            + i32::from(
                board.charts.postures[aim as usize][cover as usize][usize::from(target.postures & 15)],
            )
            + self.common_shifts(volley, target)
            + when(by_road, board.charts.fire.road_movement)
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

    pub(crate) fn check_point_fire(&self, firers: &[UnitId], target: Cell) -> Result<Exposure, Refusal> {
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
    pub(crate) fn check_at_roll(&self, id: UnitId, target: Cell) -> Result<UnitId, Refusal> {
        let from = self.own(id)?.cell;
        self.enemy_at(target)?;
        require(
            self.may_fire(id) && self.board.counter(id).class == Class::Infantry,
            "only a platoon with its fire action can",
        )?;
        require(self.board.grid().distance(from, target) == 1, "an AT roll reaches the next hex only")?;
        self.first_of(target, Targets::VEHICLES).ok_or("there is no vehicle in that hex")
    }

    pub(crate) fn first_of(&self, cell: Cell, kinds: Targets) -> Option<UnitId> {
        self.open.stack(cell).map(|(id, _)| id).find(|&id| kinds.intersects(self.board.counter(id).target))
    }

    /// What a platoon needs on two dice against a vehicle or gun.
    pub(crate) fn at_roll_needs(&self, id: UnitId, victim: UnitId, same_hex: bool) -> i32 {
        let board = self.board;
        let chart = &board.charts.close_combat;
        let target = self.unit(victim).cell;
        let escorted =
            self.open.stack(target).any(|(other, _)| board.counter(other).class == Class::Infantry);
        i32::from(if same_hex { chart.at_roll_same_hex } else { chart.at_roll_adjacent })
            - i32::from(board.counter(victim).at_roll_bonus)
            - when(board.ground(target).cover.shelters(), chart.at_roll_cover)
            - when(escorted || self.unit(id).is(Status::SHAKEN), chart.at_roll_escorted_or_shaken)
    }
}

impl Referee<'_, '_> {
    pub(super) fn point_fire(&mut self, side: Side, firers: &[UnitId], target: Cell) -> Result<(), Refusal> {
        let exposure = self.view(side).check_point_fire(firers, target)?;
        let row = self.view(side).point_row(firers, &exposure, false);
        self.state.open.mark(target, Marks::POINT_SHOT);
        self.mark_fired(firers);
        self.resolve_point_fire(Cause::PointFire, firers, &exposure, Targets::VEHICLES, row, false);
        self.answer_fire(side, firers);
        Ok(())
    }

    /// Each step of the result destroys one of the target's. There is no morale check.
    pub(super) fn resolve_point_fire(
        &mut self,
        cause: Cause,
        firers: &[UnitId],
        exposure: &Exposure,
        kinds: Targets,
        row: i32,
        by_road: bool,
    ) {
        let side = self.board.counter(firers[0]).side;
        let target = exposure.cell;
        self.note_fire(firers, target);
        let before = self.toll(side);
        let strength = firers.iter().map(|&id| u32::from(self.state.open.unit(id).steps)).sum();
        let shot = |roll, hit| Shot {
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
            gun_rolls: Vec::new(),
        };
        let chart = &self.board.charts.point_fire;
        let hit = match chart.method {
            PointFire::FireTable => self.roll_fire(side, row, shot),
            PointFire::PerFirer => {
                let dice = chart.per_firer.dice;
                let mut rolls = ArrayVec::<_, STACK_UNITS>::new();
                for &id in firers {
                    let needs = self.view(side).gun_needs(id, exposure, by_road);
                    rolls.push((dice.shown(dice.throw(&mut self.cx.dice.fire[side])), needs));
                }
                let hit =
                    Hit(1 + rolls.iter().filter(|&&(roll, needs)| i32::from(roll) >= needs).count() as u8);
                self.tell(|| Event::Shot(Shot { gun_rolls: rolls.to_vec(), ..shot(0, hit) }));
                hit
            }
        };
        if hit.steps() > 0 {
            self.take_losses(&mut self.units_in(target, kinds), hit.steps(), cause);
        }
        self.count_fire(numbers(firers), before);
    }

    pub(super) fn at_roll_action(&mut self, side: Side, id: UnitId, target: Cell) -> Result<(), Refusal> {
        let victim = self.view(side).check_at_roll(id, target)?;
        let needs = self.view(side).at_roll_needs(id, victim, false);
        self.mark_fired(&[id]);
        let before = self.toll(side);
        self.kill_roll(side, Cause::AtRoll, Some(id), victim, needs);
        self.count_fire(numbers(&[id]), before);
        self.answer_fire(side, &[id]);
        Ok(())
    }
}
