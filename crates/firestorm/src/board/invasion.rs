//! The games of invasion day that are in play, and the German reserves that they can bring.

use super::map::Map;
use super::roster::Roster;
use super::{ALLIED, GERMAN, within};
use crate::sets::{Sector, Sectors, UnitId, Units};
use crate::spec::{GameKind, GameSpec, InvasionSpec, ReserveSpec, Spec};
use sandtable_core::Side;
use sandtable_input::{At, Diagnostics, Name, Result};

const MOST_GAMES: usize = 32;

/// What a game decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stake {
    /// With the German unit that keeps it if the Allies lose.
    Beach(Option<UnitId>),
    Drop,
    Battery,
    Raid {
        unit: UnitId,
        supply_from_each_beach: u8,
    },
}

/// One of the tabletop games, whose result is drawn.
#[derive(Debug)]
pub(crate) struct InvasionGame {
    pub(crate) name: String,
    pub(crate) stake: Stake,
    pub(crate) sector: Sector,
    /// The Allies' chance, in percent.
    pub(crate) odds: u8,
    /// The German's VP for a narrow and for a decisive win.
    pub(crate) forfeit: [u8; 2],
}

#[derive(Debug)]
pub(crate) struct Reserve {
    pub(crate) unit: UnitId,
    pub(crate) beaches_lost: u8,
    pub(crate) at: Sector,
}

#[derive(Debug, Default)]
pub(crate) struct Invasion {
    pub(crate) games: Vec<InvasionGame>,
    /// Those that need the most lost beaches come first.
    pub(crate) reserves: Vec<Reserve>,
    pub(crate) decisive: u8,
    pub(crate) decisive_supply: u8,
}

impl Invasion {
    /// A side's units that some result of the day puts on the map.
    pub(crate) fn brings(&self, side: Side) -> Units {
        let by_game = self.games.iter().filter_map(|game| match (game.stake, side) {
            (Stake::Beach(garrison), GERMAN) => garrison,
            (Stake::Raid { unit, .. }, ALLIED) => Some(unit),
            _ => None,
        });
        by_game.chain(self.reserves.iter().map(|reserve| reserve.unit).filter(|_| side == GERMAN)).collect()
    }

    /// The sectors of the games for some stakes.
    pub(crate) fn sectors(&self, test: fn(Stake) -> bool) -> Sectors {
        self.games.iter().filter(|game| test(game.stake)).map(|game| game.sector).collect()
    }

    /// The beaches that can be left in German hands.
    pub(crate) fn beaches_at_risk(&self) -> Sectors {
        self.sectors(|stake| matches!(stake, Stake::Beach(Some(_))))
    }

    /// Without a map or a roster, it only checks its own figures.
    pub(crate) fn new(
        spec: &Spec,
        map: Option<&Map>,
        roster: Option<&Roster>,
        faults: &mut Diagnostics,
    ) -> Option<Invasion> {
        let Some(day) = &spec.invasion else { return Some(Invasion::default()) };
        check_figures(day, faults);
        let decisive = within(&day.decisive, 0, 100, faults);
        let map = map?;
        let roster = roster?;
        let lodgement = roster.lodgement(map, &spec.rulings);
        let mut builder =
            Builder { day, map, roster, lodgement, brought: [Units::NONE; 2], games: Vec::new() };
        for listed in day.games.values() {
            let result = builder.add_game(listed, faults);
            faults.keep(result);
        }
        let reserves = faults.keep_all(day.reserves.values().map(|listed| builder.reserve(listed)))?;
        let mut reserves: Vec<Reserve> = reserves.into_iter().flatten().collect();
        reserves.sort_by_key(|reserve| std::cmp::Reverse(reserve.beaches_lost));
        let games = builder.games;
        if !reserves.is_empty() && games.iter().any(|game| matches!(game.stake, Stake::Beach(Some(_)))) {
            let cause = "a lost beach both stays German and brings reserves, where the booklet offers one or the other";
            faults.warn(day.reserves[0].place.error(cause));
        }
        Some(Invasion { games, reserves, decisive, decisive_supply: day.decisive_supply })
    }
}

/// The Allies' chance in a game.
fn odds<'a>(day: &'a InvasionSpec, game: &'a GameSpec) -> &'a At<u8> {
    let is_landing = matches!(game.kind, GameKind::Beach | GameKind::Raid);
    game.odds.as_ref().unwrap_or(if is_landing { &day.beach_odds } else { &day.airborne_odds })
}

