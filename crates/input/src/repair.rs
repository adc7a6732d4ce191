//! Finds all the faults of a scenario, though its system stops at the first.
//!
//! Each fault is noted and then got out of the way: a misspelt name is respelt, a number brought into
//! range, a missing value borrowed, and anything else removed. The system then tries again. A fault that
//! only echoes such a repair is repaired in turn, and not noted. So every system gains this for nothing.

use super::node::{Node, Value};
use super::patch::like;
use super::{
    Diagnostics, InputError, Inputs, Library, Place, Reader, Registry, Request, Result, Setup, fold,
};
use sandtable_core::FaultKind;

const MOST_FAULTS: usize = 50;
const MOST_REPAIRS: usize = 300;

/// The way to a value: its position in each table or list from the top.
type Path = Vec<usize>;

/// The search for faults, in a scenario and then in each of its variants.
pub struct Inspection<'a> {
    registry: &'a Registry,
    reader: Reader,
    faults: Vec<InputError>,
    /// Whether some part could not be checked for the faults before it.
    pub cut_short: bool,
}

/// What has been done to one copy of the inputs.
#[derive(Default)]
struct Repairs {
    /// Values that were changed, and tables and lists that lost one.
    touched: Vec<Place>,
    /// Tables that lost a key, or were lent it.
    removed: Vec<(Place, String)>,
    lent: Vec<(Place, String)>,
}

