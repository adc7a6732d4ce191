//! What scores and what wins in a campaign, in sentences. The words that all systems share add the rest.

use crate::board::{ALLIED, Board, GERMAN};
use crate::spec::{LevelBy, Spec};
use sandtable_core::record::plural;
use sandtable_core::{Layout, Side};

/// `layout` has its sides and objectives.
pub(crate) fn what_scores(layout: &Layout, board: &Board) -> Vec<String> {
    let [allied, german] = layout.sides.each_ref().map(|side| &side.name);
    let rounds = plural(board.calendar.last_round(), "round");
    let mut sentences = vec![format!(
        "The game has {rounds}, and the {allied} lead is the {allied} VP less the {german} VP."
    )];
    if board.rulings.level_by == LevelBy::Total {
        sentences.push(
            "The level of a victory goes by the leading side's own VP, and not by its lead.".to_owned(),
        );
    }
    sentences.extend(board.stakes.shared.prizes_in_words(layout, "at the end", |prize| prize.at_end));
    sentences.extend(awards(layout, board));
    sentences
}

fn awards(layout: &Layout, board: &Board) -> Vec<String> {
    let awards = board.stakes.awards;
    let map = &board.map;
    let side = |side: Side| format!("The {} side", layout.sides[side].name);
    let mut sentences = Vec::new();
    let mut add = |can_happen: bool, scorer: String, vp: u8, deed: &str| {
        if can_happen && vp > 0 {
            sentences.push(format!("{scorer} scores {vp} VP {deed}."));
        }
    };
    let cut_off = "for each enemy unit that is destroyed out of supply or with no retreat";
    add(true, "Either side".to_owned(), awards.unit_cut_off, cut_off);
    add(
        map.entry_points.any(),
        side(ALLIED),
        awards.entry_point,
        "for each attack that it wins on an entry point",
    );
    add(map.beaches.any(), side(GERMAN), awards.beach_raid, "for each attack that it wins on a beach");
    let repulse = "for each attack from the sea that fails";
    add(board.invasion.beaches_at_risk().any(), side(GERMAN), awards.failed_landing, repulse);
    for game in board.invasion.games.iter().filter(|game| game.forfeit != [0; 2]) {
        let [narrow, decisive] = game.forfeit;
        sentences.push(format!(
            "{} scores {narrow} VP for a narrow win at {} on invasion day, and {decisive} for a decisive one.",
            side(GERMAN),
            game.name
        ));
    }
    sentences
}

/// The leads that end the game before its last round.
pub(crate) fn early_ends(spec: &Spec, layout: &Layout) -> Vec<String> {
    let ends = [(spec.scoring.sudden_victory, "more"), (spec.scoring.sudden_defeat, "less")];
    let sentence = |(lead, way): (Option<i16>, &str)| {
        Some(format!(
            "The game ends with any round that leaves the {} at {} or {way}.",
            layout.vp_title, lead?
        ))
    };
    ends.into_iter().filter_map(sentence).collect()
}
