//! All that changes in a playout.

use super::board::{
    Army, Batteries, Battery, Board, Footing, PackedBatteries, Places, Station, Troops, Unit, Units,
};
use super::orders::{Call, Line, Way};
use super::spec::{Band, Exposure};
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::plane::{PackedPoint, Point, Rect};
use sandtable_geometry::{Bounded, clone_by_field};
use std::ops::IndexMut;

/// The points that a side can have ranged in on, past which no more are noted.
const MOST_RANGED: usize = 160;
/// The screens, and the fires, past which the oldest gives way.
pub const MOST_CLOUDS: usize = 128;

/// What a battery is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// It is on the road.
    InTransit,
    /// It has arrived, and cannot fire yet.
    SettingUp,
    /// It can take a call.
    #[default]
    Waiting,
    /// It has a call that is not yet due.
    Computing,
    /// A line of the plan has it this turn.
    FiringToPlan,
    /// Its call has come due.
    FiringOnCall,
    /// It is on the board, and fires at what its crew sees.
    FiringDirect,
    /// It is packing up to move.
    TakingDown,
}

impl Activity {
    /// Whether it is a stage of a move.
    #[inline]
    pub(crate) fn is_shifting(self) -> bool {
        matches!(self, Activity::InTransit | Activity::SettingUp | Activity::TakingDown)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BatteryState {
    pub activity: Activity,
    /// The turn at whose start a move, a set-up or a take-down is over.
    pub until: u16,
    /// The first turn in which it is loaded again.
    pub loaded: u16,
    /// In turns of fire.
    pub ammunition: u8,
    /// How many of those may be white phosphorus.
    pub phosphorus: u8,
    pub distance: i32,
    /// A mortar's is that of its last shot.
    pub band: Band,
    /// What a correction is measured from.
    pub last_aim: Option<Point>,
}

/// How a caller may be wrong about where his point is.
#[derive(Clone, Copy, Debug)]
pub enum CallerError {
    None,
    /// By a share of this line, from him to the point.
    Estimate(Point),
    Map,
}

/// A call that has been accepted.
#[derive(Clone, Copy, Debug)]
pub struct Mission {
    /// Its `turns` are those that are left.
    pub call: Call,
    pub way: Way,
    pub called: u8,
    pub due: u16,
    pub caller_error: CallerError,
    /// The standard deviations of its guns, east and north.
    pub spread: Point,
    /// The aim with both those errors, which nobody knows until a round has fallen.
    pub centre: Point,
    pub has_begun: bool,
    /// A spotting round comes first.
    pub is_spotted: bool,
}

impl Mission {
    #[inline]
    pub fn is_over(&self) -> bool {
        self.call.turns == 0 || self.call.batteries.is_empty()
    }

    /// The turn of its spotting round, if it has one.
    #[inline]
    pub fn spotting_turn(&self, board: &Board) -> Option<u16> {
        self.is_spotted.then(|| self.due - u16::from(board.rulings.spotting_takes_a_turn))
    }
}

/// A line of a side's plan.
#[derive(Clone, Copy, Debug)]
pub struct Plotted {
    pub line: Line,
    /// Where its fire fell, once it has begun.
    pub fall: Option<Point>,
}

/// A point that batteries have ranged in on, and so can fire at quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangedPoint {
    /// Where it is.
    pub at: Point,
    /// Those that have ranged in on it, and not moved since.
    pub by: Batteries,
}

/// Enemy troops, as intelligence has them before play. A report may be misplaced or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// Where they are said to be.
    pub at: Point,
    /// Whether they are said to be in foxholes or under a roof.
    pub is_dug_in: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct UnitState {
    pub steps: u8,
    /// What the ground, its armour or its digging gives it. In the open, it is `Standing`.
    pub cover: Exposure,
    /// Its next point on its force's route.
    pub leg: u8,
    /// The first turn in which an observer's post or a crew's gun is ready, or once it is sent on, in which it can leave.
    pub posted: u8,
    /// The percentage that the ground takes off its move.
    pub slowed: u8,
    /// In its force's line.
    pub place: u8,
    pub station: Station,
}

impl IndexMut<Battery> for Vec<BatteryState> {
    fn index_mut(&mut self, battery: Battery) -> &mut BatteryState {
        &mut self[usize::from(battery.0)]
    }
}

/// Each unit's last move, and where each observer or crew has been sent. Those are a side's last units.
#[derive(Debug)]
pub struct Courses {
    steps: Box<[PackedPoint]>,
    goals: Box<[PackedPoint]>,
}

clone_by_field!(Courses: steps, goals);

impl Courses {
    fn new(troops: &Troops) -> Courses {
        let blanks = |count: usize| vec![PackedPoint::default(); count].into();
        Courses { steps: blanks(troops.count), goals: blanks(troops.eyes().len() as usize) }
    }

    #[inline]
    pub fn step(&self, unit: Unit) -> Point {
        self.steps[usize::from(unit.0)].into()
    }

