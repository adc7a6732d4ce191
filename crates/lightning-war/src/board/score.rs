//! What scores, read in the words that all systems share.

use super::Army;
use crate::spec::Spec;
use sandtable_core::scoring::Scoring;
use sandtable_core::{Diagnostics, Formation, Level, Side};
use sandtable_input::scoring::{PrizeSpec, Scorer};

/// The scenario's forces, and then each side's observers and crews.
pub fn formations(armies: &[Army; 2]) -> Vec<Formation> {
    let mut formations = Vec::new();
    for side in Side::BOTH {
        let Army { label, troops, .. } = &armies[side];
        let formation = |name: String, units| Formation { name, side, steps: troops.steps(units) };
        let forces = troops.forces.iter();
        formations.extend(forces.map(|force| (force.formation, formation(force.name.clone(), force.units))));
        formations
            .push((troops.gunners, formation(format!("{} observers and crews", label.name), troops.eyes())));
    }
    formations.sort_by_key(|&(at, _)| at);
    formations.into_iter().map(|(_, formation)| formation).collect()
}

pub(super) fn read(
    spec: &Spec,
    armies: &[Army; 2],
    levels: &[Level],
    faults: &mut Diagnostics,
) -> Option<Scoring> {
    let scorer = Scorer {
        sides: armies.each_ref().map(|army| army.label.id.as_str()),
        formations: &formations(armies),
        forces: spec.forces.keys().map(String::as_str).collect(),
        returns: 0,
        units: armies.each_ref().map(|army| army.troops.line.len()),
        victory: &spec.victory.place,
        turns: spec.turns.0.into(),
    };
    let prizes = spec.objectives.values().map(|objective| PrizeSpec {
        held_by: &objective.held_by,
        vp: &objective.vp,
        each_turn: &objective.each_turn,
    });
    scorer.read(prizes, &spec.scoring, &spec.options, levels, faults)
}
