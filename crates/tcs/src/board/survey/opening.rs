//! The ground as it matters before play: for set-up, minefields and the rockets.

use super::approach::Approaches;
use crate::board::{Board, Counter, Force, Place, PlaceKind, Start, UnitId};
use crate::spec::Class;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet, Dir, Field, Presence};

/// The aiming points among which the rockets' is drawn.
const ROCKET_TARGETS: usize = 6;
/// Overwatch tells within this range.
const CLOSE_FIRE: u8 = 4;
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

/// The `keep` best of some hexes, and any that are as good as the last of those.
pub fn ranked(cells: impl Iterator<Item = Cell>, keep: usize, merit: impl Fn(Cell) -> i32) -> Ranked {
    let mut all: Ranked = cells.map(|cell| (cell, merit(cell))).collect();
    let order = |&(cell, merit): &(Cell, i32)| (std::cmp::Reverse(merit), cell);
    if all.len() > keep {
        let (_, &mut (_, least), _) = all.select_nth_unstable_by_key(keep - 1, order);
        all.retain(|&(_, merit)| merit >= least);
    }
    all.sort_unstable_by_key(order);
    all
}

/// The hexes that are as good as the one at some place of a list. Which of them has that place is an accident of the map.
#[inline]
pub fn any_like(posts: &[(Cell, i32)], at: usize) -> &[(Cell, i32)] {
    let Some(&(_, merit)) = posts.get(at) else { return &[] };
    let first = posts[..at].partition_point(|post| post.1 > merit);
    &posts[first..at + posts[at..].partition_point(|post| post.1 == merit)]
}

/// The hexes in which some forces set up. Those with the same hexes share one.
#[derive(Debug)]
pub struct SetUpGround {
    pub cells: Vec<Cell>,
    pub area: Option<u16>,
    /// By role: the first unit that sets up in it, which stands for all.
    pub examples: [Option<UnitId>; 4],
}

#[derive(Debug)]
pub struct Opening {
    pub grounds: Vec<SetUpGround>,
    /// By force, then its choice of defence area or 0. A force with no free set-up has none.
    pub ground_of: Vec<Vec<usize>>,
    /// By cell: the road hexes that a gun in it would command.
    pub roads_commanded: Vec<u8>,
    to_enemy: Field,
    /// By objective, then cell: how many hexes of the enemy's way in to it lie under close fire from there.
    pub fields_of_fire: Vec<Vec<u8>>,
    /// By objective or zone: how well it can be held, and where mines would guard it.
    pub strength: Vec<i32>,
    pub mines: Vec<Ranked>,
    pub rocket_targets: Vec<Cell>,
}

impl Opening {
    pub fn new(board: &Board, side: Side, approaches: &Approaches) -> Opening {
        let grid = board.grid();
        let hostile = || {
            let forces = board.roster.forces_of(side.enemy()).filter(|(_, force)| force.opens());
            forces.map(|(force, _)| usize::from(force))
        };
        let hostile_cells = hostile().flat_map(|force| &approaches.starts[force]);
        let strength = |place: u16| {
            let listed = board.place(place);
            let starts = &approaches.to(board, place).starts;
            let hexes = super::mean(hostile().map(|force| listed.distance.at(starts[force]).into()));
            4 * hexes.min(10) + 6 * board.ground(listed.centre).cover as i32
        };
        let mut opening = Opening {
            grounds: Vec::new(),
            ground_of: vec![Vec::new(); board.roster.forces.len()],
            roads_commanded: roads_commanded(board),
            to_enemy: Field::new(grid, hostile_cells.map(|&cell| (cell, 0)), |_, _| Some(1)),
            strength: board.places.numbers().map(strength).collect(),
            fields_of_fire: Vec::new(),
            mines: Vec::new(),
            rocket_targets: rocket_targets(board, side, &approaches.starts),
        };
        opening.share_out_grounds(board, side);
        let objectives = board.places.named.iter().filter(|place| place.kind == PlaceKind::Objective);
        opening.fields_of_fire = objectives.map(|place| opening.field_of_fire(board, place)).collect();
        let needed = roads_needed(board, side, approaches);
        opening.mines =
            board.places.named.iter().map(|place| opening.minefields(board, side, place, &needed)).collect();
        opening
    }

    /// Hexes from the nearest enemy set-up hex.
    pub fn depth(&self, cell: Cell) -> i32 {
        self.to_enemy.at(cell).min(100).into()
    }

