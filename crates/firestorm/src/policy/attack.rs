//! Choosing an arrow: every legal one is weighed by its odds, its stake, its cost and its likely losses.

use super::evaluation::Evaluation;
use super::ranking::{BestTwo, Candidate, Scored};
use crate::board::{ALLIED, GERMAN, MOST_ZONES, SURE};
use crate::orders::Arrow;
use crate::sets::{By, Id, Sector, Sectors, Set};
use crate::view::View;
use sandtable_core::{Dice, Side};

/// The score of a sector that no arrow can enter.
const HOPELESS: i64 = -1 << 50;
/// With fewer battles than this left in the game, every target is weighed afresh.
const ENDING: u8 = 3;

/// What a side is expected to put into a battle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub(crate) strength: i32,
    pub(crate) units: i64,
    /// The worth of its supply and tokens, where that is reckoned.
    pub(crate) cost: i64,
}

/// A side's strongest force for a battle, whatever it costs.
#[inline(always)]
pub(crate) fn strongest(view: View, arrow: Arrow, side: Side) -> Estimate {
    let slots = view.board.charts.slots;
    let units = view.available(arrow, side);
    let mut best = BestTwo::of(units, view.values(side, arrow.to));
    if side == ALLIED {
        best = best
            .with(view.air(arrow.to).unwrap_or(0))
            .with(view.cruiser(arrow).map_or(0, |cruiser| cruiser.value));
    }
    let count = (u8::from(!units.is_empty()) + u8::from(units.has_several())).min(slots);
    Estimate {
        strength: best.sum(slots) + view.situation(arrow, side, count).total(),
        units: count.into(),
        cost: 0,
    }
}

/// One account's supply in a network.
#[derive(Clone, Copy, Default)]
pub(crate) struct Funds {
    points: u16,
    pub(crate) worth_of_a_point: i64,
}

/// The funds of the network that was last asked about.
#[derive(Default)]
pub(crate) struct FundsCache {
    network: Sectors,
    accounts: [Funds; MOST_ZONES],
}

/// The arrows of a round, as they were last weighed. A battle changes little that is far from it, so
/// only the targets near one are thought about afresh, and then whichever comes out on top.
#[derive(Clone, Default)]
pub(crate) struct ArrowScores {
    known: Sectors,
    /// A score, or until the sector has been weighed in full the most that it could be.
    scores: By<Sector, i64>,
    targets: By<Sector, Target>,
    /// Where battles have been fought since.
    touched: Sectors,
    /// By side: what it occupied and supplied then.
    occupied: [Sectors; 2],
    supplied: [Sectors; 2],
}

impl ArrowScores {
    pub(crate) fn forget(&mut self) {
        self.known = Set::NONE;
    }

    pub(crate) fn note(&mut self, arrow: Arrow) {
        self.touched |= Set::only(arrow.to) | arrow.from.map_or(Set::NONE, Set::only);
    }

    #[inline]
    fn drop_stale(&mut self, view: View) {
        let state = view.state;
        let mut changed = self.touched;
        for side in Side::BOTH {
            changed |= self.occupied[side].differences(state.armies[side].occupied);
            changed |= self.supplied[side].differences(state.supplied[side]);
            self.occupied[side] = state.armies[side].occupied;
        }
        self.supplied = state.supplied;
        // The last battles of all turn on VP alone, so earlier scores say little about them.
        let is_ending = state.round == view.board.calendar.last_round() && state.battles_left < ENDING;
        self.known = (self.known - changed - view.board.map.links.around(changed)).when(!is_ending);
        self.touched = Set::NONE;
    }
}

/// What is at stake in an enemy sector, the worth of its defenders, and their strength.
#[derive(Clone, Copy, Default)]
struct Target {
    sector: Sector,
    stake: i64,
    kills: i64,
    defence: i32,
}

/// A random leaning toward or away from each sector, all from one draw of the dice.
#[derive(Clone, Copy)]
struct Whims(u32);

impl Whims {
    fn new(dice: &mut Dice) -> Whims {
        Whims(dice.below(u32::MAX) | 1)
    }

    /// From -128 to 127, by a multiplicative hash.
    #[inline]
    fn of(self, sector: Sector) -> i64 {
        i64::from(self.0.wrapping_mul(2 * sector.index() as u32 + 1) >> 24) - 128
    }
}

