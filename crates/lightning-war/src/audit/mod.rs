//! Checks a playout from its events alone. It keeps its own record of the board, and works out delays, zones and
//! chances afresh.

mod guns;
mod position;
mod troops;

use super::board::{Board, Unit};
use super::event::Event;
use super::state::Cloud;
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Check, Observer, Outcome, Side, ensure};
use sandtable_geometry::plane::{Point, Rect};

#[derive(Clone, Copy, Default)]
struct Counter {
    /// `None` off the board.
    at: Option<Point>,
    steps: u8,
    is_down: bool,
    has_moved: bool,
    has_fired: bool,
}

pub struct Auditor<'a> {
    board: &'a Board,
    turn: u8,
    units: [[Counter; 64]; 2],
    guns: [guns::GunsRecord; 2],
    fight: troops::Fight,
    /// Of smoke and of fires.
    clouds: Vec<Cloud>,
    lost: [u32; 2],
    score: Scorecard,
    taken: [Option<u8>; Board::MOST_OBJECTIVES],
    has_heard: bool,
    /// It is being told of a position, whose turn has been scored.
    is_resuming: bool,
    breach: Option<String>,
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y))
}

impl<'a> Auditor<'a> {
    pub fn new(board: &'a Board) -> Auditor<'a> {
        Auditor {
            board,
            turn: 0,
            units: [[Counter::default(); 64]; 2],
            guns: board.armies.each_ref().map(guns::GunsRecord::new),
            fight: troops::Fight::default(),
            clouds: Vec::new(),
            lost: [0; 2],
            score: board.scoring.start(),
            taken: [None; Board::MOST_OBJECTIVES],
            has_heard: false,
            is_resuming: false,
            breach: None,
        }
    }

    fn at(&self, side: Side, unit: Unit) -> Result<Point, String> {
        self.units[side][unit].at.ok_or_else(|| "a unit that is not on the board takes part".into())
    }

    /// It gives the benefit of a metre's doubt.
    fn sees(&self, a: Point, b: Point) -> bool {
        let ground = &self.board.ground;
        let fight = &self.board.fight;
        let pieces = || {
            (0..ground.table.kinds.len())
                .map(|piece| (ground.table.layers.rect(piece), ground.terrain(Some(piece))))
        };
        let ends_in = |rect: Rect| i32::from(rect.holds(a)) + i32::from(rect.holds(b));
        let is_high = pieces().any(|(rect, kind)| kind.is_hill && ends_in(rect) > 0);
        let is_clear = pieces().all(|(rect, kind)| match kind.sight_depth {
            _ if kind.is_hill => ends_in(rect) > 0 || rect.chord(a, b) <= 0.0,
            Some(depth) => {
                is_high && ends_in(rect) == 0 || rect.chord(a, b) <= f64::from(depth.0 * ends_in(rect) + 1)
            }
            None => true,
        });
        let is_hidden =
            self.clouds.iter().any(|cloud| cloud.last_turn >= self.turn && cloud.area.chord(a, b) > 0.0);
        distance(a, b) <= fight.close_within.0.into()
            || distance(a, b) <= fight.sight.0.into() && is_clear && !is_hidden
    }

    fn check(&mut self, side: Side, event: Event) -> Check {
        let is_first = !std::mem::replace(&mut self.has_heard, true);
        if let Event::Resumed(fact) = event {
            return self.resume(side, fact, is_first);
        }
        let has_resumed = std::mem::take(&mut self.is_resuming);
        ensure(!has_resumed || matches!(event, Event::Turn(_)), "a position is not followed by a turn")?;
        self.check_troops(side, event)?;
        self.check_guns(side, event)?;
        if matches!(event, Event::Turn(2..) | Event::Ended) && !has_resumed {
            self.board.scoring.end_turn(&mut self.score);
            let is_over = self.turn == self.board.turns || self.board.scoring.is_decided(&self.score);
            ensure(is_over == (event == Event::Ended), "the game ends too soon, or too late")?;
        }
        if let Event::Turn(turn) = event {
            ensure(turn == self.turn + 1 && turn <= self.board.turns, "a turn is out of order")?;
            self.turn = turn;
        }
        Ok(())
    }

    fn check_outcome(&self, Outcome { row, .. }: &Outcome) -> Check {
        ensure(row.steps_lost == self.lost, "the steps lost are not those of the events")?;
        let vp = self.board.scoring.total(&self.score);
        ensure(
            row.objectives == self.score.held[Side::First]
                && row.vp == vp
                && row.turns == u16::from(self.turn),
            "the result is not that of the events",
        )
    }
}

impl Observer<(Side, Event)> for Auditor<'_> {
    fn notice(&mut self, &(side, event): &(Side, Event)) {
        if self.breach.is_none() {
            self.breach = self
                .check(side, event)
                .err()
                .map(|breach| format!("audit: {breach}, in turn {}: {event:?}", self.turn));
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        self.breach
            .clone()
            .map_or_else(|| self.check_outcome(outcome).map_err(|breach| format!("audit: {breach}")), Err)
    }
}

#[cfg(test)]
mod tests;
