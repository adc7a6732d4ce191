//! The good hexes for set-up, minefields and the rockets, ranked once.

use super::doctrine::SetUp;
use super::route::Routes;
use crate::board::{Board, Counter, Force, PlaceKind, Start};
use crate::spec::Class;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet, Dir, Field, Presence};
use std::collections::HashMap;

/// The most hexes that are ranked for one use.
const MOST_POSTS: usize = 160;
/// The aiming points among which the rockets' is drawn.
const ROCKET_TARGETS: usize = 6;
/// What a victory point forfeited weighs against the rockets' harm.
const FORFEIT: i64 = 100_000;

/// What a unit wants from its hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Troops,
    Mortar,
    Gun,
    Vehicle,
}

impl Role {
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
    /// By role. Forces with the same ground and the same place to think of share a site.
    pub sites: Vec<[Ranked; 4]>,
    /// By force, its choice of defence area, and place: the site, where it could be wanted.
    site_of: SiteTable,
    /// By force, then place: the nearest hex at which it can start.
    pub starts: Vec<Vec<Cell>>,
    /// By place: how well it can be held, and where mines would guard it.
    pub strength: Vec<i32>,
    pub mines: Vec<Ranked>,
    pub rocket_targets: Vec<Cell>,
}

fn ranked(cells: impl Iterator<Item = Cell>, keep: usize, merit: impl Fn(Cell) -> i32) -> Ranked {
    let mut all: Ranked = cells.map(|cell| (cell, merit(cell))).collect();
    let order = |&(cell, merit): &(Cell, i32)| (std::cmp::Reverse(merit), cell);
    if all.len() > keep {
        all.select_nth_unstable_by_key(keep, order);
        all.truncate(keep);
    }
    all.sort_unstable_by_key(order);
    all
}

/// Where a force's units stand or may stand at the start, or enter.
fn starts(board: &Board, force: &Force) -> Vec<Cell> {
    let fixed = |unit: u16| match board.roster.postings[usize::from(unit)].start {
        Start::At(cell) => Some(cell),
        Start::Free | Start::Enters => None,
    };
    force.units.clone().map(fixed).collect::<Option<_>>().unwrap_or_else(|| force.zone.iter().collect())
}

impl Posts {
    pub fn new(board: &Board, side: Side, weights: &SetUp, routes: &Routes) -> Posts {
        let grid = board.grid();
        let forces = &board.roster.forces;
        let starts: Vec<Vec<Cell>> = forces.iter().map(|force| starts(board, force)).collect();
        let nearest = |cells: &Vec<Cell>| {
            board
                .places
                .iter()
                .map(|place| {
                    cells.iter().copied().min_by_key(|&cell| place.distance.at(cell)).unwrap_or(place.centre)
                })
                .collect()
        };
        let nearest: Vec<Vec<Cell>> = starts.iter().map(nearest).collect();
        // What comes later, an option above all, must not change how the game opens.
        let opens = |force: &Force| force.arrives == 0 && force.orders_from == 0;
        let hostile = || (0..forces.len()).filter(|&at| forces[at].side != side && opens(&forces[at]));
        let survey = Survey {
            board,
            weights,
            routes,
            defends: side == Side::Second,
            roads: Presence::of(grid, grid.cells().filter(|&cell| board.ground(cell).roads != 0)),
            to_enemy: Field::new(
                grid,
                hostile().flat_map(|at| &starts[at]).map(|&cell| (cell, 0)),
                |_, _| Some(1),
            ),
        };
        let strength = board.places.iter().enumerate().map(|(at, place)| {
            let approach =
                hostile().map(|force| i32::from(place.distance.at(nearest[force][at]))).sum::<i32>()
                    / hostile().count().max(1) as i32;
            4 * approach.min(10) + 6 * board.ground(place.centre).cover as i32
        });
        let stakes = forces.iter().zip(&starts).filter(|(force, _)| opens(force));
        let (sites, site_of) = survey.sites(side);
        Posts {
            sites,
            site_of,
            strength: strength.collect(),
            mines: survey.minefields(side),
            rocket_targets: rocket_targets(board, side, stakes),
            starts: nearest,
        }
    }

    /// `choice` is the place among the force's defence areas of the one that it is in, or 0.
    pub fn site(&self, force: u16, choice: usize, place: u16) -> Option<usize> {
        let site = self.site_of[usize::from(force)].get(choice)?[usize::from(place)];
        site.map(|site| site as usize)
    }
}

struct Survey<'a> {
    board: &'a Board,
    weights: &'a SetUp,
    routes: &'a Routes,
    defends: bool,
    roads: Presence,
    to_enemy: Field,
}

type SiteTable = Vec<Vec<Vec<Option<u32>>>>;

