//! All that changes in a playout.

use super::board::{Batteries, Battery, Board, Unit, Units};
use super::orders::{Call, Line, Way};
use super::spec::{Band, Cover, Exposure};
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::plane::{Crowd, Point, Rect};
use sandtable_geometry::{Bounded, clone_by_field};
use std::ops::IndexMut;

/// The points that a side can have ranged in on, past which no more are noted.
const MOST_RANGED: usize = 160;
/// The screens, and the fires, past which the oldest gives way.
const MOST_CLOUDS: usize = 128;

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

#[derive(Clone, Copy, Debug, Default)]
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
    /// The turn of its spotting round, if it has one.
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
    /// Its last move.
    pub step: Point,
    /// Where an observer or a crew has been sent.
    pub goal: Point,
    /// From its force's route.
    pub offset: Point,
}

impl IndexMut<Unit> for Vec<UnitState> {
    fn index_mut(&mut self, unit: Unit) -> &mut UnitState {
        &mut self[usize::from(unit.0)]
    }
}

impl IndexMut<Battery> for Vec<BatteryState> {
    fn index_mut(&mut self, battery: Battery) -> &mut BatteryState {
        &mut self[usize::from(battery.0)]
    }
}

/// One side's troops, guns and papers.
#[derive(Debug)]
pub struct Camp {
    pub places: Crowd<Unit>,
    pub units: Vec<UnitState>,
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
    pub zone: Rect,
    /// In 65,536ths of the zone.
    pub coverage: Coverage,
    pub is_airburst: bool,
    /// The units of each side that it has been rolled against.
    pub struck: [Units; 2],
}

/// A screen of smoke.
#[derive(Clone, Copy, Debug)]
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
clone_by_field!(Camp: places, units, down, moving, exposed, marching, batteries, idle, shifting, missions, plan, registered, reports, counts);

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

    /// Smoke and fires hide whatever is in them or behind them, but from those at close quarters.
    #[inline]
    pub(crate) fn can_see(&self, board: &Board, a: Point, b: Point) -> bool {
        let is_hidden = || {
            self.smoke.iter().any(|cloud| cloud.area.meets(a, b))
                || self.fires.iter().any(|fire| fire.meets(a, b))
        };
        a.is_within(board.fight.close_within.0, b)
            || a.is_within(board.fight.sight.0, b) && board.ground.is_clear(a, b) && !is_hidden()
    }

    /// Stands a unit at a point, in the cover that is there.
    #[inline]
    pub(crate) fn put(&mut self, board: &Board, side: Side, unit: Unit, at: Point) {
        let terrain = board.ground.terrain_at(at);
        let cover = match terrain.cover.filter(|_| !self.fires.iter().any(|fire| fire.holds(at))) {
            Some(Cover::Woods) => Exposure::Woods,
            Some(Cover::Building) => Exposure::Building,
            None => Exposure::Standing,
        };
        let camp = &mut self.camps[side];
        camp.places.put(unit, at);
        let state = &mut camp.units[unit];
        state.cover = board.armies[side].troops.units[unit].armour.unwrap_or(cover);
        state.slowed = terrain.slows.0 as u8;
    }

    /// Puts a unit at its starting point, with the men and in the shelter that the scenario gives it.
    pub(crate) fn place(&mut self, board: &Board, side: Side, unit: Unit, at: Point) {
        let army = &board.armies[side];
        let info = &army.troops.units[unit];
        let shelter = match info.force {
            Some(force) => army.troops.forces[force].shelter,
            None => army.posts_ready.then_some(Exposure::Foxholes),
        };
        let posted = if info.force.is_some() || army.posts_ready { 0 } else { info.sets_up + 1 };
        self.camps[side].units[unit] =
            UnitState { steps: info.starts_with, leg: 1, posted, goal: at, ..UnitState::default() };
        self.put(board, side, unit, at);
        if let Some(shelter) = shelter.filter(|_| info.armour.is_none()) {
            self.camps[side].units[unit].cover = shelter;
        }
    }
}

impl Camp {
    fn new(board: &Board, side: Side) -> Camp {
        let army = &board.armies[side];
        let batteries = &army.guns.batteries;
        let shots: usize = batteries.iter().map(|battery| usize::from(battery.ammunition)).sum();
        let enemy_forces = board.armies[side.enemy()].troops.forces.len();
        Camp {
            places: Crowd::new(board.ground.table.size),
            units: vec![UnitState::default(); army.troops.units.len()],
            down: Units::NONE,
            moving: Units::NONE,
            exposed: Units::NONE,
            marching: Units::NONE,
            batteries: vec![BatteryState::default(); batteries.len()],
            idle: Batteries::NONE,
            shifting: Batteries::NONE,
            missions: Bounded::new(batteries.len()),
            plan: Bounded::new(if army.may_plan { Line::MOST } else { army.plan.len() }),
            registered: Bounded::new(MOST_RANGED.min(army.registered.len() + shots)),
            reports: Bounded::new(enemy_forces + usize::from(army.intelligence.false_reports.0)),
            counts: Counts::default(),
        }
    }

    pub fn take_off(&mut self, unit: Unit) {
        self.places.remove(unit);
        self.down.remove(unit);
        self.moving.remove(unit);
        self.marching.remove(unit);
    }

    pub fn on_board(&self) -> Units {
        self.places.all()
    }

    pub fn at(&self, unit: Unit) -> Point {
        self.places.at(unit)
    }

    /// Its move in the last movement phase, which is nothing if it stood still.
    pub fn step(&self, unit: Unit) -> Point {
        if self.moving.has(unit) { self.units[unit].step } else { Point::default() }
    }

    /// In the open, men stand only while they are on the move.
    pub fn exposure(&self, unit: Unit) -> Exposure {
        let cover = self.units[unit].cover;
        if cover == Exposure::Standing && !(self.moving - self.down).has(unit) {
            Exposure::Prone
        } else {
            cover
        }
    }

    pub fn can_fire(&self, battery: Battery, turn: u8) -> bool {
        let state = &self.batteries[battery];
        state.ammunition > 0 && state.loaded <= turn.into()
    }

    /// The batteries that have a call.
    pub fn called(&self) -> Batteries {
        self.missions.iter().fold(Batteries::NONE, |called, mission| called | mission.call.batteries)
    }
}
