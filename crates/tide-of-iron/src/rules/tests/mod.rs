//! Each rule on a few counters, with scripted dice.

mod bridges;
mod fire;
mod landing;
mod movement;

use super::Referee;
use crate::TideOfIron;
use crate::board::Traits;
use crate::event::Event;
use crate::orders::{Attack, Order, Placement, Route, Shot, Step};
use crate::state::{Phase, State};
use crate::tests::HARNESS;
use crate::units::{UnitId, Units};
use crate::view::{Manner, Policy, View};
use sandtable_core::{Context, Dice, Outcome, PlayoutKey, Side};
use sandtable_geometry::hex::{Cell, Dir};
use sandtable_input::At;
use sandtable_testkit::{Loaded, Witness};

/// A road up column 2, over a river in row 14. The rest is clear but for what a test adds.
const FIELD: &str = r#"format = 1
include = "series/tide-of-iron"
turns.rounds = 6
roads.narrow = true
sides.a.operations = ["double_time", "lay_smoke"]
sides.b.operations = ["camouflage", "lay_razor_wire"]
sides.a.decks = ["artillery_1"]
bridges.bridge = { hex = "02.14", detonator = "03.16" }
objectives.bridge.bridge = "bridge"
command = { pays = 3, hexes = ["03.16"] }
victory = { lost = { winner = "b" }, won = { winner = "a", hold = ["bridge"] } }
[map]
columns = 9
rows = 18
roads.main.along = ["02.01", "02.18"]
features.river = { terrain = "river", outline = ["01.14", "02.14", "03.14", "04.14", "05.14", "06.14", "07.14", "08.14", "09.14"] }
zones.all.blocks = [["01.01", "09.18"]]
"#;

/// Takes every op fire that it can, and the first of any choice.
#[derive(Clone)]
struct Eager {
    aim: Cell,
    bid: u16,
}

impl Policy for Eager {
    fn place(&mut self, _: View, _: UnitId, _: &mut Dice) -> Option<Placement> {
        Some(Placement::At(self.aim))
    }

    fn watch(&mut self, _: View, _: &mut Dice) -> Units {
        Units::NONE
    }

    fn act(&mut self, view: View, _: &mut Dice) -> Order {
        view.ours().fresh.of(view.side).next().map_or(Order::Pass, Order::Rest)
    }

    fn op_fire(&mut self, view: View, target: UnitId, watchers: Units, _: &mut Dice) -> Option<Attack> {
        let attack = |lead| {
            let rapid = view.profile(lead).is(Traits::MACHINE_GUN);
            Attack {
                lead,
                supports: Units::NONE,
                shot: Shot { target, rapid, suppressive: rapid, long: false },
            }
        };
        watchers.of(view.side).map(attack).find(|attack| view.attack_dice(attack, Manner::OpFire).is_some())
    }

    fn refuge(&mut self, _: View, _: UnitId, choices: &[Cell], _: &mut Dice) -> Cell {
        choices[0]
    }

    fn bid(&mut self, _: View, _: &mut Dice) -> u16 {
        self.bid
    }

    fn deck(&mut self, _: View, choices: &[usize], _: &mut Dice) -> usize {
        choices[0]
    }
}

struct Drill {
    loaded: Loaded<TideOfIron>,
    state: State,
    outcome: Outcome,
    players: [Eager; 2],
    events: Vec<Event>,
}

fn a(number: usize) -> UnitId {
    UnitId::new(Side::First, number)
}

fn b(number: usize) -> UnitId {
    UnitId::new(Side::Second, number)
}

fn north(hexes: usize) -> Route {
    std::iter::repeat_n(Step::Go(Dir::North), hexes).collect()
}

fn advance(unit: UnitId, route: impl IntoIterator<Item = Step>) -> Order {
    Order::Advance { unit, route: route.into_iter().collect() }
}

fn shot(lead: UnitId, target: UnitId) -> Attack {
    Attack { lead, supports: Units::NONE, shot: Shot { target, ..Shot::default() } }
}

