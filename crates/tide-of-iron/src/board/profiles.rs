//! Each state that a squad or vehicle can be in, with its figures already summed.

use super::allowances::Allowances;
use crate::spec::{Bonuses, FigureSpec, Role, Spec, Specialisation, SquadSpec, VehicleClass, VehicleSpec};
use bitflags::bitflags;
use sandtable_core::Diagnostics;
use sandtable_input::Name;

/// The slots of a squad's base.
const SLOTS: u8 = 4;
/// Longer than any range that the files allow.
const RANGES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProfileId(pub u16);

impl ProfileId {
    /// What is left of a unit that is destroyed.
    pub(crate) const GONE: ProfileId = ProfileId(0);
    /// What the enemy sees of a concealed unit.
    pub(crate) const MARKER: ProfileId = ProfileId(1);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mobility {
    #[default]
    Foot,
    Tracked,
    Wheeled,
}

impl Mobility {
    pub(crate) const ALL: [Mobility; 3] = [Mobility::Foot, Mobility::Tracked, Mobility::Wheeled];
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        /// Guns are vehicles too.
        const VEHICLE = 1;
        const TANK = 1 << 1;
        const TRUCK = 1 << 2;
        const GUN = 1 << 3;
        const THICK = 1 << 4;
        const TURRETLESS = 1 << 5;
        const BRIDGING = 1 << 6;
        const LIGHT_DAMAGE = 1 << 7;
        const HEAVY_DAMAGE = 1 << 8;
        const OFFICER = 1 << 9;
        const MACHINE_GUN = 1 << 10;
        const MORTAR = 1 << 11;
        const ANTI_TANK = 1 << 12;
        const ENGINEER = 1 << 13;
        const FLAME = 1 << 14;
        const MEDIC = 1 << 15;

        const HEAVY_WEAPON = Self::MACHINE_GUN.bits() | Self::MORTAR.bits();
        const CONCUSSIVE = Self::TANK.bits() | Self::GUN.bits();
        const DAMAGED = Self::LIGHT_DAMAGE.bits() | Self::HEAVY_DAMAGE.bits();
        /// What cannot move and attack in one action.
        const STATIC = Self::HEAVY_WEAPON.bits() | Self::GUN.bits() | Self::TURRETLESS.bits();
    }
}

/// By range: the firepower of the figures whose own range is at least that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Firepower([u8; RANGES]);

impl Firepower {
    fn of(weapons: impl Iterator<Item = (u8, u8)> + Clone) -> Firepower {
        let reaching =
            |range: usize| weapons.clone().filter(move |&(reach, _)| usize::from(reach) >= range.max(1));
        Firepower(std::array::from_fn(|range| reaching(range).map(|(_, fire)| fire).sum()))
    }

    #[inline]
    pub(crate) fn at(&self, range: u32) -> u8 {
        self.0[(range as usize).min(RANGES - 1)]
    }

    /// The longest normal range.
    pub(crate) fn reach(&self) -> u32 {
        self.0.iter().rposition(|&fire| fire > 0).unwrap_or(0) as u32
    }
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Against infantry and against vehicles. Mortars are not in it.
    pub(crate) fire: [Firepower; 2],
    /// Of its machine guns alone.
    pub(crate) rapid_fire: [Firepower; 2],
    /// Of its mortars: normal, and suppressive.
    pub(crate) area_fire: [Firepower; 2],
    pub(crate) traits: Traits,
    pub(crate) mobility: Mobility,
    /// With an officer's bonus and any damage.
    pub(crate) movement: u8,
    pub(crate) allowances: Allowances,
    pub(crate) armour: u8,
    pub(crate) elites: u8,
    pub(crate) carries: u8,
    /// Its figures, or 1 for a vehicle.
    pub(crate) steps: u8,
    /// After one hit on a squad, or one level of damage.
    pub(crate) hurt: ProfileId,
    /// With a regular restored, or itself if its base is full.
    pub(crate) healed: ProfileId,
    /// A squad's figures, the first to be lost first, by their place in the files.
    pub(crate) figures: Vec<u8>,
}

