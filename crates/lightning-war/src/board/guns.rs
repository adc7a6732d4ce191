//! A side's artillery, battery by battery, checked against the Artillery Types Table.

use super::{ATTACKER, Troops, Unit};
use crate::spec::{self, Band, Calibre, Echelon, GunSpec, GunType, Method, Quarter, Size, Spec, TypeRow};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;
use sandtable_geometry::{Id, Set, id};
use sandtable_input::{At, Keyed, Result, name_or_id};

id!(Battery);
pub type Batteries = Set<Battery>;

#[derive(Clone)]
pub struct BatteryInfo {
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
    #[inline(always)]
    pub fn band_at(&self, range: i32) -> Option<Band> {
        let band = (1..4).find(|&band| range <= self.ranges[band]).filter(|_| range >= self.ranges[0]);
        band.map(|band| Band::ALL[band - 1])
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
}

impl Guns {
    /// Adds their observers and crews to `troops`.
    pub fn new(spec: &Spec, side: Side, troops: &mut Troops) -> Result<Guns> {
        let arm = spec.arm(side);
        let at = arm.nation.among("nation", spec.nations.keys())?;
        let nation = &spec.nations[at];
        let none = Batteries::NONE;
        let method = if nation.method_from.is_some_and(|from| *spec.date < from) {
            Method::German
        } else {
            nation.method
        };
        let mut guns = Guns {
            nation: nation.name.clone(),
            method,
            assets: Vec::new(),
            batteries: Vec::new(),
            all: none,
            direct: none,
            mortars: none,
            rockets: none,
        };
        let list: &Keyed<GunSpec> = arm.guns.as_ref().unwrap_or(&nation.guns);
        for (id, gun) in list.iter().filter(|(_, gun)| side == ATTACKER || !gun.attack_only) {
            let mut name = String::new();
            let mut batteries = none;
            name_or_id(&mut name, id);
            let model = BatteryInfo { asset: guns.assets.len(), ..battery(spec, side, at, method, gun)? };
            let count = match gun.size {
                Size::Battery => 1,
                Size::Battalion => spec.artillery.battalion.0,
                Size::Regiment => nation.regiment.0,
            };
            for number in 1..=count {
                gun.place.require(guns.batteries.len() < 32, "a side may have at most 32 batteries")?;
                let name =
                    if count > 1 { format!("{name} battery {number}") } else { format!("{name} battery") };
                let (kind, role, those) = if gun.direct {
                    (&spec.ground.gun_crew, "crew", 0)
                } else {
                    (&spec.ground.observer, "observer", 1)
                };
                let has_eyes = gun.direct || model.method == Method::German;
                let eyes = has_eyes
                    .then(|| troops.add(spec, kind, &|_| format!("{name}'s {role}"), &gun.place))
                    .transpose()?;
                *[&mut troops.crews, &mut troops.observers][those] |= eyes.into_iter().collect();
                if let Some(crew) = eyes.filter(|_| gun.direct).map(|crew| &mut troops.units[crew.index()]) {
                    crew.takes_down = model.take_down;
                    crew.sets_up = model.set_up;
                }
                batteries.add(Battery::new(guns.batteries.len()));
                guns.batteries.push(BatteryInfo { name, eyes, ..model.clone() });
            }
            guns.all |= batteries;
            guns.direct |= batteries.when(gun.direct);
            guns.mortars |= batteries.when(gun.kind == GunType::Mortar);
            guns.rockets |= batteries.when(gun.kind == GunType::Rocket);
            guns.assets.push(Asset { id: id.clone(), batteries });
        }
        for number in (1..=arm.observers.0).filter(|_| matches!(method, Method::British | Method::American)) {
            let observer =
                troops.add(spec, &spec.ground.observer, &|kind| format!("{kind} {number}"), &arm.place)?;
            troops.observers.add(observer);
        }
        Ok(guns)
    }
}

/// The row of a weapon that the nation at some place in the list may have.
fn row<'a>(spec: &'a Spec, nation: usize, gun: &At<GunSpec>) -> Result<&'a At<TypeRow>> {
    let weapon = spec::describe(gun.calibre, gun.kind);
    let name = &spec.nations[nation].name;
    let rows = spec.types.get(&gun.kind);
    let mut own = Vec::new();
    for (&calibre, row) in rows.into_iter().flatten() {
        for other in &row.nations {
            own.extend((other.among("nation", spec.nations.keys())? == nation).then_some(calibre));
        }
    }
    let words: Vec<String> = own.iter().map(|&calibre| spec::describe(calibre, gun.kind)).collect();
    let help = if own.is_empty() {
        format!("{name} has none of this type")
    } else {
        format!("of this type, {name} has the {}", words.join(", the "))
    };
    let row = rows.and_then(|rows| rows.get(&gun.calibre));
    let row =
        row.ok_or_else(|| gun.place.error(format!("the Artillery Types Table has no {weapon}")).help(&help))?;
    if !own.contains(&gun.calibre) {
        let owners: Vec<&str> = row.nations.iter().map(|nation| nation.as_str()).collect();
        let cause = format!(
            "{name} has no {weapon}: the Artillery Types Table gives it only to {}",
            owners.join(", ")
        );
        return Err(gun.place.error(cause).help(help));
    }
    row.place.require(
        [row.min.0, row.short.0, row.medium.0, row.long.0].is_sorted_by(|a, b| a < b),
        "the ranges must rise from `min` to `long`",
    )?;
    Ok(row)
}

