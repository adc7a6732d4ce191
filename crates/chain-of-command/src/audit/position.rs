//! Starts the auditor's record from a position.

use super::{Auditor, Boat, Counter, Officer, Whereabouts};
use crate::event::Nerve;
use crate::position::Fact;
use sandtable_core::{Check, Side, ensure};

/// How far the events have come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Unbegun,
    TakingUp,
    Playing,
}

impl Auditor<'_> {
    /// A position is taken on trust, but only before anything else has happened.
    pub(super) fn recall(&mut self, side: Side, fact: Fact) -> Check {
        let due = if matches!(fact, Fact::Clock { .. }) { Progress::Unbegun } else { Progress::TakingUp };
        ensure(self.progress == due, "a position is told of in the middle of a game")?;
        self.progress = Progress::TakingUp;
        let force = &mut self.forces[side];
        match fact {
            Fact::Clock { turn, phase, repeating } => {
                self.clock.turn = turn;
                self.clock.phase = phase;
                self.clock.phasing = side;
                self.clock.doubles = repeating.iter().collect();
            }
            Fact::Weather { natural_turns, is_asleep, is_raining, burning } => {
                self.night.natural_turns = natural_turns;
                self.night.is_dark = natural_turns < self.board.night.turns.0;
                self.night.is_asleep = is_asleep;
                self.night.is_raining = is_raining;
                self.combat.burning = burning.iter().collect();
            }
            Fact::Boats { in_reserve, lying } => {
                self.boats_in_reserve = in_reserve.into();
                self.boats_lying = lying.into();
            }
            Fact::Score(score) => self.score = score,
            Fact::Force { morale, credit, steps_lost } => {
                force.morale = morale;
                force.credit = credit;
                force.lost = steps_lost;
            }
            Fact::Point { at, .. } => force.points.push(at),
            Fact::Team { team, at, men, shock, is_pinned, is_carrying, is_afloat } => {
                let on_land = if is_carrying { Boat::Carried } else { Boat::None };
                force.teams[team] = Counter {
                    whereabouts: Whereabouts::At(at),
                    men,
                    shock: shock.into(),
                    nerve: is_pinned.then_some(Nerve::Pinned),
                    boat: if is_afloat { Boat::Afloat } else { on_land },
                    ..Counter::default()
                };
            }
            Fact::Lost(team) => force.teams[team].whereabouts = Whereabouts::Lost,
            Fact::Left(team) => force.teams[team].whereabouts = Whereabouts::Exited,
            Fact::Markers { team, count } => self.night.due_markers[team] = count,
            Fact::Leader { leader, with, .. } => {
                force.leaders[leader] = Officer { with, is_on: true, ..Officer::default() }
            }
        }
        Ok(())
    }
}
