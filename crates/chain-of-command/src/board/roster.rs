//! A side's teams and leaders. A vehicle is a team, of one step.

use super::Ground;
use crate::spec::{
    MOST_HANDS, MOST_POINTS, Quality, Role, SectionSpec, Spec, UnitLimit, VehicleLimit, VehicleSpec, Weapon,
};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;
use sandtable_geometry::{Id, Set, id};
use sandtable_input::{At, Name, Place, Result};

id!(Team);
id!(Leader);
pub type Teams = Set<Team>;
pub type Leaders = Set<Leader>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Foot,
    Gun,
    Tank,
    Car,
}

pub struct TeamInfo {
    pub name: String,
    /// The name of its section, and the id of that in the files.
    pub section: String,
    pub kind: String,
    /// Its place among the scenario's forces.
    pub force: usize,
    pub hand: usize,
    pub role: Role,
    pub class: Class,
    /// The teams of its section, itself too.
    pub mates: Teams,
    pub leader: Option<Leader>,
    pub men: u8,
    /// A vehicle's is its machine gun.
    pub arm: Weapon,
    pub weapon: Weapon,
    pub crew: u8,
    pub armour: u8,
    pub speed: i32,
    pub charge: u8,
    pub post: Option<Point>,
}

pub struct LeaderInfo {
    pub name: String,
    pub force: usize,
    pub hand: usize,
    pub orders: u8,
    pub range: i32,
    pub weapon: Weapon,
    /// The teams that take his orders.
    pub commands: Teams,
    /// A junior leader's own section. A senior leader has none.
    pub section: Teams,
}

/// What a hand of command dice can activate.
#[derive(Clone, Copy, Default)]
pub struct Hand {
    pub teams: Teams,
    pub seniors: Leaders,
}

pub struct Army {
    pub id: String,
    pub name: String,
    pub morale: i32,
    pub quality: Quality,
    pub dice: u8,
    pub edge_points: usize,
    pub points: Vec<Point>,
    pub one_unit_per: UnitLimit,
    pub one_vehicle_per: VehicleLimit,
    pub teams: Vec<TeamInfo>,
    pub leaders: Vec<LeaderInfo>,
    pub hands: Vec<Hand>,
    pub all: Teams,
    /// The first team of each section.
    pub firsts: Teams,
    pub squads: Teams,
    pub recycled: Teams,
    pub sentries: Teams,
    pub vehicles: Teams,
    pub guns: Teams,
    pub mortars: Teams,
    pub seniors: Leaders,
}

/// An army as it is being read.
struct Muster<'a> {
    spec: &'a Spec,
    teams: Vec<TeamInfo>,
    leaders: Vec<LeaderInfo>,
    /// Of the units that are being added.
    force: usize,
    hand: usize,
}

