//! `sandtable advise`.

use super::*;

/// A system, and what makes its template lopsided.
const LOPSIDED: [(&str, &str); 6] = [
    ("tcs", "forces.garrison.units.platoon = 4"),
    ("firestorm", "objectives.airfield = 120"),
    ("tide-of-iron", "forces.garrison.units.rifles = 5"),
    ("chain-of-command", "forces.first_platoon.units.soviet_squad = 7"),
    ("lightning-war", "forces.garrison.units.squad = 5"),
    ("ancients", "sides.bottom.banners = 8"),
];

fn lopsided(system: &str) -> Desk {
    let (_, line) = LOPSIDED.into_iter().find(|&(other, _)| other == system).unwrap();
    let desk = Desk::new();
    desk.text(&format!("new s --system {system}"));
    desk.write("mine.toml", &format!("format = 1\ninclude = 's'\n{line}\n"));
    desk
}

fn score(of: &Value) -> f64 {
    of["score"]["value"].as_f64().unwrap()
}

#[test]
fn it_evens_a_lopsided_copy_of_each_template() {
    for system in SYSTEMS {
        let desk = lopsided(system);
        let advice = desk.json("advise mine.toml -n 250");
        assert!(advice["result"] == "found" && (score(&advice) - 0.5).abs() > 0.2, "{system}: {advice}");
        let edits = items(&advice["edits"]);
        assert!(edits.is_sorted_by_key(|edit| edit["size"].as_f64()), "{system}");
        let adds_to = |edit: &Value, less: &Value| {
            edit != less && items(&less["words"]).iter().all(|words| items(&edit["words"]).contains(words))
        };
        assert!(!edits.iter().any(|edit| edits.iter().any(|less| adds_to(edit, less))), "{system}: {advice}");
        let set = edits[0]["set"].as_object().unwrap().iter();
        let set = set.map(|(path, value)| format!(" --set {path}={}", value.as_str().unwrap()));
        let variants =
            items(&edits[0]["variants"]).iter().map(|name| format!(" --variant {}", name.as_str().unwrap()));
        let options: String = set.chain(variants).collect();
        let edited = desk.json(&format!("run mine.toml{options} -n 1000 --seed 77 --no-rows"));
        assert!((0.38..=0.62).contains(&score(&edited)), "{system}{options}: {}", edited["score"]);
    }
}

#[test]
fn an_edit_has_its_line_and_is_tested_with_the_players_that_the_edited_file_gets() {
    let desk = lopsided("firestorm");
    let advice = desk.json("advise mine.toml -n 600 --fit quick --out o");
    let original = desk.read("mine.toml");
    for edit in items(&advice["edits"]) {
        desk.write("before.toml", &original);
        let set = edit["set"].as_object().unwrap().iter();
        let lines: String =
            set.map(|(path, value)| format!("{path} = {}\n", value.as_str().unwrap())).collect();
        desk.write("mine.toml", &format!("format = 1\ninclude = 'before.toml'\n{lines}"));
        let again = desk.json(edit["command"].as_str().unwrap().strip_prefix("sandtable ").unwrap());
        assert!(again["score"] == edit["score"] && again["seed"] != advice["seed"], "{edit}");
        assert!((0.4..=0.6).contains(&score(edit)), "{edit}");
    }
    desk.write("mine.toml", &original);
    let places = items(&advice["edits"]).iter().flat_map(|edit| items(&edit["places"]));
    let lines: Vec<&Value> = places.filter(|place| place["line"].is_u64()).collect();
    assert!(!lines.is_empty(), "{advice}");
    for place in lines {
        let text = place["text"].as_str().unwrap();
        let key = text.split('`').nth(1).unwrap().split(' ').next().unwrap();
        let file = desk.read(place["file"].as_str().unwrap());
        assert!(
            file.lines().nth(place["line"].as_u64().unwrap() as usize - 1).unwrap().contains(key),
            "{place}"
        );
    }
    assert!(desk.table("o/edits.csv").height() >= items(&advice["edits"]).len());
}

#[test]
fn the_command_repeats_the_score_beside_a_setting_and_where_a_setting_hides_the_file() {
    let desk = lopsided("firestorm");
    let original = desk.read("mine.toml");
    desk.write("before.toml", &original);
    let mut ways = std::collections::BTreeSet::new();
    for setting in ["objectives.airfield=110", "title=Other"] {
        desk.write("mine.toml", &original);
        let advice = desk.json(&format!("advise mine.toml -n 600 --fit quick --set {setting}"));
        for edit in items(&advice["edits"]) {
            let command = edit["command"].as_str().unwrap().strip_prefix("sandtable ").unwrap();
            let set = edit["set"].as_object().unwrap().iter();
            let lines = set.map(|(path, value)| format!("{path}={}", value.as_str().unwrap()));
            let left: Vec<String> = lines.filter(|line| !command.contains(line)).collect();
            ways.insert(left.is_empty());
            desk.write("mine.toml", &format!("format = 1\ninclude = 'before.toml'\n{}", left.join("\n")));
            assert_eq!(desk.json(command)["score"], edit["score"], "{edit}");
        }
    }
    assert_eq!(ways.len(), 2);
}

#[test]
fn it_says_when_no_edit_is_needed_and_when_none_will_do() {
    let desk = lopsided("firestorm");
    let even = desk.json("advise s -n 300 --band 70..95");
    assert!(even["result"] == "balanced" && even["edits"] == json!([]), "{even}");
    let line = "advise overlord/battle -n 3000 --band 49.99..50.01";
    let hopeless = desk.json(line);
    assert!(hopeless["result"] == "out_of_reach" && hopeless["edits"][0]["in_band"] == false, "{hopeless}");
    assert!(desk.text(line).starts_with("No small edit"));
}
