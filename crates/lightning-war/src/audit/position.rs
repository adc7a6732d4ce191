//! The record of a game that starts from a position.

use super::{Auditor, Counter};
use crate::event::{Fact, Whereabouts};
use crate::state::Cloud;
use sandtable_core::{Check, Side, ensure};

impl Auditor<'_> {
    /// A position's facts come before all other events, and its turn is the first of them.
    pub(super) fn resume(&mut self, side: Side, fact: Fact, is_first: bool) -> Check {
        let is_in_place = if matches!(fact, Fact::Turn { .. }) { is_first } else { self.is_resuming };
        ensure(is_in_place, "a position is told in the middle of a game")?;
        match fact {
            Fact::Turn { turn, turn_vp } => {
                self.is_resuming = true;
                self.turn = turn;
                self.score.by_turn = turn_vp;
            }
            Fact::Objective { objective, holder, taken } => {
                self.score.hand_over(objective, holder);
                self.taken[objective] = taken;
            }
            Fact::Unit { unit, steps, whereabouts, is_down } => {
                let info = &self.board.armies[side].troops.units[unit];
                let lost =
                    info.starts_with.checked_sub(steps).ok_or("a unit has more steps than it began with")?;
                self.lost[side] += u32::from(lost);
                self.board.scoring.lose(&mut self.score, side, info.formation, lost.into());
                let mut counter = Counter { steps, is_down, ..Counter::default() };
                match whereabouts {
                    Whereabouts::At(at) => counter.at = Some(at),
                    Whereabouts::Left(exit) => self.score.leave_by(exit),
                    Whereabouts::Lost => {}
                }
                self.units[side][unit] = counter;
            }
            Fact::Smoke(cloud) => self.clouds.push(cloud),
            Fact::Fire(area) => self.clouds.push(Cloud { area, last_turn: u8::MAX }),
            Fact::Battery { .. } | Fact::Ranged { .. } | Fact::Call { .. } | Fact::Line(_) => {
                return self.resume_guns(side, fact);
            }
        }
        Ok(())
    }
}
