//! The rounds: their initiative, battles, weather, arrivals and withdrawals.

use super::charts::{Charts, MOST_TERRAINS, MOST_VALUE, Terrain, Values};
use super::map::Map;
use super::roster::Roster;
use super::{ALLIED, GERMAN};
use crate::sets::{By, UnitId, Units};
use crate::spec::{Arm, Spec, WeatherSpec};
use sandtable_core::Side;
use sandtable_input::{Name, Result};

const MOST_ROUNDS: usize = 20;
/// In a round.
pub const MOST_BATTLES: u8 = 64;

/// Round 0 is the set-up, which has only arrivals.
#[derive(Debug, Default)]
pub struct Round {
    pub name: String,
    /// The side that has every arrow without a roll.
    pub initiative: Option<Side>,
    pub bonus: i32,
    pub ties: Side,
    pub rolls_weather: bool,
    /// In its strategic phase.
    pub arrivals: [Units; 2],
    pub withdrawals: [Units; 2],
}

/// A kind of weather, with all values as they stand in it.
#[derive(Debug)]
pub struct Weather {
    pub name: String,
    pub bonus: i32,
    pub ties: Option<Side>,
    pub stops_mulberries: bool,
    pub wrecks_mulberry_on: Option<u8>,
    pub air: [Option<i32>; MOST_TERRAINS],
    pub cruiser: [Option<i32>; MOST_TERRAINS],
    pub destroyer: [Option<i32>; MOST_TERRAINS],
    /// By side and terrain. A unit that cannot be used has 0.
    pub values: [[By<UnitId, u8>; MOST_TERRAINS]; 2],
}

/// How a round's battles are counted.
#[derive(Clone, Copy, Debug)]
pub enum Battles {
    /// One after another, as many as some dice and a number make on the whole map.
    Rolled { dice: u8, plus: u8 },
    /// This many in each zone, placed before any is fought.
    AtOnce(u8),
}

#[derive(Debug)]
pub struct Calendar {
    pub rounds: Vec<Round>,
    pub battles: Battles,
    /// The first is fair weather, which no roll gives.
    pub weathers: Vec<Weather>,
    /// The place among them for each face of a die, from 1.
    pub weather_by_roll: [u8; 6],
    /// The zones in play, and all the zones.
    share: [u32; 2],
    cap: u8,
}

impl Calendar {
    pub fn new(spec: &Spec, charts: &Charts, map: &Map, roster: &Roster) -> Result<Calendar> {
        let side = |name: &Option<Name>| {
            name.as_ref().map(|name| Ok(Side::BOTH[name.among("side", spec.sides.keys())?])).transpose()
        };
        let fits = (1..=MOST_ROUNDS).contains(&spec.rounds.len());
        spec.rounds.place.require(fits, format!("there must be 1 to {MOST_ROUNDS} rounds"))?;
        let mut rounds = vec![Round { name: "D-Day".into(), ..Round::default() }];
        for (id, round) in spec.rounds.iter() {
            let cause = format!("rounds are numbered from 1 in order, so this is round {}", rounds.len());
            round.place.require(id.parse() == Ok(rounds.len()), cause)?;
            let initiative = side(&round.initiative)?;
            let ties = side(&round.ties)?;
            round.place.require(initiative.or(ties).is_some(), "give `ties`, or a side's `initiative`")?;
            round.place.require(
                initiative.is_none() || round.bonus == 0,
                "a `bonus` is for a roll, and `initiative` leaves none",
            )?;
            let has_weather = !round.rolls_weather || !spec.weather.is_empty();
            round.place.require(has_weather, "there is no `weather` table to roll on")?;
            rounds.push(Round {
                name: round.name.clone(),
                initiative,
                bonus: round.bonus.into(),
                ties: ties.unwrap_or_default(),
                rolls_weather: round.rolls_weather,
                ..Round::default()
            });
        }
        for (number, round) in (0..).zip(&mut rounds) {
            round.arrivals =
                roster.armies.each_ref().map(|army| army.those(|unit| unit.arrives == Some(number)));
            round.withdrawals =
                roster.armies.each_ref().map(|army| army.those(|unit| unit.leaves == Some(number)));
        }
        let mut weathers = vec![weather(None, charts, roster)?];
        let mut starts = Vec::new();
        for kind in spec.weather.values() {
            let from = kind.from.within(1, 6)?;
            kind.place.require(!starts.contains(&from), "another kind of weather has this `from`")?;
            starts.push(from);
            weathers.push(Weather { ties: side(&kind.ties)?, ..weather(Some(kind), charts, roster)? });
        }
        spec.weather.place.require(starts.is_empty() || starts.contains(&1), "no weather has `from = 1`")?;
        let rolled = |face: usize| {
            let reached = (1..).zip(&starts).filter(|&(_, &from)| usize::from(from) <= face + 1);
            reached.max_by_key(|&(_, from)| from).map_or(0, |(at, _)| at)
        };
        let zones = map.zones_in_play().count() as u8;
        let count = &spec.battles;
        let by_dice =
            Battles::Rolled { dice: count.dice.within(0, 8)?, plus: count.plus.within(0, MOST_BATTLES)? };
        Ok(Calendar {
            rounds,
            battles: match count.at_once_in_each_zone.within(0, MOST_BATTLES / zones)? {
                0 => by_dice,
                each => Battles::AtOnce(each),
            },
            weathers,
            weather_by_roll: std::array::from_fn(rolled),
            share: [zones.into(), map.zones.len() as u32],
            cap: spec.rulings.most_battles.within(1, MOST_BATTLES)?,
        })
    }

