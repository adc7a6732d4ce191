//! The good hexes for set-up, minefields and the rockets, ranked once.

use super::doctrine::SetUp;
use super::study::Goal;
use crate::engine::Side;
use crate::hex::{Cell, Dir, Field, Presence};
use crate::systems::tcs::board::{Board, Counter, Force, Means, Start, UnitId};
use crate::systems::tcs::spec::Class;

/// What a unit wants from its hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Troops,
    Mortar,
    Gun,
    Vehicle,
}

impl Role {
    const ALL: [Role; 4] = [Role::Troops, Role::Mortar, Role::Gun, Role::Vehicle];

    #[inline]
    pub fn of(counter: &Counter) -> Role {
        match counter.class {
            Class::Infantry | Class::MachineGun => Role::Troops,
            Class::Mortar => Role::Mortar,
            class if class.is_gun() => Role::Gun,
            _ => Role::Vehicle,
        }
    }
}

/// Hexes with their merit, the best first.
pub type Ranked = Vec<(Cell, i32)>;

#[derive(Debug)]
pub struct Posts {
    /// By force, objective and role. Empty for a force with no free set-up.
    pub hexes: Vec<Vec<[Ranked; 4]>>,
    /// By force, then objective: hexes from where it starts. Both sides' forces are here.
    pub distances: Vec<Vec<i32>>,
    /// By objective: the mean of those distances for this side's forces.
    pub remoteness: Vec<i32>,
    /// By objective: how well it can be held.
    pub strength: Vec<i32>,
    /// By objective: where mines would guard it.
    pub mines: Vec<Ranked>,
    pub rocket_targets: Vec<Cell>,
}

fn ranked(cells: impl Iterator<Item = Cell>, keep: usize, merit: impl Fn(Cell) -> i32) -> Ranked {
    let mut all: Ranked = cells.map(|cell| (cell, merit(cell))).collect();
    all.sort_by_key(|&(cell, merit)| (std::cmp::Reverse(merit), cell));
    all.truncate(keep);
    all
}

/// Where a force's units stand or may stand at the start.
fn starts(board: &Board, force: &Force) -> Vec<Cell> {
    let fixed = |unit: u16| match board.roster.postings[usize::from(unit)].start {
        Start::At(cell) => Some(cell),
        Start::Free | Start::Enters => None,
    };
    force.units.clone().map(fixed).collect::<Option<_>>().unwrap_or_else(|| force.zone.iter().collect())
}

impl Posts {
    /// `goals` has the first hex of each objective.
    pub fn new(board: &Board, side: Side, weights: &SetUp, goals: &[&Goal]) -> Posts {
        let (grid, forces) = (board.grid(), &board.roster.forces);
        let starts: Vec<Vec<Cell>> = forces.iter().map(|force| starts(board, force)).collect();
        let hostile = || forces.iter().zip(&starts).filter(|(force, _)| force.side != side);
        let survey = Survey {
            board,
            weights,
            defends: side == Side::Second,
            roads: Presence::of(grid, grid.cells().filter(|&cell| board.ground(cell).roads != 0)),
            to_enemy: Field::new(
                grid,
                hostile().flat_map(|(_, cells)| cells).map(|&cell| (cell, 0)),
                |_, _| Some(1),
            ),
        };
        let keep = usize::from(*weights.choices);
        let hexes = forces.iter().map(|force| {
            let free = |role| {
                let mut units = force.units.clone().map(UnitId);
                units.any(|id| {
                    board.roster.postings[id.index()].start == Start::Free
                        && Role::of(board.counter(id)) == role
                })
            };
            let wanted = Role::ALL.map(|role| force.side == side && free(role));
            let for_goal = |goal: &&Goal| {
                Role::ALL.map(|role| {
                    ranked(force.zone.iter().filter(|_| wanted[role as usize]), keep, |cell| {
                        survey.merit(role, goal, cell)
                    })
                })
            };
            goals.iter().map(for_goal).collect()
        });
        let distance = |cells: &[Cell], goal: &Goal| {
            cells.iter().map(|&cell| grid.distance(cell, goal.cell) as i32).min().unwrap_or(0)
        };
        let approach = |side: Side, goal: &Goal| {
            let of_side = || forces.iter().zip(&starts).filter(|(force, _)| force.side == side);
            of_side().map(|(_, cells)| distance(cells, goal)).sum::<i32>() / of_side().count().max(1) as i32
        };
        let strength = goals
            .iter()
            .map(|goal| 4 * approach(side.enemy(), goal) + 6 * board.ground(goal.cell).cover as i32);
        let mines = goals.iter().map(|goal| {
            let possible =
                grid.cells().filter(|&cell| board.terrain.is_own_ground(side, cell) && cell != goal.cell);
            ranked(possible, keep + usize::from(board.armies[side].minefields), |cell| {
                8 * i32::from(survey.roads.contains(cell))
                    - 4 * grid.distance(cell, goal.cell).abs_diff(2) as i32
                    - 2 * survey.depth(cell)
            })
        });
        Posts {
            hexes: hexes.collect(),
            distances: starts
                .iter()
                .map(|cells| goals.iter().map(|goal| distance(cells, goal)).collect())
                .collect(),
            remoteness: goals.iter().map(|goal| approach(side, goal)).collect(),
            strength: strength.collect(),
            mines: mines.collect(),
            rocket_targets: rocket_targets(board, side, &starts),
        }
    }
}

