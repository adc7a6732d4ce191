//! When each nation's fire lands.

use super::*;

fn estimates_take_six_turns_and_corrections_one(changes: &str) {
    drill(changes, |play| {
        let [own, other, _] = FIELD_GUNS;
        assert_eq!(play.delay_on(&[own], 1000, 1500), Some(6));
        assert_eq!(play.delay_on(&[own], 1000, 1100), Some(1), "400 m away");
        assert_eq!(play.delay_on(&[own], 1000, 699), Some(6), "401 m away");
        assert_eq!(play.delay_on(&[own], 1000, 1500), Some(1), "already fired at");
        assert_eq!(play.delay_on(&[other], 1000, 1500), Some(6), "by another battery");
        assert_eq!(play.delay_on(&[own, other], 1000, 1500), None, "each is called by itself");
        assert_eq!(
            play.delay(Call { caller: play.call_on(&[other], ENEMY).caller, ..play.call_on(&[own], ENEMY) }),
            None
        );
        assert_eq!(play.delay_on(&[own], 150, 1400), None, "behind the wood");
    });
}

#[test]
fn german_fire_lands_in_six_turns_and_is_corrected_in_one() {
    estimates_take_six_turns_and_corrections_one("attacker.nation=germany");
}

#[test]
fn japanese_fire_lands_as_german() {
    estimates_take_six_turns_and_corrections_one("attacker.nation=japan");
}

#[test]
fn french_fire_lands_as_german() {
    estimates_take_six_turns_and_corrections_one("attacker.nation=france");
}

#[test]
fn italian_fire_lands_as_german() {
    estimates_take_six_turns_and_corrections_one("attacker.nation=italy");
}

#[test]
fn british_fire_lands_as_german_until_dunkirk_and_then_next_turn_in_open_sheaf() {
    estimates_take_six_turns_and_corrections_one("attacker.nation=uk date=1940-06-04");
    drill("attacker.nation=uk date=1940-06-05", |play| {
        assert_eq!(
            play.delay_on(&[FIELD_GUNS[0], MEDIUM, HEAVY], 150, 1400),
            Some(1),
            "any guns, on a point that is not seen"
        );
        assert_eq!(play.delay(Call { converged: true, ..play.call_on(&[MEDIUM], ENEMY) }), None);
        assert_eq!(play.delay(Call { caller: SQUAD, ..play.call_on(&[MEDIUM], ENEMY) }), None);
    });
    drill("attacker.nation=uk rulings.british_by_echelon=true", |play| {
        assert_eq!(play.delay_on(&[HEAVY], 1000, 1500), Some(6))
    });
}

#[test]
fn american_fire_lands_in_one_three_or_six_turns_by_the_highest_echelon_and_a_platoon_may_call_it() {
    for (batteries, turns) in [(&FIELD_GUNS[..], 1), (&[FIELD_GUNS[0], MEDIUM], 3), (&[MEDIUM, HEAVY], 6)] {
        drill("attacker.nation=us", |play| assert_eq!(play.delay_on(batteries, 1000, 1500), Some(turns)));
    }
    drill("attacker.nation=us", |play| {
        let by_platoon = |play: &Referee, aim| Call { caller: SQUAD, ..play.call_on(&[MEDIUM], aim) };
        assert_eq!(
            play.view(A).accepts(by_platoon(play, Point::new(150, 1400))),
            None,
            "it must see the point"
        );
        assert_eq!(
            play.view(A).accepts(by_platoon(play, ENEMY)),
            Some(Terms { way: Way::Platoon, delay: 3 })
        );
    });
}

#[test]
fn soviet_fire_lands_only_as_plotted_but_for_mortars_and_direct_fire() {
    drill("attacker.nation=soviet", |play| {
        assert!(
            [FIELD_GUNS[0], MEDIUM, HEAVY]
                .iter()
                .all(|&battery| play.delay_on(&[battery], 1000, 1500).is_none())
        );
        let line = Line::new(Batteries::only(MEDIUM), Aim::Point(ENEMY), 3, 2);
        play.plot(A, line);
        assert_eq!([(); 5].map(|()| play.pass()), [0, 0, 16, 16, 0]);
        assert_eq!(play.delay_on(&[MORTARS], 1000, 1500), Some(6));
        assert_eq!(play.delay_on(&[Battery(6)], 1000, 1500), Some(0));
    });
}

#[test]
fn airburst_is_american_from_16_december_1944_and_not_for_mortars() {
    for (nation, date, battery, is_allowed) in [
        ("us", "1944-12-16", MEDIUM, true),
        ("us", "1944-12-15", MEDIUM, false),
        ("us", "1945-01-10", MORTARS, false),
        ("uk", "1945-01-10", MEDIUM, false),
    ] {
        drill(&format!("attacker.nation={nation} date={date}"), |play| {
            assert_eq!(
                play.view(A)
                    .accepts(Call { shell: Shell::Airburst, ..play.call_on(&[battery], ENEMY) })
                    .is_some(),
                is_allowed
            );
        });
    }
}

