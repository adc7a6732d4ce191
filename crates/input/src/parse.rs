//! TOML text to a tree, with each value's line and source.

use super::files::Faults;
use super::node::{Node, Source, Value};
use super::{Place, Result, fold, printable};
use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The newest `format` of scenario and policy files.
const FORMAT: u32 = 1;
/// The most times that a file is parsed again, each without a broken line.
const MOST_BROKEN_LINES: usize = 20;

/// Reads one file, whose `format` it checks and removes. A fault that spoils only one value goes to `faults`.
pub fn parse(name: &str, text: &str, faults: &mut Faults) -> Result<Node> {
    let mut text = quote_times(text);
    let mut tries = 0;
    let table = loop {
        let error = match DeTable::parse(&text) {
            Ok(table) => break table,
            Err(error) => error,
        };
        let at =
            text.floor_char_boundary(error.span().map_or(0, |span| span.start)).min(text.trim_end().len());
        // Three quotes open text that runs on, so that the fault shows only at the end of the file.
        let at = text[..at].rfind("\"\"\"").filter(|_| text.matches("\"\"\"").count() % 2 == 1).unwrap_or(at);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let fault = File::new(name, &text, faults)
            .place(at, "")
            .error(format!("not valid TOML: {}", error.message()));
        let fault = fault.help(syntax_help(line, error.message()));
        // A line that is whole by itself can be left out. After any other, what follows may be misread.
        let count = |marks: [char; 2]| line.matches(marks).count();
        let is_whole = count(['[', '{']) == count([']', '}']) && !line.trim_start().starts_with('[');
        let Some((key, value)) = line.split_once('=').filter(|_| is_whole && tries < MOST_BROKEN_LINES)
        else {
            return Err(fault);
        };
        faults.lost.extend(key.split('.').chain(value.split(['=', '{', ',', '.'])).map(fold));
        faults.list.push(fault);
        text.replace_range(start..start + line.len(), "");
        tries += 1;
    };
    let mut file = File::new(name, &text, faults);
    // Before all else, since a newer format may spell anything differently.
    match table.get_ref().iter().find(|(key, _)| fold(key.get_ref()) == "format") {
        Some((_, format)) => check_format(&file.node(format, "format", None)?)?,
        None if file.faults.lost.iter().any(|key| key == "format") => {}
        None => {
            let fault = file.place(0, "").error("`format` is missing");
            file.faults.list.push(fault.help(format!("start the file with `format = {FORMAT}`")));
        }
    }
    let mut root = file.table(table.get_ref(), &file.place(0, ""), "", None)?;
    root.take("format");
    Ok(root)
}

fn check_format(format: &Node) -> Result<()> {
    match format.read::<u32>()? {
        1..=FORMAT => Ok(()),
        0 => Err(format.place.error("formats start at 1").help(format!("write `format = {FORMAT}`"))),
        newer => {
            let cause = format!("format {newer} is newer than this sandtable reads (up to {FORMAT})");
            Err(format.place.error(cause).help("upgrade sandtable"))
        }
    }
}

/// TOML has no number that starts with 0, and a wargamer's times do. So `= 0600` becomes `= "0600"`.
fn quote_times(text: &str) -> String {
    let (_, errors) = DeTable::parse_recoverable(text);
    let mut starts: Vec<usize> = errors.iter().filter_map(|error| Some(error.span()?.start)).collect();
    starts.sort_unstable();
    let mut quoted = String::new();
    let mut done = 0;
    for start in starts.into_iter().filter(|&start| text.is_char_boundary(start)) {
        let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
        if start >= done
            && digits > 1
            && text[start..].starts_with('0')
            && text[..start].trim_end().ends_with(['=', '[', ','])
        {
            quoted.extend([&text[done..start], "\"", &text[start..start + digits], "\""]);
            done = start + digits;
        }
    }
    quoted + &text[done..]
}

fn syntax_help(line: &str, message: &str) -> String {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let hint = match () {
        () if line.contains(['“', '”', '‘', '’']) => "use straight quotes",
        () if message.contains("duplicate") => "give each key and each `[table]` once",
        () if line.matches('"').count() % 2 == 1 => "close the quotes",
        () if value.replacen(',', ".", 1).parse::<f64>().is_ok() => "write decimals with a point",
        () if message.contains("string") => "put text, hexes and times in quotes",
        () => "write `key = value`, with text in quotes and every bracket closed",
    };
    format!("{hint}: the line reads `{}`", line.trim().chars().take(100).collect::<String>())
}

struct File<'a> {
    name: &'a str,
    newlines: Vec<usize>,
    faults: &'a mut Faults,
}

impl<'a> File<'a> {
    fn new(name: &'a str, text: &str, faults: &'a mut Faults) -> File<'a> {
        File { name, newlines: text.match_indices('\n').map(|(at, _)| at).collect(), faults }
    }

    fn place(&self, at: usize, path: &str) -> Place {
        Place::in_file(self.name, self.newlines.partition_point(|&newline| newline < at) + 1, path, at)
    }

    fn node(&mut self, raw: &Spanned<DeValue>, path: &str, source: Option<Source>) -> Result<Node> {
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
    fn table(&mut self, raw: &DeTable, place: &Place, path: &str, inherited: Option<Source>) -> Result<Node> {
        let within = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
        // Every value's place holds its path, so long keys would multiply a file's size.
        place
            .require(path.len() <= 500, "the keys that lead here are over the limit of 500 letters in all")?;
        let stated = raw.iter().find(|(key, _)| fold(key.get_ref()) == "source");
        let stated = stated.map(|(_, stated)| self.node(stated, &within("source"), None)?.read());
        let source = stated.and_then(|stated| self.faults.keep(stated)).or(inherited);
        let mut entries = IndexMap::new();
        for (key, value) in raw {
            let name = printable(key.get_ref()).trim().to_lowercase();
            let node =
                self.node(value, &if name == "value" { path.to_owned() } else { within(&name) }, source);
            let Some(node) = self.faults.keep(node) else {
                self.faults.lost.push(fold(&name));
                continue;
            };
            let place = node.place.clone();
            if entries.insert(fold(&name), (name, node)).is_some() {
                let cause = "this key is given twice; letter case, `-` and `_` do not tell keys apart";
                self.faults.list.push(place.error(cause).help("remove one of them"));
            }
        }
        let mut table = Node { source, ..Node::new(Value::Table(entries), place) };
        table.take("source");
        let Some(mut value) = table.take("value") else { return Ok(table) };
        if let Some(range) = table.take("range") {
            let ends = if let Value::List(ends) = range.value { ends } else { Vec::new() };
            let wrong =
                |_| range.place.error("a range is `[least, most]`").help("give its two ends, as in `[2, 5]`");
            value.range = self.faults.keep(ends.try_into().map_err(wrong));
        }
        let strays = table.entries().map(|(name, node)| {
            super::unknown("key", name, &["value", "source", "range"]).or_at(&node.place)
        });
        self.faults.list.extend(strays);
        Ok(value)
    }
}
