//! The levers of scenarios whose forces are lists, and the words of a report.

use super::{HARNESS, with_all_variants};
use sandtable_core::Side;
use sandtable_input::{Edit, Request};

fn edits(request: &Request) -> Vec<Edit> {
    let game = HARNESS.load(request).unwrap();
    game.inputs().system.levers(game.inputs(), game.layout()).unwrap().concat()
}

fn edited(request: &Request, edits: &[Edit], words: &str) -> Request {
    let all = || edits.iter().map(|edit| &edit.words);
    let edit = edits
        .iter()
        .find(|edit| edit.words == words)
        .unwrap_or_else(|| panic!("{:#?}", all().collect::<Vec<_>>()));
    edit.set.iter().fold(request.clone(), |request, (path, value)| request.set(path, value))
}

#[test]
fn a_lever_changes_a_list_of_units_and_the_order_of_battle_with_it() {
    let request =
        Request::new("raging-storm/fighting-micks").policy("german", "random").policy("british", "random");
    let edits = edits(&request);
    let steps = |words| HARNESS.loaded(&edited(&request, &edits, words)).layout().steps(Side::First);
    assert_eq!(steps("Give 4-I-11 6 of MG, not 5"), 97);
    assert_eq!(steps("Give 4-I-11 2 of MG, not 5"), 89);
}

#[test]
fn a_lever_changes_a_force_from_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = "format = 1\ninclude = 'templates/tcs/scenario'\nforces.include = 'forces.csv'";
    std::fs::write(folder.path().join("s.toml"), scenario).unwrap();
    std::fs::write(folder.path().join("forces.csv"), "id,side,units\nextra,blue,\"2 platoon, mg\"\n")
        .unwrap();
    let request = Request::new(folder.path().join("s.toml").to_string_lossy());
    let steps = |request: &Request| HARNESS.loaded(request).layout().steps(Side::First);
    assert_eq!(
        steps(&edited(&request, &edits(&request), "Give Extra 3 of platoon, not 2")),
        steps(&request) + 5
    );
}

#[test]
fn a_campaign_says_all_that_scores_and_its_arrivals_move_by_turns() {
    let request = with_all_variants("high-price", ["random"; 2]);
    let later = HARNESS.loaded(&edited(&request, &edits(&request), "Bring 46 RTR A Sqn on in turn 9, not 8"));
    assert_eq!(later.board().roster.forces.iter().find(|force| force.id == "rtr_46_a").unwrap().arrives, 9);
    let conditions = later.layout().conditions.join("\n");
    println!("{conditions}");
    for words in ["Aprilia (18 VP)", "from 35 steps", "24 platoons or MGs", "rockets", "pays", "85 or more"] {
        assert!(conditions.contains(words), "{conditions}");
    }
}
