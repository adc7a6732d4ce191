//! Fire plans in play. They cannot be changed, and take their batteries off any call.

use super::Referee;
use crate::board::{Aim, Batteries, Line};
use crate::event::Rule;
use crate::orders::Way;
use crate::state::Activity;
use sandtable_core::Side;

impl Referee<'_, '_> {
    #[inline(always)]
    fn is_due(&self, line: &Line) -> bool {
        let taken = |objective: u8| self.state.taken[usize::from(objective) % 16];
        let since = line
            .after
            .map_or(Some(0), taken)
            .map(|start| i32::from(self.state.turn - start) - i32::from(line.turn));
        since.is_some_and(|since| (0..line.turns.into()).contains(&since))
    }

    #[inline(always)]
    fn is_lifted(&self, line: &Line) -> bool {
        line.until.is_some_and(|objective| self.state.taken[usize::from(objective) % 16].is_some())
    }

    /// Those of a line's batteries that could fire it now.
    #[inline(always)]
    fn able(&self, side: Side, line: &Line, among: Batteries) -> Batteries {
        let Aim::Point(aim) = line.aim else { return Batteries::NONE };
        self.loaded(side, line.batteries & among, line.shell)
            .filter(|battery| self.view(side).band(battery, aim).is_some())
    }

    /// Gives the batteries that the plan fires this turn, and those that it has stand by for counterbattery.
    pub(super) fn claim_for_plan(&mut self, side: Side) -> [Batteries; 2] {
        let camp = &self.state.camps[side];
        let mut claimed = [Batteries::NONE; 2];
        let mut is_phased = false;
        let in_position = self.board.armies[side].guns.all - camp.shifting;
        for (line, _) in camp.plan.iter().filter(|(line, _)| self.is_due(line)) {
            is_phased |= line.after.is_some() || self.is_lifted(line);
            if !self.is_lifted(line) {
                claimed[0] |= self.able(side, line, in_position);
                claimed[1] |= line.batteries.when(line.aim == Aim::Counterbattery);
            }
        }
        self.count(Rule::PlanPhase, is_phased);
        claimed[1] = (claimed[1] & in_position) - claimed[0];
        if (claimed[0] | claimed[1]).any() {
            self.release(side, claimed[0] | claimed[1]);
            self.set_activity(side, claimed[1], Activity::Waiting);
            self.set_activity(side, claimed[0], Activity::FiringToPlan);
        }
        claimed
    }

    /// A battery that two lines want fires the first. Gives those that fired.
    pub(super) fn fire_plan(&mut self, side: Side, claimed: Batteries) -> Batteries {
        let mut left = claimed;
        for at in 0..if claimed.any() { self.state.camps[side].plan.len() } else { 0 } {
            let (line, fall) = self.state.camps[side].plan[at];
            let batteries = self.able(side, &line, left.when(self.is_due(&line) && !self.is_lifted(&line)));
            let (Aim::Point(aim), true) = (line.aim, batteries.any()) else { continue };
            let centre = fall.unwrap_or_else(|| {
                self.range_in(side, batteries, Way::Plan, aim);
                self.deviate(side, batteries, Way::Plan, aim, aim)
            });
            self.state.camps[side].plan[at].1 = Some(centre);
            self.count(Rule::Plan, true);
            self.bombard(
                side,
                batteries,
                Way::Plan,
                line.shell,
                aim,
                self.view(side).zone(batteries, aim, line.converged, centre),
            );
            left -= batteries;
        }
        claimed - left
    }
}
