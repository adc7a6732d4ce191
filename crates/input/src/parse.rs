//! TOML text to a tree, with each value's line and source.

use super::node::{Node, Source, Value};
use super::{Diagnostics, FaultKind, Place, Result, fold, printable};
use indexmap::IndexMap;
use sandtable_core::SourceFile;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The newest `format` of scenario and policy files.
const FORMAT: u32 = 1;
/// The most times that a file is parsed again, each past one more broken line.
const MOST_BROKEN_LINES: usize = 20;
/// Without a line that has one of these keys, the rest of the files would mean something else.
const VITAL_KEYS: [&str; 4] = ["include", "remove", "system", "value"];

/// Reads one file, whose `format` it checks and removes. A fault that spoils only one value goes to `faults`.
pub(crate) fn parse(file: SourceFile, text: &str, faults: &mut Diagnostics) -> Result<Node> {
    let mut text = quote_times(text);
    let mut tries = 0;
    let table = loop {
        let error = match DeTable::parse(&text) {
            Ok(table) => break table,
            Err(error) => error,
        };
        let broken = BrokenLine::new(&text, error.span().unwrap_or_default());
        let line = &text[broken.line.clone()];
        let fault = File::new(file, &text, faults)
            .place(broken.at, "")
            .error(format!("not valid TOML: {}", error.message()))
            .help(syntax_help(line, &text[..broken.line.start], &text[..broken.line.end]))
            .of_kind(FaultKind::Syntax { line: line.trim().chars().take(100).collect() });
        tries += 1;
        if tries > MOST_BROKEN_LINES || !(broken.quote(&mut text) || broken.leave_out(&mut text, faults)) {
            return Err(fault);
        }
        faults.fault(fault);
    };
    let mut file = File::new(file, &text, faults);
    // Before all else, since a newer format may spell anything differently.
    match table.get_ref().iter().find(|(key, _)| fold(key.get_ref()) == "format") {
        Some((_, format)) => check_format(&file.node(format, "format", None)?)?,
        None if tries > 0 && file.faults.gaps.may_hold("format") => {}
        None => {
            let fault = file.place(0, "").error("`format` is missing");
            file.faults.fault(fault.help(format!("start the file with `format = {FORMAT}`")));
        }
    }
    let mut root = file.table(table.get_ref(), &file.place(0, ""), "", None)?;
    root.take("format");
    Ok(root)
}

/// Where the parser stopped, in bytes from the start of the text.
struct BrokenLine {
    at: usize,
    line: Range<usize>,
}

impl BrokenLine {
    fn new(text: &str, span: Range<usize>) -> BrokenLine {
        let at = text.floor_char_boundary(span.start).min(text.trim_end().len());
        // Three quotes open text that runs on, so that the fault shows only at the end of the file.
        let runs_on = text.matches("\"\"\"").count() % 2 == 1;
        let at = text[..at].rfind("\"\"\"").filter(|_| runs_on).unwrap_or(at);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
        BrokenLine { at, line: start..end }
    }

    /// Reads a value that lacks its quotes as if it had them. False if that is not the fault.
    fn quote(&self, text: &mut String) -> bool {
        let before = text[self.line.start..self.at].trim_end();
        let rest = &text[self.at..self.line.end];
        let is_whole_value = before.ends_with('=') && !before.contains(['{', '[']);
        let ends: &[char] = if is_whole_value { &['#'] } else { &['#', ',', '}', ']'] };
        let value = rest.split(ends).next().unwrap_or_default().trim_end();
        let is_bare =
            value.starts_with(char::is_alphanumeric) && !value.contains(['"', '\'', '=', '\\', '[', '{']);
        let is_value = before.ends_with(['=', '[', ',']) && before.contains('=');
        // Where the fault is something else, the parser takes the value as it is.
        if !is_bare || !is_value || DeValue::parse(value).is_ok() {
            return false;
        }
        let quoted = format!("\"{value}\"");
        text.replace_range(self.at..self.at + value.len(), &quoted);
        true
    }

