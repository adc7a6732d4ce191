//! Forces, modifiers, losses and ground.

use super::*;

#[test]
fn a_tie_leaves_the_defender_in_place_and_both_sides_test_on_a_six() {
    for (changes, holder) in [("", GERMAN), ("rulings.ties_to_attacker=true", ALLIED)] {
        let mut drill = Drill::new(1, changes);
        drill.battle("omaha", "russy", [&["US 1 Inf"], &["352"]], [3, 3], &[6, 5]);
        assert_eq!((drill.holder("russy"), drill.holder("omaha")), (holder, ALLIED));
        assert_eq!((drill.place_of(ALLIED, "US 1 Inf"), drill.outcome.row.steps_lost), ("pool", [1, 0]));
    }
}

#[test]
fn only_the_loser_tests_past_a_gap_of_two_on_five_and_then_on_four() {
    for (roll, test, place) in
        [(4, 4, "omaha"), (4, 5, "pool"), (5, 4, "omaha"), (6, 3, "omaha"), (6, 4, "pool")]
    {
        let mut drill = Drill::new(1, "");
        drill.battle("omaha", "russy", [&["US 1 Inf"], &["352"]], [1, roll], &[test]);
        assert_eq!(drill.place_of(ALLIED, "US 1 Inf"), place, "{roll} {test}");
    }
}

#[test]
fn a_destroyed_german_returns_on_one_to_three_and_scores_nothing_either_way() {
    for (roll, place) in [(3, "pool"), (4, "gone")] {
        let mut drill = Drill::new(1, "");
        drill.battle("omaha", "russy", [&["US 1 Inf"], &["352"]], [6, 1], &[4, roll]);
        assert_eq!((drill.place_of(GERMAN, "352"), drill.state.vp), (place, [0; 5]));
    }
}

#[test]
fn a_tiger_and_infantry_in_caen_make_eight() {
    let mut drill = Drill::new(1, "");
    drill.put(GERMAN, "caen_north", &["101 Heavy", "711"]);
    drill.put(ALLIED, "st_claire", &["3 Div", "50"]);
    assert_eq!(drill.strength(GERMAN, "st_claire", "caen_north", &["101 Heavy", "711"]), 8);
    assert_eq!(drill.strength(ALLIED, "st_claire", "caen_north", &["3 Div", "50"]), 4);
    assert_eq!(drill.strength(GERMAN, "st_claire", "caen_north", &[]), 3);
}

#[test]
fn towns_and_scattered_defenders_follow_the_rulings() {
    let defence = |changes: &str, to: &str, force: &[&str]| {
        let mut drill = Drill::new(1, changes);
        drill.put(GERMAN, to, force);
        drill.strength(GERMAN, "omaha", to, force)
    };
    assert_eq!([defence("", "isigny", &[]), defence("", "isigny", &["352"])], [1, 2]);
    assert_eq!([defence("", "bayeux", &[]), defence("", "bayeux", &["352", "709"])], [1, 5]);
    assert_eq!([defence("", "foret_de_cerisy", &[]), defence("", "cherbourg", &[])], [1, 2]);
    let beside = "rulings.scattered_beside_unit=true";
    assert_eq!([defence(beside, "isigny", &["352"]), defence(beside, "isigny", &["352", "709"])], [3, 4]);
    let slot = "rulings.town_takes_slot=true";
    assert_eq!([defence(slot, "bayeux", &["352"]), defence(slot, "bayeux", &["352", "709"])], [3, 4]);
    assert_eq!(defence("rulings.fortified_is_defended=false", "cherbourg", &[]), 1);
    // The Allies gain nothing from a town, and a German attacker nothing from the one that he leaves.
    let drill = Drill::new(1, "");
    assert_eq!(Side::BOTH.map(|side| drill.strength(side, "valognes", "ste_mere_eglise", &[])), [0, 0]);
}

#[test]
fn the_area_guns_serve_next_to_caen_while_the_germans_hold_any_of_it() {
    let mut drill = Drill::new(1, "");
    drill.give(ALLIED, &["st_claire", "caen_north"]);
    assert_eq!(drill.strength(GERMAN, "ranville", "st_claire", &[]), 1);
    assert_eq!(drill.strength(GERMAN, "ranville", "merville", &[]), 0);
    drill.give(ALLIED, &["caen_south"]);
    assert_eq!(drill.strength(GERMAN, "ranville", "st_claire", &[]), 0);
    let mut drill = Drill::new(1, "rulings.area_guns_attack=false");
    drill.give(ALLIED, &["st_claire"]);
    assert_eq!(drill.strength(GERMAN, "ranville", "st_claire", &[]), 0);
}

