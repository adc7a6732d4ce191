//! Choosing an arrow: each is weighed by its odds, its stake, its cost and its likely losses.

use super::evaluation::Evaluation;
use super::forces::{Estimate, Target};
use super::scoreboard::Scoreboard;
use super::shares::Share;
use super::shortlist::Shortlist;
use crate::board::{ALLIED, GERMAN, SURE};
use crate::orders::Arrow;
use crate::sets::{Id, Sector, Sectors, Set, Units};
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
    each: Scoreboard,
    known: Sectors,
    /// Whether they are those of the last battles of the game.
    is_ending: bool,
    seed: u32,
    /// What our side occupied at the last choice.
    occupied: Sectors,
}

impl ArrowScores {
    pub(crate) fn start_round(&mut self, dice: &mut Dice) {
        self.is_ending = false;
        self.seed = dice.below(u32::MAX) | 1;
    }

    /// The seed of one choice's whims, which is odd.
    #[inline]
    fn next_seed(&mut self) -> u32 {
        self.seed = self.seed.wrapping_mul(0x915f_77f5);
        self.seed
    }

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
}

/// An arrow that has been weighed.
#[derive(Clone, Copy)]
pub(crate) struct Attack {
    pub(crate) arrow: Arrow,
    /// For an Allied one, the force that it was weighed with.
    pub(crate) shortlist: Shortlist,
}

/// A random leaning toward or away from each sector, all from one seed.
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
    #[inline]
    pub(crate) fn choose_arrow(
        &mut self,
        view: View,
        targets: Sectors,
        scores: &mut ArrowScores,
    ) -> Option<Arrow> {
        match self.side {
            ALLIED => self.best_arrow(view, ALLIED, targets, scores),
            GERMAN => self.best_arrow(view, GERMAN, targets, scores),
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
    ) -> Option<Arrow> {
        let battle = &self.strategy.doctrine.battle;
        let whims = Whims { seed: scores.next_seed(), spread: self.strategy.shares.whim };
        let as_seen = |sector, target: Target| Target {
            stake: whims.tilt(sector, target.stake) + battle.boldness.0,
            ..target
        };
        // The last battles of all turn on VP alone, so earlier scores say little about them.
        let is_ending =
            view.state.battles_left < ENDING && view.state.round == view.board.calendar.last_round();
        if is_ending && !scores.is_ending {
            self.stakes.forget_extras();
            self.news = Set::ALL;
        }
        scores.is_ending = is_ending;
        scores.review(view, side, std::mem::take(&mut self.news));
        scores.each.list(targets);
        // A landing is always weighed.
        let beaches = targets & view.sea_targets(side);
        beaches.iter().for_each(|beach| scores.each.set(beach, -HOPELESS));
        let unknown = targets - scores.known - beaches;
        for sector in unknown {
            let target = as_seen(sector, self.survey(view, side, sector));
            let (strength, largest) = self.stacks.strongest_attack(view, side, sector);
            let at_best = self.lookups.odds.at(strength - target.defence);
            let most =
                at_best.win * self.followed_up(target.stake, largest) + at_best.defender_loss * target.kills;
            scores.each.set(sector, most);
        }
        scores.known |= targets;
        self.surveyed |= unknown;
        self.attack = None;
        let mut rest = targets;
        let mut highest = HOPELESS;
        let mut to_beat = HOPELESS;
        loop {
            let top = scores.each.top();
            let sector = match rest.has(top.sector()) && top.exceeds(to_beat) {
                true => top.sector(),
                false if highest == HOPELESS => rest.first()?,
                false => return self.attack.map(|attack| attack.arrow),
            };
            let target = as_seen(sector, self.target(view, sector));
            let score = self.weigh(view, side, sector, target, highest);
            scores.each.set(sector, score);
            if score > highest {
                highest = score;
                to_beat = highest + highest.abs() / MARGIN;
            }
            rest.remove(sector);
        }
    }

    /// The origins that are worth weighing. An empty one is only if no units in supply could attack, and then one will do.
    /// One with a lone Allied unit is only if none in supply has several.
    #[inline(always)]
    fn origins(&self, view: View, side: Side, to: Sector) -> Sectors {
        let origins = view.approaches(side, to);
        let manned = origins & view.state.armies[side].occupied;
        let supplied = origins & view.state.supplied[side];
        if manned.meets(supplied) {
            let several = || (manned & supplied).filter(|origin| view.stack(side, origin).has_several());
            let stacks = if side == ALLIED && manned.has_several() { several() } else { Set::NONE };
            return if stacks.any() { stacks } else { manned };
        }
        let supplied = supplied - manned;
        let empty = if supplied.any() { supplied } else { origins - manned };
        manned | self.luckiest(empty).map_or(Set::NONE, Set::only)
    }

    /// The score of the best arrow into a sector. That arrow becomes our attack if it does better than `to_beat`.
    #[inline(always)]
    fn weigh(&mut self, view: View, side: Side, to: Sector, target: Target, to_beat: i64) -> i64 {
        let mut highest = HOPELESS;
        // The sector itself stands for the sea.
        let mut chosen = to;
        if view.sea_targets(side).has(to) {
            highest = self.weigh_landing(view, to, target, to_beat);
        }
        for origin in self.origins(view, side, to) {
            let (score, attack) = self.score(view, Arrow { attacker: side, from: Some(origin), to }, target);
            if score > highest || score == highest && self.is_luckier(origin, chosen) {
                highest = score;
                chosen = origin;
                if score > to_beat {
                    self.attack = Some(attack);
                }
            }
        }
        highest
    }

    /// What counts of a `stake` when there are only the units of a `stack` to advance.
    #[inline]
    fn followed_up(&self, stake: i64, stack: Units) -> i64 {
        let shares = &self.strategy.shares;
        match stack.has_several() {
            true => stake,
            false if stack.any() => shares.lone.of(stake),
            false => shares.hollow.of(stake),
        }
    }

    /// As [`Evaluation::weigh`], for the arrow from the sea alone.
    #[cold]
    fn weigh_landing(&mut self, view: View, to: Sector, target: Target, to_beat: i64) -> i64 {
        let (score, attack) = self.score(view, Arrow { attacker: ALLIED, from: None, to }, target);
        if score > to_beat {
            self.attack = Some(attack);
        }
        score
    }

    #[inline(always)]
    fn score(&mut self, view: View, arrow: Arrow, target: Target) -> (i64, Attack) {
        let side = arrow.attacker;
        let forfeit = self.forfeit(view, arrow);
        let mut stake = target.stake + forfeit;
        if let Some(from) = arrow.from {
            stake = self.followed_up(stake, view.stack(side, from));
        }
        let mut shortlist = Shortlist::default();
        let force = match (side, arrow.from) {
            (GERMAN, Some(from)) => self.stacks.german_attack(view, from, arrow.to),
            _ => {
                shortlist = self.shortlist(view, arrow, stake);
                let strength = view.situation(arrow, ALLIED, 0).total();
                self.estimate(&shortlist).and(Estimate { strength, ..Estimate::default() })
            }
        };
        let chances = self.lookups.odds.at(force.strength - target.defence);
        let risk = force.units * self.unit(side, view.is_supplied(arrow, side));
        let gains = chances.win * stake + chances.defender_loss * target.kills;
        (gains - chances.attacker_loss * risk - SURE * (force.cost + forfeit), Attack { arrow, shortlist })
    }
}
