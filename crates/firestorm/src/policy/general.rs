//! The heuristic player: it brings its evaluation up to date, and hands each question to the file that answers it.

use super::Policy;
use super::attack::ArrowScores;
use super::evaluation::Evaluation;
use super::landings::Landings;
use super::posts::Post;
use super::redeploy::Redeployment;
use super::strategy::Strategy;
use crate::board::{Board, GERMAN};
use crate::orders::{Arrow, Decision, Force, Move};
use crate::sets::{By, Sector, Sectors, Units};
use crate::view::View;
use sandtable_core::{Dice, Lots};
use std::cmp::Reverse;

#[derive(Clone)]
pub(crate) struct General<'a> {
    evaluation: Evaluation<'a>,
    arrows: ArrowScores,
    /// Room for the posts that an advance or an exploitation is judged by.
    posts: By<Sector, Post>,
    landings: Landings,
    redeployment: Redeployment,
    /// The round of the last question.
    round: Option<u8>,
    /// The round of the last strategic moves.
    moves_planned_in: Option<u8>,
}

impl<'a> General<'a> {
    pub(crate) fn new(board: &'a Board, strategy: &'a Strategy) -> General<'a> {
        General {
            evaluation: Evaluation::new(board, strategy),
            arrows: ArrowScores::default(),
            posts: By::default(),
            landings: Landings::default(),
            redeployment: Redeployment::default(),
            round: None,
            moves_planned_in: None,
        }
    }

    /// Forgets what held only for an earlier round. It reads the round from the view, since as another policy's
    /// fallback it hears only some of the questions.
    #[inline]
    fn enter_round(&mut self, view: View, dice: &mut Dice) {
        if self.round != Some(view.state.round) {
            self.round = Some(view.state.round);
            self.evaluation.lots = Lots::draw(dice);
            self.arrows.start_round(dice);
            self.landings = Landings::default();
        }
    }

    /// The next strategic move, when none is planned.
    #[inline(never)]
    fn plan_moves(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        if self.moves_planned_in != Some(view.state.round) {
            self.enter_round(view, dice);
            self.moves_planned_in = Some(view.state.round);
            self.evaluation.look_ahead(view);
            self.redeployment.plan(&mut self.evaluation, view);
        }
        self.redeployment.next_move(&self.evaluation, view)
    }
}

impl Policy for General<'_> {
    fn start_game(&mut self) {
        self.round = None;
        self.moves_planned_in = None;
        self.evaluation.start_game();
    }

    fn attack(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        self.enter_round(view, dice);
        self.evaluation.update(view);
        self.evaluation.choose_arrow(view, targets, &mut self.arrows)
    }

    fn commit(&mut self, view: View, arrow: Arrow, against: Option<i32>, _: &mut Dice) -> Force {
        self.evaluation.choose_force(view, arrow, against)
    }

    fn retreat(&mut self, view: View, _: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.enter_round(view, dice);
        self.evaluation.update(view);
        self.evaluation.choose_refuge(view, refuges)
    }

    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, _: &mut Dice) -> Units {
        self.evaluation.choose_advance(view, from, to, fought, &mut self.posts)
    }

    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        self.enter_round(view, dice);
        self.evaluation.look_ahead(view);
        self.evaluation.choose_exploitation(view, units, targets, &mut self.posts)
    }

    /// Where the plan says, or else on the beach that is least open to a raid.
    fn site_mulberry(&mut self, view: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.enter_round(view, dice);
        let hostile = |beach| (view.board.map.links.of(beach) & view.state.held[GERMAN]).len();
        let is_planned = |beach| self.evaluation.strategy.mulberries.has(beach);
        beaches
            .iter()
            .min_by_key(|&beach| (Reverse(is_planned(beach)), hostile(beach), self.evaluation.lot(beach)))
    }

    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.enter_round(view, dice);
        self.landings.next(&self.evaluation, view)
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        if self.moves_planned_in == Some(view.state.round)
            && let Some(order) = self.redeployment.next_planned(view, self.evaluation.side)
        {
            return Some(order);
        }
        self.plan_moves(view, dice)
    }

    /// By an evaluation of its own, so that asking changes nothing.
    fn explain(&self, view: View, decision: Decision) -> Option<String> {
        Some(Evaluation::new(view.board, self.evaluation.strategy).explain(view, decision))
    }
}
