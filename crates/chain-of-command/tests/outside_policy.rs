//! Policies from another crate, through the public API alone.

use sandtable_chain_of_command::{
    Action, Activation, Actor, Arrival, ChainOfCommand, Deed, INCH, Leader, March, Order, Pace, Pips, Point,
    Policy, Provocation, Reaction, Setback, Team, Teams, View,
};
use sandtable_core::{Dice, MakePolicy, Side};
use sandtable_input::{PlugIn, Request};
use sandtable_testkit::{Batch, Harness, Simulation, Summary};

static HARNESS: Harness<ChainOfCommand> = Harness::new(sandtable_chain_of_command::entry);

const SCENARIO: &str = "uman/river-crossing";
const SIDES: [&str; 2] = ["soviet", "german"];
const PLAYOUTS: u64 = 12;

fn audited(side: &str, threads: usize, maker: Box<MakePolicy<ChainOfCommand>>) -> Summary {
    let mut registry = HARNESS.registry().clone();
    registry.plug_ins.push(PlugIn::new::<ChainOfCommand>("ours", maker));
    let simulation = Simulation::load(&Request::new(SCENARIO).policy(side, "ours"), &registry).unwrap();
    simulation.run(&Batch::new(PLAYOUTS).with_audit(true).with_threads(threads)).unwrap()
}

fn best() -> Summary {
    HARNESS.audited(&Request::new(SCENARIO), PLAYOUTS)
}

#[derive(Clone)]
struct Absent<'a>(Box<dyn Policy + 'a>);

impl Policy for Absent<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        self.0.as_mut()
    }
}

#[test]
fn a_policy_that_leaves_all_to_its_fallback_plays_as_best() {
    let best = best();
    for side in SIDES {
        let absent = audited(side, 2, Box::new(|start| Box::new(Absent(start.best))));
        assert_eq!(absent.fingerprint, best.fingerprint);
        assert_ne!(absent.input_hash, best.input_hash);
    }
}

/// Brings everyone on, and has them fire or else go forward. It has no fallback.
#[derive(Clone, Default)]
struct Plodder {
    /// What it remembers must not outlive the playout.
    arrivals: i32,
}

fn actors(view: View, team: Team) -> impl Iterator<Item = Actor> {
    [Actor::Section(team), Actor::Team(team)].into_iter().chain(view.leader_of(team).map(Actor::Leader))
}

impl Policy for Plodder {
    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        dice.below(view.table_size().x as u32) as i32
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, _: &mut Dice) -> Option<Deed> {
        let teams = view.teams_of_hand(hand);
        self.arrivals += 1;
        let aside = Point::new((self.arrivals % 3 - 1) * 4 * INCH, 0);
        let arrivals = |actor| {
            view.jump_off_points().map(move |(point, at)| {
                Deed::Deploy(actor, Arrival { point: Some(point), at: at + aside, with_boat: false })
            })
        };
        let deployments =
            (teams & view.reserve()).iter().flat_map(|team| actors(view, team)).flat_map(arrivals);
        let activations =
            (teams & view.ready()).iter().flat_map(|team| actors(view, team)).map(Deed::Activate);
        deployments.chain(activations).chain([Deed::EndTurn]).find(|&deed| view.may_do(deed, hand, pips))
    }

    fn order(&mut self, view: View, activation: Activation, _: &mut Dice) -> Option<Order> {
        let teams = match activation.actor {
            Actor::Team(team) => Teams::only(team),
            Actor::Section(team) => view.group(team),
            Actor::Leader(leader) => view.in_command(leader),
        };
        let team = teams.first()?;
        let to = view.flipped().edge_behind(view.position(team)?);
        let bridge = view.bridges().next().map(|_| 0);
        let advance =
            Action::Move(March { pace: Pace::Normal, to, bridge, target: None, without_boat: true });
        let actions = view.targets(team).iter().map(Action::Fire).chain([Action::Rally, advance]);
        actions.map(|action| Order { teams, action }).find(|&order| view.may_order(activation, order))
    }

    fn react(&mut self, view: View, provocation: Provocation, _: &mut Dice) -> Option<Reaction> {
        let action = Action::Fire(provocation.enemy);
        let mut shots =
            view.on_table().iter().map(|team| Reaction::Interrupt(Order { teams: view.group(team), action }));
        shots.find(|&reaction| view.may_react(provocation, reaction))
    }

    fn skips_roll(&mut self, view: View, setback: Setback, _: &mut Dice) -> bool {
        view.morale_losses(setback).contains(&view.morale())
    }
}

#[test]
fn a_policy_that_makes_every_decision_is_held_to_the_rules_and_to_its_seed() {
    for (side, id) in Side::BOTH.into_iter().zip(SIDES) {
        let [one, two] =
            [1, 2].map(|threads| audited(id, threads, Box::new(|_| Box::new(Plodder::default()))));
        assert_eq!(one.fingerprint, two.fingerprint);
        assert_eq!(one.refused_orders[id], 0);
        assert!(one.steps_lost[side.enemy() as usize].mean > 10.0, "it fights");
    }
}

