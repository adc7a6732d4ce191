//! Spreadsheets and workbooks are read rightly or refused, and what a run keeps of them passes the schema.

use super::*;

/// The schemas that the binary writes, under a real validator.
struct Validator {
    schemas: boon::Schemas,
    scenario: boon::SchemaIndex,
    policy: boon::SchemaIndex,
}

impl Validator {
    fn new(desk: &Desk) -> Validator {
        let mut schemas = boon::Schemas::new();
        let mut compiler = boon::Compiler::new();
        let [scenario, policy] = ["scenario", "policy"].map(|kind| {
            let address = format!("urn:sandtable:{kind}");
            compiler.add_resource(&address, desk.json(&format!("schema {kind}"))).unwrap();
            compiler.compile(&address, &mut schemas).unwrap()
        });
        Validator { schemas, scenario, policy }
    }

    fn check(&self, text: &str, schema: boon::SchemaIndex) -> Result<(), String> {
        let file: Value = toml::from_str(text).unwrap();
        self.schemas.validate(&file, schema).map_err(|error| format!("{error:#}"))
    }

    /// Runs a scenario, and checks each file of the run's inputs.
    #[track_caller]
    fn assert_inputs_pass(&self, desk: &Desk, scenario: &str) {
        desk.text(&format!("run {scenario} -n 1 --no-rows --out o"));
        let files: Vec<PathBuf> =
            fs::read_dir(desk.path("o/inputs")).unwrap().map(|file| file.unwrap().path()).collect();
        assert_eq!(files.len(), 3);
        for file in files {
            let schema = if file.ends_with("scenario.toml") { self.scenario } else { self.policy };
            assert_eq!(
                self.check(&fs::read_to_string(&file).unwrap(), schema),
                Ok(()),
                "{scenario}: {file:?}"
            );
        }
    }
}

#[test]
fn the_inputs_of_every_built_in_scenario_and_template_pass_the_schema() {
    let desk = Desk::new();
    let validator = Validator::new(&desk);
    let listed = desk.json("list");
    let scenarios = listed["scenarios"].as_array().unwrap();
    assert!(scenarios.len() >= 14);
    for scenario in scenarios {
        validator.assert_inputs_pass(&desk, scenario["name"].as_str().unwrap());
    }
    for system in SYSTEMS {
        desk.text(&format!("new {system} --system {system}"));
        validator.assert_inputs_pass(&desk, system);
    }
}

#[test]
fn inputs_from_spreadsheets_and_set_pass_the_schema_and_wrong_values_do_not() {
    let desk = Desk::with_template("tcs");
    desk.write("s/counters.csv", &desk.read("s/counters.csv").replace(',', ";"));
    desk.edit(
        "s/counters.csv",
        &[
            ("machine_gun;2", "Machine Gun;02"),
            ("yes", "X"),
            (";20;", ";20,0;"),
            ("AT gun", "88"),
            ("smoke; ", "Smoke, "),
        ],
    );
    desk.edit("s/scenario.toml", &[("first_turn", "First-Turn")]);
    let validator = Validator::new(&desk);
    let changes =
        "--set clock.last_turn=1020 --set map.hexes.1.01.height=7.5 --set objectives.mill.hexes=1212,1213";
    validator.assert_inputs_pass(&desk, &format!("s {changes} --variant minefields --policy red=cautious"));

    let inputs = desk.read("o/inputs/scenario.toml");
    for (right, wrong) in
        [("\"Machine Gun\"", "\"Gun Machine\""), ("\"02\"", "\"two\""), ("clock.turns", "clock.turnz")]
    {
        assert!(validator.check(&inputs.replace(right, wrong), validator.scenario).is_err(), "{wrong}");
    }
}

#[test]
fn a_numbered_name_and_pairs_with_no_space_play_as_the_template_does() {
    let desk = Desk::with_template("firestorm");
    let clean = desk.fingerprint("s");
    let name_first = |line: &str| {
        let mut cells: Vec<&str> = line.split(',').collect();
        cells.swap(0, 1);
        cells.join(",").replace("Commandos", "#4 Commando") + "\n"
    };
    desk.write("s/invader.csv", &desk.read("s/invader.csv").lines().map(name_first).collect::<String>());
    desk.edit("s/sectors.csv", &[(", ", ",")]);
    assert_eq!(desk.fingerprint("s"), clean);
    assert!(desk.text("show s").contains("#4 Commando"));

    let hash =
        |scenario: &str| desk.json(&format!("run {scenario} -n 1 --no-rows --out p"))["input_hash"].take();
    assert_eq!(hash("o/inputs/scenario.toml"), hash("s"));
}

