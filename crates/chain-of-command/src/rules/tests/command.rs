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
        drills("", trials, |referee| {
            referee.state.sides[A].morale = morale;
            counts[0] += u32::from(referee.hand(0));
            counts[1] += u32::from(referee.state.turn_ends == Some(TurnEnd::Natural));
            counts[2] += referee.state.sides[A].credit as u32 % 6;
        });
        assert_odds(counts[0], trials, keeps);
        assert_odds(counts[1], trials, ends);
        assert_odds(counts[2], trials * dice, 1.0 / 6.0);
    }
}

#[test]
fn four_sixes_give_a_whole_die_and_a_random_event() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 10, 10);
        referee.stand(B, MG, 10, 60);
        assert!(referee.team(A, SQUAD).sees.any());
        referee.cx.dice.command[A].script(&[6, 6, 6, 6, 5, 5]);
        assert!(referee.hand(0) && referee.state.sides[A].credit == 7);
        assert!(referee.state.is_raining && referee.team(A, SQUAD).sees.is_empty());
        referee.cx.dice.command[A].script(&[2]);
        referee.random_event(A);
        assert!(!referee.view(A).can_move(only(SQUAD)));
        referee.state.phase += 2;
        assert!(referee.view(A).can_move(only(SQUAD)));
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
    drill("", |referee| {
        let own = referee.stand(B, MG, 10, 60);
        let other = referee.stand(B, OTHER_MG, 14, 60);
        let corporal = Actor::Leader(CORPORAL);
        assert!(
            referee.may(B, corporal, own, Action::Look) && !referee.may(B, corporal, other, Action::Look)
        );
        let watch = Action::Overwatch(inches(10, 0));
        assert!(
            referee.may(B, corporal, only(MG), watch) && !referee.may(B, Actor::Team(MG), only(MG), watch)
        );
        referee.obey(B, Order { teams: only(MG), action: Action::Look }, true);
        assert!(
            !referee.may(B, corporal, own, Action::Look)
                && referee.may(B, corporal, only(RIFLES), Action::Look)
        );
    });
}

#[test]
fn one_soviet_squad_enters_a_phase_and_one_vehicle_a_turn() {
    drill("", |referee| {
        let tank = referee.leader_of(A, TANK);
        let car = referee.leader_of(A, CAR);
        assert!(!referee.may_deploy(A, Actor::Section(SQUAD), Some(0), inches(10, 17)), "beyond 6 inches");
        assert!(!referee.may_deploy(A, tank, None, inches(30, 5)), "not on the edge");
        referee.enter(A, Actor::Section(SQUAD), Some(0), inches(10, 16));
        referee.enter(A, tank, None, inches(30, 0));
        let waiting = |referee: &Referee| {
            [
                referee.may_deploy(A, Actor::Section(OTHER_SQUAD), Some(1), inches(40, 10)),
                referee.may_deploy(A, car, None, inches(50, 0)),
            ]
        };
        assert_eq!(waiting(referee), [false, false]);
        referee.idle_phase(A);
        assert_eq!(waiting(referee), [true, false]);
        referee.start_turn();
        assert_eq!(waiting(referee), [true, true]);
    });
}

#[test]
fn one_german_squad_enters_by_each_point_and_one_vehicle_a_phase() {
    drill("", |referee| {
        let panzers = PANZERS.map(|team| referee.leader_of(B, team));
        referee.enter(B, Actor::Section(MG), Some(0), inches(10, 55));
        referee.enter(B, panzers[0], None, inches(30, 72));
        assert!(
            !referee.may_deploy(B, Actor::Section(OTHER_MG), Some(0), inches(10, 62))
                && !referee.may_deploy(B, panzers[1], None, inches(50, 72))
        );
        assert!(referee.may_deploy(B, Actor::Section(OTHER_MG), Some(1), inches(40, 60)));
        referee.idle_phase(B);
        assert!(referee.may_deploy(B, panzers[1], None, inches(50, 72)));
    });
}

#[test]
fn with_no_senior_leader_behind_a_unit_arrives_on_four_or_more() {
    drill("forces.a.units.officer=0", |referee| {
        for (roll, arrives) in [(3, false), (4, true)] {
            referee.cx.dice.command[A].script(&[roll]);
            referee.enter(A, Actor::Section(SQUAD), Some(0), inches(10, 10));
            assert_eq!(referee.state.sides[A].on_table().any(), arrives);
        }
    });
}

