//! All that is computed once: the ground, both sides' troops and guns, and the charts.
//!
//! Each table and each entry is checked by itself. A check that needs a part which had a fault is left out.

mod arsenal;
mod atlas;
mod ground;
mod guns;
mod lookouts;
mod obstacle;
mod plan;
mod ranges;
mod score;
mod sightlines;
mod stations;
mod troops;
mod vulnerability;
mod warnings;

pub use guns::{Batteries, Battery, BatteryInfo, Guns, PackedBatteries};
pub use lookouts::Lookout;
pub use score::formations;
pub use sightlines::Sight;
pub use stations::{Footing, Station, Stride};
pub use troops::{Force, Places, Troops, Unit, UnitInfo, Units, nearest_on_leg};

use super::orders::Line;
use super::spec::{self, Exposure, Intelligence, Method, Quarter, Rulings, Shell, Spec, Wind};
use arsenal::Arsenal;
use ground::{Ground, Ruler};
use lookouts::Lookouts;
use sandtable_core::scoring::Scoring;
use sandtable_core::{Diagnostics, Dice, Level, Named, Side, stats};
use sandtable_geometry::Id;
use sandtable_geometry::plane::{Point, Rect};
use sandtable_input::levels;
use sightlines::Sightlines;
use stations::Stations;
use std::sync::OnceLock;
use troops::ForceEntry;
use vulnerability::Vulnerability;

/// The side whose artillery is the table `attacker`. The other fires first in a firefight.
pub const ATTACKER: Side = Side::First;
pub const DEFENDER: Side = Side::Second;

const MOST_REGISTERED: usize = 32;
/// The equally likely slices into which a normal curve is cut.
const SLICES: usize = 256;

pub struct Army {
    pub label: Named,
    /// The way to the enemy.
    pub facing: Quarter,
    pub troops: Troops,
    pub stations: Stations,
    pub guns: Guns,
    pub plan: Vec<Line>,
    /// The id of each line of that.
    pub plan_ids: Vec<String>,
    pub zone: Rect,
    pub posts_ready: bool,
    pub registered: Vec<Point>,
    pub may_plan: bool,
    pub surveyed: bool,
    pub intelligence: Intelligence,
    lookouts: OnceLock<Lookouts>,
}

/// A point that scores for the side that holds it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Objective {
    /// Its id and its name.
    pub label: Named,
    /// Where it is.
    pub at: Point,
    /// What the first side scores by holding it at the end.
    pub vp: i32,
}

/// A checked scenario. It has both sides' troops, so a policy reads it only through a [`View`](crate::View).
pub struct Board {
    pub(crate) turns: u8,
    pub(crate) ground: Ground,
    pub(crate) armies: [Army; 2],
    pub(crate) sightlines: Sightlines,
    pub(crate) objectives: Vec<Objective>,
    pub(crate) levels: Vec<Level>,
    pub(crate) scoring: Scoring,
    /// The area of each exit.
    pub(crate) exits: Vec<Rect>,
    pub(crate) exit_ids: Vec<String>,
    pub(crate) wind: Wind,
    pub(crate) artillery: spec::Artillery,
    pub(crate) reload: u8,
    pub(crate) calls: spec::Calls,
    pub(crate) deviation: spec::Deviation,
    pub(crate) effects: spec::Effects,
    pub(crate) counterbattery: spec::Counterbattery,
    pub(crate) smoke: spec::Smoke,
    pub(crate) fight: spec::GroundFight,
    pub(crate) rulings: Rulings,
    /// The percentages of `fight.exposure` and of `effects.exposure`, which are looked up for every shot.
    pub(crate) to_bullets: Vulnerability,
    pub(crate) to_shells: Vulnerability,
    /// The middle of each slice of a normal curve, in 256ths of its standard deviation.
    normal: [i16; SLICES],
}

