//! Heavy weapons and vehicles that find no way on, turn after turn, and so look less and less often.

use crate::board::{Board, UnitId};
use sandtable_geometry::hex::Cell;

/// In turns.
const LONGEST_LULL: u16 = 3;

#[derive(Clone, Copy, Debug, Default)]
struct Lull {
    /// The hex that it has stayed in, and the one that it was making for. A new aim ends the lull.
    at: Cell,
    aim: Cell,
    /// The turns for which it did not look, and that in which it looks again.
    turns: u16,
    until: u16,
}

/// By unit.
#[derive(Clone, Debug)]
pub struct Lulls(Vec<Lull>);

impl Lulls {
    pub fn new(board: &Board) -> Lulls {
        Lulls(vec![Lull::default(); board.roster.counters.len()])
    }

    pub fn forget(&mut self) {
        self.0.fill(Lull::default());
    }

    /// Notes that a unit has found no way in a turn. The first time, it looks again in the next. Each time after
    /// that it waits a turn longer, but not past `latest`.
    pub fn note(&mut self, unit: UnitId, at: Cell, aim: Cell, turn: u16, latest: u16) {
        let lull = &mut self.0[unit.index()];
        let is_repeated = lull.at == at && lull.aim == aim;
        let turns = if is_repeated { LONGEST_LULL.min(lull.turns + 1) } else { 0 };
        *lull = Lull { at, aim, turns, until: latest.min(turn + 1 + turns) };
    }

    #[inline]
    pub fn holds(&self, unit: UnitId, aim: Cell, turn: u16) -> bool {
        let lull = &self.0[unit.index()];
        turn < lull.until && lull.aim == aim
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: UnitId = UnitId(0);
    const AIM: Cell = Cell(9);

    /// The turns in which a unit that never finds a way looks for one.
    fn looks(latest: u16, hex_in: impl Fn(u16) -> Cell) -> Vec<u16> {
        let mut lulls = Lulls(vec![Lull::default()]);
        let look = |&turn: &u16| {
            assert!(!lulls.holds(UNIT, Cell(10), turn));
            let looks = !lulls.holds(UNIT, AIM, turn);
            if looks {
                lulls.note(UNIT, hex_in(turn), AIM, turn, latest);
            }
            looks
        };
        (1..=15).filter(look).collect()
    }

    #[test]
    fn lulls_grow_until_it_is_late_and_start_again_in_a_new_hex() {
        assert_eq!(looks(99, |_| Cell(5)), [1, 2, 4, 7, 11, 15]);
        assert_eq!(looks(13, |_| Cell(5)), [1, 2, 4, 7, 11, 13, 14, 15]);
        assert_eq!(looks(99, |turn| Cell(5 + turn / 7)), [1, 2, 4, 7, 8, 10, 13]);
    }
}
