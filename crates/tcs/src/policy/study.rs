//! What a heuristic policy works out once from the board: routes, good hexes, and its plan.

use super::doctrine::{Doctrine, PolicyFile};
use super::odds::Odds;
use super::plan::PlannedSheet;
use super::posts::Posts;
use super::route::{Goal, Routes};
use crate::board::{Board, Force, Light, PlaceKind, SHEET_PLACES, Start, UnitId};
use crate::orders::Shell;
use crate::spec::Class;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Field, Nearby};
use sandtable_input::Result;

/// The enemy is around a place when it is within so many hexes.
const AROUND: u16 = 2;
/// Vehicles can help at a place if a road takes them this near.
const ROAD_WITHIN: u16 = 6;

#[derive(Debug)]
pub struct Study {
    pub side: Side,
    pub doctrine: Doctrine,
    pub plan: Vec<PlannedSheet>,
    pub odds: Odds,
    pub routes: Routes,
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
    /// By force: its steps at the start, and by place whether it can get there.
    pub full_strength: Vec<u32>,
    pub has_road: Vec<Vec<bool>>,
    /// By place: how much nearer its infantry starts, on average, than to the farthest objective.
    pub handiness: Vec<i32>,
    /// Whether it has forces that are given their first orders during play, and are not options.
    pub reinforced: bool,
    pub own_losses_score: bool,
    pub platoons: Vec<UnitId>,
    pub mortars: Vec<UnitId>,
    /// The heaviest first.
    pub batteries: Vec<u8>,
    /// By turn, then calibre: the high explosive to keep for later.
    pub shells_kept: Vec<Vec<u32>>,
    pub posts: Posts,
}

impl Study {
    pub fn new(file: &PolicyFile, plan: Vec<PlannedSheet>, board: &Board, side: Side) -> Result<Study> {
        let (section, doctrine) = [("attack", &file.attack), ("defence", &file.defence)][side];
        let missing = || {
            file.kind
                .place
                .error(format!("this side needs an `{section}` table"))
                .help("add `include = \"best\"`")
        };
        let doctrine = doctrine.clone().ok_or_else(missing)?;
        let movement = &doctrine.movement;
        let stand_offs = [
            &movement.stand_off,
            &movement.weapons_stand_off,
            &movement.guns_stand_off,
            &movement.vehicles_stand_off,
        ];
        for ring in stand_offs.into_iter().chain([&movement.deploy_range]) {
            ring.within(1, Nearby::FARTHEST)?;
        }
        doctrine.set_up.choices.within(1, 64)?;
        doctrine.assault.platoons.within(1, 6)?;

        doctrine.command.places.within(1, SHEET_PLACES as u8)?;
        doctrine.command.fails_at.within(1, 100)?;

        let army = &board.armies[side];
        let roster = &board.roster;
        let routes = Routes::new(board, side, movement.exposure);
        let mut batteries: Vec<u8> = (0..army.batteries.len() as u8).collect();
        batteries.sort_by_key(|&battery| std::cmp::Reverse(army.batteries[usize::from(battery)].shell.good));
        let objectives = || 0..board.victory.objectives.len() as u16;
        let areas_of =
            |side| roster.areas.iter().filter(move |area| area.side == side).map(|area| area.place);
        let targets: Vec<u16> = objectives()
            .chain(areas_of(side.enemy()).filter(|_| losses_score(board, side.enemy())))
            .take(64)
            .collect();
        let watched: Vec<u16> = targets
            .iter()
            .copied()
            .chain(areas_of(side).filter(|place| !targets.contains(place)))
            .take(64)
            .collect();
        let near = |cell: Cell| {
            watched
                .iter()
                .rev()
                .fold(0, |bits, &place| bits << 1 | u64::from(board.place(place).distance.at(cell) <= AROUND))
        };
        let inside = |area: u16| {
            objectives()
                .filter(|&place| {
                    board.place(place).cells.iter().any(|&cell| board.area(area).distance.at(cell) == 0)
                })
                .collect()
        };
        let count_of = |area: u16| {
            let units = roster.forces.iter().filter(|force| force.areas == [area]).flat_map(Force::units);
            units
                .filter_map(|id| board.scoring.stakes[id.index()])
                .map(|stake| usize::from(stake.count))
                .next()
        };
        let of_class = |class| roster.units(side).filter(|&id| board.counter(id).class == class).collect();
        let is_option = |force: u16| board.scoring.extras.iter().any(|extra| extra.forces.contains(&force));
        let posts = Posts::new(board, side, &doctrine.set_up, &routes);
        Ok(Study {
            handiness: handiness(board, side, &posts),
            importance: importance(board, side),
            near_places: (0..board.grid().size()).map(|cell| near(Cell(cell as u16))).collect(),
            exit: board.scoring.exit.as_ref().map(|exit| exit.place).filter(|_| side == Side::First),
            objectives_in: (0..roster.areas.len() as u16).map(inside).collect(),
            count_of_area: (0..roster.areas.len() as u16).map(count_of).collect(),
            full_strength: roster
                .forces
                .iter()
                .map(|force| force.units().map(|id| u32::from(roster.postings[id.index()].steps)).sum())
                .collect(),
            has_road: roster.forces.iter().map(|force| roads(board, side, force, &routes)).collect(),
            reinforced: roster
                .forces_of(side)
                .any(|(number, force)| force.orders_from > 0 && !is_option(number)),
            own_losses_score: losses_score(board, side),
            platoons: of_class(Class::Infantry),
            mortars: of_class(Class::Mortar),
            shells_kept: shells_kept(board, side, &doctrine),
            posts,
            odds: Odds::new(&board.charts),
            side,
            doctrine,
            plan,
            routes,
            watched,
            targets,
            batteries,
        })
    }

