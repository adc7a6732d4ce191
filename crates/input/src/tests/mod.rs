mod encodings;
mod faults;
mod hexes;
mod numbering;
mod sheets;
mod workbooks;

use super::text::decode;
use super::*;
use proptest::prelude::*;
use serde::Deserialize;

#[derive(Debug, Deserialize, PartialEq)]
struct Gun {
    name: String,
    fire_power: u8,
    #[serde(default)]
    shells: Vec<i16>,
}

const GUN: &str = "format = 1\nname = \"Pak é\"\nfire_power = 4\n";

fn parse(name: &str, text: &str) -> Result<Node> {
    let mut reader = Reader::default();
    let tree = super::parse::parse(files::user_file(name), text, &mut reader.faults);
    reader.first_fault(tree)
}

fn error_of(text: &str) -> String {
    parse("gun.toml", text).and_then(|node| node.read::<Gun>()).unwrap_err().to_string()
}

fn folder(files: &[(&str, &str)]) -> (tempfile::TempDir, Result<(String, Node)>) {
    let dir = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(dir.path().join(name), text).unwrap());
    let library = Library::new("scenario", BuiltInFiles::default());
    let opened = library.open(dir.path().join(files[0].0).to_str().unwrap());
    (dir, opened)
}

/// What a table `t` gets from a file, of which `include` may also name a sheet, with all the faults.
fn included(include: &str, bytes: &[u8]) -> (Node, Vec<String>) {
    let dir = tempfile::tempdir().unwrap();
    let scenario = dir.path().join("s.toml");
    std::fs::write(dir.path().join(include.split('#').next().unwrap()), bytes).unwrap();
    std::fs::write(&scenario, format!("format = 1\nt.include = '{include}'")).unwrap();
    let mut reader = Reader::default();
    let (_, mut tree) = reader.open(&Registry::new("").scenarios, scenario.to_str().unwrap()).unwrap();
    let folder = format!("{}{}", dir.path().display(), std::path::MAIN_SEPARATOR);
    let faults = reader.faults.faults().iter().map(|fault| fault.to_string().replace(&folder, ""));
    (tree.take("t").unwrap(), faults.collect())
}

#[track_caller]
fn table_of(include: &str, bytes: &[u8]) -> Node {
    let (table, faults) = included(include, bytes);
    assert_eq!(faults, [""; 0]);
    table
}

/// Fails unless the file has just one fault, which starts with `place` and holds `words`.
#[track_caller]
fn assert_refused(include: &str, bytes: &[u8], place: &str, words: &str) {
    let (table, faults) = included(include, bytes);
    let is_right = matches!(&faults[..], [fault] if fault.starts_with(place) && fault.contains(words));
    assert!(is_right, "wanted {place} {words}, found {faults:?} and {}", table.literal());
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for bytes in [
        format!("\u{feff}{}", GUN.replace('\n', "\r\n")).into_bytes(),
        GUN.replace('\n', "\r").into_bytes(),
        utf16(&format!("\u{feff}{GUN}")),
        encoding_rs::WINDOWS_1252.encode(GUN).0.into_owned(),
        GUN.replace("fire_power = 4", "Fire-Power = \" 4\"").replace("format", "FORMAT").into_bytes(),
        GUN.replace("= 4", "=\u{a0}4.0").into_bytes(),
    ] {
        let gun: Gun = parse("gun.toml", &decode(&bytes)).unwrap().read().unwrap();
        assert_eq!(gun, Gun { name: "Pak é".into(), fire_power: 4, shells: vec![] });
    }
}

#[test]
fn an_error_names_the_file_line_cause_and_nearest_key() {
    assert_eq!(
        error_of(&GUN.replace("fire_power", "fire_powr")),
        "gun.toml:3: fire_powr: unknown key `fire_powr`\n  help: did you mean `fire_power`?"
    );
    assert_eq!(
        error_of(&GUN.replace('4', "400")),
        "gun.toml:3: fire_power: expected a whole number from 0 to 255, found 400"
    );
    assert!(error_of(&format!("{GUN}shells = [\n1,\n\"x\"]")).starts_with("gun.toml:6: shells: expected"));
    assert!(error_of(&format!("{GUN}NAME = 1")).starts_with("gun.toml:4: name: this key is given twice"));
    assert!(error_of(&format!("{GUN}oops")).starts_with("gun.toml:4: not valid TOML"));
    assert!(error_of("format = 2\nsource = 7").contains("format 2 is newer"));
    assert!(error_of("").contains("`format` is missing"));
}

#[test]
fn a_value_has_its_own_source_or_its_tables_and_survives_being_written_out() {
    let text = "format = 1\n[t]\nsource = \"printed\"\na = 1\n\"b c\" = { value = 2, source = \"estimated\", range = [1, 4] }\n[u]";
    let node = parse("t.toml", text).unwrap();
    let again = parse("t.toml", &as_toml(&node)).unwrap();
    let expected = serde_json::json!({
        "t.a": { "value": 1, "source": "printed", "range": null },
        "t.b c": { "value": 2, "source": "estimated", "range": [1, 4] },
        "u": { "value": {}, "source": null, "range": null },
    });
    assert_eq!((as_json(&node), as_json(&again)), (expected.clone(), expected));
}

