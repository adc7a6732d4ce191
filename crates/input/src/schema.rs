//! JSON Schema for the files, made from the types that read them, so that an editor can complete keys.

use super::de::{NO, YES};
use super::{At, Inputs, Source, SystemEntry, calibration, position};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

/// Gives a type that has a spelling of its own the schema of that spelling.
#[macro_export]
macro_rules! spelt {
    ($type:ty, $schema:tt) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        format!("At<{}>", T::schema_id()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// The files that a system reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A scenario, or a part of one.
    Scenario,
    /// A side's policy.
    Policy,
}

/// Gathers the types that a file may be read as.
pub struct Schemas {
    generator: SchemaGenerator,
    shapes: Vec<Value>,
}

impl Default for Schemas {
    fn default() -> Schemas {
        Schemas::new()
    }
}

impl Schemas {
    /// One with no shape yet.
    pub fn new() -> Schemas {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        Schemas { generator: settings.into_generator(), shapes: Vec::new() }
    }

    /// Lets the file be a `T`.
    pub fn add<T: JsonSchema>(&mut self) {
        self.shapes.push(self.generator.subschema_for::<T>().into());
    }

    /// The document for a file that is any one of the shapes.
    pub fn document(mut self, title: &str) -> Value {
        for shape in &mut self.shapes {
            shape["properties"]["format"] =
                json!({ "const": 1, "description": "The version of this file's format." });
            shape["additionalProperties"] = false.into();
            shape["required"] = shape["required"]
                .as_array()
                .into_iter()
                .flatten()
                .cloned()
                .chain(["format".into()])
                .collect();
        }
        let definitions = self.generator.take_definitions(false);
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title, "anyOf": self.shapes, "definitions": definitions })
    }
}

const SYSTEM: &str = "The rules that the file is for. A file that it includes may say this.";

fn choices() -> Value {
    let table = |entry: Value| json!({ "type": "object", "additionalProperties": entry });
    let most = sandtable_core::Choice::MOST;
    let mut choices = table(table(table(json!({ "type": "integer", "minimum": -most, "maximum": most }))));
    choices["description"] = "By side, kind and subject: what is chosen for one scenario.".into();
    choices
}

/// For a position of any of `systems`.
pub fn schema_of_position(systems: &[SystemEntry]) -> Value {
    let mut schemas = Schemas::new();
    let cover = Value::from(schemas.generator.subschema_for::<position::Cover>());
    for system in systems {
        let first = schemas.shapes.len();
        system.describe_positions(&mut schemas);
        for shape in &mut schemas.shapes[first..] {
            shape["required"] = cover["required"].clone();
            let keys = &mut shape["properties"];
            keys["system"] = json!({ "const": system.name, "description": SYSTEM });
            keys["title"] = json!({ "type": "string", "description": "For people: which game this is." });
            for (key, schema) in cover["properties"].as_object().into_iter().flatten() {
                keys[key] = schema.clone();
            }
        }
    }
    schemas.document("A sandtable position")
}

/// For a scenario or a policy of any of `systems`.
pub fn schema_of_file(kind: FileKind, systems: &[SystemEntry]) -> Value {
    let mut schemas = Schemas::new();
    let mut patches = Map::new();
    let mut values = Vec::new();
    for system in systems {
        let first = schemas.shapes.len();
        system.describe(kind, &mut schemas);
        for (at, shape) in schemas.shapes.iter_mut().enumerate().skip(first) {
            let keys = &mut shape["properties"];
            keys["system"] = json!({ "const": system.name, "description": SYSTEM });
            keys["title"] = json!({ "type": "string", "description": "Its name in lists and reports." });
            if kind == FileKind::Scenario {
                keys["playouts"] = json!({ "type": "integer", "minimum": 1, "description": "The playouts of a run that asks for no number. Left out, it is 10,000." });
                keys[Inputs::CHARTS_GIVEN] = json!({ "type": "boolean", "description": "Takes the values of the built-in files as they are, without their ranges." });
            } else {
                keys["choices"] = choices();
            }
            loosen_table(shape, &mut values);
            let keys = &mut shape["properties"];
            let shared =
                |key: &String| (key.clone(), json!({ "$ref": format!("#/anyOf/{at}/properties/{key}") }));
            let same: Map<_, _> = keys.as_object().into_iter().flat_map(Map::keys).map(shared).collect();
            patches.insert(
                format!("patch{at}"),
                json!({ "type": "object", "properties": same, "additionalProperties": false }),
            );
            let patch = json!({ "$ref": format!("#/definitions/patch{at}") });
            if kind == FileKind::Policy {
                let mut member = patches[&format!("patch{at}")].clone();
                member["properties"]["share"] = json!({ "type": "integer", "minimum": 1, "description": "How often this member is drawn, in proportion to the others' shares." });
                keys["mix"] = json!({ "description": "By name: policies that lie over this file, of which each playout draws one.", "type": "object", "additionalProperties": member });
                keys["for"] = json!({ "description": "By scenario id: figures that replace this file's there.", "type": "object", "additionalProperties": patch });
            } else {
                keys[calibration::KEY] =
                    json!({ "type": "object", "description": "What `calibrate --save` writes." });
                keys["variants"] = json!({
                    "description": "Optional rules, each a named patch to this file.",
                    "type": "object",
                    "additionalProperties": {
                        "type": "object",
                        "properties": { "title": { "type": "string", "description": "Its name in lists and reports." }, "remove": names("Dotted paths to take out first."), "estimate": { "type": "string", "description": "Makes it another guess at the table of this path, for `sensitivity`." }, "patch": { "allOf": [patch], "description": "The values that it changes, which lie over the scenario as a file lies over one that it includes." } },
                    },
                });
            }
            keys["include"] = names("Built-in names or files to build on. This file lies over them.");
            keys["remove"] = names("Dotted paths of values or tables not to take from the included files.");
        }
    }
    let definitions = schemas.generator.definitions_mut();
    definitions.values_mut().for_each(|definition| loosen(definition, &mut values));
    definitions.extend(values.into_iter().enumerate().map(|(at, value)| (format!("value{at}"), value)));
    definitions.extend(patches);
    definitions.insert("source".into(), Source::json_schema(&mut SchemaGenerator::default()).into());
    schemas.document(if kind == FileKind::Scenario { "A sandtable scenario" } else { "A sandtable policy" })
}

