//! Invasion day, with each game's result fixed by its odds.

use super::*;
use crate::state::Phase;

/// The Allies win narrowly, but for the games that are `lost`.
fn invade(changes: &str, lost: &[&str], exploits: &[(&str, &str)]) -> (Drill, Sectors) {
    let odds: String = lost.iter().map(|game| format!(" invasion.games.{game}.odds=0")).collect();
    let sure = "invasion.beach_odds=100 invasion.airborne_odds=100 invasion.decisive=0";
    let mut drill = Drill::new(0, &format!("{sure} {changes}{odds}"));
    drill.orders[ALLIED].exploits = exploits.iter().map(|(name, to)| drill.order(ALLIED, name, to)).collect();
    drill.play(Faces::default(), |referee| referee.invasion_day());
    let busy = drill.state.batteries;
    drill.state.round = 1;
    (drill, busy)
}

#[test]
fn without_a_variant_the_allies_hold_five_beaches_and_three_drop_zones() {
    let (drill, _) = invade("", &[], &[]);
    assert_eq!(
        (drill.state.held[ALLIED].len(), drill.events.len(), drill.holder("ranville")),
        (8, 0, GERMAN)
    );
    assert_eq!(invade("rulings.doubtful_sectors_allied=true", &[], &[]).0.holder("ranville"), ALLIED);
}

#[test]
fn a_decisive_win_adds_a_supply_point() {
    let (drill, _) = invade("invasion-option-2 invasion.decisive=100", &["juno"], &[]);
    assert_eq!(drill.stocks(["gold", "juno", "omaha"]), [5, 4, 7]);
}

#[test]
fn under_option_two_lost_beaches_are_held_but_bring_one_reserve_in_each_zone() {
    let reserves = |lost: &[&str]| {
        let (drill, _) = invade("invasion-option-2", lost, &[]);
        assert_eq!(drill.state.held[ALLIED].len(), 8);
        ["Fallschirmjäger reserve", "21 Panzer reserve"].map(|name| drill.place_of(GERMAN, name).to_owned())
    };
    assert_eq!([reserves(&[]), reserves(&["gold"])], [["gone", "gone"], ["gone", "troan"]]);
    assert_eq!(reserves(&["gold", "sword", "omaha", "utah"]), ["valognes", "st_claire"]);
}

#[test]
fn under_option_one_a_lost_beach_is_taken_from_the_sea_at_ten_vp_a_failure() {
    let (mut drill, _) = invade("invasion-option-1", &["juno"], &[]);
    assert_eq!((drill.holder("juno"), drill.place_of(ALLIED, "3 Canadian")), (GERMAN, "sea"));
    assert!(drill.view().approaches(ALLIED, drill.at("juno")).is_empty());
    let forces: [&[&str]; 2] = [&["3 Canadian", "2 Canadian Armoured"], &["Juno garrison"]];
    assert_eq!(drill.strength(ALLIED, "sea", "juno", forces[ALLIED]), 1 + 3 + 2);
    drill.battle("sea", "juno", forces, [1, 6], &[1, 1, 1]);
    assert_eq!((drill.holder("juno"), drill.vp(Award::FailedLanding)), (GERMAN, 10));
    drill.battle("sea", "juno", forces, [6, 1], &[1]);
    assert_eq!(
        (drill.holder("juno"), drill.place_of(ALLIED, "3 Canadian"), drill.stocks(["juno"])),
        (ALLIED, "juno", [4])
    );
    let (drill, _) = invade("invasion-option-1 rulings.lost_beach_by_land=true", &["juno"], &[]);
    assert!(drill.view().approaches(ALLIED, drill.at("juno")).has(drill.at("gold")));
}

#[test]
fn a_lost_drop_can_only_defend_and_a_live_battery_takes_its_zones_tokens() {
    let (drill, busy) = invade("invasion-option-2", &["drop_zone_o", "merville_battery"], &[]);
    assert!(!drill.may_commit(ALLIED, "ste_mere_eglise", "valognes", &["US 82"]));
    assert!(drill.may_commit(ALLIED, "valognes", "ste_mere_eglise", &["US 82"]));
    assert_eq!(
        (drill.stocks(["ste_mere_eglise", "vierville"]), busy),
        ([0, 1], Sectors::only(drill.at("merville")))
    );
}

#[test]
fn a_live_battery_keeps_the_tokens_busy_for_the_first_round_alone() {
    let (mut drill, _) = invade("invasion-option-2", &["merville_battery"], &[]);
    drill.state.round = 0;
    let mut tokens = || {
        drill.state.phase = Phase::Weather;
        drill.play(Faces::default(), |referee| referee.play_phase());
        let zones = ["gold", "omaha"].map(|beach| drill.game.board().map.zone_of(drill.at(beach)));
        zones
            .map(|zone| drill.state.turn.tokens[zone])
            .map(|left| u8::from(left.has_air()) + u8::from(left.has_cruiser()))
    };
    assert_eq!([tokens(), tokens()], [[0, 2], [2, 2]]);
}

#[test]
fn winning_both_of_a_nations_airborne_games_gives_it_an_exploitation() {
    let holder = |lost: &[&str]| {
        invade("invasion-option-2", lost, &[("6 Airborne", "bassenville")]).0.holder("bassenville")
    };
    assert_eq!([holder(&["drop_zone_d"]), holder(&["merville_battery", "drop_zone_d"])], [ALLIED, GERMAN]);
}

#[test]
fn pointe_du_hoc_takes_a_point_from_each_us_beach_and_costs_five_or_ten_vp_if_it_fails() {
    let (drill, _) = invade("pointe-du-hoc", &[], &[]);
    assert_eq!(drill.stocks(["omaha", "utah", "pointe_du_hoc", "gold"]), [5, 5, 2, 4]);
    assert_eq!(drill.place_of(ALLIED, "US 2 Rangers"), "pointe_du_hoc");
    for (changes, vp) in [("pointe-du-hoc", 5), ("pointe-du-hoc invasion.decisive=100", 10)] {
        let (drill, _) = invade(changes, &["pointe_du_hoc"], &[]);
        assert_eq!((drill.holder("pointe_du_hoc"), drill.vp(Award::FailedLanding)), (GERMAN, vp));
        assert_eq!(
            (drill.stocks(["omaha", "pointe_du_hoc"]), drill.view().sea_targets(ALLIED).len()),
            ([5, 0], 0)
        );
    }
}