impl<'a> Inspection<'a> {
    pub fn new(registry: &'a Registry) -> Inspection<'a> {
        Inspection { registry, reader: Reader::default(), faults: Vec::new(), cut_short: false }
    }

    /// Notes the faults of a request. Gives its inputs, repaired if need be, and what they compile to.
    pub fn inspect(&mut self, request: &Request) -> Option<(Inputs, Setup, Vec<InputError>)> {
        let opened = self.reader.open(&self.registry.scenarios, &request.scenario);
        let compiled = self.noted(opened).and_then(|read| self.compile(read, request));
        self.cut_short |= compiled.is_none();
        compiled
    }

    /// The faults so far, in the order of their files and lines. Each has a suggestion.
    pub fn faults(&self) -> Vec<InputError> {
        let mut faults = self.faults.clone();
        faults.sort_by_key(|fault| {
            let (file, line) = fault.place()?.file_and_line()?;
            Some((self.reader.texts.get_index_of(file), line))
        });
        faults.into_iter().map(|fault| fault.or_help("correct this, or remove it")).collect()
    }

    /// The line that a fault or a doubt is about.
    pub fn excerpt(&self, fault: &InputError) -> Option<String> {
        let word = if let Some(FaultKind::Unknown(word, _)) = fault.clue.as_deref() {
            Some(word.as_str())
        } else {
            None
        };
        self.reader.excerpt(fault.place()?, word)
    }

    fn note(&mut self, fault: InputError) {
        // A wrong heading spoils every row under it, and is one fault.
        let whereabouts = |fault: &InputError| {
            let place = fault.place()?;
            let is_heading = place.is_in_spreadsheet() && fault.cause().starts_with("unknown key");
            Some(
                place
                    .file_and_line()
                    .filter(|_| is_heading)
                    .map_or(place.as_str(), |(file, _)| file)
                    .to_owned(),
            )
        };
        let is_known = self
            .faults
            .iter()
            .any(|other| other.cause() == fault.cause() && whereabouts(other) == whereabouts(&fault));
        self.cut_short |= !is_known && self.faults.len() == MOST_FAULTS;
        if !is_known && self.faults.len() < MOST_FAULTS {
            self.faults.push(fault);
        }
    }

    fn noted<T>(&mut self, result: Result<T>) -> Option<T> {
        std::mem::take(&mut self.reader.faults.list).into_iter().for_each(|fault| self.note(fault));
        result.map_err(|fault| self.note(fault)).ok()
    }

    fn compile(
        &mut self,
        (name, mut tree): (String, Node),
        request: &Request,
    ) -> Option<(Inputs, Setup, Vec<InputError>)> {
        let mut repairs = Repairs::default();
        let mut tries = 0..MOST_REPAIRS;
        let mut inputs = loop {
            let patched =
                Inputs::patch((name.clone(), tree.clone()), request, self.registry, &mut self.reader);
            match self.noted(Ok(patched))? {
                Ok(inputs) => break inputs,
                Err(fault) => tries.next().and(self.repair(fault, [(&mut tree, None)], &mut repairs))?,
            }
        };
        let system = inputs.system.name;
        let template = self.registry.scenarios.open(&Library::template(system)).ok().map(|(_, tree)| tree);
        let best = Library::policies(&self.registry.policies, system)
            .open(Inputs::DEFAULT_POLICY)
            .ok()
            .map(|(_, tree)| tree);
        loop {
            let mut found = Diagnostics::default();
            let setup = Setup::compile(&inputs, &mut found);
            let fault = match found.first_fault(setup) {
                Ok(setup) => return Some((inputs, setup, found.warnings().to_vec())),
                Err(fault) => fault,
            };
            let [(_, first), (_, second)] = &mut inputs.policies;
            let trees =
                [(&mut inputs.scenario, template.as_ref()), (first, best.as_ref()), (second, best.as_ref())];
            tries.next().and(self.repair(fault, trees, &mut repairs))?;
            // Every system counts on its two sides.
            inputs.scenario.get("sides").filter(|sides| sides.entries().count() == 2)?;
        }
    }

    /// Notes a fault unless it is an echo, and repairs it in each tree that has its place. Each tree
    /// comes with a sound one of its kind, to borrow from.
    fn repair<const N: usize>(
        &mut self,
        mut fault: InputError,
        trees: [(&mut Node, Option<&Node>); N],
        repairs: &mut Repairs,
    ) -> Option<()> {
        let place = fault.place.clone().unwrap_or_default();
        let lost = &mut self.reader.faults.lost;
        let is_lost = |name: &str| lost.contains(&fold(name));
        let is_echo = place.as_str() == LENT
            || match fault.clue.as_deref() {
                Some(FaultKind::Missing(key)) => {
                    repairs.removed.contains(&(place.clone(), fold(key))) || is_lost(key)
                }
                Some(FaultKind::Unknown(name, _)) => is_lost(name),
                _ => repairs.touched.contains(&place),
            };
        let mut repaired = None;
        for (tree, sound) in trees {
            let Some(path) = tree.path_to(&place) else { continue };
            if let Some(help) = suggestion(&fault, tree, sound, &path) {
                fault = fault.or_help(help);
            }
            repaired = repairs.apply(&fault, is_echo, (tree, sound), &path, lost).or(repaired);
        }
        if !is_echo {
            self.note(if fault.is_in_built_in() {
                fault
                    .or_help("this built-in value clashes with your own; override it, or name it in `remove`")
            } else {
                fault
            });
        }
        repaired.filter(|()| self.faults.len() < MOST_FAULTS)
    }
}

/// The label of a borrowed value's place.
const LENT: &str = "a stand-in";

impl Repairs {
    fn apply(
        &mut self,
        fault: &InputError,
        is_echo: bool,
        (tree, sound): (&mut Node, Option<&Node>),
        path: &[usize],
        lost: &mut Vec<String>,
    ) -> Option<()> {
        let place = tree.child(path).place.clone();
        match fault.clue.as_deref().filter(|_| place.as_str() != LENT) {
            Some(FaultKind::Missing(key)) if !self.lent.contains(&(place.clone(), fold(key))) => {
                self.lent.push((place.clone(), fold(key)));
                let was_table = path.is_empty() && self.removed.contains(&(place.clone(), fold(key)));
                // A misspelt id is not lent all that it lacks.
                let example = example(tree, sound, path, key).filter(|_| {
                    !was_table && !fault.help.as_ref().is_some_and(|help| help.contains("new entry"))
                });
                if let Some(mut example) = example.cloned() {
                    example.relocate(&Place(format!("{LENT}\n{}", self.lent.len()).into()));
                    *tree.child_mut(path).entry(key, &place)? = example;
                    self.touched.push(place);
                    return Some(());
                }
            }
            Some(FaultKind::Unknown(wrong, Some(right)))
                if !is_echo && tree.respell(path, wrong, right).is_some() =>
            {
                self.touched.push(place);
                return Some(());
            }
            Some(FaultKind::Outside(nearest)) if !is_echo => {
                tree.child_mut(path).value = like(None, nearest);
                self.touched.push(place);
                return Some(());
            }
            _ => {}
        }
        let (&last, above) = path.split_last()?;
        let parent = tree.child_mut(above);
        self.touched.push(parent.place.clone());
        match &mut parent.value {
            Value::List(items) => drop(items.remove(last)),
            Value::Table(table) => {
                let (key, (_, node)) = table.shift_remove_index(last)?;
                lost.extend(matches!(node.value, Value::Table(_)).then(|| key.clone()));
                self.removed.push((parent.place.clone(), key));
            }
            _ => return None,
        }
        Some(())
    }
}

/// A value for `key` in the table at `path`: that of the sound tree, or of an entry like this one.
fn example<'a>(tree: &'a Node, sound: Option<&'a Node>, path: &[usize], key: &str) -> Option<&'a Node> {
    let keys = tree.keys(path);
    let follow = |root: &'a Node, keys: &[&str]| keys.iter().try_fold(root, |node, key| node.get(key));
    let alike = |root: &'a Node| {
        let entries = follow(root, keys.split_last().filter(|(_, above)| !above.is_empty())?.1)?.entries();
        entries.filter(|(id, _)| Some(id) != keys.last()).find_map(|(_, entry)| entry.get(key))
    };
    sound.and_then(|sound| follow(sound, &keys)?.get(key)).or_else(|| alike(tree)).or_else(|| alike(sound?))
}

