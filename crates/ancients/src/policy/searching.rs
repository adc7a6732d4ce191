//! The general who tries his best few cards and moves by short playouts.

use super::Policy;
use super::general::General;
use super::moves::Step;
use crate::Ancients;
use crate::orders::{Card, Move};
use crate::rules::Candidate;
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::{Dice, MOST_CANDIDATES, Search};

/// A card, and a move, that seems worse than the best by so many banners is not tried.
const CARD_MARGIN: f32 = 0.8;
const MOVE_MARGIN: f32 = 0.25;

#[derive(Clone)]
pub(super) struct Searching<'a> {
    /// He lists the candidates, and makes every other decision.
    pub general: General<'a>,
    pub search: Search<'a, Ancients>,
}

impl Policy for Searching<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut self.general
    }

    fn start_game(&mut self, dice: &mut Dice) {
        self.general.start_game(dice);
    }

    fn card(&mut self, view: View, dice: &mut Dice) -> Card {
        self.general.look(view, dice);
        let plans = self.general.rank_cards(view);
        let close = plans
            .iter()
            .take(self.search.budget.candidates)
            .filter(|plan| plan.merit >= plans[0].merit - CARD_MARGIN);
        let cards = close.map(|plan| Candidate::Card(plan.card)).collect();
        self.general.plan = plans[self.search.choose(view.state, view.turn(), &cards, dice)];
        self.general.plan.card
    }

    fn explain(&self) -> Option<String> {
        self.general.explain()
    }

    /// A second move is not searched, as nothing follows it in its turn.
    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let mut order = self.general.next_order(view, dice)?;
        let most = if view.state.turn.are_battles_over { 1 } else { self.search.budget.candidates };
        let mut steps = ArrayVec::<Step, MOST_CANDIDATES>::new();
        while steps.len() < most {
            let step = self.general.best_step(view, order);
            if steps.first().is_some_and(|best| step.gain < best.gain - MOVE_MARGIN) {
                break;
            }
            order.barred |= step.to.only();
            steps.push(step);
        }
        let moves =
            steps.iter().map(|step| Candidate::Move(Move { piece: order.piece, to: step.to })).collect();
        let step = steps[self.search.choose(view.state, view.turn(), &moves, dice)];
        Some(self.general.promise(view, order.piece, step))
    }
}
