//! The path of one march: a walk down its route, around friends and fire, that does not end in a stack.

use super::heading::{self, Heading};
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

/// The hex to go on to.
#[derive(Clone, Copy)]
struct Step {
    opening: Opening,
    /// The harm that a unit on foot expects there.
    danger: i32,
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
            } else if post > 0 && clear_to == path.len() && self.is_post(from, enemies) {
                balked = true;
                break;
            }
            let Some(Step { opening, danger }) = self.next_step(enemies) else { break };
            let next = opening.to();
            let Ok(stride) = self.mover.take(opening, self.pace(from, opening, danger)) else { break };
            let is_too_much = |tolerance: &mut Option<Option<i32>>| {
                let danger =
                    if self.is_on_foot_in_action { danger } else { player.dangers.on_foot(view, unit, next) };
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
    fn pace(&self, from: Cell, opening: Opening, danger: i32) -> Pace {
        let ground = self.view.board.ground(from);
        let is_only_way = || ground.cost(Means::Foot, opening.dir()) == PROHIBITED;
        let is_quiet = || danger == 0 && !self.view.is_near_enemy(opening.to(), 3);
        let by_road =
            ground.has_road(opening.dir()) && self.is_on_foot_in_action && (is_quiet() || is_only_way());
        if by_road { Pace::Road } else { self.march.pace }
    }

    /// Whether it would make a stack that is a better target, anywhere but at its goal.
    #[inline]
    fn piles_up(&self, cell: Cell) -> bool {
        !self.view.open.is_empty(cell) && self.is_crowded(cell)
    }

    #[inline(never)]
    fn is_crowded(&self, cell: Cell) -> bool {
        self.player.crowding(self.view, self.march.unit, cell) > 1
            && !self.march.heading.ends_at(self.view.board.grid(), cell)
    }

    /// Whether a hex sees the enemy within the range at which the unit takes post.
    #[inline]
    fn is_post(&self, cell: Cell, enemies: Nearby) -> bool {
        let post = self.march.post;
        (post > Nearby::FARTHEST || enemies.within(post)) && self.sees_enemy(cell)
    }

    /// The same, by the lines of sight.
    fn sees_enemy(&self, cell: Cell) -> bool {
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

    /// The legal turning that is shortest, allowing for friends, enemies and their fire.
    #[inline]
    fn next_step(&self, enemies: Nearby) -> Option<Step> {
        if enemies.within(Nearby::FARTHEST) {
            self.next_step_in_contact(enemies)
        } else {
            self.cheapest_step(0, |_, _| Some(0))
        }
    }

    #[inline(never)]
    fn next_step_in_contact(&self, enemies: Nearby) -> Option<Step> {
        let board = self.view.board;
        let weights = &self.player.study.doctrine.movement;
        let beset = self.to_outflank(self.mover.at());
        let flank = if beset.is_some() { weights.flank.into() } else { 0 };
        let avoidance = if self.march.wary { weights.avoidance.into() } else { 0 };
        self.cheapest_step(flank, |dir, next| {
            let outflanks = |Beset { goal, friends }| {
                board.grid().distance(next, goal) <= 2 && board.bearing(goal, next).crosses(friends)
            };
            if !enemies.within_2_of(dir) {
                Some(0)
            } else if self.piles_up(next) {
                // Fire on one unit hits all in its hex, so near the enemy it does not even pass through a stack.
                None
            } else {
                Some(if beset.is_some_and(outflanks) { avoidance - flank } else { avoidance })
            }
        })
    }

    /// `for_enemy` gives the sixths that the enemy's nearness adds to a step, or bars it. It takes off no more than
    /// `most_off`, and all else adds to a cost, so the search ends at a turning that is too long to be the cheapest.
    #[inline(always)]
    fn cheapest_step(&self, most_off: i32, for_enemy: impl Fn(Dir, Cell) -> Option<i32>) -> Option<Step> {
        let Pathfinder { player, view, .. } = *self;
        let weights = &player.study.doctrine.movement;
        let from = self.mover.at();
        let mut best = None;
        let mut least = i32::MAX;
        let straight;
        let turnings = match self.march.heading {
            Heading::Along(route) => route.turnings(from),
            Heading::Toward(hex) => {
                straight = heading::straight(view.board, from, hex, self.mover.means());
                &straight
            }
        };
        for &Turning { dir, longer } in turnings {
            if longer == Turning::NONE || LOTS_TO_A_SIXTH * (i32::from(longer) - most_off) >= least {
                break;
            }
            let next = view.board.grid().step(from, dir);
            let Some(for_enemy) = (next != self.came_from).then(|| for_enemy(dir, next)).flatten() else {
                continue;
            };
            let crowding = if view.open.is_empty(next) { 0 } else { weights.crowding.into() };
            let lot = self.lots.of(next.index());
            let mut cost = LOTS_TO_A_SIXTH * (i32::from(longer) + crowding + for_enemy)
                + if self.march.pace == Pace::Drive { lot / 4 } else { lot };
            if cost >= least || !view.is_safe(next) {
                continue;
            }
            let Ok(opening) = self.mover.open(dir) else { continue };
            let danger = if self.is_on_foot_in_action {
                player.dangers.on_foot(view, self.march.unit, next)
            } else {
                0
            };
            cost += LOTS_TO_A_SIXTH / FEARED_HARM * i32::from(weights.fear) * danger;
            if cost < least {
                least = cost;
                best = Some(Step { opening, danger });
            }
        }
        best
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
