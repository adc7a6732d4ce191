//! The keys that each struct cannot do without. serde names only the first that is missing; the schema has them all.

use super::Fields;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// By all the keys of a struct, those of them that are required.
#[derive(Default)]
pub(super) struct RequiredKeys(BTreeMap<BTreeSet<String>, BTreeSet<String>>);

impl RequiredKeys {
    /// Of every struct in a `T`.
    pub fn of<T: schemars::JsonSchema>() -> RequiredKeys {
        let mut required = RequiredKeys::default();
        required.add(schemars::schema_for!(T).as_value());
        required
    }

    fn add(&mut self, schema: &Value) {
        if let Some(properties) = schema["properties"].as_object() {
            let listed = schema["required"].as_array().into_iter().flatten();
            let required: BTreeSet<String> = listed.filter_map(Value::as_str).map(str::to_owned).collect();
            // Two structs with the same keys cannot be told apart.
            let known =
                self.0.entry(properties.keys().cloned().collect()).or_insert_with(|| required.clone());
            known.retain(|key| required.contains(key));
        }
        let within = schema.as_object().into_iter().flat_map(|object| object.values());
        within.chain(schema.as_array().into_iter().flatten()).for_each(|inner| self.add(inner));
    }

    /// Those of one struct, in its order.
    pub fn among(&self, fields: Fields) -> Vec<&'static str> {
        let keys: BTreeSet<String> = fields.iter().map(|&field| field.to_owned()).collect();
        let required = self.0.get(&keys);
        fields.iter().copied().filter(|&field| required.is_some_and(|keys| keys.contains(field))).collect()
    }
}
