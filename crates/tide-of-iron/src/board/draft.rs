//! Checks one line of a force's units.

use super::terrain::cell_named;
use super::{Features, ProfileId, Profiles, Terrain, Traits};
use crate::spec::{Conveyance, ForceSpec, Spec};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Result, UnitLine};

/// The state that a squad comes into play in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bearing {
    pub(crate) pinned: bool,
    pub(crate) disrupted: bool,
    /// It takes an entrenchment of its hex, or brings one.
    pub(crate) entrenched: bool,
}

/// Units of one kind that start alike.
pub struct Draft<'a> {
    pub(crate) line: &'a At<UnitLine>,
    pub(crate) kind: usize,
    pub(crate) hex: Option<Cell>,
    pub(crate) bearing: Bearing,
}

impl<'a> Draft<'a> {
    /// Without `terrain`, its hex is left out.
    pub(crate) fn new(
        line: &'a At<UnitLine>,
        force: &ForceSpec,
        spec: &Spec,
        terrain: Option<&Terrain>,
    ) -> Result<Draft<'a>> {
        let place = &line.place;
        let kind = line.kind().among("squad or vehicle", spec.kinds())?;
        let is_squad = kind < spec.squads.len();
        place.require(force.by != Conveyance::Parachute || is_squad, "only squads can come by parachute")?;
        let [pinned, disrupted, entrenched] = line.states_among(["pinned", "disrupted", "entrenched"])?;
        place.require(
            is_squad || line.states.is_empty(),
            "only a squad can be pinned, disrupted or entrenched",
        )?;
        let is_carried = force.by != Conveyance::Ground || is_squad && !force.mounted_in.is_empty();
        place.require(
            !is_carried || line.hex.is_none() && line.states.is_empty(),
            "a unit that comes by air or starts mounted cannot be given a hex or a state",
        )?;
        place.require(
            line.hex.is_some() || force.zone.is_some(),
            "give this unit a hex, or its force a `zone`",
        )?;
        let hex = line.hex_name().zip(terrain).map(|(name, terrain)| cell_named(&terrain.atlas, &name));
        Ok(Draft { line, kind, hex: hex.transpose()?, bearing: Bearing { pinned, disrupted, entrenched } })
    }

    /// What the unit at a place in the line is, after its share of the losses.
    pub(crate) fn profile(&self, unit: u8, profiles: &Profiles) -> ProfileId {
        let hurt = |profile: ProfileId, _| profiles.all[profile.index()].hurt;
        (0..self.line.lost_by(unit)).fold(profiles.kinds[self.kind].profile, hurt)
    }

    /// Whether the units are left in play, and can be where they are put.
    pub(crate) fn check(&self, profiles: &Profiles, terrain: &Terrain) -> Result<()> {
        let place = &self.line.place;
        if self.line.count > 0 {
            let worst = self.profile(0, profiles);
            place.require(worst != ProfileId::GONE, "these units cannot lose so much and stay in play")?;
            let can_come = self.hex.is_some() || !profiles.all[worst.index()].is(Traits::HEAVY_DAMAGE);
            place.require(can_come, "a heavily damaged vehicle cannot move, so give it a hex")?;
        }
        let Some(cell) = self.hex else { return Ok(()) };
        let ground = &terrain.ground[cell.index()];
        let name = &profiles.kinds[self.kind].name;
        let can_stand = terrain.bears(cell, profiles.whole(self.kind).mobility);
        place.require(can_stand, format!("`{name}` cannot start on the terrain of this hex"))?;
        let can_dig = !self.bearing.entrenched || !ground.is(Features::UNDIGGABLE);
        place.require(can_dig, "this hex is a building, a river or wet, so it has no entrenchments")
    }
}
