//! What a sector, a unit and a point of supply are worth just now, in tenths of a VP of the lead.

use super::attack::Attack;
use super::forces::Target;
use super::outlook::{Outlook, WHOLE};
use super::posts::Prospect;
use super::shares::Stance;
use super::stacks::Stacks;
use super::stakes::Stakes;
use super::strategy::{Prizes, Strategy};
use crate::board::{ALLIED, ArmyLookups, Board, GERMAN, Lookups};
use crate::orders::Arrow;
use crate::sets::{By, Id, Sector, Sectors, Set};
use crate::view::View;
use sandtable_core::{Lots, Side};

/// The battles or the strategic phase of a round.
#[derive(Clone, Copy, PartialEq)]
struct Period {
    round: u8,
    /// To the round that is about to start.
    looks_ahead: bool,
}

/// A general's reading of the map, kept up as the position changes.
#[derive(Clone)]
pub(crate) struct Evaluation<'a> {
    pub(crate) strategy: &'a Strategy,
    pub(crate) lookups: &'a Lookups,
    /// Those of our own side.
    pub(crate) army: &'a ArmyLookups,
    pub(crate) side: Side,
    /// They break this round's ties.
    pub(crate) lots: Lots,
    pub(crate) stakes: Stakes,
    pub(crate) stacks: Stacks<'a>,
    /// Those of the enemy sectors next to the posts that were last set out.
    pub(crate) prospects: By<Sector, Prospect>,
    /// The sectors that a battle or a change of supply may have made better targets, since an arrow was last chosen.
    pub(crate) news: Sectors,
    /// The enemy's sectors, of which those `surveyed` for the battle in hand are up to date.
    pub(crate) targets: By<Sector, Target>,
    pub(crate) surveyed: Sectors,
    /// The last attack that we chose, until its force is committed.
    pub(crate) attack: Option<Attack>,

    /// The period that those below are for.
    period: Option<Period>,
    pub(crate) prizes: &'a Prizes,
    pub(crate) stance: Stance,
    /// The battles of the rounds after the one that it looks to.
    later: i64,

    /// The battles left in the round that those below are for.
    battles_left: u8,
    outlook: Outlook,
    /// What all the supply in hand is worth, for the battles that it must last for.
    need: u32,
    /// What it costs to use aircraft or a cruiser now, and not in a later battle of the round.
    pub(crate) token: i64,

    /// The Allies' ground and the sectors in supply, that those below are for.
    held: Sectors,
    supplied: Sectors,
    own_prizes: Sectors,
    draw: By<Sector, i32>,
}

