//! A map in neutral terms, so that reports draw any game. Neighbouring sites are one unit apart.

use super::Side;
use serde::{Deserialize, Serialize};

/// East and north.
pub type Point = (f64, f64);

/// All that is drawn of a scenario.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    /// The kinds of terrain.
    pub grounds: Vec<Ground>,
    /// The hexes, areas or squares.
    pub sites: Vec<Site>,
    /// Terrain that does not keep to the sites. A later patch lies over an earlier.
    pub patches: Vec<Patch>,
    /// Roads, borders and routes.
    pub lines: Vec<Line>,
    /// Place names.
    pub labels: Vec<(Point, String)>,
    /// Where each objective of the layout is.
    pub objectives: Vec<Vec<Point>>,
    /// Counters whose set-up is fixed.
    pub counters: Vec<(Point, Side)>,
    /// Zones and set-up areas.
    pub regions: Vec<Region>,
    /// Numbers for the bottom edge, by their x.
    pub columns: Vec<(f64, String)>,
    /// Numbers for the left edge, by their y.
    pub rows: Vec<(f64, String)>,
    /// On a table that is measured with a tape, sites are only squares to count in: their side, and its unit.
    pub tape: Option<(f64, String)>,
}

/// What a scene's sites are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MapKind {
    /// Hexes.
    Grid,
    /// Places with names.
    Areas,
    /// Squares that only serve to count in.
    Table,
}

impl Scene {
    /// Puts each point of what is drawn somewhere else. The numbers at its edges stay.
    pub fn move_points(&mut self, to: impl Fn(Point) -> Point) {
        let sites = self.sites.iter_mut().flat_map(|site| site.outline.iter_mut().chain([&mut site.centre]));
        let points = sites
            .chain(self.patches.iter_mut().flat_map(|patch| &mut patch.outline))
            .chain(self.lines.iter_mut().flat_map(|line| &mut line.points))
            .chain(self.labels.iter_mut().map(|(point, _)| point))
            .chain(self.objectives.iter_mut().flatten())
            .chain(self.counters.iter_mut().map(|(point, _)| point));
        points.for_each(|point| *point = to(*point));
    }

    /// What its sites are. Either all have names or none has, so the first one tells.
    pub fn kind(&self) -> MapKind {
        match (&self.tape, self.sites.first().is_some_and(|site| site.name.is_some())) {
            (Some(_), _) => MapKind::Table,
            (None, true) => MapKind::Areas,
            (None, false) => MapKind::Grid,
        }
    }
}

/// The part of `outline` that is nearer to `centre` than to any other of `centres`: its Voronoi cell.
pub fn nearest_part(outline: &[Point], centre: Point, centres: &[Point]) -> Vec<Point> {
    let squared = |a: Point, b: Point| (a.0 - b.0).powi(2) + (a.1 - b.1).powi(2);
    centres.iter().filter(|&&other| other != centre).fold(outline.to_vec(), |shape, &other| {
        let nearness = |point: Point| squared(point, other) - squared(point, centre);
        let mut kept = Vec::new();
        for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
            let here = nearness(from);
            let there = nearness(to);
            kept.extend((here >= 0.0).then_some(from));
            let share = here / (here - there);
            let crossing = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            kept.extend(((here >= 0.0) != (there >= 0.0)).then_some(crossing));
        }
        kept
    })
}

/// A kind of terrain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ground {
    /// For the key.
    pub name: String,
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A piece of terrain on a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patch {
    /// Its place in [`Scene::grounds`].
    pub ground: usize,
    /// Its corners, in order.
    pub outline: Vec<Point>,
}

/// A place where units can be.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Site {
    /// Its number in outcomes and tallies.
    pub index: usize,
    /// Where its counters stand.
    pub centre: Point,
    /// Its corners, in order.
    pub outline: Vec<Point>,
    /// Its place in [`Scene::grounds`].
    pub ground: usize,
    /// In metres.
    pub height: i32,
    /// On a map of areas, each has a name.
    pub name: Option<String>,
    /// A few words on each thing that is special in it.
    #[serde(default)]
    pub marks: Vec<String>,
    /// What the files call it: a hex's number, or an area's id.
    #[serde(default)]
    pub number: String,
}

/// A named zone, or with a side the sites in which some of its forces start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Region {
    /// For the key.
    pub name: String,
    /// `None` for a zone.
    pub side: Option<Side>,
    /// By their numbers.
    pub sites: Vec<usize>,
}

/// A road, border or the like.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// What it stands for.
    pub stroke: Stroke,
    /// In order.
    pub points: Vec<Point>,
}

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stroke {
    /// A highway.
    MainRoad,
    /// Any other road.
    Road,
    /// A trail.
    Track,
    /// A railway.
    Railway,
    /// A ridge line that blocks sight.
    Crest,
    /// Between the sides at the start.
    FrontLine,
    /// The border of a zone.
    Zone,
    /// The way that a force goes.
    Route,
    /// An earthwork along the edge of a site.
    Rampart,
    /// Between two sections of the board.
    Section,
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn the_nearest_parts_share_out_the_whole_outline(
            centres in prop::collection::btree_set((0..40u8, 0..30u8), 1..20),
        ) {
            let centres: Vec<Point> = centres.iter().map(|&(x, y)| (x.into(), y.into())).collect();
            // A bay makes it concave.
            let coast = [(0.0, 0.0), (40.0, 0.0), (40.0, 30.0), (20.0, 10.0), (0.0, 30.0)];
            let area = |shape: Vec<Point>| {
                shape.iter().zip(shape.iter().cycle().skip(1)).map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>() / 2.0
            };
            let total: f64 = centres.iter().map(|&centre| area(nearest_part(&coast, centre, &centres))).sum();
            prop_assert!((total - 800.0).abs() < 1e-6);
        }
    }
}
