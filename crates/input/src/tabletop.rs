//! A table that is measured with a tape: its points and rectangles as files give them, and how it is drawn.

use super::{At, Colour, Diagnostics, Keyed, Name, Result};
use sandtable_core::LogEntry;
use sandtable_core::record::Stance;
use sandtable_core::scene::{self, Ground, Patch, Scene, Site};
use sandtable_geometry::plane::{LONGEST, Layers, Point, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

/// East and north of the south-west corner: two figures for a point, and four for a rectangle's opposite corners.
pub type Figures = At<Vec<f64>>;

/// The table on which the game is played, with its terrain.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct TableSpec {
    /// The table's length from west to east, in the system's unit (inches or metres).
    pub width: At<i32>,
    /// The table's length from south to north, in the system's unit (inches or metres).
    pub depth: At<i32>,
    /// The id of the terrain that lies wherever there is no feature.
    pub ground: Name,
    /// Up to 64 rectangles of terrain, by id. A later one lies over an earlier one. Left out, there are none.
    #[serde(default)]
    pub features: At<Keyed<FeatureSpec>>,
}

/// A rectangle of one terrain.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct FeatureSpec {
    /// The id of one of the scenario's kinds of terrain.
    pub terrain: Name,
    /// Two opposite corners, as four figures. Each corner is measured east and then north from the table's
    /// south-west corner.
    pub area: Figures,
    /// A label to write on the map. Left out, it has none.
    pub name: Option<String>,
}

/// How a system measures.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// Its name in the plural.
    pub unit: &'static str,
    /// In one unit.
    pub ticks: i32,
    /// The least side of the squares in which control and losses are tallied, in units.
    pub square: i32,
}

/// A table with its terrain. Kinds of terrain go by their place in the scenario's list.
#[derive(Clone, Debug)]
pub struct Tabletop {
    measure: Measure,
    /// The north-east corner, in ticks.
    pub size: Point,
    /// In ticks.
    square: i32,
    /// Its inverse, times 2 to the 32nd and rounded up. A product is much quicker than a quotient.
    per_tick: i64,
    /// The squares along each edge.
    squares: Point,
    /// Where the pieces of terrain lie.
    pub layers: Layers,
    /// Of each piece.
    pub kinds: Vec<usize>,
    /// The kind wherever there is no piece.
    pub ground: usize,
}

impl Tabletop {
    /// A table with more has larger squares.
    const MOST_SQUARES_ACROSS: i32 = 48;

    /// Checks a table against the scenario's kinds of `terrain`.
    pub fn new<T>(spec: &TableSpec, terrain: &Keyed<T>, measure: Measure) -> Result<Tabletop> {
        let length =
            |side: &At<i32>| Ok(side.within(4 * measure.square, LONGEST / measure.ticks)? * measure.ticks);
        let (width, depth) = Diagnostics::both(length(&spec.width), length(&spec.depth))?;
        let size = Point::new(width, depth);
        let least = measure.square * measure.ticks;
        let parts = |length: i32, part: i32| (length + part - 1) / part;
        let square = least * parts(size.x.max(size.y), least * Tabletop::MOST_SQUARES_ACROSS);
        spec.features
            .place
            .require(spec.features.len() <= Layers::MOST, "there may be at most 64 features")?;
        let mut table = Tabletop {
            measure,
            size,
            square,
            per_tick: (1 << 32) / i64::from(square) + 1,
            squares: Point::new(parts(size.x, square), parts(size.y, square)),
            layers: Layers::new(size, &[]),
            kinds: Vec::new(),
            ground: 0,
        };
        let kind = |name: &Name| name.among("terrain", terrain.keys());
        let piece =
            |feature: &At<FeatureSpec>| Diagnostics::both(kind(&feature.terrain), table.rect(&feature.area));
        let (ground, pieces) =
            Diagnostics::both(kind(&spec.ground), Diagnostics::gather(spec.features.values().map(piece)))?;
        let (kinds, rects): (Vec<usize>, Vec<Rect>) = pieces.into_iter().unzip();
        table.ground = ground;
        table.kinds = kinds;
        table.layers = Layers::new(size, &rects);
        Ok(table)
    }

    /// Pairs of figures, each a point on the table.
    pub fn points(&self, figures: &Figures) -> Result<Vec<Point>> {
        figures
            .place
            .require(figures.len().is_multiple_of(2), "each point needs two figures: east, and then north")?;
        let point = |pair: &[f64]| {
            let [x, y] = [pair[0], pair[1]].map(|figure| (figure * f64::from(self.measure.ticks)).round());
            if (0.0..=self.size.x.into()).contains(&x) && (0.0..=self.size.y.into()).contains(&y) {
                return Ok(Point::new(x as i32, y as i32));
            }
            let error = figures.place.error(format!("{}, {} is off the table", pair[0], pair[1]));
            Err(error.help(format!(
                "the table runs from 0, 0 to {}, in {}",
                self.name(self.size),
                self.measure.unit
            )))
        };
        figures.chunks(2).map(point).collect()
    }

    /// Two figures as a point on the table.
    pub fn point(&self, figures: &Figures) -> Result<Point> {
        if figures.len() != 2 {
            let error = figures.place.error("a point is two figures: east, and then north");
            return Err(error
                .help("write it like `[36, 12]`, or in a spreadsheet `36, 12`, since `36,12` is a decimal"));
        }
        Ok(self.points(figures)?[0])
    }

