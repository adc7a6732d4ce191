//! The forces, their units and how they arrive; and each side's strategy cards.

use super::draft::Draft;
use super::forces::{CheckedForce, check_stacks};
use super::{Bearing, MOST_BAILEYS, ProfileId, Profiles, Terrain, Traits};
use crate::cards::Cards;
use crate::spec::{CardSpec, Conveyance, Needs, Operation, Spec};
use crate::units::{MOST_UNITS, UnitId, Units};
use sandtable_core::{Diagnostics, Formation, Side, fold};
use sandtable_geometry::hex::Cell;
use sandtable_input::{Bands, Result};
use std::cmp::Reverse;

pub(crate) const MOST_FORCES: usize = 64;
/// The forces that wait on the weather, each of which has a column.
const MOST_DELAYED: usize = 8;
pub(crate) const MOST_DECKS: usize = 8;
/// Of one side.
pub(crate) const MOST_CARDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Counter {
    /// Its key in a position: its force, its kind and its number among those.
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) kind: usize,
    pub(crate) force: usize,
    /// At the start.
    pub(crate) profile: ProfileId,
    /// Where the scenario puts it.
    pub(crate) hex: Option<Cell>,
    pub(crate) bearing: Bearing,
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
    /// In order. Its units that have hexes of their own may be elsewhere.
    pub(crate) zone: Vec<Cell>,
    /// By cell, as far as the last of its zone.
    is_in_zone: Vec<bool>,
    /// The vehicles that its squads must start in.
    pub(crate) mounts: Units,
}

#[derive(Debug)]
pub struct Card {
    /// That of its kind, which its copies share.
    pub(crate) id: String,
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
    /// Those that may use Double Time.
    pub(crate) hurriers: Units,
    pub(crate) cards: Vec<Card>,
    /// By deck: those of its cards that are in it.
    pub(crate) decks: [Cards; MOST_DECKS],
    pub(crate) starting_cards: u8,
}

impl Army {
    /// Those of all its decks.
    pub(crate) fn all_cards(&self) -> Cards {
        self.decks.iter().fold(Cards::NONE, |all, &deck| all | deck)
    }
}

#[derive(Debug)]
pub struct Roster {
    pub(crate) armies: [Army; 2],
    /// In the order of the files.
    pub(crate) forces: Vec<Force>,
    /// The places of the forces in the order in which they are placed: those with the least room first.
    pub(crate) order: Vec<usize>,
    /// By side: the units that the scenario gives a hex.
    pub(crate) printed: [Units; 2],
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
        let mut forces: Vec<(usize, CheckedForce)> =
            forces.into_iter().collect::<Option<Vec<_>>>()?.into_iter().enumerate().collect();
        faults.keep(check_stacks(&forces, spec, profiles))?;
        // Nothing in play goes by the order of the files.
        forces.sort_by_key(|(_, force)| (force.zone.len(), force.id));
        let order: Vec<usize> = forces.iter().map(|&(number, _)| number).collect();
        let mut roster =
            Roster { armies: [first?, second?], forces: Vec::new(), order, printed: [Units::NONE; 2] };
        let mut mustered = Vec::new();
        for (number, force) in forces {
            mustered.push((number, faults.keep(roster.muster(number, force, spec, profiles))?));
        }
        mustered.sort_by_key(|&(number, _)| number);
        roster.forces = mustered.into_iter().map(|(_, force)| force).collect();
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
                id: format!("captured_{}", own.id),
                name: format!("Captured {}", own.name),
                twin: Some(gun),
                is_booty: true,
                operations: 0,
                hex: None,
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

    /// The hexes in which a unit sets up, enters or aims to land, in order.
    #[inline]
    pub(crate) fn zone(&self, unit: UnitId) -> &[Cell] {
        let counter = self.counter(unit);
        if counter.hex.is_some() { counter.hex.as_slice() } else { &self.forces[counter.force].zone }
    }

    /// Whether a hex is one of them.
    #[inline]
    pub(crate) fn is_in_zone(&self, unit: UnitId, cell: Cell) -> bool {
        let counter = self.counter(unit);
        match counter.hex {
            Some(hex) => hex == cell,
            None => self.forces[counter.force].is_in_zone.get(cell.index()) == Some(&true),
        }
    }

    /// Each force, with the steps that it starts with.
    pub(crate) fn formations(&self, profiles: &Profiles) -> Vec<Formation> {
        let steps = |unit: UnitId| u32::from(profiles.all[self.counter(unit).profile.index()].steps);
        let formation = |force: &Force| Formation {
            name: force.name.clone(),
            side: force.side,
            steps: force.units.of(force.side).map(steps).sum(),
        };
        self.forces.iter().map(formation).collect()
    }

    /// How often a side could lose all its steps again: each medic can restore a figure a round.
    pub(crate) fn returns(&self, profiles: &Profiles, rounds: u8) -> u32 {
        let of_side = |side: Side| {
            let own = self.armies[side].counters.iter().filter(|counter| !counter.is_booty);
            let own = own.map(|counter| &profiles.all[counter.profile.index()]);
            let medics = own.clone().filter(|profile| profile.is(Traits::MEDIC)).count() as u32;
            let steps: u32 = own.map(|profile| u32::from(profile.steps)).sum();
            (medics * u32::from(rounds)).div_ceil(steps.max(1))
        };
        of_side(Side::First).max(of_side(Side::Second))
    }

