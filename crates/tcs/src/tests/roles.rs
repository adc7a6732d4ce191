//! Scenarios in which the first side does not simply attack, and the words that they are written in.

use super::HARNESS;
use sandtable_input::Request;
use sandtable_study::Summary;
use sandtable_study::runner::Batch;

/// Equal forces on either side of a town.
const MIRROR: &str = r#"format = 1
include = "series/tcs"
title = "Mirror"
clock = { first_turn = "0800", turns = 10 }
rulings.start_dug_in = false
sides = { a.rear = "west", b.rear = "east" }
map = { columns = 21, rows = 13, hexes."11.07".terrain = "town" }
objectives.town = { hexes = ["11.07"] }
forces.a = { side = "a", set_up.columns = [1, 1], units = { rifle_platoon = 4, machine_gun = 2 } }
forces.b = { side = "b", set_up.columns = [21, 21], units = { rifle_platoon = 4, machine_gun = 2 } }
victory = { b = { from = -99, winner = "b" }, a = { from = 1, winner = "a" } }
"#;

fn play(text: &str, changes: &str, playouts: u64) -> Summary {
    HARNESS.load_text(text, changes).run(&Batch::new(playouts).with_audit(true)).unwrap()
}

#[test]
fn a_side_attacks_or_defends_by_what_it_holds_whichever_is_listed_first() {
    let score = |changes: &str| play(MIRROR, changes, 1000).score.value;
    let race = |first| score(&format!("objectives.town.held_by=none start.initiative={first}"));
    let near =
        |side, columns| format!("forces.{side}.set_up.columns={columns} objectives.town.held_by={side}");
    let attack = score(&near("b", "[12,13]"));
    let defence = score(&format!("{} start.initiative=b start.sets_up_first=a", near("a", "[9,10]")));
    for both in [race("a") + race("b"), attack + defence] {
        assert!((both - 1.0).abs() < 0.08, "{both}");
    }
    assert!(attack < defence, "{attack} {defence}");
}

#[test]
fn an_objective_pays_either_side_by_the_turn() {
    let changes = "clock.turns=2 objectives.town.each_turn.a=3 objectives.town.each_turn.b=2 map.columns=61 forces.b.set_up.columns=[61,61] objectives.town.hexes=[\"31.07\"]";
    let vp = |holder| play(MIRROR, &format!("{changes} objectives.town.held_by={holder}"), 2).vp.mean;
    assert_eq!([vp("a"), vp("b"), vp("none")], [6.0, -4.0, 0.0]);
}

#[test]
fn a_count_wins_as_the_turn_ends() {
    let changes = "objectives.town.held_by=a victory.a.from=5 scoring.sudden.town.winner=a scoring.sudden.town.objectives=1";
    let last = HARNESS.load_text(MIRROR, changes).replay(1, 0, true).events.pop().unwrap();
    assert_eq!((last.turn, play(MIRROR, changes, 2).score.value), (1, 1.0));
}

#[test]
fn where_only_losses_score_the_first_side_looks_for_a_fight() {
    let counts = "scoring.losses = { a = { side = \"a\", each = -1 }, b = { side = \"b\", each = 1 } }";
    let text = MIRROR.replace("objectives.town = { hexes = [\"11.07\"] }", counts);
    let summary = play(&text, "", 50);
    let lost = |side: &str| summary.steps_lost[side].mean;
    assert!(
        lost("a") + lost("b") > 4.0 && (summary.vp.mean - (lost("b") - lost("a"))).abs() < 1e-9,
        "{:?}",
        summary.steps_lost
    );
}

#[test]
fn defenders_on_printed_hexes_far_from_any_objective_march_to_one() {
    let printed = "units = [\"2 rifle_platoon at 18.02\", \"2 rifle_platoon at 18.03\"] }";
    let text = MIRROR
        .replace("set_up.columns = [21, 21], units = { rifle_platoon = 4, machine_gun = 2 } }", printed);
    let events = HARNESS.load_text(&text, "").replay(1, 0, false).events;
    let first_moves = events.iter().filter(|event| event.turn == 1 && event.kind == "move");
    assert_eq!(first_moves.filter(|event| event.side.as_deref() == Some("b")).count(), 4);
}

