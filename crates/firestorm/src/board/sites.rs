//! What a battle for each sector adds to either side besides its units, summed ahead for a player's estimates.

use super::{Board, MOST_TERRAINS, Profile, Terrain, Weather};
use crate::sets::{By, Sector, UnitId};
use sandtable_core::Side;

/// What the Allies' aircraft and cruiser can add to a force of at most two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    pub(crate) beside_a_unit: u8,
    pub(crate) alone: u8,
}

/// A sector as a battlefield, for sides that are in supply.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(crate) struct Site {
    pub(crate) terrain: Terrain,
    pub(crate) zone: u8,
    /// What Germans add in defence, by their number of units.
    pub(crate) shelter: [i8; 3],
    /// What they add in attack.
    pub(crate) guns: i8,
    /// What the Allies add in defence.
    pub(crate) destroyer: i8,
    /// By whether the zone has aircraft left, and a cruiser.
    pub(crate) support: [[Support; 2]; 2],
}

/// The map and the units in one kind of weather.
#[derive(Debug)]
pub(crate) struct Conditions {
    /// By whether the Germans hold their area guns.
    pub(crate) sites: [By<Sector, Site>; 2],
    /// By side: one more than a unit's value, or 0 where it cannot be used.
    pub(crate) ranks: [By<UnitId, Profile>; 2],
    /// Whether each unit's values are those of fair weather.
    pub(crate) are_fair: bool,
}

impl Conditions {
    pub(crate) fn new(board: &Board, weather: &Weather) -> Conditions {
        let ranks = |side: Side, unit: UnitId| -> [u8; MOST_TERRAINS] {
            std::array::from_fn(|at| {
                let is_usable = board.roster.armies[side].usable_in(Terrain::new(at)).has(unit);
                weather.values[side][at][unit] + u8::from(is_usable)
            })
        };
        Conditions {
            sites: [false, true].map(|has_guns| By::from_fn(|sector| site(board, weather, sector, has_guns))),
            ranks: Side::BOTH.map(|side| By::from_fn(|unit| ranks(side, unit))),
            are_fair: weather.values == board.calendar.weathers[0].values,
        }
    }
}

fn site(board: &Board, weather: &Weather, sector: Sector, has_guns: bool) -> Site {
    let map = &board.map;
    let terrain = map.terrain[sector];
    let when = |applies: bool, value: Option<i32>| value.filter(|_| applies).unwrap_or(0);
    let guns = when(has_guns, Some(board.garrisons[0][sector].area_guns));
    let support = |has_air: bool, has_cruiser: bool| {
        let air = when(has_air, weather.air[terrain.index()]) as u8;
        let cruiser =
            when(has_cruiser && map.cruiser_cover.has(sector), weather.cruiser[terrain.index()]) as u8;
        match board.charts.slots {
            1 => Support { beside_a_unit: 0, alone: air.max(cruiser) },
            _ => Support { beside_a_unit: air.max(cruiser), alone: air + cruiser },
        }
    };
    Site {
        terrain,
        zone: map.zone[sector],
        shelter: std::array::from_fn(|units| {
            let garrison = board.garrisons[units][sector];
            (garrison.defended + garrison.fortified + garrison.scattered + guns) as i8
        }),
        guns: when(board.rulings.area_guns_attack, Some(guns)) as i8,
        destroyer: when(map.beaches.has(sector), weather.destroyer[terrain.index()]) as i8,
        support: [false, true].map(|has_air| [false, true].map(|has_cruiser| support(has_air, has_cruiser))),
    }
}
