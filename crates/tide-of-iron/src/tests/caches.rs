//! What is kept up for speed says what the plain computation does, at every cut of some games.

use super::{HARNESS, SCENARIO, TEMPLATE, loaded};
use crate::board::Board;
use crate::state::State;
use crate::{Units, View};
use sandtable_core::{AnyGame, Progress, Side};
use sandtable_input::Request;

fn assert_lookouts_are_those_in_play(board: &Board, state: &State, side: Side) {
    let view = View::new(board, state, side);
    let ours = view.ours();
    let mut seeing = vec![Units::NONE; state.spots.len()];
    for unit in ours.on_map.of(side) {
        board.terrain.vistas.from(view.at(unit)).iter().for_each(|cell| seeing[cell.index()].add(unit));
    }
    for cell in view.cells() {
        assert_eq!(view.overlooking(side, cell, ours.on_map | ours.aboard), seeing[cell.index()]);
    }
}

fn assert_summaries_are_fresh(board: &Board, state: &State, side: Side) {
    let view = View::new(board, state, side);
    for unit in board.roster.units() {
        assert_eq!(view.traits(unit), view.profile(unit).traits);
        assert_eq!(view.carrier(unit).is_some(), view.army(unit).aboard.has(unit));
    }
    for spot in &state.spots {
        assert_eq!(spot.has(side), spot.units().any(|unit| unit.side() == side));
    }
}

#[test]
fn every_profile_that_a_unit_comes_to_have_has_been_surveyed() {
    for (scenario, uses_all) in [(SCENARIO, true), (TEMPLATE, false)] {
        let loaded = HARNESS.loaded(&Request::new(scenario));
        let survey = loaded.board().survey.get().unwrap();
        assert_eq!(survey.arms.iter().all(Option::is_some), uses_all);
        for playout in 0..10 {
            let mut game = loaded.game(playout);
            while game.advance() == Progress::Playing {
                let mut seen = game.state.now.units.iter().flat_map(|unit| unit.seen);
                assert!(seen.all(|profile| survey.arms[profile.index()].is_some()));
            }
        }
    }
}

#[test]
fn lookouts_traits_and_occupants_are_kept_up() {
    // Only random squads get back into vehicles.
    for changes in ["", "allied:random german:random"] {
        let loaded = loaded(changes);
        assert!(loaded.board().roster.armies[Side::First].counters.len() > 64);
        for playout in 0..2 {
            let mut game = loaded.game(playout);
            while game.advance() == Progress::Playing {
                for side in Side::BOTH {
                    assert_lookouts_are_those_in_play(loaded.board(), &game.state, side);
                    assert_summaries_are_fresh(loaded.board(), &game.state, side);
                }
            }
        }
    }
}
