//! Special actions and cards: demolitions, bridging, engineers' work, medics and guns.

use super::actor::Actor;
use super::commander::Commander;
use super::heuristic::POINT_VALUE;
use super::odds::Salvo;
use super::reasons::Reason;
use super::shots::hex_worth;
use crate::board::{ATTACKER, DEFENDER, Features, Mobility, POINT, Traits};
use crate::orders::{Order, Step, Task};
use crate::units::UnitId;
use crate::view::{Pace, View};
use sandtable_geometry::hex::Cell;

impl Commander<'_> {
    /// The bridge to blow now, if any: of those that should go, the one whose detonator is most beset.
    #[inline(never)]
    pub(crate) fn demolition(&mut self, view: &View) -> Option<Order> {
        let board = view.board;
        if !view.can_pay_demolition() {
            return None;
        }
        let mut best = None;
        for (at, bridge) in board.stakes.bridges.iter().enumerate().filter(|&(at, _)| view.is_mined(at)) {
            let Some(house) = bridge.detonator else { continue };
            let able = view.spot(house).units().filter(|&unit| view.can_do(unit, Task::Demolish(at)));
            let Some(unit) = able.min_by_key(|&unit| view.profile(unit).fire[0].at(1)) else { continue };
            let range = |enemy: UnitId| board.distance(view.at(enemy), house) as i32;
            let beset = view.theirs().on_map.of(ATTACKER).filter(|&enemy| range(enemy) <= 2).count();
            let tanks = (view.exposed() & board.roster.armies[ATTACKER].tanks).of(ATTACKER).map(range).min();
            let weights = &self.heuristic.doctrine.demolition;
            // Blowing this one leaves a lesser victory, so it waits for tanks, or for the last chance while they could still come.
            let is_last = board.stakes.levels.iter().any(|level| level.blown >> at & 1 != 0);
            let is_due = match is_last {
                true => tanks.is_some_and(|hexes| {
                    let rounds = i32::from(board.rounds - view.round()) + 1;
                    hexes <= weights.last_within.0 || beset > 0 && hexes <= rounds * weights.last_chance.0
                }),
                false => beset > 0 || tanks.is_none_or(|hexes| hexes <= weights.within.0),
            };
            if is_due && !view.spot(bridge.cell).has(DEFENDER) {
                best = best.max(Some(((!is_last, beset, std::cmp::Reverse(tanks)), unit, at)));
            }
        }
        let ((is_ordinary, beset, tanks), unit, bridge) = best?;
        self.reason = Reason::Demolition { is_last: !is_ordinary, beset, tanks: tanks.0 };
        Some(Order::Special(unit, Task::Demolish(bridge)))
    }

    /// The best card on the best hex that has none of ours beside it. When none is worth playing, that is it for the round.
    #[inline(never)]
    pub(crate) fn card(&mut self, view: &View) -> Option<Order> {
        let board = view.board;
        let ours = view.ours();
        let is_saving =
            view.side == DEFENDER && (0..board.stakes.bridges.len()).any(|bridge| view.is_mined(bridge));
        let spare = (ours.command + ours.initiative)
            .saturating_sub(u16::from(is_saving) * u16::from(board.demolition.cost.0));
        let cards = &board.roster.armies[view.side].cards;
        let heft = |&card: &u8| {
            (
                cards[usize::from(card)].spec.dice.0 + 4 * u8::from(view.price(card) == 0),
                std::cmp::Reverse(card),
            )
        };
        let best = view.playable().filter(|&card| u16::from(view.price(card)) <= spare).max_by_key(heft).map(
            |card| {
                let spec = &cards[usize::from(card)].spec;
                let salvo = Salvo::new(spec.dice.0, board.dice.area.0);
                let mut best = (0, card, Cell::NOWHERE);
                for mark in view.exposed().among(&self.intelligence.marks) {
                    let value = hex_worth(view, mark, mark.value(salvo, spec.suppressive));
                    if value > best.0
                        && view.can_aim(card, mark.cell)
                        && view.neighbours(view.side, mark.cell, ours.on_map).next().is_none()
                    {
                        best = (value, card, mark.cell);
                    }
                }
                best
            },
        );
        let Some((value, card, cell)) =
            best.filter(|&(value, ..)| value > self.heuristic.doctrine.command.least_card.0 * POINT_VALUE)
        else {
            self.next_card = view.round() + 1;
            return None;
        };
        self.reason = Reason::Card { value };
        Some(Order::Card { card, cell })
    }

    /// What comes before any fire or move.
    #[inline]
    pub(crate) fn urgent_duty(&mut self, view: &View, actor: &Actor) -> Option<Task> {
        let unit = actor.unit;
        let task = match () {
            () if actor.is(Traits::BRIDGING) => Task::Build,
            () if actor.is(Traits::ENGINEER) => Task::Disarm,
            () => return None,
        };
        view.can_do(unit, task).then_some(())?;
        self.reason = Reason::Duty(task);
        Some(task)
    }

    /// Whether a squad is the only one in the hex of a gun of ours.
    #[inline]
    pub(crate) fn serves_gun(&self, view: &View, unit: UnitId) -> bool {
        let spot = view.spot(view.at(unit));
        let ours = view.ours();
        spot.vehicles > 0
            && spot.count == spot.vehicles + 1
            && !view.is(unit, Traits::VEHICLE)
            && ours.on_map.has(unit)
            && spot.units().any(|gun| view.is(gun, Traits::GUN))
    }

    /// Whether a unit stands in the house of a detonator of ours that is live.
    #[inline]
    pub(crate) fn guards_detonator(&self, view: &View, unit: UnitId) -> bool {
        let cell = view.at(unit);
        let mut bridges = view.board.stakes.bridges.iter().enumerate();
        view.side == DEFENDER
            && view.board.ground(cell).is(Features::WIRED)
            && view.ours().on_map.has(unit)
            && bridges.any(|(at, bridge)| bridge.detonator == Some(cell) && view.is_mined(at))
    }

    /// What a squad does that has no attack or move worth making.
    #[inline]
    fn find_chore(&self, view: &View, unit: UnitId) -> Option<Order> {
        let spot = view.spot(view.at(unit));
        let has_means =
            spot.trenches > 0 || spot.vehicles > 0 || view.is(unit, Traits::MEDIC | Traits::ENGINEER);
        let is_able = has_means
            && !view.is(unit, Traits::VEHICLE)
            && view.is_ready(unit)
            && view.ours().on_map.has(unit);
        if is_able { self.choose_chore(view, unit) } else { None }
    }

    #[inline(never)]
    fn choose_chore(&self, view: &View, unit: UnitId) -> Option<Order> {
        let profile = view.profile(unit);
        let cell = view.at(unit);
        let spot = view.spot(cell);
        let special = |task| view.can_do(unit, task).then_some(Order::Special(unit, task));
        let is_hidden = view.ours().concealed.has(unit);
        if spot.trenches > 0
            && !is_hidden
            && !view.is_dug_in(unit)
            && view.stride(view.march(unit, Pace::Advance), Step::Entrench).is_some()
        {
            return Some(Order::Advance { unit, route: [Step::Entrench].into_iter().collect() });
        }
        let haul = || {
            let gun = spot.units().find(|&gun| view.is(gun, Traits::GUN) && !self.aims.is_posted(gun))?;
            let way =
                self.heuristic.goals.ways(self.aims.of(gun)?.goal.into(), Mobility::Tracked)[cell.index()];
            let is_near = way.left <= 12 * POINT as i16
                && !view.ours().concealed.has(gun)
                && view.lookouts(view.side.enemy(), cell, view.exposed()).is_empty();
            let dir = way.steps.first(|| self.aims.lots.of(cell.index()));
            special(Task::Haul(gun, dir.filter(|_| is_near)?))
        };
        match () {
            () if profile.is(Traits::MEDIC) => spot.units().find_map(|patient| special(Task::Heal(patient))),
            () if profile.is(Traits::ENGINEER) => {
                let is_enemys_way = self.heuristic.goals.locales[cell.index()].is_approach[view.side.enemy()];
                let blocks = is_enemys_way && view.board.ground(cell).is(Features::ROAD);
                (blocks.then(|| special(Task::LayWire)).flatten()).or_else(|| {
                    special(Task::Dig).filter(|_| spot.trenches < spot.count - spot.vehicles && !is_hidden)
                })
            }
            () if spot.vehicles > 0 => haul(),
            () => None,
        }
    }

    #[inline]
    pub(crate) fn has_chore(&self, view: &View, actor: &Actor) -> bool {
        self.find_chore(view, actor.unit).is_some() || self.is_on_call(view, actor)
    }

    /// Whether a unit must stay fresh: to blow a bridge, to lift charges, or to be hauled.
    #[inline]
    fn is_on_call(&self, view: &View, actor: &Actor) -> bool {
        let Actor { unit, cell, profile, .. } = *actor;
        let is_at_detonator = self.guards_detonator(view, unit) && view.can_pay_demolition();
        let hauls = || {
            profile.is(Traits::GUN)
                && view.spot(cell).units().any(|crew| {
                    matches!(self.find_chore(view, crew), Some(Order::Special(_, Task::Haul(..))))
                })
        };
        is_at_detonator || profile.is(Traits::ENGINEER) && view.can_do(unit, Task::Disarm) || hauls()
    }

    /// A chore, or else op fire where the enemy is near enough to matter.
    pub(crate) fn chore(&mut self, view: &View, actor: &Actor) -> Option<Order> {
        let unit = actor.unit;
        let order = self.find_chore(view, unit).or_else(|| {
            let is_near = !view.facing(actor.cell, view.theirs().fresh).is_empty();
            (is_near && view.can_watch(unit) && !self.is_on_call(view, actor)).then_some(Order::OpFire(unit))
        })?;
        self.reason = match order {
            Order::Special(_, task) => Reason::Duty(task),
            _ => Reason::Idle,
        };
        Some(order)
    }
}
