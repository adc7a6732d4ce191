//! Exact totals over many playouts. A tally's size is bounded, and tallies merge in any order.

use super::{Casualty, Course, Layout, Metric, Outcome, Participation, Side};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// How often each whole number occurred.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    /// The least value that is possible.
    pub least: i32,
    /// For each value from the least on.
    pub counts: Vec<u64>,
}

impl Histogram {
    fn new(least: i32, most: i32) -> Histogram {
        Histogram { least, counts: vec![0; most.abs_diff(least) as usize + 1] }
    }

    fn add(&mut self, value: i32) {
        self.counts[(value - self.least) as usize] += 1;
    }

    /// The greatest value that is possible.
    pub fn most(&self) -> i32 {
        self.least + self.counts.len() as i32 - 1
    }

    /// Each possible value with its count.
    pub fn bars(&self) -> impl Iterator<Item = (i32, u64)> + '_ {
        (self.least..).zip(self.counts.iter().copied())
    }

    /// How many values it has counted.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The least value that occurred with `percent` of all values at or below it.
    pub fn percentile(&self, percent: u64) -> i32 {
        let rank = (self.total() * percent).div_ceil(100).max(1);
        let mut seen = 0;
        let reached = self.bars().find(|&(_, count)| {
            seen += count;
            seen >= rank
        });
        reached.map_or(self.least, |(value, _)| value)
    }

    /// The sum of the values, and of their squares.
    pub fn sums(&self) -> (i128, i128) {
        self.bars().fold((0, 0), |(sum, squares), (value, count)| {
            let part = i128::from(value) * i128::from(count);
            (sum + part, squares + part * i128::from(value))
        })
    }
}

/// The sums that give a mean and its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    /// Of the values.
    pub sum: u64,
    /// Of their squares.
    pub squares: u64,
}

impl Moments {
    #[inline]
    pub(crate) fn add(&mut self, value: u32) {
        self.sum += u64::from(value);
        self.squares += u64::from(value) * u64::from(value);
    }

    pub(crate) fn merge(&mut self, other: Moments) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// A playout, ranked for the first side: by level and VP, then by the exchange of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    /// Its number.
    pub playout: u64,
    rank: (i32, i64),
}

/// Everything that is kept of a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How many it has counted.
    pub playouts: u64,
    /// The wrapping sum of [`super::Row::hash`].
    pub fingerprint: u64,
    /// By level: the playouts that ended in it.
    pub levels: Vec<u64>,
    /// The first side's totals.
    pub vp: Histogram,
    /// By side.
    pub steps_lost: [Histogram; 2],
    /// In the layout's order.
    pub metrics: Vec<Histogram>,
    /// By special rule: the playouts in which it took effect.
    pub rules: Vec<u64>,
    /// Each side's illegal orders.
    pub refused: [u64; 2],
    /// By formation, then cause.
    pub losses: Vec<Vec<Moments>>,
    /// Steps lost, by formation.
    pub losses_by_formation: Vec<Moments>,
    /// Steps lost, by side and then cause.
    pub losses_by_cause: [Vec<Moments>; 2],
    /// As `losses`, with each traced back to its first cause. Empty unless the layout traces losses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traced: Vec<Vec<Moments>>,
    /// Those, by side and then cause.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traced_by_cause: Vec<Vec<Moments>>,
    /// Steps lost up to the end of each turn.
    pub losses_by_turn: [Vec<Moments>; 2],
    /// By objective, then turn: the playouts in which the first side held it at that turn's end.
    pub held: Vec<Vec<u64>>,
    /// By objective: the turn at whose end the first side first held it.
    pub captured: Vec<Histogram>,
    /// By turn: how far the layout's advance had come.
    #[serde(default)]
    pub advance: Vec<Histogram>,
    /// By site: the playouts in which each side was there last.
    pub control: [Vec<u64>; 2],
    /// By site: the steps that each side lost there.
    pub casualties: [Vec<u64>; 2],
    /// What the units and forces did.
    #[serde(default)]
    pub participation: Participation,
    /// Those of its first playouts, in order. There are at most [`Course::MOST_KEPT`].
    #[serde(default)]
    pub courses: Vec<Course>,
    /// The first side's worst playout.
    pub worst: Option<Example>,
    /// The first side's best playout.
    pub best: Option<Example>,
    /// The first playout that scored each VP total, in the order of `vp`.
    first_scoring: Vec<Option<u64>>,
}

