//! Fire, close combat, flags, leaders and elephants.

use super::drill::assert_turns;

#[test]
fn each_type_rolls_its_own_dice_and_only_some_hit_with_swords() {
    assert_turns(
        "LI G4 | HI G5 => two_centre G4xG5 => sh mmmmm => LI4 G4 | HI3 G5
        LB G4 | HI G5 => two_centre G4xG5 => ss mmmmm => LB4 G4 | HI4 G5
        LS G4 | HI G5 => two_centre G4xG5 => s+ lmmmm => LS3 G4 | HI4 G5
        AX G4 | MI G5 => two_centre G4xG5 => sml ls++ => AX2 G4 | MI2 G5
        HWM G4 | LC G5 => two_centre G4xG5 => sl sh => HWM1 G4 | LC2 G5
        LBC G4 | MC G5 => two_centre G4xG5 => sm slh => LBC1 G4 | MC2 G5
        HC G4 | HI G5 => two_centre G4xG5 => shll shlll => HC1 G4 | HI2 G5",
    );
}

#[test]
fn a_fresh_unit_has_one_more_die_and_flag_for_all_of_a_combat() {
    assert_turns(
        "WA G4 | WA G5 => two_centre G4xG5 => sfll sfll => WA3 G4 | WA3 G5
        WA3 G4 | WA3 G5 => two_centre G4xG5 => lll fll => WA3 F2 | WA3 G5
        BCH G4 | BCH2 G5 => two_centre G4xG5 => mmm fm => BCH3 G4 | BCH2 G5",
    );
}

#[test]
fn chariots_ignore_a_sword_and_heavy_ones_battle_back_with_three_dice() {
    assert_turns(
        "HCH G4 | HCH G5 => two_centre G4xG5 => ssll sll => HCH2 G4 | HCH1 G5
        MI G4 | BCH G5 => two_centre G4xG5 => ssmm smh => MI2 G4 | BCH2 G5",
    );
}

#[test]
fn fire_has_two_dice_or_one_after_a_move_and_draws_no_answer() {
    assert_turns(
        "LI G3 | MI G5 => two_centre G3xG5 => ms => LI4 G3 | MI3 G5
        LB G1 | MI G5 => two_centre G1>G2 G2xG5 => f => LB4 G2 | MI4 F6
        HWM G1 | MI G7 => two_centre G1xG7 => mm => HWM2 G1 | MI2 G7
        LI G2 | MI G5 => two_centre G2xG5 => => LI4 G2 | MI4 G5 | refused
        LI G3 | MI G5, MI F3 => two_centre G3xG5 => => LI4 G3 | MI4 F3, MI4 G5 | refused
        AX G1 | MI G5 => two_centre G1>G3 G3xG5 => => AX4 G3 | MI4 G5 | not asked
        HWM G1 | MI G5 => two_centre G1>G2 G2xG5 => => HWM2 G2 | MI4 G5 | not asked",
    );
}

#[test]
fn a_line_of_sight_along_a_hexside_needs_both_hexes_blocked() {
    assert_turns(
        "LI G3, MI F4 | MI G5 => two_centre G3xG5 => ll => LI4 G3, MI4 F4 | MI4 G5
        LI G3, MI F4, @ G4 | MI G5 => two_centre G3xG5 => => LI4 G3, MI4 F4, @ G4 | MI4 G5 | refused
        LI A3, MI A4 | MI A5 => two_right A3xA5 => => LI4 A3, MI4 A4 | MI4 A5 | refused",
    );
}

#[test]
fn an_evader_suffers_only_its_class_and_goes_back_two_hexes_or_one() {
    assert_turns(
        "HI G4, @ G4 | LI G5 => two_centre G4xG5 evade H7 => ls+ff => HI4 G4, @ G4 | LI3 H7
        HI G7 | LI G8 => two_centre G7xG8 evade => sssss => HI4 G7 | LI4 G9
        HI G8 | LI G9 => two_centre G8xG9 evade => mmmmm mm => HI4 G8 | LI4 G9 | not asked
        HI G4 | LI1 G5 => two_centre G4xG5 evade G5 => lmmmm => HI4 G4 |  | 1-0 | not asked
        HC G4 | MC G5 => two_centre G4xG5 evade => ssss => HC3 G4 | MC3 F7
        MC G4 | HC G5 => two_centre G4xG5 evade => lll llll => MC3 G4 | HC3 G5 | not asked
        MI G4 | HWM G5, @ G5 => two_centre G4xG5 evade => llll => MI4 G4 | @ F7",
    );
}