struct Survey<'a> {
    board: &'a Board,
    weights: &'a SetUp,
    defends: bool,
    roads: Presence,
    to_enemy: Field,
}

impl Survey<'_> {
    /// Hexes from the nearest enemy set-up hex.
    fn depth(&self, cell: Cell) -> i32 {
        self.to_enemy.at(cell).min(12).into()
    }

    fn merit(&self, role: Role, goal: &Goal, cell: Cell) -> i32 {
        let (board, ground) = (self.board, self.board.ground(cell));
        let [nearness, cover, roads] =
            [self.weights.nearness, self.weights.cover, self.weights.roads].map(i32::from);
        let range = board.grid().distance(cell, goal.cell) as i32;
        let shelter = cover * (ground.cover as i32 - 1);
        let on_road = self.roads.contains(cell);
        match role {
            Role::Troops if self.defends => {
                shelter - nearness * range - i32::from(ground.is_sunken()) * 2 * cover
            }
            Role::Troops => shelter - nearness * i32::from(goal.foot.field.at(cell).min(2000)) / 8,
            Role::Mortar if self.defends => shelter + 2 * self.depth(cell) - nearness * (range - 2).abs(),
            Role::Mortar => shelter - nearness * (range - 12).abs() / 2,
            // A gun is sited for the stretch of road that it commands.
            Role::Gun if self.defends => {
                let mut commanded = 0;
                board
                    .sight
                    .table
                    .scan(cell, if ground.is_sunken() { 1 } else { 4 }, &self.roads, |_, _| commanded += 1);
                shelter - nearness * range + roads * (commanded.min(8) + 4 * i32::from(on_road)) / 4
            }
            Role::Vehicle if self.defends => shelter - nearness * range + 1000 * i32::from(on_road),
            Role::Gun | Role::Vehicle => {
                let route = goal.route(Means::Track).field.at(cell);
                -nearness * i32::from(route.min(4000)) / 8 - nearness * range / 2
            }
        }
    }
}

/// The aiming points whose scatter promises most enemy hexes and fewest of our own.
fn rocket_targets(board: &Board, side: Side, starts: &[Vec<Cell>]) -> Vec<Cell> {
    let Some(rockets) = board.armies[side].preparation.as_ref().and_then(|prep| prep.rockets.as_ref()) else {
        return Vec::new();
    };
    let grid = board.grid();
    let mut stake = vec![0; grid.size()];
    for (force, cells) in board.roster.forces.iter().zip(starts) {
        let share = 1000 * force.units.len() as i32 / cells.len().max(1) as i32;
        cells
            .iter()
            .for_each(|cell| stake[cell.index()] += if force.side == side { -2 * share } else { share });
    }
    let zones = [
        (rockets.inner_radius, rockets.inner_strength.saturating_sub(rockets.outer_strength)),
        (*rockets.outer_radius, rockets.outer_strength),
    ];
    let mut harm = vec![0i64; grid.size()];
    for (cell, (radius, strength)) in
        grid.cells().filter(|cell| stake[cell.index()] != 0).flat_map(|cell| zones.map(|zone| (cell, zone)))
    {
        grid.disk(grid.hex(cell), radius)
            .for_each(|centre| harm[centre.index()] += i64::from(stake[cell.index()]) * i64::from(strength));
    }
    let promise = |cell: Cell| {
        let falls = Dir::ALL
            .into_iter()
            .flat_map(|dir| (1..=6).filter_map(move |hexes| grid.cell(grid.hex(cell) + dir.times(hexes))));
        (falls.map(|centre| harm[centre.index()]).sum::<i64>() / 1000) as i32
    };
    ranked(grid.cells(), 4, promise).into_iter().map(|(cell, _)| cell).collect()
}
