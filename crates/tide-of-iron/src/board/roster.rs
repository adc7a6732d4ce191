//! The forces, their units and how they arrive; and each side's strategy cards.

use super::{Features, ProfileId, Profiles, Terrain, Traits};
use crate::spec::{CardSpec, Conveyance, ForceSpec, MOST_ROUNDS, Needs, Operation, Spec};
use crate::units::{MOST_UNITS, UnitId, Units};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Bands, Result};

pub const MOST_FORCES: usize = 64;
pub const MOST_DECKS: usize = 8;
/// Of one side.
pub const MOST_CARDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Counter {
    pub name: String,
    pub kind: usize,
    pub force: usize,
    pub profile: ProfileId,
    /// A bit for each [`Operation`] that it may use.
    operations: u8,
    /// A gun has a second counter on the other side, which stands for it once it is captured.
    pub twin: Option<UnitId>,
    pub is_booty: bool,
}

impl Counter {
    #[inline(always)]
    pub fn may(&self, operation: Operation) -> bool {
        self.operations >> operation as u8 & 1 != 0
    }
}

#[derive(Debug)]
pub struct Force {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub units: Units,
    pub by: Conveyance,
    pub gliders: usize,
    /// The first round in which it can come.
    pub round: u8,
    pub weather: Option<Bands<Needs>>,
    /// In order.
    pub zone: Vec<Cell>,
    /// The vehicles that its squads must start in.
    pub mounts: Units,
}

#[derive(Debug)]
pub struct Card {
    pub deck: usize,
    pub spec: CardSpec,
}

#[derive(Debug, Default)]
pub struct Army {
    pub id: String,
    pub name: String,
    pub counters: Vec<Counter>,
    pub squads: Units,
    pub tanks: Units,
    pub armed: Units,
    pub cards: Vec<Card>,
    /// By deck: a bit for each of its cards in it.
    pub decks: [u64; MOST_DECKS],
    pub starting_cards: u8,
}

#[derive(Debug)]
pub struct Roster {
    pub armies: [Army; 2],
    pub forces: Vec<Force>,
}

impl Roster {
    pub fn new(spec: &Spec, profiles: &Profiles, terrain: &Terrain) -> Result<Roster> {
        spec.forces.place.require(
            spec.forces.len() <= MOST_FORCES,
            format!("there may be at most {MOST_FORCES} forces"),
        )?;
        let mut roster =
            Roster { armies: [army(spec, Side::First)?, army(spec, Side::Second)?], forces: Vec::new() };
        for (id, force) in spec.forces.iter() {
            roster.muster(id, force, spec, profiles, terrain)?;
        }
        for side in Side::BOTH {
            let army = &roster.armies[side];
            spec.forces
                .place
                .require(!army.counters.is_empty(), format!("the side `{}` has no units", army.id))?;
        }
        let guns =
            roster.units().filter(|&unit| profiles.all[roster.counter(unit).profile.index()].is(Traits::GUN));
        for gun in guns.collect::<Vec<_>>() {
            let own = roster.counter(gun);
            let twin = Counter {
                name: format!("Captured {}", own.name),
                twin: Some(gun),
                is_booty: true,
                operations: 0,
                ..*own
            };
            let twin = roster
                .enlist(gun.side().enemy(), twin, profiles)
                .ok_or_else(|| spec.forces.place.error(too_many()))?;
            roster.armies[gun.side()].counters[gun.number()].twin = Some(twin);
        }
        Ok(roster)
    }

    #[inline(always)]
    pub fn counter(&self, unit: UnitId) -> &Counter {
        &self.armies[unit.side()].counters[unit.number()]
    }

