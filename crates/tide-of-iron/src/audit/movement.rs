//! Moves, placements and concealment.

use super::position::Start;
use super::{Activation, Auditor, Check, Readiness, ensure};
use crate::board::Features;
use crate::event::{Action, Event, Marker, Placing};
use crate::spec::{Few, Hiders, Operation, Role, Specialisation, TerrainSpec, VehicleClass};
use crate::units::UnitId;
use sandtable_geometry::hex::Cell;

fn sixths(points: Few) -> u32 {
    6 * u32::from(points.0)
}

impl<'a> Auditor<'a> {
    pub(super) fn terrain(&self, cell: Cell) -> &'a TerrainSpec {
        &self.board.terrain.kinds[usize::from(self.board.ground(cell).kind)]
    }

    fn mover(&mut self, unit: UnitId) -> Result<&mut Activation, String> {
        let may_move = |active: &&mut Activation| {
            active.unit == unit
                && matches!(active.action, Action::Advance | Action::FireAndMove | Action::Assault)
        };
        self.active.as_mut().filter(may_move).ok_or_else(|| "a unit moves outside its own action".to_owned())
    }

    /// In whole points, before any slowing.
    fn allowance(&self, unit: UnitId, action: Action) -> u32 {
        let rules = &self.board.movement;
        let is_advance = action == Action::Advance;
        u32::from(match self.vehicle(unit) {
            Some(vehicle) if self.damage(unit) > 1 || vehicle.class == VehicleClass::Gun => 0,
            Some(vehicle) => vehicle.movement.0.saturating_sub(
                self.damage(unit) * rules.light_damage.0 + u8::from(!is_advance) * rules.vehicle_attacking.0,
            ),
            None => {
                let own = self.figures(unit).map(|figure| figure.movement.0).min().unwrap_or(0)
                    + u8::from(self.has_role(unit, Role::Officer)) * rules.officer.0;
                let is_quick = is_advance && self.board.roster.counter(unit).may(Operation::DoubleTime);
                (own + u8::from(is_quick) * rules.double_time.0)
                    .saturating_sub(u8::from(!is_advance) * rules.squad_attacking.0)
            }
        })
    }

    fn pay(&mut self, unit: UnitId, cost: u32, slows: bool) -> Check {
        let active = self.mover(unit)?;
        active.spent += cost;
        active.slowed = active.slowed || slows;
        active.is_moving = true;
        let Activation { action, spent, slowed, stopped, .. } = *active;
        let percent = if slowed { self.board.roads.slowed_percent.0.into() } else { 100 };
        ensure(!stopped && self.counter(unit).shaken == 0, "a unit moves on after it was stopped")?;
        ensure(
            spent <= self.allowance(unit, action) * percent / 100 * 6,
            "a unit moves further than its points allow",
        )
    }

    fn step(&mut self, unit: UnitId, to: Cell) -> Check {
        let board = self.board;
        let from = self.cell(unit)?;
        let place = self.places[to.index()];
        ensure(
            board.has(to) && board.distance(from, to) == 1 && !self.places[from.index()].water,
            "a step to a hex that is not next",
        )?;
        let here = self.terrain(from);
        let there = self.terrain(to);
        let rules = &board.movement;
        let is_road = board
            .terrain
            .roads
            .iter()
            .any(|road| road.windows(2).any(|pair| pair == [from, to] || pair == [to, from]));
        let is_vehicle = self.vehicle(unit).is_some();
        let is_tank = self.is_class(unit, VehicleClass::Tank);
        let pick = usize::from(is_vehicle) + usize::from(self.is_class(unit, VehicleClass::Truck));
        let off_road = [there.foot, there.tracked, there.wheeled][pick]
            .filter(|_| !there.is_river)
            .map(|points| u32::from(points.0));
        let mut cost = match is_road {
            true => u32::from([rules.road.foot, rules.road.tracked, rules.road.wheeled][pick].0),
            false => {
                ensure(
                    !board.ground(from).is_bridge()
                        && !board.ground(to).is_bridge()
                        && here.level.0.abs_diff(there.level.0) < 2,
                    "a step off a bridge or over a cliff",
                )?;
                let own =
                    if there.is_river { 6 } else { off_road.ok_or("a unit enters terrain that bars it")? };
                own + u32::from(there.level.0 > here.level.0) * sixths(rules.climb)
            }
        };
        let passes_wreck = is_vehicle && place.hulks > 0;
        if passes_wreck {
            ensure(
                off_road.is_some() || !board.rulings.wreck_closes_road,
                "a vehicle passes a wreck where it cannot leave the road",
            )?;
            cost = cost.max(off_road.unwrap_or(0));
        }
        let enemies: Vec<UnitId> = self.stack(to).filter(|other| other.side() != unit.side()).collect();
        ensure(
            enemies.iter().all(|&enemy| is_tank && !self.is_class(enemy, VehicleClass::Tank)),
            "a unit enters an enemy's hex",
        )?;
        ensure(
            !place.water || self.vehicle(unit).is_some_and(|vehicle| vehicle.carries_bridge),
            "a unit enters a river with no bridge",
        )?;
        cost += enemies.len() as u32 * sixths(rules.overrun)
            + u32::from(self.counter(unit).dug_in) * sixths(rules.entrenchment);
        self.pay(
            unit,
            cost,
            passes_wreck || is_vehicle && !is_road && (there.soft || board.rulings.any_road_exit_slows),
        )?;
        let is_caught =
            place.water || place.wire && !is_tank && !self.is_special(unit, Specialisation::Engineer);
        let is_by_mines = place.mines || self.places[from.index()].mines;
        self.combat.treading = place.mines.then_some(unit);
        let active = self.mover(unit)?;
        active.stopped = is_caught || is_by_mines;
        active.hexes += 1;
        let is_creeping = active.hexes == 1 && !is_vehicle && there.conceals.contains(&Hiders::Squads);
        ensure(!self.counter(unit).concealed || is_creeping, "a concealed unit moves in the open")?;
        self.counters[unit.index()].at = Some(to);
        self.counters[unit.index()].dug_in = false;
        self.combat.open_to_op_fire(unit);
        self.combat.overrun = enemies;
        self.reach(unit, to);
        Ok(())
    }

    /// A unit has come to rest in its hex.
    fn rest(&mut self, unit: UnitId) -> Check {
        let cell = self.cell(unit)?;
        let rules = &self.board.movement;
        let vehicles = self.stack(cell).filter(|&other| self.vehicle(other).is_some()).count();
        ensure(self.stack(cell).all(|other| other.side() == unit.side()), "both sides are in one hex")?;
        ensure(
            self.stack(cell).count() <= rules.stack.0.into() && vehicles <= rules.stack_vehicles.0.into(),
            "a hex is overstacked",
        )?;
        if self.damage(unit) > 1 {
            self.leave_hulk(unit, cell);
        }
        Ok(())
    }

    pub(super) fn leave_hulk(&mut self, unit: UnitId, cell: Cell) {
        let counter = &mut self.counters[unit.index()];
        let place = &mut self.places[cell.index()];
        if !std::mem::replace(&mut counter.is_hulk, true)
            && self.board.roads.narrow
            && self.board.ground(cell).is(Features::ROAD)
            && !place.water
        {
            place.hulks += 1;
        }
    }

    fn place(&mut self, unit: UnitId, cell: Cell, how: Placing) -> Check {
        let board = self.board;
        let before = *self.counter(unit);
        let is_near = before.at.is_some_and(|from| board.distance(from, cell) == 1);
        let is_legal = match how {
            Placing::SetUp | Placing::Entry => {
                !before.has_arrived
                    && board.roster.zone(unit).contains(&cell)
                    && self.is_due(board.roster.counter(unit).force)
            }
            Placing::Landing => !before.has_arrived && self.may_land(unit, cell),
            Placing::FallBack => self.mover(unit).is_ok(),
            Placing::Retreat => is_near && before.shaken < 2 && self.combat.carried == before.at,
            Placing::Advance => is_near && self.combat.carried == Some(cell),
            Placing::Haul => is_near,
            Placing::Pushed => is_near && before.is_hulk && !board.ground(cell).is(Features::ROAD),
            Placing::Capture => self.combat.carried == Some(cell) && self.is_class(unit, VehicleClass::Gun),
            Placing::Lifting => self.vehicle(unit).is_some_and(|vehicle| vehicle.carries_bridge),
        };
        ensure(
            is_legal && board.has(cell) && (how == Placing::FallBack || !self.places[cell.index()].water),
            "a unit is put where it may not be",
        )?;
        if let Some(twin) = board.roster.counter(unit).twin.filter(|_| how == Placing::Capture) {
            self.counters[unit.index()].profile = self
                .combat
                .taken
                .iter()
                .find(|(gun, _)| *gun == twin)
                .ok_or("a gun is captured that was not there")?
                .1;
        }
        let counter = &mut self.counters[unit.index()];
        counter.at = Some(cell);
        counter.has_arrived = true;
        counter.dug_in = false;
        if matches!(how, Placing::Retreat | Placing::Haul | Placing::Capture)
            || how == Placing::Lifting && before.at.is_none()
        {
            counter.readiness = Readiness::Fatigued;
        }
        self.reach(unit, cell);
        self.rest(unit)
    }

    fn conceal(&mut self, unit: UnitId) -> Check {
        self.counters[unit.index()].concealed = true;
        let roster = &self.board.roster;
        let cell = self.cell(unit)?;
        let limits = self.board.camouflage;
        let hidden = || {
            roster.units().filter(|&other| {
                other.side() == unit.side() && self.counter(other).concealed && self.vehicle(other).is_none()
            })
        };
        let of_force =
            hidden().filter(|&other| roster.counter(other).force == roster.counter(unit).force).count();
        let kind = if self.vehicle(unit).is_some() { Hiders::Vehicles } else { Hiders::Squads };
        ensure(
            (self.round == 0 || self.start == Start::Completing)
                && roster.counter(unit).may(Operation::Camouflage)
                && self.terrain(cell).conceals.contains(&kind),
            "a unit is concealed without cover",
        )?;
        ensure(
            hidden().count() <= limits.squads.into() && of_force <= limits.each_force.into(),
            "too many squads are concealed",
        )
    }

    fn mount(&mut self, unit: UnitId, carrier: UnitId) -> Check {
        let counter = *self.counter(unit);
        let rules = self.board.movement;
        // One that found no room after it got out is put back for nothing.
        let is_stopped = self.active.is_some_and(|active| active.unit == unit)
            && counter.at.is_some()
            && (counter.at != self.counter(carrier).at || counter.shaken > 0 || self.rest(unit).is_err());
        if counter.has_arrived && !is_stopped {
            self.pay(
                unit,
                sixths(rules.mount) + u32::from(counter.dug_in) * sixths(rules.entrenchment),
                false,
            )?;
        }
        self.active.iter_mut().for_each(|active| active.is_moving = false);
        self.counters[unit.index()] = super::Counter {
            at: None,
            carrier: Some(carrier),
            has_arrived: true,
            dug_in: false,
            shaken: 0,
            ..counter
        };
        let load = self.counters.iter().filter(|other| other.carrier == Some(carrier)).count();
        let has_room = self.vehicle(carrier).is_some_and(|vehicle| load <= vehicle.carries.0.into());
        ensure(
            has_room && self.vehicle(unit).is_none() && carrier.side() == unit.side(),
            "a vehicle carries more than it can",
        )
    }

    fn mark(&mut self, cell: Cell, marker: Marker) -> Check {
        let rules = self.board.movement;
        let worker =
            self.active.map(|active| active.unit).filter(|&unit| self.counter(unit).at == Some(cell));
        let is_engineer = worker.is_some_and(|unit| self.is_special(unit, Specialisation::Engineer));
        let may = |card| is_engineer && worker.is_some_and(|unit| self.board.roster.counter(unit).may(card));
        let terrain = self.terrain(cell);
        let successes = self.combat.blow.map_or(0, |blow| blow.successes);
        let is_legal = match marker {
            Marker::Entrenchment => {
                is_engineer && !(terrain.is_building || terrain.is_river || terrain.is_wet)
            }
            Marker::MinesCleared => is_engineer && self.places[cell.index()].mines,
            Marker::Wire => may(Operation::LayRazorWire),
            Marker::Smoke => may(Operation::LaySmoke) && !terrain.is_building,
            Marker::WireCut => {
                is_engineer
                    || worker.is_some_and(|unit| self.is_class(unit, VehicleClass::Tank))
                    || successes >= self.board.hits.clear_wire.0
            }
            Marker::Ruin => terrain.is_building && successes >= self.board.hits.wreck_building.0,
        };
        let place = &mut self.places[cell.index()];
        match marker {
            Marker::Entrenchment => place.trenches += 1,
            Marker::Wire | Marker::WireCut => place.wire = marker == Marker::Wire,
            Marker::MinesCleared => place.mines = false,
            Marker::Smoke => place.smoke = 2,
            Marker::Ruin => place.ruin = true,
        }
        ensure(is_legal, "a marker is placed with no cause")?;
        match (marker, worker.filter(|&unit| self.mover(unit).is_ok())) {
            (Marker::Smoke, Some(unit)) => self.pay(unit, sixths(rules.lay_smoke), false),
            (Marker::WireCut, Some(unit)) => self.pay(unit, sixths(rules.cut_wire), false),
            _ => Ok(()),
        }
    }

    pub(super) fn check_movement(&mut self, event: Event) -> Check {
        let rules = self.board.movement;
        match event {
            Event::Stepped { unit, cell } => self.step(unit, cell),
            Event::Halted(unit) => {
                self.mover(unit)?.is_moving = false;
                let board = self.board;
                let cell = self.cell(unit)?;
                let mut hidden = board
                    .roster
                    .units()
                    .filter(|&other| other.side() != unit.side() && self.counter(other).concealed);
                ensure(
                    hidden.all(|other| self.counter(other).at.is_none_or(|at| board.distance(at, cell) > 1)),
                    "a unit stays concealed beside an enemy",
                )?;
                self.rest(unit)
            }
            Event::Placed { unit, cell, how } => self.place(unit, cell, how),
            Event::Readied { unit, entrenched } => {
                let bearing = self.board.roster.counter(unit).bearing;
                let cell = self.cell(unit)?;
                let counter = &mut self.counters[unit.index()];
                counter.shaken = if bearing.disrupted { 2 } else { bearing.pinned.into() };
                counter.dug_in = entrenched;
                let dug_in = self.stack(cell).filter(|&other| self.counter(other).dug_in).count() as u8;
                let place = &mut self.places[cell.index()];
                place.trenches = place.trenches.max(dug_in);
                ensure(
                    self.turn.is_none() && (bearing.entrenched || !entrenched),
                    "a unit is given a state that it does not start in",
                )
            }
            Event::Mined { unit, throw } => self.mined(unit, throw),
            Event::Concealed(unit) => self.conceal(unit),
            Event::Revealed(unit) => ensure(
                std::mem::take(&mut self.counters[unit.index()].concealed),
                "a unit is revealed that was not concealed",
            ),
            Event::Mounted { unit, carrier } => self.mount(unit, carrier),
            Event::Dismounted { unit, cell } => {
                let carrier = self.counters[unit.index()]
                    .carrier
                    .take()
                    .ok_or("a squad dismounts that was not aboard")?;
                ensure(self.cell(carrier)? == cell, "a squad dismounts away from its vehicle")?;
                self.counters[unit.index()].at = Some(cell);
                self.combat.open_to_op_fire(unit);
                self.reach(unit, cell);
                self.pay(unit, sixths(rules.mount), false)
            }
            Event::Entrenched(unit) => {
                let cell = self.cell(unit)?;
                self.counters[unit.index()].dug_in = true;
                ensure(
                    self.stack(cell).filter(|&other| self.counter(other).dug_in).count()
                        <= self.places[cell.index()].trenches.into(),
                    "no entrenchment is free",
                )?;
                self.pay(unit, sixths(rules.entrenchment), false)
            }
            Event::Pushed { unit, cell } => {
                let action = self.mover(unit)?.action;
                let hulks = self.places[cell.index()].hulks;
                ensure(
                    self.is_class(unit, VehicleClass::Tank)
                        && hulks > 0
                        && self.board.distance(self.cell(unit)?, cell) == 1,
                    "a push with no tank or no wreck",
                )?;
                self.places[cell.index()].hulks -= 1;
                self.pay(
                    unit,
                    self.allowance(unit, action) * 6 * u32::from(self.board.roads.push_percent.0) / 100,
                    false,
                )
            }
            Event::Marked { cell, marker } => self.mark(cell, marker),
            _ => Ok(()),
        }
    }
}
