//! Positions that are written by hand: how they play, what is refused, and what the auditor makes of them.

use super::{HARNESS, with_all_variants};
use crate::event::{Cause, Event, Travel};
use crate::staff::Duty;
use crate::{Pace, SheetKind, State, Tcs, UnitId};
use sandtable_core::{AnyGame, Diagnostics, Game, Side};
use sandtable_input::position::{Paused, start_from};
use sandtable_input::{Library, PositionOrigin, Reader, Request};
use sandtable_testkit::{Loaded, changed};

/// The example in the manual, which is of the template.
fn example() -> &'static str {
    let page = include_str!("../../../../docs/games/tcs/files.md");
    let section = page.split_once("## Positions").unwrap().1;
    section.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0
}

fn template(changes: &str) -> Request {
    changed(Request::new(Library::template("tcs")), changes)
}

fn from(request: Request, text: &str) -> Request {
    request.position_text(PositionOrigin::File("position.toml".into()), text.to_owned())
}

fn started(request: &Request, text: &str) -> Loaded<Tcs> {
    let mut loaded = HARNESS.loaded(request);
    restart(&mut loaded, text);
    loaded
}

fn restart(loaded: &mut Loaded<Tcs>, text: &str) {
    let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", text).unwrap();
    let mut faults = Diagnostics::default();
    let started = start_from(&mut loaded.compiled, &file, &mut faults);
    faults.first_fault(started).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
}

fn taken_up(loaded: &Loaded<Tcs>, playout: u64) -> State {
    let mut game = loaded.game(playout);
    game.advance();
    game.state
}

fn unit(loaded: &Loaded<Tcs>, id: &str) -> UnitId {
    UnitId(loaded.layout().units.iter().position(|unit| unit.label.id == id).unwrap() as u16)
}

fn written(loaded: &Loaded<Tcs>, game: &Game<Tcs>, turn: u16) -> String {
    let paused = Paused { game, turn, title: "", members: [None; 2] };
    HARNESS.registry().systems[0].write_position(&loaded.compiled, &paused).unwrap()
}

#[test]
fn the_manuals_position_plays_within_the_rules_with_no_warning() {
    for policies in ["", "blue:random red:random"] {
        let summary = HARNESS.audited(&from(template(policies), example()), 10);
        assert!(!summary.warnings.concat().contains("leaves out"), "{:?}", summary.warnings);
    }
    let loaded = started(&template(""), example());
    let mut game = loaded.game(0);
    game.advance();
    assert_eq!(game.outcome().row.steps_lost, [4, 4]);
    assert_eq!(game.state.open.totals.rounds, [4, 0]);
    assert_eq!(game.state.open.score.holder(1), Some(Side::First));
    assert!(game.outcome().units[unit(&loaded, "garrison_mg_2").index()].destroyed);
}

#[test]
fn op_sheets_that_are_left_out_are_written_afresh_and_are_in_effect() {
    let loaded = started(&template("sides.blue.command.sheets_at_start=false"), example());
    let state = taken_up(&loaded, 0);
    assert_eq!(state.staffs[Side::First].task(0).duty, Duty::Sheet(SheetKind::Attack));
    assert_eq!(state.staffs[Side::Second].task(2).duty, Duty::Area(0));
}

#[test]
fn an_op_sheet_that_is_given_is_kept() {
    let sheet =
        "[sheets]\nback = { forces = 'a_company', mission = 'move', route = ['03.03', '04.02'], passed = 1 }";
    let loaded = started(&template(""), &format!("{}{sheet}", example()));
    let task = *taken_up(&loaded, 0).staffs[Side::First].task(0);
    assert_eq!(task.duty, Duty::Sheet(SheetKind::Move));
    assert_eq!(loaded.board().place(task.place.unwrap()).name, "04.02");
    let (events, outcome) = loaded.witnessed(0);
    loaded.verdict(&events, &outcome).unwrap();
}

