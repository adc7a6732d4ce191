//! Each rule on a few teams, with scripted dice, and the odds against their exact values.

mod command;
mod fire;
mod movement;
mod night;

use super::Referee;
use crate::board::{ATTACKER as A, DEFENDER as B, Leader, Team, Teams};
use crate::event::{Manner, Setback};
use crate::orders::{
    Action, Activation, Actor, Arrival, Deed, March, Order, Pace, Pips, Provocation, Reaction,
};
use crate::policy::Policy;
use crate::spec::INCH;
use crate::state::{State, TeamState, TurnEnd};
use crate::tests::HARNESS;
use crate::view::View;
use sandtable_core::{Context, Dice, PlayoutKey, Side};
use sandtable_geometry::Id;
use sandtable_geometry::plane::Point;
use sandtable_testkit::assert_odds;

/// The river runs from 32 to 40 inches north. West of 60, both banks are bare.
const FIELD: &str = r#"format = 1
include = "series/chain-of-command"
sides.a = { morale = 35, recycles = true, one_unit_per = "side", one_vehicle_per = "turn" }
sides.b = { morale = 20, one_unit_per = "point", one_vehicle_per = "phase" }
river = { at = 36, width = 8, bridges.only = { at = 50, width = 4 } }
boats.count = 2
searchlights.at = [20, 44]
jump_off = { a1 = { side = "a", at = [10, 10] }, a2 = { side = "a", at = [40, 10] }, b1 = { side = "b", at = [10, 60] }, b2 = { side = "b", at = [40, 60] } }
forces.a = { side = "a", units = { soviet_squad = 2, mortar = 1, t_26 = 1, ba_10 = 1, officer = 1 } }
forces.b = { side = "b", units = { german_squad = 2, sentry = 1, pak_36 = 1, panzer_ii = 2, officer = 1 } }
[table]
width = 144
depth = 72
features.wood = { terrain = "woods", area = [60, 5, 80, 25] }
features.marsh = { terrain = "marsh", area = [90, 5, 100, 25] }
features.hedge = { terrain = "hedge", area = [105, 10, 115, 11] }
features.house = { terrain = "stone_house", area = [120, 10, 126, 16] }
features.road = { terrain = "road", area = [136, 0, 140, 30] }
"#;

const SQUAD: Team = Team(0);
const OTHER_SQUAD: Team = Team(1);
const MORTAR: Team = Team(2);
const TANK: Team = Team(3);
const CAR: Team = Team(4);
/// The defender's first squad is these two.
const MG: Team = Team(0);
const RIFLES: Team = Team(1);
const OTHER_MG: Team = Team(2);
const SENTRY: Team = Team(4);
const PAK: Team = Team(5);
const PANZERS: [Team; 2] = [Team(6), Team(7)];
/// The leader of each side's first squad.
const CORPORAL: Leader = Leader(0);

/// Gives no orders, and fires from overwatch when it can.
#[derive(Clone)]
struct Idle;

impl Policy for Idle {
    fn place_point(&mut self, _: View, _: &mut Dice) -> i32 {
        0
    }

    fn deed(&mut self, _: View, _: usize, _: Pips, _: &mut Dice) -> Option<Deed> {
        None
    }

    fn order(&mut self, _: View, _: Activation, _: &mut Dice) -> Option<Order> {
        None
    }

    fn react(&mut self, view: View, provocation: Provocation, _: &mut Dice) -> Option<Reaction> {
        view.watchers(provocation.enemy).first().map(|team| Reaction::Overwatch(Teams::only(team)))
    }

    fn skips_roll(&mut self, _: View, _: Setback, _: &mut Dice) -> bool {
        true
    }
}

/// Runs a test so many times, each from the first side's first phase on an empty table and with other dice.
fn drills(changes: &str, times: u32, mut test: impl FnMut(&mut Referee)) {
    let loaded = HARNESS.compile(&HARNESS.inputs_of(FIELD, changes)).unwrap();
    let board = loaded.board();
    let mut cx = Context::new(
        board,
        loaded.layout(),
        PlayoutKey::new(1, 0),
        Side::BOTH.map(|_| Box::new(Idle) as Box<dyn Policy>),
    );
    for playout in 0..times {
        let mut state = State::new(board);
        state.phase = 1;
        state.turn = 1;
        cx.restart(board, PlayoutKey::new(1, playout.into()));
        test(&mut Referee::new(board, &mut state, &mut cx));
    }
}

fn drill(changes: &str, test: impl FnMut(&mut Referee)) {
    drills(changes, 1, test);
}

fn inches(x: i32, y: i32) -> Point {
    Point::new(x * INCH, y * INCH)
}

fn only(team: Team) -> Teams {
    Teams::only(team)
}

impl Referee<'_, '_> {
    /// Puts a team's whole section at so many inches.
    fn stand(&mut self, side: Side, team: Team, x: i32, y: i32) -> Teams {
        let teams = self.board.armies[side].teams[team].mates;
        self.bring_on(side, teams, inches(x, y), None);
        teams
    }

    fn team(&mut self, side: Side, team: Team) -> &mut TeamState {
        &mut self.state.sides[side].teams[team]
    }

    /// Moves a team and those with it towards a point, on these dice. Gives where it ends, in whole inches.
    fn go(&mut self, side: Side, team: Team, pace: Pace, to: Point, dice: &[u8]) -> (i32, i32) {
        self.cx.dice.movement[side].script(dice);
        let teams = self.team(side, team).group;
        let bridge = (to.x == 50 * INCH).then_some(0);
        let march = March { pace, to, bridge, target: None, without_boat: false };
        self.obey(side, Order { teams, action: Action::Move(march) }, true);
        let at = self.state.sides[side].at(team);
        (at.x / INCH, at.y / INCH)
    }

    /// Fires on these dice, all of which must be rolled.
    fn shoot(&mut self, side: Side, teams: Teams, target: Team, dice: &[&[u8]]) {
        self.cx.dice.fire[side].script(&dice.concat());
        self.fire(side, teams, target, Manner::Standing);
        assert_eq!(self.cx.dice.fire[side].unrolled(), 0);
    }

    fn may(&self, side: Side, actor: Actor, teams: Teams, action: Action) -> bool {
        self.view(side).may_order(
            Activation { actor, orders: 1, has_arrived: false, has_walked: false },
            Order { teams, action },
        )
    }

    fn may_deploy(&self, side: Side, actor: Actor, point: Option<usize>, at: Point) -> bool {
        self.view(side).may_do(Deed::Deploy(actor, Arrival { point, at, with_boat: false }), 0, Pips([1; 4]))
    }

    fn enter(&mut self, side: Side, actor: Actor, point: Option<usize>, at: Point) {
        assert!(self.may_deploy(side, actor, point, at));
        self.deed(side, Deed::Deploy(actor, Arrival { point, at, with_boat: false }), &mut Pips([1; 4]));
    }

    fn leader_of(&self, side: Side, team: Team) -> Actor {
        Actor::Leader(self.board.armies[side].teams[team.index()].leader.unwrap())
    }

    /// A phase in which no hand is rolled.
    fn idle_phase(&mut self, side: Side) {
        self.state.phasing = side;
        self.phase(sandtable_geometry::Set::NONE);
    }

    fn morale(&self) -> [i32; 2] {
        [A, B].map(|side| self.state.sides[side].morale)
    }
}
