//! `run`, `replay`, `show` and `list`.

use super::*;

#[test]
fn a_run_prints_the_verdict_first_and_writes_a_new_folder_each_time() {
    let desk = Desk::new();
    let text = desk.text(&format!("run {MICKS} -n 300 --policy german=random"));
    assert!(text.starts_with("Favours the British side: The Fighting Micks\n"), "{text}");
    assert!(
        text.contains("Policies     German random, British best")
            && text.contains("Estimates    ")
            && !text.contains('\x1b')
    );
    let manifest: Value =
        serde_json::from_str(&desk.read("reports/runs/fighting-micks-1/manifest.json")).unwrap();
    let files = manifest["files"].as_array().unwrap();
    for name in [
        "summary.json",
        "playouts.parquet",
        "vp.csv",
        "losses.csv",
        "objectives.csv",
        "timeline.csv",
        "charts/map.svg",
        "report.html",
    ] {
        assert!(
            files.contains(&json!(name)) && desk.path("reports/runs/fighting-micks-1").join(name).is_file(),
            "{name}"
        );
    }
    let page = desk.read("reports/runs/fighting-micks-1/report.html").replace("&#x2f;", "/");
    assert_eq!((page.matches("<figure").count(), page.matches("sandtable replay").count()), (9, 3));
    assert!(
        page.contains(&format!("sandtable run {MICKS} --fit none --policy german=random --seed 1 -n 300"))
            && !page.contains("src=")
    );
    assert!(desk.text(&format!("run {MICKS} -n 1")).contains("fighting-micks-2"));
}

#[test]
fn the_summary_has_its_promised_keys_and_is_the_same_at_1_2_and_5_threads() {
    let desk = Desk::new();
    let [one, two, five] = [1, 2, 5]
        .map(|threads| desk.json(&format!("run {MICKS} -n 1100 --threads {threads} --out t{threads}")));
    assert_eq!(
        keys(&one),
        "format version scenario input_hash variants set policies seed playouts stopped fingerprint outcomes unfinished levels score \
         objectives rules vp steps_lost metrics refused_orders players range verdict holds reasons suspense type_in_first band playouts_to_settle handicap estimated_inputs warnings timing"
    );
    assert_eq!(
        ["/outcomes", "/outcomes/draw", "/score", "/vp", "/timing"]
            .map(|path| keys(one.pointer(path).unwrap())),
        [
            "german british draw",
            "count rate low high",
            "value low high",
            "mean low high sd min p05 p50 p95 max",
            "wall_seconds cpu_seconds threads"
        ]
    );
    assert_eq!(serde_json::from_str::<Value>(&desk.read("t5/summary.json")).unwrap(), five);
    for (other, folder) in [(two, "t2"), (five, "t5")] {
        assert_eq!(without_timing(other), without_timing(one.clone()));
        assert!(desk.rows(folder).equals(&desk.rows("t1")));
        assert_eq!(desk.read(&format!("{folder}/report.html")), desk.read("t1/report.html"));
    }
    assert_ne!(
        desk.json(&format!("run {MICKS} -n 1100 --seed 2 --out s2"))["fingerprint"],
        one["fingerprint"]
    );
}

