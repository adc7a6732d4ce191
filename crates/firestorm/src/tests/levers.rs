//! The edits that `advise` tries, and the keys that they set.

use super::{HARNESS, request};
use sandtable_core::{Layout, Side};
use sandtable_input::{Edit, Request};
use sandtable_testkit::changed;

const TEMPLATE: &str = "templates/firestorm/scenario";

fn edits(request: &Request) -> Vec<Edit> {
    let base = HARNESS.load(request).unwrap();
    base.inputs().system.levers(base.inputs(), base.layout()).unwrap().concat()
}

/// The layout that an edit gives, once it has been played within the rules.
fn after(request: &Request, words: &str) -> Layout {
    let edits = edits(request);
    let edit = edits.iter().find(|edit| edit.words == words).unwrap_or_else(|| panic!("{words}: {edits:#?}"));
    let edited = edit.set.iter().fold(request.clone(), |request, (path, value)| request.set(path, value));
    HARNESS.audited(&edited, 3);
    HARNESS.load(&edited).unwrap().layout().clone()
}

#[test]
fn a_campaign_can_be_made_shorter_or_longer() {
    let template = Request::new(TEMPLATE);
    assert_eq!(after(&template, "Play 2 rounds, not 3").turns.len(), 3);
    assert_eq!(after(&template, "Play 5 rounds, not 3").turns.len(), 6);
    assert_eq!(after(&changed(template, "last_round=2"), "Play 4 rounds, not 2").turns.len(), 5);
}

#[test]
fn a_unit_from_a_sheet_can_be_copied_left_out_or_brought_sooner() {
    let template = Request::new(TEMPLATE);
    let more = after(&template, "Give Landing force 3 of Tank Regiment, not 1");
    assert!(more.units.iter().any(|unit| unit.label.id == "tanks_copy_3") && more.steps(Side::First) == 8);
    assert_eq!(after(&template, "Take Marines out of Island command").steps(Side::Second), 5);
    let sooner = after(&template, "Bring Assault Guns on in turn 1, not 2");
    assert!(sooner.forces.iter().any(|force| force.name == "Island command (turn 1 reinforcements)"));
}

#[test]
fn a_count_or_a_last_round_that_cannot_be_is_refused() {
    let units = "formations.landing_force.units";
    let clash = format!("{units}.tanks.count=2 {units}.tanks_copy_2.class=medium");
    let cases = [
        ("last_round=4", "outside 1 to 3"),
        ("formations.landing_force.units.tanks.count=65", "outside 0 to 64"),
        (clash.as_str(), "which another unit has"),
    ];
    HARNESS.assert_faults(TEMPLATE, false, &cases);
}

#[test]
fn a_zone_that_is_not_in_play_has_no_levers() {
    let edits = edits(&request("us-sector", ""));
    let has = |part: &str| edits.iter().flat_map(|edit| &edit.set).any(|(path, _)| path.contains(part));
    assert!(has("zones.us.") && has("facing_us") && has("cherbourg") && !has("british") && !has("caen"));
}

#[test]
fn an_objective_that_pays_by_the_round_has_a_lever_for_each_side() {
    let edits = edits(&Request::new(HARNESS.bench("meeting")));
    assert!(edits.iter().any(|edit| edit.set[0].0 == "objectives.ford.each_turn.reserve"));
}

#[test]
fn a_single_battle_has_its_units_and_modifiers() {
    let battle = request("battle", "");
    assert_eq!(
        after(&battle, "Give the Defender side 2 of infantry, not 1").units[3].label.id,
        "defender_infantry_2"
    );
    assert_eq!(after(&battle, "Give the Defender side 0 of infantry, not 1").units.len(), 2);
    assert!(
        after(&battle, "Give the Attacker side a modifier of +1, not +0").conditions[0].contains("adds 5")
    );
}
