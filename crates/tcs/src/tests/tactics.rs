//! How `best` fights: what a reader of its replays would count, and what each of its tactics is worth.

use super::{HARNESS, request};
use crate::board::{Board, UnitId};
use crate::event::{Command, Event};
use crate::orders::Shell;
use crate::spec::Marker;
use sandtable_core::{AnyGame, Side};
use sandtable_input::Request;
use sandtable_testkit::{Witness, score};
use std::sync::LazyLock;

const GAMES: u32 = 40;

/// What the German did, summed over the games.
#[derive(Debug, Default)]
struct Counts {
    smoke: u32,
    assaults: u32,
    assaults_with_guns: u32,
    elefants_lost: u32,
    objectives_lost_again: u32,
    exit_columns: u32,
    exits: u32,
}

impl Counts {
    fn add_game(&mut self, board: &Board, events: &[Event]) {
        let is_german = |unit: UnitId| board.roster.units(Side::First).any(|id| id == unit);
        let class = |unit: UnitId| board.counter(unit).class;
        let is_elefant = |unit: &UnitId| board.roster.postings[unit.index()].name.contains("Elefant");
        let is_exit = |place: u16| board.scoring.exit.as_ref().is_some_and(|exit| exit.place == place);
        for event in events {
            match event {
                Event::Mission { side: Side::First, shell: Shell::Smoke, .. } => self.smoke += 1,
                Event::MarkerFired { unit, marker: Marker::Smoke, .. } => {
                    self.smoke += u32::from(is_german(*unit))
                }
                Event::Assault { units, .. } if is_german(units[0]) => {
                    self.assaults += 1;
                    self.assaults_with_guns += u32::from(units.iter().any(|&unit| class(unit).is_gun()));
                }
                Event::Loss { unit, .. } => self.elefants_lost += u32::from(is_elefant(unit)),
                Event::Command(Side::First, Command::Drawn { route, .. }) => {
                    self.exit_columns += u32::from(route.iter().any(|&place| is_exit(place)));
                }
                Event::Captured { side: Side::Second, .. } => self.objectives_lost_again += 1,
                Event::Exited { .. } => self.exits += 1,
                _ => {}
            }
        }
    }
}

/// `best`, with some of its weights changed, for as long as the file is kept.
fn best_but(changes: &str) -> tempfile::NamedTempFile {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, format!("format = 1\ninclude = 'best'\n{changes}")).unwrap();
    file
}

/// In `high-price`, with the Elefants.
fn counts(changes: &str) -> Counts {
    let german = best_but(changes);
    let request = request("high-price", [&german.path().to_string_lossy(), "best"], &[]);
    let loaded = HARNESS.loaded(&request.variant("elefants"));
    let mut counts = Counts::default();
    for playout in 0..GAMES {
        let witness = Witness::default();
        let mut game = loaded.game(playout.into());
        game.context.watch(witness.clone());
        game.play_out().unwrap();
        counts.add_game(loaded.board(), &witness.take());
    }
    counts
}

static BEST: LazyLock<Counts> = LazyLock::new(|| counts(""));

#[test]
fn smoke_is_laid_for_the_assaults_and_no_gun_joins_one() {
    assert!(BEST.smoke > 5 * GAMES && BEST.assaults > 5 * GAMES && BEST.assaults_with_guns == 0, "{BEST:?}");
}

#[test]
fn elefants_do_not_drive_in_turn_into_the_same_guns() {
    let heedless = counts("attack.movement.gun_respect = 0");
    assert!(4 * BEST.elefants_lost < 3 * heedless.elefants_lost, "{BEST:?} {heedless:?}");
}

#[test]
fn few_objectives_are_lost_again_and_no_column_sets_out_for_an_exit_in_vain() {
    assert!(BEST.objectives_lost_again < 3 * GAMES && BEST.exit_columns <= BEST.exits, "{BEST:?}");
}

#[test]
fn every_policy_plays_the_bench_within_the_rules() {
    HARNESS.assert_bench_is_sound(&[
        "meeting",
        "counterattack",
        "attrition",
        "deliberate",
        "held-out/sawmill",
    ]);
}

#[test]
fn an_attack_that_lays_no_smoke_does_worse() {
    let attack = |changes: &str| {
        let policy = best_but(changes);
        let request = Request::new("templates/tcs/scenario").policy("blue", policy.path().to_string_lossy());
        score(&HARNESS.load(&request).unwrap(), 2000)
    };
    let [with, without] = ["", "attack.fire.screens = 0\nattack.artillery.smoke = false"].map(attack);
    assert!(without < with - 0.04, "{without} against {with}");
}
