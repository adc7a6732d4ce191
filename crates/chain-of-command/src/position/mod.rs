//! A game between two turns, as a file and as what is checked of that. The rules take it up in `rules/take_up.rs`.
//!
//! As a turn ends, broken teams rout and all overwatch, tactical cover and stunning end. So a position has none of those.

mod check;
mod crowding;
mod facts;
mod spec;
mod write;

pub use facts::Fact;

use crate::ChainOfCommand;
use crate::board::{Board, Team};
use crate::rules::Referee;
use crate::state::{Counts, Damage, Markers, State};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Context, Diagnostics, Layout, Outcome, Side};
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;
use sandtable_input::{At, Positions};
pub(crate) use spec::Boat;
use spec::PositionSpec;

/// A checked position.
pub struct Position {
    pub(crate) clock: Clock,
    pub(crate) night: Night,
    pub(crate) is_raining: bool,
    /// Aircraft stop all movement in the next phase.
    pub(crate) is_grounded: bool,
    pub(crate) burning: Set<usize>,
    pub(crate) boats: Boats,
    pub(crate) forces: [Force; 2],
    pub(crate) score: Scorecard,
}

pub(crate) struct Clock {
    pub turn: u16,
    pub phase: u16,
    /// Who has the next phase, if the file says.
    pub next: Option<Side>,
    /// The hands with which he has kept it.
    pub repeating: Set<usize>,
}

pub(crate) struct Night {
    pub natural_turns: u16,
    pub is_dark: bool,
    pub is_asleep: bool,
    /// Those of the alarm and the dawn.
    pub counts: Counts,
}

pub(crate) struct Boats {
    pub in_reserve: u8,
    pub lying: Vec<Point>,
    pub sunk: i32,
}

/// One side.
pub(crate) struct Force {
    pub morale: i32,
    pub credit: i32,
    /// `None` for one that its player is yet to place.
    pub points: Vec<Option<JumpOff>>,
    pub roll: Roll,
}

#[derive(Clone, Copy)]
pub(crate) struct JumpOff {
    pub at: Point,
    pub is_kept: bool,
}

/// A side's teams and leaders, in its army's order.
pub(crate) struct Roll {
    pub teams: Vec<TeamEntry>,
    pub leaders: Vec<LeaderEntry>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    #[default]
    Reserve,
    At(Point),
    Lost,
    /// By this exit.
    Left(usize),
}

impl Whereabouts {
    pub fn point(self) -> Option<Point> {
        if let Whereabouts::At(point) = self { Some(point) } else { None }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TeamEntry {
    pub whereabouts: Whereabouts,
    pub men: u8,
    /// The steps that it has lost, with those of its squad's earlier lives.
    pub lost: u32,
    pub shock: u8,
    pub is_pinned: bool,
    /// With none, it faces the enemy's edge.
    pub facing: Option<Point>,
    pub covering: Option<Point>,
    pub damage: Damage,
    pub markers: Markers,
    /// These are its section's.
    pub boat: Option<Boat>,
    pub grenades: u8,
    pub has_charge: bool,
    pub recycled: u16,
}

/// Where a leader is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Station {
    Reserve,
    /// On the table, or gone with it by an exit.
    With(Team),
    Alone(Point),
    Lost,
}

#[derive(Clone, Copy)]
pub(crate) struct LeaderEntry {
    pub station: Station,
    pub orders: u8,
    /// The times that he has been lost.
    pub lost: u32,
}

impl Positions for ChainOfCommand {
    type PositionSpec = PositionSpec;
    type Position = Position;

    fn write_position(board: &Board, layout: &Layout, state: &State, outcome: &Outcome) -> PositionSpec {
        write::Writer { board, layout, state, outcome }.position()
    }

    fn check_position(
        board: &Board,
        layout: &Layout,
        turn: &At<u16>,
        spec: PositionSpec,
        faults: &mut Diagnostics,
    ) -> Option<Position> {
        check::Checker { board, layout, turn, faults }.position(spec)
    }

    fn take_up<'a>(board: &'a Board, position: &Position, state: &mut State, cx: &mut Context<'a, Self>) {
        Referee::new(board, state, cx).take_up(position);
    }
}
