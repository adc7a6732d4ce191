//! The auditor's checks on fire.

use super::{Auditor, Checked, Kind, LastMove, PointOverwatch, check};
use crate::board::UnitId;
use crate::event::{Cause, Shot};
use crate::spec::{Class, Marker, PointFire};
use crate::state::Phase;
use sandtable_geometry::hex::Cell;

impl Auditor<'_> {
    pub(super) fn shoot(&mut self, shot: &Shot) -> Checked {
        let board = self.board;
        let as_charted = match board.charts.point_fire.method {
            PointFire::PerFirer if shot.point => {
                let kills = shot.gun_rolls.iter().filter(|&&(roll, needs)| i32::from(roll) >= needs).count();
                shot.gun_rolls.len() == shot.firers.len() && kills == usize::from(shot.hit.steps())
            }
            _ => board.charts.hits(shot.row)[usize::from(shot.roll)] == shot.hit,
        };
        check(as_charted, Kind::Chart, "a fire result is not the table's")?;
        check(self.phase != Phase::Infiltration, Kind::Shot, "there is fire during infiltration")?;
        let occupant = self.stack(shot.target).next().map(|id| board.counter(id).side);
        let victim = if shot.cause == Cause::Assault { Some(shot.side.enemy()) } else { occupant };
        let aimed = victim.is_some_and(|victim| victim != shot.side || shot.firers.is_empty());
        check(aimed, Kind::Shot, "there is fire on a hex with no enemy in it")?;
        self.due[victim.unwrap_or_default()] = shot.hit.steps().into();
        self.note_fire(&shot.firers, shot.target);
        match shot.cause {
            Cause::Artillery => self.count_barrage(shot.target),
            Cause::Preparation => Ok(()),
            Cause::Mines => {
                check(self.hexes[shot.target.index()].mined, Kind::Shot, "mines go off where there are none")
            }
            Cause::Assault => {
                let legal = self.assaulted == Some(shot.target)
                    && shot.firers.iter().all(|&id| board.counter(id).class != Class::Mortar);
                check(legal, Kind::Shot, "there is close combat without an assault, or by a mortar")
            }
            Cause::Overwatch => self.overwatch(shot),
            _ => self.fire_action(shot),
        }
    }

    /// The hex of a unit that is in a state to fire.
    fn ready_post(&self, id: UnitId) -> Result<Cell, (Kind, &'static str)> {
        let unit = self.unit(id);
        let from = unit.cell.ok_or((Kind::Shot, "a unit fires that is not on the map"))?;
        // An MG keeps its overwatch. A second fire action is caught as a second action.
        let is_spent = unit.this_turn.fired && self.board.counter(id).class != Class::MachineGun;
        check(
            !unit.moving && unit.shaken < 2 && !is_spent,
            Kind::Shot,
            "a unit fires in Move Mode, paralyzed, or having fired",
        )?;
        Ok(from)
    }

    /// The hex of a unit that can take area or `point` fire at `target`.
    fn firing_post(&self, id: UnitId, target: Cell, point: bool) -> Result<Cell, (Kind, &'static str)> {
        let counter = self.board.counter(id);
        let from = self.ready_post(id)?;
        let armed = if point { counter.gun > 0 } else { counter.fire > 0 };
        check(
            armed && self.board.grid().distance(from, target) <= counter.reach.into(),
            Kind::Shot,
            "a unit fires beyond its range or rating",
        )?;
        Ok(from)
    }

    fn use_fire_action(&mut self, id: UnitId) -> Checked {
        self.act(id, Kind::Shot)?;
        self.units[id.index()].this_turn.fired = true;
        self.last_move = None;
        check(self.may_attack(id), Kind::Command, "a unit takes a fire action that its orders forbid")
    }

    fn fire_action(&mut self, shot: &Shot) -> Checked {
        let board = self.board;
        let target = shot.target;
        let again = std::mem::replace(&mut self.hexes[target.index()].shot[usize::from(shot.point)], true);
        check(!again, Kind::Shot, "a hex takes a second fire action of one kind")?;
        shot.spotters.iter().try_for_each(|&spotter| self.observes(spotter, target, false, true))?;
        for &id in &shot.firers {
            let from = self.firing_post(id, target, shot.point)?;
            let counter = board.counter(id);
            let directed = counter.class == Class::Mortar
                && shot.spotters.iter().any(|&s| self.unit(s).battalion == self.unit(id).battalion);
            check(
                directed || self.sees(from, target, false, false),
                Kind::Sighting,
                "a unit fires at a hex that it cannot see",
            )?;
            let spotted = !shot.point
                || board.grid().distance(from, target)
                    <= self.spotting_range(id, from, self.rung(target, false, false));
            check(spotted, Kind::Sighting, "there is point fire at a target that is not spotted")?;
            self.use_fire_action(id)?;
        }
        Ok(())
    }

    fn overwatch(&mut self, shot: &Shot) -> Checked {
        let target = shot.target;
        let LastMove { by_road, in_view, .. } =
            self.last_move.filter(|last| last.to == target).unwrap_or_default();
        let mut rung = self.rung(target, by_road, shot.side == self.phasing);
        for &id in &shot.firers {
            let from = self.firing_post(id, target, shot.point)?;
            let is_joined =
                |point: &PointOverwatch| point.from == from && point.target == target && !shot.point;
            rung = self.joint_overwatch.filter(is_joined).map_or(rung, |point| rung.max(point.rung));
            self.joint_overwatch = shot.point.then_some(PointOverwatch { from, target, rung });
            let spotted = self.board.grid().distance(from, target) <= self.spotting_range(id, from, rung);
            check(
                spotted && self.sees(from, target, false, in_view),
                Kind::Sighting,
                "there is overwatch on a target that is not seen and spotted",
            )?;
        }
        check(self.phase == Phase::Action, Kind::Shot, "there is overwatch outside an action phase")
    }

    pub(super) fn kill_roll(
        &mut self,
        cause: Cause,
        firer: Option<UnitId>,
        victim: UnitId,
        kills: bool,
    ) -> Checked {
        self.due[self.board.counter(victim).side] += u32::from(kills);
        self.note_fire(firer.as_slice(), self.unit(victim).cell.unwrap_or_default());
        let (Some(id), Cause::AtRoll, Some(target)) = (firer, cause, self.unit(victim).cell) else {
            return Ok(());
        };
        let adjacent = self.unit(id).cell.is_some_and(|from| self.board.grid().distance(from, target) == 1);
        check(
            adjacent && self.board.counter(id).class == Class::Infantry,
            Kind::Shot,
            "an AT roll is not by a platoon next to its target",
        )?;
        if self.assaulted == Some(target) && self.unit(id).moving {
            return Ok(());
        }
        self.ready_post(id)?;
        self.use_fire_action(id)
    }

    pub(super) fn fire_marker(
        &mut self,
        id: UnitId,
        spotter: UnitId,
        target: Cell,
        marker: Marker,
    ) -> Checked {
        let from = self.ready_post(id)?;
        let counter = self.board.counter(id);
        check(
            self.board.grid().distance(from, target) <= counter.reach.into(),
            Kind::Shot,
            "a unit fires beyond its range",
        )?;
        let illum = marker == Marker::Illum;
        check(
            if illum { counter.illum } else { counter.smoke },
            Kind::Shot,
            "a unit fires a round that it does not have",
        )?;
        if spotter == id {
            check(
                self.sees(from, target, illum, false),
                Kind::Sighting,
                "a unit fires at a hex that it cannot see",
            )?;
        } else {
            self.observes(spotter, target, illum, true)?;
        }
        self.use_fire_action(id)
    }
}
