//! Deviation, beaten zones, effects, smoke and fire, and the ground fight.

use super::*;
use crate::rules::effects::chance_of_hit;
use proptest::prelude::*;

#[test]
fn deviation_is_normal_and_twice_as_long_as_it_is_wide() {
    let chart = "deviation.along.short=60 deviation.along.long=150 attacker.nation=us";
    let ways = [
        ("", Way::Map, 60),
        ("artillery.band=long", Way::Map, 150),
        ("", Way::Platoon, 90),
        ("", Way::Plan, 90),
        ("attacker.surveyed=true", Way::Plan, 60),
        ("artillery.band=long", Way::Correction, 49),
    ];
    for (changes, way, spread) in ways {
        drill(&format!("{chart} {changes}"), |play| {
            let misses: Vec<Point> =
                (0..8000).map(|_| play.deviate(A, Batteries::only(MEDIUM), way, ENEMY) - ENEMY).collect();
            let within = |part: fn(&Point) -> i32, metres: i32| {
                misses.iter().filter(|miss| part(miss).abs() < metres).count() as u32
            };
            assert_odds(within(|miss| miss.y, spread), 8000, 0.6827);
            assert_odds(within(|miss| miss.x, spread / 2 * 2), 8000, 0.9545);
        });
    }
}

#[test]
fn an_observers_estimate_is_out_by_a_share_of_his_distance() {
    let trials = 3000;
    let mut near = 0;
    drills("deviation.estimate_along=150", trials, |play| {
        play.obey(A, Order::Call(play.call_on(&[MEDIUM], Point::new(1000, 1200))));
        near += u32::from(play.state.camps[A].missions[0].centre.is_within(149, Point::new(1000, 1200)));
    });
    assert_odds(near, trials, 0.6827);
}

#[test]
fn a_beaten_zone_lies_across_the_line_of_fire_and_a_rockets_changes_with_range() {
    let size = |changes: &str, battery, converged| {
        let mut size = (0, 0);
        drill(changes, |play| {
            let zone = play.view(A).zone(Batteries::only(battery), ENEMY, converged, ENEMY);
            size = (zone.high.x - zone.low.x, zone.high.y - zone.low.y);
        });
        size
    };
    assert_eq!([false, true].map(|converged| size("", FIELD_GUNS[0], converged)), [(200, 100), (100, 100)]);
    assert_eq!(size("nations.germany.guns.field.from=west", FIELD_GUNS[0], false), (100, 200));
    let rockets = ["short", "long"]
        .map(|band| size(&format!("attacker.nation=soviet artillery.band={band}"), HEAVY, false));
    assert_eq!(rockets, [(200, 400), (400, 250)]);
}

#[test]
fn each_man_and_vehicle_is_hit_at_the_exact_chance() {
    // 32 medium rounds on 200 by 100 m cover 9.6% of it.
    let cases = [
        ("", 1, Shell::HighExplosive, 1.0),
        ("", 3, Shell::HighExplosive, 3.0),
        ("", 1, Shell::Airburst, 2.0),
        ("", 1, Shell::WhitePhosphorus, 0.5),
        ("forces.b.shelter=foxholes", 1, Shell::HighExplosive, 0.1),
        ("forces.b.shelter=foxholes", 1, Shell::Airburst, 0.5),
        ("forces.b.units.squad=0 forces.b.units.truck=1", 1, Shell::HighExplosive, 2.0),
        ("forces.b.units.squad=0 forces.b.units.tank=1", 3, Shell::HighExplosive, 0.15),
    ];
    for (changes, batteries, shell, factor) in cases {
        let mut steps = 0;
        let mut hits = 0;
        drills(&format!("artillery.white_phosphorus=1 ground.breaks_at=0 {changes}"), 3000, |play| {
            steps += u32::from(play.state.camps[B].units[SQUAD].steps);
            play.drop_on(&FIELD_GUNS[..batteries], shell, ENEMY);
            hits += play.cx.outcome.row.steps_lost[B];
            assert_eq!(play.state.camps[B].down, play.state.camps[B].on_board() & Units::only(SQUAD));
        });
        assert_odds(hits, steps, 1.0 - (-0.096_f64 * factor).exp());
    }
}

#[test]
fn light_shells_cannot_harm_a_tank() {
    drills("forces.b.units.squad=0 forces.b.units.tank=1 effects.exposure.tank=1000", 50, |play| {
        play.drop_on(&[MORTARS], Shell::HighExplosive, ENEMY);
        assert_eq!(play.cx.outcome.row.steps_lost, [0, 0]);
    });
}

