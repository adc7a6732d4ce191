//! A game at the end of a turn: as a file says it, once it is checked, and how play goes on from it.

mod check;
mod spec;
mod take_up;
mod write;

use crate::LightningWar;
use crate::board::{Batteries, Board, Footing, Unit};
use crate::orders::{Call, Way};
use crate::rules::Referee;
use crate::spec::Exposure;
use crate::state::{BatteryState, Cloud, Counts, Plotted, RangedPoint, Report, State};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Context, Diagnostics, Layout, Outcome};
use sandtable_geometry::plane::{Point, Rect};
use sandtable_input::{At, Positions};
use spec::PositionSpec;

/// A checked position. Whatever it leaves out stays as a fresh set-up has it.
pub struct Position {
    turn: u8,
    camps: [CampPosition; 2],
    smoke: Vec<Cloud>,
    fires: Vec<Rect>,
    score: Scorecard,
    taken: [Option<u8>; Board::MOST_OBJECTIVES],
}

/// One side's part of it.
#[derive(Default)]
struct CampPosition {
    /// Those that are listed.
    units: Vec<UnitPosition>,
    /// All of them, in order.
    batteries: Vec<BatteryPosition>,
    /// Those that have yet to arrive.
    to_come: Batteries,
    registered: Vec<RangedPoint>,
    calls: Vec<CallPosition>,
    /// For lines of the scenario's plan.
    aims: Vec<AimPosition>,
    /// The lines that its player added, if they are known.
    own_lines: Option<Vec<Plotted>>,
    reports: Option<Vec<Report>>,
    counts: Counts,
}

struct UnitPosition {
    unit: Unit,
    steps: u8,
    /// The one by which it has left.
    exit: Option<usize>,
    /// With none, it is where the set-up puts it.
    stand: Option<Stand>,
    shelter: Option<Exposure>,
    is_down: bool,
    is_hidden: bool,
    /// Its move in the last movement phase.
    step: Option<Point>,
    /// Where an observer or a crew has been sent.
    goal: Option<Point>,
    posted: u8,
}

/// Where a unit is, on the board and in its force.
#[derive(Clone, Copy)]
struct Stand {
    footing: Footing,
    leg: u8,
    place: u8,
}

struct BatteryPosition {
    /// But for its distance and its band.
    state: BatteryState,
    /// With none, it is where the set-up puts it.
    distance: Option<i32>,
}

struct CallPosition {
    call: Call,
    way: Way,
    called: u8,
    due: u16,
    /// With none, it is rolled.
    fall: Option<Point>,
}

struct AimPosition {
    /// Its place in the plan.
    line: usize,
    at: Option<Point>,
    fall: Option<Point>,
}

impl Positions for LightningWar {
    type PositionSpec = PositionSpec;
    type Position = Position;

    fn write_position(board: &Board, layout: &Layout, state: &State, _: &Outcome) -> PositionSpec {
        write::position(board, layout, state)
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
