//! What every rule system must do.

use super::{HARNESS, VARIANTS, request};
use crate::Firestorm;
use sandtable_testkit::{Accidents, Conformance, Contest, Secrets};

const fn contest(scenario: &'static str) -> Contest {
    Contest { scenario, changes: "", playouts: 500 }
}

const SUITE: Conformance<Firestorm> = Conformance {
    harness: &HARNESS,
    coverage: || {
        VARIANTS.map(|variant| (request("campaign", &format!("{variant} german:random")), 100)).into()
    },
    rules: 43,
    page: include_str!("../../../../docs/games/firestorm/README.md"),
    contests: &[
        contest("overlord/campaign"),
        contest("overlord/british-sector"),
        contest("overlord/us-sector"),
    ],
    accidents: Accidents { ordered: &["sides", "rounds"], turned: Vec::new, playouts: 10000 },
    secrets: Secrets {
        known: |_, state, _| format!("{state:?}"),
        whole: |_, state| format!("{state:?}"),
        any: false,
    },
    policy_extras: r#"
[plans.s.allied]
aim_vp = 30
others = 50
mulberries = ["west_beach"]
aims.1 = ["airfield", "signal_hill"]
aims.3 = ["harbour"]
"#,
};

sandtable_testkit::conformance_tests!(SUITE);
sandtable_testkit::conformance_tests!(SUITE; search_plays_within_the_rules_and_changes_some_choices);
