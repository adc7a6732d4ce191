//! Objectives, and the levels that their VP add up to.

use super::ground::{Terrain, Traits};
use crate::spec::{ObjectiveSpec, Spec};
use sandtable_core::scoring::Scoring;
use sandtable_core::{Level, Named, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::scoring::{PrizeSpec, Scorer, WIDEST};
use sandtable_input::{At, Diagnostics, levels};

#[derive(Debug)]
pub struct Objective {
    pub label: Named,
    /// At least one.
    pub cells: Vec<Cell>,
    /// The VP between holding it and losing it, from the middle of the game on.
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
        Some(Objective { label: Named { id: id.to_owned(), name }, cells, vp: 0 })
    }
}

#[derive(Debug)]
pub struct Victory {
    /// At most 64.
    pub objectives: Vec<Objective>,
    /// In rising order.
    pub levels: Vec<Level>,
    /// What the objectives pay, and the counts that win at once.
    pub terms: Scoring,
}

impl Victory {
    /// Also marks the objectives on `terrain`. What has a fault is left out.
    pub fn new(spec: &Spec, terrain: Option<&mut Terrain>, turns: u16, faults: &mut Diagnostics) -> Victory {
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
        let levels = levels.unwrap_or_default();
        let terms = terms(spec, &levels, turns, faults);
        let mut objectives: Vec<Objective> = objectives.unwrap_or_default();
        for (at, objective) in objectives.iter_mut().enumerate().take(terms.prizes.len()) {
            objective.vp = terms.swing(at, turns.div_ceil(2));
        }
        Victory { objectives, levels, terms }
    }

    /// Who has an objective, given who was last in each hex. One that nobody has taken stays as it started.
    pub fn holder(
        &self,
        objective: usize,
        is_whole: bool,
        control: impl Fn(Cell) -> Option<Side>,
    ) -> Option<Side> {
        let first = self.terms.prizes[objective].holder;
        let takes = |&side: &Side| {
            let mut hexes = self.objectives[objective].cells.iter().map(|&cell| control(cell) == Some(side));
            first != Some(side)
                && if is_whole { hexes.all(|is_ours| is_ours) } else { hexes.any(|is_ours| is_ours) }
        };
        Side::BOTH.into_iter().find(takes).or(first)
    }
}

/// What has a fault is left out.
fn terms(spec: &Spec, levels: &[Level], turns: u16, faults: &mut Diagnostics) -> Scoring {
    let sides = Side::BOTH.map(|side| spec.sides.get_index(side as usize).map_or("", |(id, _)| id.as_str()));
    let scorer = Scorer {
        sides,
        formations: &[],
        forces: Vec::new(),
        returns: 0,
        units: [0; 2],
        victory: &spec.victory.place,
        turns,
    };
    let prizes = spec.objectives.values().take(64).map(|objective| {
        scorer.prize(PrizeSpec {
            held_by: &objective.held_by,
            vp: &objective.vp,
            each_turn: &objective.each_turn,
        })
    });
    let counts = spec.scoring.iter().flat_map(|table| table.sudden.values()).filter(|_| !levels.is_empty());
    let sudden = counts.map(|listed| {
        let count = scorer.sudden(listed, levels)?;
        listed
            .place
            .require(count.exits == 0, "the TCS counts no `exits`: give `scoring.exit` the VP that win")?;
        Ok(count)
    });
    let scoring = Scoring {
        prizes: faults.keep_all(prizes).unwrap_or_default(),
        sudden: faults.keep_all(sudden).unwrap_or_default(),
        turns,
        ..Scoring::default()
    };
    let vp = scoring.vp();
    faults.keep(
        spec.objectives
            .place
            .require(vp.most - vp.least <= WIDEST, format!("the total could vary by over {WIDEST} VP")),
    );
    scoring
}
