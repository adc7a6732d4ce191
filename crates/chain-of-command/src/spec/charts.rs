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
    /// The figure for green troops.
    pub green: T,
    /// The figure for regular troops.
    pub regular: T,
    /// The figure for elite troops.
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
    /// The figure for a target in the open.
    pub open: T,
    /// The figure for a target in light cover.
    pub light: T,
    /// The figure for a target in hard cover.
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
    /// Men cannot run in it.
    Broken,
    /// Men cannot run in it, and each die loses `movement.heavy_going` inches.
    Heavy,
    /// Men move by the higher of two dice.
    LowObstacle,
    /// Men move by the lower of two dice.
    MediumObstacle,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TerrainSpec {
    /// Its colour on maps, such as `#86a96b`. Left out, one is chosen for it.
    pub colour: Option<Colour>,
    /// The cover that it gives to a team that stands in it. Left out, it is open.
    pub cover: Cover,
    /// How it slows a move. A move is made in the worst going that it meets. Left out, it is open.
    pub going: Going,
    /// Makes it block sight. This is how many inches one can see into it or out of it. Left out, it hides nothing.
    pub sight_depth: Option<Inches>,
    /// Whether it is a building, which keeps its cover against mortars, makes grenades deadlier and may catch fire.
    pub is_building: bool,
    /// Whether it is a road. A wheeled vehicle doubles a move that starts on one.
    pub is_road: bool,
    /// Whether vehicles are barred from it.
    pub stops_vehicles: bool,
    /// Makes it a minefield, which stops a march that enters it and strikes those who marched. Left out, it has no
    /// mines.
    pub mines: Option<Mines>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Mines {
    /// The hits on men who enter it. They have no cover from these.
    pub hits: Count,
    /// The armour-piercing dice against a vehicle that enters it. They strike as from the side.
    pub armour_piercing: Count,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Weapon {
    /// Its fire dice against men.
    pub dice: Count,
    /// Its fire dice beyond close range. Left out, they are the same as `dice`.
    pub far_dice: Option<Count>,
    /// The end of its close range, in inches.
    pub close: Inches,
    /// Its longest range, in inches. Left out, there is no limit.
    pub range: Option<Inches>,
    /// The dice that it loses when only one man of its crew is left. Left out, it loses none.
    #[serde(default)]
    pub short_handed: Count,
    /// Whether it fires high explosive, which lowers cover by a level and can sink boats. The rest of its team do not
    /// fire.
    #[serde(default)]
    pub explosive: bool,
    /// Whether it is a mortar, which can fire at what only a friend sees. It does not lower the cover of a building.
    #[serde(default)]
    pub mortar: bool,
    /// Its dice against a vehicle. Left out, it cannot fire at one.
    #[serde(default)]
    pub armour_piercing: Count,
    /// The extra dice in close combat for each man or leader who carries it. Left out, there are none.
    #[serde(default)]
    pub melee: Count,
    /// The extra dice that it gives its crew in the first round of close combat, if they are attacked from the front.
    /// Left out, there are none.
    #[serde(default)]
    pub defence: Count,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct LeaderSpec {
    /// His name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The orders that he can give in one activation.
    pub orders: Within<u8, 1, 6>,
    /// His command range, in inches.
    pub range: Inches,
    /// The id of the weapon that he carries.
    pub weapon: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct TeamSpec {
    /// The team's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Its men, not counting leaders.
    pub men: Within<u8, 1, 20>,
    /// The id of the weapon that each man carries who is not of the `crew`.
    pub arm: Name,
    /// The id of a weapon that its `crew` serves, such as a machine gun. Left out, it has none.
    pub weapon: Option<Name>,
    /// How many of its men serve the `weapon`. Give both keys or neither.
    #[serde(default)]
    pub crew: Within<u8, 0, 20>,
    /// Whether it is a gun team, which moves with one die at most and cannot go by boat.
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
    /// The section's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Chooses its Force Morale rolls. Only a `squad` has grenades, takes a boat or is recycled, and only a `sentry`
    /// works a searchlight. Left out, it is a squad.
    #[serde(default)]
    pub role: Role,
    /// The kind of each of its teams, of which it has one to four.
    pub teams: At<Vec<Name>>,
    /// The kind of its junior leader. Left out, it has none.
    pub leader: Option<Name>,
    /// The armour-piercing dice of its one hand-thrown anti-tank charge. Left out, it has no charge.
    #[serde(default)]
    pub charge: Count,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct VehicleSpec {
    /// The vehicle's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The dice that it rolls to save against armour-piercing strikes.
    pub armour: Count,
    /// The id of the weapon that is its main gun. Left out, it has none.
    pub gun: Option<Name>,
    /// The id of the weapon that is its machine gun. Left out, it has none.
    pub machine_gun: Option<Name>,
    /// True for a tank, and false for a wheeled vehicle such as an armoured car.
    pub tracked: bool,
    /// The inches that it adds to each die of a move. Left out, it adds none.
    #[serde(default)]
    pub speed: Within<i32, 0, 6>,
    /// The kind of leader who commands it.
    pub leader: Name,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Command {
    /// The command dice in a hand, by the side's quality.
    pub dice: ByQuality<Within<u8, 1, 8>>,
    /// The points that make one Chain of Command die. Each five that a side rolls is a point.
    pub points: Within<i32, 1, 60>,
    /// The inches within which teams act as one and share hits and shock, and within which a leader is with a team.
    pub together: Inches,
    /// The inches that a section must keep from others of its side when it comes on or ends a march.
    pub room: Inches,
    /// How far from a jump-off point a unit may come on, in inches, by the side's quality.
    pub deploy_within: ByQuality<Inches>,
    /// The least roll on which a unit comes on when its hand has no senior leader off the table.
    pub arrives_on: Needs,
    /// An unbroken enemy within this many inches shuts a jump-off point.
    pub shut_within: Inches,
    /// How near men must be, in inches, to take a jump-off point, to pick up a boat or to launch it.
    pub contact: Inches,
    /// How far a Chain of Command die can move a jump-off point, in inches.
    pub point_moves: Inches,
    /// An objective goes to the side that alone has unbroken men within this many inches of it.
    pub objective_within: Inches,
    /// The highest roll on which a leader who is hit dies.
    pub leader_dies_on: super::UpTo,
    /// The highest roll on which a leader who is hit, and lives, is out of action for the turn. A higher roll is a
    /// light wound.
    pub leader_stunned_on: super::UpTo,
    /// How far anyone sees in rain, in inches.
    pub rain_sight: Inches,
    /// The fire dice of a random barrage against each team under it.
    pub barrage_dice: Count,
    /// The width of the square that a random barrage covers, in inches.
    pub barrage_across: Inches,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Movement {
    /// The inches taken off each die in heavy going.
    pub heavy_going: Within<i32, 0, 6>,
    /// The shock that each team takes for moving at the double.
    pub double_shock: Within<u8, 0, 6>,
    /// The inches that men run when they break, on top of two dice.
    pub broken_run: Inches,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Fire {
    /// The least roll that hits at close range, by the target's quality.
    pub close: ByQuality<Needs>,
    /// The least roll that hits beyond close range, by the target's quality.
    pub effective: ByQuality<Needs>,
    /// The least roll on which a hit causes shock, by the target's cover.
    pub shocks_on: ByCover<Needs>,
    /// The least roll on which a hit kills instead, by the target's cover.
    pub kills_on: ByCover<Needs>,
    /// The points of shock that cost the firers one die.
    pub shock_per_die: Within<i32, 1, 30>,
    /// The width of the ground that a team's covering fire falls on, in inches.
    pub covering: Inches,
    /// The longest throw of a grenade or an anti-tank charge, in inches.
    pub grenade_range: Inches,
    /// The hits that a grenade gives when it lands.
    pub grenade_dice: Count,
    /// The hits that a grenade gives when it lands in a building.
    pub grenade_dice_indoors: Count,
    /// What the target's cover takes off a throw. A throw lands if two dice, less this, beat the distance in inches.
    pub grenade_penalty: ByCover<Within<i32, 0, 12>>,
    /// The grenades that each squad starts with.
    pub grenades: Count,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct CloseCombat {
    /// Men who move to within this many inches of the enemy's men fight them.
    pub within: Inches,
    /// The extra dice for each level of quality that a side has over its enemy.
    pub per_quality: Count,
    /// In the first round, a defender in light cover gains one die for every so many that he has.
    pub light_cover_per: Within<i32, 1, 30>,
    /// In the first round, a defender in hard cover gains one die for every so many that he has.
    pub hard_cover_per: Within<i32, 1, 30>,
    /// The least roll that kills.
    pub kills_on: Needs,
    /// The least roll that causes shock. One die can both kill and shock.
    pub shocks_on: Needs,
    /// A side that faces this many times its own dice runs without a fight, and takes the worst `defeat`.
    pub flees_at: Within<i32, 2, 100>,
    /// The most rounds that are fought. If all are drawn, the attacker takes the mildest `defeat`.
    pub rounds: Within<u8, 1, 6>,
    /// What happens to the loser, in bands by the margin of kills.
    pub defeat: Bands<Defeat>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Defeat {
    /// The inches that the loser falls back.
    pub back: Inches,
    /// The shock on each of the loser's teams, unless they break. Left out, there is none.
    #[serde(default)]
    pub shock: Within<u8, 0, 6>,
    /// Whether the loser breaks.
    #[serde(default)]
    pub broken: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Armour {
    /// The least total of two dice that hits a vehicle, by its cover.
    pub hit_on: ByCover<Within<i32, 2, 13>>,
    /// The least roll on which an armour-piercing die strikes from the front.
    pub front: Needs,
    /// The least roll on which an armour-piercing die strikes from the side.
    pub side: Needs,
    /// The least roll on which an armour-piercing die strikes from the rear.
    pub rear: Needs,
    /// The least roll on which a die of armour saves a strike.
    pub saves_on: Needs,
    /// The most shock that a crew stands without bailing out, by its quality.
    pub nerve: ByQuality<Count>,
    /// The damage chart, in bands by net hits, which are strikes less saves. A die then picks from the row.
    pub damage: Bands<DamageRow>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct DamageRow {
    /// The shock on the crew, for each of the six faces of the die.
    pub shock: Six<Within<u8, 0, 6>>,
    /// What happens to the vehicle, for each of the six faces of the die.
    pub effect: Six<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Nothing,
    /// It cannot move in its side's next phase.
    Halts,
    /// It backs away by one die.
    Reverses,
    /// It cannot fire in its side's next phase.
    GunnerOut,
    /// It can neither move nor fire in its side's next phase.
    CrewOut,
    /// Its moves are halved.
    Engine,
    /// It needs 1 more to hit a vehicle.
    Sights,
    /// Its commander is lightly wounded.
    Commander,
    Immobilised,
    /// It loses its machine gun.
    MachineGun,
    /// It loses its main gun.
    MainGun,
    KnockedOut,
    /// It is knocked out, and the nearest team of each side that is beside it takes a die of hits.
    Explodes,
}

/// The points that a setback costs.
pub(crate) type Loss = Six<Within<i32, 0, 10>>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Morale {
    /// The Force Morale that each setback costs, as a list for the six faces of a die.
    pub setbacks: Setbacks,
    /// The command dice that each hand loses, in bands by the side's Force Morale.
    pub dice_lost: Bands<Within<u8, 0, 8>>,
    /// The Force Morale at which a side loses the jump-off point that is nearest to the enemy.
    pub point_lost_at: Within<i32, 0, 100>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Setbacks {
    /// The cost of a team that is wiped out, unless it is a support unit or the last team of a squad.
    pub team_wiped_out: Loss,
    /// The cost of a team that breaks, unless it is a support unit or its whole squad breaks.
    pub team_breaks: Loss,
    /// The cost of a squad that is wiped out, or that its player takes off to recycle.
    pub section_wiped_out: Loss,
    /// The cost of a whole squad that breaks.
    pub section_breaks: Loss,
    /// The cost of a junior leader who is wounded.
    pub junior_wounded: Loss,
    /// The cost of a junior leader who is killed.
    pub junior_killed: Loss,
    /// The cost of a junior leader who routs.
    pub junior_routs: Loss,
    /// The cost of a senior leader who is wounded.
    pub senior_wounded: Loss,
    /// The cost of a senior leader who is killed.
    pub senior_killed: Loss,
    /// The cost of a senior leader who routs.
    pub senior_routs: Loss,
    /// The cost of a support unit that is wiped out, or a vehicle that is knocked out.
    pub support_killed: Loss,
    /// The cost of a support unit that breaks, or a crew that bails out.
    pub support_routs: Loss,
    /// The cost of a jump-off point that the enemy captures.
    pub point_lost: Loss,
}