impl Drill {
    /// Units are such as `rifles 02.03, sherman 02.01`, or have no hex if they wait. Each is a force, named as in `a0`.
    /// A change is `path=value`, or a hex and its terrain, as in `02.05:woods`.
    fn new(first: &str, second: &str, changes: &str) -> Drill {
        let units = || {
            [(Side::First, 'a', first), (Side::Second, 'b', second)].into_iter().flat_map(
                |(side, id, list)| {
                    list.split(", ").enumerate().map(move |(at, unit)| (UnitId::new(side, at), id, unit))
                },
            )
        };
        let force = |(unit, id, text): (UnitId, char, &str)| {
            format!(
                "[forces.{id}{}]\nside = '{id}'\nzone = 'all'\nunits.{} = 1\n",
                unit.number(),
                text.split(' ').next().unwrap()
            )
        };
        let hexes = changes
            .split_whitespace()
            .filter_map(|change| change.split_once(':'))
            .map(|(hex, terrain)| format!("hexes.'{hex}'.terrain = '{terrain}'\n"));
        let text: String = std::iter::once(FIELD.to_owned()).chain(hexes).chain(units().map(force)).collect();
        let settings: Vec<&str> = changes.split_whitespace().filter(|change| change.contains('=')).collect();
        let inputs = HARNESS.inputs_of(&text, &format!("a:random b:random {}", settings.join(" ")));
        let loaded = HARNESS.compile(&inputs).unwrap();
        let players = [(); 2].map(|()| Eager { aim: Cell::NOWHERE, bid: 0 });
        let mut drill = Drill {
            state: State::new(loaded.board()),
            outcome: Outcome::new(loaded.layout()),
            loaded,
            players,
            events: Vec::new(),
        };
        for (unit, hex) in units().filter_map(|(unit, _, text)| Some((unit, text.split_once(' ')?.1))) {
            let cell = drill.cell(hex);
            drill.state.put(drill.loaded.board(), unit, cell);
            drill.state.army(unit).waiting.remove(unit);
            drill.state.army(unit).fresh.add(unit);
        }
        drill
    }

    fn cell(&self, hex: &str) -> Cell {
        crate::board::cell_named(
            &self.loaded.board().terrain.atlas,
            &At { value: hex.to_owned(), ..At::default() },
        )
        .unwrap()
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(self.loaded.board(), &self.state, side)
    }

    /// With the dice of one playout.
    fn seeded<T>(&mut self, playout: u64, what: impl FnOnce(&mut Referee) -> T) -> T {
        let board = self.loaded.board();
        let policies = self.players.clone().map(|player| Box::new(player) as Box<dyn Policy>);
        let mut cx = Context::new(board, self.loaded.layout(), PlayoutKey::new(1, playout), policies);
        let witness = Witness::default();
        cx.watch(witness.clone());
        std::mem::swap(&mut cx.outcome, &mut self.outcome);
        let result = what(&mut Referee { board, state: &mut self.state, cx: &mut cx });
        self.outcome = cx.outcome;
        self.events = witness.take();
        result
    }

    /// One stream of the game's dice must roll exactly `faces`, and the others nothing.
    fn with<T>(&mut self, faces: &[u8], what: impl FnOnce(&mut Referee) -> T) -> T {
        self.seeded(0, |referee| {
            let streams = |referee: &mut Referee, visit: &mut dyn FnMut(&mut Dice)| {
                let dice = &mut referee.cx.dice;
                [&mut dice.weather, &mut dice.landing, &mut dice.demolition]
                    .into_iter()
                    .chain(&mut dice.fire)
                    .for_each(visit);
            };
            streams(referee, &mut |dice| dice.script(faces));
            let result = what(referee);
            let mut rolled = 0;
            streams(referee, &mut |dice| rolled += faces.len() - dice.unrolled());
            assert_eq!(rolled, faces.len(), "the dice rolled");
            result
        })
    }

    /// Says whether nothing was refused.
    fn order(&mut self, order: Order, faces: &[u8]) -> bool {
        let side = order.unit().map_or(Side::First, UnitId::side);
        let before = self.outcome.refused;
        self.with(faces, |referee| referee.carry_out(side, &order));
        self.outcome.refused == before
    }

    fn next_round(&mut self) {
        self.with(&[], |referee| {
            referee.command_phase();
            referee.status_phase();
        });
    }

    fn watch(&mut self, unit: UnitId) {
        assert!(self.order(Order::OpFire(unit), &[]));
    }

