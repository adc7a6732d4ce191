//! A run in sentences and small tables, which the terminal and the page both show.

use super::figures::{heading, number, percent, thousands};
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Gloss, Histogram, Layout, Moments, Side};
use sandtable_input::printable;
use sandtable_study::runner::Stopped;
use sandtable_study::{Mean, Rate, Run};
use serde::Serialize;

/// Text in rows. The first column names the row, and the rest are figures.
#[derive(Default, Serialize)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
        Table { header: header.iter().map(|title| printable(title)).collect(), rows: rows.collect() }
    }
}

pub fn row(name: impl Into<String>, figures: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(printable(&name.into())).chain(figures).collect()
}

/// The mean losses in a playout, among so many `steps`.
pub fn mean_steps(run: &Run, lost: &Moments, steps: u32) -> Interval {
    let most = layout(run).most_lost(steps);
    stats::bounded_mean(run.tally.playouts, lost.sum.into(), lost.squares.into(), 0.0, most.into())
}

fn layout<'a>(run: &Run<'a>) -> &'a Layout {
    run.simulation.layout()
}

/// The handicap in a sentence, or nothing where VP give none.
pub fn handicap(run: &Run) -> String {
    let Some(handicap) = &run.summary.handicap else { return String::new() };
    let [score, interval] = percent(handicap.score.interval());
    let first = &layout(run).sides[Side::First].name;
    let nearness = if (handicap.score.value - 0.5).abs() > 0.05 {
        ", which is as near to even as VP can bring it"
    } else {
        ""
    };
    match handicap.vp {
        0 => "None: no number of VP brings the score nearer to even".to_owned(),
        vp => format!("{vp:+} VP to the {first} total would make its score {score} ({interval}){nearness}"),
    }
}

/// A scenario's name, with its variants and changes.
pub fn changed<'a>(
    scenario: &str,
    variants: &[String],
    set: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> String {
    let changes: Vec<String> = variants
        .iter()
        .cloned()
        .chain(set.into_iter().map(|(path, value)| format!("{path}={value}")))
        .collect();
    if changes.is_empty() { scenario.to_owned() } else { format!("{scenario} with {}", changes.join(", ")) }
}

/// How many playouts there were, and why no more.
fn count(run: &Run) -> [String; 2] {
    let stopped = match run.summary.stopped {
        Stopped::Precision => ", stopped at the precision asked for",
        Stopped::Time => ", stopped at the time limit",
        Stopped::Interrupt => ", interrupted",
        Stopped::Fault => ", stopped by a fault",
        _ => "",
    };
    let plural = if run.summary.playouts == 1 { "" } else { "s" };
    [format!("{} playout{plural}", thousands(run.summary.playouts)), stopped.to_owned()]
}

fn start(run: &Run) -> String {
    run.summary.position.iter().map(|origin| format!(", from {}", origin.in_words())).collect()
}

/// What was played, and how much.
pub fn scope(run: &Run) -> String {
    let summary = &run.summary;
    let [count, stopped] = count(run);
    let scenario = changed(&summary.scenario, &summary.variants, &summary.set);
    format!("{count} of {scenario}{}, seed {}{stopped}", start(run), summary.seed)
}

/// The same for a page, which has the scenario's title above it.
pub fn extent(run: &Run) -> String {
    let [count, stopped] = count(run);
    let variants: Vec<String> = run.summary.variants.iter().map(|id| variant_name(id)).collect();
    format!("{}{}{stopped}", changed(&count, &variants, &run.summary.set), start(run))
}

pub use sandtable_study::variant_name;

pub fn policies(run: &Run) -> String {
    policies_in(layout(run), &run.summary.policies)
}

pub fn policies_in(layout: &Layout, policies: &indexmap::IndexMap<String, String>) -> String {
    let sides = layout.sides.iter().zip(policies.values());
    sides.map(|(side, policy)| format!("{} {policy}", side.name)).collect::<Vec<_>>().join(", ")
}

/// Each level, the first side's best first, with its winner. Whatever its system calls it, one is `Unfinished`.
pub fn outcomes(run: &Run) -> Vec<(String, Option<Side>, Rate)> {
    let layout = layout(run);
    let levels = layout.levels.iter().zip(run.summary.levels.values()).enumerate();
    let name = |at, name: &str| if layout.unfinished == Some(at) { "Unfinished" } else { name }.to_owned();
    levels.rev().map(|(at, (level, &rate))| (name(at, &level.name), level.winner, rate)).collect()
}

