//! All that scores besides objectives: losses, the exit, friendly fire and the prices of options.

use super::places::Places;
use super::roster::{Roster, UnitId};
use super::support::LongGun;
use super::{Light, Schedule, Terrain, side_named};
use crate::spec::{Class, LossSpec, OptionSpec, Spec, Special};
use sandtable_core::Side;
use sandtable_input::{At, Diagnostics, Result, fold};

pub const MOST_COUNTS: usize = 6;

/// A count of steps lost.
#[derive(Debug)]
pub struct LossCount {
    pub id: String,
    pub name: String,
    pub side: Side,
    /// All that can be counted.
    pub steps: u32,
    /// In rising order: steps, and the first side's VP from that many on.
    pub bands: Vec<(u32, i32)>,
}

impl LossCount {
    #[inline]
    pub fn vp(&self, lost: u32) -> i32 {
        self.bands.iter().rfind(|&&(from, _)| from <= lost).map_or(0, |&(_, vp)| vp)
    }
}

/// How a unit's losses are counted.
#[derive(Clone, Copy, Debug)]
pub struct Stake {
    pub count: u8,
    /// It counts as one step, when it is gone.
    pub whole: bool,
}

#[derive(Debug)]
pub struct Exit {
    pub place: u16,
    pub vp: i32,
    /// By [`Exit::kind`].
    pub quota: [u16; 3],
}

impl Exit {
    /// The scenario's, if it has one.
    pub fn new(spec: &Spec, terrain: &Terrain, places: &Places) -> Result<Option<Exit>> {
        let Some(exit) = spec.scoring.as_ref().and_then(|table| table.exit.as_ref()) else { return Ok(None) };
        let quota = [exit.troops, exit.mortars, exit.tanks].map(u16::from);
        Ok(Some(Exit { place: places.zone(terrain, &exit.zone)?, vp: exit.vp.into(), quota }))
    }

    /// The part of the quota that a class of unit helps to fill.
    pub fn kind(class: Class) -> Option<usize> {
        match class {
            Class::Infantry | Class::MachineGun => Some(0),
            Class::Mortar => Some(1),
            Class::Tank => Some(2),
            _ => None,
        }
    }

    pub fn is_met_by(&self, units: [u16; 3]) -> bool {
        units.iter().zip(self.quota).all(|(&have, need)| have >= need)
    }
}

/// An optional rule that has been chosen.
#[derive(Debug)]
pub struct Extra {
    pub id: String,
    pub rule: String,
    pub title: String,
    pub buyer: Side,
    /// `None` where none is charged.
    pub price: Option<u8>,
    pub paid_on_use: bool,
    /// Its bit among an outcome's rules.
    pub bit: u8,
    pub forces: Vec<u16>,
    pub long_guns: Vec<usize>,
    /// Why it can never take effect in this scenario.
    pub obstacle: Option<String>,
}

impl Extra {
    /// Its price as it enters the first side's total.
    pub fn vp(&self) -> i32 {
        i32::from(self.price.unwrap_or(0)) * [-1, 1][self.buyer]
    }
}

#[derive(Debug, Default)]
pub struct Scoring {
    /// Whether the scenario has a VP table.
    pub has_table: bool,
    pub sudden_victory: Option<i32>,
    pub sudden_defeat: Option<i32>,
    pub friendly_fire: i32,
    pub counts: Vec<LossCount>,
    /// By unit.
    pub stakes: Vec<Option<Stake>>,
    pub exit: Option<Exit>,
    pub extras: Vec<Extra>,
}

impl Scoring {
    /// All but the exit and the obstacles. What has a fault is left out.
    pub fn new(spec: &Spec, roster: &Roster, faults: &mut Diagnostics) -> Scoring {
        let mut scoring = Scoring { stakes: vec![None; roster.counters.len()], ..Scoring::default() };
        if let Some(table) = &spec.scoring {
            scoring.has_table = true;
            scoring.sudden_victory = table.sudden_victory.map(i32::from);
            scoring.sudden_defeat = table.sudden_defeat.map(i32::from);
            scoring.friendly_fire = table.friendly_fire.into();
            if let Some(count) = table.losses.values().nth(MOST_COUNTS) {
                faults.fault(count.place.error("there may be at most 6 counts of losses"));
            }
            faults
                .keep_all(table.losses.iter().map(|(id, count)| scoring.add_count(spec, roster, id, count)));
        }
        let bits = Special::FIRST_OPTION..64;
        if let Some(option) = spec.options.values().nth(bits.len()) {
            faults.fault(option.place.error("there may be at most 16 options"));
        }
        let extras = bits.zip(&spec.options).map(|(bit, (id, option))| extra(spec, id, option, bit, roster));
        scoring.extras = faults.keep_all(extras).unwrap_or_default();
        scoring
    }

