//! A tree written out again: as a listing to read, as a file that loads, and as JSON.

use super::node::{Node, Value};
use serde_json::json;

impl Node {
    /// The value as TOML spells it, on one line.
    pub fn literal(&self) -> String {
        match &self.value {
            Value::Text(text) => json!(text).to_string(),
            Value::Whole(whole) => whole.to_string(),
            Value::Decimal(decimal) => format!("{decimal:?}"),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Node::literal).collect::<Vec<_>>().join(", "))
            }
            Value::Table(_) => {
                let pairs =
                    self.entries().map(|(name, node)| format!("{} = {}", dotted(&[name]), node.literal()));
                format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// The value as `--set` takes it.
    pub fn as_setting(&self) -> String {
        match &self.value {
            Value::Text(text) => text.clone(),
            Value::List(items) => items.iter().map(Node::as_setting).collect::<Vec<_>>().join(","),
            _ => self.literal(),
        }
    }

    fn json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => json!(text),
            Value::Whole(whole) => json!(whole),
            Value::Decimal(decimal) => json!(decimal),
            Value::Flag(flag) => json!(flag),
            Value::List(items) => items.iter().map(Node::json).collect(),
            Value::Table(_) => self.entries().map(|(name, node)| (name, node.json())).collect(),
        }
    }

    fn range_literals(&self) -> Option<[String; 2]> {
        self.range.as_deref().map(|ends| ends.each_ref().map(Node::literal))
    }
}

pub(crate) fn dotted(path: &[&str]) -> String {
    let bare =
        |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    let keys = path.iter().map(|&key| if bare(key) { key.to_owned() } else { json!(key).to_string() });
    keys.collect::<Vec<_>>().join(".")
}

/// A line for each value: its path, and its source in a comment.
pub fn as_listing(root: &Node) -> String {
    let line = |(path, node): (Vec<&str>, &Node)| {
        let source = node.source.map_or("source not stated", |source| source.word());
        let range = node.range_literals().map(|[low, high]| format!(", {low} to {high}")).unwrap_or_default();
        format!("{:<64}  # {source}{range}\n", format!("{} = {}", dotted(&path), node.literal()))
    };
    root.leaves().into_iter().map(line).collect()
}

/// A file that includes nothing and loads as the same tree.
pub fn as_toml(root: &Node) -> String {
    let line = |(path, node): (Vec<&str>, &Node)| {
        let source = node.source.map(|source| format!("source = \"{}\"", source.word()));
        let range = node.range_literals().map(|[low, high]| format!("range = [{low}, {high}]"));
        let written = node.written.as_ref().filter(|_| matches!(node.value, Value::Whole(_)));
        let written = written.map(|text| format!("written = {}", json!(text)));
        let notes = [source, range, written].into_iter().flatten().collect::<Vec<_>>().join(", ");
        let value = if notes.is_empty() {
            node.literal()
        } else if node.is_table() && node.range.is_none() {
            format!("{{ {notes} }}")
        } else {
            format!("{{ value = {}, {notes} }}", node.literal())
        };
        format!("{} = {value}\n", dotted(&path))
    };
    let values = root.leaves().into_iter().filter(|(path, _)| !path.is_empty());
    std::iter::once("format = 1\n".to_owned()).chain(values.map(line)).collect()
}

/// An object from each value's path to `{value, source, range}`.
pub fn as_json(root: &Node) -> serde_json::Value {
    let entry = |(path, node): (Vec<&str>, &Node)| {
        let range = node.range.as_deref().map(|ends| ends.each_ref().map(Node::json));
        (path.join("."), json!({ "value": node.json(), "source": node.source, "range": range }))
    };
    root.leaves().into_iter().map(entry).collect()
}
