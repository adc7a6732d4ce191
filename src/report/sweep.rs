//! From a sweep or a tuning to its folder and to the terminal.

use super::digest::{Table, row};
use super::figures::{number, percent, thousands};
use super::folder::Folder;
use super::terminal::{block, closed, strong};
use super::{charts, frames, html};
use crate::engine::{Layout, Side};
use crate::input::printable;
use crate::study::Error;
use crate::study::sweep::{Ending, Point, Sweep, Target, Tuning};
use polars::prelude::{DataFrame, PolarsResult};
use serde_json::json;
use std::path::Path;

const CHART: &str = "charts/odds.svg";

/// What there is to say of a sweep, or of the sweep that a tuning made.
pub struct Account<'a> {
    layout: &'a Layout,
    sweep: &'a Sweep,
    /// Whose score is shown, and for a tuning what it should be.
    target: Target,
    tuning: Option<&'a Tuning>,
}

/// A folder that has been tested for writing. `kind` is `sweep` or `tune`.
pub struct Destination(Folder, &'static str);

impl Destination {
    pub fn open(path: &Path, kind: &'static str) -> Result<Destination, Error> {
        Ok(Destination(
            Folder::open(path, &[&format!("{kind}.json"), "points.csv", CHART, "report.html"])?,
            kind,
        ))
    }

    pub fn write(self, account: &Account, document: &impl serde::Serialize) -> Result<(), Error> {
        let Destination(mut folder, kind) = self;
        folder
            .write(&format!("{kind}.json"), serde_json::to_string_pretty(document).map(|json| json + "\n"))?;
        folder.write("points.csv", frames::as_csv(account.frame()))?;
        let chart = charts::odds(account.layout, account.sweep, &account.target, account.tuning.is_some());
        folder.write(CHART, chart.as_ref())?;
        let [headline, grounds] = account.finding();
        let facts = json!({
            "kind": kind,
            "title": account.layout.title,
            "edition": account.layout.edition,
            "colour": charts::css_colour(None),
            "headline": headline,
            "grounds": grounds,
            "edit": account.edit(),
            "scope": printable(&account.scope()),
            "policies": printable(&account.policies()),
            "summary": account.sweep.points[0].summary,
            "warnings": account.warnings(),
            "chart": chart.unwrap_or_default(),
            "points": account.table(),
        });
        folder.write("report.html", html::render(include_str!("sweep.html"), &facts))?;
        folder.publish()
    }
}

impl<'a> Account<'a> {
    pub fn of_sweep(layout: &'a Layout, sweep: &'a Sweep) -> Account<'a> {
        Account {
            layout,
            sweep,
            target: Target { id: String::new(), side: Side::First, score: 0.5 },
            tuning: None,
        }
    }

    pub fn of_tuning(layout: &'a Layout, tuning: &'a Tuning) -> Account<'a> {
        Account { layout, sweep: &tuning.search, target: tuning.target.clone(), tuning: Some(tuning) }
    }

    /// With `bold`, the headline and headings are in ANSI bold.
    pub fn text(&self, bold: bool) -> String {
        let [headline, grounds] = self.finding();
        let mut lines =
            vec![strong(&format!("{headline}: {}", self.layout.title), bold), grounds, String::new()];
        lines.extend(block(&self.table(), bold));
        let estimates = self.sweep.points[0].summary.estimated_inputs.join(", ");
        closed(
            lines,
            [
                ("Edit", self.edit()),
                ("Policies", self.policies()),
                ("Estimates", estimates),
                ("Played", self.scope()),
            ],
            &self.warnings(),
        )
    }

    fn score(&self, point: &Point) -> String {
        percent(self.target.score_in(&point.summary))[0].clone()
    }

    /// A headline, and a sentence or two.
    fn finding(&self) -> [String; 2] {
        let (points, side) = (&self.sweep.points, &self.layout.sides[self.target.side].name);
        let by = |key: &dyn Fn(f64) -> f64| {
            let key = |point: &Point| key(self.target.score_in(&point.summary).value);
            points.iter().min_by(|a, b| key(a).total_cmp(&key(b))).unwrap_or(&points[0])
        };
        let spread = format!(
            "The {side} score runs from {} to {}.",
            self.score(by(&|score| score)),
            self.score(by(&|score| -score))
        );
        let Some(tuning) = self.tuning else {
            let (balanced, even) = (
                points.iter().filter(|point| point.summary.verdict == "balanced").count(),
                by(&|score| (score - 0.5).abs()),
            );
            let nearest =
                format!("{spread} It is nearest to even at {}, with {}.", setting(even), self.score(even));
            return [format!("Balanced at {balanced} of {} settings", points.len()), nearest];
        };
        let (value, target) = (
            format!("{} = {}", tuning.path, tuning.value),
            format!("{}%", (tuning.target.score * 1e6).round() / 1e4),
        );
        let fresh = tuning.score.zip(tuning.confirmation.as_ref()).map_or(String::new(), |(score, run)| {
            let [score, interval] = percent(score.interval());
            format!("At {value}, the {side} side scores {score} (95% interval {interval}) in {} fresh playouts, of seed {}.", thousands(run.playouts), run.seed)
        });
        match (tuning.result, tuning.bracket()) {
            (Ending::Reached, _) => [format!("{value} reaches {target}"), fresh],
            (Ending::Between, Some([low, high])) => {
                let jump = format!(
                    "The score passes from {} at {} to {} at {}",
                    self.score(low),
                    low.values[0],
                    self.score(high),
                    high.values[0]
                );
                [
                    format!("No value gives {target}, and {value} is nearest"),
                    format!("{jump}, so tune a finer value next. {fresh}"),
                ]
            }
            (Ending::OutOfReach, _) => [
                format!("The range cannot reach {target}"),
                format!("{spread} {fresh} Widen the range, or vary something else."),
            ],
            (Ending::Interrupted, _) => [
                "Interrupted".to_owned(),
                format!("{spread} The nearest so far is {value}, which is not confirmed."),
            ],
            _ => [
                format!("{value} is not confirmed"),
                format!("{fresh} The search found it nearer to {target}, so run it again with a larger -n."),
            ],
        }
    }

    fn edit(&self) -> String {
        self.tuning
            .and_then(|tuning| tuning.edit.as_ref())
            .map_or(String::new(), |edit| printable(&edit.text))
    }

    fn policies(&self) -> String {
        super::digest::policies_in(self.layout, &self.sweep.points[0].summary)
    }

    fn scope(&self) -> String {
        let (points, first) = (&self.sweep.points, &self.sweep.points[0].summary);
        let playouts = thousands(points.iter().map(|point| point.summary.playouts).sum());
        let set = first
            .set
            .iter()
            .filter(|(path, _)| !points[0].values.contains_key(*path))
            .map(|(path, value)| format!(", {path}={value}"));
        let changes: String = first.variants.iter().map(|name| format!(", {name}")).chain(set).collect();
        format!(
            "{playouts} playouts of {}{changes}, over {} settings, seed {}",
            first.scenario,
            points.len(),
            first.seed
        )
    }

    /// Those of the points, each once, with its setting unless all have it.
    fn warnings(&self) -> Vec<String> {
        let (points, mut seen, mut warnings) = (&self.sweep.points, Vec::new(), Vec::new());
        for (point, warning) in
            points.iter().flat_map(|point| point.summary.warnings.iter().map(move |warning| (point, warning)))
        {
            if !seen.contains(&warning) {
                let count = points.iter().filter(|other| other.summary.warnings.contains(warning)).count();
                warnings.push(match count {
                    _ if count == points.len() => warning.clone(),
                    1 => format!("at {}, {warning}", setting(point)),
                    _ => format!("at {} and {} more, {warning}", setting(point), count - 1),
                });
                seen.push(warning);
            }
        }
        if points.len() > 1
            && points.iter().all(|point| point.summary.fingerprint == points[0].summary.fingerprint)
        {
            warnings.push(
                "every setting played exactly the same games, so what is varied has no effect here"
                    .to_owned(),
            );
        } else if self.tuning.is_some_and(|tuning| tuning.crossings > 1) {
            warnings.push("the odds pass the target more than once, so other values may do as well; `sweep` shows them all".to_owned());
        }
        warnings
    }

    fn table(&self) -> Table {
        let [first, second] = self.layout.sides.each_ref().map(|side| side.name.as_str());
        let paths: Vec<&str> = self.sweep.axes.iter().map(|axis| axis.path.as_str()).collect();
        let score = format!("{} score", self.layout.sides[self.target.side].name);
        let header = [
            &paths.join(", "),
            &score,
            "95% interval",
            &format!("{first} VP"),
            &format!("{first} lost"),
            &format!("{second} lost"),
            "Verdict",
        ];
        let line = |point: &Point| {
            let summary = &point.summary;
            let means = [&summary.vp]
                .into_iter()
                .chain(summary.steps_lost.values())
                .map(|mean| number(mean.interval())[0].clone());
            let values = point.values.values().cloned().collect::<Vec<_>>().join(", ");
            row(
                values,
                percent(self.target.score_in(summary))
                    .into_iter()
                    .chain(means)
                    .chain([summary.verdict.clone()]),
            )
        };
        Table::new(&header, self.sweep.points.iter().map(line))
    }

    /// A row for each setting.
    fn frame(&self) -> PolarsResult<DataFrame> {
        let each = || self.sweep.points.iter().map(|point| &point.summary);
        let mut columns = Vec::new();
        for (at, axis) in self.sweep.axes.iter().enumerate() {
            // A path without a dot could be the name of one of the other columns.
            let name =
                if axis.path.contains('.') { axis.path.clone() } else { format!("{}.value", axis.path) };
            columns
                .push(frames::text(&name, self.sweep.points.iter().map(|point| point.values[at].as_str())));
        }
        columns.push(frames::whole("playouts", each().map(|summary| summary.playouts as i64)));
        columns.extend(frames::estimates(
            ["score", "low", "high"],
            each().map(|summary| Some(summary.score.interval())),
        ));
        columns.extend(frames::estimates(
            ["vp", "vp_low", "vp_high"],
            each().map(|summary| Some(summary.vp.interval())),
        ));
        columns.push(frames::text("verdict", each().map(|summary| summary.verdict.as_str())));
        frames::table(columns)
    }
}

fn setting(point: &Point) -> String {
    point.values.iter().map(|(path, value)| format!("{path} = {value}")).collect::<Vec<_>>().join(", ")
}
