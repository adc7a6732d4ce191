//! The page of commands and options.

use super::cell;
use clap::{Arg, Command};

const OPENING: &str = "# Commands

`sandtable COMMAND --help` prints the same. Every command also takes `--json`, which makes standard output one JSON document.
[Outputs](outputs.md) has the exit codes, and all that the commands print and write.
";

pub fn page() -> String {
    let mut top = sandtable::hosted::definition();
    top.build();
    let commands: Vec<&Command> =
        top.get_subcommands().filter(|command| command.get_name() != "help").collect();
    let listed =
        |command: &&Command| format!("| [`{0}`](#{0}) | {1} |\n", command.get_name(), about(command));
    let list: String = commands.iter().map(listed).collect();
    let sections: String = commands.into_iter().map(section).collect();
    format!("{OPENING}\n| Command | What it does |\n|---|---|\n{list}{sections}")
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn section(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    let more = command.get_after_help().map(|more| format!(" {more}")).unwrap_or_default();
    let is_own =
        |option: &&Arg| !option.is_hide_set() && !option.is_global_set() && option.get_id() != "help";
    let rows: String = command.get_arguments().filter(is_own).map(row).collect();
    let table = if rows.is_empty() { rows } else { format!("\n| Argument | Meaning |\n|---|---|\n{rows}") };
    let usage = usage.trim_start_matches("Usage: ");
    format!("\n## {}\n\n`{usage}`\n\n{}.{more}\n{table}", command.get_name(), about(command))
}

fn row(option: &Arg) -> String {
    let short = option.get_short().map(|letter| format!("`-{letter}`, ")).unwrap_or_default();
    let mut meaning = option.get_help().map(ToString::to_string).unwrap_or_default();
    if option.get_action().takes_values() && !meaning.is_empty() {
        let words: Vec<String> =
            option.get_possible_values().iter().map(|word| word.get_name().to_owned()).collect();
        meaning.extend((!words.is_empty()).then(|| format!(" [one of: {}]", words.join(", "))));
        meaning.extend(
            option.get_default_values().iter().map(|value| format!(" [default: {}]", value.display())),
        );
    }
    format!("| {short}`{option}` | {} |\n", cell(&meaning))
}
