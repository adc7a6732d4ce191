//! Each kind of breach is planted in the events of real playouts, for the auditor to catch.

use super::*;
use crate::Tcs;
use crate::board::{Hit, Shoot};
use crate::event::{Command, Shot, Travel};
use crate::orders::Pace;
use crate::orders::Spotter;
use crate::spec::SheetKind;
use crate::staff::Firing;
use crate::tests::{HARNESS, with_all_variants};
use sandtable_input::Request;
use sandtable_testkit::Loaded;

/// What to do to one event: `None` leaves it, and else these stand in its place.
type Plant = fn(&Board, Event) -> Option<Vec<Event>>;

fn twice(event: Event) -> Option<Vec<Event>> {
    Some(vec![event.clone(), event])
}

/// Kind, a part of the auditor's words, and the breach.
const PLANTS: [(Kind, &str, Plant); 24] = [
    (Kind::Sighting, "too many missions", |_, event| {
        matches!(event, Event::Called(..)).then(|| vec![event; 4])
    }),
    (Kind::Shot, "not the next to have been placed", |_, event| {
        matches!(event, Event::Called(..)).then(Vec::new)
    }),
    (Kind::Shot, "never resolved", |_, event| match event {
        Event::Called(..) => Some(vec![event, Event::Phase { phase: Phase::Action, side: Side::First }]),
        _ => None,
    }),
    (Kind::Shot, "after another has fallen", |_, event| match event {
        Event::Mission { side, target, .. } => {
            Some(vec![event, Event::Called(side, Call::LongGun { gun: 0, observer: None, target })])
        }
        _ => None,
    }),
    (Kind::Shot, "barrages overlap", |_, event| {
        matches!(event, Event::Shot(Shot { cause: Cause::Artillery, .. })).then(|| vec![event; 4])
    }),
    (Kind::Chart, "on the hour", |_, event| match event {
        Event::Phase { phase: Phase::Action, .. } => {
            let changes = [2, 1].map(|value| Event::BattalionMorale { formation: 0, value });
            Some([event].into_iter().chain(changes).collect())
        }
        _ => None,
    }),
    (Kind::Chart, "more than one", |_, event| match event {
        Event::Phase { phase: Phase::Command, .. } => {
            let changes = [2, 0].map(|value| Event::BattalionMorale { formation: 0, value });
            Some([event].into_iter().chain(changes).collect())
        }
        _ => None,
    }),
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
        Event::End { mut ammunition, vp, metrics } => {
            ammunition[0][0][0] += 1;
            Some(vec![Event::End { ammunition, vp, metrics }])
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
        Event::Called(_, Call::Batteries(Firing { mission, .. })) => {
            mission.target = board.grid().cells().next()?;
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

/// Changes what happens to a side's orders.
fn command(mut event: Event, change: fn(&mut Command) -> bool) -> Option<Vec<Event>> {
    let Event::Command(_, command) = &mut event else { return None };
    change(command).then(|| vec![event])
}

const CAMPAIGN_PLANTS: [(Kind, &str, Plant); 14] = [
    (Kind::Command, "not earned", |_, event| {
        command(event, |command| {
            let Command::Rolled { weighted_turns, .. } = command else { return false };
            *weighted_turns += 1;
            true
        })
    }),
    (Kind::Chart, "command chart", |_, event| {
        command(event, |command| {
            let Command::Rolled { needs, .. } = command else { return false };
            *needs = 11;
            true
        })
    }),
    (Kind::Command, "without making its roll", |_, event| {
        command(event, |command| match command {
            Command::Rolled { needs, roll, .. } if *roll >= *needs => std::mem::replace(roll, 0) > 0,
            _ => false,
        })
    }),
    (Kind::Command, "in order", |_, event| {
        twice(Some(event).filter(|event| matches!(event, Event::Command(_, Command::Leg { .. })))?)
    }),
    (Kind::Command, "orders forbid", |_, event| {
        command(event, |command| {
            let Command::Drawn { kind, .. } = command else { return false };
            std::mem::replace(kind, SheetKind::Move) == SheetKind::Attack
        })
    }),
    (Kind::Command, "from reserve", |_, event| {
        command(event, |command| {
            let Command::Drawn { forces, reserves, .. } = command else { return false };
            reserves.clone_from(forces);
            true
        })
    }),
    (Kind::Command, "outside the command phase", |_, event| match event {
        Event::Phase { phase: Phase::Action, side } => {
            Some(vec![event, Event::Command(side, Command::InEffect { sheet: 1 })])
        }
        _ => None,
    }),
    (Kind::Command, "too early", |board, event| match event {
        Event::Phase { phase: Phase::Action, side: Side::Second } => {
            let (_, force) = board
                .roster
                .forces_of(Side::Second)
                .find(|(_, force)| force.arrives > 0 && force.platoons > 0)?;
            let unit = force.units().next()?;
            let to = force.zone.iter().next()?;
            Some(vec![
                event,
                Event::Moved { unit, from: Cell::NOWHERE, to, travel: Travel::Own(Pace::CrossCountry) },
            ])
        }
        _ => None,
    }),
    (Kind::Command, "elsewhere than by the exit", |_, event| match event {
        Event::Moved { unit, to, .. } => Some(vec![event, Event::Exited { unit, cell: to }]),
        _ => None,
    }),
    (Kind::SetUp, "that are ready", |_, event| match event {
        Event::Mustered { force, roll, ready } => {
            Some(vec![Event::Mustered { force, roll, ready: ready - 1 }])
        }
        _ => None,
    }),
    (Kind::Ammunition, "wrong time", |_, event| match event {
        Event::Turn(2) => Some(vec![event, Event::Resupplied { side: Side::First, delivery: 0 }]),
        _ => None,
    }),
    (Kind::Ammunition, "long gun", |board, event| match event {
        Event::Phase { phase: Phase::Artillery, side: Side::First } => Some(vec![
            event,
            Event::LongShot {
                gun: 1,
                target: board.towers[0].cell,
                roll: 11,
                shoot: Shoot::None,
                landed: None,
            },
        ]),
        _ => None,
    }),
    (Kind::Sighting, "tower", |_, mut event| match &mut event {
        Event::Called(Side::First, Call::Batteries(Firing { mission, .. })) => {
            mission.observer = Spotter::Tower(0);
            Some(vec![event])
        }
        _ => None,
    }),
    (Kind::Objectives, "objectives or VP", |board, mut event| match &mut event {
        Event::Prepared { plot, landed, .. } if plot.battery.is_none() => {
            *landed = board.grid().cells().last();
            Some(vec![event])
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
    auditor.first_breach(outcome)
}

/// Gives the real playout's events and outcome.
fn catches(game: &Loaded<Tcs>, plants: &[(Kind, &str, Plant)]) -> (Vec<Event>, Outcome) {
    let board = game.board();
    let (events, outcome) = game.witnessed(0);
    audit(board, events.iter(), &outcome).unwrap();
    for &(kind, words, plant) in plants {
        let (at, planted) = events
            .iter()
            .enumerate()
            .find_map(|(at, event)| Some((at, plant(board, event.clone())?)))
            .expect(words);
        let breach = audit(board, events[..at].iter().chain(&planted).chain(&events[at + 1..]), &outcome)
            .expect_err(words);
        assert!(breach.kind == kind && breach.what.contains(words), "planted `{words}`, and {breach}");
    }

    (events, outcome)
}

#[test]
fn the_auditor_catches_each_breach_of_command_or_of_a_campaigns_rules() {
    catches(&HARNESS.loaded(&with_all_variants("high-price", ["historical"; 2])), &CAMPAIGN_PLANTS);
}

#[test]
fn the_auditor_passes_a_real_playout_and_catches_each_planted_breach() {
    let game = HARNESS.loaded(&Request::new("raging-storm/duke-of-boots"));
    let board = game.board();
    let (events, mut outcome) = catches(&game, &PLANTS);
    let mut miscounted = outcome.clone();
    miscounted.row.steps_lost[1] += 1;
    assert_eq!(audit(board, events.iter(), &miscounted).unwrap_err().kind, Kind::Steps);
    outcome.row.objectives ^= 1;
    assert_eq!(audit(board, events.iter(), &outcome).unwrap_err().kind, Kind::Objectives);
}
