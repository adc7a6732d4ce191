//! What a battery is called on to do: the target, the lead, the shell, and who else fires.

use super::officer::{Officer, QUICK};
use super::reasons::Reason;
use super::targets::Target;
use crate::board::{Batteries, Battery, Unit};
use crate::orders::{Call, Terms, Way};
use crate::spec::{Exposure, Shell};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_geometry::plane::Point;

/// In metres. Airburst is as hard on our own men in the open, so it needs more room than other shells.
const AIRBURST_CLEARANCE: i32 = 150;
/// The most turns for which our own troops are expected to keep going.
const FORESIGHT: u8 = 3;

/// What a turn's fire on a target would be worth before any delay or error, in hundredths of a point.
#[derive(Clone, Copy)]
struct Worth {
    shells: i32,
    smoke: i32,
}

/// A target that has yet to be looked into.
#[derive(Clone, Copy)]
struct Prospect {
    target: usize,
    worth: Worth,
}

impl Prospect {
    fn most(&self) -> i32 {
        self.worth.shells.max(self.worth.smoke)
    }
}

/// A call that could be made.
#[derive(Clone, Copy)]
struct Offer {
    target: usize,
    caller: Unit,
    aim: Point,
    terms: Terms,
    shell: Shell,
    value: i32,
}