    /// Blanks a line that is whole by itself. False for any other, after which what follows may be misread.
    fn leave_out(&self, text: &mut String, faults: &mut Diagnostics) -> bool {
        let line = &text[self.line.clone()];
        let count = |marks: [char; 2]| line.matches(marks).count();
        let is_whole = count(['[', '{']) == count([']', '}']) && !line.trim_start().starts_with('[');
        let Some((keys, value)) = line.split_once('=').filter(|_| is_whole) else { return false };
        if keys.split('.').any(|key| VITAL_KEYS.contains(&fold(key).as_str())) || value.contains("include") {
            return false;
        }
        line.split(['=', '{', '}', '[', ']', ',', '.', '"', '\'']).for_each(|name| faults.gaps.add(name));
        if value.contains(['{', '[']) {
            faults.cut_short();
        }
        text.replace_range(self.line.clone(), &" ".repeat(self.line.len()));
        true
    }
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

/// TOML has no number that starts with 0, and a wargamer's times and hexes do. So `= 0600` becomes `= "0600"`.
fn quote_times(text: &str) -> String {
    let (_, errors) = DeTable::parse_recoverable(text);
    let mut starts: Vec<usize> = errors.iter().filter_map(|error| Some(error.span()?.start)).collect();
    starts.sort_unstable();
    let mut quoted = String::new();
    let mut done = 0;
    for start in starts.into_iter().filter(|&start| text.is_char_boundary(start)) {
        let digits = text[start..].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
        if start >= done
            && matches!(text.as_bytes()[start..], [b'0', b'0'..=b'9', ..])
            && text[..start].trim_end().ends_with(['=', '[', ','])
        {
            quoted.extend([&text[done..start], "\"", &text[start..start + digits], "\""]);
            done = start + digits;
        }
    }
    quoted + &text[done..]
}

/// `before` is the text up to the line, and `through` is that with the line.
fn syntax_help(line: &str, before: &str, through: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_sound = |text| DeTable::parse(text).is_ok();
    if is_sound(line) && is_sound(before) && !is_sound(through) {
        "give each key and each `[table]` once"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes"
    } else if line.matches('"').count() % 2 == 1 {
        "close the quotes"
    } else if value.contains(',') && value.replacen(',', ".", 1).parse::<f64>().is_ok() {
        "write decimals with a point"
    } else {
        "write `key = value`; put text, hexes and times in quotes, and close every bracket"
    }
}

/// Makes the nodes of one file.
struct File<'a> {
    source: SourceFile<'a>,
    newlines: Vec<usize>,
    faults: &'a mut Diagnostics,
}

impl<'a> File<'a> {
    fn new(source: SourceFile<'a>, text: &str, faults: &'a mut Diagnostics) -> File<'a> {
        File { source, newlines: text.match_indices('\n').map(|(at, _)| at).collect(), faults }
    }

    fn place(&self, at: usize, path: &str) -> Place {
        self.source.place(self.newlines.partition_point(|&newline| newline < at) + 1, at, path)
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
                Ok(number) if number.is_finite() => {
                    let node = Node::new(Value::Decimal(number), &place).written_as(decimal.as_str());
                    return Ok(Node { source, ..node });
                }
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
                self.faults.gaps.add(&name);
                path.split('.').for_each(|key| self.faults.gaps.add(key));
                continue;
            };
            let place = node.place.clone();
            if entries.insert(fold(&name), (name, node)).is_some() {
                let cause = "this key is given twice; letter case, `-` and `_` do not tell keys apart";
                self.faults.fault(place.error(cause).help("remove one of them"));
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
        if let Some(written) = table.take("written") {
            value.written = self.faults.keep(written.read::<String>()).map(Into::into);
        }
        for (name, node) in table.entries() {
            self.faults.fault(super::unknown("key", name, &["value", "source", "range"]).or_at(&node.place));
        }
        Ok(value)
    }
}
