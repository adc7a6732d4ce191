//! The dice of a defence, and what hits do.

use super::fire::Due;
use super::{Auditor, Check, ensure};
use crate::board::ProfileId;
use crate::event::{Cause, Throw};
use crate::spec::{Role, Specialisation, VehicleClass};
use crate::units::UnitId;

impl Auditor<'_> {
    pub(super) fn defended(&mut self, unit: UnitId, throw: Throw, hits: u8, suppressive: bool) -> Check {
        let board = self.board;
        let cell = self.cell(unit)?;
        let counter = *self.counter(unit);
        let place = self.places[cell.index()];
        let covers = &board.cover;
        let limits = &board.hits;
        let blow = self
            .combat
            .blow
            .filter(|blow| board.distance(blow.cell, cell) <= blow.radius && blow.suppressive == suppressive)
            .ok_or("a unit is hit with no attack on it")?;
        let own = match self.vehicle(unit) {
            Some(vehicle) => {
                u8::from(vehicle.class == VehicleClass::Gun && place.trenches > 0) * covers.gun_entrenchment.0
            }
            None if suppressive => {
                let elites = self.figures(unit).filter(|figure| figure.role == Role::Elite).count() as u8;
                u8::from(self.has_officer(cell)) * covers.officer.0 + elites * covers.elite.0
            }
            None => {
                u8::from(self.stack(cell).any(|friend| self.is_special(friend, Specialisation::Medic)))
                    * covers.medic.0
            }
        };
        let ground = self.terrain(cell).cover.0.min(if place.ruin { covers.ruin.0 } else { u8::MAX });
        let cover = ground
            + own
            + u8::from(place.smoke > 0) * covers.smoke.0
            + u8::from(counter.dug_in) * covers.entrenchment.0;
        let armour =
            self.vehicle(unit).map_or(0, |vehicle| vehicle.armour.0.saturating_sub(self.damage(unit).min(1)));
        ensure(
            throw.dice == armour + cover.saturating_sub(u8::from(blow.flames) * board.bonuses.flame_cover.0),
            "a defence has the wrong dice",
        )?;
        ensure(
            hits == blow.successes.saturating_sub(throw.successes)
                && throw.successes <= throw.dice
                && !counter.concealed,
            "the wrong number of hits",
        )?;
        let [routs, disrupts] = [[limits.rout.0, limits.disrupt.0], [limits.rout_pinned.0, 1], [1, 1]]
            [usize::from(counter.shaken)];
        let left = self.life(unit);
        self.combat.due = match (self.vehicle(unit).is_some(), suppressive) {
            (true, true) => return Err("a vehicle is suppressed".into()),
            _ if hits == 0 => None,
            (true, _)
                if hits
                    >= if self.damage(unit) > 0 { limits.destroy_damaged.0 } else { limits.destroy.0 } =>
            {
                Some(Due::Hurt(unit, 0))
            }
            (true, _) => Some(Due::Hurt(
                unit,
                left.saturating_sub(1 + u8::from(self.damage(unit) == 0 && hits >= limits.heavy_damage.0)),
            )),
            (_, false) => Some(Due::Hurt(unit, left.saturating_sub(hits))),
            _ if hits >= routs => Some(Due::Hurt(unit, 0)),
            _ => Some(Due::Shaken(unit, hits >= disrupts)),
        };
        Ok(())
    }

    pub(super) fn mined(&mut self, unit: UnitId, throw: Throw) -> Check {
        let mines = self.board.mines;
        let limits = &self.board.hits;
        let dice = if self.is_special(unit, Specialisation::Engineer) { 0 } else { mines.dice.0 };
        let hits = throw.successes;
        let is_damaged = self.damage(unit) > 0;
        let lost = match self.vehicle(unit) {
            None => hits,
            Some(_) if hits >= if is_damaged { limits.destroy_damaged.0 } else { limits.destroy.0 } => {
                u8::MAX
            }
            Some(_) => 1 + u8::from(!is_damaged && hits >= limits.heavy_damage.0),
        };
        self.combat.due = (hits > 0).then(|| Due::Hurt(unit, self.life(unit).saturating_sub(lost)));
        ensure(
            self.combat.treading.take() == Some(unit) && (throw.dice, throw.needs) == (dice, mines.hits_on.0),
            "mines attack with no cause, or with the wrong dice",
        )
    }

    pub(super) fn hurt(&mut self, unit: UnitId, profile: ProfileId, steps: u8, cause: Cause) -> Check {
        let before = *self.counter(unit);
        let count = |auditor: &Self| {
            auditor.vehicle(unit).map_or(auditor.figures(unit).count() as u8, |_| auditor.life(unit).min(1))
        };
        let had = count(self);
        let was_alive = self.life(unit);
        self.counters[unit.index()].profile = profile;
        let left = self.life(unit);
        let is_gun = self.is_class(unit, VehicleClass::Gun);
        let has_cause = match (self.combat.due.take(), cause) {
            (Some(due), _) => due == Due::Hurt(unit, left),
            (None, Cause::Carrier) => before.carrier.is_some_and(|carrier| self.life(carrier) == 0),
            (None, Cause::Demolition) => before.at.is_some_and(|cell| self.places[cell.index()].water),
            (None, Cause::Abandoned) => before.is_hulk && self.active.is_some_and(|active| active.is_moving),
            (None, Cause::Landing) => !before.has_arrived,
            (None, Cause::Assault) => {
                match self.combat.assaulted.as_mut().filter(|(cell, _)| Some(*cell) == before.at) {
                    Some((_, hits)) if *hits > 0 && !is_gun => {
                        *hits -= 1;
                        true
                    }
                    _ => left == 0 && self.combat.carried == before.at,
                }
            }
            (None, _) => false,
        };
        let is_booty =
            self.board.roster.counter(unit).is_booty || self.records.written_off[unit.side()].has(unit);
        ensure(
            has_cause && left < was_alive && steps == (had - count(self)) * u8::from(!is_booty),
            "a loss has no cause, or is of the wrong size",
        )?;
        self.records.lost[unit.side()] += u32::from(steps);
        let force = self.board.roster.counter(unit).force;
        self.board.scoring.lose(&mut self.records.score, unit.side(), force, steps.into());
        let is_mover = self.active.is_some_and(|active| active.unit == unit && active.is_moving);
        if let Some(cell) = before.at.filter(|_| {
            self.vehicle(unit).is_some() && !is_gun && (left == 0 || self.damage(unit) > 1 && !is_mover)
        }) {
            self.leave_hulk(unit, cell);
        }
        let halts = self.vehicle(unit).is_some() && !self.is_class(unit, VehicleClass::Tank);
        if let Some(active) = self.active.as_mut().filter(|_| is_mover) {
            active.stopped = active.stopped || halts;
            active.is_moving = left > 0;
        }
        if left == 0 {
            self.combat.taken.push((unit, before.profile));
            self.records.written_off[unit.side()].add(unit);
            self.counters[unit.index()] = super::Counter { has_arrived: true, profile, ..Default::default() };
        }
        Ok(())
    }
}