#[test]
fn an_enemy_shuts_a_point_from_four_inches_and_takes_it_by_touching_it_as_the_turn_ends() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 10, 56);
        referee.stand(A, OTHER_SQUAD, 40, 59);
        assert!(
            referee.view(B).open_points().is_empty()
                && referee.may_deploy(B, Actor::Section(MG), None, inches(70, 72))
        );
        referee.cx.dice.morale.script(&[4]);
        referee.end_turn(TurnEnd::Natural);
        assert_eq!((referee.state.sides[B].kept.0, referee.morale()), (0b01, [35, 18]));
    });
}

#[test]
fn morale_takes_a_point_away_at_two_and_ends_the_game_at_nothing() {
    drill("sides.b.morale=4", |referee| {
        referee.cx.dice.morale.script(&[2, 6]);
        referee.setback(B, Setback::SeniorKilled);
        assert_eq!((referee.morale(), referee.state.sides[B].kept.len()), ([35, 2], 1));
        referee.state.sides[B].credit = 6;
        referee.setback(B, Setback::SeniorRouts);
        assert_eq!((referee.morale(), referee.state.sides[B].credit), ([35, 2], 0));
        referee.setback(B, Setback::SeniorRouts);
        referee.setback(A, Setback::SeniorRouts);
        assert_eq!((referee.morale(), referee.state.beaten), ([35, 0], Some(B)));
    });
}

#[test]
fn each_setback_costs_its_published_mean() {
    drill("", |referee| {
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
            setback.losses(&referee.board.morale.setbacks).0.iter().map(|loss| loss.0).sum::<i32>()
        });
        assert_eq!(sixths, [4, 6, 9, 10, 5, 9, 10, 8, 12, 14, 9, 8, 9]);
    });
}

#[test]
fn a_squad_that_is_taken_off_costs_a_roll_and_is_back_whole_next_turn() {
    drill("", |referee| {
        referee.stand(A, SQUAD, 10, 10);
        referee.lose_men(A, SQUAD, 8, crate::event::Cause::Fire);
        referee.cx.dice.morale.script(&[4]);
        referee.deed(A, Deed::Recycle(SQUAD), &mut Pips::default());
        assert_eq!(
            (
                referee.morale(),
                referee.cx.outcome.row.steps_lost,
                referee.cx.outcome.rules >> Rule::ChosenRecycling as u8 & 1
            ),
            ([33, 20], [11, 0], 1)
        );
        referee.idle_phase(A);
        assert!(!referee.may_deploy(A, Actor::Section(SQUAD), Some(0), inches(10, 10)));
        referee.start_turn();
        referee.enter(A, Actor::Section(SQUAD), Some(0), inches(10, 10));
        assert_eq!(referee.team(A, SQUAD).figures, 11);
    });
}

/// Moves his first jump-off point back, and interrupts to fire, for as long as he is asked.
#[derive(Clone)]
struct Spendthrift;

impl Policy for Spendthrift {
    fn deed(&mut self, view: View, _: usize, _: Pips, _: &mut Dice) -> Option<Deed> {
        view.has_dice(1).then_some(Deed::MovePoint { point: 0, to: inches(10, 0) })
    }

    fn react(&mut self, _: View, provocation: Provocation, _: &mut Dice) -> Option<Reaction> {
        Some(Reaction::Interrupt(Order { teams: only(RIFLES), action: Action::Fire(provocation.enemy) }))
    }
}

#[test]
fn a_hand_may_do_as_many_deeds_as_it_can_pay_for() {
    drill("", |referee| {
        referee.cx.replace_policy(A, Box::new(Spendthrift));
        referee.state.sides[A].credit = 6 * 100;
        referee.cx.dice.command[A].script(&[1; 5]);
        referee.hand(0);
        assert_eq!(referee.state.sides[A].credit, 0);
        assert_eq!(referee.cx.outcome.refused, [0, 0]);
    });
}

#[test]
fn a_second_chain_of_command_die_against_one_enemy_is_refused_and_counted() {
    drill("", |referee| {
        referee.cx.replace_policy(B, Box::new(Spendthrift));
        referee.stand(A, SQUAD, 10, 25);
        referee.stand(B, MG, 10, 45);
        referee.obey(B, Order { teams: only(MG), action: Action::Overwatch(inches(10, 0)) }, false);
        referee.idle_phase(A);
        referee.state.sides[B].credit = 12;
        referee.cx.dice.fire[B].script(&[1; 6]);
        referee.provoke(A, SQUAD);
        assert_eq!(referee.state.sides[B].credit, 6);
        assert_eq!(referee.cx.outcome.refused, [0, 1]);
    });
}
