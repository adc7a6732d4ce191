//! What reports are told: the units' ids and deeds, the conditions in words, and the levers.

use super::{HARNESS, loaded};
use sandtable_core::{AnyGame, PARTS_OF_A_STEP};
use sandtable_input::Request;
use sandtable_testkit::changed;

#[test]
fn a_units_id_outlasts_a_change_of_other_units() {
    let ids =
        |changes| loaded(changes).layout().units.iter().map(|unit| unit.label.id.clone()).collect::<Vec<_>>();
    let usual = ids("");
    let changed = ids("forces.soviet_1.units.t_34=2 forces.german_2.units.mortar=3");
    assert!(usual.iter().all(|id| changed.contains(id)));
    for id in ["soviet_2_t_26_1", "german_1_german_squad_4_mg34", "west_bridge", "west_bridge_leader"] {
        assert!(usual.iter().any(|known| known == id), "{id}");
    }
    let twins = ids("sections.soviet_squad.teams=riflemen,riflemen");
    assert_eq!(twins[..2], ["soviet_1_soviet_squad_1_riflemen", "soviet_1_soviet_squad_1_riflemen_2"]);
}

#[test]
fn those_who_break_a_team_have_the_credit_for_its_rout() {
    let loaded = HARNESS.loaded(&Request::new("templates/chain-of-command/scenario"));
    let mut lost = 0;
    let mut credited = 0;
    for playout in 0..20 {
        let mut game = loaded.game(playout);
        game.play_out().unwrap();
        lost += game.outcome().row.steps_lost.iter().sum::<u32>();
        credited += game.outcome().units.iter().map(|unit| unit.inflicted).sum::<u32>() / PARTS_OF_A_STEP;
    }
    assert!(100 * credited > 97 * lost, "{credited} of {lost}");
}

#[test]
fn the_conditions_say_what_decides_this_scenario() {
    let by_morale = loaded("");
    assert_eq!(by_morale.layout().vp_name(), "Soviet lead in Force Morale");
    assert!(by_morale.layout().conditions[1].contains("35 for the Soviet side and 20 for the German side"));
    let by_vp = HARNESS.loaded(&Request::new(HARNESS.bench("counterattack")));
    assert_eq!(by_vp.layout().vp_name(), "Holders lead in VP");
    let wanted = "The game ends after 70 phases, and VP then decide it: Retaken under 1 and Held from 1.";
    assert!(
        by_vp.layout().conditions.iter().any(|sentence| sentence == wanted),
        "{:?}",
        by_vp.layout().conditions
    );
}

#[test]
fn a_scenario_has_the_levers_of_what_it_uses() {
    let cases = [
        (
            Request::new(HARNESS.bench("counterattack")),
            &[
                "Play 69 phases, not 70",
                "Make Smithy, to the Relief side, worth 2 VP, not 1",
                "victory threshold",
            ][..],
        ),
        (
            changed(Request::new(HARNESS.bench("breakout")), "limits.turns=4"),
            &["Play 5 turns", "the exit North"],
        ),
        (super::request(""), &["7 of the boats", "night last 2 turns", "Force Morale of 21", "2 of Pak 36"]),
    ];
    for (request, wanted) in cases {
        let base = HARNESS.load(&request).unwrap();
        let levers = base.inputs().system.levers(base.inputs(), base.layout()).unwrap();
        for words in wanted {
            let edit = levers.iter().map(|lever| &lever[0]).find(|edit| edit.words.contains(words));
            let set = &edit.unwrap_or_else(|| panic!("{words}")).set;
            let edited = set.iter().fold(request.clone(), |request, (path, value)| request.set(path, value));
            assert_ne!(HARNESS.load(&edited).unwrap().inputs().hash(), base.inputs().hash());
        }
    }
}
