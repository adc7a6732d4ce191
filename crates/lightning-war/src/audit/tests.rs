//! Each kind of false event is caught.

use crate::event::Event;
use crate::orders::Way;
use crate::spec::Shell;
use crate::state::Activity;
use crate::tests::{PREPARED, loaded};
use sandtable_core::Side;
use sandtable_testkit::{Forgery, forge};

const FORGERIES: [Forgery<(Side, Event)>; 18] = [
    ("out of order", forge!((_, Event::Turn(turn)) => *turn += 1)),
    ("out of place", forge!((_, Event::Placed { at, .. }) => at.y += 1)),
    ("out of range", forge!((_, Event::Sited { distance, .. }) => *distance += 1)),
    (
        "out of time",
        forge!((_, Event::Changed { activity: activity @ Activity::Computing, .. }) => *activity = Activity::SettingUp),
    ),
    ("wrong delay", forge!((_, Event::Called { due, way: Way::Estimate, .. }) => *due -= 1)),
    (
        "its nation or its caller has not",
        forge!((_, Event::Called { way: way @ Way::Estimate, .. }) => *way = Way::Map),
    ),
    (
        "its nation or its caller has not",
        forge!((_, Event::Called { way: way @ Way::Estimate, .. }) => *way = Way::Correction),
    ),
    ("not ordered", forge!((_, Event::Landed { aim, way: Way::Plan, .. }) => aim.x += 1)),
    (
        "not ordered",
        forge!((_, Event::Landed { shell: shell @ Shell::HighExplosive, way: Way::Correction, .. }) => *shell = Shell::Smoke),
    ),
    ("wrong rounds", forge!((_, Event::Landed { rounds, .. }) => *rounds += 1)),
    ("wrong size", forge!((_, Event::Landed { zone, .. }) => zone.high.y += 10)),
    ("wrong place", forge!((_, Event::Screen { until, .. }) => *until += 1)),
    ("wrong chance", forge!((_, Event::Shelled { chance, .. }) => *chance += 3000)),
    ("outside any beaten zone", forge!((side, Event::Shelled { .. }) => *side = side.enemy())),
    ("silent, or out of range", forge!((_, Event::Replied { at, .. }) => at.0 |= 1 << 40)),
    ("moves too far", forge!((_, Event::Moved { to, .. }) => to.y += 100)),
    ("no cause", forge!((_, Event::Lost { steps, .. }) => *steps += 1)),
    ("not alone", forge!((side, Event::Objective { .. }) => *side = side.enemy())),
];

#[test]
fn a_false_event_is_a_breach() {
    let loaded = loaded(PREPARED, "attacker:aggressive");
    loaded.assert_caught(20, &FORGERIES);
    let (mut events, mut outcome) = loaded.witnessed(0);
    outcome.row.steps_lost[0] += 1;
    assert!(loaded.verdict(&events, &outcome).unwrap_err().contains("steps lost"));
    events.remove(
        events.iter().position(|(_, event)| matches!(event, Event::Shelled { hits: 0, .. })).unwrap(),
    );
    assert!(loaded.verdict(&events, &outcome).unwrap_err().contains("not rolled for"));
}
