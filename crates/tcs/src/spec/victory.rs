//! What scores, as the files give it: objectives, losses, exits, and the prices of optional rules.

use super::{Bands, Keyed, Name};
use sandtable_input::scoring::{SideVp, SuddenSpec};
use sandtable_input::{At, Within};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ObjectiveSpec {
    /// Its name in reports. Left out, it is made from the id.
    pub name: Option<String>,
    /// Its hexes.
    pub hexes: Vec<Name>,
    /// The side that starts with it, or `none`. Left out, it is the second side.
    pub held_by: Option<Name>,
    /// The VP for holding it at the end: a table by side, or a number for the first side. With neither this nor
    /// `each_turn`, it is worth 1 to the first side.
    pub vp: Option<SideVp>,
    /// The VP for each turn that ends with it held: a table by side, or a number for the first side. Left out, it is 0.
    pub each_turn: Option<SideVp>,
}

/// The rest of a VP table. A scenario without one counts objectives alone, and charges no prices.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct ScoringSpec {
    /// The game ends at the start of an hour if the VP total is at least this. Left out, no total is high enough.
    pub sudden_victory: Option<i16>,
    /// The game ends at the start of an hour if the VP total is at most this. Left out, no total is low enough.
    pub sudden_defeat: Option<i16>,
    /// Conditions that give a side its greatest victory as a turn ends, by id. Left out, there are none.
    #[serde(default)]
    pub sudden: At<Keyed<SuddenSpec>>,
    /// The VP that the first side forfeits if its rockets fall on or behind its own front line. Left out, it is 0.
    #[serde(default)]
    pub friendly_fire: u8,
    /// Counts of steps lost and the VP that they bring, by id. Left out, losses score nothing.
    #[serde(default)]
    pub losses: Keyed<LossSpec>,
    /// A bonus that the first side earns by marching enough units off the map under one op sheet. Left out, there is
    /// none.
    pub exit: Option<ExitSpec>,
}

/// A count of steps lost, and what it is worth to the first side.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct LossSpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The side whose lost steps are counted.
    pub side: Name,
    /// The formations whose losses count. Left out, all of that side's do.
    pub formations: Option<Vec<Name>>,
    /// Whether only platoons, machine guns and mortars count, whatever the rulings say. Left out, it is false.
    #[serde(default)]
    pub foot_only: bool,
    /// The VP added to the first side's total, in bands of steps lost. Its own losses should be negative, as in
    /// `{ 10 = -1, 25 = -3 }`. Left out, only `each` scores.
    pub vp: Option<Bands<i8>>,
    /// Whether every band that is reached counts. Left out, only the last does.
    #[serde(default)]
    pub cumulative: bool,
    /// The VP added to the first side's total for each step lost. Left out, it is 0.
    #[serde(default)]
    pub each: Within<i32, -20, 20>,
}

/// What the first side must march off the map under one op sheet, to earn `vp`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ExitSpec {
    /// The zone by which the units leave.
    pub zone: Name,
    /// The VP that the first side earns.
    pub vp: u8,
    /// How many platoons or machine guns must leave.
    pub troops: u8,
    /// How many mortars must leave.
    pub mortars: u8,
    /// How many tanks or assault guns must leave.
    pub tanks: u8,
}

/// An optional rule that is in play, under the name of the variant that brings it.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct OptionSpec {
    /// Its number in the rulebook, for reports. Left out, it is the id.
    #[serde(default)]
    pub rule: String,
    /// Its name in reports. Left out, it is the id.
    #[serde(default)]
    pub title: String,
    /// The side that pays for it.
    pub buyer: Name,
    /// Its price in VP. An option that lists `forces` or `long_guns` is charged only in a scenario with a `scoring`
    /// table. Left out, it is 0.
    #[serde(default)]
    pub price: u8,
    /// Whether the price is paid only once the option takes effect. Left out, it is always paid.
    #[serde(default)]
    pub paid_on_use: bool,
    /// The forces that it brings. It takes effect when one of them enters. With no forces and no long guns, it is
    /// always in effect.
    #[serde(default)]
    pub forces: Vec<Name>,
    /// The long guns that it brings. It takes effect when one of them fires.
    #[serde(default)]
    pub long_guns: Vec<Name>,
}

impl OptionSpec {
    pub fn brings_any(&self) -> bool {
        !self.forces.is_empty() || !self.long_guns.is_empty()
    }
}
