//! The auditor's checks on op sheets: that none skips its delay, and that forces do what theirs says.

use super::{Auditor, Checked, Kind, check};
use crate::board::{Light, Means, PlaceKind, UnitId};
use crate::event::{Command, Ending};
use crate::spec::{Attaches, SheetKind};
use crate::staff::{Duty, OpSheet, Staff, Stage};
use crate::state::Phase;
use sandtable_core::Side;
use sandtable_geometry::hex::{Bounds, Cell};

/// An op sheet as the events show it.
#[derive(Clone, Debug)]
pub struct SheetRecord {
    side: Side,
    serial: u16,
    kind: SheetKind,
    route: Vec<u16>,
    forces: Vec<u16>,
    reserves: Vec<u16>,
    size: u8,
    rally: Option<Cell>,
    /// The most weighted turns that it can have, and the turn to which they are counted.
    weighted_turns: u16,
    counted: u16,
    rolled: u16,
    /// It has made its roll, or needs none.
    passed: bool,
    in_effect: bool,
    legs_begun: usize,
    pub exited: [u16; 3],
}

/// A force's orders as the events show them.
#[derive(Clone, Copy, Debug)]
pub struct ForceRecord {
    pub duty: Duty,
    pub sheet: Option<u16>,
    pub place: Option<u16>,
    pub ground: Bounds,
    pub rally: Bounds,
    pub engaged: bool,
}

impl SheetRecord {
    /// Of a sheet as a position has it at the end of `turn`.
    pub fn taken_up(side: Side, staff: &Staff, sheet: &OpSheet, turn: u16) -> SheetRecord {
        let in_effect = sheet.stage == Stage::InEffect;
        SheetRecord {
            side,
            serial: sheet.serial,
            kind: sheet.kind,
            route: sheet.route.to_vec(),
            forces: sheet.forces.to_vec(),
            reserves: staff.reserves_of(sheet).collect(),
            size: sheet.size,
            rally: sheet.rally,
            weighted_turns: sheet.weighted_turns,
            counted: turn,
            rolled: sheet.rolled,
            passed: in_effect,
            in_effect,
            legs_begun: if in_effect { usize::from(sheet.leg) + 1 } else { 0 },
            exited: sheet.exited,
        }
    }
}

impl ForceRecord {
    pub fn new(reserve: bool) -> ForceRecord {
        let duty = if reserve { Duty::Reserve } else { Duty::Unordered };
        ForceRecord {
            duty,
            sheet: None,
            place: None,
            ground: Bounds::EMPTY,
            rally: Bounds::EMPTY,
            engaged: false,
        }
    }
}

