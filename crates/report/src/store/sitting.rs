//! One spell of play into a folder: from the start, or from where an earlier spell stopped.

use super::checkpoint::Checkpoints;
use super::ledger::{Ledger, Limits, place};
use super::stored::Stored;
use super::subject::{Findings, Subject};
use crate::folder::Folder;
use crate::thousands;
use sandtable_core::Tally;
use sandtable_study::compare::Differences;
use sandtable_study::runner::{self, Batch, Start, Stopped};
use sandtable_study::{Error, Shard, Stopwatch, check_size};
use std::path::Path;

/// What to play of a subject, and what to keep.
pub struct Order {
    /// Its playouts are those of all shards together.
    pub batch: Batch,
    pub shard: Option<Shard>,
    pub rows: bool,
    /// `None` starts afresh, whatever the folder holds.
    pub resume: Option<Resume>,
}

/// What an order leaves to the run that it goes on with.
#[derive(Clone, Copy)]
pub struct Resume {
    pub its_seed: bool,
    pub its_limits: bool,
}

/// It holds the folder's lock.
pub struct Sitting<'a> {
    subject: Subject<'a>,
    batch: Batch,
    ledger: Ledger,
    earlier: Option<Stored>,
    folder: Folder,
}

impl<'a> Sitting<'a> {
    /// Checks that the folder can be written, and that a run to go on with is this one. It changes no file.
    pub fn begin(subject: Subject<'a>, order: Order, path: &Path) -> Result<Sitting<'a>, Error> {
        let Order { mut batch, shard, rows, resume } = order;
        check_size(&batch)?;
        let folder = subject.open(path, rows)?;
        let earlier = resume.filter(|_| Stored::is_in(path)).map(|_| Stored::open(path)).transpose()?;
        if let Some((resume, earlier)) = resume.zip(earlier.as_ref()) {
            batch.seed = if resume.its_seed { earlier.ledger.seed } else { batch.seed };
            batch = if resume.its_limits { earlier.ledger.limits.set_on(batch) } else { batch };
        }
        let mut ledger = subject.ledger(&batch, shard, rows)?;
        if let Some(earlier) = &earlier {
            ledger = carry_over(&earlier.ledger, ledger).map_err(|cause| {
                let help = "repeat the command that started it with the same build, or choose another --out";
                place(path).error(format!("cannot resume: the run there {cause}")).help(help)
            })?;
            earlier.check_rows()?;
        }
        Ok(Sitting { subject, batch, ledger, earlier, folder })
    }

    /// The playouts that an earlier sitting left, if there was one.
    pub fn resumed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|_| self.ledger.played())
    }

    /// The batch, cut to what is left to play.
    pub fn rest(&self) -> Batch {
        let unplayed = self.ledger.unplayed();
        self.batch.clone().with_playouts(unplayed.end - unplayed.start)
    }

    /// Plays, and writes the finished folder. `progress` hears each count of playouts.
    pub fn play(self, progress: &mut dyn FnMut(u64)) -> Result<Findings<'a>, Error> {
        let Sitting { subject, batch, mut ledger, earlier, mut folder } = self;
        let (games, inputs) = (subject.games(), subject.inputs());
        ledger.stopped = stopped_for_now(&ledger);
        let mut checkpoints =
            Checkpoints::start(&mut folder, (&mut ledger, games[0].layout()), &inputs, earlier.as_ref())?;
        let mut differences = subject.differences(&ledger.sums);
        let (before, watch) = (ledger.timing(), Stopwatch::start()?);
        let enter = |ledger: &mut Ledger, tallies: &[Tally], differences: &Differences| {
            let [wall, cpu] = watch.seconds()?;
            ledger.games.iter_mut().zip(tallies).for_each(|(entry, tally)| entry.tally.clone_from(tally));
            (ledger.wall_seconds, ledger.cpu_seconds) =
                (before.wall_seconds + wall, before.cpu_seconds + cpu);
            (ledger.sums, ledger.stopped) = (differences.sums(), stopped_for_now(ledger));
            Ok::<_, Error>(())
        };
        let start = Start {
            first: ledger.slice().start,
            tallies: ledger.games.iter().map(|entry| entry.tally.clone()).collect(),
        };
        let slice = batch.clone().with_playouts(ledger.slice().end);
        let played = runner::run_from(start, &games, &slice, &mut |rows, tallies| {
            progress(rows[0].len() as u64);
            differences.add(rows);
            checkpoints.add(&rows[0])?;
            if checkpoints.is_due() {
                enter(&mut ledger, tallies, &differences)?;
                checkpoints.save(&mut ledger)?;
            }
            Ok::<_, Error>(batch.precision.is_some_and(|wanted| match subject.design {
                Some(_) => differences.is_within(wanted),
                None => runner::is_within(games[0].layout(), &tallies[0], wanted),
            }))
        })?;
        let tallies: Vec<Tally> = played.iter().map(|played| played.tally.clone()).collect();
        enter(&mut ledger, &tallies, &differences)?;
        ledger.stopped = played[0].stopped;
        let fault = played.into_iter().enumerate().find_map(|(at, played)| Some((at, played.fault?)));
        let mut findings = subject.conclude(&ledger, fault, batch.audit);
        subject.publish(&mut findings, ledger, (&inputs, checkpoints.finish()), folder)?;
        Ok(findings)
    }
}

/// What a checkpoint says of a run that goes no further.
fn stopped_for_now(ledger: &Ledger) -> Stopped {
    if ledger.unplayed().is_empty() { Stopped::Count } else { Stopped::Interrupt }
}

/// `fresh` with the totals of `earlier`, or what is wrong with that as the end of a sentence about it.
fn carry_over(earlier: &Ledger, mut fresh: Ledger) -> Result<Ledger, String> {
    earlier.clash_with(&fresh).map_or(Ok(()), Err)?;
    let (Limits { playouts, .. }, played) = (earlier.limits, earlier.played());
    match earlier.shard {
        Some(shard) if fresh.shard != Some(shard) || fresh.limits.playouts != playouts => {
            return Err(format!(
                "is --shard {shard} of -n {playouts}, and a shard's slice cannot change; to play more, merge first"
            ));
        }
        None if fresh.shard.is_some() => return Err("is no shard".to_owned()),
        _ if played > fresh.limits.playouts => {
            return Err(format!("already has {} playouts, which is more than -n", thousands(played)));
        }
        _ if earlier.rows.is_some() != fresh.rows.is_some() => {
            let how = if earlier.rows.is_some() { "without" } else { "with" };
            return Err(format!("was started {how} --no-rows"));
        }
        _ => {}
    }
    fresh.games.iter_mut().zip(&earlier.games).for_each(|(entry, old)| entry.tally.clone_from(&old.tally));
    let Ledger { wall_seconds, cpu_seconds, rows, sums, .. } = earlier.clone();
    Ok(Ledger { wall_seconds, cpu_seconds, rows, sums, ..fresh })
}
