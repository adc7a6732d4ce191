//! The table and its river: what can be seen across them, and what a move meets.

use super::screens::Screens;
use crate::spec::{Cover, Going, Spec, TerrainSpec};
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;
use sandtable_input::Tabletop;

/// The points of a move, from its start. It turns only at the ends of a bridge.
pub(crate) type Path = ArrayVec<Point, 4>;

pub(crate) struct Ground {
    pub table: Tabletop,
    pub river: Option<River>,
    /// Of each piece, and last of the ground between them.
    terrain: [TerrainSpec; 65],
    /// The river's. With none, the first side's is beyond the table.
    banks: [i32; 2],
    pub screens: Screens,
    slowing: Set<usize>,
    pub barring_vehicles: Set<usize>,
    pub buildings: Set<usize>,
    pub minefields: Set<usize>,
}

pub(crate) struct River {
    /// How far north each side's bank is. The banks themselves are dry.
    pub banks: [i32; 2],
    pub bridges: Vec<Bridge>,
}

#[derive(Clone, Copy)]
pub(crate) struct Bridge {
    /// Of its middle.
    pub east: i32,
    pub half_width: i32,
}

#[inline]
fn bank_of(banks: [i32; 2], point: Point) -> Option<Side> {
    if point.y <= banks[0] { Some(Side::First) } else { (point.y >= banks[1]).then_some(Side::Second) }
}

impl Bridge {
    /// Whether it spans the river so far east.
    #[inline]
    pub fn spans(self, east: i32) -> bool {
        (east - self.east).abs() <= self.half_width
    }
}

impl River {
    /// Where a bridge meets a side's bank.
    #[inline]
    pub fn end(&self, bridge: usize, side: Side) -> Point {
        Point::new(self.bridges[bridge].east, self.banks[side])
    }

    /// Whose bank a point is on. Between them it is nobody's.
    #[inline]
    pub fn bank_of(&self, point: Point) -> Option<Side> {
        bank_of(self.banks, point)
    }

    #[inline]
    pub fn bridge_at(&self, x: i32) -> Option<usize> {
        self.bridges.iter().position(|bridge| bridge.spans(x))
    }

    /// The way from one point to another, by `bridge` if one is given, as far as it is dry.
    #[inline(always)]
    fn route(&self, path: &mut Path, to: Point, bridge: Option<usize>) {
        let from = path[0];
        let there = self.bank_of(to);
        let Some(bank) = self.bank_of(from) else {
            // From a bridge, the way off is along it.
            let along = Point::new(from.x, to.y.clamp(self.banks[0], self.banks[1]));
            path.push(along);
            path.extend(there.map(|_| to));
            return;
        };
        match bridge {
            _ if there == Some(bank) => path.push(to),
            Some(bridge) => {
                let far = self.end(bridge, bank.enemy());
                path.extend([
                    self.end(bridge, bank),
                    Point::new(far.x, to.y.clamp(self.banks[0], self.banks[1])),
                ]);
                path.extend(there.map(|_| to));
            }
            None => {
                let step = (to - from).scaled((self.banks[bank] - from.y).abs(), (to.y - from.y).abs());
                path.push(Point::new(from.x + step.x, self.banks[bank]));
            }
        }
    }
}

impl Ground {
    pub(super) fn new(table: Tabletop, river: Option<River>, spec: &Spec) -> Ground {
        let kind = |kind: usize| &spec.terrain[kind].value;
        let screen = |piece: usize| Some((table.layers.rect(piece), kind(table.kinds[piece]).sight_depth?.0));
        Ground {
            banks: river.as_ref().map_or([i32::MAX; 2], |river| river.banks),
            river,
            terrain: std::array::from_fn(|piece| {
                *kind(table.kinds.get(piece).copied().unwrap_or(table.ground))
            }),
            screens: Screens::new(table.size, (0..table.kinds.len()).filter_map(screen)),
            slowing: table.pieces(|at| kind(at).going != Going::Open),
            barring_vehicles: table.pieces(|at| kind(at).stops_vehicles),
            buildings: table.pieces(|at| kind(at).is_building),
            minefields: table.pieces(|at| kind(at).mines.is_some()),
            table,
        }
    }

