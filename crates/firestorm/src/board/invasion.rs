//! The games of invasion day that are in play, and the German reserves that they can bring.

use super::map::Map;
use super::roster::Roster;
use super::{ALLIED, GERMAN};
use crate::sets::{Sector, Sectors, UnitId, Units};
use crate::spec::{GameKind, GameSpec, InvasionSpec};
use sandtable_core::Side;
use sandtable_input::{At, Diagnostics, Name, Result};

const MOST_GAMES: usize = 32;

/// What a game decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// With the German unit that keeps it if the Allies lose.
    Beach(Option<UnitId>),
    Drop,
    Battery,
    Raid {
        unit: UnitId,
        supply_from_each_beach: u8,
    },
}

#[derive(Debug)]
pub struct Game {
    pub name: String,
    pub stake: Stake,
    pub sector: Sector,
    /// The Allies' chance, in percent.
    pub odds: u8,
    /// The German's VP for a narrow and for a decisive win.
    pub forfeit: [u8; 2],
}

#[derive(Debug)]
pub struct Reserve {
    pub unit: UnitId,
    pub beaches_lost: u8,
    pub at: Sector,
}

#[derive(Debug, Default)]
pub struct Invasion {
    pub games: Vec<Game>,
    /// Those that need the most lost beaches come first.
    pub reserves: Vec<Reserve>,
    pub decisive: u8,
    pub decisive_supply: u8,
}

impl Invasion {
    /// A side's units that some result of the day puts on the map.
    pub fn brings(&self, side: Side) -> Units {
        let by_game = self.games.iter().filter_map(|game| match (game.stake, side) {
            (Stake::Beach(garrison), GERMAN) => garrison,
            (Stake::Raid { unit, .. }, ALLIED) => Some(unit),
            _ => None,
        });
        by_game.chain(self.reserves.iter().map(|reserve| reserve.unit).filter(|_| side == GERMAN)).collect()
    }

    /// `allied` is the ground that the Allies start with.
    pub fn new(
        spec: &InvasionSpec,
        map: &Map,
        roster: &Roster,
        allied: Sectors,
        faults: &mut Diagnostics,
    ) -> Result<Invasion> {
        let mut games: Vec<Game> = Vec::new();
        let mut brought = Vec::new();
        for (count, listed) in spec.games.values().enumerate() {
            listed.place.require(count < MOST_GAMES, format!("there may be {MOST_GAMES} games at most"))?;
            let sector = map.sector(&listed.sector)?;
            let mut bring = |side, name: &Name| {
                let unit = roster.extra(side, name)?.filter(|_| map.all.has(sector));
                name.place
                    .require(unit.is_none() || !brought.contains(&(side, unit)), "another game brings it")?;
                name.place.require(unit.is_some() == map.all.has(sector), "its zone is not in play")?;
                brought.push((side, unit));
                Ok(unit)
            };
            let held_by = listed.held_by.as_ref().map(|name| bring(GERMAN, name)).transpose()?.flatten();
            let raider = listed.unit.as_ref().map(|name| bring(ALLIED, name)).transpose()?.flatten();
            let usual = if matches!(listed.kind, GameKind::Beach | GameKind::Raid) {
                &spec.beach_odds
            } else {
                &spec.airborne_odds
            };
            let odds = listed.odds.as_ref().unwrap_or(usual).within(0, 100)?;
            if map.all.has(sector) {
                let stake = stake(listed, sector, [held_by, raider], map, roster, allied)?;
                let alike = |other: &Game| {
                    other.sector == sector
                        && std::mem::discriminant(&other.stake) == std::mem::discriminant(&stake)
                };
                listed
                    .place
                    .require(!games.iter().any(alike), "another game of this kind is in this sector")?;
                games.push(Game { name: listed.name.clone(), stake, sector, odds, forfeit: listed.forfeit });
            } else if listed.kind == GameKind::Raid {
                faults.warn(
                    listed.place.error(format!(
                        "the landing at {} never takes effect: it is not in play",
                        listed.name
                    )),
                );
            }
        }
        let mut reserves = Vec::new();
        for listed in spec.reserves.values() {
            let unit = roster.extra(GERMAN, &listed.unit)?;
            let at = map.sector(&listed.at)?;
            let beaches_lost = listed.beaches_lost.within(1, u8::MAX)?;
            let Some(unit) = unit else { continue };
            listed.unit.place.require(!brought.contains(&(GERMAN, Some(unit))), "a game brings it")?;
            let is_free = (map.all - allied).has(at) && games.iter().all(|game| game.sector != at);
            listed
                .at
                .place
                .require(is_free, "a reserve needs a German sector in play, with no game in it")?;
            reserves.push(Reserve { unit, beaches_lost, at });
        }
        reserves.sort_by_key(|reserve| std::cmp::Reverse(reserve.beaches_lost));
        if !reserves.is_empty() && games.iter().any(|game| matches!(game.stake, Stake::Beach(Some(_)))) {
            let cause = "a lost beach both stays German and brings reserves, where the booklet offers one or the other";
            faults.warn(spec.reserves[0].place.error(cause));
        }
        Ok(Invasion {
            games,
            reserves,
            decisive: spec.decisive.within(0, 100)?,
            decisive_supply: spec.decisive_supply,
        })
    }
}

fn stake(
    listed: &At<GameSpec>,
    sector: Sector,
    [held_by, raider]: [Option<UnitId>; 2],
    map: &Map,
    roster: &Roster,
    allied: Sectors,
) -> Result<Stake> {
    let needs = |fine: bool, what: &str| listed.sector.place.require(fine, format!("this game needs {what}"));
    let starts_with = |side: Side| {
        let army = &roster.armies[side];
        army.starting.iter().any(|unit| army.units[unit].home == Some(sector))
    };
    listed
        .place
        .require(held_by.is_none() || listed.kind == GameKind::Beach, "only a beach has `held_by`")?;
    listed.place.require(
        raider.is_some() == (listed.kind == GameKind::Raid),
        "a raid, and no other game, has a `unit`",
    )?;
    listed.place.require(
        raider.is_some() || listed.supply_from_each_beach == 0,
        "only a raid has `supply_from_each_beach`",
    )?;
    match (listed.kind, raider) {
        (_, Some(unit)) => needs(!allied.has(sector) && !starts_with(GERMAN), "an empty German sector")
            .map(|()| Stake::Raid { unit, supply_from_each_beach: listed.supply_from_each_beach }),
        (GameKind::Beach, _) => needs(map.beaches.has(sector), "a beach").map(|()| Stake::Beach(held_by)),
        (GameKind::Drop, _) => {
            needs(starts_with(ALLIED) && !map.beaches.has(sector), "a drop zone").map(|()| Stake::Drop)
        }
        _ => Ok(Stake::Battery),
    }
}
