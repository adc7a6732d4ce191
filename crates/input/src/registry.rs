//! The systems, scenarios and policies that a program carries.

use super::{BuiltInFiles, Effort, Inputs, Library, PlugIn, Result, SearchSpec, SystemEntry, find, fold};
use std::path::PathBuf;

/// All that a request can name besides files on disk.
#[derive(Clone)]
pub struct Registry {
    /// The rules that it can play.
    pub systems: Vec<SystemEntry>,
    /// The built-in scenarios, with their parts.
    pub scenarios: Library,
    /// A folder for each system.
    pub policies: BuiltInFiles,
    /// The policies in Rust.
    pub plug_ins: Vec<PlugIn>,
    /// Names the source that the program was built from. Only the same build is sure to play the same playouts.
    pub build: &'static str,
    /// The effort that is spent on `fitted`, where a request names none.
    pub effort: Effort,
    /// The folder in which fits are kept. Without one, each is made again when it is needed.
    pub cache: Option<PathBuf>,
}

impl Registry {
    /// One with no systems, files or cache, which fits nothing unless it is asked to.
    pub fn new(build: &'static str) -> Registry {
        Registry {
            systems: Vec::new(),
            scenarios: Library::new("scenario", BuiltInFiles::default()),
            policies: BuiltInFiles::default(),
            plug_ins: Vec::new(),
            build,
            effort: Effort::None,
            cache: None,
        }
    }

    /// Whether a name is that of a scenario or of any system's policy, and so not of a file.
    pub fn has(&self, name: &str) -> bool {
        let policies = self.systems.iter().map(|system| Library::policies(&self.policies, system.name));
        policies.chain([self.scenarios.clone()]).any(|library| library.built_in(name).is_some())
            || fold(name) == Inputs::FITTED_POLICY
            || self.plug_ins.iter().any(|plug_in| fold(&plug_in.name) == fold(name))
    }

    /// The policies that a system has by name at an effort, the default first and [`Inputs::RANDOM_POLICY`] last.
    pub fn policy_names(&self, system: &str, effort: Effort) -> Vec<String> {
        let fitted = (effort != Effort::None).then_some(Inputs::FITTED_POLICY);
        let mut names: Vec<String> =
            fitted.into_iter().chain([Inputs::BEST_POLICY]).map(str::to_owned).collect();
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

    /// Those of them that do not search, which takes hundreds of times as long.
    pub fn quick_policy_names(&self, system: &str, effort: Effort) -> Vec<String> {
        let library = Library::policies(&self.policies, system);
        let searches = |name: &str| {
            let file = library.built_in(name).and_then(|name| library.open(&name).ok());
            file.is_some_and(|(_, file)| file.get(SearchSpec::KEY).is_some())
        };
        self.policy_names(system, effort).into_iter().filter(|name| !searches(name)).collect()
    }

    /// A system's policy in Rust. Of two with one name, it is the later.
    pub(super) fn plug_in(&self, system: &str, name: &str) -> Option<&PlugIn> {
        self.plug_ins.iter().rfind(|plug_in| plug_in.system == system && fold(&plug_in.name) == fold(name))
    }

    /// The system of a name, or with `None` all of them.
    pub fn systems_named(&self, name: Option<&str>) -> Result<&[SystemEntry]> {
        let Some(name) = name else { return Ok(&self.systems) };
        let at = find("system", name, self.systems.iter().map(|system| system.name))?;
        Ok(&self.systems[at..=at])
    }
}