impl Tally {
    /// An empty one.
    pub fn new(layout: &Layout) -> Tally {
        let moments = |count: usize| vec![Moments::default(); count];
        let histogram = |metric: &Metric| Histogram::new(metric.least, metric.most);
        let turns = layout.turns.len();
        let objectives = layout.objectives.len();
        let traced =
            |rows: usize| vec![moments(layout.causes.len()); if layout.traces_losses { rows } else { 0 }];
        Tally {
            playouts: 0,
            fingerprint: 0,
            levels: vec![0; layout.levels.len()],
            vp: histogram(&layout.vp),
            steps_lost: Side::BOTH.map(|side| Histogram::new(0, layout.most_lost(layout.steps(side)) as i32)),
            metrics: layout.metrics.iter().map(histogram).collect(),
            rules: vec![0; layout.rules.len()],
            refused: [0; 2],
            losses: vec![moments(layout.causes.len()); layout.formations.len()],
            losses_by_formation: moments(layout.formations.len()),
            losses_by_cause: Side::BOTH.map(|_| moments(layout.causes.len())),
            traced: traced(layout.formations.len()),
            traced_by_cause: traced(Side::BOTH.len()),
            losses_by_turn: Side::BOTH.map(|_| moments(turns)),
            held: vec![vec![0; turns]; objectives],
            captured: vec![Histogram::new(0, turns as i32 - 1); objectives],
            advance: layout
                .advance
                .as_ref()
                .map_or(Vec::new(), |advance| vec![Histogram::new(0, advance.length.into()); turns]),
            control: Side::BOTH.map(|_| vec![0; layout.sites]),
            casualties: Side::BOTH.map(|_| vec![0; layout.sites]),
            participation: Participation::new(layout),
            courses: Vec::new(),
            worst: None,
            best: None,
            first_scoring: vec![None; histogram(&layout.vp).counts.len()],
        }
    }

    /// Counts one playout, or leaves the tally as it was and says which bound the outcome breaks.
    pub fn add(&mut self, layout: &Layout, playout: u64, outcome: &Outcome) -> Result<(), String> {
        let row = &outcome.row;
        let mut bounded = layout.metrics.iter().zip(&row.metrics).chain([(&layout.vp, &row.vp)]);
        if let Some((metric, value)) = bounded.find(|(m, value)| !(m.least..=m.most).contains(value)) {
            return Err(format!("{} is {value}, outside {} to {}", metric.id, metric.least, metric.most));
        }
        self.playouts += 1;
        self.fingerprint = self.fingerprint.wrapping_add(row.hash(playout));
        self.levels[usize::from(row.level)] += 1;
        self.vp.add(row.vp);
        self.metrics.iter_mut().zip(&row.metrics).for_each(|(histogram, &value)| histogram.add(value));
        for (count, rule) in self.rules.iter_mut().zip(&layout.rules) {
            *count += outcome.rules >> rule.bit & 1;
        }
        for side in Side::BOTH {
            self.refused[side] += u64::from(outcome.refused[side]);
        }
        self.add_control(&outcome.control);
        self.add_losses(layout, outcome);
        self.add_objectives(outcome);
        self.participation.add(layout, outcome);
        self.advance.iter_mut().zip(&outcome.advance).for_each(|(turn, &hexes)| turn.add(hexes.into()));
        let level = if layout.by_conditions { i32::from(row.level) * self.vp.counts.len() as i32 } else { 0 };
        let rank = (level + row.vp, i64::from(row.steps_lost[1]) - i64::from(row.steps_lost[0]));
        self.rank(Some(Example { playout, rank }));
        keep_first(&mut self.first_scoring[(row.vp - self.vp.least) as usize], Some(playout));
        Ok(())
    }

