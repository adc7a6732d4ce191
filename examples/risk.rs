//! A whole rule system from outside the crate: battles of Risk. It gains every command, as in
//!
//!     cargo run --release --example risk -- run examples/risk.toml --set armies.attacker=5
//!     cargo run --release --example risk -- replay examples/risk.toml --playout 3 --html battle.html
//!     cargo run --release --example risk -- new siege --system risk

use sandtable::rules::input::{At, Keyed, LevelSpec, Levers, Positions, SystemEntry, levels, name_or_id};
use sandtable::rules::record::{Gesture, Kit, Piece, Position, Stance, Symbol};
use sandtable::rules::scene::{Ground, Scene, Site};
use sandtable::rules::{
    Check, Choices, Context, Description, Diagnostics, Dice, DynClone, Formation, Heading, Layout, Level,
    LogEntry, Metric, Named, Observer, Outcome, Progress, Record, SideDice, System, ensure,
};
use sandtable::{Catalog, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::process::ExitCode;

const ATTACKER: Side = Side::First;
const DEFENDER: Side = Side::Second;
/// By side.
const MOST_DICE: [u8; 2] = [3, 2];

struct Risk;

#[derive(Deserialize, JsonSchema)]
struct Spec {
    sides: Keyed<SideSpec>,
    /// Those that are free to fight.
    armies: Armies,
    victory: At<Keyed<LevelSpec>>,
}

#[derive(Deserialize, JsonSchema)]
struct SideSpec {
    #[serde(default)]
    name: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Armies {
    attacker: At<u8>,
    defender: At<u8>,
}

struct Board {
    armies: [u8; 2],
    levels: Vec<Level>,
}

#[derive(Clone)]
struct State {
    armies: [u8; 2],
    turn: u16,
}

enum Event {
    /// The game is taken up after this turn, with each side's losses so far.
    TakenUp(u16, [u32; 2]),
    /// Each side's dice, the highest first. Those that it did not roll are 0.
    Rolled([[u8; 3]; 2]),
    Lost(Side),
}

/// The one decision of the game.
trait Policy: DynClone {
    /// Whether the attacker rolls again.
    fn attacks(&mut self, armies: [u8; 2]) -> bool;
}

/// A policy file, which is also the policy.
#[derive(Clone, Deserialize, JsonSchema)]
struct Commander {
    /// The attacker breaks off when he is down to so many armies.
    #[serde(default)]
    keeps: u8,
}

impl Policy for Commander {
    fn attacks(&mut self, armies: [u8; 2]) -> bool {
        armies[ATTACKER] > self.keeps
    }
}

impl System for Risk {
    const NAME: &'static str = "risk";
    type Spec = Spec;
    type PolicySpec = Commander;
    type Board = Board;
    type State = State;
    type Event = Event;
    type Streams = SideDice;
    type Player = Commander;
    type Policy<'a> = dyn Policy + 'a;

    fn compile(spec: Spec, heading: &Heading, faults: &mut Diagnostics) -> Option<(Board, Description)> {
        // Each is checked before any is missed, so that one pass finds all three faults.
        let attacker = faults.keep(spec.armies.attacker.within(1, u8::MAX));
        let defender = faults.keep(spec.armies.defender.within(1, u8::MAX));
        let levels = faults.keep(levels(&spec.victory, spec.sides.keys()));
        let board = Board { armies: [attacker?, defender?], levels: levels? };
        let description = describe(&spec, heading, &board);
        Some((board, description))
    }

    fn player(
        _: &Board,
        _: Side,
        commander: Commander,
        _: &Choices,
        _: &mut Diagnostics,
    ) -> Option<Commander> {
        Some(commander)
    }

    fn policy<'a>(_: &'a Board, _: Side, commander: &'a Commander) -> Box<dyn Policy + 'a> {
        Box::new(commander.clone())
    }

    fn start(board: &Board) -> State {
        State { armies: board.armies, turn: 0 }
    }

    /// A cut follows each roll.
    fn advance(board: &Board, state: &mut State, cx: &mut Context<Risk>) -> Progress {
        if state.turn == 0 {
            Side::BOTH.into_iter().for_each(|side| cx.outcome.enter(side as usize));
        }
        if !state.armies.contains(&0) && cx.ask(ATTACKER, |policy, _| policy.attacks(state.armies)) {
            fight(board, state, cx);
            return Progress::Playing;
        }
        let is_taken = state.armies[DEFENDER] == 0;
        let outcome = &mut cx.outcome;
        outcome.row.vp = is_taken.into();
        outcome.row.level = Level::place_of(&board.levels, outcome.row.vp) as u8;
        outcome.row.objectives = is_taken.into();
        outcome.held[usize::from(state.turn)] = is_taken.into();
        outcome.control.copy_from_slice(&[Some(ATTACKER), Some(if is_taken { ATTACKER } else { DEFENDER })]);
        Progress::Over
    }

    /// Nothing is hidden.
    fn resample(_: &Board, _: &mut State, _: Side, _: &mut Dice) {}

    fn auditor(_: &Board) -> impl Observer<Event> {
        Auditor::default()
    }

    fn log<'a>(_: &'a Board, record: &'a mut Record) -> impl Observer<Event> + 'a {
        Log { record, turn: 0 }
    }

    fn position(_: &Board, state: &State, position: &mut Position) {
        let stance = |side: Side| Stance {
            site: Some(side as u16),
            strength: state.armies[side],
            ..Stance::default()
        };
        position.pieces.extend(Side::BOTH.map(stance));
        position.held = (state.armies[DEFENDER] == 0).into();
        position.vp = position.held as i32;
    }
}

/// The highest dice are compared, and then the next. A tie goes to the defender.
fn fight(board: &Board, state: &mut State, cx: &mut Context<Risk>) {
    state.turn += 1;
    cx.start_turn(state.turn);
    let mut dice = [[0; 3]; 2];
    for side in Side::BOTH {
        let count = usize::from(state.armies[side].min(MOST_DICE[side]));
        dice[side][..count].fill_with(|| cx.dice.rolls[side].die());
        dice[side].sort_unstable_by(|a, b| b.cmp(a));
        cx.outcome.fire(side as usize);
    }
    cx.tell(board, state, || Event::Rolled(dice));
    for (attack, defence) in dice[ATTACKER].into_iter().zip(dice[DEFENDER]) {
        if attack > 0 && defence > 0 {
            let loser = if attack > defence { DEFENDER } else { ATTACKER };
            state.armies[loser] -= 1;
            cx.outcome.lose(loser, loser as usize, 0, loser as usize, 1);
            cx.outcome.suffer(loser as usize, 1);
            cx.outcome.inflict([loser.enemy() as usize].into_iter(), 1);
            if state.armies[loser] == 0 {
                cx.outcome.destroy(loser as usize);
            }
            cx.tell(board, state, || Event::Lost(loser));
        }
    }
}

/// A position's file.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Remaining {
    /// Those that are left.
    armies: Armies,
}

impl Positions for Risk {
    type PositionSpec = Remaining;
    type Position = State;

    fn write_position(_: &Board, _: &Layout, state: &State, _: &Outcome) -> Remaining {
        let [attacker, defender] = state.armies.map(At::from);
        Remaining { armies: Armies { attacker, defender } }
    }

    fn check_position(
        board: &Board,
        _: &Layout,
        turn: &At<u16>,
        left: Remaining,
        faults: &mut Diagnostics,
    ) -> Option<State> {
        let attacker = faults.keep(left.armies.attacker.within(0, board.armies[ATTACKER]));
        let defender = faults.keep(left.armies.defender.within(0, board.armies[DEFENDER]));
        let state = State { armies: [attacker?, defender?], turn: turn.value };
        let lost: u32 = losses(board, &state).iter().sum();
        faults
            .keep(turn.place.require(u32::from(state.turn) <= lost, "every roll costs at least one army"))?;
        Some(state)
    }

    fn take_up(board: &Board, position: &State, state: &mut State, cx: &mut Context<Risk>) {
        state.clone_from(position);
        let lost = losses(board, state);
        for side in Side::BOTH {
            cx.outcome.enter(side as usize);
            cx.outcome.lose_earlier(side, side as usize, side as usize, lost[side]);
        }
        cx.tell(board, state, || Event::TakenUp(position.turn, lost));
    }
}

fn losses(board: &Board, state: &State) -> [u32; 2] {
    Side::BOTH.map(|side| (board.armies[side] - state.armies[side]).into())
}

/// What `advise` may change.
fn levers(levers: &mut Levers) {
    let layout = levers.layout;
    for (side, named) in Side::BOTH.into_iter().zip(&layout.sides) {
        levers.units(
            &format!("armies.{}", named.id),
            &named.name,
            "armies",
            1.0 / f64::from(layout.steps(side)),
        );
    }
}

/// Each side has one formation, one counter and one square territory.
fn describe(spec: &Spec, heading: &Heading, board: &Board) -> Description {
    let sides = Side::BOTH.map(|side| {
        let id = spec.sides.keys()[side as usize].clone();
        let mut name = spec.sides[side as usize].name.clone();
        name_or_id(&mut name, &id);
        Named { id, name }
    });
    let territory = |side: Side| {
        let x = f64::from(side as u8);
        Site {
            index: side as usize,
            centre: (x, 0.0),
            outline: vec![(x - 0.5, -0.5), (x + 0.5, -0.5), (x + 0.5, 0.5), (x - 0.5, 0.5)],
            name: Some(format!("{}'s territory", sides[side].name)),
            number: sides[side].id.clone(),
            ..Site::default()
        }
    };
    let scene = Scene {
        grounds: vec![Ground { name: "Land".into(), colour: [0xe8, 0xe4, 0xd4] }],
        sites: Side::BOTH.map(territory).into(),
        objectives: vec![vec![(1.0, 0.0)]],
        ..Scene::default()
    };
    let piece = |side: Side| Piece { name: sides[side].name.clone(), side, symbol: Symbol::Infantry };
    let kit = Kit { pieces: Side::BOTH.map(piece).into(), strength: "armies", ..Kit::default() };
    let formation = |side: Side| Formation { name: "armies".into(), side, steps: board.armies[side].into() };
    // Every roll costs an army, so there are fewer turns than armies.
    let most_turns: u16 = board.armies.map(u16::from).iter().sum();
    let mut layout = Layout {
        title: heading.title.clone(),
        conditions: vec!["The attacker takes the territory by destroying every army in it.".into()],
        vp_title: "Territories taken".into(),
        levels: board.levels.clone(),
        vp: Metric { id: "territories taken".into(), least: 0, most: 1, vp_source: None },
        objectives: vec![Named { id: "territory".into(), name: "The territory".into() }],
        formations: Side::BOTH.map(formation).into(),
        causes: vec!["combat".into()],
        turns: (0..=most_turns).map(|turn| turn.to_string()).collect(),
        sites: 2,
        sides,
        ..Layout::default()
    };
    for side in Side::BOTH {
        layout.add_unit(side, "Armies", layout.sides[side].clone(), board.armies[side].into());
    }
    Description { layout, scene, kit }
}

/// Works out the losses from the dice alone.
#[derive(Default)]
struct Auditor {
    due: [u32; 2],
    lost: [u32; 2],
}

impl Observer<Event> for Auditor {
    fn notice(&mut self, event: &Event) {
        match *event {
            Event::TakenUp(_, lost) => *self = Auditor { due: lost, lost },
            Event::Lost(side) => self.lost[side] += 1,
            Event::Rolled([attack, defence]) => {
                for (attack, defence) in attack.into_iter().zip(defence).filter(|&(a, d)| a.min(d) > 0) {
                    self.due[if defence >= attack { ATTACKER } else { DEFENDER }] += 1;
                }
            }
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        ensure(self.lost == self.due, "the losses are not those of the dice")?;
        ensure(self.lost == outcome.row.steps_lost, "the losses are not those of the outcome")
    }
}

struct Log<'a> {
    record: &'a mut Record,
    turn: u16,
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        let entry = match *event {
            Event::TakenUp(turn, _) => {
                self.turn = turn;
                LogEntry { kind: "position", text: format!("After roll {turn}"), ..LogEntry::default() }
            }
            Event::Rolled(dice) => {
                self.turn += 1;
                let [attack, defence] =
                    dice.map(|dice| dice.into_iter().filter(|&die| die > 0).collect::<Vec<_>>());
                let text = format!("Roll {}: {attack:?} against {defence:?}", self.turn);
                let entry = LogEntry { kind: "roll", text, gesture: Gesture::Attack, ..LogEntry::default() };
                LogEntry { pieces: vec![0], sites: vec![1], ..entry }
            }
            Event::Lost(side) => {
                let text = format!("The {} loses an army", ["attacker", "defender"][side]);
                LogEntry {
                    kind: "loss",
                    text,
                    steps: Some(1),
                    depth: 1,
                    pieces: vec![side as usize],
                    ..LogEntry::default()
                }
            }
        };
        self.record.entries.push(LogEntry { turn: self.turn, ..entry });
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }
}