#[test]
fn a_flag_costs_the_units_retreat_and_a_block_for_each_hex_that_is_owed() {
    assert_turns(
        "MI G4 | MC G5 => two_centre G4xG5 H8 => flll => MI4 G4 | MC3 H8
        MI G4 | LI G5 => two_centre G4xG5 => ffmm => MI4 G4 | LI4 E9
        MI G7 | LC G8 => two_centre G7xG8 => fmmm => MI4 G7 |  | 1-0
        MI G4, MI F6, MI G6 | HI G5 => two_centre G4xG5 => ffll mllll => MI3 G4, MI4 F6, MI4 G6 | HI2 G5
        MI G4 | LC G5, @ G6 => two_centre G4xG5 => ffmm => MI4 G4 | LC3 G6, @ G6",
    );
}

#[test]
fn a_leader_and_support_each_let_a_unit_ignore_a_flag() {
    assert_turns(
        "MI G4 | MI G5, LI F5, @ H5 => two_centre G4xG5 => flll +lll => MI3 G4 | LI4 F5, MI4 G5, @ H5
        MI G4 | MI G5, LI F5, LI H5, @ G5 => two_centre G4xG5 => fffl => MI4 G4 | LI4 F5, LI4 H5, MI4 F6, @ F6
        MI G4 | MI G5, @ G5 => two_centre G4xG5 take => flll => MI4 G4 | MI4 F6, @ F6
        MI G4 | MI G5, @ G5 => two_centre G4xG5 => fmll ++ => MI4 G4 | MI3 F6 | 1-0",
    );
}

#[test]
fn momentum_gives_an_advance_and_to_some_a_bonus_combat() {
    assert_turns(
        "MI G4 | MI1 G5, HI G6 => two_centre G4xG5 G5 G5xG6 => mlll => MI4 G5 | HI4 G6 | 1-0 | not asked
        MI G4, @ G4 | MI1 G5, HI1 G6, HI G7 => two_centre G4xG5 G5 G5xG6 G6 G6xG7 => +lll hlll => MI4 G6, @ G6 | HI4 G7 | 2-0 | not asked
        WA G4 | MI1 G5, HI G6 => two_centre G4xG5 G5 G5xG6 => mlll llll sllll => WA3 G5 | HI4 G6 | 1-0
        MC G4 | MI1 G5, LI G7 => two_centre G4xG5 G5 G6 G6xG7 => mll lhh hh => MC3 G6 | LI3 G7 | 1-0
        HCH G4 | MI1 G5 => two_centre G4xG5 G5 G6 => mlll => HCH2 G5 |  | 1-0 | not asked
        HWM G4 | MI1 G5 => two_centre G4xG5 G5 => ml => HWM2 G4 |  | 1-0 | not asked",
    );
}

#[test]
fn a_leader_is_tested_once_for_a_roll_and_evades_when_he_is_left_alone() {
    assert_turns(
        "MI G4 | MI G5, @ G5 => two_centre G4xG5 => mlll +l llll => MI4 G4 | MI3 G5, @ G5
        MI G4 | MI1 G5, @ G5 => two_centre G4xG5 => mlll + => MI4 G4 |  | 2-0
        MI G4 | MI1 G5, HI G7, @ G5 => two_centre G4xG5 G7 G5 => mlll l => MI4 G5 | HI4 G7, @ G7 | 1-0
        MI G8 | MI2 G9, @ G9 => two_centre G8xG9 => mffl ll => MI4 G8 |  | 1-0
        MI G4 | @ G5, MI A9 => two_centre G4xG5 F7 G5 => msff => MI4 G4 | MI4 A9, @ F7 | not asked
        LI G3 | @ G5, MI A9 => two_centre G3xG5 => l+ => LI4 G3 | MI4 A9 | 1-0
        EL G4 | @ G5, MI A9 => two_centre G4xG5 => + => EL2 G4 | MI4 A9 | 1-0",
    );
}

