//! The tree of values that files are read into. Each value knows its place and its source.

use super::{Place, fold};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Where a value comes from, and so how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// In the published game.
    Printed,
    /// Read in someone else's account of it.
    Secondary,
    /// Recalled, guessed or ruled.
    Estimated,
}

impl Source {
    /// As the files spell it.
    pub fn word(self) -> &'static str {
        ["printed", "secondary", "estimated"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    Whole(i64),
    Decimal(f64),
    Flag(bool),
    List(Vec<Node>),
    /// Keyed by the folded name, with the name as it is shown.
    Table(IndexMap<String, (String, Node)>),
}

/// A value, or a table of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub(super) value: Value,
    /// Where it was written.
    pub place: Place,
    /// How far it can be trusted, if its file says.
    pub source: Option<Source>,
    /// The least and the most that an estimate could plausibly be.
    pub(super) range: Option<Box<[Node; 2]>>,
    /// How a number was spelt, where that may mean something else: `3,0` as a pair, or `10.000` as thousands.
    pub(super) written: Option<Box<str>>,
}

impl Node {
    pub(super) fn new(value: Value, place: &Place) -> Node {
        Node { value, place: place.clone(), source: None, range: None, written: None }
    }

    /// A table with no entries.
    pub fn empty_table(place: &Place) -> Node {
        Node::new(Value::Table(IndexMap::new()), place)
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Keeps the spelling of a decimal.
    pub(super) fn written_as(self, text: &str) -> Node {
        let written = matches!(self.value, Value::Decimal(_)).then(|| text.trim().into());
        Node { written, ..self }
    }

    /// The entry of a table, which is first made an empty table if there is none.
    pub(super) fn entry(&mut self, key: &str, place: &Place) -> Option<&mut Node> {
        let Value::Table(table) = &mut self.value else { return None };
        let blank = || (key.trim().to_lowercase(), Node::empty_table(place));
        let (_, node) = table.entry(fold(key)).or_insert_with(blank);
        Some(node)
    }

    /// Lays a value or a table over what is under some keys, and makes the tables on the way to it.
    pub(super) fn put(&mut self, keys: &[&str], value: Node) {
        let place = value.place.clone();
        if let Some(entry) = keys.iter().try_fold(self, |table, key| table.entry(key, &place)) {
            entry.overlay(value);
        }
    }

    /// The value at a dotted path.
    pub fn at(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(self, Node::get)
    }

    pub(super) fn at_mut(&mut self, path: &str) -> Option<&mut Node> {
        path.split('.').try_fold(self, |node, key| match &mut node.value {
            Value::Table(table) => table.get_mut(&fold(key)).map(|(_, inner)| inner),
            _ => None,
        })
    }

    /// The keys and values of a table; nothing for any other value.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        let table = if let Value::Table(table) = &self.value { Some(table) } else { None };
        table.into_iter().flat_map(IndexMap::values).map(|(name, node)| (name.as_str(), node))
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The entry of a table, in any spelling of its key.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Table(table) = &self.value else { return None };
        table.get(&fold(key)).map(|(_, node)| node)
    }

    /// Removes an entry of a table, and gives it.
    pub fn take(&mut self, key: &str) -> Option<Node> {
        let Value::Table(table) = &mut self.value else { return None };
        table.shift_remove(&fold(key)).map(|(_, node)| node)
    }

    /// Turns round the order of the entries of a table and of all the tables in it, but those under some keys.
    pub fn reverse(&mut self, but: &[&str]) {
        let Value::Table(table) = &mut self.value else { return };
        table.reverse();
        for (_, node) in table.values_mut().filter(|(name, _)| !but.contains(&name.as_str())) {
            node.reverse(but);
        }
    }

    /// Every value that is not a table with entries, with the keys that lead to it.
    pub fn leaves(&self) -> Vec<(Vec<&str>, &Node)> {
        if self.entries().next().is_none() {
            return vec![(Vec::new(), self)];
        }
        let mut leaves = Vec::new();
        for (name, child) in self.entries() {
            leaves.extend(child.leaves().into_iter().map(|(path, leaf)| ([vec![name], path].concat(), leaf)));
        }
        leaves
    }

    /// Lays `other` over this: tables merge key by key, and anything else replaces.
    pub(super) fn overlay(&mut self, other: Node) {
        match (&mut self.value, other.value) {
            (Value::Table(ours), Value::Table(theirs)) => {
                self.place = other.place;
                for (key, (name, node)) in theirs {
                    match ours.get_mut(&key) {
                        Some((_, kept)) => kept.overlay(node),
                        None => _ = ours.insert(key, (name, node)),
                    }
                }
            }
            (_, value) => *self = Node { value, ..other },
        }
    }
}
