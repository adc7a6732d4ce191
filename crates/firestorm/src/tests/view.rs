//! What a policy can read of the Overlord campaign on D-Day.

use super::campaign;
use crate::state::State;
use crate::tokens::Tokens;
use crate::{ALLIED, Arrow, GERMAN, Sectors, View};

#[test]
fn a_view_names_the_map_and_the_units_as_the_files_do() {
    let game = campaign("us-sector", "");
    let state = State::new(game.board());
    let view = View { board: game.board(), state: &state };
    let ids = |sectors: Sectors| sectors.iter().map(|sector| view.sector_id(sector)).collect::<Vec<_>>();
    let omaha = view.sector("omaha").unwrap();
    assert_eq!(view.sector("gold"), None, "it is not in play");
    assert_eq!(ids(view.ports()), ["cherbourg"]);
    assert!(view.beaches().has(omaha) && view.supplied(ALLIED).has(omaha) && !view.held(GERMAN).has(omaha));
    assert_eq!(
        [view.vp(ALLIED), view.vp(GERMAN)],
        [view.held(ALLIED).sum(|at| view.sector_vp(at)), 180 - view.vp(ALLIED)]
    );
    let first = view.stack(ALLIED, omaha).first().unwrap();
    assert!(view.unit_name(ALLIED, first).starts_with("US 1 Inf"));
    assert_eq!(view.sector_of(ALLIED, first), Some(omaha));
    assert_eq!(view.sector_of(ALLIED, view.arrivals(ALLIED, 1).first().unwrap()), None);
    assert_eq!(view.withdrawals(ALLIED, 2).len(), 2, "the airborne divisions");
}

#[test]
fn a_view_lists_each_legal_force_once() {
    let game = campaign("campaign", "");
    let mut state = State::new(game.board());
    state.turn.tokens = [Tokens::new(1, 1); 4];
    let view = View { board: game.board(), state: &state };
    let arrow = Arrow { attacker: ALLIED, from: view.sector("gold"), to: view.sector("roselle").unwrap() };
    // Up to two of two units, air and the cruiser cost at most 4 points, which Gold, Juno and Sword have.
    assert_eq!(view.forces(arrow, ALLIED).len(), 1 + 4 + 6);
    // The one German there must fight.
    assert_eq!(view.forces(arrow, GERMAN).len(), 1);
}
