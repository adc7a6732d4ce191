//! Choosing an arrow: every legal one is weighed by its odds, its stake, its cost and its likely losses.

use super::odds::SURE;
use super::worth::{Appraisal, Best};
use crate::board::{ALLIED, GERMAN, MOST_ZONES};
use crate::orders::Arrow;
use sandtable_core::{Dice, Side};

use crate::sets::{By, Id, Sector, Sectors, Set};
use crate::view::View;

/// The score of a sector that no arrow can enter.
const HOPELESS: i64 = -1 << 50;
/// With fewer battles than this left in the game, every target is weighed afresh.
const ENDING: u8 = 3;

/// What a side is expected to put into a battle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Muster {
    pub strength: i32,
    pub units: i64,
}

/// A side's strongest force for a battle, whatever it costs.
#[inline(always)]
pub fn strongest(view: View, arrow: Arrow, side: Side) -> Muster {
    let slots = view.board.charts.slots;
    let units = view.available(arrow, side);
    let mut best = Best::default().with_all(units, view.values(side, arrow.to));
    if side == ALLIED {
        best = best
            .with(view.air(arrow.to).unwrap_or(0))
            .with(view.cruiser(arrow).map_or(0, |(value, _)| value));
    }
    let count = (u8::from(!units.is_empty()) + u8::from(units.has_several())).min(slots);
    Muster { strength: best.sum(slots) + view.situation(arrow, side, count).total(), units: count.into() }
}

/// The network that was last asked about, with each account's funds and the worth of a point of them.
#[derive(Default)]
pub struct Purse {
    network: Sectors,
    accounts: [(u16, i64); MOST_ZONES],
}

/// The arrows of a round, as they were last weighed. A battle changes little that is far from it, so
/// only the targets near one are thought about afresh, and then whichever comes out on top.
#[derive(Clone, Default)]
pub struct Prospects {
    known: Sectors,
    /// A score, or until the sector has been weighed in full the most that it could be.
    scores: By<Sector, i64>,
    targets: By<Sector, Target>,
    /// Where battles have been fought since, and who held and supplied what then.
    touched: Sectors,
    seen: [[Sectors; 2]; 2],
}

impl Prospects {
    pub fn forget(&mut self) {
        self.known = Set::NONE;
    }

    pub fn note(&mut self, arrow: Arrow) {
        self.touched |= Set::only(arrow.to) | arrow.from.map_or(Set::NONE, Set::only);
    }

