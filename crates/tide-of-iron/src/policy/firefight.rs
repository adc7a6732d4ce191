//! Attacks by several units: who joins in fire, who takes op fire, and what an assault is worth.

use super::actor::Actor;
use super::commander::Commander;
use super::heuristic::{FIGURE, POINT_VALUE};
use super::intelligence::Mark;
use super::odds::Salvo;
use super::shots::Aimed;
use super::survey::{Effort, RANGES};
use crate::board::Traits;
use crate::orders::{Attack, Shot};
use crate::units::{UnitId, Units};
use crate::view::{Manner, View};
use sandtable_geometry::hex::Cell;

impl Commander<'_> {
    /// The value of the lead's part in a concentrated attack, and those of the `free` units that should join in.
    #[inline(always)]
    pub(crate) fn concentrate(
        &self,
        view: &View,
        lead: UnitId,
        aimed: Aimed,
        free: Units,
    ) -> Option<(i32, Units)> {
        let mark = self.mark(aimed.shot.target);
        // Tanks turn aside only for tanks.
        let is_tank = view.is(aimed.shot.target, Traits::TANK);
        let busy = if is_tank { Units::NONE } else { view.board.roster.armies[view.side].tanks };
        let others = (free & view.ours().fresh) - busy;
        let (together, supports) = self.combine(view, lead, aimed, mark, others, Manner::Concentrated);
        let mut share = aimed.value;
        if together > 2 * share {
            share = share.max(together / (1 + supports.len() as i32));
        }
        (!self.is_hopeless(mark, together.max(aimed.value))).then_some((share, supports))
    }

    /// The value of an attack, or 0 if nobody else overlooks the target, and each of `others` that would add more to it
    /// than it could do alone.
    #[inline(always)]
    fn combine(
        &self,
        view: &View,
        lead: UnitId,
        aimed: Aimed,
        mark: &Mark,
        others: Units,
        manner: Manner,
    ) -> (i32, Units) {
        let Aimed { shot, mut salvo, .. } = aimed;
        let others = (others & view.supporters(manner)) - view.ours().concealed - Units::only(lead);
        let others = view.overlooking(view.side, mark.cell, others);
        if others.is_empty() {
            return (0, Units::NONE);
        }
        let exposure = &mark.exposures[usize::from(shot.suppressive)];
        let afar = view.needs(shot.long, false);
        let mut supports = Units::NONE;
        let mut so_far = exposure.to(salvo);
        for unit in others.of(view.side) {
            let range = view.board.ground(view.at(unit)).fix.range(mark.fix);
            let salvos = &self.heuristic.rating(view.profile_id(unit)).arms.direct[Effort::Full as usize];
            let (alone, is_long) = salvos[mark.column as usize][range as usize % RANGES];
            if alone.dice() == 0 || is_long && !shot.long {
                continue;
            }
            let joint = Salvo::new(
                salvo.dice() + alone.dice().div_ceil(2),
                if range == 1 { salvo.needs() } else { afar },
            );
            let together = exposure.to(joint);
            let gain = together - so_far;
            if gain > mark.better_kind(alone, || true).0 / 100 * self.heuristic.doctrine.fire.combine.0
                && self.would_join(view, unit, shot, gain, manner)
            {
                salvo = joint;
                so_far = together;
                supports |= Units::only(unit);
            }
        }
        (so_far, supports)
    }

    /// Whether a unit that has the range can join in a shot, and would for what it adds.
    #[inline(never)]
    fn would_join(&self, view: &View, unit: UnitId, shot: Shot, gain: i32, manner: Manner) -> bool {
        let profile = view.profile(unit);
        let from = view.at(unit);
        // One that has somewhere to go gives up its move too.
        let is_bound = manner != Manner::OpFire && !self.aims.is_posted(unit);
        let press = self.aims.of(unit).filter(|_| is_bound).map_or(0, |aim| i32::from(aim.press));
        gain > self.least(view, unit, manner).max(press * i32::from(profile.movement) * POINT_VALUE)
            && view.hindrance(unit, profile, from) == 0
            && (!shot.rapid || view.volley(profile, from, view.target(shot.target), 0, true).dice(false) > 0)
            && view.is_manned(unit, profile)
            && !self.serves_gun(view, unit)
            && !view.is_screened(from, view.at(shot.target))
    }

    /// The watcher that would do most fires, if that is enough. A machine gun alone fires at anything, as it can fire again.
    pub(crate) fn best_op_fire(&self, view: &View, mover: UnitId, watchers: Units) -> Option<(i32, Attack)> {
        let target = view.target(mover);
        let mut mark = None;
        let mut most = 0;
        let mut best = None;
        for unit in watchers.of(view.side) {
            let profile = view.profile(unit);
            let from = view.at(unit);
            let rapid = profile.is(Traits::MACHINE_GUN);
            let volley = view.volley(profile, from, target, view.hindrance(unit, profile, from), rapid);
            if volley.dice(true) == 0 {
                continue;
            }
            let long = !volley.is_close() && volley.dice(true) > 2 * volley.dice(false);
            let salvo = Salvo::new(volley.dice(long), view.needs(long, volley.is_close()));
            let mark = mark.get_or_insert_with(|| self.glance_at(view, mover, false));
            let (value, suppressive) = mark.better_kind(salvo, || true);
            let least = if rapid && !view.ours().concealed.has(unit) {
                POINT_VALUE
            } else {
                self.least(view, unit, Manner::OpFire)
            };
            if value > most.max(least)
                && view.is_manned(unit, profile)
                && (rapid || volley.is_close() || !self.serves_gun(view, unit))
            {
                most = value;
                best = Some((
                    unit,
                    Aimed { shot: Shot { target: mover, suppressive, long, rapid }, salvo, value },
                ));
            }
        }
        let (lead, aimed) = best?;
        let (_, supports) = self.combine(view, lead, aimed, mark.as_ref()?, watchers, Manner::OpFire);
        Some((most, Attack { lead, supports, shot: aimed.shot }))
    }

    /// An assault's value, a rough percentage chance that it carries the hex, and its supports, if it is worth more than `least`.
    pub(crate) fn weigh_assault(
        &self,
        view: &View,
        actor: &Actor,
        from: Cell,
        cell: Cell,
        least: i32,
    ) -> Option<(i32, i32, Units)> {
        let board = view.board;
        let unit = actor.unit;
        let mut dice = Some(i32::from(view.assault_dice(unit, from, false))).filter(|&dice| dice > 0)?;
        let mut flames = actor.is(Traits::FLAME);
        let mut supports = Units::NONE;
        let squads = (view.ours().on_map & board.roster.armies[view.side].squads)
            - view.ours().shaken
            - Units::only(unit);
        for friend in view.neighbours(view.side, cell, squads) {
            let more = view.assault_dice(friend, view.at(friend), true);
            if more > 0
                && supports.len() < board.bonuses.assault_supports.0.into()
                && view.can_storm(view.at(friend), cell)
            {
                supports.add(friend);
                dice += i32::from(more);
                flames = flames || view.is(friend, Traits::FLAME);
            }
        }
        // Mean hits, in sixths.
        let (reply, cover) = view.garrison(cell, flames);
        let faces = |needs: u8| 7 - i32::from(needs);
        let hits = (dice * faces(board.dice.assault.0) - i32::from(cover) * faces(board.dice.defence.0))
            .max(dice / 2);
        let losses = i32::from(reply) * faces(board.dice.assault.0);
        let chance = (38 + (hits - losses) * 4).clamp(2, 97);
        let weights = &self.heuristic.doctrine.fire;
        let defenders = || view.spot(cell).units();
        let theirs: i32 = defenders().map(|enemy| self.mark(enemy).worth).sum();
        let is_goal = self.aims.of(unit).is_some_and(|aim| self.aims.cell_of(&aim) == cell);
        let is_helpless =
            defenders().all(|enemy| view.theirs().disrupted.has(enemy) || view.is(enemy, Traits::GUN));
        let prize = i32::from(is_goal) * weights.storm.0 + i32::from(is_helpless) * theirs / 2;
        let points = (hits * FIGURE / 6).min(theirs) + chance * prize / 100
            - (losses * FIGURE / 6).min(actor.rating.worth) * weights.assault_losses.0 / 100;
        (points * POINT_VALUE > least).then_some((points * POINT_VALUE, chance, supports))
    }
}