fn names(description: &str) -> Value {
    json!({ "type": ["string", "array"], "items": { "type": "string" }, "description": description })
}

fn is_of_type(schema: &Value, wanted: &str) -> bool {
    schema["type"] == wanted || schema["type"].as_array().is_some_and(|types| types.contains(&wanted.into()))
}

/// Allows what the reader allows: each of a value's [`spellings`], and any value with its source and range.
/// Each kind of value is written out once, in `values`.
fn loosen(schema: &mut Value, values: &mut Vec<Value>) {
    if let Some(choices) = schema.get_mut("anyOf").and_then(Value::as_array_mut) {
        choices.retain(|choice| choice["type"] != "null");
        choices.iter_mut().for_each(|choice| loosen(choice, values));
    } else if is_of_type(schema, "object") {
        loosen_table(schema, values);
    } else if let Some(plain) = schema.as_object_mut().filter(|plain| !plain.contains_key("$ref")) {
        let description = plain.remove("description");
        plain.retain(|key, _| key != "format" && key != "default");
        let mut spellings = spellings(schema);
        let sourced = json!({ "value": { "anyOf": spellings }, "source": { "$ref": "#/definitions/source" }, "range": { "type": "array", "minItems": 2, "maxItems": 2 }, "written": { "type": "string" } });
        spellings.push(json!({ "type": "object", "properties": sourced, "required": ["value"], "additionalProperties": false }));
        let value = json!({ "anyOf": spellings });
        let at = values.iter().position(|known| *known == value).unwrap_or(values.len());
        values.extend((at == values.len()).then_some(value));
        *schema = json!({ "allOf": [{ "$ref": format!("#/definitions/value{at}") }] });
        description.into_iter().for_each(|description| schema["description"] = description);
    }
}

/// The usual spelling of a value that is no table, and then those that spreadsheets and `--set` leave in a run's inputs.
fn spellings(schema: &Value) -> Vec<Value> {
    let text = |pattern: String| json!({ "type": "string", "pattern": pattern });
    let mut all = vec![schema.clone()];
    let words = words(schema);
    if !words.is_empty() {
        all.push(text(any_spelling(words)));
    } else if is_of_type(schema, "array") {
        let item = schema.get("items").filter(|item| item.is_object());
        let items =
            item.map(|item| if is_of_type(item, "object") { vec![item.clone()] } else { spellings(item) });
        all[0]["items"] = items.as_ref().map_or(json!({}), |items| json!({ "anyOf": items }));
        // A list of one needs no brackets, and text may hold a whole list.
        all.extend(items.into_iter().flatten());
        all.push(text("[,;]".to_owned()));
        if schema["maxItems"] == 2 {
            all.push(json!({ "type": "integer" }));
        }
    } else if is_of_type(schema, "boolean") {
        all.push(json!({ "enum": [0, 1] }));
        all.push(text(any_spelling(YES.into_iter().chain(NO))));
    } else if is_of_type(schema, "string") {
        all.push(json!({ "type": "integer" }));
    } else if is_of_type(schema, "integer") || is_of_type(schema, "number") {
        all.push(text("^[-+−–]?[0-9.,]+([eE][-+]?[0-9]+)?$".to_owned()));
    } else if let Some(choices) = schema["anyOf"].as_array() {
        all.extend(choices.iter().flat_map(spellings));
    }
    all
}

/// The words that a value is one of, if it is.
fn words(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    let described = schema["oneOf"].as_array().into_iter().flatten().flat_map(words);
    listed.filter_map(Value::as_str).chain(described).collect()
}

/// A pattern for any of some names, in any letter case and with any marks between their words.
fn any_spelling<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let letter = |letter: char| match letter {
        '_' | '-' => "[-_ ]*".to_owned(),
        _ if letter.is_alphabetic() => format!("[{letter}{}]", letter.to_uppercase()),
        _ => letter.to_string(),
    };
    let names: Vec<String> = names.into_iter().map(|name| name.chars().map(letter).collect()).collect();
    format!("^({})$", names.join("|"))
}

/// No key is required, as another file may give it.
fn loosen_table(schema: &mut Value, values: &mut Vec<Value>) {
    let Some(table) = schema.as_object_mut() else { return };
    table.retain(|key, _| key != "required" && key != "default");
    loosen(table.entry("additionalProperties").or_insert(false.into()), values);
    let keys = table.entry("properties").or_insert(json!({}));
    keys.as_object_mut().into_iter().flat_map(Map::values_mut).for_each(|key| loosen(key, values));
    keys["source"] = json!({ "$ref": "#/definitions/source" });
    keys["include"] = names("Spreadsheets that fill this table, with a row for each entry.");
    // A key of several words may be written with other marks between them, and one in capitals in small letters.
    let respelt = |key: &String| Some(key.to_lowercase().replace('_', "[-_ ]*")).filter(|other| other != key);
    let pattern =
        keys.as_object().into_iter().flat_map(Map::keys).filter_map(respelt).collect::<Vec<_>>().join("|");
    if !pattern.is_empty() {
        let others = table.entry("patternProperties").or_insert(json!({}));
        others[format!("^({pattern})$")] = true.into();
    }
}
