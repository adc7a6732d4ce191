//! `sandtable new`.

use sandtable_input::{InputError, Library, Registry, printable};
use sandtable_report::write_whole;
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
}

pub fn new(args: Args, registry: &Registry, json: bool) -> Result<(), Error> {
    let name = match args.from {
        Some(name) => name,
        None => {
            let system = registry.systems_named(args.system.as_deref())?[0].name();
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
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::output(path, "it is there already; choose another folder"));
    }
    for (path, text) in &files {
        let failed = |error: std::io::Error| Error::output(path, error);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        write_whole(path, text.as_bytes())?;
    }
    let names: Vec<String> = files.iter().map(|(path, _)| printable(&path.to_string_lossy())).collect();
    if json {
        return super::print_json(&json!({ "scenario": names[0], "files": names }));
    }
    let scenario = quoted(&names[0]);
    let next =
        [format!("run {scenario}"), format!("show {scenario} --map map.svg"), format!("validate {scenario}")];
    super::print(&format!(
        "Wrote\n  {}\n\nNext\n  sandtable {}\n",
        names.join("\n  "),
        next.join("\n  sandtable ")
    ))
}