impl Board {
    pub(crate) const MOST_OBJECTIVES: usize = 16;

    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Board> {
        let ground = faults.keep(Ground::new(spec));
        let ruler = Ruler::new(spec, ground.as_ref());
        let objectives = objectives(spec, &ruler, faults);
        let forces = ForceEntry::read_all(spec, &ruler, faults);
        let [attacker, defender] =
            Side::BOTH.map(|side| Army::new(spec, side, forces.as_deref(), &ruler, faults));
        let levels = faults.keep(levels(&spec.victory, spec.sides.keys()));
        let middle = |slice: usize| stats::normal_quantile((slice as f64 + 0.5) / SLICES as f64);
        let exits = check_each(spec.scoring.exits.values(), |exit| ruler.rect(&exit.zone, faults));
        let armies = [attacker?, defender?];
        let levels = levels?;
        let scoring = score::read(spec, &armies, &levels, faults)?;
        let mut objectives = objectives?;
        for (objective, prize) in objectives.iter_mut().zip(&scoring.prizes) {
            objective.vp = prize.at_end[ATTACKER];
        }
        let mut board = Board {
            scoring,
            exits: exits?,
            exit_ids: spec.scoring.exits.keys().cloned().collect(),
            turns: spec.turns.0,
            ground: ground?,
            armies,
            sightlines: Sightlines::default(),
            objectives,
            levels,
            wind: spec.wind,
            artillery: *spec.artillery,
            reload: spec.rockets.reload.0,
            calls: spec.calls,
            deviation: spec.deviation,
            effects: spec.effects,
            counterbattery: spec.counterbattery,
            smoke: spec.smoke,
            fight: spec.ground.value.clone(),
            to_bullets: Vulnerability::new(&spec.ground.exposure),
            to_shells: Vulnerability::new(&spec.effects.exposure),
            rulings: spec.rulings,
            normal: std::array::from_fn(|slice| (256.0 * middle(slice)).round() as i16),
        };
        for side in Side::BOTH {
            board.armies[side].stations = Stations::new(&board, side);
        }
        board.sightlines = Sightlines::new(board.armies.each_ref().map(|army| army.stations.count()));
        board.number_batteries();
        Some(board)
    }

    /// A unit's place among a replay's counters, and among a report's units.
    #[inline]
    pub(crate) fn number(&self, side: Side, unit: Unit) -> usize {
        unit.index() + side as usize * self.armies[Side::First].troops.count
    }

    /// Those off the board come after both sides' counters.
    fn number_batteries(&mut self) {
        let mut next: usize = self.armies.iter().map(|army| army.troops.count).sum();
        for side in Side::BOTH {
            for battery in self.armies[side].guns.all {
                let guns = &self.armies[side].guns;
                let crew = guns.batteries[battery].eyes.filter(|_| guns.direct.has(battery));
                let number = crew.map_or(next, |crew| self.number(side, crew));
                self.armies[side].guns.batteries[battery.index()].number = number;
                next += usize::from(crew.is_none());
            }
        }
    }

    /// How far a point is from the middle of the edge that a battery's fire comes over.
    #[inline]
    pub(crate) fn range_from_edge(&self, battery: &BatteryInfo, aim: Point) -> i32 {
        let size = self.ground.table.size;
        let edge = (size.scaled(1, 2) + battery.from.step(size.x.max(size.y))).kept_on(size);
        edge.distance(aim)
    }

    /// The first for a side most of whose units have a route to follow, and the second for any other.
    pub(crate) fn role(&self, side: Side) -> Side {
        let troops = &self.armies[side].troops;
        let advancing: u32 =
            troops.forces.iter().filter(|force| force.route.len() > 1).map(|force| force.units.len()).sum();
        Side::BOTH[usize::from(2 * advancing <= troops.line.len())]
    }

    /// Whether a battery has a kind of shell at all.
    pub(crate) fn has_shell(&self, battery: &BatteryInfo, shell: Shell) -> bool {
        match shell {
            Shell::Airburst => battery.has_airburst,
            Shell::WhitePhosphorus => self.artillery.white_phosphorus.0 > 0,
            Shell::HighExplosive | Shell::Smoke => true,
        }
    }

    /// The turns that a battery takes to answer a call on a new point.
    #[inline]
    pub(crate) fn first_delay(&self, battery: &BatteryInfo) -> u8 {
        match battery.method {
            Method::German | Method::Soviet => self.calls.german.0,
            Method::British if !self.rulings.british_by_echelon => self.calls.british.0,
            Method::British | Method::American => self.calls.american.of(battery.echelon).0,
        }
    }

    /// The place of a unit that stands so far from its force's route, when that is at a point.
    pub(crate) fn in_line(&self, offset: Point, point: Point) -> Point {
        (point + offset).kept_on(self.ground.table.size)
    }

    /// How far from its route a place in a force's line is. Places are numbered from its own left to its right.
    pub(crate) fn offset(&self, side: Side, force: &Force, place: u8) -> Point {
        let to_right = (2 * i32::from(place) + 1 - i32::from(force.places)) * self.fight.spacing.0 / 2;
        self.armies[side].facing.turned(Point::new(to_right, 0))
    }

    /// The offset of each place in a force's line.
    pub(crate) fn line(&self, side: Side, force: &Force) -> impl Iterator<Item = Point> {
        (0..force.places).map(move |place| self.offset(side, force, place))
    }

    /// That of one of a side's observers or crews that starts at a point.
    pub(crate) fn post(&self, side: Side, unit: Unit, at: Point) -> Footing {
        let army = &self.armies[side];
        Footing { station: army.stations.at(at), ..Footing::new(self, &army.troops.units[unit], at) }
    }