#[test]
fn a_unit_that_crosses_a_zone_is_caught_standing_and_friends_wait_for_the_lift_but_can_be_hit() {
    let trials = 1000;
    let mut hits = 0;
    let routes = "units.squad.speed=300 forces.b.route=1000,1500,1000,1200 forces.a.route=950,1200,950,1500 ground.breaks_at=0";
    drills(routes, trials, |play| {
        play.drop_on(&FIELD_GUNS[..1], Shell::HighExplosive, Point::new(1000, 1350));
        play.movement_phase();
        hits += play.cx.outcome.row.steps_lost[B];
        assert_eq!([A, B].map(|side| play.state.camps[side].at(SQUAD).y), [1200, 1200]);
    });
    assert_odds(hits, 10 * trials, 1.0 - (-0.288_f64).exp());
    drill("effects.lethality=1000", |play| {
        play.drop_on(&[MORTARS], Shell::HighExplosive, Point::new(1000, 100));
        assert_eq!(play.state.camps[A].counts.friendly_losses, 10);
    });
}

#[test]
fn smoke_drifts_with_the_wind_blocks_sight_and_clears() {
    for (wind, drift, turns) in [("calm", 0, 3), ("light", 50, 2), ("strong", 100, 1)] {
        drill(&format!("wind.strength={wind}"), |play| {
            let zone = play.drop_on(&FIELD_GUNS[..1], Shell::Smoke, Point::new(950, 1300));
            assert_eq!(
                play.state.smoke[0].area,
                Rect { low: zone.low + Point::new(drift, 0), high: zone.high + Point::new(drift, 0) }
            );
            assert_eq!((0..9).position(|_| (play.view(A).sees(SQUAD, ENEMY), play.pass()).0), Some(turns));
            assert_eq!(play.cx.outcome.row.steps_lost, [0, 0]);
        });
    }
}

#[test]
fn phosphorus_makes_a_thin_screen_and_burns_woods_and_half_the_wooden_buildings() {
    let trials = 1000;
    let mut burnt = 0;
    drills("artillery.white_phosphorus=2 forces.b.route=250,1250", trials, |play| {
        play.drop_on(&FIELD_GUNS[..1], Shell::WhitePhosphorus, Point::new(1750, 1025));
        assert_eq!(play.state.smoke[0].area, Rect::around(Point::new(1750, 1025), Point::new(100, 25)));
        burnt += play.state.fires.len() as u32;
        assert_eq!(play.state.camps[B].exposure(SQUAD), Exposure::Woods);
        play.drop_on(&FIELD_GUNS[..1], Shell::WhitePhosphorus, Point::new(330, 1280));
        assert_eq!(
            play.state.fires.last(),
            Some(&Rect::between(Point::new(230, 1230), Point::new(400, 1300)))
        );
        assert_eq!(play.state.camps[B].exposure(SQUAD), Exposure::Prone);
        assert!(play.loaded(A, Batteries::only(FIELD_GUNS[0]), Shell::WhitePhosphorus).is_empty());
    });
    assert_odds(burnt, trials, 0.5);
}

#[test]
fn from_a_hill_one_sees_over_a_wood_and_nobody_sees_over_a_hill() {
    drill("", |play| {
        let is_clear = |north: i32| {
            [(500, north), (north, 500)]
                .map(|(a, b)| play.board.ground.is_clear(Point::new(250, a), Point::new(250, b)))
        };
        assert_eq!(
            [1050, 1100, 1400, 1650, 1800].map(is_clear),
            [true, false, false, true, false].map(|clear| [clear; 2])
        );
    });
}

#[test]
fn direct_fire_hits_and_pins_at_its_odds_and_smoke_stops_it() {
    let trials = 4000;
    let mut hits = 0;
    let mut pins = 0;
    drills("forces.a.route=1000,1200", trials, |play| {
        play.state.camps[A].exposed.add(SQUAD);
        play.fire_phase();
        hits += play.cx.outcome.row.steps_lost[A];
        pins += play.state.camps[A].down.len();
    });
    assert_odds(hits, trials, 0.15);
    assert_odds(pins, trials, 0.375);
    drills("forces.a.route=1000,1200 units.squad.fire=100", 20, |play| {
        play.state.camps[A].exposed.add(SQUAD);
        play.drop_on(&FIELD_GUNS[..1], Shell::Smoke, Point::new(950, 1350));
        play.fire_phase();
        assert!(play.state.camps[A].down.is_empty());
    });
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(500))]
    #[test]
    fn the_chance_of_a_hit_is_one_less_the_exponential(x in prop_oneof![0..2000i64, 0..2_000_000i64]) {
        prop_assert!((f64::from(chance_of_hit(x)) - 65_536.0 * (1.0 - (-x as f64 / 65_536.0).exp())).abs() < 6.0);
    }
}
