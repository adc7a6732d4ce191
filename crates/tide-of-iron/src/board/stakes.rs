//! What is fought for: bridges, objectives, command, and the conditions of victory.

use super::{ATTACKER, Features, Roster, Terrain};
use crate::spec::{ProgressSpec, Spec, TanksSpec, VictorySpec};
use crate::units::Units;
use sandtable_core::{Level, Named, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Result};

/// Of bridges, and of objectives. There may be twice as many command hexes.
pub const MOST_STAKES: usize = 8;

#[derive(Debug)]
pub struct Bridge {
    pub label: Named,
    pub cell: Cell,
    pub detonator: Option<Cell>,
}

#[derive(Debug)]
pub struct Objective {
    pub label: Named,
    pub cell: Cell,
    /// For a bridge: its river, any crossing of which will do.
    pub river: Option<u16>,
}

#[derive(Debug)]
pub struct Tanks {
    pub count: u32,
    pub units: Units,
    /// In order.
    pub cells: Vec<Cell>,
}

#[derive(Debug)]
pub struct Conditions {
    pub level: Level,
    /// A bit for each objective, and for each bridge.
    pub hold: u8,
    pub blown: u8,
    pub tanks: Option<Tanks>,
    pub at_once: bool,
}

#[derive(Debug)]
pub struct Progress {
    pub force: usize,
    /// Its tanks, or with none all its units.
    pub leaders: Units,
    pub length: u16,
    /// By cell: how far along the road its nearest hex is.
    pub miles: Vec<u16>,
}

#[derive(Debug)]
pub struct Stakes {
    pub bridges: Vec<Bridge>,
    pub objectives: Vec<Objective>,
    /// Each with what it pays.
    pub command: Vec<(Cell, u8)>,
    /// The hexes whose control matters, Bailey bridges apart.
    pub markers: Vec<Cell>,
    /// From the worst for the first side to the best.
    pub levels: Vec<Conditions>,
    pub progress: Option<Progress>,
}

impl Stakes {
    /// Marks their hexes on `terrain`.
    pub fn new(spec: &Spec, terrain: &mut Terrain, roster: &Roster) -> Result<Stakes> {
        for (count, place) in [
            (spec.bridges.len(), &spec.bridges.place),
            (spec.objectives.len(), &spec.objectives.place),
            (spec.command.hexes.len().div_ceil(2), &spec.command.hexes.place),
        ] {
            place.require(count <= MOST_STAKES, format!("there may be at most {MOST_STAKES} bridges, {MOST_STAKES} objectives and {} command hexes", 2 * MOST_STAKES))?;
        }
        spec.objectives.place.require(!spec.objectives.is_empty(), "there must be an objective")?;
        let mut bridges: Vec<Bridge> = Vec::new();
        for (id, bridge) in spec.bridges.iter() {
            let cell = terrain.cell(&bridge.hex)?;
            bridge.hex.place.require(
                terrain.ground[cell.index()].is_bridge(),
                "a bridge is a river hex with a road through it, and this is not one",
            )?;
            bridge
                .hex
                .place
                .require(bridges.iter().all(|other| other.cell != cell), "another bridge is here")?;
            let detonator = bridge.detonator.as_ref().map(|name| terrain.cell(name)).transpose()?;
            bridges.push(Bridge {
                label: Named { id: id.clone(), name: bridge.name.clone() },
                cell,
                detonator,
            });
        }
        let mut objectives = Vec::new();
        for (id, objective) in spec.objectives.iter() {
            let (cell, is_bridge) = match (&objective.hex, &objective.bridge) {
                (Some(hex), None) => (terrain.cell(hex)?, false),
                (None, Some(bridge)) => (bridges[bridge.among("bridge", spec.bridges.keys())?].cell, true),
                _ => return Err(objective.place.error("an objective is either a `hex` or a `bridge`")),
            };
            let river = is_bridge.then(|| terrain.ground[cell.index()].region);
            objectives.push(Objective {
                label: Named { id: id.clone(), name: objective.name.clone() },
                cell,
                river,
            });
        }
        let command = spec.command.hexes.iter().map(|name| Ok((terrain.cell(name)?, spec.command.pays.0)));
        let command: Vec<(Cell, u8)> = command.collect::<Result<_>>()?;
        let mut markers: Vec<Cell> = objectives
            .iter()
            .map(|objective| objective.cell)
            .chain(command.iter().map(|&(cell, _)| cell))
            .collect();
        markers.iter().for_each(|cell| terrain.ground[cell.index()].features |= Features::MARKER);
        for bridge in &bridges {
            terrain.ground[bridge.cell.index()].features |= Features::WIRED;
            bridge
                .detonator
                .iter()
                .for_each(|cell| terrain.ground[cell.index()].features |= Features::WIRED | Features::MARKER);
        }
        markers.extend(terrain.grid().cells().filter(|cell| terrain.ground[cell.index()].is_bridge()));
        markers.sort_unstable();
        markers.dedup();
        let progress =
            spec.progress.as_ref().map(|progress| follow(progress, spec, terrain, roster)).transpose()?;
        let mut stakes = Stakes { bridges, objectives, command, markers, levels: Vec::new(), progress };
        spec.victory
            .place
            .require((1..=16).contains(&spec.victory.len()), "there must be 1 to 16 victory levels")?;
        for level in spec.victory.values() {
            let conditions = stakes.conditions(level, spec, terrain, roster)?;
            stakes.levels.push(conditions);
        }
        Ok(stakes)
    }

