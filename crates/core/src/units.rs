//! What each unit does in a playout, and the totals of that over many.

use crate::{Layout, Moments, Outcome};
use serde::{Deserialize, Serialize};

/// Steps inflicted are counted in so many parts, since units that fire together share them.
pub const PARTS_OF_A_STEP: u32 = 60;

/// What one unit has done in a playout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitRecord {
    /// The times that it fired or fought.
    pub shots: u32,
    /// In [`PARTS_OF_A_STEP`].
    pub inflicted: u32,
    /// Its steps lost.
    pub lost: u32,
    /// It has been in play.
    pub entered: bool,
    /// It has been destroyed or has fled, and has not come back.
    pub destroyed: bool,
    /// While it is in play: the first turn of that stay.
    since: Option<u16>,
    /// The turns of its earlier stays.
    turns_before: u16,
    /// The last of those.
    left_in: u16,
    busy_turns: u16,
    last_busy: u16,
}

impl UnitRecord {
    /// The turns that it has been in play, up to and with `turn`.
    pub fn turns(&self, turn: u16) -> u16 {
        self.turns_before + self.since.map_or(0, |since| (turn + 1).saturating_sub(since))
    }

    /// Those of them in which it did nothing.
    pub fn idle_turns(&self, turn: u16) -> u16 {
        self.turns(turn).saturating_sub(self.busy_turns)
    }

    fn has_left(&self) -> bool {
        self.since.is_none() && self.entered && !self.destroyed
    }

    /// Whether it has fired, or lost a step.
    pub fn has_fought(&self) -> bool {
        self.shots > 0 || self.lost > 0
    }
}

/// Each takes a unit by its place in [`Layout::units`], and counts in the turn that the row has reached.
impl Outcome {
    /// A unit comes into play. What precedes the first turn that is played is no turn, and none counts twice.
    #[inline]
    pub fn enter(&mut self, unit: usize) {
        let record = &mut self.units[unit];
        record.entered = true;
        record.destroyed = false;
        record.since.get_or_insert(self.row.turns.max(self.turns_before.max(record.left_in) + 1));
    }

    /// A unit goes out of play, and survives.
    #[inline]
    pub fn leave(&mut self, unit: usize) {
        let record = &mut self.units[unit];
        record.turns_before = record.turns(self.row.turns);
        if record.since.take().is_some() {
            record.left_in = self.row.turns;
        }
    }

    /// A unit is destroyed or flees.
    #[inline]
    pub fn destroy(&mut self, unit: usize) {
        self.leave(unit);
        self.units[unit].destroyed = true;
    }

    /// A unit moves or works, so this turn is not an idle one.
    #[inline]
    pub fn act(&mut self, unit: usize) {
        let turn = self.row.turns;
        let record = &mut self.units[unit];
        record.busy_turns += u16::from(record.last_busy != turn);
        record.last_busy = turn;
    }

    /// A unit fires or fights.
    #[inline]
    pub fn fire(&mut self, unit: usize) {
        self.act(unit);
        self.units[unit].shots += 1;
    }

    /// Some units share the credit for steps that their enemy has lost.
    #[inline]
    pub fn inflict(&mut self, units: impl Iterator<Item = usize> + Clone, steps: u32) {
        if steps > 0 {
            let share = steps * PARTS_OF_A_STEP / units.clone().count().max(1) as u32;
            units.for_each(|unit| self.units[unit].inflicted += share);
        }
    }

    /// A unit loses steps, which [`Outcome::lose`] counts for its formation.
    #[inline]
    pub fn suffer(&mut self, unit: usize, steps: u32) {
        self.units[unit].lost += steps;
    }
}

/// What one unit did over many playouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitTotals {
    /// The playouts in which it came into play.
    pub entered: u64,
    /// Those in which it fired or lost a step.
    pub fought: u64,
    /// Those at whose end it had been destroyed or had fled.
    pub destroyed: u64,
    /// The turns that it was in play.
    pub turns: u64,
    /// Those in which it did nothing.
    pub idle_turns: Moments,
    /// The times that it fired or fought.
    pub shots: Moments,
    /// In [`PARTS_OF_A_STEP`].
    pub inflicted: Moments,
    /// Its steps lost.
    pub lost: Moments,
}

