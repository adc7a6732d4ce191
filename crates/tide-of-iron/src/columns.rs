//! The metrics of a playout: their names, their bounds, and where each is read.

use super::board::{Board, Force, Roster, Stakes, Traits};
use super::spec::Conveyance;
use super::state::Situation;
use super::units::UnitId;
use sandtable_core::{Gloss, Metric, Side};

/// A metric.
#[derive(Clone, Copy, Debug)]
pub enum Column {
    Blown(usize),
    DemolitionAttempts,
    BaileysBuilt,
    LandingLosses,
    /// Of a force that waits on the weather.
    Arrival(usize),
    Advance(usize),
    TanksLost(Side),
}

impl Column {
    pub(crate) fn all(roster: &Roster, stakes: &Stakes) -> Vec<Column> {
        let delayed = (0..roster.forces.len()).filter(|&force| roster.forces[force].weather.is_some());
        ((0..stakes.bridges.len()).map(Column::Blown))
            .chain([Column::DemolitionAttempts, Column::BaileysBuilt, Column::LandingLosses])
            .chain(delayed.map(Column::Arrival))
            .chain(stakes.progress.iter().map(|progress| Column::Advance(progress.force)))
            .chain(Side::BOTH.map(Column::TanksLost))
            .collect()
    }

    pub(crate) fn read(self, now: &Situation) -> i32 {
        match self {
            Column::Blown(bridge) => now.charges[bridge].blown.into(),
            Column::DemolitionAttempts => now.demolition_attempts.into(),
            Column::BaileysBuilt => now.baileys_built.into(),
            Column::LandingLosses => now.landing_losses.into(),
            Column::Arrival(force) => now.sent[force].unwrap_or(0).into(),
            Column::Advance(_) => now.advance.into(),
            Column::TanksLost(side) => now.armies[side].tanks_lost.into(),
        }
    }

    pub(crate) fn metric(self, board: &Board) -> Metric {
        let roster = &board.roster;
        let stakes = &board.stakes;
        let rounds = u32::from(board.rounds);
        let income: u32 = stakes.command.iter().map(|&(_, pays)| u32::from(pays)).sum();
        let (id, most) = match self {
            Column::Blown(bridge) => (format!("{}_blown", stakes.bridges[bridge].label.id), 1),
            Column::DemolitionAttempts => {
                ("demolition_attempts".into(), rounds * income / u32::from(board.demolition.cost.0))
            }
            Column::BaileysBuilt => {
                ("bailey_bridges_built".into(), count(board, Traits::BRIDGING) * rounds.div_ceil(3))
            }
            Column::LandingLosses => {
                let by_air = roster.forces.iter().filter(|force| force.by != Conveyance::Ground);
                ("landing_losses".into(), by_air.map(|force| steps(board, force)).sum())
            }
            Column::Arrival(force) => (format!("{}_arrival_round", roster.forces[force].id), rounds),
            Column::Advance(force) => (
                format!("{}_advance", roster.forces[force].id),
                stakes.progress.as_ref().map_or(0, |road| road.length.into()),
            ),
            Column::TanksLost(side) => {
                (format!("{}_tanks_lost", roster.armies[side].id), roster.armies[side].tanks.len())
            }
        };
        Metric { id, least: 0, most: most as i32, vp_source: None }
    }

    /// How reports show it.
    pub(crate) fn gloss(self, board: &Board) -> Gloss {
        let roster = &board.roster;
        let title = match self {
            Column::Blown(bridge) => format!("{} at the end", board.stakes.bridges[bridge].label.name),
            Column::DemolitionAttempts => "Attempts to blow a bridge".to_owned(),
            Column::BaileysBuilt => "Bailey bridges built".to_owned(),
            Column::LandingLosses => "Steps lost in landing".to_owned(),
            Column::Arrival(force) => format!("Arrival of {}", roster.forces[force].name),
            Column::Advance(force) => format!("Advance of {}, in hexes", roster.forces[force].name),
            Column::TanksLost(side) => format!("{} tanks lost", roster.armies[side].name),
        };
        let codes = match self {
            Column::Blown(_) => vec![(0, "standing".to_owned()), (1, "blown".to_owned())],
            Column::Arrival(_) => {
                let rounds = (1..=board.rounds).map(|round| (round.into(), format!("round {round}")));
                std::iter::once((0, "never".to_owned())).chain(rounds).collect()
            }
            _ => Vec::new(),
        };
        Gloss { metric: self.metric(board).id, title, codes }
    }
}

pub(crate) fn steps(board: &Board, force: &Force) -> u32 {
    force
        .units
        .of(force.side)
        .map(|unit| u32::from(board.profile(board.roster.counter(unit).profile).steps))
        .sum()
}

/// The units of both sides that start with one of these traits.
pub(crate) fn count(board: &Board, any: Traits) -> u32 {
    board.roster.units().filter(|&unit| has(board, unit, any)).count() as u32
}

pub(crate) fn has(board: &Board, unit: UnitId, any: Traits) -> bool {
    board.profile(board.roster.counter(unit).profile).is(any)
}
