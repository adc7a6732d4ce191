//! The search along each lever, with players that do not adapt.

use super::confirming::WANTED;
use super::trial::{Tester, Trial};
use crate::error::Halt;
use crate::runner::Batch;
use crate::{Simulation, jobs};
use sandtable_input::{Edit, Lever};

/// Edits are combined until there are so many candidates.
const ENOUGH: usize = 3;
const MOST_COMBINED: usize = 3;
/// The most playouts at the end of a lever, where most levers are given up, and on the way along it.
const AT_THE_END: u64 = 100;
const ON_THE_WAY: u64 = 800;
/// What the whole range of VP, and an edit of size one, count for beside the score, in choosing an edit to build on.
const VP_WEIGHT: f64 = 0.2;
const SIZE_WEIGHT: f64 = 0.05;

/// One notch of a lever, on top of any other edits.
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub others: Vec<&'a Edit>,
    pub lever: &'a Lever,
    pub notch: usize,
    /// Whether the lever is to raise the first side's score.
    pub raises: bool,
    pub trial: Trial,
}

impl<'a> Candidate<'a> {
    pub fn edits(&self) -> Vec<&'a Edit> {
        [&self.others[..], &[&self.lever[self.notch]]].concat()
    }

    /// Whether it makes all of some changes, which are given in words.
    pub fn includes(&self, changes: &[String]) -> bool {
        changes.iter().all(|words| self.edits().iter().any(|edit| edit.words == *words))
    }

    pub fn size(&self) -> f64 {
        self.edits().iter().map(|edit| edit.size).sum()
    }
}

/// What the levers of one pass are tried on top of.
pub(super) struct Pass<'t, 'a> {
    pub tester: &'t Tester<'t>,
    pub players: &'t Simulation,
    pub others: Vec<&'a Edit>,
    pub raises: bool,
}

impl<'a> Pass<'_, 'a> {
    /// `None` if the scenario refuses it.
    fn at(
        &self,
        lever: &'a Lever,
        notch: usize,
        batch: &Batch,
        most: u64,
    ) -> Result<Option<Candidate<'a>>, Halt> {
        let edits = [&self.others[..], &[&lever[notch]]].concat();
        let Some(game) = self.tester.load(&edits, self.players) else { return Ok(None) };
        let batch = Batch { playouts: batch.playouts.min(most), precision: None, ..batch.clone() };
        let trial = self.tester.play(&game, &batch)?;
        Ok(Some(Candidate { others: self.others.clone(), lever, notch, raises: self.raises, trial }))
    }

    /// How far a trial still is from the middle of the band. Past it, that is under zero.
    fn short_by(&self, candidate: &Candidate) -> f64 {
        self.tester.gap(&candidate.trial) * if self.raises { 1.0 } else { -1.0 }
    }

    /// The first notch that comes well into the band, or else the nearest. `None` if every notch is refused.
    pub fn along(&self, lever: &'a Lever, batch: &Batch) -> Result<Option<Candidate<'a>>, Halt> {
        let mut ends = (0..lever.len()).rev().map(|notch| self.at(lever, notch, batch, AT_THE_END));
        let Some(end) = ends.find_map(Result::transpose).transpose()? else { return Ok(None) };
        let reach = self.tester.reach();
        if self.short_by(&end) > reach + end.trial.score.interval().half_width() {
            return Ok(Some(end));
        }
        let mut tried = Vec::new();
        let mut notches = 0..end.notch + 1;
        while !notches.is_empty() {
            let notch = notches.start.midpoint(notches.end);
            let found = self.at(lever, notch, batch, ON_THE_WAY)?;
            match found.as_ref().is_some_and(|found| self.short_by(found) <= reach / 2.0) {
                true => notches.end = notch,
                false => notches.start = notch + 1,
            }
            tried.extend(found);
        }
        let miss = |found: &Candidate| self.short_by(found).abs().max(reach / 2.0);
        Ok(tried.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)).then(a.notch.cmp(&b.notch))))
    }

    fn is_free(&self, lever: &Lever) -> bool {
        let paths = |edit: &Edit| {
            edit.set.iter().map(|(path, _)| path).chain(&edit.variant).cloned().collect::<Vec<_>>()
        };
        let taken: Vec<String> = self.others.iter().flat_map(|edit| paths(edit)).collect();
        !paths(&lever[0]).iter().any(|path| taken.contains(path))
    }

    fn over(&self, levers: &'a [Lever]) -> Result<Vec<Candidate<'a>>, Halt> {
        let free: Vec<&Lever> = levers.iter().filter(|lever| self.is_free(lever)).collect();
        let found = jobs::each(&free, self.tester.batch, |lever, batch| match self.along(lever, batch) {
            Ok(found) => Ok(Some(found)),
            Err(Halt::Interrupted) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        })?;
        if found.len() < free.len() {
            Err(Halt::Interrupted)
        } else {
            Ok(found.into_iter().flatten().collect())
        }
    }

    /// Where the odds are pinned, the VP still tell which edit helps.
    fn promise(&self, candidate: &Candidate) -> f64 {
        let vp = if self.raises { candidate.trial.vp } else { -candidate.trial.vp };
        let vp = if self.short_by(candidate) > 0.0 { vp } else { 0.0 };
        VP_WEIGHT * vp - SIZE_WEIGHT * candidate.size() - self.short_by(candidate).abs()
    }
}

