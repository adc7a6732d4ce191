//! What each unit is credited with. Those who fire share all that their enemy loses by it, in a rout or as prisoners too.

use super::Referee;
use crate::board::{Guns, UnitId};
use sandtable_core::Side;

/// The steps that a side's enemy had lost before some fire.
#[derive(Clone, Copy)]
pub(super) struct Toll {
    victim: Side,
    steps: u32,
}

/// The places of some counters among the layout's units.
pub(super) fn numbers(units: &[UnitId]) -> impl Iterator<Item = usize> + Clone {
    units.iter().map(|unit| unit.index())
}

impl Referee<'_, '_> {
    /// To be taken before a side fires.
    #[inline]
    pub(super) fn toll(&self, side: Side) -> Toll {
        Toll { victim: side.enemy(), steps: self.cx.outcome.row.steps_lost[side.enemy()] }
    }

    /// Shares out what has been lost since `before`.
    #[inline]
    pub(super) fn credit(&mut self, units: impl Iterator<Item = usize> + Clone, before: Toll) {
        let steps = self.cx.outcome.row.steps_lost[before.victim] - before.steps;
        self.cx.outcome.inflict(units, steps);
    }

    /// Counts a shot for each of some units, and credits them with what it did.
    #[inline]
    pub(super) fn count_fire(&mut self, units: impl Iterator<Item = usize> + Clone, before: Toll) {
        units.clone().for_each(|unit| self.cx.outcome.fire(unit));
        self.credit(units, before);
    }

    /// For those who spot, recover, breach or fire a round that does no harm.
    #[inline]
    pub(super) fn count_work(&mut self, units: &[UnitId]) {
        numbers(units).for_each(|unit| self.cx.outcome.act(unit));
    }

    /// The rockets are in play for their one shoot, so they have no idle turns.
    pub(super) fn count_rockets(&mut self, side: Side, before: Toll) {
        let rockets = self.board.number_of(Guns::Rockets(side));
        self.cx.outcome.enter(rockets);
        self.count_fire(std::iter::once(rockets), before);
        self.cx.outcome.leave(rockets);
    }

    /// The batteries and long guns are in play all game.
    pub(super) fn bring_guns_into_play(&mut self) {
        for guns in self.board.guns().filter(|guns| !matches!(guns, Guns::Rockets(_))) {
            self.cx.outcome.enter(self.board.number_of(guns));
        }
    }
}
