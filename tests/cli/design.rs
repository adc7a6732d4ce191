//! A designer's own scenario: `new`, spreadsheets, `validate`, `schema` and the map.

use super::*;

impl Desk {
    /// With the system's template in the folder `s`.
    pub fn with_template(system: &str) -> Desk {
        let desk = Desk::new();
        desk.text(&format!("new s --system {system}"));
        desk
    }

    #[track_caller]
    pub fn edit(&self, file: &str, changes: &[(&str, &str)]) {
        let change = |text: String, (old, new): &(&str, &str)| {
            assert!(text.contains(old), "{file} lacks {old}");
            text.replace(old, new)
        };
        self.write(file, &changes.iter().fold(self.read(file), change));
    }

    pub fn fingerprint(&self, scenario: &str) -> Value {
        self.json(&format!("run {scenario} -n 30 --no-rows --out o"))["fingerprint"].take()
    }
}

#[test]
fn each_systems_template_is_short_clean_and_a_contest() {
    for system in SYSTEMS {
        let desk = Desk::with_template(system);
        assert!(desk.read("s/scenario.toml").lines().count() <= 55);
        assert_eq!(desk.text("validate s"), "No faults, 0 warnings\n");
        let run = desk.json("run s -n 400 --audit --out o");
        assert!(
            (0.15..0.85).contains(&run["score"]["value"].as_f64().unwrap()) && run["warnings"] == json!([]),
            "{run}"
        );
        let again = "o/inputs/scenario.toml -n 400 --out p";
        assert_eq!(desk.json(&format!("run {again}"))["fingerprint"], run["fingerprint"]);
        desk.write("s/scenario.toml", "mine");
        assert!(desk.exits(&format!("new s --system {system}"), 2).contains("it is there already"));
        assert_eq!(desk.read("s/scenario.toml"), "mine");
    }
}

#[test]
fn a_copy_of_a_built_in_scenario_plays_as_it_does_until_it_is_edited() {
    let desk = Desk::new();
    for (at, name) in
        [MICKS, "overlord/us-sector", market_garden::SCENARIO, uman::SCENARIO, lightning_war::PREPARED]
            .into_iter()
            .enumerate()
    {
        desk.text(&format!("new {at} --from {name}"));
        assert_eq!(desk.fingerprint(&at.to_string()), desk.fingerprint(name));
    }
    desk.edit("0/parts/charts.toml", &[("cross_fire = 4", "cross_fire = 0")]);
    assert_ne!(desk.fingerprint("0"), desk.fingerprint(MICKS));
}

#[test]
fn a_scenario_overrides_only_the_counters_charts_or_hexes_that_it_names() {
    let desk = Desk::new();
    desk.write("mine.csv", "id,fire,source\nRifle Platoon,9,printed\n");
    desk.write("mine.toml", &format!("format = 1\ninclude = '{MICKS}'\nremove = 'fire.table'\ncounters.include = 'mine.csv'\n[fire]\ndice = '2d6'\ntable = {{ 0 = [9, 12], 9 = [6, 9, 12] }}"));
    let values = &desk.json("show mine.toml")["values"];
    assert_eq!(
        values["counters.rifle_platoon.fire"],
        json!({ "value": 9, "source": "printed", "range": null })
    );
    assert!(values["counters.rifle_platoon.steps"]["value"] == 5 && values["fire.table.1"].is_null());
    let events = desk.json("replay mine.toml --playout 0 --audit")["events"].take();
    let rolls = events
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["kind"] == "fire")
        .map(|event| event["roll"].as_u64().unwrap());
    assert!(rolls.clone().min().unwrap() < 11 && rolls.max().unwrap() <= 12);
}

