//! The artillery tables, and the figures of the ground fight.

use super::{Factor, Metres, Percent, Turns};
use sandtable_geometry::plane::Point;
use sandtable_input::{Colour, Name, Within};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares an enum that files spell in snake case, with a table that has an entry for each of its words.
macro_rules! keyed_by {
    ($(#[$doc:meta])* $name:ident, $table:ident { $($(#[$about:meta])* $variant:ident $key:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            #[default]
            $($(#[$about])* $variant,)*
        }

        #[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
        pub struct $table<T> {
            $(
                /// The entry for the case that this key names.
                pub $key: T,
            )*
        }

        impl<T: Copy> $table<T> {
            #[inline]
            pub fn of(&self, key: $name) -> T {
                [$(self.$key),*][key as usize]
            }
        }
    };
}

keyed_by!(
    /// The weight of a weapon's shells.
    Calibre, ByCalibre {
        /// The lightest, with the smallest zone.
        VeryLight very_light,
        /// Heavier than very light.
        Light light,
        /// Heavier than light.
        Medium medium,
        /// Heavier than medium.
        Heavy heavy,
        /// The heaviest, with the largest zone.
        VeryHeavy very_heavy
    }
);
keyed_by!(
    /// A part of a weapon's range.
    Band, ByBand {
        /// The nearest.
        Short short,
        /// Between the other two.
        Medium medium,
        /// The furthest.
        Long long
    }
);
keyed_by!(Echelon, ByEchelon { Battalion battalion, Division division, Corps corps });
keyed_by!(
    /// Of the wind.
    Strength, ByStrength { Calm calm, Light light, Strong strong }
);
keyed_by!(
    /// How a unit is exposed to fire.
    Exposure, ByExposure {
        /// Men on the move in the open.
        Standing standing,
        /// Men who are still in the open.
        Prone prone,
        /// Men among trees.
        Woods woods,
        /// Men in a building.
        Building building,
        /// Men who have dug in.
        Foxholes foxholes,
        /// Men who have dug in under a roof.
        Roofed roofed,
        /// A vehicle with no armour.
        Soft soft,
        /// A thinly armoured vehicle.
        Thin thin,
        /// A vehicle that light shells cannot harm.
        Tank tank
    }
);

impl Band {
    /// From the nearest to the furthest.
    pub const ALL: [Band; 3] = [Band::Short, Band::Medium, Band::Long];
}

/// A type of weapon in the Artillery Types Table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GunType {
    /// A field gun.
    Gun,
    /// A field howitzer.
    Howitzer,
    /// A gun for mountain troops.
    MountainGun,
    /// A howitzer for mountain troops.
    MountainHowitzer,
    /// An infantry unit's own gun.
    InfantryGun,
    /// Its range is measured to each target.
    Mortar,
    /// It fires one salvo, and must then reload.
    Rocket,
}

/// As in `light howitzer`.
pub fn describe(calibre: Calibre, kind: GunType) -> String {
    let kinds = ["gun", "howitzer", "mountain gun", "mountain howitzer", "infantry gun", "mortar", "rocket"];
    format!(
        "{} {}",
        ["very light", "light", "medium", "heavy", "very heavy"][calibre as usize],
        kinds[kind as usize]
    )
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    #[default]
    Battery,
    Battalion,
    Regiment,
}

/// A way of calling fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Each battery has its own observer, whose first call is slow.
    German,
    /// Guns fire only to plan, or direct.
    Soviet,
    /// Any observer calls any guns quickly.
    British,
    /// Any observer or platoon calls any guns, with the delay of their echelon.
    American,
}

/// What a battery fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shell {
    /// The usual shell.
    #[default]
    HighExplosive,
    /// High explosive with a fuze that makes it deadlier to men without a roof.
    Airburst,
    /// It harms nobody, and blocks sight.
    Smoke,
    /// It does less harm, makes a thin screen, and starts fires.
    WhitePhosphorus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quarter {
    North,
    East,
    South,
    West,
}

impl Quarter {
    pub(crate) fn opposite(self) -> Quarter {
        [Quarter::South, Quarter::West, Quarter::North, Quarter::East][self as usize]
    }

    /// The point that is so far to the right and ahead, for one who faces this way.
    pub(crate) fn turned(self, Point { x: right, y: ahead }: Point) -> Point {
        let front = self.step(1);
        Point::new(front.y * right + front.x * ahead, front.y * ahead - front.x * right)
    }

    /// How far a point lies this way.
    pub(crate) fn depth(self, point: Point) -> i32 {
        let front = self.step(1);
        front.x * point.x + front.y * point.y
    }

