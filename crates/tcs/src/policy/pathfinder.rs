//! The path of one march: a walk down its route, around friends and fire, that does not end in a stack.

use super::heading::Heading;
use super::march::March;
use super::tactician::Tactician;
use crate::board::{Bearing, Means, PROHIBITED, Turning};
use crate::orders::Pace;
use crate::rules::{Mover, Opening, Stride};
use crate::spec::Class;
use crate::state::Phase;
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Lots;
use sandtable_geometry::hex::{Cell, Dir, Nearby, Sightline};
use std::iter::zip;

/// A hex's lot counts for up to four sixths of a point on foot, which spreads units over ways of about equal length.
const LOTS_TO_A_SIXTH: i32 = 64;
/// The harm for which a route pays `fear` sixths of a point.
const FEARED_HARM: i32 = 16;
/// A vehicle that wants an escort has one when a platoon is this near.
const ESCORT_WITHIN: u32 = 2;

pub type Path = ArrayVec<Stride, 64>;

pub struct Pathfinder<'a> {
    player: &'a Tactician<'a>,
    view: View<'a>,
    march: &'a March<'a>,
    mover: Mover<'a>,
    came_from: Cell,
    lots: Lots,
    /// It walks in an action phase, and so takes roads and minds area fire.
    is_on_foot_in_action: bool,
}

/// A hex of the goal that the enemy holds, and the bearings of the friends next to it.
#[derive(Clone, Copy)]
struct Beset {
    goal: Cell,
    friends: u16,
}

/// A turning with its cost, by which it is ordered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(i32);

impl Way {
    const NONE: Way = Way(i32::MAX);

    fn new(cost: i32, dir: Dir) -> Way {
        Way(cost << 3 | dir as i32)
    }

    fn cost(self) -> i32 {
        self.0 >> 3
    }

    fn dir(self) -> Dir {
        Dir::ALL[(self.0 & 7).min(5) as usize]
    }
}

impl<'a> Pathfinder<'a> {
    #[inline]
    pub fn new(
        player: &'a Tactician,
        view: View<'a>,
        march: &'a March,
        mover: Mover<'a>,
        lots: Lots,
    ) -> Self {
        let is_on_foot_in_action = march.pace != Pace::Drive && view.open.phase == Phase::Action;
        Pathfinder { player, view, march, mover, came_from: Cell::NOWHERE, lots, is_on_foot_in_action }
    }

    /// Says whether it stops short of the enemy's fire, or at a post from which it sees him.
    #[inline]
    pub fn find(mut self, path: &mut Path) -> bool {
        let Pathfinder { player, view, .. } = self;
        let &March { unit, heading, stand_off, post, spare, .. } = self.march;
        let shelter = &player.study.survey.shelter;
        let class = view.board.counter(unit).class;
        let acts = view.open.phase == Phase::Action;
        let hides = matches!(heading, Heading::Along(route) if std::ptr::eq(route, &shelter.route));
        let is_timid = !acts || class.is_vehicle();
        let mut tolerance = None;
        let mut clear_to = 0;
        let mut balked = false;
        while self.mover.can_go_on() && !path.is_full() {
            let from = self.mover.at();
            let enemies = view.enemies().nearby(from);
            if enemies.within(stand_off) && !path.is_empty() || hides && !shelter.can_hide_better(from) {
                break;
            } else if post > 0 && clear_to == path.len() && self.is_post(from) {
                balked = true;
                break;
            }
            let Some((opening, danger)) = self.next_step(enemies) else { break };
            let next = opening.to();
            let Ok(stride) = self.mover.take(opening, self.pace(from, opening, danger)) else { break };
            let is_too_much = |tolerance: &mut Option<Option<i32>>| {
                let danger = danger.unwrap_or_else(|| player.dangers.on_foot(view, unit, next));
                danger > 0
                    && tolerance
                        .get_or_insert_with(|| player.tolerance(view, unit, spare))
                        .is_some_and(|most| danger > most)
            };
            let shrinks =
                if is_timid { self.holds_back(next) } else { stand_off > 0 && is_too_much(&mut tolerance) };
            if shrinks {
                balked = acts;
                break;
            }
            path.push(stride);
            self.came_from = from;
            if !self.piles_up(next) {
                clear_to = path.len();
            }
        }
        path.truncate(clear_to);
        balked
    }

    /// Roads are quick, and a trap under fire. Some ground can be crossed in no other way.
    #[inline]
    fn pace(&self, from: Cell, opening: Opening, danger: Option<i32>) -> Pace {
        let ground = self.view.board.ground(from);
        let is_only_way = || ground.cost(Means::Foot, opening.dir()) == PROHIBITED;
        let is_quiet =
            || danger.is_none_or(|danger| danger == 0) && !self.view.is_near_enemy(opening.to(), 3);
        let by_road =
            ground.has_road(opening.dir()) && self.is_on_foot_in_action && (is_quiet() || is_only_way());
        if by_road { Pace::Road } else { self.march.pace }
    }

    /// Whether it would make a stack that is a better target, anywhere but at its goal.
    #[inline]
    fn piles_up(&self, cell: Cell) -> bool {
        !self.view.open.is_empty(cell)
            && self.player.crowding(self.view, self.march.unit, cell) > 1
            && !self.march.heading.ends_at(self.view.board.grid(), cell)
    }

