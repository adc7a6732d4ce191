//! Checks the table of units: each section and leader, and then how they stand together.

use super::Checker;
use crate::board::Team;
use crate::position::crowding::{Spot, objection};
use crate::position::spec::{Boat, UnitLine};
use crate::position::{Roll, Station};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::position::{by_unit, unlisted};
use sandtable_input::{At, Keyed, Result};

/// In the order of the layout's units.
pub(super) type Lines = [Option<At<UnitLine>>];

impl Checker<'_> {
    pub(super) fn rolls(&mut self, table: Keyed<UnitLine>) -> Option<[Roll; 2]> {
        let lines = &by_unit(self.layout, table, self.faults);
        let [first, second] = Side::BOTH.map(|side| self.faults.keep(self.roll(side, lines)));
        let rolls = [first?, second?];
        self.faults.keep(self.have_room(&rolls, lines))?;
        self.warn_of_unlisted(lines);
        Some(rolls)
    }

    fn roll(&self, side: Side, lines: &Lines) -> Result<Roll> {
        let army = &self.board.armies[side];
        let sections = Diagnostics::gather(army.firsts.iter().map(|first| self.section(side, first, lines)))?;
        let teams = sections.concat();
        let leaders = army.all_leaders().iter().map(|leader| self.leader(side, leader, &teams, lines));
        let mut roll = Roll { leaders: Diagnostics::gather(leaders)?, teams };
        let men = army.all - army.vehicles;
        let nerves =
            men.iter().map(|team| self.is_pinned(side, team, &roll, lines[army.unit(team)].as_ref()));
        for (team, is_pinned) in men.iter().zip(Diagnostics::gather(nerves)?) {
            roll.teams[usize::from(team.0)].is_pinned = is_pinned;
        }
        Ok(roll)
    }

    /// As its line says, or else by the shock that it pools with the teams that are together with it.
    fn is_pinned(&self, side: Side, team: Team, roll: &Roll, line: Option<&At<UnitLine>>) -> Result<bool> {
        let Some(at) = roll.teams[team].whereabouts.point() else { return Ok(false) };
        if let Some(is_pinned) = line.and_then(|line| line.pinned) {
            return Ok(is_pinned);
        }
        let together = self.board.command.together.0;
        let group = self.board.armies[side].sections[team].filter(|mate| {
            roll.teams[mate].whereabouts.point().is_some_and(|other| other.is_within(together, at))
        });
        let leaders =
            |mate: Team| roll.leaders.iter().filter(|leader| leader.station == Station::With(mate)).count();
        let figures = group.sum(|mate| i32::from(roll.teams[mate].men) + leaders(mate) as i32);
        let shock = group.sum(|mate| roll.teams[mate].shock.into());
        if let Some(line) = line.filter(|_| shock >= 2 * figures) {
            let cause =
                format!("{shock} shock breaks {figures} figures, and broken teams rout as the turn ends");
            return Err(line.place.error(cause).help("give it `steps = 0`, or less `shock`"));
        }
        Ok(shock > figures)
    }

    fn have_room(&self, rolls: &[Roll; 2], lines: &Lines) -> Result<()> {
        let armies = &self.board.armies;
        let line = |side: Side, team: Team| lines[armies[side].unit(team)].as_ref();
        let spot = |side: Side, team: Team| {
            let entry = &rolls[side].teams[team];
            let is_excused = line(side, team).is_some_and(|line| line.anyway == Some(true));
            let at = entry.whereabouts.point().filter(|_| !is_excused)?;
            Some(Spot { at, is_afloat: entry.boat == Some(Boat::Afloat) })
        };
        let teams =
            Side::BOTH.into_iter().flat_map(|side| armies[side].all.iter().map(move |team| (side, team)));
        let faults = teams.filter_map(|(side, team)| {
            let place = &line(side, team)?.at.as_ref()?.place;
            let error = place.error(objection(self.board, side, team, spot)?);
            Some(Err::<(), _>(error.help("move it, or add `anyway = true` if it does stand there")))
        });
        Diagnostics::gather(faults).map(drop)
    }

    /// Before the first turn all stand as at set-up. A junior leader is taken to be with his section.
    fn warn_of_unlisted(&mut self, lines: &Lines) {
        let units = self.board.armies.iter().flat_map(|army| {
            let seniors = army.seniors.iter().filter_map(|senior| army.leaders[senior].unit);
            army.all.iter().map(|team| army.unit(team)).chain(seniors)
        });
        let left_out = units.filter(|&unit| **self.turn > 0 && lines[unit].is_none());
        self.faults.warn_of(unlisted(self.layout, self.turn, left_out));
    }
}
