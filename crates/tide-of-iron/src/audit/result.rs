//! Exits, the score and the result.

use super::{Auditor, Check, Counter, ensure};
use crate::board::{ATTACKER, Conditions};
use crate::event::Event;
use crate::units::UnitId;
use sandtable_core::{Outcome, Side};
use sandtable_geometry::hex::Cell;

impl Auditor<'_> {
    fn holder(&self, at: usize) -> Option<Side> {
        let board = self.board;
        let objective = &board.stakes.objectives[at];
        let counts =
            |&cell: &Cell| cell == objective.cell || Some(board.ground(cell).region) == objective.river;
        let holds = |&side: &Side| {
            board
                .terrain
                .grid()
                .cells()
                .filter(counts)
                .any(|cell| self.places[cell.index()].holder == Some(side))
        };
        let unclaimed = board.scoring.prizes[at].holder.filter(|&side| side != ATTACKER);
        Side::BOTH.into_iter().find(holds).or(unclaimed)
    }

    fn meets(&self, level: &Conditions) -> bool {
        let score = &self.records.score;
        let has_tanks = level.tanks.as_ref().is_none_or(|tanks| {
            let is_there =
                |&tank: &UnitId| self.counter(tank).at.is_some_and(|cell| tanks.cells.contains(&cell));
            tanks.units.of(ATTACKER).filter(is_there).count() >= tanks.count as usize
        });
        let mut charges = self.records.charges.iter().enumerate();
        has_tanks
            && u64::from(level.hold) & !score.held[ATTACKER] == 0
            && (!level.needs_vp || self.board.scoring.total(score) >= level.level.from)
            && charges.all(|(at, charges)| charges.blown || level.blown >> at & 1 == 0)
    }

    fn is_over(&self) -> bool {
        self.round == self.board.rounds
            || self.board.scoring.is_decided(&self.records.score)
            || self.board.stakes.levels.iter().any(|level| level.at_once && self.meets(level))
    }

    fn leave(&mut self, unit: UnitId, exit: usize) -> Check {
        let counter = *self.counter(unit);
        // A vehicle that has gone before its passengers has no hex any more.
        let cell = self.counter(counter.carrier.unwrap_or(unit)).at;
        let is_there =
            cell.map_or(counter.carrier.is_some(), |cell| self.board.stakes.exits[exit].contains(&cell));
        self.counters[unit.index()] =
            Counter { has_arrived: true, profile: counter.profile, ..Counter::default() };
        self.records.score.leave_by(exit);
        ensure(
            is_there && self.turn.is_none() && self.board.scoring.exits[exit].side == unit.side(),
            "a unit leaves the map where it may not",
        )
    }

    pub(super) fn check_score(&mut self, event: Event) -> Check {
        match event {
            Event::Left { unit, exit } => self.leave(unit, exit),
            // This is the last of a command phase.
            Event::Initiative(_) => {
                for at in 0..self.board.stakes.objectives.len() {
                    let holder = self.holder(at);
                    self.records.score.hand_over(at, holder);
                }
                self.board.scoring.end_turn(&mut self.records.score);
                Ok(())
            }
            Event::Ended { level } => {
                ensure(self.records.level.replace(level).is_none(), "the game ends twice")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_outcome(&self, outcome: &Outcome) -> Check {
        let row = &outcome.row;
        let stakes = &self.board.stakes;
        let scoring = &self.board.scoring;
        let score = &self.records.score;
        let by_count = scoring.winner_by_count(score).and_then(|side| stakes.greatest_of(side));
        let level =
            by_count.or(stakes.levels.iter().rposition(|level| self.meets(level))).map(|level| level as u8);
        let mut charges = self.records.charges.iter().zip(&row.metrics);
        let are_blown = charges.all(|(charges, &metric)| i32::from(charges.blown) == metric);
        ensure(
            self.is_over()
                && level == Some(row.level)
                && level == self.records.level
                && row.turns == u16::from(self.round),
            "audit: the result is not the one that the table shows",
        )?;
        ensure(
            row.objectives == score.held[ATTACKER] && row.vp == scoring.total(score) && are_blown,
            "audit: the objectives are not those that the table shows",
        )?;
        ensure(row.steps_lost == self.records.lost, "audit: the steps lost are not those of the events")
    }
}
