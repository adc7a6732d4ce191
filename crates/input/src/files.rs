//! Reads a file with all that it includes, and merges them.

use super::library::Origin;
use super::node::Value;
use super::parse::parse;
use super::text::decode;
use super::values::is_for;
use super::{At, InputError, Library, Node, Place, Result, fold, printable, spreadsheet};
use indexmap::IndexMap;
use std::io::Read;
use std::path::{Path, PathBuf};

/// In MB.
const LARGEST_FILE: u64 = 16;
const MOST_FILES: usize = 64;
const DEEPEST_INCLUDE: usize = 16;
/// The most letters of a line that are quoted.
const EXCERPT: usize = 140;

/// Faults that spoil only a part of a file, so that the rest can be checked.
#[derive(Default)]
pub struct Faults {
    pub list: Vec<InputError>,
    /// The folded keys and ids that went with those parts.
    pub lost: Vec<String>,
}

impl Faults {
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.list.push(fault)).ok()
    }
}

/// Opens files, and keeps their text and their faults.
#[derive(Default)]
pub struct Reader {
    pub(super) texts: IndexMap<String, String>,
    pub(super) faults: Faults,
    /// Every file on disk that was read.
    pub(super) files: Vec<PathBuf>,
    /// The chain of includes to the file in hand.
    open: Vec<Origin>,
    count: usize,
    /// While policies are read: the id of the scenario that they will play.
    pub(super) playing: Option<String>,
}

impl Reader {
    /// Reads a built-in name or a path. Also gives its proper name.
    pub fn open(&mut self, library: &Library, name: &str) -> Result<(String, Node)> {
        let (name, origin) = library.locate(name, None)?;
        self.count = 0;
        Ok((name, self.read(library, &origin)?))
    }

    /// Reads `text` as if it were a file called `name` in the working directory.
    pub fn open_text(library: &Library, name: &str, text: &str) -> Result<Node> {
        let mut reader = Reader::default();
        let own = parse(name, text, &mut reader.faults);
        let merged = own.and_then(|own| reader.expand(library, own, &Origin::Disk(name.into())));
        reader.first_fault(merged)
    }

    /// `result`, if nothing at all was wrong on the way to it.
    pub fn first_fault<T>(self, result: Result<T>) -> Result<T> {
        self.faults.list.into_iter().next().map_or(result, Err)
    }

    /// The line at a place, or of a long one the part that has `word`.
    pub fn excerpt(&self, place: &Place, word: Option<&str>) -> Option<String> {
        let (file, line) = place.file_and_line()?;
        let line = printable(self.texts.get(file)?.lines().nth(line - 1)?.trim());
        let focus = word.and_then(|word| line.find(word)).map_or(0, |at| line[..at].chars().count());
        let length = line.chars().count();
        let start = focus.saturating_sub(EXCERPT / 2).min(length.saturating_sub(EXCERPT));
        let [before, after] = [start > 0, start + EXCERPT < length].map(|cut| if cut { "…" } else { "" });
        Some(format!("{before}{}{after}", line.chars().skip(start).take(EXCERPT).collect::<String>()))
    }

    /// A file's name for messages, and its text.
    fn fetch(&mut self, library: &Library, origin: &Origin) -> Result<(String, String)> {
        self.count += 1;
        if self.count > MOST_FILES {
            return Err(InputError::new(format!("more than {MOST_FILES} files are included"))
                .help("join some of them"));
        }
        let (name, text) = match origin {
            Origin::BuiltIn(path) => {
                let missing = || InputError::new(format!("no built-in file {}", path.display()));
                let text = library.files.text(path).ok_or_else(missing)?;
                (format!("built-in {}", path.display()), decode(text.as_bytes()))
            }
            Origin::Disk(path) => {
                if !self.files.contains(path) {
                    self.files.push(path.clone());
                }
                (printable(&path.to_string_lossy()), read_text(path)?)
            }
        };
        self.texts.insert(name.clone(), text.clone());
        Ok((name, text))
    }

