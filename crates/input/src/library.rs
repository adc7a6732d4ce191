//! The files that are built into the binary, and the search for a name among them and on disk.

use super::text::tidy;
use super::{Node, Reader, Result, fold, printable, unknown};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files in these folders are for including or copying, and are not listed.
const UNLISTED: [&str; 3] = ["parts/", "series/", "templates/"];

/// The text of files that a program carries with it, by their paths.
#[derive(Clone, Debug, Default)]
pub struct BuiltInFiles(Arc<BTreeMap<PathBuf, &'static str>>);

impl BuiltInFiles {
    /// Adds a file, in place of any with the same path.
    pub fn add(&mut self, path: impl Into<PathBuf>, text: &'static str) {
        Arc::make_mut(&mut self.0).insert(path.into(), text);
    }

    /// The text of each file under a folder.
    pub fn texts_under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'static str> + 'a {
        self.0.iter().filter(move |(path, _)| path.starts_with(folder)).map(|(_, text)| *text)
    }

    /// Takes away the files under a folder.
    pub fn remove_under(&mut self, folder: &str) {
        Arc::make_mut(&mut self.0).retain(|path, _| !path.starts_with(folder));
    }

    pub(super) fn text(&self, path: &Path) -> Option<&'static str> {
        self.0.get(path).copied()
    }
}

/// The built-in files of one kind, named by their path under `root` without `.toml`.
#[derive(Clone, Debug)]
pub struct Library {
    /// What they are, for messages.
    pub kind: &'static str,
    /// Those of every kind.
    pub files: BuiltInFiles,
    /// The folder that holds them; empty for the top.
    pub root: String,
    /// Text that a program hands over, by name. Each is read as if it were a file in the working folder.
    pub given: BTreeMap<PathBuf, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Origin {
    BuiltIn(PathBuf),
    Disk(PathBuf),
}

impl Origin {
    /// As messages give it.
    pub fn name(&self) -> String {
        match self {
            Origin::BuiltIn(path) => format!("built-in {}", path.display()).replace('\\', "/"),
            Origin::Disk(path) => printable(&path.to_string_lossy()),
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self, Origin::BuiltIn(_))
    }

    /// The file that `name` means in this one.
    pub fn beside(&self, name: &str) -> Origin {
        let near = |file: &Path| file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"));
        match self {
            Origin::BuiltIn(file) => Origin::BuiltIn(near(file)),
            Origin::Disk(file) => Origin::Disk(in_any_case(near(file))),
        }
    }
}

/// A file that was named on a system where letter case is no matter.
fn in_any_case(path: PathBuf) -> PathBuf {
    let other = || {
        let wanted = path.file_name()?.to_str()?.to_lowercase();
        let folder = path.parent()?;
        let names = Path::new(".")
            .join(folder)
            .read_dir()
            .ok()?
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut alike = names.filter(|name| name.to_lowercase() == wanted);
        alike.next().filter(|_| alike.next().is_none()).map(|name| folder.join(name))
    };
    if path.exists() { path } else { other().unwrap_or(path) }
}

impl Library {
    /// Those of a kind at the top of `files`.
    pub fn new(kind: &'static str, files: BuiltInFiles) -> Library {
        Library { kind, files, root: String::new(), given: BTreeMap::new() }
    }

    /// A system's policies, which are in a folder of its name.
    pub fn policies(files: &BuiltInFiles, system: &str) -> Library {
        Library { root: system.to_owned(), ..Library::new("policy", files.clone()) }
    }

    /// The name of a system's small scenario, which `new` copies.
    pub fn template(system: &str) -> String {
        format!("templates/{system}/scenario")
    }

    /// The built-in names, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names = self.all_names();
        names.retain(|name| !UNLISTED.iter().any(|folder| name.contains(folder)));
        names
    }

    fn all_names(&self) -> Vec<String> {
        let paths = self.files.0.keys().filter_map(|path| path.strip_prefix(&self.root).ok()?.to_str());
        let mut names: Vec<String> =
            paths.filter_map(|path| Some(path.strip_suffix(".toml")?.replace('\\', "/"))).collect();
        names.sort();
        names
    }

    /// The proper spelling of a built-in name.
    pub fn built_in(&self, name: &str) -> Option<String> {
        self.all_names().into_iter().find(|known| fold(known) == fold(name))
    }

    /// Reads a built-in name or a path, with all that it includes. Also gives its proper name.
    pub fn open(&self, name: &str) -> Result<(String, Node)> {
        let mut reader = Reader::default();
        let opened = reader.open(self, name);
        reader.first_fault(opened)
    }

    /// A built-in file as `scenario.toml`, and all that it includes from its own folder, each with its path there.
    pub fn copy_of(&self, name: &str) -> Result<Vec<(PathBuf, String)>> {
        let name = self
            .built_in(name)
            .ok_or_else(|| unknown(&format!("built-in {}", self.kind), name, &self.names()))?;
        let mut reader = Reader::default();
        let folder = Path::new(&name).parent().unwrap_or(Path::new(""));
        reader.open(self, &name)?;
        let copy = |(at, name): (usize, &String)| {
            let (path, text) =
                self.files.0.iter().find(|(path, _)| Origin::BuiltIn((*path).clone()).name() == *name)?;
            let path = path.strip_prefix(folder).ok()?;
            Some((if at == 0 { format!("{}.toml", self.kind).into() } else { path.to_owned() }, tidy(text)))
        };
        Ok(reader.texts.keys().enumerate().filter_map(copy).collect())
    }

    pub(super) fn locate(&self, name: &str, beside: Option<&Origin>) -> Result<(String, Origin)> {
        if let Some(name) = self.built_in(name) {
            let path = Path::new(&self.root).join(format!("{name}.toml"));
            return Ok((name, Origin::BuiltIn(path)));
        }
        if self.given.contains_key(Path::new(name)) {
            return Ok((name.to_owned(), Origin::Disk(name.into())));
        }
        let mut path = match beside.map_or(Origin::Disk(name.into()), |origin| origin.beside(name)) {
            Origin::Disk(path) => path,
            built_in => return Ok((name.to_owned(), built_in)),
        };
        if path.is_dir() {
            path.push(format!("{}.toml", self.kind));
        } else if !path.exists() && path.with_added_extension("toml").is_file() {
            path.add_extension("toml");
        } else if !path.exists() && !fold(name).ends_with(".toml") {
            let known = if beside.is_some() { self.all_names() } else { self.names() };
            return Err(unknown(self.kind, name, &known));
        }
        Ok((name.to_owned(), Origin::Disk(path)))
    }
}
