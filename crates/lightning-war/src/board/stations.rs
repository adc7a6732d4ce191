//! The points at which a side's units are likely to stand, and the marches between them, worked out before play.

use super::lookouts::mesh;
use super::{Board, Force, Unit, UnitInfo};
use crate::spec::{Cover, Exposure};
use sandtable_core::Side;
use sandtable_geometry::plane::{PackedPoint, Point};

/// Any more of a side's are worked out as they are made.
const MOST_STRIDES: usize = 1024;

/// A point that is listed before play: one for a post, or where a unit starts or ends a turn's march along its route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Station(u16);

impl Station {
    /// Any other point.
    pub const NONE: Station = Station(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a point of the table is to a unit that stands there, unless it is on fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    pub at: Point,
    pub station: Station,
    /// A vehicle's is its armour. In the open, that of men is `Standing`.
    pub cover: Exposure,
    /// The percentage that it takes off a move.
    pub slowed: u8,
    /// On the report's map.
    pub site: u32,
}

impl Footing {
    #[inline]
    pub fn new(board: &Board, unit: &UnitInfo, at: Point) -> Footing {
        let terrain = board.ground.terrain_at(at);
        let cover = match terrain.cover {
            Some(Cover::Woods) => Exposure::Woods,
            Some(Cover::Building) => Exposure::Building,
            None => Exposure::Standing,
        };
        let site = board.ground.table.site(at) as u32;
        Footing {
            at,
            station: Station::NONE,
            cover: unit.armour.unwrap_or(cover),
            slowed: terrain.slows.0 as u8,
            site,
        }
    }
}

/// A unit's move in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    pub to: Footing,
    pub step: PackedPoint,
    /// The site of the report's map that is at its middle.
    pub midway: u32,
    /// Whether it ends on the point that the unit was making for.
    pub arrives: bool,
}

impl Stride {
    /// `goal` is the point that the unit is making for, if it has one.
    #[inline]
    pub fn new(board: &Board, unit: &UnitInfo, from: Point, to: Point, goal: Option<Point>) -> Stride {
        Stride {
            to: Footing::new(board, unit, to),
            step: (to - from).into(),
            midway: board.ground.table.site((from + to).scaled(1, 2)) as u32,
            arrives: goal == Some(to),
        }
    }
}

/// One side's.
#[derive(Default)]
pub struct Stations {
    /// By station, up to the first post: the next move along the route.
    strides: Vec<Option<Stride>>,
    /// Every station but [`Station::NONE`], from west to east and then from south to north.
    points: Vec<(Point, Station)>,
    /// By unit, and then by place in its force's line.
    starts: Vec<Vec<Footing>>,
}

impl Stations {
    pub(super) fn new(board: &Board, side: Side) -> Stations {
        let army = &board.armies[side];
        let units = &army.troops.units;
        let mut stations = Stations { strides: vec![None], ..Stations::default() };
        for force in &army.troops.forces {
            for unit in force.units {
                let info = &units[unit];
                let is_like = |other: &UnitInfo| other.speed == info.speed && other.armour == info.armour;
                let like = force.units.filter(|other| is_like(&units[other])).lead();
                let starts = if like == unit {
                    board.line(side, force).map(|offset| stations.list(board, force, info, offset)).collect()
                } else {
                    stations.starts[like].clone()
                };
                stations.starts.push(starts);
            }
        }
        let posts = (stations.strides.len() as u16..).map(Station);
        stations.points.extend(mesh(army.zone).zip(posts));
        stations.points.sort_by_key(|(point, _)| (point.x, point.y));
        stations
    }

    /// Lists a march that nothing turns aside, as far as there is room, and gives its start.
    fn list(&mut self, board: &Board, force: &Force, info: &UnitInfo, offset: Point) -> Footing {
        let mut start = Footing::new(board, info, board.in_line(offset, force.route[0]));
        let most = MOST_STRIDES.min(self.strides.len() + usize::from(board.turns));
        if self.strides.len() >= most {
            return start;
        }
        start.station = Station(self.strides.len() as u16);
        self.points.push((start.at, start.station));
        let mut from = start;
        let mut leg = 1;
        while leg < force.route.len() && self.strides.len() < most {
            let goal = board.in_line(offset, force.route[leg]);
            let mut stride =
                Stride::new(board, info, from.at, from.at.towards(goal, info.reach(from.slowed)), Some(goal));
            stride.to.station = Station(from.station.0 + 1);
            self.strides.push(Some(stride));
            self.points.push((stride.to.at, stride.to.station));
            leg += usize::from(stride.arrives);
            from = stride.to;
        }
        self.strides.push(None);
        start
    }

    /// How many there are, with [`Station::NONE`].
    pub fn count(&self) -> usize {
        self.points.len() + 1
    }

    /// Where a unit of a force starts, if it has some place in the line.
    pub fn start(&self, unit: Unit, place: u8) -> Footing {
        self.starts[unit][usize::from(place)]
    }

    /// That of a unit of a force which is at a point on some leg of its route, if nothing has turned it aside.
    pub fn on_march(&self, unit: Unit, place: u8, leg: u8, at: Point) -> Option<Station> {
        let mut footing = self.start(unit, place);
        let mut reached = 1;
        while footing.at != at || reached != leg {
            let stride = self.stride(footing.station)?;
            footing = stride.to;
            reached += u8::from(stride.arrives);
        }
        Some(footing.station)
    }

    /// One that is at a point, for an observer or a crew that stands there.
    pub fn at(&self, point: Point) -> Station {
        let found = self.points.binary_search_by_key(&(point.x, point.y), |(other, _)| (other.x, other.y));
        found.map_or(Station::NONE, |found| self.points[found].1)
    }

    /// The move along its route that a unit makes from a station, if that is listed.
    #[inline]
    pub fn stride(&self, from: Station) -> Option<&Stride> {
        self.strides.get(from.index())?.as_ref()
    }
}
