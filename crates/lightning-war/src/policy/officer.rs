//! The heuristic artillery officer.

use super::Policy;
use super::briefing::Briefing;
use super::friends::Friends;
use super::gun::Gun;
use super::line::line_up;
use super::plot::{Lines, draw_up};
use super::reasons::Reason;
use super::targets::Target;
use super::vantages::Vantages;
use crate::board::{Batteries, Battery, Unit, Units};
use crate::orders::{Line, Order};
use crate::spec::Band;
use crate::view::{View, Watch};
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
    pub friends: Friends,
    pub watch: Watch,
    vantages: Vantages,
    /// The batteries that he has yet to think about.
    pub unassigned: Batteries,
    /// How far he has got in the order in which he thinks of them.
    thought_of: usize,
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
            friends: Friends::new(),
            watch: Watch::new(),
            vantages: Vantages::new(),
            unassigned: Batteries::NONE,
            thought_of: 0,
            unsent: Units::NONE,
        }
    }

    /// He takes stock when he is first asked in a turn, so that another policy may leave him any of its decisions.
    #[inline]
    fn take_stock(&mut self, view: View) {
        if self.turn != view.turn() {
            self.start_turn(view);
        }
    }

    #[inline(never)]
    fn start_turn(&mut self, view: View) {
        if self.turn == 0 || view.turn() != self.turn + 1 {
            self.friends.forget();
            self.watch.forget();
        }
        self.friends.take_note(view);
        self.watch.take_note(view);
        self.turn = view.turn();
        self.thought_of = 0;
        self.survey(view);
        let follows = self.briefing.advances && self.turn.is_multiple_of(FOLLOWS_EVERY);
        self.unsent =
            ((view.observers() | view.crews()) - view.ours().marching).when(follows && view.untaken().any());
    }

    /// An observer who cannot see the next objective, or is too far from it, goes to the troops nearest to it that can.
    #[inline(never)]
    fn follow(&mut self, view: View, unit: Unit) -> Option<Order> {
        let at = view.ours().at(unit);
        let far = self.briefing.doctrine.siting.follow.0;
        let open = view.untaken();
        if far == 0 || self.vantages.has_in_view(view, unit, far, open) {
            return None;
        }
        let goal =
            open.iter().map(|number| view.objectives()[number].at).min_by_key(|goal| goal.squared(at))?;
        let leads = view.leads();
        let mut places = leads.filter(|lead| {
            let place = view.ours().at(lead);
            place.is_within(far, goal) && !place.is_within(NEAREST_POST, goal)
        });
        let to = loop {
            let lead = view.ours().places.nearest(goal, places)?;
            if view.is_clear(view.ours().at(lead), goal) {
                break view.ours().at(lead);
            }
            places.remove(lead);
        };
        if to.is_within(SHORTEST_MOVE, at) {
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
        self.vantages.forget();
    }

    fn take_up(&mut self, view: View) {
        self.settle_old_reports(view);
    }

    fn line_up(&mut self, _: View, _: Point, line: &mut [Unit], dice: &mut Dice) {
        self.reason = Reason::None;
        line_up(self.briefing, line, dice);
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
        // A policy that falls back on him may have called some of them itself, or sent their callers on.
        self.unassigned = self.unassigned & view.ours().idle;
        self.callers -= view.ours().marching & view.army().posted();
        while self.unassigned.any() {
            let gun = &self.briefing.guns[self.thought_of];
            self.thought_of += 1;
            if !self.unassigned.has(gun.battery) {
                continue;
            }
            self.unassigned.remove(gun.battery);
            if let Some(call) = self.call(view, gun) {
                self.unassigned -= call.batteries;
                self.unsent.remove(call.caller);
                return Some(Order::Call(call));
            }
        }
        // At most one moves in a turn, so that somebody is always watching.
        let unsent = std::mem::take(&mut self.unsent);
        if unsent.is_empty() {
            return None;
        }
        self.briefing.eyes.iter().filter(|&&unit| unsent.has(unit)).find_map(|&unit| self.follow(view, unit))
    }

    /// With shells that are not likely to be called for. Guns that answer calls quickly are kept for the troops.
    fn replies(&mut self, view: View, able: Batteries, firing: u32, _: &mut Dice) -> Batteries {
        self.take_stock(view);
        let left = i32::from(view.last_turn() - view.turn());
        let budget = &self.briefing.doctrine.budget;
        let eagerness = |gun: &Gun| {
            let is_quick = gun.first_delay <= QUICK || view.army().guns.mortars.has(gun.battery);
            budget.counterbattery.0 * (100 - i32::from(is_quick) * budget.on_call.0) / 100
        };
        self.reason = Reason::Reply { firing };
        let guns = self.briefing.guns.iter().filter(|gun| able.has(gun.battery));
        let keen =
            guns.filter(|gun| self.spare(view, gun.battery) * firing as i32 * eagerness(gun) > 100 * left);
        keen.map(|gun| gun.battery).collect()
    }

    fn explain(&self) -> Option<String> {
        self.reason.text()
    }
}
