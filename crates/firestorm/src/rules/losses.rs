//! The roll to destroy, what becomes of a destroyed unit, and raids on a beach (pp. 10, 13 and 14).

use super::Referee;
use crate::board::{ALLIED, GERMAN};
use crate::event::{Award, Cause, Event, Flow, Rule};
use crate::orders::Arrow;
use crate::sets::{Id, Sector, Set, UnitId, Units};
use sandtable_core::Side;

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    #[inline(always)]
    pub(super) fn roll_to_destroy(&mut self, arrow: Arrow, side: Side, units: Units, gap: u8, won: bool) {
        if units.is_empty() {
            return;
        }
        let cause = if self.view().is_supplied(arrow, side) { Cause::Battle } else { Cause::OutOfSupply };
        if cause == Cause::OutOfSupply && self.board.rulings.cut_off_always_lost {
            units.iter().for_each(|unit| self.destroy(side, unit, cause, arrow.to));
        } else if let Some(needs) = self.board.charts.destroys_on(gap, won) {
            self.test(side, units, needs, cause, arrow.to);
        }
    }

    #[inline]
    fn test(&mut self, side: Side, units: Units, needs: u8, cause: Cause, site: Sector) {
        for unit in units {
            let roll = self.cx.dice.losses.die();
            self.tell(Event::Tested { side, unit, roll, needs });
            if roll >= needs {
                self.count(Rule::RollToDestroy, true);
                self.destroy(side, unit, cause, site);
            }
        }
    }

    #[inline]
    pub(super) fn destroy(&mut self, side: Side, unit: UnitId, cause: Cause, site: Sector) {
        match side {
            ALLIED => self.lose::<true>(unit, cause, site),
            GERMAN => self.lose::<false>(unit, cause, site),
        }
    }

    #[inline(never)]
    fn lose<const IS_ALLIED: bool>(&mut self, unit: UnitId, cause: Cause, site: Sector) {
        let side = if IS_ALLIED { ALLIED } else { GERMAN };
        let is_cut_off = matches!(cause, Cause::OutOfSupply | Cause::NoRetreat);
        let roll = (side == GERMAN && cause == Cause::Battle).then(|| self.cx.dice.losses.die());
        let returns =
            !is_cut_off && roll.is_none_or(|roll| roll <= self.board.limits.german_loss_returns_up_to);
        self.state.armies[side].lift(unit);
        self.state.armies[side].pool |= Set::only(unit).when(returns);
        self.state.offshore -= Set::only(unit).when(side == ALLIED);
        let formation = self.board.unit(side, unit).formation;
        self.cx.outcome.lose(side, formation, cause as usize, site.index(), 1);
        let number = self.board.number(side, unit);
        self.cx.outcome.suffer(number, 1);
        self.cx.outcome.destroy(number);
        self.board.stakes.shared.lose(&mut self.state.score, side, formation, 1);
        self.count(Rule::GermanLoss, roll.is_some() && !returns);
        self.count(Rule::CutOff, cause == Cause::OutOfSupply);
        self.count(Rule::NoRetreat, cause == Cause::NoRetreat);
        self.tell(Event::Destroyed { side, unit, cause, returns, roll });
        if is_cut_off {
            self.score(
                [Award::AlliedCutOff, Award::GermanCutOff][side],
                self.board.stakes.awards.unit_cut_off,
            );
        }
    }

    /// A beach is never lost. All on it test as losers, but for those that `fought` and so have tested.
    pub(super) fn raid_beach(&mut self, beach: Sector, fought: Units, gap: u8) {
        self.count(Rule::BeachRaid, true);
        self.score(Award::BeachRaid, self.board.stakes.awards.beach_raid);
        let Some(needs) = self.board.charts.destroys_on(gap, false) else { return };
        self.test(ALLIED, self.view().stack(ALLIED, beach) - fought, needs, Cause::BeachRaid, beach);
        let burnt = (0..self.state.stock[beach]).filter(|_| self.cx.dice.losses.die() >= needs).count();
        self.change_stock(beach, -(burnt as i32), Flow::Raid);
        if self.state.mulberries.has(beach) {
            self.test_mulberry(beach, needs);
        }
    }

    pub(super) fn test_mulberry(&mut self, sector: Sector, needs: u8) {
        let roll = self.cx.dice.losses.die();
        self.state.mulberries -= Set::only(sector).when(roll >= needs);
        self.count(Rule::MulberryLost, roll >= needs);
        self.tell(Event::MulberryTested { sector, roll, needs });
    }
}
