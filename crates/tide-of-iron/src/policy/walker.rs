//! Where a unit would best end its move: along the way to its goal, or in cover beside it.

use super::actor::Actor;
use super::aims::{Aim, HEX};
use super::commander::Commander;
use super::danger::{Class, Danger, Outlook};
use super::heuristic::POINT_VALUE;
use super::march::{Options, Stop};
use super::temper::Temper;
use super::ways::Way;
use crate::board::{Allowance, Mobility, Traits};
use crate::state::{Marks, Spot};
use crate::units::Units;
use crate::view::{Gait, March, Pace, View};
use sandtable_core::Lots;
use sandtable_geometry::hex::{Cell, Dir};

/// The hexes of progress that it is worth to get a bridge truck into the river.
const BRIDGE_HEXES: i32 = 12;
/// The most sixths from its goal that a unit tells apart.
const FURTHEST: i32 = 2000;

/// The 64ths of a hit from which a tank wants another beside it, and the hexes within which one counts.
const DANGEROUS: i32 = 32;
const TROOP: u32 = 2;

/// One unit's view of the ground. Each worth is a value.
pub struct Walker<'a> {
    pub(super) commander: &'a Commander<'a>,
    pub(super) view: &'a View<'a>,
    pub(super) actor: &'a Actor<'a>,
    pub(super) class: Class,
    pub(super) outlook: Outlook<'a>,
    pub(super) lots: Lots,
    pub(super) goal: Cell,
    pub(super) ways: &'a [Way],
    pub(super) radius: i32,
    /// For light vehicles and trucks: the way to the column's goal, and how near to that it may stop.
    pub(super) limit: Option<(&'a [Way], i16)>,
    temper: &'a Temper,
    /// The worth of a sixth of a point nearer, and of ending in the goal.
    pub(super) press: i32,
    arrival: i32,
}

/// A move as far as some hex.
#[derive(Clone, Copy)]
pub struct Leg {
    pub(super) march: March,
    /// What it may spend and still attack.
    pub(super) fighting: Allowance,
    /// What it has given up: the hex that it started in, and losses on the way.
    pub(super) outlay: i32,
    /// The most op fire that any hex so far would draw.
    pub(super) risk: u8,
    pub(super) steps: u8,
}

/// A hex, with what a walker asks of it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub(super) cell: Cell,
    pub(super) way: &'a Way,
    pub(super) spot: &'a Spot,
}

impl Leg {
    #[inline]
    fn can_fight(&self) -> bool {
        self.march.fits(self.fighting)
    }
}

