//! Choosing a force: every combination of the best few candidates, by the exact odds.

use super::attack::{Estimate, strongest};
use super::evaluation::Evaluation;
use crate::board::{ALLIED, GERMAN, SURE};
use crate::orders::{Arrow, Force};
use crate::rules::{Points, Shelling};
use crate::sets::{MOST, Set};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Side;

/// A force, or one candidate for it.
#[derive(Clone, Copy, Default)]
struct Choice {
    force: Force,
    value: i32,
    units: i64,
    slots: u8,
    bill: Points,
    /// The worth of its supply and tokens.
    cost: i64,
}

impl Choice {
    #[inline]
    fn and(self, other: &Choice) -> Choice {
        let own = self.force;
        let more = other.force;
        Choice {
            force: Force {
                units: own.units | more.units,
                air: own.air || more.air,
                cruiser: own.cruiser || more.cruiser,
            },
            value: self.value + other.value,
            units: self.units + other.units,
            slots: self.slots + other.slots,
            bill: self.bill.plus(other.bill),
            cost: self.cost + other.cost,
        }
    }
}

/// Calls `weigh` on `so_far` with each further combination of `rest` that fits and can be paid for.
fn combine(so_far: &Choice, rest: &[Choice], slots: u8, funds: Points, weigh: &mut impl FnMut(&Choice)) {
    for (at, next) in rest.iter().enumerate() {
        let choice = so_far.and(next);
        if choice.slots <= slots && funds.covers(choice.bill) {
            weigh(&choice);
            // What fills no slot is first among the candidates, so a full force is complete.
            if choice.slots < slots {
                combine(&choice, &rest[at + 1..], slots, funds, weigh);
            }
        }
    }
}

impl Evaluation<'_> {
    /// A defender is told the attacker's strength as `against`.
    pub(crate) fn choose_force(&mut self, view: View, arrow: Arrow, against: Option<i32>) -> Force {
        match self.side {
            ALLIED => self.best_force(view, ALLIED, arrow, against),
            GERMAN => self.best_force(view, GERMAN, arrow, against),
        }
    }

    /// `side` is our own, as a constant.
    #[inline(always)]
    fn best_force(&mut self, view: View, side: Side, arrow: Arrow, against: Option<i32>) -> Force {
        let enemy = side.enemy();
        let battle = &self.strategy.doctrine.battle;
        let mut candidates = ArrayVec::new();
        let funds = self.candidates(view, side, arrow, &mut candidates);
        if candidates.is_empty() {
            return Force::default();
        }
        let opposed = strongest(view, arrow, enemy);
        let opposed = Estimate { strength: against.unwrap_or(opposed.strength), ..opposed };
        let stake = self.stake(view, arrow.attacker, arrow.to) + self.forfeit(view, arrow);
        let stake =
            if against.is_some() { stake * battle.defence.0 / 100 } else { stake + battle.boldness.0 };
        let each = self.unit(view, side, view.is_supplied(arrow, side));
        let kills = opposed.units * self.unit(view, enemy, view.is_supplied(arrow, enemy));
        let slots = view.board.charts.slots;
        // What is added for nothing depends only on whether the slots are empty, partly filled or full.
        let free = [
            view.situation(arrow, side, 0).total(),
            view.situation(arrow, side, 1).total(),
            view.situation(arrow, side, slots).total(),
        ];
        let score = |choice: &Choice| {
            let filled = usize::from(choice.slots > 0) + usize::from(choice.slots == slots);
            let lead = choice.value + free[filled] - opposed.strength;
            let worth = if against.is_some() {
                let chances = self.lookups.odds.at(-lead);
                chances.attacker_loss * kills
                    - chances.defender_loss * each * choice.units
                    - chances.win * stake
            } else {
                let chances = self.lookups.odds.at(lead);
                chances.defender_loss * kills - chances.attacker_loss * each * choice.units
                    + chances.win * stake
            };
            worth - SURE * choice.cost
        };
        let none = Choice::default();
        let mut chosen = none.force;
        let mut highest = if view.must_commit(arrow, side) { i64::MIN } else { score(&none) };
        combine(&none, &candidates, slots, funds, &mut |choice| {
            let score = score(choice);
            if score > highest {
                chosen = choice.force;
                highest = score;
            }
        });
        chosen
    }

    /// Lists the tokens and the units, and no more units of one value and price than there are slots.
    /// Gives what there is to pay with.
    #[inline(always)]
    fn candidates(
        &self,
        view: View,
        side: Side,
        arrow: Arrow,
        list: &mut ArrayVec<Choice, { MOST + 2 }>,
    ) -> Points {
        let board = view.board;
        let base = arrow.base(side).filter(|_| side == ALLIED);
        let funds = base.map_or(Points::default(), |base| view.funds(view.network(base)));
        let priced = |zone: usize, points: u16| {
            let account = view.account(zone);
            let mut bill = Points::default();
            bill.add(account, points);
            let cost = if points == 0 { 0 } else { i64::from(points) * self.supply_point(funds.of(account)) };
            Choice { bill, cost, slots: 1, ..Choice::default() }
        };
        if side == ALLIED {
            if let Some(Shelling { value, points }) = view.cruiser(arrow) {
                let paid = priced(board.map.zone_of(arrow.to), points);
                let force = Force { cruiser: true, ..Force::default() };
                let slots = board.charts.rulings.cruiser_takes_slot.into();
                list.push(Choice { force, value, slots, cost: paid.cost + self.token(view), ..paid });
            }
            if let Some(value) = view.air(arrow.to) {
                let force = Force { air: true, ..Force::default() };
                list.push(Choice { force, value, slots: 1, cost: self.token(view), ..Choice::default() });
            }
        }
        let values = view.values(side, arrow.to);
        for unit in view.available(arrow, side) {
            let paid = priced(board.unit(side, unit).zone, view.cost(arrow, side, unit));
            let force = Force { units: Set::only(unit), ..Force::default() };
            let choice = Choice { force, value: values[unit].into(), units: 1, ..paid };
            let is_alike = |other: &&Choice| {
                other.units == 1 && other.value == choice.value && other.bill == choice.bill
            };
            if list.len() < board.charts.slots.into()
                || list.iter().filter(is_alike).count() < board.charts.slots.into()
            {
                list.push(choice);
            }
        }
        funds
    }
}
