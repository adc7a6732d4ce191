//! A side's teams and leaders. A vehicle is a team, of one step.

use super::firepower::Firepower;
use super::forces::{Force, LeaderKind, UnitKind, Units};
use crate::spec::{MOST_HANDS, Quality, Role, Spec, UnitLimit, VehicleLimit, Weapon};
use sandtable_core::{Diagnostics, Named, Side};
use sandtable_geometry::plane::Point;
use sandtable_geometry::{Id, Set, id};
use sandtable_input::Result;
use std::collections::BTreeMap;

id!(
    /// A team or a vehicle, by its number in its own side.
    Team
);
id!(
    /// A junior or senior leader, by his number in his own side.
    Leader
);
/// Some of one side's teams.
pub type Teams = Set<Team>;
/// Some of one side's leaders.
pub type Leaders = Set<Leader>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Foot,
    Gun,
    Tank,
    Car,
}

#[derive(Clone)]
pub(crate) struct TeamInfo {
    /// As a position spells it, unless another unit has the same.
    pub id: String,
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
    /// What it has as it starts there.
    pub shock: u8,
}

pub(crate) struct LeaderInfo {
    pub id: String,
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
    /// His place among the layout's units. A vehicle's commander is not counted apart.
    pub unit: Option<usize>,
}

/// What a hand of command dice can activate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hand {
    pub teams: Teams,
    pub seniors: Leaders,
}

pub(crate) struct Army {
    pub id: String,
    pub name: String,
    pub morale: i32,
    pub quality: Quality,
    /// Its command dice, and those that it has left at each Force Morale.
    pub dice: u8,
    pub dice_by_morale: Vec<u8>,
    pub edge_points: usize,
    pub points: Vec<Point>,
    pub one_unit_per: UnitLimit,
    pub one_vehicle_per: VehicleLimit,
    pub teams: Vec<TeamInfo>,
    pub leaders: Vec<LeaderInfo>,
    pub hands: Vec<Hand>,
    /// The place of its first team among the layout's units.
    first_unit: usize,
    /// For each team: its `mates`, and its fire.
    pub sections: [Teams; 64],
    pub firepower: [Firepower; 64],
    pub all: Teams,
    /// The first team of each section.
    pub firsts: Teams,
    pub squads: Teams,
    pub recycled: Teams,
    pub sentries: Teams,
    pub vehicles: Teams,
    pub guns: Teams,
    pub mortars: Teams,
    pub anti_tank: Teams,
    /// Those that a 1 activates, those that a 2 does with their sections, and those that start with a junior leader.
    pub on_one: Teams,
    pub on_two: Teams,
    pub led: Teams,
    pub seniors: Leaders,
}

/// An army's teams and leaders, as they are being listed.
#[derive(Default)]
struct Muster {
    teams: Vec<TeamInfo>,
    leaders: Vec<LeaderInfo>,
    /// Of the units that are being added.
    force: usize,
    hand: usize,
}

impl Muster {
    fn leader(&mut self, kind: &LeaderKind, Named { id, name }: Named, section: Teams) -> Leader {
        self.leaders.push(LeaderInfo {
            id,
            name,
            force: self.force,
            hand: self.hand,
            orders: kind.spec.orders.0,
            range: kind.spec.range.0,
            weapon: kind.weapon,
            commands: section,
            section,
            unit: None,
        });
        Leader::new(self.leaders.len() - 1)
    }

    /// Adds a new section's leader, and gives what its teams have in common.
    fn start_section(&mut self, units: &Units, label: &Named, leader: Option<&LeaderKind>) -> TeamInfo {
        let Named { id, name } = label;
        let leaders_label = Named { id: format!("{id}_leader"), name: format!("{name}'s leader") };
        let mates = (self.teams.len()..).take(units.kind.teams()).map(Team::new).collect();
        TeamInfo {
            leader: leader.map(|kind| self.leader(kind, leaders_label, mates)),
            id: id.to_owned(),
            name: name.to_owned(),
            section: name.to_owned(),
            kind: units.id.to_owned(),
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
            post: units.post,
            shock: units.shock,
        }
    }

