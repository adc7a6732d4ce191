//! The rounds: their initiative, battles, weather, arrivals and withdrawals.

use super::charts::{Charts, MOST_TERRAINS, MOST_VALUE, Terrain, Values};
use super::map::Map;
use super::roster::Roster;
use super::{ALLIED, within};
use crate::sets::{By, UnitId, Units};
use crate::spec::{Arm, RoundSpec, Spec, WeatherSpec};
use sandtable_core::Side;
use sandtable_input::{At, Diagnostics, Name, Result};

pub(crate) const MOST_ROUNDS: usize = 20;
/// In a round.
pub(crate) const MOST_BATTLES: u8 = 64;

/// Round 0 is the set-up, which has only arrivals.
#[derive(Debug, Default)]
pub(crate) struct Round {
    pub(crate) name: String,
    /// The side that has every arrow without a roll.
    pub(crate) initiative: Option<Side>,
    pub(crate) bonus: i32,
    pub(crate) ties: Side,
    pub(crate) rolls_weather: bool,
    /// In its strategic phase.
    pub(crate) arrivals: [Units; 2],
    pub(crate) withdrawals: [Units; 2],
}

/// A kind of weather, with all values as they stand in it.
#[derive(Debug)]
pub(crate) struct Weather {
    pub(crate) name: String,
    pub(crate) bonus: i32,
    pub(crate) ties: Option<Side>,
    pub(crate) stops_mulberries: bool,
    pub(crate) wrecks_mulberry_on: Option<u8>,
    pub(crate) air: [Option<i32>; MOST_TERRAINS],
    pub(crate) cruiser: [Option<i32>; MOST_TERRAINS],
    pub(crate) destroyer: [Option<i32>; MOST_TERRAINS],
    /// By side and terrain. A unit that cannot be used has 0.
    pub(crate) values: [[By<UnitId, u8>; MOST_TERRAINS]; 2],
}

/// How a round's battles are counted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Battles {
    /// One after another, as many as some dice and a number make on the whole map.
    Rolled { dice: u8, plus: u8 },
    /// This many in each zone, placed before any is fought.
    AtOnce(u8),
}

#[derive(Debug)]
pub(crate) struct Calendar {
    pub(crate) rounds: Vec<Round>,
    pub(crate) battles: Battles,
    /// The first is fair weather, which no roll gives.
    pub(crate) weathers: Vec<Weather>,
    /// The place among them for each face of a die, from 1.
    pub(crate) weather_by_roll: [u8; 6],
    zones_in_play: u8,
    all_zones: u8,
    /// In a round on the whole map.
    cap: u8,
}

impl Calendar {
    /// Without a map or a roster, it only checks its own tables.
    pub(crate) fn new(
        spec: &Spec,
        charts: &Charts,
        map: Option<&Map>,
        roster: Option<&Roster>,
        faults: &mut Diagnostics,
    ) -> Option<Calendar> {
        let mut rounds = rounds(spec, faults);
        let weather_by_roll = weather_by_roll(spec, faults);
        let fair = Weather::new(None, spec, charts, roster, faults);
        let others = spec.weather.values().map(|kind| Weather::new(Some(kind), spec, charts, roster, faults));
        let weathers = std::iter::once(fair).chain(others).collect();
        let zones_in_play = map.map_or(1, |map| map.zones_in_play().count() as u8);
        let dice = within(&spec.battles.dice, 0, 8, faults);
        let plus = within(&spec.battles.plus, 0, MOST_BATTLES, faults);
        let at_once = within(&spec.battles.at_once_in_each_zone, 0, MOST_BATTLES / zones_in_play, faults);
        let cap = within(&spec.rulings.most_battles, 1, MOST_BATTLES, faults);
        let armies = roster?.armies.each_ref();
        for (number, round) in (0..=MOST_ROUNDS as u8).zip(&mut rounds) {
            round.arrivals = armies.map(|army| army.those(|unit| unit.arrives == Some(number)));
            round.withdrawals = armies.map(|army| army.those(|unit| unit.leaves == Some(number)));
        }
        Some(Calendar {
            rounds,
            battles: if at_once == 0 { Battles::Rolled { dice, plus } } else { Battles::AtOnce(at_once) },
            weathers,
            weather_by_roll: weather_by_roll?,
            zones_in_play,
            all_zones: spec.zones.len() as u8,
            cap,
        })
    }

    pub(crate) fn last_round(&self) -> u8 {
        self.rounds.len() as u8 - 1
    }

    /// How many dice are rolled for a round's battles.
    pub(crate) fn dice(&self) -> u8 {
        match self.battles {
            Battles::Rolled { dice, .. } => dice,
            Battles::AtOnce(_) => 0,
        }
    }

    /// The battles of a round whose dice come to `roll`. Part of the map has its share, rounded up.
    pub(crate) fn battles_for(&self, roll: u8) -> u8 {
        match self.battles {
            Battles::Rolled { plus, .. } => {
                let on_whole_map = u32::from(self.cap.min(roll + plus));
                (on_whole_map * u32::from(self.zones_in_play)).div_ceil(self.all_zones.into()) as u8
            }
            Battles::AtOnce(each) => each * self.zones_in_play,
        }
    }

    /// The battles of a round with an average roll.
    pub(crate) fn usual_battles(&self) -> u8 {
        self.battles_for(self.dice() * 7 / 2)
    }