fn battery(spec: &Spec, side: Side, nation: usize, method: Method, gun: &At<GunSpec>) -> Result<BatteryInfo> {
    let row = row(spec, nation, gun)?;
    let calibre = spec.calibres.of(gun.calibre);
    let artillery = &spec.artillery;
    let is_mortar = gun.kind == GunType::Mortar;
    let is_rocket = gun.kind == GunType::Rocket;
    gun.place.require(!(gun.direct && (is_mortar || is_rocket)), "mortars and rockets cannot fire direct")?;
    gun.place.require(
        !(gun.direct && gun.distance.is_some()),
        "a gun that fires direct is on the board, so it has no `distance`",
    )?;
    // A mortar's range is measured to each target, from its place behind the edge.
    if let Some(distance) = gun
        .distance
        .as_ref()
        .filter(|distance| !(if is_mortar { 0 } else { row.min.0 }..=row.long.0).contains(distance))
    {
        let weapon = spec::describe(gun.calibre, gun.kind);
        let metres = distance.value;
        return Err(distance.place.error(format!(
            "a {weapon} cannot fire from {metres} m: its range is {} to {} m",
            row.min.0, row.long.0
        )));
    }
    let part = |turns: u8, percent: i32| (i32::from(turns) * percent + 99) / 100;
    let set_up = part(calibre.set_up.0, if is_mortar { artillery.mortar_set_up.0 } else { 100 })
        .min(spec::MOST_TURNS.into()) as u8;
    let set_up = if gun.self_propelled { set_up.div_ceil(2) } else { set_up };
    let mut info = BatteryInfo {
        name: String::new(),
        asset: 0,
        kind: gun.kind,
        calibre: gun.calibre,
        echelon: gun.echelon,
        method: if is_mortar && method == Method::Soviet { Method::German } else { method },
        ranges: [row.min.0, row.short.0, row.medium.0, row.long.0],
        distance: gun
            .distance
            .as_ref()
            .map(|distance| distance.value)
            .or((is_mortar || gun.direct).then_some(0)),
        from: gun.from.unwrap_or([Quarter::South, Quarter::North][side]),
        arrives: gun.arrives.0,
        set_up,
        take_down: if gun.self_propelled { 0 } else { set_up.div_ceil(2) },
        ammunition: part(gun.ammunition.0, spec.arm(side).ammunition.0).min(spec::MOST_TURNS.into()) as u8,
        rounds: match gun.kind {
            GunType::Rocket if gun.calibre >= Calibre::Heavy => spec.rockets.heavy_salvo.0,
            GunType::Rocket => spec.rockets.salvo.0,
            GunType::Mortar => {
                (artillery.pieces.0 * calibre.rounds.0 * artillery.mortar_rounds.0 / 100).max(1)
            }
            _ => artillery.pieces.0 * calibre.rounds.0,
        },
        area: calibre.area.0,
        zones: Band::ALL
            .map(|band| if is_rocket { spec.rockets.zone.of(band) } else { calibre.zone })
            .map(|zone| Point::new(zone.width.0, zone.depth.0)),
        spread: match () {
            () if is_rocket => spec.deviation.rockets.0,
            () if is_mortar && gun.calibre <= Calibre::Light => spec.deviation.light_mortars.0,
            () => 100,
        },
        has_airburst: artillery.airburst
            && !is_mortar
            && !is_rocket
            && spec.nations[nation].airburst_from.is_some_and(|from| *spec.date >= from),
        eyes: None,
    };
    info.distance = info.distance.or(artillery.band.map(|band| info.distance_of(band)));
    Ok(info)
}
