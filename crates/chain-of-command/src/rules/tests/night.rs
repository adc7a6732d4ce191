use super::*;
use crate::event::Alarm;

const NIGHT: &str = "night.turns=3 night.surprise=true";

/// Fails unless what is done raises the alarm so many times in 36.
#[track_caller]
fn assert_alarm(in_36: u32, deed: impl Fn(&mut Referee)) {
    let trials = 2000;
    let mut alarms = 0;
    drills(NIGHT, trials, |referee| {
        deed(referee);
        alarms += u32::from(!referee.state.is_asleep);
    });
    assert_odds(alarms, trials, f64::from(in_36) / 36.0);
}

#[test]
fn each_noise_is_heard_at_its_exact_odds() {
    let moves = [
        (SQUAD, Pace::Tactical, 0),
        (SQUAD, Pace::Normal, 0),
        (SQUAD, Pace::Double, 12),
        (CAR, Pace::Normal, 12),
        (CAR, Pace::Double, 24),
        (TANK, Pace::Firing, 36),
    ];
    for (team, pace, in_36) in moves {
        assert_alarm(in_36, |referee| {
            referee.stand(A, team, 10, 5);
            referee.go(A, team, pace, inches(10, 30), &[1, 1, 1]);
        });
    }
    assert_alarm(36, |referee| {
        referee.stand(A, SQUAD, 10, 30);
        referee.stand(B, SENTRY, 10, 44);
        referee.fire(A, only(SQUAD), SENTRY, Manner::Standing);
    });
}

#[test]
fn a_sentry_who_is_killed_is_heard_on_a_one_and_one_who_lives_always() {
    for (die, in_36) in [(5, 6), (1, 36)] {
        assert_alarm(in_36, |referee| {
            referee.stand(A, SQUAD, 10, 41);
            referee.stand(B, SENTRY, 10, 48);
            referee.cx.dice.fire[A].script(&[die; 40]);
            referee.go(A, SQUAD, Pace::Normal, inches(10, 48), &[3, 3]);
        });
    }
}

#[test]
fn a_sentry_who_blunders_into_the_attackers_raises_the_alarm_by_the_same_rule() {
    for (die, in_36) in [(5, 6), (1, 36)] {
        assert_alarm(in_36, |referee| {
            referee.stand(A, SQUAD, 10, 41);
            referee.stand(B, SENTRY, 10, 48);
            referee.state.phasing = B;
            referee.cx.dice.fire[A].script(&[die; 80]);
            referee.go(B, SENTRY, Pace::Normal, inches(10, 41), &[3, 3]);
        });
    }
}

#[test]
fn a_marker_is_rolled_after_the_next_phase_by_what_its_team_did_in_it() {
    type Conduct = fn(&mut Referee);
    let cases: [(Team, Conduct, u32); 8] = [
        (SQUAD, |_| {}, 6),
        (SQUAD, |referee| _ = referee.go(A, SQUAD, Pace::Tactical, inches(0, 32), &[1]), 12),
        (SQUAD, |referee| _ = referee.go(A, SQUAD, Pace::Normal, inches(0, 32), &[1, 1]), 18),
        (CAR, |_| {}, 12),
        // Heard on 2 in 6, or else seen on 4.
        (CAR, |referee| _ = referee.go(A, CAR, Pace::Normal, inches(0, 32), &[1, 1]), 28),
        (SQUAD, |referee| referee.state.sides[A].afloat.add(SQUAD), 6),
        (SQUAD, |referee| referee.launch(only(SQUAD)), 12),
        // One that lands has still only rowed.
        (
            SQUAD,
            |referee| {
                referee.state.sides[A].places.put(SQUAD, inches(10, 39));
                referee.row(only(SQUAD), 10 * INCH);
            },
            12,
        ),
    ];
    for (team, conduct, in_36) in cases {
        assert_alarm(in_36, |referee| {
            referee.stand(A, team, 10, 32);
            referee.stand(B, SENTRY, 10, 47);
            referee.obey(B, Order { teams: only(SENTRY), action: Action::Look }, false);
            referee.roll_markers();
            assert!(referee.state.is_asleep);
            conduct(referee);
            referee.roll_markers();
            referee.roll_markers();
        });
    }
}

#[test]
fn two_markers_are_two_rolls_and_nobody_is_seen_beyond_sixteen_inches() {
    for (north, in_36) in [(48, 11), (49, 0)] {
        assert_alarm(in_36, |referee| {
            referee.stand(A, SQUAD, 10, 32);
            referee.stand(B, SENTRY, 10, north);
            (0..2).for_each(|_| referee.look_out(only(SENTRY)));
            (0..2).for_each(|_| referee.roll_markers());
        });
    }
}

#[test]
fn after_the_dawn_a_marker_raises_the_alarm_with_no_die() {
    drill(NIGHT, |referee| {
        referee.stand(A, SQUAD, 10, 10);
        referee.stand(B, SENTRY, 10, 44);
        referee.dawn();
        referee.cx.dice.night.script(&[]);
        referee.look_out(only(SENTRY));
        (0..2).for_each(|_| referee.roll_markers());
        assert_eq!(referee.state.counts.alarm, Some(Alarm::Sentry));
    });
}

#[test]
fn a_beam_is_24_inches_by_2_and_goes_where_the_die_says() {
    let straight = "searchlights.bearings=90,90,90,180,90,90 searchlights.team_spread=0";
    for (at, roll, is_caught) in
        [((21, 20), 4, true), ((22, 20), 4, false), ((20, 19), 4, false), ((20, 20), 3, false)]
    {
        drill(&format!("{NIGHT} {straight}"), |referee| {
            referee.stand(A, SQUAD, at.0, at.1);
            referee.stand(B, SENTRY, 22, 44);
            assert!(referee.may(B, Actor::Team(SENTRY), only(SENTRY), Action::Searchlight(0)));
            referee.cx.dice.night.script(&[roll, 1]);
            referee.sweep(0);
            (0..2).for_each(|_| referee.roll_markers());
            assert_eq!(referee.state.counts.alarm, is_caught.then_some(Alarm::Searchlight));
            assert_eq!(referee.state.counts.alarm_phase, is_caught.then_some(1));
        });
    }
}

#[test]
fn the_defender_neither_deploys_nor_fires_until_the_alarm() {
    drill(NIGHT, |referee| {
        referee.stand(A, TANK, 20, 30);
        referee.stand(A, SQUAD, 10, 30);
        referee.stand(B, SENTRY, 10, 44);
        let is_awake = |referee: &Referee| {
            [
                referee.may_deploy(B, Actor::Section(MG), Some(0), inches(10, 60)),
                referee.view(B).can_fire(only(SENTRY), SQUAD, Manner::Standing),
            ]
        };
        assert_eq!(is_awake(referee), [false; 2]);
        referee.go(A, TANK, Pace::Firing, inches(20, 0), &[1]);
        assert_eq!(is_awake(referee), [true; 2]);
    });
}

#[test]
fn light_comes_after_three_natural_turns() {
    drill(NIGHT, |referee| {
        referee.stand(A, SQUAD, 10, 10);
        referee.stand(B, SENTRY, 10, 44);
        let seen = [TurnEnd::Natural, TurnEnd::Bought, TurnEnd::Natural, TurnEnd::Natural].map(|cause| {
            referee.end_turn(cause);
            referee.team(B, SENTRY).sees.any()
        });
        assert_eq!(seen, [false, false, false, true]);
    });
}
