//! The two units or tokens that pay best for themselves in an Allied force.

use super::evaluation::Evaluation;
use super::forces::Estimate;
use super::ranking::BestTwo;
use super::search::Wager;
use super::stacks::support;
use crate::board::{ALLIED, SURE};
use crate::orders::{Arrow, Force};
use crate::sets::{Id, MOST, Set, UnitId};
use crate::view::View;

/// A unit or a token that could fill a slot, in one word that sorts by what it would gain. Under the gain is a byte each
/// for its supply points, its value and its number. The default is an empty slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(i64);

impl Default for Candidate {
    fn default() -> Candidate {
        Candidate(i64::MIN)
    }
}

/// What a point of value and a point of supply add to a [`Candidate`].
#[derive(Clone, Copy)]
struct Rates {
    value: i64,
    supply: i64,
}

impl Rates {
    #[inline]
    fn new(worth_of_value: i64, worth_of_supply: i64) -> Rates {
        Rates { value: (worth_of_value << 24) + (1 << 8), supply: (1 << 16) - (worth_of_supply << 24) }
    }

    #[inline]
    fn candidate(self, number: usize, value: u8, points: u8) -> Candidate {
        Candidate(self.value * i64::from(value) + self.supply * i64::from(points) + number as i64)
    }
}

impl Candidate {
    /// The numbers of the tokens come after those of the units.
    const AIR: usize = MOST;
    const CRUISER: usize = MOST + 1;

    /// Itself, or an empty slot if it would not pay for itself.
    #[inline]
    fn if_gainful(self) -> Candidate {
        self.max(Candidate(0))
    }

    #[inline]
    fn costing(self, cost: i64) -> Candidate {
        Candidate(self.0 - (cost << 24))
    }

    #[inline]
    fn number(self) -> usize {
        (self.0 as u8).into()
    }

    #[inline]
    fn value(self) -> i32 {
        ((self.0 >> 8) as u8).into()
    }

    #[inline]
    fn points(self) -> u16 {
        ((self.0 >> 16) as u8).into()
    }

    /// 1 for a token, and otherwise 0.
    #[inline]
    fn tokens(self) -> i64 {
        (self.number() / MOST % 2) as i64
    }

    #[inline]
    fn join(self, force: &mut Force) {
        match self.number() {
            Candidate::AIR => force.air = true,
            Candidate::CRUISER => force.cruiser = true,
            unit => force.units |= Set::only(UnitId::new(unit)),
        }
    }
}

/// The best two candidates for a battle, each of which the account of its first unit could pay for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shortlist {
    best: BestTwo<Candidate>,
    account: u8,
    /// What that account has, and what each point of it is worth.
    funds: u16,
    worth_of_a_point: u32,
}

impl Shortlist {
    #[inline]
    fn can_pay_for_both(&self) -> bool {
        self.best.first.points() + self.best.second.points() <= self.funds
    }

    /// Whether the best force is likely to be had from these two, and any part of them can be paid for.
    #[inline]
    pub(crate) fn will_do(&self, view: View, arrow: Arrow) -> bool {
        let accounts = &view.board.accounts;
        let BestTwo { first, second } = self.best;
        let has_cruiser = first.number() == Candidate::CRUISER || second.number() == Candidate::CRUISER;
        let stack = arrow.base(ALLIED).map_or(Set::ALL, |base| view.stack(ALLIED, base));
        let has_one_account = stack.is_within(accounts.units(self.account))
            && (!has_cruiser || accounts.of_sector[arrow.to] == self.account);
        view.board.charts.has_pairs()
            && if has_one_account { self.can_pay_for_both() } else { self.is_legal_pair(view, arrow) }
    }

    #[inline(never)]
    fn is_legal_pair(&self, view: View, arrow: Arrow) -> bool {
        let mut force = Force::default();
        self.best.first.join(&mut force);
        self.best.second.join(&mut force);
        self.best.second.value() > 0 && view.is_legal_force(arrow, ALLIED, force)
    }
}

impl Evaluation<'_> {
    /// A point of strength is taken to win about a tenth of the `stake`.
    #[inline(always)]
    pub(crate) fn shortlist(&self, view: View, arrow: Arrow, stake: i64) -> Shortlist {
        let accounts = &view.board.accounts;
        let units = view.available(arrow, ALLIED);
        let site = &self.stacks.sites[arrow.to];
        let support = support(view, site);
        let account = units.first().map_or(accounts.of_sector[arrow.to], |unit| accounts.of_unit[unit]);
        let funds = arrow.base(ALLIED).map_or(0, |base| view.balance(view.network(base), account));
        let worth_of_a_point = self.supply_point(funds);
        let rates = Rates::new((3 * stake) >> 5, worth_of_a_point);
        let mut best = BestTwo::default();
        if support.air > 0 {
            best = best.with(rates.candidate(Candidate::AIR, support.air, 0).costing(self.token));
        }
        let price =
            if arrow.attacker == ALLIED { site.cruiser_cost.attack } else { site.cruiser_cost.defence };
        if support.cruiser > 0 && u16::from(price) <= funds {
            best = best.with(rates.candidate(Candidate::CRUISER, support.cruiser, price).costing(self.token));
        }
        let values = view.values(ALLIED, arrow.to);
        let prices = &view.tariff(arrow, ALLIED).prices;
        for unit in units {
            if u16::from(prices[unit]) <= funds {
                best = best.with(rates.candidate(unit.index(), values[unit], prices[unit]));
            }
        }
        if view.board.charts.slots == 1 {
            best.second = Candidate::default();
        }
        Shortlist { best, account, funds, worth_of_a_point: worth_of_a_point as u32 }
    }

    /// What some candidates add to a force. An empty slot adds nothing, and a token always has a value.
    #[inline]
    fn addition<const N: usize>(&self, list: &Shortlist, candidates: [Candidate; N]) -> Estimate {
        let sum = |figure: fn(Candidate) -> i64| candidates.into_iter().map(figure).sum::<i64>();
        let tokens = sum(Candidate::tokens);
        let points = sum(|candidate| candidate.points().into());
        Estimate {
            strength: candidates.into_iter().map(Candidate::value).sum(),
            units: sum(|candidate| (candidate.value() > 0).into()) - tokens,
            cost: points * i64::from(list.worth_of_a_point) + tokens * self.token,
        }
    }

    /// The force of the candidates that pay for themselves, or of the better if that is all that can be paid for.
    #[inline]
    pub(crate) fn estimate(&self, list: &Shortlist) -> Estimate {
        let second = if list.can_pay_for_both() { list.best.second } else { Candidate::default() };
        self.addition(list, [list.best.first.if_gainful(), second.if_gainful()])
    }

    /// Both candidates, either or neither, by the exact odds.
    #[inline(always)]
    pub(super) fn pick_from(&self, list: &Shortlist, wager: &Wager) -> Force {
        let BestTwo { first, second } = list.best;
        let worth = |force: Estimate| wager.worth(force.strength, force.units as u8) - SURE * force.cost;
        let one = self.addition(list, [first]);
        let other = self.addition(list, [second]);
        let neither = wager.worth(0, 0);
        let first_alone = worth(one);
        let second_alone = worth(other);
        let mut force = Force::default();
        if worth(one.and(other)) > first_alone.max(second_alone).max(neither) {
            first.join(&mut force);
            second.join(&mut force);
        } else if first_alone.max(second_alone) > neither {
            if first_alone >= second_alone { first } else { second }.join(&mut force);
        }
        force
    }
}
