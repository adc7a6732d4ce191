//! The command line. Each command parses, calls the library and prints.

mod check;
mod compare;
mod list;
mod merge;
mod new;
mod options;
mod replay;
mod report;
mod run;
mod schema;
mod sensitivity;
mod session;
mod show;
mod sitting;
mod sweep;
mod tournament;
mod train;
mod tune;
mod validate;

use clap::{CommandFactory, Parser, Subcommand};
use sandtable_input::Registry;
use sandtable_study::Error;
use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;
const OUR_FAULT: u8 = 3;
const INTERRUPTED: u8 = 130;

/// A Monte Carlo balance simulator for wargame scenarios
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = "Start with: sandtable run raging-storm/duke-of-boots")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document and nothing else
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in scenarios, their sides and variants, and the policies
    List,
    /// Print a scenario after includes, variants and --set, with each value's source
    Show(show::Args),
    /// Play a batch, print the verdict and write a run folder
    Run(run::Args),
    /// Print one playout turn by turn, or write a page on which to watch it
    Replay(replay::Args),
    /// Play variants or other changes on the same seeds, and say what each is worth
    Compare(compare::Args),
    /// Test a suite of scenarios against its bands and its baseline
    Check(check::Args),
    /// Write a small scenario to start from, or copy a built-in one out to edit
    New(new::Args),
    /// Report every fault in a scenario, and what is legal but suspect
    Validate(validate::Args),
    /// Play a range of one or two values on the same seeds, and draw the odds
    Sweep(sweep::Args),
    /// Find the value that brings a side's score to a target
    Tune(tune::Args),
    /// Play every policy against every other, and say whether the verdict survives the choice
    Tournament(tournament::Args),
    /// Improve a side's policy by search, and save it
    Train(train::Args),
    /// Vary every estimate over its range, and say how far the verdict holds
    Sensitivity(sensitivity::Args),
    /// Join the shards of a run or a comparison into the whole result
    Merge(merge::Args),
    /// Draw the tables, charts and page of a folder again, without playing
    Report(report::Args),
    /// Print JSON Schema, for an editor's completion
    Schema(schema::Args),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process was given.
pub fn main(registry: &Registry) -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let done = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| match command {
        Command::List => list::list(registry, json).map(|()| 0),
        Command::Show(args) => show::show(args, registry, json).map(|()| 0),
        Command::Run(args) => run::run(args, registry, json),
        Command::Compare(args) => compare::compare(args, registry, json),
        Command::Check(args) => check::check(args, registry, json),
        Command::Replay(args) => replay::replay(args, registry, json).map(|()| 0),
        Command::New(args) => new::new(args, registry, json).map(|()| 0),
        Command::Validate(args) => validate::validate(args, registry, json),
        Command::Sweep(args) => sweep::sweep(args, registry, json),
        Command::Tune(args) => tune::tune(args, registry, json),
        Command::Tournament(args) => tournament::tournament(args, registry, json),
        Command::Train(args) => train::train(args, registry, json),
        Command::Sensitivity(args) => sensitivity::sensitivity(args, registry, json),
        Command::Merge(args) => merge::merge(args, registry, json),
        Command::Report(args) => report::report(args, registry, json).map(|()| 0),
        Command::Schema(args) => schema::schema(args, registry).map(|()| 0),
        Command::Completions { shell } => completions(shell, json).map(|()| 0),
    }));
    ExitCode::from(match done {
        Ok(Ok(code)) => code,
        Ok(Err(error)) => {
            note(&format!("error: {error}"));
            if matches!(error, Error::Fault { .. }) { OUR_FAULT } else { BAD_INPUT }
        }
        Err(_) => OUR_FAULT,
    })
}

fn completions(shell: clap_complete::Shell, json: bool) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandtable", &mut script);
    let script = String::from_utf8_lossy(&script);
    if json { print_json(&serde_json::json!({ "script": script })) } else { print(&script) }
}

/// Writes to standard output. A reader that has gone away is no error.
fn print(text: &str) -> Result<(), Error> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::output("standard output", error)),
        _ => Ok(()),
    }
}

fn print_json(document: &impl serde::Serialize) -> Result<(), Error> {
    print(&(serde_json::to_string_pretty(document).map_err(std::io::Error::other)? + "\n"))
}

/// Writes a line to standard error, if anyone is there to read it.
fn note(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}

fn wants_colour() -> bool {
    std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
