//! The heuristic player: which unit acts next, and his answer to each question of the rules.

use super::actor::Actor;
use super::aims::Aims;
use super::danger::Dangers;
use super::heuristic::Heuristic;
use super::intelligence::Intelligence;
use super::lulls::Lulls;
use super::reasons::Reason;
use super::ways::FAR;
use crate::board::{DEFENDER, Traits};
use crate::orders::{Attack, Order, Placement};
use crate::units::{MOST_UNITS, Ranked, UnitId, Units};
use crate::view::{Policy, View};
use arrayvec::ArrayVec;
use sandtable_core::{Dice, Lots};
use sandtable_geometry::hex::Cell;
use std::cmp::Reverse;

#[derive(Clone)]
pub struct Commander<'a> {
    pub(crate) heuristic: &'a Heuristic,
    pub(crate) aims: Aims,
    pub(crate) intelligence: Intelligence<'a>,
    pub(crate) dangers: Dangers,
    pub(crate) lulls: Lulls,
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
    pub(crate) moved: Units,
    /// Those that are not wanted elsewhere, and so may join in another's fire.
    pub(crate) free: Units,
    pub(crate) reason: Reason,
}

impl<'a> Commander<'a> {
    pub(crate) fn new(heuristic: &'a Heuristic) -> Commander<'a> {
        Commander {
            heuristic,
            intelligence: Intelligence::new(heuristic),
            dangers: Dangers::new(heuristic.goals.locales.len()),
            lulls: Lulls::default(),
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
    #[inline(never)]
    fn line_up(&mut self, view: &View) {
        // Another policy may have answered for the op fire placements, at which the plan is made.
        if self.planned != view.round() {
            self.aims.plan(self.heuristic, view);
        }
        self.queued = view.round();
        self.moved = Units::NONE;
        self.free = Units::NONE;
        self.actions = 0;
        self.queue.clear();
        self.dangers.forget();
        self.pick_prey(view);
        self.aims.note_landings(self.heuristic, view);
        for unit in view.ours().fresh.of(view.side) {
            let is = |any| view.is(unit, any);
            let is_engaged = || !view.facing(view.at(unit), view.exposed()).is_empty();
            let rank = match () {
                () if view.carrier(unit).is_some() => 6,
                () if !is(Traits::VEHICLE) => 3 - i32::from(is(Traits::HEAVY_WEAPON)),
                () if is(Traits::TRUCK) && self.is_parked(view, unit) => continue,
                () if is(Traits::TRUCK) => 5,
                () if is(Traits::CONCUSSIVE) && is_engaged() => i32::from(!is(Traits::GUN)),
                () => 4,
            };
            let left = self.aims.of(unit).map_or(0, |aim| i32::from(aim.left));
            if !is(Traits::MORTAR) && (is(Traits::MACHINE_GUN | Traits::TANK) || self.aims.is_posted(unit)) {
                self.free.add(unit);
            }
            self.queue.push(Reverse(Ranked::new(rank * (i32::from(FAR) + 1) + left, unit)));
        }
        self.queue.sort_unstable();
    }

    /// Whether a vehicle has no weapon, no bridge to build and no move to look for.
    fn is_parked(&self, view: &View, unit: UnitId) -> bool {
        let is_in_lull =
            |aim| self.lulls.holds(unit, view.round(), self.aims.standing(view.at(unit), aim, 0));
        !view.board.roster.armies[view.side].armed.has(unit)
            && !view.is(unit, Traits::BRIDGING)
            && self.aims.of(unit).is_none_or(is_in_lull)
    }

    /// A unit that is where it should be, with nothing to shoot at or to do, waits in op fire.
    fn would_watch(&self, view: &View, unit: UnitId) -> bool {
        let stays =
            self.aims.is_posted(unit) || self.serves_gun(view, unit) || view.profile(unit).movement == 0;
        stays && view.can_watch(unit) && {
            let actor = &Actor::new(self.heuristic, view, unit);
            !self.has_shot(view, actor) && !self.has_chore(view, actor)
        }
    }
}

impl Policy for Commander<'_> {
    fn start_playout(&mut self) {
        self.aims = Aims::default();
        self.lulls = Lulls::default();
        self.queued = 0;
        self.planned = 0;
        self.intelligence.start_playout();
        self.next_card = 0;
        self.dangers.forget();
    }

    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        self.aims.lots = Lots::draw(dice);
        self.catch_up(&view);
        self.deploy(&view, unit)
    }

    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        self.aims.lots = Lots::draw(dice);
        self.dangers.forget();
        self.catch_up(&view);
        self.aims.plan(self.heuristic, &view);
        self.planned = view.round() + 1;
        let armed = (view.ours().on_map & view.board.roster.armies[view.side].armed) - view.ours().shaken;
        armed.of(view.side).filter(|&unit| self.would_watch(&view, unit)).collect()
    }

    fn act(&mut self, view: View, _: &mut Dice) -> Order {
        self.catch_up(&view);
        if self.queued != view.round() {
            self.line_up(&view);
        }
        // Nothing that bears on a demolition changes within an action turn, but for an attempt.
        let is_news = view.side == DEFENDER
            && (self.actions.is_multiple_of(view.board.actions.into())
                || matches!(self.reason, Reason::Demolition { .. }));
        self.actions += 1;
        if is_news && let Some(order) = self.demolition(&view) {
            return order;
        }
        if self.next_card <= view.round()
            && let Some(order) = self.card(&view)
        {
            return order;
        }
        while let Some(Reverse(next)) = self.queue.pop() {
            let unit = next.unit();
            if view.ours().fresh.has(unit) {
                let order = self.consider(&view, unit);
                if !matches!(order, Order::Pass) {
                    return order;
                }
            }
        }
        Order::Pass
    }

    fn op_fire(&mut self, view: View, mover: UnitId, watchers: Units, _: &mut Dice) -> Option<Attack> {
        let (value, attack) = self.best_op_fire(&view, mover, watchers)?;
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
