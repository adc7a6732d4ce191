//! What a report is told of units and of the victory conditions.

use super::{HARNESS, campaign, request};
use crate::single::SingleBattle;
use sandtable_core::{AnyGame, PARTS_OF_A_STEP, Side};
use sandtable_input::Request;
use sandtable_testkit::{Harness, changed};

#[test]
fn a_key_that_two_formations_use_takes_that_of_its_formation() {
    let changes =
        "formations.island_command.units.tanks.class=medium formations.island_command.units.tanks.at=harbour";
    let game = HARNESS.loaded(&changed(Request::new("templates/firestorm/scenario"), changes));
    let ids = game.layout().units.iter().map(|unit| unit.label.id.as_str());
    let tanks: Vec<&str> = ids.filter(|id| id.ends_with("tanks")).collect();
    assert_eq!(tanks, ["landing_force_tanks", "island_command_tanks"]);
}

#[test]
fn aircraft_fight_as_a_unit_with_no_steps() {
    let loaded = campaign("campaign", "");
    let units = &loaded.layout().units;
    let number = units.iter().position(|unit| unit.label.name == "US aircraft").unwrap();
    let mut game = loaded.game(0);
    game.play_out().unwrap();
    assert!(units[number].steps == 0 && (1..=5).contains(&game.outcome().units[number].shots));
}

#[test]
fn each_loss_in_a_single_battle_is_to_the_credit_of_the_enemys_units() {
    static BATTLES: Harness<SingleBattle> = Harness::new(crate::entry);
    let loaded = BATTLES.loaded(&request("battle", ""));
    for playout in 0..30 {
        let mut game = loaded.game(playout);
        game.play_out().unwrap();
        let outcome = game.outcome();
        let [tank, rifles, defender] = outcome.units[..] else { panic!("there are three units") };
        assert_eq!([tank.lost + rifles.lost, defender.lost], outcome.row.steps_lost);
        assert_eq!(tank.inflicted + rifles.inflicted, PARTS_OF_A_STEP * outcome.row.steps_lost[Side::Second]);
    }
}

#[test]
fn the_conditions_say_all_that_scores_in_this_scenario() {
    let game =
        HARNESS.loaded(&changed(Request::new("templates/firestorm/scenario"), "scoring.sudden_victory=90"));
    let wanted = [
        "The game has 3 rounds, and the Invader lead is the Invader VP less the Garrison VP.",
        "Either side scores for what it holds at the end: Airfield (30 VP), Market Town (20 VP), Signal Hill (20 VP) and Harbour (30 VP).",
        "Either side scores 10 VP for each enemy unit that is destroyed out of supply or with no retreat.",
        "The Invader side scores 10 VP for each attack that it wins on an entry point.",
        "The Garrison side scores 10 VP for each attack that it wins on a beach.",
        "The game ends with any round that leaves the Invader lead at 90 or more.",
    ];
    assert_eq!(game.layout().conditions, wanted);
}
