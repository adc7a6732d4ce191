//! What sort of value a part of a JSON Schema allows.

use serde_json::{Map, Value};

/// The keys of a table, each with its schema.
pub type Keys = Map<String, Value>;

pub enum Kind<'a> {
    /// A single value, in words.
    Plain(&'static str),
    /// One of these, each with its meaning if it has one.
    Words(Vec<(&'a Value, Option<&'a str>)>),
    List(&'a Value),
    /// A table whose entries are all alike. It lists its keys, unless the user chooses them.
    Entries(Vec<&'a str>, &'a Value),
    /// A table whose keys differ in meaning.
    Table(&'a Value),
    Either(Vec<Kind<'a>>),
}

/// `schema` without its references, and without the null that stands for a key left out.
pub fn resolved<'a>(schema: &'a Value, root: &'a Value) -> &'a Value {
    let target = schema["$ref"].as_str().filter(|path| path.starts_with("#/definitions/"));
    if let Some(path) = target {
        let target = root.pointer(&path[1..]).unwrap_or(&Value::Null);
        // The first spelling of a value is the usual one.
        return resolved(if path.contains("/value") { &target["anyOf"][0] } else { target }, root);
    }
    match alternatives(schema)[..] {
        [only] => resolved(only, root),
        _ => schema,
    }
}

fn alternatives(schema: &Value) -> Vec<&Value> {
    let lists = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array());
    lists.flatten().filter(|choice| choice["type"] != "null").collect()
}

/// Its keys, but for those that only repeat a key of the whole file.
pub fn keys(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let is_repeat = |schema: &Value| schema["$ref"].as_str().is_some_and(|path| path.starts_with("#/anyOf"));
    table["properties"].as_object().into_iter().flat_map(Keys::iter).filter(move |(_, key)| !is_repeat(key))
}

pub fn kind<'a>(schema: &'a Value, root: &'a Value) -> Kind<'a> {
    let schema = resolved(schema, root);
    if let Some(words) = words(schema) {
        return Kind::Words(words);
    }
    let choices = alternatives(schema);
    let types = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    let typed = types.iter().filter_map(Value::as_str).filter(|&name| name != "null");
    let mut kinds: Vec<Kind> = typed.map(|name| of_type(name, schema)).collect();
    kinds.extend(choices.into_iter().map(|choice| kind(choice, root)));
    match kinds.len() {
        0 => Kind::Plain("any value"),
        1 => kinds.remove(0),
        _ => Kind::Either(kinds),
    }
}

fn words(schema: &Value) -> Option<Vec<(&Value, Option<&str>)>> {
    if let Some(listed) = schema["enum"].as_array() {
        return Some(listed.iter().filter(|word| !word.is_null()).map(|word| (word, None)).collect());
    } else if !schema["const"].is_null() {
        return Some(vec![(&schema["const"], schema["description"].as_str())]);
    }
    let each: Option<Vec<_>> = schema["oneOf"].as_array()?.iter().map(words).collect();
    Some(each?.concat())
}

fn of_type<'a>(name: &str, schema: &'a Value) -> Kind<'a> {
    match name {
        "boolean" => Kind::Plain("true or false"),
        "integer" => Kind::Plain("whole number"),
        "number" => Kind::Plain("number"),
        "array" => Kind::List(schema["items"].get(0).unwrap_or(&schema["items"])),
        "object" => of_table(schema),
        _ => Kind::Plain("text"),
    }
}

fn of_table(schema: &Value) -> Kind<'_> {
    let (names, values): (Vec<&str>, Vec<&Value>) =
        keys(schema).map(|(name, key)| (name.as_str(), key)).unzip();
    let numbered = schema["patternProperties"].as_object().and_then(|patterns| patterns.values().next());
    let entry =
        schema.get("additionalProperties").into_iter().chain(numbered).find(|entry| entry.is_object());
    match (&values[..], entry) {
        // Any table may have a source and spreadsheets.
        (_, Some(entry)) if names.iter().all(|name| ["source", "include"].contains(name)) => {
            Kind::Entries(Vec::new(), entry)
        }
        ([], None) => Kind::Plain("table"),
        ([first, rest @ ..], _) if !rest.is_empty() && rest.iter().all(|other| other == first) => {
            Kind::Entries(names, first)
        }
        _ => Kind::Table(schema),
    }
}
