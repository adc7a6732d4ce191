//! A game at the end of a round, as a file. The referee takes it up, in `rules::resume`.

mod check;
mod control;
mod map;
mod sides;
mod spec;
mod standing;
mod strength;
mod units;
mod write;

use crate::TideOfIron;
use crate::board::{Board, ProfileId};
use crate::event::Whereabouts;
use crate::rules::Referee;
use crate::state::State;
use crate::units::{MOST_UNITS, UnitId, Units};
use sandtable_core::{Context, Diagnostics, Layout, Outcome};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Positions};
use spec::PositionSpec;

/// A checked position.
pub struct Position {
    /// All that it states.
    pub(crate) state: State,
    /// By unit: the steps that it has lost.
    pub(crate) lost: [u8; 2 * MOST_UNITS],
    /// By side.
    pub(crate) unsaid: [Unsaid; 2],
    /// It does not say how far the advance has come, so the leading unit shows that.
    pub(crate) measures_advance: bool,
}

/// What each playout settles afresh for one side.
#[derive(Default)]
pub struct Unsaid {
    /// Those that set up as at the start.
    pub(crate) setting_up: Units,
    /// The hexes of the markers that conceal some of those.
    pub(crate) markers: Vec<Cell>,
    /// The reinforcements that enter before the next round.
    pub(crate) entering: Units,
    /// The cards that it draws.
    pub(crate) draws: u32,
    /// Whether its policy places its op fire.
    pub(crate) op_fire: bool,
}

/// Where a unit is at the end of a round, if it has come into play.
pub(crate) fn whereabouts(board: &Board, state: &State, unit: UnitId) -> Option<Whereabouts> {
    let now = &state.now;
    let army = &now.armies[unit.side()];
    let counter = &now.units[unit.index()];
    let mut exits = board.scoring.exits.iter().zip(&now.exited);
    if counter.profile == ProfileId::GONE {
        Some(Whereabouts::Lost)
    } else if army.on_map.has(unit) {
        Some(Whereabouts::At(counter.at))
    } else if army.aboard.has(unit) {
        Some(Whereabouts::Aboard(counter.bearer))
    } else if let Some(span) = now.spans.iter().find(|span| span.truck == unit) {
        Some(Whereabouts::Bridging(span.cell))
    } else {
        let exit = exits.position(|(exit, left)| exit.side == unit.side() && left.has(unit));
        exit.map(|exit| Whereabouts::Left(exit as u8))
    }
}

/// Whether a force's round has come, and any weather that it waits on.
fn is_due(board: &Board, state: &State, number: usize) -> bool {
    let force = &board.roster.forces[number];
    force.round <= state.now.round && (force.weather.is_none() || state.now.sent[number].is_some())
}

impl Positions for TideOfIron {
    type PositionSpec = PositionSpec;
    type Position = Position;

    fn write_position(board: &Board, layout: &Layout, state: &State, outcome: &Outcome) -> PositionSpec {
        write::position(board, layout, state, outcome)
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

    fn take_up<'a>(board: &'a Board, position: &Position, state: &mut State, cx: &mut Context<'a, Self>) {
        Referee { board, state, cx }.take_up(position);
    }
}
