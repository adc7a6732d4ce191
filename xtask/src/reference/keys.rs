//! A schema as Markdown, with a table for each of the file's tables.

use super::cell;
use super::kinds::{Kind, keys, kind, resolved};
use serde_json::Value;

/// The body of a page.
#[derive(Default)]
pub struct Tables {
    pub text: String,
    /// The keys of each table and each list of words that the file in hand has had, with its path.
    shown: Vec<(Value, String)>,
}

/// What is to follow the table that is being written.
enum Next<'a> {
    Table(String, &'a Value),
    Words(String, Vec<(&'a Value, Option<&'a str>)>),
}

impl Tables {
    /// Adds a kind of file, with those of its top keys that are `wanted`.
    pub fn add_file(&mut self, heading: &str, root: &Value, wanted: impl Fn(&str) -> bool) {
        self.shown.clear();
        for (at, shape) in root["anyOf"].as_array().into_iter().flatten().enumerate() {
            let other = if at == 0 { "" } else { " of another kind" };
            self.text += &format!("\n## {heading}{other}\n");
            self.text.extend(
                shape["description"].as_str().filter(|_| at > 0).map(|about| format!("\n{}\n", cell(about))),
            );
            self.add_table("", shape, root, &wanted);
        }
    }

    fn add_table(&mut self, path: &str, table: &Value, root: &Value, wanted: &dyn Fn(&str) -> bool) {
        let mut next = Vec::new();
        self.text += "\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n";
        for (name, key) in keys(table).filter(|(name, _)| wanted(name)) {
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let what = self.describe(kind(key, root), &path, root, &mut next);
            let meaning = key["description"].as_str().or(resolved(key, root)["description"].as_str());
            let default = default(table, name);
            let said_twice = format!(" Left out, it is {}.", default.trim_matches('`'));
            let meaning = cell(meaning.unwrap_or_default()).replace(&said_twice, "");
            self.text += &format!("| `{name}` | {what} | {default} | {meaning} |\n");
        }
        for next in next {
            match next {
                Next::Table(path, table) => {
                    self.text += &format!("\n### `{path}`\n");
                    self.add_table(&path, table, root, &|_| true);
                }
                Next::Words(path, words) => {
                    self.text += &format!("\nThe words for `{path}` mean the following.\n\n");
                    let explained =
                        words.into_iter().filter_map(|(word, meaning)| Some((code(word), cell(meaning?))));
                    self.text.extend(explained.map(|(word, meaning)| format!("- {word}: {meaning}\n")));
                }
            }
        }
    }

    /// The path at which the same thing was shown, if it was. Otherwise it counts as shown at `path`.
    fn earlier(&mut self, thing: Value, path: &str) -> Option<String> {
        let earlier = self.shown.iter().find(|(other, _)| *other == thing).map(|(_, path)| path.clone());
        self.shown.extend(earlier.is_none().then(|| (thing, path.to_owned())));
        earlier
    }

    /// The type of the value at `path`, in words. What needs more than that joins `next`.
    fn describe<'a>(
        &mut self,
        what: Kind<'a>,
        path: &str,
        root: &'a Value,
        next: &mut Vec<Next<'a>>,
    ) -> String {
        match what {
            Kind::Plain(words) => words.to_owned(),
            Kind::Words(words) => {
                let listed = words.iter().map(|(word, _)| code(word)).collect::<Vec<_>>().join(", ");
                let has_meanings = words.len() > 1 && words.iter().any(|(_, meaning)| meaning.is_some());
                if has_meanings && self.earlier(listed.clone().into(), path).is_none() {
                    next.push(Next::Words(path.to_owned(), words));
                }
                listed
            }
            Kind::List(item) => format!("list of {}", self.describe(kind(item, root), path, root, next)),
            Kind::Entries(names, entry) => {
                let (word, by) = match names.is_empty() {
                    true => ("ID", String::new()),
                    false => ("KEY", format!(" (`{}`)", names.join("`, `"))),
                };
                format!(
                    "for each {word}{by}: {}",
                    self.describe(kind(entry, root), &format!("{path}.{word}"), root, next)
                )
            }
            Kind::Table(table) => {
                let earlier = self.earlier(table["properties"].clone(), path);
                next.extend(earlier.is_none().then(|| Next::Table(path.to_owned(), table)));
                earlier.map_or("table".to_owned(), |earlier| format!("table like `{earlier}`"))
            }
            Kind::Either(kinds) => {
                let mut each: Vec<String> =
                    kinds.into_iter().map(|one| self.describe(one, path, root, next)).collect();
                each.dedup();
                each.join(", or ")
            }
        }
    }
}

fn code(value: &Value) -> String {
    format!("`{}`", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

/// Where a key's default is empty, its meaning says what that does.
fn default(table: &Value, name: &str) -> String {
    let is_required = table["required"].as_array().is_some_and(|required| required.contains(&name.into()));
    match &table["properties"][name]["default"] {
        _ if is_required => "required".to_owned(),
        value @ (Value::Bool(_) | Value::Number(_)) => code(value),
        Value::String(text) if !text.is_empty() => format!("`{text}`"),
        _ => String::new(),
    }
}
