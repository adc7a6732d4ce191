//! What there is to fire at this turn: enemies in sight, and reports that still stand.

use super::officer::Officer;
use crate::board::{Battery, Guns, Troops, Units};
use crate::orders::Aim;
use crate::rules::Intelligence;
use crate::spec::{Exposure, Method};
use crate::view::{PendingCall, Sighting, View};
use sandtable_geometry::plane::{Point, Rect};

/// A report is taken to be a platoon, of so many units and men.
const PLATOON_UNITS: i32 = 3;
const PLATOON_STEPS: i32 = 24;
/// How near a sighting must be to a report to be of the same force.
const SAME: i32 = 200;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// A report is seen by nobody.
    pub enemy: Sighting,
    /// The percentage of its worth that is left, after uncertainty and the fire that is already called on it.
    pub share: i32,
    /// Our troops will be near enough next turn for fire on it to help them.
    pub is_engaged: bool,
}

impl Target {
    /// The enemy's forces and guns, and the reports.
    pub const MOST: usize = Troops::MOST_FORCES + Guns::MOST_BATTERIES + Intelligence::MOST_REPORTS;
}

/// One of the officer's own forces.
#[derive(Clone, Copy, Debug)]
pub struct Friend {
    /// Its lead unit's place.
    pub at: Point,
    /// The longest of its units' last moves.
    step: Point,
    /// The ground that its units stand on.
    extent: Rect,
}

impl Officer<'_> {
    /// A battery's turns of fire that its plan does not need.
    pub(super) fn spare(&self, view: View, battery: Battery) -> i32 {
        i32::from(view.ours().batteries[battery].ammunition) - i32::from(self.planned[battery])
    }

    /// Whether any of his men are within some metres of a point, or will be in some turns.
    pub(super) fn has_friends(&self, point: Point, turns: u8, metres: i32) -> bool {
        self.friends.iter().any(|&Friend { extent, step, .. }| {
            let ahead = step.scaled(turns.into(), 1);
            let gap = |at: i32, low: i32, high: i32, ahead: i32| {
                (low + ahead.min(0) - at).max(at - high - ahead.max(0))
            };
            let north = gap(point.y, extent.low.y, extent.high.y, ahead.y).max(0);
            let east = || gap(point.x, extent.low.x, extent.high.x, ahead.x).max(0);
            north <= metres && Point::new(east(), north).is_within(metres, Point::default())
        })
    }

    fn add_target(&mut self, enemy: Sighting, share: i32) {
        let is_engaged =
            self.has_friends(enemy.at + enemy.step, 1, self.briefing.doctrine.worth.support_within.0);
        self.targets.push(Target { enemy, share: self.briefing.aimed(enemy.at, share), is_engaged });
    }

    /// Finds the batteries that he could call, and what they could fire at.
    pub(super) fn survey(&mut self, view: View) {
        let army = view.army();
        self.set_aside_planned_shells(view);
        self.unassigned = view.ready().filter(|battery| {
            let is_on_call = view.info(battery).method != Method::Soviet || army.guns.direct.has(battery);
            is_on_call && self.spare(view, battery) > 0
        });
        let leads = self.find_friends(view);
        self.targets.clear();
        if self.unassigned.is_empty() {
            return;
        }
        self.callers = view.callers() - (army.troops.line - leads);
        view.sightings(self.callers, |enemy| self.add_target(enemy, 100));
        if army.troops.advances() {
            self.add_reports(view);
        }
        view.calls().for_each(|pending| self.discount(view, pending));
    }

    fn set_aside_planned_shells(&mut self, view: View) {
        let is_taken =
            |objective: Option<u8>| objective.is_some_and(|objective| view.has_fallen(objective.into()));
        self.planned.fill(0);
        for line in view.plan().filter(|line| line.aim != Aim::Counterbattery) {
            let left = match line.after {
                Some(_) => line.turns,
                None => (line.turn + line.turns).saturating_sub(view.turn()).min(line.turns),
            };
            for battery in line.batteries.when(!is_taken(line.until) && !is_taken(line.after)) {
                self.planned[battery] = self.planned[battery].saturating_add(left);
            }
        }
    }

    /// Gives the lead unit of each of his forces.
    fn find_friends(&mut self, view: View) -> Units {
        let ours = view.ours();
        let mut leads = Units::NONE;
        self.friends.clear();
        for units in view.army().troops.forces.iter().map(|force| force.units & ours.on_board()) {
            let Some(lead) = units.first() else { continue };
            let at = ours.at(lead);
            let extent = units.iter().fold(Rect::between(at, at), |extent, unit| extent.with(ours.at(unit)));
            let step =
                units.iter().map(|unit| ours.step(unit)).max_by_key(|step| step.squared(Point::default()));
            leads.add(lead);
            self.friends.push(Friend { at, step: step.unwrap_or_default(), extent });
        }
        leads
    }

    /// Those of an enemy who stays where he is, until they are overrun or borne out.
    fn add_reports(&mut self, view: View) {
        let share = self.briefing.doctrine.worth.reported.0;
        let seen = self.targets.len();
        for (number, report) in view.reports().iter().enumerate() {
            if !report.is_dug_in || self.settled.has(number) {
                continue;
            }
            let is_borne_out =
                self.targets[..seen].iter().any(|target| target.enemy.at.is_within(SAME, report.at));
            if is_borne_out || self.has_friends(report.at, 0, SAME / 2) {
                self.settled.add(number);
            } else if share > 0 {
                let platoon = Sighting {
                    at: report.at,
                    units: PLATOON_UNITS,
                    steps: PLATOON_STEPS,
                    exposure: Exposure::Foxholes,
                    ..Sighting::default()
                };
                self.add_target(platoon, share);
            }
        }
    }

    /// A target is worth less if it will be under a call that has been made already.
    fn discount(&mut self, view: View, PendingCall { call, due }: PendingCall) {
        let ahead = i32::from(due.saturating_sub(view.turn().into()));
        for target in &mut self.targets {
            let then = (target.enemy.at + target.enemy.step.scaled(ahead, 1)).nearest_in(view.table());
            if then.is_within(SAME / 2, call.aim) {
                target.share = target.share * self.briefing.doctrine.calls.again.0 / 100;
            }
        }
    }
}