#[test]
fn a_german_defender_must_use_a_unit_that_is_there() {
    let mut drill = Drill::new(1, "");
    drill.battle("omaha", "russy", [&[], &[]], [1, 6], &[]);
    assert_eq!(drill.outcome.refused, [0, 1]);
    let Some(Event::Fought { strengths, .. }) = drill.events.last() else { panic!("no battle") };
    assert_eq!((strengths[GERMAN].committed, strengths[GERMAN].scattered), (2, 0));
    assert!(
        drill.may_commit(GERMAN, "russy", "omaha", &[]) && drill.may_commit(ALLIED, "russy", "omaha", &[])
    );
}

#[test]
fn air_and_the_cruiser_each_fill_a_slot_once_a_round_in_their_zone() {
    let mut drill = Drill::new(1, "");
    assert!(!drill.may_commit(ALLIED, "gold", "roselle", &["50", "air", "cruiser"]));
    assert!(
        !drill.may_commit(ALLIED, "gold", "bayeux", &["air"])
            && !drill.may_commit(ALLIED, "gold", "bayeux", &["cruiser"])
    );
    assert!(
        !drill.may_commit(ALLIED, "gold", "roselle", &["3 Div"])
            && !drill.may_commit(GERMAN, "roselle", "gold", &["air"])
    );
    assert_eq!(drill.strength(ALLIED, "gold", "roselle", &["air", "cruiser"]), 6);
    drill.battle("gold", "roselle", [&["air", "cruiser"], &["21"]], [1, 6], &[]);
    assert!(
        !drill.may_commit(ALLIED, "juno", "roselle", &["air"])
            && !drill.may_commit(ALLIED, "juno", "roselle", &["cruiser"])
    );
    assert!(drill.may_commit(ALLIED, "omaha", "russy", &["air", "cruiser"]));
    let drill = Drill::new(1, "rulings.cruiser_takes_slot=false");
    assert!(drill.may_commit(ALLIED, "gold", "roselle", &["50", "air", "cruiser"]));
}

#[test]
fn a_cruiser_reaches_two_sectors_inland_and_is_free_at_a_beach() {
    let drill = Drill::new(1, "");
    let cruiser = |from, to| drill.view().cruiser(drill.arrow(from, to)).map(|it| (it.value, it.points));
    assert_eq!([cruiser("ranville", "troan"), cruiser("troan", "cagney")], [Some((3, 1)), None]);
    assert_eq!(cruiser("roselle", "gold"), Some((3, 0)));
}

#[test]
fn the_allies_pay_more_to_attack_than_to_defend_and_each_nation_pays_its_own() {
    let mut drill = Drill::new(2, "");
    drill.battle("gold", "roselle", [&["50", "8 Armoured"], &["21"]], [1, 2], &[1, 1, 1]);
    assert_eq!(drill.stocks(["gold", "juno", "omaha"]), [2, 2, 6]);
    drill.battle("bayeux", "gold", [&["50", "8 Armoured"], &[]], [6, 1], &[]);
    assert_eq!(drill.stocks(["gold", "juno"]), [1, 1]);
    assert!(drill.may_commit(ALLIED, "juno", "luc_sur_mer", &["3 Canadian"]));
    drill.give(ALLIED, &["russy"]);
    assert!(!drill.may_commit(ALLIED, "juno", "luc_sur_mer", &["2 Canadian Armoured"]));
    drill.game = Drill::new(2, "rulings.nations_share_supply=true").game;
    assert!(drill.may_commit(ALLIED, "juno", "luc_sur_mer", &["2 Canadian Armoured"]));
}

#[test]
fn a_force_that_is_cut_off_defends_free_at_minus_two_and_what_it_loses_is_gone_for_ten_vp() {
    let mut drill = Drill::new(2, "");
    drill.put(ALLIED, "caumont", &["7 Armoured"]);
    assert!(!drill.may_commit(ALLIED, "caumont", "st_lo", &["7 Armoured"]));
    assert_eq!(drill.strength(ALLIED, "st_lo", "caumont", &["7 Armoured"]), -1);
    drill.battle("st_lo", "caumont", [&["7 Armoured"], &[]], [3, 1], &[6]);
    assert_eq!((drill.place_of(ALLIED, "7 Armoured"), drill.vp(Award::AlliedCutOff)), ("gone", 10));
    assert_eq!((drill.holder("caumont"), drill.state.supply_spent), (ALLIED, 0));
}

