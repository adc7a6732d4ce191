//! One rule system with the project's scenarios and policies, which are read from the checkout.

use sandtable_core::{Compiled, Diagnostics, Game, Layout, LogEntry, PlayoutKey, Side, System};
use sandtable_input::{BuiltInFiles, InputError, Inputs, Registry, Request, SystemEntry};
use sandtable_study::runner::Batch;
use sandtable_study::{Simulation, Summary};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::OnceLock;

/// Loads and plays a system's scenarios for its tests.
pub struct Harness<S> {
    entry: fn() -> SystemEntry,
    registry: OnceLock<Registry>,
    system: PhantomData<fn() -> S>,
}

/// A compiled scenario and its players, with their own types.
pub struct Loaded<S: System> {
    /// The board and its description.
    pub compiled: Compiled<S>,
    /// By side.
    pub players: [S::Player; 2],
}

impl<S: System> Loaded<S> {
    /// What the system worked out.
    pub fn board(&self) -> &S::Board {
        &self.compiled.board
    }

    /// What its playouts report.
    pub fn layout(&self) -> &Layout {
        &self.compiled.description.layout
    }

    /// A playout of seed 1, at its start.
    pub fn game(&self, playout: u64) -> Game<'_, S> {
        Game::new(&self.compiled, self.players.each_ref(), PlayoutKey::new(1, playout))
    }
}

/// Each change is a variant, `path=value` or `side:policy`, and spaces part them.
pub fn changed(request: Request, changes: &str) -> Request {
    changes.split_whitespace().fold(request, |request, change| {
        match (change.split_once('='), change.split_once(':')) {
            (Some((path, value)), _) => request.set(path, value),
            (_, Some((side, policy))) => request.policy(side, policy),
            _ => request.variant(change),
        }
    })
}

/// Adds all that is under `folder`, by its path from `top`.
fn read_into(files: &mut BuiltInFiles, top: &Path, folder: &Path) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            read_into(files, top, &path);
        } else if let Ok(text) = std::fs::read_to_string(&path) {
            files.add(path.strip_prefix(top).unwrap(), text.leak());
        }
    }
}

impl<S: System> Harness<S> {
    /// For a `static`. The files are read when they are first needed.
    pub const fn new(entry: fn() -> SystemEntry) -> Harness<S> {
        Harness { entry, registry: OnceLock::new(), system: PhantomData }
    }

    /// The system, and every scenario and policy of the project.
    pub fn registry(&self) -> &Registry {
        self.registry.get_or_init(|| {
            let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
            let mut registry = Registry::new("test");
            registry.systems.push((self.entry)());
            let scenarios = project.join("scenarios");
            read_into(&mut registry.scenarios.files, &scenarios, &scenarios);
            let policies = project.join("policies");
            read_into(&mut registry.policies, &policies, &policies);
            registry
        })
    }

    /// Reads, merges and patches the files that a request names.
    pub fn resolve(&self, request: &Request) -> Result<Inputs, InputError> {
        Inputs::resolve(request, self.registry())
    }

    /// The inputs of a scenario that is given as text, with [`changed`]'s changes.
    pub fn inputs_of(&self, text: &str, changes: &str) -> Inputs {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("drill.toml");
        std::fs::write(&path, text).unwrap();
        self.resolve(&changed(Request::new(path.to_string_lossy()), changes)).unwrap()
    }

    /// The board and players of some inputs, or their first fault.
    pub fn compile(&self, inputs: &Inputs) -> Result<Loaded<S>, InputError> {
        let mut faults = Diagnostics::default();
        let loaded = sandtable_input::compile::<S>(inputs, &mut faults).and_then(|compiled| {
            let [first, second] = Side::BOTH
                .map(|side| sandtable_input::player(&compiled, side, &inputs.policies[side].1, &mut faults));
            Some(Loaded { players: [first?, second?], compiled })
        });
        faults.first_fault(loaded)
    }

    /// The board and players of a request that has no fault.
    #[track_caller]
    pub fn loaded(&self, request: &Request) -> Loaded<S> {
        self.compile(&self.resolve(request).unwrap()).unwrap()
    }

    /// A scenario with its players, ready for a batch.
    pub fn load(&self, request: &Request) -> Result<Simulation, InputError> {
        Simulation::load(request, self.registry())
    }

    /// An audited batch, in which no order is refused.
    pub fn audited(&self, request: &Request, playouts: u64) -> Summary {
        let summary = self.load(request).unwrap().run(&Batch::new(playouts).with_audit(true));
        let summary = summary.unwrap_or_else(|error| panic!("{request:?}: {error}"));
        assert_eq!(summary.refused_orders.values().sum::<u64>(), 0, "{request:?}");
        summary
    }

    /// A scenario of the system's bench, such as `meeting`.
    pub fn bench(&self, name: &str) -> String {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../benches/scenarios").join(S::NAME);
        folder.join(format!("{name}.toml")).to_string_lossy().into_owned()
    }

    /// A scenario that is given as text, with [`changed`]'s changes, ready for a batch.
    #[track_caller]
    pub fn load_text(&self, text: &str, changes: &str) -> Simulation {
        Simulation::compile(self.inputs_of(text, changes)).unwrap()
    }

    /// Fails unless each stock policy plays each side of some scenarios of the bench within the rules, with no warning.
    pub fn assert_bench_is_sound(&self, names: &[&str]) {
        for name in names {
            let request = Request::new(self.bench(name));
            let game = self.load(&request).unwrap();
            assert!(game.warnings().is_empty(), "{name}: {}", game.warnings()[0]);
            for policy in ["best", "cautious", "aggressive", "random"] {
                for side in &game.inputs().header.sides {
                    self.audited(&request.clone().policy(side, policy), 15);
                }
            }
        }
    }

    /// Fails unless each set of changes is refused, or with `warned` only warned of, in words that hold its phrase.
    pub fn assert_faults(&self, scenario: &str, warned: bool, cases: &[(&str, &str)]) {
        let said = |changes: &str| match self.load(&changed(Request::new(scenario), changes)) {
            Ok(simulation) => (true, simulation.warnings().iter().map(ToString::to_string).collect()),
            Err(error) => (false, error.to_string()),
        };
        assert_eq!(said(""), (true, String::new()));
        for (changes, wanted) in cases {
            let (loads, words) = said(changes);
            assert!(loads == warned && words.contains(wanted), "{changes}: {words}");
        }
    }

    /// The paths of all the faults that one pass finds in a request whose files can be read.
    pub fn faulty_paths(&self, request: &Request) -> Vec<String> {
        let mut found = Diagnostics::default();
        sandtable_input::Setup::compile(&self.resolve(request).unwrap(), &mut found);
        let places = found.faults().iter().map(|fault| fault.place().unwrap());
        places
            .map(|place| place.path().unwrap_or(place.as_str().trim_start_matches("--set ")).to_owned())
            .collect()
    }

    /// Some of the entries of the first playout's log.
    pub fn transcript_of(&self, request: &Request, is_kept: impl FnMut(&&LogEntry) -> bool) -> String {
        let replay = self.load(request).unwrap().replay(1, 0, true);
        let line = |event: &LogEntry| format!("{}{}\n", "  ".repeat(event.depth.into()), event.text);
        replay.events.iter().filter(is_kept).map(line).collect()
    }
}