impl Auditor<'_> {
    pub(super) fn orders(&self, id: UnitId) -> &ForceRecord {
        &self.forces[usize::from(self.board.counter(id).force)]
    }

    pub(super) fn record(
        &mut self,
        side: Side,
        serial: u16,
    ) -> Result<&mut SheetRecord, (Kind, &'static str)> {
        let found = self.sheets.iter_mut().find(|record| (record.side, record.serial) == (side, serial));
        found.ok_or((Kind::Command, "there is no such op sheet"))
    }

    pub(super) fn note_fire(&mut self, firers: &[UnitId], target: Cell) {
        for id in self.stacks[target.index()].iter().chain(firers) {
            self.forces[usize::from(self.board.counter(*id).force)].engaged = true;
        }
    }

    /// Counts this turn for each of a side's drafts, once.
    fn count_turn(&mut self, side: Side) {
        let weights = self.board.command.weights;
        let night = self.light() == Light::Night;
        for record in
            self.sheets.iter_mut().filter(|record| record.side == side && record.counted < self.turn)
        {
            let forces = || record.forces.iter().map(|&force| &self.forces[usize::from(force)]);
            let is_free = |orders: &ForceRecord| matches!(orders.duty, Duty::Unordered | Duty::Unassigned);
            let rates = [
                (forces().any(|orders| orders.engaged), weights.engaged),
                (forces().any(|orders| !orders.engaged && !is_free(orders)), weights.assigned),
                (
                    forces().any(|orders| !orders.engaged && is_free(orders)),
                    weights.unassigned.max(weights.assigned),
                ),
                (night, weights.night),
            ];
            let rate = rates
                .into_iter()
                .filter(|&(applies, _)| applies)
                .map(|(_, rate)| u16::from(rate))
                .min()
                .unwrap_or(0);
            let driven = record.forces.iter().all(|&force| self.board.force(force).all_vehicles);
            record.weighted_turns =
                record.weighted_turns.saturating_add(rate * if driven { weights.vehicles.into() } else { 1 });
            record.counted = self.turn;
        }
    }

    /// At the end of a side's set-up or command phase.
    pub(super) fn close_command(&mut self, side: Side) -> Checked {
        self.count_turn(side);
        let board = self.board;
        let mut in_effect =
            self.sheets.iter().filter(|record| record.side == side && record.in_effect).count();
        for (force, listed) in board.roster.forces_of(side) {
            let alive = listed.units().any(|id| self.unit(id).steps > 0);
            let orders = &mut self.forces[usize::from(force)];
            orders.engaged = false;
            in_effect += usize::from(orders.duty == Duty::Reserve && orders.sheet.is_none() && alive);
        }
        let reserves = board.roster.forces_of(side).filter(|(_, force)| force.reserve).count();
        check(
            in_effect <= board.command.sides[side].sheets.max(reserves),
            Kind::Command,
            "a side has too many op sheets in effect",
        )
    }

    pub(super) fn command(&mut self, side: Side, event: &Command) -> Checked {
        let in_phase = self.phasing == side && matches!(self.phase, Phase::Command | Phase::SetUp);
        let goes_on = self.phase == Phase::Action && matches!(event, Command::Leg { .. });
        check(in_phase || goes_on, Kind::Command, "orders change outside the command phase")?;
        match *event {
            Command::Posted { force, area } => {
                let allowed = self.turn == 0 && self.board.force(force).areas.contains(&area);
                self.post(force, area);
                check(allowed, Kind::Command, "a force joins a defence area that it may not")
            }
            Command::Drawn { sheet, kind, ref route, ref forces, ref reserves, size, rally, .. } => {
                self.count_turn(side);
                let turn = self.turn;
                let route = route.clone();
                let forces = forces.clone();
                let reserves = reserves.clone();
                self.check_drawn(side, &forces)?;
                self.sheets.push(SheetRecord {
                    side,
                    serial: sheet,
                    kind,
                    route,
                    forces,
                    reserves,
                    size,
                    rally,
                    weighted_turns: 0,
                    counted: turn,
                    rolled: 0,
                    passed: turn == 0,
                    in_effect: false,
                    legs_begun: 0,
                    exited: [0; 3],
                });
                Ok(())
            }
            Command::Rolled { sheet, weighted_turns, prep, needs, roll } => {
                self.count_turn(side);
                let turn = self.turn;
                let chart = &self.board.command;
                let record = self.record(side, sheet)?;
                let once = std::mem::replace(&mut record.rolled, turn) < turn && !record.in_effect;
                let on_chart = prep == chart.sides[side].prep[usize::from(turn)]
                    && chart.needs(record.kind, usize::from(prep) + usize::from(record.size), weighted_turns)
                        == Some(needs);
                record.passed = roll >= needs;
                check(
                    once && weighted_turns <= record.weighted_turns,
                    Kind::Command,
                    "a sheet is rolled for twice, or with turns that it has not earned",
                )?;
                check(on_chart, Kind::Chart, "a sheet's roll is not the command chart's")
            }
            Command::InEffect { sheet } => self.take_effect(side, sheet),
            Command::Leg { sheet, place } => self.begin_leg(side, sheet, place),
            Command::Ended { sheet, how } => self.end_sheet(side, sheet, how),
            Command::Detached { force } => {
                self.stand_down(force, None, None);
                Ok(())
            }
            Command::ReserveRoll { force, area, needs, roll } => self.release(side, force, area, needs, roll),
            Command::DugIn(id) => {
                let prepared = self.orders(id).duty == Duty::Sheet(SheetKind::PreparedDefence);
                self.units[id.index()].dug_in = true;
                check(
                    prepared && !self.unit(id).moving,
                    Kind::Command,
                    "a unit digs in without a prepared defence",
                )
            }
        }
    }

    fn check_drawn(&self, side: Side, forces: &[u16]) -> Checked {
        let board = self.board;
        let free = |force: &u16| {
            board.force(*force).side == side
                && self.turn >= board.force(*force).orders_from
                && self.sheets.iter().all(|record| record.in_effect || !record.forces.contains(force))
        };
        let allowed = forces.iter().all(free) && (self.turn > 0 || board.command.sides[side].sheets_at_start);
        check(allowed, Kind::Command, "a sheet is drawn too early, or for a force that has a draft")?;
        let regiment =
            |force: u16| &board.roster.formations[usize::from(board.force(force).formation)].regiment;
        let has_battalion = |guns: u16| {
            forces.iter().any(|&host| board.attaches(host).is_none() && regiment(host) == regiment(guns))
        };
        let attached = forces
            .iter()
            .all(|&force| board.attaches(force) != Some(Attaches::Regiment) || has_battalion(force));
        check(attached, Kind::Command, "a regiment's guns are on a sheet without its battalions")
    }

    fn set_duty(&mut self, force: u16, duty: Duty) {
        self.forces[usize::from(force)].duty = duty;
        for id in self.board.force(force).units() {
            let unit = &mut self.units[id.index()];
            unit.unassigned = false;
            unit.dug_in &=
                self.turn == 0 || matches!(duty, Duty::Area(_) | Duty::Sheet(SheetKind::PreparedDefence));
        }
    }

    fn post(&mut self, force: u16, area: u16) {
        let listed = self.board.force(force);
        let defended = &self.board.roster.areas[usize::from(area)];
        self.set_duty(force, Duty::Area(area));
        self.forces[usize::from(force)].place = Some(defended.place);
        if let Some(battalion) = defended.battalion.filter(|_| listed.areas.len() != 1) {
            listed.units().for_each(|id| self.units[id.index()].battalion = battalion);
        }
    }

    fn take_effect(&mut self, side: Side, serial: u16) -> Checked {
        let record = self.record(side, serial)?;
        let due = record.passed && !std::mem::replace(&mut record.in_effect, true);
        let SheetRecord { kind, forces, reserves, .. } = record.clone();
        for force in forces {
            self.forces[usize::from(force)].sheet = Some(serial);
            self.set_duty(force, if reserves.contains(&force) { Duty::Reserve } else { Duty::Sheet(kind) });
        }
        check(due, Kind::Command, "a sheet takes effect without making its roll")
    }

    /// `ground`, grown to hold the units of a force.
    fn with_units(&self, mut ground: Bounds, force: u16) -> Bounds {
        let cells = self.board.force(force).units().filter_map(|id| self.unit(id).cell);
        cells.for_each(|cell| ground.include(self.board.grid().hex(cell)));
        ground
    }

    fn head_for(&mut self, force: u16, place: u16) {
        let mut ground = self.board.place(place).extent;
        if matches!(self.forces[usize::from(force)].duty, Duty::Sheet(SheetKind::Move | SheetKind::Attack)) {
            ground = self.with_units(ground, force);
        }
        self.forces[usize::from(force)].place = Some(place);
        self.forces[usize::from(force)].ground = ground;
    }

    fn begin_leg(&mut self, side: Side, serial: u16, place: u16) -> Checked {
        let record = self.record(side, serial)?;
        record.legs_begun += 1;
        let SheetRecord { kind, route, legs_begun, in_effect, .. } = record.clone();
        let skipped = legs_begun.checked_sub(2).map(|last| route[last]).is_some_and(|last| {
            let objective = kind == SheetKind::Attack && self.board.place(last).kind == PlaceKind::Objective;
            objective && self.holder(last.into()) != Some(side)
        });
        for (force, _) in self.board.roster.forces_of(side) {
            if self.forces[usize::from(force)].sheet == Some(serial) {
                if legs_begun == 1 {
                    self.forces[usize::from(force)].rally = self.with_units(Bounds::EMPTY, force);
                }
                self.head_for(force, place);
            }
        }
        check(
            in_effect && route.get(legs_begun - 1) == Some(&place) && !skipped,
            Kind::Command,
            "a sheet's places are not taken in order",
        )
    }

    /// A force keeps to `place`, or else to `rally`, or else to where it stands.
    fn stand_down(&mut self, force: u16, place: Option<u16>, rally: Option<Bounds>) {
        let ground = place.map(|place| self.board.place(place).extent).or(rally);
        let ground = ground.unwrap_or_else(|| self.with_units(Bounds::EMPTY, force));
        self.set_duty(force, if ground == Bounds::EMPTY { Duty::Unordered } else { Duty::Unassigned });
        let orders = &mut self.forces[usize::from(force)];
        orders.sheet = None;
        orders.place = place;
        orders.ground = ground;
    }

    fn end_sheet(&mut self, side: Side, serial: u16, how: Ending) -> Checked {
        let SheetRecord { kind, route, legs_begun, in_effect, rally, .. } =
            self.record(side, serial)?.clone();
        let point = rally.map(|cell| self.board.grid().hex(cell));
        self.sheets.retain(|record| (record.side, record.serial) != (side, serial));
        let place = route[legs_begun.saturating_sub(1)];
        for (force, _) in self.board.roster.forces_of(side) {
            let orders = self.forces[usize::from(force)];
            let named = point
                .filter(|&hex| orders.rally.excess(hex) <= self.board.rulings.rally_range.into())
                .map(Bounds::of);
            match orders {
                ForceRecord { sheet, .. } if sheet != Some(serial) => {}
                ForceRecord { duty: Duty::Reserve, .. } => {
                    self.stand_down(force, None, named.filter(|_| how != Ending::Done && !kind.defends()))
                }
                _ if how == Ending::Done || kind.defends() => self.stand_down(force, Some(place), None),
                ForceRecord { rally, .. } => self.stand_down(force, None, named.or(Some(rally))),
            }
        }
        check(in_effect != (how == Ending::Discarded), Kind::Command, "a sheet ends that was not in effect")
    }

    fn release(&mut self, side: Side, force: u16, area: Option<u16>, needs: u8, roll: u8) -> Checked {
        self.count_turn(side);
        let chart = &self.board.command;
        let orders = self.forces[usize::from(force)];
        let on_chart = i32::from(needs)
            == (i32::from(chart.sides[side].prep[usize::from(self.turn)]) + i32::from(chart.reserve_roll))
                .max(0);
        match (area, orders.sheet) {
            _ if roll < needs => {}
            (Some(area), None) => self.post(force, area),
            (None, Some(serial)) => {
                let SheetRecord { kind, route, legs_begun, .. } = self.record(side, serial)?.clone();
                self.set_duty(force, Duty::Sheet(kind));
                self.head_for(force, route[legs_begun.saturating_sub(1)]);
            }
            _ => return Err((Kind::Command, "a reserve goes where it may not")),
        }
        check(
            orders.duty == Duty::Reserve && on_chart,
            Kind::Command,
            "a force is released that is no reserve, or on the wrong roll",
        )
    }

    /// Whether a unit's orders let it take a fire action or assault.
    pub(super) fn may_attack(&self, id: UnitId) -> bool {
        let fights = matches!(
            self.orders(id).duty,
            Duty::Area(_)
                | Duty::Sheet(SheetKind::Attack | SheetKind::HastyDefence | SheetKind::PreparedDefence)
        );
        fights && !self.unit(id).unassigned
    }

    /// A move of a unit's own choosing, from one hex of the map to the next.
    pub(super) fn keeps_to_orders(&self, id: UnitId, from: Cell, to: Cell, means: Means) -> Checked {
        let board = self.board;
        let orders = self.orders(id);
        let (stray, margin): (&dyn Fn(Cell) -> u32, u32) = match orders.duty {
            Duty::Unordered | Duty::Reserve => {
                return Err((Kind::Command, "a unit moves without orders, or from reserve"));
            }
            Duty::Area(area) => (&move |cell| board.area(area).distance.at(cell).into(), 0),
            _ => (&|cell| orders.ground.excess(board.grid().hex(cell)), board.rulings.orders_margin.into()),
        };
        let on_its_road = || {
            let way = orders
                .place
                .filter(|_| Means::DRIVING.contains(&means))
                .map(|place| board.drive(place, board.counter(id).side, means));
            way.is_some_and(|way| way.at(to) < way.at(from))
                && !(matches!(orders.duty, Duty::Area(_)) && stray(from) == 0)
        };
        check(
            stray(to) <= margin || stray(to) < stray(from) || on_its_road(),
            Kind::Command,
            "a unit leaves the ground that its orders give it",
        )
    }
}
