//! All that changes in a playout.

use super::board::{Batteries, Battery, Board, Line, Unit, Units};
use super::orders::{Call, Way};
use super::spec::{Band, Exposure};
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_geometry::plane::{Crowd, Point, Rect};

/// The eight things that a battery can be doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    InTransit,
    SettingUp,
    #[default]
    Waiting,
    Computing,
    FiringToPlan,
    FiringOnCall,
    FiringDirect,
    TakingDown,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct BatteryState {
    pub activity: Activity,
    /// The turn at whose start a move, a set-up or a take-down is over.
    pub until: u16,
    /// The first turn in which a launcher is loaded again.
    pub loaded: u16,
    /// In turns of fire, and how many of those may be white phosphorus.
    pub ammunition: u8,
    pub phosphorus: u8,
    pub distance: i32,
    /// A mortar's is that of its last shot.
    pub band: Band,
    /// What a correction is measured from.
    pub last_aim: Option<Point>,
}

/// A call that has been accepted.
#[derive(Clone, Copy, Debug)]
pub struct Mission {
    /// Its `turns` are those that are left.
    pub call: Call,
    pub way: Way,
    pub called: u8,
    pub due: u16,
    /// The aim, with its caller's error and the deviation.
    pub centre: Point,
    pub has_begun: bool,
    /// A spotting round comes first.
    pub is_spotted: bool,
}

/// Enemy troops, as intelligence has them before play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub at: Point,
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
}

#[derive(Clone, Debug)]
pub struct Camp {
    pub places: Crowd<Unit>,
    pub units: [UnitState; 64],
    /// Gone to ground, or buttoned up: they neither move nor fire.
    pub down: Units,
    /// In the last movement phase.
    pub moving: Units,
    /// They have moved, fired or been stumbled on, so the enemy can pick them out.
    pub exposed: Units,
    /// Those that have somewhere to go.
    pub marching: Units,
    pub batteries: [BatteryState; 64],
    /// Those that are waiting for a call.
    pub idle: Batteries,
    /// Those that are moving, setting up or taking down.
    pub shifting: Batteries,
    pub missions: ArrayVec<Mission, 32>,
    /// Each with where its fire fell, once it has begun.
    pub plan: ArrayVec<(Line, Option<Point>), { Line::MOST }>,
    /// Points that have been ranged in on, and by which batteries. When it is full, no more are noted.
    pub registered: ArrayVec<(Point, Batteries), 160>,
    pub reports: ArrayVec<Report, 48>,
    pub counts: Counts,
}

/// What is only reported.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Calls whose fire has landed, and the turns that they took in all.
    pub calls: i32,
    pub call_turns: i32,
    pub rounds: i32,
    pub displaced: i32,
    pub friendly_losses: i32,
}

/// Shells that fall through this turn.
#[derive(Clone, Copy, Debug)]
pub struct Barrage {
    pub side: Side,
    pub zone: Rect,
    /// In 65,536ths, the share of the zone that its rounds cover: all of them, and those that can harm a tank.
    pub weight: [i64; 2],
    pub is_airburst: bool,
    /// The units of each side that it has been rolled against.
    pub struck: [Units; 2],
}

/// What is played between two cuts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    SetUp,
    Artillery,
    Movement,
    Fire,
}

#[derive(Clone, Debug)]
pub struct State {
    pub next: Stage,
    pub turn: u8,
    pub camps: [Camp; 2],
    pub barrages: ArrayVec<Barrage, 64>,
    /// Each with its last turn. When either is full, the oldest gives way.
    pub smoke: ArrayVec<(Rect, u8), 128>,
    pub fires: ArrayVec<Rect, 128>,
    pub held: u64,
    /// For each objective, the turn in which it was first taken.
    pub taken: [Option<u8>; 16],
}

impl State {
    pub fn new(board: &Board) -> State {
        let camp = || Camp {
            places: Crowd::new(board.ground.table.size),
            units: [UnitState::default(); 64],
            down: Units::NONE,
            moving: Units::NONE,
            exposed: Units::NONE,
            marching: Units::NONE,
            batteries: [BatteryState::default(); 64],
            idle: Batteries::NONE,
            shifting: Batteries::NONE,
            missions: ArrayVec::new(),
            plan: ArrayVec::new(),
            registered: ArrayVec::new(),
            reports: ArrayVec::new(),
            counts: Counts::default(),
        };
        State {
            next: Stage::SetUp,
            turn: 0,
            camps: [camp(), camp()],
            barrages: ArrayVec::new(),
            smoke: ArrayVec::new(),
            fires: ArrayVec::new(),
            held: 0,
            taken: [None; 16],
        }
    }

    /// Smoke and fires hide whatever is in them or behind them, but from those at close quarters.
    #[inline(always)]
    pub fn can_see(&self, board: &Board, a: Point, b: Point) -> bool {
        let is_hidden =
            || self.smoke.iter().map(|(cloud, _)| cloud).chain(&self.fires).any(|cloud| cloud.meets(a, b));
        a.is_within(board.fight.close_within.0, b)
            || a.is_within(board.fight.sight.0, b) && board.ground.is_clear(a, b) && !is_hidden()
    }
}

impl Camp {
    #[inline(always)]
    pub fn on_board(&self) -> Units {
        self.places.all()
    }

    #[inline(always)]
    pub fn at(&self, unit: Unit) -> Point {
        self.places.at(unit)
    }

    /// In the open, men stand only while they are on the move.
    #[inline(always)]
    pub fn exposure(&self, unit: Unit) -> Exposure {
        let cover = self.units[unit].cover;
        if cover == Exposure::Standing && !(self.moving - self.down).has(unit) {
            Exposure::Prone
        } else {
            cover
        }
    }

    #[inline(always)]
    pub fn can_fire(&self, battery: Battery, turn: u8) -> bool {
        self.batteries[battery].ammunition > 0 && self.batteries[battery].loaded <= turn.into()
    }
}
