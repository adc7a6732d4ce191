//! The one list of rule systems, and the scenarios and policies built into the binary.

use crate::Simulation;
use crate::rules::{Outside, Rules};
use include_dir::{Dir, include_dir};
use sandtable_chain_of_command as chain_of_command;
use sandtable_firestorm as firestorm;
use sandtable_input::{BuiltInFiles, PlugIn, Registry, Request, System};
use sandtable_lightning_war as lightning_war;
use sandtable_study::Error;
use sandtable_tcs as tcs;
use sandtable_tide_of_iron as tide_of_iron;
use std::sync::Arc;

static SYSTEMS: [&dyn System; 5] = [
    &tcs::Tcs,
    &firestorm::Firestorm,
    &tide_of_iron::TideOfIron,
    &chain_of_command::ChainOfCommand,
    &lightning_war::LightningWar,
];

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
        registry.systems.extend(SYSTEMS);
        add_folder(&mut registry.scenarios.files, &SCENARIOS);
        add_folder(&mut registry.policies, &POLICIES);
        Catalog { registry }
    }

    /// Adds a rule system, in place of any of the same name.
    #[must_use]
    pub fn with_system<R: Rules>(mut self) -> Catalog {
        self.registry.systems.retain(|system| system.name() != R::SYSTEM);
        self.registry.systems.push(&Outside::<R>(std::marker::PhantomData));
        self
    }

    /// Adds a policy for the Tactical Combat Series under a name. `make` is called for each playout.
    #[must_use]
    pub fn with_tcs_policy<P: tcs::plug_in::Policy + 'static>(
        self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Catalog {
        self.with_plug_in::<tcs::plug_in::Maker>(&tcs::Tcs, name, Box::new(move || Box::new(make())))
    }

    /// Adds a policy for Firestorm under a name. `make` is called for each playout.
    #[must_use]
    pub fn with_firestorm_policy<P: firestorm::plug_in::Policy + 'static>(
        self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Catalog {
        self.with_plug_in::<firestorm::plug_in::Maker>(
            &firestorm::Firestorm,
            name,
            Box::new(move || Box::new(make())),
        )
    }

    /// Adds a policy for Tide of Iron under a name. `make` is called for each playout.
    #[must_use]
    pub fn with_tide_of_iron_policy<P: tide_of_iron::plug_in::Policy + 'static>(
        self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Catalog {
        self.with_plug_in::<tide_of_iron::plug_in::Maker>(
            &tide_of_iron::TideOfIron,
            name,
            Box::new(move || Box::new(make())),
        )
    }

    /// Adds a policy for Chain of Command under a name. `make` is called for each playout.
    #[must_use]
    pub fn with_chain_of_command_policy<P: chain_of_command::plug_in::Policy + 'static>(
        self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Catalog {
        self.with_plug_in::<chain_of_command::plug_in::Maker>(
            &chain_of_command::ChainOfCommand,
            name,
            Box::new(move || Box::new(make())),
        )
    }

    /// Adds a policy for Lightning War under a name. `make` is called for each playout.
    #[must_use]
    pub fn with_lightning_war_policy<P: lightning_war::plug_in::Policy + 'static>(
        self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Catalog {
        self.with_plug_in::<lightning_war::plug_in::Maker>(
            &lightning_war::LightningWar,
            name,
            Box::new(move || Box::new(make())),
        )
    }

    fn with_plug_in<M: Send + Sync + 'static>(
        mut self,
        system: &dyn System,
        name: &str,
        maker: M,
    ) -> Catalog {
        self.registry.plug_ins.push(PlugIn {
            system: system.name(),
            name: name.to_owned(),
            maker: Arc::new(maker),
        });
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
