//! The places worth going to, and the ways there. Both sides' players share them.

use crate::board::{ATTACKER, Board, Conditions, Features, Mobility};
use crate::spec::Conveyance;
use sandtable_geometry::hex::{Cell, Dir, Field};

/// Any more are ignored. Objectives come first, then tanks' zones, detonators and command.
pub(crate) const MOST_GOALS: usize = 16;
/// The stretches of land that are told apart. The rest count as the last.
pub(crate) const BANKS: usize = 16;
/// The hexes within which an enemy threatens a goal.
const NEAR: u32 = 4;
/// The distance to what cannot be reached, in sixths.
pub(crate) const FAR: i16 = 12_000;

#[derive(Clone, Debug, Default)]
pub struct Goal {
    pub(crate) name: String,
    pub(crate) cell: Cell,
    pub(crate) objective: Option<usize>,
    /// The percentage of the first side's victories that need it.
    pub(crate) need: i32,
    pub(crate) bridge: Option<usize>,
    /// Of this bridge.
    pub(crate) detonator: Option<usize>,
    pub(crate) pays: i32,
    /// It is a whole zone, for tanks alone.
    pub(crate) is_zone: bool,
    /// A bit for each stretch of land that it touches.
    pub(crate) banks: u16,
}

/// A level of victory that needs tanks somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Rendezvous {
    pub(crate) level: usize,
    pub(crate) goal: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Locale {
    pub(crate) bank: u8,
    /// It is on the way that the first side's tanks must come.
    pub(crate) is_approach: bool,
    /// The sides across which there is better cover, the best first.
    pub(crate) shelters: [Option<Dir>; 2],
}

/// The way to one goal from one hex.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// In sixths.
    pub(crate) left: i16,
    /// The best sides to leave by, in order.
    pub(crate) steps: [Option<Dir>; 4],
}

pub struct Goals {
    pub(crate) all: Vec<Goal>,
    /// From the first side's least victory to its greatest.
    pub(crate) rendezvous: Vec<Rendezvous>,
    pub(crate) locales: Vec<Locale>,
    /// By cell: a byte for each goal, which is 1 if it is within [`NEAR`].
    pub(crate) near: Vec<u128>,
    /// The stretches of land that are told apart.
    pub(crate) banks: usize,
    /// By mobility, then goal, then cell.
    ways: Vec<Vec<Way>>,
    /// By mobility and cell: the sixths to each goal.
    pub(crate) distances: [Vec<[i16; MOST_GOALS]>; 3],
    /// Each bridge, with a bit for each stretch of land that it joins.
    pub(crate) crossings: Vec<(Cell, u16)>,
}

fn wins(level: &Conditions) -> bool {
    level.level.winner == Some(ATTACKER)
}

impl Goals {
    pub(crate) fn new(board: &Board) -> Goals {
        let (mut all, rendezvous, zones) = list(board);
        let grid = board.terrain.grid();
        let mut lands: Vec<u16> = grid
            .cells()
            .map(|cell| board.ground(cell))
            .filter(|ground| !ground.is(Features::RIVER))
            .map(|ground| ground.region)
            .collect();
        lands.sort_unstable();
        lands.dedup();
        let bank = |cell: Cell| {
            lands.binary_search(&board.ground(cell).region).ok().map(|at| at.min(BANKS - 1) as u8)
        };
        let touched = |cell: Cell| {
            let around =
                Dir::ALL.map(|dir| board.step(cell, dir)).into_iter().filter(|_| bank(cell).is_none());
            around.chain([cell]).filter_map(bank).fold(0u16, |bits, bank| bits | 1 << bank)
        };
        all.iter_mut().for_each(|goal| goal.banks = touched(goal.cell));
        let mut locales = vec![Locale::default(); grid.size()];
        for cell in grid.cells() {
            let cover = |dir: &Dir| board.ground(board.step(cell, *dir)).cover;
            let mut better: Vec<Dir> =
                Dir::ALL.into_iter().filter(|dir| cover(dir) > board.ground(cell).cover).collect();
            better.retain(|&dir| board.terrain.effort(cell, dir, Mobility::Foot).is_some());
            better.sort_by_key(|dir| std::cmp::Reverse(cover(dir)));
            locales[cell.index()] = Locale {
                bank: touched(cell).trailing_zeros().min(BANKS as u32 - 1) as u8,
                is_approach: false,
                shelters: [0, 1].map(|at| better.get(at).copied()),
            };
        }
        let ways: Vec<Vec<Way>> = Mobility::ALL
            .into_iter()
            .flat_map(|mobility| zones.iter().map(move |zone| ways(board, zone, mobility)))
            .collect();
        let distances = [0, 1, 2].map(|mobility| {
            let left = |goal: usize, cell: usize| {
                if goal < all.len() { ways[mobility * all.len() + goal][cell].left } else { FAR }
            };
            (0..grid.size()).map(|cell| std::array::from_fn(|goal| left(goal, cell))).collect()
        });
        let crossings = board
            .stakes
            .markers
            .iter()
            .filter(|&&cell| board.ground(cell).is_bridge())
            .map(|&cell| (cell, touched(cell)))
            .collect();
        let near = |cell: u16| {
            all.iter()
                .rev()
                .fold(0, |bytes, goal| bytes << 8 | u128::from(board.distance(goal.cell, Cell(cell)) <= NEAR))
        };
        let near = (0..grid.size() as u16).map(near).collect();
        let mut goals = Goals {
            near,
            banks: lands.len().clamp(1, BANKS),
            all,
            rendezvous,
            locales,
            ways,
            distances,
            crossings,
        };
        goals.trace_approach(board);
        goals
    }

