//! What every rule system must do.

use super::{HARNESS, SCENARIO, VARIANTS, request};
use crate::ChainOfCommand;
use sandtable_input::Request;
use sandtable_testkit::{Accidents, Conformance, Contest, Secrets, conformance_tests};

fn coverage() -> Vec<(Request, u64)> {
    let policies = ["best", "random", "cautious", "aggressive", "sneak", "rush"];
    let pairs = (0..24)
        .map(|at| format!("{} soviet:{} german:{}", VARIANTS[at % 5], policies[at / 4], policies[at % 4]));
    // Sentries who see little, and points that are soon overrun.
    let unwatched =
        "soviet:aggressive night.visibility=3 night.turns=50 no-searchlights points-forward".to_owned();
    pairs.chain([unwatched]).map(|changes| (request(&changes), 30)).collect()
}

const SUITE: Conformance<ChainOfCommand> = Conformance {
    harness: &HARNESS,
    coverage,
    rules: 54,
    page: include_str!("../../../../docs/games/chain-of-command/README.md"),
    contests: &[Contest { scenario: SCENARIO, changes: "", playouts: 300 }],
    // Each side knows the whole state.
    accidents: Accidents { ordered: &["sides"], turned: super::play::turned, playouts: 6000 },
    secrets: Secrets {
        known: |_, state, _| format!("{state:?}"),
        whole: |_, state| format!("{state:?}"),
        any: false,
    },
    policy_extras: "",
};

conformance_tests!(SUITE);
