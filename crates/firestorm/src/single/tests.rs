//! The words and the audit of a single battle. Its odds are tested with the campaign's.

use super::{DEFENDER, Event, SingleBattle};
use crate::tests::request;
use sandtable_testkit::{Harness, forge};

static HARNESS: Harness<SingleBattle> = Harness::new(crate::entry);

#[test]
fn a_replay_tells_each_total_and_each_roll_to_destroy() {
    let changes = "attacker.units=air,medium defender.units=infantry,artillery defender.modifier=2";
    let wanted = "\
A battle in open terrain
  Attacker: rolls 1, air +3, medium +3 = 7
  Defender: rolls 5, infantry +1, artillery +2, modifier +2 = 10
  Attacker's medium rolls 4 against 5+, and survives
";
    assert_eq!(HARNESS.transcript_of(&request("battle", changes), |_| true), wanted);
}

#[test]
fn the_auditor_catches_each_kind_of_breach() {
    let battle = HARNESS.loaded(&request("battle", ""));
    battle.assert_caught(
        20,
        &[
            ("not on the dice", forge!(Event::Fought { rolls, .. } => rolls[DEFENDER] = 7)),
            ("wrong side won", forge!(Event::Fought { winner, .. } => *winner = winner.enemy())),
            ("without cause", forge!(Event::Tested { needs, .. } => *needs -= 1)),
            (
                "not that of its roll",
                forge!(Event::Tested { is_destroyed, .. } => *is_destroyed = !*is_destroyed),
            ),
        ],
    );
    let (events, outcome) =
        (0..).map(|playout| battle.witnessed(playout)).find(|(events, _)| events.len() > 1).unwrap();
    assert!(battle.verdict(&events[..1], &outcome).is_err(), "a roll to destroy is left out");
    let mut other_winner = outcome.clone();
    other_winner.row.vp ^= 1;
    assert!(battle.verdict(&events, &other_winner).is_err());
    let mut extra_loss = outcome;
    extra_loss.row.steps_lost[DEFENDER] += 1;
    assert!(battle.verdict(&events, &extra_loss).is_err());
}
