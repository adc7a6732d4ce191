//! What the ground and the order of battle mean for one side. It depends on no policy, so all players share it.

mod approach;
mod opening;
mod route;
mod shelter;

pub use approach::Approach;
pub use opening::{Ranked, Role, any_like, ranked};
pub use route::{Goal, Route, Turning, Walks};

use super::victory::{Objective, Victory};
use super::{Board, Force, PlaceKind, UnitId};
use crate::spec::Class;
use approach::Approaches;
use opening::Opening;
use sandtable_core::{Level, Side};
use sandtable_geometry::hex::{Cell, Field};
use shelter::Shelter;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// The enemy is around a place when it is within so many hexes.
const AROUND: u16 = 2;
/// Each has a bit.
pub const MOST_WATCHED: usize = 64;
/// The most sets of ways on foot that are kept for later players.
const WALKS_KEPT: usize = 16;

#[derive(Debug)]
pub struct Survey {
    side: Side,
    /// It has objectives to take, and does not start with most of them.
    pub attacks: bool,
    pub approaches: Approaches,
    pub opening: Opening,
    pub shelter: Shelter,
    /// By cell: 4 on an objective, one less for each hex from the nearest, and at least 1 where the
    /// enemy's losses score.
    pub importance: Vec<u8>,
    /// The objectives and the defence areas, up to 64. Those that this side might attack come first.
    pub watched: Vec<u16>,
    pub targets: Vec<u16>,
    /// By cell: a bit for each watched place that it is in or around.
    pub near_places: Vec<u64>,
    /// The place through which this side can leave the map.
    pub exit: Option<u16>,
    /// By defence area: its objectives, and the count that its battalion's losses go to.
    pub objectives_in: Vec<Vec<u16>>,
    pub count_of_area: Vec<Option<usize>>,
    /// By force: its steps at the start.
    pub full_strength: Vec<u32>,
    /// The remoteness of the farthest objective.
    pub farthest: i32,
    /// Whether it has forces that are given their first orders during play, and are not options.
    pub reinforced: bool,
    pub own_losses_score: bool,
    /// Its forces, the strongest first, in an order that does not depend on the files.
    pub forces: Vec<u16>,
    /// Its units by class, and then in that order.
    pub units: Vec<UnitId>,
    /// By objective: whether the game is won or lost at the others, whoever has it.
    pub is_spare: Vec<bool>,
    pub has_tanks: bool,
    pub platoons: Vec<UnitId>,
    pub mortars: Vec<UnitId>,
    /// The heaviest first.
    pub batteries: Vec<u8>,
    /// The latest first.
    walks: Mutex<VecDeque<Arc<Walks>>>,
}

impl Survey {
    pub fn new(board: &Board, side: Side) -> Survey {
        let army = &board.armies[side];
        let roster = &board.roster;
        let approaches = Approaches::new(board, side);
        let objectives = || 0..board.victory.objectives.len() as u16;
        let areas = || 0..roster.areas.len() as u16;
        let areas_of =
            |side| roster.areas.iter().filter(move |area| area.side == side).map(|area| area.place);
        let garrisons = areas_of(side.enemy()).filter(|_| losses_score(board, side.enemy()));
        let attacks = board.role(side) == Side::First;
        let mut targets: Vec<u16> = objectives().chain(garrisons).take(MOST_WATCHED).collect();
        if targets.is_empty() && attacks {
            targets = camps(board, side.enemy());
        }
        let own_areas = areas_of(side).filter(|place| !targets.contains(place));
        let watched: Vec<u16> = targets.iter().copied().chain(own_areas).take(MOST_WATCHED).collect();
        let near = |cell: Cell| {
            let is_near = watched.iter().map(|&place| board.place(place).distance.at(cell) <= AROUND);
            is_near.rev().fold(0, |bits, is_near| bits << 1 | u64::from(is_near))
        };
        let objectives_in = |area: u16| {
            let is_inside = |&cell: &Cell| board.is_in_area(Some(area), cell);
            objectives().filter(|&place| board.place(place).cells.iter().any(is_inside)).collect()
        };
        let count_of = |area: u16| {
            let mut units = roster.forces.iter().filter(|force| force.areas == [area]).flat_map(Force::units);
            units.find_map(|id| board.scoring.stakes[id.index()]).map(|stake| usize::from(stake.count))
        };
        let mut forces: Vec<u16> = roster.forces_of(side).map(|(force, _)| force).collect();
        forces.sort_by_key(|&force| (Reverse(roster.steps_of(board.force(force))), &board.force(force).id));
        let mut units: Vec<UnitId> = forces.iter().flat_map(|&force| board.force(force).units()).collect();
        units.sort_by_key(|&id| {
            (board.counter(id).class as u8, Reverse((board.counter(id).gun, board.counter(id).fire)))
        });
        let of_class = |class| -> Vec<UnitId> {
            units.iter().copied().filter(|&id| board.counter(id).class == class).collect()
        };
        let is_option = |force: u16| board.scoring.extras.iter().any(|extra| extra.forces.contains(&force));
        let mut batteries: Vec<u8> = (0..army.batteries.len() as u8).collect();
        batteries.sort_by_key(|&battery| Reverse(army.batteries[usize::from(battery)].shell.good));
        Survey {
            side,
            attacks,
            opening: Opening::new(board, side, &approaches),
            shelter: Shelter::new(board, side),
            importance: importance(board, side),
            near_places: (0..board.grid().size()).map(|cell| near(Cell(cell as u16))).collect(),
            exit: board.scoring.exit.as_ref().map(|exit| exit.place).filter(|_| side == Side::First),
            objectives_in: areas().map(objectives_in).collect(),
            count_of_area: areas().map(count_of).collect(),
            full_strength: roster.forces.iter().map(|force| roster.steps_of(force)).collect(),
            farthest: objectives().map(|place| approaches.to(board, place).remoteness).max().unwrap_or(0),
            reinforced: roster
                .forces_of(side)
                .any(|(number, force)| force.orders_from > 0 && !is_option(number)),
            own_losses_score: losses_score(board, side),
            platoons: of_class(Class::Infantry),
            mortars: of_class(Class::Mortar),
            has_tanks: of_class(Class::Tank).iter().any(|&id| board.force_of(id).opens()),
            is_spare: spare_objectives(board),
            walks: Mutex::default(),
            forces,
            units,
            approaches,
            watched,
            targets,
            batteries,
        }
    }

