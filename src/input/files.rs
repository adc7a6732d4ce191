//! Finds scenario and policy files, built in or on disk, and merges what they include.

use super::parse::parse;
use super::text::decode;
use super::{At, InputError, Node, Result, fold, unknown};
use include_dir::Dir;
use std::io::Read;
use std::path::{Path, PathBuf};

const LARGEST_FILE: u64 = 4 << 20;
const MOST_FILES: usize = 32;

/// The built-in files of one kind, named by their path under `root` without `.toml`.
#[derive(Clone, Debug)]
pub struct Library {
    /// What they are, for messages.
    pub kind: &'static str,
    pub files: &'static Dir<'static>,
    /// The folder that holds them; empty for the top.
    pub root: String,
}

#[derive(Clone, Debug, PartialEq)]
enum Origin {
    BuiltIn(PathBuf),
    Disk(PathBuf),
}

impl Library {
    /// A system's policies, which are in a folder of its name.
    pub fn policies(files: &'static Dir<'static>, system: &str) -> Library {
        Library { kind: "policy", files, root: system.to_owned() }
    }

    /// The built-in names, in order. Files in a `parts` folder are only for including.
    pub fn names(&self) -> Vec<String> {
        let mut names = self.all_names();
        names.retain(|name| !name.contains("parts/"));
        names
    }

    fn all_names(&self) -> Vec<String> {
        let (mut names, mut folders) = (Vec::new(), vec![self.files]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let paths = folder.files().filter_map(|file| file.path().strip_prefix(&self.root).ok()?.to_str());
            names.extend(paths.filter_map(|path| Some(path.strip_suffix(".toml")?.replace('\\', "/"))));
        }
        names.sort();
        names
    }

    /// Reads a built-in name or a path, with all that it includes. Also gives its proper name.
    pub fn open(&self, name: &str) -> Result<(String, Node)> {
        let (name, origin) = self.locate(name, None)?;
        Ok((name, self.read(&origin, &mut Vec::new(), &mut 0)?))
    }

    /// Reads `text` as if it were a file called `name` in the working directory.
    #[cfg(test)]
    pub fn open_text(&self, name: &str, text: &str) -> Result<Node> {
        self.expand(parse(name, text)?, &Origin::Disk(name.into()), &mut Vec::new(), &mut 0)
    }

    fn locate(&self, name: &str, beside: Option<&Origin>) -> Result<(String, Origin)> {
        if let Some(name) = self.all_names().into_iter().find(|known| fold(known) == fold(name)) {
            let path = Path::new(&self.root).join(format!("{name}.toml"));
            return Ok((name, Origin::BuiltIn(path)));
        }
        let near = |file: &Path| file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"));
        let mut path = match beside {
            Some(Origin::BuiltIn(file)) => return Ok((name.to_owned(), Origin::BuiltIn(near(file)))),
            Some(Origin::Disk(file)) => near(file),
            None => PathBuf::from(name),
        };
        if path.is_dir() {
            path.push(format!("{}.toml", self.kind));
        } else if !path.exists() && path.with_added_extension("toml").is_file() {
            path.add_extension("toml");
        } else if !path.exists() && !fold(name).ends_with(".toml") {
            return Err(unknown(self.kind, name, &self.names()));
        }
        Ok((name.to_owned(), Origin::Disk(path)))
    }

    fn read(&self, origin: &Origin, open: &mut Vec<Origin>, count: &mut usize) -> Result<Node> {
        let (name, bytes, identity) = match origin {
            Origin::BuiltIn(path) => {
                let missing = || InputError::new(format!("no built-in file {}", path.display()));
                let bytes = self.files.get_file(path).ok_or_else(missing)?.contents().to_vec();
                (format!("built-in {}", path.display()), bytes, origin.clone())
            }
            Origin::Disk(path) => {
                let real = path.canonicalize().unwrap_or_else(|_| path.clone());
                (path.display().to_string(), read_limited(path)?, Origin::Disk(real))
            }
        };
        *count += 1;
        if open.contains(&identity) {
            return Err(InputError::new(format!("{name} includes itself")));
        } else if *count > MOST_FILES {
            return Err(InputError::new(format!("more than {MOST_FILES} files are included")));
        }
        open.push(identity);
        let node = self.expand(parse(&name, &decode(&bytes))?, origin, open, count);
        open.pop();
        node
    }

    /// Lays a file over those that it includes, each of which lies over those before it.
    fn expand(
        &self,
        mut own: Node,
        origin: &Origin,
        open: &mut Vec<Origin>,
        count: &mut usize,
    ) -> Result<Node> {
        let includes: Vec<At<String>> = own.take("include").map_or(Ok(Vec::new()), |list| list.read())?;
        let mut layers = Vec::new();
        for include in includes {
            let layer =
                self.locate(&include, Some(origin)).and_then(|(_, found)| self.read(&found, open, count));
            layers.push(layer.map_err(|error| error.or_at(&include.place))?);
        }
        Ok(layers.into_iter().rev().fold(own, |upper, mut lower| {
            lower.overlay(upper);
            lower
        }))
    }
}

/// Reads one file on disk, which includes no other.
pub fn read_alone(path: &Path) -> Result<Node> {
    parse(&path.display().to_string(), &decode(&read_limited(path)?))
}

fn read_limited(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(format!("cannot read {}: {error}", path.display())))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(InputError::new(format!(
            "{} is over the limit of {} MB",
            path.display(),
            LARGEST_FILE >> 20
        )));
    }
    Ok(bytes)
}
