//! What a user asks to play, and the inputs that this resolves to.

use super::node::{Node, Value};
use super::{
    At, BuiltInFiles, InputError, Library, Place, PlugIn, Reader, Result, SystemEntry, find, fold, unknown,
};
use indexmap::IndexMap;
use sandtable_core::{Side, StableHash};
use serde::Deserialize;
use std::path::PathBuf;

/// A scenario with the changes and policies to play it under.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) scenario: String,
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

/// All that a request can name besides files on disk.
#[derive(Clone)]
pub struct Registry {
    pub systems: Vec<SystemEntry>,
    pub scenarios: Library,
    /// A folder for each system.
    pub policies: BuiltInFiles,
    pub plug_ins: Vec<PlugIn>,
    /// Names the source that the program was built from. Only the same build is sure to play the same playouts.
    pub build: &'static str,
}

impl Registry {
    /// One with no systems and no files.
    pub fn new(build: &'static str) -> Registry {
        Registry {
            systems: Vec::new(),
            scenarios: Library { kind: "scenario", files: BuiltInFiles::default(), root: String::new() },
            policies: BuiltInFiles::default(),
            plug_ins: Vec::new(),
            build,
        }
    }

    /// Whether a name is that of a scenario or of any system's policy, and so not of a file.
    pub fn has(&self, name: &str) -> bool {
        let policies = self.systems.iter().map(|system| Library::policies(&self.policies, system.name));
        policies.chain([self.scenarios.clone()]).any(|library| library.built_in(name).is_some())
            || self.plug_ins.iter().any(|plug_in| fold(&plug_in.name) == fold(name))
    }

    /// The policies that a system has by name, the default first and [`Inputs::RANDOM_POLICY`] last.
    pub fn policy_names(&self, system: &str) -> Vec<String> {
        let mut names = vec![Inputs::DEFAULT_POLICY.to_owned()];
        let plug_ins = self
            .plug_ins
            .iter()
            .filter(|plug_in| plug_in.system == system)
            .map(|plug_in| plug_in.name.clone());
        for name in Library::policies(&self.policies, system).names().into_iter().chain(plug_ins) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.sort_by_key(|name| name == Inputs::RANDOM_POLICY);
        names
    }

    /// The system of a name, or with `None` all of them.
    pub fn systems_named(&self, name: Option<&str>) -> Result<&[SystemEntry]> {
        let Some(name) = name else { return Ok(&self.systems) };
        let at = find("system", name, self.systems.iter().map(|system| system.name))?;
        Ok(&self.systems[at..=at])
    }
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
    pub variants: Vec<(String, At<String>)>,
    /// The variants that are no optional rules but other guesses, each with the path of what it guesses at.
    pub guesses: Vec<(String, At<String>)>,
}

impl Header {
    /// The names of its variants of both kinds.
    pub fn patches(&self) -> impl Iterator<Item = &String> + Clone {
        self.variants.iter().chain(&self.guesses).map(|(name, _)| name)
    }
}

/// A request with its files read, merged and patched.
#[derive(Clone)]
pub struct Inputs {
    pub system: SystemEntry,
    /// [`Registry::build`].
    pub build: &'static str,
    /// The built-in name or the path.
    pub name: String,
    pub header: Header,
    pub scenario: Node,
    pub variants: Vec<String>,
    pub set: IndexMap<String, String>,
    /// Each side's policy, with its built-in name or path.
    pub policies: [(String, Node); 2],
    /// Where a side's policy is in Rust. Its file then plays whatever it leaves alone.
    pub plug_ins: [Option<PlugIn>; 2],
    /// Every file on disk that was read for the scenario and both policies.
    pub files: Vec<PathBuf>,
}

impl Inputs {
    /// The policy of a side for which none is asked.
    pub const DEFAULT_POLICY: &str = "best";
    /// The policy that makes no attempt to win.
    pub const RANDOM_POLICY: &str = "random";

    pub fn resolve(request: &Request, registry: &Registry) -> Result<Inputs> {
        let mut reader = Reader::default();
        let inputs = reader
            .open(&registry.scenarios, &request.scenario)
            .and_then(|read| Inputs::patch(read, request, registry, &mut reader));
        reader.first_fault(inputs)
    }