    /// The battles of a round with the highest roll.
    pub(crate) fn most_battles(&self) -> u8 {
        self.battles_for(self.dice() * 6)
    }
}

fn side_if_named(spec: &Spec, name: Option<&Name>) -> Result<Option<Side>> {
    name.map(|name| spec.side(name)).transpose()
}

/// Round 0 and the file's rounds, as yet with no arrivals or withdrawals.
fn rounds(spec: &Spec, faults: &mut Diagnostics) -> Vec<Round> {
    let fits = (1..=MOST_ROUNDS).contains(&spec.rounds.len());
    faults.keep(spec.rounds.place.require(fits, format!("there must be 1 to {MOST_ROUNDS} rounds")));
    // A round that is left out puts all later ones out of order, so only the first is named.
    let misplaced =
        (1..).zip(spec.rounds.iter()).find(|&(number, (id, _))| id.parse::<usize>() != Ok(number));
    if let Some((number, (_, round))) = misplaced {
        faults.fault(
            round.place.error(format!("rounds are numbered from 1 in order, so this is round {number}")),
        );
    }
    let set_up = Round { name: "D-Day".into(), ..Round::default() };
    let listed = spec.rounds.values().filter_map(|round| faults.keep(Round::new(round, spec)));
    std::iter::once(set_up).chain(listed).collect()
}

impl Round {
    fn new(listed: &At<RoundSpec>, spec: &Spec) -> Result<Round> {
        let place = &listed.place;
        let initiative = side_if_named(spec, listed.initiative.as_ref())?;
        let ties = side_if_named(spec, listed.ties.as_ref())?;
        place.require(initiative.or(ties).is_some(), "give `ties`, or a side's `initiative`")?;
        let cause = "a `bonus` is for a roll, and `initiative` leaves none";
        place.require(initiative.is_none() || listed.bonus == 0, cause)?;
        let cause = "there is no `weather` table to roll on";
        place.require(!listed.rolls_weather || !spec.weather.is_empty(), cause)?;
        Ok(Round {
            name: listed.name.clone(),
            initiative,
            bonus: listed.bonus.into(),
            ties: ties.unwrap_or_default(),
            rolls_weather: listed.rolls_weather,
            ..Round::default()
        })
    }
}

fn weather_by_roll(spec: &Spec, faults: &mut Diagnostics) -> Option<[u8; 6]> {
    let starts = faults.keep_all(spec.weather.values().enumerate().map(|(at, kind)| {
        let from = kind.from.within(1, 6)?;
        let is_first = spec.weather.values().take(at).all(|other| other.from.value != from);
        kind.place.require(is_first, "another kind of weather has this `from`")?;
        Ok(from)
    }))?;
    faults.keep(
        spec.weather.place.require(starts.is_empty() || starts.contains(&1), "no weather has `from = 1`"),
    )?;
    Some([1, 2, 3, 4, 5, 6].map(|roll| {
        let reached = (1..).zip(&starts).filter(|&(_, &from)| from <= roll);
        reached.max_by_key(|&(_, from)| from).map_or(0, |(at, _)| at)
    }))
}

impl Weather {
    /// With no `kind`, it is fair weather.
    fn new(
        kind: Option<&WeatherSpec>,
        spec: &Spec,
        charts: &Charts,
        roster: Option<&Roster>,
        faults: &mut Diagnostics,
    ) -> Weather {
        let gunnery = kind.map_or(0, |kind| within(&kind.gunnery, -MOST_VALUE, MOST_VALUE, faults).into());
        let value = |values: Values, terrain: usize, is_gun: bool| {
            let change: i32 = if is_gun { gunnery } else { 0 };
            values.at(Terrain::new(terrain)).map(|value| (value + change).max(0))
        };
        let token = |arm: Arm, is_banned: bool| {
            std::array::from_fn(|terrain| {
                value(charts.values_of(arm), terrain, arm != Arm::Air).filter(|_| !is_banned)
            })
        };
        let unit_value = |side: Side, terrain: usize, unit: UnitId| {
            let unit = &roster?.armies[side].units[unit];
            value(unit.values, terrain, side == ALLIED && unit.arm == Arm::Artillery)
        };
        let stops_ships = kind.is_some_and(|kind| kind.stops_ships);
        let wrecks = kind.and_then(|kind| kind.wrecks_mulberry_on.as_ref());
        Weather {
            name: kind.map_or("fair".into(), |kind| kind.name.clone()),
            bonus: kind.map_or(0, |kind| kind.bonus.into()),
            ties: faults.keep(side_if_named(spec, kind.and_then(|kind| kind.ties.as_ref()))).flatten(),
            stops_mulberries: kind.is_some_and(|kind| kind.stops_mulberries),
            wrecks_mulberry_on: wrecks.map(|roll| within(roll, 1, 6, faults)),
            air: token(Arm::Air, kind.is_some_and(|kind| kind.grounds_air)),
            cruiser: token(Arm::Cruiser, stops_ships),
            destroyer: token(Arm::Destroyer, stops_ships),
            values: Side::BOTH.map(|side| {
                std::array::from_fn(|terrain| {
                    By::from_fn(|unit| unit_value(side, terrain, unit).unwrap_or(0) as u8)
                })
            }),
        }
    }
}
