//! Where VP count: which objective a squad takes or guards, or which exit a unit makes for, and how pressing that is.

use super::commander::Commander;
use super::heuristic::POINT;
use super::march::BOUND;
use super::reasons::Goal;
use crate::board::{Aim, Teams};
use crate::spec::INCH;
use crate::view::View;
use sandtable_core::Level;
use sandtable_geometry::plane::Point;

/// The phases, its own and the enemy's, that a squad allows for each move.
const PHASES_TO_A_BOUND: i32 = 4;

/// What a squad does about an objective.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    /// `None` if it is there, and stays.
    pub to: Option<Point>,
    pub goal: Goal,
    /// What a move is worth.
    pub urge: i32,
}

impl Commander<'_> {
    /// Whether his side would win if nothing changed before the end.
    fn is_winning(view: View) -> bool {
        let stakes = &view.board.stakes;
        let total = stakes.scoring.outlook(&view.now.score, 1);
        stakes.levels[Level::place_of(&stakes.levels, total)].winner == Some(view.side)
    }

    /// A side that is losing goes for what it does not hold, in haste once it has no phase to spare. Either side
    /// guards what it holds with the nearest squad, once the enemy comes near it.
    #[inline]
    pub(super) fn errand(&self, view: View, teams: Teams) -> Option<Errand> {
        if view.board.stakes.counts_vp { self.best_errand(view, teams) } else { None }
    }

    fn best_errand(&self, view: View, teams: Teams) -> Option<Errand> {
        let board = view.board;
        let doctrine = self.doctrine();
        let ours = view.ours();
        let team = teams.lead();
        let squads = view.army().squads - view.army().guns;
        let is_crossing = || self.heuristic.attacks && Commander::river_to_cross(view, team).is_some();
        let has_errands = squads.has(team) || !board.stakes.exits.is_empty();
        if !has_errands || view.now.is_asleep || is_crossing() {
            return None;
        }
        let at = ours.at(team);
        let is_winning = Commander::is_winning(view);
        let others = (squads & view.army().firsts) - view.mates(team) - ours.broken;
        let appeal = |objective: usize, point: Point| {
            let distance = at.distance(point);
            let nearer = ours.places.within(distance, point, others).len() as i32;
            let is_wanted = if view.now.score.holder(objective) == Some(view.side) {
                nearer == 0
                    && view.theirs().places.any_within(
                        doctrine.march.guard_within.0 * INCH,
                        point,
                        Teams::ALL,
                    )
            } else {
                !is_winning || self.heuristic.attacks
            };
            let worth = 1 + board.stakes.scoring.swing(objective, 2);
            let way = 2 * BOUND + distance + nearer * doctrine.march.spread.0 * INCH;
            is_wanted.then(|| (10_000 * worth / way, self.lot(objective)))
        };
        let objectives = board.objectives.iter().enumerate().filter(|_| squads.has(team));
        let to_hold = objectives.filter_map(|(number, objective)| match objective.aim {
            Aim::Point(point) => Some((appeal(number, point)?, point, Goal::Objective)),
            Aim::SquadsAcross(_) => None,
        });
        let exits = board.stakes.scoring.exits.iter().zip(&board.stakes.exits).enumerate();
        let open =
            exits.filter(|(_, (exit, _))| exit.side == view.side && (!is_winning || self.heuristic.attacks));
        let to_leave = open.map(|(number, (exit, zone))| {
            let edge = at.nearest_in(*zone);
            let point = if edge == at { at } else { edge.towards(zone.centre(), 2 * INCH) };
            let appeal = 10_000 * (1 + exit.each) / (2 * BOUND + at.distance(point));
            ((appeal, self.lot(number)), point, Goal::Exit)
        });
        let (_, point, goal) = to_hold.chain(to_leave).max_by_key(|&(appeal, ..)| appeal)?;
        let near_enough = if goal == Goal::Exit { 0 } else { board.command.objective_within.0 };
        let phases_left = i32::from(board.limits.phases.0 - view.now.phase);
        let is_pressed = !is_winning && phases_left <= PHASES_TO_A_BOUND * (1 + at.distance(point) / BOUND);
        Some(Errand {
            to: Some(point).filter(|point| !point.is_within(near_enough, at)),
            goal,
            urge: (doctrine.values.objective.0 + doctrine.values.haste.0 * i32::from(is_pressed)) * POINT,
        })
    }
}
