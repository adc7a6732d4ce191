//! The heuristic player: it keeps its survey up to date, and hands each question to the file that answers it.

use super::Policy;
use super::cards::{Gains, Plan};
use super::judge::{Judge, Mark};
use super::moves::{Order, Step};
use super::player::Strategy;
use super::survey::Survey;
use super::weights::share;
use crate::event::Blow;
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Card, Flags, Move, Passage, Piece, Pieces, Response};
use crate::rules::{Fighter, Pace};
use crate::view::View;
use sandtable_core::{Dice, Lots};

/// The misjudgement of a player who makes no mistakes, which breaks his ties.
const LEAST_WHIM: f32 = 0.003;

#[derive(Clone)]
pub(super) struct General<'a> {
    pub strategy: &'a Strategy,
    pub survey: Survey,
    /// The turn, and whether its battles were over, for which the whole survey holds.
    surveyed: Option<(u16, bool)>,
    /// By enemy piece: how it stands, and the worth of each die of fire at it.
    pub marks: [Mark; 64],
    pub shots: [f32; 64],
    /// By enemy unit: the hits that the units which have moved expect on it.
    promised: [f32; 64],
    /// The hexes whose marks, and whose shots, are those of the last survey.
    marked: [Hexes; 2],
    /// The pieces whose `usual_gains` are known.
    pub weighed: Pieces,
    pub usual_gains: Gains,
    /// That of the card that it has chosen, and the merit of the next best.
    pub plan: Plan,
    runner_up: Option<f32>,
    lots: Lots,
    takes_first: bool,
    /// The most by which it misjudges a choice in this game.
    error: f32,
}

impl<'a> General<'a> {
    pub fn new(strategy: &'a Strategy) -> General<'a> {
        General {
            strategy,
            survey: Survey::BLANK,
            surveyed: None,
            marks: [Mark::default(); 64],
            shots: [0.0; 64],
            promised: [0.0; 64],
            marked: Default::default(),
            weighed: Pieces::NONE,
            usual_gains: [0.0; 64],
            plan: Plan::default(),
            runner_up: None,
            lots: Lots::default(),
            takes_first: false,
            error: LEAST_WHIM,
        }
    }

    pub fn judge<'v>(&'v self, view: View<'v>) -> Judge<'v> {
        Judge { view, strategy: self.strategy, survey: &self.survey }
    }

    /// How it misjudges a piece's choice of a hex.
    pub fn whim(&self, piece: Piece, hex: Hex) -> f32 {
        self.error * (self.lots.of(usize::from(piece.0) * Hex::COUNT + hex.index()) - 128) as f32 / 128.0
    }

    /// The first or the last of some hexes, by this turn's lots, so that no direction is favoured.
    #[inline(always)]
    pub fn either_end(&self, mut hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
        if self.takes_first { hexes.next() } else { hexes.last() }
    }

    /// Surveys the whole board, unless it has for these moves.
    pub fn look(&mut self, view: View, dice: &mut Dice) {
        let now = Some((view.turn(), view.state.turn.are_battles_over));
        if self.surveyed != now {
            self.look_at(view, Hexes::BOARD);
            self.weighed = Pieces::NONE;
            self.surveyed = now;
            self.lots = Lots::draw(dice);
            self.takes_first = dice.chance(50);
            self.promised.fill(0.0);
            self.plan = Plan::default();
        }
    }

    pub fn look_at(&mut self, view: View, hexes: Hexes) {
        self.surveyed = None;
        self.marked = Default::default();
        self.survey.look(view, self.strategy, hexes);
    }

    /// Weighs the enemy on some hexes as targets of close combat, and on some as targets of fire.
    #[inline]
    pub fn mark_enemy(&mut self, view: View, close: Hexes, far: Hexes) {
        for piece in ((close | far) - self.marked[0]).iter().filter_map(|hex| view.piece_at(hex)) {
            self.marks[piece] = self.judge(view).mark(piece);
        }
        for piece in (far - self.marked[1]).iter().filter_map(|hex| view.piece_at(hex)) {
            // From its own hex, so that any rampart counts.
            let firer = Fighter { piece, hex: view.hex(piece), ..Fighter::default() };
            self.shots[piece] = self.judge(view).fire(&firer, &self.marks[piece], 2) / 2.0;
        }
        self.marked[0] |= close | far;
        self.marked[1] |= far;
    }

    /// Marks all that a piece could battle after a move.
    fn mark_for(&mut self, view: View, piece: Piece, pace: Pace) {
        let within =
            |range: u8| view.hex(piece).near(pace.fighting + range) & view.occupied(view.side.enemy());
        let range = view.profile(piece).range;
        self.mark_enemy(view, within(1), within(range).when(range > 0));
    }

    /// The order of the piece that is to move next: a leader who may leave his unit, a unit, and then a lone leader.
    pub fn next_order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        self.look(view, dice);
        let unmoved = view.unmoved();
        let leaders = unmoved & view.board.roster.leaders;
        let attached = leaders.filter(|leader| view.state.unit_at[view.hex(leader)].is_some());
        let due = [attached, unmoved - leaders, leaders].into_iter().find(|pieces| pieces.any())?;
        let rank = |piece| self.lots.under(-i32::from(self.survey.distance[view.hex(piece)]), piece.0.into());
        let (piece, _) = due.best(rank)?;
        let command = view.state.turn.command;
        let pace = view.pace(piece, command);
        self.mark_for(view, piece, pace);
        Some(Order { piece, command, pace, coming: view.hexes_of(unmoved), barred: Hexes::NONE })
    }

