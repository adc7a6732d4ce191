//! TOML text to a tree, with each value's line and source.

use super::node::{Node, Source, Value};
use super::{Place, Result, fold, printable};
use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The newest `format` of scenario and policy files.
const FORMAT: u32 = 1;

/// Reads one file, whose `format` it checks and removes.
pub fn parse(name: &str, text: &str) -> Result<Node> {
    let file = File { name, newlines: text.match_indices('\n').map(|(at, _)| at).collect() };
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(file.line(at) - 1).unwrap_or_default().trim();
        let error = file.place(at, "").error(format!("not valid TOML: {}", error.message()));
        let hint = match () {
            () if line.contains(['“', '”', '‘', '’']) => " (use straight quotes)",
            () if line.contains("= 0") => " (put a time in quotes)",
            () => "",
        };
        error.help(format!("the line reads `{}`{hint}", line.chars().take(100).collect::<String>()))
    })?;
    // Before all else, since a newer format may spell anything differently.
    let format = table.get_ref().iter().find(|(key, _)| fold(key.get_ref()) == "format");
    let Some((_, format)) = format else {
        return Err(file
            .place(0, "")
            .error("`format` is missing")
            .help(format!("start the file with `format = {FORMAT}`")));
    };
    let format = file.node(format, "format", None)?;
    match format.read::<u32>()? {
        1..=FORMAT => {}
        0 => return Err(format.place.error("formats start at 1")),
        newer => {
            let cause = format!("format {newer} is newer than this sandtable reads (up to {FORMAT})");
            return Err(format.place.error(cause).help("upgrade sandtable"));
        }
    }
    let mut root = file.table(table.get_ref(), &file.place(0, ""), "", None)?;
    root.take("format");
    Ok(root)
}

struct File<'a> {
    name: &'a str,
    newlines: Vec<usize>,
}

impl File<'_> {
    fn line(&self, at: usize) -> usize {
        self.newlines.partition_point(|&newline| newline < at) + 1
    }

    fn place(&self, at: usize, path: &str) -> Place {
        let colon = if path.is_empty() { "" } else { ": " };
        Place::new(format!("{}:{}{colon}{path}", self.name, self.line(at)))
    }

    fn node(&self, raw: &Spanned<DeValue>, path: &str, source: Option<Source>) -> Result<Node> {
        let place = self.place(raw.span().start, path);
        let value = match raw.get_ref() {
            DeValue::Table(table) => return self.table(table, &place, path, source),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item, path, source)).collect::<Result<_>>()?)
            }
            DeValue::String(text) => Value::Text(printable(text).trim().to_owned()),
            DeValue::Datetime(time) => Value::Text(time.to_string()),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Integer(whole) => Value::Whole(
                i64::from_str_radix(whole.as_str(), whole.radix())
                    .map_err(|_| place.error("the number is too large"))?,
            ),
            DeValue::Float(decimal) => match decimal.as_str().parse::<f64>() {
                Ok(decimal) if decimal.is_finite() => Value::Decimal(decimal),
                _ => return Err(place.error("the number must be finite")),
            },
        };
        Ok(Node { source, ..Node::new(value, &place) })
    }

    /// A table's `source` covers all in it. A table with a `value` is that value, annotated.
    fn table(&self, raw: &DeTable, place: &Place, path: &str, inherited: Option<Source>) -> Result<Node> {
        let within = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
        let source = match raw.iter().find(|(key, _)| fold(key.get_ref()) == "source") {
            Some((_, stated)) => Some(self.node(stated, &within("source"), None)?.read()?),
            None => inherited,
        };
        let mut entries = IndexMap::new();
        for (key, value) in raw {
            let name = printable(key.get_ref()).trim().to_lowercase();
            let node =
                self.node(value, &if name == "value" { path.to_owned() } else { within(&name) }, source)?;
            let place = node.place.clone();
            if entries.insert(fold(&name), (name, node)).is_some() {
                return Err(
                    place.error("this key is given twice; letter case, `-` and `_` do not tell keys apart")
                );
            }
        }
        let mut table = Node { source, ..Node::new(Value::Table(entries), place) };
        table.take("source");
        let Some(mut value) = table.take("value") else { return Ok(table) };
        if let Some(range) = table.take("range") {
            let ends = if let Value::List(ends) = range.value { ends } else { Vec::new() };
            value.range = Some(ends.try_into().map_err(|_| range.place.error("a range is `[least, most]`"))?);
        }
        match table.entries().next() {
            Some((name, node)) => {
                Err(super::unknown("key", name, &["value", "source", "range"]).or_at(&node.place))
            }
            None => Ok(value),
        }
    }
}