    /// Most of a map is never entered, so its sites are looked at a run at a time.
    fn add_control(&mut self, holders: &[Option<Side>]) {
        const RUN: usize = 8;
        let (runs, rest) = holders.as_chunks::<RUN>();
        for (first, run) in (0..).step_by(RUN).zip(runs) {
            // A byte for each site, which is 1 if a side was there.
            let mut entered = u64::from_le_bytes(run.map(|holder| holder.is_some().into()));
            while entered != 0 {
                let at = entered.trailing_zeros() as usize / 8;
                self.control[usize::from(run[at] == Some(Side::Second))][first + at] += 1;
                entered &= entered - 1;
            }
        }
        for (site, holder) in (runs.len() * RUN..).zip(rest) {
            if let Some(side) = *holder {
                self.control[side][site] += 1;
            }
        }
    }

    fn add_losses(&mut self, layout: &Layout, outcome: &Outcome) {
        add_by_cause(layout, &outcome.losses, &mut self.losses, &mut self.losses_by_cause);
        add_by_cause(layout, &outcome.traced, &mut self.traced, &mut self.traced_by_cause);
        let by_formation = outcome.losses.chunks_exact(layout.causes.len().max(1));
        self.losses_by_formation
            .iter_mut()
            .zip(by_formation)
            .for_each(|(cell, lost)| cell.add(lost.iter().sum()));
        for side in Side::BOTH {
            self.steps_lost[side].add(outcome.row.steps_lost[side] as i32);
            let mut so_far = 0;
            for (cell, lost) in self.losses_by_turn[side].iter_mut().zip(&outcome.losses_by_turn) {
                so_far += lost[side];
                cell.add(so_far);
            }
        }
        for &Casualty { site, side, steps, .. } in &outcome.casualties {
            self.casualties[side][site as usize] += u64::from(steps);
        }
    }

    fn add_objectives(&mut self, outcome: &Outcome) {
        let played = &outcome.held[..=usize::from(outcome.row.turns)];
        for (objective, by_turn) in self.held.iter_mut().enumerate() {
            let (during, after) = by_turn.split_at_mut(played.len());
            if let Some(turn) = played.iter().position(|held| held >> objective & 1 != 0) {
                self.captured[objective].add(turn as i32);
                during.iter_mut().zip(played).for_each(|(count, held)| *count += held >> objective & 1);
            }
            // A game that ends early stays as it ended.
            if outcome.row.holds(objective) {
                after.iter_mut().for_each(|count| *count += 1);
            }
        }
    }

    fn rank(&mut self, example: Option<Example>) {
        self.worst = self.worst.into_iter().chain(example).min_by_key(|e| (e.rank, e.playout));
        self.best = self.best.into_iter().chain(example).max_by_key(|e| (e.rank, Reverse(e.playout)));
    }

    /// Adds the playouts of another tally of the same layout.
    pub fn merge(&mut self, other: &Tally) {
        self.playouts += other.playouts;
        self.fingerprint = self.fingerprint.wrapping_add(other.fingerprint);
        self.levels.absorb(&other.levels);
        self.vp.absorb(&other.vp);
        self.steps_lost.absorb(&other.steps_lost);
        self.metrics.absorb(&other.metrics);
        self.rules.absorb(&other.rules);
        self.refused.absorb(&other.refused);
        self.losses.absorb(&other.losses);
        self.losses_by_formation.absorb(&other.losses_by_formation);
        self.losses_by_cause.absorb(&other.losses_by_cause);
        self.traced.absorb(&other.traced);
        self.traced_by_cause.absorb(&other.traced_by_cause);
        self.losses_by_turn.absorb(&other.losses_by_turn);
        self.held.absorb(&other.held);
        self.captured.absorb(&other.captured);
        self.advance.absorb(&other.advance);
        self.control.absorb(&other.control);
        self.casualties.absorb(&other.casualties);
        self.participation.merge(&other.participation);
        if !other.courses.is_empty() {
            self.courses.extend_from_slice(&other.courses);
            self.courses.sort_by_key(|course| course.playout);
            self.courses.truncate(Course::MOST_KEPT as usize);
        }
        self.rank(other.worst);
        self.rank(other.best);
        self.first_scoring.iter_mut().zip(&other.first_scoring).for_each(|(a, &b)| keep_first(a, b));
    }

