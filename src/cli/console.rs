//! Where a command's words and progress go: to a process's streams, or back to a program that called it.

use super::failure::Failure;
use super::progress::Bars;
use super::{Exit, signals};
use sandtable_report::terminal::fact;
use sandtable_study::Error;
use sandtable_study::runner::Batch;
use serde_json::{Value, json};
use std::io::{ErrorKind, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Who a command answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Standard output has text.
    Person,
    /// Standard output has one JSON document, and nothing else.
    Script,
    /// Nothing is printed, and all is kept for a [`Reply`].
    Program,
}

/// All that a command has said.
#[derive(Default)]
pub struct Reply {
    /// What `--json` prints. It is held back to the end, so that an error can still join it.
    pub document: Option<Value>,
    /// What the command prints without `--json`.
    pub text: String,
    /// The folder that holds its result, if it wrote one.
    pub folder: Option<PathBuf>,
    /// Its exit code.
    pub exit: u8,
}

pub struct Console {
    pub bars: Bars,
    audience: Audience,
    interrupt: Arc<AtomicBool>,
    reply: Reply,
    /// A file is being written to standard output, so text goes to standard error.
    is_taken: bool,
}

impl Console {
    pub fn new(audience: Audience, bars: Bars, interrupt: Arc<AtomicBool>) -> Console {
        Console { bars, audience, interrupt, reply: Reply::default(), is_taken: false }
    }

    pub fn wants_json(&self) -> bool {
        self.audience != Audience::Person
    }

    /// The same batch on so many threads. It can be interrupted, and any fit that it needs shows its progress.
    pub fn attend(&self, mut batch: Batch, threads: Option<NonZeroUsize>) -> Batch {
        batch.threads = threads;
        batch.interrupt = self.interrupt.clone();
        batch.fit_listener = self.bars.fit_listener(|_| None);
        batch
    }

    /// Sets standard output aside for a file. Says whether it was free.
    pub fn take_output(&mut self) -> bool {
        !self.wants_json() && !std::mem::replace(&mut self.is_taken, true)
    }

    /// Writes a line to standard error, if anyone is there to read it.
    pub fn note(&self, text: &str) {
        if self.audience != Audience::Program {
            _ = writeln!(std::io::stderr(), "{text}");
        }
    }

    /// Gives a command's result: `document` with `--json`, and else `text`, which is told whether it may use bold.
    pub fn answer(
        &mut self,
        document: &impl serde::Serialize,
        text: impl FnOnce(bool) -> String,
    ) -> Result<(), Error> {
        match self.audience {
            Audience::Person if self.is_taken => {
                _ = std::io::stderr().write_all(text(false).as_bytes());
                Ok(())
            }
            Audience::Person => print(text(wants_colour()).as_bytes()),
            Audience::Script => self.answer_in_json(document),
            Audience::Program => {
                self.reply.text = text(false);
                self.answer_in_json(document)
            }
        }
    }

    /// Gives a result that is JSON in any case.
    pub fn answer_in_json(&mut self, document: &impl serde::Serialize) -> Result<(), Error> {
        self.reply.document = Some(serde_json::to_value(document).map_err(std::io::Error::other)?);
        Ok(())
    }

    /// As [`Console::answer`], and says where the result's page is.
    pub fn answer_with_page(
        &mut self,
        document: &impl serde::Serialize,
        text: impl FnOnce(bool) -> String,
        folder: &Path,
    ) -> Result<(), Error> {
        self.answer_with_file(document, text, "Report", &folder.join("report.html"))
    }

    /// As [`Console::answer`], and names the main file of the result's folder.
    pub fn answer_with_file(
        &mut self,
        document: &impl serde::Serialize,
        text: impl FnOnce(bool) -> String,
        label: &'static str,
        file: &Path,
    ) -> Result<(), Error> {
        self.reply.folder = file.parent().map(Path::to_owned);
        let line = fact(label, &file.to_string_lossy());
        if self.wants_json() {
            self.note(&line);
            self.answer(document, text)
        } else {
            self.answer(document, |bold| format!("{}{line}\n", text(bold)))
        }
    }

    /// Adds what went wrong, if anything did.
    pub fn close(mut self, ending: Result<Exit, Failure>) -> Reply {
        let exit = ending.unwrap_or_else(|failure| {
            self.note(&failure.text);
            if self.wants_json() {
                self.reply.document.get_or_insert(json!({}))["error"] = failure.document;
            }
            failure.exit
        });
        Reply { exit: exit as u8, ..self.reply }
    }
}

impl Reply {
    /// Prints the document, if there is one, and gives the exit code.
    pub(super) fn print(self) -> u8 {
        match self.document.map_or(Ok(()), |document| print(format!("{document:#}\n").as_bytes())) {
            Ok(()) => self.exit,
            Err(error) => {
                _ = writeln!(std::io::stderr(), "error: {error}");
                Exit::BadInput as u8
            }
        }
    }
}

/// Writes to standard output. A reader that has gone away is no error, nor is a terminal that has hung up.
pub fn print(bytes: &[u8]) -> Result<(), Error> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe && !signals::has_hung_up() => {
            Err(Error::output("standard output", error))
        }
        _ => Ok(()),
    }
}

fn wants_colour() -> bool {
    std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
