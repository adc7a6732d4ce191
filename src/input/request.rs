//! What a user asks to play, and the inputs that this resolves to.

use super::node::{Node, Value};
use super::{At, InputError, Library, Place, Result, find, fold, unknown};
use crate::engine::{Game, Side, StableHash};
use include_dir::Dir;
use indexmap::IndexMap;
use serde::Deserialize;

/// A scenario with the changes and policies to play it under.
#[derive(Clone, Debug)]
pub struct Request {
    scenario: String,
    variants: Vec<String>,
    set: Vec<(String, String)>,
    policies: Vec<(String, String)>,
}

impl Request {
    /// A built-in scenario by name, or a scenario file by path.
    pub fn new(scenario: impl Into<String>) -> Request {
        Request { scenario: scenario.into(), variants: Vec::new(), set: Vec::new(), policies: Vec::new() }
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

    /// Has a side played by a built-in policy or a policy file, instead of `best`.
    #[must_use]
    pub fn policy(mut self, side: impl Into<String>, policy: impl Into<String>) -> Request {
        self.policies.push((side.into(), policy.into()));
        self
    }

    /// As [`Request::policy`], in place of any that the side has.
    pub(crate) fn other_policy(mut self, side: &str, policy: &str) -> Request {
        self.policies.retain(|(other, _)| fold(other) != fold(side));
        self.policy(side, policy)
    }

    /// The same changes and policies, for another scenario.
    pub(crate) fn other_scenario(self, scenario: &str) -> Request {
        Request { scenario: scenario.to_owned(), ..self }
    }
}

/// A set of rules that can play scenarios.
pub trait System: Sync {
    /// The name that scenario and policy files give as their `system`.
    fn name(&self) -> &'static str;

    /// Checks the inputs, and computes all that no playout changes.
    fn compile(&self, inputs: &Inputs) -> Result<Box<dyn Game>>;
}

/// What every scenario states, whatever its system.
#[derive(Clone, Debug)]
pub struct Header {
    pub title: String,
    /// The playouts of a run that asks for no number.
    pub playouts: u64,
    /// The keys of the `sides` table.
    pub sides: [String; 2],
    /// The name and title of each variant on offer.
    pub variants: Vec<(String, String)>,
}

/// A request with its files read, merged and patched.
#[derive(Clone)]
pub struct Inputs {
    pub system: &'static dyn System,
    /// The built-in name or the path.
    pub name: String,
    pub header: Header,
    pub scenario: Node,
    pub variants: Vec<String>,
    pub set: IndexMap<String, String>,
    /// Each side's policy, with its built-in name or path.
    pub policies: [(String, Node); 2],
}

impl Inputs {
    /// The policy of a side for which none is asked.
    pub const DEFAULT_POLICY: &str = "best";