/// Those that come into the band, the smallest first. While they are few, every lever is tried again on top of the
/// most promising edit that does not. If there are none, it gives the nearest miss.
pub(super) fn candidates<'a>(
    tester: &Tester,
    levers: &'a [Lever],
    players: &Simulation,
    base: &Trial,
) -> Result<Vec<Candidate<'a>>, Halt> {
    let mut pass = Pass { tester, players, others: Vec::new(), raises: tester.gap(base) > 0.0 };
    let mut found = Vec::new();
    let mut misses = Vec::new();
    for _ in 0..MOST_COMBINED {
        let (near, far): (Vec<_>, Vec<_>) =
            pass.over(levers)?.into_iter().partition(|candidate| tester.is_near(&candidate.trial, base));
        found.extend(near);
        let outside = far.into_iter().filter(|candidate| tester.gap(&candidate.trial).abs() > tester.reach());
        let footing = outside.max_by(|a, b| pass.promise(a).total_cmp(&pass.promise(b)));
        let Some(footing) = footing.filter(|_| found.len() < ENOUGH) else { break };
        pass.others = footing.edits();
        pass.raises = tester.gap(&footing.trial) > 0.0;
        misses.push(footing);
    }
    let miss = |candidate: &Candidate| tester.gap(&candidate.trial).abs();
    if found.is_empty() {
        found.extend(misses.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))));
    }
    let by_size =
        |a: &Candidate, b: &Candidate| a.size().total_cmp(&b.size()).then(miss(a).total_cmp(&miss(b)));
    found.sort_by(by_size);
    for candidate in found.iter_mut().take(WANTED) {
        trim(candidate, levers, &pass, base)?;
    }
    found.sort_by(by_size);
    Ok(found)
}

/// A combined edit starts from the far end of a lever. With the others made, a nearer notch of that may do.
fn trim<'a>(
    candidate: &mut Candidate<'a>,
    levers: &'a [Lever],
    pass: &Pass,
    base: &Trial,
) -> Result<(), Halt> {
    let mut others = candidate.edits();
    let first = others.remove(0);
    let lever = levers.iter().find(|lever| lever.contains(first)).filter(|_| !others.is_empty());
    let Some(lever) = lever else { return Ok(()) };
    let tester = pass.tester;
    let pass = Pass { tester, players: pass.players, others, raises: tester.gap(base) > 0.0 };
    let is_better =
        |trimmed: &Candidate| tester.is_near(&trimmed.trial, base) && trimmed.size() < candidate.size();
    if let Some(trimmed) = pass.along(lever, tester.batch)?.filter(is_better) {
        *candidate = trimmed;
    }
    Ok(())
}
