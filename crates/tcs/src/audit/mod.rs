//! The auditor: it rebuilds the table from the events alone, and checks each against the rules.
//!
//! It shares the board's data with the rules but none of their code or state, so a fault in one
//! does not hide in the other. That is why some rules are written twice.

mod artillery;
mod command;
mod fire;
mod movement;
mod position;
mod score;
mod sight;

use super::board::{Board, Light, Reaction, Shoot, UnitId};
use super::event::{Cause, Event};
use super::spec::Marker;
use super::staff::Call;
use super::state::Phase;
use command::{ForceRecord, SheetRecord};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Check, Observer, Outcome, Side};
use sandtable_geometry::hex::Cell;

/// The kinds of invariant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Steps,
    Ammunition,
    SetUp,
    Move,
    Stacking,
    Sighting,
    Shot,
    Chart,
    Command,
    Objectives,
}

#[derive(Clone, Debug)]
pub struct Breach {
    pub kind: Kind,
    turn: u16,
    what: &'static str,
    event: String,
}

impl std::fmt::Display for Breach {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "the audit found a breach in turn {} ({:?}): {}, in {}",
            self.turn, self.kind, self.what, self.event
        )
    }
}

type Checked = Result<(), (Kind, &'static str)>;

fn check(holds: bool, kind: Kind, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err((kind, otherwise)) }
}

/// A unit as the events show it.
#[derive(Clone, Copy, Debug, Default)]
struct UnitRecord {
    cell: Option<Cell>,
    steps: u8,
    lost: u8,
    /// Has gone by the exit.
    left: bool,
    battalion: u16,
    moving: bool,
    dug_in: bool,
    /// 1 suppressed, 2 paralyzed.
    shaken: u8,
    unassigned: bool,
    /// Told to retreat or surrender by its last morale check.
    broken: bool,
    this_turn: Activity,
}

#[derive(Clone, Copy, Debug, Default)]
struct Activity {
    fired: bool,
    done: bool,
    hexes: u32,
    spent: u32,
}

/// A hex as the events show it.
#[derive(Clone, Copy, Debug, Default)]
struct HexRecord {
    control: Option<Side>,
    smoke: u8,
    lit: bool,
    barrage: bool,
    mined: bool,
    /// Whether it has taken this phase's area and point fire actions.
    shot: [bool; 2],
    /// Those that have attacked its troops in this artillery phase.
    barrages: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct LastMove {
    to: Cell,
    by_road: bool,
    /// It came from outside a gully.
    in_view: bool,
}

/// The last point overwatch. Area overwatch from the same hex shares its target's rung.
#[derive(Clone, Copy, Debug)]
struct PointOverwatch {
    from: Cell,
    target: Cell,
    rung: i32,
}

pub struct Auditor<'a> {
    board: &'a Board,
    units: Vec<UnitRecord>,
    hexes: Vec<HexRecord>,
    /// By cell.
    stacks: Vec<Vec<UnitId>>,
    /// By force.
    forces: Vec<ForceRecord>,
    sheets: Vec<SheetRecord>,
    /// By tower: whose team is in it, and from which turn.
    towers: Vec<(Side, u16)>,
    long_shots: Vec<u8>,
    extras_used: Vec<bool>,
    exited: bool,
    /// The score of the objectives as the last turn ended.
    paid: Scorecard,
    friendly_fire: bool,
    weather: u8,
    turn: u16,
    phase: Phase,
    phasing: Side,
    visibility: u32,
    ammunition: [Vec<[u16; 3]>; 2],
    batteries_used: [u64; 2],
    /// What has been placed in this phase, and how much of it has fallen.
    calls: Vec<Call>,
    fallen: usize,
    /// By formation.
    battalion_morale: Vec<u8>,
    /// Steps that the fire in hand may still take from each side.
    due: [u32; 2],
    /// The hex of the last assault.
    assaulted: Option<Cell>,
    last_move: Option<LastMove>,
    joint_overwatch: Option<PointOverwatch>,
    breach: Option<Breach>,
}

impl<'a> Auditor<'a> {
    pub fn new(board: &'a Board) -> Auditor<'a> {
        Auditor {
            board,
            units: (0..)
                .zip(&board.roster.postings)
                .map(|(id, posting)| UnitRecord {
                    steps: posting.steps,
                    moving: true,
                    battalion: board.force_of(UnitId(id)).battalion,
                    ..UnitRecord::default()
                })
                .collect(),
            stacks: vec![Vec::new(); board.grid().size()],
            forces: board.roster.forces.iter().map(|force| ForceRecord::new(force.reserve)).collect(),
            sheets: Vec::new(),
            towers: board.towers.iter().map(|tower| (tower.side, 0)).collect(),
            long_shots: vec![0; board.long_guns.len()],
            extras_used: vec![false; board.scoring.extras.len()],
            exited: false,
            paid: board.victory.terms.start(),
            friendly_fire: false,
            weather: 0,
            hexes: vec![HexRecord::default(); board.grid().size()],
            turn: 0,
            phase: Phase::Plotting,
            phasing: Side::First,
            visibility: 0,
            ammunition: board.armies.each_ref().map(|army| army.ammunition.clone()),
            batteries_used: [0; 2],
            calls: Vec::new(),
            fallen: 0,
            battalion_morale: board
                .roster
                .formations
                .iter()
                .map(|formation| formation.battalion_morale)
                .collect(),
            due: [0; 2],
            assaulted: None,
            last_move: None,
            joint_overwatch: None,
            breach: None,
        }
    }

    /// The first breach, or else whether the outcome is what the events add up to.
    fn first_breach(&mut self, outcome: &Outcome) -> Result<(), Breach> {
        let totals = self.agrees_with(outcome);
        let row = &outcome.row;
        let turn = self.turn;
        self.breach.take().map_or(
            totals.map_err(|(kind, what)| Breach { kind, turn, what, event: format!("{row:?}") }),
            Err,
        )
    }

    fn unit(&self, id: UnitId) -> &UnitRecord {
        &self.units[id.index()]
    }

    fn stack(&self, cell: Cell) -> impl Iterator<Item = UnitId> + '_ {
        self.stacks[cell.index()].iter().copied()
    }