    /// Four figures as a rectangle on the table.
    pub fn rect(&self, figures: &Figures) -> Result<Rect> {
        figures.place.require(
            figures.len() == 4,
            "an area is four figures: two opposite corners, each east and then north",
        )?;
        self.points(figures).map(|corners| Rect::between(corners[0], corners[1]))
    }

    /// Whether a point is on the table.
    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        point == point.kept_on(self.size)
    }

    /// The pieces of some kinds.
    pub fn pieces(&self, is_wanted: impl Fn(usize) -> bool) -> sandtable_geometry::Set<usize> {
        (0..self.kinds.len()).filter(|&piece| is_wanted(self.kinds[piece])).collect()
    }

    /// The number of its squares.
    pub fn sites(&self) -> usize {
        (self.squares.x * self.squares.y) as usize
    }

    /// The square of a point on the table.
    #[inline]
    pub fn site(&self, point: Point) -> usize {
        let strip = |coordinate: i32, strips: i32| {
            (((i64::from(coordinate) * self.per_tick) >> 32) as i32).min(strips - 1)
        };
        (strip(point.y, self.squares.y) * self.squares.x + strip(point.x, self.squares.x)) as usize
    }

    /// The squares whose centres are in a rectangle, and the one at its middle.
    pub fn sites_in(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let [low, high, middle] =
            [rect.low, rect.high, rect.centre()].map(|point| self.site(point.kept_on(self.size)));
        (low..=high).filter(move |&site| {
            rect.holds(self.site_centre(site)) || site == middle && self.holds(rect.centre())
        })
    }

    /// The middle of a square.
    pub fn site_centre(&self, site: usize) -> Point {
        let column = site as i32 % self.squares.x;
        let row = site as i32 / self.squares.x;
        Point::new(2 * column + 1, 2 * row + 1).scaled(self.square, 2)
    }

    /// Ticks in the files' unit.
    pub fn length(&self, ticks: i32) -> f64 {
        f64::from(ticks) / f64::from(self.measure.ticks)
    }

    /// To the nearest unit, as in `36, 12`.
    pub fn name(&self, point: Point) -> String {
        format!("{}, {}", self.length(point.x).round(), self.length(point.y).round())
    }

    /// A point as the map has it, in squares.
    pub fn drawn(&self, point: Point) -> scene::Point {
        (f64::from(point.x) / f64::from(self.square), f64::from(point.y) / f64::from(self.square))
    }

    /// A rectangle as the map has it.
    pub fn patch(&self, ground: usize, rect: Rect) -> Patch {
        Patch { ground, outline: rect.corners().map(|corner| self.drawn(corner)).into() }
    }

    /// A counter at a point.
    pub fn stance(&self, point: Point, strength: u8, states: u8) -> Stance {
        let offset = (point - self.site_centre(self.site(point))).scaled(100, self.square);
        Stance {
            site: Some(self.site(point) as u16),
            offset: [offset.x as i8, offset.y as i8],
            strength,
            states,
        }
    }

    /// An entry that concerns these points, and says nothing yet.
    pub fn entry(&self, points: &[Point]) -> LogEntry {
        LogEntry {
            places: points.iter().map(|&point| self.name(point)).collect(),
            sites: points.iter().map(|point| self.site(point.kept_on(self.size))).collect(),
            points: points.iter().map(|&point| self.drawn(point)).collect(),
            ..LogEntry::default()
        }
    }

    /// The terrain, whose `kinds` are each an id and perhaps a colour.
    pub fn scene<'a>(
        &self,
        spec: &TableSpec,
        kinds: impl Iterator<Item = (&'a String, Option<Colour>)>,
    ) -> Scene {
        let ground = |(at, (id, colour)): (usize, (&String, Option<Colour>))| Ground {
            name: id.replace('_', " "),
            colour: colour.unwrap_or(Colour::spare(at)).0,
        };
        let site = |index: usize| {
            let centre = self.site_centre(index);
            let corners = Rect::around(centre, Point::new(self.square / 2, self.square / 2)).corners();
            Site {
                index,
                centre: self.drawn(centre),
                outline: corners.map(|corner| self.drawn(corner.kept_on(self.size))).into(),
                ground: self.ground,
                height: 0,
                name: None,
                marks: Vec::new(),
                number: self.name(centre).replace(", ", "."),
            }
        };
        let numbers = |squares: i32| {
            (0..=squares).map(|at| (f64::from(at), self.length(at * self.square).to_string())).collect()
        };
        let pieces = || {
            spec.features
                .values()
                .enumerate()
                .map(|(piece, feature)| (piece, self.layers.rect(piece), feature))
        };
        Scene {
            grounds: kinds.enumerate().map(ground).collect(),
            sites: (0..self.sites()).map(site).collect(),
            patches: pieces().map(|(piece, rect, _)| self.patch(self.kinds[piece], rect)).collect(),
            labels: pieces()
                .filter_map(|(_, rect, feature)| Some((self.drawn(rect.centre()), feature.name.clone()?)))
                .collect(),
            columns: numbers(self.squares.x),
            rows: numbers(self.squares.y),
            tape: Some((self.length(self.square), self.measure.unit.to_owned())),
            ..Scene::default()
        }
    }
}
