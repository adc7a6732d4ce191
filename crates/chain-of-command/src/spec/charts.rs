//! The core rules' figures, and the kinds of troops.

use super::Inches;
use sandtable_input::{At, Bands, Colour, Name, Within};
use schemars::JsonSchema;
use serde::Deserialize;
use std::ops::Index;

/// A die succeeds on this or more.
pub(crate) type Needs = Within<u8, 1, 7>;
pub(crate) type Count = Within<u8, 0, 30>;

/// An entry for each face of a die.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<T>")]
pub(crate) struct Six<T>(pub [T; 6]);

impl<T> TryFrom<Vec<T>> for Six<T> {
    type Error = String;

    fn try_from(entries: Vec<T>) -> Result<Six<T>, String> {
        let wrong = |entries: Vec<T>| format!("a die has 6 faces, and this has {} entries", entries.len());
        entries.try_into().map(Six).map_err(wrong)
    }
}

impl<T> Index<u8> for Six<T> {
    type Output = T;
    fn index(&self, face: u8) -> &T {
        &self.0[usize::from(face - 1)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    Green,
    #[default]
    Regular,
    Elite,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct ByQuality<T> {
    pub green: T,
    pub regular: T,
    pub elite: T,
}

impl<T: Copy> ByQuality<T> {
    pub fn of(&self, quality: Quality) -> T {
        [self.green, self.regular, self.elite][quality as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    #[default]
    Open,
    Light,
    Hard,
}

impl Cover {
    /// So many levels better, as far as there are any.
    #[inline]
    pub(crate) fn shifted(self, levels: i32) -> Cover {
        match self as i32 + levels {
            ..=0 => Cover::Open,
            1 => Cover::Light,
            2.. => Cover::Hard,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct ByCover<T> {
    pub open: T,
    pub light: T,
    pub hard: T,
}

impl<T: Copy> ByCover<T> {
    #[inline]
    pub fn of(&self, cover: Cover) -> T {
        match cover {
            Cover::Open => self.open,
            Cover::Light => self.light,
            Cover::Hard => self.hard,
        }
    }
}

/// From the easiest to the worst. A move is made in the worst that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Going {
    #[default]
    Open,
    Broken,
    Heavy,
    LowObstacle,
    MediumObstacle,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TerrainSpec {
    pub colour: Option<Colour>,
    pub cover: Cover,
    pub going: Going,
    /// If it blocks sight: how far into or out of it one can see.
    pub sight_depth: Option<Inches>,
    pub is_building: bool,
    pub is_road: bool,
    pub stops_vehicles: bool,
    /// It stops a march that enters it, and strikes those who made it.
    pub mines: Option<Mines>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Mines {
    /// On men, who have no cover from them.
    pub hits: Count,
    /// The dice against a vehicle, which strike as from the side.
    pub armour_piercing: Count,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Weapon {
    pub dice: Count,
    /// Where it has fewer beyond close range.
    pub far_dice: Option<Count>,
    pub close: Inches,
    pub range: Option<Inches>,
    /// The dice that it loses with one man left of a crew.
    #[serde(default)]
    pub short_handed: Count,
    /// High explosive lowers cover a level, and sinks boats.
    #[serde(default)]
    pub explosive: bool,
    /// It can fire at what only a friend sees, and does not lower the cover of a roof.
    #[serde(default)]
    pub mortar: bool,
    #[serde(default)]
    pub armour_piercing: Count,
    /// More dice in close combat: always, and in the first round against an attack from the front.
    #[serde(default)]
    pub melee: Count,
    #[serde(default)]
    pub defence: Count,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct LeaderSpec {
    #[serde(default)]
    pub name: String,
    pub orders: Within<u8, 1, 6>,
    pub range: Inches,
    pub weapon: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct TeamSpec {
    #[serde(default)]
    pub name: String,
    pub men: Within<u8, 1, 20>,
    /// What those carry who do not serve its `weapon`.
    pub arm: Name,
    pub weapon: Option<Name>,
    #[serde(default)]
    pub crew: Within<u8, 0, 20>,
    /// It moves with one die at most, and not by boat.
    #[serde(default)]
    pub is_gun: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    #[default]
    Squad,
    Team,
    Support,
    Sentry,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SectionSpec {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub role: Role,
    pub teams: At<Vec<Name>>,
    /// Its junior leader.
    pub leader: Option<Name>,
    /// The armour-piercing dice of its one hand-thrown charge.
    #[serde(default)]
    pub charge: Count,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct VehicleSpec {
    #[serde(default)]
    pub name: String,
    pub armour: Count,
    pub gun: Option<Name>,
    pub machine_gun: Option<Name>,
    /// A tank, or else an armoured car.
    pub tracked: bool,
    /// Inches more on each die.
    #[serde(default)]
    pub speed: Within<i32, 0, 6>,
    pub leader: Name,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Command {
    pub dice: ByQuality<Within<u8, 1, 8>>,
    /// For a Chain of Command die.
    pub points: Within<i32, 1, 60>,
    /// How near teams must be to act and suffer as one, and a leader to be with them.
    pub together: Inches,
    /// How near to another section of its side one may come on, or end a march.
    pub room: Inches,
    pub deploy_within: ByQuality<Inches>,
    /// With no senior leader off the table.
    pub arrives_on: Needs,
    pub shut_within: Inches,
    /// For taking a jump-off point, picking up a boat or launching it.
    pub contact: Inches,
    pub point_moves: Inches,
    pub objective_within: Inches,
    /// A leader who is hit is dead on this or less, and else out of action on this or less.
    pub leader_dies_on: super::UpTo,
    pub leader_stunned_on: super::UpTo,
    pub rain_sight: Inches,
    pub barrage_dice: Count,
    pub barrage_across: Inches,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Movement {
    /// Inches off each die.
    pub heavy_going: Within<i32, 0, 6>,
    /// For each team.
    pub double_shock: Within<u8, 0, 6>,
    /// Besides two dice.
    pub broken_run: Inches,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Fire {
    /// By the target's quality.
    pub close: ByQuality<Needs>,
    pub effective: ByQuality<Needs>,
    pub shocks_on: ByCover<Needs>,
    pub kills_on: ByCover<Needs>,
    pub shock_per_die: Within<i32, 1, 30>,
    /// How wide a strip each team covers.
    pub covering: Inches,
    pub grenade_range: Inches,
    pub grenade_dice: Count,
    pub grenade_dice_indoors: Count,
    /// Taken from the throw.
    pub grenade_penalty: ByCover<Within<i32, 0, 12>>,
    /// For each section.
    pub grenades: Count,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct CloseCombat {
    pub within: Inches,
    pub per_quality: Count,
    /// A defender gains a die for each so many that he has.
    pub light_cover_per: Within<i32, 1, 30>,
    pub hard_cover_per: Within<i32, 1, 30>,
    pub kills_on: Needs,
    pub shocks_on: Needs,
    /// A side that faces so many times its dice runs.
    pub flees_at: Within<i32, 2, 100>,
    pub rounds: Within<u8, 1, 6>,
    /// By the margin of kills. After a draw the attacker takes the least.
    pub defeat: Bands<Defeat>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Defeat {
    pub back: Inches,
    #[serde(default)]
    pub shock: Within<u8, 0, 6>,
    #[serde(default)]
    pub broken: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Armour {
    /// On two dice, by the vehicle's cover.
    pub hit_on: ByCover<Within<i32, 2, 13>>,
    pub front: Needs,
    pub side: Needs,
    pub rear: Needs,
    pub saves_on: Needs,
    /// The most shock that a crew stands.
    pub nerve: ByQuality<Count>,
    /// By net hits.
    pub damage: Bands<DamageRow>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct DamageRow {
    pub shock: Six<Within<u8, 0, 6>>,
    pub effect: Six<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Nothing,
    /// It cannot move in its side's next phase.
    Halts,
    Reverses,
    /// It cannot fire in that phase.
    GunnerOut,
    CrewOut,
    Engine,
    Sights,
    Commander,
    Immobilised,
    MachineGun,
    MainGun,
    KnockedOut,
    Explodes,
}

/// The points that a setback costs.
pub(crate) type Loss = Six<Within<i32, 0, 10>>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Morale {
    pub setbacks: Setbacks,
    /// From each hand, by Force Morale.
    pub dice_lost: Bands<Within<u8, 0, 8>>,
    /// At this Force Morale a jump-off point is taken away.
    pub point_lost_at: Within<i32, 0, 100>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Setbacks {
    pub team_wiped_out: Loss,
    pub team_breaks: Loss,
    pub section_wiped_out: Loss,
    pub section_breaks: Loss,
    pub junior_wounded: Loss,
    pub junior_killed: Loss,
    pub junior_routs: Loss,
    pub senior_wounded: Loss,
    pub senior_killed: Loss,
    pub senior_routs: Loss,
    pub support_killed: Loss,
    pub support_routs: Loss,
    pub point_lost: Loss,
}
