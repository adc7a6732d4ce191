//! Where each unit is, and what it has lost.

use super::Checker;
use crate::board::ALLIED;
use crate::event::Whereabouts;
use crate::position::spec::{UnitLine, UnitState};
use crate::sets::UnitId;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::position::{by_unit, unlisted};
use sandtable_input::{At, Keyed, Place, Result};

/// What a unit's own line says.
pub(super) struct Listed {
    pub(super) side: Side,
    unit: UnitId,
    pub(super) whereabouts: Whereabouts,
    lost: u8,
    is_stranded: bool,
    pub(super) place: Place,
}

impl Checker<'_> {
    /// The lines that have no fault of their own.
    pub(super) fn read_units(&self, table: Keyed<UnitLine>, faults: &mut Diagnostics) -> Vec<Listed> {
        let mut lines = by_unit(self.layout, table, faults).into_iter();
        let units = self.board.units().zip(&mut lines);
        let listed = units.filter_map(|((side, unit), line)| faults.keep(self.read_unit(side, unit, &line?)));
        let listed = listed.collect();
        for token in lines.flatten() {
            faults.fault(
                token.place.error("aircraft and cruisers are ready again each round, so they have no line"),
            );
        }
        listed
    }

    fn read_unit(&self, side: Side, unit: UnitId, line: &At<UnitLine>) -> Result<Listed> {
        let place = &line.place;
        let whereabouts = self.whereabouts(line)?;
        let is_stranded = line.state == Some(UnitState::Stranded);
        let cause = format!("only a unit of `{}` is stranded, and only in turn 0", self.side_id(ALLIED));
        place.require(!is_stranded || side == ALLIED && self.round == 0, cause)?;
        if let Some(round) = self.withdrawn_after(side, unit) {
            let is_out =
                matches!(whereabouts, Whereabouts::Coming | Whereabouts::Withdrawn | Whereabouts::Destroyed);
            place.require(is_out, format!("the scenario withdraws this unit after round {round}"))?;
        }
        // A unit can be destroyed in each round's battles, and again on the road.
        let least = u8::from(whereabouts == Whereabouts::Destroyed);
        let most = if whereabouts == Whereabouts::Coming { 0 } else { least.max(2 * self.round) };
        let lost = line.lost.as_ref().map_or(Ok(least), |lost| lost.within(least, most))?;
        Ok(Listed { side, unit, whereabouts, lost, is_stranded, place: place.clone() })
    }

    fn whereabouts(&self, line: &At<UnitLine>) -> Result<Whereabouts> {
        let place = &line.place;
        let at = line.at.as_ref().map(|at| self.sector(at, &at.place)).transpose()?;
        let steps = line.steps.as_ref().map_or(1, |steps| steps.value);
        place.require(steps <= 1, format!("a unit has 1 step, and this has {steps}"))?;
        if steps == 0 {
            place.require(
                line.state.is_none(),
                "a unit with no steps is gone for good, so it has no `state`",
            )?;
            return Ok(Whereabouts::Destroyed);
        }
        let off_map = match line.state {
            Some(UnitState::Coming) => Whereabouts::Coming,
            Some(UnitState::Pool) => Whereabouts::Pool,
            Some(UnitState::Offshore) => Whereabouts::Offshore,
            Some(UnitState::Withdrawn) => Whereabouts::Withdrawn,
            Some(UnitState::Stranded) | None => {
                let help = "a unit that is off the map has a `state`, or `steps = 0`";
                return at.map(Whereabouts::At).ok_or_else(|| place.error("say where it is `at`").help(help));
            }
        };
        place.require(at.is_none(), "a unit in this `state` is off the map, so it has no `at`")?;
        Ok(off_map)
    }

    /// The round that withdrew a unit, if that has been played.
    fn withdrawn_after(&self, side: Side, unit: UnitId) -> Option<u8> {
        self.board.unit(side, unit).leaves.filter(|&round| round <= self.round)
    }

    /// Puts every unit in its place, once the ground is divided.
    pub(super) fn deploy(&mut self, listed: &[Listed], faults: &mut Diagnostics) {
        for line in listed.iter().filter(|line| line.whereabouts != Whereabouts::Coming) {
            faults.keep(self.check_room(line));
            self.put(line.side, line.unit, line.whereabouts);
            self.position.lost[line.side][line.unit] = line.lost;
            if line.is_stranded {
                self.position.state.stranded.add(line.unit);
            }
            if self.board.unit(line.side, line.unit).arrives.is_some_and(|round| round > self.round) {
                self.position.state.early[line.side].add(line.unit);
            }
        }
        let mut left_out = Vec::new();
        for (side, unit) in self.board.units() {
            if self.position.whereabouts[side][unit] == Whereabouts::Coming {
                let is_due = self.follow_scenario(side, unit);
                let has_line = listed.iter().any(|line| line.side == side && line.unit == unit);
                left_out.extend((is_due && !has_line).then(|| self.board.number(side, unit)));
            }
        }
        if faults.faults().is_empty() {
            faults.warn_of(unlisted(self.layout, self.turn, left_out.into_iter()));
        }
        // Set-up may leave too many in a sector, and so may units that start afresh.
        for army in &mut self.position.state.armies {
            army.crowded = self.board.map.all;
        }
    }

    fn check_room(&self, line: &Listed) -> Result<()> {
        let board = self.board;
        match line.whereabouts {
            Whereabouts::At(sector) if self.round > 0 && !board.roomy().has(sector) => {
                let limit = board.limits.stacking;
                let there = self.position.state.armies[line.side].stacks[sector].len();
                let cause = format!("`{}` is overstacked: the limit is {limit}", self.sector_id(sector));
                line.place.require(there < limit.into(), cause)
            }
            Whereabouts::Offshore => {
                let cause = "a unit is offshore only while the enemy holds its own beach";
                line.place.require(self.has_lost_its_beach(line.side, line.unit), cause)
            }
            _ => Ok(()),
        }
    }

    fn has_lost_its_beach(&self, side: Side, unit: UnitId) -> bool {
        let lost = self.board.map.beaches - self.position.state.held[ALLIED];
        side == ALLIED && self.board.unit(side, unit).home.is_some_and(|home| lost.has(home))
    }

    /// Places a unit that the position does not, and says whether it should be in play by now.
    fn follow_scenario(&mut self, side: Side, unit: UnitId) -> bool {
        let listed = self.board.unit(side, unit);
        let Some(home) = listed.home else { return false };
        if self.withdrawn_after(side, unit).is_some() {
            self.put(side, unit, Whereabouts::Withdrawn);
            return false;
        }
        match listed.arrives {
            Some(round) if round > self.round => return false,
            Some(_) => self.position.overdue[side].add(unit),
            None if self.position.state.held[side].has(home) => self.put(side, unit, Whereabouts::At(home)),
            None if self.has_lost_its_beach(side, unit) => self.put(side, unit, Whereabouts::Offshore),
            None => self.put(side, unit, Whereabouts::Pool),
        }
        true
    }

    fn put(&mut self, side: Side, unit: UnitId, whereabouts: Whereabouts) {
        let state = &mut self.position.state;
        self.position.whereabouts[side][unit] = whereabouts;
        match whereabouts {
            Whereabouts::At(sector) => state.armies[side].bring_on(unit, sector),
            Whereabouts::Offshore => state.offshore.add(unit),
            Whereabouts::Pool => state.armies[side].pool.add(unit),
            Whereabouts::Coming | Whereabouts::Withdrawn | Whereabouts::Destroyed => {}
        }
    }
}
