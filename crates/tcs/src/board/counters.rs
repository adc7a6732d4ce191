//! Counters and the order of battle, checked before any force draws on them.

use super::charts::Trajectory;
use super::firepower::Firepower;
use super::ground::Means;
use super::roster::{Condition, Counter, Targets};
use super::side_named;
use crate::spec::{Attaches, Class, CounterSpec, FormationSpec, Marker, Spec};
use sandtable_core::Side;
use sandtable_input::{At, Diagnostics, Place, Result, UnitLine, find};

/// The place of a counter among the scenario's kinds.
pub fn kind_named(spec: &Spec, name: &str, place: &Place) -> Result<usize> {
    find("counter", name, spec.counters.keys()).map_err(|error| error.or_at(place))
}

/// By kind of counter: how many a formation has to give. There is no limit if it lists none, or lists them wrongly.
pub fn establishment(spec: &Spec, formation: &FormationSpec, faults: &mut Diagnostics) -> Vec<u16> {
    faults.keep(side_named(spec, &formation.side));
    if let Some(attaches) = &formation.attaches {
        let named = match attaches.value {
            Attaches::Anywhere => true,
            Attaches::Group => formation.group.is_some(),
            Attaches::Regiment => formation.regiment.is_some(),
        };
        faults.keep(attaches.place.require(named, "the formation does not say which it belongs to"));
    }
    let listed =
        formation.units.iter().map(|(id, count)| Ok((kind_named(spec, id, &count.place)?, count.value)));
    let listed = faults.keep_all(listed).unwrap_or_default();
    let mut counts = vec![if listed.is_empty() { u16::MAX } else { 0 }; spec.counters.len()];
    listed.into_iter().for_each(|(kind, count)| counts[kind] = count);
    counts
}

/// A counter of a side, as yet in no force or formation.
pub fn counter(spec: &Spec, printed: &At<CounterSpec>, parent_morale: u8, side: Side) -> Result<Counter> {
    let class = printed.class;
    let place = &printed.place;
    let spotting = &spec.spotting;
    let seen_at = match class {
        Class::InfantryGun => &spotting.infantry_guns,
        _ if class.is_vehicle() => &spotting.vehicles,
        _ => &spotting.troops,
    };
    let rung = spotting
        .ladder
        .iter()
        .position(|&range| range == seen_at.value)
        .and_then(|rung| u8::try_from(rung).ok());
    place.require(printed.track.is_none() || printed.wheel.is_none(), "give `track` or `wheel`, not both")?;
    place.require(!class.is_vehicle() || printed.foot.is_none(), "a vehicle cannot move on foot")?;
    let calibres = &spec.artillery.calibres;
    let shells = printed.shells.as_ref().map(|name| name.among("calibre", calibres.keys())).transpose()?;
    let gun = printed.gun.unwrap_or(0);
    let range = printed.range.unwrap_or(0);
    let steps = printed.steps.within(1, spec.movement.stack_steps.value)?;
    let fire = printed.fire.unwrap_or(if class == Class::AntiTankGun { gun.div_ceil(2) } else { gun });
    let trajectory = match class {
        Class::Infantry => Trajectory::Infantry,
        Class::Mortar => Trajectory::Mortar,
        Class::InfantryGun | Class::SelfPropelledGun => Trajectory::High,
        _ => Trajectory::Low,
    };
    Ok(Counter {
        side,
        class,
        target: match (class, printed.defence) {
            _ if class.is_gun() => Targets::GUN,
            _ if !class.is_vehicle() => Targets::TROOPS,
            (_, 0) => Targets::TRUCK,
            (_, 1) => Targets::LIGHT,
            _ => Targets::ARMOUR,
        },
        trajectory,
        force: 0,
        formation: 0,
        steps,
        fire,
        firepower: Firepower::new(
            class,
            trajectory,
            fire,
            spec.rulings.reduced_weapons_fire_at_half.then_some(steps),
        ),
        gun,
        range,
        reach: range.saturating_mul(if gun > 0 { 2 } else { 1 }),
        morale: printed.morale.unwrap_or(parent_morale.saturating_add(printed.morale_over_parent)),
        defence: printed.defence,
        rung: rung.ok_or_else(|| seen_at.place.error(format!("{} is not on the ladder", seen_at.value)))?,
        foot: printed.foot.unwrap_or_default().0,
        drive: printed.track.or(printed.wheel).unwrap_or_default().0,
        traction: match printed.track {
            _ if printed.main_roads_only => Means::Heavy,
            Some(_) => Means::Track,
            None => Means::Wheel,
        },
        at_roll_bonus: printed.at_roll_bonus,
        spots: printed.spots,
        engineer: printed.engineer,
        smoke: printed.markers.contains(&Marker::Smoke),
        illum: printed.markers.contains(&Marker::Illum),
        shell_kill: shells.map(|calibre| calibres[calibre].vehicle_kill),
    })
}

/// The state that a line gives its units.
pub fn condition(line: &At<UnitLine>, counter: &Counter) -> Result<Condition> {
    const WORDS: [&str; 4] = ["moving", "dug_in", "suppressed", "paralyzed"];
    let place = &line.place;
    let Some(word) = line.states.first() else { return Ok(Condition::Steady) };
    let at = find("state", word, WORDS).map_err(|error| error.or_at(place))?;
    let state = [Condition::Moving, Condition::DugIn, Condition::Suppressed, Condition::Paralyzed][at];
    place.require(line.states.len() == 1, "a unit may be given one state")?;
    place.require(line.hex.is_some(), format!("give a unit that is `{word}` its hex"))?;
    let is_possible = state == Condition::Moving || !counter.class.is_vehicle();
    place.require(is_possible, format!("a vehicle cannot be `{word}`"))?;
    Ok(state)
}
