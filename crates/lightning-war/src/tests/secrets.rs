//! What is drawn again for a side that cannot know it, and what a game's state holds.

use super::{PREPARED, SUPPORT, loaded};
use crate::board::{ATTACKER, Board, DEFENDER};
use crate::state::{Camp, State};
use crate::view::View;
use crate::{LightningWar, Point};
use sandtable_core::{AnyGame, Game, PlayoutKey, Progress, Side, Tally};
use std::collections::BTreeSet;

/// All that a side's view can tell, as text.
pub fn known(board: &Board, state: &State, side: Side) -> String {
    let view = View::new(board, state, side);
    let mut sightings = Vec::new();
    for eyes in view.units().iter().map(crate::Units::only).chain([view.units()]) {
        view.sightings(eyes, |enemy| sightings.push(enemy));
    }
    let taken: Vec<_> = (0..view.objectives().len()).map(|objective| view.is_taken(objective)).collect();
    let units: Vec<_> = view.units().iter().map(|unit| view.unit(unit)).collect();
    let batteries: Vec<_> = view.batteries().iter().map(|battery| view.battery(battery)).collect();
    let bands: Vec<_> =
        view.batteries().iter().map(|battery| view.band(battery, view.table().centre())).collect();
    let plan: Vec<_> = view.plan().collect();
    let calls: Vec<_> = view.calls().collect();
    let ranged: Vec<_> = view.ranged_points().collect();
    let screens: Vec<_> = view.screens().collect();
    format!(
        "{} {:?} {:?} {:?} {taken:?} {sightings:?} {units:?} {batteries:?} {bands:?} {plan:?} {calls:?} {ranged:?} {screens:?}",
        view.turn(),
        view.reports(),
        view.ready(),
        view.callers()
    )
}

fn resampled<'a>(game: &Game<'a, LightningWar>, side: Side, seed: u64) -> Game<'a, LightningWar> {
    let mut copy = game.clone();
    copy.resample(side, &mut PlayoutKey::new(seed, 0).dice(0, 0));
    copy
}

#[test]
fn nothing_is_left_of_what_the_enemy_chose_in_the_set_up() {
    let set_up = |policy: &str| {
        // Where each unit stands is no secret, so here all of a force stand together.
        let loaded = loaded(PREPARED, &format!("ground.spacing=0 defender.may_plan=true defender:{policy}"));
        let mut game = loaded.game(0);
        game.advance();
        [&game, &resampled(&game, ATTACKER, 1)].map(|game| format!("{:?}", game.state))
    };
    let [by_best, by_random] = ["best", "random"].map(set_up);
    assert!(by_best[0] != by_random[0]);
    assert!(by_best[1] == by_random[1]);
}

#[test]
fn each_secret_varies_from_draw_to_draw() {
    let loaded = loaded(PREPARED, "attacker.nation=germany");
    let mut game = loaded.game(0);
    while game.state.camps[DEFENDER].missions.iter().all(|mission| mission.has_begun) {
        assert_eq!(game.advance(), Progress::Playing);
    }
    let states: Vec<State> = (0..8).map(|seed| resampled(&game, DEFENDER, seed).state).collect();
    let varies = |side: Side, read: &dyn Fn(&Camp) -> String| {
        states.iter().map(|state| read(&state.camps[side])).collect::<BTreeSet<_>>().len() > 1
    };
    let attackers = &loaded.board().armies[ATTACKER];
    assert!(varies(DEFENDER, &|camp| format!("{:?}", camp.missions.last().unwrap().centre)));
    assert!(varies(ATTACKER, &|camp| format!("{:?}", camp.reports)));
    assert!(varies(ATTACKER, &|camp| format!("{:?}", camp.batteries.last().unwrap().band)));
    assert!(varies(ATTACKER, &|camp| format!("{:?}", camp.at(attackers.troops.observers.lead()))));
    assert!(varies(ATTACKER, &|camp| format!("{:?}", camp.plan[4].line.aim)), "a line on a force");
    assert!(varies(ATTACKER, &|camp| format!("{:?}", &camp.plan[attackers.plan.len()..])));
    assert!(varies(ATTACKER, &|camp| format!("{:?}", camp.called())));
}

#[test]
fn a_game_that_is_drawn_again_at_every_cut_plays_to_an_outcome_that_can_be_tallied() {
    let cases = [
        "attacker.nation=soviet defender.nation=uk white-phosphorus",
        "attacker.nation=germany defender.nation=soviet rulings.spotting_takes_a_turn=true",
        "attacker:random defender:random attacker.posts_ready=false",
    ];
    for changes in cases {
        let loaded = loaded(PREPARED, changes);
        let mut tally = Tally::new(loaded.layout());
        for (playout, side) in (0..6).zip(Side::BOTH.into_iter().cycle()) {
            let mut game = loaded.game(playout);
            let mut dice = PlayoutKey::new(2, playout).dice(0, 0);
            while game.advance() == Progress::Playing {
                let before = known(loaded.board(), &game.state, side);
                game.resample(side, &mut dice);
                assert!(known(loaded.board(), &game.state, side) == before, "{changes}");
            }
            assert_eq!(game.outcome().refused, [0, 0], "{changes}");
            tally.add(loaded.layout(), playout, game.outcome()).unwrap();
        }
    }
}

#[test]
fn a_view_tells_of_its_own_units_and_batteries() {
    let loaded = loaded(SUPPORT, "");
    let mut game = loaded.game(0);
    for _ in 0..3 {
        game.advance();
    }
    let view = View::new(loaded.board(), &game.state, ATTACKER);
    let squad = view.unit(view.units().lead());
    assert_eq!(squad.name, "A1 squad 1");
    assert_eq!(squad.at - squad.step, Point::new(380, 300));
    assert_eq!(squad.route, [Point::new(420, 1110)]);
    let assets: Vec<_> = view.batteries().iter().map(|battery| view.battery(battery).asset).collect();
    assert_eq!(assets, ["mortars", "field", "field", "field", "medium", "heavy"]);
    assert_eq!([view.observers().len(), view.crews().len()], [3, 0]);
}

#[test]
fn the_state_is_sized_to_the_scenario() {
    fn room<T>(list: &Vec<T>) -> usize {
        list.capacity() * size_of::<T>()
    }
    let loaded = loaded(SUPPORT, "");
    let state = loaded.game(0).state;
    let of_camp = |camp: &Camp| {
        let papers = room(&camp.missions) + room(&camp.plan) + room(&camp.registered) + room(&camp.reports);
        room(&camp.batteries) + camp.courses.heap_bytes() + papers
    };
    let heap = state.camps.iter().map(of_camp).sum::<usize>()
        + room(&state.barrages)
        + room(&state.smoke)
        + room(&state.fires);
    assert!(size_of::<State>() + heap < 8000, "{} and {heap}", size_of::<State>());
}
