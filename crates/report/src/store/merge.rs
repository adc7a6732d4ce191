//! Joins the shards of a run into what one machine would have written.

use super::ledger::{Ledger, place};
use super::stored::Stored;
use super::subject::{Findings, Loaded, ROWS, Subject};
use crate::folder::{Folder, failure};
use crate::parquet::RowWriter;
use crate::thousands;
use sandtable_input::{InputError, Registry, printable};
use sandtable_study::Error;
use sandtable_study::runner::Stopped;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The most gaps among the shards that are named one by one.
const MOST_GAPS: usize = 50;

/// Every shard of one run, once, whole and in order.
pub struct Shards {
    shards: Vec<Stored>,
    rows: bool,
}

impl Shards {
    /// Reads the folders, or says all that is wrong with them. Without `rows`, theirs are left out.
    pub fn gather(
        paths: &[PathBuf],
        rows: bool,
        out: &Path,
        registry: &Registry,
    ) -> Result<Shards, Vec<InputError>> {
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        for path in paths {
            match open(path, out, registry) {
                Ok(shard) => found.push(shard),
                Err(fault) => faults.push(fault),
            }
        }
        // The odd ones out are those that most of the others disagree with.
        let peers = |one: &Stored| found.iter().filter(|other| clash(other, one).is_none()).count();
        let agreed = |one: &&Stored| peers(one) * 2 > found.len();
        let model = found.iter().find(agreed).or(found.iter().min_by_key(|one| Reverse(peers(one))));
        let Some(model) = model else { return Err(faults) };
        let rows = rows && found.iter().any(|shard| shard.ledger.rows.is_some());
        let mut seen: BTreeMap<u64, &Stored> = BTreeMap::new();
        for (stored, shard) in found.iter().filter_map(|stored| Some((stored, stored.ledger.shard?))) {
            let fault = |cause: String| place(&stored.path).error(format!("shard {shard} {cause}"));
            if let Some(cause) = clash(stored, model) {
                faults.push(fault(format!("{cause} as in {}", shown(&model.path))));
            } else if let Some(twin) = seen.insert(shard.number, stored) {
                faults.push(fault(format!("is doubled: {} is the same shard", shown(&twin.path))));
            } else if !stored.ledger.unplayed().is_empty() {
                let (played, slice) = (thousands(stored.ledger.played()), stored.ledger.slice());
                let cause =
                    format!("is unfinished, at {played} of {} playouts", thousands(slice.end - slice.start));
                faults.push(fault(cause).help("repeat its command with --resume"));
            } else if rows && stored.ledger.rows.is_none() {
                faults.push(fault("has no rows, though others have".to_owned()).help("merge with --no-rows"));
            } else if let Some(damage) = stored.check_rows().err().filter(|_| rows) {
                faults.push(damage.within(&format!("shard {shard}")));
            }
        }
        let of = model.ledger.shard.map_or(0, |shard| shard.of);
        faults.extend(missing(seen.into_keys(), of));
        found.sort_by_key(|stored| stored.ledger.shard.map(|shard| shard.number));
        if faults.is_empty() { Ok(Shards { shards: found, rows }) } else { Err(faults) }
    }

    /// The scenarios, from the first shard.
    pub fn load(&self, registry: &Registry) -> Result<Loaded, InputError> {
        self.shards[0].load(registry)
    }

    pub fn merge<'a>(&self, loaded: &'a Loaded, out: &Path) -> Result<Findings<'a>, Error> {
        let (subject, first) = (loaded.subject(), &self.shards[0].ledger);
        let rows = self.rows.then(Vec::new);
        let mut ledger = Ledger { shard: None, stopped: Stopped::Count, rows, ..first.clone() };
        let mut differences = subject.differences(&first.sums);
        for more in self.shards[1..].iter().map(|shard| &shard.ledger) {
            ledger.games.iter_mut().zip(&more.games).for_each(|(entry, more)| entry.tally.merge(&more.tally));
            differences.absorb(&more.sums);
            ledger.wall_seconds = ledger.wall_seconds.max(more.wall_seconds);
            ledger.cpu_seconds += more.cpu_seconds;
            ledger.threads += more.threads;
        }
        ledger.sums = differences.sums();
        join(subject, ledger, &self.shards, subject.open(out, self.rows)?)
    }
}

/// Writes the finished folder of `ledger`, whose rows are those of `sources`.
pub(super) fn join<'a>(
    subject: Subject<'a>,
    ledger: Ledger,
    sources: &[Stored],
    mut folder: Folder,
) -> Result<Findings<'a>, Error> {
    let (mut rows, target) = (None, folder.path().join(ROWS));
    if ledger.rows.is_some() {
        let writer = RowWriter::new(subject.base.game().layout(), ledger.slice().start, folder.stage(ROWS)?);
        let writer = rows.insert(writer.map_err(|error| failure(&target, error))?);
        sources.iter().try_for_each(|source| source.pour_rows(writer, &target))?;
    }
    let mut findings = subject.conclude(&ledger, None, false);
    subject.publish(&mut findings, ledger, (&subject.inputs(), rows), folder)?;
    Ok(findings)
}

/// A shard that this build could have played.
fn open(path: &Path, out: &Path, registry: &Registry) -> Result<Stored, InputError> {
    let stored = Stored::open(path)?;
    let Some(shard) = stored.ledger.shard else {
        return Err(place(path).error("it is no shard: it was played without --shard, or is already merged"));
    };
    let (theirs, ours) = (&stored.ledger.build, stored.own_build(registry)?);
    if *theirs != ours {
        let cause = format!("shard {shard} is from another build of sandtable: {theirs}, not {ours}");
        return Err(place(path).error(cause).help("play and merge every shard with one build"));
    } else if out.canonicalize().is_ok_and(|out| path.canonicalize().is_ok_and(|path| path == out)) {
        return Err(place(path)
            .error(format!("shard {shard} would be written over"))
            .help("choose another --out"));
    }
    Ok(stored)
}

fn clash(one: &Stored, other: &Stored) -> Option<String> {
    let split = |stored: &Stored| {
        let shards = stored.ledger.shard.map_or(0, |shard| shard.of);
        (thousands(stored.ledger.limits.playouts), shards)
    };
    let ((playouts, shards), (all, of)) = (split(one), split(other));
    let other_split = ((&playouts, shards) != (&all, of))
        .then(|| format!("is from another split: {playouts} playouts in {shards} shards, not {all} in {of}"));
    one.ledger.clash_with(&other.ledger).or(other_split)
}

/// `present` rises.
fn missing(present: impl Iterator<Item = u64>, of: u64) -> Option<InputError> {
    let (mut next, mut gaps, mut count) = (1, Vec::new(), 0);
    for number in present.chain([of + 1]) {
        match number - next {
            few @ 0..=5 => gaps.extend((next..next + few).map(|number| format!("{number}/{of}"))),
            _ => gaps.push(format!("{next}/{of} to {}/{of}", number - 1)),
        }
        (count, next) = (count + number - next, number + 1);
    }
    let more = if gaps.len() > MOST_GAPS { " and more" } else { "" };
    gaps.truncate(MOST_GAPS);
    let (shards, are) = if count == 1 { ("shard", "is") } else { ("shards", "are") };
    (count > 0).then(|| InputError::new(format!("{shards} {}{more} {are} missing", gaps.join(", "))))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
