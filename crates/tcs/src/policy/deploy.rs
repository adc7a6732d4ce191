//! Before play: the preparation's plot, minefields, and each unit's hex.

use super::commander::Commander;
use super::place_notes::PlaceNotes;
use super::tactician::Tactician;
use crate::board::Role;
use crate::board::{PlaceKind, UnitId, any_like};
use crate::orders::{Order, Watch};
use crate::spec::Class;
use crate::staff::{Duty, Task};
use crate::view::{Hq, View};
use arrayvec::ArrayVec;
use sandtable_core::Dice;
use sandtable_geometry::hex::Cell;

/// Hexes drawn from a ranked list, of which a unit takes the best.
const DRAWS: usize = 3;
/// A unit this near the first of its force is with it.
const TOGETHER: u32 = 3;
/// A hex with this much less merit than the best is one from which a vehicle could not move.
const OFF_ROAD: i32 = 400;

impl Tactician<'_> {
    /// Batteries are plotted on objectives, where the enemy must be.
    pub(super) fn plot_preparation(&self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let study = self.study;
        let Some(preparation) = &board.armies[study.side].preparation else { return };
        let aim = dice.pick(&study.survey.opening.rocket_targets);
        if let Some(target) = aim.filter(|&target| hq.view().check_plot(None, target).is_ok()) {
            hq.because(|_| "One of the best aiming points for their scatter".to_owned());
            hq.order(Order::Plot { battery: None, target });
        }
        for area in board.roster.areas.iter().filter(|area| area.side != study.side) {
            let zone = board.place(area.place);
            let hexes = study.objective_hexes();
            let inside = hexes.iter().map(|goal| goal.cell).filter(|&cell| zone.distance.at(cell) == 0);
            // An area with few objectives has most of its garrison elsewhere.
            let mut targets =
                inside.clone().cycle().skip(dice.below(hexes.len() as u32) as usize).take(inside.count());
            for &battery in study.survey.batteries.iter().take(preparation.batteries.into()) {
                let target = targets.next().or_else(|| dice.pick(&zone.cells));
                if let Some(target) =
                    target.filter(|&target| hq.view().check_plot(Some(battery), target).is_ok())
                {
                    hq.because(|_| "The enemy is likeliest to be on his objectives".to_owned());
                    hq.order(Order::Plot { battery: Some(battery), target });
                }
            }
        }
    }

    pub(super) fn deploy(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let study = self.study;
        let fire = &study.doctrine.fire;
        hq.order(Order::Watch(Watch {
            least_row: fire.overwatch_least_row,
            area_range: fire.overwatch_range,
        }));
        self.sent.iter_mut().for_each(PlaceNotes::clear);
        self.choose_areas(hq, dice);
        self.commander.open(hq, dice);
        let mut minefields = hq.view().staff.minefields;
        // Each area's main objective is one that is worth much and can be held.
        let mut mains = ArrayVec::<u16, 64>::new();
        for (area, listed) in (0..).zip(&board.roster.areas) {
            let merit = |&place: &u16| {
                (
                    study.survey.opening.strength[usize::from(place)]
                        + 4 * self.vp(place)
                        + dice.below(6) as i32,
                    self.lots.of(place.into()),
                    place,
                )
            };
            let own = study.survey.objectives_in[area].iter().filter(|_| listed.side == study.side);
            _ = mains.try_push(own.map(merit).max().map_or(listed.place, |(.., place)| place));
        }
        while minefields > 0 && self.lay_mines(hq, &mains, dice) {
            minefields -= 1;
        }
        for &unit in &study.survey.units {
            let view = hq.view();
            if !view.awaits_set_up(unit) {
                continue;
            }
            let main = match view.task_of(unit) {
                &Task { duty: Duty::Area(area), place, .. } => {
                    mains.get(usize::from(area)).copied().or(place)
                }
                Task { sheet: Some(slot), .. } => Some(view.staff.sheet(*slot).place()),
                _ => study
                    .survey
                    .targets
                    .iter()
                    .copied()
                    .max_by_key(|&place| (self.vp(place), self.lots.of(place.into()))),
            };
            self.set_up_unit(hq, unit, main, dice);
        }
    }

    fn vp(&self, place: u16) -> i32 {
        self.study.preferences.vp(self.board, place)
    }

    /// Draws one of some places, the more often the more it is worth.
    fn draw_by_worth(&self, places: impl Iterator<Item = u16> + Clone, dice: &mut Dice) -> Option<u16> {
        let weight = |place: u16| self.vp(place).max(1) as u32;
        let mut roll = dice.below(places.clone().map(weight).sum());
        places.into_iter().find(|&place| roll.checked_sub(weight(place)).map(|rest| roll = rest).is_none())
    }

    /// 2.4: support goes to the areas that are worth most and have least.
    fn choose_areas(&self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let study = self.study;
        for &force in study.survey.forces.iter().filter(|&&force| board.force(force).areas.len() > 1) {
            let listed = board.force(force);
            let view = hq.view();
            let merit = |&area: &u16| {
                let worth: i32 =
                    study.survey.objectives_in[usize::from(area)].iter().map(|&place| self.vp(place)).sum();
                let garrison = board
                    .roster
                    .forces_of(study.side)
                    .filter(|&(other, _)| view.staff.task(other).duty == Duty::Area(area));
                ((10 + worth) * (100 + dice.below(100) as i32) / garrison.count().max(1) as i32, area)
            };
            if let Some((_, area)) = listed
                .areas
                .iter()
                .map(merit)
                .max()
                .filter(|_| view.staff.task(force).duty == Duty::Unordered)
            {
                hq.because(|_| "That area is worth much for its garrison".to_owned());
                hq.order(Order::Join { force, area });
            }
        }
    }

    /// Lays one minefield before one of the main places, and says whether it could.
    fn lay_mines(&self, hq: &mut Hq, mains: &[u16], dice: &mut Dice) -> bool {
        let view = hq.view();
        let study = self.study;
        let own = mains
            .iter()
            .zip(&self.board.roster.areas)
            .filter(|(_, area)| area.side == study.side)
            .map(|(&main, _)| main);
        let held = study.survey.targets.iter().copied().filter(|_| !study.attacks());
        let place = self.draw_by_worth(own, dice).or_else(|| self.draw_by_worth(held, dice));
        let posts = place.map_or(&[][..], |place| &study.survey.opening.mines[usize::from(place)]);
        let first = any_like(posts, dice.below(3) as usize).first().map_or(i32::MAX, |&(_, merit)| merit);
        let open = posts.iter().filter(|&&(cell, merit)| merit <= first && view.may_mine(cell));
        let cell = open.max_by_key(|&&(cell, merit)| self.with_lot(merit, cell)).map(|&(cell, _)| cell);
        hq.because(|_| "On a way in to a place that it must hold".to_owned());
        cell.map(|cell| hq.order(Order::LayMines(cell))).is_some()
    }

    fn set_up_unit(&mut self, hq: &mut Hq, unit: UnitId, main: Option<u16>, dice: &mut Dice) {
        let view = hq.view();
        let board = self.board;
        let study = self.study;
        let counter = board.counter(unit);
        let duty = view.task_of(unit).duty;
        let mut anchor = main;
        let mut choice = 0;
        let mut post = self.gun_to_tow(view, unit);
        let mut to_hold = main.as_slice();
        if let Duty::Area(area) = duty {
            to_hold = &study.survey.objectives_in[usize::from(area)];
            choice = board.force_of(unit).areas.iter().position(|&other| other == area).unwrap_or(0);
            if !dice.chance(study.doctrine.set_up.concentration) {
                anchor = self.draw_by_worth(to_hold.iter().copied(), dice).or(main);
            }
        }
        if !study.attacks() && counter.class == Class::Infantry {
            let is_bare = |place: &&u16| {
                let place = board.place(**place);
                place.kind == PlaceKind::Objective
                    && place.cells.iter().all(|&cell| view.open.is_empty(cell))
                    && view.may_set_up(unit, place.centre)
            };
            post = to_hold
                .iter()
                .filter(is_bare)
                .max_by_key(|&&place| (Some(place) == main, self.vp(place), self.lots.of(place.into())))
                .map(|&place| board.place(place).centre);
        }
        let ground = study.survey.opening.ground_of[usize::from(counter.force)].get(choice).copied();
        let anywhere = || board.force_of(unit).zone.iter().find(|&cell| view.may_set_up(unit, cell));
        if let Some(cell) =
            post.or_else(|| self.choose_post(view, unit, ground?, anchor?, dice)).or_else(anywhere)
        {
            let far = anchor.is_some_and(|place| board.place(place).distance.at(cell) > 5);
            let moving = matches!(duty, Duty::Sheet(_)) && far && counter.class != Class::Mortar;
            hq.because(|view| self.why_post(view, unit, anchor));
            hq.order(Order::Place { unit, cell, moving });
        }
    }

    /// An attacker's truck starts beside a gun of its force that cannot move by itself.
    fn gun_to_tow(&self, view: View, unit: UnitId) -> Option<Cell> {
        if !self.tows(unit) || !self.study.attacks() {
            return None;
        }
        let guns = self.board.force_of(unit).units().filter(|&gun| self.needs_tow(gun));
        let untowed =
            |&cell: &Cell| view.open.contents[cell.index()].vehicles == 0 && view.may_set_up(unit, cell);
        guns.map(|gun| view.unit(gun).cell).find(untowed)
    }

    /// Whether the side's own rockets could well fall on a hex.
    #[inline]
    pub(super) fn is_under_rockets(&self, view: View, cell: Cell) -> bool {
        let aim = view.staff.plots.first().filter(|plot| plot.battery.is_none());
        aim.is_some_and(|plot| {
            self.board.grid().distance(cell, plot.target) < self.study.doctrine.set_up.rocket_clearance.into()
        })
    }

    /// The more units a site has had, the farther down its list the next one looks.
    fn choose_post(
        &mut self,
        view: View,
        unit: UnitId,
        ground: usize,
        place: u16,
        dice: &mut Dice,
    ) -> Option<Cell> {
        let role = Role::of(self.board.counter(unit)) as usize;
        let weights = &self.study.doctrine.set_up;
        let posts = &self.study.sites(self.board, place)[ground].as_ref()?[role];
        let crowding = i32::from(weights.crowding);
        let sent = &mut self.sent[ground].get_mut(place)[role];
        *sent = sent.saturating_add(1);
        let spread = if role == Role::Vehicle as usize { 1 } else { 2 };
        let mut open = usize::from(weights.choices.0).max(spread * usize::from(*sent)).min(posts.len());
        // A list that runs out of roads is cut there.
        open = posts[..open].partition_point(|&(_, merit)| merit > posts[0].1 - OFF_ROAD);
        let leader = (weights.cohesion > 0)
            .then(|| Commander::position(view, self.board.counter(unit).force))
            .flatten();
        let last = any_like(posts, open.saturating_sub(1));
        let mut best = None;
        for _ in 0..DRAWS + usize::from(leader.is_some()) * DRAWS {
            // Of those that tie for the last place, all have the same chance.
            let is_last = |&(_, merit): &(Cell, i32)| merit == last[0].1;
            let drawn = dice
                .pick(&posts[..open])
                .and_then(|post| if is_last(&post) { dice.pick(last) } else { Some(post) });
            let Some((cell, merit)) = drawn else { break };
            if best.is_some_and(|(best, _)| merit <= best) {
                continue;
            }
            let risks = self.crowding(view, unit, cell) + 2 * i32::from(self.is_under_rockets(view, cell));
            let apart =
                leader.map_or(0, |leader| self.board.grid().distance(leader, cell).saturating_sub(TOGETHER));
            let friends = view.friends().nearby(cell);
            let neighbours = if friends.within(1) { friends.count_within(1) } else { 0 };
            let merit = merit
                - crowding * risks
                - i32::from(weights.cohesion) * apart as i32
                - i32::from(weights.spacing) * neighbours as i32;
            if best.is_none_or(|(best, _)| merit > best) && view.may_set_up(unit, cell) {
                best = Some((merit, cell));
            }
        }
        let next_best = || posts.iter().map(|&(cell, _)| cell).find(|&cell| view.may_set_up(unit, cell));
        best.map(|(_, cell)| cell).or_else(next_best)
    }

    /// 0 for an empty hex, and else more the better a target the stack would be.
    #[inline]
    pub(super) fn crowding(&self, view: View, unit: UnitId, cell: Cell) -> i32 {
        let steps = view.open.steps_in(cell);
        let shift = self.board.charts.stacking[(steps + u32::from(view.unit(unit).steps)).min(255) as usize];
        i32::from(steps > 0) * (1 + i32::from(shift.max(0)))
    }
}
