//! The heuristic player: which unit acts next, and which of its options is worth most.

use super::aims::Aims;
use super::heuristic::{Heuristic, POINT_VALUE};
use super::intelligence::Intelligence;
use super::march::Options;
use super::reasons::Reason;
use super::ways::FAR;
use crate::board::Traits;
use crate::orders::{Attack, Order, Placement, Route};
use crate::units::{MOST_UNITS, Ranked, UnitId, Units};
use crate::view::{Manner, Policy, View};
use arrayvec::ArrayVec;
use sandtable_core::{Dice, Lots};
use sandtable_geometry::hex::Cell;
use std::cmp::Reverse;

#[derive(Clone)]
pub struct Commander<'a> {
    pub(crate) heuristic: &'a Heuristic,
    pub(crate) aims: Aims,
    pub(crate) intelligence: Intelligence,
    /// The units yet to be considered this round, the next last.
    queue: ArrayVec<Reverse<Ranked>, MOST_UNITS>,
    /// The round that the queue is for.
    queued: u8,
    /// The round that the aims are for.
    planned: u8,
    /// Those asked for in this round.
    actions: u32,
    /// The first round in which cards may be weighed again.
    pub(crate) next_card: u8,
    /// The vehicles that have moved this round.
    moved: Units,
    /// Those that are not wanted elsewhere, and so may join in another's fire.
    free: Units,
    pub(crate) reason: Reason,
}

