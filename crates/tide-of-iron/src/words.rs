//! What wins, and what a report calls each figure, in a player's words.

use super::board::{ATTACKER, Board, Conditions};
use super::spec::{Spec, TanksSpec};
use sandtable_core::record::plural;
use sandtable_core::scoring::listed;
use sandtable_core::{Gloss, Layout, Named};

/// Completes a layout that has the sentences and metrics of its scoring.
pub(crate) fn add(layout: &mut Layout, spec: &Spec, board: &Board, counts_objectives: bool) {
    let side = &board.roster.armies[ATTACKER].name;
    if counts_objectives {
        layout.vp_title = format!("{side} objectives held");
    } else if layout.vp.least < 0 {
        layout.vp_title = format!("{side} lead in VP");
    }
    layout.glosses.extend(board.columns.iter().map(|column| column.gloss(board)));
    for metric in &layout.metrics {
        if let Some(source) = &metric.vp_source
            && layout.glosses.iter().all(|gloss| gloss.metric != metric.id)
        {
            let title = format!("VP from {}", source.replace('_', " ").to_lowercase());
            layout.glosses.push(Gloss { metric: metric.id.clone(), title, codes: Vec::new() });
        }
    }

    let scoring = &board.scoring;
    let vp_decide = board.stakes.levels.iter().any(|level| level.needs_vp) || scoring.decisive != [None; 2];
    let mut scores = std::mem::take(&mut layout.conditions);
    if counts_objectives && !vp_decide && scoring.sudden.is_empty() {
        scores.clear();
    }
    layout.conditions.push(format!("The game lasts {}.", plural(board.rounds, "round")));
    if layout.by_conditions {
        layout.conditions.extend(levels(spec, board));
    }
    layout.conditions.extend(scores);
    let objectives = board.stakes.objectives.iter();
    let bridges: Vec<&String> = objectives.filter(|it| it.river.is_some()).map(|it| &it.label.name).collect();
    if !bridges.is_empty() {
        let sentence = format!("For {}, any bridge over the same river will do.", listed(&bridges));
        layout.conditions.push(sentence);
    }
}

/// From the first side's best result to its worst.
fn levels(spec: &Spec, board: &Board) -> Vec<String> {
    let levels = &board.stakes.levels;
    let sentence = |(at, level): (usize, &Conditions)| {
        let opening = if at + 1 == levels.len() { "The result is" } else { "Failing that, it is" };
        let terms = terms(spec, board, at);
        let needs = if terms.is_empty() { String::new() } else { format!(" if {}", terms.join(", and ")) };
        let at_once = if level.at_once { ", which ends the game at once" } else { "" };
        format!("{opening} {}{needs}{at_once}.", level.level.name)
    };
    levels.iter().enumerate().rev().map(sentence).collect()
}

/// A clause for each condition of a level.
fn terms(spec: &Spec, board: &Board, at: usize) -> Vec<String> {
    let stakes = &board.stakes;
    let level = &stakes.levels[at];
    let side = &board.roster.armies[ATTACKER].name;
    let mut terms = Vec::new();
    if level.hold != 0 {
        let objectives = stakes.objectives.iter().map(|objective| &objective.label);
        terms.push(format!("the {side} side holds {}", names(objectives, level.hold)));
    }
    if level.blown != 0 {
        let bridges = stakes.bridges.iter().map(|bridge| &bridge.label);
        let verb = if level.blown.count_ones() == 1 { "has" } else { "have" };
        terms.push(format!("{} {verb} been blown", names(bridges, level.blown)));
    }
    terms.extend(spec.victory[at].tanks.as_ref().map(|wanted| tanks(spec, side, wanted)));
    if level.needs_vp {
        terms.push(format!("the total is at least {} VP", level.level.from));
    }
    terms
}

/// Those that have a bit.
fn names<'a>(labels: impl Iterator<Item = &'a Named>, bits: u8) -> String {
    let chosen = labels.enumerate().filter(|(at, _)| bits >> at & 1 != 0);
    listed(&chosen.map(|(_, label)| &label.name).collect::<Vec<_>>())
}

fn tanks(spec: &Spec, side: &str, wanted: &TanksSpec) -> String {
    let force = wanted.force.as_ref().and_then(|name| name.among("force", spec.forces.keys()).ok());
    let owner = force.map_or_else(|| format!("the {side} side"), |force| spec.forces[force].name.clone());
    let objective =
        wanted.objective.as_ref().and_then(|name| name.among("objective", spec.objectives.keys()).ok());
    let zone = wanted.zone.as_ref().map_or(String::new(), |zone| zone.replace('_', " "));
    let place = objective.map_or(format!("the {zone} zone"), |at| spec.objectives[at].name.clone());
    format!("{owner} has {} in {place}", plural(wanted.count.0, "tank"))
}
