//! The yardstick of bad play: every choice is drawn at random from the legal ones.

use crate::board::{Board, UnitId};
use crate::orders::{Mission, Order, Pace, Shell, Spotter};
use crate::spec::{Class, Marker};
use crate::staff::Duty;
use crate::state::{Phase, Stack, Status};
use crate::view::{Hq, Policy, View};
use sandtable_core::Dice;
use sandtable_geometry::hex::{Cell, Dir};

/// Draws at a kind of order before it is given up as illegal.
const TRIES: usize = 4;

#[derive(Clone)]
pub struct Random<'a> {
    pub(super) board: &'a Board,
    /// The hexes to draw from.
    cells: Vec<Cell>,
    /// The forces of the sheet in hand.
    pub(super) forces: Vec<u16>,
}

impl<'a> Random<'a> {
    pub fn new(board: &'a Board) -> Random<'a> {
        Random {
            board,
            cells: Vec::with_capacity(board.grid().size()),
            forces: Vec::with_capacity(board.roster.forces.len()),
        }
    }

    fn draw(&mut self, cells: impl Iterator<Item = Cell>, dice: &mut Dice) -> Option<Cell> {
        self.cells.clear();
        self.cells.extend(cells);
        dice.pick(&self.cells)
    }

    /// A unit of this side, and an enemy hex in its line of sight.
    fn sighting(&mut self, view: View, unit: Option<UnitId>, dice: &mut Dice) -> Option<(UnitId, Cell)> {
        let on_map = || {
            let cell = view.friends().iter().nth(dice.below(view.friends().iter().count() as u32) as usize)?;
            view.open.stack(cell).next().map(|(id, _)| id)
        };
        let unit = unit.or_else(on_map)?;
        self.cells.clear();
        let lines =
            self.board.sight.table.seen(view.unit(unit).cell, view.open.visibility.into(), view.enemies());
        self.cells.extend(lines.map(|line| line.cell));
        Some((unit, dice.pick(&self.cells)?))
    }

    /// An enemy hex, and a unit or tower that might see it.
    fn observation(&mut self, view: View, dice: &mut Dice) -> Option<(Spotter, Cell)> {
        let (unit, target) = self.sighting(view, None, dice)?;
        let mut towers = (0..self.board.towers.len() as u8).map(Spotter::Tower);
        Some((
            towers
                .find(|&tower| view.check_observer(tower, target, false).is_ok())
                .unwrap_or(Spotter::Unit(unit)),
            target,
        ))
    }

    /// Walks until the dice say stop or a drawn step is illegal, then may go into Fire Mode.
    fn wander(&mut self, hq: &mut Hq, unit: UnitId, dice: &mut Dice) {
        let pace = dice
            .pick(&[Pace::CrossCountry, Pace::Road, Pace::Drive, Pace::Drive])
            .filter(|_| hq.view().open.phase == Phase::Action);
        let counter = self.board.counter(unit);
        let pace = match pace {
            _ if counter.foot == 0 => Pace::Drive,
            Some(pace) if pace != Pace::Drive || counter.drive > 0 => pace,
            _ => Pace::CrossCountry,
        };
        let view = hq.view();
        if view.awaits_entry(unit) {
            let doors = self
                .board
                .force_of(unit)
                .zone
                .iter()
                .filter(|&cell| view.check_entry(unit, cell, pace).is_ok());
            let Some(cell) = self.draw(doors, dice) else { return };
            hq.order(Order::Enter { unit, cell, pace });
        }
        while dice.below(6) > 0 {
            let view = hq.view();
            let legal = |&dir: &Dir| view.check_step(unit, dir, pace).is_ok();
            let Some(dir) = (0..TRIES).filter_map(|_| dice.pick(&Dir::ALL)).find(legal) else { break };
            let gun = view
                .open
                .stack(view.unit(unit).cell)
                .map(|(id, _)| id)
                .find(|&gun| view.check_tow(unit, gun, dir).is_ok());
            hq.order(gun.map_or(Order::Step { unit, dir, pace }, |gun| Order::Tow { unit, gun, dir }));
        }
        let state = hq.view().unit(unit);
        let free = state.is(Status::MOVED) || hq.view().open.phase == Phase::Action;
        if free && state.on_map() && state.is(Status::MOVING) && !state.is(Status::DONE) && dice.chance(50) {
            hq.order(Order::Halt(unit));
        }
    }

    /// Gives one attack of a random kind on a random target, if that is legal.
    fn attack(&mut self, hq: &mut Hq, unit: UnitId, dice: &mut Dice) -> Option<()> {
        let view = hq.view();
        let indirect = self.board.counter(unit).class == Class::Mortar;
        let (spotter, target) = self.sighting(view, Some(unit).filter(|_| !indirect), dice)?;
        let spotters: Stack =
            Some(spotter).filter(|&spotter| view.directs(spotter, unit)).into_iter().collect();
        let firers = &[unit][..];
        let marker = dice.pick(&[Marker::Smoke, Marker::Illum])?;
        let mines =
            view.open.mines.iter().map(|&(cell, _)| cell).find(|&cell| view.check_breach(unit, cell).is_ok());
        let order = match dice.below(8) {
            0 => view.check_marker(unit, spotter, target, marker).ok().map(|()| Order::Mark {
                unit,
                spotter,
                target,
                marker,
            }),
            1 => view.check_assaulter(unit, target).ok().map(|()| Order::Assault { units: firers, target }),
            2 => view.check_at_roll(unit, target).ok().map(|_| Order::AtRoll { unit, target }),
            3 => view.check_point_fire(firers, target).ok().map(|_| Order::PointFire { firers, target }),
            4 => mines.map(|cell| Order::Breach { unit, cell }),
            _ => view.check_fire(firers, &spotters, target).ok().map(|_| Order::Fire {
                firers,
                spotters: &spotters,
                target,
            }),
        };
        order.map(|order| hq.order(order))
    }
}

impl Policy for Random<'_> {
    fn plot(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let side = hq.view().side;
        let batteries = board.armies[side].batteries.len() as u32;
        for area in board.roster.areas.iter().filter(|area| area.side != side) {
            let first = dice.below(batteries);
            for battery in
                (0..batteries).map(|offset| Some(((first + offset) % batteries) as u8)).chain([None])
            {
                if let Some(target) = dice
                    .pick(&board.place(area.place).cells)
                    .filter(|&target| hq.view().check_plot(battery, target).is_ok())
                {
                    hq.order(Order::Plot { battery, target });
                }
            }
        }
    }

    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let side = hq.view().side;
        self.open_with_sheets(hq, dice);
        // What comes later, an option above all, must not change how the game opens.
        for (number, force) in board.roster.forces_of(side).filter(|(_, force)| force.arrives == 0) {
            if let Some(area) =
                dice.pick(&force.areas).filter(|_| hq.view().staff.task(number).duty == Duty::Unordered)
            {
                hq.order(Order::Join { force: number, area });
            }
            for unit in force.units() {
                let view = hq.view();
                let legal = force
                    .zone
                    .iter()
                    .take_while(|_| view.awaits_set_up(unit))
                    .filter(|&cell| view.may_set_up(unit, cell));
                if let Some(cell) = self.draw(legal, dice) {
                    hq.order(Order::Place { unit, cell, moving: dice.chance(50) });
                }
            }
        }
        for _ in 0..board.armies[side].minefields {
            let view = hq.view();
            if let Some(cell) = self.draw(board.grid().cells().filter(|&cell| view.may_mine(cell)), dice) {
                hq.order(Order::LayMines(cell));
            }
        }
    }

    fn infiltrate(&mut self, hq: &mut Hq, dice: &mut Dice) {
        for unit in self.board.roster.units(hq.view().side) {
            if hq.view().may_infiltrate(unit) && dice.chance(50) {
                self.wander(hq, unit, dice);
            }
        }
    }

    fn command(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.manage_sheets(hq, dice);
    }

    fn goes_first(&mut self, _: View, dice: &mut Dice) -> bool {
        dice.chance(50)
    }

    fn call_artillery(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let shells = [Shell::He, Shell::Fast, Shell::Continuous, Shell::Smoke, Shell::Illum];
        for battery in 0..self.board.armies[hq.view().side].batteries.len() as u8 {
            let view = hq.view();
            let mut draw = || {
                let (observer, target) = self.observation(view, dice)?;
                Some(Mission {
                    battery,
                    battalion: dice.chance(20),
                    shell: dice.pick(&shells)?,
                    observer,
                    target,
                })
            };
            if let Some(mission) =
                (0..TRIES).filter_map(|_| draw()).find(|&mission| view.check_mission(mission).is_ok())
            {
                hq.order(Order::Mission(mission));
            }
        }
        for (gun, listed) in (0..).zip(&self.board.long_guns) {
            for _ in 0..hq.view().long_shots(gun) {
                let Some((observer, target)) = self.observation(hq.view(), dice) else { continue };
                let observer = Some(observer).filter(|_| listed.needs_observer);
                if hq.view().check_long_shot(gun, observer, target).is_ok() {
                    hq.order(Order::LongShot { gun, observer, target });
                }
            }
        }
    }

    fn act(&mut self, hq: &mut Hq, dice: &mut Dice) {
        for unit in self.board.roster.units(hq.view().side) {
            let view = hq.view();
            let comes = view.awaits_entry(unit) && view.may_enter(self.board.counter(unit).force);
            if !view.unit(unit).on_map() && !comes {
                continue;
            }
            match dice.below(3) {
                0 if view.may_recover(unit) => hq.order(Order::Recover(unit)),
                0 if view.check_exit(unit).is_ok() => hq.order(Order::Exit(unit)),
                0 => {}
                1 => self.wander(hq, unit, dice),
                _ => _ = (0..TRIES).find_map(|_| self.attack(hq, unit, dice)),
            }
        }
    }
}
