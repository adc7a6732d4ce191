//! The inputs that a request resolves to: its files read, merged and patched.

use super::de::{is_slip, note_unless_echo};
use super::node::{Node, Value};
use super::{
    At, Diagnostics, InputError, Library, Place, PlugIn, Reader, Registry, Request, Result, SystemEntry,
    find, fold, unknown,
};
use indexmap::IndexMap;
use sandtable_core::{Side, StableHash};
use serde::Deserialize;
use std::path::PathBuf;

const USUAL_PLAYOUTS: u32 = 10_000;
const MOST_VARIANTS: usize = 64;

/// What every scenario states, whatever its system.
#[derive(Clone, Debug)]
pub struct Header {
    /// For lists and reports.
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
    fn read(name: &str, scenario: &Node, offered: &Variants, faults: &mut Diagnostics) -> Result<Header> {
        let title = scenario.get("title").and_then(|title| faults.keep(title.read()));
        let playouts = scenario.get("playouts").map(|number| number.read::<At<u32>>()?.within(1, u32::MAX));
        let options = offered.iter().filter(|(_, variant)| variant.estimate.is_none());
        let guesses =
            offered.iter().filter_map(|(name, variant)| Some((name.clone(), variant.estimate.clone()?)));
        Ok(Header {
            title: title.unwrap_or_else(|| name.to_owned()),
            playouts: playouts.and_then(|playouts| faults.keep(playouts)).unwrap_or(USUAL_PLAYOUTS).into(),
            sides: sides(required(scenario, "sides")?)?,
            variants: options.map(|(name, variant)| (name.clone(), variant.title.clone())).collect(),
            guesses: guesses.collect(),
        })
    }

    /// The names of its variants of both kinds.
    pub fn patches(&self) -> impl Iterator<Item = &String> + Clone {
        self.variants.iter().chain(&self.guesses).map(|(name, _)| name)
    }
}

/// A request with its files read, merged and patched.
#[derive(Clone)]
pub struct Inputs {
    /// The rules that it is played by.
    pub system: SystemEntry,
    /// [`Registry::build`].
    pub build: &'static str,
    /// The built-in name or the path.
    pub name: String,
    /// What it states, whatever its system.
    pub header: Header,
    /// Its values, after includes, variants and `--set`.
    pub scenario: Node,
    /// The variants in play.
    pub variants: Vec<String>,
    /// The values that were replaced, by path.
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

    /// Reads the files that a request names, and makes its changes. It stops at the first fault.
    pub fn resolve(request: &Request, registry: &Registry) -> Result<Inputs> {
        let mut reader = Reader::default();
        let inputs = reader
            .open(&registry.scenarios, &request.scenario)
            .and_then(|read| Inputs::patch(read, request, registry, &mut reader));
        reader.first_fault(inputs)
    }