#[test]
fn a_force_that_is_due_comes_next_turn_and_a_later_one_keeps_to_its_time() {
    for (arrives, turn) in [("0800", 2), ("0920", 5)] {
        let loaded = started(&template(&format!("forces.tanks.arrives={arrives}")), "format = 1\nturn = 1");
        let tank = unit(&loaded, "tanks_tank_1");
        let mut game = loaded.game(0);
        while !game.state.open.unit(tank).on_map() {
            game.finish_turn().unwrap();
        }
        assert_eq!(game.state.open.turn, turn);
    }
}

#[test]
fn a_unit_that_is_left_out_gives_way_to_the_position() {
    let text =
        "format = 1\nturn = 3\nunits.1_i_11_parachute_platoon_1.at = 'A23.01'\nobjectives.a29_04 = 'german'";
    let request = Request::new("raging-storm/fighting-micks");
    assert_eq!(taken_up(&started(&request, text), 0).open.score.held[Side::First], 0b011);
    HARNESS.audited(&from(request, text), 2);
}

#[test]
fn each_fault_names_its_line_and_its_cause() {
    let sheet = |keys: &str| format!("sheets.s = {{ forces = 'a_company', mission = 'attack', {keys} }}");
    let cases = [
        ("units.tanks_tonk_1.at = '08.02'", "tanks_tank_1"),
        ("units.tanks_tank_1.hex = '08.02'", "hex"),
        ("units.tanks_tank_1.at = '40.02'", "40.02"),
        ("units.tanks_tank_1.at = '03.06'", "impassable"),
        ("units.tanks_tank_1 = { at = '08.02', state = 'dug_in' }", "a vehicle cannot"),
        ("units.tanks_tank_1.state = 'exited'", "no exit"),
        ("units.a_company_mg_1 = { at = '08.02', state = ['moving', 'suppressed'] }", "in Move Mode cannot"),
        ("units.a_company_mg_1 = { at = '08.02', steps = 3 }", "at most 2 steps"),
        ("units.a_company_mg_1 = { at = '08.02', left_area = 1 }", "no defence area"),
        ("units.a_company_mg_1.steps = 1", "no hex"),
        ("units.field_battery.steps = 0", "guns off the map"),
        ("units = { a_company_mg_1.at = '08.02', garrison_mg_1.at = '08.02' }", "enemy's A Company MG 1"),
        ("units = { a_company_platoon_1.at = '08.02', a_company_platoon_2.at = '08.02' }", "stacking limit"),
        ("objectives.mill = 'blue'\nunits.garrison_mg_1.at = '12.12'", "Red side holds"),
        ("objectives.crossroads = 'blue'", "game is over"),
        ("last_in.'12.12' = 'blue'\nunits.garrison_mg_1.at = '12.12'", "enemy's units"),
        ("sides.blue.ammunition.105mm.he = 7", "only 6"),
        ("morale.green = 1", "green"),
        ("weather = 'hail'", "hail"),
        ("mines = ['08.05', '08.05']", "mined twice"),
        ("breaching.'08.05' = 1", "no minefield"),
        ("smoke.'08.05' = 90", "outside"),
        ("score.turn_vp = 3", "outside 0 to 0"),
        ("forces.tanks.duty = 'defends'", "defence area of its side"),
        ("forces.tanks.ready = 1", "no `ready_die_plus`"),
        ("forces.tanks.place = 'mill'", "give this force a `duty`"),
        (
            "sheets.s = { forces = ['tanks', 'garrison'], mission = 'move', route = 'mill' }",
            "not on the side",
        ),
        (&sheet("route = []"), "names 0 places"),
        (&sheet("route = 'mill', passed = 1"), "outside 0 to 0"),
        (&sheet("route = 'mill', reserves = 'tanks'"), "among its `forces`"),
        (&sheet("route = 'mill', weighted_turns = 2, since = 1"), "a draft has no"),
        (&format!("{}\nforces.tanks.duty = 'reserve'", sheet("route = 'mill'")), "may have 1"),
    ];
    let loaded = &mut HARNESS
        .loaded(&template("movement.stack_steps=9 rulings.vehicles_road_bound=true sides.blue.command.sheets=1 scoring.sudden_victory=2"));
    for (lines, cause) in cases {
        let text = format!("format = 1\nturn = 3\n{lines}");
        let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", &text).unwrap();
        let mut faults = Diagnostics::default();
        assert!(start_from(&mut loaded.compiled, &file, &mut faults).is_none(), "{lines}");
        let fault = &faults.faults()[0];
        let line = if cause == "game is over" { 2 } else { 3 };
        assert_eq!(fault.place().unwrap().file_and_line(), Some(("position.toml", line)), "{fault}");
        assert!(fault.to_string().contains(cause), "{fault}");
    }
}

