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
    let score = |changes| play(MIRROR, changes, 600).score.value;
    let race = score("objectives.town.held_by=none");
    let attack = score("");
    let defence = score("objectives.town.held_by=a start.initiative=b start.sets_up_first=a");
    assert!((race - 0.5).abs() < 0.08 && (attack + defence - 1.0).abs() < 0.1, "{race} {attack} {defence}");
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
    assert!(play(&text, "", 200).score.value < 0.9);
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
