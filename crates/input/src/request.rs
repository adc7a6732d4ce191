//! What a user asks to play.

use super::{Effort, Inputs, Place, PositionOrigin, Registry, Result, find, fold};

/// A scenario with the changes and policies to play it under.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) scenario: String,
    pub(super) variants: Vec<String>,
    pub(super) set: Vec<(String, String)>,
    pub(super) policies: Vec<(String, String)>,
    pub(super) effort: Option<Effort>,
    pub(super) position: Option<AskedPosition>,
}

/// A position that has yet to be read.
#[derive(Clone, Debug)]
pub(super) enum AskedPosition {
    Path(String),
    Text(PositionOrigin, String),
}

impl Request {
    /// A built-in scenario by name, or a scenario file by path.
    pub fn new(scenario: impl Into<String>) -> Request {
        Request {
            scenario: scenario.into(),
            variants: Vec::new(),
            set: Vec::new(),
            policies: Vec::new(),
            effort: None,
            position: None,
        }
    }

    /// Applies one of the scenario's variants.
    #[must_use]
    pub fn variant(mut self, name: impl Into<String>) -> Request {
        self.variants.push(name.into());
        self
    }

    /// Replaces the value at a dotted path, after the variants. A list is comma-separated.
    #[must_use]
    pub fn set(mut self, path: impl Into<String>, value: impl Into<String>) -> Request {
        self.set.push((path.into(), value.into()));
        self
    }

    /// Has a side played by a built-in policy or a policy file, instead of `fitted`.
    #[must_use]
    pub fn policy(mut self, side: impl Into<String>, policy: impl Into<String>) -> Request {
        self.policies.push((side.into(), policy.into()));
        self
    }

    /// Spends this effort on `fitted`, and not the normal one.
    #[must_use]
    pub fn fit(self, effort: Effort) -> Request {
        Request { effort: Some(effort), ..self }
    }

    /// Has every playout start from the position in a file.
    #[must_use]
    pub fn position(self, path: impl Into<String>) -> Request {
        Request { position: Some(AskedPosition::Path(path.into())), ..self }
    }

    /// Has every playout start from a position that is given as the text of its file.
    #[must_use]
    pub fn position_text(self, origin: PositionOrigin, text: String) -> Request {
        Request { position: Some(AskedPosition::Text(origin, text)), ..self }
    }

    /// As [`Request::policy`], in place of any that the side has.
    pub fn other_policy(mut self, side: &str, policy: &str) -> Request {
        self.policies.retain(|(other, _)| fold(other) != fold(side));
        self.policy(side, policy)
    }

    /// Removes its policies, and gives each side's. A side may have any number.
    pub fn take_policies(&mut self, registry: &Registry) -> Result<[Vec<String>; 2]> {
        let asked = std::mem::take(&mut self.policies);
        let mut names = [Vec::new(), Vec::new()];
        let sides = Inputs::resolve(self, registry)?.header.sides;
        for (id, name) in asked {
            let side = find("side", &id, &sides)
                .map_err(|error| error.or_at(&Place::new(format!("--policy {id}={name}"))))?;
            // A built-in name gets its own spelling.
            let mut inputs = Inputs::resolve(&self.clone().policy(id, name), registry)?;
            let name = std::mem::take(&mut inputs.policies[side].0);
            if !names[side].contains(&name) {
                names[side].push(name);
            }
        }
        Ok(names)
    }

    /// The same changes and policies, for another scenario.
    pub fn other_scenario(self, scenario: &str) -> Request {
        Request { scenario: scenario.to_owned(), ..self }
    }
}
