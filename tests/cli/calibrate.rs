//! `calibrate`.

use super::*;

/// A small scenario in `mine`, and in `games.csv` twenty games of it with some changes.
fn desk_with_games(changes: &str) -> Desk {
    let desk = Desk::new();
    desk.text("new mine --system firestorm");
    desk.text(&format!("run mine -n 20 --out real{changes}"));
    let mut file = fs::File::create(desk.path("games.csv")).unwrap();
    CsvWriter::new(&mut file).finish(&mut desk.rows("real")).unwrap();
    desk
}

fn width(range: &Value) -> f64 {
    range["high"].as_f64().unwrap() - range["low"].as_f64().unwrap()
}

#[test]
fn the_rows_of_a_run_are_playtests_and_the_saved_file_is_one_to_include() {
    let desk = desk_with_games(" --set combat.dice=2");
    let line = "calibrate mine --playtests games.csv --save mine/calibrated.toml --out o";
    let found = desk.json(line);
    assert_eq!(
        [&found["agrees"], &found["games"][19]["line"], &found["warnings"]],
        [&json!(true), &json!(21), &json!([])]
    );
    assert!(
        width(&found["after"]) < 0.67 * width(&found["before"]),
        "{} {}",
        found["before"],
        found["after"]
    );
    assert_eq!(keys(&found["estimates"][0]), "path before after bearing change");
    assert_eq!(serde_json::from_str::<Value>(&desk.read("o/calibrate.json")).unwrap(), found);
    assert_eq!(desk.table("o/estimates.csv").height(), found["estimates"].as_array().unwrap().len());
    for chart in ["odds", "games", "figures", "estimates"] {
        assert!(desk.read("o/report.html").contains(&desk.read(&format!("o/charts/{chart}.svg"))), "{chart}");
    }

    let scenario = desk.read("mine/scenario.toml");
    desk.write(
        "mine/scenario.toml",
        &scenario.replacen("\"series/firestorm\"", "[\"series/firestorm\", \"calibrated.toml\"]", 1),
    );
    let shown = desk.json("show mine");
    let moved = found["estimates"]
        .as_array()
        .unwrap()
        .iter()
        .find(|shift| shift["after"]["low"].is_number())
        .unwrap();
    let value = &shown["values"][moved["path"].as_str().unwrap()];
    assert!(moved["bearing"] == "moved" && value["source"] == "estimated");
    assert_eq!(
        [&value["value"], &value["range"][0], &value["range"][1]].map(Value::as_f64),
        ["value", "low", "high"].map(|key| moved["after"][key].as_f64())
    );

    let saved = desk.read("mine/calibrated.toml");
    assert!(desk.text(line).contains("`games.csv` was set aside"));
    assert_eq!(desk.read("mine/calibrated.toml"), saved);
}

#[test]
fn games_of_another_scenario_are_called_a_misfit() {
    let desk = desk_with_games(" --policy invader=random");
    let text = desk.text("calibrate mine --playtests games.csv --draws 60");
    assert!(text.starts_with("The simulation does not fit the table") && text.contains("MISFIT"), "{text}");
}

#[test]
fn it_replaces_no_input_and_needs_some_evidence() {
    let desk = desk_with_games("");
    let games = desk.read("games.csv");
    for target in ["games.csv", "mine/scenario.toml"] {
        let error = desk.exits(&format!("calibrate mine --playtests games.csv --save {target} --force"), 2);
        assert!(error.contains("it is an input of this command"), "{error}");
    }
    assert_eq!(desk.read("games.csv"), games);
    assert!(
        desk.exits("calibrate mine --playtests games.csv --out o --save o/report.html", 2)
            .contains("something else there")
    );
    assert!(desk.exits("calibrate mine", 2).contains("--playtests"));
    assert!(desk.exits("calibrate mine --playtests games.csv -n 1M", 2).contains("from 4 to 5000 playouts"));
}

#[test]
fn the_documented_evidence_loads_and_its_text_stays_text() {
    let desk = Desk::new();
    let example = include_str!("../../docs/reference/evidence.md")
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    desk.write(
        "history.toml",
        &example.replace("British losses", "<script>x</script>").replace("About", "<b>About"),
    );
    let found = desk.json(&format!("calibrate {MICKS} --evidence history.toml --draws 20 -n 4 --out o"));
    assert_eq!(found["figures"][1]["name"], "steps lost by 6 Gordons, after 0900");
    assert_eq!(found["figures"][0]["situation"], "raging-storm/high-price (historical against historical)");
    let page = desk.read("o/report.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>x") && !page.contains("<b>About"));
}

#[test]
fn a_band_on_morale_adds_up_the_battalions_as_they_stood_after_its_turn() {
    let desk = Desk::new();
    let band = |turn| {
        format!(
            "{{ formations = ['I-11 Parachute', 'II-11 Parachute'], of = 'morale', turn = {turn}, is = 1 }}"
        )
    };
    let case = "[[case]]\nset = { 'formations.i_11.battalion_morale' = 6, 'morale.battalion.4' = 0, 'morale.battalion.6' = 0 }";
    desk.write("history.toml", &format!("format = 1\n{case}\nband = [{}, {}]", band(0), band(10)));
    let found = desk.json(&format!("calibrate {MICKS} --evidence history.toml --draws 20 -n 4 --out o"));
    let [start, end] = [0, 1].map(|at| &found["figures"][at]);
    assert_eq!(start["name"], "morale of I-11 Parachute, II-11 Parachute, after start");
    assert_eq!([&start["after"]["low"], &start["after"]["high"]], [7.0, 7.0]);
    // Each of the four hours mends a battalion by one at most, and the first surely mends a 6.
    assert!(end["after"]["low"].as_f64() >= Some(2.0) && end["after"]["high"].as_f64() <= Some(6.0), "{end}");
}