#[test]
fn a_file_overrides_what_it_includes_and_does_not_borrow_its_source() {
    let base = format!("source = \"printed\"\n{GUN}");
    let (_dir, opened) =
        folder(&[("a.toml", "format = 1\ninclude = \"b.toml\"\nfire_power = 9"), ("b.toml", &base)]);
    let node = opened.unwrap().1;
    assert_eq!(node.read::<Gun>().unwrap().fire_power, 9);
    assert_eq!(
        ["name", "fire_power"].map(|key| node.get(key).unwrap().source),
        [Some(Source::Printed), None]
    );
}

#[test]
fn include_cycles_and_huge_files_are_refused() {
    let (_dir, cycle) = folder(&[
        ("a.toml", "format = 1\ninclude = \"b.toml\""),
        ("b.toml", "format = 1\ninclude = \"./a.toml\""),
    ]);
    let message = cycle.unwrap_err().to_string();
    assert!(message.contains("b.toml:2: include: ") && message.ends_with("includes itself"), "{message}");
    let (_dir, huge) = folder(&[("a.toml", &"#".repeat(17 << 20))]);
    assert!(huge.unwrap_err().to_string().ends_with("over the limit of 16 MB"));
}

#[test]
fn set_replaces_values_and_lists_and_is_checked_like_the_file() {
    let mut node = parse("gun.toml", &format!("{GUN}shells = [1]")).unwrap();
    for (path, value) in [("Name", "0600"), ("shells", "3, -4"), ("fire-power", "7")] {
        node.set(path, value).unwrap();
    }
    assert_eq!(node.read::<Gun>().unwrap(), Gun { name: "0600".into(), fire_power: 7, shells: vec![3, -4] });
    assert!(node.set("shell.he", "1").unwrap_err().to_string().ends_with("did you mean `shells`?"));
    node.set("fire_power", "lots").unwrap();
    assert!(
        node.read::<Gun>().unwrap_err().to_string().starts_with("--set fire_power: expected a whole number")
    );
}

#[test]
fn a_whole_number_with_three_decimals_is_ambiguous_wherever_it_is_written() {
    assert!(error_of(&GUN.replace('4', "10.000")).contains("for decimals or for thousands"));
    for (path, value) in [("fire_power", "10.000"), ("fire_power", "10,000"), ("shells", "1,2.000")] {
        let mut node = parse("gun.toml", &format!("{GUN}shells = [1]")).unwrap();
        node.set(path, value).unwrap();
        assert!(node.read::<Gun>().unwrap_err().to_string().contains("is ambiguous"), "{value}");
    }
    let decimal = parse("a.toml", "format = 1\nweight = 10.000").unwrap();
    assert_eq!(decimal.get("weight").unwrap().read::<f64>(), Ok(10.0));
}

#[test]
fn a_place_comes_through_serde_whole() {
    let cell = table_of("a.csv", b"id,name\n\nx,y").at("x.name").unwrap().clone();
    let place = cell.read::<Name>().unwrap().place;
    assert_eq!(place, cell.place);
    assert!(place.is_in_spreadsheet() && !place.is_built_in());
    assert_eq!((place.file_and_line().unwrap().1, place.path()), (3, Some("t.x.name")));
    assert!(!parse("built-in a.toml", GUN).unwrap().place.is_built_in());
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(256))]
    #[test]
    fn any_text_stays_printable_through_a_file_and_back(name in "(?s).{0,20}") {
        let text = format!("format = 1\nfire_power = 1\nname = {}", toml::Value::String(name));
        let node = parse("gun.toml", &text).unwrap();
        let gun: Gun = node.read().unwrap();
        prop_assert!(!gun.name.contains(char::is_control));
        prop_assert_eq!(parse("gun.toml", &as_toml(&node)).unwrap().read::<Gun>().unwrap(), gun);
    }

    #[test]
    fn spoiled_bytes_are_read_or_refused_with_a_line(at in 0..GUN.len(), junk: Vec<u8>) {
        let bytes = [&GUN.as_bytes()[..at], &junk, &GUN.as_bytes()[at..]].concat();
        if let Err(error) = parse("gun.toml", &decode(&bytes)).and_then(|node| node.read::<Gun>()) {
            prop_assert!(error.to_string().starts_with("gun.toml:"));
        }
    }
}

#[test]
fn dice_have_the_outcomes_of_the_real_ones() {
    let faces = |dice: &str| Roll::try_from(dice.to_owned()).map(|roll| roll.faces().collect::<Vec<_>>());
    let count = |dice, face| faces(dice).unwrap().into_iter().filter(|&shown| shown == face).count();
    assert_eq!(
        [count("2d6", 7), count("3D6", 10), count("d66", 36), count("d66", 37), count("d100", 100)],
        [6, 27, 1, 0, 1]
    );
    assert_eq!(faces("4d4").unwrap().into_iter().max(), Some(16));
    assert!(["4d6", "0d6", "d1", "d", "255d255", "two"].into_iter().all(|dice| faces(dice).is_err()));
    let mut dice = sandtable_core::PlayoutKey::new(1, 0).dice(0, 0);
    let roll = Roll::Sum { count: 2, sides: 10 };
    let mut seen = [0; 100];
    (0..50_000).for_each(|_| seen[usize::from(roll.throw(&mut dice))] += 1);
    assert!(seen.iter().all(|count| (420..580).contains(count)));
}
