//! Printed set-ups, field works and what scores.

use super::HARNESS;
use sandtable_core::LogEntry;
use sandtable_study::runner::Batch;

/// Blue walks east along the one row that is not water. Red cannot get at him, or see him.
const CAUSEWAY: &str = r#"format = 1
include = "series/tide-of-iron"
title = "Causeway"
turns = { rounds = 4, actions = 3 }
sides = { blue = {}, red = {} }
objectives.far = { hex = "09.01" }
forces.walkers = { side = "blue", units = ["rifles at 01.01"] }
forces.island = { side = "red", units = ["rifles at 05.05"] }
victory = { red.winner = "red", blue = { winner = "blue", from = 1 } }
[map]
columns = 9
rows = 5
terrain = { 2 = "~~~~~~~~~", 3 = "~~~~~~~~~", 4 = "wwwwwwwww" }
zones.end.hexes = ["09.01"]
"#;

fn log(changes: &str, playout: u64) -> Vec<LogEntry> {
    log_of(CAUSEWAY, changes, playout)
}

fn log_of(text: &str, changes: &str, playout: u64) -> Vec<LogEntry> {
    let game = HARNESS.load_text(text, changes);
    game.run(&Batch::new(playout + 1).with_audit(true)).unwrap();
    game.replay(1, playout, true).events
}

fn vp(changes: &str) -> (f64, f64) {
    let game = HARNESS.load_text(CAUSEWAY, &format!("blue:aggressive {changes}"));
    let summary = game.run(&Batch::new(4).with_audit(true)).unwrap();
    (summary.vp.mean, summary.score.value)
}

#[test]
fn an_objective_pays_whoever_holds_it_at_the_end_and_by_the_round() {
    assert_eq!(vp(""), (1.0, 1.0));
    // He gets there in the second round of four.
    assert_eq!(vp("objectives.far.each_turn.blue=3 objectives.far.each_turn.red=1").0, 3.0 * 3.0 - 1.0);
    assert_eq!(
        vp("objectives.far.each_turn.blue=3 objectives.far.each_turn.red=1 objectives.far.held_by=none").0,
        9.0
    );
    assert_eq!(vp("objectives.far.each_turn=3 objectives.far.held_by=blue").0, 12.0);
    assert_eq!(vp("turns.rounds=1 objectives.far.vp.red=5"), (-5.0, 0.0));
}

#[test]
fn an_exit_and_a_price_enter_the_total() {
    let exit = "scoring.exits.end.side=blue scoring.exits.end.zone=end scoring.exits.end.each=4";
    assert_eq!(vp(exit), (5.0, 1.0));
    assert_eq!(vp(&format!("{exit} options.guide.buyer=blue options.guide.price=6")), (-1.0, 0.0));
}

#[test]
fn an_empty_truck_drives_to_its_sides_exit() {
    let exit = "scoring.exits.end.side=blue scoring.exits.end.zone=end scoring.exits.end.each=4";
    let convoy = "forces.convoy.side=blue forces.convoy.zone=start forces.convoy.units.gmc=1 map.zones.start.hexes=03.01";
    assert_eq!(vp(&format!("{exit} {convoy}")).0, vp(exit).0 + 4.0);
}

#[test]
fn a_count_wins_at_once() {
    let changes =
        "blue:aggressive victory.blue.from=9 scoring.sudden.far.winner=blue scoring.sudden.far.objectives=1";
    let log = log(changes, 0);
    let last = log.last().unwrap();
    assert_eq!((last.turn, last.text.as_str()), (2, "The result: Blue"));
}

#[test]
fn a_unit_starts_in_its_hex_with_its_losses_and_state() {
    let text = CAUSEWAY.replace("rifles at 01.01", "2 rifles at 02.01 -3 (pinned, entrenched)");
    let game = HARNESS.load_text(&text, "");
    assert_eq!(game.layout().formations[0].steps, 5);
    let log = log_of(&text, "", 0);
    let said: Vec<&str> = log.iter().map(|entry| entry.text.as_str()).collect();
    assert_eq!(
        said[1..3],
        ["Walkers Rifles 1 sets up in 02.01", "Walkers Rifles 1 starts pinned and entrenched"]
    );
    assert!(
        log.iter()
            .all(|entry| entry.kind != "move" || entry.turn > 1 || entry.side.as_deref() == Some("red"))
    );
}