    pub fn last_round(&self) -> u8 {
        self.rounds.len() as u8 - 1
    }

    /// The battles of a round whose dice come to `roll`. Part of the map has its share, rounded up.
    pub fn battles_for(&self, roll: u8) -> u8 {
        match self.battles {
            Battles::Rolled { plus, .. } => {
                (u32::from(self.cap.min(roll + plus)) * self.share[0]).div_ceil(self.share[1]) as u8
            }
            Battles::AtOnce(each) => each * self.share[0] as u8,
        }
    }

    /// The battles of a round in which each die shows `half_pips / 2`.
    pub fn battles_at(&self, half_pips: u8) -> u8 {
        self.battles_for(if let Battles::Rolled { dice, .. } = self.battles {
            dice * half_pips / 2
        } else {
            0
        })
    }
}

fn weather(kind: Option<&WeatherSpec>, charts: &Charts, roster: &Roster) -> Result<Weather> {
    let gunnery = kind.map_or(Ok(0), |kind| kind.gunnery.within(-MOST_VALUE, MOST_VALUE))?;
    let value = |values: Values, terrain: usize, is_gun: bool| {
        values.at(Terrain::new(terrain)).map(|value| (value + i32::from(gunnery) * i32::from(is_gun)).max(0))
    };
    let token = |arm: Arm, banned: fn(&WeatherSpec) -> bool| {
        std::array::from_fn(|terrain| {
            value(charts.values_of(arm), terrain, arm != Arm::Air).filter(|_| !kind.is_some_and(banned))
        })
    };
    let units = |side: Side| {
        std::array::from_fn(|terrain| {
            By::from_fn(|unit| {
                let unit = &roster.armies[side].units[unit];
                value(unit.values, terrain, side == ALLIED && unit.arm == Arm::Artillery).unwrap_or(0) as u8
            })
        })
    };
    let wrecks = kind.and_then(|kind| kind.wrecks_mulberry_on.as_ref());
    Ok(Weather {
        name: kind.map_or("fair".into(), |kind| kind.name.clone()),
        bonus: kind.map_or(0, |kind| kind.bonus.into()),
        ties: None,
        stops_mulberries: kind.is_some_and(|kind| kind.stops_mulberries),
        wrecks_mulberry_on: wrecks.map(|roll| roll.within(1, 6)).transpose()?,
        air: token(Arm::Air, |kind| kind.grounds_air),
        cruiser: token(Arm::Cruiser, |kind| kind.stops_ships),
        destroyer: token(Arm::Destroyer, |kind| kind.stops_ships),
        values: [units(ALLIED), units(GERMAN)],
    })
}
