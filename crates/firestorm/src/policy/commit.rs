//! Choosing a force, by the exact odds.

use super::evaluation::Evaluation;
use super::search::{Choice, Search, Tally, Wager};
use crate::board::{ALLIED, GERMAN, SURE};
use crate::orders::{Arrow, Force};
use crate::rules::{Points, Shelling};
use crate::sets::{MOST, Set};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Side;

impl<'a> Evaluation<'a> {
    /// A defender is told the attacker's strength as `against`.
    #[inline(always)]
    pub(crate) fn choose_force(&mut self, view: View, arrow: Arrow, against: Option<i32>) -> Force {
        // Both sides are constants in each call, so that the rules for the other cases compile away.
        match (self.side, arrow.attacker) {
            (ALLIED, ALLIED) => self.allied_force(view, Arrow { attacker: ALLIED, ..arrow }, against),
            (ALLIED, GERMAN) => self.allied_force(view, Arrow { attacker: GERMAN, ..arrow }, against),
            (GERMAN, ALLIED) => self.german_force(view, Arrow { attacker: ALLIED, ..arrow }, against),
            (GERMAN, GERMAN) => self.german_force(view, Arrow { attacker: GERMAN, ..arrow }, against),
        }
    }

    /// `side` is our own.
    #[inline(always)]
    fn wager(&mut self, view: View, side: Side, arrow: Arrow, against: Option<i32>) -> Wager<'a> {
        let enemy = side.enemy();
        let battle = &self.strategy.doctrine.battle;
        let defends = side != arrow.attacker;
        let mut wager = Wager {
            odds: &self.lookups.odds,
            defends,
            opposed: 0,
            stake: self.forfeit(view, arrow),
            kills: 0,
            each: self.unit(side, view.is_supplied(arrow, side)),
        };
        if defends {
            let units = view.available(arrow, enemy);
            let units = u8::from(units.any()) + u8::from(units.has_several() && view.board.charts.slots > 1);
            wager.opposed = against.unwrap_or_default();
            wager.kills = i64::from(units) * self.unit(enemy, view.is_supplied(arrow, enemy));
            wager.stake = self.strategy.shares.defence.of(wager.stake + self.stake(view, enemy, arrow.to));
        } else {
            let target = self.target(view, side, arrow.to);
            wager.opposed = target.defence;
            wager.kills = target.kills;
            wager.stake += target.stake + battle.boldness.0;
        }
        wager
    }

    /// Germans cost nothing, so the only question is how many of the strongest to risk.
    #[inline(always)]
    fn german_force(&mut self, view: View, arrow: Arrow, against: Option<i32>) -> Force {
        let mut rest = view.available(arrow, GERMAN);
        let must_commit = view.must_commit(arrow, GERMAN);
        if rest.is_empty() || must_commit && !rest.has_several() {
            return Force { units: rest, ..Force::default() };
        }
        self.update(view);
        let wager = self.wager(view, GERMAN, arrow, against);
        let values = view.values(GERMAN, arrow.to);
        let mut chosen = Force::default();
        let mut highest =
            if must_commit { i64::MIN } else { wager.worth(view.situation(arrow, GERMAN, 0).total(), 0) };
        let mut units = Set::NONE;
        let mut value = 0;
        for count in 1..view.board.charts.slots + 1 {
            let Some((unit, adds)) = rest.best(|unit| values[unit].into()) else { break };
            rest.remove(unit);
            units.add(unit);
            value += adds;
            let score = wager.worth(value + view.situation(arrow, GERMAN, count).total(), count);
            if score > highest {
                chosen.units = units;
                highest = score;
            }
        }
        chosen
    }

    #[inline(always)]
    fn allied_force(&mut self, view: View, arrow: Arrow, against: Option<i32>) -> Force {
        self.update(view);
        let mut candidates = ArrayVec::new();
        let funds = self.list_candidates(view, arrow, &mut candidates);
        if candidates.is_empty() {
            return Force::default();
        }
        let mut wager = self.wager(view, ALLIED, arrow, against);
        wager.opposed -= view.situation(arrow, ALLIED, 0).total();
        Search::best(wager, funds, view.board.charts.slots, &candidates)
    }

    /// Lists the tokens and the units, and no more units of one kind than there are slots. The cruiser, which may fill
    /// no slot, comes first. Gives what there is to pay with.
    #[inline(always)]
    fn list_candidates(&self, view: View, arrow: Arrow, list: &mut ArrayVec<Choice, { MOST + 2 }>) -> Points {
        let board = view.board;
        let units = view.available(arrow, ALLIED);
        let cruiser = view.cruiser(arrow);
        let payer = arrow.base(ALLIED).filter(|_| units.any() || cruiser.is_some());
        let funds = if let Some(base) = payer { view.funds(view.network(base)) } else { Points::default() };
        let priced = |zone: usize, points: u16| {
            let account = view.account(zone);
            let mut bill = Points::default();
            bill.add(account, points);
            let cost = SURE * i64::from(points) * self.supply_point(funds.of(account));
            Choice { bill, cost, ..Choice::default() }
        };
        if let Some(Shelling { value, points }) = cruiser {
            let paid = priced(board.map.zone_of(arrow.to), points);
            let tally = Tally::of(Tally::CRUISER, value, board.charts.rulings.cruiser_takes_slot.into());
            list.push(Choice { tally, cost: paid.cost + SURE * self.token, ..paid });
        }
        if let Some(value) = view.air(arrow.to) {
            let tally = Tally::of(Tally::AIR, value, 1);
            list.push(Choice { tally, cost: SURE * self.token, ..Choice::default() });
        }
        let values = view.values(ALLIED, arrow.to);
        let mut rest = units;
        while let Some(unit) = rest.first() {
            let twins = rest & self.army.twins[unit];
            rest -= twins;
            let paid = priced(board.unit(ALLIED, unit).zone, view.cost(arrow, ALLIED, unit));
            let tally = Tally::of(Tally::UNIT, values[unit].into(), 1);
            for unit in twins.iter().take(board.charts.slots.into()) {
                list.push(Choice { units: Set::only(unit), tally, ..paid });
            }
        }
        funds
    }
}
