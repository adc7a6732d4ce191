//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;
mod counts;
mod invasion;
mod map;
mod scoring;

pub(crate) use charts::*;
pub(crate) use invasion::*;
pub(crate) use map::*;
pub(crate) use scoring::*;

use crate::sets::{Id, Sector};
use sandtable_core::Side;
use sandtable_input::scoring::OptionSpec;
use sandtable_input::{At, InputError, Keyed, LevelSpec, Name, TableOr, name_all};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

/// What a scenario's `kind` says that it is.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Campaign,
    Battle,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SideSpec {
    /// The side's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub(crate) name: String,
}

/// One battle.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct BattleSpec {
    /// `battle` for a single battle, or `campaign` for a whole campaign.
    #[serde(rename = "kind")]
    _kind: Kind,
    /// The rules that it is played by, as reports name them. Left out, none are named.
    #[serde(default)]
    pub(crate) edition: String,
    /// The two sides, by id. The first is the attacker.
    pub(crate) sides: Keyed<SideSpec>,
    /// The kinds of terrain, by id. There may be 1 to 8.
    pub(crate) terrains: At<Keyed<TerrainSpec>>,
    /// The classes of unit, aircraft and ship, by id.
    pub(crate) classes: Keyed<ClassSpec>,
    /// How a battle is rolled, and what it destroys.
    pub(crate) combat: CombatSpec,
    /// The readings of unclear rules that a single battle needs.
    pub(crate) rulings: BattleRulings,
    /// The terrain in which the battle is fought.
    pub(crate) terrain: Name,
    /// What the attacker brings to the battle.
    pub(crate) attacker: TroopsSpec,
    /// What the defender brings to the battle.
    pub(crate) defender: TroopsSpec,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct TroopsSpec {
    /// The class of each unit that fights. They must fit the slots, but a destroyer is extra. The list may be empty.
    pub(crate) units: At<Vec<Name>>,
    /// What the side adds to its roll besides its units, from -20 to 20. Left out, it is 0.
    #[serde(default)]
    pub(crate) modifier: At<i8>,
}

/// A campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    /// `campaign` for a whole campaign, or `battle` for a single battle. Left out, it is a campaign.
    #[serde(rename = "kind")]
    _kind: Option<Kind>,
    /// The name by which a policy's plans know this scenario. Left out, no plan applies.
    #[serde(default)]
    pub(crate) id: String,
    /// The rules that it is played by, as reports name them. Left out, none are named.
    #[serde(default)]
    pub(crate) edition: String,
    /// The two sides, by id. The first lands, pays for supply and has the aircraft and ships. VP are its lead.
    pub(crate) sides: Keyed<SideSpec>,
    /// The kinds of terrain, by id. There may be 1 to 8.
    pub(crate) terrains: At<Keyed<TerrainSpec>>,
    /// The classes of unit, aircraft and ship, by id.
    pub(crate) classes: Keyed<ClassSpec>,
    /// How a battle is rolled, and what it destroys.
    pub(crate) combat: CombatSpec,
    /// What towns, static troops and lack of supply add to a battle roll.
    pub(crate) modifiers: ModifiersSpec,
    /// The zones, by id. A zone is one nation's part of the map, with its supply, aircraft and ships.
    pub(crate) zones: At<Keyed<ZoneSpec>>,
    /// The zones that are played. If that is only some of them, they have their share of each round's battles, rounded
    /// up.
    pub(crate) zones_in_play: At<Vec<Name>>,
    /// The areas of the map, by id.
    pub(crate) sectors: At<Keyed<SectorSpec>>,
    /// Which sectors are beaches, ports, entry points and other special places.
    pub(crate) map: MapSpec,
    /// The sectors that score, by sector id. Each is a table, or a number: the VP for whichever side holds it at the
    /// end.
    pub(crate) objectives: Keyed<TableOr<ObjectiveSpec, u8>>,
    /// The formations of both sides, by id, with their units.
    pub(crate) formations: Keyed<FormationSpec>,
    /// The rounds, numbered in order from 1.
    pub(crate) rounds: At<Keyed<RoundSpec>>,
    /// The round with which the game ends. Left out, it is the last of `rounds`.
    pub(crate) last_round: Option<At<u8>>,
    /// How many battles a round has.
    pub(crate) battles: BattlesSpec,
    /// The kinds of weather that a die can give, by id. Left out, the weather is always fair.
    #[serde(default)]
    pub(crate) weather: At<Keyed<WeatherSpec>>,
    /// The supply points that the first side pays and gains.
    pub(crate) supply: Supply,
    /// Limits on moves, advances and exploitation, and the roll by which a lost unit returns.
    pub(crate) limits: LimitsSpec,
    /// VP for events and losses, and what ends the game early.
    pub(crate) scoring: At<ScoringTable>,
    /// The price in VP of each variant that a side must buy, by the variant's id. Left out, variants are free.
    #[serde(default)]
    pub(crate) options: Keyed<OptionSpec>,
    /// The levels of victory, by id. They go by the first side's lead in VP.
    pub(crate) victory: At<Keyed<LevelSpec>>,
    /// The tabletop games of invasion day, whose results are rolled at odds that you give. Left out, there are none.
    pub(crate) invasion: Option<InvasionSpec>,
    /// The switches, each of which chooses a reading of an unclear rule. Page numbers are those of the Firestorm
    /// Overlord booklet.
    pub(crate) rulings: Rulings,
}

