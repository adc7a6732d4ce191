//! The design levers of scenarios that have more than the template.

use super::{HARNESS, SCENARIO};
use sandtable_input::Request;

/// The words of each lever's smallest edit.
fn edits(request: &Request) -> Vec<String> {
    let base = HARNESS.resolve(request).unwrap();
    let loaded = HARNESS.compile(&base).unwrap();
    let levers = base.system.levers(&base, loaded.layout()).unwrap();
    levers.into_iter().map(|lever| lever[0].words.clone()).collect()
}

#[test]
fn lines_of_units_thresholds_and_conditions_are_levers() {
    let all = [
        Request::new(HARNESS.bench("counterattack")),
        Request::new(HARNESS.bench("breakout")),
        Request::new(SCENARIO),
    ];
    let found = all.iter().flat_map(edits).collect::<Vec<_>>();
    for wanted in [
        "Give Line 2 of Rifles in 04.06, not 1",
        "Make Farm worth 4 VP, not 3",
        "Make Hamlet worth 1 VP to the Pocket side, not 2",
        "Raise every victory threshold by 1 VP",
        "Make the exits that win at once by Escape 5, not 6",
        "Make the tanks that Allied minor needs 4, not 5",
        "Let Poles first come on a roll of 4 or more, not 5",
    ] {
        assert!(found.iter().any(|words| words == wanted), "{wanted}: {found:#?}");
    }
}

#[test]
fn an_edit_of_one_line_keeps_the_others() {
    let request = Request::new(HARNESS.bench("counterattack"));
    let inputs = HARNESS.resolve(&request).unwrap();
    let base = HARNESS.compile(&inputs).unwrap();
    let levers = inputs.system.levers(&inputs, base.layout()).unwrap();
    let edit = levers.iter().flatten().find(|edit| edit.words.starts_with("Give Line 2 of Rifles")).unwrap();
    let edited = HARNESS.loaded(&request.set(&edit.set[0].0, &edit.set[0].1));
    let units = |layout: &sandtable_core::Layout| -> Vec<(String, u32)> {
        let others = layout.units.iter().filter(|unit| unit.label.id != "line_rifles_2");
        others.map(|unit| (unit.label.id.clone(), unit.steps)).collect()
    };
    assert_eq!(edited.layout().units.len(), base.layout().units.len() + 1);
    assert_eq!(units(edited.layout()), units(base.layout()));
}