    fn unit(&mut self, units: &Units, label: Named) {
        let Named { id, name } = &label;
        match &units.kind {
            UnitKind::Section { spec, teams, leader } => {
                let shared = self.start_section(units, &label, leader.as_ref());
                let first = self.teams.len();
                self.teams.extend(teams.iter().map(|team| TeamInfo {
                    id: if teams.len() > 1 { format!("{id}_{}", team.id) } else { id.clone() },
                    name: if teams.len() > 1 { format!("{name} {}", team.spec.name) } else { name.clone() },
                    role: spec.role,
                    class: if team.spec.is_gun { Class::Gun } else { Class::Foot },
                    men: team.spec.men.0,
                    arm: team.arm,
                    weapon: team.weapon,
                    crew: team.spec.crew.0,
                    charge: spec.charge.0,
                    ..shared.clone()
                }));
                for _ in 0..units.lost {
                    let largest = self.teams[first..].iter_mut().max_by_key(|team| team.men);
                    largest.into_iter().for_each(|team| team.men -= 1);
                }
            }
            UnitKind::Vehicle { spec, gun, machine_gun, leader } => {
                let shared = self.start_section(units, &label, Some(leader));
                self.teams.push(TeamInfo {
                    class: if spec.tracked { Class::Tank } else { Class::Car },
                    arm: *machine_gun,
                    weapon: *gun,
                    armour: spec.armour.0,
                    speed: spec.speed.0,
                    ..shared
                });
            }
            UnitKind::Senior(kind) => _ = self.leader(kind, label, Teams::NONE),
        }
    }

    /// Each unit is named by its force's `letter` and its number among its kind, as in `Squad B2`. Its id is that of
    /// its post, or else as in `second_platoon_squad_2`.
    fn force(&mut self, force: &Force, letter: char) {
        let mut numbers = BTreeMap::new();
        for units in &force.units {
            for _ in 0..units.count {
                let number = numbers.entry(units.id).or_insert(0);
                *number += 1;
                let listed = || format!("{}_{}_{number}", force.id, units.id);
                let id = units.post_id.map_or_else(listed, str::to_owned);
                self.unit(units, Named { id, name: format!("{} {letter}{number}", units.kind.name()) });
            }
        }
    }
}

/// Fails at the units that take a side past 64 of `what`, which is as many as a [`Set`] holds.
fn require_room(forces: &[Force], what: &str, each: impl Fn(&UnitKind) -> usize) -> Result<()> {
    let mut total = 0;
    for units in forces.iter().flat_map(|force| &force.units) {
        total += units.count * each(&units.kind);
        units.place.require(total <= 64, format!("a side may have at most 64 {what}"))?;
    }
    Ok(())
}

/// Whether a side's forces are neither too few nor too many for an [`Army`].
pub(super) fn check_size(spec: &Spec, side: Side, forces: &[Force], faults: &mut Diagnostics) -> bool {
    let id = &spec.sides.keys()[side as usize];
    let has_teams = forces.iter().flat_map(|force| &force.units).any(|units| units.kind.teams() > 0);
    let checks = [
        spec.forces
            .place
            .require((1..=26).contains(&forces.len()), format!("`{id}` must have 1 to 26 forces")),
        spec.sides[side as usize].place.require(has_teams || forces.is_empty(), "this side has no units"),
        require_room(forces, "teams and vehicles", |kind| kind.teams()),
        require_room(forces, "leaders", |kind| kind.leaders()),
    ];
    faults.keep_all(checks).is_some()
}