#[test]
fn files_as_people_save_them_play_the_same_games() {
    let desk = Desk::with_template("tcs");
    desk.edit("s/counters.csv", &[("MG,", "Mitrailleuse légère,")]);
    let clean = desk.fingerprint("s");
    let files = ["scenario.toml", "counters.csv", "terrain.csv", "heights.csv"];
    let originals = files.map(|file| desk.read(&format!("s/{file}")));
    type Saver = (fn(&str) -> String, fn(&str) -> Vec<u8>);
    let savers: [Saver; 3] = [
        (
            |csv| {
                format!(
                    "Millbrook, v2;;\n;;\n{}\n;;\n",
                    csv.replace(',', ";").replace(";20;", ";20,0;").replace("smoke; ", "smoke, ")
                )
            },
            |text| encoding_rs::WINDOWS_1252.encode(&text.replace('\n', "\r\n")).0.into(),
        ),
        (
            |csv| {
                csv.to_uppercase()
                    .replace(',', "\t")
                    .replace("SMOKE\t", "SMOKE,")
                    .replace("AT_GUN", "At  Gun")
                    .replace('È', "è")
                    .replace('É', "é")
            },
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (
            |csv| {
                format!("sep=,\n\n{}", csv.replace("row,", ",").replace(",1", " , 1").replace('\n', ",,\n"))
            },
            |text| format!("\u{feff}{text}").into(),
        ),
    ];
    let spellings = [
        ("\"0800\"", "0800"),
        ("\"0840\"", "\"8:40\""),
        ("[\"08.12\"]", "\"0812\""),
        ("\"08.01\"", "\"8,01\""),
        ("hexes.\"12.12\"", "Hexes.12.12"),
    ];
    for (spread, encode) in savers {
        for (file, text) in files.iter().zip(&originals) {
            let text = if file.ends_with("csv") {
                spread(text)
            } else {
                spellings.iter().fold(text.clone(), |text, (old, new)| text.replace(old, new))
            };
            fs::write(desk.path("s").join(file), encode(&text)).unwrap();
        }
        assert_eq!(desk.fingerprint("s"), clean);
        assert!(desk.text("show s").to_lowercase().contains("mitrailleuse légère"));
    }
}

#[test]
fn what_is_ambiguous_or_past_a_limit_is_refused_with_its_cause() {
    for (file, old, new, cause) in [
        ("counters.csv", "5,6,,5", "5,\"1,000\",,5", "for decimals or for thousands"),
        ("counters.csv", "14,,,", "14,,,,0,5", "column 14, which has no heading"),
        ("counters.csv", "gun,range", "Fire,range", "two columns are for `Fire`"),
        ("counters.csv", "id,", "counter,", "no row of headings"),
        ("counters.csv", "id,", "PK\u{3}\u{4}", "save a spreadsheet as CSV"),
        ("scenario.toml", "[objectives]", "[objectives]\ninclude = 'o.csv'", "drops the last 0 of 08.10"),
        ("scenario.toml", "\"0800\"", "8", "`8` is ambiguous"),
        ("scenario.toml", "columns = 16", "columns = 30000", "outside 1 to 250"),
        ("scenario.toml", "turns = 8", "turns = 99999999999999999999", "too large"),
        ("scenario.toml", "\"series/tcs\"", "\"scenario.toml\"", "includes itself"),
    ] {
        let desk = Desk::with_template("tcs");
        desk.write("s/o.csv", "id,hexes\nford,8.1\n");
        desk.edit(&format!("s/{file}"), &[(old, new)]);
        let said = desk.exits("run s", 2);
        assert!(said.contains(cause) && desk.exits("validate s", 2).contains(cause), "{new}: {said}");
    }
}

#[test]
fn validate_gives_every_fault_once_with_its_line_excerpt_and_a_suggestion() {
    let desk = Desk::with_template("tcs");
    let slips = [
        ("playouts = 10000", "playouts = lots"),
        ("turns = 8", "turnz = 8"),
        ("rear = \"north\"", "rear = \"nrth\""),
        ("\"08.01\"", "\"08.41\""),
        ("platoon = 4", "platon = 4"),
        ("\"0840\"", "\"dawn\""),
        ("defends = \"village\"", "defends = \"hamlet\""),
        ("vp = 2", "vp = 2000"),
        ("to = 3, winner = \"blue\"", "to = 3"),
        ("red.minefields", "red.minefeilds"),
    ];
    desk.edit("s/scenario.toml", &slips);
    desk.edit("s/counters.csv", &[("machine_gun,2", "machine_gun,two")]);
    desk.write(
        "p.toml",
        "format = 1\ninclude = 'best'\nattack.fire.thrfit = 3\nattack.assault.platoons = 99",
    );
    let output = desk.output("validate s --policy blue=p.toml --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let faults = report["faults"].as_array().unwrap();
    let wanted = slips.iter().map(|&(_, new)| new).chain(["machine_gun,two", "thrfit", "platoons = 99"]);
    assert_eq!(
        (output.status.code(), faults.len(), &report["complete"]),
        (Some(2), 13, &json!(true)),
        "{report:#}"
    );
    for (fault, slip) in faults.iter().zip(wanted) {
        let file = desk.read(fault["file"].as_str().unwrap());
        let line = file.lines().nth(fault["line"].as_u64().unwrap() as usize - 1).unwrap();
        assert!(
            line.contains(slip) && fault["excerpt"] == line && fault["suggestion"].is_string(),
            "{slip}: {fault}"
        );
    }
}

#[test]
fn validate_warns_of_each_thing_that_is_legal_but_suspect() {
    let moat = "terrain.lake.cover = 'open'\nmap.features.lake = { terrain = 'lake', along = ['01.08', '16.08'] }\nremove = 'map.roads.high_road'";
    for (change, warning) in [
        (moat, "no Blue unit can reach 08.12 of the objective `crossroads`: no way leads there"),
        ("clock.turns = 1\nremove = 'forces.tanks'", "too far to go"),
        (moat, "the map breaks the planned route `push`: `a_company` has no way to `mill`"),
        (
            "forces.lost = { side = 'red', units = 'tank at 02.14' }\nrulings.vehicles_road_bound = true",
            "Lost tank is stuck off-road at 02.14",
        ),
        ("victory.red_victory.to = 0", "no level has 1 VP"),
        ("victory.red_victory.to = 2", "overlap at 2 VP"),
        ("victory.rout = { from = 9, winner = 'blue' }", "`Rout` needs 9 VP, and only 3 can be scored"),
        (
            "objectives.mill.vp = 2\nvictory.odd = { from = 1, winner = 'draw' }",
            "no total that can be scored",
        ),
        ("clock.last_turn = '1100'", "the last of 8 turns from 0800 is at 1020, not 1100"),
        ("forces.tanks.arrives = '1040'", "`tanks` falls after the last turn"),
        ("sides.red.minefields = 3", "`minefields` changes nothing: every value"),
        ("variants.guns.patch.counters.tiger.gun = 9", "`guns` changes nothing: 50 trial playouts"),
    ] {
        let desk = Desk::with_template("tcs");
        desk.write("t.toml", &format!("format = 1\ninclude = 's'\nid = 't'\n{change}"));
        desk.write("p.toml", "format = 1\ninclude = 'best'\nplans.t.push = { forces = 'a_company', mission = 'attack', route = 'mill' }");
        let said = desk.text("validate t.toml --policy blue=p.toml");
        assert!(said.contains(warning) && said.contains(".toml:"), "{change}: {said}");
    }
}

#[test]
fn the_map_has_numbers_names_and_the_scan_and_a_hex_can_be_patched() {
    let desk = Desk::with_template("tcs");
    desk.edit("s/scenario.toml", &[("A Company", "<script>")]);
    desk.text("show s --map m.svg --set map.hexes.1.01.height=70");
    let svg = desk.read("m.svg");
    assert!(
        ["16.16", "Village", "&lt;script&gt;", "Tanks from 0840", "Crossroads", "75 m"]
            .iter()
            .all(|text| svg.contains(text))
    );
    fs::write(desk.path("scan.gif"), b"GIF89a\x40\0\x20\0\0\0\0;").unwrap();
    desk.text("show s --map m.svg --underlay scan.gif --pin 1.1=2,30 --pin 16.16=60,2");
    assert!(
        desk.read("m.svg").contains("<image width=\"64\" height=\"32\"")
            && !desk.read("m.svg").contains("<script")
    );
    assert!(desk.exits("show s --map m.svg --underlay s/terrain.csv", 2).contains("not a PNG"));
}

/// Every key that a schema names, at any depth.
#[test]
fn completions_know_the_commands_and_their_options() {
    assert!(
        ["bash", "zsh", "fish"]
            .iter()
            .all(|shell| Desk::new().text(&format!("completions {shell}")).contains("underlay"))
    );
}

#[test]
fn blanks_and_signs_that_spoil_a_scenario_are_warned_of() {
    let desk = Desk::with_template("tcs");
    desk.write("s/more.csv", "id,class,steps,gun\nhulk,tank,1,3\ncrew,infantry,2,\n");
    desk.write(
        "s/mine.toml",
        "format = 1\ninclude = \"scenario.toml\"\nremove = [\"map.heights\"]\ncounters.include = \"more.csv\"\nmap.heights.3 = { 4 = 170 }\n\
        forces.more = { side = \"blue\", units = [\"hulk\", \"crew\"] }\nscoring.losses.own = { side = \"blue\", vp = { 4 = 1 } }\n",
    );
    let text = desk.text("validate s/mine.toml");
    for words in [
        "`hulk` has no `foot`, `track` or `wheel`",
        "`hulk` has no `range`",
        "`crew` has no `fire`",
        "rewards the Blue side for its own losses",
        "hexes with no height",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn a_wrong_heading_is_one_fault_and_text_that_runs_on_is_shown_where_it_opens() {
    let desk = Desk::with_template("tcs");
    desk.edit("s/counters.csv", &[("range", "rnage")]);
    assert!(desk.exits("validate s", 2).ends_with("1 fault\n"));
    desk.write("t.toml", "format = 1\ntitle = \"\"\"mine\nplayouts = 5\n");
    assert!(desk.exits("validate t.toml", 2).contains("2 | title = "));
}