impl Survey<'_> {
    fn sites(&self, side: Side) -> (Vec<[Ranked; 4]>, SiteTable) {
        let board = self.board;
        let mut sites = Vec::<[Ranked; 4]>::new();
        let mut known = HashMap::new();
        let mut site_of: SiteTable = vec![Vec::new(); board.roster.forces.len()];
        for (number, force) in board.roster.forces_of(side) {
            let free = force.units().filter(|id| board.roster.postings[id.index()].start == Start::Free);
            let ground = board
                .roster
                .forces
                .iter()
                .position(|other| other.zone == force.zone && other.reserve == force.reserve);
            for choice in 0..force.areas.len().max(1) * usize::from(free.clone().next().is_some()) {
                let area = force.areas.get(choice).map(|&area| board.area(area));
                let inside = |cell: &Cell| area.is_none_or(|area| area.distance.at(*cell) == 0);
                let mut site = |place: u16| {
                    let site = *known.entry((ground, force.areas.get(choice), place)).or_insert(sites.len());
                    sites.resize_with(sites.len().max(site + 1), Default::default);
                    for counter in free.clone().map(|id| board.counter(id)) {
                        let posts = &mut sites[site][Role::of(counter) as usize];
                        if posts.is_empty() {
                            *posts = ranked(force.zone.iter().filter(inside), MOST_POSTS, |cell| {
                                self.merit(force, counter, place, cell)
                            });
                        }
                    }
                    site as u32
                };
                let wanted = |place: u16| board.place(place).cells.iter().any(inside);
                site_of[usize::from(number)].push(
                    (0..board.places.len() as u16).map(|place| wanted(place).then(|| site(place))).collect(),
                );
            }
        }
        (sites, site_of)
    }

    /// Hexes from the nearest enemy set-up hex.
    fn depth(&self, cell: Cell) -> i32 {
        self.to_enemy.at(cell).min(100).into()
    }

    fn merit(&self, force: &Force, counter: &Counter, place: u16, cell: Cell) -> i32 {
        let board = self.board;
        let ground = self.board.ground(cell);
        let goal = &self.routes.goals(place)[0];
        let [nearness, cover, roads] =
            [self.weights.nearness, self.weights.cover, self.weights.roads].map(i32::from);
        let range = board.grid().distance(cell, goal.cell) as i32;
        let shelter = cover * (ground.cover as i32 - 1);
        let on_road = self.roads.contains(cell);
        match Role::of(counter) {
            Role::Troops if self.defends => {
                shelter - nearness * range - i32::from(ground.is_sunken()) * 2 * cover
            }
            Role::Troops => shelter - nearness * i32::from(goal.foot.field.at(cell).min(2000)) / 8,
            Role::Mortar if self.defends => {
                shelter + 2 * self.depth(cell).min(12) - nearness * (range - 2).abs()
            }
            Role::Mortar => {
                let off = i32::from(board.place(place).distance.at(cell)) - 12;
                -2 * cover * i32::from(self.routes.shown[cell.index()]) - nearness * off.abs() / 2
            }
            // A gun is sited for the stretch of road that it commands.
            Role::Gun if self.defends && !force.reserve => {
                let mut commanded = 0;
                board
                    .sight
                    .table
                    .scan(cell, if ground.is_sunken() { 1 } else { 4 }, &self.roads, |_, _| commanded += 1);
                shelter - nearness * range + roads * (commanded.min(8) + 4 * i32::from(on_road)) / 4
            }
            Role::Gun | Role::Vehicle if self.defends || counter.drive == 0 => {
                shelter - nearness * range + 1000 * i32::from(on_road)
            }
            Role::Gun | Role::Vehicle => {
                let route = self.routes.drive(place, counter.traction).field.at(cell);
                -nearness.max(1) * i32::from(route.min(4000)) / 8 - nearness * range / 2
            }
        }
    }

    /// On a road just before each place, but not on one that its own reinforcements will need.
    fn minefields(&self, side: Side) -> Vec<Ranked> {
        let board = self.board;
        let grid = self.board.grid();
        let count = usize::from(board.armies[side].minefields);
        let mut needed = CellSet::new(grid);
        for (_, force) in
            board.roster.forces_of(side).filter(|(_, force)| force.all_vehicles && force.arrives > 0)
        {
            let Some(counter) =
                force.units().next().map(|id| board.counter(id)).filter(|counter| counter.drive > 0)
            else {
                continue;
            };
            for (door, place) in force
                .zone
                .iter()
                .flat_map(|door| (0..board.places.len() as u16).map(move |place| (door, place)))
            {
                if board.place(place).kind != PlaceKind::Hex {
                    self.routes
                        .drive(place, counter.traction)
                        .trace(grid, door)
                        .for_each(|cell| needed.insert(cell));
                }
            }
        }
        let posts = board.places.iter().map(|place| {
            let near = |&cell: &Cell| {
                count > 0 && place.distance.at(cell) <= 6 && board.terrain.is_own_ground(side, cell)
            };
            let possible = grid
                .cells()
                .filter(near)
                .filter(|&cell| place.kind != PlaceKind::Objective || place.distance.at(cell) > 0);
            ranked(possible, 3 + count, |cell| {
                8 * i32::from(self.roads.contains(cell))
                    - 20 * i32::from(needed.contains(cell))
                    - 4 * i32::from(place.distance.at(cell).abs_diff(2))
                    - 2 * self.depth(cell)
            })
        });
        posts.collect()
    }
}

/// The aiming points whose scatter promises most enemy hexes and fewest of our own.
fn rocket_targets<'a>(
    board: &Board,
    side: Side,
    starts: impl Iterator<Item = (&'a Force, &'a Vec<Cell>)>,
) -> Vec<Cell> {
    let Some(rockets) = board.armies[side].preparation.as_ref().and_then(|prep| prep.rockets.as_ref()) else {
        return Vec::new();
    };
    let grid = board.grid();
    let mut stake = vec![0; grid.size()];
    for (force, cells) in starts {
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
    for cell in grid.cells().filter(|&cell| side == Side::First && board.ground(cell).fatal_to(side.enemy()))
    {
        harm[cell.index()] -= FORFEIT * i64::from(board.scoring.friendly_fire);
    }
    let promise = |cell: Cell| {
        let falls = Dir::ALL
            .into_iter()
            .flat_map(|dir| (1..=6).filter_map(move |hexes| grid.cell(grid.hex(cell) + dir.times(hexes))));
        (falls.map(|centre| harm[centre.index()]).sum::<i64>() / 1000) as i32
    };
    ranked(grid.cells(), ROCKET_TARGETS, promise).into_iter().map(|(cell, _)| cell).collect()
}
