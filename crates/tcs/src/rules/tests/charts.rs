//! The charts, enumerated over all 36 rolls, against counts worked out apart from this code.

use super::*;
use crate::board::Shoot;

fn board() -> &'static Board {
    sandbox(&["machine_gun at 01.05"], &["machine_gun at 20.20"], "").referee.board
}

#[test]
fn every_row_of_the_fire_table_gives_its_results_as_often_as_it_should() {
    // The lowest strength; then no effect, morale check, 1 step, 2 steps and so on.
    let expected: [(u32, &[usize]); 20] = [
        (0, &[27, 8, 1]),
        (1, &[25, 8, 3]),
        (2, &[23, 9, 4]),
        (3, &[21, 10, 5]),
        (4, &[19, 11, 6]),
        (5, &[17, 11, 8]),
        (6, &[15, 12, 8, 1]),
        (7, &[12, 13, 10, 1]),
        (9, &[10, 15, 9, 1, 1]),
        (11, &[8, 15, 11, 1, 1]),
        (14, &[6, 13, 13, 2, 2]),
        (17, &[4, 13, 13, 3, 2, 1]),
        (21, &[2, 10, 16, 3, 3, 1, 1]),
        (26, &[0, 9, 17, 4, 3, 1, 1, 1]),
        (33, &[0, 6, 17, 4, 4, 2, 1, 1, 1]),
        (41, &[0, 4, 14, 6, 6, 3, 1, 1, 1]),
        (51, &[0, 3, 14, 6, 5, 3, 2, 1, 1, 1]),
        (65, &[0, 0, 12, 6, 6, 4, 4, 2, 1, 1]),
        (81, &[0, 0, 9, 6, 6, 5, 3, 3, 2, 1, 1]),
        (101, &[0, 0, 0, 8, 7, 6, 5, 4, 3, 2, 1]),
    ];
    let charts = &board().charts;
    for (row, (strength, counts)) in (0..).zip(expected) {
        assert_eq!((charts.row(strength), charts.row(strength.saturating_sub(1))), (row, (row - 1).max(0)));
        let found = (0..counts.len())
            .map(|result| charts.hits(row).iter().filter(|hit| usize::from(hit.0) == result).count());
        assert_eq!(found.collect::<Vec<_>>(), counts, "strength {strength}");
    }
    assert!(charts.hits(-1).iter().all(|hit| !hit.tests_morale()));
    assert_eq!((charts.hits(30), charts.row(999)), (charts.hits(19), 19));
}

#[test]
fn every_column_of_the_morale_table_gives_its_results_as_often_as_it_should() {
    let expected = [
        [27, 7, 1, 1, 0],
        [24, 10, 1, 1, 0],
        [19, 15, 1, 1, 0],
        [15, 17, 2, 2, 0],
        [11, 17, 5, 3, 0],
        [7, 18, 6, 5, 0],
        [4, 17, 8, 6, 1],
        [1, 15, 11, 7, 2],
        [0, 10, 14, 9, 3],
        [0, 5, 15, 11, 5],
        [0, 3, 13, 11, 9],
        [0, 1, 12, 10, 13],
        [0, 0, 9, 10, 17],
    ];
    let charts = &board().charts;
    for (value, counts) in (1..).zip(expected) {
        assert_eq!(
            [0, 1, 2, 3, 4].map(|result| charts
                .reactions(value)
                .iter()
                .filter(|&&r| r as u8 == result)
                .count()),
            counts
        );
    }
    assert_eq!((charts.reactions(-3), charts.reactions(20)), (charts.reactions(1), charts.reactions(13)));
}

#[test]
fn rolled_fire_averages_the_tables_mean_loss() {
    let charts = &board().charts;
    let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
    for (strength, mean) in [(6, 0.28), (21, 1.11), (101, 4.33)] {
        let lost: u32 = (0..100_000)
            .map(|_| u32::from(charts.hits(charts.row(strength))[usize::from(dice.one_of_36())].steps()))
            .sum();
        assert!((f64::from(lost) / 1e5 - mean).abs() < 0.025, "strength {strength}: {lost}");
    }
}

#[test]
fn rule_2_1_the_british_adjust_on_the_us_line_and_night_is_a_row_worse() {
    let counts = |patch, side, range| {
        let table = sandbox(&["machine_gun at 01.05"], &["machine_gun at 20.20"], patch);
        let shoots = table.referee.view(side).shoots(range).to_vec();
        [Shoot::None, Shoot::Scatter, Shoot::Bad, Shoot::Good]
            .map(|result| shoots.iter().filter(|&&shoot| shoot == result).count())
    };
    assert_eq!(counts("", BRITISH, 3), [4, 3, 9, 20]);
    assert_eq!(counts("", GERMAN, 3), [7, 4, 10, 15]);
    assert_eq!(counts(NIGHT, BRITISH, 3), [6, 4, 10, 16]);
    assert_eq!(counts(NIGHT, GERMAN, 13), [16, 7, 8, 5]);
}
