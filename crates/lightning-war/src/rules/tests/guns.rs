//! The Artillery Types Table, a battery's states, and counterbattery fire.

use super::*;
use crate::tests::HARNESS;

/// The least range, the long range, and the nations: A for American, B British, G German, S Soviet, I Italian, J Japanese and F French.
const TABLE: [(&str, &str, i32, i32, &str); 22] = [
    ("gun", "light", 0, 15_000, "ABGSIJF"),
    ("gun", "medium", 0, 20_000, "ABGSIJF"),
    ("gun", "heavy", 0, 20_000, "ABGSIJF"),
    ("gun", "very_heavy", 0, 30_000, "ABGSF"),
    ("howitzer", "light", 0, 8000, "ASI"),
    ("howitzer", "medium", 0, 10_000, "AGSF"),
    ("howitzer", "heavy", 0, 12_000, "ABGSIJF"),
    ("howitzer", "very_heavy", 0, 20_000, "ABGSIJF"),
    ("mountain_gun", "light", 0, 5000, "ABGSIJF"),
    ("mountain_gun", "medium", 0, 8000, "BGF"),
    ("mountain_gun", "heavy", 0, 12_000, "G"),
    ("mountain_howitzer", "light", 0, 8000, "AGSI"),
    ("mountain_howitzer", "medium", 0, 8000, "GS"),
    ("infantry_gun", "very_light", 0, 5000, "AJF"),
    ("infantry_gun", "light", 0, 10_000, "AGSJ"),
    ("infantry_gun", "heavy", 0, 5000, "AG"),
    ("mortar", "very_light", 100, 800, "ABGSIJF"),
    ("mortar", "light", 400, 2400, "ABGSIJF"),
    ("mortar", "medium", 600, 6000, "AGS"),
    ("mortar", "heavy", 200, 2000, "ASJF"),
    ("rocket", "medium", 200, 5000, "AGS"),
    ("rocket", "heavy", 500, 8000, "AGS"),
];

fn only_gun(kind: &str, calibre: &str) -> String {
    format!("attacker.guns.g.type={kind} attacker.guns.g.calibre={calibre} attacker.guns.g.ammunition=9")
}

#[test]
fn each_of_the_22_rows_has_its_ranges_and_is_refused_to_the_nations_that_lack_it() {
    for (kind, calibre, least, long, owners) in TABLE {
        for (letter, nation) in
            "ABGSIJF".chars().zip(["us", "uk", "germany", "soviet", "italy", "japan", "france"])
        {
            match load(&format!("attacker.nation={nation} {}", only_gun(kind, calibre))) {
                Ok(loaded) => assert_eq!(
                    (loaded.board().armies[A].guns.batteries[0].ranges, owners.contains(letter)),
                    ([least, long / 4, long / 2, long], true)
                ),
                Err(error) => assert!(
                    !owners.contains(letter)
                        && error.to_string().contains("the Artillery Types Table gives it only to"),
                    "{error}"
                ),
            }
        }
    }
    let spec: crate::spec::Spec =
        sandtable_input::Inputs::body(&HARNESS.inputs_of(FIELD, "").scenario).read().unwrap();
    assert_eq!(spec.types.values().map(|rows| rows.len()).sum::<usize>(), TABLE.len());
}

#[test]
fn a_distance_gives_one_band_for_the_whole_board_and_a_mortar_measures() {
    for (distance, band) in [(2500, Band::Short), (2501, Band::Medium), (10_000, Band::Long)] {
        drill(&format!("{} attacker.guns.g.distance={distance}", only_gun("howitzer", "medium")), |play| {
            assert_eq!(
                [0, 2000].map(|north| play.view(A).band(Battery(0), Point::new(0, north))),
                [Some(band); 2]
            );
        });
    }
    drill("nations.germany.guns.mortars.distance=300", |play| {
        let bands = [(1000, 99), (1000, 300), (1000, 900), (1000, 2000), (0, 2000)]
            .map(|(x, y)| play.view(A).band(MORTARS, Point::new(x, y)));
        assert_eq!(bands, [None, Some(Band::Short), Some(Band::Medium), Some(Band::Long), None]);
    });
}

