//! Initiative, arrows, the count of battles, weather, the tournament and victory.

use super::*;

fn pairs() -> impl Iterator<Item = [u8; 2]> {
    (0..36).map(|pair| [pair / 6 + 1, pair % 6 + 1])
}

#[test]
fn the_allies_have_the_initiative_as_often_as_enumeration_says() {
    let chances = |round, weather| {
        let mut drill = Drill::new(round, "");
        drill.state.weather = weather;
        let wins = |dice: &[u8; 2]| {
            let initiative = if round == 1 { &[] } else { &dice[..] };
            drill.play(Faces { initiative, ..Faces::default() }, |referee| referee.roll_initiative())
                == ALLIED
        };
        pairs().filter(wins).count()
    };
    assert_eq!([1, 2, 3, 4, 5].map(|round| chances(round, 0)), [36, 26, 15, 15, 26]);
    assert_eq!([1, 2, 3].map(|weather| chances(3, weather)), [15, 15, 10]);
}

#[test]
fn a_round_has_two_dice_and_four_battles_or_half_as_many_in_one_zone() {
    let battles = |scenario, changes| {
        let game = campaign(scenario, changes);
        pairs().map(|[a, b]| u32::from(game.board().calendar.battles_for(a + b))).sum::<u32>()
    };
    assert_eq!(battles("campaign", ""), 11 * 36);
    assert_eq!(battles("campaign", "rulings.most_battles=10"), 340);
    assert_eq!(battles("us-sector", ""), (11 * 36 + 18) / 2);
    assert_eq!(
        [battles("campaign", "tournament"), battles("british-sector", "tournament")],
        [14 * 36, 7 * 36]
    );
}

#[test]
fn a_pair_of_sectors_has_one_arrow_a_round_whichever_way_it_points() {
    let mut drill = Drill::new(2, "");
    let arrow = drill.arrow("gold", "bayeux");
    let all = drill.game.board().map.all;
    drill.orders[ALLIED].arrows = [arrow, arrow].into();
    drill.orders[GERMAN].arrows = [drill.arrow("bayeux", "gold")].into();
    let mut place =
        || drill.play(Faces { initiative: &[6, 1], ..Faces::default() }, |referee| referee.place_arrow(all));
    assert_eq!([place(), place()], [Some(arrow), None]);
    assert_eq!(drill.outcome.refused, [1, 1]);
}

#[test]
fn a_side_with_no_attack_passes_the_arrow_over() {
    let mut drill = Drill::new(2, "rulings.attack_from_empty=false");
    drill.state.armies[GERMAN] = Default::default();
    let arrow = drill.arrow("gold", "bayeux");
    let all = drill.game.board().map.all;
    drill.orders[ALLIED].arrows = [arrow].into();
    assert_eq!(
        drill.play(Faces { initiative: &[1, 6], ..Faces::default() }, |referee| referee.place_arrow(all)),
        Some(arrow)
    );
    assert_eq!(drill.outcome.refused, [0, 0]);
}

#[test]
fn a_unit_fights_again_and_from_ground_just_taken_unless_the_rulings_forbid_it() {
    for (changes, allowed) in
        [("", true), ("rulings.units_fight_again=false rulings.attack_from_taken=false", false)]
    {
        let mut drill = Drill::new(1, changes);
        drill.orders[ALLIED].advance = drill.units(ALLIED, &["50"]);
        drill.battle("gold", "bayeux", [&["50"], &[]], [6, 1], &[]);
        assert_eq!(drill.view().can_attack(ALLIED, drill.at("villers_bocage")), allowed);
        assert_eq!(drill.may_commit(ALLIED, "bayeux", "villers_bocage", &["50"]), allowed);
    }
}

