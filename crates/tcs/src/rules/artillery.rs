//! Off-map artillery: observers, adjustment, scatter, ammunition and the barrage itself.

use super::spotting::Exposure;
use super::{Referee, require, when};
use crate::board::{Light, Shoot, Targets, UnitId};
use crate::event::{Cause, Event, Shot};
use crate::orders::{Mission, Refusal, Shell, Spotter};
use crate::spec::{Marker, Special};
use crate::state::{Barrage, Marks, Stack};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir, Hex, Sightline};

impl View<'_> {
    /// The rounds that a mission costs each battery.
    #[inline]
    pub(crate) fn rounds_for(&self, shell: Shell) -> u16 {
        match shell {
            Shell::Fast => self.board.artillery.fast_ammunition.value.into(),
            Shell::Continuous => self.board.artillery.continuous_ammunition.value.into(),
            _ => 1,
        }
    }

    /// The rounds that a battery's calibre has left for a kind of mission.
    #[inline]
    pub(crate) fn rounds_left(&self, battery: u8, shell: Shell) -> u16 {
        self.staff.ammunition[self.board.armies[self.side].batteries[usize::from(battery)].calibre]
            [shell.stock()]
    }

    /// A bit for each battery that a legal mission fires.
    pub(crate) fn check_mission(&self, mission: Mission) -> Result<u64, Refusal> {
        let Mission { battery, battalion, shell, observer, target } = mission;
        let listed = self.board.armies[self.side]
            .batteries
            .get(usize::from(battery))
            .ok_or("there is no such battery")?;
        require(self.staff.batteries_used >> battery & 1 == 0, "a battery fires one mission a turn")?;
        let batteries = if battalion { listed.battalion & !self.staff.batteries_used } else { 1 << battery };
        require(
            !battalion || batteries.count_ones() > 1 && shell.stock() == 0,
            "battalion fire is HE from two batteries or more",
        )?;
        let cost = self.rounds_for(shell) * batteries.count_ones() as u16;
        require(cost <= self.rounds_left(battery, shell), "there is too little ammunition")?;
        self.check_observer(observer, target, shell == Shell::Illum)?;
        Ok(batteries)
    }

    /// Whether this side's team is in a tower (1.5f).
    #[inline]
    pub fn mans(&self, tower: u8) -> bool {
        usize::from(tower) < self.board.towers.len()
            && matches!(self.open.towers[usize::from(tower)], (side, from) if side == self.side && from <= self.open.turn)
    }

    /// The range at which an observer sees a hex. `to_light_it` ignores the dark.
    pub(crate) fn check_observer(
        &self,
        observer: Spotter,
        target: Cell,
        to_light_it: bool,
    ) -> Result<u32, Refusal> {
        let board = self.board;
        let unfit = "there is no such hex, or the unit cannot observe";
        require(board.has(target), unfit)?;
        let from = match observer {
            Spotter::Unit(id) => Some(self.own(id)?.cell).filter(|_| self.can_observe(id)),
            Spotter::Tower(tower) => self.mans(tower).then(|| board.towers[usize::from(tower)].cell),
        };
        let from = from.ok_or(unfit)?;
        let range = board.grid().distance(from, target);
        let seen = match observer {
            _ if range > self.visibility(target) && !to_light_it => false,
            Spotter::Unit(_) => self.sees_if_lit(from, target, range),
            Spotter::Tower(tower) => {
                let in_sight = board.towers[usize::from(tower)].outlook.contains(target)
                    && range <= self.open.visibility.into();
                range <= 1
                    || in_sight
                        && !board.ground(target).is_sunken()
                        && !self.is_smoked(from, Sightline::at_range(board.grid(), from, target, range))
            }
        };
        require(seen, "the observer cannot see the target")?;
        Ok(range)
    }

    /// The shifts for a barrage on a stack: cover, posture, size and state, but not range or light.
    #[inline]
    pub(crate) fn barrage_shift(&self, target: &Exposure) -> i32 {
        let shifts = &self.board.charts.area;
        shifts.of_postures(false, target.cover, target.postures)
            + shifts.of_steps(self.board.rulings.small_stacks_evade_artillery, target.steps)
    }

    /// The adjustment results for an observer at `range`. Night is worse.
    #[inline]
    pub(crate) fn shoots(&self, range: u32) -> &[Shoot] {
        let worse = if self.open.light == Light::Night { self.board.artillery.night_rows } else { 0 };
        self.board.armies[self.side].shoots(range, worse)
    }
}

