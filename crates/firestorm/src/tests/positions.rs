//! Positions that are written by hand, and those of games with invasion day or other ways to score.

use super::{HARNESS, request};
use crate::Firestorm;
use crate::board::GERMAN;
use crate::event::{Event, Fact, Placing, Whereabouts};
use sandtable_core::{AnyGame, Diagnostics, PlayoutKey};
use sandtable_input::position::{Paused, start_from};
use sandtable_input::{PositionOrigin, Reader, Request};
use sandtable_testkit::{Loaded, changed, forge};

fn template(changes: &str) -> Request {
    changed(Request::new("templates/firestorm/scenario"), changes)
}

/// The manual's example, for the template.
fn example() -> &'static str {
    let page = include_str!("../../../../docs/games/firestorm/files.md");
    let (_, section) = page.split_once("## Positions").unwrap();
    let (_, text) = section.split_once("```toml\n").unwrap();
    text.split_once("```").unwrap().0
}

fn from(request: Request, text: &str) -> Request {
    request.position_text(PositionOrigin::File("position.toml".into()), text.to_owned())
}

fn start(loaded: &mut Loaded<Firestorm>, text: &str) {
    let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", text).unwrap();
    let mut faults = Diagnostics::default();
    let started = start_from(&mut loaded.compiled, &file, &mut faults);
    faults.first_fault(started).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
}

/// The rounds in which the assault guns arrive, before they are first destroyed.
fn arrivals_of_the_guns(changes: &str, text: &str) -> Vec<u16> {
    let replay = HARNESS.load(&from(template(changes), text)).unwrap().replay(1, 0, true);
    assert!(replay.fault.is_none());
    let own = replay.events.iter().filter(|event| event.units == ["Assault Guns"]);
    let before_loss = own.take_while(|event| event.kind != "loss");
    before_loss.filter(|event| event.kind == "arrival").map(|event| event.turn).collect()
}

#[test]
fn the_manuals_position_is_played_on_with_its_losses_and_vp() {
    let summary = HARNESS.audited(&from(template(""), example()), 30);
    assert!(summary.warnings.is_empty(), "{:?}", summary.warnings);
    assert!(
        summary.steps_lost["garrison"].mean >= 2.0 && summary.metrics["garrison_cut_off_vp"].mean >= 10.0
    );
}

