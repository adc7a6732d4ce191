//! The first side's tanks where a victory needs them, and the trucks that bridge for them.

use super::aims::{Aim, Aims, HEX, spare_rounds};
use super::heuristic::Heuristic;
use crate::board::{ATTACKER, Mobility, Traits};
use crate::state::Marks;
use crate::units::{MOST_UNITS, Ranked, UnitId, Units};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_geometry::hex::Cell;

impl Aims {
    /// Notes where a unit is going, if that makes it the leading tank.
    #[inline]
    pub(crate) fn follow(&mut self, heuristic: &Heuristic, view: &View, unit: UnitId, to: Cell) {
        if let Some(goal) = self.objective.filter(|_| view.is(unit, Traits::TANK)) {
            self.lead = self
                .lead
                .into_iter()
                .chain([to])
                .min_by_key(|&cell| heuristic.goals.left(goal, Mobility::Tracked, cell));
        }
    }

    /// A press that grows as the rounds to spare run out.
    fn urgency(heuristic: &Heuristic, view: &View, left: i32, speed: u8) -> i32 {
        let spare = spare_rounds(view, left, speed);
        let last_chance = i32::from((-1..=1).contains(&spare)) * heuristic.doctrine.column.deadline.0;
        100 + last_chance + heuristic.doctrine.column.hurry.0 * 3 / (3 + spare.max(0) * spare.max(0))
    }

    /// Tanks make for the least victory that needs them. Those that it can spare, or all if it is lost, go on to the next.
    pub(super) fn send_tanks(&mut self, heuristic: &Heuristic, view: &View) -> Units {
        let goals = &heuristic.goals;
        let board = view.board;
        let mut free = board.roster.armies[ATTACKER].tanks & view.ours().on_map;
        let all = free;
        let mut chosen = None;
        for rendezvous in &goals.rendezvous {
            let Some(wanted) = &board.stakes.levels[rendezvous.level].tanks else { continue };
            let left = |tank: UnitId| goals.left(rendezvous.goal, Mobility::Tracked, view.at(tank));
            let reach = |tank: UnitId| {
                i32::from(view.profile(tank).movement) * HEX * i32::from(board.rounds - view.round())
            };
            let able: Units =
                (free & wanted.units).of(ATTACKER).filter(|&tank| left(tank) <= reach(tank)).collect();
            let is_open = || self.open_to_tanks(view, board.stakes.levels[rendezvous.level].hold);
            if chosen.is_some() && (able.len() < wanted.count || !is_open()) {
                continue;
            }
            for tank in if chosen.is_none() { free } else { able }.of(ATTACKER) {
                let press = (heuristic.doctrine.march.drive.0 + heuristic.doctrine.column.pace.0)
                    * Aims::urgency(heuristic, view, left(tank), view.profile(tank).movement)
                    / 100;
                self.aims[tank.number()] = Some(Aim {
                    goal: rendezvous.goal as u8,
                    left: left(tank) as i16,
                    radius: 0,
                    press: press as i16,
                });
            }
            chosen = chosen.or(Some(rendezvous.goal));
            if able.len() >= wanted.count {
                // It keeps the slowest, and the fastest are free to go further.
                let kept = wanted.count as usize + heuristic.doctrine.column.spare_tanks.0 as usize;
                let mut by_slack: ArrayVec<Ranked, MOST_UNITS> =
                    able.of(ATTACKER).map(|tank| Ranked::new(reach(tank) - left(tank), tank)).collect();
                by_slack.sort_unstable();
                by_slack.iter().take(kept).for_each(|tank| free.remove(tank.unit()));
            }
        }
        self.objective = chosen;
        if chosen.is_some() { all } else { Units::NONE }
    }

    /// Whether the objectives that a level needs are all held, or at least not open water.
    fn open_to_tanks(&self, view: &View, hold: u8) -> bool {
        let mut objectives = view.board.stakes.objectives.iter().enumerate();
        objectives.all(|(at, objective)| {
            hold >> at & 1 == 0
                || !view.spot(objective.cell).is(Marks::WATER)
                || view.holder(at) == Some(ATTACKER)
        })
    }

    /// The nearest truck goes to each blown bridge in turn, and the rest follow the column.
    pub(super) fn send_bridges(&mut self, heuristic: &Heuristic, view: &View, mut trucks: Units) {
        let goals = &heuristic.goals;
        let side = view.side;
        let drive = (heuristic.doctrine.march.drive.0 + heuristic.doctrine.column.pace.0) as i16;
        trucks = trucks.of(side).filter(|&truck| !view.spot(view.at(truck)).is(Marks::WATER)).collect();
        let aim = |truck: UnitId, goal: usize, press: i16| {
            let left = goals.left(goal, view.profile(truck).mobility, view.at(truck)) as i16;
            Aim { goal: goal as u8, left, radius: 0, press }
        };
        let is_gap = |&goal: &usize| {
            Some(view.spot(goals.all[goal].cell)).is_some_and(|spot| spot.is(Marks::WATER) && !spot.has(side))
        };
        let mut gaps = (0..goals.all.len())
            .filter(|&goal| goals.all[goal].bridge.is_some())
            .filter(is_gap)
            .fold(0u16, |bits, goal| bits | 1 << goal);
        while !trucks.is_empty() {
            let pairs = trucks.of(side).flat_map(|truck| {
                (0..goals.all.len()).filter(|goal| gaps >> goal & 1 != 0).map(move |goal| (truck, goal))
            });
            let Some((truck, goal)) =
                pairs.min_by_key(|&(truck, goal)| goals.left(goal, Mobility::Wheeled, view.at(truck)))
            else {
                break;
            };
            let onward = self
                .objective
                .map_or(0, |objective| goals.left(objective, Mobility::Tracked, goals.all[goal].cell));
            let press = heuristic.doctrine.column.nerve.0
                * Aims::urgency(heuristic, view, onward + 12 * HEX, 6)
                / 100;
            self.aims[truck.number()] = Some(aim(truck, goal, press as i16));
            gaps &= !(1 << goal);
            trucks.remove(truck);
        }
        for truck in trucks.of(side) {
            self.aims[truck.number()] = self.objective.map(|goal| aim(truck, goal, drive)).or(self.of(truck));
        }
    }
}