    /// How far the wind carries smoke.
    pub(crate) fn drift(&self) -> Point {
        self.wind.towards.step(self.smoke.drift.of(self.wind.strength).0)
    }

    /// A normal error east and north, with these standard deviations. One roll gives both.
    pub(crate) fn normal_error(&self, spread: Point, dice: &mut Dice) -> Point {
        let roll = dice.below((SLICES * SLICES) as u32) as usize;
        let part = |slice: usize, spread: i32| i32::from(self.normal[slice]) * spread / 256;
        Point::new(part(roll % SLICES, spread.x), part(roll / SLICES, spread.y))
    }

    /// They are worked out when a player first needs them, and then shared by every other.
    pub(crate) fn lookouts(&self, side: Side) -> &Lookouts {
        self.armies[side].lookouts.get_or_init(|| Lookouts::new(self, side))
    }
}

fn objectives(spec: &Spec, ruler: &Ruler, faults: &mut Diagnostics) -> Option<Vec<Objective>> {
    let table = &spec.objectives;
    let is_in_range = table.len() <= Board::MOST_OBJECTIVES;
    let counted = faults.keep(table.place.require(is_in_range, "there may be at most 16 objectives"));
    let objectives = check_each(table.iter(), |(id, objective)| {
        let label = Named { id: id.clone(), name: objective.name.clone() };
        Some(Objective { label, at: ruler.point(&objective.at, faults)?, vp: 0 })
    });
    counted.and(objectives)
}

/// What `check` makes of all the entries, or `None` if any has a fault. It goes on past those that have.
fn check_each<E, T>(entries: impl Iterator<Item = E>, check: impl FnMut(E) -> Option<T>) -> Option<Vec<T>> {
    let checked: Vec<Option<T>> = entries.map(check).collect();
    checked.into_iter().collect()
}

impl Army {
    /// What a unit has until it moves.
    #[inline]
    pub fn shelter(&self, unit: Unit) -> Option<Exposure> {
        let info = &self.troops.units[unit];
        let shelter = match info.force {
            Some(force) => self.troops.forces[force].shelter,
            None => self.posts_ready.then_some(Exposure::Foxholes),
        };
        shelter.filter(|_| info.armour.is_none())
    }

    /// The turn in which a unit's first post is ready, if it needs one.
    #[inline]
    pub fn first_posted(&self, unit: Unit) -> u8 {
        let info = &self.troops.units[unit];
        if info.force.is_some() || self.posts_ready { 0 } else { info.sets_up + 1 }
    }

    /// The observers and crews that can call only from a post.
    #[inline]
    pub fn posted(&self) -> Units {
        match self.guns.method {
            Method::German | Method::Soviet => self.troops.eyes(),
            Method::British | Method::American => self.troops.crews,
        }
    }

    fn new(
        spec: &Spec,
        side: Side,
        forces: Option<&[ForceEntry]>,
        ruler: &Ruler,
        faults: &mut Diagnostics,
    ) -> Option<Army> {
        let arm = spec.arm(side);
        let mut troops = forces.and_then(|forces| faults.keep(Troops::new(spec, side, forces)));
        let facing =
            forces.map_or([Quarter::North, Quarter::South][side], |forces| troops::facing(forces, side));
        let arsenal = Arsenal::read(spec, side, facing, faults);
        // Observers and crews are checked even where the forces that they would join have a fault.
        let mut nobody = Troops::default();
        let guns = arsenal.as_ref().and_then(|arsenal| {
            Guns::new(spec, side, arsenal, troops.as_mut().unwrap_or(&mut nobody), faults)
        });
        let plan = plan::read(spec, side, arsenal.as_ref(), ruler, faults);
        let zone = ruler.rect(&arm.zone, faults);
        let is_few = arm.registered.len() <= 2 * MOST_REGISTERED;
        let counted =
            faults.keep(arm.registered.place.require(is_few, "there may be at most 32 registered points"));
        let registered = counted.and(ruler.points(&arm.registered, faults));
        let guns = guns?;
        Some(Army {
            label: Named {
                id: spec.sides.keys()[side as usize].clone(),
                name: spec.sides[side as usize].name.clone(),
            },
            facing,
            troops: troops?,
            stations: Stations::default(),
            plan: plan?,
            plan_ids: arm.plan.keys().cloned().collect(),
            zone: zone?,
            posts_ready: arm.posts_ready,
            registered: registered?,
            may_plan: arm.may_plan || guns.method == Method::Soviet,
            surveyed: arm.surveyed,
            intelligence: arm.intelligence,
            guns,
            lookouts: OnceLock::new(),
        })
    }
}