#[test]
fn mines_stop_a_squad_and_hit_with_four_dice_and_it_leaves_them_by_one_hex() {
    let text = format!("{CAUSEWAY}mines = [\"03.01\"]");
    let summary =
        HARNESS.load_text(&text, "blue:aggressive").run(&Batch::new(1000).with_audit(true)).unwrap();
    assert!((summary.steps_lost["blue"].mean - 2.0).abs() < 0.13, "{}", summary.steps_lost["blue"].mean);
    let log = log_of(&text, "blue:aggressive mines.dice=1 mines.hits_on=6", 0);
    let moves = log.iter().filter(|entry| entry.kind == "move" && entry.side.as_deref() == Some("blue"));
    let ends: Vec<&str> = moves.map(|entry| entry.places.last().unwrap().as_str()).take(2).collect();
    assert_eq!(ends, ["03.01", "04.01"]);
}

#[test]
fn engineers_are_unhurt_by_mines_and_clear_them() {
    let text = format!("{}mines = [\"03.01\"]", CAUSEWAY.replace("rifles at 01.01", "engineers at 01.01"));
    let log = log_of(&text, "blue:aggressive", 0);
    assert!(log.iter().any(|entry| entry.text == "The mines are cleared in 03.01"));
    assert!(log.iter().all(|entry| entry.kind != "loss"));
}

#[test]
fn a_set_up_that_cannot_be_is_refused_with_its_cause() {
    let cases = [
        ("rifles at 01.01", "4 rifles at 01.01", "a hex holds at most 3 units"),
        ("rifles at 01.01", "rifles at 05.05", "the other side has a unit in this hex"),
        ("rifles at 01.01", "rifles at 01.02", "cannot start on the terrain"),
        ("rifles at 01.01", "rifles at 01.01 -4", "cannot lose so much"),
        ("rifles at 01.01", "rifles at 01.01 asleep", "unknown state `asleep`"),
        ("rifles at 01.01", "sherman at 01.01 pinned", "only a squad can be pinned"),
        ("rifles at 01.01", "rifles", "give this unit a hex, or its force a `zone`"),
        ("rows = 5", "rows = 5\nwire = [\"01.02\"]", "01.02 is a river with no bridge"),
        (
            "rows = 5",
            "rows = 5\nentrenchments = [\"01.01\", \"0101\", \"101\", \"01.01\"]",
            "at most 3 entrenchments",
        ),
        ("objectives.far = { hex = \"09.01\" }", "", "nothing scores"),
        ("\"09.01\" }", "\"09.01\", held_by = \"green\" }", "unknown side `green`"),
        ("red.winner = \"red\"", "red = { winner = \"red\", from = 1 }", "`from` must rise"),
    ];
    for (old, new, cause) in cases {
        let inputs = HARNESS.inputs_of(&CAUSEWAY.replace(old, new), "");
        let fault = HARNESS.compile(&inputs).err().map(|fault| fault.to_string()).unwrap_or_default();
        assert!(fault.contains(cause) && fault.contains("drill.toml:"), "{new}: {fault}");
    }
}

#[test]
fn what_scores_in_vain_is_warned_of() {
    let cases = [
        ("victory.green_victory.from=8", "needs 8 VP, and only 7 can be scored"),
        ("scoring.losses.own.side=green scoring.losses.own.each=1", "rewards `green` for its own losses"),
        ("scoring.sudden.all.winner=grey scoring.sudden.all.objectives=4", "asks for more than there is"),
    ];
    HARNESS.assert_faults(&HARNESS.bench("counterattack"), true, &cases);
    let losses = "scoring.losses.own.side=blue scoring.losses.own.each=-1";
    HARNESS.assert_faults(super::TEMPLATE, true, &[(losses, "no level of `victory` needs VP")]);
}
