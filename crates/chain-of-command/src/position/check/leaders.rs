//! Checks where the leaders are, once their teams are known.

use super::keys::{Kind, require_fitting};
use super::units::Lines;
use super::{Checker, figure};
use crate::board::{Leader, Team, Teams};
use crate::position::spec::UnitLine;
use crate::position::{LeaderEntry, Station, TeamEntry, Whereabouts};
use sandtable_core::Side;
use sandtable_input::{At, Name, Result};

/// With the first of his section's teams that is not lost. A senior leader has no section, and is in reserve.
fn usual_station(section: Teams, teams: &[TeamEntry]) -> Station {
    let whereabouts = |team: Team| teams[usize::from(team.0)].whereabouts;
    if section.iter().all(|team| whereabouts(team) == Whereabouts::Reserve) {
        return Station::Reserve;
    }
    section.iter().find(|&team| whereabouts(team) != Whereabouts::Lost).map_or(Station::Lost, Station::With)
}

impl Checker<'_> {
    pub(super) fn leader(
        &self,
        side: Side,
        leader: Leader,
        teams: &[TeamEntry],
        lines: &Lines,
    ) -> Result<LeaderEntry> {
        let army = &self.board.armies[side];
        let info = &army.leaders[leader];
        let usual = usual_station(info.section, teams);
        // A vehicle's commander has no line or step of his own.
        let line = lines[info.unit.unwrap_or_else(|| army.unit(info.section.lead()))].as_ref();
        let orders = figure(line.and_then(|line| line.orders.as_ref()), 1, info.orders, info.orders)?;
        if info.unit.is_none() {
            return Ok(LeaderEntry { station: usual, orders, lost: 0 });
        }
        let recycled = info.section.first().map_or(0, |first| teams[usize::from(first.0)].recycled);
        let mut station = line.map_or(Ok(usual), |line| self.station(side, leader, teams, line))?;
        if let Some(line) = line.filter(|_| info.section.any()) {
            // One who was lost with his squad has gone back to the reserve with it.
            if usual == Station::Reserve && station == Station::Lost && recycled > 0 {
                station = usual;
            }
            let waits_with_it = (station == Station::Reserve) == (usual == Station::Reserve);
            line.place.require(waits_with_it, "a junior leader comes on with his section")?;
        }
        Ok(LeaderEntry { station, orders, lost: u32::from(recycled) + u32::from(station == Station::Lost) })
    }

    fn station(
        &self,
        side: Side,
        leader: Leader,
        teams: &[TeamEntry],
        line: &At<UnitLine>,
    ) -> Result<Station> {
        let section = self.board.armies[side].leaders[leader].section;
        require_fitting(line, if section.any() { Kind::Junior } else { Kind::Senior })?;
        let steps = figure(line.steps.as_ref(), 0, 1, 1)?;
        let usual = usual_station(section, teams);
        match (&line.at, &line.with) {
            _ if steps == 0 => Ok(Station::Lost),
            (Some(figures), _) => self.footing(figures).map(Station::Alone),
            (_, Some(name)) => self.company(side, section, teams, name).map(Station::With),
            _ if line.reserve == Some(true) => Ok(Station::Reserve),
            _ if usual == Station::Lost => {
                Err(line.place.error("a junior leader is lost with his last team"))
            }
            _ if section.any() => Ok(usual),
            _ => Err(line
                .place
                .error("this leader has no place")
                .help("give him `at`, `with`, `reserve = true` or `steps = 0`")),
        }
    }

    /// The team that a leader is said to be with.
    fn company(&self, side: Side, section: Teams, teams: &[TeamEntry], name: &Name) -> Result<Team> {
        let army = &self.board.armies[side];
        let ids = army.all.iter().map(|team| &self.layout.units[army.unit(team)].label.id);
        let at = name.among("team of his side", ids)?;
        let team = Team(at as u8);
        name.place.require(!army.vehicles.has(team), "a leader on foot cannot be with a vehicle")?;
        name.place
            .require(section.is_empty() || section.has(team), "a junior leader stays with his own section")?;
        let has_come = matches!(teams[at].whereabouts, Whereabouts::At(_) | Whereabouts::Left(_));
        name.place.require(has_come, "that team is not on the table")?;
        Ok(team)
    }
}
