//! Who attacks what: each idle force goes where it promises most, for the distance and the opposition.

use super::appraisal::{POINT, strength};
use super::commander::{Commander, Group};
use crate::board::{Exit, PlaceKind};
use crate::spec::{Attaches, SheetKind};
use crate::staff::{Duty, Itinerary, Stage};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Dice;

/// Hexes a turn that an attack on foot makes, at best.
const PACE: i32 = 4;
/// Added to the hexes between two places of a route, whose appeal falls with the square of that.
const NEXT_DOOR: i32 = 6;
/// A column for the exit sets out with this percentage of the units that must leave.
const EXIT_MARGIN: u16 = 140;

impl Commander<'_> {
    /// The strength that a place calls for.
    fn need(&self, place: u16) -> i32 {
        let weights = &self.study.doctrine.command;
        1 + i32::from(weights.least_force)
            + self.appraisal.of(place).opposition * i32::from(weights.odds) / 100
    }

    /// Worth for each step needed, less for the distance, and with a whim so that plans vary.
    fn appeal(&self, worth: i32, need: i32, hexes: i32, dice: &mut Dice) -> i64 {
        let weights = &self.study.doctrine.command;
        let whim = 100 + i64::from(dice.below(u32::from(weights.whim) + 1));
        100_000 * i64::from(worth) * whim
            / i64::from(need)
            / (100 + i64::from(weights.distance) * i64::from(hexes))
    }

    /// Hexes that count against a place because it can be reached later.
    fn at_leisure(&self, place: u16) -> i32 {
        let handiness = self.study.survey.farthest - self.study.approach(self.board, place).remoteness;
        i32::from(self.study.doctrine.command.far_sight) * handiness.max(0) / 100
    }

    /// An attack that is short of strength draws more, and one that has enough repels it.
    fn appeal_of(&self, place: u16, hexes: i32, dice: &mut Dice) -> i64 {
        let prospect = self.appraisal.of(place);
        let need = self.need(place);
        let appeal = self.appeal(prospect.worth, need, hexes + self.at_leisure(place), dice);
        match i64::from(100 * prospect.committed / need) {
            0 => appeal,
            1..100 => appeal * (100 + i64::from(self.study.doctrine.command.massing)) / 100,
            cover => appeal * 5_000 / (cover * cover),
        }
    }

    fn leads(&self, force: u16) -> bool {
        self.board.force(force).platoons > 0 && self.board.attaches(force).is_none()
    }

    /// How many more sheets can be written with a fair hope of a place for each.
    pub(super) fn room(&self, view: View) -> usize {
        let is_vacated = |&(slot, _): &(u16, _)| {
            view.forces_on(slot).all(|force| !view.is_alive(force) || self.idle.contains(&force))
        };
        let is_new =
            |&(slot, _): &(u16, _)| view.forces_on(slot).all(|force| view.staff.task(force).sheet.is_none());
        let vacated = view.staff.sheets_at(Stage::InEffect).filter(is_vacated).count();
        let waiting = view.staff.sheets_at(Stage::Drafted).filter(is_new).count();
        let spare = if view.open.turn == 0 && self.study.survey.reinforced {
            self.study.doctrine.command.spare_sheets
        } else {
            0
        };
        (view.sheets_free() + vacated).saturating_sub(waiting + self.groups.len() + usize::from(spare))
    }

    /// Infantry choose first, in a random order, and the rest go with them.
    pub(super) fn allot(&mut self, view: View, dice: &mut Dice) {
        if view.open.turn == 0 && !self.study.attacks() {
            return;
        }
        for (force, _) in self.board.roster.forces_of(view.side) {
            if let Some(group) = self.notes[usize::from(force)]
                .group
                .filter(|&group| self.groups[group].kind == SheetKind::Attack)
            {
                self.appraisal.commit(view, force, self.groups[group].route[0]);
            }
        }
        for at in 1..self.idle.len() {
            self.idle.swap(at, dice.below(at as u32 + 1) as usize);
        }
        self.consider_exit(view, dice);
        let mut room = self.room(view).max(self.groups.is_empty().into());
        for leads in [true, false] {
            for at in 0..self.idle.len() {
                let force = self.idle[at];
                let note = self.notes[usize::from(self.idle[at])];
                if self.leads(force) == leads && note.group.is_none() && self.may_attack(view, force) {
                    self.send(view, force, &mut room, dice);
                }
            }
        }
    }

    fn may_attack(&self, view: View, force: u16) -> bool {
        let is_new = view.staff.task(force).duty == Duty::Unordered;
        (is_new || self.study.doctrine.command.improvises)
            && !self.notes[usize::from(force)].withdrawn
            && !self.is_spent(view, force)
    }

    fn send(&mut self, view: View, force: u16, room: &mut usize, dice: &mut Dice) {
        let group = match self.host_group(view, force) {
            Some(group) => group,
            None if self.board.attaches(force) == Some(Attaches::Regiment) => return,
            None => {
                let Some(place) = self.choose_place(view, force, *room > 0, dice) else { return };
                // Vehicles alone prepare three times as fast, so in play they keep a sheet of their own.
                let alone = view.open.turn > 0 && *room > 0 && self.board.force(force).all_vehicles;
                let alike =
                    |group: usize| self.members(group).all(|other| self.board.force(other).all_vehicles);
                let joined =
                    self.groups_for(view, force, place, *room > 0).find(|&group| !alone || alike(group));
                joined.unwrap_or_else(|| {
                    *room = room.saturating_sub(1);
                    let route = self.route_from(view, force, place, dice);
                    self.groups.push(Group { kind: SheetKind::Attack, route, planned: None });
                    self.groups.len() - 1
                })
            }
        };
        self.notes[usize::from(force)].group = Some(group);
        self.appraisal.commit(view, force, self.groups[group].route[0]);
    }

    fn members(&self, group: usize) -> impl Iterator<Item = u16> {
        (0..).zip(&self.notes).filter(move |(_, note)| note.group == Some(group)).map(|(force, _)| force)
    }

    /// The attacks in hand that start with a place, and that a force would not make too slow to prepare.
    /// A designer's sheet takes another force only at the start, when there is no room for a new one.
    fn groups_for(&self, view: View, force: u16, place: u16, has_room: bool) -> impl Iterator<Item = usize> {
        let size = move |group: usize| {
            view.board.sheet_size(&self.members(group).take(31).chain([force]).collect::<ArrayVec<u16, 32>>())
        };
        (0..self.groups.len()).filter(move |&at| {
            let group = &self.groups[at];
            group.kind == SheetKind::Attack
                && group.route[0] == place
                && (group.planned.is_none() || view.open.turn == 0 && !has_room)
                && (view.open.turn == 0 || size(at) <= self.study.doctrine.command.largest)
        })
    }

    /// A battalion's weapons go with most of its platoons. A regiment's guns go with the battalion
    /// that has fewest.
    fn host_group(&self, view: View, force: u16) -> Option<usize> {
        let board = self.board;
        let own = board.force(force);
        let regimental = board.attaches(force) == Some(Attaches::Regiment);
        let merit = |group: usize| {
            let mut platoons = 0;
            let mut guests = 0;
            for (other, listed) in self.members(group).map(|other| (other, board.force(other))) {
                let hosts = if regimental {
                    board.can_host(other, force)
                } else {
                    own.platoons == 0 && listed.formation == own.formation
                };
                platoons += if hosts && view.is_alive(other) { listed.platoons } else { 0 };
                guests += u16::from(regimental && listed.formation == own.formation);
            }
            (platoons > 0).then_some((60 * platoons / (1 + guests), group))
        };
        let open = |group: &Group| {
            group.kind == SheetKind::Attack && (group.planned.is_none() || view.open.turn == 0)
        };
        let attacks = (0..self.groups.len()).filter(|&group| open(&self.groups[group]));
        attacks.filter_map(merit).max().map(|(_, group)| group)
    }

    /// Hexes that a force can still cover, once a new sheet has taken effect.
    fn reach(&self, view: View, force: u16) -> i32 {
        let listed = self.board.force(force);
        let turns =
            view.turns_left().saturating_sub(listed.arrives.saturating_sub(view.open.turn).into()) as i32;
        if view.open.turn == 0 || listed.all_vehicles || listed.arrives > 0 { i32::MAX } else { turns * PACE }
    }

    /// What it would cost to bring a force on, in hundredths of a VP.
    fn price(&self, view: View, force: u16) -> i32 {
        let extras = self.board.scoring.extras.iter();
        let due = extras.filter(|extra| {
            extra.paid_on_use && extra.forces.contains(&force) && Self::position(view, force).is_none()
        });
        POINT * due.map(|extra| extra.vp().abs()).sum::<i32>()
    }

    /// Whether a place is worth an attack by a force, its roads and its price allowing.
    fn suits(&self, force: u16, price: i32, place: u16) -> bool {
        self.appraisal.of(place).worth > price
            && self.study.approach(self.board, place).has_road[usize::from(force)]
    }

    fn choose_place(&self, view: View, force: u16, may_be_new: bool, dice: &mut Dice) -> Option<u16> {
        let task = view.staff.task(force);
        let reach = self.reach(view, force);
        let mut best = None;
        let present = task.place.filter(|_| task.duty == Duty::Sheet(SheetKind::Attack));
        let planned =
            self.groups.iter().filter(|group| group.planned.is_some() && group.kind == SheetKind::Attack);
        let joinable = planned.map(|group| group.route[0]).filter(|_| !may_be_new);
        let position = Self::position(view, force);
        let price = self.price(view, force);
        for place in self.study.survey.targets.iter().copied().chain(joinable) {
            let start = position.unwrap_or_else(|| self.entry(force, place));
            let hexes = self.board.place(place).distance.at(start).into();
            let is_open = || self.groups_for(view, force, place, may_be_new).next().is_some();
            if Some(place) != present
                && hexes <= reach
                && (may_be_new && self.suits(force, price, place) || is_open())
            {
                let escorted = self.leads(force) || self.appraisal.of(place).has_infantry;
                let drivable = self.study.approach(self.board, place).has_road[usize::from(force)];
                let appeal = self.appeal_of(place, hexes, dice);
                best = best.max(Some((drivable, escorted, appeal, self.rank_in_plan(place), place)));
            }
        }
        best.map(|(.., place)| place)
    }

    /// For a single hex, how late the plan first names it, which breaks a tie between two.
    fn rank_in_plan(&self, place: u16) -> Option<usize> {
        let mut planned = self.study.plan.iter().flat_map(|sheet| &sheet.route);
        if self.board.place(place).kind == PlaceKind::Hex {
            planned.position(|&other| other == place)
        } else {
            None
        }
    }

    /// A first place, and then always the best that is near the last.
    fn route_from(&self, view: View, force: u16, first: u16, dice: &mut Dice) -> Itinerary {
        let most = self.board.rulings.sheet_places.min(self.study.doctrine.command.places.0);
        let is_held =
            |place: u16| self.board.place(place).kind == PlaceKind::Objective && view.holds(place as u8);
        let price = self.price(view, force);
        let mut route = Itinerary::from_iter([first]);
        // What is held already would be passed over at once, so it ends the route.
        while route.len() < most.into() && !is_held(first) {
            let from = self.board.place(route[route.len() - 1]).centre;
            let rest = self.study.survey.targets.iter().filter(|&&place| {
                !route.contains(&place) && !is_held(place) && self.suits(force, price, place)
            });
            let appeal = |&place: &u16| {
                // What is handy for all will have been taken by others.
                let hexes = i32::from(self.board.place(place).distance.at(from)) + self.at_leisure(place);
                (
                    self.appeal(self.appraisal.of(place).worth, self.need(place), 0, dice)
                        / i64::from(NEXT_DOOR + hexes).pow(2),
                    place,
                )
            };
            let Some((_, next)) = rest.map(appeal).max() else { break };
            route.push(next);
        }
        route
    }

    /// Makes up a column for the exit from the nearest idle forces, if that beats their best other use.
    fn consider_exit(&mut self, view: View, dice: &mut Dice) {
        let board = self.board;
        let weights = &self.study.doctrine.command;
        let Some(exit) = board
            .scoring
            .exit
            .as_ref()
            .filter(|_| self.study.survey.exit.is_some() && !view.open.totals.exited)
        else {
            return;
        };
        let column = self.groups.len();
        let mut units = [0; 3];
        let mut steps = 0;
        let mut farthest = 0;
        let wanted = exit.quota.map(|quota| quota * EXIT_MARGIN / 100);
        let helps = |force: u16, units: [u16; 3]| {
            let kind = if self.leads(force) { 0 } else { 2 };
            (self.leads(force) || board.force(force).all_vehicles)
                && (units[kind] < wanted[kind] || kind == 0 && units[1] < wanted[1])
                && board.attaches(force).is_none()
        };
        let mut taken = ArrayVec::<u16, 32>::new();
        while (0..3).any(|kind| units[kind] < wanted[kind]) {
            let free = self.idle.iter().filter(|&&force| {
                !taken.contains(&force) && self.may_attack(view, force) && helps(force, units)
            });
            let Some((hexes, force)) =
                free.map(|&force| (self.distance(view, force, exit.place), force)).min()
            else {
                return;
            };
            if taken.try_push(force).is_err()
                || 2 * hexes > PACE * view.turns_left() as i32 && self.leads(force)
            {
                return;
            }
            let alive = board.force(force).units().filter(|&id| view.unit(id).steps > 0);
            alive.filter_map(|id| Exit::kind(board.counter(id).class)).for_each(|kind| units[kind] += 1);
            steps += strength(view, force);
            farthest = if self.leads(force) { farthest.max(hexes) } else { farthest };
        }
        let Some(&first) = taken.first() else { return };
        let untaken =
            self.study.survey.targets.iter().filter(|&&place| {
                board.place(place).kind == PlaceKind::Objective && !view.holds(place as u8)
            });
        let gate = untaken
            .copied()
            .min_by_key(|&place| board.place(exit.place).distance.at(board.place(place).centre));
        let gate = gate.filter(|_| *board.rulings.sheet_places > 1);
        let worth = exit.vp * i32::from(weights.exit) + gate.map_or(0, |gate| self.appraisal.of(gate).worth);
        let others = self
            .study
            .survey
            .targets
            .iter()
            .map(|&place| self.appeal_of(place, self.distance(view, first, place), dice));
        if others.max() < Some(self.appeal(worth, steps.max(1), farthest, dice)) && self.room(view) > 0 {
            let route: Itinerary = gate.into_iter().chain([exit.place]).collect();
            for force in taken {
                self.notes[usize::from(force)].group = Some(column);
                self.appraisal.commit(view, force, route[0]);
            }
            self.groups.push(Group { kind: SheetKind::Attack, route, planned: None });
        }
    }
}