impl Evaluation<'_> {
    #[inline]
    pub(crate) fn funds(&self, view: View, cache: &mut FundsCache, sector: Sector, zone: usize) -> Funds {
        if !cache.network.has(sector) {
            cache.network = view.network(sector);
            let funds = view.funds(cache.network);
            for (account, entry) in cache.accounts.iter_mut().enumerate().take(view.board.map.zones.len()) {
                let points = funds.of(account);
                *entry = Funds { points, worth_of_a_point: self.supply_point(points) };
            }
        }
        cache.accounts[view.account(zone) % MOST_ZONES]
    }

    pub(crate) fn choose_arrow(
        &mut self,
        view: View,
        targets: Sectors,
        arrows: &mut ArrowScores,
        dice: &mut Dice,
    ) -> Option<Arrow> {
        match self.side {
            ALLIED => self.best_arrow(view, ALLIED, targets, arrows, dice),
            GERMAN => self.best_arrow(view, GERMAN, targets, arrows, dice),
        }
    }

    /// `side` is our own. It is a constant in each caller, so that the other side's rules compile away.
    #[inline(always)]
    fn best_arrow(
        &mut self,
        view: View,
        side: Side,
        targets: Sectors,
        arrows: &mut ArrowScores,
        dice: &mut Dice,
    ) -> Option<Arrow> {
        let whims = Whims::new(dice);
        let mut cache = FundsCache::default();
        arrows.drop_stale(view);
        let fresh = targets - arrows.known;
        for sector in fresh {
            let target = self.target(view, side, sector, whims);
            arrows.targets[sector] = target;
            let at_best = self
                .lookups
                .odds
                .at(self.army.strongest_attack[view.board.map.terrain[sector].index()] - target.defence);
            arrows.scores[sector] = at_best.win * target.stake + at_best.defender_loss * target.kills;
        }
        arrows.known |= targets;
        let mut rest = targets;
        let mut chosen = None;
        let mut highest = HOPELESS - 1;
        while let Some(top) = rest.iter().map(|sector| Scored::new(sector, arrows.scores[sector])).max()
            && (top.score() > highest || chosen.is_none())
        {
            let sector = top.sector();
            let target = if fresh.has(sector) {
                arrows.targets[sector]
            } else {
                self.target(view, side, sector, whims)
            };
            let (score, arrow) = self.weigh(view, side, target, &mut cache);
            arrows.scores[sector] = score;
            rest.remove(sector);
            if score > highest {
                chosen = arrow;
                highest = score;
            }
        }
        chosen
    }

    #[inline(always)]
    fn target(&mut self, view: View, side: Side, sector: Sector, whims: Whims) -> Target {
        let battle = &self.strategy.doctrine.battle;
        let enemy = side.enemy();
        let defence = strongest(view, Arrow { attacker: side, from: None, to: sector }, enemy);
        Target {
            sector,
            stake: self.stake(view, side, sector) * (100 * 256 + battle.whim.0 * whims.of(sector))
                / (100 * 256)
                + battle.boldness.0,
            kills: defence.units * self.unit(view, enemy, view.state.supplied[enemy].has(sector)),
            defence: defence.strength,
        }
    }

    /// The best arrow into a sector, and its score.
    #[inline(always)]
    fn weigh(&self, view: View, side: Side, target: Target, cache: &mut FundsCache) -> (i64, Option<Arrow>) {
        let to = target.sector;
        let mut best = (HOPELESS, None);
        let mut luckiest = 0;
        let origins = view.approaches(side, to);
        // Of the empty origins one will do, and one in supply is the better.
        let empty = origins - view.state.armies[side].occupied;
        let supplied = empty & view.state.supplied[side];
        let chosen =
            (supplied | empty.when(supplied.is_empty())).iter().max_by_key(|&origin| self.lot(origin));
        let origins = (origins - empty) | chosen.map_or(Set::NONE, Set::only);
        let hollow = target.stake * self.strategy.doctrine.battle.hollow.0.min(100) / 100;
        // The sector itself stands for the sea.
        for origin in origins | Set::only(to) & view.sea_targets(side) {
            let arrow = Arrow {
                attacker: side,
                from: Some(origin).filter(|&origin| side == GERMAN || origin != to),
                to,
            };
            let forfeit = self.forfeit(view, arrow);
            let stake = if empty.has(origin) { hollow } else { target.stake } + forfeit;
            let attack = match side {
                ALLIED => self.affordable(view, arrow, stake, cache),
                GERMAN => strongest(view, arrow, side),
            };
            let chances = self.lookups.odds.at(attack.strength - target.defence);
            let risk = attack.units * self.unit(view, side, view.is_supplied(arrow, side));
            let score = chances.win * stake + chances.defender_loss * target.kills
                - chances.attacker_loss * risk
                - SURE * (attack.cost + forfeit);
            if (score, self.lot(origin)) > (best.0, luckiest) {
                best = (score, Some(arrow));
                luckiest = self.lot(origin);
            }
        }
        best
    }

    /// A quick guess at the Allied force for an attack: the two that pay best for themselves,
    /// where a point of strength wins an eighth of the stake.
    #[inline(always)]
    fn affordable(&self, view: View, arrow: Arrow, stake: i64, cache: &mut FundsCache) -> Estimate {
        let board = view.board;
        let units = view.available(arrow, ALLIED);
        let zone = units.first().map_or(board.map.zone_of(arrow.to), |unit| board.unit(ALLIED, unit).zone);
        let funds =
            if let Some(from) = arrow.from { self.funds(view, cache, from, zone) } else { Funds::default() };
        let token = self.token(view);
        let values = view.values(ALLIED, arrow.to);
        let cost = |points: u16, is_token: bool| {
            i64::from(points) * funds.worth_of_a_point + token * i64::from(is_token)
        };
        let candidate = |value: i32, points: u16, is_token: bool| {
            let gain = i64::from(value) * (stake >> 3) - cost(points, is_token);
            Candidate::new(gain, value, points, is_token).when(points <= funds.points)
        };
        let cruiser = view.cruiser(arrow).unwrap_or_default();
        let mut best = BestTwo::default()
            .with(candidate(view.air(arrow.to).unwrap_or(0), 0, true))
            .with(candidate(cruiser.value, cruiser.points, true));
        for unit in units {
            best = best.with(candidate(values[unit].into(), view.cost(arrow, ALLIED, unit), false));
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