    /// The first side's come first.
    pub(crate) fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
        Side::BOTH
            .into_iter()
            .flat_map(|side| (0..self.armies[side].counters.len()).map(move |at| UnitId::new(side, at)))
    }

    /// Each side's decks that have cards. Reports count them as units, after the counters.
    pub(crate) fn batteries(&self) -> impl Iterator<Item = (Side, usize)> + '_ {
        let all = Side::BOTH.into_iter().flat_map(|side| (0..MOST_DECKS).map(move |deck| (side, deck)));
        all.filter(|&(side, deck)| !self.armies[side].decks[deck].is_empty())
    }

    /// The counters of both sides.
    pub(crate) fn size(&self) -> usize {
        self.armies.iter().map(|army| army.counters.len()).sum()
    }

    fn enlist(&mut self, side: Side, mut counter: Counter, profiles: &Profiles) -> Option<UnitId> {
        // The ids of two forces and two kinds may run together into one.
        while self.armies.iter().flat_map(|army| &army.counters).any(|other| other.id == counter.id) {
            counter.id.push('b');
        }
        let army = &mut self.armies[side];
        let profile = &profiles.all[counter.profile.index()];
        let unit = (army.counters.len() < MOST_UNITS).then(|| UnitId::new(side, army.counters.len()))?;
        let is_printed = counter.hex.is_some();
        let may_hurry = counter.may(Operation::DoubleTime);
        army.counters.push(counter);
        let sets = [
            (&mut self.printed[side], is_printed),
            (&mut army.squads, !profile.is(Traits::VEHICLE)),
            (&mut army.tanks, profile.is(Traits::TANK)),
            (&mut army.hurriers, may_hurry),
            (&mut army.armed, profile.is_armed()),
        ];
        sets.into_iter().filter(|(_, belongs)| *belongs).for_each(|(set, _)| set.add(unit));
        Some(unit)
    }

    /// Gives each unit of a force its counter, the strongest kinds first.
    fn muster(
        &mut self,
        number: usize,
        force: CheckedForce,
        spec: &Spec,
        profiles: &Profiles,
    ) -> Result<Force> {
        let CheckedForce { id, given, side, mut drafts, mounted_in, zone, round } = force;
        let usable = spec.sides[side as usize].operations.iter().filter(|card| !given.without.contains(card));
        let operations = usable.fold(0, |bits, &card| bits | 1 << card as u8);
        drafts.sort_by_key(|draft| {
            let fire = profiles.whole(draft.kind).fire.map(|fire| fire.at(1));
            let Bearing { pinned, disrupted, entrenched } = draft.bearing;
            let state = (draft.line.lost, pinned, disrupted, entrenched, draft.line.count);
            (Reverse(fire), spec.kinds().nth(draft.kind), draft.hex, state)
        });
        let mut units = Units::NONE;
        let mut mounts = Units::NONE;
        for (at, draft) in drafts.iter().enumerate() {
            let kind = draft.kind;
            let name = format!("{} {}", given.name, profiles.kinds[kind].name);
            let alike = |drafts: &[Draft]| -> usize {
                drafts
                    .iter()
                    .filter(|other| other.kind == kind)
                    .map(|other| usize::from(other.line.count))
                    .sum()
            };
            for in_line in 0..draft.line.count {
                let serial = alike(&drafts[..at]) + usize::from(in_line) + 1;
                let counter = Counter {
                    id: fold(&format!("{id}_{}_{serial}", profiles.kinds[kind].id)),
                    name: if alike(&drafts) > 1 { format!("{name} {serial}") } else { name.clone() },
                    kind,
                    force: number,
                    profile: draft.profile(in_line, profiles),
                    hex: draft.hex,
                    bearing: draft.bearing,
                    operations,
                    ..Counter::default()
                };
                let unit =
                    self.enlist(side, counter, profiles).ok_or_else(|| draft.line.place.error(too_many()))?;
                units.add(unit);
                if mounted_in.contains(&kind) {
                    mounts.add(unit);
                }
            }
        }
        let mut is_in_zone = vec![false; zone.last().map_or(0, |cell| cell.index() + 1)];
        zone.iter().for_each(|cell| is_in_zone[cell.index()] = true);
        Ok(Force {
            is_in_zone,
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
        })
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
        let kinds = spec.decks[deck].cards.iter();
        for (id, card) in kinds.flat_map(|(id, card)| std::iter::repeat_n((id, card), card.count.0.into())) {
            let has_room = army.cards.len() < MOST_CARDS;
            faults
                .keep(name.place.require(has_room, format!("a side may have at most {MOST_CARDS} cards")))?;
            army.decks[deck].add(army.cards.len() as u8);
            army.cards.push(Card { id: id.clone(), deck, spec: card.value.clone() });
        }
    }
    Some(army)
}