fn catalog() -> Catalog {
    Catalog::new()
        .with_entry(SystemEntry::of::<Risk>().with_positions::<Risk>().with_levers(levers))
        .with_scenario_file("templates/risk/scenario.toml", include_str!("risk.toml"))
}

fn main() -> ExitCode {
    catalog().main()
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable::{AdviseOptions, Batch, PositionOrigin, Request};

    fn battle(armies: &str) -> Request {
        Request::new("templates/risk/scenario").set("armies.attacker", armies).set("armies.defender", armies)
    }

    fn catalog() -> Catalog {
        super::catalog().with_cache(None)
    }

    /// Osborne (2003), Mathematics Magazine 76:129. Four standard errors are 0.0045.
    #[test]
    fn the_odds_are_those_of_the_markov_chain() {
        for (armies, exact) in [("1", 0.416_667), ("3", 0.470_251), ("5", 0.506_203), ("10", 0.567_593)] {
            let summary = catalog().load(&battle(armies)).unwrap().run(&Batch::new(200_000)).unwrap();
            assert!(
                (summary.outcomes["attacker"].rate - exact).abs() < 0.0045,
                "{armies}: {:?}",
                summary.outcomes
            );
            assert_eq!(summary.objectives["territory"], summary.outcomes["attacker"]);
        }
    }

    #[test]
    fn it_has_an_audit_a_map_and_replays_with_counters() {
        let folder = tempfile::tempdir().unwrap();
        let simulation = catalog().load(&battle("5")).unwrap();
        simulation.run_into(&Batch::new(100).with_audit(true), folder.path()).unwrap();
        let map = std::fs::read_to_string(folder.path().join("charts/map.svg")).unwrap();
        assert!(map.contains("Defender"));
        let replay = simulation.replay(1, 0, true);
        assert!(replay.events[0].text.starts_with("Roll 1: ") && !replay.changes.is_empty());

        let mut auditor = Auditor::default();
        auditor.notice(&Event::Rolled([[4, 0, 0], [4, 0, 0]]));
        auditor.notice(&Event::Lost(DEFENDER));
        assert_eq!(
            auditor.verdict(&Outcome::new(&Layout::default())),
            ensure(false, "the losses are not those of the dice")
        );
    }

    #[test]
    fn a_position_has_the_odds_of_the_battle_that_is_left() {
        let text = "format = 1\nturn = 7\narmies = { attacker = 3, defender = 3 }";
        let request = battle("10").position_text(PositionOrigin::File("left.toml".into()), text.into());
        let summary = catalog().load(&request).unwrap().run(&Batch::new(50_000).with_audit(true)).unwrap();
        assert!((summary.score.value - 0.470_251).abs() < 0.009, "{:?}", summary.score);
        assert_eq!(summary.steps_lost["defender"].min, 7);
    }

    /// Ten armies beat five in 92% of battles, and five beat five in 51%.
    #[test]
    fn advice_evens_a_lopsided_battle() {
        let lopsided = battle("5").set("armies.attacker", "10");
        let advice = catalog().advise(&lopsided, &AdviseOptions::default(), None).unwrap();
        assert_eq!(advice.edits[0].edit.set["armies.attacker"], "5");
        assert!((advice.edits[0].edit.score.value - 0.506_203).abs() < 0.03);
    }

    #[test]
    fn a_policy_in_rust_makes_its_decision() {
        let catalog = catalog().with_policy::<Risk>("timid", |_| Box::new(Commander { keeps: 5 }));
        let summary =
            catalog.load(&battle("5").policy("attacker", "timid")).unwrap().run(&Batch::new(50)).unwrap();
        assert_eq!((summary.outcomes["defender"].count, summary.steps_lost["attacker"].max), (50, 0));
    }
}
