//! What scores, as the files give it: objectives, losses, exits, and the prices of optional rules.

use super::{Bands, Keyed, Name};
use sandtable_input::scoring::{SideVp, SuddenSpec};
use sandtable_input::{At, Within};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ObjectiveSpec {
    pub name: Option<String>,
    pub hexes: Vec<Name>,
    /// The side that starts with it, or `none`. Left out, it is the second.
    pub held_by: Option<Name>,
    /// For holding it at the end: a table by side, or a number for the first side. Left out, it is 1.
    pub vp: Option<SideVp>,
    /// The same, for each turn at whose end it is held.
    pub each_turn: Option<SideVp>,
}

/// The rest of a VP table. A scenario without one counts objectives alone, and charges no prices.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct ScoringSpec {
    /// The total that ends the game at the start of an hour.
    pub sudden_victory: Option<i16>,
    /// The total at or under which it does.
    pub sudden_defeat: Option<i16>,
    #[serde(default)]
    pub sudden: At<Keyed<SuddenSpec>>,
    /// What the first side forfeits when its rockets fall behind its own front line (3.1a).
    #[serde(default)]
    pub friendly_fire: u8,
    #[serde(default)]
    pub losses: Keyed<LossSpec>,
    pub exit: Option<ExitSpec>,
}

/// A count of steps lost, and what it is worth to the first side.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct LossSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    /// Left out, it is all of that side's.
    pub formations: Option<Vec<Name>>,
    /// Platoons, MGs and mortars alone count, whatever the rulings.
    #[serde(default)]
    pub foot_only: bool,
    /// By the steps that earn them.
    pub vp: Option<Bands<i8>>,
    /// Whether every band reached counts, or only the last.
    #[serde(default)]
    pub cumulative: bool,
    /// For each step.
    #[serde(default)]
    pub each: Within<i32, -20, 20>,
}

/// What the first side must march off the map under one op sheet, to earn `vp`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ExitSpec {
    pub zone: Name,
    pub vp: u8,
    /// Platoons and MGs.
    pub troops: u8,
    pub mortars: u8,
    pub tanks: u8,
}

/// An optional rule that is in play, under the name of the variant that brings it.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct OptionSpec {
    /// Its number in the rulebook. Left out, it is its id, as is its title.
    #[serde(default)]
    pub rule: String,
    #[serde(default)]
    pub title: String,
    pub buyer: Name,
    #[serde(default)]
    pub price: u8,
    /// The price is paid only once it takes effect.
    #[serde(default)]
    pub paid_on_use: bool,
    /// What it brings. It takes effect when one of these enters or fires, and with none it is always in effect.
    #[serde(default)]
    pub forces: Vec<Name>,
    #[serde(default)]
    pub long_guns: Vec<Name>,
}

impl OptionSpec {
    pub fn brings_any(&self) -> bool {
        !self.forces.is_empty() || !self.long_guns.is_empty()
    }
}
