//! One battle, against exact enumeration.

use super::{campaign, run};
use crate::board::SURE;

/// The attacker's wins in 36, at leads from -5 to +6.
const WINS: [i64; 12] = [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36];

#[test]
fn the_policies_odds_are_those_of_one_die_against_one() {
    let game = campaign("campaign", "");
    let odds = &game.board().lookups().odds;
    assert_eq!((-5..=6).map(|lead| odds.at(lead).win * 36 / SURE).collect::<Vec<_>>(), WINS);
    // Level: 24 throws are within two, and each side loses five by 3 or 4 and one by 5.
    assert_eq!([odds.at(0).attacker_loss, odds.at(0).defender_loss], [(24 + 5 * 2 + 3) * SURE / 216; 2]);
    let game = campaign("campaign", "combat.dice=2");
    let odds = &game.board().lookups().odds;
    assert_eq!(odds.at(0).win * 1296 / SURE, 575);
}

#[test]
fn win_and_loss_rates_match_enumeration() {
    let cases = [
        ("attacker.units=tiger,infantry defender.units=medium terrain=open", 5 - 3, [2, 1]),
        (
            "attacker.units=infantry,infantry defender.units=tiger,infantry defender.modifier=3 terrain=town",
            4 - 8,
            [2, 2],
        ),
        (
            "attacker.units=air,sp-gun,destroyer defender.units= attacker.modifier=-2 terrain=wood",
            1 + 2 + 1 - 2,
            [1, 0],
        ),
        ("attacker.units=elite defender.units=flak-88,cruiser terrain=heavy-bocage", 3 - 3, [1, 1]),
    ];
    for (changes, lead, units) in cases {
        let summary = run("battle", changes, 40_000, true);
        let margins = || (0..36).map(move |pair| lead + pair / 6 - pair % 6);
        let faces = |margin: i32, lost: bool| match margin.abs() {
            0..=2 => 1,
            3 | 4 => 2 * i32::from(lost),
            _ => 3 * i32::from(lost),
        };
        let wins = summary.outcomes["attacker"];
        let exact = WINS[(lead + 5) as usize] as f64 / 36.0;
        assert!((wins.rate - exact).abs() < wins.high - wins.low, "{changes}: {wins:?}");
        for (side, lost) in summary.steps_lost.values().enumerate() {
            let exact = f64::from(
                units[side] * margins().map(|margin| faces(margin, (margin > 0) == (side == 1))).sum::<i32>(),
            ) / 216.0;
            assert!((lost.mean - exact).abs() <= lost.high - lost.low, "{changes}: {lost:?} against {exact}");
        }
    }
}

#[test]
fn each_class_has_the_printed_value_in_each_terrain() {
    let charts = campaign("campaign", "").compiled.board.charts;
    let row = |class: &crate::board::Class| {
        let value = |at| class.values.at(crate::board::Terrain::new(at));
        let values: String =
            (0..6).map(|at| value(at).map_or("-".to_owned(), |value| value.to_string())).collect();
        format!("{} {values}", class.id)
    };
    assert_eq!(charts.terrains.join(" "), "open hills light-bocage heavy-bocage wood town");
    assert_eq!(
        charts.classes.iter().map(row).collect::<Vec<_>>().join(", "),
        "tiger 433323, panther 433222, medium 322111, sp-gun 222123, elite 132333, infantry 122222, \
         flak-88 222222, artillery 222122, air 321-1-, destroyer 21111-, cruiser 33212-"
    );
}
