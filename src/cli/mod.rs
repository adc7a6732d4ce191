//! The command line. Each command parses, calls the library and prints.

mod advise;
mod batch;
mod calibrate;
mod check;
mod compare;
mod console;
mod events;
mod failure;
mod fit;
pub mod hosted;
mod list;
mod merge;
mod new;
mod options;
mod output;
mod position;
mod progress;
mod replay;
mod report;
mod run;
mod run_folder;
mod schema;
mod sensitivity;
mod show;
mod signals;
mod study;
mod sweep;
mod tournament;
mod train;
mod tune;
mod validate;

use clap::{CommandFactory, Parser, Subcommand};
use console::{Audience, Console};
use failure::Failure;
use indicatif::ProgressDrawTarget;
use progress::Bars;
use sandtable_input::Registry;
use sandtable_study::Error;
use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a command ends, with its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    OurFault = 3,
    Interrupted = 130,
}

impl Exit {
    fn unless_interrupted(interrupted: bool) -> Exit {
        if interrupted { Exit::Interrupted } else { Exit::Done }
    }
}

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
    /// Fit both sides' players to a scenario, and say what either could still gain
    Fit(fit::Args),
    /// Print one playout turn by turn, or write a page on which to watch it
    Replay(replay::Args),
    /// Write the events of many playouts as one table
    Events(events::Args),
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
    /// Find the smallest edits that would bring a scenario into the balanced band
    Advise(advise::Args),
    /// Play every policy against every other, and say whether the verdict survives the choice
    Tournament(tournament::Args),
    /// Improve a side's policy by search, and save it
    Train(train::Args),
    /// Vary every estimate over its range, and say how far the verdict holds
    Sensitivity(sensitivity::Args),
    /// Weigh the estimates by real games or by history, and say whether the simulation fits them
    Calibrate(calibrate::Args),
    /// Join the shards of a run or a comparison into the whole result
    Merge(merge::Args),
    /// Draw the tables, charts and page of a folder again, without playing
    Report(report::Args),
    /// Print JSON Schema, for an editor's completion
    Schema(schema::Args),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Whether it has work to save when it is told to stop. Any other command just stops.
    fn saves_its_work(&self) -> bool {
        use Command::{
            Advise, Calibrate, Check, Compare, Events, Fit, Run, Sensitivity, Sweep, Tournament, Train, Tune,
        };
        matches!(
            self,
            Run(_)
                | Fit(_)
                | Events(_)
                | Compare(_)
                | Check(_)
                | Sweep(_)
                | Tune(_)
                | Advise(_)
                | Tournament(_)
                | Train(_)
                | Sensitivity(_)
                | Calibrate(_)
        )
    }

    /// As [`Command::carry_out`], with any error or panic as a failure.
    fn attempt(self, registry: &Registry, console: &mut Console) -> Result<Exit, Failure> {
        let ending = catch_unwind(AssertUnwindSafe(|| self.carry_out(registry, console)));
        ending.map_err(|_| Failure::panic())?.map_err(|error| Failure::new(&error))
    }

    fn carry_out(self, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
        match self {
            Command::List => list::list(registry, console),
            Command::Show(args) => show::show(args, registry, console),
            Command::Run(args) => run::run(args, registry, console),
            Command::Fit(args) => fit::fit(args, registry, console),
            Command::Compare(args) => compare::compare(args, registry, console),
            Command::Check(args) => check::check(args, registry, console),
            Command::Replay(args) => replay::replay(args, registry, console),
            Command::Events(args) => events::events(args, registry, console),
            Command::New(args) => new::new(args, registry, console),
            Command::Validate(args) => validate::validate(args, registry, console),
            Command::Sweep(args) => sweep::sweep(args, registry, console),
            Command::Tune(args) => tune::tune(args, registry, console),
            Command::Advise(args) => advise::advise(args, registry, console),
            Command::Tournament(args) => tournament::tournament(args, registry, console),
            Command::Train(args) => train::train(args, registry, console),
            Command::Sensitivity(args) => sensitivity::sensitivity(args, registry, console),
            Command::Calibrate(args) => calibrate::calibrate(args, registry, console),
            Command::Merge(args) => merge::merge(args, registry, console),
            Command::Report(args) => report::report(args, registry, console),
            Command::Schema(args) => schema::schema(args, registry, console),
            Command::Completions { shell } => completions(shell, console),
        }
    }
}

/// Runs a command line as the whole work of this process, and gives its exit code.
pub fn main(registry: &Registry, arguments: Vec<OsString>) -> u8 {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(hosted::STACK)
            .spawn_scoped(scope, || obey(registry, arguments));
        match thread {
            Ok(thread) => thread.join().unwrap_or(Exit::OurFault as u8),
            Err(error) => console(false).close(Err(Failure::new(&error.into()))).print(),
        }
    })
}

fn console(json: bool) -> Console {
    let audience = if json { Audience::Script } else { Audience::Person };
    Console::new(audience, Bars::new(ProgressDrawTarget::stderr()), signals::interrupt())
}

fn obey(registry: &Registry, arguments: Vec<OsString>) -> u8 {
    let Cli { command, json } = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && arguments.iter().any(|argument| argument == "--json") => {
            return console(true).close(Err(Failure::usage(&error))).print();
        }
        Err(error) => error.exit(),
    };
    let mut console = console(json);
    let caught = if command.saves_its_work() { signals::catch() } else { Ok(()) };
    let caught = caught.map_err(|error| Failure::new(&error.into()));
    let ending = caught.and_then(|()| command.attempt(registry, &mut console));
    let exit = console.close(ending).print();
    signals::pass_on_ctrl_c();
    exit
}

fn completions(shell: clap_complete::Shell, console: &mut Console) -> Result<Exit, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandtable", &mut script);
    let script = String::from_utf8_lossy(&script);
    console.answer(&serde_json::json!({ "script": script }), |_| script.to_string())?;
    Ok(Exit::Done)
}
