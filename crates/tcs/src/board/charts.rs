//! The charts as arrays that a roll, a strength or a range indexes.

use super::AreaShifts;
use crate::spec::{
    Bands, CloseCombat, FireChart, Mines, MoraleChart, PointFireChart, Postures, Spec, SpottingChart,
};
use sandtable_input::Diagnostics;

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

/// Which table of cover and posture applies to point fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Spotted,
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
    hits: Vec<Box<[Hit]>>,
    /// The most rungs that a firer's own state and hex can add.
    pub keenest_firer: i32,
    /// By rung.
    ladder: [u8; 32],
    /// By range: the lowest rung that spots so far.
    rungs: [i16; 256],
    pub area: AreaShifts,
    /// The row of each strength.
    rows: [u8; 256],
    /// By morale from 0, then by roll.
    reactions: Vec<Box<[Reaction]>>,
    /// By aim, cover, and the set of postures in the hex: the shift that is worst for the target.
    pub postures: [[[i8; 16]; 4]; 2],
    /// Likewise, for point fire by a roll for each firer.
    pub gun_cover: [[i8; 16]; 4],
    /// By the roll that such a firer needs: the row of the Fire Table that is as deadly, for policies to judge by.
    row_like: [i8; 256],
    /// By trajectory and range.
    pub range_shifts: [[i8; 256]; 4],
    /// By steps.
    pub stacking: [i8; 256],
    /// By the steps that one fire takes: what it adds to battalion morale.
    pub shock: [u8; 256],
}

impl Charts {
    pub fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Charts> {
        let fire = &spec.fire;
        let morale = &spec.morale;
        let spotting = &spec.spotting;
        let ladder = &spotting.ladder;
        faults.keep(morale.retreat_hexes.within(1, 8));
        let is_ladder = faults.keep(spotting.check_ladder());
        let rows = faults.keep_all(fire.table.values().map(|row| fire.dice.results(row, 32)));
        let columns = faults.keep_all(morale.table.values().map(|column| morale.dice.results(column, 4)))?;
        is_ladder?;
        let mut hits: Vec<Box<[Hit]>> = vec![fire.dice.faces().map(|_| Hit(0)).collect()];
        hits.extend(rows?.into_iter().map(|row| row.into_iter().map(Hit).collect()));
        let guns = &spec.point_fire.per_firer;
        let row_like = std::array::from_fn(|needs| {
            let kills = guns.dice.faces().filter(|&face| usize::from(face) >= needs).count();
            let is_no_worse = |row: &[Hit]| {
                row.iter().filter(|hit| hit.steps() > 0).count() * guns.dice.outcomes() <= kills * row.len()
            };
            hits.iter().take_while(|row| is_no_worse(row)).count() as i8 - 2
        });
        let all = [
            Reaction::Steady,
            Reaction::Suppressed,
            Reaction::Retreat,
            Reaction::Paralyzed,
            Reaction::Surrender,
        ];
        let worst = morale.table.start(columns.len() - 1).max(0);
        let reactions = (0..=worst).map(|value| {
            columns[morale.table.position(value)].iter().map(|&r| all[usize::from(r)]).collect()
        });
        let range = &fire.range;
        let postures = |table| worst_postures(table, spec.command.late_defence);
        let rung_for = |range| match ladder.iter().position(|&spots| usize::from(spots) >= range) {
            Some(0) => i16::MIN,
            rung => rung.map_or(i16::MAX, |rung| rung as i16),
        };
        Some(Charts {
            hits,
            row_like,
            keenest_firer: [spotting.firer_dug_in, spotting.shaken, spotting.smoke, spotting.barrage_zone]
                .map(|rungs| i32::from(rungs.max(0)))
                .iter()
                .sum(),
            gun_cover: postures(&guns.cover),
            ladder: std::array::from_fn(|rung| ladder[rung.min(ladder.len() - 1)]),
            rows: std::array::from_fn(|strength| fire.table.position(strength as i32) as u8),
            reactions: reactions.collect(),
            rungs: std::array::from_fn(rung_for),
            area: AreaShifts::new(
                fire,
                [&fire.spotted, &fire.unspotted].map(postures),
                spread(&fire.stacking),
            ),
            postures: [&fire.spotted, &fire.vehicles].map(postures),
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

    #[inline]
    pub fn range_shift(&self, trajectory: Trajectory, range: u32) -> i8 {
        self.range_shifts[trajectory as usize][range.min(255) as usize]
    }

    /// The last row of the Fire Table.
    #[inline]
    pub fn top_row(&self) -> i32 {
        self.hits.len() as i32 - 2
    }

    /// The results of a row by roll. A shift below the first row has no effect; one past the last stays there.
    #[inline]
    pub fn hits(&self, row: i32) -> &[Hit] {
        &self.hits[((row + 1).max(0) as usize).min(self.hits.len() - 1)]
    }

    pub fn row_like(&self, needs: i32) -> i32 {
        self.row_like[needs.clamp(0, 255) as usize].into()
    }

    /// The results of a morale value by roll.
    #[inline]
    pub fn reactions(&self, morale: i32) -> &[Reaction] {
        &self.reactions[(morale.max(0) as usize).min(self.reactions.len() - 1)]
    }

    /// The lowest rung of the ladder that spots at a range.
    #[inline]
    pub fn rung_for(&self, range: u32) -> i32 {
        self.rungs[range.min(255) as usize].into()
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
