//! A game written down as a position, with both sides' op sheets.

use super::spec::{
    DutyWord, ForceEntry, PositionSpec, RoundsLeft, ScoreEntry, SheetEntry, SideEntry, UnitEntry, UnitWord,
};
use crate::board::{Board, Start, UnitId};
use crate::spec::{Keyed, Name};
use crate::staff::{Duty, OpSheet, Stage};
use crate::state::{Stack, State, Status};
use sandtable_core::{Layout, Outcome, Side};
use sandtable_geometry::hex::{Bounds, Cell};
use sandtable_input::At;
use sandtable_input::position::holders_table;

pub struct Writer<'a> {
    pub board: &'a Board,
    pub layout: &'a Layout,
    pub state: &'a State,
    pub outcome: &'a Outcome,
}

fn table<T>(entries: impl IntoIterator<Item = (String, T)>) -> Keyed<T> {
    entries.into_iter().map(|(key, value)| (key, value.into())).collect()
}

fn name(id: &str) -> Name {
    id.to_owned().into()
}

/// A figure that needs no key where it is 0.
fn unless_zero<T: Default + PartialEq>(value: T) -> Option<At<T>> {
    (value != T::default()).then(|| value.into())
}

impl Writer<'_> {
    pub fn position(&self) -> PositionSpec {
        let Writer { board, layout, state, .. } = *self;
        let open = &state.open;
        let side_name = |side: Side| name(&board.armies[side].id);
        let units = (0..).map(UnitId).zip(&layout.units[..open.units.len()]);
        let orders = self.orders_of_placing();
        let objective_hexes = board.victory.objectives.iter().flat_map(|objective| &objective.cells);
        let empty_hexes = objective_hexes.filter(|&&cell| open.is_empty(cell));
        let smoked = board.grid().cells().filter(|cell| open.contents[cell.index()].smoke > 0);
        let worked_on = open.mines.iter().filter(|&&(_, work)| work > 0);
        let hourly = board.long_guns.iter().enumerate().filter(|(_, gun)| gun.once_an_hour && open.turn > 0);
        PositionSpec {
            weather: (open.turn > 0).then(|| name(&board.schedule.weather[usize::from(state.weather)].id)),
            mines: Some(open.mines.iter().map(|&(cell, _)| self.hex(cell)).collect()),
            units: table(
                units.filter_map(|(id, unit)| {
                    Some((unit.label.id.clone(), self.unit(id, orders[id.index()])?))
                }),
            ),
            objectives: holders_table(layout, |objective| open.score.holder(objective)),
            last_in: table(empty_hexes.filter_map(|&cell| {
                Some((board.terrain.name(cell), side_name(open.control[cell.index()]?)))
            })),
            sides: table(Side::BOTH.map(|side| (board.armies[side].id.clone(), self.side(side)))),
            morale: table(
                board
                    .roster
                    .formations
                    .iter()
                    .map(|formation| formation.id.clone())
                    .zip(open.battalion_morale.clone()),
            ),
            smoke: table(smoked.map(|cell| (board.terrain.name(cell), open.contents[cell.index()].smoke))),
            breaching: table(worked_on.map(|&(cell, work)| (board.terrain.name(cell), work))),
            towers: table(
                board
                    .towers
                    .iter()
                    .zip(open.towers)
                    .map(|(tower, (side, _))| (tower.id.clone(), side_name(side))),
            ),
            long_guns: table(hourly.map(|(at, gun)| (gun.id.clone(), state.staffs[gun.side].long_shots[at]))),
            score: self.score(),
            sheets: table(Side::BOTH.into_iter().flat_map(|side| self.sheets(side))),
            forces: table(
                (0..).zip(&board.roster.forces).map(|(force, listed)| (listed.id.clone(), self.force(force))),
            ),
        }
    }

    fn hex(&self, cell: Cell) -> Name {
        self.board.terrain.name(cell).into()
    }

    fn place(&self, place: u16) -> Name {
        name(&self.board.place(place).id)
    }

    /// There is no line for a unit that is not in the game or is not yet due, so the position fits other arrivals.
    fn unit(&self, id: UnitId, order: Option<u16>) -> Option<UnitEntry> {
        let open = &self.state.open;
        let unit = open.unit(id);
        let posting = &self.board.roster.postings[id.index()];
        let force = self.board.force_of(id);
        let left = posting.steps - self.outcome.units[id.index()].lost as u8;
        let entry = UnitEntry { steps: Some(left.into()), ..UnitEntry::default() };
        if unit.on_map() {
            let defends = matches!(self.state.view(self.board, force.side).task_of(id).duty, Duty::Area(_));
            Some(UnitEntry {
                at: Some(self.hex(unit.cell)),
                state: words(unit.status),
                left_area: (defends && unit.is(Status::UNASSIGNED)).then(|| open.left_in[id.index()].into()),
                order,
                ..entry
            })
        } else if id.0 - force.units.start >= open.ready[usize::from(self.board.counter(id).force)] {
            None
        } else if unit.steps > 0 {
            let is_due = open.turn >= force.arrives.max(1) || left < posting.steps;
            (posting.start == Start::Enters && is_due).then_some(entry)
        } else {
            Some(UnitEntry { state: (left > 0).then_some(UnitWord::Exited).into_iter().collect(), ..entry })
        }
    }

    /// By unit: when to put it down, so that the hexes and the stacks come to be in the order that they now have.
    fn orders_of_placing(&self) -> Vec<Option<u16>> {
        let open = &self.state.open;
        let mut orders = vec![None; open.units.len()];
        for hexes in &open.occupied {
            let from_the_bottom =
                |cell| open.stack(cell).map(|(id, _)| id).collect::<Stack>().into_iter().rev();
            for (order, id) in (1..).zip(hexes.iter().flat_map(from_the_bottom)) {
                orders[id.index()] = Some(order);
            }
        }
        orders
    }

    fn side(&self, side: Side) -> SideEntry {
        let army = &self.board.armies[side];
        let calibres = self.board.artillery.calibres.keys().zip(&self.state.staffs[side].ammunition);
        let stocks = calibres.enumerate().filter_map(|(calibre, (id, left))| {
            let [he, smoke, illum] =
                [0, 1, 2].map(|stock| (army.rounds(calibre, stock) > 0).then(|| left[stock].into()));
            (he.is_some() || smoke.is_some() || illum.is_some())
                .then(|| (id.clone(), RoundsLeft { he, smoke, illum }))
        });
        SideEntry { ammunition: table(stocks), new_sheets: unless_zero(self.state.open.totals.sheets[side]) }
    }

    fn score(&self) -> ScoreEntry {
        let scoring = &self.board.scoring;
        let totals = &self.state.open.totals;
        let used = scoring.extras.iter().filter(|extra| totals.extras >> extra.bit & 1 != 0);
        ScoreEntry {
            turn_vp: unless_zero(self.state.open.score.by_turn),
            exit: scoring.exit.as_ref().map(|_| totals.exited.into()),
            friendly_fire: totals.friendly_fire.then_some(true),
            options_used: used.map(|extra| name(&extra.id)).collect(),
            assaults: Some(totals.assaults.into()),
        }
    }

    fn sheets(&self, side: Side) -> Vec<(String, SheetEntry)> {
        let mut next = 0;
        let entry = |(at, (slot, sheet)): (usize, (u16, &OpSheet))| {
            let follows = std::mem::replace(&mut next, slot + 1) == slot;
            let key = format!("{}_{}", self.board.armies[side].id, at + 1);
            (key, SheetEntry { slot: (!follows).then(|| slot.into()), ..self.sheet(side, sheet) })
        };
        self.state.staffs[side].live_sheets().enumerate().map(entry).collect()
    }

    fn sheet(&self, side: Side, sheet: &OpSheet) -> SheetEntry {
        let force = |force: u16| name(&self.board.force(force).id);
        let is_draft = sheet.stage == Stage::Drafted;
        SheetEntry {
            forces: sheet.forces.iter().copied().map(force).collect(),
            mission: sheet.kind,
            route: sheet.route.iter().map(|&place| self.place(place)).collect(),
            passed: unless_zero(sheet.leg),
            reserves: self.state.staffs[side].reserves_of(sheet).map(force).collect(),
            fails_at: (sheet.fails_at < 100).then(|| sheet.fails_at.into()),
            rally: sheet.rally.map(|cell| self.hex(cell)),
            weighted_turns: is_draft.then_some(sheet.weighted_turns),
            since: unless_zero(sheet.rolled).filter(|_| !is_draft),
            exited: unless_zero(sheet.exited),
            slot: None,
        }
    }

    fn force(&self, force: u16) -> ForceEntry {
        let open = &self.state.open;
        let listed = self.board.force(force);
        let task = self.state.staffs[listed.side].task(force);
        let duty = match task.duty {
            Duty::Unordered => Some(DutyWord::Unordered),
            Duty::Area(_) => Some(DutyWord::Defends),
            Duty::Unassigned => Some(DutyWord::Unassigned),
            Duty::Reserve => task.sheet.is_none().then_some(DutyWord::Reserve),
            Duty::Sheet(_) => None,
        };
        let has_ground = matches!(task.duty, Duty::Sheet(_) | Duty::Unassigned);
        let lost = task.sheet.map(|_| (task.steps_then - open.strength[usize::from(force)]) as u16);
        let battalion = listed
            .units()
            .next()
            .map(|id| open.unit(id).battalion)
            .filter(|&other| other != listed.battalion);
        ForceEntry {
            duty: duty.map(At::from),
            place: task
                .place
                .filter(|_| duty.is_some() || task.duty == Duty::Reserve)
                .map(|place| self.place(place)),
            ground: if has_ground { self.corners(task.ground) } else { Vec::new() },
            began: if task.sheet.is_some() { self.corners(task.rally) } else { Vec::new() },
            lost: lost.filter(|&steps| steps > 0),
            engaged: task.engaged.then_some(true),
            battalion: battalion.map(|other| name(&self.board.roster.formations[usize::from(other)].id)),
            ready: listed.ready_die_plus.map(|_| open.ready[usize::from(force)].into()),
        }
    }

    /// A few hexes that span some bounds, which were themselves made of hexes in play.
    fn corners(&self, bounds: Bounds) -> Vec<Name> {
        let grid = self.board.grid();
        let mut spanned = Bounds::EMPTY;
        let mut cells = Vec::new();
        for cell in grid.cells().filter(|&cell| bounds.excess(grid.hex(cell)) == 0) {
            if spanned.excess(grid.hex(cell)) > 0 {
                spanned.include(grid.hex(cell));
                cells.push(cell);
            }
        }
        for at in (0..cells.len()).rev() {
            let mut rest = Bounds::EMPTY;
            cells[..at].iter().chain(&cells[at + 1..]).for_each(|&cell| rest.include(grid.hex(cell)));
            if rest == spanned {
                cells.remove(at);
            }
        }
        cells.into_iter().map(|cell| self.hex(cell)).collect()
    }
}

fn words(status: Status) -> Vec<UnitWord> {
    let first = |words: &[UnitWord]| words.iter().copied().find(|word| status.contains(word.status()));
    let posture = first(&[UnitWord::Moving, UnitWord::DugInLate, UnitWord::DugIn]);
    posture.into_iter().chain(first(&[UnitWord::Paralyzed, UnitWord::Suppressed])).collect()
}