#[test]
fn the_auditor_catches_what_is_forged_after_a_position() {
    let loaded = started(&template(""), example());
    let (events, outcome) = loaded.witnessed(0);
    loaded.verdict(&events, &outcome).unwrap();
    let platoon = unit(&loaded, "garrison_platoon_1");
    let cell = taken_up(&loaded, 0).open.unit(platoon).cell;
    let to = loaded.board().grid().step(cell, crate::Dir::ALL[0]);
    let forgeries = [
        (Event::Loss { unit: platoon, cell, steps: 4, cause: Cause::AreaFire }, "does not have"),
        (Event::Loss { unit: platoon, cell, steps: 1, cause: Cause::AreaFire }, "no result accounts"),
        (Event::Moved { unit: platoon, from: cell, to, travel: Travel::Own(Pace::CrossCountry) }, "shaken"),
        (events[0].clone(), "in the middle of a game"),
    ];
    for (forged, words) in forgeries {
        let mut events = events.clone();
        events.insert(1, forged);
        let breach = loaded.verdict(&events, &outcome).unwrap_err();
        assert!(breach.contains(words), "{breach}");
    }
}

#[test]
fn a_campaign_with_its_options_and_plans_is_taken_up_without_drawing_a_planned_sheet_again() {
    let request = with_all_variants("high-price", ["historical"; 2]);
    let whole = HARNESS.loaded(&request);
    let mut resumed = HARNESS.loaded(&request);
    let mut original = whole.game(0);
    for turn in [1, 6, 14, 26] {
        while original.finish_turn().unwrap() < turn {}
        let text = written(&whole, &original, turn);
        restart(&mut resumed, &text);
        let mut copy = resumed.game(0);
        copy.audit();
        copy.advance();
        assert_eq!(written(&resumed, &copy, turn), text);
        let mut next = original.clone();
        next.advance();
        copy.advance();
        for side in Side::BOTH {
            let routes = |game: &Game<Tcs>| -> Vec<_> {
                let crate::policy::Player::Heuristic(study) = &whole.players[side] else { unreachable!() };
                let sheets = game.state.staffs[side]
                    .live_sheets()
                    .map(|(_, sheet)| (sheet.route.clone(), sheet.forces.clone()));
                let is_planned = |(route, forces): &(_, arrayvec::ArrayVec<u16, 64>)| {
                    study.plan.iter().any(|sheet| {
                        sheet.route == *route && sheet.forces.iter().all(|force| forces.contains(force))
                    })
                };
                sheets.filter(is_planned).collect()
            };
            assert_eq!(routes(&copy), routes(&next), "turn {turn}");
        }
        copy.play_out().unwrap();
    }
}

#[test]
fn a_campaign_plays_on_with_its_sheets_and_forces_deleted() {
    let request = with_all_variants("high-price", ["best"; 2]).set("clock.turns", "16");
    let mut loaded = HARNESS.loaded(&request);
    let mut game = loaded.game(0);
    while game.finish_turn().unwrap() < 13 {}
    let text = written(&loaded, &game, 13);
    drop(game);
    restart(&mut loaded, text.split_once("[sheets]").unwrap().0);
    let mut game = loaded.game(1);
    game.audit();
    game.advance();
    assert!(game.state.staffs.iter().all(|staff| staff.live_sheets().count() > 0));
    game.play_out().unwrap();
    assert_eq!(game.outcome().refused, [0; 2]);
}
