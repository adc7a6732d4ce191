//! Terrain and goals.

use super::drill::assert_turns;

#[test]
fn forest_stops_all_caps_the_dice_and_lets_only_light_foot_and_warriors_battle_on_entry() {
    assert_turns(
        "LC G3 | MI G9 | terrain.forest = ['F4', 'G4'] => two_centre G3>G7 => => LC3 G3 | MI4 G9 | refused
        HI G3 | MI G5 | terrain.forest = ['G4'] => two_centre G3>G4 G4xG5 => => HI4 G4 | MI4 G5 | not asked
        WA G3 | MI G5 | terrain.forest = ['G4'] => two_centre G3>G4 G4xG5 => sl sl => WA3 G4 | MI3 G5
        LI G3 | MI G5 | terrain.forest = ['G5'] => two_centre G3xG5 => m => LI4 G3 | MI3 G5
        LI E3 | MI G3 | terrain.forest = ['F3'] => two_centre E3xG3 => => LI4 E3 | MI4 G3 | refused
        MC G4 | MI1 G5, LI G6 | terrain.forest = ['G5'] => two_centre G4xG5 G5 G5xG6 => ml => MC3 G5 | LI4 G6 | 1-0 | not asked",
    );
}

#[test]
fn a_hill_caps_the_dice_by_who_rolls_and_blocks_sight_but_from_itself() {
    assert_turns(
        "HI G4 | HI G5 | terrain.hill = ['G5'] => two_centre G4xG5 => sl ssl => HI2 G4 | HI3 G5
        HC G4 | HI G5 | terrain.hill = ['G4', 'G5'] => two_centre G4xG5 => sl lll => HC3 G4 | HI3 G5
        LI E3 | MI G3 | terrain.hill = ['E3', 'F3'] => two_centre E3xG3 => => LI4 E3 | MI4 G3 | refused
        LI E3 | MI G3 | terrain.hill = ['E3', 'F3', 'G3'] => two_centre E3xG3 => ml => LI4 E3 | MI3 G3",
    );
}

#[test]
fn broken_ground_hampers_the_mounted_and_bars_machines() {
    assert_turns(
        "MC G3 | MI G5 | terrain.broken = ['G4'] => two_centre G3>G4 G4xG5 => => MC3 G4 | MI4 G5 | not asked
        HI G3 | MI G5 | terrain.broken = ['G4'] => two_centre G3>G4 G4xG5 => sl ll => HI4 G4 | MI3 G5
        LI G3 | MI G9 | terrain.broken = ['F4', 'G4'] => two_centre G3>G5 => => LI4 G5 | MI4 G9
        HWM G3 | MI G9 | terrain.broken = ['G4'] => two_centre G3>G4 => => HWM2 G3 | MI4 G9 | refused",
    );
}

#[test]
fn a_marsh_is_rolled_for_on_every_entry_and_is_slow_to_leave() {
    assert_turns(
        "LI G3 | MI G6 | terrain.marsh = ['G4'] => two_centre G3>G4 G4xG6 => l m => LI3 G4 | MI3 G6
        LC G4 | MI G9 | terrain.marsh = ['G4'] => two_centre G4>G6 => => LC3 G4 | MI4 G9 | refused
        MI A1, @ G3 | MI G9 | terrain.marsh = ['G4'] => two_centre @G3>G4 => + => MI4 A1 | MI4 G9 | 0-1
        MI G4 | LI G5 | terrain.marsh = ['F6', 'F7'] => two_centre G4xG5 F7 => fmmm l l => MI4 G4 | LI2 F7
        MI G4 | LI G5 | terrain.marsh = ['F6'] => two_centre G4xG5 G7 => fmmm => MI4 G4 | LI4 G7
        MI G3 | MI1 G5 | terrain.marsh = ['G4'] => two_centre G3>G4 G4xG5 G5 => l ml => MI4 G4 |  | 1-0 | not asked",
    );
}

#[test]
fn fords_and_shallows_stop_a_move_and_only_a_ford_caps_the_dice() {
    assert_turns(
        "HI G3 | MI G5 | terrain.shallows = ['G4'] => two_centre G3>G4 G4xG5 => sllll llll => HI4 G4 | MI3 G5
        LI G3 | MI G9 | terrain.shallows = ['F4', 'G4'] => two_centre G3>G5 => => LI4 G3 | MI4 G9 | refused
        LI G3 | MI G5 | terrain.ford = ['G3'] => two_centre G3xG5 => m => LI4 G3 | MI3 G5
        HI G3 | MI1 G5 | terrain.ford = ['G4'] => two_centre G3>G4 G4xG5 G5 => sl => HI4 G5 |  | 1-0
        HI G3 | MI1 G5 | terrain.ford = ['G4']; rulings.ford_slows_advance = true => two_centre G3>G4 G4xG5 G5 => sl => HI4 G4 |  | 1-0 | not asked",
    );
}

#[test]
fn a_camp_costs_a_die_and_guards_the_foot_that_defend_it() {
    assert_turns(
        "MI G4 | MI G5 | terrain.camp = ['G5'] => two_centre G4xG5 => ssfl sll => MI3 G4 | MI3 G5
        MI G4 | MI G5 | terrain.camp = ['G4'] => two_centre G4xG5 => lll slll => MI3 G4 | MI4 G5
        MI G4 | MI G5 | terrain.camp = ['G4']; rulings.camp_guards_attacker = true => two_centre G4xG5 => lll sfll => MI4 G4 | MI4 G5
        MI G4 | MI G5 | terrain = { camp = ['G4'], forest = ['G5'] } => two_centre G4xG5 => ll ll => MI4 G4 | MI4 G5
        MI G4 | MI G5 | terrain = { camp = ['G4'], forest = ['G5'] }; rulings.camp_die_before_cap = false => two_centre G4xG5 => l ll => MI4 G4 | MI4 G5
        MI G3 | MI G5 | terrain.camp = ['G3']; sides.top.special = [{ types = ['MI'], range = 2, fire = [1, 1] }] => two_centre G3xG5 => => MI4 G3 | MI4 G5 | refused",
    );
}