/// What the games that have no winner are called, or `None` where there can be none.
pub fn no_winner(layout: &Layout) -> Option<&'static str> {
    match (layout.levels.iter().filter(|level| level.winner.is_none()).count(), layout.unfinished) {
        (0, _) => None,
        (_, None) => Some("Draws"),
        (1, Some(_)) => Some("Unfinished"),
        (_, Some(_)) => Some("Draws or unfinished"),
    }
}

/// Levels are listed where an outcome has several.
pub fn outcome_table(run: &Run) -> Table {
    let layout = layout(run);
    let line = |name: String, rate: &Rate| {
        row(name, percent(rate.interval()).into_iter().chain([thousands(rate.count)]))
    };
    let mut rows = Vec::new();
    for (winner, rate) in
        [Some(Side::First), Some(Side::Second), None].into_iter().zip(run.summary.outcomes.values())
    {
        let wins = winner.map(|side| format!("{} wins", layout.sides[side].name));
        rows.extend(wins.or(no_winner(layout).map(str::to_owned)).map(|name| line(name, rate)));
        let levels: Vec<_> = outcomes(run).into_iter().filter(|level| level.1 == winner).collect();
        if levels.len() > 1 {
            rows.extend(levels.iter().map(|(name, _, rate)| line(format!("  {name}"), rate)));
        }
    }
    Table::new(&["Outcome", "Rate", "95% interval", "Playouts"], rows.into_iter())
}

fn mean_table(title: &str, rows: impl Iterator<Item = (String, Mean)>) -> Table {
    let spread = |mean: Mean| [mean.p05, mean.p50, mean.p95].map(|value| value.to_string());
    let rows = rows.map(|(name, mean)| row(name, number(mean.interval()).into_iter().chain(spread(mean))));
    Table::new(&[title, "Mean", "95% interval", "Low 5%", "Median", "High 5%"], rows)
}

/// What a side's losses are out of. Where steps come back, they can be more.
pub fn losses_label(layout: &Layout, side: Side) -> String {
    let repeats = if layout.returns > 0 { " at the start" } else { "" };
    format!("steps lost, of {}{repeats}", layout.steps(side))
}

/// VP and each side's losses.
pub fn totals_table(run: &Run) -> Table {
    let layout = layout(run);
    let vp = (layout.vp_name(), run.summary.vp);
    let lost = Side::BOTH.map(|side| {
        (
            format!("{} {}", layout.sides[side].name, losses_label(layout, side)),
            run.summary.steps_lost[side as usize],
        )
    });
    mean_table("In a playout", [vp].into_iter().chain(lost))
}

/// The parts of the first side's VP, whose means add up to its mean.
pub fn vp_sources(run: &Run) -> Vec<(String, Mean)> {
    let metrics = layout(run).metrics.iter().zip(run.summary.metrics.values());
    let parts: Vec<_> =
        metrics.filter_map(|(metric, &mean)| Some((metric.vp_source.clone()?, mean))).collect();
    if parts.is_empty() { vec![(layout(run).vp_name(), run.summary.vp)] } else { parts }
}

/// It has no rows where VP have one source.
pub fn vp_table(run: &Run) -> Table {
    let sources = Some(vp_sources(run)).filter(|sources| sources.len() > 1);
    mean_table(&format!("{} from", layout(run).vp_name()), sources.into_iter().flatten())
}

/// The metrics that are neither VP nor codes.
pub fn metric_table(run: &Run) -> Table {
    let layout = layout(run);
    let metrics = layout.metrics.iter().zip(run.summary.metrics.values());
    let counts = metrics
        .filter(|(metric, _)| metric.vp_source.is_none())
        .map(|(metric, &mean)| (layout.gloss(metric), mean));
    mean_table(
        "In a playout",
        counts.filter(|(gloss, _)| gloss.codes.is_empty()).map(|(gloss, mean)| (gloss.title, mean)),
    )
}

