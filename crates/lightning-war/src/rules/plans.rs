//! Fire plans in play. They cannot be changed, and take their batteries off any call.

use super::{Referee, aiming};
use crate::board::Batteries;
use crate::event::Rule;
use crate::orders::{Aim, Line, Way};
use crate::state::{Activity, Plotted};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// The batteries that a side's plan has in one turn.
#[derive(Clone, Copy, Default)]
pub struct Claims {
    pub firing: Batteries,
    /// For counterbattery fire.
    pub standing_by: Batteries,
}

impl Referee<'_, '_> {
    fn is_due(&self, line: &Line) -> bool {
        let start = line.after.map_or(Some(0), |objective| self.state.taken[usize::from(objective)]);
        let since = start.map(|start| i32::from(self.state.turn - start) - i32::from(line.turn));
        since.is_some_and(|since| (0..line.turns.into()).contains(&since))
    }

    fn is_lifted(&self, line: &Line) -> bool {
        line.until.is_some_and(|objective| self.state.taken[usize::from(objective)].is_some())
    }

    /// Those of a line's batteries that could fire it now.
    fn able(&self, side: Side, line: &Line, among: Batteries) -> Batteries {
        let Aim::Point(aim) = line.aim else { return Batteries::NONE };
        self.loaded(side, line.batteries & among, line.shell)
            .filter(|battery| self.view(side).band(battery, aim).is_some())
    }

    pub(super) fn claim_for_plan(&mut self, side: Side) -> Claims {
        let camp = &self.state.camps[side];
        if camp.plan.is_empty() {
            return Claims::default();
        }
        let in_position = self.board.armies[side].guns.all - camp.shifting;
        let mut claims = Claims::default();
        let mut is_phased = false;
        for Plotted { line, .. } in camp.plan.iter().filter(|plotted| self.is_due(&plotted.line)) {
            is_phased = is_phased || line.after.is_some() || self.is_lifted(line);
            if !self.is_lifted(line) {
                claims.firing |= self.able(side, line, in_position);
                claims.standing_by |= (line.batteries & in_position).when(line.aim == Aim::Counterbattery);
            }
        }
        self.count(Rule::PlanPhase, is_phased);
        claims.standing_by -= claims.firing;
        let claimed = claims.firing | claims.standing_by;
        if claimed.any() {
            self.release(side, claimed);
            self.set_activity(side, claims.standing_by, Activity::Waiting);
            self.set_activity(side, claims.firing, Activity::FiringToPlan);
        }
        claims
    }

    /// A battery that two lines want fires the first. Gives those that fired.
    pub(super) fn fire_plan(&mut self, side: Side, claimed: Batteries) -> Batteries {
        if claimed.is_empty() {
            return Batteries::NONE;
        }
        let mut left = claimed;
        for at in 0..self.state.camps[side].plan.len() {
            let Plotted { line, fall } = self.state.camps[side].plan[at];
            let Aim::Point(aim) = line.aim else { continue };
            let batteries = self.able(side, &line, left.when(self.is_due(&line) && !self.is_lifted(&line)));
            if batteries.is_empty() {
                continue;
            }
            let centre = fall.unwrap_or_else(|| {
                self.range_in(side, batteries, Way::Plan, aim);
                self.deviate(side, batteries, Way::Plan, aim)
            });
            self.state.camps[side].plan[at].fall = Some(centre);
            self.count(Rule::Plan, true);
            self.count(Rule::Converged, line.converged);
            let zone = self.view(side).zone(batteries, aim, line.converged, centre);
            self.bombard(side, batteries, Way::Plan, line.shell, aim, zone);
            left -= batteries;
        }
        claimed - left
    }

    /// Where fire falls that is laid truly on its aim.
    pub(super) fn deviate(&mut self, side: Side, batteries: Batteries, way: Way, aim: Point) -> Point {
        let spread = aiming::spread(self.view(side), batteries, way, aim);
        aim + self.board.normal_error(spread, self.cx.dice.aim(side))
    }
}
