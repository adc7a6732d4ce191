//! Each kind of false event is caught.

use crate::event::{BoatNews, Event, Motive, Nerve};
use crate::orders::Pace;
use crate::spec::Cover;
use crate::tests::loaded;
use sandtable_core::Side;
use sandtable_testkit::{Forgery, forge};

const FORGERIES: [Forgery<(Side, Event)>; 24] = [
    ("wrong side has the phase", forge!((side, Event::Phase(2)) => *side = side.enemy())),
    ("a hand has the wrong dice", forge!((_, Event::Rolled { faces, .. }) => faces[0] += 1)),
    (
        "not paid for",
        forge!((Side::First, Event::Rolled { hand: 0, faces }) if faces[1] > 0 && faces[5] < 2 => *faces = [0, 0, 0, 0, 5, 0]),
    ),
    ("wrong die", forge!((_, Event::Activated { pips, .. }) => *pips += 1)),
    ("where it may not", forge!((_, Event::Placed { at, arrival: Some(_), .. }) => at.y += 200)),
    ("out of place", forge!((_, Event::Point { at, .. }) => at.y += 10)),
    (
        "longer than its dice",
        forge!((_, Event::Moved { roll, motive: Motive::March(Pace::Normal, _), .. }) => *roll = [1, 1, 0]),
    ),
    ("wrong place", forge!((_, Event::Moved { path, .. }) => path[0].x += 1)),
    ("a volley has the wrong dice", forge!((_, Event::Fired { volley, .. }) => volley.dice[1] += 7)),
    ("wrong roll", forge!((_, Event::Fired { needs, .. }) => needs[0] -= 2)),
    ("more hits are taken", forge!((_, Event::Struck { hits, .. }) => *hits += 20)),
    ("wrong cover", forge!((_, Event::Struck { cover: cover @ Cover::Open, .. }) => *cover = Cover::Hard)),
    ("no kill", forge!((_, Event::Killed { men, .. }) => *men += 9)),
    (
        "nerve does not follow",
        forge!((_, Event::Nerve { nerve: nerve @ Nerve::Pinned, .. }) => *nerve = Nerve::Broken),
    ),
    ("not what the chart gives", forge!((_, Event::Setback { morale, .. }) => *morale += 1)),
    ("no setback", forge!((side, Event::Setback { .. }) => *side = side.enemy())),
    ("recycled that may not be", forge!((side, Event::Recycled { .. }) => *side = side.enemy())),
    ("not there", forge!((_, Event::Boat { news: news @ BoatNews::Launched, .. }) => *news = BoatNews::Sunk)),
    ("wrong odds", forge!((_, Event::Listened { up_to, roll: Some(_), .. }) => *up_to += 1)),
    (
        "no cause",
        forge!((_, Event::Listened { roll: Some(roll), up_to, .. }) if *roll <= *up_to => *roll = 6),
    ),
    ("nobody sees", forge!((_, Event::Marked { by_light: by_light @ true, .. }) => *by_light = false)),
    ("too many successes", forge!((_, Event::Pierced { strikes, .. }) => *strikes += 9)),
    (
        "light comes at the wrong time",
        forge!((_, Event::TurnEnds { natural: natural @ true }) => *natural = false),
    ),
    ("ends with no cause", forge!((_, Event::Ended { beaten }) => *beaten = None)),
];

#[test]
fn a_false_event_is_a_breach() {
    let loaded = loaded("soviet:aggressive searchlights.team_spread=20 searchlights.length=48");
    loaded.assert_caught(30, &FORGERIES);
    let (events, mut outcome) = loaded.witnessed(0);
    let without = |dropped: fn(&Event) -> bool| {
        let at = events.iter().position(|(_, event)| dropped(event)).unwrap();
        loaded.verdict(&[&events[..at], &events[at + 1..]].concat(), &outcome).unwrap_err()
    };
    assert!(without(|event| matches!(event, Event::Alarm(_))).contains("passed over"));
    assert!(without(|event| matches!(event, Event::Setback { .. })).contains("no morale roll"));
    outcome.row.steps_lost[0] += 1;
    assert!(loaded.verdict(&events, &outcome).unwrap_err().contains("steps lost"));
}
