//! The auditor's checks on set-up and movement.

use super::{Auditor, Checked, Kind, LastMove, check};
use crate::board::{Condition, Light, Means, PROHIBITED, Start, UnitId};
use crate::event::Travel;
use crate::orders::Pace;
use crate::spec::Class;
use crate::staff::Duty;
use crate::state::Phase;
use sandtable_geometry::hex::Cell;

impl Auditor<'_> {
    pub(super) fn place(&mut self, id: UnitId, cell: Cell, moving: bool, dug_in: bool) -> Checked {
        let force = self.board.force_of(id);
        let allowed = match self.board.roster.postings[id.index()].start {
            Start::At(printed) => cell == printed,
            Start::Free => {
                force.zone.contains(cell)
                    && !matches!(self.orders(id).duty, Duty::Area(area) if self.board.area(area).distance.at(cell) > 0)
            }
            Start::Enters => false,
        };
        check(
            allowed && self.phase == Phase::SetUp && self.unit(id).cell.is_none(),
            Kind::SetUp,
            "a unit sets up where or when it may not",
        )?;
        let state = self.board.roster.postings[id.index()].state;
        check(
            !dug_in || !force.areas.is_empty() || state == Condition::DugIn,
            Kind::SetUp,
            "a unit is dug in without a prepared defence",
        )?;
        self.units[id.index()].moving = moving;
        self.units[id.index()].dug_in = dug_in;
        self.units[id.index()].shaken = match state {
            Condition::Suppressed => 1,
            Condition::Paralyzed => 2,
            _ => 0,
        };
        self.occupy(id, cell)
    }

    pub(super) fn occupy(&mut self, id: UnitId, cell: Cell) -> Checked {
        let board = self.board;
        let side = board.counter(id).side;
        self.lift(id);
        self.units[id.index()].cell = Some(cell);
        self.stacks[cell.index()].push(id);
        let on_foot = matches!(board.counter(id).class, Class::Infantry | Class::MachineGun | Class::Mortar);
        for (team, _) in self
            .towers
            .iter_mut()
            .zip(&board.towers)
            .filter(|(team, tower)| on_foot && tower.cell == cell && team.0 != side)
        {
            *team = (side, self.turn + 1);
        }
        self.hexes[cell.index()].control = Some(side);
        let mut steps = 0;
        let mut vehicles = 0;
        for other in self.stack(cell) {
            check(board.counter(other).side == side, Kind::Stacking, "both sides are in one hex")?;
            steps += u32::from(self.unit(other).steps);
            vehicles += u32::from(board.counter(other).class.is_vehicle());
        }
        let within = steps <= board.movement.stack_steps.value.into()
            && vehicles <= board.movement.stack_vehicles.value.into();
        check(within, Kind::Stacking, "a hex is over the stacking limit")
    }

    pub(super) fn travel(&mut self, id: UnitId, from: Cell, to: Cell, travel: Travel) -> Checked {
        let board = self.board;
        let unit = *self.unit(id);
        let connected = match unit.cell {
            Some(cell) => cell == from && board.grid().distance(from, to) == 1,
            None => unit.steps > 0 && from == Cell::NOWHERE && board.force_of(id).zone.contains(to),
        };
        check(connected, Kind::Move, "a unit does not move from its own hex to the next")?;
        check(
            board.ground(to).open_to(board.counter(id).side),
            Kind::Move,
            "a unit enters a hex that is barred to it",
        )?;
        match travel {
            Travel::Own(pace) => self.pay(id, from, to, pace)?,
            Travel::Towed => {
                let tug = self
                    .stack(to)
                    .any(|tug| matches!(board.counter(tug).class, Class::Carrier | Class::Truck));
                check(
                    tug && unit.shaken == 0 && !unit.this_turn.done,
                    Kind::Move,
                    "a gun is towed by nothing, or is not free to be",
                )?;
                self.units[id.index()].moving = true;
                self.units[id.index()].this_turn.hexes += 1;
            }
            Travel::Retreat => check(
                unit.broken && !board.counter(id).class.is_gun(),
                Kind::Move,
                "a unit retreats that was not told to, or cannot",
            )?,
            Travel::Advance => check(
                self.assaulted == Some(to) && unit.shaken == 0,
                Kind::Move,
                "a unit advances without winning an assault",
            )?,
        }
        self.units[id.index()].dug_in = false;
        self.occupy(id, to)
    }

    fn pay(&mut self, id: UnitId, from: Cell, to: Cell, pace: Pace) -> Checked {
        let board = self.board;
        let grid = board.grid();
        let counter = self.board.counter(id);
        let unit = *self.unit(id);
        let its_phase =
            self.phasing == counter.side && matches!(self.phase, Phase::Action | Phase::Infiltration);
        check(
            its_phase && unit.shaken == 0 && !unit.this_turn.done,
            Kind::Move,
            "a unit moves out of its phase, shaken, or after acting",
        )?;
        let drives = pace == Pace::Drive;
        let dir = unit.cell.map(|_| grid.hex(from).toward(grid.hex(to)));
        let cost = dir.map_or(6, |dir| board.ground(from).cost(pace.means(counter), dir));
        let printed = u32::from(if drives { counter.drive } else { counter.foot });
        let in_mud = drives && board.rulings.vehicles_road_bound && board.ground(to).roads == 0;
        check(
            printed > 0 && cost != PROHIBITED && !in_mud,
            Kind::Move,
            "a unit moves by a means that it lacks, or drives off the road",
        )?;
        let allowance = match board.armies[counter.side].infiltration {
            Some(infiltration) if self.phase == Phase::Infiltration => {
                self.infiltrate(id, to, pace, infiltration.platoons)?;
                printed * u32::from(infiltration.allowances)
            }
            _ if self.light() == Light::Night => {
                printed * u32::from(*board.movement.night_allowance_percent) / 100
            }
            _ => printed,
        };
        let spent =
            unit.this_turn.spent + u32::from(cost) + if unit.moving { 0 } else { printed.min(allowance) / 2 };
        check(
            spent <= allowance || unit.this_turn.hexes == 0 && !drives,
            Kind::Move,
            "a unit moves beyond its allowance",
        )?;
        let minor_road =
            drives && counter.traction == Means::Heavy && !board.ground(to).is_drivable(Means::Heavy);
        check(!minor_road, Kind::Move, "a heavy vehicle leaves the main roads")?;
        match dir {
            Some(_) => self.keeps_to_orders(id, from, to, pace.means(counter))?,
            None => self.enter(id, to)?,
        }
        let unit = &mut self.units[id.index()];
        unit.moving = true;
        unit.this_turn.spent = spent;
        unit.this_turn.hexes += 1;
        unit.this_turn.done = self.hexes[to.index()].mined;
        let by_road = dir
            .map_or(drives, |dir| pace != Pace::CrossCountry && board.ground(from).has_road(dir))
            || drives && board.rulings.vehicles_road_bound;
        let in_view = !board.ground(from).is_sunken() || board.rulings.overwatch_along_gullies;
        self.last_move = Some(LastMove { to, by_road, in_view });
        Ok(())
    }

    fn infiltrate(&self, id: UnitId, to: Cell, pace: Pace, quota: u8) -> Checked {
        let board = self.board;
        let counter = board.counter(id);
        let adjacent = |enemy| self.unit(enemy).cell.is_some_and(|cell| board.grid().distance(cell, to) <= 1);
        let went = |&other: &UnitId| {
            board.infiltrates_with(other) == board.infiltrates_with(id)
                && (other == id || self.unit(other).this_turn.hexes > 0)
        };
        let legal = counter.class == Class::Infantry
            && pace == Pace::CrossCountry
            && !board.roster.units(counter.side.enemy()).any(adjacent)
            && board.roster.units(counter.side).filter(went).count() <= quota.into();
        check(legal, Kind::Move, "an infiltration breaks its limits")
    }

    pub(super) fn assault(&mut self, units: &[UnitId], target: Cell) -> Checked {
        self.assaulted = Some(target);
        self.last_move = None;
        for &id in units {
            check(self.may_attack(id), Kind::Command, "a unit assaults whose orders forbid it")?;
            let defends = matches!(self.orders(id).duty, Duty::Sheet(kind) if kind.defends());
            self.keeps_to_orders(
                id,
                self.unit(id).cell.filter(|_| !defends).unwrap_or(target),
                target,
                Means::Foot,
            )?;
            let counter = self.board.counter(id);
            let unit = &mut self.units[id.index()];
            let adjacent = unit.cell.is_some_and(|cell| self.board.grid().distance(cell, target) == 1);
            let free = unit.shaken == 0 && !unit.this_turn.done && counter.side == self.phasing;
            check(
                adjacent && free && counter.class == Class::Infantry,
                Kind::Move,
                "a unit assaults that is not a free platoon next to the hex",
            )?;
            unit.moving = true;
            unit.dug_in = false;
            unit.this_turn.done = true;
        }
        Ok(())
    }
}