#[test]
fn hexes_that_lost_their_leading_zero_play_as_those_that_kept_it() {
    let desk = Desk::with_template("tcs");
    desk.edit("s/scenario.toml", &[("hexes.\"12.12\" = { terrain = \"farm\" }", "hexes.include = 'h.csv'")]);
    let [kept, lost, other] = ["08.09", "809", "101"].map(|hex| {
        desk.write("s/h.csv", &format!("id,terrain\n1212,farm\n{hex},town\n"));
        desk.fingerprint("s")
    });
    assert!(kept == lost && kept != other);
}

#[test]
fn a_row_that_would_be_lost_is_the_one_fault_and_has_its_line() {
    for (system, file, old, new, place) in [
        ("firestorm", "invader.csv", "commandos,", "#REF!,", "invader.csv:3:"),
        ("firestorm", "sectors.csv", "dunes,Dunes", "#N/A,Dunes", "sectors.csv:4:"),
        ("firestorm", "garrison.csv", "Marines", "\"Marines", "garrison.csv:4:"),
        ("tcs", "terrain.csv", "\n6,", "\n07,", "terrain.csv:12:"),
    ] {
        let desk = Desk::with_template(system);
        desk.edit(&format!("s/{file}"), &[(old, new)]);
        assert!(desk.exits("run s", 2).contains(place), "{new}");
        let said = desk.exits("validate s", 2);
        assert!(said.contains(place) && said.contains("\n1 fault"), "{said}");
    }
    let desk = Desk::with_template("tcs");
    desk.write("s/terrain.csv", "row,1,2,3\n");
    assert!(desk.exits("run s", 2).contains("terrain.csv:1: map.terrain: there are no rows"));
}

#[test]
fn a_workbook_plays_as_its_sheets_do_in_csv_and_a_run_does_not_need_it() {
    let workbooks = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cli/workbooks");
    for book in ["millbrook.xlsx", "millbrook.ods"] {
        let desk = Desk::with_template("tcs");
        let clean = desk.fingerprint("s");
        fs::copy(workbooks.join(book), desk.path("s").join(book)).unwrap();
        for sheet in ["counters", "terrain", "heights"] {
            desk.edit("s/scenario.toml", &[(&format!("{sheet}.csv"), &format!("{book}#{sheet}"))]);
        }
        assert_eq!(desk.fingerprint("s"), clean);

        desk.edit("s/scenario.toml", &[("#counters", "#wrong")]);
        let said = desk.exits("validate s", 2);
        assert!(said.contains(&format!("{book}#Wrong:3: counters.tiger.steps: ")), "{said}");
        assert!(said.contains("3 | tiger | tank | lots"), "{said}");

        fs::remove_dir_all(desk.path("s")).unwrap();
        desk.text("report o");
        assert_eq!(desk.json("run o/inputs/scenario.toml -n 30 --out p")["fingerprint"], clean);
    }
}

#[test]
fn validate_holds_back_what_only_follows_from_another_fault() {
    for (old, new, complete) in [
        ("columns = 16", "columns = 'wide'", false),
        ("turns = 8", "turns = eight", true),
        ("include = \"series/tcs\"", "inclde = \"series/tcs\"", false),
        ("include = \"series/tcs\"", "include = \"series/tcs", false),
        ("\"counters.csv\"", "\"countres.csv\"", false),
        ("zones.village", "zoens.village", true),
        ("red = { rear = \"north\", morale = 3 }", "red = { morale = 3 }", false),
    ] {
        let desk = Desk::with_template("tcs");
        desk.edit("s/scenario.toml", &[(old, new)]);
        let report: Value = serde_json::from_slice(&desk.output("validate s --json").stdout).unwrap();
        let faults = report["faults"].as_array().unwrap();
        assert!(faults.len() == 1 && faults[0]["excerpt"].as_str().unwrap().contains(new), "{report:#}");
        assert!(complete || report["complete"] == false, "{report:#}");
    }
}
