//! The suite that every rule system passes.

use super::{CAMPAIGNS, HARNESS, POLICIES, SCENARIOS, request, with_all_variants};
use crate::staff::Stage;
use crate::{Board, Shell, State, Tcs};
use sandtable_core::{AnyGame, PlayoutKey, Side};
use sandtable_input::Request;
use sandtable_testkit::{Accidents, Conformance, Contest, Secrets, conformance_tests};

const PLAN: &str = r#"[plans.s.push]
forces = ["a_company", "tanks"]
mission = "attack"
route = ["05.08", "crossroads"]
fails_at = 60
"#;

/// Each policy against itself, in every scenario.
fn coverage() -> Vec<(Request, u64)> {
    let of = |policy| {
        let short = SCENARIOS.map(|scenario| (request(scenario, [policy; 2], &[]), 60));
        let long = CAMPAIGNS.map(|scenario| (with_all_variants(scenario, [policy; 2]), 8));
        short.into_iter().chain(long)
    };
    POLICIES.into_iter().flat_map(of).collect()
}

/// A view holds the board, the open table and its own staff, and nothing else.
fn known(board: &Board, state: &State, side: Side) -> String {
    let view = state.view(board, side);
    let open = view.open;
    let lists = (
        &open.units,
        &open.left_in,
        &open.contents,
        &open.control,
        &open.battalion_morale,
        &open.strength,
        &open.ready,
    );
    let markers = (&open.mines, &open.barrages, &open.marked, open.towers, open.score, open.totals);
    let now = (state.next, open.turn, open.phase, open.first_mover, open.weather, open.visibility);
    format!("{lists:?} {markers:?} {now:?} {:?}", view.staff)
}

const CONTEST: Contest = Contest { scenario: "raging-storm/duke-of-boots", changes: "", playouts: 200 };

const SUITE: Conformance<Tcs> = Conformance {
    harness: &HARNESS,
    coverage,
    rules: 40,
    page: include_str!("../../../../docs/games/tcs/README.md"),
    contests: &[CONTEST],
    accidents: Accidents { ordered: &["sides"], turned: super::accidents::turned, playouts: 4000 },
    secrets: Secrets {
        known,
        whole: |board, state| Side::BOTH.map(|side| known(board, state, side)).concat(),
        any: true,
    },
    policy_extras: PLAN,
};

conformance_tests!(SUITE);

#[test]
fn resampling_keeps_the_enemys_groups_and_shells_and_draws_his_plots_routes_and_drafts_again() {
    let loaded = HARNESS.loaded(&request(CAMPAIGNS[1], ["best"; 2], &[]));
    let german = |cuts: usize, seed: Option<u64>| {
        let mut game = loaded.game(0);
        (0..cuts).for_each(|_| _ = game.advance());
        seed.into_iter()
            .for_each(|seed| game.resample(Side::Second, &mut PlayoutKey::new(seed, 0).dice(0, 0)));
        game.state.staffs[Side::First].clone()
    };
    let targets = |seed| german(1, seed).plots.iter().map(|plot| plot.target).collect::<Vec<_>>();
    assert!(targets(Some(1)).len() == targets(None).len() && targets(Some(1)) != targets(Some(2)));

    let [real, one, other] = [None, Some(1), Some(2)].map(|seed| german(14, seed));
    let [real_sheets, one_sheets, other_sheets] = [&real, &one, &other].map(|staff| {
        let mut sheets: Vec<_> = staff.sheets_at(Stage::InEffect).map(|(_, sheet)| sheet.clone()).collect();
        sheets.sort_by_key(|sheet| sheet.serial);
        sheets
    });
    assert!(real_sheets.iter().map(|sheet| &sheet.forces).eq(one_sheets.iter().map(|sheet| &sheet.forces)));
    assert!(one_sheets.iter().map(|sheet| &sheet.route).ne(other_sheets.iter().map(|sheet| &sheet.route)));
    assert!(one.sheets_at(Stage::Drafted).chain(other.sheets_at(Stage::Drafted)).count() > 0);
    assert!(
        one.ammunition == real.ammunition
            && real.ammunition.iter().any(|rounds| rounds[Shell::He.stock()] > 0)
    );
}

#[test]
fn the_contest_fails_if_either_sides_best_is_random() {
    const GERMAN: &[Contest] = &[Contest { changes: "german:random", ..CONTEST }];
    const BRITISH: &[Contest] = &[Contest { changes: "british:random", ..CONTEST }];
    for contests in [GERMAN, BRITISH] {
        let play = move || Conformance { contests, ..SUITE }.best_beats_random_on_each_side();
        assert!(std::panic::catch_unwind(play).is_err());
    }
}
