//! The command line inside another program, such as Python. It takes no signal and prints nothing, and any number
//! of its commands may run at once.

use super::Cli;
pub use super::console::Reply;
use super::console::{Audience, Console};
use super::failure::Failure;
use super::progress::Bars;
use crate::Catalog;
use clap::{CommandFactory, Parser};
use indicatif::{ProgressDrawTarget, TermLike};
use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The bytes of stack that a command needs. Linux gives a main thread this much, but Windows an eighth.
pub const STACK: usize = 8 << 20;
/// How often the bars are drawn, in a second.
const DRAWS: u8 = 10;

/// Every command and option, with its help.
pub fn definition() -> clap::Command {
    Cli::command()
}

/// Runs a command line as the whole work of this process, signals and streams and all. It gives the exit code.
pub fn main(catalog: &Catalog, arguments: Vec<OsString>) -> u8 {
    super::main(&catalog.registry, arguments)
}

/// One command. Its clones follow it and stop it from other threads.
#[derive(Clone, Default)]
pub struct Call {
    interrupt: Arc<AtomicBool>,
    screen: Screen,
}

impl Call {
    /// Carries out the command. The first argument is the program's name.
    pub fn run(&self, catalog: &Catalog, arguments: Vec<OsString>) -> Reply {
        let target = ProgressDrawTarget::term_like_with_hz(Box::new(self.screen.clone()), DRAWS);
        let mut console = Console::new(Audience::Program, Bars::new(target), self.interrupt.clone());
        let parsed = Cli::try_parse_from(arguments).map_err(|error| Failure::usage(&error));
        let ending = parsed.and_then(|cli| cli.command.attempt(&catalog.registry, &mut console));
        console.close(ending)
    }

    /// Has it end as Ctrl-C would, with what is done.
    pub fn stop(&self) {
        self.interrupt.store(true, Relaxed);
    }

    /// Its progress bars as they now stand.
    pub fn progress(&self) -> Vec<String> {
        self.screen.lines().shown.clone()
    }
}

/// Stands in for a terminal, and keeps what was last drawn on it.
#[derive(Clone, Debug, Default)]
struct Screen(Arc<Mutex<Lines>>);

#[derive(Debug, Default)]
struct Lines {
    shown: Vec<String>,
    next: Vec<String>,
}

impl Screen {
    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each drawing writes every line whole, so the cursor does not matter.
impl TermLike for Screen {
    fn width(&self) -> u16 {
        200
    }

    fn write_line(&self, line: &str) -> io::Result<()> {
        self.write_str(line)
    }

    fn write_str(&self, line: &str) -> io::Result<()> {
        if !line.trim().is_empty() {
            self.lines().next.push(line.to_owned());
        }
        Ok(())
    }

    fn flush(&self) -> io::Result<()> {
        let mut lines = self.lines();
        lines.shown = std::mem::take(&mut lines.next);
        Ok(())
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }
}