    #[inline(always)]
    fn drop_stale(&mut self, view: View) {
        let state = view.state;
        let now = [[state.armies[ALLIED].occupied, state.armies[GERMAN].occupied], state.supplied];
        let pairs = std::iter::zip(now.as_flattened(), self.seen.as_flattened());
        let changed =
            pairs.fold(self.touched, |changed, (&now, &then)| changed | (now - then) | (then - now));
        // The last battles of all turn on VP alone, so earlier scores say little about them.
        let is_ending = state.round == view.board.calendar.last_round() && state.battles_left < ENDING;
        self.known = (self.known - changed - view.board.map.links.around(changed)).when(!is_ending);
        self.touched = Set::NONE;
        self.seen = now;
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

impl Appraisal<'_> {
    #[inline(always)]
    pub fn funds(&self, view: View, purse: &mut Purse, sector: Sector, zone: usize) -> (u16, i64) {
        if !purse.network.has(sector) {
            purse.network = view.network(sector);
            let funds = view.funds(purse.network);
            for (account, entry) in purse.accounts.iter_mut().enumerate().take(view.board.map.zones.len()) {
                *entry = (funds.of(account), self.supply_point(funds.of(account)));
            }
        }
        purse.accounts[view.account(zone) % MOST_ZONES]
    }

    pub fn choose_arrow(
        &mut self,
        view: View,
        targets: Sectors,
        prospects: &mut Prospects,
        dice: &mut Dice,
    ) -> Option<Arrow> {
        match self.side {
            ALLIED => self.best_arrow(view, ALLIED, targets, prospects, dice),
            GERMAN => self.best_arrow(view, GERMAN, targets, prospects, dice),
        }
    }

    /// `side` is our own. It is a constant in each caller, so that the other side's rules compile away.
    #[inline(always)]
    fn best_arrow(
        &mut self,
        view: View,
        side: Side,
        targets: Sectors,
        prospects: &mut Prospects,
        dice: &mut Dice,
    ) -> Option<Arrow> {
        let whims = dice.below(u32::MAX) | 1;
        let mut purse = Purse::default();
        prospects.drop_stale(view);
        let fresh = targets - prospects.known;
        for sector in fresh {
            let target = self.target(view, side, sector, whims);
            prospects.targets[sector] = target;
            let dream = self
                .study
                .odds
                .at(self.study.mightiest[view.board.map.terrain[sector].index()] - target.defence);
            prospects.scores[sector] = dream.win * target.stake + dream.defender_loss * target.kills;
        }
        prospects.known |= targets;
        let mut rest = targets;
        let mut chosen = None;
        let mut highest = HOPELESS - 1;
        // The sector is packed under its score, so that the greatest is found without a branch.
        while let Some(top) =
            rest.iter().map(|sector| prospects.scores[sector] << 8 | sector.index() as i64).max()
            && (top >> 8 > highest || chosen.is_none())
        {
            let sector = Sector::new(top as u8 as usize);
            let target = if fresh.has(sector) {
                prospects.targets[sector]
            } else {
                self.target(view, side, sector, whims)
            };
            let (score, arrow) = self.weigh(view, side, target, &mut purse);
            prospects.scores[sector] = score;
            rest = rest.without(sector);
            if score > highest {
                chosen = arrow;
                highest = score;
            }
        }
        chosen
    }

    #[inline(always)]
    fn target(&mut self, view: View, side: Side, sector: Sector, whims: u32) -> Target {
        let battle = &self.study.doctrine.battle;
        let enemy = side.enemy();
        let whim = i64::from(whims.wrapping_mul(2 * sector.index() as u32 + 1) >> 24) - 128;
        let defence = strongest(view, Arrow { attacker: side, from: None, to: sector }, enemy);
        Target {
            sector,
            stake: self.stake(view, side, sector) * (100 * 256 + battle.whim.0 * whim) / (100 * 256)
                + battle.boldness.0,
            kills: defence.units * self.unit(view, enemy, view.state.supplied[enemy].has(sector)),
            defence: defence.strength,
        }
    }

    /// The best arrow into a sector, and its score.
    #[inline(always)]
    fn weigh(&self, view: View, side: Side, target: Target, purse: &mut Purse) -> (i64, Option<Arrow>) {
        let to = target.sector;
        let mut best = (HOPELESS, None);
        let origins = view.approaches(side, to);
        // Of the empty origins one will do, and one in supply is the better.
        let empty = origins - view.state.armies[side].occupied;
        let supplied = empty & view.state.supplied[side];
        let origins = (origins - empty) | (supplied | empty.when(supplied.is_empty())).lowest();
        let hollow = target.stake * self.study.doctrine.battle.hollow.0.min(100) / 100;
        // The sector itself stands for the sea.
        for origin in origins | Set::only(to) & view.sea_targets(side) {
            let arrow = Arrow {
                attacker: side,
                from: Some(origin).filter(|&origin| side == GERMAN || origin != to),
                to,
            };
            let forfeit = 10 * i64::from(view.board.scoring.failed_landing) * i64::from(arrow.from.is_none());
            let stake = if empty.has(origin) { hollow } else { target.stake } + forfeit;
            let (attack, cost) = match side {
                ALLIED => self.affordable(view, arrow, stake, purse),
                GERMAN => (strongest(view, arrow, side), 0),
            };
            let chances = self.study.odds.at(attack.strength - target.defence);
            let risk = attack.units * self.unit(view, side, view.is_supplied(arrow, side));
            let score = chances.win * stake + chances.defender_loss * target.kills
                - chances.attacker_loss * risk
                - SURE * (cost + forfeit);
            if score > best.0 {
                best = (score, Some(arrow));
            }
        }
        best
    }

    /// A quick guess at the Allied force for an attack, and its cost: the two that pay best for themselves,
    /// where a point of strength wins an eighth of the stake.
    #[inline(always)]
    fn affordable(&self, view: View, arrow: Arrow, stake: i64, purse: &mut Purse) -> (Muster, i64) {
        let board = view.board;
        let units = view.available(arrow, ALLIED);

        let zone = units.first().map_or(board.map.zone_of(arrow.to), |unit| board.unit(ALLIED, unit).zone);
        let (mut funds, point) =
            if let Some(from) = arrow.from { self.funds(view, purse, from, zone) } else { (0, 0) };
        let token = self.token(view);
        let values = view.values(ALLIED, arrow.to);
        // An entry is its net gain, then whether it is a token, its points and its value, so that they sort by gain.
        let entry = |value: i32, points: u16, is_token: bool| {
            let gain =
                i64::from(value) * (stake >> 3) - i64::from(points) * point - token * i64::from(is_token);
            (gain << 24 | i64::from(is_token) << 16 | i64::from(points) << 8 | i64::from(value))
                * i64::from(points <= funds)
        };
        let (cruiser, points) = view.cruiser(arrow).unwrap_or_default();
        let tokens = Best(0, 0)
            .with(entry(view.air(arrow.to).unwrap_or(0), 0, true))
            .with(entry(cruiser, points, true));
        let best = units.iter().fold(tokens, |best, unit| {
            best.with(entry(values[unit].into(), view.cost(arrow, ALLIED, unit), false))
        });
        let mut muster = Muster { strength: view.situation(arrow, ALLIED, 0).total(), units: 0 };
        let mut cost = 0;
        for entry in [best.0, best.1 * i64::from(board.charts.slots > 1)] {
            let [value, points, is_token, ..] = entry.to_le_bytes();
            let takes = i64::from((value > 0) & (u16::from(points) <= funds));
            funds -= u16::from(points) * takes as u16;
            muster.strength += i32::from(value) * takes as i32;
            muster.units += takes * i64::from(1 - is_token);
            cost += takes * (i64::from(points) * point + i64::from(is_token) * token);
        }
        (muster, cost)
    }
}
