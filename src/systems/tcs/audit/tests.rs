//! Each kind of breach is planted in the events of real playouts, for the auditor to catch.

use super::*;
use crate::engine::PlayoutKey;
use crate::systems::tcs::board::{Hit, Shoot};
use crate::systems::tcs::event::{Shot, Travel};
use crate::systems::tcs::orders::Pace;
use crate::systems::tcs::tests::game;

impl Observer<Event> for Vec<Event> {
    fn notice(&mut self, event: &Event) {
        self.push(event.clone());
    }
}

/// What to do to one event: `None` leaves it, and else these stand in its place.
type Plant = fn(&Board, Event) -> Option<Vec<Event>>;

fn twice(event: Event) -> Option<Vec<Event>> {
    Some(vec![event.clone(), event])
}

/// Kind, a part of the auditor's words, and the breach.
const PLANTS: [(Kind, &str, Plant); 17] = [
    (Kind::Steps, "no result accounts", |_, event| match event {
        Event::Shot(shot) if shot.hit.steps() > 0 && shot.cause == Cause::Artillery => Some(vec![]),
        _ => None,
    }),
    (Kind::Steps, "does not have", |_, event| match event {
        Event::Loss { unit, cell, cause, .. } => Some(vec![Event::Loss { unit, cell, cause, steps: 6 }]),
        _ => None,
    }),
    (Kind::Ammunition, "not paid for", |_, mut event| match &mut event {
        Event::Mission { rounds, shoot: Shoot::Good, .. } => {
            *rounds = 0;
            Some(vec![event])
        }
        _ => None,
    }),
    (Kind::Ammunition, "twice in a turn", |_, event| {
        twice(Some(event).filter(|event| matches!(event, Event::Mission { .. }))?)
    }),
    (Kind::Ammunition, "rounds left", |_, event| match event {
        Event::End { mut ammunition } => {
            ammunition[0][0][0] += 1;
            Some(vec![Event::End { ammunition }])
        }
        _ => None,
    }),
    (Kind::SetUp, "sets up where", |board, event| match event {
        Event::Placed { unit, moving, dug_in, .. } => {
            Some(vec![Event::Placed { unit, moving, dug_in, cell: board.grid().cells().next()? }])
        }
        _ => None,
    }),
    (Kind::Move, "own hex to the next", |board, event| match event {
        Event::Moved { unit, from, travel, .. } => {
            Some(vec![Event::Moved { unit, from, travel, to: board.grid().cells().next()? }])
        }
        _ => None,
    }),
    (Kind::Move, "beyond its allowance", |_, event| match event {
        Event::Moved { unit, from, to, travel: travel @ Travel::Own(Pace::Drive) } => Some(
            [event, Event::Moved { unit, from: to, to: from, travel }].into_iter().cycle().take(99).collect(),
        ),
        _ => None,
    }),
    (Kind::Move, "off the road", |board, event| match event {
        Event::Moved { unit, from, travel: travel @ Travel::Own(Pace::Drive), .. } => {
            let to =
                board.grid().disk(board.grid().hex(from), 1).find(|&next| board.ground(next).roads == 0)?;
            Some(vec![Event::Moved { unit, from, to, travel }])
        }
        _ => None,
    }),
    (Kind::Move, "not told to", |_, event| match event {
        Event::Moved { unit, from, to, .. } => {
            Some(vec![Event::Moved { unit, from, to, travel: Travel::Retreat }])
        }
        _ => None,
    }),
    (Kind::Stacking, "stacking limit", |board, event| match event {
        Event::Placed { unit, cell, moving, dug_in } => Some(
            board
                .force_of(unit)
                .units
                .clone()
                .map(|unit| Event::Placed { unit: UnitId(unit), cell, moving, dug_in })
                .collect(),
        ),
        _ => None,
    }),
    (Kind::Sighting, "observer", |board, mut event| match &mut event {
        Event::Mission { target, .. } => {
            *target = board.grid().cells().next()?;
            Some(vec![event])
        }
        _ => None,
    }),
    (Kind::Sighting, "see", |board, event| match &event {
        // Smoke everywhere, which no line of sight survives.
        Event::Phase { phase: Phase::Action, .. } => Some(vec![
            event,
            Event::Covered { marker: Some(Marker::Smoke), cells: board.grid().cells().collect() },
        ]),
        _ => None,
    }),
    (Kind::Shot, "second fire action", |_, event| {
        twice(Some(event).filter(|event| matches!(event, Event::Shot(shot) if matches!(shot.cause, Cause::AreaFire | Cause::Mortars)))?)
    }),
    (Kind::Shot, "paralyzed", |_, event| match &event {
        Event::Shot(shot) if shot.cause == Cause::Overwatch => Some(vec![
            Event::Morale { units: shot.firers.clone(), value: 1, roll: 35, reaction: Reaction::Paralyzed },
            event,
        ]),
        _ => None,
    }),
    (Kind::Chart, "fire result", |_, event| match event {
        Event::Shot(shot) => Some(vec![Event::Shot(Shot { hit: Hit(shot.hit.0 + 1), ..shot })]),
        _ => None,
    }),
    (Kind::Chart, "morale result", |_, event| match event {
        Event::Morale { units, value, roll, reaction: Reaction::Suppressed } => {
            Some(vec![Event::Morale { units, value, roll, reaction: Reaction::Steady }])
        }
        _ => None,
    }),
];

fn audit<'a>(
    board: &Board,
    events: impl Iterator<Item = &'a Event>,
    outcome: &Outcome,
) -> Result<(), Breach> {
    let mut auditor = Auditor::new(board);
    events.for_each(|event| auditor.notice(event));
    auditor.verdict(outcome)
}

#[test]
fn the_auditor_passes_a_real_playout_and_catches_each_planted_breach() {
    let game = game("duke-of-boots", ["best"; 2], &[]);
    let (board, mut events, mut outcome) = (&game.board, Vec::new(), Outcome::new(&game.layout));
    game.seat(false).play_observed(PlayoutKey::new(1, 0), &mut outcome, Some(&mut events));
    audit(board, events.iter(), &outcome).unwrap();

    for (kind, words, plant) in PLANTS {
        let (at, planted) = events
            .iter()
            .enumerate()
            .find_map(|(at, event)| Some((at, plant(board, event.clone())?)))
            .expect(words);
        let breach = audit(board, events[..at].iter().chain(&planted).chain(&events[at + 1..]), &outcome)
            .expect_err(words);
        assert!(breach.kind == kind && breach.what.contains(words), "planted `{words}`, and {breach}");
    }

    let mut miscounted = outcome.clone();
    miscounted.row.steps_lost[1] += 1;
    assert_eq!(audit(board, events.iter(), &miscounted).unwrap_err().kind, Kind::Steps);
    outcome.row.objectives ^= 1;
    assert_eq!(audit(board, events.iter(), &outcome).unwrap_err().kind, Kind::Objectives);
}
