//! What is fought for: bridges, objectives, command, and the conditions of victory.

use super::terrain::{cell_named, numbering};
use super::{ATTACKER, Features, Roster, Terrain};
use crate::spec::{BridgeSpec, ObjectiveSpec, ProgressSpec, Spec, TanksSpec};
use crate::units::Units;
use sandtable_core::{Diagnostics, Level, Named, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Atlas, Name, Place, Result};

/// Of bridges, and of objectives. There may be twice as many command hexes.
pub(crate) const MOST_STAKES: usize = 8;

#[derive(Debug)]
pub struct Bridge {
    pub(crate) label: Named,
    pub(crate) cell: Cell,
    pub(crate) detonator: Option<Cell>,
}

#[derive(Debug)]
pub struct Objective {
    pub(crate) label: Named,
    pub(crate) cell: Cell,
    /// For a bridge: its river, any crossing of which will do.
    pub(crate) river: Option<u16>,
    /// The other hexes of that river that have markers.
    pub(crate) crossings: Vec<Cell>,
    /// The scenario says who starts with it, so that side controls its hex.
    pub(crate) is_allotted: bool,
}

#[derive(Debug)]
pub struct Tanks {
    pub(crate) count: u32,
    pub(crate) units: Units,
    /// In order.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Debug)]
pub struct Conditions {
    pub(crate) level: Level,
    /// Whether it needs the VP of its `level`.
    pub(crate) needs_vp: bool,
    /// A bit for each objective, and for each bridge.
    pub(crate) hold: u8,
    pub(crate) blown: u8,
    pub(crate) tanks: Option<Tanks>,
    pub(crate) at_once: bool,
}

impl Conditions {
    /// Whether it needs anything but VP.
    pub(crate) fn needs_ground(&self) -> bool {
        self.hold != 0 || self.blown != 0 || self.tanks.is_some()
    }
}

#[derive(Debug)]
pub struct Progress {
    pub(crate) force: usize,
    /// Its tanks, or with none all its units.
    pub(crate) leaders: Units,
    pub(crate) length: u16,
    /// By cell: how far along the road its nearest hex is.
    pub(crate) miles: Vec<u16>,
}

#[derive(Debug)]
pub struct Stakes {
    pub(crate) bridges: Vec<Bridge>,
    pub(crate) objectives: Vec<Objective>,
    /// Each with what it pays.
    pub(crate) command: Vec<(Cell, u8)>,
    /// The hexes whose control matters, Bailey bridges apart.
    pub(crate) markers: Vec<Cell>,
    /// From the worst for the first side to the best.
    pub(crate) levels: Vec<Conditions>,
    /// The hexes of each exit, in order.
    pub(crate) exits: Vec<Vec<Cell>>,
    pub(crate) exit_ids: Vec<String>,
    pub(crate) progress: Option<Progress>,
}

impl Stakes {
    /// Without `terrain` or `roster`, it checks what it can and gives `None`.
    pub(crate) fn new(
        spec: &Spec,
        terrain: Option<&Terrain>,
        roster: Option<&Roster>,
        faults: &mut Diagnostics,
    ) -> Option<Stakes> {
        let reader = Reader { spec, atlas: numbering(&spec.map)?, terrain, roster };
        let within_limits = faults.keep_all(limits(spec));
        let mut bridges = Vec::new();
        for (id, bridge) in spec.bridges.iter() {
            let bridge = reader.bridge(id, bridge, &bridges, faults);
            bridges.push(bridge);
        }
        let objectives: Vec<_> = spec
            .objectives
            .iter()
            .map(|(id, objective)| reader.objective(id, objective, &bridges, faults))
            .collect();
        let command =
            spec.command.hexes.iter().map(|name| Ok((cell_named(&reader.atlas, name)?, spec.command.pays.0)));
        let command = faults.keep_all(command);
        let progress = spec.progress.as_ref().map(|progress| reader.progress(progress, faults));
        let exits = spec.scoring.exits.values().map(|exit| exit.zone.among("zone", spec.map.zones.keys()));
        let exits = faults.keep_all(exits);
        within_limits?;
        let levels: Vec<_> =
            (0..spec.victory.len()).map(|at| reader.level(at, &objectives, faults)).collect();

        let terrain = terrain?;
        let command = command?;
        let mut objectives: Vec<Objective> = objectives.into_iter().collect::<Option<_>>()?;
        let mut markers: Vec<Cell> = objectives.iter().map(|objective| objective.cell).collect();
        markers.extend(command.iter().map(|&(cell, _)| cell));
        markers.extend(terrain.grid().cells().filter(|cell| terrain.ground[cell.index()].is_bridge()));
        markers.sort_unstable();
        markers.dedup();
        for objective in &mut objectives {
            objective.crossings.retain(|cell| markers.binary_search(cell).is_ok());
        }
        Some(Stakes {
            bridges: bridges.into_iter().collect::<Option<_>>()?,
            objectives,
            command,
            markers,
            levels: levels.into_iter().collect::<Option<_>>()?,
            exits: exits?.into_iter().map(|zone| terrain.zone(zone)).collect(),
            exit_ids: spec.scoring.exits.keys().cloned().collect(),
            progress: optional(progress)?,
        })
    }

