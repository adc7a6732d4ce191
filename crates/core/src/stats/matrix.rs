//! Games of one choice each, in which the rows' player wins what the columns' player loses.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// The chances with which to choose a row, so that the worst column gives most.
/// The payoffs are from 0 to 1.
fn maximin(payoffs: &[Vec<f64>]) -> Option<Vec<f64>> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let value = problem.add_var(1.0, (0.0, 1.0));
    let chances = payoffs.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect::<Vec<_>>();
    problem.add_constraint(chances.iter().map(|&chance| (chance, 1.0)), ComparisonOp::Eq, 1.0);
    for column in 0..payoffs.first()?.len() {
        let gains = chances.iter().zip(payoffs).map(|(&chance, row)| (chance, row[column]));
        problem.add_constraint(gains.chain([(value, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let tidy = |chance: f64| {
        if chance < 1e-9 {
            0.0
        } else if chance > 1.0 - 1e-9 {
            1.0
        } else {
            chance
        }
    };
    Some(chances.iter().map(|&chance| tidy(solution.var_value(chance))).collect())
}

/// The chances of each row and of each column from which neither player gains by departing, by
/// linear programming. Where one row and one column will do, it is the first such pair.
pub fn equilibrium(payoffs: &[Vec<f64>]) -> Option<[Vec<f64>; 2]> {
    let rows = payoffs.len();
    let columns = payoffs.first()?.len();
    let is_saddle = |&(row, column): &(usize, usize)| {
        let here = payoffs[row][column];
        payoffs[row].iter().all(|&other| other >= here) && payoffs.iter().all(|other| other[column] <= here)
    };
    if let Some((row, column)) = (0..rows * columns).map(|at| (at / columns, at % columns)).find(is_saddle) {
        return Some(
            [(row, rows), (column, columns)]
                .map(|(only, all)| (0..all).map(|at| f64::from(at == only)).collect()),
        );
    }
    let turned: Vec<Vec<f64>> =
        (0..columns).map(|column| payoffs.iter().map(|row| 1.0 - row[column]).collect()).collect();
    Some([maximin(payoffs)?, maximin(&turned)?])
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn rock_paper_and_scissors_each_get_a_third() {
        let game = [[0.5, 0.0, 1.0], [1.0, 0.5, 0.0], [0.0, 1.0, 0.5]].map(Vec::from);
        assert!(equilibrium(&game).unwrap().concat().iter().all(|chance| (chance - 1.0 / 3.0).abs() < 1e-9));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn neither_player_gains_by_departing(columns in 1..7usize, cells in prop::collection::vec(0..=20u8, 6..42)) {
            let game: Vec<Vec<f64>> = cells.chunks_exact(columns).map(|row| row.iter().map(|&cell| f64::from(cell) / 20.0).collect()).collect();
            let [ours, theirs] = equilibrium(&game).unwrap();
            let most = game.iter().map(|row| row.iter().zip(&theirs).map(|(a, b)| a * b).sum()).fold(0.0, f64::max);
            let least = (0..columns).map(|at| game.iter().zip(&ours).map(|(row, b)| row[at] * b).sum()).fold(1.0, f64::min);
            prop_assert!((most - least).abs() < 1e-6 && (ours.iter().chain(&theirs).sum::<f64>() - 2.0).abs() < 1e-6);
        }
    }
}
