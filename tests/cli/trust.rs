//! `tournament`, `train` and `sensitivity`.

use super::*;

const SECTOR: &str = "overlord/us-sector";
/// It never attacks with anything that costs supply, and lands nothing.
const SPOILED: &str = "format = 1\ninclude = \"best\"\n[allied]\nsupply = { price = 70, saving = 120, land_infantry_above = 15 }\n\
    battle = { own_unit = 150, enemy_unit = 0 }\ncuts = { unit = 0, sector = 0 }\nground = { early_town = 0 }\n";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

#[test]
fn each_cell_of_a_tournament_is_the_run_that_it_names() {
    let desk = Desk::new();
    desk.write("=mine.toml", SPOILED);
    let played = desk.json(&format!("tournament {SECTOR} --policy allied==mine.toml --policy german=BEST --arm pointe-du-hoc -n 300 --out o"));
    assert_eq!(
        played["policies"]["allied"],
        json!(["best", "aggressive", "cautious", "historical", "random", "=mine.toml"])
    );
    let run = desk.json(&format!("run {SECTOR} --policy allied==mine.toml --policy german=cautious -n 300"));
    assert_eq!(played["cells"][27]["fingerprint"], run["fingerprint"]);
    assert_eq!(numbers(&desk.table("o/cells.csv"), "score")[27], number(&run["score"]["value"]));
    let [score, low, high] = [
        &played["equilibrium"]["value"],
        &played["competent_range"]["low"],
        &played["competent_range"]["high"],
    ]
    .map(number);
    assert!(low <= score && score <= high && high <= number(&played["full_range"]["high"]));
    assert_eq!(
        [&played["verdict"], &played["standings"]["german"][4]["competent"]],
        [&json!("favours german"), &json!(false)]
    );
    let compared = desk.json(&format!("compare {SECTOR} --arm pointe-du-hoc -n 300"));
    assert_eq!(played["cells"][0]["arms"]["pointe-du-hoc"]["score"], compared["arms"][0]["delta"]["score"]);
    assert!(
        desk.read("o/report.html").contains(&desk.read("o/charts/matrix.svg"))
            && desk.read("o/cells.csv").contains("'=mine")
    );
}

#[test]
fn train_wins_back_most_of_what_spoiled_weights_lost() {
    let desk = Desk::new();
    desk.write("spoiled.toml", SPOILED);
    desk.text(&format!("train {SECTOR} --side allied --policy allied=spoiled.toml --policy german=best -n 40k --save mended.toml"));
    let [best, spoiled, mended] = ["best", "spoiled.toml", "mended.toml"].map(|policy| {
        number(&desk.json(&format!("run {SECTOR} --policy allied={policy} -n 3000"))["vp"]["mean"])
    });
    assert!(best - spoiled > 30.0 && mended - spoiled > 0.75 * (best - spoiled), "{best} {spoiled} {mended}");
}