impl Muster<'_> {
    fn weapon(&self, name: Option<&Name>) -> Result<Weapon> {
        let weapons = &self.spec.weapons;
        name.map_or(Ok(Weapon::default()), |name| Ok(weapons[name.among("weapon", weapons.keys())?].value))
    }

    /// With no `name` he takes that of his kind.
    fn leader(&mut self, kind: usize, name: String, section: Teams, place: &Place) -> Result<Leader> {
        place.require(self.leaders.len() < 64, "a side may have at most 64 leaders")?;
        let spec = &self.spec.leaders[kind];
        let force = self.force;
        let hand = self.hand;
        let orders = spec.orders.0;
        let range = spec.range.0;
        let weapon = self.weapon(Some(&spec.weapon))?;
        self.leaders.push(LeaderInfo {
            name,
            force,
            hand,
            orders,
            range,
            weapon,
            commands: section,
            section,
        });
        Ok(Leader::new(self.leaders.len() - 1))
    }

    /// The figures that the teams of a new section share.
    fn start(
        &mut self,
        (kind, name): (&str, &str),
        teams: usize,
        leader: Option<&Name>,
        place: &Place,
    ) -> Result<TeamInfo> {
        place.require(self.teams.len() + teams <= 64, "a side may have at most 64 teams and vehicles")?;
        let mates = (self.teams.len()..).take(teams).map(Team::new).collect();
        let kinds = self.spec.leaders.keys();
        let junior = |leader: &Name| {
            self.leader(leader.among("leader", kinds)?, format!("{name}'s leader"), mates, place)
        };
        Ok(TeamInfo {
            leader: leader.map(junior).transpose()?,
            name: name.to_owned(),
            section: name.to_owned(),
            kind: kind.to_owned(),
            force: self.force,
            hand: self.hand,
            role: Role::Support,
            class: Class::Foot,
            mates,
            men: 1,
            arm: Weapon::default(),
            weapon: Weapon::default(),
            crew: 0,
            armour: 0,
            speed: 0,
            charge: 0,
            post: None,
        })
    }

    fn section(
        &mut self,
        names: (&str, &str),
        spec: &SectionSpec,
        post: Option<(Point, Option<&Name>)>,
        place: &Place,
    ) -> Result<()> {
        spec.teams.place.require((1..=4).contains(&spec.teams.len()), "a section has 1 to 4 teams")?;
        let leader = post.and_then(|(_, leader)| leader).or(spec.leader.as_ref());
        let shared = self.start(names, spec.teams.len(), leader, place)?;
        for kind in spec.teams.iter() {
            let team = &self.spec.teams[kind.among("team", self.spec.teams.keys())?];
            team.place.require(
                team.weapon.is_some() == (team.crew.0 > 0),
                "a `weapon` and its `crew` go together",
            )?;
            team.place.require(team.crew.0 <= team.men.0, "its `crew` is more than its `men`")?;
            self.teams.push(TeamInfo {
                name: if spec.teams.len() > 1 {
                    format!("{} {}", names.1, team.name)
                } else {
                    names.1.to_owned()
                },
                section: shared.section.clone(),
                kind: shared.kind.clone(),
                role: spec.role,
                class: if team.is_gun { Class::Gun } else { Class::Foot },
                men: team.men.0,
                arm: self.weapon(Some(&team.arm))?,
                weapon: self.weapon(team.weapon.as_ref())?,
                crew: team.crew.0,
                charge: spec.charge.0,
                post: post.map(|(point, _)| point),
                ..shared
            });
        }
        Ok(())
    }

    fn vehicle(&mut self, names: (&str, &str), spec: &VehicleSpec, place: &Place) -> Result<()> {
        let shared = self.start(names, 1, Some(&spec.leader), place)?;
        self.teams.push(TeamInfo {
            class: if spec.tracked { Class::Tank } else { Class::Car },
            arm: self.weapon(spec.machine_gun.as_ref())?,
            weapon: self.weapon(spec.gun.as_ref())?,
            armour: spec.armour.0,
            speed: spec.speed.0,
            ..shared
        });
        Ok(())
    }

    /// Each unit is named by its force's `letter` and its number among its kind, as in `Squad B2`.
    fn force(&mut self, letter: char, ground: &Ground) -> Result<()> {
        let spec = self.spec;
        let kinds = spec.sections.keys().chain(spec.vehicles.keys()).chain(spec.leaders.keys());
        let mut numbers = vec![0; kinds.clone().count()];
        let mut name = |kind: usize, name: &str| {
            numbers[kind] += 1;
            format!("{name} {letter}{}", numbers[kind])
        };
        for (id, count) in &spec.forces[self.force].units {
            let kind = At { value: id.clone(), place: count.place.clone() }.among("unit", kinds.clone())?;
            let place = &count.place;
            let vehicle = kind.checked_sub(spec.sections.len());
            let leader = vehicle.and_then(|at| at.checked_sub(spec.vehicles.len()));
            for _ in 0..count.0 {
                if let Some((id, section)) = spec.sections.get_index(kind) {
                    self.section((id, &name(kind, &section.name)), section, None, place)?;
                } else if let Some((id, vehicle)) = vehicle.and_then(|at| spec.vehicles.get_index(at)) {
                    self.vehicle((id, &name(kind, &vehicle.name)), vehicle, place)?;
                } else if let Some(at) = leader {
                    self.leader(at, name(kind, &spec.leaders[at].name), Teams::NONE, place)?;
                }
            }
        }
        for post in spec.posts.values() {
            if post.force.among("force", spec.forces.keys())? == self.force {
                let kind = post.section.among("section", spec.sections.keys())?;
                let id = &spec.sections.keys()[kind];
                let section = &spec.sections[kind];
                let at = ground.dry_point(&post.at)?;
                self.section(
                    (id, &name(kind, &section.name)),
                    section,
                    Some((at, post.leader.as_ref())),
                    &post.place,
                )?;
            }
        }
        Ok(())
    }
}

