//! A side's artillery, battery by battery.

use super::arsenal::{Arsenal, AssetEntry};
use super::{Troops, Unit, UnitInfo};
use crate::spec::{Band, Calibre, Echelon, GunType, Method, Quarter, Spec};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::plane::Point;
use sandtable_geometry::{Set, id};
use sandtable_input::{Result, name_or_id};

id!(
    /// One of a side's batteries.
    Battery
);
/// Some of one side's batteries.
pub type Batteries = Set<Battery>;

/// The same in half the room, since a side has at most [`Guns::MOST_BATTERIES`].
#[derive(Clone, Copy, Debug)]
pub struct PackedBatteries(u32);

impl PackedBatteries {
    #[inline]
    pub fn new(batteries: Batteries) -> PackedBatteries {
        PackedBatteries(batteries.0 as u32)
    }

    #[inline]
    pub fn unpacked(self) -> Batteries {
        Batteries::from_bits(self.0.into())
    }
}

#[derive(Clone)]
pub struct BatteryInfo {
    /// As a position spells it, unless another unit has it too.
    pub id: String,
    /// The place among a report's units of the one that its fire is credited to: itself, or its crew on the board.
    pub number: usize,
    pub name: String,
    /// Its place among its side's assets.
    pub asset: usize,
    pub kind: GunType,
    pub calibre: Calibre,
    pub echelon: Echelon,
    /// How its fire is called. A Soviet mortar's is German.
    pub method: Method,
    /// The least range, and the most of each band.
    pub ranges: [i32; 4],
    /// From the board, where its player has no choice.
    pub distance: Option<i32>,
    pub from: Quarter,
    pub arrives: u8,
    pub set_up: u8,
    pub take_down: u8,
    pub ammunition: u8,
    /// In a turn of fire.
    pub rounds: i32,
    pub area: i32,
    /// Width and depth, by band.
    pub zones: [Point; 3],
    /// Its percentage of the usual deviation.
    pub spread: i32,
    pub has_airburst: bool,
    /// Its own observer under the German method, or its crew if it fires direct.
    pub eyes: Option<Unit>,
}

impl BatteryInfo {
    /// `None` out of range.
    #[inline]
    pub fn band_at(&self, range: i32) -> Option<Band> {
        let [least, short, medium, long] = self.ranges;
        let band = Band::ALL[usize::from(range > short) + usize::from(range > medium)];
        (least..=long).contains(&range).then_some(band)
    }

    /// Its beaten zone at medium range.
    pub fn usual_zone(&self) -> Point {
        self.zones[Band::Medium as usize]
    }

    /// The middle of a band.
    pub fn distance_of(&self, band: Band) -> i32 {
        (self.ranges[band as usize] + self.ranges[band as usize + 1] + 1) / 2
    }
}

/// Batteries that came as one.
pub struct Asset {
    pub id: String,
    pub batteries: Batteries,
}

pub struct Guns {
    pub nation: String,
    /// On the scenario's date.
    pub method: Method,
    pub assets: Vec<Asset>,
    pub batteries: Vec<BatteryInfo>,
    pub all: Batteries,
    pub direct: Batteries,
    pub mortars: Batteries,
    pub rockets: Batteries,
    /// Those of the Soviet method, which fire only to plan or direct.
    pub soviet: Batteries,
}

impl Guns {
    pub const MOST_BATTERIES: usize = 32;

    /// British fire is always in open sheaf, and a salvo of rockets cannot be narrowed.
    #[inline]
    pub fn may_converge(&self, batteries: Batteries) -> bool {
        self.method != Method::British && (batteries & self.rockets).is_empty()
    }

    /// Those that have no crew on the board.
    #[inline]
    pub fn off_board(&self) -> Batteries {
        self.all - self.direct
    }

    /// Adds their observers and crews to `troops`.
    pub(super) fn new(
        spec: &Spec,
        side: Side,
        arsenal: &Arsenal,
        troops: &mut Troops,
        faults: &mut Diagnostics,
    ) -> Option<Guns> {
        let mut guns = Guns {
            nation: arsenal.nation.to_owned(),
            method: arsenal.method,
            assets: Vec::new(),
            batteries: Vec::new(),
            all: Batteries::NONE,
            direct: Batteries::NONE,
            mortars: Batteries::NONE,
            rockets: Batteries::NONE,
            soviet: Batteries::NONE,
        };
        for asset in &arsenal.assets {
            if let Some(model) = &asset.model {
                faults.keep(guns.add(spec, side, asset, model, troops))?;
            }
        }
        if matches!(arsenal.method, Method::British | Method::American) {
            faults.keep(add_shared_observers(spec, side, troops))?;
        }
        (guns.assets.len() == arsenal.assets.len()).then_some(guns)
    }

    fn add(
        &mut self,
        spec: &Spec,
        side: Side,
        asset: &AssetEntry,
        model: &BatteryInfo,
        troops: &mut Troops,
    ) -> Result<()> {
        let AssetEntry { id, gun, batteries, .. } = *asset;
        let mut title = String::new();
        name_or_id(&mut title, id);
        for number in 1..=batteries.len() {
            let name = if batteries.has_several() {
                format!("{title} battery {number}")
            } else {
                format!("{title} battery")
            };
            let own_id = format!("{}_{id}_{number}", spec.sides.keys()[side as usize]);
            let eyes = if gun.direct {
                let crew = UnitInfo {
                    id: own_id.clone(),
                    name: format!("{name}'s crew"),
                    takes_down: model.take_down,
                    sets_up: model.set_up,
                    ..UnitInfo::of_kind(spec, &spec.ground.gun_crew)?
                };
                let crew = troops.add(crew, &gun.place)?;
                troops.crews.add(crew);
                Some(crew)
            } else if model.method == Method::German {
                let kind = UnitInfo::of_kind(spec, &spec.ground.observer)?;
                let info =
                    UnitInfo { id: format!("{own_id}_observer"), name: format!("{name}'s observer"), ..kind };
                let observer = troops.add(info, &gun.place)?;
                troops.observers.add(observer);
                Some(observer)
            } else {
                None
            };
            self.batteries.push(BatteryInfo {
                id: own_id,
                name,
                asset: self.assets.len(),
                eyes,
                ..model.clone()
            });
        }
        self.all |= batteries;
        self.direct |= batteries.when(gun.direct);
        self.mortars |= batteries.when(gun.kind == GunType::Mortar);
        self.rockets |= batteries.when(gun.kind == GunType::Rocket);
        self.soviet |= batteries.when(model.method == Method::Soviet);
        self.assets.push(Asset { id: id.clone(), batteries });
        Ok(())
    }
}

/// Those that may call any gun.
fn add_shared_observers(spec: &Spec, side: Side, troops: &mut Troops) -> Result<()> {
    let arm = spec.arm(side);
    for number in 1..=arm.observers.0 {
        let kind = UnitInfo::of_kind(spec, &spec.ground.observer)?;
        let id = format!("{}_observer_{number}", spec.sides.keys()[side as usize]);
        let observer =
            troops.add(UnitInfo { id, name: format!("{} {number}", kind.name), ..kind }, &arm.place)?;
        troops.observers.add(observer);
    }
    Ok(())
}