    #[inline]
    pub fn note_step(&mut self, unit: Unit, step: PackedPoint) {
        self.steps[usize::from(unit.0)] = step;
    }

    fn place_among_eyes(&self, unit: Unit) -> usize {
        usize::from(unit.0) + self.goals.len() - self.steps.len()
    }

    pub fn goal(&self, unit: Unit) -> Point {
        self.goals[self.place_among_eyes(unit)].into()
    }

    pub fn send(&mut self, unit: Unit, goal: Point) {
        self.goals[self.place_among_eyes(unit)] = goal.into();
    }

    /// For an observer or a crew.
    pub fn forget(&mut self, unit: Unit) {
        self.note_step(unit, PackedPoint::default());
        self.send(unit, Point::default());
    }

    #[cfg(test)]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.steps) + size_of_val(&*self.goals)
    }
}

/// One side's troops, guns and papers.
#[derive(Debug)]
pub struct Camp {
    pub places: Places,
    pub units: [UnitState; 64],
    pub courses: Courses,
    /// By unit: the enemy that it last fired at, which is where its search for a target starts.
    pub marks: [Unit; 64],
    /// Gone to ground, or buttoned up: they neither move nor fire.
    pub down: Units,
    /// In the last movement phase.
    pub moving: Units,
    /// They have moved, fired or been stumbled on, so the enemy can pick them out.
    pub exposed: Units,
    /// Those that have somewhere to go.
    pub marching: Units,
    pub batteries: Vec<BatteryState>,
    /// Those that are waiting for a call.
    pub idle: Batteries,
    /// Those that are moving, setting up or taking down.
    pub shifting: Batteries,
    pub missions: Bounded<Mission>,
    pub plan: Bounded<Plotted>,
    pub registered: Bounded<RangedPoint>,
    pub reports: Bounded<Report>,
    pub counts: Counts,
}

/// What is only reported.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Calls whose fire has landed.
    pub calls: i32,
    /// The turns that those took in all.
    pub call_turns: i32,
    pub rounds: i32,
    pub displaced: i32,
    pub friendly_losses: i32,
}

/// How much ground some rounds make deadly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub by_all: i64,
    /// By those that are heavy enough to harm a tank.
    pub by_heavy: i64,
}

/// Shells that fall through this turn.
#[derive(Clone, Copy, Debug)]
pub struct Barrage {
    pub side: Side,
    pub batteries: PackedBatteries,
    pub zone: Rect,
    /// In 65,536ths of the zone.
    pub coverage: Coverage,
    pub is_airburst: bool,
    /// The units of each side that it has been rolled against.
    pub struck: [Units; 2],
}

/// A screen of smoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cloud {
    pub area: Rect,
    pub last_turn: u8,
}

/// What is played between two cuts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    SetUp,
    Artillery,
    Movement,
    Fire,
}

/// A game between two phases. A policy reads it only through a [`View`](crate::View).
#[derive(Debug)]
pub struct State {
    pub(crate) next: Stage,
    pub(crate) turn: u8,
    pub(crate) camps: [Camp; 2],
    pub(crate) barrages: Bounded<Barrage>,
    pub(crate) smoke: Bounded<Cloud>,
    pub(crate) fires: Bounded<Rect>,
    pub(crate) score: Scorecard,
    /// For each objective, the turn in which it first changed hands.
    pub(crate) taken: [Option<u8>; Board::MOST_OBJECTIVES],
}

clone_by_field!(State: next, turn, camps, barrages, smoke, fires, score, taken);
clone_by_field!(Camp: places, units, courses, marks, down, moving, exposed, marching, batteries, idle, shifting, missions, plan, registered, reports, counts);

impl State {
    /// Each list has room for the most that the scenario's guns could put in it.
    pub(crate) fn new(board: &Board) -> State {
        let batteries: usize = board.armies.iter().map(|army| army.guns.batteries.len()).sum();
        let smoke_turns = usize::from(board.smoke.lasts.of(board.wind.strength).0);
        let phosphorus_turns = usize::from(board.artillery.white_phosphorus.0);
        let fires = batteries * phosphorus_turns * board.ground.tinder.len() as usize;
        State {
            next: Stage::SetUp,
            turn: 0,
            camps: Side::BOTH.map(|side| Camp::new(board, side)),
            barrages: Bounded::new(batteries),
            smoke: Bounded::new(MOST_CLOUDS.min(batteries * smoke_turns)),
            fires: Bounded::new(MOST_CLOUDS.min(fires)),
            score: board.scoring.start(),
            taken: [None; Board::MOST_OBJECTIVES],
        }
    }

    /// Stands a unit at a point, in the cover that is there.
    #[inline(always)]
    pub(crate) fn put(&mut self, side: Side, unit: Unit, footing: &Footing) {
        let camp = &mut self.camps[side];
        camp.places.put(unit, footing.at);
        let state = &mut camp.units[unit];
        state.cover = footing.cover;
        state.slowed = footing.slowed;
        state.station = footing.station;
        if !self.fires.is_empty() && loses_cover(&self.fires, footing) {
            state.cover = Exposure::Standing;
        }
    }