#[test]
fn a_rampart_guards_foot_across_its_edge_and_through_its_corners() {
    assert_turns(
        "MI G4 | MI G5 | ramparts.NE = ['G5'] => two_centre G4xG5 => sfll llll => MI4 G4 | MI4 G5
        MI G4 | MI G5 | ramparts.NW = ['G5'] => two_centre G4xG5 => sfll => MI4 G4 | MI3 F6
        MI G4 | HC G5 | ramparts.NE = ['G5'] => two_centre G4xG5 => slll llll => MI4 G4 | HC2 G5
        LI G3 | MI G5 | ramparts.NW = ['G5'] => two_centre G3xG5 => fl => LI4 G3 | MI4 G5
        MI G4 | MI G5 | ramparts.SW = ['G4'] => two_centre G4xG5 => llll slll => MI3 G4 | MI4 G5",
    );
}

#[test]
fn water_and_barriers_are_impassable_and_only_a_barrier_blocks_sight() {
    assert_turns(
        "LI E3 | MI G3 | terrain.water = ['F3'] => two_centre E3xG3 => ml => LI4 E3 | MI3 G3
        LI E3 | MI G3 | terrain.barrier = ['F3'] => two_centre E3xG3 => => LI4 E3 | MI4 G3 | refused
        LI E3 | MI G9 | terrain.water = ['F3'] => two_centre E3>F3 => => LI4 E3 | MI4 G9 | refused
        MI G4 | MI G5 | terrain = { water = ['F6'], barrier = ['G6'] } => two_centre G4xG5 => flll llll => MI4 G4 | MI3 G5",
    );
}

#[test]
fn goals_score_as_their_kinds_say() {
    assert_turns(
        "MI G3 | MI G9 | sides.top.goals = [{ kind = 'capture', hexes = ['G4'], banners = 2, when = 'stop' }] => two_centre G3>G4 => => MI4 G4 | MI4 G9 | 2-0
        MI G3 | MI G9 | sides.top.goals = [{ kind = 'capture', hexes = ['G4'], banners = 2, when = 'start' }] => two_centre G3>G4 => => MI4 G4 | MI4 G9
        MI A1, @ G3 | MI G9 | sides.top.goals = [{ kind = 'capture', hexes = ['G4'], banners = 1, when = 'stop' }] => two_centre @G3>G4 => => MI4 A1, @ G4 | MI4 G9
        MC G4 | MI1 G5 | sides.top.goals = [{ kind = 'capture', hexes = ['G5'], banners = 3, when = 'stop' }] => two_centre G4xG5 G5 G6 => mll => MC3 G6 |  | 1-0
        MI G3 | MI G5 | terrain.camp = ['G4']; sides.top.goals = [{ kind = 'capture', hexes = ['G4'], banners = 1, when = 'stop', clear = true }] => two_centre G3>G4 G4xG5 => llll llll => MI4 G4 | MI4 G5 | 1-0
        LI G8, @ G8 | MI A9 | sides.top.goals = [{ kind = 'exit', hexes = ['G9'], banners = 1 }] => two_centre G8>off => => | MI4 A9 | 1-0
        LI G8, MI G9 | MI C9 | sides.top.goals = [{ kind = 'exit', hexes = ['G9'], banners = 1 }, { kind = 'exit', hexes = ['A9'], banners = 3 }] => order_light G8>off => => MI4 G9 | MI4 C9 | 1-0
        MI G8 | MI A9 | sides.top.goals = [{ kind = 'exit', hexes = ['G9'], banners = 1 }] => two_centre G8>off => => MI4 G8 | MI4 A9 | refused
        LI G8 | MI A9 | terrain.ford = ['G9']; sides.top.goals = [{ kind = 'exit', hexes = ['G9'], banners = 1 }] => two_centre G8>off => => LI4 G8 | MI4 A9 | refused
        MI G3, MI F3 | MI G9 | sides.top.goals = [{ kind = 'hold', hexes = ['F4', 'G4'], banners = 1 }] => two_centre G3>G4 F3>F4 => => MI4 F4, MI4 G4 | MI4 G9 | 1-0
        MI G3 | MI G5 | sides.top.goals = [{ kind = 'hold', hexes = ['G4'], banners = 1 }] => two_centre G3>G4 G4xG5 => llll flll => MI4 G3 | MI4 G5
        MI G4 | MI G5 | sides.top.goals = [{ kind = 'majority', hexes = ['G4', 'G5'], banners = 2 }] => two_centre G4xG5 => llll llll => MI4 G4 | MI4 G5
        MI G4 | MI G5 | sides.top.goals = [{ kind = 'majority', hexes = ['G4', 'G5'], banners = 2 }] => two_centre G4xG5 => flll => MI4 G4 | MI4 F6 | 2-0",
    );
}

#[test]
fn the_game_ends_in_the_instant_that_a_side_has_its_banners() {
    assert_turns(
        "MI G4 | MI1 G5, @ G5 | sides.top.banners = 1 => two_centre G4xG5 => mlll => MI4 G4 | @ G5 | 1-0 | Won(First)
        MI1 G4 | MI G5 | sides.bottom.banners = 1 => two_centre G4xG5 => llll mlll => | MI4 G5 | 0-1 | Won(Second)",
    );
}
