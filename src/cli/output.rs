//! The single files that options such as `--junit` and `--save` name.
//!
//! Each ends with a comment that holds its checksum, by which a later command knows that it may replace it.

use super::console::{self, Console};
use same_file::{Handle, is_same_file};
use sandtable_input::{decode, read_limited};
use sandtable_study::Error;
use sandtable_study::store::{check_writable, checksum, write_whole};
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// In MB. A map over the largest scan is smaller.
const LARGEST_OUTPUT: u64 = 128;

/// What an output holds, and how a comment is written in it.
#[derive(Clone, Copy)]
pub struct Kind {
    name: &'static str,
    opens: &'static str,
    closes: &'static str,
}

impl Kind {
    pub const JUNIT: Kind = Kind::markup("a JUnit report");
    pub const MARKDOWN: Kind = Kind::markup("a Markdown report");
    pub const MAP: Kind = Kind::markup("a map");
    pub const REPLAY: Kind = Kind::markup("a replay");
    pub const POLICY: Kind = Kind { name: "a trained policy", opens: "# ", closes: "" };

    pub const FITTED: Kind = Kind { name: "a fitted policy", ..Kind::POLICY };
    pub const POSITION: Kind = Kind { name: "a position", ..Kind::POLICY };
    pub const CALIBRATION: Kind = Kind { name: "a calibration", ..Kind::POLICY };

    /// Whether a file is one of these, just as it was written.
    pub fn is_at(self, path: &Path) -> bool {
        self.objection(path).is_none()
    }

    const fn markup(name: &'static str) -> Kind {
        Kind { name, opens: "<!-- ", closes: " -->" }
    }

    fn mark(self) -> String {
        format!("{}Written by sandtable as {}. Checksum: ", self.opens, self.name)
    }

    /// `body` with its last line. Line ends and a byte order mark do not count, as version control may change them.
    fn sealed(self, body: &str) -> io::Result<String> {
        let body = body.trim_end();
        let sum = checksum(decode(body.as_bytes()).as_bytes())?;
        Ok(format!("{body}\n\n{}{sum}{}\n", self.mark(), self.closes))
    }

    /// Why a file that is there is not one of these as it was written, if it is not.
    fn objection(self, path: &Path) -> Option<&'static str> {
        let Ok(bytes) = read_limited(path, LARGEST_OUTPUT) else {
            return Some("what is there cannot be read");
        };
        let text = decode(&bytes);
        match text.rsplit_once(&self.mark()) {
            None if text.is_empty() => None,
            None => Some("this command did not write what is there"),
            Some((body, _)) if self.sealed(body).is_ok_and(|sealed| sealed.trim_end() == text.trim_end()) => {
                None
            }
            Some(_) => Some("it has been edited since sandtable wrote it"),
        }
    }
}

/// How an output is written.
enum Way {
    StandardOutput,
    /// A pipe, a device, or a file that others write to as well.
    Append,
    Replace,
}

/// An output that has been checked.
pub struct Output {
    path: PathBuf,
    kind: Kind,
    way: Way,
}

/// Checks a command's outputs, before any playout.
pub struct Outputs<'a> {
    console: &'a mut Console,
    inputs: Vec<PathBuf>,
    /// The full paths of the files that the command is to write.
    claimed: Vec<PathBuf>,
    force: bool,
}

/// Whether `path` is the regular file that a standard stream has been sent to.
fn is_stream(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

fn is_step_summary(path: &Path) -> bool {
    let summary = std::env::var_os("GITHUB_STEP_SUMMARY");
    summary.is_some_and(|summary| {
        path == summary || path.is_file() && is_same_file(path, summary).unwrap_or(false)
    })
}

impl<'a> Outputs<'a> {
    /// `inputs` are the files that the command reads.
    pub fn new(console: &'a mut Console, inputs: Vec<PathBuf>, force: bool) -> Outputs<'a> {
        Outputs { console, inputs, claimed: Vec::new(), force }
    }

    /// Checks that a file can be written, and keeps every other output off it.
    pub fn claim(&mut self, path: &Path) -> Result<(), Error> {
        let full = check_writable(path)?;
        if self.claimed.contains(&full) {
            return Err(Error::output(path, "this command writes something else there; choose another name"));
        }
        self.claimed.push(full);
        Ok(())
    }

    /// Checks that nothing would be lost by writing to `path`, and makes its folder.
    pub fn open(&mut self, path: &Path, kind: Kind) -> Result<Output, Error> {
        let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        let objection = if path.is_file() { kind.objection(path) } else { None };
        let is_input = path.is_file()
            && self.inputs.iter().any(|input| input.is_file() && is_same_file(input, path).unwrap_or(false));
        // Only a policy that training wrote, and is now to improve, can be both.
        if is_input && (!self.force || objection.is_some()) {
            return Err(Error::output(path, "it is an input of this command; choose another name"));
        }
        let way = if path == "-" || path == "/dev/stdout" || is_stream(path, Handle::stdout()) {
            if !self.console.take_output() {
                return Err(Error::output(
                    path,
                    "standard output takes one document, and --json or another option has it",
                ));
            }
            Way::StandardOutput
        } else if is_special || is_stream(path, Handle::stderr()) {
            Way::Append
        } else if is_step_summary(path) {
            check_writable(path)?;
            Way::Append
        } else if let Some(objection) = objection.filter(|_| !self.force) {
            return Err(Error::output(
                path,
                format!("{objection}; move it, choose another name, or replace it with --force"),
            ));
        } else {
            self.claim(path)?;
            Way::Replace
        };
        Ok(Output { path: path.to_owned(), kind, way })
    }

    /// As [`Outputs::open`], for an option that may be left out.
    pub fn open_any(&mut self, path: Option<&Path>, kind: Kind) -> Result<Option<Output>, Error> {
        path.map(|path| self.open(path, kind)).transpose()
    }
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a file of its own, and no stream.
    pub fn is_file(&self) -> bool {
        matches!(self.way, Way::Replace)
    }

    /// For an interrupted command, which never replaces a result: the same output, under a free name if it is taken.
    pub fn beside_any_result(mut self) -> Output {
        let asked = self.path.clone();
        let ending = asked.extension().unwrap_or_default().to_string_lossy();
        let mut number = 0;
        while self.is_file() && self.path.metadata().is_ok_and(|found| found.len() > 0) {
            number += 1;
            self.path = asked.with_extension(format!("interrupted-{number}.{ending}").trim_end_matches('.'));
        }
        self
    }

    pub fn write(&self, text: &str) -> Result<(), Error> {
        match self.way {
            Way::StandardOutput => console::print(text.as_bytes()),
            Way::Replace => write_whole(&self.path, self.kind.sealed(text)?.as_bytes()),
            Way::Append => {
                let file = File::options().append(true).create(true).open(&self.path);
                match file.and_then(|mut file| file.write_all(text.as_bytes())) {
                    Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                        Err(Error::output(&self.path, error))
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}
