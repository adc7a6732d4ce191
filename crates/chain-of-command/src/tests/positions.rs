//! Positions that are written by hand, and the written ones of scenarios that are played for VP.

use super::{HARNESS, SCENARIO};
use crate::ChainOfCommand;
use crate::event::Event;
use crate::position::Fact;
use sandtable_core::{AnyGame, Diagnostics, Game, PlayoutKey, Side};
use sandtable_input::position::{Paused, start_from};
use sandtable_input::{PositionOrigin, Reader, Request};
use sandtable_testkit::{Forgery, Loaded, changed, forge};

const TEMPLATE: &str = "templates/chain-of-command/scenario";

/// The example of the manual.
fn example() -> &'static str {
    let page = include_str!("../../../../docs/games/chain-of-command/files.md");
    let section = page.split_once("## Positions").unwrap().1;
    section.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0
}

fn request(scenario: &str, changes: &str, text: &str) -> Request {
    let origin = PositionOrigin::File("position.toml".into());
    changed(Request::new(scenario), changes).position_text(origin, text.to_owned())
}

/// The position must give no warning.
fn start(loaded: &mut Loaded<ChainOfCommand>, text: &str) {
    let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", text).unwrap();
    let mut faults = Diagnostics::default();
    let started = start_from(&mut loaded.compiled, &file, &mut faults);
    faults.first_fault(started).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    assert!(faults.warnings().is_empty(), "{}", faults.warnings()[0]);
}

fn written(loaded: &Loaded<ChainOfCommand>, game: &Game<ChainOfCommand>, turn: u16) -> String {
    let paused = Paused { game, turn, title: "", members: [None; 2] };
    HARNESS.registry().systems[0].write_position(&loaded.compiled, &paused).unwrap()
}

#[test]
fn the_manuals_position_is_played_within_the_rules() {
    let summary = HARNESS.audited(&request(TEMPLATE, "", example()), 10);
    assert!(summary.warnings.is_empty(), "{:?}", summary.warnings);
    assert!(summary.steps_lost["blue"].min >= 17 && summary.steps_lost["red"].min >= 6);
    assert!(summary.metrics["phases"].min > 24 && summary.metrics["red_morale"].max <= 9);
    let log = HARNESS.transcript_of(&request(TEMPLATE, "", example()), |entry| entry.turn == 1);
    assert!(log.starts_with("The position after turn 1 and phase 24\n"), "{log}");
    assert!(log.contains("Squad A2 is pinned at 44, 21, with 6 steps and 8 shock"), "{log}");
}

#[test]
fn a_unit_that_a_variant_adds_waits_in_reserve() {
    let summary = HARNESS.audited(&request(TEMPLATE, "tank", example()), 2);
    assert!(
        summary.warnings.concat().contains("leaves out `first_platoon_t_26_1`"),
        "{:?}",
        summary.warnings
    );
}

#[test]
fn each_fault_is_refused_with_its_line_and_cause() {
    let cases = [
        ("units.soviet_1_tiger_1 = { at = [5, 5] }", "unknown unit"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], mood = 1 }", "mood"),
        ("units.soviet_1_maxim_1 = { at = [500, 5] }", "off the table"),
        ("units.soviet_1_maxim_1 = { at = [20, 36] }", "not on a bridge"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], steps = 6 }", "outside 0 to 5"),
        ("units.soviet_1_maxim_1 = { steps = 3 }", "has no place"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], reserve = true }", "both `at` and `reserve`"),
        ("units.soviet_1_maxim_1 = { reserve = true, steps = 3 }", "all its steps"),
        ("units.soviet_1_maxim_1 = { reserve = true, shock = 1 }", "off the table has no `shock`"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], shock = 10 }", "broken teams rout"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], damage = ['engine'] }", "has no `damage`"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], facing = [1] }", "a facing is"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], boat = 'carried' }", "squads have boats"),
        ("units.soviet_1_maxim_1 = { at = [5, 5], recycled = 1 }", "does not come back"),
        ("units.soviet_1_maxim_1 = { exit = 'north' }", "exit"),
        ("units.soviet_1_maxim_1 = { at = [18, 41] }", "in contact with the enemy's Sentry A1"),
        ("units.soviet_1_mortar_1.at = [5, 5]\nunits.soviet_1_maxim_1.at = [6, 5]", "no room"),
        ("units.soviet_2_t_26_1 = { at = [33, 26] }", "no vehicle can enter"),
        ("units.soviet_2_t_26_1 = { at = [5, 5], shock = 9 }", "bails out"),
        ("units.soviet_1_soviet_squad_1 = { at = [5, 5], boat = 'afloat' }", "not in the river"),
        ("units.soviet_1_soviet_squad_1 = { at = [5, 5], grenades = 99 }", "outside"),
        ("units.soviet_1_soviet_squad_1_leader = { steps = 0 }", "comes on with his section"),
        ("units.soviet_1_officer_1 = { with = 'soviet_1_maxim_1' }", "not on the table"),
        ("units.soviet_1_officer_1 = { at = [5, 5], orders = 4 }", "outside 1 to 3"),
        ("units.german_1_german_squad_1_mg34 = { steps = 0 }", "come on together"),
        ("units.far_west = { markers = 1 }", "only the first side's teams"),
        ("night.alarm = false\nunits.german_1_mortar_1.at = [5, 65]", "before the alarm"),
        ("night.natural_turns = 3", "outside 0 to 2"),
        ("phases = 600", "nothing is left to play"),
        ("phases = 1", "at least one phase"),
        ("repeating = [1]", "say in `next`"),
        ("next = 'finnish'", "unknown side"),
        ("sides.german.morale = 0", "outside 1 to 20"),
        ("jump_off.west.at = [20, 36]", "in the river"),
        ("jump_off.soviet_edge_4.lost = true", "unknown jump-off point"),
        ("burning = ['orchard']", "only a building"),
        ("boats.lying = [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1], [7, 1]]", "the scenario has 6"),
        ("turn_vp = 1", "outside 0 to 0"),
    ];
    let mut loaded = super::loaded("");
    for (line, wanted) in cases {
        let text = format!("format = 1\nturn = 2\n{line}");
        let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", &text).unwrap();
        let mut faults = Diagnostics::default();
        let started = start_from(&mut loaded.compiled, &file, &mut faults);
        let fault = faults.first_fault(started).expect_err(line).to_string();
        assert!(fault.contains(wanted) && fault.contains("position.toml:3"), "{line}: {fault}");
    }
}