    /// An option that can never take effect has no price, and nor has any without a VP table.
    pub fn find_obstacles(
        &mut self,
        spec: &Spec,
        roster: &Roster,
        schedule: &Schedule,
        long_guns: &[LongGun],
    ) {
        for (extra, option) in self.extras.iter_mut().zip(spec.options.values()) {
            extra.obstacle =
                option.brings_any().then(|| obstacle(option, extra, roster, schedule, long_guns)).flatten();
            extra.price = extra.price.filter(|_| self.has_table && extra.obstacle.is_none());
        }
    }

    /// Whether a total ends the game, if it is that at the start of an hour.
    pub fn is_decisive(&self, total: i32) -> bool {
        self.sudden_victory.is_some_and(|enough| total >= enough)
            || self.sudden_defeat.is_some_and(|least| total <= least)
    }

    fn add_count(&mut self, spec: &Spec, roster: &Roster, id: &str, listed: &At<LossSpec>) -> Result<()> {
        let side = side_named(spec, &listed.side)?;
        let mut formations = Vec::new();
        for name in listed.formations.iter().flatten() {
            let at = name.among("formation", spec.formations.keys())?;
            name.place
                .require(side_named(spec, &spec.formations[at].side)? == side, "that is the other side's")?;
            formations.extend(spec.formations.get_index(at).map(|(id, _)| id));
        }
        let by_counter = spec.rulings.weapons_count_as_one_step;
        let mut steps = 0;
        for UnitId(unit) in roster.units(side) {
            let counter = &roster.counters[usize::from(unit)];
            let stake = &mut self.stakes[usize::from(unit)];
            let formation = &roster.formations[usize::from(counter.formation)].id;
            let foot = matches!(counter.class, Class::Infantry | Class::MachineGun | Class::Mortar);
            if (foot || by_counter && !listed.foot_only)
                && (listed.formations.is_none() || formations.contains(&formation))
            {
                listed.place.require(stake.is_none(), format!("`{formation}` is in another count too"))?;
                let whole = by_counter && counter.class != Class::Infantry;
                *stake = Some(Stake { count: self.counts.len() as u8, whole });
                steps += if whole { 1 } else { u32::from(roster.postings[usize::from(unit)].steps) };
            }
        }
        let mut bands: Vec<(u32, i32)> = Vec::new();
        let mut total = 0;
        for (from, vp) in listed.vp.iter().flat_map(|bands| bands.iter()) {
            vp.place.require(from > 0, "a band starts at 1 step or more")?;
            total = i32::from(vp.value) + if listed.cumulative { total } else { 0 };
            bands.push((from as u32, total));
        }
        if listed.each.0 != 0 {
            let in_bands =
                |lost: u32| bands.iter().rfind(|&&(from, _)| from <= lost).map_or(0, |&(_, vp)| vp);
            bands = (1..=steps).map(|lost| (lost, in_bands(lost) + listed.each.0 * lost as i32)).collect();
        }
        self.counts.push(LossCount { id: id.to_owned(), name: listed.name.clone(), side, steps, bands });
        Ok(())
    }
}

fn extra(spec: &Spec, id: &str, option: &At<OptionSpec>, bit: u8, roster: &Roster) -> Result<Extra> {
    let can_be_paid = option.brings_any() || !option.paid_on_use;
    option.place.require(can_be_paid, "give the `forces` or `long_guns` that it brings")?;
    let mut forces = Vec::new();
    for name in &option.forces {
        let id = spec.forces.keys().nth(name.among("force", spec.forces.keys())?);
        forces.extend(roster.forces.iter().position(|force| Some(&force.id) == id).map(|at| at as u16));
    }
    let guns = option.long_guns.iter().map(|name| name.among("long gun", spec.long_guns.keys()));
    Ok(Extra {
        id: id.to_owned(),
        rule: option.rule.clone(),
        title: option.title.clone(),
        buyer: side_named(spec, &option.buyer)?,
        price: Some(option.price),
        paid_on_use: option.paid_on_use,
        bit,
        forces,
        long_guns: guns.collect::<Result<_>>()?,
        obstacle: None,
    })
}

fn obstacle(
    option: &OptionSpec,
    extra: &Extra,
    roster: &Roster,
    schedule: &Schedule,
    long_guns: &[LongGun],
) -> Option<String> {
    let has_day = schedule.turns[1..].iter().any(|turn| turn.light == Light::Day);
    let has_weather = |gun: usize| {
        let rolled = schedule.weather_by_roll.iter();
        let or_later =
            |&kind: &u8| [Some(kind), schedule.weather[usize::from(kind)].gives_way.map(|(_, next)| next)];
        rolled.flat_map(or_later).flatten().any(|kind| long_guns[gun].weather >> kind & 1 != 0)
    };
    if !extra.forces.is_empty() || has_day && extra.long_guns.iter().copied().any(has_weather) {
        return None;
    }
    let absent =
        roster.absentees.iter().find(|(id, _)| option.forces.iter().any(|name| fold(name) == fold(id)));
    Some(match absent {
        Some((_, why)) => why.clone(),
        None if has_day => "the weather table never allows its guns to fire".to_owned(),
        None => "its guns fire by day, and no turn is in daylight".to_owned(),
    })
}