    fn share_out_grounds(&mut self, board: &Board, side: Side) {
        let mut owners: Vec<(&Force, Option<u16>)> = Vec::new();
        for (number, force) in board.roster.forces_of(side) {
            let free = || force.units().filter(|id| board.roster.postings[id.index()].start == Start::Free);
            if free().next().is_none() {
                continue;
            }
            for choice in 0..force.areas.len().max(1) {
                let area = force.areas.get(choice).copied();
                let is_same = |&(other, its_area): &(&Force, Option<u16>)| {
                    its_area == area && other.reserve == force.reserve && other.zone == force.zone
                };
                let ground = owners.iter().position(is_same).unwrap_or(owners.len());
                if ground == owners.len() {
                    let cells = force.zone.iter().filter(|&cell| board.is_in_area(area, cell)).collect();
                    self.grounds.push(SetUpGround { cells, area, examples: [None; 4] });
                    owners.push((force, area));
                }
                for id in free() {
                    self.grounds[ground].examples[Role::of(board.counter(id)) as usize].get_or_insert(id);
                }
                self.ground_of[usize::from(number)].push(ground);
            }
        }
    }

    fn field_of_fire(&self, board: &Board, place: &Place) -> Vec<u8> {
        let grid = board.grid();
        let is_way_in = |&cell: &Cell| {
            place.distance.at(cell) <= CLOSE_FIRE.into()
                && self.depth(cell) <= self.depth(place.centre)
                && !board.ground(cell).is_sunken()
        };
        let mut seen = vec![0u8; grid.size()];
        for way in grid.cells().filter(is_way_in) {
            for post in grid
                .disk(grid.hex(way), CLOSE_FIRE)
                .filter(|&post| post != way && board.sight.joins(grid, post, way))
            {
                seen[post.index()] = seen[post.index()].saturating_add(1);
            }
        }
        seen
    }

    /// On a road just before a place, but not on one that is `needed`.
    fn minefields(&self, board: &Board, side: Side, place: &Place, needed: &CellSet) -> Ranked {
        let count = usize::from(board.armies[side].minefields);
        let nearest = u16::from(place.kind == PlaceKind::Objective);
        let is_possible = |&cell: &Cell| {
            count > 0
                && (nearest..=6).contains(&place.distance.at(cell))
                && board.terrain.is_own_ground(side, cell)
        };
        ranked(board.grid().cells().filter(is_possible), 3 + count, |cell| {
            8 * i32::from(board.ground(cell).roads != 0)
                - 20 * i32::from(needed.contains(cell))
                - 4 * i32::from(place.distance.at(cell).abs_diff(2))
                - 2 * self.depth(cell)
        })
    }
}

fn roads_commanded(board: &Board) -> Vec<u8> {
    let grid = board.grid();
    let roads = Presence::of(grid, grid.cells().filter(|&cell| board.ground(cell).roads != 0));
    let mut commanded = vec![0; grid.size()];
    for cell in grid.cells() {
        let reach = if board.ground(cell).is_sunken() { 1 } else { 4 };
        commanded[cell.index()] = board.sight.table.seen(cell, reach, &roads).count().min(255) as u8;
    }
    commanded
}

/// The roads by which a side's reinforcements will drive to any objective or zone.
fn roads_needed(board: &Board, side: Side, approaches: &Approaches) -> CellSet {
    let mut needed = CellSet::new(board.grid());
    for (_, force) in
        board.roster.forces_of(side).filter(|(_, force)| force.all_vehicles && force.arrives > 0)
    {
        let leader = force.units().next().map(|id| board.counter(id));
        let Some(leader) = leader.filter(|counter| counter.drive > 0) else { continue };
        for place in board.places.numbers() {
            let way = approaches.to(board, place).drive(leader.traction);
            force
                .zone
                .iter()
                .flat_map(|door| way.trace(board.grid(), door))
                .for_each(|cell| needed.insert(cell));
        }
    }
    needed
}

/// The aiming points whose scatter promises most enemy hexes and fewest of our own.
fn rocket_targets(board: &Board, side: Side, starts: &[Vec<Cell>]) -> Vec<Cell> {
    let Some(rockets) = board.armies[side].preparation.as_ref().and_then(|prep| prep.rockets.as_ref()) else {
        return Vec::new();
    };
    let grid = board.grid();
    let mut stake = vec![0; grid.size()];
    for (force, cells) in board.roster.forces.iter().zip(starts).filter(|(force, _)| force.opens()) {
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
