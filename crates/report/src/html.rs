//! The report as one page that needs no network.

use super::verdict::Judged;
use super::{charts, digest};
use minijinja::Environment;
use minijinja::value::{Serde, Value};
use sandtable_input::printable;
use sandtable_study::Run;
use sandtable_study::store::Example;
use serde_json::json;

/// Its path in a folder.
pub const PAGE: &str = "report.html";

/// `drawn` holds the charts, in the order of [`charts::NAMES`].
pub fn page(run: &Run, drawn: &[String], examples: &[Example]) -> Result<String, minijinja::Error> {
    let layout = run.simulation.layout();
    let judged = Judged::from(run);
    let scene = &run.simulation.description().scene;
    let link =
        |example: &Example| (example.name, run.simulation.replay_command(run.summary.seed, example.playout));
    let facts = json!({
        "map": (!scene.sites.is_empty()).then(|| scene.kind()),
        "turns": layout.turns.len() - 1,
        "title": layout.title,
        "edition": layout.edition,
        "first": layout.sides[0].name,
        "verdict": judged.headline(),
        "colour": charts::css_colour(judged.favoured()),
        "grounds": judged.grounds(),
        "players": judged.players(),
        "handicap": digest::handicap(run),
        "scope": printable(&digest::scope(run)),
        "policies": printable(&digest::policies(run)),
        "summary": run.summary,
        "command": digest::command(run),
        "examples": examples.iter().map(link).collect::<Vec<_>>(),
        "charts": charts::NAMES.into_iter().zip(drawn.iter().map(String::as_str)).collect::<serde_json::Value>(),
        "tables": {
            "outcomes": digest::outcome_table(run),
            "totals": digest::totals_table(run),
            "vp": digest::vp_table(run),
            "objectives": digest::objective_table(run),
            "formations": digest::formation_table(run),
            "metrics": digest::metric_table(run),
            "rules": digest::rule_table(run),
            "mixes": judged.mixes(),
            "sources": digest::source_table(run),
        },
    });
    render(include_str!("report.html"), &facts)
}

/// What a text has between backticks is set as code. All of it is escaped.
fn with_code(text: &str) -> Value {
    let escaped = minijinja::HtmlEscape(text).to_string();
    let parts: Vec<&str> = escaped.split('`').collect();
    let set = |pair: &[&str]| match pair {
        [plain, code] => format!("{plain}<code>{code}</code>"),
        _ => pair.concat(),
    };
    let is_paired = parts.len() % 2 == 1;
    Value::from_safe_string(if is_paired { parts.chunks(2).map(set).collect() } else { escaped.clone() })
}

/// Fills in a template that extends the shared page.
pub fn render(template: &'static str, facts: &serde_json::Value) -> Result<String, minijinja::Error> {
    // The names' ending turns on HTML escaping.
    let mut templates = Environment::new();
    templates.add_filter("with_code", with_code);
    templates.add_template("page.html", include_str!("page.html"))?;
    templates.add_template("parts.html", include_str!("parts.html"))?;
    templates.render_named_str("body.html", template, Value::from(Serde(facts)))
}
