//! What the observers are told of a position.

use crate::board::{Leader, Team};
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

/// A part of a position. The clock comes first. A unit of which nothing is told is in reserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It is told with the side that had the last phase.
    Clock {
        turn: u16,
        phase: u16,
        repeating: Set<usize>,
    },
    Weather {
        natural_turns: u16,
        is_asleep: bool,
        is_raining: bool,
        burning: Set<usize>,
    },
    Boats {
        in_reserve: u8,
        lying: u8,
    },
    Score(Scorecard),
    Force {
        morale: i32,
        credit: i32,
        steps_lost: u32,
    },
    /// One that is lost is at no point.
    Point {
        point: usize,
        at: Option<Point>,
    },
    Team {
        team: Team,
        at: Point,
        men: u8,
        shock: u8,
        is_pinned: bool,
        is_carrying: bool,
        is_afloat: bool,
    },
    Lost(Team),
    Left(Team),
    /// Spotting markers that are due.
    Markers {
        team: Team,
        count: u8,
    },
    Leader {
        leader: Leader,
        at: Point,
        with: Option<Team>,
    },
}