    /// The first side's come first.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
        Side::BOTH
            .into_iter()
            .flat_map(|side| (0..self.armies[side].counters.len()).map(move |at| UnitId::new(side, at)))
    }

    fn enlist(&mut self, side: Side, counter: Counter, profiles: &Profiles) -> Option<UnitId> {
        let army = &mut self.armies[side];
        let profile = &profiles.all[counter.profile.index()];
        let unit = (army.counters.len() < MOST_UNITS).then(|| UnitId::new(side, army.counters.len()))?;
        army.counters.push(counter);
        let sets = [
            (&mut army.squads, !profile.is(Traits::VEHICLE)),
            (&mut army.tanks, profile.is(Traits::TANK)),
            (&mut army.armed, profile.is_armed()),
        ];
        sets.into_iter().filter(|(_, belongs)| *belongs).for_each(|(set, _)| set.add(unit));
        Some(unit)
    }

    fn muster(
        &mut self,
        id: &str,
        force: &At<ForceSpec>,
        spec: &Spec,
        profiles: &Profiles,
        terrain: &Terrain,
    ) -> Result<()> {
        let at = force.side.among("side", spec.sides.keys())?;
        let side = Side::BOTH[at];
        let kinds = || profiles.kinds.iter().map(|kind| &kind.id);
        let usable = spec.sides[at].operations.iter().filter(|card| !force.without.contains(card));
        let operations = usable.fold(0, |bits, &card| bits | 1 << card as u8);
        let mounted_in: Vec<usize> =
            force.mounted_in.iter().map(|name| name.among("vehicle", kinds())).collect::<Result<_>>()?;
        let mut zone = terrain.zone(&force.zone)?;
        zone.retain(|cell| !force.on_roads || terrain.ground[cell.index()].is(Features::ROAD));
        zone.sort_unstable();
        let mut units = Units::NONE;
        let mut mounts = Units::NONE;
        let mut seats = 0;
        for (name, count) in &force.units {
            let kind =
                At { value: name.clone(), place: count.place.clone() }.among("squad or vehicle", kinds())?;
            let name = &profiles.kinds[kind].name;
            let profile = profiles.kinds[kind].profile;
            let whole = &profiles.all[profile.index()];
            count.place.require(
                force.by != Conveyance::Parachute || !whole.is(Traits::VEHICLE),
                "only squads can come by parachute",
            )?;
            let has_ground = zone.iter().any(|&cell| terrain.bears(cell, whole.mobility));
            force
                .zone
                .place
                .require(has_ground, format!("this zone has no hex that `{name}` can start in"))?;
            for number in 1..=count.value {
                let name = format!(
                    "{} {name}{}",
                    force.name,
                    if count.value > 1 { format!(" {number}") } else { String::new() }
                );
                let counter = Counter {
                    name,
                    kind,
                    force: self.forces.len(),
                    profile,
                    operations,
                    ..Counter::default()
                };
                let unit =
                    self.enlist(side, counter, profiles).ok_or_else(|| count.place.error(too_many()))?;
                units.add(unit);
                if mounted_in.contains(&kind) {
                    mounts.add(unit);
                    seats += u32::from(whole.carries);
                }
            }
        }
        if let Some(first) = force.mounted_in.first() {
            let squads = (units & self.armies[side].squads).len();
            first
                .place
                .require(force.by == Conveyance::Ground, "a force that comes by air cannot start mounted")?;
            first.place.require(
                squads <= seats,
                format!("these vehicles have room for {seats} squads, and the force has {squads}"),
            )?;
        }
        force.place.require(
            force.gliders.is_some() == (force.by == Conveyance::Glider),
            "`gliders` and `by = \"glider\"` go together",
        )?;
        let round = match (&force.round, &force.weather) {
            (Some(round), Some(_)) => {
                return Err(round.place.error("a force comes in a `round` or by the `weather`, not both"));
            }
            (Some(round), None) => round.within(0, MOST_ROUNDS)?,
            (None, Some(weather)) => At { value: weather.start(0), place: weather.place.clone() }
                .within(1, MOST_ROUNDS.into())? as u8,
            (None, None) => 0,
        };
        self.forces.push(Force {
            id: id.to_owned(),
            name: force.name.clone(),
            side,
            units,
            by: force.by,
            gliders: force.gliders.map_or(1, |gliders| gliders.0.into()),
            round,
            weather: force.weather.as_ref().map(|weather| weather.value.clone()),
            zone,
            mounts,
        });
        Ok(())
    }
}

fn too_many() -> String {
    format!("a side may have at most {MOST_UNITS} units, counting the enemy guns that it could capture")
}

/// A side with its cards, and no units yet.
fn army(spec: &Spec, side: Side) -> Result<Army> {
    spec.decks
        .place
        .require(spec.decks.len() <= MOST_DECKS, format!("there may be at most {MOST_DECKS} decks"))?;
    let id = &spec.sides.keys()[side as usize];
    let own = &spec.sides[side as usize];
    let mut army =
        Army { id: id.clone(), name: own.name.clone(), starting_cards: own.cards, ..Army::default() };
    for name in &own.decks {
        let deck = name.among("deck", spec.decks.keys())?;
        for card in
            spec.decks[deck].cards.values().flat_map(|card| std::iter::repeat_n(card, card.count.0.into()))
        {
            name.place.require(
                army.cards.len() < MOST_CARDS,
                format!("a side may have at most {MOST_CARDS} cards"),
            )?;
            army.decks[deck] |= 1 << army.cards.len();
            army.cards.push(Card { deck, spec: card.value.clone() });
        }
    }
    Ok(army)
}
