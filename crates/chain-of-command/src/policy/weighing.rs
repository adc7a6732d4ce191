//! What a unit is worth activating for. A move is looked for only once it might be the best use of a die.

use super::agenda::{Bid, Choice, Prospect, Task};
use super::commander::Commander;
use super::heuristic::POINT;
use crate::board::{Team, Teams};
use crate::spec::INCH;
use crate::view::View;

impl Commander<'_> {
    /// Puts on the agenda each unit of some teams on the table. Each kind of bid is made only for those who could use it.
    pub(super) fn weigh(&mut self, view: View, mut teams: Teams, may_move: bool) {
        let ours = view.ours();
        let mut firsts = Teams::NONE;
        while let Some(first) = teams.first() {
            let unit = ours.teams[first].group & teams;
            teams -= unit;
            firsts.add(first);
            self.agenda.start(first, unit, Bid::default());
        }
        if view.now.sleeps(view.side) {
            for first in firsts {
                self.agenda.offer(first, Commander::look_out(view, self.agenda[first].teams));
            }
            return;
        }
        if ours.digest.shocked.any() {
            self.weigh_rallies(view, firsts);
        }
        let firsts = firsts - ours.broken;
        let mut firing = Teams::NONE;
        for first in firsts & self.shooters(view) {
            let shot = self.best_shot(view, self.agenda[first].teams);
            self.agenda.offer_shot(first, shot);
            firing |= Teams::only(first).when(shot.value > 0);
        }
        if !view.now.is_asleep {
            let watch = Bid::new(Task::FindWatch, self.doctrine().values.overwatch.0 * POINT);
            for first in (firsts & self.leadable) - firing - ours.overwatch - ours.pinned - ours.afloat {
                if !self.agenda[first].teams.meets(ours.overwatch) {
                    self.agenda.offer(first, watch);
                }
            }
        }
        if may_move {
            self.weigh_moves(view, firsts - ours.pinned, firing);
        }
    }

    #[inline]
    fn weigh_rallies(&mut self, view: View, firsts: Teams) {
        let ours = view.ours();
        for first in firsts {
            let teams = self.agenda[first].teams;
            if teams.meets(ours.digest.shocked) {
                self.agenda.offer(first, self.rally(view, teams));
            }
        }
    }

    #[inline]
    fn rally(&self, view: View, teams: Teams) -> Bid {
        let ours = view.ours();
        let values = &self.doctrine().values;
        let points = if teams.meets(ours.broken) {
            values.rescue.0
        } else {
            values.rally.0 * ours.shock(teams).min(4)
        };
        Bid::new(Task::Rally, points * POINT)
    }

    #[inline]
    fn weigh_moves(&mut self, view: View, firsts: Teams, firing: Teams) {
        let ours = view.ours();
        let frozen = view.now.suspicion.marked.when(self.is_stalking(view) && self.doctrine().night.freeze);
        let mobile = firsts - frozen;
        if view.board.stakes.counts_vp {
            // An errand may come up at any time, and errands are shared out by where all stand before any moves.
            for first in mobile {
                self.agenda.hope_for_move(first, i32::MAX);
                self.settle_move(view, first);
            }
            return;
        }
        let halted = self.halts.holding(&ours.digest);
        // Most have nothing to hope for but an ordinary march.
        let unusual = firing | ours.digest.in_sight | view.army().sentries | ours.afloat;
        let urge = self.urge_unseen();
        for first in mobile - halted - unusual {
            self.agenda.hope_for_move(first, urge + view.depth(ours.at(first)) / INCH);
        }
        for first in (mobile & unusual) - (halted - ours.digest.in_sight) {
            let hope = self.hope(view, first, halted.has(first));
            self.agenda.hope_for_move(first, hope);
        }
    }

    /// The most that a move could be worth. A unit that has halted can only charge.
    #[inline]
    fn hope(&self, view: View, first: Team, is_halted: bool) -> i32 {
        let Prospect { teams, best, shot, .. } = self.agenda[first];
        let doctrine = self.doctrine();
        let values = &doctrine.values;
        let assault = values.assault.0 * POINT;
        let mut hope = if assault > best.value && self.is_in_charge_range(view, first) { assault } else { 0 };
        if is_halted {
            return hope;
        }
        if values.withdraw.0 * POINT > best.value && self.is_shaken(view, teams) {
            hope = hope.max(values.withdraw.0 * POINT);
        }
        let mut urge = self.urge(view, first);
        if view.army().sentries.has(first) {
            urge = urge.max(doctrine.defence.retire.0 * POINT);
        }
        if shot.value > urge.max(assault) {
            return hope;
        }
        let extra = if view.is_vehicle(first) { shot.value.min(urge) } else { 0 };
        hope.max(urge + extra + 1 + view.depth(view.ours().at(first)) / INCH)
    }

    /// Looks for the move that a prospect hopes for, and gives it its true best bid.
    pub(super) fn settle_move(&mut self, view: View, first: Team) {
        let Prospect { teams, standing: mut best, shot, .. } = self.agenda[first];
        if teams.is_within(view.ready()) {
            if let Some(idea) = self.find_move(view, teams, shot) {
                best.improve(Bid::new(Task::Move, idea.value));
                self.moves[first] = idea;
                self.halts.end(teams);
            } else if view.now.phase > view.now.grounded_until {
                self.halts.start(first, &view.ours().digest);
            }
        }
        self.agenda.revise(first, best);
    }

    /// Works out a best bid that is only a hope. Says whether it was one.
    #[inline(always)]
    pub(super) fn settle(&mut self, view: View, first: Team) -> bool {
        let Bid { task, value } = self.agenda[first].best;
        match task {
            Task::FindMove => self.settle_move(view, first),
            Task::FindWatch => {
                let mut best = self.rally(view, self.agenda[first].teams);
                best.improve(Commander::find_watch(view, first, value));
                self.agenda.revise(first, best);
            }
            _ => return false,
        }
        true
    }

    /// The best thing for teams that are together to do. It takes them off the agenda.
    pub(super) fn think(&mut self, view: View, teams: Teams, may_move: bool) -> Option<Choice> {
        let first = teams.lead();
        self.weigh(view, teams, may_move);
        while self.settle(view, first) {}
        self.agenda.close(teams);
        Some(self.agenda[first].choice()).filter(|choice| choice.bid.value > 0)
    }
}