    /// Takes a step's target to have suffered, so that the next unit weighs what would be left of it.
    pub fn promise(&mut self, view: View, piece: Piece, step: Step) -> Move {
        if let Some(target) = step.target.filter(|&target| view.blocks(target) > 0) {
            self.promised[target] += self.strategy.weights.focus * self.strategy.punch[piece];
            let left = f32::from(view.blocks(target)) - self.promised[target];
            let mark = &mut self.marks[target];
            mark.fighter.blocks = (left.round() as u8).max(1);
            if left < 0.5 {
                mark.kill /= 2.0;
            }
        }
        Move { piece, to: step.to }
    }
}

impl Policy for General<'_> {
    /// A player is as likely to be any number of times worse than the middling one as so many times better.
    fn start_game(&mut self, dice: &mut Dice) {
        let mistakes = self.strategy.mistakes;
        let times = 1.0 + share(mistakes.spread) * dice.below(101) as f32 / 100.0;
        self.error = LEAST_WHIM + share(mistakes.size) * if dice.chance(50) { times } else { 1.0 / times };
        self.surveyed = None;
        self.lots = Lots::draw(dice);
    }

    fn card(&mut self, view: View, dice: &mut Dice) -> Card {
        self.look(view, dice);
        let plans = self.rank_cards(view);
        self.plan = plans[0];
        self.runner_up = plans.get(1).map(|plan| plan.merit);
        self.plan.card
    }

    fn orders(&mut self, view: View, dice: &mut Dice) -> Pieces {
        self.look(view, dice);
        let command = view.state.turn.command;
        let is_planned = view.state.turn.played.has(self.plan.card)
            && self.plan.command == command
            && self.plan.orders.any();
        if is_planned { self.plan.orders } else { self.plan(view, command).orders }
    }

    fn rally(&mut self, view: View, units: Pieces, _: &mut Dice) -> Piece {
        self.choose_rallied(view, units)
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let order = self.next_order(view, dice)?;
        let step = self.best_step(view, order);
        Some(self.promise(view, order.piece, step))
    }

    fn next_battle(&mut self, view: View, _: &mut Dice) -> Option<Attack> {
        self.choose_battle(view, view.ready(), Blow::Attack)
    }

    fn respond(&mut self, view: View, attack: Attack, _: &mut Dice) -> Response {
        self.choose_response(view, attack)
    }

    fn ignore_flags(&mut self, view: View, flags: Flags, _: &mut Dice) -> u8 {
        self.choose_flags(view, flags)
    }

    fn place(&mut self, view: View, piece: Piece, hexes: Hexes, passage: Passage, _: &mut Dice) -> Hex {
        self.choose_hex(view, piece, hexes, passage)
    }

    fn bonus_combat(&mut self, view: View, unit: Piece, _: &mut Dice) -> Option<Piece> {
        self.choose_battle(view, Pieces::only(unit), Blow::Bonus).map(|attack| attack.target)
    }

    fn explain(&self) -> Option<String> {
        let Plan { gain, merit, .. } = self.plan;
        let lead = self.runner_up.map(|next| format!(", and it beats the next card by {:.2}", merit - next));
        Some(format!("its orders seem worth {gain:.2} banners{}", lead.unwrap_or_default()))
    }
}