    /// `policies` holds a folder of built-in policies for each system.
    pub fn resolve(
        request: &Request,
        systems: &[&'static dyn System],
        scenarios: &Library,
        policies: &'static Dir<'static>,
    ) -> Result<Inputs> {
        Inputs::patch(scenarios.open(&request.scenario)?, request, systems, policies)
    }

    /// As [`Inputs::resolve`], for a scenario that is already read.
    pub fn patch(
        (name, mut scenario): (String, Node),
        request: &Request,
        systems: &[&'static dyn System],
        policies: &'static Dir<'static>,
    ) -> Result<Inputs> {
        let offered = take_variants(&mut scenario)?;
        let mut variants = Vec::new();
        for wanted in &request.variants {
            let at =
                find("variant", wanted, offered.keys()).map_err(|e| e.or_at(&Place::new("--variant")))?;
            variants.push(at);
        }
        // In the file's order, so that the order of asking changes nothing.
        variants.sort_unstable();
        variants.dedup();
        variants.iter().for_each(|&at| scenario.overlay(offered[at].1.clone()));
        for (path, value) in &request.set {
            scenario.set(path.trim(), value)?;
        }
        let named: At<String> = required(&scenario, "system")?.read()?;
        let system = systems[named.among("system", systems.iter().map(|system| system.name()))?];
        let header = Header {
            title: scenario.get("title").map_or(Ok(name.clone()), Node::read)?,
            playouts: scenario
                .get("playouts")
                .map_or(Ok(10_000), |n| n.read::<At<u32>>()?.within(1, u32::MAX))?
                .into(),
            sides: sides(required(&scenario, "sides")?)?,
            variants: offered.iter().map(|(name, (title, _))| (name.clone(), title.clone())).collect(),
        };
        let library = Library::policies(policies, system.name());
        let policy = |side| open_policy(request, &header, side, &library);
        Ok(Inputs {
            policies: [policy(Side::First)?, policy(Side::Second)?],
            variants: variants.iter().map(|&at| header.variants[at].0.clone()).collect(),
            set: request.set.iter().map(|(path, value)| (path.trim().to_owned(), value.clone())).collect(),
            system,
            name,
            header,
            scenario,
        })
    }

    /// The part of a scenario or policy that its system reads.
    pub fn body(node: &Node) -> Node {
        let mut body = node.clone();
        ["system", "title", "playouts"].iter().for_each(|key| _ = body.take(key));
        body
    }

    /// A hash of every value of the scenario and both policies, whatever files they came in.
    pub fn hash(&self) -> u64 {
        let trees = [&self.scenario, &self.policies[0].1, &self.policies[1].1];
        trees.iter().fold(StableHash::default(), |hash, tree| hash.text(&tree.literal())).finish()
    }
}

fn required<'a>(table: &'a Node, key: &str) -> Result<&'a Node> {
    table.get(key).ok_or_else(|| {
        let error = table.place.error(format!("`{key}` is missing"));
        let alike = |(name, _): &(&str, &Node)| strsim::damerau_levenshtein(name, key) <= 2;
        table
            .entries()
            .find(alike)
            .map_or(error, |(name, node)| unknown("key", name, &[key]).or_at(&node.place))
    })
}

fn sides(table: &Node) -> Result<[String; 2]> {
    let ids: Vec<String> = table.entries().map(|(id, _)| id.to_owned()).collect();
    table.place.require(!ids.iter().any(|id| id == "draw"), "a side cannot be called `draw`")?;
    ids.try_into().map_err(|ids: Vec<String>| {
        table.place.error(format!(
            "a scenario has two sides, and this has {}: `{}`",
            ids.len(),
            ids.join("`, `")
        ))
    })
}

/// Removes the `variants` table, and gives each variant's title and patch.
fn take_variants(scenario: &mut Node) -> Result<IndexMap<String, (String, Node)>> {
    #[derive(Deserialize)]
    struct Variant {
        #[serde(default)]
        title: String,
        #[serde(rename = "patch")]
        _patch: IndexMap<String, serde::de::IgnoredAny>,
    }
    let Some(table) = scenario.take("variants") else { return Ok(IndexMap::new()) };
    let variants: IndexMap<String, Variant> = table.read()?;
    let with_patch = |((name, variant), (_, node)): ((String, Variant), (&str, &Node))| {
        Ok((name, (variant.title, required(node, "patch")?.clone())))
    };
    variants.into_iter().zip(table.entries()).map(with_patch).collect()
}

fn open_policy(request: &Request, header: &Header, side: Side, library: &Library) -> Result<(String, Node)> {
    let mut chosen: Option<&str> = None;
    for (id, name) in &request.policies {
        let place = Place::new(format!("--policy {id}={name}"));
        if find("side", id, &header.sides).map_err(|error| error.or_at(&place))? == side as usize {
            place.require(
                chosen.replace(name).is_none_or(|other| other == name),
                "this side already has a policy",
            )?;
        }
    }
    let name = chosen.unwrap_or(Inputs::DEFAULT_POLICY);
    let place = Place::new(format!("--policy {}={name}", header.sides[side]));
    let (name, policy) = library.open(name).map_err(|error: InputError| error.or_at(&place))?;
    let system = required(&policy, "system")?;
    let fits = matches!(&system.value, Value::Text(text) if fold(text) == fold(&library.root));
    system.place.require(fits, format!("the scenario needs a policy for the system `{}`", library.root))?;
    Ok((name, policy))
}
