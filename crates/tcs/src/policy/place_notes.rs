//! What a policy notes of each place in the course of a phase.

use crate::board::{Board, MOST_WATCHED};
use sandtable_geometry::Bounded;

/// A note for each objective and zone, and for the few single hexes that op sheets name.
#[derive(Clone, Debug)]
pub struct PlaceNotes<T> {
    named: Vec<T>,
    hexes: Bounded<(u16, T)>,
}

impl<T: Copy + Default> PlaceNotes<T> {
    pub fn new(board: &Board) -> PlaceNotes<T> {
        // A force has at most a sheet, a draft, and a draft that is being written. Where nothing else scores, the targets are hexes too.
        let targets = if board.victory.objectives.is_empty() { MOST_WATCHED } else { 0 };
        let hexes = Bounded::new(3 * board.roster.forces.len() + targets);
        PlaceNotes { named: vec![T::default(); board.places.named.len()], hexes }
    }

    pub fn clear(&mut self) {
        self.named.fill(T::default());
        self.hexes.clear();
    }

    #[inline]
    pub fn get(&self, place: u16) -> T {
        let of_hex = || self.hexes.iter().find(|(hex, _)| *hex == place).map(|(_, note)| note);
        self.named.get(usize::from(place)).or_else(of_hex).copied().unwrap_or_default()
    }

    #[inline]
    pub fn get_mut(&mut self, place: u16) -> &mut T {
        self.named.get_mut(usize::from(place)).unwrap_or_else(|| {
            let at = self.hexes.iter().position(|(hex, _)| *hex == place).unwrap_or(self.hexes.len());
            if at == self.hexes.len() {
                self.hexes.push((place, T::default()));
            }
            &mut self.hexes[at].1
        })
    }
}
