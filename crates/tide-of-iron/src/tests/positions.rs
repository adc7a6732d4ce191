//! Positions that are written by hand, and what a report says of a scenario.

use super::{HARNESS, SCENARIO, TEMPLATE, loaded, thinned};
use crate::event::{Event, Fact, Whereabouts};
use crate::{TideOfIron, View};
use sandtable_core::{AnyGame, Diagnostics, PlayoutKey, Side};
use sandtable_input::position::{Paused, start_from};
use sandtable_input::{PositionOrigin, Reader, Request};
use sandtable_testkit::{Loaded, changed, forge};

/// The example of the manual.
fn example() -> &'static str {
    let page = include_str!("../../../../docs/games/tide-of-iron/files.md");
    let section = page.split_once("## Positions").unwrap().1;
    section.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0
}

fn request(scenario: &str, changes: &str, text: &str) -> Request {
    let origin = PositionOrigin::File("position.toml".into());
    changed(Request::new(scenario), changes).position_text(origin, text.to_owned())
}

/// Has the playouts start from a position, and gives its faults and warnings.
fn start(loaded: &mut Loaded<TideOfIron>, text: &str) -> String {
    let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", text).unwrap();
    let mut found = Diagnostics::default();
    start_from(&mut loaded.compiled, &file, &mut found);
    found.faults().iter().chain(found.warnings()).map(ToString::to_string).collect()
}

fn from_example(changes: &str, text: &str) -> Loaded<TideOfIron> {
    let mut loaded = HARNESS.loaded(&changed(Request::new(TEMPLATE), changes));
    assert_eq!(start(&mut loaded, text), "");
    loaded
}

#[test]
fn the_manuals_position_plays_within_the_rules() {
    for changes in ["", "blue:random red:random"] {
        let summary = HARNESS.audited(&request(TEMPLATE, changes, example()), 20);
        assert_eq!(summary.warnings, [""; 0]);
        assert!(summary.steps_lost["blue"].min >= 6 && summary.steps_lost["red"].min >= 5);
    }
}

#[test]
fn a_marker_hides_any_unit_that_is_left_out() {
    let loaded = from_example("", example());
    let mut hidden = std::collections::BTreeSet::new();
    for playout in 0..12 {
        let mut game = loaded.game(playout);
        assert_eq!(game.finish_turn(), Some(2));
        let view = View::new(loaded.board(), &game.state, Side::Second);
        let units = view.friends().filter_map(|unit| view.unit(unit));
        let mut markers: Vec<_> =
            units.filter(|unit| unit.is_concealed).map(|unit| (unit.hex, unit.name)).collect();
        markers.sort();
        assert_eq!(markers.len(), 2);
        hidden.insert(markers[0].1.to_owned());
        assert_eq!(view.hand(Side::First).count(), 1);
    }
    assert_eq!(hidden.len(), 2);
}

#[test]
fn a_waiting_force_keeps_to_the_scenarios_round() {
    let text =
        example().replace("relief_stug_1 = { at = \"06.13\" }", "relief_stug_1 = { state = [\"waiting\"] }");
    for (round, is_there) in [(2, [true, true]), (3, [false, true]), (4, [false, false])] {
        let loaded = from_example(&format!("forces.relief.round={round}"), &text);
        let stug = loaded.layout().units.iter().position(|unit| unit.label.id == "relief_stug_1").unwrap();
        let mut game = loaded.game(0);
        let entered = [(); 2].map(|()| game.finish_turn().is_some() && game.outcome().units[stug].entered);
        assert_eq!(entered, is_there, "{round}");
    }
}

#[test]
fn a_false_event_after_a_position_is_a_breach() {
    from_example("", example()).assert_caught(
        4,
        &[
            ("a round out of order", forge!(Event::Round(round) => *round -= 1)),
            ("an attack has the wrong dice", forge!(Event::Fired { throw, .. } => throw.dice += 1)),
            (
                "without the initiative",
                forge!(Event::Given(Fact::Round { initiative, .. }) => *initiative = initiative.enemy()),
            ),
            (
                "steps lost",
                forge!(Event::Given(Fact::Unit { whereabouts: Whereabouts::Lost, lost, .. }) => *lost -= 1),
            ),
            ("in the middle of a game", |event| {
                let is_found = *event == Event::StatusPhase;
                if is_found {
                    *event = Event::Given(Fact::Sent(0));
                }
                is_found
            }),
        ],
    );
}

