//! The reasons that a run gives, and the tables behind them.

use super::*;

const FOR_VP: &str =
    "victory.lost = { from = -99, winner = 'red' }\nvictory.won = { from = 1, winner = 'blue' }";
const BY_VP: &str = "objectives.bridge.vp = 1\nvictory.blue_minor.from = 0\nvictory.blue_major.from = 1";
const BAND: &str = "scoring.losses.blue = { side = 'blue', vp = { 1 = -1 } }";

/// A template with some more lines, and the first reason of its run.
fn first_reason(system: &str, lines: &str) -> String {
    let desk = Desk::new();
    desk.text(&format!("new s --system {system}"));
    desk.write("planted.toml", &format!("format = 1\ninclude = 's'\n{lines}\n"));
    let reasons = desk.json("run planted.toml -n 200 --no-rows")["reasons"].take();
    assert!((3..=5).contains(&items(&reasons).len()), "{reasons}");
    reasons[0].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_named_first(cases: &[(&str, &str, &str)]) {
    let wrong = |&(system, lines, words): &(&str, &str, &str)| {
        Some(format!("{system}: {}", first_reason(system, lines))).filter(|reason| !reason.contains(words))
    };
    assert_eq!(cases.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

/// Chain of Command has no times of arrival.
#[test]
fn a_force_that_cannot_arrive_in_time_is_named_first() {
    assert_named_first(&[
        ("tcs", "forces.tanks = { arrives = '1020', units.tank = 4 }", "force “Tanks”"),
        ("firestorm", "formations.island_command.units.marines = { turn = 3, at = 'north_jetty' }", "turn 3"),
        ("tide-of-iron", "forces.tanks.round = 6", "force “Tanks”"),
        ("lightning-war", "forces.support.starts = 18", "force “Support”"),
    ]);
}

#[test]
fn a_force_that_leaves_at_once_is_not_called_late() {
    let desk = Desk::with_template("tide-of-iron");
    let lines = "forces.convoy = { side = 'blue', units = ['3 gmc at 01.01'] }\nmap.zones.rear.hexes = ['01.01']\n\
                 scoring.exits.rear = { side = 'blue', zone = 'rear', each = 1 }\nmovement.stack_vehicles = 3";
    desk.write("planted.toml", &format!("format = 1\ninclude = 's'\n{lines}\n"));
    let reasons = desk.json("run planted.toml -n 200 --out o")["reasons"].to_string();
    assert!(
        numbers(&desk.table("o/units.csv"), "turns").contains(&1.0) && !reasons.contains("late"),
        "{reasons}"
    );
}

#[test]
fn an_objective_out_of_reach_is_named_first() {
    let island = "sectors.rock = { zone = 'island', terrain = 'hills', at = [9, 7] }";
    assert_named_first(&[
        ("tcs", "map.rows = 90\nobjectives.tower = { name = 'Tower', hexes = ['01.90'], vp = 2 }", "Tower"),
        ("firestorm", &format!("{island}\nobjectives.rock = 200"), "Rock is out of the Invader"),
        (
            "tide-of-iron",
            "objectives.tower.hex = '12.14'\nturns.rounds = 4\nvictory.blue_minor.hold = ['tower']",
            "Tower",
        ),
        (
            "chain-of-command",
            &format!("objectives.farmhouse = {{ at = [1, 47], vp = 1 }}\nlimits.phases = 10\n{FOR_VP}"),
            "Farmhouse is out",
        ),
        (
            "lightning-war",
            "objectives.tower = { at = [20, 1180], vp = 1 }\nvictory.blue_victory.from = 2",
            "Tower is out",
        ),
    ]);
}

#[test]
fn a_band_that_is_always_met_is_named_first() {
    let garrison = "scoring.losses.red = { side = 'garrison', vp = { 1 = 30 } }";
    assert_named_first(&[
        ("tcs", BAND, "Losses of Blue” never vary"),
        ("firestorm", &format!("{garrison}\nbattles.plus = 12"), "vary: they add 30"),
        (
            "chain-of-command",
            &format!("{BAND}\nobjectives.farmhouse.vp = 1\nlimits.phases = 60\n{FOR_VP}"),
            "vary: they add -1",
        ),
        ("tide-of-iron", &format!("{BAND}\n{BY_VP}"), "never vary: they add -1"),
        ("lightning-war", BAND, "never vary: they add -1"),
    ]);
}

#[test]
fn in_every_system_the_tables_agree_with_the_summary_and_the_page_opens_with_the_answer() {
    let desk = Desk::new();
    for system in SYSTEMS {
        desk.text(&format!("new {system} --system {system}"));
        let summary = desk.json(&format!("run {system} -n 300 --out o"));
        let figure = |value: &Value| value.as_f64().unwrap();
        let lost: f64 =
            summary["steps_lost"].as_object().unwrap().values().map(|lost| figure(&lost["mean"])).sum();
        let units = desk.table("o/units.csv");
        let total = |column| numbers(&units, column).iter().sum::<f64>();
        assert!((total("steps_lost") - lost).abs() < 1e-6, "{system}");
        assert!(lost / 2.0 < total("steps_inflicted") && total("steps_inflicted") <= lost + 1e-6, "{system}");
        assert!(
            total("shots") > 0.0
                && total("idle_turns") < total("turns")
                && total("survival") < total("entered")
        );

        // Chances that are honest average to the score after every turn, and end as the results.
        let chances = desk.table("o/chances.csv");
        let score = figure(&summary["score"]["value"]);
        assert!(
            numbers(&chances, "mean").iter().all(|mean| (mean - score).abs() < 0.03),
            "{system}: {chances}"
        );
        assert_eq!(numbers(&chances, "mean_in_wins").last(), Some(&1.0));
        let closeness: Vec<f64> =
            numbers(&desk.table("o/factors.csv"), "correlation").iter().map(|r| r.abs()).collect();
        assert!(closeness[0] > 0.4 && closeness.is_sorted_by(|a, b| a >= b), "{system}: {closeness:?}");
        let open = figure(&summary["suspense"]["open_late"]["rate"]);
        assert!(summary["suspense"]["games"] == 300 && 0.0 < open && open < 1.0, "{system}: {open}");

        let page = desk.read("o/report.html");
        let places =
            ["class=\"verdict\"", "How it is won", "Why it comes out so", "Who wins", "need not be a cause"];
        assert!(places.map(|words| page.find(words).unwrap()).is_sorted(), "{system}");
    }
}

#[test]
fn a_code_has_rates_and_no_mean_and_warnings_follow_the_answer() {
    let desk = Desk::new();
    desk.text(&format!("run {} -n 40 --out u", uman::SCENARIO));
    let layout = serde_json::from_str::<Value>(&desk.read("u/tally.json")).unwrap()["layout"].take();
    let coded: Vec<&Value> =
        items(&layout["glosses"]).iter().filter(|gloss| gloss["codes"] != json!([])).collect();
    assert!(!coded.is_empty());
    for title in coded.iter().map(|gloss| gloss["title"].as_str().unwrap()) {
        let page = desk.read("u/report.html");
        assert!(
            page.contains(&format!("<th>{title}</th><th>Rate</th>"))
                && !page.contains(&format!("<td>{title}</td>"))
        );
    }
    desk.text("run overlord/battle --set attacker.modifier=9 -n 400 --out b");
    let page = desk.read("b/report.html");
    assert!(page.find("</ol>").unwrap() < page.find("Warning: ").unwrap());
}
