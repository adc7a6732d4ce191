//! From a sweep or a tuning to its folder and to the terminal.

use super::account::{Account, Contents, Part};
use super::digest::{self, Table, row};
use super::figures::{number, percent, thousands};
use super::{charts, frames, trials};
use polars::prelude::{DataFrame, PolarsResult};
use sandtable_core::{Layout, Side};
use sandtable_study::sweep::{Ending, Point, Sweep, Target, Tuning};

pub const SWEEP: Contents = Contents { kind: "sweep", table: "points", charts: &["odds"] };
pub const TUNE: Contents = Contents { kind: "tune", ..SWEEP };

pub fn of_sweep<'a>(layout: &'a Layout, sweep: &'a Sweep) -> Account<'a> {
    Results {
        layout,
        sweep,
        target: Target { id: String::new(), side: Side::First, score: 0.5 },
        tuning: None,
    }
    .account()
}

pub fn of_tuning<'a>(layout: &'a Layout, tuning: &'a Tuning) -> Account<'a> {
    Results { layout, sweep: &tuning.search, target: tuning.target.clone(), tuning: Some(tuning) }.account()
}

/// A sweep, or the sweep that a tuning made.
struct Results<'a> {
    layout: &'a Layout,
    sweep: &'a Sweep,
    /// Whose score is shown, and for a tuning what it should be.
    target: Target,
    tuning: Option<&'a Tuning>,
}

impl<'a> Results<'a> {
    fn account(self) -> Account<'a> {
        let [headline, grounds] = self.finding();
        let first = &self.sweep.points[0].summary;
        let chart = charts::odds(self.layout, self.sweep, &self.target, self.tuning.is_some());
        let edit = self.tuning.and_then(|tuning| tuning.edit.as_ref());
        Account {
            layout: self.layout,
            input_hash: &first.input_hash,
            headline,
            favoured: None,
            grounds,
            method: "Every setting played the same seeds. Intervals are 95%, and cover the luck of the dice alone.",
            parts: vec![Part { chart: Some(("odds", chart)), table: self.table(), ..Part::default() }],
            facts: vec![
                ("Edit", edit.map(|edit| edit.text.clone()).unwrap_or_default()),
                ("Policies", digest::policies_in(self.layout, &first.policies)),
                ("Estimates", first.estimated_inputs.join(", ")),
                ("Played", self.scope()),
            ],
            warnings: self.warnings(),
            frame: self.frame(),
        }
    }

    fn score(&self, point: &Point) -> String {
        percent(self.target.score_in(&point.summary))[0].clone()
    }

    /// A headline, and a sentence or two.
    fn finding(&self) -> [String; 2] {
        let points = &self.sweep.points;
        let side = &self.layout.sides[self.target.side].name;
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
            let balanced = points.iter().filter(|point| point.summary.verdict == "balanced").count();
            let even = by(&|score| (score - 0.5).abs());
            let nearest =
                format!("{spread} It is nearest to even at {}, with {}.", setting(even), self.score(even));
            return [format!("Balanced at {balanced} of {} settings", points.len()), nearest];
        };
        let value = format!("{} = {}", tuning.path, tuning.value);
        let target = format!("{}%", (tuning.target.score * 1e6).round() / 1e4);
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

    fn scope(&self) -> String {
        let points = &self.sweep.points;
        let first = &self.sweep.points[0].summary;
        let playouts = thousands(points.iter().map(|point| point.summary.playouts).sum());
        let set = first.set.iter().filter(|(path, _)| !points[0].values.contains_key(*path));
        format!(
            "{playouts} playouts of {}, over {} settings, seed {}",
            digest::changed(&first.scenario, &first.variants, set),
            points.len(),
            first.seed
        )
    }

    /// Those of the points, each once, with its setting unless all have it.
    fn warnings(&self) -> Vec<String> {
        let points = &self.sweep.points;
        let mut seen = Vec::new();
        let mut warnings = Vec::new();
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
        columns.extend(trials::columns(
            each().map(|run| (run.playouts, run.score, run.vp, run.verdict.as_str())),
        ));
        frames::table(columns)
    }
}

fn setting(point: &Point) -> String {
    point.values.iter().map(|(path, value)| format!("{path} = {value}")).collect::<Vec<_>>().join(", ")
}
