//! What one playout reports. It is all integers, and is reused without allocating.

use super::{Layout, Side, StableHash, UnitRecord};
use arrayvec::ArrayVec;

/// The part of an outcome that is stored for every playout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Its place in [`Layout::levels`].
    pub level: u8,
    /// The first side's victory points, or its lead.
    pub vp: i32,
    /// The turns that were played.
    pub turns: u16,
    /// By side.
    pub steps_lost: [u32; 2],
    /// A bit for each objective that the first side holds.
    pub objectives: u64,
    /// In the order of [`Layout::metrics`].
    pub metrics: ArrayVec<i32, { Row::MOST_METRICS }>,
}

impl Row {
    /// The most metrics that a row has room for.
    pub const MOST_METRICS: usize = 32;

    /// Whether the first side holds an objective at the end.
    pub fn holds(&self, objective: usize) -> bool {
        self.objectives >> objective & 1 != 0
    }

    /// This playout's share of a run's fingerprint.
    pub fn hash(&self, playout: u64) -> u64 {
        let [first, second] = self.steps_lost.map(u64::from);
        let words =
            [playout, self.level.into(), self.vp as u64, self.turns.into(), first, second, self.objectives];
        let metrics = self.metrics.iter().map(|&value| value as u64);
        words.into_iter().chain(metrics).fold(StableHash::default(), StableHash::word).finish()
    }
}

/// A playout's row, and the detail that is only tallied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What is stored.
    pub row: Row,
    /// A bit for each special rule that took effect.
    pub rules: u64,
    /// Each side's illegal orders.
    pub refused: [u32; 2],
    /// For each turn, a bit for each objective that the first side held at its end.
    pub held: Vec<u64>,
    /// For each turn, how far the layout's advance had come at its end. Empty where there is none.
    pub advance: Vec<u16>,
    /// For each site, the side that was there last.
    pub control: Vec<Option<Side>>,
    /// In the order of [`Layout::units`].
    pub units: Vec<UnitRecord>,
    /// [`Layout::turns_before`].
    pub(super) turns_before: u16,
    /// Steps lost, by formation and then cause.
    pub(super) losses: Vec<u32>,
    /// The same, with each loss traced back to its first cause. Empty unless the layout traces losses.
    pub(super) traced: Vec<u32>,
    /// By turn and then formation. Empty unless the layout has morale.
    morale: Vec<u8>,
    pub(super) losses_by_turn: Vec<[u32; 2]>,
    pub(super) casualties: Vec<Casualty>,
    causes: usize,
}

/// One loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Casualty {
    /// Where it was suffered.
    pub site: u32,
    /// Its place in [`Layout::formations`].
    pub formation: u32,
    /// How many were lost.
    pub steps: u32,
    /// When it was suffered.
    pub turn: u16,
    /// Whose it is.
    pub side: Side,
}

impl Outcome {
    /// An empty one, with room for all that a playout of `layout` can report.
    pub fn new(layout: &Layout) -> Outcome {
        let formations = layout.formations.len();
        let losses = formations * layout.causes.len();
        Outcome {
            row: Row::default(),
            rules: 0,
            refused: [0; 2],
            held: vec![0; layout.turns.len()],
            advance: vec![0; layout.advance.as_ref().map_or(0, |_| layout.turns.len())],
            control: vec![None; layout.sites],
            units: vec![UnitRecord::default(); layout.units.len()],
            turns_before: layout.turns_before,
            losses: vec![0; losses],
            traced: vec![0; if layout.traces_losses { losses } else { 0 }],
            morale: vec![0; if layout.has_morale { layout.turns.len() * formations } else { 0 }],
            losses_by_turn: vec![[0; 2]; layout.turns.len()],
            casualties: Vec::with_capacity(
                layout.most_lost(Side::BOTH.map(|side| layout.steps(side)).iter().sum()) as usize,
            ),
            causes: layout.causes.len(),
        }
    }

    /// Empties it for the next playout.
    pub fn clear(&mut self) {
        self.row = Row::default();
        self.rules = 0;
        self.refused = [0; 2];
        self.held.fill(0);
        self.advance.fill(0);
        self.control.fill(None);
        self.units.fill(UnitRecord::default());
        self.losses.fill(0);
        self.traced.fill(0);
        self.morale.fill(0);
        self.losses_by_turn.fill([0; 2]);
        self.casualties.clear();
    }

    /// Counts a loss in the turn that `row.turns` has reached.
    #[inline]
    pub fn lose(&mut self, side: Side, formation: usize, cause: usize, site: usize, steps: u32) {
        self.row.steps_lost[side] += steps;
        self.losses[formation * self.causes + cause] += steps;
        self.losses_by_turn[usize::from(self.row.turns)][side] += steps;
        let turn = self.row.turns;
        self.casualties.push(Casualty { site: site as u32, formation: formation as u32, steps, turn, side });
    }

    /// Counts the steps that a unit lost before the position from which the playout starts. They are on no map.
    pub fn lose_earlier(&mut self, side: Side, formation: usize, unit: usize, steps: u32) {
        let cell = (formation + 1) * self.causes - 1;
        self.row.steps_lost[side] += steps;
        self.losses[cell] += steps;
        self.traced.get_mut(cell).into_iter().for_each(|traced| *traced += steps);
        self.losses_by_turn[usize::from(self.turns_before)][side] += steps;
        self.units[unit].entered |= steps > 0;
        self.suffer(unit, steps);
    }

    /// Counts a loss again, under the cause that began it. A layout that traces losses needs this for every one.
    #[inline]
    pub fn trace(&mut self, formation: usize, cause: usize, steps: u32) {
        self.traced[formation * self.causes + cause] += steps;
    }

    /// Notes each formation's morale at the end of a turn, for a layout that has morale.
    pub fn note_morale(&mut self, turn: u16, by_formation: &[u8]) {
        let first = usize::from(turn) * by_formation.len();
        self.morale[first..first + by_formation.len()].copy_from_slice(by_formation);
    }

    /// Each formation's morale at the end of a turn that was played. It is empty unless the layout has morale.
    pub fn morale(&self, turn: u16) -> &[u8] {
        let formations = self.morale.len() / self.held.len();
        &self.morale[usize::from(turn) * formations..][..formations]
    }

    /// Every loss so far, in order.
    pub fn casualties(&self) -> &[Casualty] {
        &self.casualties
    }
}
