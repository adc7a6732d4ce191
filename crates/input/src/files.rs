//! Reads a file with all that it includes, and merges them.

use super::library::Origin;
use super::node::Value;
use super::parse::parse;
use super::sheet::delimited::FindHeadings;
use super::sheet::workbook::Reference;
use super::sheet::{self, Row};
use super::text::{decode, tidy};
use super::values::is_for;
use super::{At, Diagnostics, InputError, Library, Node, Place, Result, fold, printable};
use indexmap::IndexMap;
use sandtable_core::SourceFile;
use std::io::Read;
use std::path::{Path, PathBuf};

/// In MB.
const LARGEST_FILE: u64 = 16;
const MOST_FILES: usize = 64;
const DEEPEST_INCLUDE: usize = 16;
/// The most letters of a line that are quoted.
const EXCERPT: usize = 140;

/// Opens files, and keeps their text and their faults.
#[derive(Default)]
pub struct Reader {
    /// By each file's name in messages. A workbook's sheet has a line for each row.
    pub(super) texts: IndexMap<String, String>,
    /// Faults that spoil only a part of a file, so that the rest can be checked.
    pub(super) faults: Diagnostics,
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
    pub(super) fn open(&mut self, library: &Library, name: &str) -> Result<(String, Node)> {
        let (name, origin) = library.locate(name, None)?;
        self.count = 0;
        Ok((name, self.read(library, &origin)?))
    }

    /// Reads a file on disk, whatever is built in.
    pub(super) fn open_file(&mut self, library: &Library, path: &Path) -> Result<Node> {
        self.count = 0;
        self.read(library, &Origin::Disk(path.to_owned()))
    }

    /// Reads `text` as if it were a file called `name` in the working directory.
    pub fn open_text(library: &Library, name: &str, text: &str) -> Result<Node> {
        let mut reader = Reader::default();
        let own = parse(user_file(name), text, &mut reader.faults);
        let merged = own.and_then(|own| reader.expand(library, own, &Origin::Disk(name.into())));
        reader.first_fault(merged)
    }

    /// `result`, if nothing at all was wrong on the way to it.
    pub(super) fn first_fault<T>(mut self, result: Result<T>) -> Result<T> {
        let value = self.faults.keep(result);
        self.faults.first_fault(value)
    }

    /// The line at a place, or of a long one the part that has `word`.
    pub(super) fn excerpt(&self, place: &Place, word: Option<&str>) -> Option<String> {
        let (file, line) = place.file_and_line()?;
        let line = printable(self.texts.get(file)?.lines().nth(line - 1).unwrap_or_default().trim());
        let focus = word.and_then(|word| line.find(word)).map_or(0, |at| line[..at].chars().count());
        let length = line.chars().count();
        let start = focus.saturating_sub(EXCERPT / 2).min(length.saturating_sub(EXCERPT));
        let before = if start > 0 { "…" } else { "" };
        let after = if start + EXCERPT < length { "…" } else { "" };
        Some(format!("{before}{}{after}", line.chars().skip(start).take(EXCERPT).collect::<String>()))
    }

    /// Counts a file that is about to be read.
    fn admit(&mut self, origin: &Origin) -> Result<()> {
        self.count += 1;
        if self.count > MOST_FILES {
            let error = InputError::new(format!("more than {MOST_FILES} files are included"));
            return Err(error.help("join some of them"));
        }
        if let Origin::Disk(path) = origin
            && !self.files.contains(path)
        {
            self.files.push(path.clone());
        }
        Ok(())
    }

    fn text(&mut self, library: &Library, origin: &Origin) -> Result<String> {
        self.admit(origin)?;
        let text = match origin {
            Origin::BuiltIn(path) => tidy(library.files.text(path).ok_or_else(|| not_built_in(path))?),
            Origin::Disk(path) => library.given.get(path).cloned().map_or_else(|| read_text(path), Ok)?,
        };
        self.texts.insert(origin.name(), text.clone());
        refuse_zero_bytes(&origin.name(), &text)?;
        Ok(text)
    }

    fn read(&mut self, library: &Library, origin: &Origin) -> Result<Node> {
        let name = origin.name();
        let text = self.text(library, origin)?;
        let identity = match origin {
            Origin::Disk(path) => Origin::Disk(path.canonicalize().unwrap_or_else(|_| path.clone())),
            built_in => built_in.clone(),
        };
        if self.open.contains(&identity) {
            return Err(InputError::new(format!("{name} includes itself")));
        } else if self.open.len() > DEEPEST_INCLUDE {
            return Err(InputError::new(format!("includes are nested more than {DEEPEST_INCLUDE} deep")));
        }
        let file = SourceFile { is_built_in: origin.is_built_in(), ..user_file(&name) };
        let own = parse(file, &text, &mut self.faults)?;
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
            let is_text_sheet = [".csv", ".tsv"].iter().any(|ending| fold(&include).ends_with(ending));
            if is_text_sheet || Reference::parse(&include).is_some() {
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
            below.remove(&path, &mut self.faults);
        }
        self.fill_tables(library, &mut own, origin)?;
        let special = self.take_special(&mut own)?;
        [own].into_iter().chain(special).for_each(|layer| below.overlay(layer));
        Ok(below)
    }

