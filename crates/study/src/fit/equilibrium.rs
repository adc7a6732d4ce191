//! Solves a table of payoffs for the mixes that neither side gains much by leaving.

use sandtable_core::Side;

const STEPS: u32 = 1000;
/// How far a step goes, for each unit of payoff.
const STRIDE: f64 = 2.0;
/// The most policies in a mix, and the least share of any.
const MOST_MEMBERS: usize = 32;
const LEAST_SHARE: f64 = 0.008;

/// The logit equilibrium, by the extragradient method (Cen, Wei and Chi 2021). A policy's share falls by a factor
/// of e for each `tolerance` by which it does worse. Such a mix is broader than the exact one, and so is harder
/// to exploit with a policy that is not in the table. The `payoffs` are by side, and come row by row.
pub(super) fn solve(payoffs: &[[f64; 2]], sizes: [usize; 2], tolerance: f64) -> [Vec<f64>; 2] {
    let strides = [sizes[1], 1];
    let step = |likings: &[Vec<f64>; 2], against: &[Vec<f64>; 2]| {
        Side::BOTH.map(|side| {
            let kept = 1.0 - STRIDE * tolerance;
            let mut next: Vec<f64> = likings[side].iter().map(|liking| kept * liking).collect();
            for (other, chance) in chances(&against[side.enemy()]).into_iter().enumerate() {
                let first = other * strides[side.enemy()];
                for (own, liking) in next.iter_mut().enumerate() {
                    *liking += STRIDE * chance * payoffs[first + own * strides[side]][side];
                }
            }
            next
        })
    };
    let mut likings = sizes.map(|size| vec![0.0; size]);
    for _ in 0..STEPS {
        let foreseen = step(&likings, &likings);
        likings = step(&likings, &foreseen);
    }
    likings.map(|likings| chances(&likings))
}

/// In proportion to the exponentials. They come from products alone, so that platforms agree.
fn chances(likings: &[f64]) -> Vec<f64> {
    let most = likings.iter().copied().fold(f64::MIN, f64::max);
    let exponential = |liking: &f64| {
        let root = 1.0 + (liking - most).max(-50.0) / 1024.0;
        (0..10).fold(root, |power, _| power * power)
    };
    let sum: f64 = likings.iter().map(exponential).sum();
    likings.iter().map(|liking| exponential(liking) / sum).collect()
}

/// A mix in whole percentages that add up to 100, without its least parts.
pub(super) fn percentages(mix: &[f64]) -> Vec<u32> {
    let mut order: Vec<usize> = (0..mix.len()).collect();
    order.sort_by(|&a, &b| mix[b].total_cmp(&mix[a]));
    order.truncate(MOST_MEMBERS);
    order.retain(|&at| mix[at] >= LEAST_SHARE);
    let total: f64 = order.iter().map(|&at| mix[at]).sum();
    let mut shares = vec![0; mix.len()];
    // Each is rounded with all that come before it, so that no rounding piles up.
    let mut so_far = 0.0;
    let mut given = 0;
    for at in order {
        so_far += 100.0 * mix[at] / total;
        shares[at] = so_far.round() as u32 - given;
        given += shares[at];
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(100))]
        #[test]
        fn neither_side_gains_a_point_by_leaving_its_mix(columns in 1..7usize, cells in prop::collection::vec(0..=20u8, 6..42)) {
            let payoff = |&cell: &u8| [f64::from(cell) / 20.0, 1.0 - f64::from(cell) / 20.0];
            let game: Vec<Vec<[f64; 2]>> = cells.chunks_exact(columns).map(|row| row.iter().map(payoff).collect()).collect();
            let [ours, theirs] = solve(&game.concat(), [game.len(), columns], 0.003);
            let most = game.iter().map(|row| row.iter().zip(&theirs).map(|(a, b)| a[0] * b).sum()).fold(0.0, f64::max);
            let least = (0..columns).map(|at| game.iter().zip(&ours).map(|(row, b)| row[at][0] * b).sum()).fold(1.0, f64::min);
            prop_assert!(most - least < 0.01, "{least} to {most}");
            prop_assert_eq!(percentages(&ours).iter().sum::<u32>(), 100);
        }
    }
}
