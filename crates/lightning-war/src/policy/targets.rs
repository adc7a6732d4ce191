//! What there is to fire at this turn: enemies in sight, and reports that still stand.

use super::briefing::Briefing;
use super::friends::Friends;
use super::officer::Officer;
use crate::board::{Battery, Guns, Troops, Unit, nearest_on_leg};
use crate::orders::Aim;
use crate::rules::Intelligence;
use crate::spec::Exposure;
use crate::view::{PendingCall, Sighting, View};
use sandtable_geometry::plane::Point;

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
    /// Where it is expected to be next turn.
    pub next: Point,
    /// The percentage of a shell's effect that its cover lets through.
    pub exposure: i32,
    /// In points: the loss of all its men and vehicles, sending them to ground, and blinding them with smoke.
    pub loss: i32,
    pub pins: i32,
    pub blinding: i32,
    /// Whether it stands on what phosphorus would burn, where that is worth anything.
    pub burns: bool,
}

impl Target {
    /// The enemy's forces and guns, and the reports.
    pub const MOST: usize = Troops::MOST_FORCES + Guns::MOST_BATTERIES + Intelligence::MOST_REPORTS;

    #[inline(always)]
    fn new(briefing: &Briefing, friends: &Friends, view: View, enemy: Sighting, share: i32) -> Target {
        let worth = &briefing.doctrine.worth;
        let board = view.board();
        let is_still = enemy.step == Point::default();
        // Our troops will be near enough next turn for fire on it to help them.
        let is_engaged = friends.are_near(enemy.at + enemy.step, 1, worth.support_within.0);
        // Men who are sent to ground on the move lose a turn of it.
        let halt = if is_still { 0 } else { worth.moving.0 };
        let is_firing_on_us = is_engaged
            && is_still
            && enemy.seen_by.is_some()
            && view.ours().marching.meets(view.army().troops.line);
        // Smoke blinds whatever the cover, so it is best against what shells cannot harm.
        let blinding = match enemy.exposure {
            _ if !is_firing_on_us => 0,
            Exposure::Roofed | Exposure::Tank => 2 * enemy.units * worth.smoke.0,
            _ => enemy.units * worth.smoke.0,
        };
        Target {
            enemy,
            share: briefing.aimed(enemy.at, share),
            next: if is_still { enemy.at } else { briefing.led(view, &enemy, 1) },
            exposure: board.to_shells.of(enemy.exposure),
            loss: enemy.steps.min(500) * worth.step.0,
            pins: enemy.units * (worth.pin.0 + halt + if is_engaged { worth.support.0 } else { 0 }),
            blinding,
            burns: board.artillery.white_phosphorus.0 > 0
                && worth.phosphorus.0 > 0
                && board.ground.terrain_at(enemy.at).burns,
        }
    }
}

impl Officer<'_> {
    /// A battery's turns of fire that its plan does not need.
    #[inline]
    pub(super) fn spare(&self, view: View, battery: Battery) -> i32 {
        i32::from(view.ours().batteries[battery].ammunition) - i32::from(self.planned[battery])
    }

    /// Finds the batteries that he could call, and what they could fire at.
    pub(super) fn survey(&mut self, view: View) {
        let army = view.army();
        self.set_aside_planned_shells(view);
        // Only direct fire lands in the turn in which it is called.
        let on_call =
            army.guns.direct | (army.guns.all - army.guns.soviet).when(view.turn() < view.last_turn());
        self.unassigned = (view.ours().idle & on_call)
            .filter(|battery| view.ours().can_fire(battery, view.turn()) && self.spare(view, battery) > 0);
        self.targets.clear();
        if self.unassigned.is_empty() {
            return;
        }
        self.friends.measure(view);
        self.callers = view.callers();
        if self.callers.meets(army.troops.line) {
            self.callers -= army.troops.line - view.leads();
        }
        self.watch.sightings(view, self.callers, |enemy| {
            self.targets.push(Target::new(self.briefing, &self.friends, view, enemy, 100));
        });
        if self.briefing.advances {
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
            if is_borne_out || self.friends.are_near(report.at, 0, SAME / 2) {
                self.settled.add(number);
            } else if share > 0 {
                let platoon = Sighting {
                    at: report.at,
                    units: PLATOON_UNITS,
                    steps: PLATOON_STEPS,
                    exposure: Exposure::Foxholes,
                    ..Sighting::default()
                };
                self.targets.push(Target::new(self.briefing, &self.friends, view, platoon, share));
            }
        }
    }

    /// Those that the turns before a position would have settled: the enemy has shown himself there, or a force has
    /// gone by.
    pub(super) fn settle_old_reports(&mut self, view: View) {
        let troops = &view.army().troops;
        let has_passed = |unit: Unit, point: Point| {
            let Some(force) = troops.units[unit].force else { return false };
            let behind = &troops.forces[force].route[..view.ours().units[unit].leg.into()];
            let ends = behind.iter().copied().skip(1).chain([view.ours().at(unit)]);
            behind
                .iter()
                .zip(ends)
                .any(|(&from, to)| nearest_on_leg(from, to, point).is_within(SAME / 2, point))
        };
        for (number, report) in view.reports().iter().enumerate() {
            let is_overrun = view.units().iter().any(|unit| has_passed(unit, report.at));
            if is_overrun || view.has_shown_near(report.at, SAME) {
                self.settled.add(number);
            }
        }
    }

    /// A target is worth less if it will be under a call that has been made already.
    fn discount(&mut self, view: View, PendingCall { call, due }: PendingCall) {
        let ahead = i32::from(due.saturating_sub(view.turn().into()));
        for target in &mut self.targets {
            let Sighting { at, step, .. } = target.enemy;
            let then = if step == Point::default() {
                at
            } else {
                (at + step.scaled(ahead, 1)).nearest_in(view.table())
            };
            if then.is_within(SAME / 2, call.aim) {
                target.share = target.share * self.briefing.doctrine.calls.again.0 / 100;
            }
        }
    }
}
