//! Joins the shards of a run into what one machine would have written.

use super::experiment::Results;
use super::folder::Folder;
use super::publish::{Publisher, Renderer};
use super::record::{RunRecord, place};
use super::stored::{StoredInputs, StoredRun};
use crate::runner::Stopped;
use crate::{Error, Shard, thousands};
use sandtable_input::{InputError, Registry, printable};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The most gaps among the shards that are named one by one.
const MOST_GAPS: usize = 50;

/// Every shard of one run, once, whole and in order. They are all of one build, which need not be this one.
pub struct Shards {
    shards: Vec<StoredRun>,
    rows: bool,
}

impl Shards {
    /// Reads the folders, or says all that is wrong with them. Without `rows`, theirs are left out.
    pub fn gather(paths: &[PathBuf], rows: bool, out: &Path) -> Result<Shards, Error> {
        let mut found = Vec::new();
        let mut faults = Vec::new();
        for path in paths {
            match open(path, out) {
                Ok(shard) => found.push(shard),
                Err(fault) => faults.push(fault),
            }
        }
        // The odd ones out are those that most of the others disagree with.
        let peers = |one: &StoredRun| found.iter().filter(|other| clash(other, one).is_none()).count();
        let agreed = found.iter().find(|one| peers(one) * 2 > found.len());
        let Some(model) = agreed.or_else(|| found.iter().min_by_key(|one| Reverse(peers(one)))) else {
            return Err(Error::Inputs(faults));
        };
        let rows = rows && found.iter().any(|shard| shard.record.rows.is_some());
        let mut seen: BTreeMap<u64, &StoredRun> = BTreeMap::new();
        for (stored, shard) in found.iter().filter_map(|stored| Some((stored, stored.record.shard?))) {
            let fault = |cause: String| place(&stored.path).error(format!("shard {shard} {cause}"));
            if let Some(cause) = clash(stored, model) {
                faults.push(fault(format!("{cause} as in {}", shown(&model.path))));
            } else if let Some(twin) = seen.insert(shard.number, stored) {
                faults.push(fault(format!("is doubled: {} is the same shard", shown(&twin.path))));
            } else {
                faults.extend(check_whole(stored, shard, rows).err());
            }
        }
        let of = model.record.shard.map_or(0, |shard| shard.of);
        faults.extend(missing(seen.into_keys(), of));
        found.sort_by_key(|stored| stored.record.shard.map(|shard| shard.number));
        if faults.is_empty() { Ok(Shards { shards: found, rows }) } else { Err(Error::Inputs(faults)) }
    }

    /// The scenarios, from the first shard.
    pub fn load(&self, registry: &Registry) -> Result<StoredInputs, InputError> {
        self.shards[0].load(registry)
    }

    /// Whether a folder holds all their playouts already: their merge, or that taken further.
    pub fn are_merged_in(&self, out: &Path) -> bool {
        let ours = &self.shards[0].record;
        StoredRun::open_result(out).is_ok_and(|StoredRun { record, .. }| {
            record.shard.is_none()
                && record.clash_with(ours).is_none()
                && record.played() >= ours.limits.playouts
        })
    }

    /// Writes the whole result. Without `force`, work in `out` that would be missed is refused.
    pub fn merge<'a>(
        &self,
        inputs: &'a StoredInputs,
        out: &Path,
        renderer: &dyn Renderer,
        force: bool,
    ) -> Result<Results<'a>, Error> {
        let experiment = inputs.experiment();
        let first = &self.shards[0].record;
        let rows = self.rows.then(Vec::new);
        let mut record = RunRecord { shard: None, stopped: Stopped::Count, rows, ..first.clone() };
        let mut differences = experiment.differences(&first.sums);
        for more in self.shards[1..].iter().map(|shard| &shard.record) {
            record.games.iter_mut().zip(&more.games).for_each(|(game, more)| game.tally.merge(&more.tally));
            differences.absorb(&more.sums);
            record.wall_seconds = record.wall_seconds.max(more.wall_seconds);
            record.cpu_seconds += more.cpu_seconds;
            record.threads += more.threads;
        }
        record.sums = differences.sums();
        let folder = Folder::lock(out, force)?;
        folder.protect_work()?;
        let mut results = experiment.conclude(&record, None, false);
        join(Publisher { experiment, renderer }, &mut results, record, &self.shards, folder)?;
        Ok(results)
    }
}

