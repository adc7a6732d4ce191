//! `replay --html`: the data of the page against the game, and the page in a browser.

use super::browser::DESK;
use super::*;
use std::collections::HashMap;

const CAMPAIGN: &str = "raging-storm/high-price";

impl Desk {
    /// Writes `page.html`, and gives its data.
    fn page(&self, arguments: &str) -> Value {
        self.text(&format!("replay {arguments} --chance-playouts 3 --html page.html"));
        self.data("page.html")
    }

    fn data(&self, name: &str) -> Value {
        let page = self.read(name);
        let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
        serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
    }
}

#[test]
fn a_page_ends_in_the_playouts_own_result_and_its_counters_follow_the_log() {
    let desk = Desk::new();
    for scenario in [
        MICKS,
        CAMPAIGN,
        "overlord/campaign",
        market_garden::SCENARIO,
        uman::SCENARIO,
        lightning_war::PREPARED,
        ancients::SCENARIO,
    ] {
        let page = desk.page(&format!("{scenario} --playout 5"));
        let outcome = desk.json(&format!("replay {scenario} --playout 5"))["outcome"].take();
        assert!(desk.read("page.html").len() < 5_000_000 && !desk.read("page.html").contains("http"));
        let mut table = HashMap::new();
        let mut changes = items(&page["changes"]).to_vec();
        changes.sort_by_key(|change| change[0].as_u64());
        let mut changes = changes.iter().peekable();
        let mut moves = 0;
        for (at, event) in items(&page["events"]).iter().enumerate() {
            while let Some(change) = changes.next_if(|change| change[0] == at) {
                table.insert((change[1].as_str().unwrap(), change[2].as_u64().unwrap()), &change[3]);
            }
            for piece in items(&event[6]).iter().filter(|_| event[5] == "move" && items(&event[7]).len() > 1)
            {
                assert_eq!(Some(table[&("p", piece.as_u64().unwrap())]), items(&event[7]).last(), "{event}");
                moves += 1;
            }
        }
        let held = outcome
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, held)| key.starts_with("objective_") && **held == true);
        assert_eq!(
            table.iter().filter(|((part, _), held)| *part == "o" && ***held == true).count(),
            held.count()
        );
        assert!(moves > 30 && *table.get(&("v", 0)).unwrap_or(&&json!(0)) == &outcome["vp"]);
    }
}

#[test]
fn every_heuristic_order_has_its_reason_and_a_random_one_none() {
    let desk = Desk::new();
    for (scenario, side, kinds) in [
        (MICKS, "british", &["fire", "assault", "call", "sheet_drawn"][..]),
        ("overlord/campaign", "german", &["arrow", "roll", "move"]),
        (market_garden::SCENARIO, "german", &["op_fire", "barrage", "special", "card"]),
        (uman::SCENARIO, "soviet", &["move", "fire", "deploy", "rally"]),
        (lightning_war::PREPARED, "defender", &["call", "send"]),
        (ancients::SCENARIO, "top", &["card"]),
    ] {
        let events =
            desk.json(&format!("replay {scenario} --playout 0 --policy {side}=random"))["events"].take();
        let orders: Vec<&Value> = items(&events)
            .iter()
            .filter(|event| kinds.contains(&event["kind"].as_str().unwrap()) && event["turn"] != 0)
            .collect();
        assert!(orders.len() > 15);
        orders
            .iter()
            .for_each(|order| assert_eq!(order["reason"].is_null(), order["side"] == side, "{order}"));
    }
    assert!(desk.text(&format!("replay {MICKS} --playout 0 --reasons")).contains("  (Target 1 of "));
}

#[test]
fn a_run_links_its_three_games_and_a_page_overwrites_only_a_page() {
    let desk = Desk::new();
    let summary = desk.json("run overlord/us-sector -n 40 --out o");
    for (name, vp) in [("worst", "min"), ("median", "p50"), ("best", "max")] {
        let caption = format!("the {name} of its run for the Allied side.");
        let page = desk.read(&format!("o/replays/{name}.html"));
        assert!(
            page.contains(&caption)
                && page.contains("href=\"../report.html\"")
                && page.contains("side won: ")
        );
        assert!(desk.read("o/report.html").contains(&format!("href=\"replays/{name}.html\"")));
        assert!(
            desk.read(&format!("o/replays/{name}.html"))
                .contains(&format!("\"Allied lead: {}\"", summary["vp"][vp]))
        );
    }
    desk.text("replay overlord/battle --playout 0 --chance-playouts 0 --html o/replays/mine.html");
    desk.text("replay overlord/battle --playout 1 --html o/replays/mine.html");
    assert!(
        desk.exits("replay overlord/battle --playout 0 --html o/report.html", 2)
            .contains("did not write what is there")
    );
}

