//! A campaign in the neutral terms that tallies and reports use.

use crate::board::{ALLIED, Battles, Board, GERMAN, Stake};
use crate::columns::Column;
use crate::event::{Cause, Rule};
use crate::sets::{Id, Sector};
use crate::spec::Spec;
use crate::{conditions, forces};
use sandtable_core::{Layout, Metric, Named};

/// Whether the scenario has what a rule needs. A run lists only those that it has.
fn is_in_play(rule: Rule, board: &Board) -> bool {
    let map = &board.map;
    let day = &board.invasion;
    let has = |test: fn(Stake) -> bool| day.games.iter().any(|game| test(game.stake));
    match rule {
        Rule::AreaGuns => !map.gun_sites.is_empty(),
        Rule::Port | Rule::PortGarrison => !map.ports.is_empty(),
        Rule::Tournament => matches!(board.calendar.battles, Battles::AtOnce(_)),
        Rule::InvasionSupply => has(|stake| matches!(stake, Stake::Beach(_) | Stake::Raid { .. })),
        Rule::LostBeach | Rule::SeaLanding => has(|stake| matches!(stake, Stake::Beach(Some(_)))),
        Rule::Reserves => !day.reserves.is_empty(),
        Rule::LostDrop | Rule::AirborneExploitation => has(|stake| stake == Stake::Drop),
        Rule::Battery => has(|stake| stake == Stake::Battery),
        Rule::Raid => has(|stake| matches!(stake, Stake::Raid { .. })),
        _ => true,
    }
}

pub(crate) fn layout(title: &str, spec: &Spec, board: &Board) -> Layout {
    let map = &board.map;
    let most = |side| Column::Vp(side).most(board);
    let objective =
        |&sector: &Sector| Named { id: map.ids[sector.index()].clone(), name: map.name(sector).into() };
    let mut layout = Layout {
        title: title.to_owned(),
        edition: spec.edition.clone(),
        sides: board
            .roster
            .armies
            .each_ref()
            .map(|army| Named { id: army.id.clone(), name: army.name.clone() }),
        levels: board.levels.clone(),
        vp: Metric { id: "lead in points".into(), least: -most(GERMAN), most: most(ALLIED), vp_source: None },
        objectives: map.objectives.iter().map(objective).collect(),
        metrics: Column::ALL.iter().map(|column| column.metric(board)).collect(),
        rules: Rule::listed(|rule| is_in_play(rule, board)),
        formations: board.roster.formations.clone(),
        // A unit can be destroyed in each round's battles, and a German again on the road.
        returns: 2 * u32::from(board.calendar.last_round()),
        causes: Cause::IDS.map(String::from).into(),
        turns: board.calendar.rounds.iter().map(|round| round.name.clone()).collect(),
        sites: map.ids.len(),
        vp_title: format!("{} lead", board.roster.armies[ALLIED].name),
        glosses: Column::ALL.iter().map(|column| column.gloss(board)).collect(),
        ..Layout::default()
    };
    forces::add_all(&mut layout, spec, board);
    layout.conditions = conditions::what_scores(&layout, board);
    board.stakes.shared.describe(&mut layout);
    layout.conditions.extend(conditions::early_ends(spec, &layout));
    layout
}