#[test]
fn any_weather_in_round_three_grounds_air_and_takes_one_off_allied_guns() {
    for roll in 1..=6 {
        let mut drill = Drill::new(3, "");
        drill.put(ALLIED, "gold", &["30 Corps"]);
        drill.put(GERMAN, "roselle", &["7 Werfer"]);
        drill.play(Faces { calendar: &[roll], ..Faces::default() }, |referee| referee.roll_weather());
        assert!(!drill.may_commit(ALLIED, "roselle", "gold", &["air"]));
        assert_eq!(drill.may_commit(ALLIED, "roselle", "gold", &["cruiser"]), roll < 6);
        assert_eq!(drill.strength(ALLIED, "roselle", "gold", &[]), i32::from(roll < 6), "the destroyer");
        assert_eq!(drill.strength(ALLIED, "gold", "roselle", &["30 Corps", "50"]), 2);
        assert_eq!(drill.strength(GERMAN, "roselle", "gold", &["7 Werfer"]), 2);
    }
    Drill::new(2, "").play(Faces::default(), |referee| referee.roll_weather());
}

#[test]
fn a_heavy_storm_takes_the_mulberries_supply_and_wrecks_each_on_a_six() {
    let mut drill = Drill::new(3, "");
    drill.state.mulberries = Sectors::only(drill.at("omaha")).with(drill.at("gold"));
    drill.play(Faces { calendar: &[6], losses: &[6, 5], ..Faces::default() }, |referee| {
        referee.roll_weather()
    });
    assert_eq!(drill.stocks(["omaha", "gold", "juno"]), [3, 1, 4]);
    assert_eq!(drill.state.mulberries, Sectors::only(drill.at("gold")));
}

#[test]
fn in_a_tournament_a_sector_must_beat_every_attack_and_a_unit_fights_once() {
    let mut drill = Drill::new(1, "tournament battles.at_once_in_each_zone=2");
    let arrows = [
        ("gold", "roselle"),
        ("omaha", "isigny"),
        ("juno", "roselle"),
        ("isigny", "carentan"),
        ("omaha", "russy"),
    ];
    drill.orders[ALLIED].arrows = arrows.map(|(from, to)| drill.arrow(from, to)).into();
    drill.orders[GERMAN].forces = [drill.force(GERMAN, &["21"])].into();
    drill.play(Faces { battle: &[1, 6, 6, 1, 6, 1], ..Faces::default() }, |referee| referee.battle_phase());
    // Isigny was still German when the arrow out of it was placed, and the Germans placed none in its stead.
    assert_eq!(drill.outcome.refused, [1, 1]);
    let scattered = |event: &Event| {
        if let Event::Fought { strengths, .. } = event { Some(strengths[GERMAN].scattered) } else { None }
    };
    assert_eq!(drill.events.iter().filter_map(scattered).collect::<Vec<_>>(), [0, 1, 1]);
    assert_eq!((drill.holder("roselle"), drill.place_of(GERMAN, "21")), (ALLIED, "bayeux"));
}

#[test]
fn the_real_line_of_15_july_is_a_tactical_allied_win_by_margin() {
    for (changes, level) in [("", "Allied tactical"), ("rulings.level_by=total", "Allied strategic")] {
        let mut drill = Drill::new(5, changes);
        drill.give(ALLIED, &["cherbourg", "valognes", "carentan", "bayeux", "caen_north", "ranville"]);
        drill.play(Faces::default(), |referee| referee.count_victory());
        let row = &drill.outcome.row;
        assert_eq!(
            (row.vp, drill.game.board().levels[usize::from(row.level)].name.as_str()),
            (200 - 160, level)
        );
    }
}

#[test]
fn the_bands_are_the_same_for_either_side() {
    let game = campaign("campaign", "");
    let name = |vp| game.layout().level_of(vp).unwrap().name.as_str();
    for (lead, level) in
        [(1, "tactical"), (99, "tactical"), (100, "operational"), (179, "operational"), (180, "strategic")]
    {
        assert_eq!([name(lead), name(-lead)], ["Allied", "German"].map(|side| format!("{side} {level}")));
    }
    assert_eq!(name(0), "Draw");
}
