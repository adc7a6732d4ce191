//! A checked campaign, with all that is computed once.

mod calendar;
mod charts;
mod invasion;
mod map;
mod roster;

pub use calendar::{Battles, Calendar, MOST_BATTLES, Round, Weather};
pub use charts::{Charts, Class, MOST_TERRAINS, MOST_VALUE, Terrain, Values};
pub use invasion::{Game, Invasion, Stake};
pub use map::{MOST_ZONES, Map};
pub use roster::{Roster, Unit};

use super::sets::{By, Id, Sector, Sectors, UnitId};
use super::spec::{BattleRulings, Rulings, Scoring, Spec, Supply};
use sandtable_core::{Level, Side};
use sandtable_input::{At, Diagnostics, InputError, Place, Result, fold, levels};

/// The side that lands, pays for supply and has the aircraft and ships.
pub const ALLIED: Side = Side::First;
pub const GERMAN: Side = Side::Second;

/// The longest strategic move that a scenario may allow.
pub const LONGEST_MOVE: u8 = 6;

/// What is added to a roll besides units.
#[derive(Debug)]
pub struct Situation {
    pub defended: i32,
    pub fortified: i32,
    pub scattered: Values,
    pub area_guns: Values,
    pub out_of_supply: i32,
}

/// What the Germans have in a sector without any unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Garrison {
    pub defended: i32,
    pub fortified: i32,
    pub scattered: i32,
    pub area_guns: i32,
}

impl Situation {
    fn garrison(&self, map: &Map, sector: Sector, rulings: &Rulings) -> Garrison {
        let when = |sectors: Sectors, value: Option<i32>| value.filter(|_| sectors.has(sector)).unwrap_or(0);
        Garrison {
            defended: when(
                map.defended | map.fortified.when(rulings.fortified_is_defended),
                Some(self.defended),
            ),
            fortified: when(map.fortified, Some(self.fortified)),
            scattered: when(map.all - map.defended - map.fortified, self.scattered.at(map.terrain[sector])),
            area_guns: when(map.gun_cover, self.area_guns.at(map.terrain[sector])),
        }
    }
}

#[derive(Debug)]
pub struct Limits {
    pub stacking: u8,
    pub cruiser_reach: u8,
    pub advance: u8,
    pub strategic_move: u8,
    /// The Allies' in each zone, and the Germans' on the whole map.
    pub exploitations: [u8; 2],
    pub german_loss_returns_up_to: u8,
}

#[derive(Debug)]
pub struct Board {
    /// The name by which a policy's plans know the scenario.
    pub id: String,
    pub charts: Charts,
    pub situation: Situation,
    pub garrisons: By<Sector, Garrison>,
    pub map: Map,
    pub roster: Roster,
    pub calendar: Calendar,
    pub invasion: Invasion,
    pub supply: Supply,
    pub limits: Limits,
    pub scoring: Scoring,
    /// In rising order.
    pub levels: Vec<Level>,
    pub rulings: Rulings,
    /// What the Allies hold before any game of invasion day, and the drop zones among it.
    pub lodgement: Sectors,
    pub drop_zones: Sectors,
}

impl Board {
    /// Adds what is legal but probably not meant to `faults`.
    pub fn new(spec: &Spec, faults: &mut Diagnostics) -> Result<Board> {
        let Rulings { ties_to_attacker, cruiser_takes_slot, .. } = spec.rulings;
        let rulings = BattleRulings { ties_to_attacker, cruiser_takes_slot };
        let charts = Charts::new(&spec.terrains, &spec.classes, &spec.combat, rulings)?;
        let map = Map::new(spec, &charts)?;
        let roster = Roster::new(spec, &charts, &map)?;
        let allies = &roster.armies[ALLIED];
        let drop_zones =
            allies.starting.iter().filter_map(|unit| allies.units[unit].home).collect::<Sectors>()
                - map.beaches;
        let lodgement = map.beaches | drop_zones | map.doubtful.when(spec.rulings.doubtful_sectors_allied);
        check_german_start(spec, &map, lodgement)?;
        let invasion = spec.invasion.as_ref().map(|day| Invasion::new(day, &map, &roster, lodgement, faults));
        let modifier = |value: &At<i8>| value.within(-MOST_VALUE, MOST_VALUE).map(i32::from);
        let situation = Situation {
            defended: modifier(&spec.modifiers.defended)?,
            fortified: modifier(&spec.modifiers.fortified)?,
            scattered: Values::new(&spec.modifiers.scattered, &charts.terrains)?,
            area_guns: Values::new(&spec.modifiers.area_guns, &charts.terrains)?,
            out_of_supply: modifier(&spec.modifiers.out_of_supply)?,
        };
        let board = Board {
            id: spec.id.clone(),
            garrisons: By::from_fn(|sector| situation.garrison(&map, sector, &spec.rulings)),
            situation,
            calendar: Calendar::new(spec, &charts, &map, &roster)?,
            invasion: invasion.transpose()?.unwrap_or_default(),
            supply: spec.supply,
            limits: Limits {
                stacking: spec.rulings.stacking.within(1, 64)?,
                cruiser_reach: spec.limits.cruiser_reach,
                advance: spec.limits.advance,
                strategic_move: spec.limits.strategic_move.within(0, LONGEST_MOVE)?,
                exploitations: [spec.limits.allied_exploitations, spec.limits.german_exploitations],
                german_loss_returns_up_to: spec.limits.german_loss_returns_up_to.within(0, 6)?,
            },
            scoring: spec.scoring,
            levels: levels(&spec.victory, spec.sides.keys())?,
            rulings: spec.rulings.clone(),
            charts,
            map,
            roster,
            lodgement,
            drop_zones,
        };
        faults.warn_of(board.warnings(spec));
        Ok(board)
    }

