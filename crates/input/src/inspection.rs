//! Gathers all the faults of a request, and of the same request with each of its variants.

use super::de::note_unless_echo;
use super::{Diagnostics, FaultKind, InputError, Inputs, Library, Node, Reader, Registry, Request, Setup};

/// A scenario's files, which are read once, and the faults found so far.
pub struct Inspection<'a> {
    request: &'a Request,
    registry: &'a Registry,
    reader: Reader,
    /// Its proper name and its tree, unless it could not be read.
    scenario: Option<(String, Node)>,
    /// Those of its files alone, from which each check starts.
    file_faults: Diagnostics,
    found: Diagnostics,
}

/// What one check made of a request.
pub struct Checked {
    /// They lack any part that could not be read.
    pub inputs: Inputs,
    /// `None` if they have a fault.
    pub setup: Option<Setup>,
    /// What is legal but probably not meant.
    pub warnings: Vec<InputError>,
}

impl<'a> Inspection<'a> {
    /// Reads the request's scenario.
    pub fn new(request: &'a Request, registry: &'a Registry) -> Inspection<'a> {
        let mut reader = Reader::default();
        let opened = reader.open(&registry.scenarios, &request.scenario);
        let mut file_faults = std::mem::take(&mut reader.faults);
        let scenario = file_faults.keep(opened);
        if scenario.is_none() {
            file_faults.cut_short();
        }
        let mut inspection =
            Inspection { request, registry, reader, scenario, file_faults, found: Diagnostics::default() };
        inspection.add(&inspection.file_faults.clone(), None);
        inspection
    }

    /// Notes the faults of the request, with one more variant if one is given. It gives nothing where
    /// not even the system and the sides can be made out.
    pub fn check(&mut self, variant: Option<&str>) -> Option<Checked> {
        let request = variant.into_iter().fold(self.request.clone(), Request::variant);
        self.reader.faults = self.file_faults.clone();
        let inputs = Inputs::patch(self.scenario.clone()?, &request, self.registry, &mut self.reader);
        let mut faults = std::mem::take(&mut self.reader.faults);
        let inputs = match inputs {
            Ok(inputs) => inputs,
            Err(fault) => {
                note_unless_echo(fault, &mut faults);
                faults.cut_short();
                self.add(&faults, None);
                return None;
            }
        };
        let setup = Setup::compile(&inputs, &mut faults).filter(|_| faults.faults().is_empty());
        self.add(&faults, Some(&inputs));
        Some(Checked { inputs, setup, warnings: faults.warnings().to_vec() })
    }

    fn add(&mut self, faults: &Diagnostics, inputs: Option<&Inputs>) {
        let samples = inputs.filter(|_| !faults.faults().is_empty()).map(|inputs| self.samples(inputs));
        for fault in faults.faults() {
            if self.found.faults().iter().any(|known| is_inherited(fault, known)) {
                continue;
            }
            self.found
                .fault(fault.clone().or_help(suggestion(fault, samples.as_deref().unwrap_or_default())));
        }
        if !faults.is_complete() {
            self.found.cut_short();
        }
    }

    /// Sound files of the same system, from which a suggestion can quote.
    fn samples(&self, inputs: &Inputs) -> Vec<Node> {
        let system = inputs.system.name;
        let template = self.registry.scenarios.open(&Library::template(system));
        let policy = Library::policies(&self.registry.policies, system).open(Inputs::BEST_POLICY);
        [template, policy].into_iter().flatten().map(|(_, tree)| tree).collect()
    }

    /// The faults so far, in the order of their files and lines. Each has a suggestion.
    pub fn faults(&self) -> Vec<&InputError> {
        let mut faults: Vec<&InputError> = self.found.faults().iter().collect();
        faults.sort_by_key(|fault| {
            let (file, line) = fault.place()?.file_and_line()?;
            Some((self.reader.texts.get_index_of(file), line))
        });
        faults
    }

    /// Whether no file, table or stage of checking was passed over for the faults before it.
    pub fn is_complete(&self) -> bool {
        self.found.is_complete()
    }

    /// The line that a fault or a warning is about.
    pub fn excerpt(&self, fault: &InputError) -> Option<String> {
        let word = match fault.kind() {
            FaultKind::Unknown { name, .. }
            | FaultKind::NoSuchHex { name }
            | FaultKind::Misplaced { name, .. } => Some(name.as_str()),
            _ => None,
        };
        self.reader.excerpt(fault.place()?, word)
    }
}

/// Whether a fault in a variant's patch is one that the scenario has without it, in the table that it patches.
fn is_inherited(fault: &InputError, known: &InputError) -> bool {
    let [patched, own] = [fault, known].map(|fault| fault.place().and_then(|place| place.path()));
    let patched = patched.and_then(|path| path.strip_prefix("variants.")?.split_once(".patch"));
    matches!(fault.kind(), FaultKind::Missing { .. })
        && fault.kind() == known.kind()
        && patched.is_some_and(|(_, table)| table.trim_start_matches('.') == own.unwrap_or_default())
}

/// For a fault that has no help of its own.
fn suggestion(fault: &InputError, samples: &[Node]) -> String {
    let path = fault.place().and_then(|place| place.path()).unwrap_or_default();
    let spelt = |table: &str, key: &str| {
        let example = samples.iter().find_map(|sample| example(sample, table, key))?;
        let line = match fault.place()?.is_in_spreadsheet() {
            true => format!("`{}` under `{key}`", example.as_setting()),
            false => format!("`{key} = {}`", example.literal()),
        };
        (line.len() <= 120).then_some(line)
    };
    let suggestion = match fault.kind() {
        _ if fault.is_in_built_in() => {
            Some("this built-in value clashes with your own; override it, or name it in `remove`".to_owned())
        }
        FaultKind::Missing { key } => {
            Some(spelt(path, key).map_or(format!("add `{key}`"), |line| format!("add it, as in {line}")))
        }
        FaultKind::WrongType => {
            let (table, key) = path.rsplit_once('.').unwrap_or(("", path));
            spelt(table, key).map(|line| format!("write it like {line}"))
        }
        FaultKind::OutOfRange => Some("choose a number in that range".to_owned()),
        _ => None,
    };
    suggestion.unwrap_or_else(|| "correct this, or remove it".to_owned())
}

/// The value of `key` in the table at `path`, or else in another entry of the table above that.
fn example<'a>(sample: &'a Node, path: &str, key: &str) -> Option<&'a Node> {
    let table = if path.is_empty() { Some(sample) } else { sample.at(path) };
    let alike = || sample.at(path.rsplit_once('.')?.0)?.entries().find_map(|(_, entry)| entry.get(key));
    table.and_then(|table| table.get(key)).or_else(alike)
}
