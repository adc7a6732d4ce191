//! Checks what a position says of the darkness and the alarm. What its scenario has no use for is passed over, so
//! that one position fits a variant by day too.

use super::{Checker, figure};
use crate::board::{ATTACKER, DEFENDER};
use crate::position::spec::NightSpec;
use crate::position::{Clock, Night, Roll, Station, Whereabouts};
use crate::state::Counts;
use sandtable_input::Result;

impl Checker<'_> {
    pub(super) fn night(&self, spec: &NightSpec, clock: &Clock, rolls: &[Roll; 2]) -> Result<Night> {
        let night = &self.board.night;
        let natural_turns = figure(spec.natural_turns.as_ref(), 0, clock.turn, clock.turn)?;
        let is_dark = natural_turns < night.turns.0;
        let phase = |stated| figure(stated, 0, clock.phase, clock.phase);
        let dawn_phase = if night.turns.0 == 0 { 0 } else { phase(spec.dawn_phase.as_ref())? };
        let mut counts = Counts { dawn_phase: (!is_dark).then_some(dawn_phase), ..Counts::default() };
        let is_asleep = night.surprise && !self.has_alarm_sounded(spec, &rolls[DEFENDER])?;
        if night.surprise && !is_asleep {
            let sections = self.board.armies[ATTACKER].firsts.len();
            counts.alarm = spec.alarm_cause;
            counts.alarm_phase = Some(phase(spec.alarm_phase.as_ref())?);
            counts.across_at_alarm = figure(spec.squads_across_at_alarm.as_ref(), 0, sections, 0)?;
        }
        Ok(Night { natural_turns, is_dark, is_asleep, counts })
    }

    fn has_alarm_sounded(&self, spec: &NightSpec, defenders: &Roll) -> Result<bool> {
        let army = &self.board.armies[DEFENDER];
        let unposted = army.all.filter(|team| army.teams[team].post.is_none());
        let has_stirred =
            unposted.iter().any(|team| defenders.teams[team].whereabouts != Whereabouts::Reserve)
                || army.seniors.iter().any(|senior| defenders.leaders[senior].station != Station::Reserve);
        let Some(alarm) = &spec.alarm else {
            return Ok(has_stirred || spec.alarm_cause.is_some() || spec.alarm_phase.is_some());
        };
        let cause = format!("`{}` has brought a unit on, which it cannot do before the alarm", army.id);
        alarm.place.require(**alarm || !has_stirred, cause)?;
        Ok(**alarm)
    }
}
