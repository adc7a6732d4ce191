use super::*;
use crate::event::Cause;
use crate::state::Damage;
use crate::view::Onset;

#[test]
fn a_fire_die_kills_and_shocks_at_its_exact_odds() {
    // The target's quality, the range, and in 36ths the kills and shock in the open, a wood and a house.
    let cases = [
        ("green", 15, [(8, 8), (4, 8), (4, 4)]),
        ("regular", 15, [(6, 6), (3, 6), (3, 3)]),
        ("regular", 45, [(4, 4), (2, 4), (2, 2)]),
    ];
    for (quality, range, odds) in cases {
        for (east, (kills, shock)) in [10, 70, 123].into_iter().zip(odds) {
            let trials = 2500;
            let mut counts = [0; 2];
            let north = if east == 123 { 15 } else { 24 };
            drills(&format!("sides.a.quality={quality}"), trials, |referee| {
                referee.muster(A, only(SQUAD), inches(east, north), None);
                referee.stand(B, MG, east, north + range);
                referee.fire(B, only(RIFLES), SQUAD, Manner::Standing);
                counts[0] += referee.cx.outcome.row.steps_lost[A];
                counts[1] += u32::from(referee.team(A, SQUAD).shock);
            });
            assert_odds(counts[0], 6 * trials, f64::from(kills) / 36.0);
            assert_odds(counts[1], 6 * trials, f64::from(shock) / 36.0);
        }
    }
}

#[test]
fn a_squads_dice_follow_its_weapons_range_shock_and_pin() {
    drill("", |referee| {
        let squad = referee.stand(B, MG, 10, 50);
        referee.stand(A, SQUAD, 10, 45);
        referee.stand(A, OTHER_SQUAD, 10, 20);
        let dice = |referee: &Referee, target, manner| referee.view(B).volley(squad, target, manner).dice;
        assert_eq!(
            [SQUAD, OTHER_SQUAD].map(|target| dice(referee, target, Manner::Standing)),
            [[19, 0], [0, 15]]
        );
        assert_eq!(dice(referee, OTHER_SQUAD, Manner::Moving), [0, 7]);
        referee.lose_men(B, MG, 2, Cause::Fire);
        assert_eq!(dice(referee, OTHER_SQUAD, Manner::Standing), [0, 11]);
        referee.shock(B, only(RIFLES), 9);
        assert_eq!(dice(referee, OTHER_SQUAD, Manner::Standing), [0, 3]);
    });
}

#[test]
fn teams_pool_their_shock_are_pinned_past_their_number_and_break_at_twice_it() {
    drill("", |referee| {
        let squad = referee.stand(B, MG, 10, 45);
        referee.shock(B, only(MG), 10);
        assert!(referee.state.sides[B].pinned.is_empty());
        referee.shock(B, only(MG), 1);
        referee.end_turn(TurnEnd::Natural);
        assert_eq!(referee.state.sides[B].pinned, squad);
        referee.rally(B, MG);
        assert_eq!(referee.state.sides[B].pinned, squad, "until the turn ends");
        referee.end_turn(TurnEnd::Natural);
        assert!(referee.state.sides[B].pinned.is_empty());
        referee.cx.dice.movement[B].script(&[3, 4]);
        referee.cx.dice.morale.script(&[3, 1]);
        referee.shock(B, only(RIFLES), 10);
        assert_eq!(
            (referee.state.sides[B].broken, referee.state.sides[B].at(MG), referee.morale()),
            (squad, inches(10, 58), [35, 18])
        );
        referee.end_turn(TurnEnd::Natural);
        assert_eq!((referee.cx.outcome.row.steps_lost, referee.morale()), ([0, 10], [35, 17]));
    });
}

#[test]
fn hits_are_shared_and_a_leader_takes_a_kill_on_a_low_roll() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 10, 30);
        referee.stand(B, MG, 10, 45);
        referee.cx.dice.morale.script(&[6]);
        // Five hits: three on the gun, where the leader takes one of two kills and is lightly wounded, and two on the rifles.
        referee.shoot(A, only(SQUAD), MG, &[&[4; 5], &[3; 10], &[5, 6, 1], &[2, 4], &[3, 4]]);
        assert_eq!(
            [MG, RIFLES].map(|team| (referee.team(B, team).men, referee.team(B, team).shock)),
            [(2, 0), (6, 2)]
        );
        assert_eq!((referee.state.sides[B].leaders[CORPORAL].orders, referee.morale()), (1, [35, 18]));
    });
}

