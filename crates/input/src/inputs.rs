//! The inputs that a request resolves to: its files read, merged and patched.

use super::calibration::{Layer, SavedCalibration};
use super::de::is_slip;
use super::node::{Node, Value};
use super::request::AskedPosition;
use super::variants::{Changed, Original, Variants};
use super::{
    At, Calibrated, Diagnostics, Effort, InputError, Library, Place, PlugIn, PositionFile, PositionOrigin,
    Reader, Registry, Request, Result, SystemEntry, find, fold, unknown,
};
use indexmap::IndexMap;
use sandtable_core::{Side, StableHash};
use std::path::PathBuf;
use std::sync::Arc;

const USUAL_PLAYOUTS: u32 = 10_000;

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
    fn read(name: &str, changed: &Changed, offered: &Variants, faults: &mut Diagnostics) -> Result<Header> {
        let scenario = &changed.scenario;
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
            guesses: guesses
                .filter(|(_, path)| !(changed.charts_given && path.place.is_built_in()))
                .collect(),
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
    /// What it has from the calibrations that it includes.
    pub calibrated: Calibrated,
    /// The variants in play.
    pub variants: Vec<String>,
    /// The values that were replaced, by path.
    pub set: IndexMap<String, String>,
    /// Each side's policy, with its built-in name or path.
    pub policies: [(String, Node); 2],
    /// Where a side's policy is in Rust. Its file then plays whatever it leaves alone.
    pub plug_ins: [Option<PlugIn>; 2],
    /// The effort that is to be spent on `fitted`.
    pub effort: Effort,
    /// By side: its policy is `fitted`, and `best` stands in until the fit is made.
    pub awaits_fit: [bool; 2],
    /// That from which every playout starts, if they do not start at the beginning.
    pub position: Option<PositionFile>,
    /// Every file on disk that was read for the scenario, both policies and the position.
    pub files: Vec<PathBuf>,
    pub(super) original: Arc<Original>,
}

impl Inputs {
    /// The policy of a side for which none is asked: a mix that is fitted to the scenario.
    pub const FITTED_POLICY: &str = "fitted";
    /// The general heuristic, which is the same in every scenario.
    pub const BEST_POLICY: &str = "best";
    /// The key of a scenario that takes the values of the built-in files as they are, without their ranges.
    pub const CHARTS_GIVEN: &str = "charts_given";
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
        (name, scenario): (String, Node),
        request: &Request,
        registry: &Registry,
        reader: &mut Reader,
    ) -> Result<Inputs> {
        let scenario = over_implied_series(scenario, registry, reader)?;
        let faults = &mut reader.faults;
        let original = Arc::new(Original::new(scenario, faults)?);
        let changed = original.changed(request, faults);
        let named: At<String> = required(&changed.scenario, "system")?.read()?;
        let system =
            &registry.systems[named.among("system", registry.systems.iter().map(|system| system.name))?];
        let header = Header::read(&name, &changed, &original.offered, faults)?;
        let Changed { scenario, variants, calibrated, .. } = changed;
        let effort = request.effort.unwrap_or(registry.effort);

        reader.playing = Some(scenario.get("id").map(Node::as_setting).unwrap_or_default());
        let [first, second] = chosen_policies(request, effort, &header, &mut reader.faults).map(|choice| {
            choice.open(system.name, registry, reader).or_else(|fault| {
                // `best` stands in, so that the rest can be checked.
                reader.faults.fault(fault);
                reader.faults.cut_short();
                PolicyChoice { name: Inputs::BEST_POLICY, ..choice }.open(system.name, registry, reader)
            })
        });
        reader.playing = None;
        let first = first?;
        let second = second?;
        let position = request.position.as_ref().map(|asked| asked.open(registry, reader)).transpose()?;
        Ok(Inputs {
            system: system.clone(),
            build: registry.build,
            name,
            header,
            scenario,
            calibrated,
            variants,
            set: request.set.iter().map(|(path, value)| (path.trim().to_owned(), value.clone())).collect(),
            effort,
            awaits_fit: [first.awaits_fit, second.awaits_fit],
            policies: [(first.name, first.file), (second.name, second.file)],
            plug_ins: [first.plug_in, second.plug_in],
            position,
            files: reader.files.clone(),
            original,
        })
    }

    /// The same scenario and policies, with the variants and settings of `request` in place of its own.
    pub fn with_changes(&self, request: &Request) -> Result<Inputs> {
        let mut faults = Diagnostics::default();
        let changed = self.original.changed(request, &mut faults);
        let header = Header::read(&self.name, &changed, &self.original.offered, &mut faults)?;
        faults.first_fault(Some(Inputs {
            system: self.system.clone(),
            name: self.name.clone(),
            header,
            scenario: changed.scenario,
            calibrated: changed.calibrated,
            variants: changed.variants,
            set: request.set.iter().cloned().collect(),
            policies: self.policies.clone(),
            plug_ins: self.plug_ins.clone(),
            position: self.position.clone(),
            files: self.files.clone(),
            original: Arc::clone(&self.original),
            ..*self
        }))
    }

    /// The same, with only the calibrations that a new one of this name builds on: the built-in ones of other
    /// names. Also gives the names of those that it has left out.
    pub fn before_calibration(&self, name: &str) -> Result<(Inputs, Vec<String>)> {
        let mut original = Original::clone(&self.original);
        let left_out = original.calibrations.extract_if(.., |layer| !layer.underlies(name));
        let left_out = left_out.map(|layer| layer.saved.name).collect();
        Ok((self.made_from(original)?, left_out))
    }

    /// The same, as if it included one more calibration.
    pub fn with_calibration(&self, saved: SavedCalibration) -> Result<Inputs> {
        let mut original = Original::clone(&self.original);
        original.calibrations.push(Layer { saved, is_built_in: false });
        self.made_from(original)
    }

    /// The same, as if these values had been written into its files.
    pub fn with_edited_files<'a>(
        &self,
        set: impl IntoIterator<Item = &'a (String, String)>,
    ) -> Result<Inputs> {
        let mut original = Original::clone(&self.original);
        set.into_iter().try_for_each(|(path, value)| original.edit(path, value))?;
        self.made_from(original)
    }

    /// With the same variants and settings.
    fn made_from(&self, original: Original) -> Result<Inputs> {
        Inputs { original: Arc::new(original), ..self.clone() }.with_changes(&self.changes())
    }

    /// A request for its scenario, with its variants and settings.
    pub fn changes(&self) -> Request {
        let request = self.variants.iter().fold(Request::new(&self.name), Request::variant);
        self.set.iter().fold(request, |request, (path, value)| request.set(path, value))
    }

    /// A hash of what its other guesses would change.
    pub fn hash_guesses(&self) -> u64 {
        let names = self.header.guesses.iter().map(|(name, _)| name);
        names.fold(StableHash::default(), |hash, name| self.original.hash_variant(hash, name)).finish()
    }

    /// The part of a scenario or policy that its system reads.
    pub fn body(node: &Node) -> Node {
        let mut body = node.clone();
        ["system", "title", "playouts"].iter().for_each(|key| _ = body.take(key));
        body
    }

    /// Has a side played by a policy file, under a name.
    pub fn seat(&mut self, side: Side, name: &str, file: Node) {
        self.policies[side] = (name.to_owned(), file);
        self.plug_ins[side] = None;
        self.awaits_fit[side] = false;
    }

    /// A hash of every value of the scenario, both policies and any position, whatever files they came in.
    pub fn hash(&self) -> u64 {
        let trees = [&self.scenario, &self.policies[0].1, &self.policies[1].1];
        let trees = trees.into_iter().chain(self.position.iter().map(|position| &position.values));
        let hash = trees.fold(StableHash::default(), |hash, tree| hash.text(&tree.literal()));
        self.plug_ins.iter().flatten().fold(hash, |hash, plug_in| hash.text(&plug_in.name)).finish()
    }
}

