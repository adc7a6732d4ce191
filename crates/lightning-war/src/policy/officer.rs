//! The heuristic artillery officer.

use super::reasons::Reason;
use super::study::Study;
use super::targets::Target;
use crate::board::{Batteries, Battery, Line, Unit, Units};
use crate::orders::Order;
use crate::spec::Band;
use crate::view::{Policy, View};
use arrayvec::ArrayVec;
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;

#[derive(Clone)]
pub struct Officer<'a> {
    pub study: &'a Study,
    pub reason: Reason,
    posted: usize,
    /// Still to be handed in, the last first. `None` until he has drawn up his plan.
    lines: Option<ArrayVec<Line, { Line::MOST }>>,
    /// For each battery, the turns of fire that the plan still needs.
    pub planned: [u8; 64],
    /// A bit for each report that has been overrun, or seen to be right.
    pub settled: u64,
    /// The rest are of this turn.
    pub targets: ArrayVec<Target, { Target::MOST }>,
    pub callers: Units,
    /// Where the lead unit of each of his forces is, and its last move.
    pub friends: ArrayVec<(Point, Point), 32>,
    /// Batteries, and observers, that he has yet to think about.
    pub unassigned: Batteries,
    unsent: Units,
}

impl<'a> Officer<'a> {
    pub fn new(study: &'a Study) -> Officer<'a> {
        Officer {
            study,
            reason: Reason::None,
            posted: 0,
            lines: None,
            planned: [0; 64],
            settled: 0,
            targets: ArrayVec::new(),
            callers: Units::NONE,
            friends: ArrayVec::new(),
            unassigned: Batteries::NONE,
            unsent: Units::NONE,
        }
    }

    /// An attacker's observer who cannot see the next objective, or is too far from it, goes to the troops nearest to it that can.
    fn follow(&mut self, view: View, unit: Unit) -> Option<Order> {
        let at = view.ours().at(unit);
        let objectives = &view.board().objectives;
        let far = self.study.doctrine.siting.follow.0;
        let open = || {
            (0..objectives.len())
                .filter(|&objective| !view.is_taken(objective))
                .map(|objective| objectives[objective].at)
        };
        if far == 0 || open().any(|goal| goal.is_within(far, at) && view.sees(unit, goal)) {
            return None;
        }
        let goal = open().min_by_key(|goal| goal.squared(at))?;
        let places = self
            .friends
            .iter()
            .map(|&(place, _)| place)
            .filter(|&place| !place.is_within(300, goal) && view.board().ground.is_clear(place, goal));
        let to = places
            .min_by_key(|place| place.squared(goal))
            .filter(|place| place.is_within(far, goal) && !place.is_within(100, at))?;
        self.reason = Reason::Follow;
        Some(Order::Send(unit, to))
    }
}

impl Policy for Officer<'_> {
    fn start_playout(&mut self) {
        self.posted = 0;
        self.lines = None;
        self.settled = 0;
    }

    fn band(&mut self, _: View, _: Battery, _: &mut Dice) -> Band {
        self.reason = Reason::Band;
        Band::ALL[self.study.doctrine.siting.band.0]
    }

    fn post(&mut self, view: View, _: Unit, _: &mut Dice) -> Point {
        self.posted += 1;
        self.study
            .posts
            .get((self.posted - 1) % self.study.posts.len().max(1))
            .copied()
            .unwrap_or(view.army().zone.centre())
    }

    fn plot(&mut self, view: View, _: &mut Dice) -> Option<Line> {
        self.reason = Reason::Plan;
        let study = self.study;
        let lines = self.lines.get_or_insert_with(|| super::plot::draw_up(study, view));
        std::iter::from_fn(|| lines.pop()).find(|&line| view.may_plot(line))
    }

    fn start_turn(&mut self, view: View, _: &mut Dice) {
        self.survey(view);
        let ours = view.ours();
        let troops = &view.army().troops;
        let follows = view.side == crate::board::ATTACKER && view.turn().is_multiple_of(3);
        self.unsent = (((troops.observers | troops.crews) & ours.on_board()) - ours.marching).when(follows);
    }

    fn order(&mut self, view: View, _: &mut Dice) -> Option<Order> {
        while let Some(battery) = self.unassigned.first() {
            self.unassigned.remove(battery);
            if let Some(call) = self.call(view, battery) {
                self.unassigned -= call.batteries;
                self.unsent.remove(call.caller);
                return Some(Order::Call(call));
            }
        }
        while let Some(unit) = self.unsent.first() {
            self.unsent.remove(unit);
            if let Some(order) = self.follow(view, unit) {
                // One at a time, so that somebody is always watching.
                self.unsent = Units::NONE;
                return Some(order);
            }
        }
        None
    }

    /// With shells that are not likely to be called for.
    fn replies(&mut self, view: View, able: Batteries, firing: u32, _: &mut Dice) -> Batteries {
        let left = i32::from(view.board().turns - view.turn());
        let eagerness = self.study.doctrine.budget.counterbattery.0;
        self.reason = Reason::Reply { firing };
        able.filter(|battery| self.spare(view, battery) * firing as i32 * eagerness > 100 * left)
    }

    fn explain(&self) -> Option<String> {
        self.reason.text()
    }
}
