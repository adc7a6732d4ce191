//! The table `units`.

use super::{Checker, bounded, forbid};
use crate::board::{Footing, Force, Unit, nearest_on_leg};
use crate::position::spec::{ShelterWord, UnitEntry};
use crate::position::{CampPosition, Stand, UnitPosition};
use crate::spec::Exposure;
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::plane::Point;
use sandtable_input::position::{by_unit, unlisted};
use sandtable_input::{At, Keyed, Result};

/// In the order of the layout's units.
type Entries = [Option<At<UnitEntry>>];

impl Checker<'_> {
    pub(super) fn units(
        &self,
        table: Keyed<UnitEntry>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let entries = by_unit(self.layout, table, faults);
        let counters = self.board.armies.iter().map(|army| army.troops.count).sum();
        // At turn 0, a unit that is left out is simply set up.
        let missing = (0..counters).filter(|&number| self.turn > 0 && entries[number].is_none());
        faults.warn_of(unlisted(self.layout, self.stated_turn, missing));
        let misplaced =
            entries[counters..].iter().map(|entry| forbid(entry, "a battery is listed under `batteries`"));
        let misplaced = faults.keep_all(misplaced);
        let [first, second] = Side::BOTH.map(|side| {
            let units = self.board.armies[side].troops.all().iter();
            faults.keep_all(units.filter_map(|unit| {
                let entry = entries[self.board.number(side, unit)].as_ref()?;
                Some(self.unit(side, unit, entry, &entries))
            }))
        });
        camps[Side::First].units = first?;
        camps[Side::Second].units = second?;
        misplaced.map(drop)
    }

    fn force(&self, side: Side, unit: Unit) -> Option<&Force> {
        let troops = &self.board.armies[side].troops;
        troops.units[unit].force.map(|force| &troops.forces[force])
    }

    fn unit(&self, side: Side, unit: Unit, entry: &UnitEntry, entries: &Entries) -> Result<UnitPosition> {
        let army = &self.board.armies[side];
        let info = &army.troops.units[unit];
        let steps = self.steps(side, unit, entry)?;
        let stated_at = self.optional_point(&entry.at)?;
        let exit = self.exit(side, unit, entry, stated_at)?.filter(|_| steps > 0);
        let at = stated_at.or(exit.map(|exit| self.board.exits[exit].centre()));
        let goal = self.optional_point(&entry.sent_to)?;
        let force = self.force(side, unit);
        if force.is_some() {
            forbid(&entry.sent_to, "only an observer or a crew is sent anywhere: a force follows its route")?;
            forbid(&entry.ready, "only an observer or a crew has a post to make ready")?;
        }
        if force.is_none() || at.is_none() {
            forbid(&entry.leg, "only a unit of a force that is `at` some point has a `leg`")?;
            forbid(&entry.place, "only a unit of a force that is `at` some point has a `place`")?;
        }
        let stand = match (at, force) {
            (None, _) => None,
            (Some(at), None) => Some(Stand { footing: self.board.post(side, unit, at), leg: 1, place: 0 }),
            (Some(at), Some(force)) => Some(self.stand_in_force(side, unit, force, at, entry, entries)?),
        };
        let has_set_off = |at: Point| match force {
            Some(force) => force.route.len() > 1 && self.turn >= force.starts.max(1),
            None => !army.zone.holds(at),
        };
        let has_moved = entry.moved.is_some() || at.is_some_and(has_set_off);
        if info.armour.is_some() {
            forbid(&entry.shelter, "a vehicle has its armour, and no shelter")?;
        }
        let shelter = match entry.shelter.as_deref() {
            None => army.shelter(unit).filter(|_| !has_moved),
            Some(ShelterWord::None) => None,
            Some(ShelterWord::Foxholes) => Some(Exposure::Foxholes),
            Some(ShelterWord::Roofed) => Some(Exposure::Roofed),
        };
        let ready = bounded(&entry.ready, 0, self.turn + 1 + info.sets_up.max(info.takes_down))?;
        Ok(UnitPosition {
            unit,
            steps,
            exit,
            stand,
            shelter,
            is_down: entry.down.unwrap_or(false),
            is_hidden: entry.hidden.unwrap_or(steps > 0 && (!has_moved || army.troops.observers.has(unit))),
            step: entry.moved.map(|[east, north]| Point::new(east.0, north.0)),
            goal,
            posted: ready.unwrap_or(if goal.is_some() { 0 } else { army.first_posted(unit) }),
        })
    }

    fn steps(&self, side: Side, unit: Unit, entry: &UnitEntry) -> Result<u8> {
        let info = &self.board.armies[side].troops.units[unit];
        let Some(steps) = &entry.steps else { return Ok(info.starts_with) };
        let too_many =
            format!("{} is more steps than the {} that this unit began with", steps.value, info.starts_with);
        steps.place.require(steps.value <= info.starts_with, too_many)?;
        if (1..=info.breaks_at).contains(&steps.value) {
            let cause = format!("this unit leaves the field once it is down to {}", info.breaks_at);
            return Err(steps.place.error(cause).help("give it `steps = 0`"));
        }
        Ok(steps.value)
    }

    fn exit(&self, side: Side, unit: Unit, entry: &UnitEntry, at: Option<Point>) -> Result<Option<usize>> {
        let Some(name) = &entry.exit else { return Ok(None) };
        let exit = name.among("exit", &self.board.exit_ids)?;
        let area = self.board.exits[exit];
        name.place.require(self.board.scoring.exits[exit].side == side, "this exit is the other side's")?;
        name.place.require(self.force(side, unit).is_some(), "only a unit of a force leaves by an exit")?;
        let at = at.unwrap_or(area.centre());
        name.place.require(area.holds(at), "the point that the unit is `at` is not in this exit")?;
        let mut earlier = self.board.scoring.exits.iter().zip(&self.board.exits).take(exit);
        let is_taken_first = earlier.any(|(other, area)| other.side == side && area.holds(at));
        let overlap =
            "an earlier exit overlaps this one, so the unit must be `at` a point that is in this one alone";
        name.place.require(!is_taken_first, overlap)?;
        Ok(Some(exit))
    }

    fn stand_in_force(
        &self,
        side: Side,
        unit: Unit,
        force: &Force,
        at: Point,
        entry: &UnitEntry,
        entries: &Entries,
    ) -> Result<Stand> {
        let army = &self.board.armies[side];
        let place = bounded(&entry.place, 1, force.places)?;
        let place = place.map_or_else(|| self.place_in_line(side, unit, force, entries), |place| place - 1);
        let leg = bounded(&entry.leg, 1, force.route.len() as u8)?;
        let leg = leg.unwrap_or_else(|| self.nearest_leg(force, self.board.offset(side, force, place), at));
        let station = army.stations.on_march(unit, place, leg, at).unwrap_or_default();
        Ok(Stand {
            footing: Footing { station, ..Footing::new(self.board, &army.troops.units[unit], at) },
            leg,
            place,
        })
    }

    /// The units of a force that are at some point take the middle of its line, in their order from left to right.
    fn place_in_line(&self, side: Side, unit: Unit, force: &Force, entries: &Entries) -> u8 {
        let to_right = self.board.armies[side].facing.turned(Point::new(1, 0));
        let rank = |fellow: Unit| {
            let entry = entries[self.board.number(side, fellow)].as_ref()?;
            Some((self.point(entry.at.as_ref()?).ok()?.dot(to_right), fellow.0))
        };
        let ranks: Vec<_> = force.units.iter().filter_map(rank).collect();
        let to_left = ranks.iter().filter(|&&other| Some(other) < rank(unit)).count();
        ((usize::from(force.places) - ranks.len()) / 2 + to_left) as u8
    }

    /// A unit that is nearest to the end of a leg has finished it.
    fn nearest_leg(&self, force: &Force, offset: Point, at: Point) -> u8 {
        let legs = (1u8..).zip(force.route.windows(2)).map(|(leg, ends)| {
            let end = self.board.in_line(offset, ends[1]);
            let nearest = nearest_on_leg(self.board.in_line(offset, ends[0]), end, at);
            (nearest.squared(at), leg + u8::from(nearest == end))
        });
        legs.min().map_or(1, |(_, leg)| leg)
    }
}
