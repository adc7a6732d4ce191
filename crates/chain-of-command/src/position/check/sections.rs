//! Checks the lines of one section's teams, or of one vehicle.

use super::keys::{Kind, require_fitting, require_off_table};
use super::units::Lines;
use super::{Checker, figure};
use crate::board::{ATTACKER, DEFENDER, Team};
use crate::position::spec::{Boat, UnitLine};
use crate::position::{TeamEntry, Whereabouts};
use crate::state::Markers;
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::plane::Point;
use sandtable_input::{At, Figures, Name, Place, Result};

/// What the teams of a section have in common. Any of their lines may give it.
fn shared<'l, T: PartialEq>(
    lines: &[&'l At<UnitLine>],
    key: impl Fn(&'l UnitLine) -> &'l Option<At<T>>,
) -> Result<Option<&'l At<T>>> {
    let mut stated = lines.iter().filter_map(|line| key(&line.value).as_ref());
    let first = stated.next();
    match stated.find(|other| first.is_some_and(|first| first.value != other.value)) {
        Some(other) => Err(other.place.error("another team of this section says otherwise")),
        None => Ok(first),
    }
}

/// Fails unless those of a section's teams that are not lost could be where they are at one time.
fn require_together(entries: &[TeamEntry], place: &Place) -> Result<()> {
    let all = || entries.iter().map(|entry| entry.whereabouts);
    let waiting = all().filter(|&whereabouts| whereabouts == Whereabouts::Reserve).count();
    let cause = "a section's teams come on together, so either all are in reserve or none is";
    place.require(waiting == 0 || waiting == entries.len(), cause)?;
    let gone = all().find(|whereabouts| matches!(whereabouts, Whereabouts::Left(_)));
    let is_whole = gone.is_none_or(|gone| all().all(|other| other == gone || other == Whereabouts::Lost));
    place.require(is_whole, "a section's teams leave together, by one exit")
}

