//! Choosing a force, by the exact odds. The Allies weigh every combination only when their shortlist will not do.

use super::evaluation::Evaluation;
use super::search::{Choice, Search, Tally, Wager};
use crate::board::{ALLIED, GERMAN, Points, SURE};
use crate::orders::{Arrow, Force};
use crate::rules::Shelling;
use crate::sets::{MOST, Set, Units, count_few};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Side;

impl<'a> Evaluation<'a> {
    /// A defender is told the attacker's strength as `against`.
    #[inline]
    pub(crate) fn choose_force(&mut self, view: View, arrow: Arrow, against: Option<i32>) -> Force {
        // Both sides are constants in each call, so that the rules for the other cases compile away.
        match (self.side, arrow.attacker) {
            (ALLIED, ALLIED) => self.allied_force(view, Arrow { attacker: ALLIED, ..arrow }, against),
            (ALLIED, GERMAN) => self.allied_force(view, Arrow { attacker: GERMAN, ..arrow }, against),
            (GERMAN, ALLIED) => self.german_force(view, Arrow { attacker: ALLIED, ..arrow }, against),
            (GERMAN, GERMAN) => self.german_force(view, Arrow { attacker: GERMAN, ..arrow }, against),
        }
    }

    /// The battle may leave the `enemy`'s sector a better target.
    #[inline]
    fn note_battle(&mut self, arrow: Arrow, enemy: Side) {
        self.news |= arrow.base(enemy).map_or(Set::NONE, Set::only);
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
            let target = self.target(view, arrow.to);
            wager.opposed = target.defence;
            wager.kills = target.kills;
            wager.stake += target.stake + battle.boldness.0;
        }
        wager
    }

    /// Germans cost nothing, so the only question is how many of the strongest to risk.
    #[inline(always)]
    fn german_force(&mut self, view: View, arrow: Arrow, against: Option<i32>) -> Force {
        self.note_battle(arrow, ALLIED);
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
        self.note_battle(arrow, GERMAN);
        self.update(view);
        let mut wager = self.wager(view, ALLIED, arrow, against);
        wager.opposed -= view.situation(arrow, ALLIED, 0).total();
        let shortlist = match &self.attack {
            Some(attack) if arrow.attacker == ALLIED && attack.arrow == arrow => attack.shortlist,
            _ => self.shortlist(view, arrow, wager.stake),
        };
        if shortlist.will_do(view, arrow) {
            return self.pick_from(&shortlist, &wager);
        }
        self.search(view, arrow, wager)
    }

    /// The best of all Allied forces.
    #[inline(never)]
    fn search(&self, view: View, arrow: Arrow, wager: Wager) -> Force {
        let mut candidates = ArrayVec::new();
        let funds = self.list_candidates(view, arrow, &mut candidates);
        Search::best(wager, funds, view.board.charts.slots, &candidates)
    }

    /// Lists the tokens and the units, and no more units of one kind than there are slots. The cruiser, which may fill
    /// no slot, comes first. Gives what there is to pay with.
    #[inline]
    fn list_candidates(&self, view: View, arrow: Arrow, list: &mut ArrayVec<Choice, { MOST + 2 }>) -> Points {
        let board = view.board;
        let units = view.available(arrow, ALLIED);
        let cruiser = view.cruiser(arrow);
        let payer = arrow.base(ALLIED).filter(|_| units.any() || cruiser.is_some());
        let funds = if let Some(base) = payer { view.funds(view.network(base)) } else { Points::default() };
        let accounts = &board.accounts;
        let cost = |account: u8, points: u16| SURE * i64::from(points) * self.supply_point(funds.of(account));
        if let Some(Shelling { value, points }) = cruiser {
            list.push(Choice {
                units: Units::NONE,
                tally: Tally::of(Tally::CRUISER, value, board.charts.rulings.cruiser_takes_slot.into()),
                bill: accounts.point[arrow.to].times(points),
                cost: cost(accounts.of_sector[arrow.to], points) + SURE * self.token,
            });
        }
        if let Some(value) = view.air(arrow.to) {
            let tally = Tally::of(Tally::AIR, value, 1);
            list.push(Choice { tally, cost: SURE * self.token, ..Choice::default() });
        }
        let values = view.values(ALLIED, arrow.to);
        let tariff = view.tariff(arrow, ALLIED);
        let mut listed = Units::NONE;
        for unit in units {
            let twins = listed & self.army.twins[unit];
            if twins.is_empty() || count_few(twins) < board.charts.slots {
                listed.add(unit);
                list.push(Choice {
                    units: Set::only(unit),
                    tally: Tally::of(Tally::UNIT, values[unit].into(), 1),
                    bill: tariff.bills[unit],
                    cost: cost(accounts.of_unit[unit], tariff.prices[unit].into()),
                });
            }
        }
        funds
    }
}