/// Takes about half the decisions of each kind from `best`.
#[derive(Clone)]
struct Meddler<'a> {
    best: Box<dyn Policy + 'a>,
    own: Plodder,
}

impl Meddler<'_> {
    fn either(&mut self, dice: &mut Dice) -> &mut dyn Policy {
        if dice.chance(50) { &mut self.own } else { self.best.as_mut() }
    }
}

impl Policy for Meddler<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        self.best.as_mut()
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        self.either(dice).deed(view, hand, pips, dice)
    }

    fn order(&mut self, view: View, activation: Activation, dice: &mut Dice) -> Option<Order> {
        self.either(dice).order(view, activation, dice)
    }
}

#[test]
fn best_keeps_to_the_rules_when_another_policy_takes_some_of_its_decisions() {
    for side in SIDES {
        let summary = audited(
            side,
            1,
            Box::new(|start| Box::new(Meddler { best: start.best, own: Plodder::default() })),
        );
        assert_eq!(summary.refused_orders[side], 0);
    }
}

/// Spends the dice itself, and leaves every order to `best`.
#[derive(Clone)]
struct Quartermaster<'a>(Meddler<'a>);

impl Policy for Quartermaster<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        self.0.fallback()
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        self.0.own.deed(view, hand, pips, dice)
    }
}

#[test]
fn best_gives_orders_to_those_whom_another_policy_activates() {
    let summary = audited(
        "soviet",
        1,
        Box::new(|start| Box::new(Quartermaster(Meddler { best: start.best, own: Plodder::default() }))),
    );
    assert_eq!(summary.refused_orders["soviet"], 0);
    assert!(summary.steps_lost["german"].mean > 10.0, "{:?}", summary.steps_lost);
}

/// One answer in four names teams, leaders, points and places that may not exist.
#[derive(Clone)]
struct Careless<'a>(Box<dyn Policy + 'a>);

fn any_team(dice: &mut Dice) -> Team {
    let bound = dice.pick(&[16, 64, 256]).unwrap();
    Team(dice.below(bound) as u8)
}

fn any_place(dice: &mut Dice) -> Point {
    let mut figure = || dice.pick(&[i32::MIN, -1, 0, 300, 500, i32::MAX]).unwrap();
    Point::new(figure(), figure())
}

fn any_order(teams: Teams, dice: &mut Dice) -> Order {
    let other = any_team(dice);
    let to = any_place(dice);
    let number = dice.below(70) as usize;
    let actions = [
        Action::Move(March { pace: Pace::Firing, to, bridge: None, target: Some(other), without_boat: true }),
        Action::Move(March {
            pace: Pace::Normal,
            to,
            bridge: Some(number),
            target: None,
            without_boat: false,
        }),
        Action::Fire(other),
        Action::Launch,
        Action::Row(to.x),
        Action::Searchlight(number),
        Action::Overwatch(to),
        Action::CoveringFire(to),
        Action::Grenade(other),
        Action::Rally,
        Action::Transfer(other),
        Action::Walk { to, bridge: Some(number) },
    ];
    let teams = [teams, teams, Teams::only(any_team(dice)), Teams::NONE, Teams::ALL];
    Order { teams: dice.pick(&teams).unwrap(), action: dice.pick(&actions).unwrap() }
}

impl Policy for Careless<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        self.0.as_mut()
    }

    fn place_point(&mut self, _: View, dice: &mut Dice) -> i32 {
        any_place(dice).x
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        if dice.chance(75) {
            return self.0.deed(view, hand, pips, dice);
        }
        let team = any_team(dice);
        let actor = dice.pick(&[Actor::Team(team), Actor::Section(team), Actor::Leader(Leader(team.0))])?;
        let point = dice.below(70) as usize;
        let at = any_place(dice);
        dice.pick(&[
            Deed::Activate(actor),
            Deed::Deploy(actor, Arrival { point: Some(point), at, with_boat: true }),
            Deed::Deploy(actor, Arrival { point: None, at, with_boat: false }),
            Deed::Recycle(team),
            Deed::LeaveBoat { point, at },
            Deed::MovePoint { point, to: at },
        ])
    }

    fn order(&mut self, view: View, activation: Activation, dice: &mut Dice) -> Option<Order> {
        let order = self.0.order(view, activation, dice)?;
        Some(if dice.chance(75) { order } else { any_order(order.teams, dice) })
    }

    fn react(&mut self, view: View, _: Provocation, dice: &mut Dice) -> Option<Reaction> {
        let reactions = [
            Reaction::Overwatch(Teams::only(any_team(dice))),
            Reaction::Interrupt(any_order(view.on_table().lowest(), dice)),
            Reaction::Ambush { team: any_team(dice), point: dice.below(8) as usize, at: any_place(dice) },
        ];
        dice.pick(&reactions)
    }
}

#[test]
fn illegal_orders_are_refused_and_counted_against_their_side() {
    for (side, enemy) in [("soviet", "german"), ("german", "soviet")] {
        let summary = audited(side, 1, Box::new(|start| Box::new(Careless(start.best))));
        assert!(summary.refused_orders[side] > 0);
        assert_eq!(summary.refused_orders[enemy], 0);
    }
}
