//! Looks up every name in the forces and posts. Only the kinds of troops that a scenario uses are checked.

use super::map::Map;
use crate::spec::{ForceSpec, LeaderSpec, PostSpec, Role, SectionSpec, Spec, TeamSpec, VehicleSpec, Weapon};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::plane::Point;
use sandtable_input::{At, Name, Place, find};

pub(super) struct LeaderKind<'a> {
    pub spec: &'a LeaderSpec,
    pub weapon: Weapon,
}

pub(super) struct TeamKind<'a> {
    pub id: &'a str,
    pub spec: &'a TeamSpec,
    pub arm: Weapon,
    pub weapon: Weapon,
}

/// What a force can list, with its weapons looked up.
pub(super) enum UnitKind<'a> {
    Section { spec: &'a SectionSpec, teams: Vec<TeamKind<'a>>, leader: Option<LeaderKind<'a>> },
    Vehicle { spec: &'a VehicleSpec, gun: Weapon, machine_gun: Weapon, leader: LeaderKind<'a> },
    Senior(LeaderKind<'a>),
}

impl UnitKind<'_> {
    pub fn name(&self) -> &str {
        match self {
            UnitKind::Section { spec, .. } => &spec.name,
            UnitKind::Vehicle { spec, .. } => &spec.name,
            UnitKind::Senior(leader) => &leader.spec.name,
        }
    }

    /// Squads come first, then sentries, teams, supports, tanks, cars and senior leaders.
    fn rank(&self) -> usize {
        const ROLES: [Role; 4] = [Role::Squad, Role::Sentry, Role::Team, Role::Support];
        match self {
            UnitKind::Section { spec, .. } => ROLES.iter().take_while(|&&role| role != spec.role).count(),
            UnitKind::Vehicle { spec, .. } => ROLES.len() + usize::from(!spec.tracked),
            UnitKind::Senior(_) => usize::MAX,
        }
    }

    pub fn teams(&self) -> usize {
        match self {
            UnitKind::Section { teams, .. } => teams.len(),
            UnitKind::Vehicle { .. } => 1,
            UnitKind::Senior(_) => 0,
        }
    }

    pub fn leaders(&self) -> usize {
        usize::from(!matches!(self, UnitKind::Section { leader: None, .. }))
    }
}

/// Some units of one kind in a force.
pub(super) struct Units<'a> {
    pub kind: UnitKind<'a>,
    /// The id of their kind.
    pub id: &'a str,
    pub count: usize,
    /// The id of their post, if they have one.
    pub post_id: Option<&'a str>,
    /// Where they start, if that is on the table.
    pub post: Option<Point>,
    /// The men that a post has lost already.
    pub lost: u8,
    /// That of each of its teams.
    pub shock: u8,
    pub place: &'a Place,
}

pub(super) struct Force<'a> {
    /// Its place among the scenario's forces.
    pub index: usize,
    pub id: &'a str,
    pub units: Vec<Units<'a>>,
}

