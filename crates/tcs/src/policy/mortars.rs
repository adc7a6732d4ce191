//! The mortars that have yet to fire in a phase, by battalion, as only its own units can direct them.

use crate::board::UnitId;
use crate::view::View;

#[derive(Clone, Debug)]
pub struct IdleMortars {
    /// Each after its battalion, in order.
    units: Vec<(u16, UnitId)>,
    /// Each battalion, and where its part of those ends.
    battalions: Vec<(u16, usize)>,
}

impl IdleMortars {
    pub fn new(most: usize) -> IdleMortars {
        IdleMortars { units: Vec::with_capacity(most), battalions: Vec::with_capacity(most) }
    }

    pub fn list(&mut self, view: View, mortars: impl Iterator<Item = UnitId>) {
        self.units.clear();
        self.units.extend(mortars.map(|id| (view.unit(id).battalion, id)));
        self.units.sort_unstable_by_key(|&(battalion, id)| u32::from(battalion) << 16 | u32::from(id.0));
        self.battalions.clear();
        let mut end = 0;
        for group in self.units.chunk_by(|a, b| a.0 == b.0) {
            end += group.len();
            self.battalions.push((group[0].0, end));
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = UnitId> {
        self.units.iter().map(|&(_, id)| id)
    }

    /// Those of the battalions that pass a test.
    #[inline]
    pub fn of(&self, is_wanted: impl Fn(u16) -> bool) -> impl Iterator<Item = &[(u16, UnitId)]> {
        let mut start = 0;
        self.battalions.iter().filter_map(move |&(battalion, end)| {
            let first = std::mem::replace(&mut start, end);
            is_wanted(battalion).then(|| &self.units[first..end])
        })
    }
}
