//! The places that a scenario makes worth going to.

use super::ways::off_centre;
use crate::board::{ATTACKER, Board, Conditions, Mobility};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// Any more are ignored. Objectives come first, then exits, tanks' zones, detonators, command and waypoints.
pub(crate) const MOST_GOALS: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Goal {
    pub(crate) name: String,
    /// Its hexes, in order, and the one that is nearest their middle.
    pub(crate) cells: Vec<Cell>,
    pub(crate) cell: Cell,
    pub(crate) objective: Option<usize>,
    /// In percent: the share of the first side's victories that need it, or its VP as a share of the richest goal's.
    pub(crate) need: i32,
    /// The side that leaves the map by it.
    pub(crate) exit: Option<Side>,
    pub(crate) bridge: Option<usize>,
    /// Of this bridge.
    pub(crate) detonator: Option<usize>,
    pub(crate) pays: i32,
    /// A bit for each stretch of land that it touches.
    pub(crate) banks: u16,
}

impl Goal {
    pub(crate) fn scores(&self) -> bool {
        self.objective.is_some() || self.exit.is_some()
    }

    /// It is a whole zone, for tanks alone.
    pub(crate) fn is_zone(&self) -> bool {
        self.cells.len() > 1 && self.exit.is_none()
    }
}

/// A level of victory that needs tanks somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Rendezvous {
    pub(crate) level: usize,
    pub(crate) goal: usize,
}

pub(super) struct Targets<'a> {
    board: &'a Board,
    pub goals: Vec<Goal>,
    /// From the first side's least victory to its greatest.
    pub rendezvous: Vec<Rendezvous>,
}

fn wins(level: &Conditions) -> bool {
    level.level.winner == Some(ATTACKER)
}

impl Targets<'_> {
    pub fn new(board: &Board) -> Targets<'_> {
        let mut targets = Targets { board, goals: Vec::new(), rendezvous: Vec::new() };
        targets.add_scoring();
        targets.add_rendezvous();
        targets.add_bridges_and_command();
        if !board.scoring.losses.is_empty()
            || board.scoring.sudden.iter().any(|count| count.steps > 0)
            || targets.goals.is_empty()
        {
            targets.add_waypoints();
        }
        targets
    }

    /// The place of the goal that has these hexes, if there are any and there is room for it.
    fn add(&mut self, cells: &[Cell], name: String, describe: impl FnOnce(&mut Goal)) -> Option<usize> {
        let off_centre = off_centre(self.board, cells);
        let cell = cells.iter().copied().min_by_key(|&cell| off_centre(cell))?;
        let at = self.goals.iter().position(|goal| goal.cells == cells).unwrap_or(self.goals.len());
        if at == self.goals.len() && at < MOST_GOALS {
            self.goals.push(Goal { name, cells: cells.to_vec(), cell, ..Goal::default() });
        }
        describe(self.goals.get_mut(at)?);
        Some(at)
    }

    fn add_scoring(&mut self) {
        let Board { stakes, scoring, .. } = self.board;
        let swing = |objective: usize| scoring.swing(objective, scoring.turns.div_ceil(2));
        // An exit is worth what half its side would score by it.
        let takings = |exit: usize| scoring.exits[exit].each * scoring.exits[exit].units.div_ceil(2) as i32;
        let all = (0..scoring.prizes.len()).map(swing).chain((0..scoring.exits.len()).map(takings));
        let richest = all.fold(1, i32::max);
        let counts_vp = stakes.levels.iter().any(|level| level.needs_vp);
        let by_vp = |vp: i32| i32::from(counts_vp) * 100 * vp / richest;
        let victories = || stakes.levels.iter().filter(|level| wins(level));
        let by_count = 50 * i32::from(scoring.sudden.iter().any(|count| count.objectives > 0));
        for (at, objective) in stakes.objectives.iter().enumerate() {
            let needs = |level: &&Conditions| {
                level.hold >> at & 1 != 0
                    || level.tanks.as_ref().is_some_and(|tanks| tanks.cells.contains(&objective.cell))
            };
            let by_level = (100 * victories().filter(needs).count() / victories().count().max(1)) as i32;
            self.add(&[objective.cell], objective.label.name.clone(), |goal| {
                goal.objective = Some(at);
                goal.need = by_level.max(by_vp(swing(at))).max(by_count);
            });
        }
        for (at, (exit, cells)) in scoring.exits.iter().zip(&stakes.exits).enumerate() {
            let wins_at_once =
                scoring.sudden.iter().any(|count| count.winner == exit.side && count.exits > 0);
            self.add(cells, "the exit".to_owned(), |goal| {
                goal.exit = Some(exit.side);
                goal.need = if wins_at_once { 100 } else { goal.need.max(by_vp(takings(at))) };
            });
        }
    }

    fn add_rendezvous(&mut self) {
        for (level, conditions) in
            self.board.stakes.levels.iter().enumerate().filter(|(_, level)| wins(level))
        {
            let name = format!("the zone for {}", conditions.level.name);
            let goal = conditions.tanks.as_ref().and_then(|tanks| self.add(&tanks.cells, name, |_| {}));
            self.rendezvous.extend(goal.map(|goal| Rendezvous { level, goal }));
        }
    }

    fn add_bridges_and_command(&mut self) {
        let board = self.board;
        for (at, bridge) in board.stakes.bridges.iter().enumerate() {
            self.add(&[bridge.cell], bridge.label.name.clone(), |goal| goal.bridge = Some(at));
            let name = format!("the detonator of {}", bridge.label.name);
            self.add(bridge.detonator.as_slice(), name, |goal| goal.detonator = Some(at));
        }
        for &(cell, pays) in &board.stakes.command {
            let name = format!("the command hex {}", board.hex_name(cell));
            self.add(&[cell], name, |goal| goal.pays += i32::from(pays));
        }
    }

    /// Where losses score, units look for the enemy where each side starts, and halfway between.
    fn add_waypoints(&mut self) {
        let board = self.board;
        let roster = &board.roster;
        let starts = Side::BOTH.map(|side| {
            let units = roster.units().filter(|&unit| unit.side() == side && !roster.counter(unit).is_booty);
            units.flat_map(|unit| roster.zone(unit).iter().copied()).collect::<Vec<Cell>>()
        });
        let mut regions: Vec<Vec<Cell>> = starts.to_vec();
        let middle = |cells: &[Cell]| {
            let off_centre = off_centre(board, cells);
            let ground = board
                .terrain
                .grid()
                .cells()
                .filter(|&cell| board.terrain.off_road(cell, Mobility::Foot).is_some());
            ground.min_by_key(|&cell| off_centre(cell))
        };
        regions.push(starts.iter().filter_map(|cells| middle(cells)).collect());
        regions.extend(roster.order.iter().map(|&force| roster.forces[force].zone.clone()));
        for cell in regions.iter().filter(|cells| !cells.is_empty()).filter_map(|cells| middle(cells)) {
            if self.goals.iter().all(|goal| board.distance(goal.cell, cell) > 2) {
                self.add(&[cell], format!("the ground about {}", board.hex_name(cell)), |_| {});
            }
        }
    }
}
