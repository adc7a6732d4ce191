//! A side's artillery as the scenario lists it, checked against the Artillery Types Table.

use super::{ATTACKER, Batteries, Battery, BatteryInfo, Guns};
use crate::spec::{self, Band, Calibre, GunSpec, GunType, Method, Quarter, Size, Spec, TypeRow};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::Id;
use sandtable_geometry::plane::Point;
use sandtable_input::{At, Result};

/// One entry of a side's guns.
pub struct AssetEntry<'s> {
    pub id: &'s String,
    pub gun: &'s At<GunSpec>,
    pub batteries: Batteries,
    /// What each of them is like. It is `None` if the entry has a fault.
    pub model: Option<BatteryInfo>,
}

pub struct Arsenal<'s> {
    pub nation: &'s str,
    /// On the scenario's date.
    pub method: Method,
    pub assets: Vec<AssetEntry<'s>>,
}

impl<'s> Arsenal<'s> {
    /// It is `None` only if the nation is unknown or the batteries are too many, so a plan can be checked against it
    /// even where some of its entries have faults.
    pub fn read(
        spec: &'s Spec,
        side: Side,
        facing: Quarter,
        faults: &mut Diagnostics,
    ) -> Option<Arsenal<'s>> {
        let arm = spec.arm(side);
        let at = faults.keep(arm.nation.among("nation", spec.nations.keys()))?;
        let nation = &spec.nations[at];
        let is_early = nation.method_from.is_some_and(|from| *spec.date < from);
        let method = if is_early { Method::German } else { nation.method };
        let listed = arm.guns.as_ref().unwrap_or(&nation.guns);
        let mut assets = Vec::new();
        let mut total = 0;
        for (id, gun) in listed.iter().filter(|(_, gun)| side == ATTACKER || !gun.attack_only) {
            let first = total;
            total += usize::from(match gun.size {
                Size::Battery => 1,
                Size::Battalion => spec.artillery.battalion.0,
                Size::Regiment => nation.regiment.0,
            });
            if (first..total).contains(&Guns::MOST_BATTERIES) {
                faults.fault(gun.place.error("a side may have at most 32 batteries"));
            }
            let from = gun.from.unwrap_or(facing.opposite());
            let model = faults.keep(battery(spec, side, at, method, gun, from));
            assets.push(AssetEntry { id, gun, batteries: (first..total).map(Battery::new).collect(), model });
        }
        (total <= Guns::MOST_BATTERIES).then_some(Arsenal { nation: &nation.name, method, assets })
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

fn battery(
    spec: &Spec,
    side: Side,
    nation: usize,
    method: Method,
    gun: &At<GunSpec>,
    from: Quarter,
) -> Result<BatteryInfo> {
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
    let nearest = if is_mortar { 0 } else { row.min.0 };
    if let Some(distance) =
        gun.distance.as_ref().filter(|distance| !(nearest..=row.long.0).contains(&distance.value))
    {
        let weapon = spec::describe(gun.calibre, gun.kind);
        let metres = distance.value;
        return Err(distance.place.error(format!(
            "a {weapon} cannot fire from {metres} m: its range is {} to {} m",
            row.min.0, row.long.0
        )));
    }
    let part = |turns: u8, percent: i32| {
        ((i32::from(turns) * percent + 99) / 100).min(spec::MOST_TURNS.into()) as u8
    };
    let set_up = part(calibre.set_up.0, if is_mortar { artillery.mortar_set_up.0 } else { 100 });
    let set_up = if gun.self_propelled { set_up.div_ceil(2) } else { set_up };
    let mut info = BatteryInfo {
        id: String::new(),
        number: 0,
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
        from,
        arrives: gun.arrives.0,
        set_up,
        take_down: if gun.self_propelled { 0 } else { set_up.div_ceil(2) },
        ammunition: part(gun.ammunition.0, spec.arm(side).ammunition.0),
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
        spread: match gun.kind {
            GunType::Rocket => spec.deviation.rockets.0,
            GunType::Mortar if gun.calibre <= Calibre::Light => spec.deviation.light_mortars.0,
            _ => 100,
        },
        has_airburst: artillery.airburst != Some(false)
            && !is_mortar
            && !is_rocket
            && spec.nations[nation].airburst_from.is_some_and(|from| *spec.date >= from),
        eyes: None,
    };
    info.distance = info.distance.or(artillery.band.map(|band| info.distance_of(band)));
    Ok(info)
}
