//! The check of a position's units, which puts each in its hex.

use super::Past;
use super::check::Checker;
use super::spec::{UnitEntry, UnitWord};
use crate::board::{Condition, Means, PROHIBITED, Start, UnitId};
use crate::spec::Name;
use crate::staff::Duty;
use crate::state::{Marks, Status};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::{Cell, Dir};
use sandtable_input::position::unlisted;
use sandtable_input::{At, Result};

/// The holders that a position states, each with the number of its objective.
pub type Holders = [(usize, Option<Side>)];

impl UnitWord {
    pub fn status(self) -> Status {
        match self {
            UnitWord::Moving => Status::MOVING,
            UnitWord::DugIn => Status::DUG_IN,
            UnitWord::DugInLate => Status::DUG_IN | Status::SHALLOW,
            UnitWord::Suppressed => Status::SHAKEN,
            UnitWord::Paralyzed => Status::SHAKEN | Status::PARALYZED,
            UnitWord::Exited => Status::empty(),
        }
    }
}

impl Checker<'_> {
    /// `entries` are in the order of the layout's units. The forces have had their orders.
    pub fn place_units(
        &mut self,
        entries: &[Option<At<UnitEntry>>],
        holders: &Holders,
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let board = self.board;
        let (counters, guns) = entries.split_at(board.roster.counters.len());
        let off_map = "guns off the map have no line here: give their rounds under `sides`";
        faults.keep_all(guns.iter().flatten().map(|entry| entry.place.require(false, off_map)));
        let numbered = || (0..).map(UnitId).zip(counters);
        let mut listed: Vec<_> = numbered().filter_map(|(id, entry)| Some((id, entry.as_ref()?))).collect();
        listed.sort_by_key(|(_, entry)| entry.order);
        faults.keep_all(listed.into_iter().map(|(id, entry)| self.place_unit(id, entry)))?;
        let left_out = numbered().filter(|(id, entry)| entry.is_none() && self.is_due(*id));
        let left_out: Vec<UnitId> = left_out.map(|(id, _)| id).collect();
        faults.warn_of(unlisted(self.layout, self.turn, left_out.iter().map(|id| id.index())));
        faults.keep_all(left_out.into_iter().map(|id| self.place_as_printed(id, holders))).map(drop)
    }

    /// Whether a unit is in the game, and has had its time to come onto the map.
    fn is_due(&self, id: UnitId) -> bool {
        let enters = self.board.roster.postings[id.index()].start == Start::Enters;
        self.position.state.open.unit(id).steps > 0
            && (!enters || **self.turn >= self.board.force_of(id).arrives.max(1))
    }

    fn place_unit(&mut self, id: UnitId, entry: &At<UnitEntry>) -> Result<()> {
        let posting = &self.board.roster.postings[id.index()];
        let steps = entry.steps.as_ref().map_or(posting.steps, |steps| **steps);
        let place = &entry.place;
        place.require(
            self.position.state.open.unit(id).steps > 0,
            "this unit is not among those of its force that are `ready`",
        )?;
        place.require(
            steps <= posting.steps,
            format!("this unit has at most {} steps, not {steps}", posting.steps),
        )?;
        let has_exited = entry.state.contains(&UnitWord::Exited);
        self.count_steps(id, steps, has_exited);
        if has_exited {
            let has_exit = self.board.scoring.exit.is_some() && self.board.counter(id).side == Side::First;
            place.require(has_exit, "this side has no exit")?;
            return place
                .require(entry.at.is_none() && steps > 0, "a unit that has exited has steps, and no hex");
        }
        match &entry.at {
            // The hex of a lost unit is no matter, so its line needs no more change than `steps = 0`.
            _ if steps == 0 => Ok(()),
            Some(hex) => {
                let cell = self.hex_for(id, hex)?;
                let status = self.status(id, entry)?;
                self.put(id, cell, status);
                Ok(())
            }
            None if posting.start == Start::Enters => place.require(
                entry.state.is_empty() && entry.left_area.is_none(),
                "give a unit that has a state its hex",
            ),
            None => {
                Err(place.error("this unit has no hex").help("give it `at`, or `steps = 0` if it is lost"))
            }
        }
    }

    fn count_steps(&mut self, id: UnitId, steps: u8, has_exited: bool) {
        let force = usize::from(self.board.counter(id).force);
        let open = &mut self.position.state.open;
        let had = open.unit(id).steps;
        let in_play = if has_exited { 0 } else { steps };
        open.unit_mut(id).steps = in_play;
        open.strength[force] -= u32::from(had - in_play);
        self.position.pasts[id.index()] = Past { lost: had - steps, has_exited };
        if let Some(least) = &mut self.position.forces[force].least_ready {
            *least = (id.0 + 1 - self.board.force_of(id).units.start).max(*least);
        }
    }

    fn status(&mut self, id: UnitId, entry: &At<UnitEntry>) -> Result<Status> {
        let counter = self.board.counter(id);
        let mut status = entry.state.iter().fold(Status::empty(), |status, word| status | word.status());
        let is_down = status.intersects(Status::DUG_IN | Status::SHAKEN);
        entry.place.require(
            !is_down || !counter.class.is_vehicle(),
            "a vehicle cannot be dug in, suppressed or paralyzed",
        )?;
        entry.place.require(
            !is_down || !status.contains(Status::MOVING),
            "a unit in Move Mode cannot be dug in, suppressed or paralyzed",
        )?;
        if let Some(turn) = &entry.left_area {
            let task = self.position.state.staffs[counter.side].task(counter.force);
            let defends = if task.is_given {
                matches!(task.duty, Duty::Area(_))
            } else {
                !self.board.force_of(id).areas.is_empty()
            };
            turn.place.require(defends, "its force has no defence area")?;
            self.position.state.open.left_in[id.index()] = turn.within(0, **self.turn)?;
            status |= Status::UNASSIGNED;
        }
        Ok(status)
    }

    fn hex_for(&self, id: UnitId, hex: &Name) -> Result<Cell> {
        let cell = self.board.terrain.cell(hex)?;
        self.obstacle(id, cell).map_or(Ok(cell), |why| Err(hex.place.error(format!("{} {why}", hex.value))))
    }

    /// Why a unit cannot be in a hex, if it cannot.
    fn obstacle(&self, id: UnitId, cell: Cell) -> Option<String> {
        let board = self.board;
        let state = &self.position.state;
        let side = board.counter(id).side;
        let ground = board.ground(cell);
        let enemy =
            state.open.stack(cell).map(|(other, _)| other).find(|&other| board.counter(other).side != side);
        if !ground.open_to(side) || ground.fatal_to(side) {
            Some("is behind the enemy's front line, or too near a zone to keep away from".to_owned())
        } else if !self.could_reach(id, cell) {
            Some("is impassable to this unit".to_owned())
        } else if let Some(enemy) = enemy {
            Some(format!("is also the hex of the enemy's {}", board.roster.postings[enemy.index()].name))
        } else {
            (!state.view(board, side).has_room(id, cell))
                .then(|| "would be over the stacking limit".to_owned())
        }
    }

    /// Whether a unit could start in a hex, or step into it from any side. A gun may be towed.
    fn could_reach(&self, id: UnitId, cell: Cell) -> bool {
        let board = self.board;
        let counter = board.counter(id);
        let ways: &[Means] = match counter.class {
            class if class.is_vehicle() => &[counter.traction],
            class if class.is_gun() => &[Means::Foot, Means::FootOnRoad, Means::Track, Means::Wheel],
            _ => &[Means::Foot, Means::FootOnRoad, counter.traction][..2 + usize::from(counter.drive > 0)],
        };
        let leads_in = |dir: Dir| {
            let from = board.ground(board.grid().step(cell, dir));
            ways.iter().any(|&means| from.cost(means, dir.opposite()) != PROHIBITED)
        };
        let may_start = match board.roster.postings[id.index()].start {
            Start::At(printed) => printed == cell,
            Start::Free | Start::Enters => board.force_of(id).zone.contains(cell),
        };
        may_start || Dir::ALL.into_iter().any(leads_in)
    }

    fn put(&mut self, id: UnitId, cell: Cell, status: Status) {
        let counter = self.board.counter(id);
        let open = &mut self.position.state.open;
        open.unit_mut(id).status = status;
        open.put(id, counter, cell);
        open.control[cell.index()] = Some(counter.side);
    }

    /// A unit that is left out goes to its printed hex, if it has one, or to the nearest that the position leaves it.
    fn place_as_printed(&mut self, id: UnitId, holders: &Holders) -> Result<()> {
        let board = self.board;
        let posting = &board.roster.postings[id.index()];
        let Start::At(printed) = posting.start else { return Ok(()) };
        let side = board.counter(id).side;
        let is_anothers = |cell: Cell| {
            let mut others = holders.iter().filter(|(_, holder)| *holder != Some(side));
            others.any(|&(objective, _)| board.victory.objectives[objective].cells.contains(&cell))
        };
        let is_free = |&cell: &Cell| {
            !self.position.state.open.marks(cell).contains(Marks::MINED)
                && !is_anothers(cell)
                && self.obstacle(id, cell).is_none()
        };
        let nearest =
            || board.grid().cells().filter(is_free).min_by_key(|&cell| board.grid().distance(printed, cell));
        let cell = Some(printed).filter(is_free).or_else(nearest);
        let cell = cell.ok_or_else(|| {
            self.turn.place.error(format!("the position leaves no hex for `{}`", posting.id))
        })?;
        let mut status = board.opening_status(id, posting.state == Condition::Moving);
        if cell != printed {
            status -= Status::DUG_IN;
        }
        self.put(id, cell, status);
        Ok(())
    }
}
