//! The cards, and ordered moves.

use super::drill::{Drill, assert_turns};
use crate::{BOTTOM, TOP};

#[test]
fn each_type_moves_as_far_as_its_chart_says_and_not_through_others() {
    assert_turns(
        "LC G1, MC F1 | MI A9 => two_centre G1>G5 F1>F4 => => LC3 G5, MC3 F4 | MI4 A9
        HC G1 | MI A9 => two_centre G1>G4 => => HC3 G1 | MI4 A9 | refused
        LI E3, MI F3 | MI A9 => two_centre E3>G3 => => LI4 E3, MI4 F3 | MI4 A9 | refused
        WA G2 | MI G5 => two_centre G2>G4 => llll llll => WA4 G4 | MI4 G5 | refused
        WA G2 | MI G7 => two_centre G2>G4 => => WA4 G2 | MI4 G7 | refused",
    );
}

#[test]
fn a_leader_goes_with_his_unit_or_by_an_order_of_his_own() {
    assert_turns(
        "MI G3, HI G5, @ G3 | MI A9 => three_centre @G3>G5 G3>F3 => => MI4 F3, HI4 G5, @ G5 | MI4 A9
        MI G3, HI G5, @ G3 | MI A9 => three_centre @G3>G5 G5>G6 => => MI4 G3, HI4 G5, @ G5 | MI4 A9 | not asked
        MI G3, @ G3 | MI A9 => order_medium @G3>G5 => => MI4 G3, @ G3 | MI4 A9 | refused
        LI E3, @ F3 | MI A9 => two_centre E3>G3 => => LI4 E3, @ F3 | MI4 A9 | refused",
    );
}

#[test]
fn a_section_card_orders_so_many_on_the_players_own_left_or_right() {
    assert_turns(
        "MI I3, MI M3 | MI A9 => two_left I3>I4 M3>L4 => => MI4 I4, MI4 L4 | MI4 A9
        MI H3, MI M3 | MI A9 => four_left H3>H4 => => MI4 H3, MI4 M3 | MI4 A9 | refused
        MI A3, MI B3, MI C3 | MI A9 => two_right A3>A4 B3>B4 C3>C4 => => MI4 A3, MI4 B3, MI4 C3 | MI4 A9 | refused
        MI E3, MI E5, MI I3 | MI A9 => coordinated_attack E3>D3 E5>D5 I3>H3 => => MI4 D3, MI4 H3, MI4 D5 | MI4 A9
        MI E3, MI G3, MI A3 | MI A9 => coordinated_attack E3>E4 G3>G4 A3>A4 => => MI4 A3, MI4 E3, MI4 G3 | MI4 A9 | refused
        MI A3, MI E3, MI I3 | MI A9 => out_flanked A3>A4 E3>E4 I3>I4 => => MI4 A4, MI4 E4, MI4 I4 | MI4 A9",
    );
}

#[test]
fn a_troop_card_orders_up_to_command_or_any_one_unit_if_there_are_none() {
    assert_turns(
        "LI E3, MI F3 | MI A9 => order_light E3>G3 => => LI4 G3, MI4 F3 | MI4 A9
        MI A1, MI B1, MI C1, MC D1 | MI A9 => order_medium A1>A2 B1>B2 C1>C2 D1>D2 => => MI4 A1, MI4 B1, MI4 C1, MC3 D1 | MI4 A9 | refused
        HI A1, MI C1 | MI A9 => order_heavy C1>C2 => => MI4 C1, HI4 A1 | MI4 A9 | refused
        MI C1 | MI A9 => order_heavy C1>C2 => => MI4 C2 | MI4 A9
        EL A1, MI C1, @ C1 | MI A9 => order_mounted A1>A2 @C1>C3 => => MI4 C1, EL2 A2, @ C3 | MI4 A9
        MI G4 | MI G5 => mounted_charge G4xG5 => llll llll => MI4 G4 | MI4 G5",
    );
}

#[test]
fn a_leadership_card_orders_a_group_that_is_linked_to_a_leader() {
    assert_turns(
        "MI H3, MI I3, MI J3, @ J3 | MI A9 => inspired_left H3>H4 I3>I4 J3>J4 => => MI4 H4, MI4 I4, MI4 J4, @ J4 | MI4 A9
        MI H3, MI J3, @ J3 | MI A9 => inspired_left H3>H4 J3>J4 => => MI4 H3, MI4 J3, @ J3 | MI4 A9 | refused
        MI I3, MI J3, @ J3 | MI A9 => inspired_centre I3>I4 J3>J4 => => MI4 I3, MI4 J3, @ J3 | MI4 A9 | refused
        MI J3 | MI A9 => inspired_right J3>J4 => => MI4 J4 | MI4 A9
        MI J3 | MI A9 | rulings.inspired_unit_anywhere = false => inspired_right J3>J4 => => MI4 J3 | MI4 A9 | refused
        MI A1, MI B1, MI C1, MI D1, MI E1, @ A1 | MI A9 => leadership_any_section A1>A2 B1>B2 C1>C2 D1>D2 E1>E2 => => MI4 A1, MI4 B1, MI4 C1, MI4 D1, MI4 E1, @ A1 | MI4 A9 | refused",
    );
}

#[test]
fn clash_of_shields_adds_two_dice_to_a_first_attack_and_mounted_charge_one_to_both() {
    assert_turns(
        "WA3 G4 | MI1 G5, HI G6 => clash_of_shields G4xG5 G5 G5xG6 => mllll lll lllll => WA3 G5 | HI4 G6 | 1-0
        LI G3 | MI G5 => clash_of_shields G3xG5 => => LI4 G3 | MI4 G5 | not asked
        HC G1 | MI1 G5, HI G6 => mounted_charge G1>G4 G4xG5 G5 G5 G5xG6 => mllll lllll lllll => HC3 G5 | HI4 G6 | 1-0
        LC G3 | MI G5 => mounted_charge G3xG5 => => LC3 G3 | MI4 G5 | refused",
    );
}