    /// With no river, all the table is the first side's bank.
    #[inline]
    pub fn bank_of(&self, point: Point) -> Option<Side> {
        bank_of(self.banks, point)
    }

    /// The piece at a point. The river lies over any.
    #[inline]
    pub fn piece_at(&self, point: Point) -> Option<usize> {
        self.bank_of(point).and_then(|_| self.table.layers.at(point))
    }

    /// `None` is the ground between the pieces.
    #[inline]
    pub fn terrain(&self, piece: Option<usize>) -> &TerrainSpec {
        &self.terrain[piece.map_or(64, |piece| piece % 64)]
    }

    /// The cover that a point has while nothing burns.
    pub fn cover_at(&self, point: Point) -> Cover {
        self.bank_of(point).map_or(Cover::Open, |_| self.terrain(self.piece_at(point)).cover)
    }

    /// Whether the terrain leaves a line of sight, which is the same both ways.
    pub fn is_clear(&self, a: Point, b: Point) -> bool {
        self.screens.eye(a).has_line_to(b)
    }

    /// The whole way over land to a point of the table.
    #[inline(always)]
    pub fn route(&self, from: Point, to: Point, bridge: Option<usize>) -> Path {
        let mut path = Path::new();
        path.push(from);
        match &self.river {
            Some(river) => river.route(&mut path, to, bridge),
            None => path.push(to),
        }
        path
    }

    /// Cuts a path short after `length`.
    #[inline]
    pub fn cut(path: &mut Path, mut length: i32) {
        for leg in 1..path.len() {
            let whole = path[leg - 1].distance(path[leg]);
            if whole > length {
                path[leg] = path[leg - 1] + (path[leg] - path[leg - 1]).scaled(length, whole);
                path.truncate(leg + 1);
                return;
            }
            length -= whole;
        }
    }

    /// Takes a length off the end of a path.
    #[inline]
    pub fn shorten(path: &mut Path, by: i32) {
        let [.., from, to] = &mut path[..] else { return };
        let last = from.distance(*to);
        if last > by {
            *to = *from + (*to - *from).scaled(last - by, last);
        } else {
            let length: i32 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            Ground::cut(path, (length - by).max(0));
        }
    }

    /// The first of some pieces that a path enters, and how far it has run by then.
    #[inline]
    pub fn first_entered(&self, path: &[Point], pieces: Set<usize>) -> Option<(usize, i32)> {
        if pieces.is_empty() { None } else { self.find_entry(path, pieces) }
    }

    fn find_entry(&self, path: &[Point], pieces: Set<usize>) -> Option<(usize, i32)> {
        let layers = &self.table.layers;
        let mut gone = 0;
        for leg in path.windows(2) {
            let met = layers.along(leg[0], leg[1], pieces).filter(|piece| !layers.rect(piece).holds(path[0]));
            if let Some((piece, nearness)) = met.best(|piece| -layers.rect(piece).entry(leg[0], leg[1])) {
                return Some((piece, gone - nearness));
            }
            gone += leg[0].distance(leg[1]);
        }
        None
    }

    /// The worst that a path meets. An obstacle counts only as it is entered.
    #[inline]
    pub fn going(&self, path: &[Point]) -> Going {
        let mut worst = self.terrain[64].going;
        for leg in path.windows(2) {
            for piece in self.table.layers.along(leg[0], leg[1], self.slowing) {
                let going = self.terrain[piece].going;
                if going < Going::LowObstacle || !self.table.layers.rect(piece).holds(path[0]) {
                    worst = worst.max(going);
                }
            }
        }
        worst
    }
}