/// Each side's forces, unless one that may be of that side has a fault.
pub(super) fn by_side<'a>(
    spec: &'a Spec,
    map: &Map,
    faults: &mut Diagnostics,
) -> [Option<Vec<Force<'a>>>; 2] {
    let mut lookup = Lookup { spec, faults };
    let mut units: Vec<Vec<Option<Units>>> = spec.forces.values().map(|force| lookup.listed(force)).collect();
    let mut are_all_placed = true;
    for (id, post) in &spec.posts {
        let posted = lookup.posted(id, post, map);
        match lookup.faults.keep(post.force.among("force", spec.forces.keys())) {
            Some(force) => units[force].push(posted),
            None => are_all_placed = false,
        }
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (index, ((id, force), units)) in spec.forces.iter().zip(units).enumerate() {
        let units: Option<Vec<Units>> = units.into_iter().collect();
        match faults.keep(spec.side_named(&force.side)) {
            Some(side) => sides[side].push(units.map(|units| Force { index, id, units })),
            None => are_all_placed = false,
        }
    }
    Side::BOTH.map(|side| sides[side].drain(..).collect::<Option<_>>().filter(|_| are_all_placed))
}

/// Each method checks all its parts before it gives up on any, so that every fault is noted.
struct Lookup<'a, 'f> {
    spec: &'a Spec,
    faults: &'f mut Diagnostics,
}

impl<'a> Lookup<'a, '_> {
    /// With no `name`, it is a weapon of no dice.
    fn weapon(&mut self, name: Option<&Name>) -> Option<Weapon> {
        let Some(name) = name else { return Some(Weapon::default()) };
        let weapons = &self.spec.weapons;
        self.faults.keep(name.among("weapon", weapons.keys())).map(|at| weapons[at].value)
    }

    fn leader(&mut self, spec: &'a LeaderSpec) -> Option<LeaderKind<'a>> {
        Some(LeaderKind { spec, weapon: self.weapon(Some(&spec.weapon))? })
    }

    fn leader_named(&mut self, name: &Name) -> Option<LeaderKind<'a>> {
        let leaders = &self.spec.leaders;
        let at = self.faults.keep(name.among("leader", leaders.keys()))?;
        self.leader(&leaders[at])
    }

    fn team(&mut self, name: &Name) -> Option<TeamKind<'a>> {
        let teams = &self.spec.teams;
        let (id, spec) = teams.get_index(self.faults.keep(name.among("team", teams.keys()))?)?;
        let is_crewed = self.faults.keep_all([
            spec.place
                .require(spec.weapon.is_some() == (spec.crew.0 > 0), "a `weapon` and its `crew` go together"),
            spec.place.require(spec.crew.0 <= spec.men.0, "its `crew` is more than its `men`"),
        ]);
        let arm = self.weapon(Some(&spec.arm));
        let weapon = self.weapon(spec.weapon.as_ref());
        is_crewed?;
        Some(TeamKind { id, spec, arm: arm?, weapon: weapon? })
    }

    fn section(&mut self, spec: &'a SectionSpec, leader: Option<&Name>) -> Option<UnitKind<'a>> {
        let size =
            spec.teams.place.require((1..=4).contains(&spec.teams.len()), "a section has 1 to 4 teams");
        let is_sized = self.faults.keep(size);
        let teams: Vec<_> = spec.teams.iter().map(|name| self.team(name)).collect();
        let leader = match leader {
            Some(name) => Some(self.leader_named(name)?),
            None => None,
        };
        is_sized?;
        Some(UnitKind::Section { spec, teams: teams.into_iter().collect::<Option<_>>()?, leader })
    }

    fn vehicle(&mut self, spec: &'a VehicleSpec) -> Option<UnitKind<'a>> {
        let gun = self.weapon(spec.gun.as_ref());
        let machine_gun = self.weapon(spec.machine_gun.as_ref());
        let leader = self.leader_named(&spec.leader);
        Some(UnitKind::Vehicle { spec, gun: gun?, machine_gun: machine_gun?, leader: leader? })
    }

    /// By an id that one of the three tables has.
    fn kind(&mut self, id: &str) -> Option<UnitKind<'a>> {
        let spec = self.spec;
        if let Some(section) = spec.sections.get(id) {
            self.section(section, section.leader.as_ref())
        } else if let Some(vehicle) = spec.vehicles.get(id) {
            self.vehicle(vehicle)
        } else {
            self.leader(&spec.leaders[id]).map(UnitKind::Senior)
        }
    }

    /// The units of a force that start off the table.
    fn listed(&mut self, force: &'a ForceSpec) -> Vec<Option<Units<'a>>> {
        let spec = self.spec;
        let ids: Vec<&String> =
            spec.sections.keys().chain(spec.vehicles.keys()).chain(spec.leaders.keys()).collect();
        let mut listed = Vec::new();
        for (name, At { value: count, place }) in &force.units {
            match self.faults.keep(find("unit", name, &ids).map_err(|fault| fault.or_at(place))) {
                None => listed.push(None),
                Some(_) if count.0 == 0 => {}
                Some(at) => {
                    let id = ids[at];
                    listed.push(self.kind(id).map(|kind| Units {
                        kind,
                        id,
                        count: count.0.into(),
                        post_id: None,
                        post: None,
                        lost: 0,
                        shock: 0,
                        place,
                    }));
                }
            }
        }
        // Nothing in play goes by the order of the keys.
        listed.sort_by_key(|units| units.as_ref().map(|units| (units.kind.rank(), units.id)));
        listed
    }

    fn posted(&mut self, post_id: &'a str, post: &'a At<PostSpec>, map: &Map) -> Option<Units<'a>> {
        let sections = &self.spec.sections;
        let point = map.dry_point(&post.at, self.faults);
        let at = self.faults.keep(post.section.among("section", sections.keys()))?;
        let (id, section) = sections.get_index(at)?;
        let kind = self.section(section, post.leader.as_ref().or(section.leader.as_ref()))?;
        let UnitKind::Section { teams, .. } = &kind else { return None };
        let spare: u32 = teams.iter().map(|team| u32::from(team.spec.men.0) - 1).sum();
        let lost = self.faults.keep(post.lost.within(0, spare.min(u8::MAX.into()) as u8))?;
        let men = spare - u32::from(lost) + teams.len() as u32;
        let most_shock = (2 * men - 1) / teams.len() as u32;
        let shock = self.faults.keep(post.shock.within(0, most_shock as u8))?;
        Some(Units {
            kind,
            id,
            count: 1,
            post_id: Some(post_id),
            post: Some(point?),
            lost,
            shock,
            place: &post.place,
        })
    }
}