    /// As [`Inputs::resolve`], for a scenario that is already read.
    pub fn patch(
        (name, mut scenario): (String, Node),
        request: &Request,
        registry: &Registry,
        reader: &mut Reader,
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
        for variant in variants.iter().map(|&at| &offered[at]) {
            variant.remove.iter().try_for_each(|path| scenario.remove(path))?;
            variant.patch.iter().for_each(|patch| scenario.overlay(patch.clone()));
        }
        for (path, value) in &request.set {
            scenario.set(path.trim(), value)?;
        }
        let named: At<String> = required(&scenario, "system")?.read()?;
        let system = registry.systems
            [named.among("system", registry.systems.iter().map(|system| system.name))?]
        .clone();
        let header = Header {
            title: scenario.get("title").map_or(Ok(name.clone()), Node::read)?,
            playouts: scenario
                .get("playouts")
                .map_or(Ok(10_000), |n| n.read::<At<u32>>()?.within(1, u32::MAX))?
                .into(),
            sides: sides(required(&scenario, "sides")?)?,
            variants: (offered.iter().filter(|(_, variant)| variant.estimate.is_none()))
                .map(|(name, variant)| (name.clone(), variant.title.clone()))
                .collect(),
            guesses: offered
                .iter()
                .filter_map(|(name, variant)| Some((name.clone(), variant.estimate.clone()?)))
                .collect(),
        };
        reader.playing = Some(scenario.get("id").map(Node::as_setting).unwrap_or_default());
        let mut policy = |side| open_policy(request, (&header, side), system.name, registry, reader);
        let [first, second] = Side::BOTH.map(&mut policy);
        reader.playing = None;
        let [(first, first_plug_in), (second, second_plug_in)] = [first?, second?];
        Ok(Inputs {
            policies: [first, second],
            plug_ins: [first_plug_in, second_plug_in],
            variants: variants.iter().map(|&at| offered.keys()[at].clone()).collect(),
            set: request.set.iter().map(|(path, value)| (path.trim().to_owned(), value.clone())).collect(),
            files: reader.files.clone(),
            system,
            build: registry.build,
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
        let hash = trees.iter().fold(StableHash::default(), |hash, tree| hash.text(&tree.literal()));
        self.plug_ins.iter().flatten().fold(hash, |hash, plug_in| hash.text(&plug_in.name)).finish()
    }
}

fn required<'a>(table: &'a Node, key: &str) -> Result<&'a Node> {
    table.get(key).ok_or_else(|| {
        let error = InputError::missing(key).or_at(&table.place);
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

struct Variant {
    /// With the place of the whole variant.
    title: At<String>,
    remove: Vec<At<String>>,
    estimate: Option<At<String>>,
    patch: Option<Node>,
}

/// Removes the `variants` table, and gives what is in it.
fn take_variants(scenario: &mut Node) -> Result<IndexMap<String, Variant>> {
    #[derive(Deserialize)]
    struct Listed {
        #[serde(default)]
        title: String,
        #[serde(default)]
        remove: Vec<At<String>>,
        estimate: Option<At<String>>,
        #[serde(rename = "patch")]
        _patch: Option<IndexMap<String, serde::de::IgnoredAny>>,
    }
    let Some(table) = scenario.take("variants") else { return Ok(IndexMap::new()) };
    let variants: IndexMap<String, Listed> = table.read()?;
    table.place.require(variants.len() <= 64, "there may be at most 64 variants")?;
    let whole =
        |((name, Listed { title, remove, estimate, .. }), (_, node)): ((String, Listed), (&str, &Node))| {
            (
                name,
                Variant {
                    title: At { value: title, place: node.place.clone() },
                    remove,
                    estimate,
                    patch: node.get("patch").cloned(),
                },
            )
        };
    Ok(variants.into_iter().zip(table.entries()).map(whole).collect())
}

fn open_policy(
    request: &Request,
    (header, side): (&Header, Side),
    system: &str,
    registry: &Registry,
    reader: &mut Reader,
) -> Result<((String, Node), Option<PlugIn>)> {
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
    let library = Library::policies(&registry.policies, system);
    let plug_in = registry
        .plug_ins
        .iter()
        .rfind(|plug_in| plug_in.system == system && fold(&plug_in.name) == fold(name));
    let file = if plug_in.is_some() { Inputs::DEFAULT_POLICY } else { name };
    if file == Inputs::DEFAULT_POLICY && library.built_in(file).is_none() {
        return Ok(((name.to_owned(), Node::empty_table(&place)), plug_in.cloned()));
    }
    let (name, policy) = reader.open(&library, file).map_err(|error| error.or_at(&place))?;
    let stated = required(&policy, "system")?;
    let fits = matches!(&stated.value, Value::Text(text) if fold(text) == fold(system));
    stated.place.require(fits, format!("the scenario needs a policy for the system `{system}`"))?;
    Ok(((plug_in.map_or(name, |plug_in| plug_in.name.clone()), policy), plug_in.cloned()))
}