#[test]
fn a_battery_arrives_sets_up_fires_takes_down_and_moves_in_its_turns() {
    use Activity::*;
    // A medium gun, towed and self-propelled: the turns of its set-up and take-down.
    for (self_propelled, set_up, take_down) in [(false, 6, 3), (true, 3, 0)] {
        drill(
            &format!(
                "attacker.nation=us {} attacker.guns.g.arrives=3 attacker.guns.g.self_propelled={self_propelled}",
                only_gun("gun", "medium")
            ),
            |play| {
                let battery = Battery(0);
                let mut seen = Vec::new();
                let mut watch = |play: &mut Referee| {
                    while play.activity(battery) != Waiting {
                        seen.push(play.activity(battery));
                        play.pass();
                    }
                };
                watch(play);
                play.obey(A, Order::Call(Call { turns: 2, ..play.call_on(&[battery], ENEMY) }));
                watch(play);
                play.obey(A, Order::Displace(battery, Band::Long));
                watch(play);
                let stages = [
                    (InTransit, 2),
                    (SettingUp, set_up),
                    (Computing, 2),
                    (FiringOnCall, 1),
                    (TakingDown, take_down),
                    (InTransit, 3),
                    (SettingUp, set_up),
                ];
                assert_eq!(seen, stages.map(|(activity, turns)| vec![activity; turns]).concat());
                assert_eq!(play.view(A).band(battery, ENEMY), Some(Band::Long));
            },
        );
    }
}

#[test]
fn fire_stops_with_the_ammunition_and_rockets_must_reload() {
    drill("attacker.nation=us", |play| {
        play.obey(A, Order::Call(Call { turns: 20, ..play.call_on(&[MORTARS], ENEMY) }));
        assert_eq!((0..10).map(|_| play.pass()).sum::<i32>(), 6 * 80);
        assert_eq!(play.delay_on(&[MORTARS], 1000, 1500), None);
    });
    drill(&format!("attacker.nation=us {}", only_gun("rocket", "medium")), |play| {
        assert_eq!(play.delay_on(&[Battery(0)], 1000, 1500), Some(1));
        assert_eq!(
            [(); 5].map(|()| (play.view(A).ready().any(), play.pass()).0),
            [false, false, false, false, true]
        );
    });
}

#[test]
fn counterbattery_fire_moves_a_battery_at_its_exact_odds() {
    // The defender's three howitzer batteries answer what they can reach, which from short range is 6,750 m beyond the board.
    for (kind, distance, chance) in [
        ("howitzer", 2500, 0.06),
        ("howitzer", 5000, 0.04),
        ("howitzer", 6750, 0.02),
        ("howitzer", 6751, 0.0),
        ("rocket", 1250, 0.12_f64),
    ] {
        let trials = 2500;
        let mut moved = 0;
        drills(
            &format!(
                "counterbattery.allowed=true attacker.nation=us {} attacker.guns.g.distance={distance}",
                only_gun(kind, "medium")
            ),
            trials,
            |play| {
                play.delay_on(&[Battery(0)], 500, 700);
                moved += u32::from(play.activity(Battery(0)) == Activity::TakingDown);
                assert_eq!(
                    play.state.camps[B].batteries[FIELD_GUNS[0]].ammunition,
                    if chance > 0.0 { 7 } else { 8 }
                );
            },
        );
        assert_odds(moved, trials, 1.0 - (1.0 - chance).powi(3));
    }
}

#[test]
fn soviet_guns_answer_only_when_their_plan_says_so() {
    drill("counterbattery.allowed=true attacker.nation=us defender.nation=soviet", |play| {
        let batteries = Batteries::only(FIELD_GUNS[0]);
        play.plot(B, Line::new(batteries, Aim::Counterbattery, 3, 9));
        let rounds = [FIELD_GUNS[0], FIELD_GUNS[1]]
            .map(|battery| (play.delay_on(&[battery], 500, 700), play.state.camps[B].counts.rounds).1);
        assert_eq!(rounds, [0, 32]);
    });
}
