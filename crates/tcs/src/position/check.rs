//! The check of a position, part by part, with the markers and stocks. Each part is laid out on a state as it passes.

use super::spec::{PositionSpec, SideEntry};
use super::{ForcePast, Past, Position};
use crate::board::{Board, Targets};
use crate::spec::{Keyed, Name};
use crate::state::{Marks, State};
use sandtable_core::{Diagnostics, Layout, Side};
use sandtable_input::position::{by_unit, holders};
use sandtable_input::{At, Result};

pub struct Checker<'a> {
    pub board: &'a Board,
    pub layout: &'a Layout,
    pub turn: &'a At<u16>,
    pub position: Position,
}

/// It gives `None` if `faults` has any.
pub fn position(
    board: &Board,
    layout: &Layout,
    turn: &At<u16>,
    mut spec: PositionSpec,
    faults: &mut Diagnostics,
) -> Option<Position> {
    let mut checker = Checker::new(board, layout, turn);
    let entries = by_unit(layout, std::mem::take(&mut spec.units), faults);
    let holders = holders(layout, &spec.objectives, faults);
    checker.lay_markers(&spec, faults);
    faults.keep_all(spec.morale.iter().map(|entry| checker.set_morale(entry)));
    faults.keep_all(spec.long_guns.iter().map(|entry| checker.set_long_shots(entry)));
    checker.stock_up(&spec.sides, faults);
    if let Some(name) = &spec.weather {
        let kind = name.among("weather", board.schedule.weather.iter().map(|weather| &weather.id));
        checker.position.weather = faults.keep(kind).map(|kind| kind as u8);
    }
    let sheets = faults.keep_all(spec.sheets.values().map(|sheet| checker.file_sheet(sheet)));
    // The orders of a force whose sheet has a fault would only repeat it.
    let forces =
        sheets.and_then(|_| faults.keep_all(spec.forces.iter().map(|entry| checker.give_orders(entry))));
    let holders = holders?;
    forces?;
    checker.place_units(&entries, &holders, faults)?;
    faults.keep_all(Side::BOTH.map(|side| checker.check_sheet_limit(side, &spec.sheets)));
    checker.man_towers(&spec.towers, faults);
    checker.settle_score(&spec, &holders, faults);
    faults.faults().is_empty().then_some(checker.position)
}

/// The key of a table's entry, with the entry's place.
pub fn key<T>(id: &str, entry: &At<T>) -> Name {
    At { value: id.to_owned(), place: entry.place.clone() }
}

