//! The little that a baseline keeps of a case's inputs, and what that can tell of how they have changed.
//!
//! Each table has a short hash, and only the user's own values are kept. The built-in ones can be read again, and
//! the hash says whether they are still what they were.

use indexmap::{IndexMap, IndexSet};
use sandtable_core::StableHash;
use sandtable_input::{Effort, Inputs, Node, Registry, Request};
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;

/// The most values of a user's own files that are kept for a case. The smallest tables come first.
const MOST_VALUES: usize = 100;
/// A longer value is cut short, and ends in its hash.
const MOST_LETTERS: usize = 80;
/// What parts a policy's name from the path of its value.
const POLICY: &str = " policy: ";
/// Stands for the name of a policy file, which depends on where the check is run from.
const FILE: &str = "a file";

/// By path: a value as TOML spells it.
pub(super) type Values = IndexMap<String, String>;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct InputsRecord {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<String>,
    /// By side, where it is not `best`.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    policies: IndexMap<String, String>,
    /// Those of `set`, and of the user's own files as far as there is room.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    values: Values,
    /// A hash for each top-level table, and for each side's policy.
    tables: IndexMap<String, String>,
    /// It has every value, and no names of variants or policies.
    #[serde(skip)]
    is_whole: bool,
}

fn short_hash(hash: u64) -> String {
    format!("{:04x}", hash as u16)
}

fn brief(value: &str) -> String {
    if value.chars().count() <= MOST_LETTERS {
        return value.to_owned();
    }
    let start: String = value.chars().take(MOST_LETTERS - 10).collect();
    format!("{start}… #{}", short_hash(StableHash::default().text(value).finish()))
}

/// The top-level table of a path, or the policy that it is in.
fn table_of(path: &str) -> &str {
    match path.find(POLICY) {
        Some(at) => path[..at + POLICY.len()].trim_end_matches([':', ' ']),
        None => path.split('.').next().unwrap_or(path),
    }
}

/// Whether a value can change how a game is played.
fn bears_on_play(path: &str) -> bool {
    let own_path = path.split_once(POLICY).map_or(path, |(_, rest)| rest);
    !["", "system", "title", "playouts", Inputs::CHARTS_GIVEN].contains(&own_path)
}

/// Every value of a scenario and its policies that bears on play, with its path.
fn leaves(inputs: &Inputs) -> Vec<(String, &Node)> {
    let policies = inputs.header.sides.iter().zip(&inputs.policies);
    // The record keeps fitted players whole.
    let policies = policies.filter(|(_, (name, _))| name != Inputs::FITTED_POLICY);
    let policies = policies.map(|(side, (_, policy))| (format!("{side}{POLICY}"), policy));
    let mut leaves = Vec::new();
    for (prefix, tree) in std::iter::once((String::new(), &inputs.scenario)).chain(policies) {
        leaves.extend(
            tree.leaves().into_iter().map(|(keys, leaf)| (format!("{prefix}{}", keys.join(".")), leaf)),
        );
    }
    leaves.retain(|(path, _)| bears_on_play(path));
    leaves
}

fn values(inputs: &Inputs) -> Values {
    leaves(inputs).into_iter().map(|(path, leaf)| (path, brief(&leaf.literal()))).collect()
}

/// By table. The order of its values is no matter.
fn hashes(values: &Values) -> IndexMap<String, String> {
    let mut sums: IndexMap<&str, u64> = IndexMap::new();
    for (path, value) in values {
        let sum = sums.entry(table_of(path)).or_default();
        *sum = sum.wrapping_add(StableHash::default().text(path).text(value).finish());
    }
    sums.into_iter().map(|(table, sum)| (table.to_owned(), short_hash(sum))).collect()
}

fn in_table(values: &Values, table: &str) -> Values {
    let own = values.iter().filter(|(path, _)| table_of(path) == table);
    own.map(|(path, value)| (path.clone(), value.clone())).collect()
}

/// Those of `set`, and then whole tables of the user's files for as long as they are few.
fn own_values(inputs: &Inputs) -> Values {
    let mut own = leaves(inputs);
    own.retain(|(_, leaf)| !leaf.place.is_built_in());
    let mut sizes: IndexMap<&str, usize> = IndexMap::new();
    for (path, _) in &own {
        *sizes.entry(table_of(path)).or_default() += 1;
    }
    sizes.sort_by(|_, a, _, b| a.cmp(b));
    let mut total = 0;
    sizes.retain(|_, size| {
        total += *size;
        total <= MOST_VALUES
    });
    let kept = own
        .iter()
        .filter(|(path, leaf)| leaf.place.file_and_line().is_none() || sizes.contains_key(table_of(path)));
    kept.map(|(path, leaf)| (path.clone(), brief(&leaf.literal()))).collect()
}