    /// Whether a tally that was read from a file has the shape of `layout`, and counts each playout once.
    pub fn fits(&self, layout: &Layout) -> bool {
        let mut copy = Tally::new(layout);
        copy.merge(self);
        let once = [&self.vp].into_iter().chain(&self.steps_lost).chain(&self.metrics);
        let totals = once.map(|histogram| &histogram.counts).chain([&self.levels]);
        let total = |counts: &Vec<u64>| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
        copy == *self
            && self.courses.iter().all(|course| course.fits(layout))
            && totals.map(total).all(|total| total == u128::from(self.playouts))
    }

    /// The playouts that `winner` won, or for `None` the draws.
    pub fn wins(&self, layout: &Layout, winner: Option<Side>) -> u64 {
        self.levels.iter().zip(&layout.levels).filter(|(_, l)| l.winner == winner).map(|(n, _)| n).sum()
    }

    /// The playouts that a cap cut off. They have no winner, so [`Tally::wins`] has them among the draws.
    pub fn unfinished(&self, layout: &Layout) -> u64 {
        layout.unfinished.map_or(0, |level| self.levels[level])
    }

    /// The first playout that scored the median VP.
    pub fn median_playout(&self) -> Option<u64> {
        self.first_scoring[(self.vp.percentile(50) - self.vp.least) as usize]
    }
}

/// Adds one playout's steps, which are by formation and then cause.
fn add_by_cause(
    layout: &Layout,
    steps: &[u32],
    by_formation: &mut [Vec<Moments>],
    by_side: &mut [Vec<Moments>],
) {
    let rows = || steps.chunks_exact(layout.causes.len().max(1));
    for (cells, lost) in by_formation.iter_mut().zip(rows()) {
        cells.iter_mut().zip(lost).for_each(|(cell, &steps)| cell.add(steps));
    }
    for (cells, side) in by_side.iter_mut().zip(Side::BOTH) {
        let own = || rows().zip(&layout.formations).filter(|(_, formation)| formation.side == side);
        for (cause, cell) in cells.iter_mut().enumerate() {
            cell.add(own().map(|(lost, _)| lost[cause]).sum());
        }
    }
}

fn keep_first(kept: &mut Option<u64>, other: Option<u64>) {
    *kept = kept.iter().copied().chain(other).min();
}

/// Adds counts of the same shape.
trait Absorb {
    fn absorb(&mut self, other: &Self);
}

impl Absorb for u64 {
    fn absorb(&mut self, other: &u64) {
        *self += other;
    }
}

impl Absorb for Moments {
    fn absorb(&mut self, other: &Moments) {
        self.merge(*other);
    }
}

impl Absorb for Histogram {
    fn absorb(&mut self, other: &Histogram) {
        self.counts.absorb(&other.counts);
    }
}

impl<T: Absorb> Absorb for [T] {
    fn absorb(&mut self, other: &[T]) {
        self.iter_mut().zip(other).for_each(|(a, b)| a.absorb(b));
    }
}

impl<T: Absorb> Absorb for Vec<T> {
    fn absorb(&mut self, other: &Vec<T>) {
        self.as_mut_slice().absorb(other);
    }
}
