//! The charts as arrays that a roll, a strength or a range indexes.

use crate::input::{At, Result};
use crate::systems::tcs::spec::{
    Bands, CloseCombat, FireChart, Mines, MoraleChart, PointFireChart, Postures, Spec, SpottingChart,
};

/// A result of the Fire Table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hit(pub u8);

impl Hit {
    /// Whether it calls for a morale check.
    #[inline]
    pub fn tests_morale(self) -> bool {
        self.0 > 0
    }

    #[inline]
    pub fn steps(self) -> u8 {
        self.0.saturating_sub(1)
    }
}

/// A result of the Morale Table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reaction {
    Steady,
    Suppressed,
    Retreat,
    Paralyzed,
    Surrender,
}

/// Which row of range shifts a firer uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trajectory {
    Infantry,
    Low,
    High,
    Mortar,
}

/// Which table of cover and posture applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Spotted,
    Unspotted,
    Vehicles,
}

#[derive(Debug)]
pub struct Charts {
    pub fire: FireChart,
    pub point_fire: PointFireChart,
    pub morale: MoraleChart,
    pub spotting: SpottingChart,
    pub close_combat: CloseCombat,
    pub mines: Mines,
    /// By row, with one of no effect before the first, then by roll.
    hits: Vec<[Hit; 36]>,
    /// By rung.
    ladder: [u8; 32],
    /// The row of each strength.
    rows: [u8; 256],
    /// By morale from 0, then by roll.
    reactions: Vec<[Reaction; 36]>,
    /// By aim, cover, and the set of postures in the hex: the shift that is worst for the target.
    pub postures: [[[i8; 16]; 4]; 3],
    /// By trajectory and range.
    pub range_shifts: [[i8; 256]; 4],
    /// By steps.
    pub stacking: [i8; 256],
    /// By the steps that one fire takes: what it adds to battalion morale.
    pub shock: [u8; 256],
}

impl Charts {
    pub fn new(spec: &Spec) -> Result<Charts> {
        let (fire, morale) = (&spec.fire, &spec.morale);
        morale.retreat_hexes.within(1, 8)?;
        let ladder = &spec.spotting.ladder;
        ladder.place.require(
            (1..=32).contains(&ladder.len()) && ladder.is_sorted(),
            "the ladder must list 1 to 32 ranges in rising order",
        )?;
        let mut hits = vec![[Hit(0); 36]];
        for row in fire.table.values() {
            hits.push(results(row, 32)?.map(Hit));
        }
        let columns: Vec<[u8; 36]> =
            morale.table.values().map(|column| results(column, 4)).collect::<Result<_>>()?;
        let all = [
            Reaction::Steady,
            Reaction::Suppressed,
            Reaction::Retreat,
            Reaction::Paralyzed,
            Reaction::Surrender,
        ];
        let worst = morale.table.start(columns.len() - 1).max(0);
        let reactions =
            (0..=worst).map(|value| columns[morale.table.position(value)].map(|r| all[usize::from(r)]));
        let range = &fire.range;
        Ok(Charts {
            hits,
            ladder: std::array::from_fn(|rung| ladder[rung.min(ladder.len() - 1)]),
            rows: std::array::from_fn(|strength| fire.table.position(strength as i32) as u8),
            reactions: reactions.collect(),
            postures: [&fire.spotted, &fire.unspotted, &fire.vehicles]
                .map(|table| worst_postures(table, spec.command.late_defence)),
            range_shifts: [&range.infantry, &range.low_trajectory, &range.high_trajectory, &range.mortar]
                .map(spread),
            stacking: spread(&fire.stacking),
            shock: spread(&morale.battalion),
            fire: fire.clone(),
            point_fire: spec.point_fire.clone(),
            morale: morale.clone(),
            spotting: spec.spotting.clone(),
            close_combat: spec.close_combat.clone(),
            mines: spec.mines.clone(),
        })
    }

    /// The row of the Fire Table for a strength, before shifts.
    #[inline]
    pub fn row(&self, strength: u32) -> i32 {
        self.rows[strength.min(255) as usize].into()
    }

    /// The last row of the Fire Table.
    #[inline]
    pub fn top_row(&self) -> i32 {
        self.hits.len() as i32 - 2
    }

    /// The results of a row by roll. A shift below the first row has no effect; one past the last stays there.
    #[inline]
    pub fn hits(&self, row: i32) -> &[Hit; 36] {
        &self.hits[((row + 1).max(0) as usize).min(self.hits.len() - 1)]
    }

    /// The results of a morale value by roll.
    #[inline]
    pub fn reactions(&self, morale: i32) -> &[Reaction; 36] {
        &self.reactions[(morale.max(0) as usize).min(self.reactions.len() - 1)]
    }

    /// The spotting range at a rung of the ladder, stopping at its ends.
    #[inline]
    pub fn spotting_range(&self, rung: i32) -> u32 {
        self.ladder[rung.clamp(0, 31) as usize].into()
    }
}

fn spread<T: Copy>(bands: &Bands<T>) -> [T; 256] {
    std::array::from_fn(|value| *bands.at(value as i32))
}

/// A roll numbered from 0 to 35, as the dice show it: 11 to 66.
pub fn as_rolled(roll: u8) -> u8 {
    (roll / 6 + 1) * 10 + roll % 6 + 1
}

/// For each roll, how many of a row's thresholds it has reached, counting dashes before them.
fn results(thresholds: &At<Vec<u8>>, most: usize) -> Result<[u8; 36]> {
    let place = &thresholds.place;
    place.require(thresholds.len() <= most, format!("there may be at most {most} results"))?;
    let filled = || thresholds.iter().filter(|&&lowest| lowest != 0);
    if let Some(wrong) = filled().find(|&&lowest| !(0..36).any(|roll| as_rolled(roll) == lowest)) {
        return Err(place.error(format!("{wrong} is not a roll from 11 to 66, nor 0 for a dash")));
    }
    place.require(filled().is_sorted_by(|a, b| a < b), "the rolls must rise from left to right")?;
    let reached =
        |roll| thresholds.iter().rposition(|&lowest| lowest != 0 && lowest <= as_rolled(roll as u8));
    Ok(std::array::from_fn(|roll| reached(roll).map_or(0, |column| column as u8 + 1)))
}

/// The fourth posture is dug in during play (1.7), which is never worse than Fire Mode.
fn worst_postures(table: &Postures, late: i8) -> [[i8; 16]; 4] {
    [table.billiard_table, table.open, table.partly_protective, table.protective].map(
        |[moving, firing, dug_in]| {
            let shifts = [moving, firing, dug_in, dug_in.saturating_add(late).min(firing.max(dug_in))];
            std::array::from_fn(|set| {
                (0..4).filter(|posture| set >> posture & 1 != 0).map(|p| shifts[p]).max().unwrap_or(0)
            })
        },
    )
}
