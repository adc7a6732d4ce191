//! `sandtable new`.

use super::Exit;
use super::console::Console;
use super::options::Force;
use sandtable_input::{InputError, Library, Registry, printable};
use sandtable_study::store::write_whole;
use sandtable_study::{Error, quoted};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").required(true))]
pub struct Args {
    /// The folder to write
    dir: PathBuf,
    /// Write a small, commented scenario of this system (see `sandtable list`)
    #[arg(long, group = "origin")]
    system: Option<String>,
    /// Copy this built-in scenario, with all its parts
    #[arg(long, value_name = "SCENARIO", group = "origin")]
    from: Option<String>,
    #[command(flatten)]
    force: Force,
}

pub fn new(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let name = match args.from {
        Some(name) => name,
        None => {
            let system = registry.systems_named(args.system.as_deref())?[0].name;
            let none = || InputError::new(format!("the system `{system}` has no scenario to start from"));
            registry.scenarios.built_in(&Library::template(system)).ok_or_else(none)?
        }
    };
    let files: Vec<(PathBuf, String)> = registry
        .scenarios
        .copy_of(&name)?
        .into_iter()
        .map(|(path, text)| (args.dir.join(path), text))
        .collect();
    if let Some((path, _)) =
        files.iter().find(|(path, _)| !args.force.force && path.symlink_metadata().is_ok())
    {
        return Err(Error::output(
            path,
            "it is there already; choose another folder, or replace it with --force",
        ));
    }
    for (path, text) in &files {
        write_whole(path, text.as_bytes())?;
    }
    let names: Vec<String> = files.iter().map(|(path, _)| printable(&path.to_string_lossy())).collect();
    let document = json!({ "scenario": names[0], "files": names });
    let scenario = quoted(&names[0]);
    let next =
        [format!("run {scenario}"), format!("show {scenario} --map map.svg"), format!("validate {scenario}")];
    console.answer(&document, |_| {
        format!("Wrote\n  {}\n\nNext\n  sandtable {}\n", names.join("\n  "), next.join("\n  sandtable "))
    })?;
    Ok(Exit::Done)
}