impl<'a> Walker<'a> {
    #[inline]
    pub(crate) fn new(
        commander: &'a Commander,
        view: &'a View,
        actor: &'a Actor,
        aim: &Aim,
        temper: &'a Temper,
    ) -> Walker<'a> {
        let heuristic = commander.heuristic;
        let class = actor.rating.class;
        let goal = commander.aims.cell_of(aim);
        let front = |goal: usize| {
            let ways = heuristic.goals.ways(goal, Mobility::Tracked);
            Some((
                ways,
                ways[commander.aims.lead?.index()].left + (heuristic.doctrine.column.gap.0 * HEX) as i16,
            ))
        };
        let arrival = match () {
            () if aim.radius != 0 => 0,
            () if actor.is(Traits::BRIDGING) && view.spot(goal).is(Marks::WATER) => {
                BRIDGE_HEXES * i32::from(aim.press)
            }
            () => heuristic.doctrine.march.seize.0,
        };
        let mut walker = Walker {
            commander,
            view,
            actor,
            class,
            outlook: Outlook::new(commander, view, class),
            lots: commander.aims.lots,
            goal,
            ways: heuristic.goals.ways(aim.goal.into(), actor.profile.mobility),
            radius: aim.radius.into(),
            limit: None,
            temper,
            press: i32::from(aim.press) * POINT_VALUE / HEX,
            arrival: arrival * POINT_VALUE,
        };
        if class == Class::Soft {
            walker.limit = commander.aims.objective.and_then(front);
        }
        walker
    }

    #[inline]
    pub(super) fn site(&self, cell: Cell) -> Site<'a> {
        Site { cell, way: &self.ways[cell.index()], spot: self.view.spot(cell) }
    }

    /// The move that has yet to leave the unit's hex.
    #[inline]
    pub(super) fn start(&self, site: Site, danger: &Danger) -> Leg {
        let Actor { unit, is_aboard, profile, .. } = *self.actor;
        let mut outlay = self.weigh(site, danger);
        if danger.all() > 0 {
            // It does not crowd itself.
            outlay += i32::from(!is_aboard) * self.temper.bunching - self.drawbacks(site, danger);
        }
        Leg {
            march: self.view.march(unit, Pace::Advance),
            fighting: profile.allowances.fighting,
            outlay,
            risk: 0,
            steps: 0,
        }
    }

    /// The most that any move from a leg's end could be worth, but for wrecks that it clears and mines that it crosses.
    #[inline]
    pub(super) fn hope(&self, leg: &Leg, site: Site) -> i32 {
        // A way counts a third more for a step that slows.
        let left = i32::from(site.way.left) - i32::from(leg.march.allowance.whole) * 4 / 3;
        let progress =
            i32::from(left <= 0) * self.arrival - (left - self.radius).clamp(0, FURTHEST) * self.press;
        let cover = i32::from(self.commander.heuristic.goals.best_cover) * self.temper.cover;
        progress + cover + self.temper.engage - leg.outlay
    }

    /// The danger in the hex that a leg has just entered, whose op fire is put to its account.
    #[inline]
    pub(super) fn face(&self, leg: &mut Leg, site: Site) -> &'a Danger {
        let danger = self.outlook.at(site.cell);
        if danger.watching() > leg.risk {
            std::hint::cold_path();
            leg.outlay += self.temper.toll(danger.watching()) - self.temper.toll(leg.risk);
            leg.risk = danger.watching();
        }
        danger
    }

    /// What a hex is worth for where it lies.
    #[inline]
    fn progress(&self, site: Site) -> i32 {
        let spare = self.radius - i32::from(site.way.left);
        if (-FURTHEST..0).contains(&spare) {
            return spare * self.press;
        }
        std::hint::cold_path();
        i32::from(site.cell == self.goal) * self.arrival + spare.clamp(-FURTHEST, 0) * self.press
    }

    /// What it is worth to end in a hex, but for its drawbacks.
    #[inline]
    fn weigh(&self, site: Site, danger: &Danger) -> i32 {
        let mut worth = self.progress(site) + i32::from(danger.has_target()) * self.temper.engage;
        if danger.all() > 0 {
            worth += i32::from(site.spot.cover) * self.temper.cover - self.temper.fear(danger.all());
        }
        worth
    }

    /// Under fire: what it costs to share a hex, and a tank to have no other near.
    #[inline]
    fn drawbacks(&self, site: Site, danger: &Danger) -> i32 {
        let crowding = i32::from(site.spot.count) * self.temper.bunching;
        let is_alone = self.class == Class::Tank && danger.all() >= DANGEROUS && self.is_alone(site.cell);
        if is_alone {
            crowding + self.commander.heuristic.doctrine.march.alone.0 * POINT_VALUE
        } else {
            crowding
        }
    }

    /// Whether the side has other tanks, and none is near a hex.
    #[inline(never)]
    fn is_alone(&self, cell: Cell) -> bool {
        let view = self.view;
        let mut fellows = view.board.roster.armies[view.side].tanks & view.ours().on_map;
        fellows -= Units::only(self.actor.unit);
        let fix = view.board.ground(cell).fix;
        !fellows.is_empty()
            && fellows.of(view.side).all(|tank| view.board.ground(view.at(tank)).fix.range(fix) > TROOP)
    }

    /// Whether a move may end here, behind the column's head and with room left for the tanks.
    #[inline(always)]
    fn may_stop(&self, march: &March, spot: &Spot) -> bool {
        let is_ahead =
            |(ways, least): (&[Way], i16)| ways[march.at.index()].left < least && !spot.is(Marks::WATER);
        let is_reserved = || match self.class {
            Class::Squad => spot.count > spot.vehicles,
            Class::Soft => true,
            Class::Tank => false,
        };
        self.view.can_stop(march)
            && !self.limit.is_some_and(is_ahead)
            && !(march.at == self.commander.heuristic.reserved && is_reserved())
    }

    /// Keeps a leg's end if it is the best so far.
    #[inline(always)]
    pub(super) fn offer(
        &self,
        leg: &Leg,
        site: Site,
        aside: Option<Dir>,
        danger: &Danger,
        options: &mut Options,
    ) {
        let mut value = self.weigh(site, danger) - leg.outlay;
        if options.wants(value, || leg.can_fight()) && self.may_stop(&leg.march, site.spot) {
            if danger.all() > 0 {
                value -= self.drawbacks(site, danger);
            }
            options.offer(Stop { steps: leg.steps, aside, cell: site.cell, value }, leg.can_fight());
        }
    }

    /// Offers the hex beside a leg's end, unless it could not be the best even if it were safe.
    /// Says whether the unit could move there and still attack.
    #[inline(always)]
    fn offer_aside(&self, leg: &Leg, dir: Dir, options: &mut Options) -> bool {
        let cell = self.view.board.step(leg.march.at, dir);
        if !self.view.has_room(cell, self.class != Class::Squad) {
            return false;
        }
        let site = self.site(cell);
        let at_best =
            self.progress(site) + self.temper.engage + i32::from(site.spot.cover) * self.temper.cover
                - leg.outlay;
        options.wants(at_best, || leg.can_fight())
            && !site.spot.is(Marks::WATER)
            && self.step_aside(leg, dir, options)
    }

    #[inline(never)]
    fn step_aside(&self, leg: &Leg, dir: Dir, options: &mut Options) -> bool {
        let mut leg = Leg { march: leg.march.unshoved(), ..*leg };
        if !self.view.go(&mut leg.march, dir) {
            return false;
        }
        let site = self.site(leg.march.at);
        let danger = self.face(&mut leg, site);
        self.offer(&leg, site, Some(dir), danger, options);
        leg.can_fight()
    }

    /// Offers the best shelter beside a leg's end, and the second best if that will not do.
    #[inline]
    pub(super) fn offer_shelters(&self, leg: &Leg, options: &mut Options) {
        let cell = leg.march.at;
        let shelters = &self.commander.heuristic.goals.shelters[cell.index()];
        let [first, second] = shelters.first_two(|| self.lots.of(cell.index()));
        if !first.is_some_and(|dir| self.offer_aside(leg, dir, options))
            && let Some(dir) = second
        {
            self.offer_aside(leg, dir, options);
        }
    }

    /// A truck under fire looks all round for a way out of it.
    #[inline(never)]
    pub(super) fn offer_escapes(&self, leg: &Leg, options: &mut Options) {
        for dir in Dir::ALL {
            self.offer_aside(leg, dir, options);
        }
    }

    /// Notes an assault on a hex of the enemy's from a leg's end, if there can be one.
    #[inline(never)]
    pub(super) fn offer_assault(&self, leg: &Leg, target: Cell, options: &mut Options) {
        let march = &leg.march;
        let cell = march.at;
        let site = self.site(cell);
        let danger = self.outlook.at(cell);
        let is_able = leg.steps == 0
            || leg.can_fight() && !march.is(Gait::ENDED | Gait::SNAGGED) && self.may_stop(march, site.spot);
        if is_able && danger.all() > 0 && self.view.can_assault(target) && self.view.can_storm(cell, target) {
            let value = match leg.steps {
                0 => 0,
                _ => self.weigh(site, danger) - self.drawbacks(site, danger) - leg.outlay,
            };
            _ = options.assaults.try_push((Stop { steps: leg.steps, aside: None, cell, value }, target));
        }
    }
}
