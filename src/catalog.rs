//! The one list of rule systems, and the scenarios and policies built into the binary.

use crate::input::{Inputs, Library, Request, Result, System, fold};
use crate::systems;
use include_dir::{Dir, include_dir};

pub static SYSTEMS: [&dyn System; 2] = [&systems::tcs::Tcs, &systems::firestorm::Firestorm];

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
pub static POLICIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/policies");

pub fn scenarios() -> Library {
    Library { kind: "scenario", files: &SCENARIOS, root: String::new() }
}

/// Reads, merges and patches the files that a request names.
pub fn resolve(request: &Request) -> Result<Inputs> {
    Inputs::resolve(request, &SYSTEMS, &scenarios(), &POLICIES)
}

/// Whether a name is that of a built-in scenario, or of any system's built-in policy.
pub fn is_built_in(name: &str) -> bool {
    let policies = SYSTEMS.iter().map(|system| Library::policies(&POLICIES, system.name()));
    policies.chain([scenarios()]).flat_map(|library| library.names()).any(|known| fold(&known) == fold(name))
}
