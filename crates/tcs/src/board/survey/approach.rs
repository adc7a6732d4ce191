//! How a side's forces would come at each place.

use super::route::Route;
use crate::board::{Board, ByPlace, Force, Means, Start};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// Vehicles can help at a place if a road takes them this near.
const ROAD_WITHIN: u16 = 6;

#[derive(Debug)]
pub struct Approach {
    /// By means of driving. There is none for a means that the side does not have.
    drives: [Option<Route>; 3],
    /// By force, of either side: the nearest hex at which it can start.
    pub starts: Vec<Cell>,
    /// By force: whether the roads from where it starts lead near the place. Feet go anywhere.
    pub has_road: Vec<bool>,
    /// How far off the side's infantry starts, on average.
    pub remoteness: i32,
}

impl Approach {
    /// For a means that some unit of the side drives by.
    #[inline]
    pub fn drive(&self, means: Means) -> &Route {
        self.drives[means as usize - Means::Track as usize].as_ref().expect("the side drives by this means")
    }

    fn leads_near(&self, board: &Board, force: &Force, place: u16) -> bool {
        let Some(first) =
            force.units().next().filter(|&id| force.all_vehicles && board.counter(id).drive > 0)
        else {
            return true;
        };
        let means = board.counter(first).traction;
        let distance = &board.place(place).distance;
        let leads =
            |start| self.drive(means).trace(board.grid(), start).any(|cell| distance.at(cell) <= ROAD_WITHIN);
        match board.roster.postings[first.index()].start {
            Start::At(cell) => leads(cell),
            _ => force.zone.iter().filter(|&cell| board.ground(cell).is_drivable(means)).any(leads),
        }
    }
}

#[derive(Debug)]
pub struct Approaches {
    side: Side,
    /// By force, of either side: where its units stand or may stand at the start, or enter.
    pub starts: Vec<Vec<Cell>>,
    by_place: ByPlace<Approach>,
}

impl Approaches {
    pub fn new(board: &Board, side: Side) -> Approaches {
        let starts = |force: &Force| {
            let printed = force.units().map(|id| board.roster.postings[id.index()].start.printed());
            printed.collect::<Option<_>>().unwrap_or_else(|| force.zone.iter().collect())
        };
        Approaches {
            side,
            starts: board.roster.forces.iter().map(starts).collect(),
            by_place: ByPlace::new(board.places.count()),
        }
    }

    #[inline]
    pub fn to(&self, board: &Board, place: u16) -> &Approach {
        self.by_place.get(place, || self.work_out(board, place))
    }

    fn work_out(&self, board: &Board, place: u16) -> Approach {
        let side = self.side;
        let listed = board.place(place);
        let drive = |means| Route::new(board, means, board.drive(place, side, means).clone());
        let nearest = |cells: &Vec<Cell>| cells.iter().copied().min_by_key(|&cell| listed.distance.at(cell));
        let starts: Vec<Cell> =
            self.starts.iter().map(|cells| nearest(cells).unwrap_or(listed.centre)).collect();
        let infantry =
            board.roster.forces_of(side).filter(|(_, force)| force.platoons > 0 && force.orders_from == 0);
        let hexes = infantry.map(|(force, _)| i32::from(listed.distance.at(starts[usize::from(force)])));
        let mut approach = Approach {
            drives: Means::DRIVING.map(|means| board.drives_by(side, means).then(|| drive(means))),
            remoteness: super::mean(hexes),
            has_road: Vec::new(),
            starts,
        };
        let has_road = |force: &Force| force.side != side || approach.leads_near(board, force, place);
        approach.has_road = board.roster.forces.iter().map(has_road).collect();
        approach
    }
}