    /// Whether a hex sees the enemy within the range at which the unit takes post.
    fn is_post(&self, cell: Cell) -> bool {
        let view = self.view;
        let is_seen = |line: Sightline| {
            line.range <= view.seen_within(line.cell)
                && view.sees_out(cell, line.range)
                && !view.is_smoked(cell, line)
        };
        view.board.sight.table.seen(cell, self.march.post.into(), view.enemies()).any(is_seen)
    }

    /// The unit's goal, if the enemy is in it and it is near a hex.
    #[inline]
    fn to_outflank(&self, from: Cell) -> Option<Beset> {
        let view = self.view;
        let goal = self.player.aim_of(self.march.unit)?.cell;
        let is_near =
            view.open.is_held_by(view.side.enemy(), goal) && view.board.grid().distance(from, goal) <= 3;
        let sides = is_near.then(|| view.friends().nearby(goal).sides())?;
        let friends = sides.fold(0, |bearings, side| bearings | Bearing::of(side).bit());
        (friends != 0).then_some(Beset { goal, friends })
    }

    /// The ways on from the hex that it has reached, at their cost before any fire is reckoned with.
    #[inline]
    fn ways(&self, enemies: Nearby) -> [Way; 4] {
        let Pathfinder { player, view, .. } = *self;
        let &March { heading, pace, wary, .. } = self.march;
        let board = view.board;
        let from = self.mover.at();
        let weights = &player.study.doctrine.movement;
        let is_close = enemies.within(Nearby::FARTHEST);
        let beset = if is_close { self.to_outflank(from) } else { None };
        let mut ways = [Way::NONE; 4];
        for (way, Turning { dir, longer }) in
            zip(&mut ways, heading.turnings(board, from, self.mover.means()))
        {
            let next = board.grid().step(from, dir);
            if longer == Turning::NONE {
                break;
            } else if next == self.came_from {
                continue;
            }
            let mut sixths = i32::from(longer);
            if !view.open.is_empty(next) {
                sixths += i32::from(weights.crowding);
            }
            if is_close && enemies.within_2_of(dir) {
                // Fire on one unit hits all in its hex, so near the enemy it does not even pass through a stack.
                if self.piles_up(next) {
                    continue;
                }
                let outflanks = |Beset { goal, friends }| {
                    board.grid().distance(next, goal) <= 2 && board.bearing(goal, next).crosses(friends)
                };
                sixths += i32::from(weights.avoidance) * i32::from(wary);
                sixths -= if beset.is_some_and(outflanks) { weights.flank.into() } else { 0 };
            }
            let lot = self.lots.of(next.index());
            *way = Way::new(LOTS_TO_A_SIXTH * sixths + if pace == Pace::Drive { lot / 4 } else { lot }, dir);
        }
        ways
    }

    /// The legal turning that is shortest, allowing for friends, enemies and their fire, with the harm that it expects
    /// there if it has reckoned that. Fire only adds to a cost, so the cheapest way ends the search if it is safe.
    #[inline]
    fn next_step(&self, enemies: Nearby) -> Option<(Opening, Option<i32>)> {
        let Pathfinder { player, view, .. } = *self;
        let fear = i32::from(player.study.doctrine.movement.fear);
        let minds_fire = self.is_on_foot_in_action && fear > 0;
        let mut ways = self.ways(enemies);
        let mut best = None;
        let mut least = Way::NONE.cost();
        loop {
            let way = ways.into_iter().fold(Way::NONE, Way::min);
            if way.cost() >= least {
                return best;
            }
            if let Some(opening) =
                self.mover.open(way.dir()).ok().filter(|opening| view.is_safe(opening.to()))
            {
                let danger = minds_fire.then(|| player.dangers.on_foot(view, self.march.unit, opening.to()));
                let cost = way.cost() + LOTS_TO_A_SIXTH / FEARED_HARM * fear * danger.unwrap_or(0);
                if cost == way.cost() {
                    return Some((opening, danger));
                } else if cost < least {
                    least = cost;
                    best = Some((opening, danger));
                }
            }
            ways = ways.map(|other| if other == way { Way::NONE } else { other });
        }
    }

    /// Infiltrators keep clear of their own rockets. Vehicles keep clear of fresh wrecks and, until late, of guns
    /// that can hurt them and of an enemy that no platoon has come up to.
    #[inline]
    fn holds_back(&self, next: Cell) -> bool {
        let Pathfinder { player, view, .. } = *self;
        if view.open.phase == Phase::Infiltration {
            return player.is_under_rockets(view, next);
        }
        let movement = &player.study.doctrine.movement;
        let danger = || player.dangers.driving(view, self.march.unit, next);
        let is_alone = || movement.escort && view.is_near_enemy(next, 1) && !self.has_escort(next);
        player.traps.get().contains(&next) && view.turns_left() > 1
            || view.turns_left() > movement.hurry.into()
                && (is_alone() || danger() > movement.vehicles_nerve.into())
    }

    fn has_escort(&self, cell: Cell) -> bool {
        let view = self.view;
        let near = view.board.sight.table.near(cell, ESCORT_WITHIN, view.friends());
        near.flat_map(|line| view.open.stack(line.cell))
            .any(|(id, _)| view.board.counter(id).class == Class::Infantry)
    }
}
