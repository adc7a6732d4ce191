//! What a battery is called on to do: the target, the lead, the shell, and who else fires.

use super::gun::Gun;
use super::officer::{Officer, QUICK};
use super::reasons::Reason;
use super::targets::Target;
use crate::board::{Batteries, Battery, Unit};
use crate::orders::{Call, Terms, Way};
use crate::spec::Shell;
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
    target: u32,
    /// The greater of its two worths.
    most: i32,
}

/// Takes out the one that could be worth most, and of those the last.
#[inline]
fn take_best(prospects: &mut ArrayVec<Prospect, { Target::MOST }>) -> Option<Prospect> {
    let mut best = 0;
    for at in 1..prospects.len() {
        if prospects[at].most >= prospects[best].most {
            best = at;
        }
    }
    prospects.swap_pop(best)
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
    /// The quickest way to bring a battery on to a target: an aim, and its terms.
    #[inline]
    fn aim(&self, view: View, gun: &Gun, caller: Unit, target: &Target) -> Option<(Point, Terms)> {
        let terms_of = |aim: Point| view.terms(Batteries::only(gun.battery), caller, aim);
        let near = if gun.is_direct { target.enemy.at } else { target.next };
        let first = terms_of(near)?;
        if first.delay <= 1 {
            return Some((near, first));
        }
        let ranged = gun.ranged_near(view, near);
        let aim = ranged.unwrap_or_else(|| self.briefing.led(view, &target.enemy, first.delay));
        let terms = if aim == near { first } else { terms_of(aim)? };
        (ranged.is_some() || terms.delay == first.delay).then_some((aim, terms))
    }

    #[inline]
    fn worth(&self, view: View, gun: &Gun, target: &Target) -> Worth {
        let harm = (gun.coverage * target.exposure) as u32 / 100;
        let losses = (harm.min(800) * target.loss as u32 / 1000) as i32;
        let fires = if gun.would_burn(view, target) { self.briefing.doctrine.worth.phosphorus.0 } else { 0 };
        Worth { shells: (losses + target.pins + fires) * target.share, smoke: target.blinding * target.share }
    }

    /// More for a slow battery's first mission, from which fire can then be corrected quickly.
    #[inline]
    fn ranging(&self, view: View, gun: &Gun) -> i32 {
        let is_first = gun.first_delay > QUICK && gun.last_aim(view).is_none();
        if is_first { self.briefing.doctrine.worth.ranging.0 } else { 0 }
    }

    #[inline]
    fn offer(&self, view: View, gun: &Gun, at: usize) -> Option<Offer> {
        let target = &self.targets[at];
        let worth = self.worth(view, gun, target);
        let calls = &self.briefing.doctrine.calls;
        let troops = &view.army().troops;
        let watcher = target.enemy.seen_by.filter(|&watcher| !troops.crews.has(watcher));
        let caller = gun.eyes.or(watcher).or((troops.observers & self.callers).first())?;
        let (aim, terms) = self.aim(view, gun, caller, target)?;
        if view.turn() + terms.delay > view.last_turn() || view.band(gun.battery, aim).is_none() {
            return None;
        }
        // Fire that is not adjusted needs twice the room, and is worth half as much.
        let looseness = if terms.way.is_adjusted() { 1 } else { 2 };
        let foresight = terms.delay.min(FORESIGHT);
        let is_safe = !self.friends.are_near(aim, foresight, calls.safety.0 * looseness);
        let shell = if worth.smoke > worth.shells || !is_safe {
            Shell::Smoke
        } else if gun.would_burn(view, target) {
            Shell::WhitePhosphorus
        } else if gun.has_airburst && !self.friends.are_near(aim, foresight, AIRBURST_CLEARANCE) {
            Shell::Airburst
        } else {
            Shell::HighExplosive
        };
        let at_once = if shell == Shell::Smoke { worth.smoke } else { worth.shells };
        let mut value = at_once / (self.discount_for(terms.delay) * looseness);
        if !terms.way.is_adjusted() && is_safe {
            value += self.ranging(view, gun);
        }
        Some(Offer { target: at, caller, aim, terms, shell, value })
    }

    /// Targets are looked into from the most promising down, until none could beat the best so far.
    fn best_offer(&self, view: View, gun: &Gun) -> Option<Offer> {
        if self.targets.is_empty() || gun.eyes.is_some_and(|own| !self.callers.has(own)) {
            return None;
        }
        let ranging = self.ranging(view, gun);
        // What a target must be worth, for a call at some discount to beat a value.
        let bar = |value: i32, discount: i32| i64::from(value + 1 - ranging) * i64::from(discount);
        let least_discount = self.discount_for(u8::from(!gun.is_direct));
        let mut to_beat = self.least(view, gun.battery);
        let mut prospects = ArrayVec::new();
        for (at, target) in (0..).zip(&self.targets) {
            let Worth { shells, smoke } = self.worth(view, gun, target);
            if i64::from(shells.max(smoke)) >= bar(to_beat, least_discount) {
                prospects.push(Prospect { target: at, most: shells.max(smoke) });
            }
        }
        let mut best = None;
        while let Some(Prospect { target, most }) = take_best(&mut prospects) {
            if i64::from(most) < bar(to_beat, least_discount) {
                break;
            }
            let needs_adjusting = view.turn() + gun.first_delay > view.last_turn()
                || i64::from(most) < bar(to_beat, 2 * self.discount_for(gun.first_delay));
            if needs_adjusting && !gun.might_adjust(view, self.targets[target as usize].next) {
                continue;
            }
            if let Some(offer) = self.offer(view, gun, target as usize).filter(|offer| offer.value > to_beat)
            {
                to_beat = offer.value;
                best = Some(offer);
            }
        }
        best
    }

    /// What the worth of fire that lands in some turns is divided by, to give points.
    #[inline]
    fn discount_for(&self, delay: u8) -> i32 {
        100 + i32::from(delay) * self.briefing.doctrine.calls.delay.0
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

    pub(super) fn call(&mut self, view: View, gun: &Gun) -> Option<Call> {
        let calls = &self.briefing.doctrine.calls;
        let Gun { battery, fellows, .. } = *gun;
        let Some(offer) = self.best_offer(view, gun) else {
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
        // The offer was for this battery alone, and the rest of it was chosen to be legal.
        let is_as_offered = aim == offer.aim && !batteries.has_several();
        if !is_as_offered && view.accepts(call).is_none() {
            return None;
        }
        self.targets[target].share = self.targets[target].share * calls.again.0 / 100;
        let lead = if is_still { 0 } else { aim.distance(enemy.at) };
        self.reason = Reason::Call { value, lead, is_seen: enemy.seen_by.is_some(), is_smoke };
        Some(call)
    }
}
