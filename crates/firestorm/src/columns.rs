//! The metrics of a campaign: their names, their bounds, and where each is read.

use crate::board::{ALLIED, Board, GERMAN};
use crate::event::Award;
use crate::view::View;
use sandtable_core::{Gloss, Metric, Side};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    /// This and the next are signed as they enter the Allied lead.
    Towns(Side),
    Award(Award),
    Vp(Side),
    Battles,
    Attacks(Side),
    AttacksWon(Side),
    Sectors,
    SupplySpent,
}

fn sign(side: Side) -> i32 {
    if side == ALLIED { 1 } else { -1 }
}

impl Column {
    pub(crate) const ALL: [Column; 16] = [
        Column::Towns(ALLIED),
        Column::Award(Award::EntryPoint),
        Column::Award(Award::GermanCutOff),
        Column::Towns(GERMAN),
        Column::Award(Award::BeachRaid),
        Column::Award(Award::AlliedCutOff),
        Column::Award(Award::FailedLanding),
        Column::Vp(ALLIED),
        Column::Vp(GERMAN),
        Column::Battles,
        Column::Attacks(ALLIED),
        Column::AttacksWon(ALLIED),
        Column::Attacks(GERMAN),
        Column::AttacksWon(GERMAN),
        Column::Sectors,
        Column::SupplySpent,
    ];

    #[inline]
    pub(crate) fn read(self, view: View) -> i32 {
        let state = view.state;
        let towns = |side: Side| view.board.stakes.towns(&view.board.map, side, state.claimed(side));
        match self {
            Column::Towns(side) => sign(side) * towns(side),
            Column::Award(award) => sign(award.side()) * state.vp[award as usize],
            Column::Vp(side) => {
                let awarded: i32 = awards(side).map(|award| state.vp[award as usize]).sum();
                let parts = view.board.stakes.shared.metrics(&state.score);
                towns(side) + awarded + parts.map(|part| (sign(side) * part).max(0)).sum::<i32>()
            }
            Column::Battles => (state.attacks[ALLIED] + state.attacks[GERMAN]).into(),
            Column::Attacks(side) => state.attacks[side].into(),
            Column::AttacksWon(side) => state.attacks_won[side].into(),
            Column::Sectors => state.held[ALLIED].len() as i32,
            Column::SupplySpent => state.supply_spent as i32,
        }
    }

    /// The furthest from 0 that it can be.
    pub(crate) fn most(self, board: &Board) -> i32 {
        self.most_after(board, board.calendar.last_round())
    }

    /// The furthest from 0 that it can be at the end of a round.
    pub(crate) fn most_after(self, board: &Board, round: u8) -> i32 {
        let map = &board.map;
        let scoring = board.stakes.awards;
        let rounds = i32::from(round);
        let battles = rounds * i32::from(board.calendar.most_battles());
        let units = |side: Side| board.roster.armies[side].all.len() as i32;
        match self {
            Column::Towns(side) => board.stakes.towns(map, side, map.all),
            Column::Award(Award::EntryPoint) => {
                battles * i32::from(scoring.entry_point) * i32::from(map.entry_points.any())
            }
            Column::Award(Award::BeachRaid) => battles * i32::from(scoring.beach_raid),
            Column::Award(Award::FailedLanding) => {
                let games = board.invasion.games.iter();
                let forfeits = games.map(|game| i32::from(game.forfeit[0].max(game.forfeit[1])));
                forfeits.sum::<i32>() + battles * i32::from(scoring.failed_landing)
            }
            Column::Award(award) => units(award.side().enemy()) * i32::from(scoring.unit_cut_off),
            Column::Vp(side) => {
                let shared = board.stakes.shared.vp();
                let own = awards(side).map(Column::Award).chain([Column::Towns(side)]);
                own.map(|column| column.most_after(board, round)).sum::<i32>()
                    + [shared.most, -shared.least][side]
            }
            Column::Battles | Column::Attacks(_) | Column::AttacksWon(_) => battles,
            Column::Sectors => map.all.len() as i32,
            Column::SupplySpent => {
                let supply = board.supply;
                let day = &board.invasion;
                let zones = || map.zones.iter().map(|zone| ((zone.sectors & map.beaches).len() as i32, zone));
                let opening = zones().map(|(beaches, zone)| beaches * i32::from(zone.opening_supply));
                let income = zones().map(|(beaches, zone)| {
                    beaches * (i32::from(zone.beach_supply) + i32::from(supply.mulberry))
                });
                opening.sum::<i32>()
                    + units(ALLIED) * i32::from(supply.drop_zone)
                    + day.games.len() as i32 * i32::from(day.decisive_supply)
                    + rounds * (income.sum::<i32>() + map.ports.len() as i32 * i32::from(supply.port))
            }
        }
    }

    pub(crate) fn metric(self, board: &Board) -> Metric {
        let [allies, germans] = &board.roster.armies;
        let army = |side: Side| &board.roster.armies[side];
        let (id, source) = match self {
            Column::Towns(side) => {
                (format!("{}_town_vp", army(side).id), Some((side, format!("{} towns", army(side).name))))
            }
            Column::Award(award) => {
                let (id, name) = match award {
                    Award::EntryPoint => ("entry_point".to_owned(), "Entry points beaten".to_owned()),
                    Award::BeachRaid => ("beach_raid".to_owned(), "Beach raids".to_owned()),
                    Award::FailedLanding => ("failed_landing".to_owned(), "Failed landings".to_owned()),
                    Award::GermanCutOff => {
                        (format!("{}_cut_off", germans.id), format!("{} units cut off", germans.name))
                    }
                    Award::AlliedCutOff => {
                        (format!("{}_cut_off", allies.id), format!("{} units cut off", allies.name))
                    }
                };
                (id + "_vp", Some((award.side(), name)))
            }
            Column::Vp(side) => (format!("{}_vp", army(side).id), None),
            Column::Battles => ("battles".to_owned(), None),
            Column::Attacks(side) => (format!("{}_attacks", army(side).id), None),
            Column::AttacksWon(side) => (format!("{}_attacks_won", army(side).id), None),
            Column::Sectors => (format!("{}_sectors", allies.id), None),
            Column::SupplySpent => ("supply_spent".to_owned(), None),
        };
        let end = self.most(board) * source.as_ref().map_or(1, |&(side, _)| sign(side));
        Metric { id, least: end.min(0), most: end.max(0), vp_source: source.map(|(_, name)| name) }
    }

    pub(crate) fn gloss(self, board: &Board) -> Gloss {
        let name = |side: Side| &board.roster.armies[side].name;
        let metric = self.metric(board);
        let title = match self {
            Column::Towns(_) | Column::Award(_) => {
                format!("{}, as a part of the lead", metric.vp_source.unwrap_or_default())
            }
            Column::Vp(side) => format!("{} VP", name(side)),
            Column::Battles => "Battles fought".to_owned(),
            Column::Attacks(side) => format!("{} attacks", name(side)),
            Column::AttacksWon(side) => format!("{} attacks won", name(side)),
            Column::Sectors => format!("{} sectors at the end", name(ALLIED)),
            Column::SupplySpent => "Supply points spent".to_owned(),
        };
        Gloss { metric: metric.id, title, codes: Vec::new() }
    }
}

fn awards(side: Side) -> impl Iterator<Item = Award> {
    Award::ALL.into_iter().filter(move |award| award.side() == side)
}
