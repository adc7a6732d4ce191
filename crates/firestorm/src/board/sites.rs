//! What a battle for each sector adds to either side besides its units, summed ahead for a player's estimates.

use super::{Board, MOST_TERRAINS, Profile, Terrain, Weather};
use crate::sets::{By, Sector, UnitId};
use crate::spec::Cost;
use crate::tokens::Ready;
use sandtable_core::Side;

/// What the Allies' aircraft and cruiser can add to a force of at most two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    pub(crate) beside_a_unit: u8,
    pub(crate) alone: u8,
    /// What each adds, which is 0 if it cannot be used.
    pub(crate) air: u8,
    pub(crate) cruiser: u8,
}

/// A sector as a battlefield, for sides that are in supply.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Site {
    pub(crate) terrain: Terrain,
    pub(crate) zone: u8,
    /// What Germans add in defence, by their number of units.
    pub(crate) shelter: [i8; 4],
    /// What they add in attack.
    pub(crate) guns: i8,
    /// What the Allies add in defence.
    pub(crate) destroyer: i8,
    pub(crate) cruiser_cost: Cost,
    /// By the tokens that the zone has ready.
    pub(crate) support: [Support; Ready::ALL.len()],
}

/// One side's units, for finding the best two of a stack in all terrains at once.
#[derive(Debug)]
pub(crate) struct Ranks {
    /// A unit's value times [`Ranks::POINT`] and one more, or 0 where it cannot be used. So a sum of two also counts them.
    pub(crate) each: By<UnitId, Profile>,
    /// The most that counts of a second unit's rank, which is 0 if there is no slot for it.
    pub(crate) second_at_most: Profile,
}

impl Ranks {
    pub(crate) const POINT: u8 = 4;
}

/// The map and the units in one kind of weather.
#[derive(Debug)]
pub(crate) struct Conditions {
    /// By whether the Germans hold their area guns.
    pub(crate) sites: [By<Sector, Site>; 2],
    pub(crate) ranks: [Ranks; 2],
    /// Whether each unit's values are those of fair weather.
    pub(crate) are_fair: bool,
}

impl Conditions {
    pub(crate) fn new(board: &Board, weather: &Weather) -> Conditions {
        let ranks = |side: Side, unit: UnitId| -> [u8; MOST_TERRAINS] {
            std::array::from_fn(|at| {
                let is_usable = board.roster.armies[side].usable_in(Terrain::new(at)).has(unit);
                Ranks::POINT * weather.values[side][at][unit] + u8::from(is_usable)
            })
        };
        Conditions {
            sites: [false, true].map(|has_guns| By::from_fn(|sector| site(board, weather, sector, has_guns))),
            ranks: Side::BOTH.map(|side| Ranks {
                each: By::from_fn(|unit| ranks(side, unit)),
                second_at_most: [if board.charts.slots > 1 { u8::MAX } else { 0 }; MOST_TERRAINS],
            }),
            are_fair: weather.values == board.calendar.weathers[0].values,
        }
    }
}

fn site(board: &Board, weather: &Weather, sector: Sector, has_guns: bool) -> Site {
    let map = &board.map;
    let terrain = map.terrain[sector];
    let when = |applies: bool, value: Option<i32>| value.filter(|_| applies).unwrap_or(0);
    let guns = when(has_guns, Some(board.garrisons[0][sector].area_guns));
    let support = |ready: Ready| {
        let has_air = matches!(ready, Ready::Air | Ready::Both);
        let has_cruiser = matches!(ready, Ready::Cruiser | Ready::Both);
        let air = when(has_air, weather.air[terrain.index()]) as u8;
        let cruiser =
            when(has_cruiser && map.cruiser_cover.has(sector), weather.cruiser[terrain.index()]) as u8;
        match board.charts.slots {
            1 => Support { beside_a_unit: 0, alone: air.max(cruiser), air, cruiser },
            _ => Support { beside_a_unit: air.max(cruiser), alone: air + cruiser, air, cruiser },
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
        cruiser_cost: if map.beaches.has(sector) { Cost::default() } else { board.supply.cruiser },
        support: Ready::ALL.map(support),
    }
}
