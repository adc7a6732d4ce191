//! Whole playouts: what every rule system must do, the auditor, and the record of how the players play.

use super::{HARNESS, TEMPLATE};
use crate::event::{Blow, Event, Happening};
use crate::state::{Ending, State};
use crate::*;
use sandtable_core::Side;
use sandtable_input::{Request, as_toml};
use sandtable_testkit::{Accidents, Conformance, Contest, Secrets, Simulation, changed, forge, score};

const BENCH: [&str; 3] = ["menagerie", "breakout", "held-out/causeway"];

fn known(state: &State, side: Side) -> String {
    let mut state = *state;
    let count = state.hands[side.enemy()].len();
    state.deck |= std::mem::take(&mut state.hands[side.enemy()]);
    format!("{state:?} {count}")
}

/// The template and its mirror image.
fn turned() -> Vec<Simulation> {
    let text = as_toml(&HARNESS.resolve(&Request::new(TEMPLATE)).unwrap().scenario);
    let mirror = |word: &str| {
        Hex::named(word).map_or(word.to_owned(), |hex| Hex::at(24 - hex.x(), hex.row()).to_string())
    };
    let mirrored = text.split('"').map(mirror).collect::<Vec<_>>().join("\"");
    [text, mirrored].map(|text| HARNESS.load_text(&text, "")).into()
}

const SUITE: Conformance<Ancients> = Conformance {
    harness: &HARNESS,
    coverage: || {
        let on = |name, changes| (changed(Request::new(HARNESS.bench(name)), changes), 150);
        vec![on("menagerie", ""), on("menagerie", "top:aggressive bottom:random"), on("breakout", "")]
    },
    rules: 45,
    page: include_str!("../../../../docs/games/ancients/README.md"),
    contests: &[
        Contest { scenario: TEMPLATE, changes: "", playouts: 200 },
        Contest { scenario: "ancients/telamon", changes: "", playouts: 200 },
    ],
    accidents: Accidents { ordered: &["sides"], turned, playouts: 3000 },
    secrets: Secrets {
        known: |_, state, side| known(state, side),
        whole: |_, state| format!("{state:?}"),
        any: true,
    },
    policy_extras: "\n[mistakes]\nsize = 20\nspread = 100\nhaste = 10\n",
};

sandtable_testkit::conformance_tests!(SUITE);
sandtable_testkit::conformance_tests!(SUITE; search_plays_within_the_rules_and_changes_some_choices);

#[test]
fn the_bench_plays_within_the_rules() {
    HARNESS.assert_bench_is_sound(&BENCH);
}

/// The bottom side's army is the top side's, turned about.
#[test]
fn neither_end_of_the_board_is_better_and_mistakes_cost_games() {
    let top = "sides.top = { cards = 5, banners = 4, leaders = ['F2'], units = { HI = ['F2', 'G2'], LI = ['D3'], MC = ['K2'], WA = ['H3'] } }";
    let bottom = "sides.bottom = { cards = 5, banners = 4, leaders = ['G8'], units = { HI = ['G8', 'F8'], LI = ['J7'], MC = ['B8'], WA = ['F7'] } }";
    let text = format!("format = 1\nsystem = 'ancients'\nfirst = 'top'\n{top}\n{bottom}");
    let [first, second, erring] =
        ["", "first=bottom", "top:club"].map(|changes| score(&HARNESS.load_text(&text, changes), 3000));
    assert!((first + second - 1.0).abs() < 0.05 && erring < first - 0.05, "{first}, {second}, {erring}");
}

#[test]
fn the_auditor_catches_forged_events() {
    use Happening::*;
    HARNESS.loaded(&Request::new(HARNESS.bench("menagerie"))).assert_caught(
        30,
        &[
            ("not in the hand", forge!(Event(Played { card, .. }) => card.0 = 59)),
            ("cannot order", forge!(Event(Ordered(pieces)) => *pieces = Pieces::ALL)),
            ("no order", forge!(Event(Ordered(pieces)) => *pieces = Pieces::NONE)),
            ("too long", forge!(Event(Moved { to, from, .. }) => *to = Hex::at(24 - from.x(), 8 - from.row()))),
            ("not back", forge!(Event(Moved { to, from, passage: Passage::Retreat, .. }) => *to = Hex::at(from.x() + 2, from.row()))),
            ("too many dice", forge!(Event(Rolled { dice, blow: Blow::BattleBack, .. }) => *dice += 4)),
            ("hits are not", forge!(Event(Rolled { hits, blow: Blow::Attack, .. }) => *hits += 1)),
            ("flags are not", forge!(Event(Rolled { flags, .. }) => *flags += 1)),
            ("loss was not due", forge!(Event(Lost { blocks, .. }) => *blocks += 1)),
            ("not that of the flags", forge!(Event(Flagged { hexes, .. }) => *hexes += 9)),
            ("no cause", forge!(Event(Fell(piece)) => piece.0 = 0)),
            ("goal was not met", forge!(Event(Scored { times, .. }) => *times += 1)),
            ("result is not", forge!(Event(Ended(ending)) => *ending = Ending::Drawn)),
        ],
    );
}

#[test]
fn fingerprints() {
    let line = |(name, changes)| {
        format!(
            "{name} {changes}: {}\n",
            HARNESS.audited(&changed(Request::new(name), changes), 50).fingerprint
        )
    };
    let games = [
        ("ancients/gabiene", ""),
        ("ancients/brindisi-raid", "top:club"),
        ("ancients/teutoburger-wald-p1", "top:random"),
    ];
    insta::assert_snapshot!(games.map(line).concat());
}

#[test]
fn a_replay() {
    insta::assert_snapshot!(
        HARNESS.transcript_of(&Request::new(TEMPLATE), |event| (7..11).contains(&event.turn))
    );
}
