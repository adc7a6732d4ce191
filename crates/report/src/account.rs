//! What there is to say of a study made of many batches, for its folder and for the terminal.

use super::charts::{self, Chart, Drawn};
use super::digest::Table;
use super::terminal::{block, closed, strong};
use super::{frames, html};
use polars::prelude::{DataFrame, PolarsResult};
use sandtable_core::{Layout, Side};
use sandtable_input::printable;
use sandtable_study::Error;
use sandtable_study::store::DrawnFile;
use serde_json::json;

/// A study in words, tables and charts.
pub struct Account<'a> {
    /// Of its scenario.
    pub layout: &'a Layout,
    /// Of its scenario and policies.
    pub input_hash: &'a str,
    /// The answer, in a few words.
    pub headline: String,
    /// The side whose colour the headline takes.
    pub favoured: Option<Side>,
    /// Why that is the answer.
    pub grounds: String,
    /// How to read it, for the page alone.
    pub method: &'static str,
    /// The body, in order.
    pub parts: Vec<Part>,
    /// The closing list, without those that have no text.
    pub facts: Vec<(&'static str, String)>,
    /// Sentences.
    pub warnings: Vec<String>,
    /// Its tidy table.
    pub frame: PolarsResult<DataFrame>,
}

/// Any of a heading, a paragraph, a list, a chart and a table.
#[derive(Default)]
pub struct Part {
    pub heading: &'static str,
    pub text: String,
    /// Things to do, in a list.
    pub steps: Vec<String>,
    /// With its name.
    pub chart: Option<(&'static str, Drawn<Chart>)>,
    pub table: Table,
    /// It is left out of the terminal.
    pub is_detail: bool,
}

/// What a kind of study writes: `<kind>.json`, `<table>.csv`, its charts and a page.
#[derive(Clone, Copy)]
pub struct Contents {
    /// The command's name.
    pub kind: &'static str,
    /// The name of its tidy table.
    pub table: &'static str,
    /// The names of the charts that it may draw.
    pub charts: &'static [&'static str],
}

impl Contents {
    /// The files that it may write.
    pub fn names(self) -> Vec<String> {
        let others = [format!("{}.json", self.kind), frames::file_name(self.table), html::PAGE.to_owned()];
        self.charts.iter().copied().map(charts::file_name).chain(others).collect()
    }

    /// The files of a study, whose JSON is `document`.
    pub fn draw(self, account: &Account, document: &impl serde::Serialize) -> Result<Vec<DrawnFile>, Error> {
        let Contents { kind, table, .. } = self;
        let mut files = vec![
            DrawnFile::json(format!("{kind}.json"), document)?,
            DrawnFile::new(frames::file_name(table), frames::as_csv(account.frame.clone()))?,
        ];
        let mut parts = Vec::new();
        for part in &account.parts {
            if let Some((name, chart)) = &part.chart {
                files.push(Chart::file(name, chart)?);
            }
            let chart = part.chart.as_ref().and_then(|(_, chart)| chart.as_ref().ok());
            parts.push(json!({ "heading": part.heading, "text": printable(&part.text), "steps": part.steps, "chart": chart, "table": part.table }));
        }
        let facts = json!({
            "kind": kind,
            "title": account.layout.title,
            "edition": account.layout.edition,
            "colour": charts::css_colour(account.favoured),
            "headline": printable(&account.headline),
            "grounds": printable(&account.grounds),
            "method": account.method,
            "facts": account.facts.iter().map(|(name, text)| (name, printable(text))).collect::<Vec<_>>(),
            "summary": { "version": env!("CARGO_PKG_VERSION"), "input_hash": account.input_hash },
            "warnings": account.warnings,
            "parts": parts,
        });
        files.push(DrawnFile::new(html::PAGE, html::render(include_str!("account.html"), &facts))?);
        Ok(files)
    }
}

impl Account<'_> {
    /// With `bold`, the headline and headings are in ANSI bold.
    pub fn text(&self, bold: bool) -> String {
        let title = printable(&format!("{}: {}", self.headline, self.layout.title));
        let mut lines = vec![strong(&title, bold), printable(&self.grounds), String::new()];
        for part in self.parts.iter().filter(|part| !part.is_detail) {
            let text = Some(printable(&part.text)).filter(|text| !text.is_empty());
            let paragraph: Vec<String> =
                text.into_iter().chain(part.steps.iter().map(|step| format!("  - {step}"))).collect();
            lines.extend((!paragraph.is_empty()).then(|| paragraph.join("\n") + "\n"));
            lines.extend(block(&part.table, bold));
        }
        closed(lines, self.facts.clone(), &self.warnings)
    }
}