/// How often any unit of a force took part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForceTotals {
    /// The playouts in which one came into play.
    pub entered: u64,
    /// Those in which one fired or lost a step.
    pub fought: u64,
    /// Those at whose end one had left play, and survived.
    #[serde(default)]
    pub left: u64,
}

/// The totals of all the units and forces of a layout.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participation {
    /// In the order of [`Layout::units`].
    pub units: Vec<UnitTotals>,
    /// In the order of [`Layout::forces`].
    pub forces: Vec<ForceTotals>,
}

impl Participation {
    pub(crate) fn new(layout: &Layout) -> Participation {
        Participation {
            units: vec![UnitTotals::default(); layout.units.len()],
            forces: vec![ForceTotals::default(); layout.forces.len()],
        }
    }

    pub(crate) fn add(&mut self, layout: &Layout, outcome: &Outcome) {
        let turn = outcome.row.turns;
        for (totals, record) in self.units.iter_mut().zip(&outcome.units).filter(|(_, record)| record.entered)
        {
            totals.entered += 1;
            totals.fought += u64::from(record.has_fought());
            totals.destroyed += u64::from(record.destroyed);
            totals.turns += u64::from(record.turns(turn));
            totals.idle_turns.add(record.idle_turns(turn).into());
            totals.shots.add(record.shots);
            totals.inflicted.add(record.inflicted);
            totals.lost.add(record.lost);
        }
        for (totals, force) in self.forces.iter_mut().zip(&layout.forces) {
            let records = || force.units.iter().map(|&unit| &outcome.units[unit]);
            totals.entered += u64::from(records().any(|record| record.entered));
            totals.fought += u64::from(records().any(|record| record.entered && record.has_fought()));
            totals.left += u64::from(records().any(UnitRecord::has_left));
        }
    }

    pub(crate) fn merge(&mut self, other: &Participation) {
        for (ours, theirs) in self.units.iter_mut().zip(&other.units) {
            ours.entered += theirs.entered;
            ours.fought += theirs.fought;
            ours.destroyed += theirs.destroyed;
            ours.turns += theirs.turns;
            ours.idle_turns.merge(theirs.idle_turns);
            ours.shots.merge(theirs.shots);
            ours.inflicted.merge(theirs.inflicted);
            ours.lost.merge(theirs.lost);
        }
        for (ours, theirs) in self.forces.iter_mut().zip(&other.forces) {
            ours.entered += theirs.entered;
            ours.fought += theirs.fought;
            ours.left += theirs.left;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Named, Side};

    fn layout() -> Layout {
        let mut layout = Layout::default();
        for force in ["Guns", "Guns", "Reserve"] {
            layout.add_unit(Side::First, force, Named::default(), 2);
        }
        layout
    }

    #[test]
    fn a_turn_is_idle_if_a_unit_is_in_play_and_does_nothing() {
        let mut outcome = Outcome::new(&layout());
        outcome.enter(0);
        outcome.act(0);
        outcome.row.turns = 2;
        outcome.fire(0);
        outcome.act(0);
        outcome.enter(1);
        outcome.row.turns = 3;
        outcome.destroy(1);
        outcome.row.turns = 5;
        outcome.enter(1);
        let turns: Vec<_> = outcome.units.iter().map(|unit| (unit.turns(6), unit.idle_turns(6))).collect();
        assert_eq!(turns, [(6, 5), (4, 4), (0, 0)]);
        assert!(!outcome.units[1].destroyed);
    }

    #[test]
    fn the_turn_in_which_a_unit_is_lost_and_comes_back_counts_once() {
        let mut outcome = Outcome::new(&layout());
        outcome.enter(0);
        outcome.row.turns = 2;
        outcome.destroy(0);
        outcome.enter(0);
        assert_eq!(outcome.units[0].turns(3), 3);
    }

    #[test]
    fn units_share_their_steps_and_a_force_counts_once() {
        let layout = layout();
        let mut outcome = Outcome::new(&layout);
        for unit in 0..2 {
            outcome.enter(unit);
            outcome.fire(unit);
        }
        outcome.inflict(0..2, 3);
        let mut totals = Participation::new(&layout);
        totals.add(&layout, &outcome);
        assert_eq!(totals.units[1].inflicted.sum, 90);
        assert_eq!(totals.forces, [ForceTotals { entered: 1, fought: 1, left: 0 }, ForceTotals::default()]);
    }
}
