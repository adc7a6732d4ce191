//! Retreats, advances and exploitation: each compares what units are worth here and there.

use super::attack::FundsCache;
use super::evaluation::Evaluation;
use super::posts::Targets;
use crate::board::{ALLIED, SURE};
use crate::orders::Move;
use crate::sets::{Id, Sector, Sectors, Units};
use crate::view::View;

impl Evaluation<'_> {
    /// To the ground that matters most and has fewest to hold it, and not into a dead end.
    pub(crate) fn choose_refuge(&self, view: View, refuges: Sectors) -> Option<Sector> {
        refuges.iter().max_by_key(|&sector| {
            let has_way_out = view.board.map.links.of(sector).meets(view.state.held[self.side]);
            let need = self.ground(sector) / (1 + i64::from(view.stack(self.side, sector).len()));
            (has_way_out, need, self.lot(sector))
        })
    }

    /// Each unit, and first those that fought, goes to the post that gains more by it.
    pub(crate) fn choose_advance(
        &mut self,
        view: View,
        from: Sector,
        to: Sector,
        fought: Units,
        targets: &mut Targets,
    ) -> Units {
        let present = view.stack(self.side, from);
        let limit = view.advance_limit(self.side, to);
        let is_safe = !view.board.map.links.of(from).meets(view.state.held[self.side.enemy()]);
        if is_safe && !self.is_prize(from) {
            return fought.iter().chain(present - fought).take(limit.into()).collect();
        }
        let mut ahead = self.post(view, to, targets);
        let mut behind = self.post(view, from, targets);
        let mut advancing = Units::NONE;
        for unit in fought.iter().chain(present - fought) {
            let may =
                (advancing.len() as u8) < limit && (fought.has(unit) || (fought - advancing).is_empty());
            // One that fought is judged as if all that did not fight stayed behind.
            let mut rest = behind;
            (present - fought).when(fought.has(unit)).iter().for_each(|other| self.join(&mut rest, other));
            if may && self.gain(&ahead, unit) >= self.gain(&rest, unit) {
                advancing.add(unit);
                self.join(&mut ahead, unit);
            } else {
                self.join(&mut behind, unit);
            }
        }
        advancing
    }

    /// The best sector to be had, less its supply and what the unit was worth where it stood.
    pub(crate) fn choose_exploitation(
        &mut self,
        view: View,
        units: Units,
        open: Sectors,
        targets: &mut Targets,
    ) -> Option<Move> {
        let board = view.board;
        let side = self.side;
        let doctrine = &self.strategy.doctrine;
        let is_last = view.state.round == board.calendar.last_round();
        let mut chosen = None;
        let mut highest = if is_last { 0 } else { doctrine.posts.exploit_above.0 };
        let mut luckiest = i32::MAX;
        let mut cache = FundsCache::default();
        for to in open {
            let worth = self.conquest(view, side, to);
            for from in (board.map.links.of(to) & view.state.armies[side].occupied).when(worth >= highest) {
                let stack = view.stack(side, from);
                for unit in stack & units {
                    let listed = board.unit(side, unit);
                    let points = u16::from(listed.cost.attack);
                    let mut score = worth;
                    if side == ALLIED {
                        let point = self.funds(view, &mut cache, from, listed.zone).worth_of_a_point;
                        score -= if is_last { 0 } else { i64::from(points) * point };
                    }
                    if score >= highest && !stack.has_several() && (self.is_prize(from) || !is_last) {
                        let post = self.post(view, from, targets);
                        score -= self.gain(&post, unit) * doctrine.posts.vacancy.0 / (100 * SURE);
                    }
                    let lot = self.lots.under(self.lot(to), from.index());
                    if (score, lot) > (highest, luckiest) && view.can_pay_to_exploit(side, unit) {
                        chosen = Some(Move { unit, to });
                        highest = score;
                        luckiest = lot;
                    }
                }
            }
        }
        chosen
    }
}