    /// The levels, without their conditions.
    pub(crate) fn ladder(&self) -> Vec<Level> {
        self.levels.iter().map(|conditions| conditions.level.clone()).collect()
    }

    /// The place of a side's greatest victory among the levels.
    pub(crate) fn greatest_of(&self, side: Side) -> Option<usize> {
        Level::greatest_of(self.levels.iter().map(|conditions| &conditions.level), side)
    }

    /// Notes on the map which hexes have markers and charges.
    pub(crate) fn mark(&self, terrain: &mut Terrain) {
        let mut mark = |cell: Cell, features| terrain.ground[cell.index()].features |= features;
        self.objectives.iter().for_each(|objective| mark(objective.cell, Features::MARKER));
        self.command.iter().for_each(|&(cell, _)| mark(cell, Features::MARKER));
        for bridge in &self.bridges {
            mark(bridge.cell, Features::WIRED);
            bridge.detonator.iter().for_each(|&cell| mark(cell, Features::WIRED | Features::MARKER));
        }
    }
}

/// A part that may be left out, or `None` if it was given and could not be made.
fn optional<T>(part: Option<Option<T>>) -> Option<Option<T>> {
    part.map_or(Some(None), |made| made.map(Some))
}

fn limits(spec: &Spec) -> [Result<()>; 4] {
    let at_most = |place: &Place, count: usize, most: usize, what: &str| {
        place.require(count <= most, format!("there may be at most {most} {what}"))
    };
    [
        at_most(&spec.bridges.place, spec.bridges.len(), MOST_STAKES, "bridges"),
        at_most(&spec.objectives.place, spec.objectives.len(), MOST_STAKES, "objectives"),
        at_most(&spec.command.hexes.place, spec.command.hexes.len(), 2 * MOST_STAKES, "command hexes"),
        spec.victory
            .place
            .require((1..=16).contains(&spec.victory.len()), "there must be 1 to 16 victory levels"),
    ]
}

/// Checks one entry at a time. Each gives `None` for a fault of its own, or in a part that it needs.
struct Reader<'a> {
    spec: &'a Spec,
    atlas: Atlas,
    terrain: Option<&'a Terrain>,
    roster: Option<&'a Roster>,
}

