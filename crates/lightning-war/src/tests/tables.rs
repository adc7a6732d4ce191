//! Each index and table against the plain computation that it spares.

use super::{SUPPORT, at_each_turn, loaded, run};
use crate::board::{Board, Footing, Station, Stride};
use crate::spec::Exposure;
use crate::view::Watch;
use crate::{Point, Rect};
use sandtable_core::{AnyGame, Dice, PlayoutKey, Progress, Side};

fn dice() -> Dice {
    PlayoutKey::new(1, 0).dice(0, 0)
}

fn is_plainly_clear(board: &Board, a: Point, b: Point) -> bool {
    let table = &board.ground.table;
    let mut pieces =
        (0..table.kinds.len()).map(|piece| (table.layers.rect(piece), board.ground.terrain(Some(piece))));
    let is_end = |rect: Rect| rect.holds(a) || rect.holds(b);
    let is_high = pieces.clone().any(|(rect, kind)| kind.is_hill && is_end(rect));
    pieces.all(|(rect, kind)| match kind.sight_depth {
        _ if !rect.meets(a, b) => true,
        _ if kind.is_hill => is_end(rect),
        Some(depth) => is_high && !is_end(rect) || rect.shows_through(depth.0, a, b),
        None => true,
    })
}

#[test]
fn the_atlas_finds_the_terrain_and_the_lines_that_a_look_at_every_piece_does() {
    let overlapping = "table.features.farm.area=300,100,1300,1120 table.features.ridge.area=0,1200,1800,1800";
    for changes in ["", overlapping] {
        let loaded = loaded(SUPPORT, changes);
        let board = loaded.board();
        let dice = &mut dice();
        // Every edge is at a multiple of ten, so many of these are on one or next to it.
        let mut point = || {
            let mut coordinate = || 10 * dice.below(181) as i32 + dice.below(3) as i32 - 1;
            Point::new(coordinate(), coordinate()).kept_on(board.ground.table.size)
        };
        for _ in 0..50_000 {
            let [a, far] = [point(), point()];
            let top = board.ground.terrain(board.ground.table.layers.at(a));
            assert!(std::ptr::eq(board.ground.terrain_at(a), top));
            for b in [far, a.towards(far, 150), Point::new(a.x, far.y), Point::new(far.x, a.y)] {
                assert_eq!(board.ground.is_clear(a, b), is_plainly_clear(board, a, b), "{a:?} {b:?}");
            }
        }
    }
}

#[test]
fn a_listed_stride_is_the_one_that_its_unit_would_work_out() {
    let mut listed = 0;
    at_each_turn(
        || (),
        |(), view, _| {
            let board = view.board();
            let army = view.army();
            for force in &army.troops.forces {
                for unit in force.units & view.units() {
                    let state = view.ours().units[unit];
                    let Some(stride) = army.stations.stride(state.station) else { continue };
                    let info = &army.troops.units[unit];
                    let at = view.ours().at(unit);
                    let offset = board.offset(view.side(), force, state.place);
                    let goal = board.in_line(offset, force.route[usize::from(state.leg)]);
                    let plain =
                        Stride::new(board, info, at, at.towards(goal, info.reach(state.slowed)), Some(goal));
                    assert_eq!(
                        Stride { to: Footing { station: Station::NONE, ..stride.to }, ..*stride },
                        plain
                    );
                    listed += 1;
                }
            }
        },
    );
    assert!(listed > 1000);
}

#[test]
fn marches_that_are_too_long_to_list_are_made_all_the_same() {
    let summary = run(SUPPORT, "no-airburst turns=120 units.squad.speed=12 attacker.ammunition=1000", 10);
    assert!(summary.vp.max > 0);
}

#[test]
fn a_unit_sees_another_just_if_it_sees_its_point() {
    let loaded = loaded(SUPPORT, "white-phosphorus");
    let board = loaded.board();
    for playout in 0..10 {
        let mut game = loaded.game(playout);
        while game.advance() == Progress::Playing {
            let state = &game.state;
            for side in Side::BOTH {
                let [ours, theirs] = [side, side.enemy()].map(|side| &state.camps[side]);
                for unit in ours.on_board() {
                    let by_points = theirs
                        .on_board()
                        .filter(|enemy| state.can_see(board, ours.at(unit), theirs.at(enemy)));
                    assert_eq!(
                        theirs.on_board().filter(|enemy| state.sees_unit(board, side, unit, enemy)),
                        by_points
                    );
                }
            }
        }
    }
}

#[test]
fn a_watch_reports_what_a_fresh_look_does() {
    at_each_turn(Watch::new, |watch, view, dice| {
        watch.take_note(view);
        if dice.chance(20) {
            return;
        }
        let mut kept = Vec::new();
        watch.sightings(view, view.callers(), |enemy| kept.push(enemy));
        let mut fresh = Vec::new();
        view.sightings(view.callers(), |enemy| fresh.push(enemy));
        assert_eq!(format!("{kept:?}"), format!("{fresh:?}"));
    });
}

#[test]
fn each_vulnerability_is_its_charts() {
    use Exposure::*;
    let loaded = loaded(SUPPORT, "");
    let board = loaded.board();
    for exposure in [Standing, Prone, Woods, Building, Foxholes, Roofed, Soft, Thin, Tank] {
        assert_eq!(board.to_bullets.of(exposure), board.fight.exposure.of(exposure).0);
        assert_eq!(board.to_shells.of(exposure), board.effects.exposure.of(exposure).0);
    }
}