impl<'a> Checker<'a> {
    fn new(board: &'a Board, layout: &'a Layout, turn: &'a At<u16>) -> Checker<'a> {
        let mut state = State::new(board);
        state.open.taken_up = Some(**turn);
        let forces = board.roster.forces.iter();
        let position = Position {
            turn: **turn,
            state,
            pasts: vec![Past::default(); board.roster.counters.len()],
            forces: forces
                .map(|force| ForcePast { least_ready: force.ready_die_plus.map(|_| 0), lost_on_sheet: 0 })
                .collect(),
            weather: None,
            long_shots: vec![None; board.long_guns.len()],
        };
        Checker { board, layout, turn, position }
    }

    pub fn side(&self, name: &Name) -> Result<Side> {
        Ok(Side::BOTH[name.among("side", self.board.armies.iter().map(|army| &army.id))?])
    }

    pub fn formation(&self, name: &Name) -> Result<usize> {
        name.among("formation", self.board.roster.formations.iter().map(|formation| &formation.id))
    }

    pub fn force(&self, name: &Name) -> Result<u16> {
        Ok(name.among("force", self.board.roster.forces.iter().map(|force| &force.id))? as u16)
    }

    fn lay_markers(&mut self, spec: &PositionSpec, faults: &mut Diagnostics) {
        let board = self.board;
        if let Some(mines) = &spec.mines {
            self.position.state.staffs.iter_mut().for_each(|staff| staff.minefields = 0);
            faults.keep_all(mines.iter().map(|hex| self.lay_mines(hex)));
        } else {
            let open = &mut self.position.state.open;
            for &cell in board.printed_mines.iter().flatten() {
                open.contents[cell.index()].marks |= Marks::MINED;
                open.mines.push((cell, 0));
            }
        }
        let open = &mut self.position.state.open;
        faults.keep_all(spec.breaching.iter().map(|(hex, actions)| {
            let cell = board.terrain.cell(&key(hex, actions))?;
            let minefield = open.mines.iter_mut().find(|(mined, _)| *mined == cell);
            let (_, work) =
                minefield.ok_or_else(|| actions.place.error(format!("`mines` has no minefield at {hex}")))?;
            *work = actions.within(0, board.charts.mines.breach_actions.saturating_sub(1))?;
            Ok(())
        }));
        faults.keep_all(spec.smoke.iter().map(|(hex, turns)| {
            let cell = board.terrain.cell(&key(hex, turns))?;
            open.contents[cell.index()].smoke = turns.within(1, board.artillery.smoke_turns.max(1))?;
            open.mark(cell, Marks::SMOKE);
            open.smoke.insert(cell);
            Ok(())
        }));
    }

    fn lay_mines(&mut self, hex: &Name) -> Result<()> {
        let cell = self.board.terrain.cell(hex)?;
        let open = &mut self.position.state.open;
        hex.place.require(!open.marks(cell).contains(Marks::MINED), "this hex is mined twice")?;
        open.contents[cell.index()].marks |= Marks::MINED;
        open.mines.push((cell, 0));
        Ok(())
    }

    fn set_morale(&mut self, (id, morale): (&String, &At<u8>)) -> Result<()> {
        let formation = self.formation(&key(id, morale))?;
        self.position.state.open.battalion_morale[formation] = **morale;
        Ok(())
    }

    fn set_long_shots(&mut self, (id, shots): (&String, &At<u8>)) -> Result<()> {
        let gun = key(id, shots).among("long gun", self.board.long_guns.iter().map(|gun| &gun.id))?;
        let listed = &self.board.long_guns[gun];
        shots.place.require(listed.once_an_hour, "these guns have new shots in every turn")?;
        self.position.long_shots[gun] = Some(shots.within(0, listed.most_shots() as u8)?);
        Ok(())
    }

    /// A side has had the deliveries that were due, and has fired what it no longer has.
    fn stock_up(&mut self, sides: &Keyed<SideEntry>, faults: &mut Diagnostics) {
        for side in Side::BOTH {
            let army = &self.board.armies[side];
            for (_, rounds) in army.resupply.iter().filter(|(due, _)| *due <= **self.turn) {
                let stocks = self.position.state.staffs[side].ammunition.iter_mut().flatten();
                stocks.zip(rounds.iter().flatten()).for_each(|(stock, more)| *stock += more);
            }
        }
        faults.keep_all(sides.iter().map(|entry| self.set_stocks(entry)));
    }

    fn set_stocks(&mut self, (id, entry): (&String, &At<SideEntry>)) -> Result<()> {
        let side = self.side(&key(id, entry))?;
        let State { open, staffs, .. } = &mut self.position.state;
        for (name, rounds) in &entry.ammunition {
            let calibre = key(name, rounds).among("calibre", self.board.artillery.calibres.keys())?;
            for (stock, left) in
                staffs[side].ammunition[calibre].iter_mut().zip([&rounds.he, &rounds.smoke, &rounds.illum])
            {
                let Some(left) = left else { continue };
                left.place.require(
                    **left <= *stock,
                    format!("the side has been given only {stock} of these rounds by then"),
                )?;
                open.totals.rounds[side] += u32::from(*stock - **left);
                *stock = **left;
            }
        }
        if let Some(sheets) = &entry.new_sheets {
            let forces = self.board.roster.forces_of(side).count() as u32;
            open.totals.sheets[side] = sheets.within(0, forces * u32::from(**self.turn))?;
        }
        Ok(())
    }

    /// 1.5f: troops in a tower's hex have put their own team in it.
    fn man_towers(&mut self, stated: &Keyed<Name>, faults: &mut Diagnostics) {
        let board = self.board;
        let open = &self.position.state.open;
        let troops_in = |cell| {
            let mut counters = open.stack(cell).map(|(id, _)| board.counter(id));
            counters.find(|counter| counter.target == Targets::TROOPS).map(|counter| counter.side)
        };
        let troops: Vec<Option<Side>> = board.towers.iter().map(|tower| troops_in(tower.cell)).collect();
        let stated = faults.keep_all(stated.iter().map(|(id, name)| {
            let tower = key(id, name).among("tower", board.towers.iter().map(|tower| &tower.id))?;
            let side = self.side(name)?;
            name.place
                .require(troops[tower] != Some(side.enemy()), "the enemy's troops are in the tower's hex")?;
            Ok((tower, side))
        }));
        let taken = troops.iter().enumerate().filter_map(|(tower, &side)| Some((tower, side?)));
        for (tower, side) in taken.chain(stated.into_iter().flatten()) {
            self.position.state.open.towers[tower].0 = side;
        }
    }
}
