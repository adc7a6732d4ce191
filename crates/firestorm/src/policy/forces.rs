//! Quick guesses at the force that a side will put into a battle.

use super::evaluation::Evaluation;
use super::ranking::{BestTwo, Candidate};
use crate::board::{ALLIED, MOST_ZONES};
use crate::orders::Arrow;
use crate::sets::{Sector, Sectors, count_few};
use crate::view::View;
use sandtable_core::Side;

/// What a side is expected to put into a battle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub(crate) strength: i32,
    pub(crate) units: i64,
    /// The worth of its supply and tokens, where that is reckoned.
    pub(crate) cost: i64,
}

/// What is at stake in an enemy sector, the worth of its defenders, and their strength.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) stake: i64,
    pub(crate) kills: i64,
    pub(crate) defence: i32,
}

/// A side's strongest force for a battle, whatever it costs, by the rules' own questions.
pub(crate) fn strongest(view: View, arrow: Arrow, side: Side) -> Estimate {
    let slots = view.board.charts.slots;
    let units = view.available(arrow, side);
    let values = view.values(side, arrow.to);
    let tokens = [view.air(arrow.to), view.cruiser(arrow).map(|cruiser| cruiser.value)];
    let tokens = tokens.into_iter().flatten().filter(|_| side == ALLIED);
    let best = units
        .iter()
        .map(|unit| i32::from(values[unit]))
        .chain(tokens)
        .fold(BestTwo::default(), BestTwo::with);
    let count = count_few(units).min(slots).min(2);
    Estimate {
        strength: best.first
            + if slots > 1 { best.second } else { 0 }
            + view.situation(arrow, side, count).total(),
        units: count.into(),
        cost: 0,
    }
}

/// One account's supply in a network.
#[derive(Clone, Copy, Default)]
pub(crate) struct Funds {
    network: Sectors,
    points: u16,
    pub(crate) worth_of_a_point: i64,
}

/// For each account, the funds that were last asked about in one position.
#[derive(Default)]
pub(crate) struct FundsCache([Funds; MOST_ZONES]);

impl Evaluation<'_> {
    /// An enemy sector, where `side` is our own.
    #[inline(always)]
    pub(crate) fn target(&mut self, view: View, side: Side, sector: Sector) -> Target {
        let enemy = side.enemy();
        let stake = self.stake(view, side, sector);
        let defence = self.stacks.defence(view, enemy, sector);
        let kills = defence.units * self.unit(enemy, view.state.supplied[enemy].has(sector));
        Target { stake, kills, defence: defence.strength }
    }

    #[inline(always)]
    pub(crate) fn funds(&self, view: View, cache: &mut FundsCache, sector: Sector, zone: usize) -> Funds {
        let account = view.account(zone) % MOST_ZONES;
        let funds = &mut cache.0[account];
        if !funds.network.has(sector) {
            let network = view.network(sector);
            let points = view.balance(network, account);
            *funds = Funds { network, points, worth_of_a_point: self.supply_point(points) };
        }
        *funds
    }

    /// The Allied force for an attack: the two that pay best for themselves, where a point of strength wins an eighth
    /// of the stake.
    #[inline(always)]
    pub(crate) fn affordable(
        &self,
        view: View,
        arrow: Arrow,
        stake: i64,
        cache: &mut FundsCache,
    ) -> Estimate {
        let board = view.board;
        let units = view.available(arrow, ALLIED);
        let cruiser = view.cruiser(arrow);
        let payer = arrow.from.filter(|_| units.any() || cruiser.is_some());
        let funds = payer.map_or(Funds::default(), |from| {
            let zone =
                units.first().map_or(board.map.zone_of(arrow.to), |unit| board.unit(ALLIED, unit).zone);
            self.funds(view, cache, from, zone)
        });
        let cost = |points: u16, is_token: bool| {
            i64::from(points) * funds.worth_of_a_point + if is_token { self.token } else { 0 }
        };
        let mut best = BestTwo::default();
        let mut offer = |value: i32, points: u16, is_token: bool| {
            if points <= funds.points {
                let gain = i64::from(value) * (stake >> 3) - cost(points, is_token);
                best = best.with(Candidate::new(gain, value, points, is_token));
            }
        };
        if let Some(value) = view.air(arrow.to) {
            offer(value, 0, true);
        }
        if let Some(cruiser) = cruiser {
            offer(cruiser.value, cruiser.points, true);
        }
        let values = view.values(ALLIED, arrow.to);
        for unit in units {
            offer(values[unit].into(), view.cost(arrow, ALLIED, unit), false);
        }
        let mut estimate = Estimate { strength: view.situation(arrow, ALLIED, 0).total(), units: 0, cost: 0 };
        let mut points_left = funds.points;
        for chosen in [best.first, best.second.when(board.charts.slots > 1)] {
            if chosen.value() > 0 && chosen.points() <= points_left {
                points_left -= chosen.points();
                estimate.strength += chosen.value();
                estimate.units += i64::from(!chosen.is_token());
                estimate.cost += cost(chosen.points(), chosen.is_token());
            }
        }
        estimate
    }
}
