//! Positions: a game at the end of a turn, as a file that a player can write. `rules/take_up.rs` starts a game from one.

mod check;
mod forces;
mod score;
mod sheets;
mod spec;
mod units;
mod write;

use crate::board::Board;
use crate::rules::Referee;
use crate::{State, Tcs};
use sandtable_core::{Context, Diagnostics, Layout, Outcome};
use sandtable_input::{At, Positions};

/// A checked position.
pub struct Position {
    pub(crate) turn: u16,
    /// All that it says, as a game that is in its set-up.
    pub(crate) state: State,
    /// By unit.
    pub(crate) pasts: Vec<Past>,
    /// By force.
    pub(crate) forces: Vec<ForcePast>,
    /// That rolled for the hour, if it says.
    pub(crate) weather: Option<u8>,
    /// By kind of long gun: the shots left in the hour, if it says.
    pub(crate) long_shots: Vec<Option<u8>>,
}

/// What became of a unit before a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Past {
    /// In steps.
    pub lost: u8,
    pub has_exited: bool,
}

/// What a position says of a force that counts only once the rest is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForcePast {
    /// Where its readiness is still to be rolled (3.4): the units that are known to be ready.
    pub least_ready: Option<u16>,
    /// The steps that it has lost since its sheet took effect.
    pub lost_on_sheet: u32,
}

impl Positions for Tcs {
    type PositionSpec = spec::PositionSpec;
    type Position = Position;

    fn write_position(
        board: &Board,
        layout: &Layout,
        state: &State,
        outcome: &Outcome,
    ) -> spec::PositionSpec {
        write::Writer { board, layout, state, outcome }.position()
    }

    fn check_position(
        board: &Board,
        layout: &Layout,
        turn: &At<u16>,
        spec: spec::PositionSpec,
        faults: &mut Diagnostics,
    ) -> Option<Position> {
        check::position(board, layout, turn, spec, faults)
    }

    fn take_up<'a>(board: &'a Board, position: &Position, state: &mut State, cx: &mut Context<'a, Tcs>) {
        Referee { board, state, cx }.take_up(position);
    }
}