impl Reader<'_> {
    fn bridge(
        &self,
        id: &str,
        bridge: &BridgeSpec,
        earlier: &[Option<Bridge>],
        faults: &mut Diagnostics,
    ) -> Option<Bridge> {
        let cell = faults.keep(cell_named(&self.atlas, &bridge.hex));
        let detonator =
            faults.keep(bridge.detonator.as_ref().map(|name| cell_named(&self.atlas, name)).transpose());
        let cell = cell?;
        let place = &bridge.hex.place;
        faults.keep(place.require(
            self.terrain?.ground[cell.index()].is_bridge(),
            "a bridge is a river hex with a road through it, and this is not one",
        ))?;
        let is_alone = earlier.iter().flatten().all(|other| other.cell != cell);
        faults.keep(place.require(is_alone, "another bridge is here"))?;
        Some(Bridge {
            label: Named { id: id.to_owned(), name: bridge.name.clone() },
            cell,
            detonator: detonator?,
        })
    }

    fn objective(
        &self,
        id: &str,
        objective: &At<ObjectiveSpec>,
        bridges: &[Option<Bridge>],
        faults: &mut Diagnostics,
    ) -> Option<Objective> {
        let label = Named { id: id.to_owned(), name: objective.name.clone() };
        let is_allotted = objective.held_by.is_some();
        match (&objective.hex, &objective.bridge) {
            (Some(hex), None) => Some(Objective {
                label,
                cell: faults.keep(cell_named(&self.atlas, hex))?,
                river: None,
                crossings: Vec::new(),
                is_allotted,
            }),
            (None, Some(name)) => {
                let cell =
                    bridges[faults.keep(name.among("bridge", self.spec.bridges.keys()))?].as_ref()?.cell;
                let terrain = self.terrain?;
                let river = terrain.ground[cell.index()].region;
                let is_crossing = |&other: &Cell| {
                    let ground = &terrain.ground[other.index()];
                    other != cell && ground.is(Features::RIVER) && ground.region == river
                };
                let crossings = terrain.grid().cells().filter(is_crossing).collect();
                Some(Objective { label, cell, river: Some(river), crossings, is_allotted })
            }
            _ => faults.keep(Err(objective.place.error("an objective is either a `hex` or a `bridge`"))),
        }
    }

    fn level(
        &self,
        at: usize,
        objectives: &[Option<Objective>],
        faults: &mut Diagnostics,
    ) -> Option<Conditions> {
        let spec = self.spec;
        let level = &spec.victory[at];
        let winner =
            faults.keep(level.winner.among("side", spec.sides.keys().map(String::as_str).chain(["draw"])));
        let is_new = spec.victory.values().take(at).all(|other| other.name != level.name);
        let needs_ground = !level.hold.is_empty() || !level.blown.is_empty() || level.tanks.is_some();
        let needs_vp = level.from.is_some() && at > 0;
        let is_bare = !needs_ground && !needs_vp;
        let earlier = spec.victory.values().take(at).filter_map(|other| other.from).max();
        let rises = needs_ground || level.from.zip(earlier).is_none_or(|(from, earlier)| from > earlier);
        let is_in_order = faults.keep_all([
            level.place.require(rises, "levels go from the worst for the first side to the best, so `from` must rise"),
            level.place.require(is_new, "another level has the same `name`"),
            level.place.require(
                is_bare == (at == 0) && !(is_bare && level.at_once),
                "the first level is the result when no other is met, so it has no conditions, and each other needs some",
            ),
        ]);
        let hold =
            faults.keep_all(level.hold.iter().map(|name| name.among("objective", spec.objectives.keys())));
        let blown = faults.keep_all(level.blown.iter().map(|name| name.among("bridge", spec.bridges.keys())));
        let tanks = optional(level.tanks.as_ref().map(|tanks| self.tanks(tanks, objectives, faults)))?;
        is_in_order?;
        let bits = |members: Vec<usize>| members.into_iter().fold(0, |bits, member| bits | 1 << member);
        // The first level takes every total under the second's.
        let second = spec.victory.values().nth(1).and_then(|second| second.from);
        let under_second = second.filter(|_| at == 0).map_or(0, |from| (i32::from(from) - 1).min(0));
        let from = level.from.map_or(under_second, i32::from);
        Some(Conditions {
            level: Level { name: level.name.clone(), winner: Side::BOTH.get(winner?).copied(), from },
            needs_vp,
            hold: bits(hold?),
            blown: bits(blown?),
            tanks,
            at_once: level.at_once,
        })
    }

    fn tanks(
        &self,
        tanks: &At<TanksSpec>,
        objectives: &[Option<Objective>],
        faults: &mut Diagnostics,
    ) -> Option<Tanks> {
        let force = optional(tanks.force.as_ref().map(|name| self.attacking_force(name, faults)));
        let cells = match (&tanks.zone, &tanks.objective) {
            (Some(name), None) => {
                let zone = faults.keep(name.among("zone", self.spec.map.zones.keys()))?;
                self.terrain?.zone(zone)
            }
            (None, Some(name)) => {
                let objective = faults.keep(name.among("objective", self.spec.objectives.keys()))?;
                vec![objectives[objective].as_ref()?.cell]
            }
            _ => faults
                .keep(Err(tanks.place.error("the tanks must be either in a `zone` or on an `objective`")))?,
        };
        faults.keep(tanks.place.require(!cells.is_empty(), "this zone has no hexes"))?;
        let roster = self.roster?;
        let all = roster.armies[ATTACKER].tanks;
        let units = force?.map_or(all, |force| all & roster.forces[force].units);
        Some(Tanks { count: tanks.count.0.into(), units, cells })
    }

    fn attacking_force(&self, name: &Name, faults: &mut Diagnostics) -> Option<usize> {
        let force = faults.keep(name.among("force", self.spec.forces.keys()))?;
        let side = self.spec.side(&self.spec.forces[force].side).ok()?;
        faults.keep(name.place.require(side == ATTACKER, "this must be a force of the first side"))?;
        Some(force)
    }

    fn progress(&self, progress: &ProgressSpec, faults: &mut Diagnostics) -> Option<Progress> {
        let force = self.attacking_force(&progress.force, faults);
        let road = faults.keep(progress.road.among("road", self.spec.map.roads.keys()))?;
        let road = &self.terrain?.roads[road];
        faults
            .keep(progress.road.place.require(road.len() <= 1000, "this road may have at most 1000 hexes"))?;
        let grid = &self.atlas.grid;
        let mut miles = vec![0; grid.size()];
        for cell in grid.cells() {
            miles[cell.index()] =
                (0..road.len()).min_by_key(|&at| grid.distance(cell, road[at])).unwrap_or(0) as u16;
        }
        let force = force?;
        let all = self.roster?.forces[force].units;
        let tanks = all & self.roster?.armies[ATTACKER].tanks;
        let leaders = if tanks.is_empty() { all } else { tanks };
        Some(Progress { force, leaders, length: road.len() as u16 - 1, miles })
    }
}
