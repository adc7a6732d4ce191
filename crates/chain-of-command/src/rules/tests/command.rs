use super::*;
use crate::event::Rule;

#[test]
fn sixes_keep_the_phase_and_end_the_turn_at_their_exact_odds() {
    // Force Morale, the dice that it leaves, and the two chances.
    for (morale, dice, keeps, ends) in
        [(35, 5, 0.19624, 0.035494), (4, 4, 0.13194, 0.016204), (3, 3, 0.07407, 0.004630)]
    {
        let trials = 20_000;
        let mut counts = [0; 3];
        drills("", trials, |play| {
            play.state.sides[A].morale = morale;
            counts[0] += u32::from(play.hand(0));
            counts[1] += u32::from(play.state.turn_ends == Some(true));
            counts[2] += play.state.sides[A].credit as u32 % 6;
        });
        assert_odds(counts[0], trials, keeps);
        assert_odds(counts[1], trials, ends);
        assert_odds(counts[2], trials * dice, 1.0 / 6.0);
    }
}

#[test]
fn four_sixes_give_a_whole_die_and_a_random_event() {
    drill("", |play| {
        play.stand(A, SQUAD, 10, 10);
        play.stand(B, MG, 10, 60);
        assert!(play.team(A, SQUAD).sees.any());
        play.dice.command[A].script(&[6, 6, 6, 6, 5, 5]);
        assert!(play.hand(0) && play.state.sides[A].credit == 7);
        assert!(play.state.is_raining && play.team(A, SQUAD).sees.is_empty());
        play.dice.command[A].script(&[2]);
        play.random_event(A);
        assert!(!play.view(A).can_move(only(SQUAD)));
        play.state.phase += 2;
        assert!(play.view(A).can_move(only(SQUAD)));
    });
}

#[test]
fn dice_may_be_added_but_not_split() {
    assert_eq!(
        [1, 2, 3, 4].map(|total| Pips([1, 1, 0, 0]).less(total)),
        [Some(Pips([0, 1, 0, 0])), Some(Pips([1, 0, 0, 0])), Some(Pips([0; 4])), None]
    );
    assert_eq!([1, 2, 3].map(|total| Pips([0, 0, 0, 2]).less(total)), [None; 3]);
    assert_eq!(Pips([4, 0, 0, 0]).less(4), Some(Pips([0; 4])));
}

#[test]
fn a_junior_leader_commands_only_his_own_section_and_a_team_acts_once() {
    drill("", |play| {
        let own = play.stand(B, MG, 10, 60);
        let other = play.stand(B, OTHER_MG, 14, 60);
        let corporal = Actor::Leader(CORPORAL);
        assert!(play.may(B, corporal, own, Action::Look) && !play.may(B, corporal, other, Action::Look));
        let watch = Action::Overwatch(inches(10, 0));
        assert!(play.may(B, corporal, only(MG), watch) && !play.may(B, Actor::Team(MG), only(MG), watch));
        play.obey(B, Order { teams: only(MG), action: Action::Look }, true);
        assert!(
            !play.may(B, corporal, own, Action::Look) && play.may(B, corporal, only(RIFLES), Action::Look)
        );
    });
}

#[test]
fn one_soviet_squad_enters_a_phase_and_one_vehicle_a_turn() {
    drill("", |play| {
        let tank = play.leader_of(A, TANK);
        let car = play.leader_of(A, CAR);
        assert!(!play.may_deploy(A, Actor::Section(SQUAD), Some(0), inches(10, 17)), "beyond 6 inches");
        assert!(!play.may_deploy(A, tank, None, inches(30, 5)), "not on the edge");
        play.enter(A, Actor::Section(SQUAD), Some(0), inches(10, 16));
        play.enter(A, tank, None, inches(30, 0));
        let waiting = |play: &Play| {
            [
                play.may_deploy(A, Actor::Section(OTHER_SQUAD), Some(1), inches(40, 10)),
                play.may_deploy(A, car, None, inches(50, 0)),
            ]
        };
        assert_eq!(waiting(play), [false, false]);
        play.idle_phase(A);
        assert_eq!(waiting(play), [true, false]);
        play.start_turn();
        assert_eq!(waiting(play), [true, true]);
    });
}

