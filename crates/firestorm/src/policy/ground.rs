//! Retreats, advances and exploitation: each compares what units are worth here and there.

use super::evaluation::Evaluation;
use super::posts::Post;
use crate::board::{ALLIED, SURE};
use crate::orders::Move;
use crate::sets::{By, Id, Sector, Sectors, Set, Units, count_few};
use crate::view::View;

impl Evaluation<'_> {
    /// To the ground that matters most and has fewest to hold it, and not into a dead end.
    pub(crate) fn choose_refuge(&self, view: View, refuges: Sectors) -> Option<Sector> {
        let merit = |sector| {
            let has_way_out = view.board.map.links.of(sector).meets(view.state.held[self.side]);
            let garrison = count_few(view.stack(self.side, sector));
            (has_way_out, self.ground(sector) / (1 + i64::from(garrison)))
        };
        self.best_of(refuges, merit).map(|(sector, _)| sector)
    }

    /// Each unit, and first those that fought, goes to the post that gains more by it.
    #[inline]
    pub(crate) fn choose_advance(
        &mut self,
        view: View,
        from: Sector,
        to: Sector,
        fought: Units,
        posts: &mut By<Sector, Post>,
    ) -> Units {
        let present = view.stack(self.side, from);
        let limit = view.advance_limit(self.side, to);
        let is_safe = !view.board.map.links.of(from).meets(view.state.held[self.side.enemy()]);
        if is_safe && !self.prizes.sectors.has(from) {
            return fought.iter().chain(present - fought).take(limit.into()).collect();
        }
        self.update(view);
        let links = &view.board.map.links;
        let hostile = (links.of(from) | links.of(to)) & view.state.held[self.side.enemy()];
        self.set_out(view, Set::only(from).with(to), hostile, posts);
        let others = present - fought;
        let mut advancing = Units::NONE;
        if fought.any() {
            // One that fought is judged as if all that did not fight stayed behind.
            let mut behind = posts[from];
            others.iter().for_each(|other| self.join(&mut behind, other));
            advancing = self.divide(fought, others, limit, &mut posts[to], &mut behind);
        }
        if advancing == fought && others.any() {
            let mut behind = posts[from];
            advancing |=
                self.divide(others, Units::NONE, limit - count_few(fought), &mut posts[to], &mut behind);
        }
        advancing
    }

    /// Shares out `units` between two posts, and gives the at most `limit` that go `ahead`. A unit joins its post
    /// only if another is still to be judged there, which for `ahead` may be one of the `followers`.
    #[inline(never)]
    fn divide(
        &self,
        units: Units,
        followers: Units,
        mut limit: u8,
        ahead: &mut Post,
        behind: &mut Post,
    ) -> Units {
        let mut advancing = Units::NONE;
        let mut rest = units;
        while limit > 0
            && let Some(unit) = rest.first()
        {
            rest -= rest.lowest();
            let goes = self.gain(ahead, unit) >= self.gain(behind, unit);
            if goes {
                advancing.add(unit);
                limit -= 1;
            }
            if rest.is_empty() && (followers.is_empty() || !goes) {
                break;
            }
            self.join(if goes { ahead } else { behind }, unit);
        }
        advancing
    }

    /// The best sector to be had, less its supply and what the unit was worth where it stood.
    pub(crate) fn choose_exploitation(
        &mut self,
        view: View,
        units: Units,
        open: Sectors,
        posts: &mut By<Sector, Post>,
    ) -> Option<Move> {
        let board = view.board;
        let side = self.side;
        let doctrine = &self.strategy.doctrine;
        let is_last = view.state.round == board.calendar.last_round();
        let mut chosen = None;
        let mut highest = if is_last { 0 } else { doctrine.posts.exploit_above.0 };
        let mut luckiest = i32::MAX;
        for to in open {
            let worth = self.conquest(view, side, to);
            for from in (board.map.links.of(to) & view.state.armies[side].occupied).when(worth >= highest) {
                let stack = view.stack(side, from);
                let mut rest = stack & units;
                while let Some(unit) = rest.first() {
                    // Its like would do no better.
                    rest -= self.army.twins[unit].with(unit);
                    let mut score = worth;
                    if side == ALLIED && !is_last {
                        let funds = view.balance(view.network(from), board.accounts.of_unit[unit]);
                        score -= i64::from(board.accounts.attack.prices[unit]) * self.supply_point(funds);
                    }
                    if score >= highest && !stack.has_several() && (self.prizes.sectors.has(from) || !is_last)
                    {
                        let hostile = board.map.links.of(from) & view.state.held[side.enemy()];
                        self.set_out(view, Set::only(from), hostile, posts);
                        score -= self.gain(&posts[from], unit) * doctrine.posts.vacancy.0 / (100 * SURE);
                    }
                    if score < highest {
                        continue;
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
