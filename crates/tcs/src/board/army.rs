//! What a side has besides its counters: batteries, shells, minefields and its opening moves.

use super::{Schedule, side_named};
use crate::spec::{Bands, Calibre, Compass, Keyed, Rockets, Rounds, Spec};
use sandtable_core::Side;
use sandtable_input::{At, Result, find};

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
    pub fn new(spec: &Spec, side: Side, schedule: &Schedule) -> Result<Army> {
        let (id, own) = spec.sides.get_index(side as usize).expect("a scenario has two sides");
        let chart = &spec.artillery;
        chart.adjustment.place.require(!chart.adjustment.is_empty(), "the adjustment table needs a line")?;
        let line = own
            .adjustment
            .as_ref()
            .map_or(Ok(0), |name| name.among("adjustment line", chart.adjustment.keys()))?;
        let line = chart.adjustment[line].value.clone();
        let mut shoots = Vec::new();
        for row in line.values() {
            let results = [Shoot::None, Shoot::Scatter, Shoot::Bad, Shoot::Good];
            shoots.push(chart.dice.results(row, 3)?.into_iter().map(|at| results[usize::from(at)]).collect());
        }
        let ammunition = stocks(spec, &own.ammunition)?;
        let mut resupply = Vec::new();
        for (time, rounds) in &own.resupply {
            resupply.push((schedule.keyed_time(time, &rounds.place)?.1.max(1), stocks(spec, rounds)?));
        }
        resupply.retain(|&(turn, _)| turn <= schedule.last_turn());
        let delivered = resupply.iter().flat_map(|(_, rounds)| rounds);
        let total: u64 = ammunition.iter().chain(delivered).flatten().map(|&rounds| u64::from(rounds)).sum();
        own.place.require(total <= 20_000, "a side may have at most 20000 rounds in all")?;
        let mut army = Army {
            id: id.clone(),
            name: own.name.clone(),
            rear: own.rear,
            minefields: own.minefields,
            batteries: batteries(spec, side)?,
            ammunition,
            resupply,
            preparation: None,
            infiltration: None,
            line,
            shoots,
        };
        if let Some(prep) = &spec.preparation
            && side_named(spec, &prep.side)? == side
        {
            if let Some(rockets) = &prep.rockets {
                rockets.outer_radius.within(rockets.inner_radius, 20)?;
            }
            let rockets = prep.rockets.clone();
            army.preparation =
                Some(Preparation { batteries: prep.batteries, good_shoot: prep.good_shoot, rockets });
        }
        if let Some(move_) = &spec.infiltration
            && side_named(spec, &move_.side)? == side
        {
            army.infiltration =
                Some(Infiltration { platoons: move_.platoons, allowances: move_.allowances.within(1, 10)? });
        }
        Ok(army)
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

fn stocks(spec: &Spec, listed: &Keyed<Rounds>) -> Result<Vec<[u16; 3]>> {
    let calibres = &spec.artillery.calibres;
    let mut stocks = vec![[0; 3]; calibres.len()];
    for (calibre, rounds) in listed {
        let calibre = find("calibre", calibre, calibres.keys()).map_err(|e| e.or_at(&rounds.place))?;
        stocks[calibre] = [rounds.he, rounds.smoke, rounds.illum];
    }
    Ok(stocks)
}

fn batteries(spec: &Spec, side: Side) -> Result<Vec<Battery>> {
    let mut chosen = Vec::new();
    let mut owned = Vec::new();
    for (id, battery) in &spec.batteries {
        owned.extend(
            (side_named(spec, &battery.side)? == side)
                .then(|| At { value: id.clone(), place: battery.place.clone() }),
        );
    }
    for name in spec.sides[side as usize].batteries.as_ref().unwrap_or(&owned) {
        let at = name.among("battery", spec.batteries.keys())?;
        let calibre = spec.batteries[at].calibre.among("calibre", spec.artillery.calibres.keys())?;
        name.place.require(
            side_named(spec, &spec.batteries[at].side)? == side,
            format!("`{}` is the enemy's", name.value),
        )?;
        name.place.require(!chosen.contains(&(at, calibre)), format!("`{}` is listed twice", name.value))?;
        name.place.require(chosen.len() < 64, "a side may have at most 64 batteries")?;
        chosen.push((at, calibre));
    }
    let battery = |&(at, calibre): &(usize, usize)| {
        let joins = |&(other, its): &(usize, usize)| {
            its == calibre && spec.batteries[other].battalion == spec.batteries[at].battalion
        };
        Battery {
            name: spec.batteries[at].name.clone(),
            calibre,
            shell: *spec.artillery.calibres[calibre],
            battalion: chosen.iter().rev().fold(0, |bits, other| bits << 1 | u64::from(joins(other))),
        }
    };
    Ok(chosen.iter().map(battery).collect())
}
