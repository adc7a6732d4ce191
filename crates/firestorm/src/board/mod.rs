//! A checked campaign, with all that is computed once.
//!
//! One pass finds every fault. A figure that no other check reads takes its default when it is wrong, so that
//! checking goes on. A part that other checks do read is `None`, and those checks are left out.

mod accounts;
mod calendar;
mod charts;
mod invasion;
mod lookups;
mod map;
mod odds;
mod rises;
mod roster;
mod score;
mod sites;
mod token_numbers;
mod warnings;

pub(crate) use accounts::{Accounts, Points, Tariff};
pub(crate) use calendar::{Battles, Calendar, MOST_BATTLES, MOST_ROUNDS, Round, Weather};
pub(crate) use charts::{Charts, Class, MOST_SLOTS, MOST_TERRAINS, MOST_VALUE, Terrain, Values, die_each};
pub(crate) use invasion::{Invasion, InvasionGame, Stake};
pub(crate) use lookups::{ArmyLookups, Lookups, Profile};
pub(crate) use map::{MOST_ZONES, Map};
pub(crate) use odds::{Odds, SURE};
pub(crate) use rises::{OVERWHELMING, Rises, Rung};
pub(crate) use roster::{Roster, Unit};
pub(crate) use score::Stakes;
pub(crate) use sites::{Conditions, Ranks, Site, Support};
pub(crate) use token_numbers::TokenNumbers;

use crate::sets::{By, Id, Sector, Sectors, UnitId};
use crate::spec::{BattleRulings, ModifiersSpec, Rulings, Spec, Supply};
use sandtable_core::{Layout, Level, Side};
use sandtable_input::{At, Diagnostics, levels};
use std::sync::OnceLock;

/// The side that lands, pays for supply and has the aircraft and ships.
pub const ALLIED: Side = Side::First;
/// The side that holds the rest of the map, and is supplied from its entry points.
pub const GERMAN: Side = Side::Second;

/// The longest strategic move that a scenario may allow.
const LONGEST_MOVE: u8 = 6;

/// What is added to a roll besides units.
#[derive(Debug)]
pub(crate) struct Situation {
    pub(crate) defended: i32,
    pub(crate) fortified: i32,
    pub(crate) scattered: Values,
    pub(crate) area_guns: Values,
    pub(crate) out_of_supply: i32,
}

/// What the Germans have in a sector besides their units.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Garrison {
    pub(crate) defended: i32,
    pub(crate) fortified: i32,
    pub(crate) scattered: i32,
    pub(crate) area_guns: i32,
}

impl Situation {
    fn new(spec: &ModifiersSpec, terrains: &[String], faults: &mut Diagnostics) -> Situation {
        let mut modifier = |value: &At<i8>| within(value, -MOST_VALUE, MOST_VALUE, faults).into();
        Situation {
            defended: modifier(&spec.defended),
            fortified: modifier(&spec.fortified),
            out_of_supply: modifier(&spec.out_of_supply),
            scattered: Values::new(&spec.scattered, terrains, faults),
            area_guns: Values::new(&spec.area_guns, terrains, faults),
        }
    }

