//! Checks a playout from its events alone. It keeps its own record of the table, and works out costs, sight and dice
//! from the scenario's own figures, not from the tables that the rules use.

mod bookkeeping;
mod fire;
mod hits;
mod movement;
mod position;
mod result;

use super::board::{Board, Features, ProfileId};
use super::cards::Cards;
use super::event::{Action, Event};
use super::orders::Task;
use super::spec::{FigureSpec, Role, Specialisation, VehicleClass, VehicleSpec};
use super::units::{MOST_UNITS, UnitId};
use sandtable_core::{Check, Observer, Outcome, Side, ensure};
use sandtable_geometry::hex::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Readiness {
    #[default]
    Fresh,
    OpFire,
    Fatigued,
}

#[derive(Clone, Copy, Default)]
struct Counter {
    /// `None` off the map, and aboard.
    at: Option<Cell>,
    carrier: Option<UnitId>,
    profile: ProfileId,
    readiness: Readiness,
    /// 1 is pinned, and 2 disrupted.
    shaken: u8,
    concealed: bool,
    dug_in: bool,
    has_arrived: bool,
    /// It has been counted among its hex's wrecks.
    is_hulk: bool,
}

#[derive(Clone, Copy, Default)]
struct Place {
    water: bool,
    /// The status phases that it has left.
    smoke: u8,
    wire: bool,
    mines: bool,
    ruin: bool,
    hulks: u8,
    trenches: u8,
    holder: Option<Side>,
}

/// The action under way.
#[derive(Clone, Copy)]
struct Activation {
    unit: UnitId,
    action: Action,
    /// In sixths.
    spent: u32,
    slowed: bool,
    /// It may go no further.
    stopped: bool,
    is_moving: bool,
    hexes: u8,
    attacks: u8,
}

pub struct Auditor<'a> {
    board: &'a Board,
    counters: [Counter; 2 * MOST_UNITS],
    places: Vec<Place>,
    round: u8,
    start: position::Start,
    /// Whose action turn it is, and the actions taken in it.
    turn: Option<(Side, u8)>,
    active: Option<Activation>,
    combat: fire::Combat,
    records: bookkeeping::Records,
    breach: Option<String>,
}

impl<'a> Auditor<'a> {
    pub(crate) fn new(board: &'a Board) -> Auditor<'a> {
        let mut counters = [Counter::default(); 2 * MOST_UNITS];
        board
            .roster
            .units()
            .for_each(|unit| counters[unit.index()].profile = board.roster.counter(unit).profile);
        let places = board.terrain.ground.iter().map(|ground| Place {
            water: ground.is(Features::RIVER) && ground.roads == 0,
            ..Place::default()
        });
        let mut places: Vec<Place> = places.collect();
        board.works.entrenchments.iter().for_each(|cell| places[cell.index()].trenches += 1);
        board.works.wire.iter().for_each(|cell| places[cell.index()].wire = true);
        board.works.mines.iter().for_each(|cell| places[cell.index()].mines = true);
        for (objective, prize) in board.stakes.objectives.iter().zip(&board.scoring.prizes) {
            places[objective.cell.index()].holder = prize.holder.filter(|_| objective.is_allotted);
        }
        Auditor {
            board,
            counters,
            places,
            round: 0,
            start: position::Start::Untold,
            turn: None,
            active: None,
            combat: fire::Combat::default(),
            records: bookkeeping::Records::new(board),
            breach: None,
        }
    }

    fn counter(&self, unit: UnitId) -> &Counter {
        &self.counters[unit.index()]
    }

    fn cell(&self, unit: UnitId) -> Result<Cell, String> {
        self.counter(unit).at.ok_or_else(|| "a unit that is not on the map takes part".to_owned())
    }

    fn stack(&self, cell: Cell) -> impl Iterator<Item = UnitId> + Clone {
        let counts = Side::BOTH.map(|side| self.board.roster.armies[side].counters.len());
        let all = Side::BOTH
            .into_iter()
            .flat_map(move |side| (0..counts[side]).map(move |at| UnitId::new(side, at)));
        all.filter(move |&unit| self.counter(unit).at == Some(cell))
    }

    fn vehicle(&self, unit: UnitId) -> Option<&'a VehicleSpec> {
        self.board.profiles.kinds[self.board.roster.counter(unit).kind].vehicle.as_ref()
    }

    fn is_class(&self, unit: UnitId, class: VehicleClass) -> bool {
        self.vehicle(unit).is_some_and(|vehicle| vehicle.class == class)
    }

    fn is_special(&self, unit: UnitId, special: Specialisation) -> bool {
        self.board.profiles.kinds[self.board.roster.counter(unit).kind].specialisation == Some(special)
    }

    fn figures(&self, unit: UnitId) -> impl Iterator<Item = &'a FigureSpec> + Clone + use<'a> {
        let board = self.board;
        board
            .profile(self.counter(unit).profile)
            .figures
            .iter()
            .map(move |&figure| &board.profiles.figures[usize::from(figure)])
    }

    fn has_role(&self, unit: UnitId, role: Role) -> bool {
        self.figures(unit).any(|figure| figure.role == role)
    }

