//! The suite that every system passes.

use super::{HARNESS, NATIONS, PREPARED, SUPPORT, VARIANTS};
use crate::LightningWar;
use sandtable_input::Request;
use sandtable_testkit::{Accidents, Conformance, Contest, Secrets, changed, conformance_tests};

const SUITE: Conformance<LightningWar> = Conformance {
    harness: &HARNESS,
    coverage: every_pair_of_nations,
    rules: 37,
    page: include_str!("../../../../docs/games/lightning-war/README.md"),
    contests: &[
        Contest { scenario: SUPPORT, changes: "", playouts: 400 },
        Contest { scenario: PREPARED, changes: "", playouts: 400 },
    ],
    accidents: Accidents { ordered: &["sides"], turned: super::play::turned, playouts: 4000 },
    secrets: Secrets { known: super::secrets::known, whole: |_, state| format!("{state:?}"), any: true },
    policy_extras: "",
};

conformance_tests!(SUITE);

#[test]
fn the_contest_is_lost_if_either_best_is_random() {
    const SWAPPED: [[Contest; 1]; 2] = [
        [Contest { scenario: SUPPORT, changes: "attacker:random", playouts: 100 }],
        [Contest { scenario: SUPPORT, changes: "defender:random", playouts: 100 }],
    ];
    for contests in &SWAPPED {
        let contest = || Conformance { contests, ..SUITE }.best_beats_random_on_each_side();
        assert!(std::panic::catch_unwind(contest).is_err());
    }
}

/// The variants, the policies and the scenarios go round among them.
fn every_pair_of_nations() -> Vec<(Request, u64)> {
    let policies = ["best", "random", "cautious", "aggressive"];
    let request = |at: usize| {
        let first = at / NATIONS.len();
        let second = at % NATIONS.len();
        let changes = format!(
            "attacker.nation={} defender.nation={} {} attacker:{} defender:{}",
            NATIONS[first],
            NATIONS[second],
            VARIANTS[(first + second) % VARIANTS.len()],
            policies[at % 4],
            policies[at / 4 % 4]
        );
        changed(Request::new([SUPPORT, PREPARED][at / 3 % 2]), &changes)
    };
    (0..NATIONS.len().pow(2)).map(|at| (request(at), 12)).collect()
}