    /// By cell.
    #[inline]
    pub(crate) fn ways(&self, goal: usize, mobility: Mobility) -> &[Way] {
        &self.ways[mobility as usize * self.all.len() + goal]
    }

    #[inline]
    pub(crate) fn left(&self, goal: usize, mobility: Mobility, cell: Cell) -> i32 {
        self.distances[mobility as usize][cell.index()][goal % MOST_GOALS].into()
    }

    /// Marks the tracked way from each of the first side's ground forces to each objective.
    fn trace_approach(&mut self, board: &Board) {
        for force in board
            .roster
            .forces
            .iter()
            .filter(|force| force.side == ATTACKER && force.by == Conveyance::Ground)
        {
            for goal in
                (0..self.all.len()).filter(|&goal| self.all[goal].objective.is_some()).collect::<Vec<_>>()
            {
                let mut at =
                    force.zone.iter().copied().min_by_key(|&cell| self.left(goal, Mobility::Tracked, cell));
                while let Some(cell) = at {
                    self.locales[cell.index()].is_approach = true;
                    let way = self.ways(goal, Mobility::Tracked)[cell.index()];
                    at = way.steps[0]
                        .filter(|_| (1..FAR).contains(&way.left))
                        .map(|dir| board.step(cell, dir));
                }
            }
        }
    }
}

/// The goals, those for tanks, and the hexes of each.
fn list(board: &Board) -> (Vec<Goal>, Vec<Rendezvous>, Vec<Vec<Cell>>) {
    let stakes = &board.stakes;
    let mut all = Vec::<Goal>::new();
    let mut zones = Vec::<Vec<Cell>>::new();
    let mut add = |cells: &[Cell], name: String, describe: &dyn Fn(&mut Goal)| {
        let at = zones.iter().position(|zone| zone == cells).or_else(|| {
            (all.len() < MOST_GOALS).then(|| {
                zones.push(cells.to_vec());
                all.push(Goal {
                    name,
                    cell: cells[cells.len() / 2],
                    is_zone: cells.len() > 1,
                    ..Goal::default()
                });
                all.len() - 1
            })
        })?;
        describe(&mut all[at]);
        Some(at)
    };
    let victories = || stakes.levels.iter().filter(|level| wins(level));
    for (at, objective) in stakes.objectives.iter().enumerate() {
        let needs = |level: &&Conditions| {
            level.hold >> at & 1 != 0
                || level.tanks.as_ref().is_some_and(|tanks| tanks.cells.contains(&objective.cell))
        };
        let need = (100 * victories().filter(needs).count() / victories().count().max(1)) as i32;
        add(&[objective.cell], objective.label.name.clone(), &|goal| {
            goal.objective = Some(at);
            goal.need = need;
        });
    }
    let mut rendezvous = Vec::new();
    for (level, conditions) in stakes.levels.iter().enumerate().filter(|(_, level)| wins(level)) {
        let goal = conditions
            .tanks
            .as_ref()
            .and_then(|tanks| add(&tanks.cells, format!("the zone for {}", conditions.level.name), &|_| {}));
        rendezvous.extend(goal.map(|goal| Rendezvous { level, goal }));
    }
    for (at, bridge) in stakes.bridges.iter().enumerate() {
        add(&[bridge.cell], bridge.label.name.clone(), &|goal| goal.bridge = Some(at));
        if let Some(cell) = bridge.detonator {
            add(&[cell], format!("the detonator of {}", bridge.label.name), &|goal| {
                goal.detonator = Some(at)
            });
        }
    }
    for &(cell, pays) in &stakes.command {
        add(&[cell], format!("the command hex {}", board.hex_name(cell)), &|goal| {
            goal.pays += i32::from(pays)
        });
    }
    (all, rendezvous, zones)
}

/// What cannot enter a goal makes for the hexes beside it.
fn ways(board: &Board, zone: &[Cell], mobility: Mobility) -> Vec<Way> {
    let bears = |cell: &Cell| board.terrain.bears(*cell, mobility);
    let mut ends: Vec<Cell> = zone.iter().copied().filter(bears).collect();
    if ends.is_empty() {
        ends =
            zone.iter().flat_map(|&cell| Dir::ALL.map(|dir| board.step(cell, dir))).filter(bears).collect();
    }
    let field = board.terrain.field(&ends, mobility);
    let grid = board.terrain.grid();
    let mut ways = vec![Way { left: FAR, steps: [None; 4] }; grid.size()];
    for cell in grid.cells().filter(|&cell| field.at(cell) != Field::UNREACHABLE) {
        let total = |dir: Dir| {
            Some((
                u32::from(board.terrain.effort(cell, dir, mobility)?)
                    + u32::from(field.at(board.step(cell, dir))),
                dir,
            ))
        };
        let mut steps: arrayvec::ArrayVec<(u32, Dir), 6> = Dir::ALL.into_iter().filter_map(total).collect();
        steps.sort_by_key(|&(total, _)| total);
        let steps = std::array::from_fn(|at| steps.get(at).map(|&(_, dir)| dir));
        ways[cell.index()] = Way { left: field.at(cell).min(FAR as u16) as i16, steps };
    }
    ways
}