#[test]
fn a_reinforcement_keeps_to_the_scenario_unless_the_position_has_placed_it() {
    let turn = |turn: u8| format!("formations.island_command.units.assault_guns.turn={turn}");
    let coming = example().replace(r#"{ at = "north_jetty" }"#, r#"{ state = "coming" }"#);
    assert_eq!(arrivals_of_the_guns(&turn(3), &coming), [2]);
    assert_eq!(arrivals_of_the_guns(&turn(2), &coming), [1]);
    assert_eq!(arrivals_of_the_guns(&turn(1), &coming), [1]);
    assert!(arrivals_of_the_guns(&turn(3), example()).is_empty());
}

#[test]
fn each_kind_of_fault_has_its_line_and_its_cause() {
    let cases = [
        ("units.tanks = { at = 'moon' }", "moon"),
        ("units.tanks = { at = 'dunes', colour = 1 }", "colour"),
        ("units.panzers = { at = 'dunes' }", "panzers"),
        ("units.tanks = { at = 'dunes', steps = 2 }", "a unit has 1 step"),
        ("units.tanks = { steps = 1 }", "say where it is"),
        ("units.tanks = { steps = 0, state = 'pool' }", "gone for good"),
        ("units.tanks = { at = 'dunes', state = 'pool' }", "is off the map"),
        ("units.tanks = { at = 'dunes', lost = 3 }", "outside 0 to 2"),
        ("units.tanks = { at = 'dunes', state = 'stranded' }", "only in turn 0"),
        ("units.tanks = { state = 'offshore' }", "its own beach"),
        ("units.guns = { at = 'dunes' }", "withdraws this unit after round 1"),
        ("units.island_aircraft = { steps = 0 }", "ready again each round"),
        ("units = { tanks.at = 'dunes', marines.at = 'dunes' }", "both sides have units in `dunes`"),
        ("units = { tanks.at = 'dunes', commandos.at = 'dunes' }", "overstacked"),
        ("units.tanks.at = 'harbour'\nobjectives.harbour = 'garrison'", "gives `harbour` to `garrison`"),
        ("objectives.harbour = 'none'", "neither side"),
        ("sectors.west_beach = 'garrison'", "is a beach"),
        ("supply.harbour = 3", "no depot"),
        ("supply.west_beach = 500", "can have landed"),
        ("mulberries = ['dunes']", "not a beach"),
        ("mulberries = ['west_beach']", "may build 0"),
        ("mulberries_due.island = 1", "outside 0 to 0"),
        ("invasion_day.batteries = []", "only in turn 0"),
        ("vp.beach_raid = 90", "outside 0 to 80"),
        ("vp.unit_cut_off.invader = 10", "outside 0 to 0"),
        ("vp.each_turn = 5", "outside 0 to 0"),
        ("attacks.invader = { made = 2, won = 3 }", "outside 0 to 2"),
        ("objectives = { harbour = 'invader', airfield = 'invader' }", "ends the game"),
    ];
    let guns = "formations.landing_force.units.guns";
    let changes =
        format!("rulings.stacking=1 scoring.sudden_victory=20 {guns}.turn=1 {guns}.withdrawn_after=1");
    for (lines, wanted) in cases {
        let request = from(template(&changes), &format!("format = 1\nturn = 1\n{lines}"));
        let said = HARNESS.load(&request).err().map(|fault| fault.to_string()).unwrap_or_default();
        assert!(said.contains(wanted) && said.contains("position.toml:"), "{lines}: {said}");
    }
    let elsewhere = from(request("us-sector", ""), "format = 1\nturn = 1\nsectors.bayeux = 'allied'");
    assert!(HARNESS.load(&elsewhere).err().unwrap().to_string().contains("not in play"));
}

#[test]
fn the_auditor_catches_a_forged_event_after_a_position() {
    let mut game = HARNESS.loaded(&template(""));
    start(&mut game, &example().replace(r#"{ at = "north_jetty" }"#, r#"{ state = "coming" }"#));
    game.assert_caught(
        5,
        &[
            ("wrong side won", forge!(Event::Fought { winner, .. } => *winner = winner.enemy())),
            ("out of order", forge!(Event::Round(number) => *number += 1)),
            ("more supply was taken", forge!(Event::Stated(Fact::Stock { points: points @ 1.., .. }) => *points = 0)),
            ("losses are not those", forge!(Event::Stated(Fact::Unit { lost, .. }) => *lost += 1)),
            ("VP are not those", forge!(Event::Stated(Fact::Awarded { vp, .. }) => *vp += 10)),
            ("in the middle of a game", forge!(event @ Event::StrategicPhase => *event = Event::TakenUp(1))),
            ("not taken up", forge!(event @ Event::TakenUp(_) => *event = Event::Round(1))),
            ("was played on", forge!(Event::Placed { how, .. } => *how = Placing::Exploitation)),
            (
                "was played on",
                forge!(Event::Stated(Fact::Unit { whereabouts: at @ Whereabouts::Coming, .. }) => *at = Whereabouts::Pool),
            ),
            (
                "did not arrive",
                forge!(event @ Event::Placed { side: GERMAN, .. } => *event = Event::Refused { side: GERMAN, what: "" }),
            ),
        ],
    );
}

#[test]
fn positions_keep_all_of_invasion_day_and_of_every_way_to_score() {
    let random = "allied:random german:random";
    let rulings = "rulings.arrive_after_battles=true rulings.supply_accumulates=false rulings.stacking=1";
    let variants = ["invasion-option-1 pointe-du-hoc", "invasion-option-2 tournament", rulings];
    let campaigns = variants.map(|changes| request("campaign", &format!("{changes} {random}")));
    let benches = ["meeting", "attrition", "counterattack"].map(|name| {
        let request = Request::new(HARNESS.bench(name));
        let [first, second] = HARNESS.resolve(&request).unwrap().header.sides;
        request.policy(first, "random").policy(second, "random")
    });
    let unclaimed =
        template("objectives.dunes.held_by=none objectives.dunes.vp=5 invader:random garrison:random");
    for request in campaigns.into_iter().chain(benches).chain([unclaimed]) {
        let whole = HARNESS.loaded(&request);
        let mut resumed = HARNESS.loaded(&request);
        for playout in 0..3 {
            let mut game = whole.game(playout);
            while let Some(turn) = game.finish_turn() {
                let paused = Paused { game: &game, turn, title: "", members: [None; 2] };
                let text = HARNESS.registry().systems[0].write_position(&whole.compiled, &paused).unwrap();
                start(&mut resumed, &text);
                let mut copy = resumed.game(7);
                copy.audit();
                copy.play_out().unwrap_or_else(|breach| panic!("{breach}: {request:?}\n{text}"));
                let mut original = game.clone();
                original.reseed(PlayoutKey::new(1, 7));
                original.play_out().unwrap();
                assert_eq!(copy.outcome().row, original.outcome().row, "{request:?}\n{text}");
            }
        }
    }
}
