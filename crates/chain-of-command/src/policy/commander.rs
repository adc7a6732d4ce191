//! The heuristic player. He weighs what each unit might do, and spends a hand's dice on the best of that.

use super::Policy;
use super::agenda::{Agenda, Choice, Idea};
use super::doctrine::Doctrine;
use super::halts::Halts;
use super::heuristic::Heuristic;
use super::leaders::Reach;
use super::nearest::Nearest;
use super::reasons::Reason;
use super::stage::{Lull, Stage};
use crate::board::{Survey, Teams};
use crate::event::Setback;
use crate::orders::{Action, Activation, Deed, Order, Pips, Provocation, Reaction};
use crate::spec::MOST_POINTS;
use crate::view::{Legal, View};
use sandtable_core::{Dice, Lots};
use sandtable_geometry::plane::Point;

/// One roll of a hand. No hand rolls twice in a phase.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Roll {
    phase: u16,
    hand: usize,
}

#[derive(Clone)]
pub(super) struct Commander<'a> {
    pub heuristic: &'a Heuristic,
    pub survey: &'a Survey,
    /// The last that he has made an agenda for.
    planned: Option<Roll>,
    pub agenda: Agenda,
    /// Each unit's move, for a bid of `Task::Move`.
    pub moves: [Idea; 64],
    /// Those of the hand that only a senior leader could activate. They are weighed if one can reach them.
    pub unweighed: Teams,
    /// Those to whom a leader could give orders with the dice of the hand.
    pub leadable: Teams,
    pub reach: Option<Reach>,
    pub halts: Halts,
    /// Where each team set out from, until it next looks for a move.
    pub origins: [Option<Point>; 64],
    pub nearest: Nearest,
    /// For the unit that has just been activated.
    pub chosen: Option<Choice>,
    pub reason: Reason,
    /// How far east the attack goes in, once that is decided.
    pub crossing: Option<i32>,
    /// How far east each section goes forward.
    pub lanes: [i32; 64],
    /// Those who give fire from their own bank, and do not cross.
    pub supporting: Teams,
    pub stage: Stage,
    /// By jump-off point: the sections that have come on there.
    pub deployed: [i32; MOST_POINTS],
    /// For his ties, drawn at his first decision.
    lots: Option<Lots>,
    pub lull: Lull,
}

impl<'a> Commander<'a> {
    pub fn new(heuristic: &'a Heuristic, survey: &'a Survey) -> Commander<'a> {
        Commander {
            heuristic,
            survey,
            planned: None,
            agenda: Agenda::new(),
            moves: [Idea::new(Teams::NONE, Action::Look, 0, Reason::None); 64],
            unweighed: Teams::NONE,
            leadable: Teams::ALL,
            reach: None,
            origins: [None; 64],
            halts: Halts::default(),
            nearest: Nearest::new(),
            chosen: None,
            reason: Reason::None,
            crossing: None,
            lanes: [0; 64],
            supporting: Teams::NONE,
            stage: Stage::default(),
            deployed: [0; _],
            lots: None,
            lull: Lull::default(),
        }
    }

    #[inline]
    pub fn doctrine(&self) -> &'a Doctrine {
        &self.heuristic.doctrine
    }

    /// The lot of a place or a point, from 0 to 255.
    #[inline]
    pub fn lot(&self, number: usize) -> i32 {
        self.lots.unwrap_or_default().of(number)
    }

    /// 1 if he looks east first in this game, and -1 if he looks west.
    #[inline]
    pub fn first_way(&self) -> i32 {
        1 - 2 * (self.lot(usize::MAX) / 128)
    }

    /// Weighs each unit that a hand which has just rolled might activate.
    fn plan(&mut self, view: View, hand: usize, pips: Pips) {
        self.agenda.close(Teams::ALL);
        self.unweighed = Teams::NONE;
        if pips == Pips::default() {
            return;
        }
        self.review(view);
        let own = view.army().hands[hand].teams;
        let affordable = own & Commander::affordable(view, pips);
        let idle = view.ours().on_table() - view.ours().activated;
        self.unweighed = own - affordable;
        self.leadable = if pips.showing(4) > 0 { Teams::ALL } else { view.army().led.when(pips.can_make(3)) };
        if idle.meets(affordable) {
            self.weigh(view, idle & affordable, true);
        }
        self.weigh_reserve(view, affordable);
    }
}

impl Policy for Commander<'_> {
    fn start_playout(&mut self) {
        *self = Commander::new(self.heuristic, self.survey);
    }

    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        self.lots.get_or_insert_with(|| Lots::draw(dice));
        self.reason = Reason::Crossing;
        self.edge_point(view, dice)
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        self.lots.get_or_insert_with(|| Lots::draw(dice));
        let roll = Roll { phase: view.now.phase, hand };
        if self.planned != Some(roll) {
            if self.planned.replace(roll).is_none() && view.now.is_taken_up {
                self.recall(view, dice);
            }
            self.plan(view, hand, pips);
        }
        self.chosen = None;
        if pips.showing(4) > 0
            && let Some(deed) = self.use_senior(view, hand)
        {
            return Some(deed);
        }
        if self.agenda.open().any()
            && (1..=3).any(|face| pips.showing(face) > 0)
            && let Some(deed) = self.spend(view, pips, dice)
        {
            return Some(deed);
        }
        self.housekeeping(view, hand)
    }

    fn order(&mut self, view: View, activation: Activation, dice: &mut Dice) -> Option<Order> {
        self.legal_order(view, activation, dice, &mut false).map(|legal| legal.order())
    }

    fn legal_order(
        &mut self,
        view: View,
        activation: Activation,
        _: &mut Dice,
        _: &mut bool,
    ) -> Option<Legal> {
        self.next_order(view, activation)
    }

    fn react(&mut self, view: View, provocation: Provocation, _: &mut Dice) -> Option<Reaction> {
        let (reaction, reason) = self.answer(view, provocation)?;
        self.reason = reason;
        view.may_react(provocation, reaction).then_some(reaction)
    }

    fn skips_roll(&mut self, view: View, setback: Setback, _: &mut Dice) -> bool {
        let losses = view.morale_losses(setback);
        let sixths = losses.iter().sum();
        let [.., on_a_six] = losses;
        self.reason = Reason::Skip { sixths };
        sixths >= self.doctrine().chain.skip_roll.0 || view.morale() <= on_a_six
    }

    fn explain(&self, view: View) -> Option<String> {
        self.reason.text(view)
    }
}
