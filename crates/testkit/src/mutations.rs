//! No change to any file that a user writes makes anything panic or hang, and what validates also plays.

use sandtable_input::Library;
use sandtable_study::check::read_suite;
use sandtable_study::validate::Validation;
use crate::{Batch, Catalog, Request};
use proptest::prelude::*;
use proptest::sample::Index;
use std::path::PathBuf;

const SUITE: &str = "format = 1\n[[case]]\nname = \"a\"\nscenario = \"scenario.toml\"\nplayouts = 5\ntolerance = 2.5\nseed = 3\n\
    policies = { blue = \"policy.toml\" }\nset = { \"clock.turns\" = 3 }\nexpect = { blue = [35, 65], vp = [0, 2] }\n";
const PLAN: &str = "[plans.s.push]\nforces = [\"a_company\", \"tanks\"]\nmission = \"attack\"\nroute = [\"05.08\", \"crossroads\"]\nfails_at = 60\n";
const WORDS: [&str; 28] = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "31",
    "64",
    "127",
    "255",
    "256",
    "32767",
    "65536",
    "99999999999999999999",
    "0.5",
    "1e309",
    "true",
    "[]",
    "{}",
    "\"\"",
    "\"",
    ",",
    ";",
    ".",
    "\n",
    "é\u{0}",
    "<script>",
    "=1+1",
    "01.01",
];

/// A change to one line.
#[derive(Clone, Debug)]
enum Change {
    Drop,
    Repeat,
    /// A word gives way to one of [`WORDS`], or to another of the file.
    Word(Index, Result<&'static str, Index>),
    /// A number gives way to another, which more often leaves a file that loads.
    Number(Index, i16),
    Cut(Index),
}

/// Each with the first side of its template. The TCS, which has the most keys, comes up most.
fn systems() -> impl Strategy<Value = (&'static str, &'static str)> {
    prop_oneof![3 => Just(("tcs", "blue")), 2 => Just(("firestorm", "invader")), 2 => Just(("tide-of-iron", "blue")), 2 => Just(("chain-of-command", "blue")), 2 => Just(("lightning-war", "blue"))]
}

fn changes() -> impl Strategy<Value = Vec<(Index, Index, Change)>> {
    let word = prop::result::maybe_ok(prop::sample::select(&WORDS[..]), any::<Index>());
    let number =
        prop_oneof![4 => 0..20i16, 1 => prop::sample::select(vec![-128, -1, 31, 32, 64, 127, 250, 255])];
    let change = prop_oneof![
        2 => Just(Change::Drop),
        1 => Just(Change::Repeat),
        4 => (any::<Index>(), word).prop_map(|(at, word)| Change::Word(at, word)),
        8 => (any::<Index>(), number).prop_map(|(at, number)| Change::Number(at, number)),
        1 => any::<Index>().prop_map(Change::Cut),
    ];
    prop::collection::vec((any::<Index>(), any::<Index>(), change), 1..4)
}

fn mutate(text: &str, line: Index, change: &Change) -> String {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    };
    let mut lines: Vec<String> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect();
    lines.push(String::new());
    let line = line.get_mut(&mut lines);
    let mut own = words(line.split("  #").next().unwrap_or_default());
    own.retain(|word| !matches!(change, Change::Number(..)) || word.parse::<u32>().is_ok());
    *line = match change {
        Change::Drop => String::new(),
        Change::Repeat => format!("{line}\n{line}"),
        Change::Cut(at) => line.chars().take(at.index(line.len() + 1)).collect(),
        _ if own.is_empty() => line.clone(),
        Change::Word(at, Ok(word)) => line.replacen(at.get(&own), word, 1),
        Change::Word(at, Err(other)) => line.replacen(at.get(&own), other.get(&words(text)).as_str(), 1),
        Change::Number(at, number) => line.replacen(at.get(&own), &number.to_string(), 1),
    };
    lines.join("\n")
}

/// A template with its charts, a policy and a suite, all as the user's own files.
fn files(catalog: &Catalog, system: &str) -> Vec<(PathBuf, String)> {
    let (registry, series) = (&catalog.registry, format!("series/{system}"));
    let mut files = registry.scenarios.copy_of(&Library::template(system)).unwrap();
    files[0].1 = files[0].1.replace(&format!("\"{series}\""), "\"series.toml\"\nid = \"s\"");

    files.push(("series.toml".into(), sandtable_input::as_toml(&registry.scenarios.open(&series).unwrap().1)));
    let best = Library::policies(registry.policies, system).copy_of("best").unwrap().remove(0).1;
    files.push(("policy.toml".into(), best + if system == "tcs" { PLAN } else { "" }));
    files.push(("suite.toml".into(), SUITE.into()));
    files
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(std::env::var("SANDTABLE_CASES").map_or(330, |cases| cases.parse().unwrap())))]
    #[test]
    fn any_changed_file_is_refused_with_its_place_or_plays((system, side) in systems(), changes in changes()) {
        let (catalog, folder) = (Catalog::new(), tempfile::tempdir().unwrap());
        let mut files = files(&catalog, system);
        for (file, line, change) in &changes {
            let (_, text) = file.get_mut(&mut files);
            *text = mutate(text, *line, change);
        }
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
        let request = Request::new(path("scenario.toml")).policy(side, path("policy.toml"));
        let (validation, loaded) = (Validation::new(&request, &catalog.registry).unwrap(), catalog.load(&request));
        for fault in &validation.faults {
            prop_assert!(fault.suggestion.is_some() && (fault.line.is_some() && fault.excerpt.is_some() || fault.path.is_some()), "{fault:?}");
        }
        prop_assert!(loaded.is_ok() || !validation.valid);
        if let Ok(simulation) = loaded {
            simulation.run(&Batch::new(3).with_audit(true)).unwrap();
        }
        for case in read_suite(path("suite.toml").as_ref(), &|name| catalog.registry.has(name)).unwrap_or_default() {
            _ = catalog.load(&case.request).map(|simulation| case.bands(simulation.game().layout()));
        }
    }
}