/// A sentence on a value that is not what it was.
pub(super) fn was_and_is(name: &str, old: Option<&String>, new: Option<&String>) -> Option<String> {
    let [was, is] = [old, new].map(|value| value.map_or("nothing", String::as_str));
    (old != new).then(|| format!("{name} was {was}, and is {is}"))
}

impl InputsRecord {
    pub fn new(inputs: &Inputs, registry: &Registry) -> InputsRecord {
        let policies = inputs.header.sides.iter().zip(&inputs.policies);
        let policies = policies.filter(|(_, (name, _))| name != Inputs::BEST_POLICY);
        let named = |name: &str| if registry.has(name) { name } else { FILE }.to_owned();
        InputsRecord {
            variants: inputs.variants.clone(),
            policies: policies.map(|(side, (name, _))| (side.clone(), named(name))).collect(),
            values: own_values(inputs),
            tables: hashes(&values(inputs)),
            is_whole: false,
        }
    }

    /// Of every value that a case had, by path.
    pub fn whole<'a>(all: impl Iterator<Item = (&'a String, &'a String)>) -> InputsRecord {
        let values: Values = all
            .filter(|(path, _)| bears_on_play(path))
            .map(|(path, value)| (path.clone(), brief(value)))
            .collect();
        InputsRecord { tables: hashes(&values), values, is_whole: true, ..InputsRecord::default() }
    }

    /// What is not now as it was, in words.
    pub fn changes(&self, inputs: &Inputs, registry: &Registry) -> Vec<String> {
        let now = InputsRecord::new(inputs, registry);
        let values = values(inputs);
        let origins = LazyCell::new(|| self.origins(inputs, registry));
        let mut changes = if self.is_whole { Vec::new() } else { self.choices_changed(&now) };
        let tables: IndexSet<&String> = now.tables.keys().chain(self.tables.keys()).collect();
        for table in tables.into_iter().filter(|&table| self.tables.get(table) != now.tables.get(table)) {
            let new = in_table(&values, table);
            let known = self.rebuilt(table, &Values::new()).or_else(|| self.rebuilt(table, &new));
            let known = known.or_else(|| origins.iter().find_map(|origin| self.rebuilt(table, origin)));
            let old = known.clone().unwrap_or_else(|| in_table(&self.values, table));
            let added = new.keys().filter(|path| known.is_some() && !old.contains_key(*path));
            let paths = old.keys().chain(added);
            changes.extend(paths.filter_map(|path| was_and_is(path, old.get(path), new.get(path))));
            if known.is_none() {
                changes.push(format!("`{table}` differs, in values that the baseline does not keep"));
            }
        }
        changes
    }

    fn choices_changed(&self, now: &InputsRecord) -> Vec<String> {
        let [old, new] =
            [self, now].map(|record| Some(record.variants.join(" + ")).filter(|list| !list.is_empty()));
        let mut changes = Vec::from_iter(was_and_is("the variant", old.as_ref(), new.as_ref()));
        let default = Inputs::BEST_POLICY.to_owned();
        for side in self.policies.keys().chain(now.policies.keys()).collect::<IndexSet<_>>() {
            let [old, new] = [self, now].map(|record| record.policies.get(side).or(Some(&default)));
            changes.extend(was_and_is(&format!("the {side} policy"), old, new));
        }
        changes
    }

    /// A table as it was recorded, if that was `origin`'s with the kept values laid over it.
    fn rebuilt(&self, table: &str, origin: &Values) -> Option<Values> {
        let mut guess = in_table(origin, table);
        guess.extend(in_table(&self.values, table));
        (hashes(&guess).get(table) == self.tables.get(table)).then_some(guess)
    }

    /// What the kept values may have been laid over: the case's scenario without its `set`, and each built-in
    /// scenario that it includes. Each has the recorded variants and policies.
    fn origins(&self, inputs: &Inputs, registry: &Registry) -> Vec<Values> {
        let leaves = inputs.scenario.leaves();
        let files: IndexSet<&str> =
            leaves.iter().filter_map(|(_, leaf)| Some(leaf.place.file_and_line()?.0)).collect();
        let mut scenarios = registry.scenarios.names();
        scenarios
            .retain(|name| *name != inputs.name && files.iter().any(|file| file.contains(name.as_str())));
        let resolve = |scenario: &String| {
            let request =
                self.variants.iter().fold(Request::new(scenario).fit(Effort::None), Request::variant);
            let built_in = self.policies.iter().filter(|(_, name)| *name != FILE);
            let request = built_in.fold(request, |request, (side, name)| request.policy(side, name));
            Inputs::resolve(&request, registry).ok().map(|inputs| values(&inputs))
        };
        std::iter::once(&inputs.name).chain(&scenarios).filter_map(resolve).collect()
    }
}
