//! What the charts promise on average, in whole numbers, for a policy to judge by.

use crate::board::{Charts, Reaction, Targets, UnitId};
use crate::view::View;
use sandtable_geometry::hex::Cell;

/// Rows and morale values past this are taken as this.
const SPAN: usize = 32;

#[derive(Debug)]
pub struct Odds {
    /// By row from -1, then by steps: the rolls in 36 that cost so many steps or more, where 0 is a morale check.
    at_least: [[u8; 8]; SPAN],
    /// By row from -1: the steps lost over all 36 rolls.
    losses: [u16; SPAN],
    /// By morale: the rolls in 36 that fail, and those worse than suppression.
    fails: [u8; SPAN],
    breaks: [u8; SPAN],
}

fn slot(value: i32) -> usize {
    value.clamp(0, SPAN as i32 - 1) as usize
}

impl Odds {
    pub fn new(charts: &Charts) -> Odds {
        use std::array::from_fn;
        let hits = |slot: usize| charts.hits(slot as i32 - 1).iter().filter(|hit| hit.tests_morale());
        let fire = charts.fire.dice;
        let morale = charts.morale.dice;
        let worse_than = |reaction| {
            from_fn(|value| {
                morale.in_36ths(charts.reactions(value as i32).iter().filter(|&&r| r > reaction).count())
                    as u8
            })
        };
        Odds {
            at_least: from_fn(|row| {
                from_fn(|steps| {
                    fire.in_36ths(hits(row).filter(|hit| usize::from(hit.steps()) >= steps).count()) as u8
                })
            }),
            losses: from_fn(|row| fire.in_36ths(hits(row).map(|hit| usize::from(hit.steps())).sum()) as u16),
            fails: worse_than(Reaction::Steady),
            breaks: worse_than(Reaction::Suppressed),
        }
    }

    /// The steps that fire on a row takes from a stack of `steps`, in 36ths.
    #[inline]
    pub fn losses(&self, row: i32, steps: u32) -> i32 {
        i32::from(self.losses[slot(row + 1)]).min(24 * steps as i32)
    }

    /// What area fire on a row does to troops, in 36ths: a morale check counts as one, and so does each step.
    #[inline]
    pub fn harm(&self, row: i32) -> i32 {
        i32::from(self.at_least[slot(row + 1)][0]) + i32::from(self.losses[slot(row + 1)])
    }

    /// The same for point fire, where a kill counts as three.
    #[inline]
    pub fn harm_to_vehicles(&self, row: i32) -> i32 {
        3 * i32::from(self.at_least[slot(row + 1)][1])
    }

    /// The chance in percent that an assault takes its hex, as if every round were like the
    /// first. `softened` is the rows by which the defence is expected to be weaker by then.
    pub fn assault(&self, view: View, party: &[UnitId], target: Cell, softened: i32) -> u32 {
        let [attack, defence] = view.assault_rounds(party, target);
        let defenders = view.exposure(target, Targets::SOFT).steps as usize;
        let morale = view.morale(view.open.stack(target).map(|(id, _)| id), target);
        // Chances in 36 x 36. A morale check after a loss is a step worse.
        let chance = |row: i32, morale: i32, table: &[u8; SPAN]| {
            let rolls = &self.at_least[slot(row + 1)];
            u32::from(rolls[0] - rolls[1]) * u32::from(table[slot(morale)])
                + u32::from(rolls[1]) * u32::from(table[slot(morale + 1)])
        };
        let wins = attack.row.map_or(200, |row| {
            let wiped_out =
                self.at_least[slot(row + 1)].get(defenders).map_or(0, |&rolls| u32::from(rolls) * 36);
            wiped_out + chance(row, morale, &self.breaks) * (1296 - wiped_out) / 1296
        });
        let own = view.morale(party.iter().copied(), target);
        let fails = defence.row.map_or(0, |row| chance(row - softened, own, &self.fails));
        100 * wins / (wins + fails * (1296 - wins) / 1296).max(1)
    }
}
