//! What is kept up in play, and each short cut that the rules take, against the plain computation.

use super::each_position;
use crate::board::{ATTACKER, Aim, DEFENDER, Team};
use crate::digest::Digest;
use crate::event::Manner;
use crate::orders::Pips;
use crate::spec::Cover;
use crate::view::View;
use sandtable_core::Side;

fn digest_of(view: View) -> Digest {
    let ours = view.ours();
    let command = &view.board.command;
    let those = |is_one: &dyn Fn(Team) -> bool| ours.on_table().filter(is_one);
    let follows = |team: Team| {
        let mates = view.mates(team) & ours.on_table();
        mates.iter().any(|mate| mate.0 + 1 == team.0 && ours.at(mate) == ours.at(team))
    };
    let point_reach = command.shut_within.0.max(command.contact.0);
    let is_by =
        |team, aim| matches!(aim, Aim::Point(at) if at.is_within(command.objective_within.0, ours.at(team)));
    Digest {
        shocked: those(&|team| ours.teams[team].shock > 0),
        shaky: those(&|team| 2 * u32::from(ours.teams[team].shock) >= ours.teams[team].figures.into()),
        small: those(&|team| ours.teams[team].men <= 3),
        covered: those(&|team| ours.teams[team].cover != Cover::Open),
        fortified: those(&|team| ours.teams[team].cover == Cover::Hard),
        following: those(&follows),
        in_sight: those(&|team| ours.teams[team].sees.any()),
        across: those(&|team| {
            view.side == ATTACKER && view.board.ground.bank_of(ours.at(team)) == Some(DEFENDER)
        }),
        by_points: those(&|team| {
            view.theirs().points.iter().any(|at| at.is_within(point_reach, ours.at(team)))
        }),
        by_objectives: those(&|team| {
            view.board.objectives.iter().any(|objective| is_by(team, objective.aim))
        }),
    }
}

#[test]
fn the_digest_and_each_teams_sight_are_what_the_table_shows() {
    each_position(|board, state| {
        for view in Side::BOTH.map(|side| View::new(board, state, side)) {
            let ours = view.ours();
            let theirs = view.theirs();
            assert_eq!(ours.digest, digest_of(view));
            for team in ours.on_table() {
                let seen = theirs.on_table().filter(|enemy| view.can_see(ours.at(team), theirs.at(enemy)));
                assert_eq!(ours.teams[team].sees, seen);
            }
        }
    });
}

#[test]
fn teams_can_fire_only_if_their_volley_has_dice() {
    each_position(|board, state| {
        for view in Side::BOTH.map(|side| View::new(board, state, side)) {
            for team in view.on_table() {
                let teams = view.group(team);
                for target in view.targets(team) - view.flipped().army().vehicles {
                    for manner in [Manner::Standing, Manner::Moving] {
                        let bearing = view.bearing(teams, target);
                        let has_dice = bearing.any() && view.volley(bearing, target, manner).dice != [0; 2];
                        assert_eq!(view.can_fire(teams, target, manner), has_dice);
                    }
                }
            }
        }
    });
}

#[test]
fn the_short_ways_to_pay_agree_with_the_long_one() {
    for number in 0..5u32.pow(4) {
        let pips = Pips([1, 5, 25, 125].map(|place| (number / place % 5) as u8));
        for total in 1..=4 {
            assert_eq!(pips.can_make(total), pips.less(total).is_some());
            assert_eq!(pips.less_one(total), pips.less(total).filter(|_| pips.showing(total) > 0));
        }
    }
}
