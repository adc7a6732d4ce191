//! The units in play, and when each comes and goes.

use super::charts::{Charts, MOST_TERRAINS, Terrain, Values};
use super::map::Map;
use super::{ALLIED, GERMAN};
use crate::sets::{By, Id, MOST, Sector, UnitId, Units};
use crate::spec::{Arm, Cost, Spec, UnitSpec};
use sandtable_core::{Formation, Side};
use sandtable_input::{At, Name, Place, Result, fold};

#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub name: String,
    /// Its line in the files.
    pub place: Place,
    pub arm: Arm,
    /// The arm that it pays as.
    pub pays_as: Arm,
    pub values: Values,
    /// Nothing for a German.
    pub cost: Cost,
    /// Its place among the formations of both sides.
    pub formation: usize,
    pub zone: usize,
    /// Where it starts or arrives. `None` if only a game of invasion day brings it.
    pub home: Option<Sector>,
    /// The round in whose strategic phase it arrives, with 0 for set-up. `None` if it does not arrive.
    pub arrives: Option<u8>,
    /// The round in whose strategic phase it is withdrawn.
    pub leaves: Option<u8>,
}

/// One side's units.
#[derive(Debug, Default)]
pub struct Army {
    pub id: String,
    pub name: String,
    pub all: Units,
    pub units: By<UnitId, Unit>,
    /// Those in place on D-Day.
    pub starting: Units,
    /// Infantry and armour.
    pub exploiters: Units,
    usable: [Units; MOST_TERRAINS],
}

impl Army {
    #[inline(always)]
    pub fn usable_in(&self, terrain: Terrain) -> Units {
        self.usable[terrain.index()]
    }

    pub fn those(&self, test: impl Fn(&Unit) -> bool) -> Units {
        self.all.iter().filter(|&unit| test(&self.units[unit])).collect()
    }
}

#[derive(Debug)]
pub struct Roster {
    pub armies: [Army; 2],
    pub formations: Vec<Formation>,
    /// The units that wait on invasion day, by id. One that is not in play has no number.
    extras: Vec<(String, Side, Option<UnitId>)>,
}

impl Roster {
    pub fn new(spec: &Spec, charts: &Charts, map: &Map) -> Result<Roster> {
        let armies = Side::BOTH.map(|side| {
            let named = spec.sides.get_index(side as usize).map(|(id, side)| (id.clone(), side.name.clone()));
            let (id, name) = named.unwrap_or_default();
            Army { id, name, ..Army::default() }
        });
        let mut roster = Roster { armies, formations: Vec::new(), extras: Vec::new() };
        for formation in spec.formations.values() {
            let side = Side::BOTH[formation.side.among("side", spec.sides.keys())?];
            let zone = formation.zone.among("zone", spec.zones.keys())?;
            let mut steps = 0;
            for (id, listed) in &formation.units {
                let unit = Unit {
                    formation: roster.formations.len(),
                    zone,
                    ..unit(listed, side, spec, charts, map)?
                };
                let in_play = !map.zones[zone].sectors.is_empty();
                if let Some((name, home)) = listed.at.as_ref().zip(unit.home).filter(|_| in_play) {
                    name.place
                        .require(map.all.has(home), "this sector is not in play, and the unit's zone is")?;
                    check_arrival(name, &unit, side, map)?;
                }
                let number = in_play.then(|| roster.enlist(side, unit, listed)).transpose()?;
                if listed.at.is_none() {
                    let is_new = roster.extras.iter().all(|(other, ..)| fold(other) != fold(id));
                    listed.place.require(is_new, "another unit without an `at` has this id")?;
                    roster.extras.push((id.clone(), side, number));
                }
                steps += u32::from(in_play);
            }
            if steps > 0 {
                roster.formations.push(Formation { name: formation.name.clone(), side, steps });
            }
        }
        for army in &mut roster.armies {
            army.starting = army.those(|unit| unit.home.is_some() && unit.arrives.is_none());
            army.exploiters = army.those(|unit| unit.arm != Arm::Artillery);
            army.usable =
                std::array::from_fn(|at| army.those(|unit| unit.values.at(Terrain::new(at)).is_some()));
        }
        Ok(roster)
    }

    fn enlist(&mut self, side: Side, unit: Unit, listed: &At<UnitSpec>) -> Result<UnitId> {
        let army = &mut self.armies[side];
        let count = army.all.len() as usize;
        listed.place.require(count < MOST, format!("a side may have {MOST} units at most"))?;
        army.all = army.all.with(UnitId::new(count));
        army.units[UnitId::new(count)] = unit;
        Ok(UnitId::new(count))
    }

    /// A side's unit that has no `at`, if its zone is in play.
    pub fn extra(&self, side: Side, name: &Name) -> Result<Option<UnitId>> {
        let own = || self.extras.iter().filter(move |&&(_, owner, _)| owner == side);
        let what = format!("{} unit without an `at`", self.armies[side].name);
        let at = name.among(&what, own().map(|(id, ..)| id))?;
        Ok(own().nth(at).and_then(|&(.., unit)| unit))
    }
}

fn unit(listed: &At<UnitSpec>, side: Side, spec: &Spec, charts: &Charts, map: &Map) -> Result<Unit> {
    let class = charts.class(&listed.class)?;
    listed.class.place.require(class.arm.is_ground(), "aircraft and ships are a zone's tokens, not units")?;
    let pays_as = if class.mechanised || listed.mechanised { Arm::Armour } else { class.arm };
    let cost = match (side, pays_as) {
        (GERMAN, _) => Cost::default(),
        (_, Arm::Infantry) => spec.supply.infantry,
        (_, Arm::Artillery) => spec.supply.artillery,
        _ => spec.supply.armour,
    };
    listed.place.require(listed.at.is_some() || listed.turn == 0, "a unit with a `turn` needs an `at`")?;
    // A turn's list is carried out in the strategic phase before its round, or by the ruling in its own.
    let phase_of = |turn: u8| turn - u8::from(!spec.rulings.arrive_after_battles);
    let arrives = (listed.turn > 0).then(|| phase_of(listed.turn));
    let earliest = listed.turn.max(1);
    let leaves = match (&listed.withdrawn_in, &listed.withdrawn_after) {
        (Some(_), Some(round)) => return Err(round.place.error("give this or `withdrawn_in`, not both")),
        (Some(turn), None) => Some(phase_of(turn.within(earliest.saturating_add(1), u8::MAX)?)),
        (None, round) => round.as_ref().map(|round| round.within(earliest, u8::MAX)).transpose()?,
    };
    Ok(Unit {
        name: listed.name.clone(),
        place: listed.place.clone(),
        arm: class.arm,
        pays_as,
        values: class.values,
        cost,
        home: listed.at.as_ref().map(|name| map.sector(name)).transpose()?,
        arrives,
        leaves,
        ..Unit::default()
    })
}

fn check_arrival(at: &Name, unit: &Unit, side: Side, map: &Map) -> Result<()> {
    let (gates, what) = match side {
        ALLIED => (map.beaches & map.zones[unit.zone].sectors, "a beach of its zone"),
        GERMAN => (map.entry_points, "an entry point"),
    };
    let fits = unit.arrives.is_none() || unit.home.is_some_and(|home| gates.has(home));
    at.place.require(fits, format!("a reinforcement arrives at {what}, and `{}` is not one", at.value))
}
