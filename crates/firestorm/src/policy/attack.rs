//! Choosing an arrow: each is weighed by its odds, its stake, its cost and its likely losses.

use super::evaluation::Evaluation;
use super::forces::{FundsCache, Target};
use super::ranking::Scored;
use super::shares::Share;
use crate::board::{ALLIED, GERMAN, SURE};
use crate::orders::Arrow;
use crate::sets::{By, Id, Sector, Sectors, Set, Units};
use crate::view::View;
use sandtable_core::{Dice, Side};

/// The score of a sector that no arrow can enter.
const HOPELESS: i64 = -1 << 50;
/// A target is weighed only if it may beat the best so far by one part in this many.
const MARGIN: i64 = 8;
/// With fewer battles than this left in the game, every target is weighed afresh.
const ENDING: u8 = 3;

/// For each target, its best arrow's score when it was last weighed, or until then the most that this could be.
#[derive(Clone, Default)]
pub(crate) struct ArrowScores {
    each: By<Sector, Scored>,
    known: Sectors,
    /// What our side occupied at the last choice.
    occupied: Sectors,
}

impl ArrowScores {
    /// Forgets the scores where there is `news`, and those next to a new garrison of `side`, which is our own.
    #[inline]
    fn review(&mut self, view: View, side: Side, news: Sectors) {
        self.known -= news;
        let occupied = view.state.armies[side].occupied;
        for sector in occupied - self.occupied {
            self.known -= view.board.map.links.of(sector);
        }
        self.occupied = occupied;
    }

    /// The best of `sectors`, which lose all that score no more than `floor`.
    #[inline]
    fn top_above(&self, sectors: &mut Sectors, floor: i64) -> Option<Sector> {
        let floor = Scored::above_all_of(floor);
        let mut top = floor;
        for sector in std::mem::take(sectors) {
            if self.each[sector] > floor {
                sectors.add(sector);
                top = top.max(self.each[sector]);
            }
        }
        sectors.any().then(|| top.sector())
    }
}

/// A random leaning toward or away from each sector, all from one draw of the dice.
#[derive(Clone, Copy)]
struct Whims {
    seed: u32,
    /// The furthest that they go.
    spread: Share,
}

impl Whims {
    /// A sector's worth as it is seen, by a multiplicative hash.
    #[inline]
    fn tilt(self, sector: Sector, worth: i64) -> i64 {
        let leaning = i64::from(self.seed.wrapping_mul(2 * sector.index() as u32 + 1) as i32 >> 24);
        worth + (self.spread.of(worth * leaning) >> 7)
    }
}

