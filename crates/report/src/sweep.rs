//! From a sweep or a tuning to its folder and to the terminal.

use super::account::{Account, Contents, Part};
use super::digest::{self, Table, row};
use super::figures::{number, percent, thousands, whole_percent};
use super::verdict;
use super::{charts, frames, trials};
use polars::prelude::{DataFrame, PolarsResult};
use sandtable_core::{Layout, Side};
use sandtable_study::Verdict;
use sandtable_study::sweep::tune::{Ending, Target, Tuning};
use sandtable_study::sweep::{Point, Sweep};
use sandtable_study::trial::Extent;

/// What a sweep's folder holds.
pub const SWEEP: Contents = Contents { kind: "sweep", table: "points", charts: &["odds"] };
/// What a tuning's folder holds.
pub const TUNE: Contents = Contents { kind: "tune", ..SWEEP };

/// A sweep in words, a table and a chart.
pub fn of_sweep<'a>(layout: &'a Layout, sweep: &'a Sweep) -> Account<'a> {
    Results {
        layout,
        sweep,
        target: Target { id: String::new(), side: Side::First, score: 0.5 },
        tuning: None,
    }
    .account()
}

/// A tuning in words, a table and a chart.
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
        let [headline, grounds] =
            self.tuning.map_or_else(|| self.sweep_finding(), |tuning| self.tuning_finding(tuning));
        let first = &self.sweep.points[0].summary;
        let chart = charts::odds(self.layout, self.sweep, &self.target, self.tuning.is_some());
        let edit = self.tuning.and_then(|tuning| tuning.edit.as_ref());
        Account {
            layout: self.layout,
            input_hash: &first.input_hash,
            headline,
            favoured: None,
            grounds,
            method: "Every setting played the same seeds. Intervals are 95%, and cover the luck of the dice, and how any unfinished games might have ended. Fitted players adapted to each setting, and its verdict allows for what they could still gain.",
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

    /// The range of the scores, however the unfinished games would have ended.
    fn spread(&self) -> String {
        let scores = self.sweep.points.iter().map(|point| point.score.for_side(self.target.side));
        let extent = Extent::of(scores.flat_map(|score| [score.least.value, score.most.value]));
        let [low, high] = extent.map_or([0.0, 1.0], |extent| [extent.low, extent.high]).map(whole_percent);
        format!("The {} score runs from {low} to {high}.", self.layout.sides[self.target.side].name)
    }

    /// A headline, and a sentence or two.
    fn sweep_finding(&self) -> [String; 2] {
        let points = &self.sweep.points;
        let count = |verdict| points.iter().filter(|point| point.finding == verdict).count();
        let mut headline = format!("Balanced at {} of {} settings", count(Verdict::Balanced), points.len());
        let mut grounds = self.spread();
        let even = points.iter().min_by(|a, b| a.distance_from(0.5).total_cmp(&b.distance_from(0.5)));
        if let Some(even) = even.filter(|point| point.finding != Verdict::Unfinished) {
            grounds += &format!(" It is nearest to even at {}, with {}.", setting(even), self.score(even));
        }
        if let unfinished @ 1.. = count(Verdict::Unfinished) {
            headline += &format!(", and undecided at {unfinished}, as games were left unfinished");
            grounds += &format!(" {}", verdict::unfinished_advice(self.layout));
        }
        [headline, grounds]
    }

    /// A headline, and a sentence or two.
    fn tuning_finding(&self, tuning: &Tuning) -> [String; 2] {
        let side = &self.layout.sides[self.target.side].name;
        let spread = self.spread();
        let value = format!("{} = {}", tuning.path, tuning.value);
        let target = format!("{}%", (tuning.target.score * 1e6).round() / 1e4);
        let fresh = tuning.score.zip(tuning.confirmation.as_ref()).map_or(String::new(), |(score, run)| {
            let [score, interval] = percent(score.interval());
            format!("At {value}, the {side} side scores {score} (95% interval {interval}) in {} fresh playouts, of seed {}.", thousands(run.playouts), run.seed)
        });
        match (tuning.result, tuning.crossing()) {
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
                    format!("{jump}, so take the nearer and tune another value next. {fresh}"),
                ]
            }
            (Ending::OutOfReach, _) => [
                format!("The range cannot reach {target}"),
                format!("{spread} {fresh} Widen the range, or vary something else."),
            ],
            (Ending::Unfinished, _) => [
                verdict::UNFINISHED.to_owned(),
                format!("{spread} {}", verdict::unfinished_advice(self.layout)),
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
            &self.layout.vp_name(),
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
                    .chain([trials::verdict(self.layout, point.finding)]),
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
