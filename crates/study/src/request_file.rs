//! A request as a case of a suite or of evidence spells it.

use indexmap::IndexMap;
use sandtable_input::{Node, Request};
use std::path::Path;

/// A built-in name as it is, and any other as a path relative to `file`.
pub(crate) fn locate(name: &str, file: &Path, is_built_in: &dyn Fn(&str) -> bool) -> String {
    match is_built_in(name) {
        true => name.to_owned(),
        false => file.with_file_name("").join(name.replace('\\', "/")).to_string_lossy().into_owned(),
    }
}

/// What a case changes in its scenario.
pub(crate) struct Changes<'a> {
    pub variants: &'a [String],
    /// By side.
    pub policies: &'a IndexMap<String, String>,
    /// A table of values to replace.
    pub set: Option<&'a Node>,
}

impl Changes<'_> {
    /// `locate` finds a policy.
    pub fn applied_to(&self, request: Request, locate: &dyn Fn(&str) -> String) -> Request {
        let mut request = self.variants.iter().fold(request, Request::variant);
        for (side, policy) in self.policies {
            request = request.other_policy(side, &locate(policy));
        }
        let values = self.set.map(Node::leaves).unwrap_or_default();
        for (keys, value) in values.into_iter().filter(|(keys, _)| !keys.is_empty()) {
            request = request.set(keys.join("."), value.as_setting());
        }
        request
    }
}
