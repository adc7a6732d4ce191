//! What a run's inputs were called, and how they are read back from the files that its folder keeps.

use super::{
    Effort, Inputs, Library, Node, Place, PositionFile, PositionOrigin, Reader, Registry, Request, Result,
};
use indexmap::IndexMap;
use sandtable_core::Side;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// All of some [`Inputs`] that their values do not tell.
#[derive(Clone, Serialize, Deserialize)]
pub struct Labels {
    /// The built-in name or the path.
    pub scenario: String,
    /// The variants in play.
    pub variants: Vec<String>,
    /// The values that were replaced, by path.
    pub set: IndexMap<String, String>,
    /// By side: the built-in name or the path.
    pub policies: [String; 2],
    /// By side: its policy is in Rust, from another crate.
    pub outside_policies: [bool; 2],
    /// The rules are from another crate.
    pub outside_rules: bool,
    /// The effort that was asked for, where a side is `fitted`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort>,
    /// That of the position from which every playout starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<PositionOrigin>,
}

impl Labels {
    /// Whether only the program that made the run can play it again.
    pub fn has_outside_code(&self) -> bool {
        self.outside_rules || self.outside_policies.contains(&true)
    }

    /// Such as `overlord/campaign with storms (best against cautious)`.
    pub fn describe(&self) -> String {
        format!("{} ({})", self.scenario_in_words(), self.policies.join(" against "))
    }

    /// Such as `overlord/campaign with storms`.
    pub fn scenario_in_words(&self) -> String {
        let set = self.set.iter().map(|(path, value)| format!("{path}={value}"));
        let changes: Vec<String> = self.variants.iter().cloned().chain(set).collect();
        let with = if changes.is_empty() { String::new() } else { format!(" with {}", changes.join(", ")) };
        let from = self.position.as_ref().map(|origin| format!(", from {}", origin.in_words()));
        format!("{}{with}{}", self.scenario, from.unwrap_or_default())
    }
}

impl Inputs {
    /// What they are called.
    pub fn labels(&self) -> Labels {
        Labels {
            scenario: self.name.clone(),
            variants: self.variants.clone(),
            set: self.set.clone(),
            policies: self.policies.each_ref().map(|(name, _)| name.clone()),
            outside_policies: self.plug_ins.each_ref().map(Option::is_some),
            outside_rules: self.system.is_outside,
            effort: self
                .policies
                .iter()
                .any(|(name, _)| name == Inputs::FITTED_POLICY)
                .then_some(self.effort),
            position: self.position.as_ref().map(|position| position.origin.clone()),
        }
    }

    /// `files` are the scenario and each side's policy, as [`super::as_toml`] wrote them. A policy in Rust
    /// that the registry lacks is left out, which changes the hash. `position` is read if the labels have one.
    pub fn restore(
        files: &[PathBuf; 3],
        position: &Path,
        labels: &Labels,
        registry: &Registry,
    ) -> Result<Inputs> {
        let [scenario, first, second] = files.each_ref().map(|file| file.to_string_lossy());
        let mut inputs = Inputs::resolve(&Request::new(scenario).fit(Effort::None), registry)?;
        let system = inputs.system.name;
        for (side, file) in Side::BOTH.into_iter().zip([first, second]) {
            let name = &labels.policies[side];
            let mut reader = Reader::default();
            // A system with no policies has nothing to read.
            let has_no_file = inputs.policies[side].1.entries().next().is_none()
                && (name == Inputs::BEST_POLICY || labels.outside_policies[side]);
            let policy = if has_no_file {
                Ok(Node::empty_table(&Place::new(name)))
            } else {
                reader.open(&Library::policies(&registry.policies, system), &file).map(|(_, tree)| tree)
            };
            inputs.files.append(&mut reader.files);
            inputs.policies[side] = (name.clone(), reader.first_fault(policy)?);
            inputs.plug_ins[side] =
                registry.plug_in(system, name).filter(|_| labels.outside_policies[side]).cloned();
        }
        if let Some(origin) = labels.position.clone() {
            inputs.position = Some(PositionFile { origin, values: super::read_alone(position)? });
        }
        let Labels { scenario: name, variants, set, effort, .. } = labels.clone();
        Ok(Inputs { name, variants, set, effort: effort.unwrap_or(Effort::None), ..inputs })
    }
}
