//! What there is to fire at this turn: enemies in sight, and reports that still stand.

use super::officer::Officer;
use crate::board::{ATTACKER, Aim, Battery, Units};
use crate::spec::{Exposure, Method};
use crate::view::{Sighting, View};
use sandtable_geometry::plane::Point;

/// What a report is taken to be.
const PLATOON: (i32, i32) = (3, 24);
/// How near a sighting must be to a report to be of the same force.
const SAME: i32 = 200;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// A report is seen by nobody.
    pub enemy: Sighting,
    /// The percentage of its worth that is left, after doubt and the fire that is already called on it.
    pub share: i32,
    /// Our troops will be near enough next turn for fire on it to help them.
    pub is_engaged: bool,
}

impl Target {
    /// The enemy's forces and guns, and the reports.
    pub const MOST: usize = 32 + 32 + 48;
}

impl Officer<'_> {
    /// A battery's turns of fire that its plan does not need.
    #[inline(always)]
    pub(super) fn spare(&self, view: View, battery: Battery) -> i32 {
        i32::from(view.ours().batteries[battery].ammunition) - i32::from(self.planned[battery])
    }

    /// Whether any of his forces will be within some metres of a point in some turns.
    #[inline(always)]
    pub(super) fn has_friends(&self, point: Point, turns: u8, metres: i32) -> bool {
        let mut nearest = i32::MAX;
        for &(friend, step) in &self.friends {
            nearest = nearest.min((friend + step.scaled(turns.into(), 1)).squared(point));
        }
        nearest <= metres.pow(2)
    }

    #[inline(always)]
    fn target(&self, enemy: Sighting, share: i32) -> Target {
        Target {
            enemy,
            share,
            is_engaged: self.has_friends(
                enemy.at + enemy.step,
                1,
                self.study.doctrine.worth.support_within.0,
            ),
        }
    }

    pub(super) fn survey(&mut self, view: View) {
        let ours = view.ours();
        let army = view.army();
        let turn = view.turn();
        self.planned = [0; 64];
        for (line, _) in ours.plan.iter().filter(|(line, _)| line.aim != Aim::Counterbattery) {
            let is_over =
                |objective: Option<u8>| objective.is_some_and(|objective| view.is_taken(objective.into()));
            let left = if line.after.is_some() {
                line.turns
            } else {
                (line.turn + line.turns).saturating_sub(turn).min(line.turns)
            };
            for battery in line.batteries.when(!is_over(line.until) && !is_over(line.after)) {
                self.planned[battery] = self.planned[battery].saturating_add(left);
            }
        }
        let is_on_call = |battery: Battery| {
            (view.info(battery).method != Method::Soviet || army.guns.direct.has(battery))
                && self.spare(view, battery) > 0
        };
        self.unassigned = view.ready().filter(is_on_call);
        self.friends.clear();
        self.targets.clear();
        let mut leads = Units::NONE;
        for unit in army.troops.forces.iter().filter_map(|force| (force.units & ours.on_board()).first()) {
            leads.add(unit);
            self.friends.push((
                ours.at(unit),
                if ours.moving.has(unit) { ours.units[unit].step } else { Point::default() },
            ));
        }
        if self.unassigned.is_empty() {
            return;
        }
        self.callers = view.callers() - (army.troops.line - leads);
        view.sightings(self.callers, |enemy| self.targets.push(self.target(enemy, 100)));
        self.add_reports(view);
        for mission in &ours.missions {
            let ahead = i32::from(mission.due.saturating_sub(turn.into()) as u8);
            for target in self.targets.iter_mut().filter(|target| {
                (target.enemy.at + target.enemy.step.scaled(ahead, 1))
                    .kept_on(view.board().ground.table.size)
                    .is_within(SAME / 2, mission.call.aim)
            }) {
                target.share = target.share * self.study.doctrine.calls.again.0 / 100;
            }
        }
    }

    /// Those of an enemy who stays where he is, until they are overrun or borne out.
    fn add_reports(&mut self, view: View) {
        let share = self.study.doctrine.worth.reported.0;
        let seen = self.targets.len();
        for (at, report) in view
            .ours()
            .reports
            .iter()
            .enumerate()
            .filter(|(_, report)| view.side == ATTACKER && report.is_dug_in)
        {
            if self.settled >> at & 1 != 0 {
                continue;
            }
            let is_borne_out =
                self.targets[..seen].iter().any(|target| target.enemy.at.is_within(SAME, report.at));
            if is_borne_out || self.friends.iter().any(|(friend, _)| friend.is_within(SAME / 2, report.at)) {
                self.settled |= 1 << at;
            } else if share > 0 {
                let enemy = Sighting {
                    at: report.at,
                    units: PLATOON.0,
                    steps: PLATOON.1,
                    exposure: Exposure::Foxholes,
                    ..Sighting::default()
                };
                self.targets.push(self.target(enemy, share));
            }
        }
    }
}
