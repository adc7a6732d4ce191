//! One reading gives all the faults of a tree, and none that only follows from another.

use super::*;
use crate::de::note_unless_echo;
use schemars::JsonSchema;

#[derive(Debug, Deserialize, JsonSchema)]
struct Game {
    turns: Within<u8, 1, 20>,
    #[serde(default)]
    units: Keyed<Unit>,
    chart: Option<Bands<u8>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Unit {
    steps: u8,
    kind: PolicyKind,
    dice: Option<Roll>,
    #[serde(default)]
    shells: Vec<u8>,
}

/// `toml` may include `a.csv`.
fn read(toml: &str, csv: &str) -> (Option<Game>, Diagnostics) {
    let (dir, _) = folder(&[("s.toml", &format!("format = 1\n{toml}")), ("a.csv", csv)]);
    let mut reader = Reader::default();
    let (_, tree) = reader
        .open(
            &Registry::new("").scenarios,
            dir.path().to_str().map(|dir| format!("{dir}/s")).as_ref().unwrap(),
        )
        .unwrap();
    let game = tree.read_all(&[], &mut reader.faults).map(|read| read.value);
    (game, reader.faults)
}

fn causes(faults: &Diagnostics) -> Vec<String> {
    let line = |fault: &InputError| {
        format!("{} {}", fault.place().unwrap().file_and_line().unwrap().1, fault.cause())
    };
    let mut causes: Vec<String> = faults.faults().iter().map(line).collect();
    causes.sort();
    causes
}

#[test]
fn every_unknown_key_wrong_type_and_missing_value_is_found_at_once() {
    let toml = "turns = 99\n\
        units.rifles = { stepz = 2, kind = 'randm' }\n\
        units.guns = { steps = 'two', kind = 'random', dice = 'd1', shells = [1, 300, 'x'], colour = 1 }\n\
        units.trucks = {}\n\
        chart = { 0 = 'x' }";
    let (game, faults) = read(toml, "");
    let wanted = [
        "2 99 is outside 1 to 20",
        "3 unknown key `stepz`",
        "3 unknown word `randm`",
        "4 `d1` is not dice of up to 256 outcomes, such as \"2d6\", \"d10\", or \"d66\" for 11 to 66",
        "4 expected a whole number from 0 to 255, found 300",
        "4 expected a whole number, found \"two\"",
        "4 expected a whole number, found \"x\"",
        "4 unknown key `colour`",
        "5 `kind` is missing",
        "5 `steps` is missing",
        "6 expected a whole number, found \"x\"",
    ];
    assert_eq!(causes(&faults), wanted);
    let range = faults.faults().iter().find(|fault| fault.place().unwrap().path() == Some("turns"));
    assert_eq!(range.unwrap().kind(), &FaultKind::OutOfRange);

    let game = game.unwrap();
    assert!(faults.is_complete() && game.turns.0 == 1 && game.chart.is_some());
    assert_eq!((game.units["rifles"].steps, game.units["rifles"].kind), (2, PolicyKind::Random));
    assert_eq!((game.units["guns"].dice, game.units["guns"].shells.len()), (None, 3));
}

#[test]
fn one_mistake_is_one_fault() {
    let rows = "\na,1,random\nb,2,random\nc,3,random";
    let sheet = "turns = 1\nunits.include = 'a.csv'";
    for (toml, csv, wanted) in [
        (sheet, format!("id,stpes,kind{rows}"), "2 unknown key `stpes`"),
        (sheet, format!("id,strength,kind{rows}"), "2 unknown key `strength`"),
        (sheet, format!("id,notes,kind{rows}"), "2 `steps` is missing"),
        (&format!("{sheet}\nunits.a.dice = 'd6'"), "id,steps,kind\na,#REF!,random".into(), "2 `#REF!`"),
        (&format!("{sheet}\nunits.a.dice = 'd6'"), String::new(), "1 no row of headings"),
        ("turns = eight", String::new(), "2 not valid TOML"),
        ("turns = 'eight", String::new(), "2 not valid TOML"),
        ("length = 8", String::new(), "2 unknown key `length`"),
        ("inclde = 'base'", String::new(), "2 unknown key `inclde`"),
        ("turns = 1\n[chart]\n0 = '4", String::new(), "4 not valid TOML"),
        ("turns = 1\nunits.tank = { steps = 1, kind = random }", String::new(), "3 not valid TOML"),
        (
            "turns = 1\nunits.tank = { steps = 1, kind = 'random' }\nunits.tnak.dice = 'd6'",
            String::new(),
            "4 `steps`",
        ),
    ] {
        let found = causes(&read(toml, &csv).1);
        assert!(found.len() == 1 && found[0].starts_with(wanted), "{toml} {csv}: {found:?}");
    }
}

#[test]
fn a_later_fault_is_kept_unless_it_may_follow_from_what_was_left_out() {
    let is_kept = |toml: &str, fault: InputError| {
        let (_, mut faults) = read(toml, "");
        let before = faults.faults().len();
        note_unless_echo(fault, &mut faults);
        assert_eq!(faults.is_complete(), faults.faults().len() > before);
        faults.is_complete()
    };
    let unit = |name| unknown("unit", name, &["rifles"]);
    assert!(!is_kept("turns = 1\nunits.guns = {}", unit("guns")));
    assert!(is_kept("turns = 1\nunits.guns = {}", unit("tanks")));
    assert!(!is_kept("turns = 1\nunits = 3", unit("tanks")));
    assert!(!is_kept("turns = 'x'", InputError::new("it arrives after the last turn")));
    assert!(is_kept("turnz = 1", InputError::new("it arrives after the last turn")));
}

#[test]
fn the_search_ends_at_its_limit_and_says_so() {
    let rows: String = (0..2000).map(|at| format!("u{at},x{at},random\n")).collect();
    let (_, faults) = read("turns = 1\nunits.include = 'a.csv'", &format!("id,steps,kind\n{rows}"));
    assert!(faults.faults().len() == Diagnostics::MOST_FAULTS && !faults.is_complete());
}

#[test]
fn a_syntax_fault_says_how_to_mend_it() {
    for (line, help) in [
        ("name = 'x'", "once"),
        ("a = 2,5", "with a point"),
        ("a = “x”", "straight"),
        ("a = B08.12", "in quotes"),
    ] {
        let said = error_of(&format!("{GUN}{line}"));
        assert!(
            said.starts_with("gun.toml:4:") && said.contains(help) && said.ends_with(&format!("`{line}`")),
            "{said}"
        );
    }
}
