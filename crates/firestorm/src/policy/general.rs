//! The heuristic player: it brings its evaluation up to date, and hands each question to the file that answers it.

use super::Policy;
use super::attack::ArrowScores;
use super::evaluation::Evaluation;
use super::posts::Targets;
use super::redeploy::Redeployment;
use super::strategy::Strategy;
use crate::board::{Board, GERMAN};
use crate::orders::{Arrow, Decision, Force, Move};
use crate::sets::{Sector, Sectors, Units};
use crate::view::View;
use sandtable_core::{Dice, Lots};
use std::cmp::Reverse;

#[derive(Clone)]
pub(crate) struct General<'a> {
    evaluation: Evaluation<'a>,
    targets: Targets,
    arrows: ArrowScores,
    redeployment: Redeployment,
    /// The round of the last question.
    round: Option<u8>,
    has_planned_moves: bool,
}

impl<'a> General<'a> {
    pub(crate) fn new(board: &'a Board, strategy: &'a Strategy) -> General<'a> {
        General {
            evaluation: Evaluation::new(board, strategy),
            targets: Targets::default(),
            arrows: ArrowScores::default(),
            redeployment: Redeployment::default(),
            round: None,
            has_planned_moves: false,
        }
    }

    /// Forgets what held only for an earlier round. It reads the round from the view, since as another policy's
    /// fallback it hears only some of the questions.
    fn enter_round(&mut self, view: View, dice: &mut Dice) {
        if self.round != Some(view.state.round) {
            self.round = Some(view.state.round);
            self.evaluation.lots = Lots::draw(dice);
            self.has_planned_moves = false;
            self.arrows.forget();
            self.redeployment.restart_landings();
        }
    }

    #[inline]
    fn look(&mut self, view: View, ahead: bool) {
        self.evaluation.update(view, ahead);
        self.targets.forget();
    }
}

impl Policy for General<'_> {
    fn start_game(&mut self) {
        self.round = None;
    }

    fn attack(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        self.enter_round(view, dice);
        self.look(view, false);
        self.evaluation.choose_arrow(view, targets, &mut self.arrows, dice)
    }

    fn commit(&mut self, view: View, arrow: Arrow, against: Option<i32>, _: &mut Dice) -> Force {
        self.look(view, false);
        self.arrows.note(arrow);
        self.evaluation.choose_force(view, arrow, against)
    }

    fn retreat(&mut self, view: View, _: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.enter_round(view, dice);
        self.look(view, false);
        self.evaluation.choose_refuge(view, refuges)
    }

    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, _: &mut Dice) -> Units {
        self.look(view, false);
        self.evaluation.choose_advance(view, from, to, fought, &mut self.targets)
    }

    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        self.enter_round(view, dice);
        self.look(view, true);
        self.evaluation.choose_exploitation(view, units, targets, &mut self.targets)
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
        self.redeployment.next_landing(&self.evaluation, view)
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.enter_round(view, dice);
        if !self.has_planned_moves {
            self.has_planned_moves = true;
            self.look(view, true);
            self.redeployment.plan(&mut self.evaluation, view, &mut self.targets);
        }
        self.redeployment.next_move(&self.evaluation, view)
    }

    /// By an evaluation of its own, so that asking changes nothing.
    fn explain(&self, view: View, decision: Decision) -> Option<String> {
        Some(Evaluation::new(view.board, self.evaluation.strategy).explain(view, decision))
    }
}