impl Army {
    pub fn new(spec: &Spec, side: Side, ground: &Ground) -> Result<Army> {
        let id = &spec.sides.keys()[side as usize];
        let own = &spec.sides[side as usize];
        let is_own = |name: &Name| Ok(name.among("side", spec.sides.keys())? == side as usize);
        let mut forces = Vec::new();
        for (at, force) in spec.forces.values().enumerate() {
            forces.extend(is_own(&force.side)?.then_some(at));
        }
        spec.forces
            .place
            .require((1..=26).contains(&forces.len()), format!("`{id}` must have 1 to 26 forces"))?;
        let hands = own.hands.map_or(MOST_HANDS, |hands| hands.0).min(forces.len());
        let mut muster = Muster { spec, teams: Vec::new(), leaders: Vec::new(), force: 0, hand: 0 };
        for ((number, &force), letter) in forces.iter().enumerate().zip('A'..) {
            muster.force = force;
            muster.hand = number % hands;
            muster.force(letter, ground)?;
        }
        let Muster { teams, mut leaders, .. } = muster;
        own.place.require(!teams.is_empty(), "this side has no units")?;
        let mut points = Vec::new();
        for point in spec.jump_off.values() {
            points.extend(if is_own(&point.side)? { Some(ground.dry_point(&point.at)?) } else { None });
        }
        own.place.require(
            points.len() + own.edge_points.0 <= MOST_POINTS,
            "a side may have at most 6 jump-off points",
        )?;
        let those = |is_one: &dyn Fn(&TeamInfo) -> bool| -> Teams {
            (0..teams.len()).filter(|&at| is_one(&teams[at])).map(Team::new).collect()
        };
        let sentries = those(&|team| team.role == Role::Sentry);
        let squads = those(&|team| team.role == Role::Squad);
        for leader in &mut leaders {
            let hand = leader.hand;
            leader.commands |= sentries.when((leader.section & sentries).any())
                | those(&|team| team.hand == hand && matches!(team.class, Class::Foot | Class::Gun))
                    .when(leader.section.is_empty());
        }
        let seniors: Leaders =
            (0..leaders.len()).filter(|&at| leaders[at].section.is_empty()).map(Leader::new).collect();
        let hand = |hand| Hand {
            teams: those(&|team| team.hand == hand),
            seniors: seniors.filter(|senior| leaders[senior].hand == hand),
        };
        Ok(Army {
            id: id.clone(),
            name: own.name.clone(),
            morale: own.morale.0,
            quality: own.quality,
            dice: spec.command.dice.of(own.quality).0,
            edge_points: own.edge_points.0,
            points,
            one_unit_per: own.one_unit_per,
            one_vehicle_per: own.one_vehicle_per,
            hands: (0..hands).map(hand).collect(),
            all: those(&|_| true),
            firsts: teams.iter().map(|team| team.mates.lead()).collect(),
            squads,
            recycled: squads.when(own.recycles),
            sentries,
            vehicles: those(&|team| matches!(team.class, Class::Tank | Class::Car)),
            guns: those(&|team| team.class == Class::Gun),
            mortars: those(&|team| team.weapon.mortar),
            seniors,
            teams,
            leaders,
        })
    }

    pub fn all_hands(&self) -> Set<usize> {
        (0..self.hands.len()).collect()
    }

    /// All the teams of each section that has one of these.
    #[inline(always)]
    pub fn sections_of(&self, teams: Teams) -> Teams {
        teams.iter().fold(Teams::NONE, |all, team| all | self.teams[team].mates)
    }

    /// The men, leaders and vehicles of a force. A vehicle's commander is not counted apart.
    pub fn steps(&self, force: usize) -> u32 {
        let men = self.teams.iter().filter(|team| team.force == force).map(|team| u32::from(team.men));
        let leaders = self
            .leaders
            .iter()
            .filter(|leader| leader.force == force && (leader.section & self.vehicles).is_empty());
        men.sum::<u32>() + leaders.count() as u32
    }
}
