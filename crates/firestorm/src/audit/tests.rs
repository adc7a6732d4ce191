//! Each kind of breach is planted in the events of a real playout, and must be caught.

use crate::board::{ALLIED, GERMAN};
use crate::event::{Award, Cause, Event as E, Flow, Placing};
use crate::orders::{Arrow, Move};
use crate::sets::{Id, Sector, Set, UnitId};
use crate::tests::campaign;
use sandtable_core::Outcome;

/// Gives what stands in place of an event, if it is one that this plant changes.
type Plant = fn(E) -> Option<Vec<E>>;

macro_rules! plant {
    ($pattern:pat $(if $guard:expr)? => $($event:expr),*) => {
        |event| match event { $pattern $(if $guard)? => Some(vec![$($event),*]), _ => None }
    };
}

/// Cap de la Hague.
fn far_away() -> Sector {
    Sector::new(0)
}

fn plants() -> Vec<(&'static str, Plant)> {
    vec![
        (
            "wrong side has the initiative",
            plant!(E::Initiative { rolls, winner } => E::Initiative { rolls, winner: winner.enemy() }),
        ),
        (
            "battles are not those",
            plant!(E::Battles { roll, count } => E::Battles { roll, count: count + 1 }),
        ),
        ("weather was not rolled", plant!(E::Weather { roll: ..6, .. } =>)),
        ("from no neighbour", plant!(E::Arrow(arrow) => E::Arrow(Arrow { to: far_away(), ..arrow }))),
        ("without the initiative", plant!(event @ E::Arrow(_) => event, event)),
        ("wrong side won", |mut event| {
            let E::Fought { winner, .. } = &mut event else { return None };
            *winner = winner.enemy();
            Some(vec![event])
        }),
        ("do not add up", |mut event| {
            let E::Fought { strengths, .. } = &mut event else { return None };
            strengths[GERMAN].fortified += 1;
            Some(vec![event])
        }),
        ("fought that could not", |mut event| {
            let E::Fought { forces, .. } = &mut event else { return None };
            forces[ALLIED].units = Set::only(UnitId::new(46));
            Some(vec![event])
        }),
        ("no aircraft", |mut event| {
            let E::Fought { forces, .. } = &mut event else { return None };
            forces[GERMAN].air = true;
            forces[GERMAN].units = Set::NONE;
            Some(vec![event])
        }),
        ("not the price", plant!(E::Supply { why: Flow::Spent, .. } =>)),
        (
            "wrong income",
            plant!(E::Supply { sector, points, why: Flow::Income } => E::Supply { sector, points: points + 1, why: Flow::Income }),
        ),
        (
            "more supply was taken",
            plant!(E::Supply { sector, why, .. } => E::Supply { sector, points: -99, why }),
        ),
        ("was due did not happen", plant!(E::Tested { roll: 1, .. } =>)),
        (
            "destroyed without cause",
            plant!(E::Tested { side, unit, roll: 1, needs } =>
            E::Tested { side, unit, roll: 1, needs },
            E::Destroyed { side, unit, cause: Cause::Battle, returns: true, roll: Some(1) }),
        ),
        (
            "wrong place",
            plant!(E::Destroyed { side, unit, cause, returns, roll } => E::Destroyed { side, unit, cause, returns: !returns, roll }),
        ),
        (
            "changed hands without cause",
            plant!(E::StrategicPhase => E::Captured { side: ALLIED, sector: far_away() }),
        ),
        ("stands in an enemy sector", plant!(E::Placed { how: Placing::Retreat, .. } =>)),
        (
            "retreat went where",
            plant!(E::Placed { side, units, how: how @ Placing::Retreat, .. } => E::Placed { side, units, to: far_away(), how }),
        ),
        (
            "advanced that could not",
            plant!(E::Placed { side, units, to, how: how @ Placing::Advance } =>
            E::Placed { side, units: units.with(UnitId::new(46)), to, how }),
        ),
        (
            "exploitation went where",
            plant!(E::Placed { side, units, how: how @ Placing::Exploitation, .. } => E::Placed { side, units, to: far_away(), how }),
        ),
        (
            "not due",
            plant!(event @ E::Placed { side: GERMAN, how: Placing::Reinforcement, .. } => event, event),
        ),
        ("did not arrive", plant!(E::Placed { side: GERMAN, how: Placing::Reinforcement, .. } =>)),
        (
            "moved where it may not",
            plant!(E::Marched { side: ALLIED, order, sectors, roll, ends } =>
            E::Marched { side: ALLIED, order: Move { to: far_away(), ..order }, sectors, roll, ends }),
        ),
        ("moved out of turn", plant!(event @ E::Marched { roll: None, .. } => event, event)),
        (
            "interdiction was not rolled",
            plant!(E::Marched { side, order, sectors, roll: Some(6), ends } => E::Marched { side, order, sectors, roll: None, ends }),
        ),
        (
            "as its roll says",
            plant!(E::Marched { side, order, sectors, roll: Some(6), ends } => E::Marched { side, order, sectors, roll: Some(1), ends }),
        ),
        ("was not withdrawn", plant!(E::Withdrawn { .. } =>)),
        ("scored without cause", plant!(E::StrategicPhase => E::Scored { award: Award::BeachRaid, vp: 10 })),
    ]
}

#[test]
fn the_auditor_catches_each_kind_of_breach() {
    let game = campaign("campaign", "");
    let playouts: Vec<_> = (0..10).map(|playout| game.witnessed(playout)).collect();
    let audit = |events: &[E], outcome: &Outcome| game.verdict(events, outcome).err().unwrap_or_default();
    for (breach, plant) in plants() {
        // A forged event can break another rule first, so each playout has its try.
        let found = playouts.iter().filter_map(|(events, outcome)| {
            let (at, planted) =
                events.iter().enumerate().find_map(|(at, &event)| Some((at, plant(event)?)))?;
            Some(audit(&[&events[..at], &planted, &events[at + 1..]].concat(), outcome))
        });
        let found: Vec<String> = found.collect();
        assert!(found.iter().any(|found| found.contains(breach)), "{breach}: {found:?}");
    }
    let (events, outcome) = &playouts[0];
    assert_eq!(audit(events, outcome), "");
    let changes: [fn(&mut Outcome); 4] = [
        |outcome| outcome.row.vp += 10,
        |outcome| outcome.row.level ^= 1,
        |outcome| outcome.row.objectives ^= 1,
        |outcome| outcome.row.steps_lost[0] += 1,
    ];
    for change in changes {
        let mut changed = outcome.clone();
        change(&mut changed);
        assert!(audit(events, &changed).ends_with("at the end"));
    }
}