impl Profile {
    #[inline]
    pub(crate) fn is(&self, any: Traits) -> bool {
        self.traits.intersects(any)
    }

    /// Which of a firer's two firepowers applies to it.
    #[inline]
    pub(crate) fn class(&self) -> usize {
        self.is(Traits::VEHICLE).into()
    }

    pub(crate) fn is_armed(&self) -> bool {
        self.fire.iter().chain(&self.area_fire).any(|fire| fire.at(0) > 0)
    }
}

/// A squad or vehicle that the files name.
#[derive(Clone, Debug)]
pub struct Kind {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) profile: ProfileId,
    pub(crate) vehicle: Option<VehicleSpec>,
    pub(crate) specialisation: Option<Specialisation>,
}

#[derive(Debug)]
pub struct Profiles {
    pub(crate) all: Vec<Profile>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) figures: Vec<FigureSpec>,
    pub(crate) figure_ids: Vec<String>,
}

/// What the profiles of one kind of squad share.
#[derive(Clone, Copy)]
struct Family {
    specialisation: Option<Specialisation>,
    /// Where they start among all profiles.
    first: usize,
    /// The figure that stands in for a crew that is hit, and that a medic restores.
    regular: u8,
}

impl Profiles {
    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Profiles> {
        let figures: Vec<FigureSpec> = spec.figures.values().map(|figure| figure.value).collect();
        faults.keep(spec.figures.place.require(
            figures.len() <= 100 && spec.kinds().count() <= 500,
            "there may be at most 100 figures, and 500 squads and vehicles",
        ))?;
        let regular = figures.iter().position(|figure| figure.role == Role::Regular);
        let regular = faults
            .keep(regular.ok_or_else(|| spec.figures.place.error("one figure must have the role `regular`")));
        let figure_ids = spec.figures.keys().cloned().collect();
        let mut profiles =
            Profiles { all: vec![Profile::default(); 2], kinds: Vec::new(), figures, figure_ids };
        let members: Vec<_> =
            spec.squads.values().map(|squad| profiles.members(spec, squad, faults)).collect();
        faults.keep_all((spec.vehicles.iter()).map(|(id, vehicle)| {
            vehicle.place.require(!spec.squads.contains_key(id), "a squad has this id too")
        }))?;
        for ((id, squad), members) in spec.squads.iter().zip(members) {
            let specialisation = squad.specialisation.as_ref().map(|special| special.value);
            let family = Family { specialisation, first: profiles.all.len(), regular: regular? as u8 };
            let profile = profiles.squad(spec, members?, family);
            let name = squad.name.clone();
            profiles.kinds.push(Kind { id: id.clone(), name, profile, vehicle: None, specialisation });
        }
        for (id, vehicle) in &spec.vehicles {
            let profile = profiles.vehicle(spec, vehicle);
            profiles.kinds.push(Kind {
                id: id.clone(),
                name: vehicle.name.clone(),
                profile,
                vehicle: Some(vehicle.value.clone()),
                specialisation: None,
            });
        }
        for profile in &mut profiles.all {
            profile.allowances = Allowances::new(spec, profile);
        }
        Some(profiles)
    }

    /// A kind of unit before any loss.
    pub(crate) fn whole(&self, kind: usize) -> &Profile {
        &self.all[self.kinds[kind].profile.index()]
    }

    /// All that hits and healing can make of a unit that stays in play: first what hits alone do, in their order.
    pub(crate) fn reachable(&self, start: ProfileId) -> Vec<ProfileId> {
        let hurt = |id: &ProfileId| Some(self.all[id.index()].hurt).filter(|&next| next != ProfileId::GONE);
        let mut found: Vec<ProfileId> = std::iter::successors(Some(start), hurt).collect();
        let mut seen = 0;
        while let Some(id) = found.get(seen) {
            let profile = &self.all[id.index()];
            for next in [profile.healed, profile.hurt] {
                if next != ProfileId::GONE && !found.contains(&next) {
                    found.push(next);
                }
            }
            seen += 1;
        }
        found
    }

