//! Objectives, and the levels that their VP add up to.

use super::ground::{Terrain, Traits};
use crate::spec::{ObjectiveSpec, Spec};
use sandtable_core::{Level, Named};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Diagnostics, levels};

#[derive(Debug)]
pub struct Objective {
    pub label: Named,
    /// At least one.
    pub cells: Vec<Cell>,
    pub vp: i32,
}

impl Objective {
    fn new(
        id: &str,
        listed: &At<ObjectiveSpec>,
        terrain: &mut Terrain,
        faults: &mut Diagnostics,
    ) -> Option<Objective> {
        let cells = faults.keep_all(listed.hexes.iter().map(|hex| terrain.cell(hex)))?;
        faults
            .keep(listed.place.require((1..=32).contains(&cells.len()), "an objective has 1 to 32 hexes"))?;
        cells.iter().for_each(|cell| terrain.ground[cell.index()].traits |= Traits::OBJECTIVE);
        let name = listed.name.clone().unwrap_or_else(|| terrain.name(cells[0]));
        Some(Objective { label: Named { id: id.to_owned(), name }, cells, vp: listed.vp.unwrap_or(1).into() })
    }
}

#[derive(Debug)]
pub struct Victory {
    /// At most 64.
    pub objectives: Vec<Objective>,
    /// In rising order.
    pub levels: Vec<Level>,
}

impl Victory {
    /// Also marks the objectives on `terrain`. What has a fault is left out.
    pub fn new(spec: &Spec, terrain: Option<&mut Terrain>, faults: &mut Diagnostics) -> Victory {
        faults.keep(
            spec.objectives.place.require(spec.objectives.len() <= 64, "there may be at most 64 objectives"),
        );
        if spec.objectives.is_empty() && spec.scoring.as_ref().is_none_or(|table| table.losses.is_empty()) {
            faults.fault(
                spec.victory.place.error("nothing scores").help("give `objectives`, or `scoring.losses`"),
            );
        }
        let objectives = terrain.map(|terrain| {
            let listed = spec.objectives.iter().take(64);
            listed.filter_map(|(id, listed)| Objective::new(id, listed, terrain, faults)).collect()
        });
        let levels = faults.keep(levels(&spec.victory, spec.sides.keys()));
        Victory { objectives: objectives.unwrap_or_default(), levels: levels.unwrap_or_default() }
    }

    /// What objectives give the first side, with a bit for each that it holds.
    pub fn vp(&self, held: u64) -> i32 {
        self.objectives.iter().enumerate().map(|(at, objective)| objective.vp * (held >> at & 1) as i32).sum()
    }
}