fn suggestion(fault: &InputError, tree: &Node, sound: Option<&Node>, path: &[usize]) -> Option<String> {
    let spelt = |path: &[usize], key: &str| {
        let example = example(tree, sound, path, key)?;
        if fault.place().is_some_and(Place::is_in_spreadsheet) {
            return Some(format!("`{}` under `{key}`", example.as_setting()));
        }
        let literal = example.literal();
        (literal.len() <= 100).then(|| format!("`{key} = {literal}`"))
    };
    match fault.clue.as_deref() {
        Some(FaultKind::Missing(key)) => {
            Some(spelt(path, key).map_or(format!("add `{key}`"), |line| format!("add it, as in {line}")))
        }
        Some(FaultKind::Outside(nearest)) => Some(format!("the nearest that is allowed is {nearest}")),
        _ if fault.cause().starts_with("expected") => Some(format!(
            "write it like {}",
            spelt(path.split_last()?.1, tree.keys(path).get(path.len() - 1)?)?
        )),
        _ => None,
    }
}

impl Node {
    fn children(&self) -> Vec<&Node> {
        if let Value::List(items) = &self.value {
            items.iter().collect()
        } else {
            self.entries().map(|(_, node)| node).collect()
        }
    }

    fn path_to(&self, place: &Place) -> Option<Path> {
        if self.place == *place {
            return Some(Path::new());
        }
        self.children()
            .iter()
            .enumerate()
            .find_map(|(at, child)| Some([vec![at], child.path_to(place)?].concat()))
    }

    fn child(&self, path: &[usize]) -> &Node {
        path.iter().fold(self, |node, &at| node.children()[at])
    }

    fn child_mut(&mut self, path: &[usize]) -> &mut Node {
        path.iter().fold(self, |node, &at| match &mut node.value {
            Value::List(items) => &mut items[at],
            Value::Table(table) => &mut table[at].1,
            _ => unreachable!("a path leads through tables and lists"),
        })
    }

    /// The keys along a path, as far as it goes through tables.
    fn keys(&self, path: &[usize]) -> Vec<&str> {
        let mut node = self;
        path.iter()
            .map_while(|&at| {
                node.entries().nth(at).map(|(key, inner)| {
                    node = inner;
                    key
                })
            })
            .collect()
    }

    fn relocate(&mut self, place: &Place) {
        self.place = place.clone();
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.relocate(place)),
            Value::Table(table) => table.values_mut().for_each(|(_, node)| node.relocate(place)),
            _ => {}
        }
    }

    /// Changes a word in the text at `path`, or else its key.
    fn respell(&mut self, path: &[usize], wrong: &str, right: &str) -> Option<()> {
        let is_key =
            self.keys(path).get(path.len().checked_sub(1)?).is_some_and(|key| fold(key) == fold(wrong));
        if is_key {
            let parent = self.child_mut(&path[..path.len() - 1]);
            let node = parent.take(wrong)?;
            let place = node.place.clone();
            parent.entry(right, &place)?.overlay(node);
        } else if let Value::Text(text) = &mut self.child_mut(path).value {
            *text = Some(text.replacen(wrong, right, 1)).filter(|new| new != text)?;
        } else {
            return None;
        }
        Some(())
    }
}