    fn lift(&mut self, id: UnitId) {
        if let Some(cell) = self.units[id.index()].cell.take() {
            self.stacks[cell.index()].retain(|&other| other != id);
        }
    }

    fn set_weather(&mut self, kind: u8) {
        let board = self.board;
        let new_hour = board.schedule.turns[usize::from(self.turn)].new_hour;
        self.weather = kind;
        self.visibility = board.schedule.weather[usize::from(kind)].visibility.into();
        for (shots, gun) in
            self.long_shots.iter_mut().zip(&board.long_guns).filter(|(_, gun)| new_hour || !gun.once_an_hour)
        {
            *shots = gun.count.unwrap_or(0);
        }
    }

    fn light(&self) -> Light {
        self.board.schedule.turns[usize::from(self.turn)].light
    }

    /// A unit of the phasing side uses its action.
    fn act(&mut self, id: UnitId, kind: Kind) -> Checked {
        let its_phase = self.phase == Phase::Action && self.board.counter(id).side == self.phasing;
        let activity = &mut self.units[id.index()].this_turn;
        let free = !std::mem::replace(&mut activity.done, true) && activity.hexes == 0;
        check(its_phase && free, kind, "a unit acts out of its phase, twice, or after moving")
    }

    fn lose(&mut self, id: UnitId, cell: Cell, steps: u8, cause: Cause) -> Checked {
        let side = self.board.counter(id).side;
        let unit = &mut self.units[id.index()];
        check(
            unit.cell == Some(cell) && (1..=unit.steps).contains(&steps),
            Kind::Steps,
            "a unit loses steps that it does not have there",
        )?;
        unit.steps -= steps;
        unit.lost += steps;
        let UnitRecord { steps: left, broken, .. } = *unit;
        if left == 0 {
            self.lift(id);
        }
        let explained = match cause {
            Cause::Retreat | Cause::Surrender => broken,
            Cause::FrontLine => self.board.ground(cell).fatal_to(side),
            _ => self.due[side].checked_sub(steps.into()).map(|left| self.due[side] = left).is_some(),
        };
        check(explained, Kind::Steps, "no result accounts for a loss")
    }

    fn react(&mut self, units: &[UnitId], value: i32, roll: u8, reaction: Reaction) -> Checked {
        let on_chart = self.board.charts.reactions(value)[usize::from(roll)];
        let yields = on_chart > Reaction::Steady
            && units.iter().all(|&id| self.unit(id).shaken == 2 && self.unit(id).cell == self.assaulted);
        let fits = match (on_chart, reaction) {
            (Reaction::Surrender, Reaction::Paralyzed) => true,
            (_, Reaction::Surrender) if yields => true,
            _ => on_chart == reaction,
        };
        for &id in units {
            let unit = &mut self.units[id.index()];
            unit.broken = matches!(reaction, Reaction::Retreat | Reaction::Surrender);
            unit.moving &= reaction == Reaction::Steady;
            unit.shaken = match reaction {
                Reaction::Steady => unit.shaken,
                Reaction::Suppressed => unit.shaken.max(1),
                Reaction::Retreat => 1,
                Reaction::Paralyzed | Reaction::Surrender => 2,
            };
        }
        check(fits, Kind::Chart, "a morale result is not the table's")
    }

    fn change_morale(&mut self, formation: u16, value: u8) -> Checked {
        let before = std::mem::replace(&mut self.battalion_morale[usize::from(formation)], value);
        let is_due =
            self.phase == Phase::Command && self.board.schedule.turns[usize::from(self.turn)].new_hour;
        check(
            value >= before || is_due && value + 1 == before,
            Kind::Chart,
            "a battalion recovers by more than one, or not in the command phase on the hour",
        )
    }

    fn cover(&mut self, marker: Option<Marker>, cells: &[Cell]) {
        for cell in cells {
            let hex = &mut self.hexes[cell.index()];
            match marker {
                Some(Marker::Smoke) => hex.smoke = self.board.artillery.smoke_turns.max(1),
                Some(Marker::Illum) => hex.lit = true,
                None => hex.barrage = true,
            }
        }
    }

