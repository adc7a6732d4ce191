//! What a battery is called on to do: the target, the lead, the shell, and who else fires.

use super::officer::Officer;
use super::reasons::Reason;
use super::targets::Target;
use crate::board::{ATTACKER, Batteries, Battery, Unit};
use crate::orders::{Call, Way};
use crate::spec::{Exposure, Method, Shell};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_geometry::plane::Point;

/// In metres.
const AIRBURST_CLEARANCE: i32 = 150;

/// A call that could be made.
#[derive(Clone, Copy)]
struct Offer {
    target: usize,
    caller: Unit,
    aim: Point,
    way: Way,
    delay: u8,
    shell: Shell,
    value: i32,
}

impl Officer<'_> {
    /// Where a target will be in some turns. An attacker is not expected to go past the objectives.
    #[inline(always)]
    fn led(&self, view: View, target: &Target, turns: u8) -> Point {
        let ahead = target.enemy.at
            + target.enemy.step.scaled(i32::from(turns) * self.study.doctrine.calls.lead.0, 100);
        ahead.kept_on(view.board().ground.table.size)
    }

    /// The quickest way to bring a battery on to a target: an aim, and its terms.
    #[inline(always)]
    fn aim(&self, view: View, battery: Battery, caller: Unit, target: &Target) -> Option<(Point, Way, u8)> {
        let terms = |aim: Point| {
            let is_seen = view.sees(caller, aim);
            view.terms(Batteries::only(battery), caller, aim, is_seen).map(|(way, delay)| (aim, way, delay))
        };
        let near = self.led(view, target, u8::from(!view.army().guns.direct.has(battery)));
        let first = terms(near)?;
        if first.2 <= 1 {
            return Some(first);
        }
        // A point that is ranged in will do, if its zone would reach the target.
        let reach = view.info(battery).zones[1].x / 2;
        let ranged =
            view.ours().registered.iter().find(|(point, by)| by.has(battery) && point.is_within(reach, near));
        let aim = ranged.map_or(self.led(view, target, first.2), |&(point, _)| point);
        if aim == near {
            Some(first)
        } else {
            terms(aim).filter(|&(.., delay)| ranged.is_some() || delay == first.2)
        }
    }

    /// What a battery's shells would be worth on a target, and its smoke, before any delay or error.
    #[inline(always)]
    fn worth(&self, view: View, battery: Battery, target: &Target) -> [i32; 2] {
        let enemy = &target.enemy;
        let worth = &self.study.doctrine.worth;
        let effects = &view.board().effects;
        let harm =
            self.study.batteries[usize::from(battery.0)].1 * effects.exposure.of(enemy.exposure).0 / 100;
        let losses = harm.min(800) * enemy.steps.min(500) * worth.step.0 / 1000;
        let pins = enemy.units * (worth.pin.0 + i32::from(target.is_engaged) * worth.support.0);
        let is_firing_on_us = view.side == ATTACKER
            && target.is_engaged
            && enemy.seen_by.is_some()
            && enemy.step == Point::default();
        // Smoke blinds whatever the cover, so it is best against what shells cannot harm.
        let blinding = (enemy.units * worth.smoke.0)
            << u8::from(matches!(enemy.exposure, Exposure::Roofed | Exposure::Tank));
        let fires = i32::from(self.would_burn(view, battery, target)) * worth.phosphorus.0;
        [losses + pins + fires, i32::from(is_firing_on_us) * blinding].map(|value| value * target.share)
    }

    #[inline(always)]
    fn would_burn(&self, view: View, battery: Battery, target: &Target) -> bool {
        let ground = &view.board().ground;
        view.ours().batteries[battery].phosphorus > 0
            && self.study.doctrine.worth.phosphorus.0 > 0
            && ground.terrain(ground.table.layers.at(target.enemy.at)).burns
    }

    /// More for a first mission by estimate, from which fire can then be corrected.
    #[inline(always)]
    fn ranging(&self, view: View, battery: Battery) -> i32 {
        let is_first =
            view.info(battery).method == Method::German && view.ours().batteries[battery].last_aim.is_none();
        i32::from(is_first) * self.study.doctrine.worth.ranging.0
    }

    #[inline(always)]
    fn offer(&self, view: View, battery: Battery, at: usize) -> Option<Offer> {
        let target = &self.targets[at];
        let calls = &self.study.doctrine.calls;
        let troops = &view.army().troops;
        let watcher = target.enemy.seen_by.filter(|&watcher| !troops.crews.has(watcher));
        let caller = view.info(battery).eyes.or(watcher).or((troops.observers & self.callers).first())?;
        let (aim, way, delay) = self.aim(view, battery, caller, target)?;
        // With our own men too near, only smoke will do.
        let is_safe = !self.has_friends(aim, delay.min(3), calls.safety.0 << u8::from(!way.is_adjusted()));
        let (value, shell) = match self.worth(view, battery, target) {
            [shells, smoke] if smoke > shells || !is_safe => (smoke, Shell::Smoke),
            [shells, _] if self.would_burn(view, battery, target) => (shells, Shell::WhitePhosphorus),
            // Airburst is as hard on our own men in the open, so it needs more room.
            [shells, _]
                if !view.info(battery).has_airburst
                    || self.has_friends(aim, delay.min(3), AIRBURST_CLEARANCE) =>
            {
                (shells, Shell::HighExplosive)
            }
            [shells, _] => (shells, Shell::Airburst),
        };
        let value = (value / (100 + i32::from(delay) * calls.delay.0)) >> u8::from(!way.is_adjusted());
        let value = value + i32::from(way == Way::Estimate && is_safe) * self.ranging(view, battery);
        let is_in_time = view.turn() + delay <= view.board().turns && view.band(battery, aim).is_some();
        is_in_time.then_some(Offer { target: at, caller, aim, way, delay, shell, value })
    }

    /// Targets are looked into from the most promising down, until none could beat the best so far.
    #[inline(always)]
    fn best_offer(&self, view: View, battery: Battery) -> Option<Offer> {
        let mut least = self.least(view, battery);
        let mut best = None;
        let ranging = self.ranging(view, battery);
        let soonest =
            100 + i32::from(!view.army().guns.direct.has(battery)) * self.study.doctrine.calls.delay.0;
        let is_able = view.info(battery).eyes.is_none_or(|own| self.callers.has(own));
        let mut promises = ArrayVec::<(i32, usize), { Target::MOST }>::new();
        for (at, target) in self.targets.iter().enumerate().filter(|_| is_able) {
            let [shells, smoke] = self.worth(view, battery, target);
            promises
                .extend(Some((shells.max(smoke), at)).filter(|&(most, _)| most / soonest + ranging > least));
        }
        while let Some(next) = (0..promises.len()).max_by_key(|&at| promises[at].0) {
            let (most, at) = promises.swap_remove(next);
            if most / soonest + ranging <= least {
                break;
            } else if let Some(offer) = self.offer(view, battery, at).filter(|offer| offer.value > least) {
                least = offer.value;
                best = Some(offer);
            }
        }
        best
    }

    /// The fewer shells for the turns that are left, the more that a call must be worth.
    #[inline(always)]
    fn least(&self, view: View, battery: Battery) -> i32 {
        let budget = &self.study.doctrine.budget;
        let left = i32::from(view.board().turns - view.turn());
        budget.least.0 + budget.thrift.0 * left / (10 * self.spare(view, battery).max(1))
    }

    pub(super) fn call(&mut self, view: View, battery: Battery) -> Option<Call> {
        let doctrine = &self.study.doctrine;
        let info = view.info(battery);
        let board = view.board();
        let mut batteries = Batteries::only(battery);
        let Some(Offer { target, caller, mut aim, way, delay, shell, value }) =
            self.best_offer(view, battery)
        else {
            // Its fellows would think the same.
            self.unassigned -= view.army().guns.assets[info.asset].batteries.when(info.eyes.is_none());
            return None;
        };
        let enemy = self.targets[target].enemy;
        if shell == Shell::Smoke && !matches!(way, Way::Registered) {
            aim = (aim - board.wind.towards.step(board.smoke.drift.of(board.wind.strength).0))
                .kept_on(board.ground.table.size);
        }
        // The fellows of its asset join it, if that costs no time.
        let fellows = (view.army().guns.assets[info.asset].batteries & self.unassigned)
            .when(info.eyes.is_none() && !matches!(shell, Shell::Smoke | Shell::WhitePhosphorus));
        for fellow in fellows.iter().take(doctrine.calls.mass.0 as usize - 1) {
            let joined = batteries | Batteries::only(fellow);
            if view
                .terms(joined, caller, aim, view.sees(caller, aim))
                .is_some_and(|(_, turns)| turns <= delay)
            {
                batteries = joined;
            }
        }
        let is_still = enemy.step == Point::default();
        let turns = if is_still && way.is_adjusted() && shell != Shell::Smoke {
            doctrine.calls.turns.0.min(self.spare(view, battery) as u8)
        } else {
            1
        };
        let converged = doctrine.calls.converge
            && is_still
            && way.is_adjusted()
            && shell != Shell::Smoke
            && view.may_converge(batteries);
        let call = Call { batteries, caller, aim, shell, converged, turns };
        view.accepts(call)?;
        self.targets[target].share = self.targets[target].share * doctrine.calls.again.0 / 100;
        self.reason = Reason::Call {
            value,
            lead: if is_still { 0 } else { aim.distance(enemy.at) },
            is_seen: enemy.seen_by.is_some(),
            is_smoke: shell == Shell::Smoke,
        };
        Some(call)
    }
}
