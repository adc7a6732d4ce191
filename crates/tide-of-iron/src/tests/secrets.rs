//! Concealed units are dealt out again only in ways that could have arisen.

use super::loaded;
use crate::board::{Features, Traits};
use crate::{Units, View};
use sandtable_core::{AnyGame, PlayoutKey, Side};
use std::collections::BTreeSet;

#[test]
fn each_concealed_unit_could_be_where_it_is_dealt_and_the_game_goes_on_legally() {
    let loaded = loaded("german:random movement.stack_vehicles=1");
    let board = loaded.board();
    let mut deals = BTreeSet::new();
    for seed in 0..12 {
        let mut game = loaded.game(seed / 4);
        game.advance();
        game.resample(Side::First, &mut PlayoutKey::new(seed, 0).dice(0, 0));
        let view = View::new(board, &game.state, Side::Second);
        let concealed = view.ours().concealed.of(Side::Second);
        for unit in concealed.clone() {
            let cell = view.at(unit);
            let is_vehicle = view.profile(unit).is(Traits::VEHICLE);
            let cover = if is_vehicle { Features::HIDES_VEHICLES } else { Features::HIDES_SQUADS };
            assert!(view.zone(unit).contains(&cell) && board.ground(cell).is(cover));
            let vehicles =
                view.spot(cell).units().filter(|&other| view.profile(other).is(Traits::VEHICLE)).count();
            assert!(vehicles <= 1 && vehicles == usize::from(view.spot(cell).vehicles));
            assert!(view.spot(cell).units().any(|other| other == unit));
            assert!(!view.ours().op_fire.has(unit) || !view.profile(unit).is(Traits::MORTAR));
            let seen = view
                .cells()
                .filter(|&other| !view.lookouts(Side::Second, other, Units::only(unit)).is_empty());
            assert_eq!(
                seen.collect::<BTreeSet<_>>(),
                board.terrain.vistas.from(cell).iter().copied().collect()
            );
        }
        deals.insert(concealed.map(|unit| view.at(unit)).collect::<Vec<_>>());
        game.play_out().unwrap();
        assert_eq!(game.outcome().refused, [0, 0]);
    }
    assert!(deals.len() > 6, "each of three set-ups is dealt in several ways");
}

#[test]
fn a_view_has_no_name_or_hex_for_a_concealed_enemy() {
    let loaded = loaded("");
    let mut game = loaded.game(0);
    game.advance();
    let [allied, german] = Side::BOTH.map(|side| View::new(loaded.board(), &game.state, side));
    let concealed: Vec<_> =
        german.friends().filter(|&unit| german.unit(unit).unwrap().is_concealed).collect();
    assert!(!concealed.is_empty() && concealed.len() == allied.concealed_enemies().len());
    for unit in concealed {
        assert!(allied.unit(unit).is_none() && allied.defence_dice(unit, false).is_none());
        assert!(allied.enemies().all(|enemy| enemy != unit));
    }
}