#[test]
fn a_game_that_is_over_is_refused() {
    let text = "format = 1\nturn = 1\nobjectives = { smithy = 'relief', school = 'relief' }";
    let fault = HARNESS.load(&request(&HARNESS.bench("counterattack"), "", text)).err().unwrap();
    assert!(fault.to_string().contains("the game is over"), "{fault}");
}

#[test]
fn a_lost_squad_that_comes_back_is_in_reserve_and_its_men_stay_counted() {
    let text = "format = 1\nturn = 2\nunits.soviet_1_soviet_squad_1 = { steps = 0, recycled = 1 }";
    let summary = HARNESS.audited(&request(SCENARIO, "limits.phases=3", text), 2);
    assert_eq!((summary.steps_lost["soviet"].min, summary.metrics["squads_recycled"].min), (22, 2));
}

#[test]
fn a_false_event_after_a_position_is_a_breach() {
    const FORGERIES: [Forgery<(Side, Event)>; 5] = [
        ("wrong side has the phase", forge!((side, Event::Phase(25)) => *side = side.enemy())),
        ("a turn is out of order", forge!((_, Event::Turn(turn)) => *turn = 1)),
        ("wrong place", forge!((_, Event::Moved { path, .. }) => path[0].x += 1)),
        ("not what the chart gives", forge!((_, Event::Setback { morale, .. }) => *morale += 1)),
        (
            "in the middle of a game",
            forge!((_, event @ Event::PhaseEnds) => *event = Event::Recalled(Fact::Boats { in_reserve: 1, lying: 0 })),
        ),
    ];
    let mut loaded = HARNESS.loaded(&Request::new(TEMPLATE));
    start(&mut loaded, example());
    loaded.assert_caught(3, &FORGERIES);
}

/// The shared suite writes down only random play, and no scenario with VP. Good players reach exits, boats and objectives.
#[test]
fn positions_of_good_play_are_taken_up_whole() {
    let quick_turns = "limits.phases=200 command.points=1";
    let scenarios = [
        (HARNESS.bench("breakout"), format!("{quick_turns} night.visibility=0"), "", "exit = "),
        (HARNESS.bench("meeting"), format!("{quick_turns} limits.turns=8"), "", "with = "),
        (SCENARIO.to_owned(), "limits.phases=90 command.points=1".to_owned(), "soviet:sneak", "boat = "),
    ];
    for (scenario, changes, policies, wanted) in scenarios {
        let whole = HARNESS.loaded(&changed(Request::new(&scenario), &format!("{changes} {policies}")));
        let sides = whole.layout().sides.each_ref().map(|side| format!(" {}:random", side.id));
        let mut resumed = HARNESS.loaded(&changed(Request::new(&scenario), &(changes + &sides.concat())));
        let random = HARNESS.loaded(&changed(Request::new(&scenario), &sides.concat()));
        let mut texts = String::new();
        for playout in 0..6 {
            let mut game = whole.game(playout);
            while let Some(turn) = game.finish_turn() {
                let text = written(&whole, &game, turn);
                start(&mut resumed, &text);
                let mut copy = resumed.game(7);
                copy.audit();
                copy.finish_turn();
                assert_eq!(written(&resumed, &copy, turn), text);
                let mut original = game.clone();
                for side in Side::BOTH {
                    original.context.replace_policy(side, random.players[side].policy(whole.board(), side));
                }
                original.reseed(PlayoutKey::new(1, 7));
                original.play_out().unwrap();
                copy.play_out().unwrap_or_else(|breach| panic!("{breach}\n{text}"));
                assert_eq!(copy.outcome().row, original.outcome().row, "{text}");
                texts += &text;
            }
        }
        assert!(texts.contains(wanted), "{scenario}");
    }
}
