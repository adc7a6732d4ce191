//! What must not move the odds under `best`: the way that the map faces, how a company is split, and having more.

use super::HARNESS;
use sandtable_input::Request;
use sandtable_study::Simulation;
use sandtable_testkit::{assert_same_odds, changed, score};

const TEMPLATE: &str = "templates/tcs/scenario";

fn template(changes: &str) -> Simulation {
    HARNESS.load(&changed(Request::new(TEMPLATE), changes)).unwrap()
}

fn template_with(text: &str) -> Simulation {
    HARNESS.load_text(&format!("format = 1\ninclude = '{TEMPLATE}'\n{text}"), "")
}

/// The template, mirrored and turned. Each copy keeps every hex's name and neighbours, and moves it.
pub(super) fn turned() -> Vec<Simulation> {
    let mirrored = "map.numbering.columns_from=east";
    let flipped = "map.numbering.rows_from=north map.numbering.shifted=odd map.crests.ridge.side=north \
        sides.blue.rear=north sides.red.rear=south forces.tanks.enters_by=north";
    ["", mirrored, flipped, &format!("{mirrored} {flipped}")].map(template).into()
}

#[test]
fn a_company_fights_as_well_as_two_forces_as_it_does_as_one() {
    let halves = "forces.a_company.units = { platoon = 2, mg = 1 }
        forces.b_company = { side = 'blue', set_up.rows = [1, 3], units = { platoon = 2, mg = 1 } }";
    assert_same_odds(&[template(""), template_with(halves)], 3000);
}

#[test]
fn more_units_shells_or_time_never_cost_their_owner() {
    let blue = |changes| score(&template(changes), 4000);
    let usual = blue("");
    let for_blue = ["forces.a_company.units.at_gun=2", "sides.blue.ammunition.105mm.he=12", "clock.turns=10"];
    assert!(
        for_blue.iter().all(|more| blue(more) > usual - 0.02),
        "{:?} against {usual}",
        for_blue.map(blue)
    );
    let for_red = ["forces.garrison.units.at_gun=3", "forces.garrison.units.tank=1"];
    assert!(for_red.iter().all(|more| blue(more) < usual + 0.02), "{:?} against {usual}", for_red.map(blue));
}

#[test]
fn an_objective_that_only_a_road_reaches_is_taken_by_the_road() {
    let game = template_with(
        "terrain.lake.cover = 'billiard_table'
        map.hexes.'08.13'.terrain = 'lake'
        objectives.crossroads.hexes = ['08.13', '08.12']",
    );
    assert!(score(&game, 300) > 0.1);
}
