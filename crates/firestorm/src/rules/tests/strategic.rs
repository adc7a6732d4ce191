//! Supply, withdrawals, exploitation, reinforcements and strategic moves.

use super::*;

const BEACHES: [&str; 5] = ["gold", "juno", "sword", "omaha", "utah"];

#[test]
fn income_is_24_and_30_with_the_mulberries_and_42_with_the_port() {
    let income = |changes, port: bool| {
        let mut drill = Drill::new(1, changes);
        drill.give(if port { ALLIED } else { GERMAN }, &["cherbourg"]);
        drill.play(Faces::default(), |referee| referee.supply_step());
        assert_eq!(drill.stocks(["merville", "vierville"]), [0, 0], "drop zones lapse");
        drill.stocks(BEACHES).iter().sum::<u16>() + drill.stocks(["cherbourg"])[0] - 24
    };
    assert_eq!(
        [income("supply.mulberries_after_round=2", false), income("", false), income("", true)],
        [24, 30, 42]
    );
    assert_eq!(income("rulings.supply_accumulates=false", false), 30 - 24);
}

#[test]
fn airborne_have_a_point_each_and_count_as_supplied_in_the_first_round_alone() {
    let mut drill = Drill::new(1, "");
    drill.give(GERMAN, &["sword"]);
    assert_eq!(drill.stocks(["merville", "vierville", "ste_mere_eglise"]), [1; 3]);
    assert!(drill.may_commit(ALLIED, "merville", "ranville", &["6 Airborne"]));
    let mut linked = Drill::new(1, "");
    linked.battle("sword", "ranville", [&["27"], &[]], [1, 6], &[1]);
    assert_eq!(linked.stocks(["sword", "merville"]), [1, 1], "no other force spends their point");
    drill.play(Faces::default(), |referee| referee.supply_step());
    assert_eq!(drill.strength(ALLIED, "ranville", "merville", &["6 Airborne"]), 1 - 2);
}

#[test]
fn cherbourg_is_always_supplied_and_feeds_nothing_else() {
    let mut drill = Drill::new(1, "");
    drill.give(ALLIED, &["la_haye"]);
    let supplied = ["cherbourg", "valognes", "le_pieux", "periers"]
        .map(|id| drill.state.supplied[GERMAN].has(drill.at(id)));
    assert_eq!(supplied, [true, false, false, true]);
}

#[test]
fn supply_runs_along_roads_and_one_sector_beyond_and_germans_move_on_roads_alone() {
    let mut drill = Drill::new(
        1,
        "sectors.la_haye.no_road_to=periers,carentan map.safe_roads.cherbourg_road=coutances,periers",
    );
    let supplied = ["la_haye", "valognes"].map(|id| drill.state.supplied[GERMAN].has(drill.at(id)));
    assert_eq!(supplied, [true, false]);
    assert!(!drill.view().reach(GERMAN, drill.at("periers")).has(drill.at("la_haye")));
    drill.give(ALLIED, &["la_haye", "periers"]);
    assert!(drill.view().reach(ALLIED, drill.at("periers")).has(drill.at("la_haye")));
}

#[test]
fn withdrawals_come_before_their_round_or_by_the_ruling_after_it() {
    let leaves = |changes| {
        let drill = Drill::new(1, changes);
        let units = [(ALLIED, "US 82"), (ALLIED, "US 101"), (GERMAN, "21"), (GERMAN, "Panzer Lehr")];
        units.map(|(side, name)| drill.game.board().unit(side, drill.unit(side, name)).leaves.unwrap())
    };
    assert_eq!([leaves(""), leaves("rulings.arrive_after_battles=true")], [[2, 2, 3, 4], [2, 2, 4, 5]]);
    let mut drill = Drill::new(2, "");
    drill.play(Faces::default(), |referee| referee.strategic_phase());
    assert_eq!((drill.place_of(ALLIED, "US 82"), drill.outcome.row.steps_lost), ("gone", [0, 0]));
}

#[test]
fn infantry_or_armour_exploits_into_an_empty_sector_that_is_not_defended() {
    let exploit = |changes, side: Side, name, to| {
        let mut drill = Drill::new(1, changes);
        drill.put(ALLIED, "sword", &["1 Corps"]);
        drill
            .units(ALLIED, &["US 82", "50", "8 Armoured"])
            .iter()
            .for_each(|unit| drill.state.armies[ALLIED].lift(unit));
        drill.put(GERMAN, "valognes", &["352"]);
        drill.orders[side].exploits = [drill.order(side, name, to)].into();
        let all = drill.game.board().map.all;
        let units = drill.game.board().roster.armies[side].all;
        drill.play(Faces::default(), |referee| referee.exploit(side, units, all));
        (drill.holder(to) == side).then_some(drill.state.supply_spent)
    };
    assert_eq!(
        [exploit("", ALLIED, "3 Div", "st_claire"), exploit("", ALLIED, "27", "st_claire")],
        [Some(1), Some(3)]
    );
    for (name, to) in
        [("1 Corps", "st_claire"), ("3 Div", "ranville"), ("3 Div", "luc_sur_mer"), ("3 Div", "isigny")]
    {
        assert_eq!(exploit("", ALLIED, name, to), None, "{name} {to}");
    }
    assert_eq!(exploit("rulings.exploitation=any_empty", ALLIED, "3 Div", "ranville"), Some(1));
    assert_eq!(exploit("rulings.exploitation=none", ALLIED, "3 Div", "st_claire"), None);
    assert_eq!(
        [exploit("", GERMAN, "352", "ste_mere_eglise"), exploit("", GERMAN, "21", "gold")],
        [Some(0), None]
    );
}