    fn conditions(
        &self,
        level: &At<VictorySpec>,
        spec: &Spec,
        terrain: &Terrain,
        roster: &Roster,
    ) -> Result<Conditions> {
        let winner = level.winner.among("side", spec.sides.keys().map(String::as_str).chain(["draw"]))?;
        level.place.require(
            self.levels.iter().all(|other| other.level.name != level.name),
            "another level has the same `name`",
        )?;
        let is_bare = level.hold.is_empty() && level.blown.is_empty() && level.tanks.is_none();
        level.place.require(
            is_bare == self.levels.is_empty() && !(is_bare && level.at_once),
            "the first level is the result when no other is met, so it has no conditions, and each other needs some",
        )?;
        let hold = level.hold.iter().map(|name| Ok(1 << name.among("objective", spec.objectives.keys())?));
        let blown = level.blown.iter().map(|name| Ok(1 << name.among("bridge", spec.bridges.keys())?));
        let all = |bits: Result<Vec<u8>>| bits.map(|bits| bits.into_iter().fold(0, |all, bit| all | bit));
        Ok(Conditions {
            level: Level { name: level.name.clone(), winner: Side::BOTH.get(winner).copied(), from: 0 },
            hold: all(hold.collect())?,
            blown: all(blown.collect())?,
            tanks: level.tanks.as_ref().map(|tanks| self.tanks(tanks, spec, terrain, roster)).transpose()?,
            at_once: level.at_once,
        })
    }

    fn tanks(&self, tanks: &At<TanksSpec>, spec: &Spec, terrain: &Terrain, roster: &Roster) -> Result<Tanks> {
        let mut cells = match (&tanks.zone, &tanks.objective) {
            (Some(zone), None) => terrain.zone(zone)?,
            (None, Some(name)) => {
                vec![self.objectives[name.among("objective", spec.objectives.keys())?].cell]
            }
            _ => return Err(tanks.place.error("the tanks must be either in a `zone` or on an `objective`")),
        };
        tanks.place.require(!cells.is_empty(), "this zone has no hexes")?;
        cells.sort_unstable();
        let mut units = roster.armies[ATTACKER].tanks;
        if let Some(name) = &tanks.force {
            units = units & roster.forces[attacking_force(name, spec, roster)?].units;
        }
        Ok(Tanks { count: tanks.count.0.into(), units, cells })
    }
}

fn attacking_force(name: &At<String>, spec: &Spec, roster: &Roster) -> Result<usize> {
    let force = name.among("force", spec.forces.keys())?;
    name.place.require(roster.forces[force].side == ATTACKER, "this must be a force of the first side")?;
    Ok(force)
}

fn follow(progress: &ProgressSpec, spec: &Spec, terrain: &Terrain, roster: &Roster) -> Result<Progress> {
    let force = attacking_force(&progress.force, spec, roster)?;
    let road = &terrain.roads[progress.road.among("road", spec.map.roads.keys())?];
    let grid = terrain.grid();
    progress.road.place.require(road.len() <= 1000, "this road may have at most 1000 hexes")?;
    let mut miles = vec![0; grid.size()];
    for cell in grid.cells() {
        miles[cell.index()] =
            (0..road.len()).min_by_key(|&at| grid.distance(cell, road[at])).unwrap_or(0) as u16;
    }
    let all = roster.forces[force].units;
    let tanks = roster.armies[ATTACKER].tanks;
    let leaders = if (all & tanks).is_empty() { all } else { all & tanks };
    Ok(Progress { force, leaders, length: road.len() as u16 - 1, miles })
}
