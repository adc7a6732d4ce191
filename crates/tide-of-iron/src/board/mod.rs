//! A checked scenario, with all that is computed once.

mod allowances;
mod draft;
mod fields;
mod fix;
mod forces;
mod profiles;
mod roster;
mod score;
mod stakes;
mod terrain;
mod warnings;
mod works;

pub(crate) use allowances::Allowance;
pub(crate) use draft::Bearing;
pub(crate) use fields::PATCH_WORDS;
pub(crate) use fix::Fix;
pub(crate) use profiles::{Firepower, Mobility, Profile, ProfileId, Profiles, Traits, counted};
pub(crate) use roster::{Force, MOST_DECKS, MOST_FORCES, Roster};
pub(crate) use stakes::{Conditions, MOST_STAKES, Stakes};
pub(crate) use terrain::{Features, Ground, POINT, Terrain, Toll, cell_named};

use super::columns::Column;
use super::policy::Survey;
use super::spec::{
    Bonuses, Camouflage, Covers, Demolition, Landing, Mines, Movement, Roads, Rolls, Rulings, Spec,
    Thresholds,
};
use sandtable_core::scoring::Scoring;
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::{Cell, Dir};
use std::sync::OnceLock;
use works::Works;

/// The side that the victory conditions speak of.
pub(crate) const ATTACKER: Side = Side::First;
/// The side that has the detonators.
pub(crate) const DEFENDER: Side = Side::Second;

/// Of one scenario.
pub(crate) const MOST_BAILEYS: usize = 8;

/// In one hex.
pub(crate) const MOST_ENTRENCHMENTS: u8 = 3;

/// A compiled scenario. A policy reads it through its [`View`](crate::View).
pub struct Board {
    pub(crate) terrain: Terrain,
    pub(crate) profiles: Profiles,
    pub(crate) roster: Roster,
    pub(crate) stakes: Stakes,
    pub(crate) scoring: Scoring,
    pub(crate) works: Works,
    pub(crate) rounds: u8,
    pub(crate) actions: u8,
    pub(crate) initiative: Side,
    /// The longest range of any weapon, beyond which nothing is seen.
    pub(crate) sight: u8,
    pub(crate) movement: Movement,
    pub(crate) dice: Rolls,
    pub(crate) hits: Thresholds,
    pub(crate) bonuses: Bonuses,
    pub(crate) cover: Covers,
    pub(crate) roads: Roads,
    pub(crate) landing: Landing,
    pub(crate) mines: Mines,
    pub(crate) demolition: Demolition,
    pub(crate) camouflage: Camouflage,
    pub(crate) rulings: Rulings,
    pub(crate) columns: Vec<Column>,
    /// Worked out for the first heuristic player, whatever his weights.
    pub(crate) survey: OnceLock<Survey>,
}

impl Board {
    /// Checks each part of a scenario as far as the parts that it depends on allow.
    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Board> {
        let profiles = Profiles::new(spec, faults);
        let sight = profiles.as_ref().map_or(0, |profiles| profiles.sight(&spec.bonuses));
        let terrain = Terrain::new(spec, sight, faults);
        let roster = Roster::new(spec, profiles.as_ref(), terrain.as_ref(), faults);
        let initiative = spec.turns.initiative.as_ref().map_or(Ok(Side::First), |name| spec.side(name));
        let initiative = faults.keep(initiative);
        let works = terrain.as_ref().and_then(|terrain| Works::new(&spec.map, terrain, faults));
        let stakes = Stakes::new(spec, terrain.as_ref(), roster.as_ref(), faults)?;
        let roster = roster?;
        let profiles = profiles?;
        let scoring = score::read(spec, &roster, &profiles, &stakes, faults)?;
        let mut terrain = terrain?;
        stakes.mark(&mut terrain);
        Some(Board {
            columns: Column::all(&roster, &stakes),
            scoring,
            works: works?,
            mines: spec.mines,
            survey: OnceLock::new(),
            stakes,
            terrain,
            profiles,
            roster,
            rounds: spec.turns.rounds.0,
            actions: spec.turns.actions.0,
            initiative: initiative?,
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

    #[inline]
    pub(crate) fn ground(&self, cell: Cell) -> &Ground {
        &self.terrain.ground[cell.index()]
    }

    #[inline]
    pub(crate) fn profile(&self, id: ProfileId) -> &Profile {
        &self.profiles.all[id.index()]
    }

    #[inline]
    pub(crate) fn step(&self, cell: Cell, dir: Dir) -> Cell {
        self.terrain.grid().step(cell, dir)
    }

    #[inline]
    pub(crate) fn distance(&self, a: Cell, b: Cell) -> u32 {
        self.ground(a).fix.range(self.ground(b).fix)
    }

    /// The first for a side that attacks, and the second for one that defends.
    pub(crate) fn role(&self, side: Side) -> Side {
        Side::BOTH[usize::from(self.scoring.is_defender(side))]
    }

    /// Whether a number is that of a hex of the map.
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.terrain.ground.get(cell.index()).is_some_and(|ground| ground.is(Features::ON_MAP))
    }

    /// The least that a vehicle pays to enter a hex whose road has a wreck, or `None` if that closes it.
    pub(crate) fn cost_past_wreck(&self, cell: Cell, mobility: Mobility) -> Option<u8> {
        self.terrain.off_road(cell, mobility).or((!self.rulings.wreck_closes_road).then_some(0))
    }

    /// How far a roll against a drift number carries. A glider goes half as far, but at least one hex.
    pub(crate) fn drift_hexes(&self, roll: u8, number: u8, is_halved: bool) -> u8 {
        let drifts = roll < number + u8::from(self.rulings.drift_on_equal);
        u8::from(drifts) * if is_halved { (roll / 2).max(1) } else { roll }
    }

    /// So many hexes one way, or as far as the map's edge.
    pub(crate) fn drifted(&self, from: Cell, dir: Dir, hexes: u8) -> Cell {
        (0..hexes)
            .fold(from, |cell, _| Some(self.step(cell, dir)).filter(|&next| self.has(next)).unwrap_or(cell))
    }

    pub(crate) fn hex_name(&self, cell: Cell) -> String {
        self.terrain.atlas.name(self.ground(cell).hex)
    }
}