    /// The long range of the weapon that reaches furthest, with every bonus.
    pub(crate) fn sight(&self, bonuses: &Bonuses) -> u8 {
        let reach = |profile: &Profile| {
            let concussive = u32::from(profile.is(Traits::CONCUSSIVE)) * u32::from(bonuses.concussive.0);
            let others = [profile.fire[1], profile.area_fire[0], profile.area_fire[1]];
            others.iter().map(Firepower::reach).fold(profile.fire[0].reach() + concussive, u32::max)
        };
        2 * (self.all.iter().map(reach).fold(1, u32::max) as u8 + bonuses.height_range.0)
    }

    /// A squad's figures, by their place in the files.
    fn members(&self, spec: &Spec, squad: &SquadSpec, faults: &mut Diagnostics) -> Option<Vec<u8>> {
        let entries =
            squad.figures.iter().map(counted).map(|(count, name)| {
                Ok(vec![name.among("figure", spec.figures.keys())? as u8; count.into()])
            });
        let members = faults.keep_all(entries)?.concat();
        let slots = self.slots(&members);
        let fits = squad.figures.place.require(
            (1..=SLOTS.into()).contains(&slots),
            format!("these figures fill {slots} slots; a base has {SLOTS}, and a crew fills two"),
        );
        let has_crew = slots > members.len();
        let may_specialise = squad.specialisation.iter().map(|special| {
            special.place.require(!has_crew, "a squad with a machine gun or mortar cannot be specialised")
        });
        faults.keep_all(std::iter::once(fits).chain(may_specialise))?;
        Some(members)
    }

    fn is_crew(&self, figure: u8) -> bool {
        matches!(self.figures[usize::from(figure)].role, Role::MachineGun | Role::Mortar)
    }

    fn slots(&self, figures: &[u8]) -> usize {
        figures.iter().map(|&figure| 1 + usize::from(self.is_crew(figure))).sum()
    }

    /// Adds a squad and all that hits and healing can make of it.
    fn squad(&mut self, spec: &Spec, mut figures: Vec<u8>, family: Family) -> ProfileId {
        let Family { specialisation, first, regular } = family;
        figures.sort_by_key(|&figure| (self.figures[usize::from(figure)].role, figure));
        if figures.is_empty() {
            return ProfileId::GONE;
        }
        if let Some(at) = self.all[first..].iter().position(|other| other.figures == figures) {
            return ProfileId((first + at) as u16);
        }
        let id = ProfileId(self.all.len() as u16);
        self.all.push(self.sum(spec, &figures, specialisation));
        // A crew that is hit once is swapped for a regular.
        let left = figures[1..].iter().copied().chain(self.is_crew(figures[0]).then_some(regular)).collect();
        self.all[id.index()].hurt = self.squad(spec, left, family);
        figures.extend((self.slots(&figures) < SLOTS.into()).then_some(regular));
        self.all[id.index()].healed = self.squad(spec, figures, family);
        id
    }