impl Referee<'_, '_> {
    pub(super) fn fire_mission(&mut self, side: Side, mission: Mission) -> Result<(), Refusal> {
        let batteries = self.view(side).check_mission(mission)?;
        let board = self.board;
        let Mission { shell, observer, target, .. } = mission;
        let chart = &board.artillery;
        let battery = &board.armies[side].batteries[usize::from(mission.battery)];
        let (roll, shoot, aim) = self.adjust(side, mission);
        let paid = shoot != Shoot::None || board.rulings.no_shoot_costs_ammunition;
        let rounds = u16::from(paid) * self.view(side).rounds_for(shell);
        self.spend_rounds(side, battery.calibre, shell, rounds * batteries.count_ones() as u16);
        self.state.staffs[side].batteries_used |= batteries;
        self.used(Special::Tower, matches!(observer, Spotter::Tower(_)));
        let landed = board.grid().cell(aim).filter(|_| shoot != Shoot::None);
        self.tell(|| Event::Mission {
            side,
            batteries,
            shell,
            rounds,
            observer,
            target,
            roll,
            shoot,
            landed,
        });
        let radius = if mission.battalion { chart.battalion_radius.value } else { chart.zone_radius.value };
        let good = shoot == Shoot::Good;
        let fast = shell == Shell::Fast;
        let strength = u32::from(if good { battery.shell.good } else { battery.shell.bad });
        let strength = if fast { strength * u32::from(chart.fast_strength_percent) / 100 } else { strength };
        let kill = good.then(|| i32::from(battery.shell.vehicle_kill) - when(fast, chart.fast_vehicle_bonus));
        match shell {
            _ if shoot == Shoot::None => {}
            Shell::Illum => self.cover(Some(Marker::Illum), aim, chart.illum_radius.value),
            Shell::Smoke => self.cover(Some(Marker::Smoke), aim, radius),
            Shell::He | Shell::Fast | Shell::Continuous => {
                self.barrage(side, Cause::Artillery, aim, radius, |_| (strength, kill));
                if let Some(centre) = landed.filter(|_| shell == Shell::Continuous) {
                    self.state.open.barrages.push(Barrage { side, centre, radius, strength, kill });
                    self.cover(None, aim, radius);
                }
            }
        }
        Ok(())
    }

    /// The roll as the dice show it, its result, and where the shells fall.
    fn adjust(&mut self, side: Side, mission: Mission) -> (u8, Shoot, Hex) {
        let grid = self.board.grid();
        let target = grid.hex(mission.target);
        if mission.shell == Shell::Illum {
            let (roll, aim) = self.scatter_marker(side, Marker::Illum, target);
            return (roll, if aim == target { Shoot::Good } else { Shoot::Scatter }, aim);
        }
        let roll = self.board.artillery.dice.throw(&mut self.cx.dice.fire[side]);
        let post = match mission.observer {
            Spotter::Unit(id) => self.state.open.unit(id).cell,
            Spotter::Tower(tower) => self.board.towers[usize::from(tower)].cell,
        };
        let range = grid.distance(post, mission.target);
        let shoot = self.view(side).shoots(range)[usize::from(roll)];
        self.used([Special::FirstSideArtillery, Special::SecondSideArtillery][side], true);
        let aim = if shoot == Shoot::Scatter { self.scatter(side, target) } else { target };
        (self.board.artillery.dice.shown(roll), shoot, aim)
    }

