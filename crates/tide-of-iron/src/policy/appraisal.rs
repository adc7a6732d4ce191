//! How each goal stands as a round begins: what draws units to it, and who can walk there.

use super::aims::{Aims, Errand, MOST_PULL};
use super::costs::BARRED;
use super::goals::{BANKS, Goals};
use super::heuristic::Heuristic;
use super::targets::{Goal, MOST_GOALS};
use crate::board::{ATTACKER, DEFENDER, Mobility};
use crate::state::Marks;
use crate::view::{Holders, View};
use sandtable_core::Side;

/// Whose a goal is, with nobody in it. One that is worth nothing to take is ours.
fn keeper(view: &View, goal: &Goal, holders: Holders) -> Option<Side> {
    match goal.objective {
        Some(objective) => holders.of(objective),
        None if goal.bridge.or(goal.detonator).is_some() => view.spot(goal.cell).holder.or(Some(DEFENDER)),
        None if goal.pays > 0 => view.spot(goal.cell).holder,
        None => Some(view.side),
    }
}

/// The goal that the enemy's units are nearest to, taken together.
fn quarry(heuristic: &Heuristic, view: &View) -> Option<usize> {
    let goals = &heuristic.goals.all;
    let enemies = || view.theirs().on_map.of(view.side.enemy());
    let distance =
        |goal: &Goal| enemies().map(|enemy| view.board.distance(view.at(enemy), goal.cell)).sum::<u32>();
    let open = (0..goals.len()).filter(|&at| !goals[at].is_zone() && goals[at].exit != Some(view.side));
    enemies().next().and(open.min_by_key(|&at| distance(&goals[at])))
}

impl Aims {
    /// Works out what draws units to each goal.
    pub(crate) fn appraise(&mut self, heuristic: &Heuristic, view: &View) {
        let goals = &heuristic.goals;
        let weights = &heuristic.doctrine.goals;
        let side = view.side;
        let mut threats = [0u8; MOST_GOALS];
        let tanks = view.exposed() & view.board.roster.armies[side.enemy()].tanks;
        // A tank counts twice.
        for enemies in [view.theirs().on_map, tanks] {
            for enemy in enemies.of(side.enemy()) {
                let near = &goals.near[view.at(enemy).index()];
                threats = std::array::from_fn(|goal| threats[goal].saturating_add(near[goal]));
            }
        }
        let holders = view.holders();
        self.is_winning = view.is_winning(holders);
        let quarry = (heuristic.hunts && !self.is_winning).then(|| quarry(heuristic, view)).flatten();
        self.lead = goals.rendezvous.last().and_then(|last| {
            let tanks = view.board.roster.armies[ATTACKER].tanks
                & if side == ATTACKER { view.ours().on_map } else { view.exposed() };
            let mobile = tanks.of(ATTACKER).filter(|&tank| view.profile(tank).movement > 0);
            mobile
                .map(|tank| view.at(tank))
                .min_by_key(|&cell| goals.left(last.goal, Mobility::Tracked, cell))
        });
        let lead = self.lead;
        self.vacant = 0;
        self.is_appraised = true;
        for (at, goal) in goals.all.iter().enumerate() {
            if goal.is_zone() {
                self.errands[at].cell = goal.cell;
                continue;
            }
            let spot = view.spot(goal.cell);
            let threat = i32::from(threats[at]);
            let is_sought = quarry == Some(at) || goal.exit == Some(side);
            let is_ours = !is_sought
                && (spot.has(side) || !spot.has(side.enemy()) && keeper(view, goal, holders) == Some(side));
            let [has_detonator, has_charges] = [goal.detonator, goal.bridge]
                .map(|bridge| bridge.is_some_and(|bridge| view.is_mined(bridge)));
            let worth = heuristic.worths[at].max(i32::from(quarry == Some(at)) * weights.objective.0)
                + (2 * i32::from(has_detonator) + i32::from(has_charges && side == ATTACKER))
                    * weights.detonator.0
                    / 2;
            let is_quiet = is_ours && threat == 0 && !has_detonator;
            let pull = if is_quiet {
                worth * weights.quiet.0 / 100
            } else {
                worth + threat.min(8) * weights.threat.0 * i32::from(worth > 0)
            };
            let pull =
                pull - lead.map_or(0, |lead| view.board.distance(lead, goal.cell) as i32) * weights.remote.0;
            self.pulls[at] = pull.clamp((-MOST_PULL).into(), MOST_PULL.into()) as i16;
            // Any number can leave by an exit.
            let crowding = weights.crowding.0 * i32::from(goal.exit != Some(side));
            self.crowding[at] = (crowding * 4 / (4 + threat.min(12))) as i16;
            let is_unsafe = spot.is(Marks::WATER) || has_charges && side == DEFENDER;
            let is_wanted = !is_ours && !spot.is(Marks::WATER);
            let is_open =
                |at: usize| holders.of(at).is_none() || view.board.scoring.prizes[at].each_turn != [0; 2];
            let is_exit = goal.exit == Some(side);
            let is_full = spot.has(side) && !view.has_room(goal.cell, false);
            self.errands[at] = Errand {
                cell: goal.cell,
                is_wanted,
                is_rush: is_wanted && if goal.detonator.is_some() { has_detonator } else { has_charges },
                is_exit,
                is_closed: is_full || spot.is(Marks::WATER),
                race: if is_exit || goal.objective.is_some_and(is_open) { weights.race.0 as i16 } else { 0 },
            };
            self.vacant |= u16::from(
                !spot.has(side) && !is_unsafe && (!is_quiet || spot.holder != Some(side) && goal.pays > 0),
            ) << at;
        }
        self.find_barred(&heuristic.goals, view);
    }

    /// Notes which goals cannot be walked to from each stretch of land, by the map's bridges that stand.
    fn find_barred(&mut self, goals: &Goals, view: &View) {
        let standing = goals.crossings.iter().filter(|(cell, _)| !view.spot(*cell).is(Marks::WATER));
        let mut joined: [u16; BANKS] = std::array::from_fn(|bank| 1 << bank);
        for &(_, banks) in standing {
            let all = joined.iter().fold(0, |all, &group| all | if group & banks != 0 { group } else { 0 });
            joined = joined.map(|group| if group & all != 0 { all } else { group });
        }
        if std::mem::replace(&mut self.joined, joined) == joined {
            return;
        }
        for (barred, group) in self.barred.iter_mut().zip(joined).take(goals.banks) {
            for (barred, goal) in barred.iter_mut().zip(&goals.all) {
                *barred = BARRED * i16::from(goal.banks & group == 0);
            }
        }
    }
}
