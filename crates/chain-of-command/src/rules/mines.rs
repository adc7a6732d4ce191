//! Minefields. Both players know where they lie, and they harm either side.

use super::Referee;
use crate::board::{Ground, Path, Teams};
use crate::event::{Event, Rule};
use crate::spec::INCH;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// A march ends just inside the first minefield that it enters.
    #[inline]
    pub(super) fn stop_in_mines(&self, path: &mut Path) {
        let ground = &self.board.ground;
        if let Some((_, length)) = ground.first_entered(path, ground.minefields) {
            Ground::cut(path, length + INCH / 2);
        }
    }

    /// For teams that have marched along a path. Those who leave a minefield take nothing more from it.
    #[inline]
    pub(super) fn strike_mines(&mut self, side: Side, teams: Teams, path: &Path) {
        let ground = &self.board.ground;
        let entered = ground.first_entered(path, ground.minefields);
        let Some(mines) = entered.and_then(|(piece, _)| ground.terrain(Some(piece)).mines) else { return };
        let troops = &self.state.sides[side];
        let still_there = (teams & troops.on_table()).filter(|team| Some(&troops.at(team)) == path.last());
        let Some(team) = still_there.first() else { return };
        self.count(Rule::Mines, true);
        self.tell(side, Event::Mined(still_there));
        if self.view(side).is_vehicle(team) {
            self.pierce(side, team, mines.armour_piercing.0, self.board.armour.side.0);
        } else {
            self.blast(side, team, mines.hits.0);
        }
    }
}
