//! A checked scenario, with all that is computed once.

mod profiles;
mod roster;
mod stakes;
mod terrain;
mod warnings;

pub use profiles::{Mobility, Profile, ProfileId, Profiles, Traits};
pub use roster::{Force, MOST_DECKS, MOST_FORCES, Roster};
pub use stakes::{Conditions, MOST_STAKES, Stakes};
pub use terrain::{Features, Ground, POINT, Terrain};

use super::columns::Column;
use super::policy::Shared;
use super::spec::{
    Bonuses, Camouflage, Covers, Demolition, Landing, Movement, Roads, Rolls, Rulings, Spec, Thresholds,
};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};
use sandtable_input::Result;

/// The side that the victory conditions speak of.
pub const ATTACKER: Side = Side::First;
/// The side that has the detonators.
pub const DEFENDER: Side = Side::Second;

/// Of one scenario.
pub const MOST_BAILEYS: usize = 8;
/// The forces that wait on the weather, each of which has a column.
const MOST_DELAYED: usize = 8;

pub struct Board {
    pub terrain: Terrain,
    pub profiles: Profiles,
    pub roster: Roster,
    pub stakes: Stakes,
    pub rounds: u8,
    pub actions: u8,
    pub initiative: Side,
    /// The longest range of any weapon, beyond which nothing is seen.
    pub sight: u8,
    pub movement: Movement,
    pub dice: Rolls,
    pub hits: Thresholds,
    pub bonuses: Bonuses,
    pub cover: Covers,
    pub roads: Roads,
    pub landing: Landing,
    pub demolition: Demolition,
    pub camouflage: Camouflage,
    pub rulings: Rulings,
    pub columns: Vec<Column>,
    /// Worked out for the first heuristic player, whatever his weights.
    pub shared: std::sync::OnceLock<Shared>,
}

impl Board {
    pub fn new(spec: &Spec) -> Result<Board> {
        let profiles = Profiles::new(spec)?;
        let reach = |profile: &Profile| {
            let concussive = u32::from(profile.is(Traits::CONCUSSIVE)) * u32::from(spec.bonuses.concussive.0);
            let others =
                [profile.fire[1], profile.area_fire[0], profile.area_fire[1]].map(|fire| fire.reach());
            others.into_iter().fold(profile.fire[0].reach() + concussive, u32::max)
        };
        let sight =
            2 * (profiles.all.iter().map(reach).fold(1, u32::max) as u8 + spec.bonuses.height_range.0);
        let mut terrain = Terrain::new(spec, sight)?;
        let roster = Roster::new(spec, &profiles, &terrain)?;
        let baileys = roster
            .units()
            .filter(|&unit| profiles.all[roster.counter(unit).profile.index()].is(Traits::BRIDGING));
        let delayed = roster.forces.iter().filter(|force| force.weather.is_some());
        spec.forces.place.require(
            baileys.count() <= MOST_BAILEYS && delayed.count() <= MOST_DELAYED,
            format!("there may be at most {MOST_BAILEYS} vehicles with a bridge, and {MOST_DELAYED} forces that wait on the weather"),
        )?;
        let initiative =
            spec.turns.initiative.as_ref().map_or(Ok(0), |side| side.among("side", spec.sides.keys()))?;
        let stakes = Stakes::new(spec, &mut terrain, &roster)?;
        Ok(Board {
            columns: Column::all(&roster, &stakes),
            shared: std::sync::OnceLock::new(),
            stakes,
            terrain,
            profiles,
            roster,
            rounds: spec.turns.rounds.0,
            actions: spec.turns.actions.0,
            initiative: Side::BOTH[initiative],
            sight,
            movement: spec.movement,
            dice: spec.dice,
            hits: spec.hits,
            bonuses: spec.bonuses,
            cover: spec.cover,
            roads: spec.roads,
            landing: spec.landing,
            demolition: spec.demolition,
            camouflage: spec.camouflage,
            rulings: spec.rulings,
        })
    }

    #[inline(always)]
    pub fn ground(&self, cell: Cell) -> &Ground {
        &self.terrain.ground[cell.index()]
    }

    #[inline(always)]
    pub fn profile(&self, id: ProfileId) -> &Profile {
        &self.profiles.all[id.index()]
    }

    #[inline(always)]
    pub fn step(&self, cell: Cell, dir: Dir) -> Cell {
        self.terrain.grid().step(cell, dir)
    }

    #[inline(always)]
    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        self.ground(a).hex.distance(self.ground(b).hex)
    }

    /// Whether a number is that of a hex of the map.
    pub fn has(&self, cell: Cell) -> bool {
        self.ground(cell).is(Features::ON_MAP)
    }

    /// How far a roll against a drift number carries. A glider goes half as far, but at least one hex.
    pub fn drift_hexes(&self, roll: u8, number: u8, is_halved: bool) -> u8 {
        let drifts = roll < number + u8::from(self.rulings.drift_on_equal);
        u8::from(drifts) * if is_halved { (roll / 2).max(1) } else { roll }
    }

    /// So many hexes one way, or as far as the map's edge.
    pub fn drifted(&self, from: Cell, dir: Dir, hexes: u8) -> Cell {
        (0..hexes)
            .fold(from, |cell, _| Some(self.step(cell, dir)).filter(|&next| self.has(next)).unwrap_or(cell))
    }

    pub fn hex_name(&self, cell: Cell) -> String {
        self.terrain.atlas.name(self.ground(cell).hex)
    }
}
