//! Writes the findings in reports/ again.
//!
//! Every figure comes from a command's `--json`. The words are in the .md files beside this one.

mod ancients;
mod changes;
mod chart;
mod lightning_war;
mod market_garden;
mod overlord;
mod raging_storm;
mod scatter;
mod search;
mod uman;

use serde_json::Value;
use std::error::Error;
use std::path::Path;
use std::process::Command;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A page's name, its template, and what measures its figures in a scratch folder.
type Page = (&'static str, &'static str, fn(&Path) -> Result<Value>);

const PAGES: [Page; 7] = [
    ("raging-storm", include_str!("raging-storm.md"), raging_storm::facts),
    ("overlord", include_str!("overlord.md"), overlord::facts),
    ("market-garden", include_str!("market-garden.md"), market_garden::facts),
    ("uman", include_str!("uman.md"), uman::facts),
    ("lightning-war", include_str!("lightning-war.md"), lightning_war::facts),
    ("ancients", include_str!("ancients.md"), ancients::facts),
    ("search", include_str!("search.md"), search::facts),
];

/// Runs a command of sandtable's, which this program also is, and reads its JSON.
pub fn sandtable(arguments: &[&str]) -> Result<Value> {
    let mut command = Command::new(std::env::current_exe()?);
    let output = command.args(arguments).arg("--json").output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The names of a built-in scenario's other guesses.
fn guesses(scenario: &str) -> Result<Vec<String>> {
    let listed = sandtable(&["list"])?;
    let entry = listed["scenarios"].as_array().into_iter().flatten().find(|entry| entry["name"] == scenario);
    Ok(serde_json::from_value(entry.ok_or("no such scenario is built in")?["guesses"].clone())?)
}

/// Runs a command that takes arms and writes a folder.
fn study(
    verb: &str,
    scenario: &str,
    playouts: u32,
    arms: &[String],
    more: &[&str],
    folder: &Path,
) -> Result<Value> {
    eprintln!("{verb} {scenario}: {playouts} playouts at a time");
    let playouts = playouts.to_string();
    let folder = folder.to_string_lossy();
    let arms = arms.iter().flat_map(|arm| ["--arm", arm]);
    let options = arms.chain(["-n", &playouts, "--out", &folder, "--force"]).chain(more.iter().copied());
    sandtable(&[verb, scenario].into_iter().chain(options).collect::<Vec<_>>())
}

/// With `best` for each side that has no other policy, so that no arm needs a fit.
fn compare(scenario: &str, playouts: u32, arms: &[String], more: &[&str], folder: &Path) -> Result<Value> {
    study("compare", scenario, playouts, arms, &[more, &["--fit", "none"]].concat(), folder)
}

/// Each of a scenario's variants, with the players that are shipped for it.
fn variants(scenario: &str, playouts: u32, folder: &Path) -> Result<Value> {
    study("compare", scenario, playouts, &[], &[], folder)
}

/// A scenario's run between its fitted players, and its tournament, with the playouts of each.
/// They leave their charts in the folders `run` and `tournament`.
fn trust(scenario: &str, playouts: [u32; 2], folder: &Path) -> Result<Value> {
    let mut facts = serde_json::json!({ "id": scenario.rsplit('/').next() });
    for (verb, playouts) in ["run", "tournament"].into_iter().zip(playouts) {
        facts[verb] = study(verb, scenario, playouts, &[], &["--no-rows"], &folder.join(verb))?;
    }
    Ok(facts)
}

/// Keeps one of a folder's charts in reports/, under a name of its own.
fn keep_chart(folder: &Path, chart: &str, name: &str) -> Result<()> {
    std::fs::copy(folder.join(format!("charts/{chart}.svg")), reports().join(format!("charts/{name}.svg")))?;
    Ok(())
}

pub fn reports() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../reports")
}

/// A fraction in percent. Only none is 0, and only all is 100.
fn percent(fraction: f64) -> String {
    let exact = fraction == 0.0 || fraction == 1.0;
    let texts = (if exact { 0 } else { 1 }..6).map(|decimals| format!("{:.decimals$}", 100.0 * fraction));
    texts.into_iter().find(|text| exact || !matches!(text.parse(), Ok(0.0 | 100.0))).unwrap_or_default()
}

fn write_page((name, template, measure): Page) -> Result<()> {
    std::fs::create_dir_all(reports().join("charts"))?;
    let facts = measure(tempfile::tempdir()?.path())?;
    let mut templates = minijinja::Environment::new();
    templates.add_template("trust", include_str!("trust.md"))?;
    templates.add_filter("percent", percent);
    templates.add_filter("whole", |fraction: f64| format!("{:.0}", 100.0 * fraction));
    templates.add_filter("fixed", |number: f64, decimals: usize| format!("{number:.decimals$}"));
    templates.add_filter("signed", |number: f64, decimals: usize| match format!("{number:+.decimals$}") {
        text if text.parse() == Ok(0.0) => text[1..].to_owned(),
        text => text,
    });
    let page = templates.render_named_str(
        name,
        template,
        minijinja::Value::from(minijinja::value::Serde(&facts)),
    )?;
    Ok(std::fs::write(reports().join(format!("{name}.md")), page + "\n")?)
}

/// Writes the page of this name, or with `None` all of them.
pub fn write(asked: Option<&str>) -> Result<()> {
    let pages: Vec<Page> =
        PAGES.into_iter().filter(|&(name, ..)| asked.is_none_or(|asked| asked == name)).collect();
    if pages.is_empty() {
        return Err(format!("the pages are {}", PAGES.map(|(name, ..)| name).join(", ")).into());
    }
    pages.into_iter().try_for_each(write_page)
}
