//! One value replaced or removed by its dotted path. The result is checked as the file is.

use super::de::{is_slip, note_unless_echo};
use super::node::{Node, Value};
use super::{At, Diagnostics, Place, Result, find, fold, printable};

/// The most parts of a dotted path.
pub(super) const DEEPEST_KEY: usize = 16;

impl Node {
    /// Replaces the value at `path` with `text`, read as the kind of value that was there.
    pub(super) fn set(&mut self, path: &str, text: &str) -> Result<&mut Node> {
        let place = Place::new(format!("--set {path}"));
        let mut node = self;
        place.require(
            path.split('.').count() <= DEEPEST_KEY,
            format!("a path has at most {DEEPEST_KEY} parts"),
        )?;
        let mut keys = path.split('.').peekable();
        while let Some(key) = keys.next() {
            let is_list = matches!(node.value, Value::List(_));
            let Value::Table(table) = &mut node.value else {
                let error =
                    place.error(format!("there is no `{key}`: what comes before it is a value, not a table"));
                let help = "a list is replaced whole; to change one entry, write it as a table, where the file allows that";
                return Err(if is_list { error.help(help) } else { error });
            };
            // What the files leave out may be added, unless it looks like a slip. Reading the result tells if it belongs.
            let is_misspelt =
                !key.contains(|c: char| c.is_ascii_digit()) && table.keys().any(|other| is_slip(key, other));
            if !table.contains_key(&fold(key)) && (keys.peek().is_none() || !is_misspelt) {
                let blank = match keys.peek() {
                    Some(_) => Value::Table(Default::default()),
                    None if text.contains(',') => Value::List(Vec::new()),
                    None => Value::Flag(false),
                };
                table.insert(fold(key), (printable(key).trim().to_lowercase(), Node::new(blank, &place)));
            }
            let at = find("key", key, table.values().map(|(name, _)| name)).map_err(|e| e.or_at(&place))?;
            node = &mut table[at].1;
        }
        let text = printable(text);
        if node.is_table() {
            let example = node.leaves().first().map(|(keys, _)| keys.join(".")).unwrap_or_default();
            return Err(place
                .error("this is a table")
                .help(format!("set one value, such as `{path}.{example}`")));
        }
        let value = node.replacement(&text, &place);
        *node = Node::new(value, &place).written_as(&text);
        Ok(node)
    }

    /// `text`, read as the kind of value that this is.
    pub(super) fn replacement(&self, text: &str, place: &Place) -> Value {
        let Value::List(old) = &self.value else { return like(Some(self), text) };
        let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
        let items = inner.split(',').filter(|item| !item.trim().is_empty());
        Value::List(items.map(|item| Node::new(like(old.first(), item), place).written_as(item)).collect())
    }

    /// Takes away the value or table at a dotted path.
    pub(super) fn remove(&mut self, path: &At<String>, faults: &mut Diagnostics) {
        if let Err(fault) = self.try_remove(path) {
            note_unless_echo(fault, faults);
            // What should have gone may now clash with what was to replace it.
            path.split('.').for_each(|key| faults.gaps.add(key));
        }
    }

    fn try_remove(&mut self, path: &At<String>) -> Result<()> {
        let mut node = self;
        let mut keys = path.split('.').peekable();
        while let Some(key) = keys.next() {
            let Value::Table(table) = &mut node.value else {
                return Err(path.place.error(format!("there is no `{key}` to remove")));
            };
            let at =
                find("key", key, table.values().map(|(name, _)| name)).map_err(|e| e.or_at(&path.place))?;
            if keys.peek().is_none() {
                table.shift_remove_index(at);
                break;
            }
            node = &mut table[at].1;
        }
        Ok(())
    }
}

/// `text` as text if `old` is, and else as whatever it looks like.
fn like(old: Option<&Node>, text: &str) -> Value {
    let text = text.trim();
    let whole = text.parse().ok().map(Value::Whole);
    let number = match old.map(|old| &old.value) {
        Some(Value::Text(_)) => return unquoted(text),
        // For a new value, `8.20` and `0600` are a hex and a time, which a number would spoil.
        None | Some(Value::Flag(_)) => {
            whole.filter(|whole| matches!(whole, Value::Whole(number) if number.to_string() == text.trim_start_matches('+')))
        }
        Some(_) => whole.or(text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Decimal)),
    };
    let flag = text.to_lowercase().parse().ok().map(Value::Flag);
    number.or(flag).unwrap_or_else(|| unquoted(text))
}

fn unquoted(text: &str) -> Value {
    Value::Text(text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).to_owned())
}