impl Checker<'_> {
    /// An entry for each team of the section that starts with `first`.
    pub(super) fn section(&self, side: Side, first: Team, lines: &Lines) -> Result<Vec<TeamEntry>> {
        let army = &self.board.armies[side];
        let section = army.sections[first];
        let line = |team: Team| lines[army.unit(team)].as_ref();
        let listed: Vec<&At<UnitLine>> = section.iter().filter_map(line).collect();
        let place = listed.first().map_or(&self.turn.place, |line| &line.place);
        let boat = shared(&listed, |line| &line.boat)?;
        let is_afloat = boat.is_some_and(|boat| **boat == Boat::Afloat);
        let stated = section.iter().map(|team| line(team).map(|line| self.team(side, team, line, is_afloat)));
        let stated = Diagnostics::gather(stated.map(Option::transpose))?;
        let beside =
            stated.iter().flatten().map(|entry| entry.whereabouts).find(|&at| at != Whereabouts::Lost);
        let entries = section.iter().zip(stated);
        let mut entries: Vec<TeamEntry> =
            entries.map(|(team, entry)| entry.unwrap_or_else(|| self.afresh(side, team, beside))).collect();
        require_together(&entries, place)?;

        let may_return = army.recycled.has(first);
        let mut recycled = 0;
        if let Some(times) = shared(&listed, |line| &line.recycled)? {
            times
                .place
                .require(may_return || **times == 0, "this unit does not come back when it is lost")?;
            recycled = times.within(0, **self.turn)?;
        }
        if may_return && entries.iter().all(|entry| entry.whereabouts == Whereabouts::Lost) {
            recycled += 1;
            place.require(
                recycled <= **self.turn,
                "a squad that comes back is lost at most once in each turn played",
            )?;
            entries =
                section.iter().map(|team| self.afresh(side, team, Some(Whereabouts::Reserve))).collect();
        }

        if let Some(boat) = boat {
            self.require_crew(side, first, &entries, boat)?;
        }
        let issued = if army.squads.has(first) { self.board.fire.grenades.0 } else { 0 };
        let grenades = figure(shared(&listed, |line| &line.grenades)?, 0, issued, issued)?;
        let mut has_charge = army.teams[first].charge > 0;
        if let Some(charge) = shared(&listed, |line| &line.charge)? {
            charge.place.require(has_charge || !**charge, "this section is given no anti-tank charge")?;
            has_charge = **charge;
        }
        let whole = |(team, entry): (Team, TeamEntry)| TeamEntry {
            lost: u32::from(army.teams[team].men) * (u32::from(recycled) + 1) - u32::from(entry.men),
            boat: boat.map(|boat| **boat).filter(|_| entry.whereabouts.point().is_some()),
            grenades,
            has_charge,
            recycled,
            ..entry
        };
        Ok(section.iter().zip(entries).map(whole).collect())
    }

    /// A team at full strength, `beside` the rest of its section or else as at set-up.
    fn afresh(&self, side: Side, team: Team, beside: Option<Whereabouts>) -> TeamEntry {
        let info = &self.board.armies[side].teams[team];
        TeamEntry {
            whereabouts: beside.or(info.post.map(Whereabouts::At)).unwrap_or_default(),
            men: info.men,
            shock: if beside.is_none() { info.shock } else { 0 },
            ..TeamEntry::default()
        }
    }

    /// What a team's line says of that team alone.
    fn team(&self, side: Side, team: Team, line: &At<UnitLine>, is_afloat: bool) -> Result<TeamEntry> {
        let army = &self.board.armies[side];
        let info = &army.teams[team];
        let is_vehicle = army.vehicles.has(team);
        require_fitting(line, if is_vehicle { Kind::Vehicle } else { Kind::Men })?;
        let markers = Markers {
            by_eye: line.markers.map_or(0, |count| count.0),
            by_light: line.beam_markers.map_or(0, |count| count.0),
        };
        let is_unmarked = markers.by_eye + markers.by_light == 0;
        line.place.require(side == ATTACKER || is_unmarked, "only the first side's teams are spotted")?;
        let men = figure(line.steps.as_ref(), 0, info.men, info.men)?;
        let whereabouts = match (&line.at, &line.exit) {
            _ if men == 0 => Whereabouts::Lost,
            (Some(figures), _) if is_afloat => Whereabouts::At(self.board.ground.table.point(figures)?),
            (Some(figures), _) => Whereabouts::At(self.footing(figures)?),
            (_, Some(exit)) => Whereabouts::Left(self.exit(side, exit)?),
            _ if line.reserve == Some(true) => Whereabouts::Reserve,
            _ => Whereabouts::At(info.post.ok_or_else(|| {
                line.place
                    .error("this unit has no place")
                    .help("give it `at`, `reserve = true`, `exit` or `steps = 0`")
            })?),
        };
        let entry = TeamEntry { whereabouts, men, markers, ..TeamEntry::default() };
        let is_full = men == info.men;
        line.place
            .require(whereabouts != Whereabouts::Reserve || is_full, "a unit in reserve has all its steps")?;
        match whereabouts {
            Whereabouts::Lost => return Ok(entry),
            Whereabouts::Reserve | Whereabouts::Left(_) => return require_off_table(line).map(|()| entry),
            Whereabouts::At(_) => {}
        }
        let nerve = self.board.armour.nerve.of(army.quality).0;
        if let Some(shock) = line.shock.as_ref().filter(|_| is_vehicle) {
            shock
                .place
                .require(**shock <= nerve, format!("a crew bails out with more than {nerve} shock"))?;
        }
        Ok(TeamEntry {
            shock: line.shock.as_ref().map_or(0, |shock| **shock),
            facing: line.facing.as_ref().map(|step| self.direction(step)).transpose()?,
            covering: line.covering.as_ref().map(|aim| self.board.ground.table.point(aim)).transpose()?,
            damage: line.damage.iter().flatten().map(|harm| harm.damage()).collect(),
            ..entry
        })
    }

    fn exit(&self, side: Side, name: &Name) -> Result<usize> {
        let exit = name.among("exit", &self.board.ids.exits)?;
        name.place
            .require(self.board.stakes.scoring.exits[exit].side == side, "that is the other side's exit")?;
        Ok(exit)
    }

    /// Whether a boat can be at a point. One may lie against the far bank before it lands.
    fn is_water(&self, at: Point) -> bool {
        let banks = self.board.ground.river.as_ref().map(|river| river.banks);
        banks.is_some_and(|banks| banks[ATTACKER] < at.y && at.y <= banks[DEFENDER])
    }

    /// A step that is no longer than the table.
    fn direction(&self, figures: &Figures) -> Result<Point> {
        let lengths =
            At { value: figures.iter().map(|inches| inches.abs()).collect(), place: figures.place.clone() };
        let help = "`[0, 1]` faces north, and `[-1, 0]` west";
        let wrong = |_| figures.place.error("a facing is a short step east and north").help(help);
        let Point { x, y } = self.board.ground.table.point(&lengths).map_err(wrong)?;
        Ok(Point::new(x * figures[0].signum() as i32, y * figures[1].signum() as i32))
    }

    /// Fails unless a section could have its boat.
    fn require_crew(&self, side: Side, first: Team, entries: &[TeamEntry], boat: &At<Boat>) -> Result<()> {
        let army = &self.board.armies[side];
        let takes_boat = side == ATTACKER && army.sections[first].is_within(army.squads - army.guns);
        boat.place.require(takes_boat, "only the first side's squads have boats")?;
        let points: Vec<Point> = entries.iter().filter_map(|entry| entry.whereabouts.point()).collect();
        let spread = if **boat == Boat::Afloat { 0 } else { self.board.command.together.0 };
        let are_together = points.iter().all(|point| point.is_within(spread, points[0]));
        boat.place.require(are_together, "the teams of a squad that has a boat are in one place")?;
        let can_float = **boat == Boat::Carried || points.iter().all(|&point| self.is_water(point));
        boat.place.require(can_float, "this squad is afloat, and is not in the river")
    }
}