impl Army {
    /// Of forces that have passed [`check_size`], with its fixed jump-off `points`.
    pub(super) fn new(spec: &Spec, side: Side, forces: &[Force], points: Vec<Point>) -> Army {
        let id = &spec.sides.keys()[side as usize];
        let own = &spec.sides[side as usize];
        let hands = own.hands.map_or(MOST_HANDS, |hands| hands.0).min(forces.len());
        let mut muster = Muster::default();
        for ((number, force), letter) in forces.iter().enumerate().zip('A'..) {
            muster.force = force.index;
            muster.hand = number % hands;
            muster.force(force, letter);
        }
        let Muster { teams, mut leaders, .. } = muster;
        let those = |is_one: &dyn Fn(&TeamInfo) -> bool| -> Teams {
            (0..teams.len()).filter(|&at| is_one(&teams[at])).map(Team::new).collect()
        };
        let sentries = those(&|team| team.role == Role::Sentry);
        let squads = those(&|team| team.role == Role::Squad);
        let vehicles = those(&|team| matches!(team.class, Class::Tank | Class::Car));
        let divided = those(&|team| team.mates.has_several());
        for leader in &mut leaders {
            if leader.section.is_empty() {
                leader.commands =
                    those(&|team| team.hand == leader.hand && matches!(team.class, Class::Foot | Class::Gun));
            } else if leader.section.meets(sentries) {
                leader.commands |= sentries;
            }
        }
        let seniors: Leaders =
            (0..leaders.len()).filter(|&at| leaders[at].section.is_empty()).map(Leader::new).collect();
        let hand = |hand| Hand {
            teams: those(&|team| team.hand == hand),
            seniors: seniors.filter(|senior| leaders[senior].hand == hand),
        };
        let dice = spec.command.dice.of(own.quality).0;
        Army {
            id: id.clone(),
            name: own.name.clone(),
            morale: own.morale.0,
            quality: own.quality,
            dice,
            dice_by_morale: (0..=own.morale.0)
                .map(|morale| dice.saturating_sub(spec.morale.dice_lost.at(morale).0))
                .collect(),
            edge_points: own.edge_points.0,
            points,
            one_unit_per: own.one_unit_per,
            one_vehicle_per: own.one_vehicle_per,
            hands: (0..hands).map(hand).collect(),
            first_unit: 0,
            sections: std::array::from_fn(|at| teams.get(at).map_or(Teams::NONE, |team| team.mates)),
            firepower: std::array::from_fn(|at| teams.get(at).map(Firepower::new).unwrap_or_default()),
            all: those(&|_| true),
            firsts: teams.iter().map(|team| team.mates.lead()).collect(),
            squads,
            recycled: squads.when(own.recycles),
            sentries,
            vehicles,
            guns: those(&|team| team.class == Class::Gun),
            mortars: those(&|team| team.weapon.mortar),
            anti_tank: those(&|team| team.weapon.armour_piercing.0 > 0),
            on_one: those(&|_| true) - vehicles - (squads - divided).when(!spec.rulings.squads_act_on_one),
            on_two: squads | divided,
            led: those(&|team| team.leader.is_some()),
            seniors,
            teams,
            leaders,
        }
    }

    /// Gives its teams, and then its leaders on foot, places among the layout's units. Gives the next place.
    pub(super) fn number_units(&mut self, first: usize) -> usize {
        self.first_unit = first;
        let mut next = first + self.teams.len();
        for leader in self.leaders.iter_mut().filter(|leader| !leader.section.meets(self.vehicles)) {
            leader.unit = Some(next);
            next += 1;
        }
        next
    }

    /// A team's place among the layout's units.
    #[inline]
    pub fn unit(&self, team: Team) -> usize {
        self.first_unit + team.index()
    }

    pub fn all_leaders(&self) -> Leaders {
        (0..self.leaders.len()).map(Leader::new).collect()
    }

    pub fn all_hands(&self) -> Set<usize> {
        (0..self.hands.len()).collect()
    }

    /// All the teams of each section that has one of these.
    #[inline]
    pub fn sections_of(&self, teams: Teams) -> Teams {
        teams.iter().fold(Teams::NONE, |all, team| all | self.sections[team])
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