impl<'a> Commander<'a> {
    pub(crate) fn new(heuristic: &'a Heuristic) -> Commander<'a> {
        Commander {
            heuristic,
            intelligence: Intelligence::new(heuristic),
            aims: Aims::default(),
            queue: ArrayVec::new(),
            queued: 0,
            planned: 0,
            actions: 0,
            next_card: 0,
            moved: Units::NONE,
            free: Units::NONE,
            reason: Reason::None,
        }
    }

    /// Guns and tanks with targets fire first, then weapons that prepare an assault. The rest go from the front back.
    fn line_up(&mut self, view: View) {
        // Another policy may have answered for the op fire placements, at which the plan is made.
        if self.planned != view.round() {
            self.aims.plan(self.heuristic, view);
        }
        self.queued = view.round();
        self.moved = Units::NONE;
        self.free = Units::NONE;
        self.actions = 0;
        self.queue.clear();
        self.intelligence.forget_dangers();
        self.pick_prey(view);
        for unit in view.ours().fresh.of(view.side) {
            let profile = view.profile(unit);
            let cell = view.whereabouts(unit);
            let is_engaged = !view.lookouts(view.side.enemy(), cell, view.exposed()).is_empty();
            let rank = match () {
                () if view.ours().aboard.has(unit) => 6,
                () if profile.is(Traits::TRUCK) => 5,
                () if profile.is(Traits::CONCUSSIVE) && is_engaged => i32::from(!profile.is(Traits::GUN)),
                () if profile.is(Traits::HEAVY_WEAPON) => 2,
                () => 3 + i32::from(profile.is(Traits::VEHICLE)),
            };
            let left = self
                .aims
                .of(unit)
                .map_or(0, |aim| self.heuristic.goals.left(aim.goal.into(), profile.mobility, cell));
            let is_posted = self.aims.of(unit).is_none_or(|aim| left <= aim.radius.into());
            if !profile.is(Traits::MORTAR) && (is_posted || profile.is(Traits::MACHINE_GUN | Traits::TANK)) {
                self.free.add(unit);
            }
            self.queue.push(Reverse(Ranked::new(rank * (i32::from(FAR) + 1) + left, unit)));
        }
        self.queue.sort_unstable();
    }

    /// The order for a fresh unit, if it is to do anything.
    fn consider(&mut self, view: View, unit: UnitId) -> Option<Order> {
        if let Some(order) = self.urgent_duty(view, unit) {
            return Some(order);
        }
        if view
            .carrier(unit)
            .is_some_and(|carrier| self.rides_on(view, unit, carrier, self.moved.has(carrier)))
        {
            return None;
        }
        let fire = if view.can_concentrate(unit) { self.best_fire(view, unit, self.free) } else { None };
        let mut best = 0;
        let mut order = None;
        if let Some((value, attack)) = fire {
            best = value;
            order = Some(attack);
            self.reason = Reason::Fire { value };
        }
        if !view.is_ready(unit) || self.serves_gun(view, unit) || self.guards_detonator(view, unit) {
            return order.or_else(|| self.chore(view, unit));
        }
        let options = self.options(view, unit);
        // A passenger that is to get out does so, though it gains nothing by it.
        let least = if view.ours().aboard.has(unit) { i32::MIN } else { best };
        if let Some(stop) = Some(options.advance).filter(|stop| stop.value > least) {
            let route = self.with_smoke(view, unit, options.route(stop), stop);
            best = stop.value;
            order = Some(Order::Advance { unit, route });
            self.reason = Reason::March { unit, value: stop.value };
        }
        if !view.profile(unit).is(Traits::STATIC) {
            self.fight_on_the_move(view, unit, &options, &mut best, &mut order);
        }
        if let Some(Order::Advance { .. } | Order::FireAndMove { .. }) = order {
            self.moved.add(unit);
            self.aims.follow(self.heuristic, view, unit, options.advance.cell);
        }
        order.or_else(|| self.chore(view, unit))
    }

    /// Takes fire and movement, or an assault, if it beats the `best` so far.
    fn fight_on_the_move(
        &mut self,
        view: View,
        unit: UnitId,
        options: &Options,
        best: &mut i32,
        order: &mut Option<Order>,
    ) {
        if let Some(stop) = Some(options.fighting).filter(|stop| stop.value > 0) {
            let before = view.ours().on_map.has(unit).then(|| view.at(unit));
            for (from, fires_first) in before.map(|cell| (cell, true)).into_iter().chain([(stop.cell, false)])
            {
                if let Some((value, shot)) = self
                    .best_shot(view, unit, from, Manner::Moving)
                    .filter(|&(value, shot)| value + stop.value > *best && !self.is_hopeless(shot, value))
                {
                    *best = value + stop.value;
                    *order = Some(Order::FireAndMove { unit, route: options.route(stop), shot, fires_first });
                    self.reason = Reason::FireAndMove { unit, value };
                }
            }
        }
        for &(stop, cell) in &options.assaults {
            if let Some((value, chance, supports)) = self
                .weigh_assault(view, unit, stop.cell, cell)
                .filter(|(value, ..)| value + stop.value > *best)
            {
                let route: Route = options.route(stop);
                *best = value + stop.value;
                *order = Some(Order::Assault {
                    unit,
                    route,
                    cell,
                    supports,
                    advance: Units::only(unit)
                        | if cell == self.heuristic.reserved { Units::NONE } else { supports },
                });
                self.reason = Reason::Assault { chance };
            }
        }
    }

    /// A unit that is where it should be, with nothing to shoot at or to do, waits in op fire.
    fn would_watch(&self, view: View, unit: UnitId) -> bool {
        let profile = view.profile(unit);
        view.can_watch(unit)
            && (profile.movement == 0 || self.is_posted(view, unit) || self.serves_gun(view, unit))
            && !self.has_chore(view, unit)
            && self.best_shot(view, unit, view.at(unit), Manner::Concentrated).is_none_or(|(value, shot)| {
                value < self.heuristic.doctrine.fire.least_op_fire.0 * POINT_VALUE
                    || self.is_hopeless(shot, value)
            })
    }
}

impl Policy for Commander<'_> {
    fn start_playout(&mut self) {
        self.aims = Aims::default();
        self.queued = 0;
        self.planned = 0;
        self.intelligence.next_briefing = 0;
        self.intelligence.prey = Units::NONE;
        self.next_card = 0;
        self.intelligence.forget_dangers();
    }

    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        self.aims.lots = Lots::draw(dice);
        self.catch_up(view);
        self.deploy(view, unit, dice)
    }

    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        self.aims.lots = Lots::draw(dice);
        self.intelligence.forget_dangers();
        self.catch_up(view);
        self.aims.plan(self.heuristic, view);
        self.planned = view.round() + 1;
        view.ours().on_map.of(view.side).filter(|&unit| self.would_watch(view, unit)).collect()
    }

    fn act(&mut self, view: View, _: &mut Dice) -> Order {
        self.catch_up(view);
        if self.queued != view.round() {
            self.line_up(view);
        }
        // Nothing that bears on a demolition changes within an action turn, but for an attempt.
        let is_news = self.actions.is_multiple_of(view.board.actions.into())
            || matches!(self.reason, Reason::Demolition { .. });
        self.actions += 1;
        if let Some(order) = is_news.then(|| self.demolition(view)).flatten().or_else(|| self.card(view)) {
            return order;
        }
        while let Some(Reverse(next)) = self.queue.pop() {
            let unit = next.unit();
            if let Some(order) = view.ours().fresh.has(unit).then(|| self.consider(view, unit)).flatten() {
                return order;
            }
        }
        Order::Pass
    }

    fn op_fire(&mut self, view: View, mover: UnitId, watchers: Units, _: &mut Dice) -> Option<Attack> {
        let (value, attack) = self.best_op_fire(view, mover, watchers)?;
        self.reason = Reason::Fire { value };
        Some(attack)
    }

    fn refuge(&mut self, view: View, unit: UnitId, choices: &[Cell], _: &mut Dice) -> Cell {
        let left = |cell| {
            self.aims.of(unit).map_or(0, |aim| {
                self.heuristic.goals.left(aim.goal.into(), view.profile(unit).mobility, cell)
            })
        };
        choices
            .iter()
            .copied()
            .max_by_key(|&cell| {
                (12 * i32::from(view.spot(cell).cover) - left(cell), self.aims.lots.of(cell.index()))
            })
            .unwrap_or_default()
    }

    /// All but a reserve for cards. What is on the initiative card can still pay for a demolition.
    fn bid(&mut self, view: View, _: &mut Dice) -> u16 {
        let ours = view.ours();
        let theirs = view.theirs();
        let reserve = if ours.hand.is_empty() { 0 } else { self.heuristic.doctrine.command.reserve.0 as u16 };
        let needed = (theirs.initiative + theirs.command + 3).saturating_sub(ours.initiative);
        ours.command.saturating_sub(reserve).min(needed)
    }

    fn deck(&mut self, _: View, choices: &[usize], dice: &mut Dice) -> usize {
        dice.pick(choices).unwrap_or(0)
    }

    fn explain(&self, view: View) -> Option<String> {
        self.reason.text(self, view)
    }
}