    /// Its hex, or nothing if it is off the map.
    fn hex(&self, unit: UnitId) -> String {
        let view = self.view(unit.side());
        if (view.ours().on_map | view.ours().aboard).has(unit) {
            view.board.hex_name(view.whereabouts(unit))
        } else {
            String::new()
        }
    }

    /// Such as `3`, `4 pinned`, `light` or `gone`.
    fn condition(&self, unit: UnitId) -> String {
        let view = self.view(unit.side());
        let profile = view.profile(unit);
        let army = view.ours();
        match () {
            () if profile.steps == 0 => "gone".into(),
            () if profile.is(Traits::HEAVY_DAMAGE) => "heavy".into(),
            () if profile.is(Traits::LIGHT_DAMAGE) => "light".into(),
            () if profile.is(Traits::VEHICLE) => "whole".into(),
            () if army.disrupted.has(unit) => format!("{} disrupted", profile.steps),
            () if army.shaken.has(unit) => format!("{} pinned", profile.steps),
            () => profile.steps.to_string(),
        }
    }

    /// The number of dice and what they need, if the attack is legal.
    fn dice(&self, attack: Attack, manner: Manner) -> Option<(u8, u8)> {
        self.view(attack.lead.side()).attack_dice(&attack, manner).map(|throw| (throw.dice, throw.needs))
    }

    /// The most hexes that a unit could advance one way.
    fn reach(&self, unit: UnitId, dir: Dir) -> usize {
        let view = self.view(unit.side());
        std::iter::successors(Some(view.march(unit, super::super::view::Pace::Advance)), |&march| {
            view.stride(march, Step::Go(dir))
        })
        .count()
            - 1
    }
}

#[test]
fn sides_alternate_six_actions_until_both_are_done() {
    let squads = |count: usize, row: u8| {
        (0..count).map(|at| format!("rifles 0{}.0{row}", 1 + at % 9)).collect::<Vec<_>>().join(", ")
    };
    let mut drill = Drill::new(&squads(14, 1), &squads(7, 9), "turns.initiative=b");
    drill.state.now.next = Phase::ActionTurn(drill.state.now.initiative);
    drill.with(&[], |referee| {
        while referee.state.now.next != Phase::Command {
            referee.advance();
        }
    });
    let order: String = drill
        .events
        .iter()
        .filter_map(|event| {
            if let Event::Acts { unit, .. } = event { Some(['a', 'b'][unit.side() as usize]) } else { None }
        })
        .collect();
    assert_eq!(order, "bbbbbbaaaaaabaaaaaaaa");
}

#[test]
fn control_stays_after_a_unit_leaves_and_the_larger_pile_has_the_initiative() {
    let mut drill = Drill::new("rifles 01.01", "rifles 03.16", "");
    drill.next_round();
    assert_eq!(
        (drill.state.now.armies[1].command, drill.state.now.initiative),
        (3, Side::Second),
        "a tie passes it"
    );
    drill.order(advance(b(0), north(1)), &[]);
    drill.players[1].bid = 1;
    drill.next_round();
    let army = drill.state.now.armies[1];
    assert_eq!((army.command, army.initiative, drill.state.now.initiative), (5, 1, Side::Second));
    drill.players[1].bid = 9;
    drill.next_round();
    assert_eq!((drill.outcome.refused, drill.state.now.armies[1].initiative), ([0, 1], 1));
}

#[test]
fn a_card_that_makes_no_contact_is_tried_again_next_round_for_nothing() {
    let mut drill = Drill::new("rifles 05.01", "rifles 05.09", "");
    drill.state.now.armies[0].hand.add(0);
    drill.state.now.armies[0].command = 4;
    let call = Order::Card { card: 0, cell: drill.cell("05.09") };
    assert!(drill.order(call.clone(), &[2]) && !drill.order(call.clone(), &[]));
    drill.next_round();
    // Contact, on target, a direction, and four dice.
    assert!(drill.order(call, &[3, 4, 1, 5, 6, 1, 1]));
    assert_eq!(
        (drill.condition(b(0)), drill.state.now.armies[0].command, drill.state.now.armies[0].hand.has(0)),
        ("2".into(), 1, false)
    );
}
