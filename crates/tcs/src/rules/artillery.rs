//! Off-map artillery: observers, ammunition, the placing of missions, and their adjustment.

use super::{Referee, require, when};
use crate::board::{Light, Shoot};
use crate::event::{Cause, Event};
use crate::orders::{Mission, Refusal, Shell, Spotter};
use crate::spec::{Marker, Special};
use crate::staff::{Call, Firing};
use crate::state::Barrage;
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

    /// What a legal mission comes to.
    pub(crate) fn check_mission(&self, mission: Mission) -> Result<Firing, Refusal> {
        let Mission { battery, battalion, shell, observer, target } = mission;
        let listed = self.board.armies[self.side]
            .batteries
            .get(usize::from(battery))
            .ok_or("there is no such battery")?;
        require(self.staff.batteries_used >> battery & 1 == 0, "a battery fires one mission a turn")?;
        let batteries = if battalion { listed.battalion & !self.staff.batteries_used } else { 1 << battery };
        require(
            !battalion || batteries.count_ones() > 1 && shell.is_explosive(),
            "battalion fire is HE from two batteries or more",
        )?;
        let firing = Firing { mission, batteries, rounds: self.rounds_for(shell), range: 0 };
        require(firing.cost() <= self.rounds_left(battery, shell), "there is too little ammunition")?;
        Ok(Firing { range: self.check_observer(observer, target, shell == Shell::Illum)?, ..firing })
    }

    /// Whether an observer has called fewer missions in this phase than he may.
    #[inline]
    pub(crate) fn may_call(&self, observer: Spotter) -> bool {
        let calls = &self.staff.calls;
        let most = self.board.artillery.most_missions();
        calls.len() < most || calls.iter().filter(|call| call.observer() == Some(observer)).count() < most
    }

    /// How far from its centre a mission's zone reaches.
    #[inline]
    pub(crate) fn zone_radius(&self, mission: Mission) -> u8 {
        let chart = &self.board.artillery;
        if mission.battalion { chart.battalion_radius.value } else { chart.zone_radius.value }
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
        require(self.may_call(observer), "the observer has called all the missions that he may")?;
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

    /// The adjustment results for an observer at `range`. Night is worse.
    #[inline]
    pub(crate) fn shoots(&self, range: u32) -> &[Shoot] {
        let worse = if self.open.light == Light::Night { self.board.artillery.night_rows } else { 0 };
        self.board.armies[self.side].shoots(range, worse)
    }
}

impl Referee<'_, '_> {
    /// Places a mission. Its rounds are set aside, and come back if there is no shoot to pay for.
    pub(super) fn call_mission(&mut self, side: Side, mission: Mission) -> Result<(), Refusal> {
        let firing = self.view(side).check_mission(mission)?;
        *self.stock_for(side, mission) -= firing.cost();
        self.state.staffs[side].batteries_used |= firing.batteries;
        self.place_call(side, Call::Batteries(firing));
        Ok(())
    }

    pub(super) fn place_call(&mut self, side: Side, call: Call) {
        self.used(Special::Tower, matches!(call.observer(), Some(Spotter::Tower(_))));
        if let Some(Spotter::Unit(observer)) = call.observer() {
            self.count_work(&[observer]);
        }
        self.state.staffs[side].calls.push(call);
        self.tell(|| Event::Called(side, call));
    }

    /// All that a side has placed falls, in that order, whatever has become of its observers and targets.
    pub(super) fn resolve_calls(&mut self, side: Side) {
        if self.state.staffs[side].calls.is_empty() {
            return;
        }
        for at in 0..self.state.staffs[side].calls.len() {
            match self.state.staffs[side].calls[at] {
                Call::Batteries(firing) => self.fire_mission(side, firing),
                Call::LongGun { gun, target, .. } => self.fire_long_shot(side, gun, target),
            }
        }
        self.state.staffs[side].calls.clear();
        self.forget_barrages();
    }