#[test]
fn the_chance_at_each_turn_is_that_of_a_batch_from_its_position_and_ends_in_the_result() {
    let desk = Desk::new();
    desk.text("new s --system firestorm");
    desk.text("replay s --playout 2 --chance-playouts 2000 --html page.html");
    let all = desk.data("page.html")["chances"]["points"].take();
    let points: Value =
        items(&all).iter().filter(|point| point[0].as_f64().unwrap().fract() == 0.0).cloned().collect();
    for turn in 0..3 {
        let score =
            desk.json(&format!("run s --from-playout 2 --at-turn {turn} -n 2000 --no-rows"))["score"].take();
        assert_eq!(points[turn][0], turn as f64);
        assert!(
            (points[turn][1].as_f64().unwrap() - 100.0 * score["value"].as_f64().unwrap()).abs() < 6.0,
            "{points}"
        );
    }
    let winner = desk.json("replay s --playout 2")["outcome"]["winner"].take();
    let result =
        50.0 * ["garrison", "draw", "invader"].iter().position(|side| winner == *side).unwrap() as f64;
    assert_eq!(points[3], json!([3.0, result, result, result]));

    for (playouts, is_played) in [(100, false), (50_000, true)] {
        desk.text(&format!("run s -n {playouts} --no-rows --out o"));
        let chances = desk.data("o/replays/median.html")["chances"].take();
        assert!(
            chances["playouts"].is_u64() == is_played && items(&chances["points"]).len() >= 4,
            "{chances}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_keys_slider_zoom_and_pointer_work_and_names_stay_text() {
    let desk = Desk::new();
    let name = "</script><img/src/onerror=alert(1)><!--";
    for (scenario, side) in [
        (CAMPAIGN, "german"),
        ("overlord/campaign", "allied"),
        (market_garden::SCENARIO, "allied"),
        (uman::SCENARIO, "soviet"),
        (lightning_war::PREPARED, "attacker"),
        (ancients::SCENARIO, "top"),
        ("overlord/battle", "attacker"),
    ] {
        let arguments = format!("{scenario} --playout 1 --set sides.{side}.name={name}");
        let page = desk.page(&arguments);
        let outcome = desk.json(&format!("replay {arguments}"))["outcome"].take();
        let found = desk.browse(&["page.html".into()], DESK, include_str!("watch.js")).remove(0);
        assert_eq!(found["images"], 0, "{found}");
        assert_eq!(found["end"]["score"], format!("{}: {}", page["total"].as_str().unwrap(), outcome["vp"]));
        assert_eq!(
            [&found["end"]["turn"], &found["home"]["turn"]],
            [&outcome["turns"], &page["events"][0][0]]
        );
        if scenario == "overlord/battle" {
            continue;
        }
        assert_eq!([&found["opening"]["turn"], &found["down"]["turn"], &found["slid"]["turn"]], [0, 1, 3]);
        for faults in ["misnamed", "unnamed", "unkeyed"] {
            assert_eq!(found[faults], json!([]), "{scenario}: {faults}");
        }
        assert!(found["pointedAt"].as_u64() > Some(8) && found["stale"] == 0, "{scenario}: {found}");
        assert!(
            found["keptKeys"] == json!([true, true, true]) && found["returned"] == found["slid"],
            "{found}"
        );
        let track = &found["track"];
        assert!(
            track["ticks"].as_u64() > Some(3) && track["marks"] == track["buttons"],
            "{scenario}: {track}"
        );
        assert_eq!(track["marks"], items(&page["chances"]["turning"]).len());
        // Uman opens with six sentries and six jump-off points.
        let counters = found["opening"]["counters"].as_u64().unwrap();
        assert!(if scenario == uman::SCENARIO { counters == 12 } else { counters > 20 }, "{found}");
        // Its turns end by the dice, and the third of this playout is over in one quiet phase.
        let (busy, least) = match scenario {
            uman::SCENARIO => (&found["end"], 10),
            // A turn is one card, which has the only reason.
            ancients::SCENARIO => (&found["slid"], 0),
            _ => (&found["slid"], 20),
        };
        assert!(busy["gestures"].as_u64() > Some(least), "{scenario}: {found}");
        assert!(found["right"] != found["down"] && found["left"] == found["down"], "{found}");
        assert!(found["zoomed"].as_f64() < Some(0.8) && found["fitted"] == 1, "{scenario}: {found}");
        // In Lightning War only the guns take orders, and this playout's first calls are in turn 2.
        let (ordered, least) =
            if scenario == lightning_war::PREPARED { (&found["right"], 2) } else { (busy, least.min(5)) };
        assert!(ordered["reasons"].as_u64() > Some(least), "{scenario}: {found}");
        assert!(
            found["played"]["line"] != found["home"]["line"] && found["paused"] == found["played"],
            "{found}"
        );
    }
}