/// For each metric whose values are codes: how often each came.
pub fn code_tables(run: &Run) -> Vec<Table> {
    let layout = layout(run);
    let metrics = layout.metrics.iter().map(|metric| layout.gloss(metric)).zip(&run.tally.metrics);
    let table = |(gloss, values): (Gloss, &Histogram)| {
        let line = |(code, meaning): &(i32, String)| {
            let (_, count) = values.bars().find(|&(value, count)| value == *code && count > 0)?;
            Some(row(meaning, percent(stats::wilson(count, run.tally.playouts))))
        };
        Table::new(&[&gloss.title, "Rate", "95% interval"], gloss.codes.iter().filter_map(line))
    };
    metrics.filter(|(gloss, _)| !gloss.codes.is_empty()).map(table).collect()
}

pub fn objective_table(run: &Run) -> Table {
    let layout = layout(run);
    let tally = &run.tally;
    let rows = layout.objectives.iter().zip(run.summary.objectives.values()).zip(&tally.captured).map(
        |((objective, held), turns)| {
            let [ever, _] = percent(stats::wilson(turns.total(), tally.playouts));
            let when = if turns.total() == 0 {
                "never".to_owned()
            } else {
                layout.turn_name(turns.percentile(50) as usize)
            };
            row(&objective.name, percent(held.interval()).into_iter().chain([ever, when]))
        },
    );
    Table::new(
        &[
            "Objective",
            &format!("{} at end", layout.sides[Side::First].name),
            "95% interval",
            "Ever taken",
            "Median turn",
        ],
        rows,
    )
}

pub fn formation_table(run: &Run) -> Table {
    let layout = layout(run);
    let present = layout
        .formations
        .iter()
        .zip(&run.tally.losses_by_formation)
        .filter(|(formation, _)| formation.steps > 0);
    let rows = present.map(|(formation, lost)| {
        let lost = mean_steps(run, lost, formation.steps);
        let share = format!("{:.0}%", 100.0 * lost.value / f64::from(formation.steps));
        let name = format!("{}: {}", layout.sides[formation.side].name, formation.name);
        row(name, [formation.steps.to_string()].into_iter().chain(number(lost)).chain([share]))
    });
    Table::new(&["Formation", "Steps", "Mean lost", "95% interval", "Share"], rows)
}

/// A side's causes of loss, the worst first.
pub fn causes(run: &Run, side: Side, by_cause: &[Moments]) -> Vec<(String, Interval)> {
    let suffered = layout(run).causes.iter().zip(by_cause).filter(|(_, lost)| lost.sum > 0);
    let mut causes: Vec<_> = suffered
        .map(|(cause, lost)| (heading(cause), mean_steps(run, lost, layout(run).steps(side))))
        .collect();
    causes.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    causes
}

pub fn rule_table(run: &Run) -> Table {
    let rules = layout(run).rules.iter().zip(run.summary.rules.values());
    Table::new(
        &["Special rule", "Took effect", "95% interval"],
        rules.map(|(rule, rate)| {
            // A rulebook's number helps a reader, and any other id does not.
            let is_numbered = rule.id.starts_with(|letter: char| letter.is_ascii_digit());
            let name = if is_numbered { format!("{} {}", rule.id, rule.title) } else { heading(&rule.title) };
            row(name, percent(rate.interval()))
        }),
    )
}

/// For each of the scenario's tables that holds an estimate: how many of its values have each source.
pub fn source_table(run: &Run) -> Table {
    use sandtable_input::Source::{Estimated, Printed, Secondary};
    let tables = run
        .simulation
        .inputs()
        .scenario
        .entries()
        .filter(|(key, _)| run.summary.estimated_inputs.iter().any(|id| id == key));
    let rows = tables.map(|(key, node)| {
        let count =
            |source| node.leaves().iter().filter(|(_, leaf)| leaf.source == source).count().to_string();
        row(heading(key), [Some(Estimated), Some(Secondary), Some(Printed), None].map(count))
    });
    Table::new(&["Values in", "Estimated", "Secondary", "Printed", "Not stated"], rows)
}

/// The command that plays exactly these playouts again.
pub fn command(run: &Run) -> String {
    let band = run.summary.band;
    let [low, high] = [band.low, band.high].map(|edge| (edge * 1e6).round() / 1e4);
    let band = if band == Default::default() { String::new() } else { format!(" --band {low}..{high}") };
    format!("{} {}{band}", run.simulation.command("run"), run.extent())
}
