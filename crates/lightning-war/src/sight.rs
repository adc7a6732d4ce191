//! Who sees what, through the terrain and the smoke.

use crate::board::{Board, Sight, Unit};
use crate::state::State;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl State {
    /// Smoke and fires hide whatever is in them or behind them, but from those at close quarters.
    #[inline]
    pub(crate) fn can_see(&self, board: &Board, a: Point, b: Point) -> bool {
        self.shows(board.sight(a, b), a, b)
    }

    #[inline]
    fn shows(&self, sight: Sight, a: Point, b: Point) -> bool {
        sight != Sight::Blocked && (!self.has_screens() || sight == Sight::Close || !self.is_screened(a, b))
    }

    /// Whether there is any smoke or fire.
    #[inline]
    pub(crate) fn has_screens(&self) -> bool {
        self.smoke.len() + self.fires.len() > 0
    }

    #[inline(never)]
    fn is_screened(&self, a: Point, b: Point) -> bool {
        self.smoke.iter().any(|cloud| cloud.area.meets(a, b))
            || self.fires.iter().any(|fire| fire.meets(a, b))
    }

    /// Whether one of a side's units sees one of the enemy's. It is [`State::can_see`], but quicker between stations.
    #[inline(always)]
    pub(crate) fn sees_unit(&self, board: &Board, side: Side, unit: Unit, enemy: Unit) -> bool {
        let ours = &self.camps[side];
        let theirs = &self.camps[side.enemy()];
        let [from, to] = [ours.units[unit].station, theirs.units[enemy].station];
        let noted = board.sightlines.noted(side, from, to);
        if noted.is(Sight::Clear) {
            return self.shows(Sight::Clear, ours.at(unit), theirs.at(enemy));
        }
        if noted.is(Sight::Blocked) {
            return false;
        }
        let sight = board.sight(ours.at(unit), theirs.at(enemy));
        board.sightlines.note(side, from, to, sight);
        self.shows(sight, ours.at(unit), theirs.at(enemy))
    }
}
