//! Fitted players, as a user meets them.

use super::*;

fn cached(desk: &Desk) -> usize {
    let files = fs::read_dir(desk.1.path()).unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|ending| ending == "json")).count()
}

#[test]
fn a_built_in_scenario_plays_its_shipped_players_by_default_whatever_its_id() {
    let desk = Desk::new();
    let run = |more: &str| -> Value {
        let output =
            desk.exact_command(&format!("run {MICKS} -n 200 --out o --json{more}")).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let summary = run("");
    assert_eq!(summary["policies"], json!({ "german": "fitted", "british": "fitted" }));
    assert!(summary["range"]["players"]["low"].as_f64() < summary["score"]["low"].as_f64());
    assert!(summary["range"]["estimates"]["high"].is_number() && summary["holds"].is_boolean());
    assert_eq!(run(" --set id=mine")["fingerprint"], summary["fingerprint"]);
    assert!(run(" --variant naval-gunfire")["players"].is_object());
    assert_eq!(cached(&desk), 0);

    let by_best = run(" --fit none");
    assert_eq!(run(" --fit none --set id=mine")["fingerprint"], by_best["fingerprint"]);
    assert!(
        by_best["players"].is_null() && by_best["holds"].is_null() && by_best["range"]["estimates"].is_null()
    );
    assert_eq!(by_best["range"]["players"]["low"], by_best["score"]["low"]);
}

#[test]
fn the_first_two_lines_give_all_three_errors_and_what_would_settle_them() {
    let desk = Desk::with_template("firestorm");
    let text = desk.text("run s -n 2000 --fit quick --out o");
    let [headline, grounds, ..] = text.lines().collect::<Vec<_>>()[..] else { panic!() };
    let summary: Value = serde_json::from_str(&desk.read("o/summary.json")).unwrap();
    assert_eq!((&summary["verdict"], &summary["holds"]), (&json!("favours invader"), &json!(false)));
    assert!(headline.starts_with("Depends on the estimates, which allow "), "{text}");
    let greatest = summary["type_in_first"][0].as_str().unwrap();
    assert!(
        ["(dice ", "; players ", "does not hold", greatest].iter().all(|part| grounds.contains(part)),
        "{text}"
    );
    assert!(desk.read("o/report.html").contains(headline.split(':').next().unwrap()));

    let given = desk.json("run s -n 2000 --fit quick --set charts_given=true --out p");
    assert!(given["holds"].is_null() && given["fingerprint"] == summary["fingerprint"]);
}

#[test]
fn a_run_folder_keeps_its_players_for_a_machine_that_has_no_cache() {
    let desk = Desk::with_template("firestorm");
    let whole = desk.json("run s -n 600 --fit quick --out whole");
    let part = desk.json("run s -n 300 --fit quick --out o");
    let replay = desk.json("replay s --playout 7 --fit quick");
    fs::remove_dir_all(desk.1.path()).unwrap();
    fs::create_dir(desk.1.path()).unwrap();

    assert_eq!(without_timing(desk.json("report o")), without_timing(part.clone()));
    let repeated = desk.json("run o/inputs -n 300 --fit normal --out again");
    assert!(["fingerprint", "players", "range"].iter().all(|key| repeated[key] == part[key]));
    assert_eq!(desk.json("replay o/inputs --playout 7 --fit normal"), replay);
    assert!(replay["players"]["invader"].is_string());
    assert_eq!(without_timing(desk.json("run s -n 600 --fit quick --out o --resume")), without_timing(whole));
    assert_eq!(cached(&desk), 0);
}

#[test]
fn shards_that_start_together_share_one_fit_and_merge_into_the_whole_run() {
    let desk = Desk::with_template("firestorm");
    let shards =
        [1, 2].map(|shard| desk.start(&format!("run s -n 400 --fit quick --shard {shard}/2 --out s{shard}")));
    assert!(shards.into_iter().all(|shard| shard.wait_with_output().unwrap().status.success()));
    // The players, and their range over the estimates.
    assert_eq!(cached(&desk), 2);
    desk.text("merge s1 s2 --out merged");
    desk.text("run s -n 400 --fit quick --out whole");
    desk.assert_same("merged", "whole");
}

#[test]
fn saved_mixes_play_the_fit_and_serve_train_and_tournament() {
    let desk = Desk::with_template("firestorm");
    let fitted = desk.json("fit s --fit quick --save p -n 500");
    assert_eq!(keys(&fitted["players"]), "fit rounds playouts settled adapted interrupted gain mix");
    let saved = "--policy invader=p/invader.toml --policy garrison=p/garrison.toml";
    assert_eq!(desk.json(&format!("run s -n 500 --out o {saved}"))["score"], fitted["score"]);

    let train = |more: &str| desk.json(&format!("train s --side invader -n 2000 --save t.toml {more}"));
    let from_files = train(saved);
    let by_name = train("--fit quick --policy garrison=fitted");
    assert_eq!((&by_name["start"], &by_name["changes"]), (&json!("fitted"), &from_files["changes"]));

    let tournament = desk.json("tournament s -n 500 --fit quick --out t");
    assert_eq!(tournament["policies"]["invader"][0], "fitted");
    assert_eq!(tournament["cells"][0]["score"], fitted["score"]);

    desk.write("p/invader.toml", &desk.read("p/invader.toml").replacen("share = ", "share = 1", 1));
    assert!(desk.exits("fit s --fit quick --save p", 2).contains("edited since"));
    assert!(desk.exits("fit s --policy invader=best", 2).contains("both sides"));
}

#[test]
fn a_mix_and_its_choices_are_checked_like_any_policy() {
    let desk = Desk::with_template("tcs");
    let validate = |text: &str, code| {
        desk.write("p.toml", &format!("format = 1\ninclude = 'best'\n{text}"));
        desk.exits("validate s --policy blue=p.toml", code)
    };
    assert!(
        validate("mix.a.share = 1\nmix.b = { share = 2, attack.fire.thrift = 3 }", 0).contains("0 warnings")
    );
    assert!(validate("mix.a.attack.fire.thrift = 3", 2).contains("p.toml:3: mix.a: `share` is missing"));
    assert!(validate("mix.a.share = 0", 2).contains("p.toml:3: mix.a.share: 0 is outside"));
    assert!(validate("mix.a = { share = 1, attack.fire.thrif = 3 }", 2).contains("did you mean `thrift`"));
    let hidden = "attack.fire.thrift = 1\nmix.a = { share = 1, attack.fire.thrift = 3 }";
    assert!(validate(hidden, 0).contains("has no effect"));
    assert!(validate("choices.blue.aim.mill = 101", 2).contains("101 is outside -100 to 100"));
    assert!(validate("choices.blue.aim.mil = 50", 0).contains("did you mean `aim.mill`"));
}

#[test]
fn a_comparison_leads_with_each_variant_and_its_answer() {
    let desk = Desk::new();
    let text = desk.text("compare raging-storm/high-price --arm naval-gunfire -n 60 --fit normal --out o");
    let first = text.lines().next().unwrap();
    assert!(first.starts_with("Naval gunfire") && first.contains("cannot show"), "{text}");
    let text = desk.text("compare overlord/battle --arm attacker.modifier=-2 -n 2000 --out o");
    assert!(text.starts_with("attacker.modifier=-2 favours the Defender side, by "), "{text}");
}

#[test]
#[cfg(unix)]
fn a_run_that_is_stopped_in_its_fit_leaves_a_report_and_resumes_with_the_whole_fit() {
    let desk = Desk::with_template("tide-of-iron");
    let child = desk.start("run s -n 100 --fit quick --out o --json");
    wait_until(|| cached(&desk) > 0);
    let part = interrupted(child);
    assert_eq!((&part["players"]["interrupted"], &part["stopped"]), (&json!(true), &json!("interrupt")));
    assert!(desk.read("o/report.html").contains("the fit was interrupted"));

    let resumed = desk.json("run s -n 100 --fit quick --out o --resume");
    assert_eq!((&resumed["players"]["interrupted"], &resumed["playouts"]), (&json!(false), &json!(100)));
}