#[test]
fn a_replay_is_its_row_and_the_tables_add_up_to_the_rows() {
    let desk = Desk::new();
    let summary = desk.json(&format!("run {MICKS} -n 600 --seed 9 --out run"));
    let rows = desk.rows("run");
    for playout in [0, 249, 250, 599] {
        let replay = desk.json(&format!("replay {MICKS} --seed 9 --playout {playout}"));
        let names: Vec<&str> = rows.get_column_names().into_iter().map(|name| name.as_str()).collect();
        assert_eq!(keys(&replay["outcome"]), names.join(" "));
        for column in rows.columns() {
            assert_eq!(
                column.get(playout).unwrap().to_string(),
                replay["outcome"][column.name().as_str()].to_string()
            );
        }
        let losses = replay["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["kind"] == "loss" && event["side"] == "british");
        assert_eq!(
            json!(losses.map(|event| event["steps"].as_u64().unwrap()).sum::<u64>()),
            replay["outcome"]["steps_lost_british"]
        );
    }
    let mean = |column| numbers(&rows, column).iter().sum::<f64>() / 600.0;
    let close = |a: f64, b: f64| assert!((a - b).abs() < 1e-9, "{a} is not {b}");
    let lost = mean("steps_lost_german") + mean("steps_lost_british");
    close(summary["vp"]["mean"].as_f64().unwrap(), mean("vp"));
    close(numbers(&desk.table("run/losses.csv"), "mean").iter().sum(), lost);
    close(numbers(&desk.table("run/losses.csv"), "traced_mean").iter().sum(), lost);
    close(numbers(&desk.table("run/objectives.csv"), "rate")[2], mean("objective_b28_31"));
    close(
        numbers(&desk.table("run/vp.csv"), "rate")[3],
        summary["outcomes"]["german"]["rate"].as_f64().unwrap(),
    );
    close(numbers(&desk.table("run/timeline.csv"), "mean").iter().rev().take(5).sum(), lost + mean("vp"));
}

#[test]
fn the_inputs_that_a_run_keeps_play_the_same_games() {
    let desk = Desk::new();
    let first =
        desk.json(&format!("run {MICKS} -n 50 --set clock.turns=4 --policy german=historical --out a"));
    let again = desk.json("run a/inputs --policy german=a/inputs/first-policy.toml --policy british=a/inputs/second-policy.toml -n 50 --out b");
    for key in ["fingerprint", "input_hash", "estimated_inputs"] {
        assert_eq!(first[key], again[key]);
    }
}

#[test]
fn list_and_show_name_what_there_is_and_where_it_came_from() {
    let desk = Desk::new();
    let list = desk.json("list");
    let names = |key: &str| {
        list[key].as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(
        (names("scenarios").len(), names("policies")),
        (
            25,
            [
                ["fitted", "aggressive", "best", "cautious", "historical", "random"].repeat(2),
                vec!["search"],
                vec!["fitted", "aggressive", "best", "cautious", "random"],
                vec!["fitted", "aggressive", "best", "cautious", "random", "rush", "sneak"],
                vec!["fitted", "aggressive", "best", "cautious", "random"],
                vec!["fitted", "aggressive", "best", "cautious", "club", "random", "search"]
            ]
            .concat()
        )
    );
    assert!(desk.text("list").contains("raging-storm/duke-of-boots"));
    let values = &desk.json(&format!("show {MICKS} --set clock.turns=3"))["values"];
    assert_eq!(
        values["artillery.calibres.25pdr.good"],
        json!({ "value": 8, "source": "estimated", "range": [4, 16] })
    );
    assert_eq!(
        (&values["clock.turns"]["value"], &values["clock.turns"]["source"]),
        (&json!(3), &Value::Null)
    );
    let listing = desk.text(&format!("show {MICKS}"));
    assert!(listing.lines().any(|line| line.starts_with("clock.turns = 10 ") && line.ends_with("# printed")));
    desk.text(&format!("show {MICKS} --map map.svg"));
    assert!(desk.read("map.svg").contains("B28.31"));
}

#[test]
fn a_variant_is_a_named_patch() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        &format!("format = 1\ninclude = \"{MICKS}\"\n[variants.short-day]\npatch.clock.turns = 3\n"),
    );
    let patched = desk.json("run mine.toml --variant Short_Day -n 20 --out a");
    assert_eq!(patched["variants"], json!(["short-day"]));
    assert_eq!(
        patched["fingerprint"],
        desk.json(&format!("run {MICKS} --set clock.turns=3 -n 20 --out b"))["fingerprint"]
    );
}

#[test]
fn a_campaign_has_its_promised_columns_and_its_report_breaks_the_points_down() {
    let desk = Desk::new();
    let text =
        desk.text("run raging-storm/high-price --variant elefants --variant naval-gunfire -n 4 --out long");
    let rows = desk.rows("long");
    let column = |name: &str| numbers(&rows, name);
    for name in [
        "objective_aprilia",
        "objective_bridge_a29_04",
        "brigade_steps_lost",
        "division_steps_lost",
        "german_foot_steps_lost",
        "tigers_ready",
    ] {
        assert!(rows.column(name).is_ok(), "{name}");
    }
    let parts = [
        "objective_vp",
        "brigade_loss_vp",
        "division_loss_vp",
        "german_foot_loss_vp",
        "exit_vp",
        "friendly_fire_vp",
        "variant_vp",
    ]
    .map(column);
    assert_eq!(
        column("vp"),
        (0..4).map(|row| parts.iter().map(|part| part[row]).sum()).collect::<Vec<f64>>()
    );
    assert_eq!(column("variant_vp"), [-2.0; 4]);
    assert!(
        text.contains("Losses of 3 Brigade")
            && desk.read("long/report.html").contains("Where the points come from")
    );

    // The second campaign has no objectives, and its kept inputs still hold the variant and its price.
    let short = desk.json("run raging-storm/brigade-stands-firm --variant railway-guns -n 4 --out short");
    let again = desk.json("run short/inputs/scenario.toml -n 4 --out again");
    assert!(short["objectives"] == json!({}) && short["fingerprint"] == again["fingerprint"]);
    assert!(!desk.read("short/report.html").contains("<h2>Objectives"));
}

