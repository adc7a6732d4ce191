//! Objectives, and the levels that their VP add up to.

use super::ground::{Terrain, Traits};
use crate::spec::Spec;
use sandtable_core::{Level, Named};
use sandtable_geometry::hex::Cell;
use sandtable_input::{Result, levels};

#[derive(Debug)]
pub struct Objective {
    pub label: Named,
    /// At least one.
    pub cells: Vec<Cell>,
    pub vp: i32,
}

#[derive(Debug)]
pub struct Victory {
    /// At most 64.
    pub objectives: Vec<Objective>,
    /// In rising order.
    pub levels: Vec<Level>,
}

impl Victory {
    /// Also marks the objectives on `terrain`.
    pub fn new(spec: &Spec, terrain: &mut Terrain) -> Result<Victory> {
        spec.objectives.place.require(spec.objectives.len() <= 64, "there may be at most 64 objectives")?;
        if spec.objectives.is_empty() && spec.scoring.as_ref().is_none_or(|table| table.losses.is_empty()) {
            return Err(spec
                .victory
                .place
                .error("nothing scores")
                .help("give `objectives`, or `scoring.losses`"));
        }
        let mut objectives = Vec::new();
        for (id, objective) in spec.objectives.iter() {
            let cells: Vec<Cell> =
                objective.hexes.iter().map(|hex| terrain.cell(hex)).collect::<Result<_>>()?;
            objective.place.require((1..=32).contains(&cells.len()), "an objective has 1 to 32 hexes")?;
            cells.iter().for_each(|cell| terrain.ground[cell.index()].traits |= Traits::OBJECTIVE);
            let name = objective.name.clone().unwrap_or_else(|| terrain.name(cells[0]));
            objectives.push(Objective {
                label: Named { id: id.clone(), name },
                cells,
                vp: objective.vp.unwrap_or(1).into(),
            });
        }
        Ok(Victory { objectives, levels: levels(&spec.victory, spec.sides.keys())? })
    }

    /// What objectives give the first side, with a bit for each that it holds.
    pub fn vp(&self, held: u64) -> i32 {
        self.objectives.iter().enumerate().map(|(at, objective)| objective.vp * (held >> at & 1) as i32).sum()
    }
}
