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
            $(pub $key: T,)*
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
    #[serde(default)]
    pub min: Within<i32, 0, 100_000>,
    pub short: Within<i32, 1, 100_000>,
    pub medium: Within<i32, 1, 100_000>,
    pub long: Within<i32, 1, 100_000>,
    pub nations: Vec<Name>,
}

pub type Extent = Within<i32, 10, 2000>;

/// A battery's beaten zone, across the line of fire and along it.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Zone {
    pub width: Extent,
    pub depth: Extent,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct CalibreSpec {
    pub set_up: Turns,
    pub zone: Zone,
    /// From each piece in a turn.
    pub rounds: Within<i32, 1, 30>,
    /// The square metres in which one round hits a prone man.
    pub area: Within<i32, 0, 2000>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rockets {
    /// In a battery's salvo: of a heavy launcher or bigger, and of any other.
    pub heavy_salvo: Within<i32, 1, 200>,
    pub salvo: Within<i32, 1, 200>,
    pub reload: Turns,
    pub zone: ByBand<Zone>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Artillery {
    /// In a battery, and the batteries of a battalion.
    pub pieces: Within<i32, 1, 8>,
    pub battalion: Within<u8, 1, 8>,
    /// What a mortar has of its calibre's rounds and set-up.
    pub mortar_rounds: Within<i32, 10, 400>,
    pub mortar_set_up: Factor,
    /// The turns of a move to a new position.
    pub moves_in: Turns,
    /// The referee's choice for every asset that has no `distance`, but mortars.
    pub band: Option<Band>,
    /// Those who can use the fuzes have them, unless this is false.
    pub airburst: Option<bool>,
    /// How many of each battery's turns of fire may be of it.
    pub white_phosphorus: Turns,
}

/// The turns from a call to its fire.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Calls {
    pub german: Delay,
    pub british: Delay,
    pub american: ByEchelon<Delay>,
    pub correction: Delay,
    pub corrects_within: Metres,
    pub registered: Delay,
    /// How near to a point an aim must be to count as that point.
    pub same_point: Metres,
    /// The turns that an observer takes to set up a post.
    pub post: Turns,
}

pub type Delay = Within<u8, 1, 30>;

/// Standard deviations.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Deviation {
    /// Along the line of fire.
    pub along: ByBand<Within<i32, 0, 1000>>,
    /// Each of these is a percentage of that.
    pub across: Percent,
    pub light_mortars: Factor,
    pub rockets: Factor,
    pub from_map: Factor,
    pub platoon_call: Factor,
    pub adjusted: Percent,
    /// A German-method observer's error: in thousandths of the distance, along his line of sight and across it.
    pub estimate_along: Factor,
    pub estimate_across: Factor,
    /// Of a point that is called from a map.
    pub map: Within<i32, 0, 1000>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Effects {
    /// Percentages of a round's area.
    pub lethality: Factor,
    pub exposure: ByExposure<Factor>,
    pub airburst: ByExposure<Factor>,
    pub white_phosphorus: Factor,
    /// The least that can harm a tank.
    pub harms_tanks: Calibre,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Counterbattery {
    pub allowed: bool,
    /// By the band of the battery that has fired.
    pub chance: ByBand<Percent>,
    pub against_rockets: Factor,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Smoke {
    pub drift: ByStrength<Within<i32, 0, 1000>>,
    pub lasts: ByStrength<Turns>,
    pub phosphorus_depth: Extent,
    /// The chance that phosphorus sets a wooden building alight.
    pub ignites: Percent,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TerrainSpec {
    pub colour: Option<Colour>,
    /// Where it is not the open.
    pub cover: Option<Cover>,
    /// If it blocks sight: how far into or out of it one can see.
    pub sight_depth: Option<Metres>,
    /// From it, and of it, one sees over all lower ground.
    pub is_hill: bool,
    /// The percentage that it takes off a move that starts in it.
    pub slows: Within<i32, 0, 90>,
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
    #[serde(default)]
    pub name: String,
    /// A unit has `men`, or is a `vehicle`.
    pub men: Option<Within<u8, 1, 30>>,
    pub vehicle: Option<Protection>,
    /// In a turn.
    pub speed: Within<i32, 0, 2000>,
    /// Its chance in a turn to hit a standing man, and to knock out a vehicle, and the range of each.
    #[serde(default)]
    pub fire: Percent,
    #[serde(default)]
    pub range: Metres,
    #[serde(default)]
    pub anti_tank: Percent,
    #[serde(default)]
    pub anti_tank_range: Metres,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct GroundFight {
    /// The units that observers and the crews of guns on the board are.
    pub observer: Name,
    pub gun_crew: Name,
    /// Between the units of a force.
    pub spacing: Within<i32, 0, 500>,
    pub sight: Metres,
    /// How near an enemy must be to find a unit that has not moved or fired.
    pub finds_within: Metres,
    /// Percentages of a unit's `fire`: by the target's exposure, at close range, and to send men to ground.
    pub exposure: ByExposure<Factor>,
    pub close: Factor,
    pub pins: Factor,
    /// At this range fire is close, nobody advances, and men who are down may give up.
    pub close_within: Metres,
    pub surrender: Percent,
    /// The chance each turn that men get up again.
    pub rally: Percent,
    /// A unit leaves the field with this much of its men, or less.
    pub breaks_at: Percent,
    pub objective_within: Metres,
    /// A force at its route's end closes with any enemy that it knows of within this.
    pub mops_up: Metres,
}