#[test]
fn each_fault_of_a_position_names_its_line_and_cause() {
    let in_template = [
        ("units.tanks_sherman_3.at = '04.02'", "did you mean"),
        ("units.tanks_sherman_1.hex = '04.02'", "hex"),
        ("units.tanks_sherman_1.at = '04.22'", "off the map"),
        ("units.tanks_sherman_1.at = '01.09'", "a river with no bridge"),
        ("units.tanks_sherman_1.at = '07.11'", "cannot enter the terrain"),
        ("units = { tanks_sherman_1.at = '04.02', relief_stug_1.at = '04.02' }", "the other side has a unit"),
        (
            "units = { tanks_sherman_1.at = '04.02', tanks_sherman_2.at = '04.02', a_company_mg_1.at = '04.02', a_company_mortar_1.at = '04.02' }",
            "a hex holds at most 3",
        ),
        ("units.a_company_rifles_1 = { at = '04.02', steps = 5 }", "more `steps` than 4"),
        ("units.a_company_mg_1 = { at = '04.02', steps = 4 }", "than medics can have restored"),
        ("units.a_company_rifles_1 = { at = '04.02', steps = 2, lost = 1 }", "outside 2 to"),
        ("units.a_company_rifles_1 = { at = '04.02', figures = ['officer'] }", "with these figures"),
        ("units.a_company_rifles_1 = { at = '04.02', damage = 'light' }", "only a vehicle"),
        ("units.a_company_rifles_1.steps = 2", "does not say where"),
        ("units.a_company_rifles_1 = { at = '04.02', state = ['waiting'] }", "two places"),
        ("units.a_company_rifles_1 = { steps = 2, state = ['waiting'] }", "has not entered"),
        ("units.a_company_rifles_1.aboard = 'tanks_sherman_1'", "does not put"),
        (
            "units = { tanks_sherman_1.at = '04.02', a_company_mg_1.aboard = 'tanks_sherman_1' }",
            "no more room",
        ),
        ("units.tanks_sherman_1 = { at = '04.02', state = ['pinned'] }", "only a squad"),
        ("units.a_company_mortar_1 = { at = '04.02', state = ['op_fire'] }", "cannot be in op fire"),
        ("units.a_company_mg_1 = { at = '07.11', state = ['concealed'] }", "no camouflage"),
        ("units.garrison_rifles_1 = { at = '04.02', state = ['concealed'] }", "does not conceal"),
        ("units.garrison_rifles_1 = { at = '07.11', state = ['entrenched'] }", "has no entrenchments"),
        ("units.blue_artillery_1_deck.steps = 0", "this is a deck"),
        ("sides.blue.hand = ['sustained_blanket', 'sustained_blanket', 'sustained_blanket']", "no more of"),
        ("sides = { blue.controls = ['05.07'], red.controls = ['05.07'] }", "controls this hex too"),
        ("sides.red.concealed = ['04.02']", "can set up concealed"),
        ("objectives.mill = 'none'", "the second side's"),
        ("objectives.bridge = 'blue'\nbridges.mill_bridge.blown = true", "no bridge over this river"),
        ("bailey_bridges.tanks_sherman_1 = '01.09'", "carries no bridge"),
        ("map.ruins = ['04.02']", "no building"),
        ("map.wire = ['07.11']", "no wire or mines"),
        ("so_far.turn_vp = 1", "outside 0 to 0"),
    ];
    let in_market_garden = [
        ("units.captured_arnhem_garrison_flak_36_1.at = '07.45'", "needs `steps = 0`"),
        ("units.xxx_corps_gmc_1 = { at = '07.45', damage = 'heavy' }", "destroys a truck"),
        ("bailey_bridges.xxx_corps_bailey_truck_1 = '07.45'", "needs a river"),
        ("sides.german.command = 17", "at most 16 command"),
        ("weather.poles = 4", "has not been played"),
    ];
    for (scenario, cases) in [(TEMPLATE, &in_template[..]), (SCENARIO, &in_market_garden[..])] {
        let mut loaded = HARNESS.loaded(&Request::new(scenario));
        let missed = cases.iter().filter_map(|(line, wanted)| {
            let said = start(&mut loaded, &format!("format = 1\nturn = 2\n{line}"));
            (!said.contains(wanted) || !said.contains("position.toml:3")).then(|| format!("{line}: {said}"))
        });
        assert_eq!(missed.collect::<Vec<_>>(), [""; 0]);
    }
}

/// The suite's games have no exit or mines, and build few Bailey bridges. `best` plays up to each position.
#[test]
fn exits_mines_and_bailey_bridges_are_saved_and_loaded() {
    let blown = "demolition.needs=1 demolition.needs_once_crossed=1 demolition.cost=1";
    let cases = [
        (Request::new(HARNESS.bench("breakout")), "left_by"),
        (Request::new(HARNESS.bench("counterattack")), "entrenched"),
        (super::request(&thinned(0, blown)), "[bailey_bridges]"),
    ];
    for (request, wanted) in cases {
        let whole = HARNESS.loaded(&request);
        let sides = whole.layout().sides.each_ref().map(|side| format!("{}:random ", side.id));
        let request = changed(request, &sides.concat());
        let random = HARNESS.loaded(&request);
        let mut resumed = HARNESS.loaded(&request);
        let mut seen = String::new();
        let mut game = whole.game(0);
        while let Some(turn) = game.finish_turn() {
            let paused = Paused { game: &game, turn, title: "", members: [None; 2] };
            let text = HARNESS.registry().systems[0].write_position(&whole.compiled, &paused).unwrap();
            assert_eq!(start(&mut resumed, &text), "", "{text}");
            let mut original = game.clone();
            original.reseed(PlayoutKey::new(1, 7));
            for side in Side::BOTH {
                original.context.replace_policy(side, random.players[side].policy());
            }
            let mut copy = resumed.game(7);
            copy.audit();
            original.play_out().unwrap();
            copy.play_out().unwrap_or_else(|breach| panic!("{breach}\n{text}"));
            assert_eq!(copy.outcome().row, original.outcome().row, "{text}");
            seen += &text;
        }
        assert!(seen.contains(wanted), "{wanted}");
    }
}

#[test]
fn the_conditions_of_victory_are_whole_sentences() {
    let wanted = [
        "The game lasts 12 rounds.",
        "The result is Allied major if the Allied side holds Eindhoven bridge, Nijmegen bridge and Arnhem bridge, and the Allied side has 2 tanks in Arnhem centre.",
        "Failing that, it is Allied minor if the Allied side holds Eindhoven bridge and Nijmegen bridge, and XXX Corps has 5 tanks in the arnhem bridge board zone.",
        "Failing that, it is German minor if Arnhem bridge has been blown.",
        "Failing that, it is German major.",
        "For Eindhoven bridge, Nijmegen bridge and Arnhem bridge, any bridge over the same river will do.",
    ];
    assert_eq!(loaded("").layout().conditions, wanted);
}
