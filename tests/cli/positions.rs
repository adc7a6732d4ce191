//! Batches that start in the middle of a game.

use super::*;

#[test]
fn a_playout_and_its_saved_position_give_the_same_run_in_every_system() {
    let desk = Desk::new();
    for system in SYSTEMS {
        desk.text(&format!("new {system} --system {system}"));
        desk.text(&format!("replay {system} --playout 2 --at-turn 1 --save-position {system}.toml"));
        assert_eq!(desk.json(&format!("validate {system} --position {system}.toml"))["valid"], true);
        let direct =
            desk.json(&format!("run {system} -n 60 --from-playout 2 --at-turn 1 --audit --out direct"));
        let saved = desk.json(&format!("run {system} -n 60 --position {system}.toml --out saved"));
        let whole = desk.json(&format!("run {system} -n 60 --out whole"));
        assert_eq!(
            [&direct["fingerprint"], &direct["input_hash"]],
            [&saved["fingerprint"], &saved["input_hash"]]
        );
        assert!(direct["fingerprint"] != whole["fingerprint"] && whole.get("position").is_none());
        assert_eq!(direct["position"], json!({ "playout": { "playout": 2, "turn": 1 } }));
        assert_eq!(numbers(&desk.table("direct/timeline.csv"), "turn")[0], 1.0);
        assert!(desk.read("direct/report.html").contains("--from-playout 2 --at-turn 1"));
        let first = desk.json(&format!("replay {system} --position {system}.toml --playout 0"));
        assert!(
            first["events"][0]["turn"] == 1
                && first["outcome"]["vp"] == numbers(&desk.rows("saved"), "vp")[0]
        );
    }
}

#[test]
fn a_folder_keeps_its_position_for_shards_and_reports() {
    let desk = Desk::new();
    desk.text("new s --system firestorm");
    desk.text("replay s --playout 3 --at-turn 1 --save-position p.toml");
    for part in ["--out whole", "--shard 1/2 --out a", "--shard 2/2 --out b"] {
        desk.text(&format!("run s -n 1500 --position p.toml {part}"));
    }
    fs::remove_file(desk.path("p.toml")).unwrap();
    desk.text("merge b a --out merged");
    desk.text("report whole");
    desk.assert_same("whole", "merged");
    let again = desk.json("run whole/inputs/scenario.toml -n 1500 --position whole/inputs/position.toml");
    assert!(desk.read("whole/summary.json").contains(again["fingerprint"].as_str().unwrap()));
}

#[test]
fn compare_asks_what_if_the_reserve_came_now() {
    let desk = Desk::new();
    desk.text("new s --system tcs");
    let late = "s --set forces.tanks.arrives=1020 --set forces.tanks.units.tank=6";
    let line =
        format!("compare {late} --from-playout 0 --at-turn 2 -n 500 --arm forces.tanks.arrives=0840 --audit");
    let comparison = desk.json(&line);
    assert!(comparison["arms"][0]["delta"]["steps_lost"]["red"]["low"].as_f64() > Some(0.0), "{comparison}");
    assert_eq!(comparison["arms"][0]["summary"]["position"], comparison["base"]["position"]);
}

#[test]
fn a_position_is_played_on_by_the_member_of_the_fit_that_played_its_game() {
    let desk = Desk::new();
    let game = "overlord/us-sector --fit normal";
    let players =
        desk.json(&format!("replay {game} --playout 4 --at-turn 2 --save-position p.toml"))["players"].take();
    for playout in 0..4 {
        assert_eq!(
            desk.json(&format!("replay {game} --position p.toml --playout {playout}"))["players"],
            players
        );
    }
    let summary = desk.json(&format!("run {game} --position p.toml -n 50"));
    assert!(summary["players"]["fit"] == "thorough" && summary["range"]["estimates"].is_null(), "{summary}");
}

#[test]
fn what_cannot_be_a_position_is_refused_with_its_place() {
    let desk = Desk::new();
    desk.text("new s --system firestorm");
    desk.write(
        "slip.toml",
        "format = 1\nturn = 1\n\n[units]\ntnaks = { at = \"dunes\" }\nguns = { at = \"moon\" }\n",
    );
    desk.write("other.toml", "format = 1\nsystem = \"tcs\"\nturn = 1\n");
    desk.write("over.toml", "format = 1\nturn = 3\n");
    for (line, words) in [
        ("run s --position slip.toml", "slip.toml:5"),
        ("validate s --position slip.toml", "tanks"),
        ("validate s --position slip.toml", "slip.toml:6"),
        ("run s --position other.toml", "a position for the system `firestorm`"),
        ("run s --position over.toml", "nothing is left to play"),
        ("run s --position missing.toml", "missing.toml"),
        ("run s --from-playout 0 --at-turn 9", "playout 0 ends in turn 3"),
        ("run s --from-playout 0", "--at-turn"),
        ("run s --at-turn 1", "of which game"),
        ("replay s --playout 0 --save-position p.toml", "it needs `--at-turn T`"),
        ("run overlord/battle --position over.toml", "has no positions"),
    ] {
        let said = desk.exits(line, 2);
        assert!(said.contains(words), "{line}: {said}");
    }
    assert!(!desk.path("p.toml").exists());
}
