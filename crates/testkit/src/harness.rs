//! One rule system with the project's scenarios and policies, which are read from the checkout.

use crate::changed;
use sandtable_input::{BuiltInFiles, InputError, Inputs, Registry, Request, System};
use sandtable_study::runner::Batch;
use sandtable_study::{Simulation, Summary};
use std::path::Path;
use std::sync::OnceLock;

/// Loads and plays a system's scenarios for its tests.
pub struct Harness {
    system: &'static dyn System,
    registry: OnceLock<Registry>,
}

/// Adds all that is under `folder`, by its path from `top`.
fn read_into(files: &mut BuiltInFiles, top: &Path, folder: &Path) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            read_into(files, top, &path);
        } else {
            files.add(path.strip_prefix(top).unwrap(), std::fs::read_to_string(&path).unwrap().leak());
        }
    }
}

impl Harness {
    /// For a `static`. The files are read when they are first needed.
    pub const fn new(system: &'static dyn System) -> Harness {
        Harness { system, registry: OnceLock::new() }
    }

    /// The system, and every scenario and policy of the project.
    pub fn registry(&self) -> &Registry {
        self.registry.get_or_init(|| {
            let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
            let mut registry = Registry::new("test");
            registry.systems.push(self.system);
            for (files, name) in
                [(&mut registry.scenarios.files, "scenarios"), (&mut registry.policies, "policies")]
            {
                read_into(files, &project.join(name), &project.join(name));
            }
            registry
        })
    }

    /// Reads, merges and patches the files that a request names.
    pub fn resolve(&self, request: &Request) -> Result<Inputs, InputError> {
        Inputs::resolve(request, self.registry())
    }

    /// A scenario with its players, ready to play.
    pub fn load(&self, request: &Request) -> Result<Simulation, InputError> {
        Simulation::load(request, self.registry())
    }

    /// The inputs of a scenario that is given as text, with [`changed`]'s changes.
    pub fn inputs_of(&self, text: &str, changes: &str) -> Inputs {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("drill.toml");
        std::fs::write(&path, text).unwrap();
        self.resolve(&changed(Request::new(path.to_string_lossy()), changes)).unwrap()
    }

    /// An audited batch.
    pub fn audited(&self, request: &Request, playouts: u64) -> Summary {
        let summary = self.load(request).unwrap().run(&Batch::new(playouts).with_audit(true));
        summary.unwrap_or_else(|error| panic!("{request:?}: {error}"))
    }

    /// Fails unless each set of changes is refused, or with `warned` only warned of, in words that hold its phrase.
    pub fn assert_faults(&self, scenario: &str, warned: bool, cases: &[(&str, &str)]) {
        let said = |changes: &str| match self.load(&changed(Request::new(scenario), changes)) {
            Ok(simulation) => (true, simulation.doubts().iter().map(ToString::to_string).collect()),
            Err(error) => (false, error.to_string()),
        };
        assert_eq!(said(""), (true, String::new()));
        for (changes, wanted) in cases {
            let (loads, words) = said(changes);
            assert!(loads == warned && words.contains(wanted), "{changes}: {words}");
        }
    }

    /// Fails unless a batch has the same fingerprint on one thread, on three, and replayed one by one.
    pub fn assert_same_everywhere(&self, request: &Request) {
        let simulation = self.load(request).unwrap();
        let batch = |threads| Batch::new(30).with_threads(threads);
        let replays = (0..30)
            .map(|playout| simulation.replay(1, playout, false).row.hash(playout))
            .fold(0, u64::wrapping_add);
        assert_eq!(
            [1, 3].map(|threads| simulation.run(&batch(threads)).unwrap().fingerprint),
            [(); 2].map(|()| format!("{replays:016x}"))
        );
    }

    /// Some of the entries of the first playout's log.
    pub fn transcript_of(
        &self,
        request: &Request,
        is_kept: impl FnMut(&&sandtable_core::LogEntry) -> bool,
    ) -> String {
        let replay = self.load(request).unwrap().replay(1, 0, true);
        replay
            .events
            .iter()
            .filter(is_kept)
            .map(|event| format!("{}{}\n", "  ".repeat(event.depth.into()), event.text))
            .collect()
    }
}