    fn spend_rounds(&mut self, side: Side, calibre: usize, shell: Shell, rounds: u16) {
        let stock = &mut self.state.staffs[side].ammunition[calibre][shell.stock()];
        *stock -= rounds;
        let exhausted = *stock == 0;
        self.used([Special::FirstSideAmmunition, Special::SecondSideAmmunition][side], exhausted);
        self.state.open.totals.rounds[side] += u32::from(rounds);
    }

    /// One die for direction and one for distance.
    pub(super) fn scatter(&mut self, side: Side, target: Hex) -> Hex {
        let dir = Dir::ALL[usize::from(self.cx.dice.fire[side].die() - 1)];
        target + dir.times(self.cx.dice.fire[side].die().into())
    }

    /// Attacks every stack in a zone, of either side. `weight` gives the strength, and the roll
    /// that destroys a vehicle, by distance from the centre.
    pub(super) fn barrage(
        &mut self,
        side: Side,
        cause: Cause,
        centre: Hex,
        radius: u8,
        weight: impl Fn(u32) -> (u32, Option<i32>),
    ) {
        let grid = self.board.grid();
        // Those who run from one hex of the zone into another are not attacked twice.
        let number = self.new_trigger();
        for cell in grid.disk(centre, radius) {
            if self.state.open.is_empty(cell) {
                continue;
            }
            let caught: Stack = self
                .state
                .open
                .stack(cell)
                .filter(|(_, unit)| unit.answered != number)
                .map(|(id, _)| id)
                .collect();
            caught.iter().for_each(|&id| self.state.open.unit_mut(id).answered = number);
            let (strength, kill) = weight(grid.hex(cell).distance(centre));
            self.bombard(side, cause, &caught, strength, kill, false);
        }
    }

    /// Shells some units that share a hex.
    pub(super) fn bombard(
        &mut self,
        side: Side,
        cause: Cause,
        units: &[UnitId],
        strength: u32,
        kill: Option<i32>,
        by_road: bool,
    ) {
        if let Some(needs) = kill {
            self.roll_against_vehicles(side, cause, units, needs);
        }
        let kinds = Targets::SOFT | Targets::LIGHT;
        let victims = self.of_kinds(units, kinds);
        let Some(&first) = victims.first() else { return };
        let view = self.view(side);
        let charts = &self.board.charts;
        let target =
            view.exposure_of(victims.iter().map(|&id| (id, view.unit(id))), view.unit(first).cell, kinds);
        let row =
            charts.row(strength) + view.barrage_shift(&target) + when(by_road, charts.fire.road_movement);
        self.shell(side, cause, victims, strength, row);
    }

    /// Rolls fire that no counter makes, a barrage or a minefield, on units that share a hex.
    pub(super) fn shell(&mut self, side: Side, cause: Cause, mut victims: Stack, strength: u32, row: i32) {
        let Some(target) = victims.first().map(|&id| self.state.open.unit(id).cell) else { return };
        self.note_fire(&[], target);
        let hit = self.roll_fire(side, row, |roll, hit| Shot {
            side,
            cause,
            firers: Stack::new(),
            spotters: Stack::new(),
            target,
            point: false,
            gun_rolls: Vec::new(),
            strength,
            row,
            roll,
            hit,
        });
        if hit.tests_morale() {
            let chart = &self.board.charts.morale;
            // The check itself counts a zone that is marked on the map.
            let in_zone = cause != Cause::Mines && !self.state.open.marks(target).contains(Marks::BARRAGE);
            let shift = i32::from(chart.plunging_fire) + when(in_zone, chart.barrage_zone);
            self.take_losses(&mut victims, hit.steps(), cause);
            self.test_morale(side, &victims, target, shift, None);
        }
    }
}
