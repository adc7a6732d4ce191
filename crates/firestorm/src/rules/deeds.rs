//! What each unit does, noted for the report.

use super::Referee;
use crate::board::{ALLIED, Board};
use crate::orders::Force;
use crate::sets::{Sector, Units};
use sandtable_core::Side;

/// The numbers of all that a force brings to the battle for a sector.
#[inline]
fn fighters(board: &Board, side: Side, force: Force, sector: Sector) -> impl Iterator<Item = usize> + Clone {
    let tokens = board.token_numbers[board.map.zone_of(sector)];
    let air = tokens.air.filter(|_| side == ALLIED && force.air);
    let cruisers = tokens.cruisers.filter(|_| side == ALLIED && force.cruiser);
    force.units.iter().map(move |unit| board.number(side, unit)).chain(air).chain(cruisers)
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    /// All that stand ready for the first round that is played.
    pub(super) fn note_all_in_play(&mut self) {
        for side in Side::BOTH {
            for unit in self.state.in_play(side) {
                self.cx.outcome.enter(self.board.number(side, unit));
            }
        }
        for tokens in self.board.token_numbers {
            tokens.air.into_iter().chain(tokens.cruisers).for_each(|number| self.cx.outcome.enter(number));
        }
    }

    /// The round in which a unit arrives is not an idle one.
    #[inline]
    pub(super) fn note_arrivals(&mut self, side: Side, units: Units) {
        for unit in units {
            let number = self.board.number(side, unit);
            self.cx.outcome.enter(number);
            self.cx.outcome.act(number);
        }
    }

    #[inline]
    pub(super) fn note_moves(&mut self, side: Side, units: Units) {
        for unit in units {
            self.cx.outcome.act(self.board.number(side, unit));
        }
    }

    #[inline]
    pub(super) fn note_fighters(&mut self, side: Side, force: Force, sector: Sector) {
        fighters(self.board, side, force, sector).for_each(|number| self.cx.outcome.fire(number));
    }

    /// Credits a force with what its enemy has lost since the sides' losses were `lost_before`.
    #[inline]
    pub(super) fn credit(&mut self, side: Side, force: Force, sector: Sector, lost_before: [u32; 2]) {
        let steps = self.cx.outcome.row.steps_lost[side.enemy()] - lost_before[side.enemy()];
        if steps > 0 {
            self.cx.outcome.inflict(fighters(self.board, side, force, sector), steps);
        }
    }
}
