//! What scores, read in the words that all systems share.

use super::{Profiles, Roster, Stakes};
use crate::spec::Spec;
use sandtable_core::scoring::Scoring;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::scoring::{PrizeSpec, Scorer};

pub(super) fn read(
    spec: &Spec,
    roster: &Roster,
    profiles: &Profiles,
    stakes: &Stakes,
    faults: &mut Diagnostics,
) -> Option<Scoring> {
    let rounds = spec.turns.rounds.0;
    let scorer = Scorer {
        sides: roster.armies.each_ref().map(|army| army.id.as_str()),
        formations: &roster.formations(profiles),
        forces: roster.forces.iter().map(|force| force.id.as_str()).collect(),
        returns: roster.returns(profiles, rounds),
        units: Side::BOTH.map(|side| roster.armies[side].counters.len() as u32),
        victory: &spec.victory.place,
        turns: rounds.into(),
    };
    let prizes = spec.objectives.values().map(|objective| PrizeSpec {
        held_by: &objective.held_by,
        vp: &objective.vp,
        each_turn: &objective.each_turn,
    });
    scorer.read(prizes, &spec.scoring, &spec.options, &stakes.ladder(), faults)
}
