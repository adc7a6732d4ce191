//! Every kind of page, on a screen 390 pixels across.

use super::browser::PHONE;
use super::*;

const SCENARIOS: [&str; 6] = [
    MICKS,
    "overlord/campaign",
    market_garden::SCENARIO,
    uman::SCENARIO,
    lightning_war::PREPARED,
    ancients::SCENARIO,
];

#[track_caller]
fn assert_reads(page: &str, flaws: &Value) {
    assert!(flaws["texts"].as_u64() > Some(15), "{page}: {flaws}");
    for kind in ["small", "cut", "raw"] {
        assert_eq!(flaws[kind], json!([]), "{page} has text that is {kind}");
    }
    assert_eq!(flaws["overflow"], 0, "{page}");
}

#[test]
#[ignore = "needs Chromium"]
fn no_text_of_a_report_is_small_cut_off_or_raw() {
    let desk = Desk::new();
    desk.text("new s --system lightning-war");
    desk.write("games.csv", "winner,steps_lost_blue\nblue,30\nred,41\nred,52\n");
    let runs =
        SCENARIOS.into_iter().chain(["overlord/battle"]).map(|scenario| format!("run {scenario} -n 120"));
    let studies = [
        "compare s -n 60 --arm phosphorus --arm attacker.guns.field.ammunition=9 --factorial",
        "sweep s -n 30 --vary turns=12,16,20",
        "sweep s -n 30 --vary turns=12,16,20 --vary attacker.guns.field.ammunition=1,9",
        "tune s -n 30 --vary turns=8..20",
        "advise s -n 60 --set turns=8",
        "tournament s -n 20",
        "sensitivity s -n 10",
        "calibrate s -n 4 --playtests games.csv",
    ];
    let lines: Vec<String> = runs.chain(studies.map(String::from)).collect();
    let page = |(at, line): (usize, &String)| {
        desk.text(&format!("{line} --out o{at}"));
        format!("o{at}/report.html")
    };
    let pages: Vec<String> = lines.iter().enumerate().map(page).collect();
    for (line, flaws) in lines.iter().zip(desk.browse(&pages, PHONE, "return flaws();")) {
        assert_reads(line, &flaws);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_replay_a_tap_names_and_follows_a_counter_and_a_pinch_zooms() {
    let desk = Desk::new();
    let page = |(at, scenario): (usize, &&str)| {
        desk.text(&format!("replay {scenario} --playout 1 --chance-playouts 4 --html {at}.html"));
        format!("{at}.html#turn=2")
    };
    let pages: Vec<String> = SCENARIOS.iter().enumerate().map(page).collect();
    for (scenario, found) in SCENARIOS.iter().zip(desk.browse(&pages, PHONE, include_str!("phone.js"))) {
        let figure = |key: &str| found[key].as_f64().unwrap();
        assert!(figure("tapped") >= 5.0 && found["misnamed"] == json!([]), "{scenario}: {found}");
        assert!((figure("pinched") - 1.0 / 3.0).abs() < 0.01, "{scenario}: {found}");
        assert!(found["lost"] == 0 && found["isInAddress"] == true, "{scenario}: {found}");
        assert!(
            figure("path") > 1.0 && 0.0 < figure("lines") && figure("lines") < 0.35,
            "{scenario}: {found}"
        );
        assert_reads(scenario, &found["flaws"]);
    }
}