#[test]
fn training_follows_from_its_seed_and_changes_only_what_it_is_given() {
    let desk = Desk::new();
    desk.write("spoiled.toml", SPOILED);
    let train = |more: &str| {
        let trained = desk.json(&format!("train {SECTOR} --side allied --policy allied=spoiled.toml --only cuts --only price -n 3000 --save p.toml {more}"));
        (trained, desk.read("p.toml"))
    };
    let (trained, file) = train("--threads 1");
    assert!(train("--threads 3") == (trained.clone(), file.clone()) && train("--seed 2").1 != file);
    assert!(
        trained["weights"] == 5
            && number(&trained["playouts"]) <= 3000.0
            && keys(&trained["gain"]) == "value low high"
    );
    let shares: Vec<f64> = trained["opponents"]
        .as_array()
        .unwrap()
        .iter()
        .map(|matchup| 6.0 * number(&matchup["share"]))
        .collect();
    assert_eq!(shares, [3.0, 1.0, 1.0, 1.0]);
    for (arguments, words) in [
        ("--save spoiled.toml", "did not write what is there"),
        ("--save p.toml --policy allied=random", "no weights to train"),
        ("--save p.toml --only cutz", "unknown weight"),
        ("--save p.toml -n 10", "at least 560 playouts"),
    ] {
        assert!(
            desk.exits(&format!("train {SECTOR} --side allied {arguments}"), 2).contains(words),
            "{arguments}"
        );
    }
    assert_eq!(desk.read("spoiled.toml"), SPOILED);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_saves_the_best_policy_so_far() {
    let desk = Desk::new();
    let line = format!("train {SECTOR} --side german -n 1e9 --save p.toml --json");
    let mut child = desk.command(&line).stdout(Stdio::piped()).spawn().unwrap();
    // SIGINT is the second bit of the signals that it catches.
    let catches = |status: String| {
        status
            .lines()
            .filter_map(|line| u64::from_str_radix(line.strip_prefix("SigCgt:")?.trim(), 16).ok())
            .any(|bits| bits & 2 != 0)
    };
    while !fs::read_to_string(format!("/proc/{}/status", child.id())).is_ok_and(catches)
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    let trained = interrupted(child);
    assert_eq!([&trained["stopped"], &trained["gain"]], [&json!("interrupt"), &Value::Null]);
    desk.text(&format!("run {SECTOR} --policy german=p.toml -n 5"));
}

#[test]
fn figures_for_one_scenario_lie_over_their_own_file_and_under_one_that_includes_it() {
    let desk = Desk::new();
    desk.write("a.toml", "format = 1\ninclude = \"best\"\nallied.cuts = { unit = 1, town = 2 }\nfor.overlord.allied.cuts = { unit = 3, town = 4 }\nfor.other.allied.cuts.town = 5");
    desk.write("b.toml", "format = 1\ninclude = \"a.toml\"\nallied.cuts.unit = 6");
    for (more, unit, town) in [
        ("a.toml", 3, 4),
        ("b.toml", 6, 4),
        ("a.toml --set id=mine", 1, 2),
        ("a.toml --set id=overlord/other", 3, 5),
    ] {
        desk.text(&format!("run {SECTOR} -n 1 --out o --policy allied={more}"));
        assert!(
            desk.read("o/inputs/first-policy.toml")
                .contains(&format!("allied.cuts.unit = {unit}\nallied.cuts.town = {town}\n")),
            "{more}"
        );
    }
}

/// One die against one, so a lead of `m` wins `1, 3, 6, 10, 15, 21, 26, 30, 33, 35` times in 36 from -4 to 5.
const DUEL: &str = "format = 1\ninclude = \"overlord/battle\"\nsource = \"estimated\"\ncombat.dice = 1\nrulings.ties_to_attacker = false\n\
    attacker = { units = \"infantry\", modifier = { value = 3, range = [-2, 5] } }\n\
    defender = { units = \"infantry\", modifier = { value = 0, range = [0, 1] } }\n\
    [variants.uphill]\nestimate = \"attacker\"\npatch.attacker.modifier = 1\n";

#[test]
fn sensitivity_finds_the_exact_odds_at_each_end_and_the_estimate_that_overturns_them() {
    let desk = Desk::new();
    desk.write("duel.toml", DUEL);
    let study = desk.json("sensitivity duel.toml -n 8000 --draws 100 --out o");
    assert_eq!(study["type_in_first"], json!(["attacker.modifier", "attacker", "defender.modifier"]));
    for (at, setting, value, wins) in
        [(0, 0, "-2", 6.0), (0, 1, "5", 35.0), (1, 0, "uphill", 21.0), (2, 0, "1", 26.0)]
    {
        let found = &study["estimates"][at]["settings"][setting];
        assert!(
            found["value"] == value && (number(&found["score"]["value"]) - wins / 36.0).abs() < 0.01,
            "{found}"
        );
    }
    assert_eq!(
        [
            &study["estimates"][0]["overturns"],
            &study["estimates"][2]["overturns"],
            &study["holds_singly"],
            &study["together"]["holds"]
        ],
        [true, false, false, false]
    );
    let [low, high] = ["low", "high"].map(|end| 36.0 * number(&study["together"]["score"][end]));
    assert!((2.5..10.5).contains(&low) && (32.5..35.5).contains(&high), "{low} {high}");
    assert_eq!(study["inert"], json!(["rulings.cruiser_takes_slot"]));
    assert!(
        ["tornado", "together"]
            .iter()
            .all(|chart| desk.read("o/report.html").contains(&desk.read(&format!("o/charts/{chart}.svg"))))
    );
    let typed = "sensitivity duel.toml --set attacker.modifier=3 --set defender.modifier=0 --variant uphill";
    let settled = desk.json(&format!("{typed} -n 2000 --draws 20"));
    assert_eq!([&settled["holds_singly"], &settled["together"]["holds"]], [true, true]);
    assert!(
        desk.exits(&format!("{typed} --set rulings.cruiser_takes_slot=true"), 2).contains("nothing to vary")
    );
}

#[test]
fn every_other_guess_at_a_map_plays_cleanly_and_is_no_optional_rule() {
    let desk = Desk::new();
    let listed = desk.json("list");
    for scenario in ["raging-storm/high-price", "overlord/campaign", market_garden::SCENARIO, uman::SCENARIO]
    {
        let entry = listed["scenarios"].as_array().unwrap().iter().find(|entry| entry["name"] == scenario);
        let names = entry.unwrap()["guesses"].as_array().unwrap();
        assert!(names.len() >= 2, "{scenario}");
        let arms: String = names.iter().map(|name| format!(" --arm {}", name.as_str().unwrap())).collect();
        let compared = desk.json(&format!("compare {scenario}{arms} -n 3 --seed 2 --audit"));
        for arm in compared["arms"].as_array().unwrap() {
            assert!(
                arm["summary"]["fingerprint"] != compared["base"]["fingerprint"]
                    && arm["summary"]["warnings"] == json!([]),
                "{}",
                arm["summary"]["warnings"]
            );
        }
    }
    assert!(!desk.text("list").contains("fewer-roads"));
}
