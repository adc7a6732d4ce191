//! The heuristic artillery officer.

use super::Policy;
use super::briefing::Briefing;
use super::line::line_up;
use super::plot::{Lines, draw_up};
use super::reasons::Reason;
use super::targets::{Friend, Target};
use crate::board::{Batteries, Battery, Troops, Unit, Units};
use crate::orders::{Line, Order};
use crate::spec::Band;
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Dice;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

/// A side that advances thinks of moving an observer once in so many turns.
const FOLLOWS_EVERY: u8 = 3;
/// In metres: how near to an objective he will send one, and the shortest move that is worth making.
const NEAREST_POST: i32 = 300;
const SHORTEST_MOVE: i32 = 100;

/// The most turns that a quick battery takes to answer a call.
pub(super) const QUICK: u8 = 2;

#[derive(Clone)]
pub struct Officer<'a> {
    pub briefing: &'a Briefing,
    pub reason: Reason,
    /// Still to be handed in, the last first. `None` until he has drawn up his plan.
    lines: Option<Lines>,
    /// The numbers of the reports that have been overrun, or seen to be right.
    pub settled: Set<usize>,
    /// The turn for which the rest were worked out.
    turn: u8,
    /// For each battery, the turns of fire that the plan still needs.
    pub planned: [u8; 64],
    pub targets: ArrayVec<Target, { Target::MOST }>,
    pub callers: Units,
    pub friends: ArrayVec<Friend, { Troops::MOST_FORCES }>,
    /// The batteries that he has yet to think about.
    pub unassigned: Batteries,
    /// The observers and crews that he has yet to think of moving.
    unsent: Units,
}

impl<'a> Officer<'a> {
    pub fn new(briefing: &'a Briefing) -> Officer<'a> {
        Officer {
            briefing,
            reason: Reason::None,
            lines: None,
            settled: Set::NONE,
            turn: 0,
            planned: [0; 64],
            targets: ArrayVec::new(),
            callers: Units::NONE,
            friends: ArrayVec::new(),
            unassigned: Batteries::NONE,
            unsent: Units::NONE,
        }
    }

    /// He takes stock when he is first asked in a turn, so that another policy may leave him any of its decisions.
    fn take_stock(&mut self, view: View) {
        if self.turn != view.turn() {
            self.turn = view.turn();
            self.survey(view);
            let follows = view.army().troops.advances() && self.turn.is_multiple_of(FOLLOWS_EVERY);
            self.unsent = ((view.observers() | view.crews()) - view.ours().marching).when(follows);
        }
    }

    /// An observer who cannot see the next objective, or is too far from it, goes to the troops nearest to it that can.
    fn follow(&mut self, view: View, unit: Unit) -> Option<Order> {
        let at = view.ours().at(unit);
        let far = self.briefing.doctrine.siting.follow.0;
        let objectives = view.objectives().iter().enumerate();
        let open = objectives
            .filter(|&(number, _)| view.holder(number) != Some(view.side()))
            .map(|(_, objective)| objective.at);
        if far == 0 || open.clone().any(|goal| goal.is_within(far, at) && view.sees(unit, goal)) {
            return None;
        }
        let goal = open.min_by_key(|goal| goal.squared(at))?;
        let is_fit = |&place: &Point| !place.is_within(NEAREST_POST, goal) && view.is_clear(place, goal);
        let to = self
            .friends
            .iter()
            .map(|friend| friend.at)
            .filter(is_fit)
            .min_by_key(|place| place.squared(goal))?;
        if !to.is_within(far, goal) || to.is_within(SHORTEST_MOVE, at) {
            return None;
        }
        self.reason = Reason::Follow;
        Some(Order::Send(unit, to))
    }
}

impl Policy for Officer<'_> {
    fn start_playout(&mut self) {
        self.lines = None;
        self.settled = Set::NONE;
        self.turn = 0;
    }

    fn line_up(&mut self, view: View, _: Point, line: &mut [Unit], dice: &mut Dice) {
        self.reason = Reason::None;
        line_up(self.briefing, view, line, dice);
    }

    fn band(&mut self, _: View, _: Battery, _: &mut Dice) -> Band {
        self.reason = Reason::Band;
        Band::ALL[self.briefing.doctrine.siting.band.0]
    }

    fn post(&mut self, view: View, unit: Unit, _: &mut Dice) -> Point {
        let rank = self.briefing.eyes.iter().position(|&other| other == unit).unwrap_or(0);
        self.briefing.posts.iter().copied().cycle().nth(rank).unwrap_or(view.start_zone().centre())
    }

    fn plot(&mut self, view: View, _: &mut Dice) -> Option<Line> {
        self.reason = Reason::Plan;
        let lines = self.lines.get_or_insert_with(|| draw_up(self.briefing, view));
        std::iter::from_fn(|| lines.pop()).find(|&line| view.may_plot(line))
    }

    fn order(&mut self, view: View, _: &mut Dice) -> Option<Order> {
        self.take_stock(view);
        // A policy that falls back on him may have called some of them itself.
        self.unassigned = self.unassigned & view.ours().idle;
        while let Some(&battery) =
            self.briefing.batteries.iter().find(|&&battery| self.unassigned.has(battery))
        {
            self.unassigned.remove(battery);
            if let Some(call) = self.call(view, battery) {
                self.unassigned -= call.batteries;
                self.unsent.remove(call.caller);
                return Some(Order::Call(call));
            }
        }
        // At most one moves in a turn, so that somebody is always watching.
        let unsent = std::mem::take(&mut self.unsent);
        self.briefing.eyes.iter().filter(|&&unit| unsent.has(unit)).find_map(|&unit| self.follow(view, unit))
    }

    /// With shells that are not likely to be called for. Guns that answer calls quickly are kept for the troops.
    fn replies(&mut self, view: View, able: Batteries, firing: u32, _: &mut Dice) -> Batteries {
        self.take_stock(view);
        let left = i32::from(view.last_turn() - view.turn());
        let budget = &self.briefing.doctrine.budget;
        let is_quick =
            |battery: Battery| view.first_delay(battery) <= QUICK || view.army().guns.mortars.has(battery);
        let eagerness =
            |battery| budget.counterbattery.0 * (100 - i32::from(is_quick(battery)) * budget.on_call.0) / 100;
        self.reason = Reason::Reply { firing };
        able.filter(|battery| self.spare(view, battery) * firing as i32 * eagerness(battery) > 100 * left)
    }

    fn explain(&self) -> Option<String> {
        self.reason.text()
    }
}