impl<'a> Evaluation<'a> {
    pub(crate) fn new(board: &'a Board, strategy: &'a Strategy) -> Evaluation<'a> {
        let prizes = &strategy.prizes[0];
        let lookups = board.lookups();
        Evaluation {
            strategy,
            lookups,
            army: &lookups.armies[strategy.side],
            side: strategy.side,
            lots: Lots::default(),
            stakes: Stakes::default(),
            stacks: Stacks::new(&lookups.conditions[0]),
            prospects: By::default(),
            news: Set::ALL,
            targets: By::default(),
            surveyed: Set::NONE,
            attack: None,
            period: None,
            prizes,
            stance: Stance::new(&strategy.doctrine.posts, Stance::EVEN),
            later: 0,
            battles_left: 0,
            outlook: *strategy.outlooks.with_battles_left(0),
            need: 0,
            token: 0,
            held: Set::NONE,
            supplied: Set::NONE,
            own_prizes: Set::NONE,
            draw: prizes.draw,
        }
    }

    pub(crate) fn start_game(&mut self) {
        self.period = None;
        self.stakes.forget(Set::ALL, Set::NONE);
    }

    /// Brings it up to date for a question about this round's battles.
    #[inline]
    pub(crate) fn update(&mut self, view: View) {
        let period = Period { round: view.state.round, looks_ahead: false };
        if self.period != Some(period) {
            return self.enter(view, period);
        }
        if self.battles_left != view.state.battles_left {
            self.count_battles(view, view.state.battles_left.into());
        }
        if self.held != view.state.held[ALLIED] {
            self.review_ground(view);
        }
    }

    /// Brings it up to date for a question about the round that is about to start.
    pub(crate) fn look_ahead(&mut self, view: View) {
        let period = Period { round: view.state.round, looks_ahead: true };
        if self.period == Some(period) { self.review_ground(view) } else { self.enter(view, period) }
    }

    /// Only the posts for a round to come are weighted by its chance of the initiative.
    fn enter(&mut self, view: View, period: Period) {
        let strategy = self.strategy;
        let last = view.board.calendar.last_round();
        let round = (period.round + u8::from(period.looks_ahead)).min(last);
        let prizes = &strategy.prizes[strategy.prizes_in[usize::from(round)]];
        if !std::ptr::eq(prizes, self.prizes) {
            self.prizes = prizes;
            self.own_prizes = Set::NONE;
            self.draw = prizes.draw;
        }
        self.period = Some(period);
        self.later = i64::from(last - round) * self.lookups.usual_battles;
        self.stacks.set_weather(&self.lookups.conditions[usize::from(view.state.weather)]);
        let mut initiative = Stance::EVEN;
        if period.looks_ahead {
            let allied = self.lookups.initiative[usize::from(round)];
            initiative = if self.side == ALLIED { allied } else { 2 * Stance::EVEN - allied };
            self.stakes.forget_extras();
        }
        self.stance = Stance::new(&strategy.doctrine.posts, initiative);
        self.news = Set::ALL;
        let in_round =
            if round > period.round { self.lookups.usual_battles } else { view.state.battles_left.into() };
        self.count_battles(view, in_round);
        self.review_ground(view);
    }

    /// `in_round` are the battles to come in the round that it looks to.
    #[inline]
    fn count_battles(&mut self, view: View, in_round: i64) {
        self.battles_left = view.state.battles_left;
        self.surveyed = Set::NONE;
        self.attack = None;
        self.outlook = *self.strategy.outlooks.with_battles_left(in_round + self.later);
        if let Some(supply) = &self.strategy.doctrine.supply {
            let saving = if self.later > 0 { supply.saving.0 } else { 0 };
            self.need = (supply.price.0 * (10 * in_round + saving)) as u32 / 10;
            self.token = (supply.token.0 as u32 * u32::from(self.battles_left) / 10).into();
        }
    }

    fn review_ground(&mut self, view: View) {
        let View { board, state } = view;
        let taken = self.held.differences(state.held[ALLIED]);
        let supplied = state.supplied[ALLIED] | state.supplied[GERMAN];
        let resupplied = self.supplied.differences(supplied);
        for sector in taken {
            let near = board.map.links.of(sector).with(sector);
            let owner = if state.held[ALLIED].has(sector) { ALLIED } else { GERMAN };
            let feeders = board.map.roads.of(sector) & state.by_road[owner];
            // A gain that has two roads to its supply makes no neighbour matter that did not.
            self.stakes.forget(near, feeders.when(feeders.has_several()));
            // The enemy's gain of a sector seldom makes another a better target.
            self.news |= if owner == self.side || resupplied.has(sector) { near } else { Set::only(sector) };
        }
        // A change of supply alters what its neighbours were known to cut or relieve.
        if !resupplied.is_within(taken) {
            self.stakes.forget(board.map.links.around(resupplied) | resupplied, Set::ALL - resupplied);
            self.news |= resupplied;
        }
        self.held = state.held[ALLIED];
        self.supplied = supplied;
        self.stacks.find_sites(view);
        let own = self.prizes.sectors & state.held[self.side];
        if self.own_prizes != own {
            self.redraw(own);
        }
    }

    #[inline(never)]
    fn redraw(&mut self, own: Sectors) {
        for prize in own.differences(self.own_prizes) {
            let swing = &self.prizes.swings[prize][usize::from(own.has(prize))];
            self.draw.add(swing);
        }
        self.own_prizes = own;
    }

    /// What a sector is worth to whichever side holds it, supply apart.
    #[inline]
    pub(crate) fn ground(&self, sector: Sector) -> i64 {
        self.worth(sector, 0)
    }

    /// What a sector is worth, with the `supply` that turns on it.
    #[inline]
    pub(crate) fn worth(&self, sector: Sector, supply: i64) -> i64 {
        let Outlook { vp, future, .. } = self.outlook;
        (self.prizes.vp[sector] * vp + (i64::from(self.draw[sector]) + supply) * future) >> WHOLE.ilog2()
    }

    /// What decides between sectors that are otherwise equal, in place of their order in the file.
    #[inline]
    pub(crate) fn lot(&self, sector: Sector) -> i32 {
        self.lots.of(sector.index())
    }

    #[inline]
    pub(crate) fn is_luckier(&self, sector: Sector, other: Sector) -> bool {
        (self.lot(sector), sector.0) > (self.lot(other), other.0)
    }

    #[inline]
    pub(crate) fn luckiest(&self, sectors: Sectors) -> Option<Sector> {
        self.best_of(sectors, |_| 0).map(|(sector, _)| sector)
    }

    /// The sector with the highest score, or of several the luckiest, and that score.
    #[inline]
    pub(crate) fn best_of<T: Ord>(
        &self,
        sectors: Sectors,
        score: impl Fn(Sector) -> T,
    ) -> Option<(Sector, T)> {
        let mut chosen = sectors.first()?;
        let mut highest = score(chosen);
        for sector in sectors - sectors.lowest() {
            let score = score(sector);
            if score > highest || score == highest && self.is_luckier(sector, chosen) {
                chosen = sector;
                highest = score;
            }
        }
        Some((chosen, highest))
    }

    /// What it costs a side to have a unit destroyed.
    #[inline]
    pub(crate) fn unit(&self, side: Side, is_supplied: bool) -> i64 {
        self.outlook.losses[side][usize::from(is_supplied)]
    }

    /// What it costs the Allies that an attack should fail, besides its losses.
    #[inline]
    pub(crate) fn forfeit(&self, view: View, arrow: Arrow) -> i64 {
        10 * i64::from(view.board.stakes.awards.failed_landing) * i64::from(arrow.from.is_none())
    }

    /// What a point of supply is worth, out of `funds`.
    #[inline]
    pub(crate) fn supply_point(&self, funds: u16) -> i64 {
        (self.need / (u32::from(funds) + 1)).into()
    }
}