    /// A step of some length towards it.
    pub fn step(self, length: i32) -> Point {
        [Point::new(0, length), Point::new(length, 0), Point::new(0, -length), Point::new(-length, 0)]
            [self as usize]
    }
}

/// A row of the Artillery Types Table. Each range is the most of its band.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct TypeRow {
    /// The weapon's least range, in metres. Left out, it is 0.
    #[serde(default)]
    pub min: Within<i32, 0, 100_000>,
    /// The end of its short range band, in metres.
    pub short: Within<i32, 1, 100_000>,
    /// The end of its medium range band, in metres.
    pub medium: Within<i32, 1, 100_000>,
    /// Its longest range, in metres.
    pub long: Within<i32, 1, 100_000>,
    /// The ids of the nations that have it.
    pub nations: Vec<Name>,
}

pub type Extent = Within<i32, 10, 2000>;

/// A battery's beaten zone, across the line of fire and along it.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Zone {
    /// The beaten zone's metres across the line of fire.
    pub width: Extent,
    /// The beaten zone's metres along the line of fire.
    pub depth: Extent,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct CalibreSpec {
    /// The turns that a battery takes to set up.
    pub set_up: Turns,
    /// A battery's beaten zone, which is the rectangle that its shells fall in.
    pub zone: Zone,
    /// The rounds that each piece fires in a turn.
    pub rounds: Within<i32, 1, 30>,
    /// The square metres within which one round hits a prone man.
    pub area: Within<i32, 0, 2000>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rockets {
    /// The rounds in a battery's salvo, for heavy and very heavy launchers.
    pub heavy_salvo: Within<i32, 1, 200>,
    /// The rounds in a battery's salvo, for lighter launchers.
    pub salvo: Within<i32, 1, 200>,
    /// The turns that a battery takes to reload after a salvo.
    pub reload: Turns,
    /// A salvo's beaten zone, by range band.
    pub zone: ByBand<Zone>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Artillery {
    /// The guns or mortars in a battery.
    pub pieces: Within<i32, 1, 8>,
    /// The batteries in a battalion.
    pub battalion: Within<u8, 1, 8>,
    /// A mortar's rounds in a turn, as a percentage of its calibre's.
    pub mortar_rounds: Within<i32, 10, 400>,
    /// A mortar's time to set up, as a percentage of its calibre's.
    pub mortar_set_up: Factor,
    /// The turns that a battery spends on the road when it moves to a new position.
    pub moves_in: Turns,
    /// The referee's choice of range band for all guns off the board that have no `distance`, except mortars. Left out,
    /// the players choose.
    pub band: Option<Band>,
    /// False withholds airburst fuzes from everyone. If it is true or left out, a nation has them from its
    /// `airburst_from`.
    pub airburst: Option<bool>,
    /// How many of each battery's turns of fire may be white phosphorus.
    pub white_phosphorus: Turns,
}

/// The turns from a call to its fire.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Calls {
    /// The turns from a call on a new point to its fire, under the German method.
    pub german: Delay,
    /// The turns from a call to its fire, under the British method.
    pub british: Delay,
    /// The turns from a call to its fire under the American method, by the highest echelon that fires.
    pub american: ByEchelon<Delay>,
    /// The turns from a correction to its fire.
    pub correction: Delay,
    /// How far a correction may move the aim, in metres.
    pub corrects_within: Metres,
    /// The turns from a call to its fire, on a point that the batteries have ranged in on.
    pub registered: Delay,
    /// How near an aim must be to such a point to count as that point, in metres.
    pub same_point: Metres,
    /// The turns that an observer takes to set up a post.
    pub post: Turns,
}

pub type Delay = Within<u8, 1, 30>;

/// Standard deviations.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Deviation {
    /// The deviation along the line of fire, in metres, by range band.
    pub along: ByBand<Within<i32, 0, 1000>>,
    /// The deviation across the line of fire, as a percentage of that along it.
    pub across: Percent,
    /// The deviation of light and very light mortars, as a percentage of the usual.
    pub light_mortars: Factor,
    /// The deviation of rockets, as a percentage of the usual.
    pub rockets: Factor,
    /// The deviation of a fire plan that was not surveyed, as a percentage of the usual.
    pub from_map: Factor,
    /// The deviation of fire that an American platoon calls, as a percentage of the usual.
    pub platoon_call: Factor,
    /// The deviation of corrected, registered and direct fire, as a percentage of the usual.
    pub adjusted: Percent,
    /// An observer's error along his line of sight under the German method, in thousandths of his distance from the
    /// point.
    pub estimate_along: Factor,
    /// The same observer's error across his line of sight, in thousandths of that distance.
    pub estimate_across: Factor,
    /// The error in a point that is called from a map, in metres.
    pub map: Within<i32, 0, 1000>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Effects {
    /// A percentage that scales the `area` of every round.
    pub lethality: Factor,
    /// The percentage of a round's `area` that counts against a target, by how the target is exposed.
    pub exposure: ByExposure<Factor>,
    /// The effect of airburst as a percentage of that of high explosive, by how the target is exposed.
    pub airburst: ByExposure<Factor>,
    /// The effect of white phosphorus, as a percentage of that of high explosive.
    pub white_phosphorus: Factor,
    /// The lightest calibre that can harm a tank.
    pub harms_tanks: Calibre,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Counterbattery {
    /// Whether batteries may answer the enemy's.
    pub allowed: bool,
    /// The percentage chance that an answering battery hits one that has fired, by the range band of that target.
    pub chance: ByBand<Percent>,
    /// The chance against rockets, as a percentage of the usual.
    pub against_rockets: Factor,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Smoke {
    /// The metres that a screen of smoke lies downwind of its beaten zone, by the wind's strength.
    pub drift: ByStrength<Within<i32, 0, 1000>>,
    /// The turns that a screen lasts, by the wind's strength.
    pub lasts: ByStrength<Turns>,
    /// The depth of a screen of white phosphorus, in metres.
    pub phosphorus_depth: Extent,
    /// The percentage chance that white phosphorus sets fire to a building that `burns`.
    pub ignites: Percent,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TerrainSpec {
    /// Its colour on maps, such as `#86a96b`. Left out, one is chosen for it.
    pub colour: Option<Colour>,
    /// The cover that it gives to men. Left out, they are in the open.
    pub cover: Option<Cover>,
    /// Makes it block sight. This is how many metres one can see into it or out of it. Left out, it hides nothing
    /// unless it is a hill.
    pub sight_depth: Option<Metres>,
    /// Whether it is a hill. A hill blocks sight across it. A line of sight to or from a hill passes over other
    /// terrain.
    pub is_hill: bool,
    /// The percentage that it takes off a move that starts in it. Left out, it is 0.
    pub slows: Within<i32, 0, 90>,
    /// Whether white phosphorus can set it on fire.
    pub burns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    Woods,
    Building,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Protection {
    Soft,
    Thin,
    Tank,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct UnitSpec {
    /// The unit's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The men in a unit on foot. Give either `men` or `vehicle`.
    pub men: Option<Within<u8, 1, 30>>,
    /// Makes the unit one vehicle, with no armour (`soft`), `thin` armour or that of a `tank`.
    pub vehicle: Option<Protection>,
    /// The metres that it moves in a turn.
    pub speed: Within<i32, 0, 2000>,
    /// Its percentage chance in a turn to hit a standing man, at full strength. Left out, it does not fire at men.
    #[serde(default)]
    pub fire: Percent,
    /// The range of its `fire`, in metres. Left out, it is 0.
    #[serde(default)]
    pub range: Metres,
    /// Its percentage chance in a turn to knock out a vehicle, at full strength and before `ground.exposure`. Left out,
    /// it does not fire at vehicles.
    #[serde(default)]
    pub anti_tank: Percent,
    /// The range of its `anti_tank` fire, in metres. Left out, it is 0.
    #[serde(default)]
    pub anti_tank_range: Metres,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct GroundFight {
    /// The kind of unit that an observer is.
    pub observer: Name,
    /// The kind of unit that the crew of a gun on the board is.
    pub gun_crew: Name,
    /// The metres between the units in a force's line.
    pub spacing: Within<i32, 0, 500>,
    /// The furthest that anyone sees, in metres.
    pub sight: Metres,
    /// How near an enemy must come to find a hidden unit, in metres.
    pub finds_within: Metres,
    /// The percentage of a unit's `fire` or `anti_tank` chance that counts, by how the target is exposed.
    pub exposure: ByExposure<Factor>,
    /// The chance to hit at close quarters, as a percentage of the usual.
    pub close: Factor,
    /// The chance that a shot sends men to ground, as a percentage of its chance to hit.
    pub pins: Factor,
    /// The metres within which units are at close quarters. There they always see each other and stop advancing, and
    /// men who are down may give up.
    pub close_within: Metres,
    /// The percentage chance that men who are down give up when men fire on them at close quarters.
    pub surrender: Percent,
    /// The percentage chance in each turn that men who are down get up.
    pub rally: Percent,
    /// A unit leaves the field when it has this percentage of its men, or less.
    pub breaks_at: Percent,
    /// A side takes an objective if a turn ends with men of its forces within this many metres, and no unit of an enemy
    /// force as near.
    pub objective_within: Metres,
    /// Men at the end of their route close with any known enemy within this many metres.
    pub mops_up: Metres,
}