impl Officer<'_> {
    /// Where a target is expected to be in some turns.
    fn led(&self, view: View, target: &Target, turns: u8) -> Point {
        let lead = target.enemy.step.scaled(i32::from(turns) * self.briefing.doctrine.calls.lead.0, 100);
        (target.enemy.at + lead).nearest_in(view.table())
    }

    /// The quickest way to bring a battery on to a target: an aim, and its terms.
    fn aim(&self, view: View, battery: Battery, caller: Unit, target: &Target) -> Option<(Point, Terms)> {
        let terms_of = |aim: Point| view.terms(Batteries::only(battery), caller, aim);
        let near = self.led(view, target, u8::from(!view.army().guns.direct.has(battery)));
        let first = terms_of(near)?;
        if first.delay <= 1 {
            return Some((near, first));
        }
        // A point that is ranged in will do, if its zone would reach the target.
        let reach = view.info(battery).usual_zone().x / 2;
        let ranged =
            view.ranged_points().find(|point| point.by.has(battery) && point.at.is_within(reach, near));
        let aim = ranged.map_or(self.led(view, target, first.delay), |point| point.at);
        let terms = if aim == near { first } else { terms_of(aim)? };
        (ranged.is_some() || terms.delay == first.delay).then_some((aim, terms))
    }

    #[inline]
    fn worth(&self, view: View, battery: Battery, target: &Target) -> Worth {
        let enemy = &target.enemy;
        let worth = &self.briefing.doctrine.worth;
        let harm = self.briefing.coverage[battery] * view.board().effects.exposure.of(enemy.exposure).0 / 100;
        let losses = harm.min(800) * enemy.steps.min(500) * worth.step.0 / 1000;
        // Men who are sent to ground on the move lose a turn of it.
        let halt = if enemy.step == Point::default() { 0 } else { worth.moving.0 };
        let pins = enemy.units * (worth.pin.0 + halt + if target.is_engaged { worth.support.0 } else { 0 });
        let fires = if self.would_burn(view, battery, target) { worth.phosphorus.0 } else { 0 };
        let is_firing_on_us = view.ours().marching.meets(view.army().troops.line)
            && target.is_engaged
            && enemy.seen_by.is_some()
            && enemy.step == Point::default();
        // Smoke blinds whatever the cover, so it is best against what shells cannot harm.
        let blinding = match enemy.exposure {
            _ if !is_firing_on_us => 0,
            Exposure::Roofed | Exposure::Tank => 2 * enemy.units * worth.smoke.0,
            _ => enemy.units * worth.smoke.0,
        };
        Worth { shells: (losses + pins + fires) * target.share, smoke: blinding * target.share }
    }

    #[inline]
    fn would_burn(&self, view: View, battery: Battery, target: &Target) -> bool {
        view.ours().batteries[battery].phosphorus > 0
            && self.briefing.doctrine.worth.phosphorus.0 > 0
            && view.board().ground.terrain_at(target.enemy.at).burns
    }

    /// More for a slow battery's first mission, from which fire can then be corrected quickly.
    fn ranging(&self, view: View, battery: Battery) -> i32 {
        let is_first = view.first_delay(battery) > QUICK && view.ours().batteries[battery].last_aim.is_none();
        if is_first { self.briefing.doctrine.worth.ranging.0 } else { 0 }
    }

    fn offer(&self, view: View, battery: Battery, Prospect { target: at, worth }: Prospect) -> Option<Offer> {
        let target = &self.targets[at];
        let calls = &self.briefing.doctrine.calls;
        let troops = &view.army().troops;
        let info = view.info(battery);
        let watcher = target.enemy.seen_by.filter(|&watcher| !troops.crews.has(watcher));
        let caller = info.eyes.or(watcher).or((troops.observers & self.callers).first())?;
        let (aim, terms) = self.aim(view, battery, caller, target)?;
        if view.turn() + terms.delay > view.last_turn() || view.band(battery, aim).is_none() {
            return None;
        }
        // Fire that is not adjusted needs twice the room, and is worth half as much.
        let looseness = if terms.way.is_adjusted() { 1 } else { 2 };
        let is_clear_by = |metres: i32| !self.has_friends(aim, terms.delay.min(FORESIGHT), metres);
        let is_safe = is_clear_by(calls.safety.0 * looseness);
        let shell = if worth.smoke > worth.shells || !is_safe {
            Shell::Smoke
        } else if self.would_burn(view, battery, target) {
            Shell::WhitePhosphorus
        } else if info.has_airburst && is_clear_by(AIRBURST_CLEARANCE) {
            Shell::Airburst
        } else {
            Shell::HighExplosive
        };
        let at_once = if shell == Shell::Smoke { worth.smoke } else { worth.shells };
        let mut value = at_once / (100 + i32::from(terms.delay) * calls.delay.0) / looseness;
        if !terms.way.is_adjusted() && is_safe {
            value += self.ranging(view, battery);
        }
        Some(Offer { target: at, caller, aim, terms, shell, value })
    }

    /// Targets are looked into from the most promising down, until none could beat the best so far.
    fn best_offer(&self, view: View, battery: Battery) -> Option<Offer> {
        if view.info(battery).eyes.is_some_and(|own| !self.callers.has(own)) {
            return None;
        }
        let ranging = self.ranging(view, battery);
        let least_delay = i32::from(!view.army().guns.direct.has(battery));
        let least_discount = 100 + least_delay * self.briefing.doctrine.calls.delay.0;
        let could_beat = |prospect: &Prospect, value: i32| prospect.most() / least_discount + ranging > value;
        let mut to_beat = self.least(view, battery);
        let mut prospects = ArrayVec::<Prospect, { Target::MOST }>::new();
        for (at, target) in self.targets.iter().enumerate() {
            let prospect = Prospect { target: at, worth: self.worth(view, battery, target) };
            if could_beat(&prospect, to_beat) {
                prospects.push(prospect);
            }
        }
        let mut best = None;
        while let Some(next) = (0..prospects.len()).max_by_key(|&at| prospects[at].most()) {
            let prospect = prospects.swap_remove(next);
            if !could_beat(&prospect, to_beat) {
                break;
            }
            if let Some(offer) = self.offer(view, battery, prospect).filter(|offer| offer.value > to_beat) {
                to_beat = offer.value;
                best = Some(offer);
            }
        }
        best
    }

    /// The fewer shells for the turns that are left, the more that a call must be worth.
    fn least(&self, view: View, battery: Battery) -> i32 {
        let budget = &self.briefing.doctrine.budget;
        let left = i32::from(view.last_turn() - view.turn());
        budget.least.0 + budget.thrift.0 * left / (10 * self.spare(view, battery).max(1))
    }

    /// A battery, and those of its `fellows` that can join it at no cost in time.
    fn massed(&self, view: View, battery: Battery, fellows: Batteries, offer: &Offer) -> Batteries {
        let mut batteries = Batteries::only(battery);
        for fellow in
            (fellows & self.unassigned).iter().take(self.briefing.doctrine.calls.mass.0 as usize - 1)
        {
            let joined = batteries.with(fellow);
            if view
                .terms(joined, offer.caller, offer.aim)
                .is_some_and(|terms| terms.delay <= offer.terms.delay)
            {
                batteries = joined;
            }
        }
        batteries
    }

    pub(super) fn call(&mut self, view: View, battery: Battery) -> Option<Call> {
        let calls = &self.briefing.doctrine.calls;
        let info = view.info(battery);
        let fellows = view.army().guns.assets[info.asset].batteries.when(info.eyes.is_none());
        let Some(offer) = self.best_offer(view, battery) else {
            // Its fellows would think the same.
            self.unassigned -= fellows;
            return None;
        };
        let Offer { target, caller, mut aim, terms, shell, value } = offer;
        let is_smoke = shell == Shell::Smoke;
        if is_smoke && terms.way != Way::Registered {
            aim = (aim - view.drift()).nearest_in(view.table());
        }
        let batteries =
            self.massed(view, battery, fellows.when(!is_smoke && shell != Shell::WhitePhosphorus), &offer);
        let enemy = self.targets[target].enemy;
        let is_still = enemy.step == Point::default();
        let is_sure = is_still && terms.way.is_adjusted() && !is_smoke;
        let turns = if is_sure { calls.turns.0.min(self.spare(view, battery) as u8) } else { 1 };
        let converged = calls.converge && is_sure && view.may_converge(batteries);
        let call = Call { batteries, caller, aim, shell, converged, turns };
        view.accepts(call)?;
        self.targets[target].share = self.targets[target].share * calls.again.0 / 100;
        let lead = if is_still { 0 } else { aim.distance(enemy.at) };
        self.reason = Reason::Call { value, lead, is_seen: enemy.seen_by.is_some(), is_smoke };
        Some(call)
    }
}
