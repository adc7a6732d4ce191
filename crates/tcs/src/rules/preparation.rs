//! The rocket and artillery preparation (3.1a): plotted blind, free of ammunition, and leaving no marker.

use super::{Referee, require};
use crate::board::{Guns, Shoot};
use crate::event::{Cause, Event};
use crate::orders::Refusal;
use crate::spec::Special;
use crate::staff::Plot;
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use std::iter::once;

impl View<'_> {
    /// The rockets fire once, anywhere. So many different batteries fire at each defence area.
    pub(crate) fn check_plot(&self, battery: Option<u8>, target: Cell) -> Result<(), Refusal> {
        let board = self.board;
        let army = &board.armies[self.side];
        let plots = &self.staff.plots;
        let preparation = army.preparation.as_ref().ok_or("this side has no preparation")?;
        require(board.has(target), "there is no such hex")?;
        let Some(number) = battery else {
            return require(
                preparation.rockets.is_some() && plots.iter().all(|plot| plot.battery.is_some()),
                "no rockets are left",
            );
        };
        require(usize::from(number) < army.batteries.len(), "there is no such battery")?;
        let area_of = |cell| {
            board
                .roster
                .areas
                .iter()
                .position(|area| area.side != self.side && board.place(area.place).distance.at(cell) == 0)
        };
        let area = area_of(target).ok_or("a battery must be plotted on a defence area")?;
        let hexes = &board.area(area as u16).distance;
        let is_on_area = |cell| hexes.at(cell) == 0 && area_of(cell) == Some(area);
        let mut earlier = plots.iter().filter(|plot| plot.battery.is_some() && is_on_area(plot.target));
        let room = earlier.clone().count() < preparation.batteries.into();
        require(
            room && earlier.all(|plot| plot.battery != battery),
            "that area has its batteries, or this one already",
        )
    }
}

impl Referee<'_, '_> {
    pub(super) fn plot(&mut self, side: Side, battery: Option<u8>, target: Cell) -> Result<(), Refusal> {
        self.view(side).check_plot(battery, target)?;
        let plot = Plot { battery, target };
        self.state.staffs[side].plots.push(plot);
        self.tell(|| Event::Plotted { side, plot });
        Ok(())
    }

    pub(super) fn fire_preparation(&mut self, side: Side) {
        let board = self.board;
        let army = &board.armies[side];
        let Some(preparation) = &army.preparation else { return };
        for at in 0..self.state.staffs[side].plots.len() {
            let plot = self.state.staffs[side].plots[at];
            let target = board.grid().hex(plot.target);
            self.used(Special::Preparation, true);
            let before = self.toll(side);
            if let Some(battery) = plot.battery {
                let shell = army.batteries[usize::from(battery)].shell;
                let roll = self.cx.dice.fire[side].die();
                let (shoot, strength, kill) = match roll >= preparation.good_shoot {
                    true => (Shoot::Good, shell.good, Some(shell.vehicle_kill.into())),
                    false => (Shoot::Bad, shell.bad, None),
                };
                self.tell(|| Event::Prepared {
                    side,
                    plot,
                    roll: Some(roll),
                    shoot,
                    landed: Some(plot.target),
                });
                self.barrage(side, Cause::Preparation, target, board.artillery.zone_radius.value, |_| {
                    (strength.into(), kill)
                });
                self.count_fire(once(board.number_of(Guns::Battery(side, battery))), before);
            } else if let Some(rockets) = &preparation.rockets {
                let aim = self.scatter(side, target);
                self.tell(|| Event::Prepared {
                    side,
                    plot,
                    roll: None,
                    shoot: Shoot::Scatter,
                    landed: board.grid().cell(aim),
                });
                let behind_own_line =
                    board.grid().cell(aim).is_some_and(|cell| board.ground(cell).fatal_to(side.enemy()));
                if behind_own_line && side == Side::First && board.scoring.friendly_fire > 0 {
                    self.state.open.totals.friendly_fire = true;
                    self.tell(|| Event::FriendlyFire);
                }
                let kill = i32::from(rockets.vehicle_kill) - i32::from(rockets.vehicle_bonus);
                self.barrage(side, Cause::Preparation, aim, rockets.outer_radius.value, |distance| {
                    match distance <= rockets.inner_radius.into() {
                        true => (rockets.inner_strength.into(), Some(kill)),
                        false => (rockets.outer_strength.into(), None),
                    }
                });
                self.count_rockets(side, before);
            }
        }
    }
}