    /// As [`Inputs::resolve`], for a scenario that is already read. `reader` keeps the faults that it can go on past.
    pub fn patch(
        (name, mut scenario): (String, Node),
        request: &Request,
        registry: &Registry,
        reader: &mut Reader,
    ) -> Result<Inputs> {
        let faults = &mut reader.faults;
        let offered = take_variants(&mut scenario, faults)?;
        let variants = apply_variants(&mut scenario, &offered, &request.variants, faults);
        for (path, value) in &request.set {
            if let Err(fault) = scenario.set(path.trim(), value) {
                note_unless_echo(fault, faults);
                faults.gaps.add_unread();
            }
        }
        let named: At<String> = required(&scenario, "system")?.read()?;
        let system =
            &registry.systems[named.among("system", registry.systems.iter().map(|system| system.name))?];
        let header = Header::read(&name, &scenario, &offered, faults)?;

        reader.playing = Some(scenario.get("id").map(Node::as_setting).unwrap_or_default());
        let [first, second] = chosen_policies(request, &header, &mut reader.faults).map(|choice| {
            choice.open(system.name, registry, reader).or_else(|fault| {
                // The default stands in, so that the rest can be checked.
                reader.faults.fault(fault);
                reader.faults.cut_short();
                PolicyChoice { name: Inputs::DEFAULT_POLICY, ..choice }.open(system.name, registry, reader)
            })
        });
        reader.playing = None;
        let first = first?;
        let second = second?;
        Ok(Inputs {
            system: system.clone(),
            build: registry.build,
            name,
            header,
            scenario,
            variants,
            set: request.set.iter().map(|(path, value)| (path.trim().to_owned(), value.clone())).collect(),
            policies: [(first.name, first.file), (second.name, second.file)],
            plug_ins: [first.plug_in, second.plug_in],
            files: reader.files.clone(),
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

/// A key that is missing is blamed on any that is a slip for it, or for the `include` that would have given it.
fn required<'a>(table: &'a Node, key: &str) -> Result<&'a Node> {
    table.get(key).ok_or_else(|| {
        let slip = |meant: &str| {
            let (name, node) = table.entries().find(|(name, _)| is_slip(name, meant))?;
            Some(unknown("key", name, &[meant]).or_at(&node.place))
        };
        slip(key).or_else(|| slip("include")).unwrap_or_else(|| InputError::missing(key).or_at(&table.place))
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

/// By name, in the file's order.
type Variants = IndexMap<String, Variant>;

/// Removes the `variants` table, and gives what is in it.
fn take_variants(scenario: &mut Node, faults: &mut Diagnostics) -> Result<Variants> {
    #[derive(Deserialize, schemars::JsonSchema)]
    struct Listed {
        #[serde(default)]
        title: String,
        #[serde(default)]
        remove: Vec<At<String>>,
        estimate: Option<At<String>>,
        #[serde(rename = "patch")]
        #[schemars(skip)]
        _patch: Option<IndexMap<String, serde::de::IgnoredAny>>,
    }
    let Some(table) = scenario.take("variants") else { return Ok(Variants::new()) };
    let cause = format!("there may be at most {MOST_VARIANTS} variants");
    table.place.require(table.entries().count() <= MOST_VARIANTS, cause)?;
    // What is left out here is no part of the scenario itself.
    let gaps = faults.gaps.clone();
    let listed = table.read_all::<IndexMap<String, Listed>>(&[], faults);
    faults.gaps = gaps;
    let variant = |(name, listed): (String, Listed)| {
        let node = table.get(&name)?;
        let title = At { value: listed.title, place: node.place.clone() };
        let patch = node.get("patch").filter(|patch| patch.is_table()).cloned();
        Some((name, Variant { title, remove: listed.remove, estimate: listed.estimate, patch }))
    };
    Ok(listed.into_iter().flat_map(|listed| listed.value).filter_map(variant).collect())
}

/// Applies them in the file's order, so that the order of asking changes nothing, and gives their names.
fn apply_variants(
    scenario: &mut Node,
    offered: &Variants,
    wanted: &[String],
    faults: &mut Diagnostics,
) -> Vec<String> {
    let mut chosen = Vec::new();
    for name in wanted {
        match find("variant", name, offered.keys()) {
            Ok(at) => chosen.push(at),
            Err(fault) => note_unless_echo(fault.or_at(&Place::new("--variant")), faults),
        }
    }
    let mut names = Vec::new();
    for (_, (name, variant)) in offered.iter().enumerate().filter(|(at, _)| chosen.contains(at)) {
        variant.remove.iter().for_each(|path| scenario.remove(path, faults));
        variant.patch.iter().for_each(|patch| scenario.overlay(patch.clone()));
        names.push(name.clone());
    }
    names
}

/// The policy that a request asks for a side.
struct PolicyChoice<'a> {
    side: &'a str,
    name: &'a str,
}

struct OpenPolicy {
    /// The built-in name or the path.
    name: String,
    file: Node,
    plug_in: Option<PlugIn>,
}

fn chosen_policies<'a>(
    request: &'a Request,
    header: &'a Header,
    faults: &mut Diagnostics,
) -> [PolicyChoice<'a>; 2] {
    let mut chosen = [None; 2];
    for (id, name) in &request.policies {
        let place = Place::new(format!("--policy {id}={name}"));
        if let Some(side) = faults.keep(find("side", id, &header.sides).map_err(|error| error.or_at(&place)))
        {
            let is_free = chosen[side].replace(name.as_str()).is_none_or(|other| other == name);
            faults.keep(place.require(is_free, "this side already has a policy"));
        }
    }
    Side::BOTH.map(|side| PolicyChoice {
        side: &header.sides[side],
        name: chosen[side].unwrap_or(Inputs::DEFAULT_POLICY),
    })
}

impl PolicyChoice<'_> {
    fn open(&self, system: &str, registry: &Registry, reader: &mut Reader) -> Result<OpenPolicy> {
        let name = self.name;
        let place = Place::new(format!("--policy {}={name}", self.side));
        let library = Library::policies(&registry.policies, system);
        let plug_in = registry.plug_in(system, name).cloned();
        let file = if plug_in.is_some() { Inputs::DEFAULT_POLICY } else { name };
        if file == Inputs::DEFAULT_POLICY && library.built_in(file).is_none() {
            return Ok(OpenPolicy { name: name.to_owned(), file: Node::empty_table(&place), plug_in });
        }
        let (name, file) = reader.open(&library, file).map_err(|error| error.or_at(&place))?;
        let stated = required(&file, "system")?;
        let fits = matches!(&stated.value, Value::Text(text) if fold(text) == fold(system));
        stated.place.require(fits, format!("the scenario needs a policy for the system `{system}`"))?;
        Ok(OpenPolicy { name: plug_in.as_ref().map_or(name, |plug_in| plug_in.name.clone()), file, plug_in })
    }
}