#[test]
fn bad_input_exits_2_before_any_playout_with_the_place_the_cause_and_the_nearest_name() {
    let desk = Desk::new();
    let extends = |more: &str| format!("format = 1\ninclude = \"{MICKS}\"\n{more}\n");
    desk.write("key.toml", &extends("clock.turnz = 3"));
    desk.write("unit.toml", &extends("forces.irish_3.units = [\n  \"rifle_platon at B21.32\",\n]"));
    desk.write("hex.toml", &extends("objectives.a23_01.hexes = [\"A23.41\"]"));
    desk.write("area.toml", &extends("objectives.a23_01.hexes = [\"A23.21\"]"));
    desk.write("side.toml", &extends("formations.i_11.side = \"germans\""));
    desk.write("id.toml", &extends("counters.parachute_platon.fire = 8"));
    desk.write("newer.toml", "format = 2");
    desk.write("plan.toml", "format = 1\ninclude = \"best\"\nplans.fighting-micks.a = { forces = \"i_11\", mission = \"attack\", route = \"b28_13\" }");
    for (line, expected) in [
        (
            "run raging-storm/duke-of-boot",
            "unknown scenario `raging-storm/duke-of-boot`\n  help: did you mean `raging-storm/duke-of-boots`?",
        ),
        ("run micks", "did you mean `raging-storm/fighting-micks`?"),
        ("run missing.toml", "cannot read missing.toml"),
        ("run key.toml", "key.toml:3: clock.turnz: unknown key `turnz`\n  help: did you mean `turns`?"),
        (
            "run unit.toml",
            "unit.toml:4: forces.irish_3.units: unknown counter `rifle_platon`\n  help: did you mean `rifle_platoon`?",
        ),
        ("run hex.toml", "hex.toml:3: objectives.a23_01.hexes: A23.41 is off the map"),
        ("run area.toml", "outside the play area\n  help: the nearest hex in play is `A"),
        (
            "run side.toml",
            "side.toml:3: formations.i_11.side: unknown side `germans`\n  help: did you mean `german`?",
        ),
        ("run id", "`parachute_platon` is a new entry; did you mean `parachute_platoon`?"),
        (
            "run MICKS --set clock.dawn=2000",
            "help: this value clashes with a change made by --set clock.dawn",
        ),
        ("run newer.toml", "newer.toml:1: format: format 2 is newer"),
        ("run MICKS --policy germn=best", "unknown side `germn`\n  help: did you mean `german`?"),
        ("run MICKS --policy german=bset", "unknown policy `bset`\n  help: did you mean `best`?"),
        (
            "run MICKS --policy german=plan.toml",
            "plan.toml:3: plans.fighting-micks.a.route: unknown objective or zone in play `b28_13`",
        ),
        (
            "run MICKS --variant elephants",
            "--variant: unknown variant `elephants`\n  help: did you mean `elefants`?",
        ),
        (
            "run MICKS --set clock.turn=3",
            "--set clock.turn: unknown key `turn`\n  help: did you mean `turns`?",
        ),
        ("run MICKS --set clock.turns=0", "--set clock.turns: 0 is outside 1 to 500"),
        ("run MICKS -n 0", "at least 1 playout"),
        ("run MICKS -n 1e9 --out key.toml/run", "cannot write key.toml/run"),
        ("run MICKS -n 1e9 --out key.toml", "not a folder"),
        ("replay MICKS --playout -1", "whole number"),
    ] {
        let output = desk.output(&line.replace("MICKS", MICKS));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(expected),
            "{line}: {message}"
        );
    }
    assert!(!desk.path("reports").exists());
}

