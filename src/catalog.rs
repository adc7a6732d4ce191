//! The one list of rule systems, and the scenarios and policies built into the binary.

use crate::rules::System;
use crate::{Batch, Effort, Error, PolicyStart, Request, Simulation};
use include_dir::{Dir, include_dir};
use sandtable_input::{BuiltInFiles, PlugIn, Registry, SystemEntry};
use sandtable_study::fit::{Fitter, SHIPPED};
use std::path::PathBuf;

/// Lists each system's crate, and gives it a public name.
macro_rules! built_in {
    ($($system:ident as $name:ident,)*) => {
        pub mod systems {
            $(pub use $system as $name;)*
        }
        const SYSTEMS: &[fn() -> SystemEntry] = &[$($system::entry),*];
    };
}

built_in! {
    sandtable_tcs as tcs,
    sandtable_firestorm as firestorm,
    sandtable_tide_of_iron as tide_of_iron,
    sandtable_chain_of_command as chain_of_command,
    sandtable_lightning_war as lightning_war,
    sandtable_ancients as ancients,
}

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static POLICIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/policies");

/// The built-in systems, scenarios and policies, and any that a program adds in Rust.
#[derive(Clone)]
pub struct Catalog {
    pub(crate) registry: Registry,
}

impl Default for Catalog {
    fn default() -> Catalog {
        Catalog::new()
    }
}

impl Catalog {
    /// All that is built in. It keeps its fits under `$SANDTABLE_CACHE`, or else in the platform's cache folder.
    pub fn new() -> Catalog {
        let mut registry = Registry::new(concat!(env!("CARGO_PKG_VERSION"), "+", env!("SANDTABLE_SOURCE")));
        registry.systems.extend(SYSTEMS.iter().map(|entry| entry()));
        registry.effort = Effort::Normal;
        let chosen = std::env::var_os("SANDTABLE_CACHE").filter(|folder| !folder.is_empty());
        registry.cache = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("sandtable")));
        add_folder(&mut registry.scenarios.files, &SCENARIOS);
        add_folder(&mut registry.policies, &POLICIES);
        Catalog { registry }
    }

    /// What the study crates take.
    #[doc(hidden)]
    pub fn into_registry(self) -> Registry {
        self.registry
    }

    /// Adds a rule system, in place of any of the same name.
    #[must_use]
    pub fn with_system<S: System>(self) -> Catalog {
        self.with_entry(SystemEntry::of::<S>())
    }

    /// As [`Catalog::with_system`], for a system with several kinds of scenario.
    #[must_use]
    pub fn with_entry(mut self, mut entry: SystemEntry) -> Catalog {
        entry.is_outside = true;
        self.registry.systems.retain(|system| system.name != entry.name);
        self.registry.systems.push(entry);
        self
    }

    /// Builds in a scenario's file, as those in the project's `scenarios` folder are. `risk/siege.toml` is then the
    /// scenario `risk/siege`, and `templates/SYSTEM/scenario.toml` is what `new` copies.
    #[must_use]
    pub fn with_scenario_file(mut self, path: &str, text: &'static str) -> Catalog {
        self.registry.scenarios.files.add(path, text);
        self
    }

    /// Has a name stand for a scenario's text, which is read as if it were a file in the working folder.
    #[must_use]
    pub fn with_scenario_text(mut self, name: &str, text: String) -> Catalog {
        self.registry.scenarios.given.insert(name.into(), text);
        self
    }

    /// Builds in a policy's file, as those in the project's `policies` folder are. Its path is `SYSTEM/NAME.toml`.
    #[must_use]
    pub fn with_policy_file(mut self, path: &str, text: &'static str) -> Catalog {
        self.registry.policies.add(path, text);
        self
    }

    /// Adds a policy in Rust for a system, under a name. `make` is called for each playout.
    #[must_use]
    pub fn with_policy<S: System>(
        mut self,
        name: &str,
        make: impl for<'a> Fn(PolicyStart<'a, S>) -> Box<S::Policy<'a>> + Send + Sync + 'static,
    ) -> Catalog {
        self.registry.plug_ins.push(PlugIn::new::<S>(name, Box::new(make)));
        self
    }

    /// Spends this effort on `fitted` wherever a request names none.
    #[must_use]
    pub fn with_fit(mut self, effort: Effort) -> Catalog {
        self.registry.effort = effort;
        self
    }

    /// Keeps its fits in another folder, or with `None` nowhere.
    #[must_use]
    pub fn with_cache(mut self, folder: Option<PathBuf>) -> Catalog {
        self.registry.cache = folder;
        self
    }

    /// Fits the built-in scenarios like any other, in place of taking the players that they are shipped with.
    #[must_use]
    pub fn without_shipped_fits(mut self) -> Catalog {
        self.registry.policies.remove_under(SHIPPED);
        self
    }

    /// Whether a request has shipped players, and still plays as it did when they were fitted.
    pub fn has_current_shipped_fit(&self, request: &Request) -> Result<bool, Error> {
        let simulation = sandtable_study::Simulation::load(request, &self.registry)?;
        Fitter::new(&self.registry, &Batch::new(1)).has_current_shipped_fit(&simulation)
    }

    /// Reads and checks a scenario and its policies, and computes all that no playout changes. Unless both sides
    /// have other policies, that includes a fit, which can take minutes the first time.
    pub fn load(&self, request: &Request) -> Result<Simulation, Error> {
        self.load_with(request, &Batch::new(1))
    }

    /// As [`Catalog::load`]. Any fit takes its threads, its interruption and its listener from `batch`.
    pub fn load_with(&self, request: &Request, batch: &Batch) -> Result<Simulation, Error> {
        let simulation = sandtable_study::Simulation::load(request, &self.registry)?;
        Ok(Simulation(Fitter::new(&self.registry, batch).seat(&simulation)?))
    }

    /// The same request, with every playout starting from one of a seed as that stood at the end of a turn.
    pub fn starting_from(
        &self,
        request: &Request,
        seed: u64,
        playout: u64,
        turn: u16,
    ) -> Result<Request, Error> {
        sandtable_study::from_playout(
            &self.registry,
            request.clone(),
            playout,
            turn,
            &Batch::new(1).with_seed(seed),
        )
    }

    /// Runs the `sandtable` command that the process was given, with this catalog.
    #[cfg(feature = "cli")]
    pub fn main(&self) -> std::process::ExitCode {
        crate::cli::main(&self.registry, std::env::args_os().collect()).into()
    }
}

fn add_folder(files: &mut BuiltInFiles, folder: &'static Dir) {
    for file in folder.files() {
        // Anything else is an editor's or a file manager's leftover.
        if let Some(text) = file.contents_utf8() {
            files.add(file.path(), text);
        }
    }
    folder.dirs().for_each(|inner| add_folder(files, inner));
}