#[test]
fn a_mortar_fires_at_what_a_friend_sees_at_the_worse_odds() {
    drill("", |referee| {
        referee.stand(A, MORTAR, 70, 1);
        referee.stand(B, MG, 70, 50);
        assert!(!referee.view(A).can_fire(only(MORTAR), MG, Manner::Standing));
        referee.stand(A, SQUAD, 70, 28);
        assert_eq!(
            referee.view(A).volley(referee.view(A).bearing(only(MORTAR), MG), MG, Manner::Standing).dice,
            [0, 2]
        );
    });
}

#[test]
fn overwatch_fires_once_a_phase_into_its_arc_and_covering_fire_spoils_the_aim() {
    drill("", |referee| {
        referee.stand(B, MG, 10, 45);
        referee.obey(B, Order { teams: only(RIFLES), action: Action::Overwatch(inches(10, 0)) }, false);
        referee.idle_phase(A);
        referee.stand(A, SQUAD, 40, 25);
        referee.cx.dice.fire[B].script(&[5, 1, 1, 1, 1, 1, 3]);
        referee.go(A, SQUAD, Pace::Normal, inches(0, 25), &[3, 3]);
        assert_eq!(referee.cx.dice.fire[B].unrolled(), 7, "outside the arc");
        referee.give_covering_fire(A, SQUAD, inches(10, 45));
        referee.go(A, SQUAD, Pace::Normal, inches(0, 25), &[3, 3]);
        referee.go(A, SQUAD, Pace::Normal, inches(0, 25), &[3, 3]);
        assert_eq!((referee.cx.dice.fire[B].unrolled(), referee.team(A, SQUAD).shock), (1, 0));
    });
}

#[test]
fn close_combat_dice_are_counted_in_the_charts_order() {
    drill("", |referee| {
        let germans = referee.stand(B, MG, 123, 15);
        let soviets = referee.stand(A, SQUAD, 123, 3);
        let dice = |referee: &Referee, from| {
            referee.view(B).melee_dice(germans, referee.view(B).onset(germans, from, 2))
        };
        // Nine men, two orders, a submachine gun and two movement dice; the machine gun to the front; half as many again for the house.
        assert_eq!([inches(123, 3), inches(123, 30)].map(|from| dice(referee, from)), [28, 11]);
        referee.shock(A, soviets, 5);
        assert_eq!(referee.view(A).melee_dice(soviets, Onset::default()), 10);
    });
}

#[test]
fn a_charge_stops_at_four_inches_and_the_loser_falls_back_by_the_margin() {
    drill("", |referee| {
        referee.stand(B, MG, 10, 54);
        referee.stand(A, SQUAD, 10, 42);
        referee.cx.dice.fire[A].script(&[&[5, 5, 6][..], &[1; 9], &[6]].concat());
        referee.cx.dice.fire[B].script(&[&[5][..], &[1; 18], &[6]].concat());
        assert_eq!(referee.go(A, SQUAD, Pace::Normal, inches(10, 70), &[6, 6]), (10, 50));
        assert_eq!(
            (referee.cx.outcome.row.steps_lost, referee.state.sides[B].at(MG)),
            ([1, 3], inches(10, 63))
        );
        assert_eq!(referee.state.sides[B].shock(only(MG) | only(RIFLES)), 3);
    });
}

#[test]
fn a_gun_hits_a_vehicle_at_its_exact_odds() {
    for (east, north, chance) in [(10, 20, 30.0), (70, 24, 21.0), (123, 15, 10.0)] {
        let trials = 2000;
        let mut hits = 0;
        drills("armour.front=1 armour.saves_on=7", trials, |referee| {
            referee.stand(A, TANK, east, north);
            referee.stand(B, PAK, east, 50);
            referee.fire(B, only(PAK), TANK, Manner::Standing);
            hits += referee.cx.outcome.row.steps_lost[A];
        });
        assert_odds(hits, trials, chance / 36.0);
    }
}

#[test]
fn strikes_depend_on_the_facing_and_a_crew_bails_out_past_its_nerve() {
    drill("", |referee| {
        referee.stand(A, TANK, 10, 50);
        referee.stand(B, PAK, 30, 50);
        // From the side, two strikes and no saves, and then the tracks.
        referee.shoot(B, only(PAK), TANK, &[&[2, 3], &[4, 4, 3, 3], &[4, 4], &[4]]);
        assert_eq!((referee.team(A, TANK).damage, referee.team(A, TANK).shock), (Damage::IMMOBILE, 2));
        referee.cx.dice.morale.script(&[5]);
        referee.shoot(B, only(PAK), TANK, &[&[2, 3], &[4, 4, 3, 3], &[5, 4], &[6]]);
        assert_eq!((referee.state.sides[A].on_table().any(), referee.morale()), (false, [33, 20]));
    });
}
