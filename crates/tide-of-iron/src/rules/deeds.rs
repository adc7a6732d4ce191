//! What each unit does, for the reports. None of it bears on play.

use super::Referee;
use crate::pieces;
use crate::units::{UnitId, Units};
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// A side's decks are in play from the start.
    pub(super) fn note_batteries(&mut self) {
        (self.board.roster.size()..self.cx.outcome.units.len()).for_each(|deck| self.cx.outcome.enter(deck));
    }

    /// A unit is not idle in the round that brings it.
    pub(super) fn note_entry(&mut self, unit: UnitId) {
        let number = pieces::number(self.board, unit);
        let outcome = &mut self.cx.outcome;
        outcome.enter(number);
        if outcome.units[number].turns(outcome.row.turns) > 0 {
            outcome.act(number);
        }
    }

    pub(super) fn note_leaving(&mut self, unit: UnitId) {
        self.cx.outcome.leave(pieces::number(self.board, unit));
    }

    #[inline]
    pub(super) fn note_work(&mut self, unit: UnitId) {
        self.cx.outcome.act(pieces::number(self.board, unit));
    }

    /// Passengers move with their vehicle.
    #[inline]
    pub(super) fn note_move(&mut self, unit: UnitId) {
        self.note_work(unit);
        if self.state.unit(unit).load > 0 {
            for squad in self.state.army(unit).aboard.of(unit.side()) {
                if self.state.unit(squad).bearer == unit {
                    self.note_work(squad);
                }
            }
        }
    }

    /// The steps that a side's enemy has lost so far.
    #[inline]
    pub(super) fn toll(&self, side: Side) -> u32 {
        self.cx.outcome.row.steps_lost[side.enemy()]
    }

    /// Some units have attacked, and share all that their [`toll`](Self::toll) has risen by since `before`: routs,
    /// passengers and captured guns too.
    #[inline]
    pub(super) fn note_attack(&mut self, side: Side, units: Units, before: u32) {
        let board = self.board;
        let steps = self.toll(side) - before;
        let numbers = units.of(side).map(|unit| pieces::number(board, unit));
        numbers.clone().for_each(|number| self.cx.outcome.fire(number));
        self.cx.outcome.inflict(numbers, steps);
    }

    /// The same, for a card of a deck.
    pub(super) fn note_strike(&mut self, side: Side, deck: usize, before: u32) {
        let roster = &self.board.roster;
        let number = roster.size() + roster.batteries().take_while(|&other| other != (side, deck)).count();
        let steps = self.toll(side) - before;
        self.cx.outcome.fire(number);
        self.cx.outcome.inflict(std::iter::once(number), steps);
    }
}