#[test]
fn line_command_and_double_time_order_linked_foot() {
    assert_turns(
        "LI F3, HI G3 | MI F6 => line_command F3>F4 G3>G4 F4xF6 => m => LI4 F4, HI4 G4 | MI3 F6
        LI F3 | MI A9 => line_command F3>F5 => => LI4 F3 | MI4 A9 | refused
        LI E3, HI G3 | MI A9 => line_command E3>E4 G3>G4 => => LI4 E3, HI4 G3 | MI4 A9 | refused
        HI G2, WA F2 | LI G5, LI F6 => double_time G2>G4 F2>F5 G4xG5 F5xF6 => mmmmm mm mmmm hh => WA4 F5, HI4 G4 | LI4 G5, LI4 F6
        WA G2 | MI A9 | sides.top.special = [{ types = ['WA'], march = 4 }] => double_time G2>G5 => => WA4 G2 | MI4 A9 | refused
        HI G2 | MI A9 => double_time G2>G5 => => HI4 G2 | MI4 A9 | refused",
    );
}

#[test]
fn darken_the_sky_and_move_fire_move_are_for_missiles() {
    assert_turns(
        "LB G3 | MI G5, HI H5 => darken_the_sky G3xG5 G3xH5 G3xG5 => ml hh => LB4 G3 | MI3 G5, HI2 H5 | not asked
        LI G1, MI G2, MI F2 | MI G5 => move_fire_move G1>G3 G3xG5 G3>G1 => m => LI4 G1, MI4 F2, MI4 G2 | MI3 G5
        LI G2 | MI G5 | terrain.forest = ['G3'] => move_fire_move G2>G3 G3xG5 G3>G1 => m => LI4 G3 | MI3 G5 | not asked
        LI G4 | MI G5 => move_fire_move G4xG5 => => LI4 G4 | MI4 G5 | refused",
    );
}

#[test]
fn first_strike_rolls_first_and_does_nothing_as_a_turns_card() {
    assert_turns(
        "MI G4 | HCH G5 => two_centre G4xG5 strike => sll hlll => MI3 G4 | HCH1 G5
        MI G4 | MI G5 => two_centre G4xG5 strike => flll => MI4 G3 | MI4 G5
        MI G4 | MI A9 => first_strike G4>G5 => => MI4 G4 | MI4 A9 | not asked",
    );
}

#[test]
fn i_am_spartacus_and_rally_order_by_their_dice() {
    assert_turns(
        "MI G4, HI A1 | MI G5 => i_am_spartacus A1>A2 G4xG5 => m+s sllll llll => MI4 G4, HI4 A2 | MI3 G5
        MI G4, HI A1 | MI A9 => i_am_spartacus A1>A2 G4>G5 => mml => MI4 G4, HI4 A1 | MI4 A9 | refused
        MI G4, @ G4 | MI A9 | sides.top.special = [{ leaders = ['G4'], spartacus_dice = 2 }] => i_am_spartacus G4>G5 => llllm => MI4 G5, @ G5 | MI4 A9
        MI1 G4, HI3 F4, HI1 A1, EL1 H4, @ G4 | MI A9 => rally F4 G4 G4>G5 => hh+ => MI2 G5, HI1 A1, HI4 F4, EL1 H4, @ G5 | MI4 A9
        MI1 G4 | MI A9 => rally G4>G5 => => MI1 G5 | MI4 A9",
    );
}

#[test]
fn counter_attack_copies_the_last_card_in_the_same_part_of_the_board() {
    let copied = |first: &str, rulings: &str, second: &str| {
        let mut drill = Drill::new(&format!("MI A3, MI B3, MI L3, MI M3, @ A3, @ M3 | MI A9 | {rulings}"));
        drill.turn(first, "");
        !drill.turn(&format!("counter_attack {second}"), "").contains(['r', 'n'])
    };
    assert!(copied("two_left", "", "L3>L4") && !copied("two_left", "", "A3>A4"));
    assert!(!copied("first_strike", "", "L3>L4"));
    let led = "leadership_any_section A3>A3 B3>B3";
    assert!(copied(led, "", "A3>A4 B3>B4") && !copied(led, "", "L3>K4 M3>L4"));
    assert!(copied(led, "rulings.counter_keeps_section = false", "L3>K4 M3>L4"));
}

#[test]
fn hands_are_filled_command_grows_and_spartacus_shuffles_everything_back() {
    let mut drill = Drill::new("MI G4 | MI G5 | sides.top.cards_max = 4");
    drill.turn("two_centre G4xG5 strike", "llll llll");
    assert_eq!([TOP, BOTTOM].map(|side| drill.state.hands[side].len()), [4, 3]);
    assert_eq!((drill.state.discards.len(), drill.state.deck.len()), (2, 51));
    drill.state.discards |= std::mem::take(&mut drill.state.deck);
    drill.state.deck = crate::Cards::only(drill.card("rally"));
    drill.turn("i_am_spartacus G4xG5 strike", "msss llll lllll");
    assert!(
        drill.state.hands[BOTTOM].has(drill.card("rally")),
        "the replacement is drawn before the shuffle"
    );
    assert_eq!((drill.state.discards.len(), drill.state.command), (0, [4, 3]));
}
