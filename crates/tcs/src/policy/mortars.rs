//! The mortars that had yet to fire as a phase began, by battalion, as only its own units can direct them.

use crate::board::{Board, UnitId};
use crate::view::View;

#[derive(Clone, Debug)]
pub struct IdleMortars {
    /// By battalion: the start of a chain.
    first: Vec<UnitId>,
    /// By unit: the next in its chain.
    next: Vec<UnitId>,
    pub can_smoke: bool,
    pub can_light: bool,
}

impl IdleMortars {
    pub fn new(board: &Board) -> IdleMortars {
        IdleMortars {
            first: vec![UnitId::NONE; board.roster.formations.len()],
            next: vec![UnitId::NONE; board.roster.counters.len()],
            can_smoke: false,
            can_light: false,
        }
    }

    /// Lists those of some mortars that are idle.
    pub fn list(&mut self, view: View, mortars: &[UnitId]) {
        self.first.fill(UnitId::NONE);
        self.can_smoke = false;
        self.can_light = false;
        for &id in mortars.iter().rev() {
            let unit = view.unit(id);
            if unit.may_fire() && unit.on_map() {
                self.next[id.index()] = std::mem::replace(&mut self.first[usize::from(unit.battalion)], id);
                self.can_smoke |= view.board.counter(id).smoke;
                self.can_light |= view.board.counter(id).illum;
            }
        }
    }

    /// Takes out those of a battalion that have fired, as far as the first that has not.
    pub fn drop_spent(&mut self, view: View, battalion: u16) {
        let first = self.of(battalion).find(|&id| view.unit(id).may_fire());
        self.first[usize::from(battalion)] = first.unwrap_or(UnitId::NONE);
    }

    #[inline]
    pub fn has_any(&self, battalion: u16) -> bool {
        self.first[usize::from(battalion)] != UnitId::NONE
    }

    #[inline]
    pub fn of(&self, battalion: u16) -> impl Iterator<Item = UnitId> {
        let mut id = self.first[usize::from(battalion)];
        // `UnitId::NONE` is past the end.
        std::iter::from_fn(move || self.next.get(id.index()).map(|&next| std::mem::replace(&mut id, next)))
    }
}