#[test]
fn what_is_legal_but_probably_not_meant_gets_a_warning() {
    let desk = Desk::new();
    let changes = "--set id=mine --set victory.german_victory.from=9 --set objectives.a23_01.hexes=A29.04 --set objectives.a23_01.vp=2";
    let summary = desk.json(&format!("run {MICKS} {changes} --policy german=historical -n 2 --out out"));
    let expected = [
        "`German victory` needs 9 VP, and only 4 can",
        "A29.04 is in two objectives",
        "no plan for the scenario id `mine`",
    ];
    assert!(
        expected.iter().zip(0..).all(|(words, at)| summary["warnings"][at].as_str().unwrap().contains(words)),
        "{summary}"
    );
}

#[test]
fn a_run_replaces_only_what_a_run_wrote() {
    let desk = Desk::new();
    desk.write("out/notes.txt", "mine");
    desk.text(&format!("run {MICKS} -n 5 --out out"));
    desk.text(&format!("run {MICKS} -n 6 --out out --no-rows"));
    assert!(
        !desk.path("out/playouts.parquet").exists()
            && desk.read("out/summary.json").contains("\"playouts\": 6")
    );
    desk.write("out/playouts.parquet", "mine");
    assert_eq!(desk.output(&format!("run {MICKS} -n 7 --out out")).status.code(), Some(2));
    assert_eq!([desk.read("out/notes.txt"), desk.read("out/playouts.parquet")], ["mine", "mine"]);
    assert!(
        fs::read_dir(desk.path("out")).unwrap().all(|entry| !entry
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with('.'))
    );
}

#[test]
fn precision_and_time_stop_a_run_and_one_playout_gives_finite_figures() {
    let desk = Desk::new();
    let precise = desk.json(&format!("run {MICKS} --precision 5 --out a"));
    let wins = &precise["outcomes"]["german"];
    assert!(
        precise["stopped"] == "precision"
            && wins["high"].as_f64().unwrap() - wins["low"].as_f64().unwrap() <= 0.1
    );
    assert_eq!(desk.json(&format!("run {MICKS} --precision 0.1 -n 10 --out b"))["stopped"], "count");
    assert_eq!(desk.json(&format!("run {MICKS} --max-time 20ms --out c"))["stopped"], "time");
    let one = desk.json(&format!("run {MICKS} -n 1 --seed random --out d"));
    assert_eq!(
        (&one["verdict"], &one["vp"]["low"], &one["vp"]["high"]),
        (&json!("undecided"), &json!(0.0), &json!(3.0))
    );
    for name in ["report.html", "losses.csv", "timeline.csv", "objectives.csv"] {
        let text = desk.read(&format!("d/{name}"));
        assert!(
            !text.split(|c: char| !c.is_alphabetic()).any(|word| word == "NaN" || word == "inf"),
            "{name}"
        );
    }
}

#[test]
fn users_text_stays_text_in_every_output() {
    let desk = Desk::new();
    let names = "title = \"<script>x\\u001b[31m\"\nformations.i_11.name = \"=1+1\"\nobjectives.a23_01.name = \"</svg><script>&\"";
    desk.write(
        "odd.toml",
        &format!("format = 1\ninclude = \"{MICKS}\"\n{names}\nsides.german.name = \"<script>\""),
    );
    assert!(
        !desk.text("run odd.toml -n 20 --out out").contains('\x1b')
            && !desk.text("replay odd.toml --playout 0").contains('\x1b')
    );
    let page = desk.read("out/report.html");
    assert!(
        !page.contains("<script")
            && page.matches("</svg>").count() == 2 * page.matches("<figure").count()
            && page.contains("&lt;script&gt;")
    );
    assert!(desk.read("out/losses.csv").contains("german,'=1+1,"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let desk = Desk::new();
    let mut child =
        desk.command(&format!("show {MICKS}")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130_with_the_report_of_a_shorter_run() {
    let desk = Desk::new();
    let mut child = desk
        .command(&format!("run {MICKS} -n 1e9 --out cut --json"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // The folder is made after the handler is set.
    while !desk.path("cut/inputs").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    let cut = interrupted(child);
    assert_eq!(cut["stopped"], "interrupt");
    let whole = desk.json(&format!("run {MICKS} -n {} --out whole", cut["playouts"]));
    assert_eq!(cut["fingerprint"], whole["fingerprint"]);
    assert!(
        desk.rows("cut").equals(&desk.rows("whole")) && desk.read("cut/report.html").contains("interrupted")
    );
}
