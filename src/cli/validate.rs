//! `sandtable validate`.

use super::Exit;
use super::console::Console;
use super::options::Scenario;
use sandtable_input::{Registry, Request};
use sandtable_report::terminal::strong;
use sandtable_study::Error;
use sandtable_study::validate::{Remark, Validation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// Check a position of it too
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    position: Option<String>,
}

/// Faults go to standard error, as those of every command do.
pub fn validate(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let request = args.position.into_iter().fold(args.scenario.request(), Request::position);
    let validation = Validation::new(&request, registry)?;
    let count = |remarks: &[Remark], what: &str| {
        format!("{} {what}{}", remarks.len(), if remarks.len() == 1 { "" } else { "s" })
    };
    if validation.valid {
        let warnings: String =
            validation.warnings.iter().map(|remark| paragraph("warning", remark)).collect();
        let headline = format!("No faults, {}", count(&validation.warnings, "warning"));
        console.answer(&validation, |bold| format!("{warnings}{}\n", strong(&headline, bold)))?;
        return Ok(Exit::Done);
    }
    let faults: String = validation.faults.iter().map(|remark| paragraph("error", remark)).collect();
    let rest = if validation.complete { "" } else { ". The rest can be checked once these are mended" };
    let text = format!("{faults}{}{rest}", count(&validation.faults, "fault"));
    if console.wants_json() {
        console.answer(&validation, |_| text)?;
    } else {
        console.note(&text);
    }
    Ok(Exit::BadInput)
}

fn paragraph(kind: &str, remark: &Remark) -> String {
    let at = remark.file.iter().zip(remark.line).map(|(file, line)| format!("{file}:{line}"));
    let heading: Vec<String> = at.chain(remark.path.clone()).chain([remark.message.clone()]).collect();
    let excerpt =
        remark.excerpt.iter().zip(remark.line).map(|(excerpt, line)| format!("  {line:>4} | {excerpt}\n"));
    let help = remark.suggestion.iter().map(|help| format!("  help: {help}\n"));
    format!("{kind}: {}\n{}\n", heading.join(": "), excerpt.chain(help).collect::<String>())
}