/// Writes the whole folder of `record`, whose rows are those of `sources`.
pub(super) fn join(
    publisher: Publisher,
    results: &mut Results,
    record: RunRecord,
    sources: &[StoredRun],
    mut folder: Folder,
) -> Result<(), Error> {
    let has_rows = record.rows.is_some();
    folder.reserve(&publisher.all_names(has_rows))?;
    let layouts = publisher.experiment.layouts().into_iter().enumerate().filter(|_| has_rows);
    let copy =
        |(game, layout)| StoredRun::copy_rows(sources, game, layout, record.slice().start, &mut folder);
    let rows = layouts.map(copy).collect::<Result<_, _>>()?;
    publisher.publish(results, record, rows, folder)
}

fn open(path: &Path, out: &Path) -> Result<StoredRun, InputError> {
    let stored = StoredRun::open_result(path)?;
    let Some(shard) = stored.record.shard else {
        return Err(place(path).error("it is no shard: it was played without --shard, or is already merged"));
    };
    if out.canonicalize().is_ok_and(|out| path.canonicalize().is_ok_and(|path| path == out)) {
        return Err(place(path)
            .error(format!("shard {shard} would be written over"))
            .help("choose another --out"));
    }
    Ok(stored)
}

/// Checks that a shard has all its playouts, and with `rows` all their rows.
fn check_whole(stored: &StoredRun, shard: Shard, rows: bool) -> Result<(), InputError> {
    let fault = |cause: &str| place(&stored.path).error(format!("shard {shard} {cause}"));
    if !stored.record.unplayed().is_empty() {
        let slice = stored.record.slice();
        let played = thousands(stored.record.played());
        let cause = format!("is unfinished, at {played} of {} playouts", thousands(slice.end - slice.start));
        Err(fault(&cause).help("repeat its command with --resume"))
    } else if !rows {
        Ok(())
    } else if stored.record.rows.is_none() {
        Err(fault("has no rows, though others have").help("merge with --no-rows"))
    } else {
        stored.check_rows().map_err(|damage| damage.within(&format!("shard {shard}")))
    }
}

fn clash(one: &StoredRun, other: &StoredRun) -> Option<String> {
    let split = |stored: &StoredRun| {
        let shards = stored.record.shard.map_or(0, |shard| shard.of);
        (thousands(stored.record.limits.playouts), shards)
    };
    let (playouts, shards) = split(one);
    let (all, of) = split(other);
    let other_split = ((&playouts, shards) != (&all, of))
        .then(|| format!("is from another split: {playouts} playouts in {shards} shards, not {all} in {of}"));
    one.record.clash_with(&other.record).or(other_split)
}

/// `present` rises.
fn missing(present: impl Iterator<Item = u64>, of: u64) -> Option<InputError> {
    let mut next = 1;
    let mut gaps = Vec::new();
    let mut count = 0;
    for number in present.chain([of + 1]) {
        match number - next {
            few @ 0..=5 => gaps.extend((next..next + few).map(|number| format!("{number}/{of}"))),
            _ => gaps.push(format!("{next}/{of} to {}/{of}", number - 1)),
        }
        count = count + number - next;
        next = number + 1;
    }
    let more = if gaps.len() > MOST_GAPS { " and more" } else { "" };
    gaps.truncate(MOST_GAPS);
    let (shards, are) = if count == 1 { ("shard", "is") } else { ("shards", "are") };
    (count > 0).then(|| InputError::new(format!("{shards} {}{more} {are} missing", gaps.join(", "))))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
