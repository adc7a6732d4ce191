//! What a side has besides its counters: batteries, shells, minefields and its opening moves.

use super::{Schedule, side_named};
use crate::spec::{Bands, Calibre, Compass, Keyed, Rockets, Rounds, Spec};
use sandtable_core::Side;
use sandtable_input::{At, Diagnostics, Result, find};
use std::collections::HashSet;

/// A result of the adjustment table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shoot {
    None,
    Scatter,
    Bad,
    Good,
}

#[derive(Clone, Debug)]
pub struct Battery {
    pub id: String,
    pub name: String,
    /// Its place in the artillery chart, and in the stocks of ammunition.
    pub calibre: usize,
    pub shell: Calibre,
    /// A bit for each battery that it can fire with, itself included.
    pub battalion: u64,
}

/// 3.1a.
#[derive(Clone, Debug)]
pub struct Preparation {
    pub batteries: u8,
    pub good_shoot: u8,
    pub rockets: Option<Rockets>,
}

/// 3.3.
#[derive(Clone, Copy, Debug)]
pub struct Infiltration {
    pub platoons: u8,
    pub allowances: u8,
}

#[derive(Debug)]
pub struct Army {
    pub id: String,
    pub name: String,
    pub rear: Compass,
    pub minefields: u8,
    /// At most 64.
    pub batteries: Vec<Battery>,
    /// By calibre: high explosive, smoke and illumination.
    pub ammunition: Vec<[u16; 3]>,
    /// Each delivery that comes during play, with its turn.
    pub resupply: Vec<(u16, Vec<[u16; 3]>)>,
    pub preparation: Option<Preparation>,
    pub infiltration: Option<Infiltration>,
    line: Bands<Vec<u8>>,
    /// By row of the adjustment table, then by roll.
    shoots: Vec<Vec<Shoot>>,
}

impl Army {
    pub fn new(
        spec: &Spec,
        side: Side,
        schedule: Option<&Schedule>,
        faults: &mut Diagnostics,
    ) -> Option<Army> {
        let (id, own) = spec.sides.get_index(side as usize).expect("a scenario has two sides");
        let line = faults.keep(adjustment_line(spec, side));
        let shoots = line.and_then(|line| faults.keep_all(line.values().map(|row| shoots(spec, row))));
        let batteries = batteries(spec, side, faults);
        let preparation = faults.keep(Preparation::new(spec, side));
        let infiltration = faults.keep(Infiltration::new(spec, side));
        let ammunition = stocks(spec, &own.ammunition, faults);
        let schedule = schedule?;
        let mut resupply = Vec::new();
        for (time, rounds) in &own.resupply {
            let turn = faults.keep(schedule.keyed_time(time, &rounds.place)).map(|(_, turn)| turn.max(1));
            resupply.extend(
                turn.filter(|&turn| turn <= schedule.last_turn()).zip(Some(stocks(spec, rounds, faults))),
            );
        }
        let delivered = resupply.iter().flat_map(|(_, rounds)| rounds);
        let total: u64 = ammunition.iter().chain(delivered).flatten().map(|&rounds| u64::from(rounds)).sum();
        faults.keep(own.place.require(total <= 20_000, "a side may have at most 20000 rounds in all"))?;
        Some(Army {
            id: id.clone(),
            name: own.name.clone(),
            rear: own.rear.played(&spec.map.numbering),
            minefields: own.minefields,
            batteries: batteries?,
            ammunition,
            resupply,
            preparation: preparation?,
            infiltration: infiltration?,
            line: line?.clone(),
            shoots: shoots?,
        })
    }

    /// The rounds of one stock that come after a turn.
    pub fn rounds_after(&self, turn: u16, calibre: usize, stock: usize) -> u32 {
        self.resupply
            .iter()
            .filter(|(due, _)| *due > turn)
            .map(|(_, rounds)| u32::from(rounds[calibre][stock]))
            .sum()
    }

    /// All the rounds of one stock that it will ever have.
    pub fn rounds(&self, calibre: usize, stock: usize) -> u32 {
        u32::from(self.ammunition[calibre][stock]) + self.rounds_after(0, calibre, stock)
    }