impl Spec {
    pub(crate) fn side(&self, name: &Name) -> Result<Side, InputError> {
        Ok(Side::BOTH[name.among("side", self.sides.keys())?])
    }

    /// Its place among the zones.
    pub(crate) fn zone(&self, name: &Name) -> Result<usize, InputError> {
        name.among("zone", self.zones.keys())
    }

    /// It may not be in play.
    pub(crate) fn sector(&self, name: &Name) -> Result<Sector, InputError> {
        name.among("sector", self.sectors.keys()).map(Sector::new)
    }

    /// Names that the files leave out are made from the ids.
    pub(crate) fn fill_in_names(&mut self) {
        name_all(&mut self.sides, |side| &mut side.name);
        name_all(&mut self.rounds.value, |round| &mut round.name);
        name_all(&mut self.weather.value, |weather| &mut weather.name);
        name_all(&mut self.sectors.value, |sector| &mut sector.name);
        name_all(&mut self.formations, |formation| &mut formation.name);
        for formation in self.formations.values_mut() {
            name_all(&mut formation.value.units, |unit| &mut unit.name);
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct RoundSpec {
    /// The round's name in reports. Left out, it is made from its number.
    #[serde(default)]
    pub(crate) name: String,
    /// The side that has the initiative for every battle of the round. Left out, each side rolls a die for it before
    /// each battle.
    pub(crate) initiative: Option<Name>,
    /// What the first side adds to its initiative roll. It cannot go with `initiative`.
    #[serde(default)]
    pub(crate) bonus: i8,
    /// The side that wins a tied initiative roll. It is needed unless the round has `initiative`.
    pub(crate) ties: Option<Name>,
    /// Whether a die is rolled on the `weather` table for this round. Otherwise the weather is fair.
    #[serde(default)]
    pub(crate) rolls_weather: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct BattlesSpec {
    /// How many dice are rolled for the number of battles in a round, from 0 to 8.
    pub(crate) dice: At<u8>,
    /// The battles that are added to that roll.
    pub(crate) plus: At<u8>,
    /// In place of the roll, this many attacks in each zone, all declared before any is fought. Left out or 0, the roll
    /// is used.
    #[serde(default)]
    pub(crate) at_once_in_each_zone: At<u8>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct WeatherSpec {
    /// The weather's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub(crate) name: String,
    /// The lowest roll of one die that gives this weather. One kind must have 1.
    pub(crate) from: At<u8>,
    /// Whether aircraft cannot be used.
    #[serde(default)]
    pub(crate) grounds_air: bool,
    /// Whether cruisers and destroyers cannot be used.
    #[serde(default)]
    pub(crate) stops_ships: bool,
    /// Whether each beach with a Mulberry loses one round of that Mulberry's supply, if the points are still there.
    #[serde(default)]
    pub(crate) stops_mulberries: bool,
    /// What is added to the values of the first side's artillery and ships. No value falls below 0. Left out, it is 0.
    #[serde(default)]
    pub(crate) gunnery: At<i8>,
    /// What the first side adds to its initiative roll, on top of the round's `bonus`.
    #[serde(default)]
    pub(crate) bonus: i8,
    /// The side that wins a tied initiative roll. Left out, the round's `ties` holds.
    pub(crate) ties: Option<Name>,
    /// The least roll of a die that wrecks each Mulberry for good. Left out, there is no roll.
    pub(crate) wrecks_mulberry_on: Option<At<u8>>,
}

/// Supply points to commit a unit.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Cost {
    /// The supply points to use it in an attack, from 0 to 99.
    #[serde(deserialize_with = "price")]
    pub(crate) attack: u8,
    /// The supply points to use it in a defence, from 0 to 99.
    #[serde(deserialize_with = "price")]
    pub(crate) defence: u8,
}

fn price<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let points = u8::deserialize(deserializer)?;
    (points < 100).then_some(points).ok_or_else(|| D::Error::custom(format!("{points} is outside 0 to 99")))
}

/// Allied supply points, spent and gained.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Supply {
    /// What an infantry unit costs in a battle.
    pub(crate) infantry: Cost,
    /// What an artillery unit costs in a battle.
    pub(crate) artillery: Cost,
    /// What an armoured or mechanised unit costs in a battle.
    pub(crate) armour: Cost,
    /// What a cruiser costs in a battle. At a beach it is free.
    pub(crate) cruiser: Cost,
    /// The supply points that a beach pays to land one unit.
    pub(crate) landing: u8,
    /// The supply points that a Mulberry, an artificial harbour, adds to its beach each round.
    pub(crate) mulberry: u8,
    /// The round after which Mulberries are built.
    pub(crate) mulberries_after_round: u8,
    /// The supply points that a captured port gains each round.
    pub(crate) port: u8,
    /// The supply points that a drop zone starts with for each unit on it. They last until the first round ends.
    pub(crate) drop_zone: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct LimitsSpec {
    /// How far a cruiser reaches from any beach, in sectors.
    pub(crate) cruiser_reach: u8,
    /// The most units that advance after a battle is won.
    pub(crate) advance: u8,
    /// The longest strategic move, in sectors.
    pub(crate) strategic_move: At<u8>,
    /// How many exploitations the first side may make in each zone after a round.
    pub(crate) allied_exploitations: u8,
    /// How many exploitations the second side may make on the whole map after a round.
    pub(crate) german_exploitations: u8,
    /// The highest roll of a die on which a unit of the second side returns, after it is destroyed in battle while in
    /// supply.
    pub(crate) german_loss_returns_up_to: At<u8>,
}

/// What the victory bands measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LevelBy {
    Margin,
    /// The winner's own VP.
    Total,
}

/// Which empty enemy sectors an exploitation can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Exploitation {
    None,
    Undefended,
    AnyEmpty,
}

/// Readings of unclear rules.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Rulings {
    /// Whether the attacker wins a tied battle. For who wins, that is the same as +1 to every attack. Built in: false.
    pub(crate) ties_to_attacker: bool,
    /// Whether a cruiser fills one of its side's slots in a battle, as page 9 says and page 18 does not. Built in:
    /// true.
    pub(crate) cruiser_takes_slot: bool,
    /// What the levels of victory measure: the `margin` between the sides, or the winner's own `total` of VP. The
    /// winner is the same. Built in: `margin`.
    pub(crate) level_by: LevelBy,
    /// Whether a turn's arrivals and withdrawals come after that round's battles, as page 10 reads, and not before.
    /// Built in: false, or the lists for turn 5 would be pointless.
    pub(crate) arrive_after_battles: bool,
    /// The most battles in a round, from 1 to 64. Built in: 64, as we take the cap of 10 on page 9 to be for tabletop
    /// games alone.
    pub(crate) most_battles: At<u8>,
    /// Which empty enemy sectors an exploitation can take. Built in: `undefended`, which bars a defended town. Page 6
    /// also says that only an attack gains ground, which is `none`.
    pub(crate) exploitation: Exploitation,
    /// Whether a unit may fight again in the same round, paying its supply again. Built in: true.
    pub(crate) units_fight_again: bool,
    /// Whether an attack may start from a sector taken in the same round, as page 5 expects. Built in: true.
    pub(crate) attack_from_taken: bool,
    /// Whether an attack may start from a sector with no unit. Built in: true, since ordinary formations have no
    /// tokens.
    pub(crate) attack_from_empty: bool,
    /// Whether scattered defenders also fill a free slot beside a unit, as pages 9 and 17 allow. Built in: false.
    pub(crate) scattered_beside_unit: bool,
    /// Whether a town's bonus needs a free slot, as page 8 says. Built in: false.
    pub(crate) town_takes_slot: bool,
    /// Whether a fortified city, such as Caen or Cherbourg, has a defended town's bonus as well as its own. Built in:
    /// true.
    pub(crate) fortified_is_defended: bool,
    /// Whether area guns add to attacks as well as defences, as pages 8 and 18 say and page 9 does not. Built in: true.
    pub(crate) area_guns_attack: bool,
    /// Whether unspent supply points stay at their depot from round to round. Built in: true.
    pub(crate) supply_accumulates: bool,
    /// Whether the first side's nations spend each other's supply points. Built in: false.
    pub(crate) nations_share_supply: bool,
    /// The most units in a sector, except on beaches and entry points. The booklet mentions a limit and gives none.
    /// Built in: 3, its limit on advances.
    pub(crate) stacking: At<u8>,
    /// Whether the first side starts with the sectors of `map.doubtful`. In Overlord that is Ranville, which the
    /// printed map may join to the drop zone at Merville. Built in: false.
    pub(crate) doubtful_sectors_allied: bool,
    /// Whether a beach lost on invasion day can be attacked from its neighbours as well as from the sea. Built in:
    /// false.
    pub(crate) lost_beach_by_land: bool,
    /// Whether a unit that fights out of supply is lost with no roll, as page 13 can be read. The built-in policies
    /// still reckon with the roll. Built in: false, after pages 10 and 15.
    #[serde(default)]
    pub(crate) cut_off_always_lost: bool,
}
