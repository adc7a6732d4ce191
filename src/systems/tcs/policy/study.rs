//! What a heuristic policy works out once from the board: routes, good hexes, and its plan.

use super::doctrine::{Doctrine, PolicyFile};
use super::odds::Odds;
use super::posts::Posts;
use super::route::Route;
use crate::engine::Side;
use crate::hex::{Cell, Field, Nearby};
use crate::input::{Result, find};
use crate::systems::tcs::board::{Board, Means, PROHIBITED, UnitId};
use crate::systems::tcs::spec::{Class, Name};
use crate::systems::tcs::state::Sheet;
use std::ops::Range;

/// One hex of an objective, and the ways to it.
#[derive(Debug)]
pub struct Goal {
    pub cell: Cell,
    pub objective: u8,
    /// On foot, by the route that hides best for its length.
    pub foot: Route,
    /// By track and by wheel, to a road hex from which to fire on it.
    drive: [Route; 2],
}

impl Goal {
    #[inline]
    pub fn route(&self, means: Means) -> &Route {
        match means {
            Means::Foot | Means::FootOnRoad => &self.foot,
            Means::Track => &self.drive[0],
            Means::Wheel => &self.drive[1],
        }
    }
}

#[derive(Debug)]
pub struct Study {
    pub side: Side,
    pub doctrine: Doctrine,
    pub odds: Odds,
    pub goals: Vec<Goal>,
    /// By objective: its places among the goals.
    pub goals_of: Vec<Range<usize>>,
    /// By cell: 4 on an objective, and one less for each hex from the nearest.
    pub importance: Vec<u8>,
    /// By force: the objectives that the file's plan gives it.
    pub plans: Vec<Option<Vec<u8>>>,
    /// By objective: itself, and then always the nearest not yet listed.
    pub tours: Vec<Vec<u8>>,
    /// By defence area.
    pub ways_home: Vec<Route>,
    pub mortars: Vec<UnitId>,
    /// The heaviest first.
    pub batteries: Vec<u8>,
    pub posts: Posts,
}

impl Study {
    pub fn new(file: &PolicyFile, scenario: &str, board: &Board, side: Side) -> Result<Study> {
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

        let (mut goals, mut goals_of) = (Vec::new(), Vec::new());
        for (objective, listed) in board.victory.objectives.iter().enumerate() {
            goals_of.push(goals.len()..goals.len() + listed.cells.len());
            goals.extend(
                listed.cells.iter().map(|&cell| goal(board, side, cell, objective as u8, movement.exposure)),
            );
        }
        let nearest = Field::new(board.grid(), goals.iter().map(|goal| (goal.cell, 0)), |_, _| Some(1));
        let army = &board.armies[side];
        let mut batteries: Vec<u8> = (0..army.batteries.len() as u8).collect();
        batteries.sort_by_key(|&battery| std::cmp::Reverse(army.batteries[usize::from(battery)].shell.good));
        Ok(Study {
            importance: (0..board.grid().size())
                .map(|cell| 4 - nearest.at(Cell(cell as u16)).min(4) as u8)
                .collect(),
            plans: plans(file, scenario, board)?,
            tours: (0..goals_of.len()).map(|first| tour(board, first)).collect(),
            ways_home: board
                .roster
                .areas
                .iter()
                .map(|area| Route::new(board, Means::Foot, area.distance.clone()))
                .collect(),
            mortars: board
                .roster
                .units(side)
                .filter(|&id| board.counter(id).class == Class::Mortar)
                .collect(),
            posts: Posts::new(
                board,
                side,
                &doctrine.set_up,
                &goals_of.iter().map(|of| &goals[of.start]).collect::<Vec<_>>(),
            ),
            odds: Odds::new(&board.charts),
            side,
            doctrine,
            goals,
            goals_of,
            batteries,
        })
    }

    /// Whether this side has the objectives to take.
    #[inline]
    pub fn attacks(&self) -> bool {
        self.side == Side::First
    }
}

fn goal(board: &Board, side: Side, cell: Cell, objective: u8, exposure: u8) -> Goal {
    let grid = board.grid();
    let cost = |means, from: Cell, dir| {
        let (cost, next) = (board.ground(from).cost(means, dir), board.ground(grid.step(from, dir)));
        (cost != PROHIBITED && next.open_to(side) && !next.fatal_to(side)).then_some(u16::from(cost))
    };
    let foot = Field::new(grid, [(cell, 0)], |from, dir| {
        let next = board.ground(grid.step(from, dir));
        let shown = if next.is_sunken() { 0 } else { 2 - u16::from(next.cover.shelters()) };
        cost(Means::Foot, from, dir).map(|cost| cost + shown * u16::from(exposure))
    });
    let firing_posts = || {
        let usable = |&post: &Cell| board.ground(post).roads != 0 || !board.rulings.vehicles_road_bound;
        grid.cells().filter(usable).map(|post| {
            let range = grid.distance(post, cell);
            let sees = range <= 1
                || range <= board.schedule.best_visibility.into()
                    && board.sight.table.sees(post, grid.hex(cell) - grid.hex(post));
            (post, range.max(1) as u16 * 40 + if sees { 0 } else { 80 })
        })
    };
    let drive = [Means::Track, Means::Wheel].map(|means| {
        Route::new(board, means, Field::new(grid, firing_posts(), |from, dir| cost(means, from, dir)))
    });
    Goal { cell, objective, foot: Route::new(board, Means::Foot, foot), drive }
}

fn tour(board: &Board, first: usize) -> Vec<u8> {
    let (objectives, mut tour, mut next) = (&board.victory.objectives, Vec::new(), Some(first));
    while let Some(at) = next.filter(|_| tour.len() < Sheet::MOST_GOALS) {
        tour.push(at as u8);
        let rest = (0..objectives.len()).filter(|&other| !tour.contains(&(other as u8)));
        next = rest
            .min_by_key(|&other| board.grid().distance(objectives[at].cells[0], objectives[other].cells[0]));
    }
    tour
}

/// A force's own entry in the plan comes before its formation's.
fn plans(file: &PolicyFile, scenario: &str, board: &Board) -> Result<Vec<Option<Vec<u8>>>> {
    let (roster, objectives) = (&board.roster, &board.victory.objectives);
    let mut plans = vec![None; roster.forces.len()];
    let Some(plan) = file.plan(scenario) else {
        return Ok(plans);
    };
    for (id, names) in plan.iter() {
        let ids = roster
            .forces
            .iter()
            .map(|force| &force.id)
            .chain(roster.formations.iter().map(|formation| &formation.id));
        let named = find("force or formation", id, ids).map_err(|error| error.or_at(&names.place))?;
        names.place.require(names.len() <= Sheet::MOST_GOALS, "a force may have at most 16 objectives")?;
        let goal = |name: &Name| name.among("objective", objectives.iter().map(|o| &o.label.id));
        let goals: Vec<u8> = names.iter().map(|name| Ok(goal(name)? as u8)).collect::<Result<_>>()?;
        for (number, (force, plan)) in roster.forces.iter().zip(&mut plans).enumerate() {
            let formation =
                force.units.clone().next().map(|unit| usize::from(board.counter(UnitId(unit)).formation));
            if number == named
                || plan.is_none()
                    && formation.is_some_and(|formation| formation + roster.forces.len() == named)
            {
                *plan = Some(goals.clone());
            }
        }
    }
    Ok(plans)
}