#[test]
fn one_german_squad_enters_by_each_point_and_one_vehicle_a_phase() {
    drill("", |play| {
        let panzers = PANZERS.map(|team| play.leader_of(B, team));
        play.enter(B, Actor::Section(MG), Some(0), inches(10, 55));
        play.enter(B, panzers[0], None, inches(30, 72));
        assert!(
            !play.may_deploy(B, Actor::Section(OTHER_MG), Some(0), inches(10, 62))
                && !play.may_deploy(B, panzers[1], None, inches(50, 72))
        );
        assert!(play.may_deploy(B, Actor::Section(OTHER_MG), Some(1), inches(40, 60)));
        play.idle_phase(B);
        assert!(play.may_deploy(B, panzers[1], None, inches(50, 72)));
    });
}

#[test]
fn with_no_senior_leader_behind_a_unit_arrives_on_four_or_more() {
    drill("forces.a.units.officer=0", |play| {
        for (roll, arrives) in [(3, false), (4, true)] {
            play.dice.command[A].script(&[roll]);
            play.enter(A, Actor::Section(SQUAD), Some(0), inches(10, 10));
            assert_eq!(play.state.sides[A].on_table().any(), arrives);
        }
    });
}

#[test]
fn an_enemy_shuts_a_point_from_four_inches_and_takes_it_by_touching_it_as_the_turn_ends() {
    drill("", |play| {
        play.stand(A, SQUAD, 10, 56);
        play.stand(A, OTHER_SQUAD, 40, 59);
        assert!(
            play.view(B).open_points().is_empty()
                && play.may_deploy(B, Actor::Section(MG), None, inches(70, 72))
        );
        play.dice.morale.script(&[4]);
        play.end_turn(true);
        assert_eq!((play.state.sides[B].kept.0, play.morale()), (0b01, [35, 18]));
    });
}

#[test]
fn morale_takes_a_point_away_at_two_and_ends_the_game_at_nothing() {
    drill("sides.b.morale=4", |play| {
        play.dice.morale.script(&[2, 6]);
        play.setback(B, Setback::SeniorKilled);
        assert_eq!((play.morale(), play.state.sides[B].kept.len()), ([35, 2], 1));
        play.state.sides[B].credit = 6;
        play.setback(B, Setback::SeniorRouts);
        assert_eq!((play.morale(), play.state.sides[B].credit), ([35, 2], 0));
        play.setback(B, Setback::SeniorRouts);
        play.setback(A, Setback::SeniorRouts);
        assert_eq!((play.morale(), play.state.beaten), ([35, 0], Some(B)));
    });
}

#[test]
fn each_setback_costs_its_published_mean() {
    drill("", |play| {
        use Setback::*;
        let all = [
            TeamWipedOut,
            TeamBreaks,
            SectionWipedOut,
            SectionBreaks,
            JuniorWounded,
            JuniorKilled,
            JuniorRouts,
            SeniorWounded,
            SeniorKilled,
            SeniorRouts,
            SupportKilled,
            SupportRouts,
            PointLost,
        ];
        let sixths = all.map(|setback| {
            setback.row(&play.board.morale.setbacks).0.0.iter().map(|loss| loss.0).sum::<i32>()
        });
        assert_eq!(sixths, [4, 6, 9, 10, 5, 9, 10, 8, 12, 14, 9, 8, 9]);
    });
}

#[test]
fn a_squad_that_is_taken_off_costs_a_roll_and_is_back_whole_next_turn() {
    drill("", |play| {
        play.stand(A, SQUAD, 10, 10);
        play.lose_men(A, SQUAD, 8, crate::event::Cause::Fire);
        play.dice.morale.script(&[4]);
        play.deed(A, Deed::Recycle(SQUAD), &mut Pips::default());
        assert_eq!(
            (
                play.morale(),
                play.outcome.row.steps_lost,
                play.outcome.rules >> Rule::ChosenRecycling as u8 & 1
            ),
            ([33, 20], [11, 0], 1)
        );
        play.idle_phase(A);
        assert!(!play.may_deploy(A, Actor::Section(SQUAD), Some(0), inches(10, 10)));
        play.start_turn();
        play.enter(A, Actor::Section(SQUAD), Some(0), inches(10, 10));
        assert_eq!(play.team(A, SQUAD).figures, 11);
    });
}
