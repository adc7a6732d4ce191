//! The one list of rule systems, and the scenarios and policies built into the binary.

use crate::rules::System;
use crate::{Error, PolicyStart, Request, Simulation};
use include_dir::{Dir, include_dir};
use sandtable_input::{BuiltInFiles, PlugIn, Registry, SystemEntry};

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
    /// All that is built in.
    pub fn new() -> Catalog {
        let mut registry = Registry::new(concat!(env!("CARGO_PKG_VERSION"), "+", env!("SANDTABLE_SOURCE")));
        registry.systems.extend(SYSTEMS.iter().map(|entry| entry()));
        add_folder(&mut registry.scenarios.files, &SCENARIOS);
        add_folder(&mut registry.policies, &POLICIES);
        Catalog { registry }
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

    /// Reads and checks a scenario and its policies, and computes all that no playout changes.
    pub fn load(&self, request: &Request) -> Result<Simulation, Error> {
        Ok(Simulation(sandtable_study::Simulation::load(request, &self.registry)?))
    }

    /// Runs the `sandtable` command that the process was given, with this catalog.
    #[cfg(feature = "cli")]
    pub fn main(&self) -> std::process::ExitCode {
        crate::cli::main(&self.registry)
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
