//! What scores: the campaign's own awards, and the words that all systems share.

use super::{ALLIED, Map, Roster};
use crate::sets::Sectors;
use crate::spec::{ObjectiveSpec, Spec};
use sandtable_core::scoring::{Prize, Scoring};
use sandtable_core::{Level, Side};
use sandtable_input::scoring::{PrizeSpec, Scorer, ScoringSpec};
use sandtable_input::{At, Diagnostics, Result, TableOr};

/// VP for events.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Awards {
    pub(crate) unit_cut_off: u8,
    pub(crate) beach_raid: u8,
    pub(crate) entry_point: u8,
    pub(crate) failed_landing: u8,
}

/// All that scores.
#[derive(Debug)]
pub(crate) struct Stakes {
    pub(crate) awards: Awards,
    /// Objectives, losses, counts and prices.
    pub(crate) shared: Scoring,
    /// The Allied lead at or over which the game ends, and that at or under which it does.
    decisive: [Option<i32>; 2],
    /// By side: what it gives away for each unit that it loses, in tenths of a VP.
    pub(crate) unit_cost: [i64; 2],
}

impl Stakes {
    pub(super) fn new(
        spec: &Spec,
        map: &Map,
        roster: &Roster,
        levels: &[Level],
        faults: &mut Diagnostics,
    ) -> Option<Stakes> {
        let rounds = spec.rounds.len() as u16;
        let scorer = Scorer {
            sides: roster.armies.each_ref().map(|army| army.id.as_str()),
            formations: &roster.formations,
            forces: roster.formation_ids.iter().map(String::as_str).collect(),
            returns: 2 * u32::from(rounds),
            units: [0; 2],
            victory: &spec.victory.place,
            turns: rounds,
        };
        let lodgement = roster.lodgement(map, &spec.rulings);
        let prizes = faults.keep_all(map.objectives.iter().zip(&map.listed).map(|(&sector, &at)| {
            let holder = Side::BOTH[usize::from(!lodgement.has(sector))];
            prize(&scorer, &spec.objectives[at], holder)
        }));
        let table = &spec.scoring;
        let counts = ScoringSpec::<()> {
            sudden: table.sudden.clone(),
            losses: table.losses.clone(),
            ..Default::default()
        };
        let counts = At { value: counts, place: table.place.clone() };
        let shared =
            Scoring { is_partial: true, ..scorer.read_with(prizes, &counts, &spec.options, levels, faults)? };
        Some(Stakes {
            awards: Awards {
                unit_cut_off: table.unit_cut_off,
                beach_raid: table.beach_raid,
                entry_point: table.entry_point,
                failed_landing: table.failed_landing,
            },
            decisive: [table.sudden_victory, table.sudden_defeat].map(|total| total.map(i32::from)),
            unit_cost: Side::BOTH.map(|side| i64::from(shared.step_cost(side).max(0)) / 10),
            shared,
        })
    }

    /// The sectors of the objectives that start with neither side.
    pub(crate) fn unclaimed(&self, map: &Map) -> Sectors {
        let prizes = map.objectives.iter().zip(&self.shared.prizes);
        prizes.filter(|(_, prize)| prize.holder.is_none()).map(|(&sector, _)| sector).collect()
    }

    /// What a side has at the end for the objectives among some sectors.
    pub(crate) fn towns(&self, map: &Map, side: Side, sectors: Sectors) -> i32 {
        let prizes = map.objectives.iter().zip(&self.shared.prizes);
        prizes.filter(|&(&sector, _)| sectors.has(sector)).map(|(_, prize)| prize.at_end[side]).sum()
    }

    /// Whether an Allied lead ends the game with the round.
    pub(crate) fn is_decisive(&self, lead: impl Fn() -> i32) -> bool {
        Scoring::is_decisive(self.decisive, lead)
    }

    /// What a player reckons that an objective is worth to its holder: half of what turns on it, from mid-game on.
    pub(super) fn worth(&self, objective: usize) -> i32 {
        (self.shared.swing(objective, self.shared.turns.div_ceil(2)) + 1) / 2
    }
}

/// `holder` is the side that has its sector at the start.
fn prize(scorer: &Scorer, objective: &TableOr<ObjectiveSpec, u8>, holder: Side) -> Result<Prize> {
    let ObjectiveSpec { held_by, vp, each_turn } = match objective {
        TableOr::Table(table) => table,
        TableOr::Other(vp) => {
            return Ok(Prize { holder: Some(holder), at_end: [i32::from(*vp); 2], each_turn: [0; 2] });
        }
    };
    let prize = scorer.prize(PrizeSpec { held_by, vp, each_turn })?;
    if let Some(name) = held_by {
        let cause =
            format!("`{}` starts with this sector, by its beaches or its units", scorer.sides[ALLIED]);
        name.place.require(prize.holder != Some(holder.enemy()), cause)?;
    }
    Ok(Prize { holder: prize.holder.and(Some(holder)), ..prize })
}
