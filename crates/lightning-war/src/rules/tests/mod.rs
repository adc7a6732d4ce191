//! Each rule on a few units and batteries.

mod calls;
mod guns;
mod shells;

use super::Referee;
use crate::LightningWar;
use crate::board::{ATTACKER as A, Batteries, Battery, DEFENDER as B, Unit, Units};
use crate::orders::{Aim, Call, Line, Order, Terms, Way};
use crate::policy::Policy;
use crate::spec::{Band, Exposure, Shell};
use crate::state::{Activity, State};
use crate::tests::HARNESS;
use crate::view::View;
use sandtable_core::{Context, Dice, PlayoutKey, Side};
use sandtable_geometry::plane::{Point, Rect};
use sandtable_testkit::{Loaded, assert_odds};

/// Nothing deviates unless a test says so. The defender's squad is in the open, at 1000, 1500.
const FIELD: &str = r#"format = 1
include = "series/lightning-war"
date = 1945-01-10
turns = 60
sides = { a = {}, b = {} }
attacker = { nation = "germany", zone = [0, 0, 2000, 400], observers = 1, intelligence = { found = 100, error = 0, false_reports = 0 } }
defender = { nation = "germany", zone = [0, 1900, 2000, 2000] }
deviation = { along = { short = 0, medium = 0, long = 0 }, estimate_along = 0, estimate_across = 0, map = 0 }
counterbattery.allowed = false
forces.a = { side = "a", units = { squad = 1 }, route = [1000, 100] }
forces.b = { side = "b", units = { squad = 1 }, route = [1000, 1500] }
objectives.post = { at = [1000, 700], vp = 1 }
victory = { lost = { from = 0, winner = "b" }, won = { from = 1, winner = "a" } }
[table]
width = 2000
depth = 2000
features.wood = { terrain = "woods", area = [100, 1000, 400, 1300] }
features.house = { terrain = "houses", area = [1700, 1000, 1750, 1050] }
features.church = { terrain = "stone_houses", area = [1760, 1000, 1800, 1050] }
features.hill = { terrain = "hill", area = [150, 1600, 350, 1700] }
"#;

/// Each side's first unit, and the batteries of a nation's own guns.
const SQUAD: Unit = Unit(0);
const MORTARS: Battery = Battery(0);
const FIELD_GUNS: [Battery; 3] = [Battery(1), Battery(2), Battery(3)];
const MEDIUM: Battery = Battery(4);
const HEAVY: Battery = Battery(5);
const ENEMY: Point = Point::new(1000, 1500);

/// Stands his guns at short range and his observers in the middle of his zone, and always replies.
#[derive(Clone)]
struct Passive;

impl Policy for Passive {
    fn line_up(&mut self, _: View, _: Point, _: &mut [Unit], _: &mut Dice) {}

    fn band(&mut self, _: View, _: Battery, _: &mut Dice) -> Band {
        Band::Short
    }

    fn post(&mut self, view: View, _: Unit, _: &mut Dice) -> Point {
        view.army().zone.centre()
    }

    fn plot(&mut self, _: View, _: &mut Dice) -> Option<Line> {
        None
    }

    fn order(&mut self, _: View, _: &mut Dice) -> Option<Order> {
        None
    }

    fn replies(&mut self, _: View, able: Batteries, _: u32, _: &mut Dice) -> Batteries {
        able
    }
}

fn load(changes: &str) -> sandtable_input::Result<Loaded<LightningWar>> {
    HARNESS.compile(&HARNESS.inputs_of(FIELD, changes))
}

/// Runs a test so many times, each after the set-up and with other dice, as the first turn's orders are to be written.
fn drills(changes: &str, times: u32, mut test: impl FnMut(&mut Referee)) {
    let loaded = load(changes).unwrap();
    let board = loaded.board();
    let policies: [Box<dyn Policy>; 2] = [Box::new(Passive), Box::new(Passive)];
    let mut cx = Context::new(board, loaded.layout(), PlayoutKey::new(1, 0), policies);
    for playout in 0..times {
        cx.restart(board, PlayoutKey::new(1, playout.into()));
        let mut play = Referee { board, state: &mut State::new(board), cx: &mut cx };
        play.set_up([None; 2]);
        play.start_turn();
        test(&mut play);
    }
}

fn drill(changes: &str, test: impl FnMut(&mut Referee)) {
    drills(changes, 1, test);
}

impl Referee<'_, '_> {
    /// One turn of high explosive, by the batteries' own observer or else the first.
    fn call_on(&self, batteries: &[Battery], aim: Point) -> Call {
        let army = &self.board.armies[A];
        let caller = army.guns.batteries[batteries[0]].eyes.unwrap_or(army.troops.observers.lead());
        Call {
            batteries: batteries.iter().copied().collect(),
            caller,
            aim,
            shell: Shell::HighExplosive,
            converged: false,
            turns: 1,
        }
    }

    /// Plays out this turn but for direct fire, and starts the next. Gives the attacker's rounds that were fired.
    fn pass(&mut self) -> i32 {
        let before = self.state.camps[A].counts.rounds;
        self.artillery_phase();
        self.movement_phase();
        self.start_turn();
        Side::BOTH.into_iter().for_each(|side| self.tend_batteries(side));
        self.state.camps[A].counts.rounds - before
    }

    /// The turns until a call lands, if it is accepted.
    fn delay(&mut self, call: Call) -> Option<usize> {
        self.obey(A, Order::Call(call)).then(|| (0..20).position(|_| self.pass() > 0).unwrap())
    }

    fn delay_on(&mut self, batteries: &[Battery], x: i32, y: i32) -> Option<usize> {
        self.delay(self.call_on(batteries, Point::new(x, y)))
    }

    /// Fire that lands at once on its aim. Gives its zone.
    fn drop_on(&mut self, batteries: &[Battery], shell: Shell, aim: Point) -> Rect {
        let batteries = batteries.iter().copied().collect();
        let zone = self.view(A).zone(batteries, aim, false, aim);
        self.bombard(A, batteries, Way::Map, shell, aim, zone);
        zone
    }

    fn activity(&self, battery: Battery) -> Activity {
        self.state.camps[A].batteries[battery].activity
    }
}
