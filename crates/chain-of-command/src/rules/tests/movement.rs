use super::*;

#[test]
fn each_pace_and_going_gives_its_inches() {
    // From so far east, on a 5, a 3 and a 2.
    let cases = [
        (10, Pace::Tactical, 5, 0),
        (10, Pace::Normal, 8, 0),
        (10, Pace::Double, 10, 1),
        (70, Pace::Double, 8, 0),
        (95, Pace::Normal, 6, 0),
        (110, Pace::Normal, 3, 0),
        (123, Pace::Normal, 5, 0),
    ];
    for (east, pace, length, shock) in cases {
        drill("", |referee| {
            referee.stand(A, SQUAD, east, 6);
            assert_eq!(
                (
                    referee.go(A, SQUAD, pace, inches(east, 30), &[5, 3, 2]).1 - 6,
                    referee.team(A, SQUAD).shock
                ),
                (length, shock),
                "{east}"
            );
        });
    }
}

#[test]
fn shock_slows_a_team_and_a_pin_stops_it() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 10, 10);
        referee.shock(A, only(SQUAD), 3);
        assert_eq!(referee.go(A, SQUAD, Pace::Normal, inches(10, 30), &[5, 3]), (10, 15));
        referee.shock(A, only(SQUAD), 9);
        assert!(!referee.view(A).can_move(only(SQUAD)));
    });
}

#[test]
fn men_stop_at_the_river_or_cross_by_the_bridge_and_never_end_among_friends() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 46, 28);
        assert_eq!(referee.go(A, SQUAD, Pace::Normal, inches(46, 60), &[6, 6]), (46, 32));
        assert_eq!(referee.go(A, SQUAD, Pace::Normal, inches(50, 60), &[6, 4]), (50, 38));
        referee.stand(A, OTHER_SQUAD, 50, 28);
        assert_eq!(referee.go(A, OTHER_SQUAD, Pace::Normal, inches(50, 60), &[6, 4]), (50, 34));
        assert_eq!(referee.go(A, OTHER_SQUAD, Pace::Normal, inches(50, 60), &[6, 4]), (50, 44));
    });
}

#[test]
fn wheels_double_on_a_road_and_no_vehicle_enters_a_wood() {
    drill("", |referee| {
        referee.stand(A, CAR, 138, 0);
        referee.stand(A, TANK, 70, 0);
        assert_eq!(referee.go(A, CAR, Pace::Normal, inches(138, 30), &[5, 3]), (138, 16));
        assert_eq!(referee.go(A, TANK, Pace::Double, inches(70, 30), &[6, 6, 6]), (70, 4));
    });
}

#[test]
fn a_boat_is_carried_launched_and_rowed_and_then_is_free_again() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 10, 20);
        referee.leave_boat(inches(10, 23));
        assert_eq!(referee.go(A, SQUAD, Pace::Tactical, inches(10, 40), &[3]), (10, 23));
        assert_eq!(referee.go(A, SQUAD, Pace::Normal, inches(10, 40), &[4, 3]), (10, 28));
        assert!(!referee.view(A).can_launch(only(SQUAD)));
        referee.go(A, SQUAD, Pace::Normal, inches(10, 40), &[6, 6]);
        assert!(referee.view(A).can_launch(only(SQUAD)));
        referee.launch(only(SQUAD));
        referee.cx.dice.movement[A].script(&[5, 4]);
        for (afloat, boats) in [(true, 1), (false, 2)] {
            referee.row(only(SQUAD), 10 * INCH);
            assert_eq!(
                (referee.state.sides[A].afloat.any(), referee.state.boats_in_reserve),
                (afloat, boats)
            );
        }
        assert_eq!(referee.view(A).squads_across(), 1);
    });
}

#[test]
fn three_kills_in_a_volley_sink_a_boat_and_its_men_cannot_fire_back() {
    for (changes, effects, men) in
        [("", [6, 6, 1], 8), ("", [6, 6, 6], 0), ("boats.survivors_lost=false", [6, 6, 6], 7)]
    {
        drill(changes, |referee| {
            referee.stand(A, SQUAD, 10, 32);
            referee.stand(B, MG, 10, 45);
            referee.launch(only(SQUAD));
            assert!(!referee.view(A).can_fire(only(SQUAD), MG, Manner::Standing));
            referee.shoot(B, only(RIFLES), SQUAD, &[&[6, 6, 6, 1, 1, 1], &effects, &[6]]);
            let troops = &referee.state.sides[A];
            assert_eq!(
                (troops.teams[SQUAD].men, troops.afloat.any(), troops.returning.any()),
                (men, men == 8, men == 0)
            );
            assert_eq!(referee.state.counts.boats_sunk, i32::from(men != 8));
        });
    }
}

#[test]
fn one_sees_four_inches_into_a_wood_and_not_through_it() {
    drill("", |referee| {
        let is_clear = |a, b| [referee.board.ground.is_clear(a, b), referee.board.ground.is_clear(b, a)];
        let lines = [
            [inches(50, 15), inches(64, 15)],
            [inches(50, 15), inches(65, 15)],
            [inches(50, 15), inches(85, 15)],
            [inches(62, 15), inches(70, 15)],
            [inches(62, 15), inches(71, 15)],
            [inches(85, 15), inches(110, 15)],
        ];
        assert_eq!(
            lines.map(|[a, b]| is_clear(a, b)),
            [true, false, false, true, false, true].map(|clear| [clear; 2])
        );
    });
}