    /// Whether this side has the objectives to take.
    #[inline]
    pub fn attacks(&self) -> bool {
        self.side == Side::First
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

    /// Each hex of each objective.
    #[inline]
    pub fn objective_hexes(&self) -> &[Goal] {
        self.routes.objective_hexes()
    }
}

fn losses_score(board: &Board, side: Side) -> bool {
    board.scoring.counts.iter().any(|count| count.side == side && !count.bands.is_empty())
}

fn importance(board: &Board, side: Side) -> Vec<u8> {
    let objectives = board.places.iter().filter(|place| place.kind == PlaceKind::Objective);
    let nearest =
        Field::new(board.grid(), objectives.flat_map(|place| &place.cells).map(|&cell| (cell, 0)), |_, _| {
            Some(1)
        });
    let least = u8::from(side == Side::First && losses_score(board, side.enemy()));
    (0..board.grid().size()).map(|cell| (4 - nearest.at(Cell(cell as u16)).min(4) as u8).max(least)).collect()
}

fn handiness(board: &Board, side: Side, posts: &Posts) -> Vec<i32> {
    let infantry =
        || board.roster.forces_of(side).filter(|(_, force)| force.platoons > 0 && force.orders_from == 0);
    let remoteness = board.places.iter().enumerate().map(|(at, place)| {
        let hexes =
            infantry().map(|(force, _)| i32::from(place.distance.at(posts.starts[usize::from(force)][at])));
        hexes.sum::<i32>() / infantry().count().max(1) as i32
    });
    let farthest = remoteness.clone().take(board.victory.objectives.len()).max().unwrap_or(0);
    remoteness.map(|hexes| (farthest - hexes).max(0)).collect()
}

/// By place: whether the roads from where a force starts lead near it. Feet go anywhere.
fn roads(board: &Board, side: Side, force: &Force, routes: &Routes) -> Vec<bool> {
    let Some(first) = force
        .units()
        .next()
        .filter(|&id| force.all_vehicles && force.side == side && board.counter(id).drive > 0)
    else {
        return vec![true; board.places.len()];
    };
    let grid = board.grid();
    let means = board.counter(first).traction;
    let starts: Vec<Cell> = match board.roster.postings[first.index()].start {
        Start::At(cell) => vec![cell],
        _ => force.zone.iter().filter(|&cell| board.ground(cell).is_drivable(means)).collect(),
    };
    let leads_near = |place: u16| {
        let way = routes.drive(place, means);
        let distance = &board.place(place).distance;
        starts.iter().any(|&start| way.trace(grid, start).any(|cell| distance.at(cell) <= ROAD_WITHIN))
    };
    (0..board.places.len() as u16).map(leads_near).collect()
}

/// It spends at `haste` percent of an even rate, but at night keeps a share for the daylight.
fn shells_kept(board: &Board, side: Side, doctrine: &Doctrine) -> Vec<Vec<u32>> {
    let army = &board.armies[side];
    let turns = &board.schedule.turns;
    let last = u32::from(board.schedule.last_turn());
    let kept = |turn: u32, calibre: usize| {
        let all = army.rounds(calibre, Shell::He.stock());
        let stock = Shell::He.stock();
        let by_haste = all * (100 - (u32::from(doctrine.artillery.haste) * turn / last).min(100)) / 100;
        let days = turns[turn as usize..].iter().filter(|later| later.light != Light::Night).count() as u32;
        let is_night = turns[turn as usize].light == Light::Night;
        let for_day =
            u32::from(is_night) * all * days / last * u32::from(doctrine.artillery.for_daylight) / 100;
        let to_come = army.rounds_after(turn as u16, calibre, stock);
        if turn < last { by_haste.max(for_day).saturating_sub(to_come) } else { 0 }
    };
    (0..=last).map(|turn| (0..army.ammunition.len()).map(|calibre| kept(turn, calibre)).collect()).collect()
}
