//! A campaign at the end of a round, as a file that a player can write. Nothing in it is secret.

mod check;
mod spec;
mod take_up;
mod write;

use crate::Firestorm;
use crate::board::Board;
use crate::event::Whereabouts;
use crate::sets::{By, UnitId, Units};
use crate::state::State;
use crate::view::View;
use sandtable_core::{Context, Diagnostics, Layout, Outcome};
use sandtable_input::{At, Positions};
use spec::PositionSpec;

/// A checked position. Each array is by side.
pub struct Position {
    state: State,
    whereabouts: [By<UnitId, Whereabouts>; 2],
    /// The times that each unit has been destroyed.
    lost: [By<UnitId, u8>; 2],
    /// Reinforcements whose turn has come, and that have not arrived.
    overdue: [Units; 2],
}

impl Positions for Firestorm {
    type PositionSpec = PositionSpec;
    type Position = Position;

    fn write_position(board: &Board, layout: &Layout, state: &State, outcome: &Outcome) -> PositionSpec {
        write::position(View { board, state }, layout, outcome)
    }

    fn check_position(
        board: &Board,
        layout: &Layout,
        turn: &At<u16>,
        spec: PositionSpec,
        faults: &mut Diagnostics,
    ) -> Option<Position> {
        check::position(board, layout, turn, spec, faults)
    }

    fn take_up<'a>(
        board: &'a Board,
        position: &Position,
        state: &mut State,
        cx: &mut Context<'a, Firestorm>,
    ) {
        position.take_up(board, state, cx);
    }
}