    /// Beside a force that fills `slots`.
    fn garrison(&self, map: &Map, sector: Sector, slots: u8, charts: &Charts, rulings: &Rulings) -> Garrison {
        let when = |sectors: Sectors, value: Option<i32>| value.filter(|_| sectors.has(sector)).unwrap_or(0);
        let has_slot = slots < charts.slots;
        let towns = map.defended | map.fortified.when(rulings.fortified_is_defended);
        let country = map.all - map.defended - map.fortified;
        let is_scattered = slots == 0 || rulings.scattered_beside_unit && has_slot;
        Garrison {
            defended: when(towns.when(has_slot || !rulings.town_takes_slot), Some(self.defended)),
            fortified: when(map.fortified, Some(self.fortified)),
            scattered: when(country.when(is_scattered), self.scattered.at(map.terrain[sector])),
            area_guns: when(map.gun_cover, self.area_guns.at(map.terrain[sector])),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Limits {
    pub(crate) stacking: u8,
    pub(crate) cruiser_reach: u8,
    pub(crate) advance: u8,
    pub(crate) strategic_move: u8,
    /// The Allies' in each zone, and the Germans' on the whole map.
    pub(crate) exploitations: [u8; 2],
    pub(crate) german_loss_returns_up_to: u8,
}

impl Limits {
    fn new(spec: &Spec, faults: &mut Diagnostics) -> Limits {
        let limits = &spec.limits;
        Limits {
            stacking: within(&spec.rulings.stacking, 1, 64, faults),
            cruiser_reach: limits.cruiser_reach,
            advance: limits.advance,
            strategic_move: within(&limits.strategic_move, 0, LONGEST_MOVE, faults),
            exploitations: [limits.allied_exploitations, limits.german_exploitations],
            german_loss_returns_up_to: within(&limits.german_loss_returns_up_to, 0, 6, faults),
        }
    }
}

/// A campaign as it is played. A policy reads it through a [`View`](crate::View).
#[derive(Debug)]
pub struct Board {
    /// The name by which a policy's plans know the scenario.
    pub(crate) id: String,
    pub(crate) charts: Charts,
    pub(crate) situation: Situation,
    /// By the slots that the units there fill.
    pub(crate) garrisons: [By<Sector, Garrison>; MOST_SLOTS as usize + 1],
    pub(crate) map: Map,
    pub(crate) roster: Roster,
    /// By zone.
    pub(crate) token_numbers: [TokenNumbers; MOST_ZONES],
    pub(crate) calendar: Calendar,
    pub(crate) invasion: Invasion,
    pub(crate) supply: Supply,
    pub(crate) accounts: Accounts,
    pub(crate) limits: Limits,
    pub(crate) stakes: Stakes,
    /// In rising order.
    pub(crate) levels: Vec<Level>,
    pub(crate) rulings: Rulings,
    /// What the Allies hold before any game of invasion day, and the drop zones among it.
    pub(crate) lodgement: Sectors,
    pub(crate) drop_zones: Sectors,
    /// What its playouts report, those of a search too. It is filled in last.
    pub(crate) layout: Layout,
    lookups: OnceLock<Box<Lookups>>,
}

impl Board {
    /// It gives `None` if there is any fault in `faults`.
    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Board> {
        let limits = Limits::new(spec, faults);
        let levels = faults.keep(levels(&spec.victory, spec.sides.keys()));
        let Rulings { ties_to_attacker, cruiser_takes_slot, .. } = spec.rulings;
        let rulings = BattleRulings { ties_to_attacker, cruiser_takes_slot };
        let charts = Charts::new(&spec.terrains, &spec.classes, &spec.combat, rulings, faults)?;
        let situation = Situation::new(&spec.modifiers, &charts.terrains, faults);
        let map = Map::new(spec, &charts, faults);
        let roster = Roster::new(spec, &charts, map.as_ref(), faults);
        let calendar = Calendar::new(spec, &charts, map.as_ref(), roster.as_ref(), faults);
        let invasion = Invasion::new(spec, map.as_ref(), roster.as_ref(), faults);
        let mut map = map?;
        let roster = roster?;
        let levels = levels?;
        let stakes = Stakes::new(spec, &map, &roster, &levels, faults)?;
        if !faults.faults().is_empty() {
            return None;
        }
        for (objective, &sector) in map.objectives.iter().enumerate() {
            map.vp[sector] = stakes.worth(objective);
        }
        Some(Board {
            id: spec.id.clone(),
            garrisons: std::array::from_fn(|slots| {
                By::from_fn(|sector| situation.garrison(&map, sector, slots as u8, &charts, &spec.rulings))
            }),
            accounts: Accounts::new(&map, &roster.armies[ALLIED], spec.rulings.nations_share_supply),
            token_numbers: TokenNumbers::of_zones(&map, &roster),
            lodgement: roster.lodgement(&map, &spec.rulings),
            drop_zones: roster.armies[ALLIED].starting_sectors() - map.beaches,
            charts,
            situation,
            map,
            roster,
            calendar: calendar?,
            invasion: invasion?,
            supply: spec.supply,
            limits,
            stakes,
            levels,
            rulings: spec.rulings.clone(),
            layout: Layout::default(),
            lookups: OnceLock::new(),
        })
    }

    /// They are worked out for the first player that needs them.
    pub(crate) fn lookups(&self) -> &Lookups {
        self.lookups.get_or_init(|| Box::new(Lookups::new(self)))
    }

    #[inline]
    pub(crate) fn unit(&self, side: Side, unit: UnitId) -> &Unit {
        &self.roster.armies[side].units[unit]
    }

    /// The units of both sides, in the order of their numbers.
    pub(crate) fn units(&self) -> impl Iterator<Item = (Side, UnitId)> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.roster.armies[side].all.iter().map(move |unit| (side, unit)))
    }

    /// A unit's place in the layout and in the kit, where the first side's come first.
    #[inline]
    pub(crate) fn number(&self, side: Side, unit: UnitId) -> usize {
        self.roster.armies[side].first_number + unit.index()
    }

    /// The supply points that a beach or a port gains in a round.
    #[inline]
    pub(crate) fn income(&self, depot: Sector, has_mulberry: bool) -> u16 {
        let map = &self.map;
        let income =
            if map.ports.has(depot) { self.supply.port } else { map.zones[map.zone_of(depot)].beach_supply };
        u16::from(income) + u16::from(self.supply.mulberry) * u16::from(has_mulberry)
    }

    /// Where stacking has no limit.
    #[inline]
    pub(crate) fn roomy(&self) -> Sectors {
        self.map.beaches | self.map.entry_points
    }
}

/// A figure, or with its fault noted the default.
fn within<T: Copy + Default + PartialOrd + std::fmt::Display>(
    figure: &At<T>,
    least: T,
    most: T,
    faults: &mut Diagnostics,
) -> T {
    faults.keep(figure.within(least, most)).unwrap_or_default()
}
