//! `--set`: one value replaced by its dotted path. The result is checked as the file is.

use super::node::{Node, Value};
use super::{Place, Result, find, fold, printable};

impl Node {
    /// Replaces the value at `path` with `text`, read as the kind of value that was there.
    pub(super) fn set(&mut self, path: &str, text: &str) -> Result<()> {
        let place = Place::new(format!("--set {path}"));
        let mut node = self;
        let mut keys = path.split('.').peekable();
        while let Some(key) = keys.next() {
            let Value::Table(table) = &mut node.value else {
                return Err(
                    place.error(format!("there is no `{key}`: what comes before it is a value, not a table"))
                );
            };
            // A value that the files leave out may be added. Reading the result tells if it belongs.
            if keys.peek().is_none() && !table.contains_key(&fold(key)) {
                let blank = if text.contains(',') { Value::List(Vec::new()) } else { Value::Flag(false) };
                table.insert(fold(key), (printable(key).trim().to_lowercase(), Node::new(blank, &place)));
            }
            let at = find("key", key, table.values().map(|(name, _)| name)).map_err(|e| e.or_at(&place))?;
            node = &mut table[at].1;
        }
        let text = printable(text);
        let value = match &node.value {
            Value::Table(_) => {
                let example = node.leaves().first().map(|(keys, _)| keys.join(".")).unwrap_or_default();
                return Err(place
                    .error("this is a table")
                    .help(format!("set one value, such as `{path}.{example}`")));
            }
            Value::List(old) => {
                let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
                let items = inner.split(',').filter(|item| !item.trim().is_empty());
                Value::List(items.map(|item| Node::new(like(old.first(), item), &place)).collect())
            }
            _ => like(Some(node), &text),
        };
        *node = Node::new(value, &place);
        Ok(())
    }
}

/// `text` as text if `old` is, and else as whatever it looks like.
fn like(old: Option<&Node>, text: &str) -> Value {
    let text = text.trim();
    let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    let typed = || {
        let whole = text.parse().ok().map(Value::Whole);
        let decimal = text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Decimal);
        whole.or(decimal).or(text.to_lowercase().parse().ok().map(Value::Flag))
    };
    let was_text = matches!(old, Some(Node { value: Value::Text(_), .. }));
    typed().filter(|_| !was_text).unwrap_or_else(|| Value::Text(unquoted.to_owned()))
}
