//! The table `smoke`, and the list `fires`. There can be no more of either than the guns could have caused.

use super::{Checker, as_measured, bounded};
use crate::position::CampPosition;
use crate::position::spec::{Figures, SmokeEntry};
use crate::state::{Cloud, MOST_CLOUDS};
use sandtable_core::Diagnostics;
use sandtable_geometry::plane::Rect;
use sandtable_input::{At, Keyed, Result};

impl Checker<'_> {
    pub(super) fn smoke(&self, table: &Keyed<SmokeEntry>, faults: &mut Diagnostics) -> Option<Vec<Cloud>> {
        let mut clouds = Vec::new();
        faults.keep_all(table.values().map(|entry| self.add_cloud(entry, &mut clouds)))?;
        Some(clouds)
    }

    /// One that clears as this turn ends is passed over.
    fn add_cloud(&self, entry: &At<SmokeEntry>, clouds: &mut Vec<Cloud>) -> Result<()> {
        let corners = &entry.area;
        let four = "an area is four figures: two opposite corners, each east and then north";
        corners.place.require(corners.len() == 4, four)?;
        let first = self.stray_point(&corners[..2], &corners.place)?;
        let second = self.stray_point(&corners[2..], &corners.place)?;
        let lasts = self.board.smoke.lasts.of(self.board.wind.strength).0;
        let latest = self.turn + lasts.saturating_sub(1);
        let last_turn = bounded(&entry.until, self.turn, latest)?.unwrap_or(latest);
        if last_turn > self.turn {
            clouds.push(Cloud { area: Rect::between(first, second), last_turn });
        }
        let batteries: usize = self.board.armies.iter().map(|army| army.guns.batteries.len()).sum();
        let laid_together = clouds.iter().filter(|cloud| cloud.last_turn == last_turn).count();
        let too_many = "there are more screens than the batteries could have laid, at one each in a turn";
        entry.place.require(laid_together <= batteries && clouds.len() <= MOST_CLOUDS, too_many)
    }

    pub(super) fn fires(
        &self,
        areas: &[Figures],
        camps: &[CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<Vec<Rect>> {
        let phosphorus = self.board.artillery.white_phosphorus.0;
        let batteries = camps.iter().flat_map(|camp| &camp.batteries);
        let spent: usize = batteries.map(|battery| usize::from(phosphorus - battery.state.phosphorus)).sum();
        let most = MOST_CLOUDS.min(spent * self.board.ground.tinder.len() as usize);
        faults.keep_all(areas.iter().enumerate().map(|(earlier, area)| {
            if earlier == most {
                let error =
                    area.place.error("there are more fires than the white phosphorus could have started");
                return Err(error.help("give the batteries that fired it their `phosphorus_spent`"));
            }
            self.board.ground.table.rect(&as_measured(area))
        }))
    }
}