#[test]
fn a_leader_who_evades_through_the_enemy_runs_the_weakest_gauntlet() {
    assert_turns(
        "MI G4, HI F6, LI G6 | @ G5, MI A9 => two_centre G4xG5 G7 => llll ss => LI4 G6, MI4 G4, HI4 F6 | MI4 A9, @ G7
        MI G4, HI F6, LI G6 | @ G5, MI A9 => two_centre G4xG5 F7 => llll llll+ => LI4 G6, MI4 G4, HI4 F6 | MI4 A9 | 1-0
        MI G4 | @ G5, MI A9 | terrain.water = ['F6', 'G6'] => two_centre G4xG5 => llll => MI4 G4 | MI4 A9 | 1-0",
    );
}

#[test]
fn elephants_roll_their_targets_dice_and_their_swords_again() {
    assert_turns(
        "EL G4 | HI G5 => two_centre G4xG5 => ssl++ sl h => EL2 G4 |  | 1-0
        EL G4, @ G4 | LI G5 => two_centre G4xG5 => +m ss => EL2 G4, @ G4 | LI4 G5
        EL G4 | HCH G5 => two_centre G4xG5 => sll hsf => EL2 G4 | HCH2 G5
        EL G4 | HC G5 => two_centre G4xG5 => flll => EL2 G4 | HC3 E8
        EL G4 | EL G5 => two_centre G4xG5 => ssh sss => EL2 G4 | EL1 G5",
    );
}

#[test]
fn elephants_rampage_before_they_retreat_and_crush_what_blocks_them() {
    assert_turns(
        "MI G4 | EL G5, LI F5, HI H5 => two_centre G4xG5 => flll ls hh ms => MI3 G4 | LI3 F5, HI2 H5, EL2 F6
        MI G4, HI G6 | EL G5, LI F6 => two_centre G4xG5 => ffll mm ll ll mlll => MI3 G4, HI2 G6 | LI2 F6, EL2 G5
        MI G8 | EL G9 => two_centre G8xG9 => flll ll llll => MI4 G8 | EL1 G9
        MI G4, HI1 G6 | EL G5, LI1 F6 | sides.top.banners = 1; sides.bottom.banners = 1 => two_centre G4xG5 => flll mm ll ll => MI4 G4 | EL2 G5 | 1-1 | Drawn",
    );
}

#[test]
fn special_properties_travel_with_their_pieces() {
    assert_turns(
        "MI G4 | MI G5 | sides.top.special = [{ units = ['G4'], helmets_hit = true, ignore_flags = 1, ignore_swords = 1 }] => two_centre G4xG5 => +lll ssfl => MI3 G4 | MI3 G5
        MI G2 | MI G5 | sides.top.special = [{ types = ['MI'], range = 2, fire = [1, 1], march = 2 }] => two_centre G2>G3 G3xG5 => m => MI4 G3 | MI3 G5
        MI G1 | MI G5 | sides.top.special = [{ types = ['MI'], range = 2, fire = [1, 1], march = 2 }] => two_centre G1>G3 G3xG5 => => MI4 G3 | MI4 G5 | not asked
        MI G4 | MI1 G5 | sides.top.special = [{ units = ['G4'], move = 0 }] => two_centre G4xG5 G5 => mlll => MI4 G4 |  | 1-0 | not asked
        MI G4 | MI G9 | sides.top.special = [{ units = ['G4'], move = 0 }] => double_time G4>G5 => => MI4 G4 | MI4 G9 | refused
        MI G2, @ G2 | LI G5 | terrain.forest = ['G5']; sides.top.special = [{ leaders = ['G2'], bonus_dice = 1, move = 2 }] => two_centre G2>G4 G4xG5 => +mm hh => MI4 G4, @ G4 | LI3 G5",
    );
}
