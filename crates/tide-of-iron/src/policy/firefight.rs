//! What each attack is worth, and who joins in it.

use super::commander::Commander;
use super::heuristic::{FIGURE, POINT_VALUE};
use super::intelligence::Mark;
use super::odds::Salvo;
use super::survey::Effort;
use crate::board::Traits;
use crate::orders::{Attack, Barrage, Order, Shot};
use crate::units::{Ranked, UnitId, Units};
use crate::view::{Manner, View};
use sandtable_geometry::hex::Cell;

impl Commander<'_> {
    /// What an attack must be worth for a unit to make it.
    #[inline]
    fn least(&self, view: View, unit: UnitId, manner: Manner) -> i32 {
        let weights = &self.heuristic.doctrine.fire;
        let least = if manner == Manner::OpFire { weights.least_op_fire.0 } else { weights.least.0 };
        least.max(i32::from(view.ours().concealed.has(unit)) * weights.least_concealed.0) * POINT_VALUE
    }

    /// The better kind of attack with some dice, and whether that is the suppressive one.
    #[inline(always)]
    fn better_kind(&self, mark: &Mark, salvo: Salvo, can_act: bool) -> (i32, bool) {
        let normal = self.worth(mark, salvo, false);
        let suppressive = self.worth(mark, salvo, true) >> u8::from(mark.pins_for_tempo && !can_act);
        (normal.max(suppressive), suppressive > normal)
    }

    /// A unit's best shot from a hex, by itself.
    #[inline(always)]
    pub(crate) fn best_shot(
        &self,
        view: View,
        unit: UnitId,
        from: Cell,
        manner: Manner,
    ) -> Option<(i32, Shot)> {
        let targets = view.lookouts(view.side.enemy(), from, view.exposed());
        if targets.is_empty() { None } else { self.choose_target(view, unit, from, manner, targets) }
    }

    fn choose_target(
        &self,
        view: View,
        unit: UnitId,
        from: Cell,
        manner: Manner,
        targets: Units,
    ) -> Option<(i32, Shot)> {
        let profile = view.profile(unit);
        let here = view.board.ground(from);
        let enemy = view.side.enemy();
        let effort = match (view.hindrance(unit, profile, from), manner) {
            (0, Manner::Moving) => Effort::Moving,
            (0, _) => Effort::Full,
            (1, Manner::Concentrated) => Effort::Hindered,
            _ => return None,
        };
        let salvos = &self.heuristic.rating(view.profile_id(unit)).salvos[effort as usize];
        let able = view.theirs().fresh | view.theirs().op_fire;
        let further = u32::from(view.board.bonuses.height_range.0);
        let salvo = |mark: &Mark| {
            let range = here.hex.distance(mark.hex);
            salvos[usize::from(mark.column).min(2)]
                [(range - further * u32::from(here.level > mark.level && range > 2)) as usize % 32]
        };
        let mut best = Ranked::default();
        for target in targets.of(enemy) {
            let mark = self.mark(target);
            let (salvo, _) = salvo(mark);
            let value = if salvo.dice() == 0 { 0 } else { self.better_kind(mark, salvo, able.has(target)).0 };
            best = best.max(Ranked::new(value, target));
        }
        let target = best.unit();
        let mut mark = *self.mark(target);
        let (salvo, long) = salvo(self.mark(target));
        if profile.is(Traits::FLAME) && here.hex.distance(mark.hex) == 1 {
            mark = self.size_up(view, target, true);
        }
        let (value, suppressive) = self.better_kind(&mark, salvo, able.has(target));
        (value > self.least(view, unit, manner))
            .then_some((value, Shot { target, suppressive, long, rapid: false }))
    }

    /// Whether a shot at a vehicle is worth so small a share of it that the unit had better move or watch.
    #[inline]
    pub(crate) fn is_hopeless(&self, shot: Shot, value: i32) -> bool {
        let mark = self.mark(shot.target);
        let worth = self.heuristic.rating(mark.profile).worth;
        mark.column == 1 && value < worth * self.heuristic.doctrine.fire.hopeless.0 * POINT_VALUE / 1000
    }

    /// A unit's best concentrated attack, with those of the `free` units that should join in, and its own part's value.
    #[inline(always)]
    pub(crate) fn best_fire(&self, view: View, unit: UnitId, free: Units) -> Option<(i32, Order)> {
        let profile = view.profile(unit);
        let direct = self
            .best_shot(view, unit, view.at(unit), Manner::Concentrated)
            .filter(|_| view.is_manned(unit, profile));
        if profile.is(Traits::MORTAR)
            && let Some((value, barrage)) = self
                .best_barrage(view, unit)
                .filter(|(value, _)| direct.is_none_or(|(other, _)| *value > other))
        {
            return Some((value, Order::Barrage(barrage)));
        }
        let (alone, shot) = direct?;
        // Tanks turn aside only for tanks.
        let is_tank = view.profile(shot.target).is(Traits::TANK);
        let busy = if is_tank { Units::NONE } else { view.board.roster.armies[view.side].tanks };
        let mut attack = Attack { lead: unit, supports: Units::NONE, shot };
        let others = (free & view.ours().fresh) - busy;
        let together = self.combine(view, &mut attack, self.mark(shot.target), others, Manner::Concentrated);
        let together = together.unwrap_or(alone).max(alone);
        let share = alone.max(together / (1 + attack.supports.len() as i32));
        (!self.is_hopeless(shot, together)).then_some((share, Order::Fire(attack)))
    }

    /// Adds each of `others` that would add more to an attack than it could do alone. If any could join, gives its value.
    pub(crate) fn combine(
        &self,
        view: View,
        attack: &mut Attack,
        mark: &Mark,
        others: Units,
        manner: Manner,
    ) -> Option<i32> {
        let Attack { lead, shot, .. } = *attack;
        let side = view.side;
        let others = view.lookouts(
            side,
            mark.cell,
            (others & view.supporters(manner)) - view.ours().concealed - Units::only(lead),
        );
        if others.is_empty() {
            return None;
        }
        let profile = view.profile(lead);
        let from = view.at(lead);
        let target = view.target(shot.target);
        let volley = view.volley(profile, from, target, view.hindrance(lead, profile, from), shot.rapid);
        let mut dice = if shot.long { volley.long } else { volley.normal };
        let mut is_close = volley.is_close;
        let value = |dice: u8, is_close: bool| {
            self.worth(mark, Salvo::new(dice, view.needs(shot.long, is_close)), shot.suppressive)
        };
        let mut so_far = value(dice, is_close);
        for unit in others.of(side) {
            let from = view.at(unit);
            let rating = self.heuristic.rating(view.profile_id(unit));
            let range = view.board.ground(from).hex.distance(mark.hex);
            let (alone, is_long) = rating.salvos[0][usize::from(mark.column).min(2)][range as usize % 32];
            if alone.dice() == 0 || is_long && !shot.long {
                continue;
            }
            let together = value(dice.saturating_add(alone.dice().div_ceil(2)), is_close && range == 1);
            let least = (self.better_kind(mark, alone, true).0 / 100
                * self.heuristic.doctrine.fire.combine.0)
                .max(self.least(view, unit, manner));
            let profile = view.profile(unit);
            // One that has somewhere to go gives up its move too.
            let is_bound = manner != Manner::OpFire && !self.is_posted(view, unit);
            let press = self.aims.of(unit).filter(|_| is_bound).map_or(0, |aim| i32::from(aim.press));
            let least = least.max(press * i32::from(profile.movement) * POINT_VALUE);
            let can_join = || {
                view.hindrance(unit, profile, from) == 0
                    && view.is_manned(unit, profile)
                    && !self.serves_gun(view, unit)
            };
            if together - so_far > least
                && (!shot.rapid || view.volley(profile, from, target, 0, true).normal > 0)
                && can_join()
            {
                dice = dice.saturating_add(alone.dice().div_ceil(2));
                is_close = is_close && range == 1;
                so_far = together;
                attack.supports.add(unit);
            }
        }
        Some(so_far)
    }

    /// The watcher that would do most fires, if that is enough. A machine gun alone fires at anything, as it can fire again.
    pub(crate) fn best_op_fire(&self, view: View, mover: UnitId, watchers: Units) -> Option<(i32, Attack)> {
        let target = view.target(mover);
        let mut mark = None;
        let mut best = (0, None);
        for unit in watchers.of(view.side) {
            let profile = view.profile(unit);
            let from = view.at(unit);
            let rapid = profile.is(Traits::MACHINE_GUN);
            let volley = view.volley(profile, from, target, view.hindrance(unit, profile, from), rapid);
            if volley.long == 0 {
                continue;
            }
            let long = !volley.is_close && volley.long > 2 * volley.normal;
            let salvo =
                Salvo::new(if long { volley.long } else { volley.normal }, view.needs(long, volley.is_close));
            let (value, suppressive) =
                self.better_kind(mark.get_or_insert_with(|| self.size_up(view, mover, false)), salvo, true);
            let least = if rapid && !view.ours().concealed.has(unit) {
                POINT_VALUE
            } else {
                self.least(view, unit, Manner::OpFire)
            };
            if value > best.0.max(least)
                && view.is_manned(unit, profile)
                && (rapid || volley.is_close || !self.serves_gun(view, unit))
            {
                best = (
                    value,
                    Some(Attack {
                        lead: unit,
                        supports: Units::NONE,
                        shot: Shot { target: mover, suppressive, long, rapid },
                    }),
                );
            }
        }
        let mut attack = best.1?;
        self.combine(view, &mut attack, &mark?, watchers, Manner::OpFire);
        Some((best.0, attack))
    }

    /// Roughly what an area attack would do to a unit's hex: each other in it counts half as much as that unit.
    #[inline]
    pub(crate) fn hex_worth(&self, view: View, mark: &Mark, salvo: Salvo, suppressive: bool) -> i32 {
        self.worth(mark, salvo, suppressive) * (1 + i32::from(view.spot(mark.cell).count)) / 2
    }

    fn best_barrage(&self, view: View, unit: UnitId) -> Option<(i32, Barrage)> {
        let from = view.board.ground(view.at(unit)).hex;
        let reach = self.heuristic.rating(view.profile_id(unit)).mortar_reach;
        let enemy = view.side.enemy();
        let mut best = (self.least(view, unit, Manner::Concentrated), None);
        for mark in
            (view.exposed() & view.board.roster.armies[enemy].squads).of(enemy).map(|squad| self.mark(squad))
        {
            if from.distance(mark.hex) > 2 * reach || !view.is_spotted(mark.cell) {
                continue;
            }
            for suppressive in [true, false] {
                let (dice, long) = view.mortar_dice(unit, mark.cell, suppressive, false);
                let value = self.hex_worth(
                    view,
                    mark,
                    Salvo::new(dice, if long { view.board.dice.long.0 } else { view.board.dice.area.0 }),
                    suppressive,
                );
                if value > best.0 {
                    best = (
                        value,
                        Some(Barrage { lead: unit, supports: Units::NONE, cell: mark.cell, suppressive }),
                    );
                }
            }
        }
        best.1.map(|barrage| (best.0, barrage))
    }

    /// An assault's value, a rough percentage chance that it carries the hex, and its supports.
    pub(crate) fn weigh_assault(
        &self,
        view: View,
        unit: UnitId,
        from: Cell,
        cell: Cell,
    ) -> Option<(i32, i32, Units)> {
        let board = view.board;
        let weights = &self.heuristic.doctrine.fire;
        let own = Some(view.assault_dice(unit, from, false)).filter(|&dice| dice > 0)?;
        let mut dice = i32::from(own);
        let mut flames = view.profile(unit).is(Traits::FLAME);
        let mut supports = Units::NONE;
        for friend in view.neighbours(view.side, cell, view.ours().on_map - Units::only(unit)) {
            let more = view.assault_dice(friend, view.at(friend), true);
            if more > 0
                && supports.len() < board.bonuses.assault_supports.0.into()
                && view.can_storm(view.at(friend), cell)
            {
                supports.add(friend);
                dice += i32::from(more);
                flames = flames || view.profile(friend).is(Traits::FLAME);
            }
        }
        // Mean hits, in sixths.
        let (reply, cover) = view.garrison(cell, flames);
        let faces = |needs: u8| 7 - i32::from(needs);
        let hits = (dice * faces(board.dice.assault.0) - i32::from(cover) * faces(board.dice.defence.0))
            .max(dice / 2);
        let losses = i32::from(reply) * faces(board.dice.assault.0);
        let chance = (38 + (hits - losses) * 4).clamp(2, 97);
        let theirs: i32 =
            view.spot(cell).units().map(|enemy| self.heuristic.rating(view.profile_id(enemy)).worth).sum();
        let ours = self.heuristic.rating(view.profile_id(unit)).worth;
        let is_goal = self
            .aims
            .of(unit)
            .is_some_and(|aim| self.heuristic.goals.all[usize::from(aim.goal)].cell == cell);
        let is_helpless = view
            .spot(cell)
            .units()
            .all(|enemy| view.theirs().disrupted.has(enemy) || view.profile(enemy).is(Traits::GUN));
        let prize = i32::from(is_goal) * weights.storm.0 + i32::from(is_helpless) * theirs / 2;
        let points = (hits * FIGURE / 6).min(theirs) + chance * prize / 100
            - (losses * FIGURE / 6).min(ours) * weights.assault_losses.0 / 100;
        Some((points * POINT_VALUE, chance, supports))
    }
}