    /// Men in a fire lose their cover.
    pub(crate) fn burn_out(&mut self, board: &Board, fire: Rect) {
        for (camp, army) in self.camps.iter_mut().zip(&board.armies) {
            for unit in camp.places.inside(fire) - army.troops.vehicles {
                camp.units[unit].cover = Exposure::Standing;
            }
        }
    }

    /// Puts a unit at its starting point, with the men and in the shelter that the scenario gives it.
    #[inline(always)]
    pub(crate) fn place(&mut self, board: &Board, side: Side, unit: Unit, footing: &Footing) {
        let army = &board.armies[side];
        let info = &army.troops.units[unit];
        let posted = army.first_posted(unit);
        self.camps[side].units[unit] =
            UnitState { steps: info.starts_with, leg: 1, posted, ..UnitState::default() };
        self.put(side, unit, footing);
        if let Some(shelter) = army.shelter(unit) {
            self.camps[side].units[unit].cover = shelter;
        }
    }
}

/// Men in a fire do, and vehicles keep their armour.
#[cold]
fn loses_cover(fires: &[Rect], footing: &Footing) -> bool {
    footing.cover < Exposure::Soft && fires.iter().any(|fire| fire.holds(footing.at))
}

impl Camp {
    fn new(board: &Board, side: Side) -> Camp {
        let army = &board.armies[side];
        let batteries = &army.guns.batteries;
        let mut places = Places::new(board.ground.table.size);
        for unit in army.troops.all() {
            let force = army.troops.units[unit].force;
            places.expect(unit, force.map_or(army.zone.centre(), |force| army.troops.forces[force].route[0]));
        }
        Camp {
            places,
            units: [UnitState::default(); _],
            courses: Courses::new(&army.troops),
            marks: [Unit(u8::MAX); _],
            down: Units::NONE,
            moving: Units::NONE,
            exposed: Units::NONE,
            marching: Units::NONE,
            batteries: vec![BatteryState::default(); batteries.len()],
            idle: Batteries::NONE,
            shifting: Batteries::NONE,
            missions: Bounded::new(batteries.len()),
            plan: Bounded::new(if army.may_plan { Line::MOST } else { army.plan.len() }),
            registered: Bounded::new(Camp::most_ranged(army)),
            reports: Bounded::new(Camp::most_reports(board, side)),
            counts: Counts::default(),
        }
    }

    /// The points that a side can have ranged in on.
    pub fn most_ranged(army: &Army) -> usize {
        let shots: usize = army.guns.batteries.iter().map(|battery| usize::from(battery.ammunition)).sum();
        MOST_RANGED.min(army.registered.len() + shots)
    }

    /// The reports that a side can have.
    pub fn most_reports(board: &Board, side: Side) -> usize {
        let enemy_forces = board.armies[side.enemy()].troops.forces.len();
        enemy_forces + usize::from(board.armies[side].intelligence.false_reports.0)
    }

    #[inline]
    pub fn take_off(&mut self, unit: Unit) {
        self.places.remove(unit);
        self.down.remove(unit);
        self.moving.remove(unit);
        self.marching.remove(unit);
    }

    #[inline]
    pub fn on_board(&self) -> Units {
        self.places.all()
    }

    #[inline]
    pub fn at(&self, unit: Unit) -> Point {
        self.places.at(unit)
    }

    /// The leftmost and the rightmost of some of a force's units.
    #[inline]
    pub fn ends(&self, group: Units) -> Units {
        if !(group - group.lowest()).has_several() {
            return group;
        }
        let mut left = u32::MAX;
        let mut right = 0;
        for unit in group {
            let rank = u32::from(self.units[unit].place) << 8 | u32::from(unit.0);
            left = left.min(rank);
            right = right.max(rank);
        }
        Units::only(Unit(left as u8)).with(Unit(right as u8))
    }

    /// Its move in the last movement phase, which is nothing if it stood still.
    #[inline]
    pub fn step(&self, unit: Unit) -> Point {
        if self.moving.has(unit) { self.courses.step(unit) } else { Point::default() }
    }

    /// In the open, men stand only while they are on the move.
    #[inline]
    pub fn exposure(&self, unit: Unit) -> Exposure {
        let cover = self.units[unit].cover;
        if cover == Exposure::Standing && !(self.moving - self.down).has(unit) {
            Exposure::Prone
        } else {
            cover
        }
    }

    #[inline]
    pub fn can_fire(&self, battery: Battery, turn: u8) -> bool {
        let state = &self.batteries[battery];
        state.ammunition > 0 && state.loaded <= turn.into()
    }

    /// The batteries that have a call.
    #[inline]
    pub fn called(&self) -> Batteries {
        self.missions.iter().fold(Batteries::NONE, |called, mission| called | mission.call.batteries)
    }
}
