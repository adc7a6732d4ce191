//! The test of a candidate, with players that are fitted to it and seeds that the search never saw.

use super::results::Suggestion;
use super::scan::{Candidate, Pass};
use super::trial::{Tester, Trial};
use crate::Simulation;
use crate::error::Halt;
use crate::experiment::reseeded;

pub(super) const WANTED: usize = 3;
/// The most candidates that are tested, and the most notches of each.
const MOST_TESTED: usize = 8;
const MOST_NOTCHES: usize = 3;

/// Tests candidates in turn until a few hold, and adds each to `tested`. One that only adds to an edit which
/// holds is passed over.
pub(super) fn best_of<'a>(
    tester: &Tester,
    candidates: &mut impl Iterator<Item = Candidate<'a>>,
    base: &Trial,
    tested: &mut Vec<Suggestion>,
) -> Result<(), Halt> {
    while tested.len() < MOST_TESTED
        && let Some(candidate) = candidates.next()
    {
        if tested.iter().any(|held| held.in_band && candidate.includes(&held.edit.words)) {
            continue;
        }
        tested.push(test(tester, candidate, base)?);
        if tested.iter().filter(|suggestion| suggestion.in_band).count() == WANTED {
            break;
        }
    }
    Ok(())
}

/// New players can undo an edit, or make more of it. The lever is then searched again with those players.
fn test(tester: &Tester, mut candidate: Candidate, base: &Trial) -> Result<Suggestion, Halt> {
    let mut notches = vec![candidate.notch];
    let (mut players, mut best) = test_once(tester, &candidate, base, 1)?;
    while !tester.is_well_in_band(best.edit.score) && notches.len() < MOST_NOTCHES && players.fit().is_some()
    {
        let pass =
            Pass { tester, players: &players, others: candidate.others.clone(), raises: candidate.raises };
        let next = pass.along(candidate.lever, tester.batch)?;
        let Some(next) = next.filter(|next| !notches.contains(&next.notch)) else { break };
        notches.push(next.notch);
        candidate = next;
        let (refitted, tested) = test_once(tester, &candidate, base, notches.len() as u64)?;
        players = refitted;
        if tester.gap_of(tested.edit.score).abs() < tester.gap_of(best.edit.score).abs() {
            best = tested;
        }
    }
    Ok(best)
}

/// Each `round` has seeds of its own. It also gives the edited scenario, with its players.
fn test_once(
    tester: &Tester,
    candidate: &Candidate,
    base: &Trial,
    round: u64,
) -> Result<(Simulation, Suggestion), Halt> {
    let edited = tester.as_a_user_would(&candidate.edits())?;
    let players = tester.fitter.seat(&edited)?;
    let fresh = reseeded(tester.batch, round);
    let trial = tester.play(&players, &fresh)?;
    let in_band = tester.is_near(&trial, base);
    let command = format!("{} --seed {} -n {}", edited.command("run"), fresh.seed, trial.playouts);
    Ok((players, Suggestion::new(tester.scenario.base.inputs(), candidate, trial, in_band, command)))
}
