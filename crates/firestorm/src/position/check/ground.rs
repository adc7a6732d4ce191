//! Who holds each sector.

use super::Checker;
use super::units::Listed;
use crate::board::{ALLIED, GERMAN};
use crate::event::Whereabouts;
use crate::position::spec::PositionSpec;
use crate::sets::{Sector, Sectors};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::position::holders;
use sandtable_input::{Name, Place, Result};

/// By side: the sectors that the position has so far given to it.
type Given = [Sectors; 2];

impl Checker<'_> {
    /// A sector that no table names and no unit stands in stays with the side that started with it.
    pub(super) fn divide_ground(&mut self, spec: &PositionSpec, units: &[Listed], faults: &mut Diagnostics) {
        let mut given = Given::default();
        let stated = holders(self.layout, &spec.objectives, faults).unwrap_or_default();
        for ((objective, holder), line) in stated.into_iter().zip(spec.objectives.values()) {
            let sector = self.board.map.objectives[objective];
            faults.keep(self.give_objective(&mut given, sector, holder, &line.place));
        }
        for (id, holder) in &spec.sectors {
            faults.keep(self.give_sector(&mut given, id, holder));
        }
        let mut occupied = Given::default();
        for line in units {
            let Whereabouts::At(sector) = line.whereabouts else { continue };
            if occupied[line.side.enemy()].has(sector) {
                faults.fault(
                    line.place.error(format!("both sides have units in `{}`", self.sector_id(sector))),
                );
            } else if faults.keep(self.give(&mut given, sector, line.side, &line.place)).is_some() {
                occupied[line.side].add(sector);
            }
        }
        let state = &mut self.position.state;
        let allied = (self.board.lodgement | given[ALLIED]) - given[GERMAN];
        state.held = [allied, self.board.map.all - allied];
        state.unclaimed -= allied.differences(self.board.lodgement);
    }

    /// An objective that scores for neither side is still the ground of the one that started with it.
    fn give_objective(
        &mut self,
        given: &mut Given,
        sector: Sector,
        holder: Option<Side>,
        place: &Place,
    ) -> Result<()> {
        let Some(side) = holder else {
            let cause = "only an objective that starts with `none` can be held by neither side";
            place.require(self.position.state.unclaimed.has(sector), cause)?;
            return self.give(
                given,
                sector,
                if self.board.lodgement.has(sector) { ALLIED } else { GERMAN },
                place,
            );
        };
        self.position.state.unclaimed.remove(sector);
        self.give(given, sector, side, place)
    }

    fn give_sector(&self, given: &mut Given, id: &str, holder: &Name) -> Result<()> {
        let place = &holder.place;
        self.give(given, self.sector(id, place)?, self.side(holder, place)?, place)
    }

    fn give(&self, given: &mut Given, sector: Sector, side: Side, place: &Place) -> Result<()> {
        let id = self.sector_id(sector);
        let cause = format!("the position gives `{id}` to `{}`", self.side_id(side.enemy()));
        place.require(!given[side.enemy()].has(sector), cause)?;
        let safe_beaches = self.board.map.beaches - self.board.invasion.beaches_at_risk();
        let cause = format!("`{id}` is a beach, which only a game of invasion day can leave in enemy hands");
        place.require(side == ALLIED || !safe_beaches.has(sector), cause)?;
        given[side].add(sector);
        Ok(())
    }
}