    fn sum(&self, spec: &Spec, figures: &[u8], special: Option<Specialisation>) -> Profile {
        let members = || figures.iter().map(|&figure| self.figures[usize::from(figure)]);
        let count = |role| members().filter(|figure| figure.role == role).count() as u8;
        let fire = |wanted: fn(Role) -> bool| {
            let firing = || members().filter(move |figure| wanted(figure.role));
            [
                Firepower::of(firing().map(|figure| (figure.infantry_range.0, figure.infantry_fire.0))),
                Firepower::of(firing().map(|figure| (figure.vehicle_range.0, figure.vehicle_fire.0))),
            ]
        };
        let mut traits = match special {
            Some(Specialisation::AntiTank) => Traits::ANTI_TANK,
            Some(Specialisation::Engineer) => Traits::ENGINEER,
            Some(Specialisation::Flamethrower) => Traits::FLAME,
            Some(Specialisation::Medic) => Traits::MEDIC,
            None => Traits::empty(),
        };
        for (role, with) in [
            (Role::Officer, Traits::OFFICER),
            (Role::MachineGun, Traits::MACHINE_GUN),
            (Role::Mortar, Traits::MORTAR),
        ] {
            traits.set(with, count(role) > 0);
        }
        let mut direct = fire(|role| role != Role::Mortar);
        let [suppressive, normal] = fire(|role| role == Role::Mortar);
        if traits.contains(Traits::ANTI_TANK) {
            let range = spec.bonuses.anti_tank_range.0;
            let more = spec.bonuses.anti_tank_fire.0;
            let own = members().map(|figure| (figure.vehicle_range.0.max(range), figure.vehicle_fire.0));
            direct[1] = Firepower::of(own.chain([(range, more)]));
        }
        let slowest = members().map(|figure| figure.movement.0).min().unwrap_or(0);
        Profile {
            fire: direct,
            rapid_fire: fire(|role| role == Role::MachineGun),
            area_fire: [normal, suppressive],
            traits,
            movement: slowest + count(Role::Officer).min(1) * spec.movement.officer.0,
            elites: count(Role::Elite),
            steps: figures.len() as u8,
            figures: figures.to_vec(),
            ..Profile::default()
        }
    }

    /// Adds a vehicle whole, lightly damaged and heavily damaged. Heavy damage destroys a truck or gun.
    fn vehicle(&mut self, spec: &Spec, vehicle: &VehicleSpec) -> ProfileId {
        let (mut traits, mobility) = match vehicle.class {
            VehicleClass::Tank => (Traits::TANK, Mobility::Tracked),
            VehicleClass::Light => (Traits::empty(), Mobility::Tracked),
            VehicleClass::Truck => (Traits::TRUCK, Mobility::Wheeled),
            VehicleClass::Gun => (Traits::GUN, Mobility::Tracked),
        };
        traits.set(Traits::THICK, vehicle.thick_armour);
        traits.set(Traits::TURRETLESS, vehicle.turretless);
        traits.set(Traits::BRIDGING, vehicle.carries_bridge);
        let movement = if traits.contains(Traits::GUN) { 0 } else { vehicle.movement.0 };
        let states = [
            (Traits::empty(), movement),
            (Traits::LIGHT_DAMAGE, movement.saturating_sub(spec.movement.light_damage.0)),
            (Traits::HEAVY_DAMAGE, 0),
        ];
        let first = self.all.len();
        let count = if traits.intersects(Traits::TRUCK | Traits::GUN) { 2 } else { 3 };
        let weapons =
            [(vehicle.infantry_range, vehicle.infantry_fire), (vehicle.vehicle_range, vehicle.vehicle_fire)];
        self.all.extend(states.into_iter().take(count).enumerate().map(|(at, (damage, movement))| Profile {
            fire: weapons.map(|(range, fire)| Firepower::of([(range.0, fire.0)].into_iter())),
            traits: traits | damage | Traits::VEHICLE,
            mobility,
            movement,
            armour: vehicle.armour.0.saturating_sub((at > 0).into()),
            carries: if vehicle.carries_bridge { 0 } else { vehicle.carries.0 },
            steps: 1,
            hurt: if at + 1 < count { ProfileId((first + at + 1) as u16) } else { ProfileId::GONE },
            healed: ProfileId((first + at) as u16),
            ..Profile::default()
        }));
        ProfileId(first as u16)
    }
}

/// Splits `3 regular` into its number and name.
pub(crate) fn counted(entry: &Name) -> (u8, Name) {
    let split = entry.trim().split_once(' ').and_then(|(count, name)| Some((count.parse().ok()?, name)));
    let (count, name) = split.unwrap_or((1, entry));
    (count, Name { value: name.to_owned(), place: entry.place.clone() })
}
