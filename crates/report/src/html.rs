//! Pages, each of which is one file that needs no network.

use super::plain::{plain, plain_html};
use minijinja::Environment;
use minijinja::value::{Serde, Value};

/// Its path in a folder.
pub const PAGE: &str = "report.html";

/// Fills in a template that extends the shared page.
pub fn render(template: &'static str, facts: &serde_json::Value) -> Result<String, minijinja::Error> {
    // The names' ending turns on HTML escaping.
    let mut templates = Environment::new();
    templates.add_filter("plain", |text: &str| Value::from_safe_string(plain_html(text)));
    templates.add_filter("words", plain);
    templates.add_template("page.html", include_str!("page.html"))?;
    templates.add_template("parts.html", include_str!("parts.html"))?;
    templates.render_named_str("body.html", template, Value::from(Serde(facts)))
}