    /// Removes a policy file's `for` table, and gives its entries for the scenario in hand. They lie over
    /// their own file alone, so a file that includes this one still has the last word.
    fn take_special(&self, file: &mut Node) -> Result<Vec<Node>> {
        let Some(id) = &self.playing else { return Ok(Vec::new()) };
        let Some(all) = file.take("for") else { return Ok(Vec::new()) };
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
            let sheet =
                self.sheet(library, include, origin, table).map_err(|error| error.or_at(&include.place));
            match sheet {
                Ok(mut sheet) => {
                    sheet.overlay(table.clone());
                    *table = sheet;
                }
                Err(fault) if self.count > MOST_FILES => return Err(fault),
                Err(fault) => {
                    self.faults.fault(fault);
                    self.faults.gaps.add_unread();
                    self.faults.cut_short();
                }
            }
        }
        Ok(())
    }

    /// The entries that a spreadsheet gives to `table`, which is in the file `beside`.
    fn sheet(&mut self, library: &Library, include: &str, beside: &Origin, table: &Node) -> Result<Node> {
        if fold(include).ends_with(".toml") {
            let cause =
                "a table includes spreadsheets; a TOML file is included at the top, before any `[table]`";
            return Err(InputError::new(cause));
        }
        let (name, rows) = self.rows(library, include, beside, &sheet::find_headings)?;
        let file = SourceFile { name: &name, is_built_in: beside.is_built_in(), is_spreadsheet: true };
        sheet::read(file, &rows, table, &mut self.faults)
    }

    /// The rows of a spreadsheet that the file `beside` names, with its name in messages.
    pub(super) fn rows(
        &mut self,
        library: &Library,
        include: &str,
        beside: &Origin,
        find: FindHeadings,
    ) -> Result<(String, Vec<Row>)> {
        let Some(workbook) = Reference::parse(include) else {
            let origin = beside.beside(include);
            let name = origin.name();
            let file = SourceFile { name: &name, is_built_in: beside.is_built_in(), is_spreadsheet: true };
            let rows = sheet::delimited::rows(file, &self.text(library, &origin)?, find)?;
            return Ok((name, rows));
        };
        let origin = beside.beside(workbook.file);
        self.admit(&origin)?;
        let (sheet, rows) = match &origin {
            Origin::Disk(path) => workbook.read(&read_limited(path, LARGEST_FILE)?)?,
            Origin::BuiltIn(path) => return Err(not_built_in(path)),
        };
        let name = format!("{}#{}", origin.name(), printable(&sheet));
        self.texts.insert(name.clone(), as_lines(&rows));
        Ok((name, rows))
    }
}

/// A TOML file on disk.
pub(super) fn user_file(name: &str) -> SourceFile<'_> {
    SourceFile { name, is_built_in: false, is_spreadsheet: false }
}

fn not_built_in(path: &Path) -> InputError {
    InputError::new(format!("no built-in file {}", path.display()))
}

/// Text that has each row in the line of its number.
fn as_lines(rows: &[Row]) -> String {
    let mut text = String::new();
    let mut line = 1;
    for row in rows {
        text.extend(std::iter::repeat_n('\n', row.line - line));
        text.push_str(&row.excerpt());
        line = row.line;
    }
    text
}

/// One name or a list of them. A name may have a comma in it.
fn names(list: Option<Node>) -> Result<Vec<At<String>>> {
    list.iter().flat_map(Node::items).map(Node::read).collect()
}

/// Reads one file on disk, which includes no other.
pub fn read_alone(path: &Path) -> Result<Node> {
    let mut reader = Reader::default();
    let name = printable(&path.to_string_lossy());
    let text = read_text(path)?;
    refuse_zero_bytes(&name, &text)?;
    let tree = parse(user_file(&name), &text, &mut reader.faults);
    reader.first_fault(tree)
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = read_limited(path, LARGEST_FILE)?;
    if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0"].iter().any(|magic| bytes.starts_with(magic)) {
        let error = InputError::new(format!("{} is a workbook or a document, not text", path.display()));
        return Err(error.help("save a spreadsheet as CSV, .xlsx or .ods, and a scenario as plain text"));
    }
    Ok(decode(&bytes))
}

fn refuse_zero_bytes(name: &str, text: &str) -> Result<()> {
    let Some(line) = text.lines().position(|line| line.contains('\0')) else { return Ok(()) };
    let cause = "it has zero bytes in it: it is UTF-16 with no byte order mark, or it is not text";
    Err(user_file(name).place(line + 1, 0, "").error(cause).help("save it as UTF-8"))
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
