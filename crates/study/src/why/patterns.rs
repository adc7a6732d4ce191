//! How a scenario's games tend to go, in sentences.

use super::{Facts, Suspense};
use crate::warning::MANY_UNFINISHED;
use crate::whole_percent;
use sandtable_core::stats::correlation;
use sandtable_core::{Course, Side, name_or_id};

/// An objective is spoken of only if each side ends with it in so many of the games that were followed.
const FEWEST_EACH_WAY: usize = 10;
/// One whose correlation with the result is so great usually decides.
const DECISIVE: f64 = 0.6;
const SLIGHT: f64 = 0.2;

pub(super) fn cap(facts: Facts) -> Option<String> {
    let share = facts.share(facts.tally.unfinished(facts.layout));
    (share > MANY_UNFINISHED).then(|| {
        format!(
            "The cap on their length cuts off {} of games before either side has won.",
            whole_percent(share)
        )
    })
}

/// Where an advance along a road usually stops, if that is short of a place on it.
pub(super) fn stall(facts: Facts) -> Option<String> {
    let road = facts.layout.advance.as_ref()?;
    let usual = facts.tally.advance.iter().map(|reached| reached.percentile(50)).max()?;
    let (_, next) =
        road.marks.iter().filter(|(hexes, _)| i32::from(*hexes) > usual).min_by_key(|(hexes, _)| hexes)?;
    Some(format!(
        "{} stalls short of {next}: in the median game it gains {usual} of {} hexes.",
        road.subject.name, road.length
    ))
}

pub(super) fn deciding_objective(facts: Facts) -> Option<String> {
    let Facts { layout, tally, .. } = facts;
    let holds = |course: &Course, objective: usize| course.ending().held >> objective & 1 != 0;
    let scores = |objective: usize, held: bool| -> Vec<f64> {
        let courses = tally.courses.iter().filter(|course| holds(course, objective) == held);
        courses.map(|course| course.score(layout)).collect()
    };
    let closeness = |objective: usize| {
        let pairs =
            tally.courses.iter().map(|course| (f64::from(holds(course, objective)), course.score(layout)));
        let varies = [true, false].iter().all(|&held| scores(objective, held).len() >= FEWEST_EACH_WAY);
        let found = correlation(pairs).filter(|found| varies && found.low > 0.0 && found.value >= SLIGHT)?;
        Some((objective, found.value))
    };
    let (objective, closest) =
        (0..layout.objectives.len()).filter_map(closeness).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let [with, without] = [true, false].map(|held| {
        let scores = scores(objective, held);
        whole_percent(scores.iter().sum::<f64>() / scores.len() as f64)
    });
    let role =
        if closest >= DECISIVE { "usually decides" } else { "is the objective that goes most with winning" };
    Some(format!(
        "{} {role}: the {} side scores {with} when it ends up holding it, and {without} when it does not, \
         a correlation of {closest:.2}.",
        layout.objectives[objective].name,
        facts.name(Side::First),
    ))
}

pub(super) fn settling(facts: Facts, suspense: &Suspense) -> String {
    let layout = facts.layout;
    let settled = whole_percent(suspense.settled.rate);
    let sure = whole_percent(Suspense::SETTLED);
    let turn = usize::from(suspense.settled_by);
    if suspense.settled_by == layout.turns_before {
        let favourite = facts.name(facts.underdog.enemy());
        return format!(
            "Most games are settled from the start: in {settled} of them, the {favourite} side's chance never falls under {sure}."
        );
    }
    if turn + 1 == layout.turns.len() {
        return format!("Most games go to the last turn before either side can be {sure} sure of winning.");
    }
    format!(
        "Most games are settled by turn {}: {settled} of them are then over, or the winner's chance stays over {sure}.",
        layout.turn_name(turn)
    )
}

/// How far the usual game is from a win for the side that is behind, where VP decide.
pub(super) fn shortfall(facts: Facts) -> Option<String> {
    let Facts { layout, tally, underdog } = facts;
    let usual = tally.vp.percentile(50);
    let wins = tally
        .vp
        .bars()
        .map(|(vp, _)| vp)
        .filter(|&vp| layout.level_of(vp).is_some_and(|level| level.winner == Some(underdog)));
    let needed = wins.min_by_key(|vp| vp.abs_diff(usual)).filter(|&needed| needed != usual)?;
    let way = if needed > usual { "more" } else { "less" };
    (layout.vp.most - layout.vp.least > 1).then(|| {
        format!(
            "The median game ends with a total of {usual}, and the {} side needs {needed} or {way}.",
            facts.name(underdog)
        )
    })
}

pub(super) fn losses(facts: Facts, side: Side) -> String {
    let Facts { layout, tally, .. } = facts;
    let by_cause = tally.traced_by_cause.get(side as usize).unwrap_or(&tally.losses_by_cause[side]);
    let lost: u64 = by_cause.iter().map(|lost| lost.sum).sum();
    let name = facts.name(side);
    let worst = layout.causes.iter().zip(by_cause).max_by_key(|(_, lost)| lost.sum);
    let Some((cause, worst)) = worst.filter(|_| lost > 0) else {
        return format!("The {name} side never loses a step.");
    };
    let mut cause_name = String::new();
    name_or_id(&mut cause_name, cause);
    let chief = match worst.sum == lost || facts.share(lost) < 1.0 {
        true => String::new(),
        false => format!(
            ", and {} of those are put down to “{cause_name}”",
            whole_percent(worst.sum as f64 / lost as f64)
        ),
    };
    format!(
        "The {name} side has {} steps and loses {:.1} in a game{chief}.",
        layout.steps(side),
        facts.share(lost)
    )
}

pub(super) fn endings(facts: Facts) -> String {
    let levels = facts.layout.levels.iter().zip(&facts.tally.levels);
    let (name, count) = levels
        .max_by_key(|&(_, count)| count)
        .map_or(("", 0), |(level, &count)| (level.name.as_str(), count));
    format!("The commonest result is “{name}”, in {} of games.", whole_percent(facts.share(count)))
}