#[test]
fn by_one_reading_a_unit_that_fights_cut_off_is_gone_with_no_roll_even_if_it_wins() {
    let mut drill = Drill::new(2, "rulings.cut_off_always_lost=true");
    drill.put(ALLIED, "caumont", &["7 Armoured", "50"]);
    drill.battle("st_lo", "caumont", [&["7 Armoured"], &[]], [6, 1], &[]);
    assert_eq!(["7 Armoured", "50"].map(|name| drill.place_of(ALLIED, name)), ["gone", "caumont"]);
    assert_eq!(drill.vp(Award::AlliedCutOff), 10);
}

#[test]
fn a_beaten_defender_retreats_whole_toward_supply_or_is_lost_for_ten_vp_a_unit() {
    let mut drill = Drill::new(1, "");
    drill.put(GERMAN, "isigny", &["352", "709", "77"]);
    drill.give(ALLIED, &["carentan"]);
    drill.battle("omaha", "isigny", [&[], &["352"]], [6, 1], &[1]);
    // Brévands, which comes first among its neighbours, is cut off once Isigny falls.
    assert_eq!(["352", "709", "77"].map(|name| drill.place_of(GERMAN, name)), ["villiers_fossard"; 3]);
    drill.put(GERMAN, "brevands", &["352", "709"]);
    drill.battle("isigny", "brevands", [&[], &["352"]], [6, 1], &[1]);
    assert_eq!((drill.place_of(GERMAN, "709"), drill.vp(Award::GermanCutOff)), ("gone", 20));
}

#[test]
fn up_to_three_advance_and_those_that_fought_go_first() {
    let advance = |names: &[&str]| {
        let mut drill = Drill::new(1, "");
        drill.put(ALLIED, "omaha", &["US 2 Inf", "US 9"]);
        drill.orders[ALLIED].advance = drill.units(ALLIED, names);
        drill.battle("omaha", "isigny", [&["US 1 Inf"], &[]], [6, 1], &[]);
        (drill.holder("isigny"), drill.view().stack(ALLIED, drill.at("isigny")).len())
    };
    assert_eq!([advance(&[]), advance(&["US 1 Inf", "US 29", "US 9"])], [(ALLIED, 0), (ALLIED, 3)]);
    assert_eq!([advance(&["US 29"]), advance(&["US 1 Inf", "US 29", "US 9", "US 2 Inf"])], [(ALLIED, 0); 2]);
}

#[test]
fn a_raid_on_a_beach_scores_ten_and_tests_all_on_it_but_never_takes_it() {
    let mut drill = Drill::new(2, "");
    drill.state.mulberries = Sectors::only(drill.at("gold"));
    assert_eq!(drill.strength(ALLIED, "roselle", "gold", &["50"]), 3);
    // A gap of two: each fighter, the idle brigade, four supply points and the Mulberry.
    drill.battle("roselle", "gold", [&["50"], &["21"]], [1, 3], &[5, 5, 6, 6, 5, 6, 1, 6]);
    assert_eq!((drill.holder("gold"), drill.vp(Award::BeachRaid), drill.stocks(["gold"])), (ALLIED, 10, [2]));
    assert_eq!(["50", "8 Armoured"].map(|name| drill.place_of(ALLIED, name)), ["gold", "pool"]);
    assert_eq!((drill.state.mulberries.len(), drill.place_of(GERMAN, "21")), (0, "roselle"));
}

#[test]
fn beating_an_entry_point_scores_ten_each_time_and_ends_its_supply() {
    let mut drill = Drill::new(1, "");
    drill.give(ALLIED, &["ranville", "cagney"]);
    assert!(drill.state.supplied[GERMAN].has(drill.at("troan")));
    for _ in 0..2 {
        drill.give(GERMAN, &["bassenville"]);
        drill.battle("merville", "bassenville", [&[], &[]], [6, 1], &[]);
    }
    assert_eq!(drill.vp(Award::EntryPoint), 20);
    assert!(!drill.state.supplied[GERMAN].has(drill.at("troan")));
}
