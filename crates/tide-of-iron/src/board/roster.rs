//! The forces, their units and how they arrive; and each side's strategy cards.

use super::forces::CheckedForce;
use super::{MOST_BAILEYS, ProfileId, Profiles, Terrain, Traits};
use crate::cards::Cards;
use crate::spec::{CardSpec, Conveyance, Needs, Operation, Spec};
use crate::units::{MOST_UNITS, UnitId, Units};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::{Bands, Result};

pub(crate) const MOST_FORCES: usize = 64;
/// The forces that wait on the weather, each of which has a column.
const MOST_DELAYED: usize = 8;
pub(crate) const MOST_DECKS: usize = 8;
/// Of one side.
pub(crate) const MOST_CARDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Counter {
    pub(crate) name: String,
    pub(crate) kind: usize,
    pub(crate) force: usize,
    pub(crate) profile: ProfileId,
    /// A bit for each [`Operation`] that it may use.
    operations: u8,
    /// A gun has a second counter on the other side, which stands for it once it is captured.
    pub(crate) twin: Option<UnitId>,
    pub(crate) is_booty: bool,
}

impl Counter {
    #[inline]
    pub(crate) fn may(&self, operation: Operation) -> bool {
        self.operations >> operation as u8 & 1 != 0
    }
}

#[derive(Debug)]
pub struct Force {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) side: Side,
    pub(crate) units: Units,
    pub(crate) by: Conveyance,
    pub(crate) gliders: usize,
    /// The first round in which it can come.
    pub(crate) round: u8,
    pub(crate) weather: Option<Bands<Needs>>,
    /// In order.
    pub(crate) zone: Vec<Cell>,
    /// The vehicles that its squads must start in.
    pub(crate) mounts: Units,
}

#[derive(Debug)]
pub struct Card {
    pub(crate) deck: usize,
    pub(crate) spec: CardSpec,
}

#[derive(Debug, Default)]
pub struct Army {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) counters: Vec<Counter>,
    pub(crate) squads: Units,
    pub(crate) tanks: Units,
    pub(crate) armed: Units,
    pub(crate) cards: Vec<Card>,
    /// By deck: those of its cards that are in it.
    pub(crate) decks: [Cards; MOST_DECKS],
    pub(crate) starting_cards: u8,
}

#[derive(Debug)]
pub struct Roster {
    pub(crate) armies: [Army; 2],
    pub(crate) forces: Vec<Force>,
}

impl Roster {
    /// Without `profiles` or `terrain`, it checks what it can and gives `None`.
    pub(crate) fn new(
        spec: &Spec,
        profiles: Option<&Profiles>,
        terrain: Option<&Terrain>,
        faults: &mut Diagnostics,
    ) -> Option<Roster> {
        let delayed = spec.forces.values().filter(|force| force.weather.is_some()).count();
        let within_limits = faults.keep_all([
            (spec.forces.place).require(
                spec.forces.len() <= MOST_FORCES,
                format!("there may be at most {MOST_FORCES} forces"),
            ),
            spec.forces.place.require(
                delayed <= MOST_DELAYED,
                format!("there may be at most {MOST_DELAYED} forces that wait on the weather"),
            ),
        ]);
        let [first, second] = Side::BOTH.map(|side| army(spec, side, faults));
        let forces: Vec<Option<CheckedForce>> = (spec.forces.iter())
            .map(|(id, force)| CheckedForce::new(id, force, spec, profiles, terrain, faults))
            .collect();
        within_limits?;
        let profiles = profiles?;
        let mut roster = Roster { armies: [first?, second?], forces: Vec::new() };
        for force in forces {
            faults.keep(roster.muster(force?, spec, profiles))?;
        }
        let has_units = roster.armies.iter().map(|army| {
            spec.forces
                .place
                .require(!army.counters.is_empty(), format!("the side `{}` has no units", army.id))
        });
        let baileys =
            roster.units().filter(|&unit| profiles.whole(roster.counter(unit).kind).is(Traits::BRIDGING));
        let has_few_baileys = spec.forces.place.require(
            baileys.count() <= MOST_BAILEYS,
            format!("there may be at most {MOST_BAILEYS} vehicles with a bridge"),
        );
        faults.keep_all(has_units.chain([has_few_baileys]))?;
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
            let twin = roster.enlist(gun.side().enemy(), twin, profiles);
            let twin = faults.keep(twin.ok_or_else(|| spec.forces.place.error(too_many())))?;
            roster.armies[gun.side()].counters[gun.number()].twin = Some(twin);
        }
        Some(roster)
    }

    #[inline]
    pub(crate) fn counter(&self, unit: UnitId) -> &Counter {
        &self.armies[unit.side()].counters[unit.number()]
    }

    /// The first side's come first.
    pub(crate) fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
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

    /// Gives each unit of a force its counter.
    fn muster(&mut self, force: CheckedForce, spec: &Spec, profiles: &Profiles) -> Result<()> {
        let CheckedForce { id, given, side, kinds, mounted_in, zone, round } = force;
        let usable = spec.sides[side as usize].operations.iter().filter(|card| !given.without.contains(card));
        let operations = usable.fold(0, |bits, &card| bits | 1 << card as u8);
        let mut units = Units::NONE;
        let mut mounts = Units::NONE;
        for (kind, count) in kinds {
            let name = format!("{} {}", given.name, profiles.kinds[kind].name);
            for number in 1..=count.value {
                let counter = Counter {
                    name: if count.value > 1 { format!("{name} {number}") } else { name.clone() },
                    kind,
                    force: self.forces.len(),
                    profile: profiles.kinds[kind].profile,
                    operations,
                    ..Counter::default()
                };
                let unit =
                    self.enlist(side, counter, profiles).ok_or_else(|| count.place.error(too_many()))?;
                units.add(unit);
                if mounted_in.contains(&kind) {
                    mounts.add(unit);
                }
            }
        }
        self.forces.push(Force {
            id: id.to_owned(),
            name: given.name.clone(),
            side,
            units,
            by: given.by,
            gliders: given.gliders.map_or(1, |gliders| gliders.0.into()),
            round,
            weather: given.weather.as_ref().map(|weather| weather.value.clone()),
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
fn army(spec: &Spec, side: Side, faults: &mut Diagnostics) -> Option<Army> {
    let id = &spec.sides.keys()[side as usize];
    let own = &spec.sides[side as usize];
    let has_few_decks = faults.keep(
        spec.decks
            .place
            .require(spec.decks.len() <= MOST_DECKS, format!("there may be at most {MOST_DECKS} decks")),
    );
    let decks = faults.keep_all(own.decks.iter().map(|name| name.among("deck", spec.decks.keys())))?;
    has_few_decks?;
    let mut army =
        Army { id: id.clone(), name: own.name.clone(), starting_cards: own.cards, ..Army::default() };
    for (name, deck) in own.decks.iter().zip(decks) {
        for card in
            spec.decks[deck].cards.values().flat_map(|card| std::iter::repeat_n(card, card.count.0.into()))
        {
            let has_room = army.cards.len() < MOST_CARDS;
            faults
                .keep(name.place.require(has_room, format!("a side may have at most {MOST_CARDS} cards")))?;
            army.decks[deck].add(army.cards.len() as u8);
            army.cards.push(Card { deck, spec: card.value.clone() });
        }
    }
    Some(army)
}