#[test]
fn a_map_of_pointy_lettered_hexes_is_played_under_its_own_names() {
    let text = MIRROR.replace("11.07", "G11");
    let changes = "map.numbering.top=pointy map.numbering.letters=rows map.numbering.rows_from=north";
    let game = HARNESS.load_text(&text, changes);
    assert!(game.warnings().iter().all(|warning| !warning.to_string().contains("rear")));
    let events = game.replay(1, 0, true).events;
    let starts = events.iter().filter(|event| event.turn == 0 && event.side.as_deref() == Some("b"));
    let starts: Vec<&String> = starts.flat_map(|event| &event.places).filter(|hex| *hex != "G11").collect();
    assert!(starts.len() >= 6 && starts.iter().all(|hex| hex[1..] == *"21"), "{starts:?}");
    assert_eq!(game.layout().objectives[0].name, "G11");
}

#[test]
fn a_rear_that_faces_the_enemy_is_warned_of() {
    let cases = [("sides.blue.rear=north", "rear is to the north, where the enemy starts")];
    HARNESS.assert_faults("templates/tcs/scenario", true, &cases);
}

#[test]
fn a_planned_sheet_too_large_ever_to_take_effect_is_warned_of() {
    let is_warned_of = |forces: &str| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plan.toml");
        let sheet = format!(
            "{{ forces = [{forces}], mission = 'attack', route = ['crossroads'], not_before = '1400' }}"
        );
        std::fs::write(&path, format!("format = 1\ninclude = 'best'\nplans.high-price.all = {sheet}"))
            .unwrap();
        let request = Request::new("raging-storm/high-price").policy("german", path.to_string_lossy());
        HARNESS
            .load(&request)
            .unwrap()
            .warnings()
            .iter()
            .any(|warning| warning.to_string().contains("too large"))
    };
    let regiment = "'i_104', 'ii_104', 'iii_104', 'weapons_104'";
    assert!(is_warned_of(&format!("{regiment}, 'engineers_1', 'ii_725', 'ii_71', 'panzer_26', 'flak_315'")));
    assert!(!is_warned_of("'i_104'"));
}

#[test]
fn a_side_that_holds_an_objective_from_as_far_off_as_its_enemy_races_for_it() {
    let score = play(MIRROR, "", 400).score.value;
    assert!((0.3..0.75).contains(&score), "{score}");
}

#[test]
fn units_start_in_their_printed_states_and_mines_on_their_printed_hexes() {
    let printed = r#"units = ["rifle_platoon at 12.07 dug_in", "rifle_platoon at 12.08 suppressed", "rifle_platoon at 20.08 moving"] }"#;
    let text = MIRROR
        .replace("set_up.columns = [21, 21], units = { rifle_platoon = 4, machine_gun = 2 } }", printed);
    let changes = r#"sides.b.mines=["10.07","10.08"]"#;
    play(&text, changes, 20);
    let events = HARNESS.load_text(&text, changes).replay(1, 0, false).events;
    let start: Vec<String> =
        events.into_iter().filter(|event| event.turn == 0).map(|event| event.text.to_lowercase()).collect();
    for [hex, state] in [
        ["12.07", "dug in"],
        ["12.08", "suppressed"],
        ["20.08", "move mode"],
        ["10.07", "mine"],
        ["10.08", "mine"],
    ] {
        assert!(start.iter().any(|text| text.contains(hex) && text.contains(state)), "{state}: {start:#?}");
    }
}

#[test]
fn an_option_needs_only_a_buyer_and_a_price() {
    let summary = play(MIRROR, "options.sappers.buyer=b options.sappers.price=3", 5);
    assert_eq!(summary.metrics["variant_vp"].mean, 3.0);
}