    /// A warning for the first path among those `set` that has no effect, for each cause of that.
    pub fn idle_settings(&self, set: &[String]) -> Vec<InputError> {
        let if_set = |starts: &[&str], cause: &str| {
            let path = set.iter().find(|path| starts.iter().any(|start| fold(path).starts_with(start)))?;
            Some(Place::new(format!("--set {path}")).error(cause))
        };
        let mut warnings = Vec::new();
        if self.invasion.games.is_empty() {
            let cause = "`invasion` has no effect without a variant that plays a game of invasion day";
            warnings.extend(if_set(&["invasion."], cause));
        }
        if matches!(self.calendar.battles, Battles::AtOnce(_)) {
            let cause =
                "the number of battles is `battles.at_once_in_each_zone`, so its roll and cap have no effect";
            warnings.extend(if_set(&["battles.dice", "battles.plus", "rulings.most_battles"], cause));
        }
        warnings
    }

    fn warnings(&self, spec: &Spec) -> Vec<InputError> {
        let map = &self.map;
        let last = self.calendar.last_round();
        let mut warnings = Vec::new();
        for sector in map.all - map.links.flood(self.lodgement, map.all) {
            let scores = if map.vp[sector] > 0 { ", so no one can reach that objective" } else { "" };
            let cause = format!("no chain of neighbours leads to {}{scores}", map.name(sector));
            warnings.push(
                spec.sectors[sector.index()]
                    .place
                    .error(cause)
                    .help("give it `neighbours`, and the map a beach"),
            );
        }
        let latest = last - u8::from(!self.rulings.arrive_after_battles);
        for (side, army) in Side::BOTH.into_iter().zip(&self.roster.armies) {
            for unit in army.those(|unit| unit.arrives.is_some_and(|round| round > latest)) {
                let Unit { name, place, .. } = &army.units[unit];
                let cause = format!("the turn for {name} falls after the last round, so it takes no part");
                warnings.push(place.error(cause).help(format!("the last round is {last}")));
            }
            for unit in army.those(|unit| unit.home.is_none()) - self.invasion.brings(side) {
                let Unit { name, place, .. } = &army.units[unit];
                warnings.push(
                    place
                        .error(format!("{name} has no `at`, and no game of invasion day brings it"))
                        .help("say where it starts"),
                );
            }
        }
        for (at, class) in self.charts.classes.iter().enumerate() {
            if !class.arm.is_ground() && self.charts.classes[..at].iter().any(|other| other.arm == class.arm)
            {
                let cause = format!(
                    "the class `{}` is never used: a campaign's tokens are of the first class of their arm",
                    class.id
                );
                warnings.push(spec.classes[at].place.error(cause).help("change that class instead"));
            }
        }
        warnings
    }

    #[inline(always)]
    pub fn unit(&self, side: Side, unit: UnitId) -> &Unit {
        &self.roster.armies[side].units[unit]
    }

    /// Where stacking has no limit.
    #[inline(always)]
    pub fn is_roomy(&self, sector: Sector) -> bool {
        (self.map.beaches | self.map.entry_points).has(sector)
    }

    /// The sectors whose supply points a zone's units may spend.
    #[inline(always)]
    pub fn purse(&self, zone: usize) -> Sectors {
        if self.rulings.nations_share_supply { self.map.all } else { self.map.zones[zone].sectors }
    }
}

fn check_german_start(spec: &Spec, map: &Map, lodgement: Sectors) -> Result<()> {
    for formation in spec.formations.values() {
        let is_german = formation.side.among("side", spec.sides.keys())? == GERMAN as usize;
        let starting = formation.units.values().filter(|unit| is_german && unit.turn == 0);
        for at in starting.filter_map(|unit| unit.at.as_ref()) {
            at.place
                .require(!lodgement.has(map.sector(at)?), format!("`{}` starts in enemy hands", at.value))?;
        }
    }
    Ok(())
}
