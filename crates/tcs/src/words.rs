//! What scores and what wins in a scenario, in sentences, and the titles of its figures.

use super::board::{Board, LossCount};
use super::columns::Column;
use super::describe::name_for;
use super::spec::{LossSpec, Name, Spec};
use sandtable_core::record::plural;
use sandtable_core::scoring::listed;
use sandtable_core::{Gloss, Layout, Metric, Side};

/// Adds the words to a layout that has all else.
pub fn describe(spec: &Spec, board: &Board, layout: &mut Layout) {
    let first = &board.armies[Side::First].name;
    let counts_objectives = layout.vp.id == "objectives held";
    let prizes = &board.victory.terms.prizes;
    if counts_objectives {
        layout.vp_title = format!("{first} objectives");
    } else if prizes.iter().any(|prize| prize.at_end[Side::Second] != 0 || prize.each_turn[Side::Second] != 0)
    {
        layout.vp_title = format!("{first} lead");
    }
    layout.conditions = objectives(board, layout, counts_objectives);
    let losses = spec.scoring.iter().flat_map(|table| table.losses.values()).zip(&board.scoring.counts);
    layout
        .conditions
        .extend(losses.filter_map(|(listed, count)| losses_in_words(spec, board, listed, count)));
    layout.conditions.extend(other_vp(board));
    layout.conditions.extend(early_ends(board));
    if layout.conditions.is_empty() {
        layout.conditions.push("Nothing that the sides do changes the total.".to_owned());
    }
    let gloss = |(&column, metric): (&Column, &Metric)| Gloss {
        metric: metric.id.clone(),
        title: title(board, column),
        codes: Vec::new(),
    };
    layout.glosses = board.columns.iter().zip(&layout.metrics).map(gloss).collect();
}

fn objectives(board: &Board, layout: &Layout, are_counted: bool) -> Vec<String> {
    let terms = &board.victory.terms;
    if terms.prizes.is_empty() {
        return Vec::new();
    }
    let mut sentences = if are_counted {
        let names: Vec<&String> = layout.objectives.iter().map(|objective| &objective.name).collect();
        let side = &layout.sides[Side::First].name;
        vec![format!("The total is how many of these the {side} side holds at the end: {}.", listed(&names))]
    } else {
        let at_end = terms.prizes_in_words(layout, "at the end", |prize| prize.at_end);
        [at_end, terms.prizes_in_words(layout, "at the end of each turn", |prize| prize.each_turn)].concat()
    };
    let hexes = match board.victory.objectives.iter().all(|objective| objective.cells.len() == 1) {
        true => "it",
        false if board.rulings.whole_objective => "every hex of it",
        false => "any hex of it",
    };
    sentences.push(format!("A side takes an objective by being the last to enter {hexes}."));
    sentences
}

fn losses_in_words(spec: &Spec, board: &Board, stated: &LossSpec, count: &LossCount) -> Option<String> {
    let each = (stated.each.0 != 0).then(|| format!("{:+} for each step", stated.each.0));
    // The board's bands have `each` in them, and are running totals.
    let in_band = |from: i32| count.vp(from as u32) - stated.each.0 * from;
    let starts = stated.vp.iter().flat_map(|bands| bands.iter()).map(|(from, _)| from);
    let bands = starts.filter(|&from| from as u32 <= count.steps);
    let bands = bands.map(|from| format!("{:+} in all from {}", in_band(from), plural(from as u32, "step")));
    let terms: Vec<String> = each.into_iter().chain(bands).collect();
    let name =
        |id: &Name| Some(spec.formations[id.among("formation", spec.formations.keys()).ok()?].name.clone());
    let formations: Vec<String> = stated.formations.iter().flatten().filter_map(name).collect();
    let whose = if formations.is_empty() { String::new() } else { format!(" in {}", listed(&formations)) };
    let is_foot_only = stated.foot_only || !board.rulings.weapons_count_as_one_step;
    let which = if is_foot_only { " of platoons, MGs and mortars" } else { "" };
    let side = &board.armies[count.side].name;
    (!terms.is_empty()).then(|| format!("{side} losses{which}{whose} change the total: {}.", listed(&terms)))
}

/// The exit, friendly fire and the prices of options.
fn other_vp(board: &Board) -> Vec<String> {
    let scoring = &board.scoring;
    let first = &board.armies[Side::First];
    let mut sentences = Vec::new();
    if let Some(exit) = &scoring.exit {
        let kinds = [["platoon or MG", "platoons or MGs"], ["mortar", "mortars"], ["tank", "tanks"]];
        let quota = exit.quota.into_iter().zip(kinds).filter(|&(units, _)| units > 0);
        let quota: Vec<String> =
            quota.map(|(units, kind)| format!("{units} {}", kind[usize::from(units > 1)])).collect();
        let units = if quota.is_empty() { "any unit".to_owned() } else { listed(&quota) };
        let zone = board.place(exit.place);
        sentences.push(format!(
            "The {} side scores {} VP for taking {units} off the map by {}, under one op sheet.",
            first.name,
            exit.vp,
            name_for(&zone.name, &zone.id)
        ));
    }
    if scoring.friendly_fire > 0 && first.preparation.as_ref().is_some_and(|plan| plan.rockets.is_some()) {
        sentences.push(format!(
            "The {} side forfeits {} VP if its rockets fall behind its own front line.",
            first.name, scoring.friendly_fire
        ));
    }
    for extra in scoring.extras.iter().filter(|extra| extra.vp() != 0) {
        let buyer = &board.armies[extra.buyer].name;
        let option = name_for(&extra.title, &extra.id);
        let when = if extra.paid_on_use { ", if it uses it" } else { "" };
        sentences
            .push(format!("The {buyer} side pays {} VP for the option {option}{when}.", extra.vp().abs()));
    }
    sentences
}

fn early_ends(board: &Board) -> Vec<String> {
    let totals = [(board.scoring.sudden_victory, "more"), (board.scoring.sudden_defeat, "less")];
    let by_total = totals.into_iter().filter_map(|(vp, or)| {
        Some(format!("The game ends early if an hour starts with a total of {} or {or}.", vp?))
    });
    let by_count = board.victory.terms.sudden.iter().map(|count| {
        let held =
            (count.objectives > 0).then(|| format!("it holds {}", plural(count.objectives, "objective")));
        let lost = (count.steps > 0).then(|| format!("its enemy has lost {}", plural(count.steps, "step")));
        let terms: Vec<String> = held.into_iter().chain(lost).collect();
        format!(
            "The {} side wins at once when a turn ends and {}.",
            board.armies[count.winner].name,
            listed(&terms)
        )
    });
    by_total.chain(by_count).collect()
}

fn title(board: &Board, column: Column) -> String {
    match column {
        Column::Rounds(side) => format!("{} artillery rounds fired", board.armies[side].name),
        Column::Assaults => "Assaults".to_owned(),
        Column::Sheets(side) => format!("New {} op sheets", board.armies[side].name),
        Column::Lost(at) => format!("Counted losses of {}", board.scoring.counts[at].name),
        Column::Ready(force) => format!("Units of {} that are ready", board.force(force).name),
        Column::ObjectiveVp => "VP for objectives".to_owned(),
        Column::LossVp(at) => format!("VP for losses of {}", board.scoring.counts[at].name),
        Column::ExitVp => "VP for the exit".to_owned(),
        Column::FriendlyFireVp => "VP for friendly fire".to_owned(),
        Column::VariantVp => "VP for the prices of variants".to_owned(),
    }
}