    fn has_crew(&self, unit: UnitId) -> bool {
        self.has_role(unit, Role::MachineGun) || self.has_role(unit, Role::Mortar)
    }

    /// A vehicle's levels of damage. Its profiles follow one another.
    fn damage(&self, unit: UnitId) -> u8 {
        self.vehicle(unit).map_or(0, |_| {
            let whole = self.board.profiles.kinds[self.board.roster.counter(unit).kind].profile;
            self.counter(unit).profile.0.saturating_sub(whole.0) as u8
        })
    }

    fn has_officer(&self, cell: Cell) -> bool {
        self.stack(cell).any(|unit| self.has_role(unit, Role::Officer))
    }

    /// One of the action turn's actions.
    fn take_action(&mut self, side: Side) -> Check {
        ensure(self.active.take().is_none_or(|active| !active.is_moving), "a move has no end")?;
        let (turn, taken) = self.turn.as_mut().ok_or("an action outside the action phase")?;
        *taken += 1;
        ensure(*turn == side && *taken <= self.board.actions, "an action out of turn, or one too many")
    }

    fn activate(&mut self, unit: UnitId, action: Action) -> Check {
        self.take_action(unit.side())?;
        let counter = *self.counter(unit);
        let is_free = matches!(action, Action::Special(Task::Lift(_)))
            || matches!(action, Action::Special(Task::Demolish(_)))
                && !self.board.rulings.demolition_fatigues;
        let is_rallied = action == Action::Fire && counter.shaken == 1 && self.has_officer(self.cell(unit)?);
        ensure(
            is_free
                || counter.readiness == Readiness::Fresh
                    && (counter.at.is_some() || counter.carrier.is_some()),
            "a unit that is not fresh is activated",
        )?;
        ensure(
            counter.shaken == 0 || is_rallied || action == Action::Rest,
            "a pinned or disrupted squad acts",
        )?;
        let is_static = self.has_crew(unit)
            || self
                .vehicle(unit)
                .is_some_and(|vehicle| vehicle.turretless || vehicle.class == VehicleClass::Gun);
        ensure(
            !(is_static && matches!(action, Action::FireAndMove | Action::Assault)),
            "a unit moves and attacks that cannot do both",
        )?;
        if !is_free {
            self.counters[unit.index()].readiness =
                if action == Action::OpFire { Readiness::OpFire } else { Readiness::Fatigued };
        }
        self.active = Some(Activation {
            unit,
            action,
            spent: 0,
            slowed: false,
            stopped: false,
            is_moving: false,
            hexes: 0,
            attacks: 0,
        });
        if let Action::Special(task) = action { self.task(unit, task) } else { Ok(()) }
    }

    fn remove_tokens(&mut self) {
        for unit in self.board.roster.units() {
            let is_led = self.counter(unit).at.is_some_and(|cell| self.has_officer(cell));
            let counter = &mut self.counters[unit.index()];
            counter.readiness = Readiness::Fresh;
            counter.shaken = u8::from(counter.shaken == 2 && !is_led);
        }
        self.places.iter_mut().for_each(|place| place.smoke = place.smoke.saturating_sub(1));
    }

    fn check(&mut self, event: Event) -> Check {
        self.settle(event)?;
        self.start = self.start.after(event)?;
        match event {
            Event::Given(fact) => {
                self.take_in(fact);
                Ok(())
            }
            Event::Round(round) => {
                let is_next = round == self.round + u8::from(round > 0) && round <= self.board.rounds;
                self.round = round;
                ensure(is_next, "a round out of order")
            }
            Event::Turn(side) => {
                let last = self.turn.replace((side, 0));
                ensure(
                    last.is_some() || side == self.records.initiative,
                    "the side without the initiative starts",
                )
            }
            Event::CommandPhase => {
                self.turn = None;
                ensure(self.active.take().is_none_or(|active| !active.is_moving), "a move has no end")
            }
            Event::StatusPhase => {
                self.remove_tokens();
                self.records.tried = [Cards::NONE; 2];
                Ok(())
            }
            Event::Watching { side, units } => units.of(side).try_for_each(|unit| {
                let is_able = self.counter(unit).shaken == 0
                    && self.counter(unit).at.is_some()
                    && !self.has_role(unit, Role::Mortar);
                self.counters[unit.index()].readiness = Readiness::OpFire;
                ensure(
                    is_able && (self.round > 0 || self.board.rulings.op_fire_at_set_up),
                    "a unit goes into op fire that may not",
                )
            }),
            Event::Acts { unit, action } => self.activate(unit, action),
            Event::Refused { .. } => Ok(()),
            _ => self
                .check_movement(event)
                .and_then(|()| self.check_fire(event))
                .and_then(|()| self.check_bookkeeping(event))
                .and_then(|()| self.check_score(event)),
        }
    }
}

impl Observer<Event> for Auditor<'_> {
    fn notice(&mut self, event: &Event) {
        if self.breach.is_none() {
            self.breach = self
                .check(*event)
                .err()
                .map(|breach| format!("audit, round {}: {breach} ({event:?})", self.round));
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        self.breach.clone().map_or_else(|| self.check_outcome(outcome), Err)
    }
}

#[cfg(test)]
mod tests;
