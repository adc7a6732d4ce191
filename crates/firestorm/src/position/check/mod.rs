//! Checks a position against its scenario, and fills in what it leaves unsaid.

mod ground;
mod score;
mod supply;
mod units;

use super::Position;
use super::spec::PositionSpec;
use crate::board::Board;
use crate::sets::{Id, Sector};
use crate::state::{Phase, State};
use sandtable_core::{Diagnostics, Layout, Side};
use sandtable_input::{At, Place, Result, find};

/// A position, as far as its file has been read.
struct Checker<'a> {
    board: &'a Board,
    layout: &'a Layout,
    /// Its line takes the faults and warnings that are about no other.
    turn: &'a At<u16>,
    round: u8,
    position: Position,
}

/// Supply and the score depend on the units and the ground, so their checks wait until those have no fault.
pub(super) fn position(
    board: &Board,
    layout: &Layout,
    turn: &At<u16>,
    mut spec: PositionSpec,
    faults: &mut Diagnostics,
) -> Option<Position> {
    let round = turn.value as u8;
    let position = Position {
        state: State { phase: Phase::Weather, round, armies: Default::default(), ..State::new(board) },
        whereabouts: Default::default(),
        lost: Default::default(),
        overdue: Default::default(),
    };
    let mut checker = Checker { board, layout, turn, round, position };
    let listed = checker.read_units(std::mem::take(&mut spec.units), faults);
    checker.divide_ground(&spec, &listed, faults);
    checker.deploy(&listed, faults);
    if !faults.faults().is_empty() {
        return None;
    }
    checker.set_supply(&spec, faults);
    checker.set_score(&spec, faults);
    faults.faults().is_empty().then_some(checker.position)
}

impl Checker<'_> {
    /// A sector in play, by the id that is written at `place`.
    fn sector(&self, id: &str, place: &Place) -> Result<Sector> {
        let map = &self.board.map;
        let sector = Sector::new(find("sector", id, &map.ids).map_err(|fault| fault.or_at(place))?);
        place.require(map.all.has(sector), format!("`{id}` is in a zone that is not in play"))?;
        Ok(sector)
    }

    /// A side, by the id that is written at `place`.
    fn side(&self, id: &str, place: &Place) -> Result<Side> {
        let ids = self.layout.sides.iter().map(|side| &side.id);
        Ok(Side::BOTH[find("side", id, ids).map_err(|fault| fault.or_at(place))?])
    }

    fn side_id(&self, side: Side) -> &str {
        &self.layout.sides[side].id
    }

    fn sector_id(&self, sector: Sector) -> &str {
        &self.board.map.ids[sector.index()]
    }
}
