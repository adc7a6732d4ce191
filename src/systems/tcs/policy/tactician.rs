//! The heuristic player: its memory, and the order in which it does things in a phase.

use super::firefight::Gun;
use super::gunnery::Aimpoint;
use super::storm::Party;
use super::study::{Goal, Study};
use crate::engine::{Dice, Shortlist, Side};
use crate::hex::Slots;
use crate::systems::tcs::board::{Board, UnitId};
use crate::systems::tcs::orders::Order;
use crate::systems::tcs::state::{Phase, Status};
use crate::systems::tcs::view::{Hq, Policy, View};

/// Hexes a turn that infantry make when they start and end in Fire Mode.
const PACE_UNDER_FIRE: u32 = 3;

pub struct Tactician<'a> {
    pub(super) board: &'a Board,
    pub(super) study: &'a Study,
    /// By force: its place among the study's goals.
    aims: Vec<Option<u16>>,
    /// By goal: whether the first side held it at the last survey, if there has been one.
    taken: Vec<bool>,
    surveyed: bool,
    /// By unit: held back from the firefight, for an assault or to take a hex.
    pub(super) reserved: Slots<bool>,
    /// The units sent to stand on an objective, with its goal.
    pub(super) runners: Vec<(UnitId, u16)>,
    pub(super) parties: Vec<Party>,
    /// Enemy hexes: the worth of each, negated, and then its cell.
    pub(super) targets: Shortlist<i32>,
    pub(super) guns: Vec<Gun>,
    pub(super) idle_mortars: Shortlist<UnitId>,
    /// Units that have passed a first test, each with a range where that matters.
    pub(super) picked: Shortlist<(UnitId, u16)>,
    /// By battalion: a unit that could direct its mortars on the target in hand.
    pub(super) spotters: Slots<UnitId>,
    pub(super) aimpoints: Vec<Aimpoint>,
    /// By cell: what shelling it would do, while the guns are being directed.
    pub(super) harm: Slots<i16>,
    /// Whether the enemy has had its action phase this turn.
    pub(super) enemy_has_moved: bool,
}

impl<'a> Tactician<'a> {
    pub fn new(board: &'a Board, study: &'a Study) -> Tactician<'a> {
        let units = board.roster.counters.len();
        Tactician {
            board,
            study,
            aims: vec![None; board.roster.forces.len()],
            taken: vec![false; study.goals.len()],
            surveyed: false,
            reserved: Slots::new(false, units),
            runners: Vec::with_capacity(study.goals.len()),
            parties: Vec::with_capacity(units),
            targets: Shortlist::new(0, units),
            guns: Vec::with_capacity(units),
            idle_mortars: Shortlist::new(UnitId::NONE, study.mortars.len()),
            picked: Shortlist::new((UnitId::NONE, 0), units),
            spotters: Slots::new(UnitId::NONE, board.roster.formations.len()),
            aimpoints: Vec::with_capacity(units),
            harm: Slots::new(0, board.grid().size()),
            enemy_has_moved: false,
        }
    }

    /// Picks each force's next goal from its orders.
    pub(super) fn survey(&mut self, view: View) {
        let (study, mut changed) = (self.study, false);
        for (taken, goal) in self.taken.iter_mut().zip(&study.goals) {
            let now = view.open.control[goal.cell.index()] == Some(Side::First);
            changed |= std::mem::replace(taken, now) != now;
        }
        if !std::mem::replace(&mut self.surveyed, true) || changed {
            self.take_aim(view);
        }
    }

    fn take_aim(&mut self, view: View) {
        let study = self.study;
        for (aim, sheet) in self.aims.iter_mut().zip(&view.staff.sheets) {
            let objective =
                sheet.goals.iter().find(|&&objective| !view.holds(objective)).or(sheet.goals.last());
            *aim = objective.map(|&objective| {
                let goals = study.goals_of[usize::from(objective)].clone();
                let untaken = |&goal: &usize| self.taken[goal] != study.attacks();
                goals.clone().find(untaken).unwrap_or(goals.start) as u16
            });
        }
    }

    #[inline]
    pub(super) fn goal_of(&self, unit: UnitId) -> Option<&'a Goal> {
        self.aims[usize::from(self.board.counter(unit).force)]
            .map(|goal| &self.study.goals[usize::from(goal)])
    }

    /// Whether the clock leaves a unit no time for anything but its goal.
    #[inline]
    pub(super) fn is_pressed(&self, view: View, unit: UnitId) -> bool {
        self.study.attacks()
            && self.goal_of(unit).is_some_and(|goal| {
                let hexes = self.board.grid().distance(view.unit(unit).cell, goal.cell);
                view.turns_left() <= hexes / PACE_UNDER_FIRE + u32::from(self.study.doctrine.movement.hurry)
            })
    }

    /// In the last turn a suppressed unit's fire is worth more than its recovery.
    fn recover(&mut self, hq: &mut Hq) {
        let view = hq.view();
        let needs = if view.turns_left() > 1 { Status::SHAKEN } else { Status::PARALYZED };
        self.picked.clear();
        for id in self.board.roster.units(self.study.side) {
            self.picked
                .offer((id, 0), view.unit(id).is(needs) & view.unit(id).on_map() & view.may_recover(id));
        }
        for &(id, _) in self.picked.iter() {
            hq.order(Order::Recover(id));
        }
    }
}

impl Policy for Tactician<'_> {
    fn plot(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.plot_preparation(hq, dice);
    }

    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.surveyed = false;
        self.deploy(hq, dice);
    }

    fn infiltrate(&mut self, hq: &mut Hq, dice: &mut Dice) {
        if self.study.doctrine.movement.infiltrate {
            self.survey(hq.view());
            self.send_infiltrators(hq, dice);
        }
    }

    /// Shells are better fired first. In the last turn, the last move keeps what it takes.
    fn goes_first(&mut self, view: View, _: &mut Dice) -> bool {
        view.open.phase == Phase::Artillery || self.study.doctrine.moves_first && view.turns_left() > 1
    }

    fn call_artillery(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.direct_guns(hq, dice);
    }

    /// Fire first, so that assaults and moves meet a suppressed enemy.
    fn act(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.enemy_has_moved = hq.view().open.first_mover != self.study.side;
        self.reserved.fill(false);
        self.recover(hq);
        self.survey(hq.view());
        self.choose_runners(hq.view());
        self.choose_parties(hq.view());
        self.fight(hq);
        self.storm(hq);
        self.advance(hq, dice);
    }
}