    fn fire_mission(&mut self, side: Side, firing: Firing) {
        let board = self.board;
        let Firing { mission, batteries, range, .. } = firing;
        let Mission { shell, target, .. } = mission;
        let chart = &board.artillery;
        let battery = &board.armies[side].batteries[usize::from(mission.battery)];
        let (roll, shoot, aim) = self.adjust(side, mission, range);
        let rounds = self.pay_for(side, firing, shoot);
        let landed = board.grid().cell(aim).filter(|_| shoot != Shoot::None);
        self.tell(|| Event::Mission { side, batteries, shell, rounds, target, roll, shoot, landed });
        let radius = self.view(side).zone_radius(mission);
        let good = shoot == Shoot::Good;
        let fast = shell == Shell::Fast;
        let strength = u32::from(if good { battery.shell.good } else { battery.shell.bad });
        let strength = if fast { strength * u32::from(chart.fast_strength_percent) / 100 } else { strength };
        let kill = good.then(|| i32::from(battery.shell.vehicle_kill) - when(fast, chart.fast_vehicle_bonus));
        let before = self.toll(side);
        match shell {
            _ if shoot == Shoot::None => {}
            Shell::Illum => self.cover(Some(Marker::Illum), aim, chart.illum_radius.value),
            Shell::Smoke => self.cover(Some(Marker::Smoke), aim, radius),
            Shell::He | Shell::Fast | Shell::Continuous => {
                self.barrage(side, Cause::Artillery, aim, radius, |_| (strength, kill));
                if let Some(centre) = landed.filter(|_| shell == Shell::Continuous) {
                    self.state.open.barrages.push(Barrage {
                        side,
                        batteries,
                        centre,
                        radius,
                        strength,
                        kill,
                    });
                    self.cover(None, aim, radius);
                }
            }
        }
        let guns = board.numbers_of_batteries(side, batteries);
        if shell.is_explosive() && shoot != Shoot::None {
            self.count_fire(guns, before);
        } else {
            guns.for_each(|battery| self.cx.outcome.act(battery));
        }
    }

    /// The roll as the dice show it, its result, and where the shells fall.
    fn adjust(&mut self, side: Side, mission: Mission, range: u32) -> (u8, Shoot, Hex) {
        let grid = self.board.grid();
        let target = grid.hex(mission.target);
        if mission.shell == Shell::Illum {
            let (roll, aim) = self.scatter_marker(side, Marker::Illum, target);
            return (roll, if aim == target { Shoot::Good } else { Shoot::Scatter }, aim);
        }
        let roll = self.board.artillery.dice.throw(&mut self.cx.dice.fire[side]);
        let shoot = self.view(side).shoots(range)[usize::from(roll)];
        self.used([Special::FirstSideArtillery, Special::SecondSideArtillery][side], true);
        let aim = if shoot == Shoot::Scatter { self.scatter(side, target) } else { target };
        (self.board.artillery.dice.shown(roll), shoot, aim)
    }

    fn stock_for(&mut self, side: Side, mission: Mission) -> &mut u16 {
        let calibre = self.board.armies[side].batteries[usize::from(mission.battery)].calibre;
        &mut self.state.staffs[side].ammunition[calibre][mission.shell.stock()]
    }

    /// Spends the rounds that were set aside, or gives them back. Gives what each battery has spent.
    fn pay_for(&mut self, side: Side, firing: Firing, shoot: Shoot) -> u16 {
        if shoot == Shoot::None && !self.board.rulings.no_shoot_costs_ammunition {
            *self.stock_for(side, firing.mission) += firing.cost();
            return 0;
        }
        let exhausted = *self.stock_for(side, firing.mission) == 0;
        self.used([Special::FirstSideAmmunition, Special::SecondSideAmmunition][side], exhausted);
        self.state.open.totals.rounds[side] += u32::from(firing.cost());
        firing.rounds
    }

    /// One die for direction and one for distance.
    pub(super) fn scatter(&mut self, side: Side, target: Hex) -> Hex {
        let dir = Dir::ALL[usize::from(self.cx.dice.fire[side].die() - 1)];
        target + dir.times(self.cx.dice.fire[side].die().into())
    }
}
