//! No change to any file that a user writes makes anything panic or hang, and what validates also plays.

use super::Conformance;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use sandtable_core::System;
use sandtable_input::{Library, Request, as_toml};
use sandtable_study::check::{self, CheckOptions};
use sandtable_study::runner::Batch;
use sandtable_study::validate::Validation;
use std::path::PathBuf;

const SUITE: &str = r#"format = 1
[[case]]
name = "a"
scenario = "scenario.toml"
playouts = 5
tolerance = 2.5
seed = 3
policies = { SIDE = "policy.toml" }
set = { "title" = 3 }
expect = { SIDE = [35, 65], vp = [0, 2] }
"#;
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
pub(super) enum Change {
    Drop,
    Repeat,
    /// A word gives way to one of [`WORDS`], or to another of the file.
    Word(Index, Result<&'static str, Index>),
    /// A number gives way to another, which more often leaves a file that loads.
    Number(Index, i16),
    Cut(Index),
}

pub(super) fn changes() -> impl Strategy<Value = Vec<(Index, Index, Change)>> {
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

pub(super) fn mutate(text: &str, line: Index, change: &Change) -> String {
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

impl<S: System> Conformance<S> {
    /// The template with its charts, a policy and a suite, all as the user's own files.
    fn users_files(&self, side: &str) -> Vec<(PathBuf, String)> {
        let registry = self.harness.registry();
        let series = format!("series/{}", S::NAME);
        let mut files = registry.scenarios.copy_of(&Library::template(S::NAME)).unwrap();
        files[0].1 = files[0].1.replace(&format!("\"{series}\""), "\"series.toml\"\nid = \"s\"");
        files.push(("series.toml".into(), as_toml(&registry.scenarios.open(&series).unwrap().1)));
        let (_, best) = Library::policies(&registry.policies, S::NAME).copy_of("best").unwrap().remove(0);
        files.push(("policy.toml".into(), best + self.policy_extras));
        files.push(("suite.toml".into(), SUITE.replace("SIDE", side)));
        files
    }

    /// One to three lines are dropped, repeated, cut short or given another word.
    pub fn any_spoiled_file_is_refused_with_its_place_or_plays(&self) {
        let [side, _] = self.scenarios().remove(0).sides;
        let unspoiled = self.users_files(&side);
        let tested = TestRunner::new(crate::seeded(crate::cases(66))).run(&changes(), |changes| {
            let mut files = unspoiled.clone();
            for (file, line, change) in &changes {
                let (_, text) = file.get_mut(&mut files);
                *text = mutate(text, *line, change);
            }
            let folder = tempfile::tempdir().unwrap();
            files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
            let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
            let request = Request::new(path("scenario.toml")).policy(&side, path("policy.toml"));
            let registry = self.harness.registry();
            let validation = Validation::new(&request, registry).unwrap();
            for fault in &validation.faults {
                let has_place = fault.line.is_some() && fault.excerpt.is_some() || fault.path.is_some();
                prop_assert!(fault.suggestion.is_some() && has_place, "{fault:?}");
            }
            match self.harness.load(&request) {
                Ok(simulation) => _ = simulation.run(&Batch::new(3).with_audit(true)).unwrap(),
                Err(fault) => prop_assert!(!validation.valid, "{fault}"),
            }
            // Planning reads the suite, and loads and checks each case. It may refuse them, but not panic.
            _ = check::plan(registry, path("suite.toml").as_ref(), &CheckOptions::default());
            Ok(())
        });
        tested.unwrap();
    }
}