    /// The adjustment results by roll, for an observer at `range`, so many rows worse.
    #[inline]
    pub fn shoots(&self, range: u32, worse: u8) -> &[Shoot] {
        &self.shoots[(self.line.position(range as i32) + usize::from(worse)).min(self.shoots.len() - 1)]
    }
}

impl Preparation {
    fn new(spec: &Spec, side: Side) -> Result<Option<Preparation>> {
        let Some(listed) = &spec.preparation else { return Ok(None) };
        if let Some(rockets) = &listed.rockets {
            rockets.outer_radius.within(rockets.inner_radius, 20)?;
        }
        let preparation = Preparation {
            batteries: listed.batteries,
            good_shoot: listed.good_shoot,
            rockets: listed.rockets.clone(),
        };
        Ok((side_named(spec, &listed.side)? == side).then_some(preparation))
    }
}

impl Infiltration {
    fn new(spec: &Spec, side: Side) -> Result<Option<Infiltration>> {
        let Some(listed) = &spec.infiltration else { return Ok(None) };
        let infiltration =
            Infiltration { platoons: listed.platoons, allowances: listed.allowances.within(1, 10)? };
        Ok((side_named(spec, &listed.side)? == side).then_some(infiltration))
    }
}

fn adjustment_line(spec: &Spec, side: Side) -> Result<&Bands<Vec<u8>>> {
    let table = &spec.artillery.adjustment;
    table.place.require(!table.is_empty(), "the adjustment table needs a line")?;
    let name = spec.sides[side as usize].adjustment.as_ref();
    Ok(&table[name.map_or(Ok(0), |name| name.among("adjustment line", table.keys()))?].value)
}

/// A row of the adjustment table, by roll.
fn shoots(spec: &Spec, row: &At<Vec<u8>>) -> Result<Vec<Shoot>> {
    let results = [Shoot::None, Shoot::Scatter, Shoot::Bad, Shoot::Good];
    Ok(spec.artillery.dice.results(row, 3)?.into_iter().map(|at| results[usize::from(at)]).collect())
}

/// By calibre. One that is not known is left out.
fn stocks(spec: &Spec, listed: &Keyed<Rounds>, faults: &mut Diagnostics) -> Vec<[u16; 3]> {
    let calibres = &spec.artillery.calibres;
    let mut stocks = vec![[0; 3]; calibres.len()];
    for (name, rounds) in listed {
        let calibre = find("calibre", name, calibres.keys()).map_err(|error| error.or_at(&rounds.place));
        if let Some(calibre) = faults.keep(calibre) {
            stocks[calibre] = [rounds.he, rounds.smoke, rounds.illum];
        }
    }
    stocks
}

fn batteries(spec: &Spec, side: Side, faults: &mut Diagnostics) -> Option<Vec<Battery>> {
    let mut owned = Vec::new();
    for (id, battery) in &spec.batteries {
        if faults.keep(side_named(spec, &battery.side)) == Some(side) {
            owned.push(At { value: id.clone(), place: battery.place.clone() });
        }
    }
    let names = spec.sides[side as usize].batteries.as_ref().unwrap_or(&owned);
    let mut listed = HashSet::new();
    let chosen = faults.keep_all(names.iter().map(|name| {
        let at = name.among("battery", spec.batteries.keys())?;
        let battery = &spec.batteries[at];
        name.place
            .require(side_named(spec, &battery.side)? == side, format!("`{}` is the enemy's", name.value))?;
        name.place.require(listed.insert(at), format!("`{}` is listed twice", name.value))?;
        name.place.require(listed.len() != 65, "a side may have at most 64 batteries")?;
        Ok((at, battery.calibre.among("calibre", spec.artillery.calibres.keys())?))
    }))?;
    let ids: Vec<&String> = spec.batteries.keys().collect();
    let battery = |&(at, calibre): &(usize, usize)| {
        let joins = |&(other, its): &(usize, usize)| {
            its == calibre && spec.batteries[other].battalion == spec.batteries[at].battalion
        };
        Battery {
            id: ids[at].clone(),
            name: spec.batteries[at].name.clone(),
            calibre,
            shell: *spec.artillery.calibres[calibre],
            battalion: chosen.iter().rev().fold(0, |bits, other| bits << 1 | u64::from(joins(other))),
        }
    };
    Some(chosen.iter().map(battery).collect())
}