impl AskedPosition {
    pub(super) fn open(&self, registry: &Registry, reader: &mut Reader) -> Result<PositionFile> {
        let library = Library { kind: "position", files: Default::default(), ..registry.scenarios.clone() };
        Ok(match self {
            AskedPosition::Path(path) => PositionFile {
                origin: PositionOrigin::File(path.clone()),
                values: reader.open_file(&library, path.as_ref())?,
            },
            AskedPosition::Text(origin, text) => PositionFile {
                origin: origin.clone(),
                values: Reader::open_text(&library, &format!("the position of {}", origin.in_words()), text)?,
            },
        })
    }
}

fn over_implied_series(scenario: Node, registry: &Registry, reader: &mut Reader) -> Result<Node> {
    let named = scenario.get("system").map(|name| fold(&name.as_setting()));
    let implies = |system: &&SystemEntry| system.implies_series && Some(fold(system.name)) == named;
    let Some(system) = registry.systems.iter().find(implies) else { return Ok(scenario) };
    let (_, mut series) = reader.open(&registry.scenarios, &format!("series/{}", system.name))?;
    series.overlay(scenario);
    Ok(series)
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
    awaits_fit: bool,
}

fn chosen_policies<'a>(
    request: &'a Request,
    effort: Effort,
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
    let default = if effort == Effort::None { Inputs::BEST_POLICY } else { Inputs::FITTED_POLICY };
    Side::BOTH.map(|side| PolicyChoice {
        side: &header.sides[side],
        name: chosen[side].filter(|name| fold(name) != Inputs::FITTED_POLICY).unwrap_or(default),
    })
}

impl PolicyChoice<'_> {
    fn open(&self, system: &str, registry: &Registry, reader: &mut Reader) -> Result<OpenPolicy> {
        let name = self.name;
        let place = Place::new(format!("--policy {}={name}", self.side));
        let library = Library::policies(&registry.policies, system);
        let plug_in = registry.plug_in(system, name).cloned();
        let awaits_fit = name == Inputs::FITTED_POLICY;
        let plug_in = plug_in.filter(|_| !awaits_fit);
        let own_name =
            plug_in.as_ref().map(|plug_in| plug_in.name.clone()).or(awaits_fit.then(|| name.to_owned()));
        let file = if own_name.is_some() { Inputs::BEST_POLICY } else { name };
        if file == Inputs::BEST_POLICY && library.built_in(file).is_none() {
            return Ok(OpenPolicy {
                name: name.to_owned(),
                file: Node::empty_table(&place),
                plug_in,
                awaits_fit,
            });
        }
        let (name, file) = reader.open(&library, file).map_err(|error| error.or_at(&place))?;
        let stated = required(&file, "system")?;
        let fits = matches!(&stated.value, Value::Text(text) if fold(text) == fold(system));
        stated.place.require(fits, format!("the scenario needs a policy for the system `{system}`"))?;
        Ok(OpenPolicy { name: own_name.unwrap_or(name), file, plug_in, awaits_fit })
    }
}
