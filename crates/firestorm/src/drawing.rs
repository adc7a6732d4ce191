//! A campaign's map in the neutral terms that reports draw.

use crate::board::Board;
use crate::sets::{Id, Sector};
use crate::spec::Spec;
use sandtable_core::Side;
use sandtable_core::scene::{Ground, Line, Point, Scene, Site, Stroke, nearest_part};
use sandtable_input::{Colour, Diagnostics, Result};

/// Where things are drawn, which has no effect on play.
pub(crate) struct Drawing {
    /// By sector.
    centres: Vec<Point>,
    coast: Vec<Point>,
}

impl Drawing {
    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Drawing> {
        let positions = || spec.sectors.values().map(|sector| &sector.at);
        let centres = faults.keep_all(positions().enumerate().map(|(count, at)| {
            at.place.require(is_near(at), "a position is within 1000 of 0")?;
            let is_free = positions().take(count).all(|other| other.value != at.value);
            at.place.require(is_free, "another sector is drawn here")?;
            Ok(Point::from(at.value))
        }));
        let coast = faults.keep(coast(spec));
        let centres = centres?;
        Some(Drawing { coast: coast?.unwrap_or_else(|| box_around(&centres)), centres })
    }

    pub(crate) fn scene(&self, spec: &Spec, board: &Board) -> Scene {
        let map = &board.map;
        let centre = |sector: Sector| self.centres[sector.index()];
        let marks = [
            (map.beaches, "beach"),
            (map.fortified, "fortified"),
            (map.defended - map.fortified, "defended"),
            (map.ports, "port"),
            (map.entry_points, "entry"),
        ];
        let site = |sector: Sector| Site {
            index: sector.index(),
            centre: centre(sector),
            outline: nearest_part(&self.coast, centre(sector), &self.centres),
            ground: map.terrain[sector].index(),
            height: 0,
            name: Some(map.name(sector).to_owned()),
            number: map.ids[sector.index()].clone(),
            marks: (marks.iter().filter(|(kind, _)| kind.has(sector)).map(|(_, mark)| mark.to_string()))
                .chain((map.vp[sector] > 0).then(|| format!("{} VP", map.vp[sector])))
                .collect(),
        };
        let mut lines = Vec::new();
        for from in map.all {
            for to in map.links.of(from).iter().filter(|to| to.index() > from.index()) {
                let stroke = if map.safe_roads.of(from).has(to) {
                    Stroke::MainRoad
                } else if map.roads.of(from).has(to) {
                    Stroke::Road
                } else {
                    Stroke::Track
                };
                lines.push(Line { stroke, points: vec![centre(from), centre(to)] });
            }
        }
        let starts = |side: Side| {
            board.roster.armies[side].starting_sectors().iter().map(move |sector| (centre(sector), side))
        };
        let grounds = spec.terrains.iter().enumerate().map(|(at, (id, terrain))| Ground {
            name: id.replace(['_', '-'], " "),
            colour: terrain.colour.unwrap_or(Colour::spare(at)).0,
        });
        Scene {
            grounds: grounds.collect(),
            sites: map.all.iter().map(site).collect(),
            lines,
            objectives: map.objectives.iter().map(|&sector| vec![centre(sector)]).collect(),
            counters: Side::BOTH.into_iter().flat_map(starts).collect(),
            ..Scene::default()
        }
    }
}

fn is_near(point: &[f64; 2]) -> bool {
    point.iter().all(|value| value.abs() <= 1000.0)
}

/// The file's outline, if it has one.
fn coast(spec: &Spec) -> Result<Option<Vec<Point>>> {
    let drawn = &spec.map.coast;
    if drawn.is_empty() {
        return Ok(None);
    }
    let fits = (3..=1000).contains(&drawn.len()) && drawn.iter().all(is_near);
    drawn.place.require(fits, "an outline has 3 to 1000 points, each within 1000 of 0")?;
    Ok(Some(drawn.iter().map(|&point| point.into()).collect()))
}

/// It is one unit clear of every point.
fn box_around(points: &[Point]) -> Vec<Point> {
    let west = points.iter().map(|point| point.0).fold(f64::MAX, f64::min) - 1.0;
    let east = points.iter().map(|point| point.0).fold(f64::MIN, f64::max) + 1.0;
    let south = points.iter().map(|point| point.1).fold(f64::MAX, f64::min) - 1.0;
    let north = points.iter().map(|point| point.1).fold(f64::MIN, f64::max) + 1.0;
    vec![(west, south), (east, south), (east, north), (west, north)]
}
