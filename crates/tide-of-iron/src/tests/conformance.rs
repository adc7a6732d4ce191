//! What every rule system must do.

use super::{HARNESS, VARIANTS, request, thinned};
use crate::board::Board;
use crate::state::State;
use crate::{TideOfIron, View};
use sandtable_core::Side;
use sandtable_input::Request;
use sandtable_testkit::{Accidents, Conformance, Contest, Secrets, conformance_tests};

/// Every pair of policies over the variants, and a thin battle in which `random` comes to lift a Bailey bridge.
/// The bench has mines and an exit.
fn coverage() -> Vec<(Request, u64)> {
    let policies = ["best", "random", "cautious", "aggressive"];
    let pair =
        |at: usize| format!("{} allied:{} german:{}", VARIANTS[at % 5], policies[at / 4], policies[at % 4]);
    let pairs = (0..16).map(|at| (request(&pair(at)), 8));
    let belt: Vec<String> = (1..=13).map(|column| format!("{column:02}.12")).collect();
    let bench = [
        Request::new(HARNESS.bench("counterattack")).set("map.mines", format!("{belt:?}")),
        Request::new(HARNESS.bench("breakout")),
    ]
    .map(|request| (request, 40));
    pairs.chain([(request(&thinned(0, "allied:random")), 60)]).chain(bench).collect()
}

/// All that the public side of a view tells.
fn known(board: &Board, state: &State, side: Side) -> String {
    let view = View::new(board, state, side);
    let units: Vec<_> = (board.roster.units())
        .map(|unit| {
            (
                view.unit(unit),
                view.defence_dice(unit, false),
                view.can_concentrate(unit),
                view.can_watch(unit),
            )
        })
        .collect();
    let hexes: Vec<_> = view.cells().map(|cell| (view.hex(cell), view.friends_seeing(cell))).collect();
    let moves: Vec<_> = view.friends().map(|unit| view.moves(unit, crate::Pace::Advance)).collect();
    let sides = Side::BOTH
        .map(|side| (view.command(side), view.initiative_command(side), view.hand(side).collect::<Vec<_>>()));
    let enemies = (view.enemies().collect::<Vec<_>>(), view.concealed_enemies());
    let objectives: Vec<_> = view.objectives().collect();
    let bridges = (view.bridges().collect::<Vec<_>>(), view.bailey_bridges().collect::<Vec<_>>());
    format!(
        "{:?}",
        (view.round(), view.initiative(), units, hexes, moves, sides, enemies, objectives, bridges)
    )
}

fn whole(_: &Board, state: &State) -> String {
    format!("{:?}", (&state.now, &state.spots, &state.lookouts, &state.smoke))
}

pub(super) const SUITE: Conformance<TideOfIron> = Conformance {
    harness: &HARNESS,
    coverage,
    rules: 49,
    page: include_str!("../../../../docs/games/tide-of-iron/README.md"),
    contests: &[Contest { scenario: super::TEMPLATE, changes: "", playouts: 200 }],
    accidents: Accidents { ordered: &["sides", "victory"], turned: super::play::turned, playouts: 3000 },
    secrets: Secrets { known, whole, any: true },
    policy_extras: "",
};

conformance_tests!(SUITE);