impl Evaluation<'_> {
    #[inline(always)]
    pub(crate) fn choose_arrow(
        &mut self,
        view: View,
        targets: Sectors,
        scores: &mut ArrowScores,
        dice: &mut Dice,
    ) -> Option<Arrow> {
        match self.side {
            ALLIED => self.best_arrow(view, ALLIED, targets, scores, dice),
            GERMAN => self.best_arrow(view, GERMAN, targets, scores, dice),
        }
    }

    /// Targets are weighed from the highest score down, until none is left that could beat the best so far.
    ///
    /// `side` is our own. It is a constant in each caller, so that the other side's rules compile away.
    #[inline(always)]
    fn best_arrow(
        &mut self,
        view: View,
        side: Side,
        targets: Sectors,
        scores: &mut ArrowScores,
        dice: &mut Dice,
    ) -> Option<Arrow> {
        let battle = &self.strategy.doctrine.battle;
        let whims = Whims { seed: dice.below(u32::MAX) | 1, spread: self.strategy.shares.whim };
        let as_seen = |sector, target: Target| Target {
            stake: whims.tilt(sector, target.stake) + battle.boldness.0,
            ..target
        };
        // The last battles of all turn on VP alone, so earlier scores say little about them.
        if view.state.battles_left < ENDING && view.state.round == view.board.calendar.last_round() {
            self.stakes.forget_extras();
            self.news = Set::ALL;
        }
        scores.review(view, side, std::mem::take(&mut self.news));
        // A landing is always weighed.
        let beaches = targets & view.sea_targets(side);
        beaches.iter().for_each(|beach| scores.each[beach] = Scored::new(beach, -HOPELESS));
        for sector in targets - scores.known - beaches {
            let target = as_seen(sector, self.target(view, side, sector));
            let (strength, largest) = self.stacks.strongest_attack(view, side, sector);
            let at_best = self.lookups.odds.at(strength - target.defence);
            let most =
                at_best.win * self.followed_up(target.stake, largest) + at_best.defender_loss * target.kills;
            scores.each[sector] = Scored::new(sector, most);
        }
        scores.known |= targets;
        let mut cache = FundsCache::default();
        let mut rest = targets;
        let mut chosen = None;
        let mut highest = HOPELESS;
        let mut next = targets.iter().map(|sector| scores.each[sector]).max().map(Scored::sector);
        while let Some(sector) = next {
            let target = as_seen(sector, self.target(view, side, sector));
            let (score, arrow) = self.weigh(view, side, sector, target, &mut cache);
            scores.each[sector] = Scored::new(sector, score);
            if score > highest {
                chosen = arrow;
                highest = score;
            }
            rest.remove(sector);
            next = scores.top_above(
                &mut rest,
                if chosen.is_some() { highest + highest.abs() / MARGIN } else { HOPELESS - 1 },
            );
        }
        chosen
    }

    /// The origins that are worth weighing. An empty one is only if no units in supply could attack, and then one will do.
    #[inline(always)]
    fn origins(&self, view: View, side: Side, to: Sector) -> Sectors {
        let origins = view.approaches(side, to);
        let manned = origins & view.state.armies[side].occupied;
        let supplied = origins & view.state.supplied[side];
        if manned.meets(supplied) {
            return manned;
        }
        let supplied = supplied - manned;
        let empty = if supplied.any() { supplied } else { origins - manned };
        manned | self.luckiest(empty).map_or(Set::NONE, Set::only)
    }

    /// The best arrow into a sector, and its score.
    #[inline(always)]
    fn weigh(
        &mut self,
        view: View,
        side: Side,
        to: Sector,
        target: Target,
        cache: &mut FundsCache,
    ) -> (i64, Option<Arrow>) {
        let mut highest = HOPELESS;
        let mut chosen = to;
        // The sector itself stands for the sea.
        for origin in self.origins(view, side, to) | Set::only(to) & view.sea_targets(side) {
            let score = if side == ALLIED && origin == to {
                self.score_landing(view, to, target)
            } else {
                self.score(view, Arrow { attacker: side, from: Some(origin), to }, target, cache)
            };
            if score > highest || score == highest && self.is_luckier(origin, chosen) {
                highest = score;
                chosen = origin;
            }
        }
        let arrow = Arrow { attacker: side, from: Some(chosen).filter(|&origin| origin != to), to };
        (highest, Some(arrow).filter(|_| highest > HOPELESS))
    }

    /// What counts of a `stake` when there are only the units of a `stack` to advance.
    #[inline(always)]
    fn followed_up(&self, stake: i64, stack: Units) -> i64 {
        let shares = &self.strategy.shares;
        match stack.has_several() {
            true => stake,
            false if stack.any() => shares.lone.of(stake),
            false => shares.hollow.of(stake),
        }
    }

    #[cold]
    fn score_landing(&mut self, view: View, to: Sector, target: Target) -> i64 {
        self.score(view, Arrow { attacker: ALLIED, from: None, to }, target, &mut FundsCache::default())
    }

    #[inline(always)]
    fn score(&mut self, view: View, arrow: Arrow, target: Target, cache: &mut FundsCache) -> i64 {
        let side = arrow.attacker;
        let forfeit = self.forfeit(view, arrow);
        let mut stake = target.stake + forfeit;
        if let Some(from) = arrow.from {
            stake = self.followed_up(stake, view.stack(side, from));
        }
        let attack = match (side, arrow.from) {
            (GERMAN, Some(from)) => self.stacks.german_attack(view, from, arrow.to),
            _ => self.affordable(view, arrow, stake, cache),
        };
        let chances = self.lookups.odds.at(attack.strength - target.defence);
        let risk = attack.units * self.unit(side, view.is_supplied(arrow, side));
        chances.win * stake + chances.defender_loss * target.kills
            - chances.attacker_loss * risk
            - SURE * (attack.cost + forfeit)
    }
}