fn check_figures(day: &InvasionSpec, faults: &mut Diagnostics) {
    if let Some(excess) = day.games.values().nth(MOST_GAMES) {
        faults.fault(excess.place.error(format!("there may be {MOST_GAMES} games at most")));
    }
    faults.keep_all(day.games.values().map(|game| odds(day, game).within(0, 100)));
    faults.keep_all(day.reserves.values().map(|reserve| reserve.beaches_lost.within(1, u8::MAX)));
}

/// The games, as far as they have been read.
struct Builder<'a> {
    day: &'a InvasionSpec,
    map: &'a Map,
    roster: &'a Roster,
    lodgement: Sectors,
    /// By side: the units that those games bring.
    brought: [Units; 2],
    games: Vec<InvasionGame>,
}

impl Builder<'_> {
    /// Adds it if its sector is in play.
    fn add_game(&mut self, listed: &At<GameSpec>, faults: &mut Diagnostics) -> Result<()> {
        let sector = self.map.sector(&listed.sector)?;
        let garrison = self.bring(GERMAN, listed.held_by.as_ref(), sector)?;
        let raider = self.bring(ALLIED, listed.unit.as_ref(), sector)?;
        if !self.map.all.has(sector) {
            if listed.kind == GameKind::Raid {
                let cause = format!("the landing at {} never takes effect: it is not in play", listed.name);
                faults.warn(listed.place.error(cause));
            }
            return Ok(());
        }
        let stake = self.stake(listed, sector, garrison, raider)?;
        let is_alike = |other: &InvasionGame| {
            other.sector == sector && std::mem::discriminant(&other.stake) == std::mem::discriminant(&stake)
        };
        listed
            .place
            .require(!self.games.iter().any(is_alike), "another game of this kind is in this sector")?;
        let odds = odds(self.day, listed).value;
        self.games.push(InvasionGame {
            name: listed.name.clone(),
            stake,
            sector,
            odds,
            forfeit: listed.forfeit,
        });
        Ok(())
    }

    /// The unit that a game names, if it names one and its `sector` is in play.
    fn bring(&mut self, side: Side, name: Option<&Name>, sector: Sector) -> Result<Option<UnitId>> {
        let Some(name) = name else { return Ok(None) };
        let unit = self.roster.extra(side, name)?;
        if !self.map.all.has(sector) {
            return Ok(None);
        }
        let unit = unit.ok_or_else(|| name.place.error("its zone is not in play"))?;
        name.place.require(!self.brought[side].has(unit), "another game brings it")?;
        self.brought[side].add(unit);
        Ok(Some(unit))
    }

    fn stake(
        &self,
        listed: &At<GameSpec>,
        sector: Sector,
        garrison: Option<UnitId>,
        raider: Option<UnitId>,
    ) -> Result<Stake> {
        let GameSpec { kind, supply_from_each_beach, .. } = listed.value;
        let place = &listed.place;
        place.require(garrison.is_none() || kind == GameKind::Beach, "only a beach has `held_by`")?;
        place.require(
            raider.is_some() == (kind == GameKind::Raid),
            "a raid, and no other game, has a `unit`",
        )?;
        place.require(
            raider.is_some() || supply_from_each_beach == 0,
            "only a raid has `supply_from_each_beach`",
        )?;
        let needs =
            |fine: bool, what: &str| listed.sector.place.require(fine, format!("this game needs {what}"));
        let starts_with = |side: Side| self.roster.armies[side].starting_sectors().has(sector);
        let is_beach = self.map.beaches.has(sector);
        match (kind, raider) {
            (_, Some(unit)) => {
                needs(!self.lodgement.has(sector) && !starts_with(GERMAN), "an empty German sector")?;
                Ok(Stake::Raid { unit, supply_from_each_beach })
            }
            (GameKind::Beach, _) => needs(is_beach, "a beach").map(|()| Stake::Beach(garrison)),
            (GameKind::Drop, _) => {
                needs(starts_with(ALLIED) && !is_beach, "a drop zone").map(|()| Stake::Drop)
            }
            _ => Ok(Stake::Battery),
        }
    }

    /// `None` if its unit is not in play.
    fn reserve(&self, listed: &ReserveSpec) -> Result<Option<Reserve>> {
        let unit = self.roster.extra(GERMAN, &listed.unit)?;
        let at = self.map.sector(&listed.at)?;
        let Some(unit) = unit else { return Ok(None) };
        listed.unit.place.require(!self.brought[GERMAN].has(unit), "a game brings it")?;
        let is_free =
            (self.map.all - self.lodgement).has(at) && self.games.iter().all(|game| game.sector != at);
        listed.at.place.require(is_free, "a reserve needs a German sector in play, with no game in it")?;
        Ok(Some(Reserve { unit, beaches_lost: listed.beaches_lost.value, at }))
    }
}
