//! Checks a position against its scenario. Each entry is checked by itself, and a check that needs a part which had
//! a fault is left out.

mod batteries;
mod fire;
mod score;
mod screens;
mod units;

use super::spec::{Figures, PositionSpec};
use super::{CampPosition, Position};
use crate::board::Board;
use sandtable_core::{Diagnostics, Layout, Side};
use sandtable_geometry::plane::Point;
use sandtable_input::{At, Place, Result, find};
use std::fmt::Display;

/// How far off the table shells can fall and smoke can lie, in metres.
const MARGIN: i32 = 8000;

struct Checker<'a> {
    board: &'a Board,
    layout: &'a Layout,
    /// As the file gives it, which is what a fault of the whole position is blamed on.
    stated_turn: &'a At<u16>,
    turn: u8,
}

pub fn position(
    board: &Board,
    layout: &Layout,
    turn: &At<u16>,
    spec: PositionSpec,
    faults: &mut Diagnostics,
) -> Option<Position> {
    let checker = Checker { board, layout, stated_turn: turn, turn: turn.value as u8 };
    let mut camps: [CampPosition; 2] = Default::default();
    let units = checker.units(spec.units, &mut camps, faults);
    let batteries = checker.batteries(&spec.batteries, &mut camps, faults);
    let ranged = batteries.and_then(|()| checker.ranged(&spec.ranged, &mut camps, faults));
    let calls = batteries.and_then(|()| checker.calls(&spec.calls, &mut camps, faults));
    let aims = checker.aims(&spec.aims, &mut camps, faults);
    let plan = batteries.and_then(|()| checker.plan(&spec.plan, &mut camps, faults));
    let reports = checker.reports(&spec.reports, &mut camps, faults);
    let sides = units.and(calls).and_then(|()| checker.sides(&spec.sides, &mut camps, faults));
    let smoke = checker.smoke(&spec.smoke, faults);
    let fires = batteries.and_then(|()| checker.fires(&spec.fires, &camps, faults));
    let score = checker.score(&spec.objectives, &spec.turn_vp, &camps, faults);
    let taken = score.and_then(|score| checker.taken(&spec.fallen, &score, faults));
    ranged.and(aims).and(plan).and(reports).and(sides)?;
    Some(Position { turn: checker.turn, camps, smoke: smoke?, fires: fires?, score: score?, taken: taken? })
}

/// A figure that may be left out, and must otherwise be from `least` to `most`.
fn bounded<T: Copy + PartialOrd + Display>(figure: &Option<At<T>>, least: T, most: T) -> Result<Option<T>> {
    figure.as_ref().map(|figure| figure.within(least, most)).transpose()
}

/// Refuses a key that is given.
fn forbid<T>(key: &Option<At<T>>, cause: &str) -> Result<()> {
    key.as_ref().map_or(Ok(()), |key| Err(key.place.error(cause)))
}

fn as_measured(figures: &Figures) -> sandtable_input::Figures {
    At { value: figures.iter().copied().map(f64::from).collect(), place: figures.place.clone() }
}

impl Checker<'_> {
    fn side(&self, id: &str, place: &Place) -> Result<Side> {
        let side = find("side", id, self.layout.sides.iter().map(|side| &side.id));
        Ok(Side::BOTH[side.map_err(|error| error.or_at(place))?])
    }

    fn point(&self, figures: &Figures) -> Result<Point> {
        self.board.ground.table.point(&as_measured(figures))
    }

    fn optional_point(&self, figures: &Option<Figures>) -> Result<Option<Point>> {
        figures.as_ref().map(|figures| self.point(figures)).transpose()
    }

    /// Two figures as a point that may be some way off the table.
    fn stray_point(&self, figures: &[i32], place: &Place) -> Result<Point> {
        let &[east, north] = figures else {
            return Err(place.error("a point is two figures: east, and then north"));
        };
        let size = self.board.ground.table.size;
        let is_near =
            (-MARGIN..=size.x + MARGIN).contains(&east) && (-MARGIN..=size.y + MARGIN).contains(&north);
        place.require(is_near, format!("{east}, {north} is more than {MARGIN} m off the table"))?;
        Ok(Point::new(east, north))
    }

    /// Where shells fall, if that is given.
    fn fall(&self, figures: &Option<Figures>) -> Result<Option<Point>> {
        figures.as_ref().map(|figures| self.stray_point(figures, &figures.place)).transpose()
    }
}