#[test]
fn a_registered_point_takes_one_turn_until_the_battery_moves() {
    drill("attacker.registered=150,1400,1000,1500", |play| {
        assert_eq!(play.delay_on(&[MEDIUM], 150, 1400), Some(1));
        play.obey(A, Order::Displace(MEDIUM, Band::Long));
        while play.activity(MEDIUM) != Activity::Waiting {
            play.pass();
        }
        assert_eq!(play.delay_on(&[MEDIUM], 1000, 1500), Some(6));
    });
}

#[test]
fn the_switches_stop_fire_walking_and_make_a_spotting_round_cost_a_turn() {
    drill("rulings.corrections_walk=false", |play| {
        assert_eq!(
            [1500, 1200, 900].map(|north| play.delay_on(&[MEDIUM], 1000, north)),
            [Some(6), Some(1), Some(6)]
        );
    });
    drill("rulings.spotting_takes_a_turn=true ground.rally=0", |play| {
        play.obey(A, Order::Call(play.call_on(&[MEDIUM], ENEMY)));
        assert_eq!(([(); 7].map(|()| play.pass()), play.state.camps[B].down.any()), ([0; 7], true));
        assert_eq!(play.pass(), 16);
    });
}

#[test]
fn an_observer_who_moves_needs_two_turns_to_set_up_and_one_who_is_lost_calls_nothing() {
    drill("", |play| {
        let call = play.call_on(&[MEDIUM], ENEMY);
        play.obey(A, Order::Send(call.caller, Point::new(1000, 300)));
        let ready = [(); 4].map(|()| (play.view(A).accepts(call).is_some(), play.pass()).0);
        assert_eq!(ready, [false, false, false, true]);
        play.lose(A, call.caller, 3, crate::event::Cause::Artillery);
        assert_eq!(play.view(A).accepts(call), None);
    });
}

#[test]
fn a_plan_shifts_when_an_objective_falls_and_takes_its_battery_off_a_call() {
    drill("", |play| {
        let line = Line {
            batteries: Batteries::only(MEDIUM),
            aim: Aim::Point(ENEMY),
            turn: 2,
            turns: 9,
            after: None,
            until: Some(0),
            shell: Shell::Smoke,
            converged: false,
        };
        play.plot(A, line);
        play.plot(
            A,
            Line { batteries: Batteries::only(MORTARS), turns: 1, after: Some(0), until: None, ..line },
        );
        play.obey(A, Order::Call(play.call_on(&[MEDIUM], ENEMY)));
        assert_eq!([(); 3].map(|()| play.pass()), [0, 16, 16]);
        play.state.taken[0] = Some(3);
        assert_eq!([(); 5].map(|()| play.pass()), [0, 80, 0, 0, 0]);
    });
}

#[test]
fn intelligence_misses_some_forces_misplaces_the_rest_and_invents_others() {
    let trials = 2000;
    let mut reports = 0;
    let mut near = 0;
    drills("attacker.intelligence.found=25 attacker.intelligence.error=100", trials, |play| {
        reports += play.state.camps[A].reports.len() as u32;
        near +=
            play.state.camps[A].reports.iter().filter(|report| (report.at.x - ENEMY.x).abs() < 100).count()
                as u32;
    });
    assert_odds(reports, trials, 0.25);
    assert_odds(near, reports, 0.6827);
    drill("attacker.intelligence.false_reports=3", |play| assert_eq!(play.state.camps[A].reports.len(), 4));
}

#[test]
fn a_gun_on_the_board_is_taken_down_and_set_up_as_any_other_and_once_it_fires_can_be_seen() {
    drill("attacker.nation=soviet", |play| {
        let call = play.call_on(&[Battery(6)], ENEMY);
        let crews = |play: &Referee| {
            let mut steps = 0;
            play.view(B).sightings(Units::only(SQUAD), |enemy| steps += enemy.steps);
            steps
        };
        assert_eq!((crews(play), play.delay(call), crews(play)), (0, Some(0), 16));
        play.obey(A, Order::Send(call.caller, Point::new(1000, 240)));
        assert_eq!(
            (0..20).position(|_| (play.view(A).accepts(call).is_some(), play.pass()).0),
            Some(2 + 1 + 4)
        );
    });
}

#[test]
fn a_point_that_is_fired_at_blind_is_no_better_known_the_second_time() {
    for (aim, is_known) in [(ENEMY, true), (Point::new(150, 1400), false)] {
        drill("attacker.nation=uk deviation.map=1000", |play| {
            let call = play.call_on(&[MEDIUM], aim);
            play.delay(call);
            play.obey(A, Order::Call(call));
            assert_eq!(play.state.camps[A].missions[0].centre == aim, is_known);
        });
    }
}
