//! What a side may know, and what it is asked. Nothing is hidden in this game but the dice.

use super::board::{Board, Weather};
use super::orders::{Arrow, Decision, Force, Move};
use super::sets::{Sector, Sectors, UnitId, Units};
use super::state::State;
use sandtable_core::{Dice, DynClone, Side};

/// The table, for reading. Each chapter of the rules adds the questions that decide what is legal,
/// so a policy asks exactly what the rules will ask.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub state: &'a State,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn weather(self) -> &'a Weather {
        &self.board.calendar.weathers[usize::from(self.state.weather)]
    }

    #[inline(always)]
    pub fn stack(self, side: Side, sector: Sector) -> Units {
        self.state.armies[side].stacks[sector]
    }

    /// Where a unit on the map is.
    #[inline(always)]
    pub fn place_of(self, side: Side, unit: UnitId) -> Sector {
        self.state.armies[side].at[unit]
    }

    /// How many more of a side's units a sector can hold.
    #[inline(always)]
    pub fn room(self, side: Side, sector: Sector) -> u8 {
        match self.board.is_roomy(sector) {
            true => u8::MAX,
            false => self.board.limits.stacking.saturating_sub(self.stack(side, sector).len() as u8),
        }
    }
}

/// One side's general. His own `dice` are keyed afresh each round, and are not the game's.
/// An illegal answer is refused and counted, and the rules then do the least that they allow.
pub trait Policy: DynClone {
    /// A game starts. Only a policy that is used for one game after another has any need of this.
    fn start_game(&mut self) {}

    /// Attacks one of `targets`, of which at least one can be attacked.
    fn place_arrow(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow>;

    /// The attacker commits first, and the defender is told his strength as `against`.
    fn commit(&mut self, view: View, arrow: Arrow, against: Option<i32>, dice: &mut Dice) -> Force;

    /// Picks one of several `refuges` for the units in a lost sector.
    fn retreat(&mut self, view: View, from: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector>;

    /// Picks the units that follow a victory into `to`. Those that `fought` go before any other.
    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, dice: &mut Dice) -> Units;

    /// May send one of `units` into one of `targets`.
    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move>;

    fn site_mulberry(&mut self, view: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector>;

    /// The next unit to land. It is asked until it has none.
    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move>;

    /// The next strategic move. It is asked until it has none.
    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move>;

    /// Why it has just decided so. Only a replay asks.
    fn explain(&self, _: View, _: Decision) -> Option<String> {
        None
    }
}
