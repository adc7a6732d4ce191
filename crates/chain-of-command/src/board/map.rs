//! Checks the table, its features and its river, and then the points that lie on them.

use super::ground::{Bridge, Ground, River};
use crate::spec::{INCH, RiverSpec, Spec};
use sandtable_core::Diagnostics;
use sandtable_geometry::plane::{Point, Rect};
use sandtable_input::{At, Figures, Measure, Result, TableSpec, Tabletop};

const MEASURE: Measure = Measure { unit: "inches", ticks: INCH, square: 4 };

/// The parts of the map that have no fault. A check that needs a missing part is left out.
pub(super) struct Map {
    /// Without its features, so that a fault in one of them hides no other.
    bare: Option<Tabletop>,
    table: Option<Tabletop>,
    pub river: Option<River>,
}

impl Map {
    pub fn new(spec: &Spec, faults: &mut Diagnostics) -> Map {
        let TableSpec { width, depth, ground, features } = &spec.table.value;
        let featureless = TableSpec {
            width: width.clone(),
            depth: depth.clone(),
            ground: ground.clone(),
            features: At::default(),
        };
        let bare = faults.keep(Tabletop::new(&featureless, &spec.terrain, MEASURE));
        for feature in features.values() {
            faults.keep(feature.terrain.among("terrain", spec.terrain.keys()));
            if let Some(bare) = &bare {
                faults.keep(bare.rect(&feature.area));
            }
        }
        let size = bare.as_ref().map(|bare| bare.size);
        Map {
            table: faults.keep(Tabletop::new(&spec.table, &spec.terrain, MEASURE)),
            river: spec.river.as_ref().and_then(|spec| river(spec, size?, faults)),
            bare,
        }
    }

    pub fn points(&self, figures: &Figures, faults: &mut Diagnostics) -> Option<Vec<Point>> {
        faults.keep(self.bare.as_ref()?.points(figures))
    }

    pub fn area(&self, figures: &Figures, faults: &mut Diagnostics) -> Option<Rect> {
        faults.keep(self.bare.as_ref()?.rect(figures))
    }

    /// A point that must not be in the river.
    pub fn dry_point(&self, figures: &Figures, faults: &mut Diagnostics) -> Option<Point> {
        let point = faults.keep(self.bare.as_ref()?.point(figures))?;
        let is_dry = self.river.as_ref().is_none_or(|river| river.bank_of(point).is_some());
        faults.keep(figures.place.require(is_dry, "this is in the river"))?;
        Some(point)
    }

    /// The ground, if no part of the map has a fault.
    pub fn into_ground(self, spec: &Spec) -> Option<Ground> {
        let table = self.table.filter(|_| self.river.is_some() == spec.river.is_some())?;
        Some(Ground::new(table, self.river, spec))
    }
}

fn banks(spec: &At<RiverSpec>, size: Point) -> Result<[i32; 2]> {
    let south = spec.at.0 - spec.width.0 / 2;
    let north = south + spec.width.0;
    spec.place.require(spec.width.0 >= INCH, "a river is at least an inch wide")?;
    spec.place.require(south >= INCH && north <= size.y - INCH, "the river leaves no bank on the table")?;
    Ok([south, north])
}

fn river(spec: &At<RiverSpec>, size: Point, faults: &mut Diagnostics) -> Option<River> {
    let banks = faults.keep(banks(spec, size));
    let are_few = faults.keep(spec.place.require(spec.bridges.len() <= 8, "there may be at most 8 bridges"));
    let bridges = faults.keep_all(spec.bridges.values().map(|bridge| {
        bridge.place.require(bridge.at.0 <= size.x, "this bridge is off the table")?;
        Ok(Bridge { east: bridge.at.0, half_width: bridge.width.0 / 2 })
    }));
    are_few?;
    Some(River { banks: banks?, bridges: bridges? })
}