#[test]
fn the_allies_exploit_once_in_each_zone_and_nobody_follows() {
    let mut drill = Drill::new(1, "");
    let orders = [("3 Div", "st_claire"), ("US 1 Inf", "isigny"), ("US 29", "pointe_du_hoc")];
    drill.orders[ALLIED].exploits = orders.map(|(name, to)| drill.order(ALLIED, name, to)).into();
    drill.orders[ALLIED].moves =
        [("27", "st_claire"), ("3 Div", "sword")].map(|(name, to)| drill.order(ALLIED, name, to)).into();
    drill.play(Faces::default(), |referee| referee.strategic_phase());
    assert_eq!(orders.map(|(_, to)| drill.holder(to)), [ALLIED, ALLIED, GERMAN]);
    assert_eq!(
        (["27", "3 Div"].map(|name| drill.place_of(ALLIED, name)), drill.outcome.refused),
        (["sword", "st_claire"], [2, 0])
    );
}

#[test]
fn a_landing_costs_a_point_of_its_listed_beach_and_the_unpaid_wait_in_the_pool() {
    let mut drill = Drill::new(0, "zones.british.opening_supply=1");
    let orders = [("49", "gold"), ("7 Armoured", "gold"), ("51", "juno"), ("15", "juno")];
    drill.orders[ALLIED].landings = orders.map(|(name, to)| drill.order(ALLIED, name, to)).into();
    drill.play(Faces::default(), |referee| referee.reinforce());
    assert_eq!(orders.map(|(name, _)| drill.place_of(ALLIED, name)), ["gold", "pool", "pool", "gone"]);
    assert_eq!(
        (drill.stocks(["gold", "juno"]), drill.place_of(GERMAN, "Panzer Lehr")),
        ([0, 1], "cintheaux")
    );
    drill.state.round = 1;
    drill.orders[ALLIED].landings =
        [("51", "omaha"), ("51", "juno")].map(|(name, to)| drill.order(ALLIED, name, to)).into();
    drill.play(Faces::default(), |referee| referee.reinforce());
    assert_eq!(drill.place_of(ALLIED, "51"), "juno");
}

#[test]
fn germans_from_the_pool_or_for_a_lost_entry_point_come_by_any_that_is_held() {
    let mut drill = Drill::new(0, "");
    drill.give(ALLIED, &["cintheaux", "cagney"]);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..40 {
        drill.play(Faces::default(), |referee| referee.reinforce());
        seen.insert(drill.place_of(GERMAN, "Panzer Lehr").to_owned());
        assert_eq!(drill.place_of(GERMAN, "711"), "bassenville");
    }
    assert_eq!(Vec::from_iter(seen), ["bassenville", "conde_sur_vire", "longvillers", "saussey"]);
}

#[test]
fn interdiction_pools_halts_and_passes_as_enumeration_says() {
    let fates = |to| {
        [1, 2, 3, 4, 5, 6].map(|roll| {
            let mut drill = Drill::new(1, "");
            drill.put(GERMAN, "saussey", &["265"]);
            let order = drill.order(GERMAN, "265", to);
            drill.play(Faces { interdiction: &[roll], ..Faces::default() }, |referee| {
                referee.march(GERMAN, order)
            });
            drill.place_of(GERMAN, "265").to_owned()
        })
    };
    assert_eq!(fates("periers"), ["pool", "coutances", "periers", "periers", "periers", "periers"]);
    assert_eq!(fates("la_haye"), ["pool", "pool", "coutances", "la_haye", "la_haye", "la_haye"]);
}

#[test]
fn one_sector_a_safe_road_or_an_allied_move_needs_no_roll_and_four_sectors_are_too_far() {
    let march = |side, name, to| {
        let mut drill = Drill::new(1, "");
        drill.give(ALLIED, &["luc_sur_mer"]);
        let order = drill.order(side, name, to);
        drill.play(Faces::default(), |referee| referee.march(side, order));
        drill.place_of(side, name) == to
    };
    assert!(
        march(GERMAN, "6 Fall", "st_lo")
            && march(GERMAN, "6 Fall", "cherbourg")
            && march(ALLIED, "50", "sword")
    );
    assert!(
        !march(ALLIED, "50", "merville") && !march(ALLIED, "50", "omaha") && !march(GERMAN, "352", "cagney")
    );
}

#[test]
fn three_stack_but_on_a_beach_or_entry_point_and_the_rest_go_to_the_pool() {
    let mut drill = Drill::new(1, "");
    drill.put(GERMAN, "bayeux", &["711", "352", "709", "77"]);
    drill.put(GERMAN, "cagney", &["2 Panzer", "101 Heavy", "1 SS", "9 SS"]);
    drill.orders[GERMAN].moves = [drill.order(GERMAN, "21", "bayeux")].into();
    drill.play(Faces::default(), |referee| referee.strategic_moves(GERMAN));
    assert_eq!(
        ["21", "709", "77", "1 SS"].map(|name| drill.place_of(GERMAN, name)),
        ["roselle", "bayeux", "pool", "cagney"]
    );
}
