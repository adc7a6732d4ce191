//! Each kind of false event is caught.

use super::*;
use crate::event::{BridgeNews, Placing};
use crate::tests::loaded;
use sandtable_testkit::{Forgery, forge};

const FORGERIES: [Forgery<Event>; 24] = [
    ("not next", forge!(Event::Stepped { cell, .. } => cell.0 += 3)),
    ("outside its own action", forge!(Event::Halted(unit) => unit.0 ^= 1)),
    ("out of turn", forge!(Event::Acts { unit, .. } => unit.0 ^= 128)),
    ("without the initiative", forge!(Event::Turn(side) => *side = side.enemy())),
    ("an attack has the wrong dice", forge!(Event::Fired { throw, .. } => throw.dice += 1)),
    ("an attack has the wrong dice", forge!(Event::Fired { throw, .. } => throw.needs -= 1)),
    ("op fire with no hex", forge!(Event::Fired { op_fire, .. } if !*op_fire => *op_fire = true)),
    ("too many dice", forge!(Event::Shelled { throw, .. } => throw.dice += 1)),
    ("an assault has the wrong dice", forge!(Event::Assaulted { reply, .. } => reply.dice += 1)),
    ("a defence has the wrong dice", forge!(Event::Defended { throw, .. } => throw.dice += 1)),
    ("wrong number of hits", forge!(Event::Defended { hits, .. } => *hits += 1)),
    ("wrong size", forge!(Event::Hurt { steps, .. } => *steps += 1)),
    ("with no cause", forge!(Event::Shaken { disrupted, .. } => *disrupted ^= true)),
    ("where it may not be", forge!(Event::Placed { cell, how: Placing::SetUp, .. } => cell.0 += 20)),
    ("wrong length", forge!(Event::Dropped { drift, .. } if drift.roll > 4 => drift.cell.0 += 1)),
    ("a landing has the wrong dice", forge!(Event::HardLanding { throw, .. } => throw.dice += 1)),
    ("weather is out of place", forge!(Event::Weather { needs, .. } => *needs -= 1)),
    ("needs the wrong roll", forge!(Event::Demolition { needs, .. } => *needs -= 1)),
    (
        "a bridge changes",
        forge!(Event::Bridge { news, .. } if *news != BridgeNews::Blown => *news = BridgeNews::Blown),
    ),
    ("not there", forge!(Event::Income { command, .. } => *command += 1)),
    ("wrong side has the initiative", forge!(Event::Initiative(side) => *side = side.enemy())),
    ("not paid for", forge!(Event::Called { cost, .. } => *cost += 1)),
    ("nobody in it", forge!(Event::Control { side, .. } => *side = side.enemy())),
    ("not the one that the table shows", forge!(Event::Ended { level } => *level ^= 1)),
];

#[test]
fn a_false_event_is_a_breach() {
    let loaded = loaded("");
    loaded.assert_caught(8, &FORGERIES);
    let (events, mut outcome) = loaded.witnessed(0);
    let without = |dropped: fn(&Event) -> bool| {
        let at = events.iter().position(dropped).unwrap();
        loaded.verdict(&[&events[..at], &events[at + 1..]].concat(), &outcome).unwrap_err()
    };
    assert!(without(|event| matches!(event, Event::StatusPhase)).contains("audit"));
    assert!(without(|event| matches!(event, Event::Hurt { .. })).contains("no effect"));
    outcome.row.steps_lost[0] += 1;
    assert!(loaded.verdict(&events, &outcome).unwrap_err().contains("steps lost"));
}