    /// The ways on foot for a price on being seen. The last few are kept, since a search tries each many times.
    pub fn walks(&self, board: &Board, exposure: u8) -> Arc<Walks> {
        let kept = || self.walks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(walks) = kept().iter().find(|walks| walks.exposure == exposure) {
            return Arc::clone(walks);
        }
        let walks = Arc::new(Walks::new(board, self.side, exposure));
        let mut kept = kept();
        kept.push_front(Arc::clone(&walks));
        kept.truncate(WALKS_KEPT);
        walks
    }

    /// The watched places that a hex is in or around.
    #[inline]
    pub fn places_near(&self, cell: Cell) -> impl Iterator<Item = u16> {
        let mut bits = self.near_places[cell.index()];
        std::iter::from_fn(move || {
            let place = self.watched.get(bits.trailing_zeros() as usize).copied();
            bits &= bits.wrapping_sub(1);
            place
        })
    }
}

/// Rounded down, and 0 of nothing.
fn mean(values: impl Iterator<Item = i32> + Clone) -> i32 {
    values.clone().sum::<i32>() / values.count().max(1) as i32
}

fn losses_score(board: &Board, side: Side) -> bool {
    board.scoring.counts.iter().any(|count| count.side == side && !count.bands.is_empty())
}

/// Where objectives alone score, at the end, and those that the first side cannot win without are enough for it.
fn spare_objectives(board: &Board) -> Vec<bool> {
    let Victory { objectives, levels, terms } = &board.victory;
    let is_plain = board.scoring.exit.is_none()
        && !Side::BOTH.into_iter().any(|side| losses_score(board, side))
        && terms.sudden.is_empty()
        && terms.prizes.iter().all(|prize| prize.each_turn == [0; 2]);
    let winner = |total: i32| levels[Level::place_of(levels, total)].winner;
    let vp = terms.vp();
    let is_needed = |objective: &&Objective| winner(vp.most - objective.vp) == Some(Side::Second);
    let with_needed =
        vp.least + objectives.iter().filter(is_needed).map(|objective| objective.vp).sum::<i32>();
    let are_enough =
        is_plain && winner(vp.least) == Some(Side::Second) && winner(with_needed) == Some(Side::First);
    objectives.iter().map(|objective| are_enough && !is_needed(&objective)).collect()
}

/// Hexes, as places, around which lies all the ground that a side's units may start on.
fn camps(board: &Board, side: Side) -> Vec<u16> {
    let printed =
        board.roster.units(side).filter_map(|unit| board.roster.postings[unit.index()].start.printed());
    let zones = board.roster.forces_of(side).flat_map(|(_, force)| force.zone.iter());
    let mut camps: Vec<Cell> = Vec::new();
    for cell in printed.chain(zones) {
        if camps.len() < MOST_WATCHED
            && camps.iter().all(|&camp| board.grid().distance(camp, cell) > AROUND.into())
        {
            camps.push(cell);
        }
    }
    camps.into_iter().map(|cell| board.places.of_hex(cell)).collect()
}

fn importance(board: &Board, side: Side) -> Vec<u8> {
    let objectives = board.places.named.iter().filter(|place| place.kind == PlaceKind::Objective);
    let nearest =
        Field::new(board.grid(), objectives.flat_map(|place| &place.cells).map(|&cell| (cell, 0)), |_, _| {
            Some(1)
        });
    let least = u8::from(board.role(side) == Side::First && losses_score(board, side.enemy()));
    (0..board.grid().size()).map(|cell| (4 - nearest.at(Cell(cell as u16)).min(4) as u8).max(least)).collect()
}
