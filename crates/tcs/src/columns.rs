//! The metrics that a playout of this scenario reports, with their names and bounds.

use super::board::Board;
use super::spec::Class;
use sandtable_core::{Metric, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Rounds(Side),
    Assaults,
    /// Op sheets that took effect during play.
    Sheets(Side),
    /// The steps in a count of losses.
    Lost(usize),
    /// The units of a force that were ready.
    Ready(u16),
    ObjectiveVp,
    LossVp(usize),
    ExitVp,
    FriendlyFireVp,
    VariantVp,
}

impl Column {
    pub fn all(board: &Board) -> Vec<Column> {
        let mut columns = Side::BOTH.map(Column::Rounds).to_vec();
        columns.push(Column::Assaults);
        columns.extend(Side::BOTH.map(Column::Sheets));
        let counts = || 0..board.scoring.counts.len();
        columns.extend(counts().map(Column::Lost));
        let rolled_for = (0..).zip(&board.roster.forces).filter(|(_, force)| force.ready_die_plus.is_some());
        columns.extend(rolled_for.map(|(force, _)| Column::Ready(force)));
        if board.scoring.has_table {
            columns.push(Column::ObjectiveVp);
            columns.extend(
                counts().filter(|&at| !board.scoring.counts[at].bands.is_empty()).map(Column::LossVp),
            );
            columns.extend([Column::ExitVp, Column::FriendlyFireVp, Column::VariantVp]);
        }
        columns
    }

    pub fn metric(self, board: &Board) -> Metric {
        let scoring = &board.scoring;
        let turns = i32::from(board.schedule.last_turn());
        let count = |id: String, most: i32| Metric { id, least: 0, most, vp_source: None };
        let vp = |id: &str, name: &str, values: &[i32]| Metric {
            id: id.to_owned(),
            least: values.iter().copied().fold(0, i32::min),
            most: values.iter().copied().fold(0, i32::max),
            vp_source: Some(name.to_owned()),
        };
        match self {
            Column::Rounds(side) => {
                let army = &board.armies[side];
                let stocks = (0..army.ammunition.len())
                    .flat_map(|calibre| [0, 1, 2].map(|stock| army.rounds(calibre, stock)));
                count(format!("rounds_fired_{}", army.id), stocks.sum::<u32>() as i32)
            }
            Column::Assaults => {
                let platoons =
                    board.roster.counters.iter().filter(|counter| counter.class == Class::Infantry);
                count("assaults".into(), platoons.count() as i32 * turns)
            }
            Column::Sheets(side) => {
                let forces = board.roster.forces_of(side).count() as i32;
                count(format!("new_op_sheets_{}", board.armies[side].id), forces * turns)
            }
            Column::Lost(at) => {
                count(format!("{}_steps_lost", scoring.counts[at].id), scoring.counts[at].steps as i32)
            }
            Column::Ready(force) => {
                count(format!("{}_ready", board.force(force).id), board.force(force).units.len() as i32)
            }
            Column::ObjectiveVp => {
                let Metric { least, most, .. } = board.victory.terms.vp();
                vp("objective_vp", "Objectives", &[least, most])
            }
            Column::LossVp(at) => {
                let count = &scoring.counts[at];
                let values: Vec<i32> = count.bands.iter().map(|&(_, vp)| vp).collect();
                vp(&format!("{}_loss_vp", count.id), &format!("Losses of {}", count.name), &values)
            }
            Column::ExitVp => vp("exit_vp", "Exit", &[scoring.exit.as_ref().map_or(0, |exit| exit.vp)]),
            Column::FriendlyFireVp => vp("friendly_fire_vp", "Friendly fire", &[-scoring.friendly_fire]),
            Column::VariantVp => {
                let total =
                    |pick: fn(i32, i32) -> i32| scoring.extras.iter().map(|extra| pick(extra.vp(), 0)).sum();
                vp("variant_vp", "Prices of variants", &[total(i32::min), total(i32::max)])
            }
        }
    }
}