    fn clean_up(&mut self) {
        self.batteries_used = [0; 2];
        for unit in &mut self.units {
            unit.this_turn = Activity::default();
            unit.broken = false;
        }
        for hex in &mut self.hexes {
            *hex = HexRecord {
                control: hex.control,
                mined: hex.mined,
                smoke: hex.smoke.saturating_sub(1),
                ..HexRecord::default()
            };
        }
    }

    fn follow(&mut self, event: &Event) -> Checked {
        match *event {
            Event::TakenUp(ref resumption) => self.take_up(resumption)?,
            Event::Turn(turn) => self.start_turn(turn)?,
            Event::Weather { kind, .. } => self.set_weather(kind),
            Event::Phase { phase, side } => {
                if matches!(self.phase, Phase::SetUp | Phase::Command) {
                    self.close_command(self.phasing)?;
                }
                self.close_calls()?;
                self.phase = phase;
                self.phasing = side;
                for hex in &mut self.hexes {
                    hex.shot = [false; 2];
                    hex.barrages = 0;
                }
            }
            Event::Placed { unit, cell, moving, dug_in } => self.place(unit, cell, moving, dug_in)?,
            Event::Mined { side, cell } => {
                self.hexes[cell.index()].mined = true;
                check(
                    self.phase == Phase::SetUp && self.board.terrain.is_own_ground(side, cell),
                    Kind::SetUp,
                    "mines are laid where or when none may be",
                )?;
            }
            Event::Command(side, ref event) => self.command(side, event)?,
            Event::Mustered { force, roll, ready } => self.muster(force, roll, ready)?,
            Event::Resupplied { side, delivery } => self.resupply(side, delivery)?,
            Event::Exited { unit, cell } => self.exit(unit, cell)?,
            Event::LongGunsReady { gun, roll, .. } => self.long_shots[usize::from(gun)] = roll / 2 + roll % 2,
            Event::Called(side, call) => self.call(side, call)?,
            Event::LongShot { gun, target, shoot, .. } => {
                self.long_shot(gun, target, shoot != Shoot::None)?
            }
            Event::Prepared { side, plot, landed, .. } => {
                let own_ground = landed.is_some_and(|cell| self.board.ground(cell).fatal_to(Side::Second));
                self.friendly_fire |= side == Side::First && plot.battery.is_none() && own_ground;
            }
            Event::Moved { unit, from, to, travel } => self.travel(unit, from, to, travel)?,
            Event::Halted(unit) => {
                let unit = &mut self.units[unit.index()];
                unit.moving = false;
                unit.this_turn.done = true;
            }
            Event::Mission { side, batteries, shell, rounds, target, shoot, .. } => {
                self.spend(side, batteries, shell, rounds, shoot)?;
                self.mission(batteries, shell, target)?;
            }
            Event::MarkerFired { unit, spotter, target, marker, .. } => {
                self.fire_marker(unit, spotter, target, marker)?
            }
            Event::Covered { marker, ref cells } => self.cover(marker, cells),
            Event::Assault { ref units, target } => self.assault(units, target)?,
            Event::Shot(ref shot) => self.shoot(shot)?,
            Event::KillRoll { cause, firer, victim, needs, roll, .. } => {
                self.kill_roll(cause, firer, victim, i32::from(roll) >= needs)?
            }
            Event::Loss { unit, cell, steps, cause } => self.lose(unit, cell, steps, cause)?,
            Event::Morale { ref units, value, roll, reaction } => self.react(units, value, roll, reaction)?,
            Event::Recovered(unit) => {
                self.act(unit, Kind::Move)?;
                self.last_move = None;
                self.units[unit.index()].shaken = self.unit(unit).shaken.saturating_sub(1);
            }
            Event::BattalionMorale { formation, value } => self.change_morale(formation, value)?,
            Event::Assigned { unit, assigned } => self.units[unit.index()].unassigned = !assigned,
            Event::Breaching { unit, cell, cleared } => {
                self.act(unit, Kind::Move)?;
                self.hexes[cell.index()].mined = !cleared;
            }
            Event::CleanUp => {
                self.clean_up();
                self.pay_for_turn();
            }
            Event::End { ref ammunition, .. } => check(
                *ammunition == self.ammunition,
                Kind::Ammunition,
                "the rounds left are not the rounds unspent",
            )?,
            Event::Initiative { .. }
            | Event::Plotted { .. }
            | Event::TowerTaken { .. }
            | Event::FriendlyFire
            | Event::Captured { .. }
            | Event::Repulsed { .. }
            | Event::Refused { .. } => {}
        }
        Ok(())
    }
}

impl Observer<Event> for Auditor<'_> {
    fn notice(&mut self, event: &Event) {
        if self.breach.is_none() {
            let turn = self.turn;
            self.breach = self.follow(event).err().map(|(kind, what)| Breach {
                kind,
                turn,
                what,
                event: format!("{event:?}"),
            });
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        self.first_breach(outcome).map_err(|breach| breach.to_string())
    }
}

#[cfg(test)]
mod tests;