    fn read(&mut self, library: &Library, origin: &Origin) -> Result<Node> {
        let (name, text) = self.fetch(library, origin)?;
        let identity = match origin {
            Origin::Disk(path) => Origin::Disk(path.canonicalize().unwrap_or_else(|_| path.clone())),
            built_in => built_in.clone(),
        };
        if self.open.contains(&identity) {
            return Err(InputError::new(format!("{name} includes itself")));
        } else if self.open.len() > DEEPEST_INCLUDE {
            return Err(InputError::new(format!("includes are nested more than {DEEPEST_INCLUDE} deep")));
        }
        let own = parse(&name, &text, &mut self.faults)?;
        self.open.push(identity);
        let merged = self.expand(library, own, origin);
        self.open.pop();
        merged
    }

    /// Lays a file over those that it includes, each of which lies over those before it.
    fn expand(&mut self, library: &Library, mut own: Node, origin: &Origin) -> Result<Node> {
        let includes = names(own.take("include"))?;
        let mut below = Node::empty_table(&own.place);
        for include in includes {
            let is_spreadsheet = [".csv", ".tsv"].iter().any(|ending| fold(&include).ends_with(ending));
            if is_spreadsheet {
                let help = format!("name the table, as in `counters.include = \"{}\"`", include.value);
                return Err(include
                    .place
                    .error("a spreadsheet fills one table, not the whole file")
                    .help(help));
            }
            let layer =
                library.locate(&include, Some(origin)).and_then(|(_, found)| self.read(library, &found));
            below.overlay(layer.map_err(|error| error.or_at(&include.place))?);
        }
        for path in names(own.take("remove"))? {
            self.faults.keep(below.remove(&path));
        }
        self.fill_tables(library, &mut own, origin)?;
        let special = self.take_special(&mut own)?;
        [own].into_iter().chain(special).for_each(|layer| below.overlay(layer));
        Ok(below)
    }

    /// Removes a policy file's `for` table, and gives its entries for the scenario in hand. They lie over
    /// their own file alone, so a file that includes this one still has the last word.
    fn take_special(&self, file: &mut Node) -> Result<Vec<Node>> {
        let Some((id, all)) = self.playing.as_ref().and_then(|id| Some((id, file.take("for")?))) else {
            return Ok(Vec::new());
        };
        all.read::<IndexMap<String, IndexMap<String, serde::de::IgnoredAny>>>()?;
        Ok(all.entries().filter(|(name, _)| is_for(name, id)).map(|(_, special)| special.clone()).collect())
    }

    /// Lays each table over the spreadsheets that it includes.
    fn fill_tables(&mut self, library: &Library, table: &mut Node, origin: &Origin) -> Result<()> {
        let includes = names(table.take("include"))?;
        if let Value::Table(entries) = &mut table.value {
            entries.values_mut().try_for_each(|(_, inner)| self.fill_tables(library, inner, origin))?;
        }
        for include in includes.iter().rev() {
            include.place.require(
                !fold(include).ends_with(".toml"),
                "a table includes spreadsheets; a TOML file is included at the top, before any `[table]`",
            )?;
            let (name, text) =
                self.fetch(library, &origin.beside(include)).map_err(|error| error.or_at(&include.place))?;
            let mut sheet = spreadsheet::parse(&name, &text, table, &mut self.faults)?;
            sheet.overlay(table.clone());
            *table = sheet;
        }
        Ok(())
    }
}

/// One name or a list of them. A name may have a comma in it.
fn names(list: Option<Node>) -> Result<Vec<At<String>>> {
    list.iter().flat_map(Node::items).map(Node::read).collect()
}

/// Reads one file on disk, which includes no other.
pub fn read_alone(path: &Path) -> Result<Node> {
    let mut reader = Reader::default();
    let tree = parse(&printable(&path.to_string_lossy()), &read_text(path)?, &mut reader.faults);
    reader.first_fault(tree)
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = read_limited(path, LARGEST_FILE)?;
    if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0"].iter().any(|magic| bytes.starts_with(magic)) {
        let error = InputError::new(format!("{} is a workbook or a document, not text", path.display()));
        return Err(error.help("save a spreadsheet as CSV, and a scenario as plain text"));
    }
    Ok(decode(&bytes))
}

/// A file of at most so many megabytes.
pub fn read_limited(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(format!("cannot read {}: {error}", path.display())))?;
    if bytes.len() as u64 > megabytes << 20 {
        return Err(InputError::new(format!("{} is over the limit of {megabytes} MB", path.display())));
    }
    Ok(bytes)
}
