//! Standard output and standard error. With `--json`, the first is one document and nothing else.

use super::failure::Failure;
use super::{Exit, signals};
use sandtable_report::terminal::fact;
use sandtable_study::Error;
use serde_json::{Value, json};
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;

pub struct Console {
    json: bool,
    /// It is held back to the end, so that an error can still join it.
    document: Option<Value>,
    /// A file is being written to standard output, so text goes to standard error.
    is_taken: bool,
}

impl Console {
    pub fn new(json: bool) -> Console {
        Console { json, document: None, is_taken: false }
    }

    pub fn wants_json(&self) -> bool {
        self.json
    }

    /// Sets standard output aside for a file. Says whether it was free.
    pub fn take_output(&mut self) -> bool {
        !self.json && !std::mem::replace(&mut self.is_taken, true)
    }

    /// Gives a command's result: `document` with `--json`, and else `text`, which is told whether it may use bold.
    pub fn answer(
        &mut self,
        document: &impl serde::Serialize,
        text: impl FnOnce(bool) -> String,
    ) -> Result<(), Error> {
        if self.json {
            self.answer_in_json(document)
        } else if self.is_taken {
            _ = std::io::stderr().write_all(text(false).as_bytes());
            Ok(())
        } else {
            print(text(wants_colour()).as_bytes())
        }
    }

    /// Gives a result that is JSON in any case.
    pub fn answer_in_json(&mut self, document: &impl serde::Serialize) -> Result<(), Error> {
        self.document = Some(serde_json::to_value(document).map_err(std::io::Error::other)?);
        Ok(())
    }

    /// As [`Console::answer`], and says where the result's page is.
    pub fn answer_with_page(
        &mut self,
        document: &impl serde::Serialize,
        text: impl FnOnce(bool) -> String,
        folder: &Path,
    ) -> Result<(), Error> {
        let page = fact("Report", &folder.join("report.html").to_string_lossy());
        if self.json {
            note(&page);
        }
        self.answer(document, |bold| format!("{}{page}\n", text(bold)))
    }

    /// Prints the document, and what went wrong if anything did.
    pub fn close(mut self, ending: Result<Exit, Failure>) -> Exit {
        let exit = ending.unwrap_or_else(|failure| {
            note(&failure.text);
            if self.json {
                self.document.get_or_insert(json!({}))["error"] = failure.document;
            }
            failure.exit
        });
        match self.document.map_or(Ok(()), |document| print(format!("{document:#}\n").as_bytes())) {
            Ok(()) => exit,
            Err(error) => {
                note(&format!("error: {error}"));
                Exit::BadInput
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

/// Writes a line to standard error, if anyone is there to read it.
pub fn note(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}

fn wants_colour() -> bool {
    std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
