//! The hexes that the segment between two centres passes.
//!
//! It is exact: with half a hex as the unit across and a third of a row as the unit down, every corner is whole.

use crate::hex::{EDGES, Hex, Hexes, LONGEST_RANGE};
use std::collections::BTreeMap;
use std::sync::LazyLock;

type Step = (i32, i32);
type Line = arrayvec::ArrayVec<[Hex; 2], 14>;

/// Each lies between the edge of its number in [`EDGES`] and the one before.
pub(crate) const CORNERS: [Step; 6] = [(-1, -1), (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1)];

/// By two hexes: what lies between them.
static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let mut traced = BTreeMap::new();
    let mut lines = vec![Line::new(); Hex::COUNT * Hex::COUNT];
    for from in Hexes::BOARD.iter() {
        for to in from.near(LONGEST_RANGE).iter() {
            let end = (to.x() - from.x(), to.row() - from.row());
            let hex = |step: Step| Hex::at(from.x() + step.0, from.row() + step.1);
            let steps = traced.entry(end).or_insert_with(|| trace(end));
            lines[from.index() * Hex::COUNT + to.index()] = steps.iter().map(|pair| pair.map(hex)).collect();
        }
    }
    lines
});

/// In proportion to the length of one step along another.
fn along(a: Step, b: Step) -> i32 {
    a.0 * b.0 + 3 * a.1 * b.1
}

fn trace(end: Step) -> Vec<[Step; 2]> {
    let columns = end.0.min(0) - 1..=end.0.max(0) + 1;
    let hexes = (end.1.min(0)..=end.1.max(0)).flat_map(|row| columns.clone().map(move |x| (x, row)));
    let is_between =
        |&hex: &Step| (hex.0 + hex.1) % 2 == 0 && (1..along(end, end)).contains(&along(hex, end));
    let passed = |hex: Step| {
        let sides = CORNERS.map(|(x, y)| ((hex.0 + x) * 3 * end.1 - (3 * hex.1 + y) * end.0).signum());
        if sides.contains(&1) && sides.contains(&-1) {
            return Some([hex, hex]);
        }
        let edge =
            (0..6).find(|&edge| sides[edge] == 0 && sides[(edge + 1) % 6] == 0 && sides.contains(&1))?;
        Some([hex, (hex.0 + EDGES[edge].0, hex.1 + EDGES[edge].1)])
    };
    hexes.filter(is_between).filter_map(passed).collect()
}

/// Works the lines out, so that no playout has to.
pub(crate) fn prepare() {
    LazyLock::force(&LINES);
}

/// Each hex that it crosses, twice over, and each pair that it runs between. One of a pair may be off the board.
/// The two are within [`LONGEST_RANGE`].
#[inline]
pub(crate) fn passed(from: Hex, to: Hex) -> &'static [[Hex; 2]] {
    &LINES[from.index() * Hex::COUNT + to.index()]
}

/// A bit for each edge of `to` by which a line from `from` enters it. Through a corner there are two.
pub(crate) fn entry_edges(from: Hex, to: Hex) -> u8 {
    let facing = EDGES.map(|edge| along(edge, (from.x() - to.x(), from.row() - to.row())));
    sandtable_core::record::bits(facing.map(|each| facing.iter().all(|&other| other <= each)))
}
