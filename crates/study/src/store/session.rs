//! One spell of play into a folder: from the start, or from where an earlier one stopped.

use super::checkpoint::{CHECKPOINT, Checkpoints};
use super::experiment::{Experiment, Results};
use super::folder::Folder;
use super::publish::{Published, Publisher, Renderer};
use super::record::{RunRecord, place};
use super::stored::StoredRun;
use crate::compare::Differences;
use crate::runner::{self, Batch, Start, Stopped};
use crate::{Error, Shard, Stopwatch, check_size, thousands};
use sandtable_core::Tally;
use std::path::{Path, PathBuf};

/// Which part of a batch to play into a folder, and what becomes of work that is there.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Play only this slice of the batch's playouts.
    pub shard: Option<Shard>,
    /// Write no `playouts.parquet`.
    pub no_rows: bool,
    /// Go on with the run that is there. If there is none, start it.
    pub resume: Option<Resume>,
    /// Replace unfinished or costly work, and files that sandtable did not write.
    pub force: bool,
}

/// What a batch leaves to the run that it goes on with. By default it leaves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resume {
    /// Take that run's seed.
    pub its_seed: bool,
    /// Take that run's playouts, precision and time limit.
    pub its_limits: bool,
}

/// A run that is ready to play. It holds the folder's lock.
pub struct Session<'a, 'r> {
    publisher: Publisher<'a, 'r>,
    batch: Batch,
    record: RunRecord,
    earlier: Option<StoredRun>,
    folder: Folder,
}

impl<'a, 'r> Session<'a, 'r> {
    /// Fails as [`Session::begin`] would for the folder itself, so that no fit is made in vain. It changes no file.
    /// Gives the folders in which a run to go on with keeps its players.
    pub fn check_folder(
        experiment: Experiment,
        options: &RunOptions,
        path: &Path,
        renderer: &dyn Renderer,
    ) -> Result<Vec<PathBuf>, Error> {
        let folder = Folder::lock(path, options.force)?;
        let resumes = options.resume.is_some() && StoredRun::is_in(path);
        if !resumes {
            folder.protect_work()?;
        }
        folder.reserve(&Publisher { experiment, renderer }.all_names(!options.no_rows))?;
        let homes = [path.join(CHECKPOINT), path.to_owned()];
        Ok(homes.into_iter().filter(|_| resumes).map(|home| home.join("inputs")).collect())
    }

    /// Checks that the folder can be written, that no work in it would be missed, and that a run to go on with is
    /// this one. It changes no file.
    pub fn begin(
        experiment: Experiment<'a>,
        mut batch: Batch,
        options: &RunOptions,
        path: &Path,
        renderer: &'r dyn Renderer,
    ) -> Result<Session<'a, 'r>, Error> {
        check_size(&batch)?;
        options.shard.map_or(Ok(()), |shard| shard.check(batch.playouts))?;
        let publisher = Publisher { experiment, renderer };
        let folder = Folder::lock(path, options.force)?;
        let mut earlier = None;
        match options.resume.filter(|_| StoredRun::is_in(path)) {
            None => folder.protect_work()?,
            Some(resume) => {
                let record = &earlier.insert(StoredRun::open(path)?).record;
                if resume.its_seed {
                    batch.seed = record.seed;
                }
                if resume.its_limits {
                    batch = record.limits.set_on(batch);
                }
            }
        }
        earlier.take_if(|earlier| earlier.record.lacks_players());
        let mut record = experiment.new_record(&batch, options.shard, !options.no_rows)?;
        if let Some(earlier) = &earlier {
            record = carry_over(&earlier.record, record).map_err(|cause| {
                let help = "repeat the command that started it with the same build, or choose another --out";
                place(path).error(format!("cannot resume: the run there {cause}")).help(help)
            })?;
            earlier.check_rows()?;
        }
        folder.reserve(&publisher.all_names(!options.no_rows))?;
        Ok(Session { publisher, batch, record, earlier, folder })
    }

    /// The playouts that an earlier session left, if there was one.
    pub fn resumed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|_| self.record.played())
    }

    /// The batch, cut to what is left to play.
    pub fn rest(&self) -> Batch {
        let unplayed = self.record.unplayed();
        self.batch.clone().with_playouts(unplayed.end - unplayed.start)
    }

    /// Plays, and writes the folder. `progress` hears each count of playouts.
    pub fn play(mut self, progress: &mut dyn FnMut(u64)) -> Result<Published<'a>, Error> {
        let experiment = self.publisher.experiment;
        self.record.stopped = stopped_for_now(&self.record);
        let inputs = experiment.inputs(&self.record);
        let mut checkpoints = Checkpoints::start(
            &mut self.folder,
            &mut self.record,
            &experiment.layouts(),
            &inputs,
            self.earlier.as_ref(),
        )?;
        let mut results = self.play_rest(&mut checkpoints, progress)?;
        let Session { publisher, mut record, folder, .. } = self;
        let mut path = folder.path().to_owned();
        if record.stopped == Stopped::Interrupt && folder.held().is_finished() {
            // The finished result stays, so these playouts stay a checkpoint, with their report inside it.
            checkpoints.save(&mut record)?;
            path.push(CHECKPOINT);
            publisher.redraw(&results, Folder::lock(&path, false)?)?;
        } else {
            publisher.publish(&mut results, record, checkpoints.finish(), folder)?;
        }
        Ok(Published { results, folder: path })
    }

    /// Plays until the batch stops, and brings the record up to date.
    fn play_rest(
        &mut self,
        checkpoints: &mut Checkpoints,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Results<'a>, Error> {
        let experiment = self.publisher.experiment;
        let record = &mut self.record;
        let mut differences = experiment.differences(&record.sums);
        let before = record.timing();
        let watch = Stopwatch::start()?;
        let update = |record: &mut RunRecord, tallies: &[Tally], differences: &Differences| {
            let [wall, cpu] = watch.seconds()?;
            record.games.iter_mut().zip(tallies).for_each(|(game, tally)| game.tally.clone_from(tally));
            record.wall_seconds = before.wall_seconds + wall;
            record.cpu_seconds = before.cpu_seconds + cpu;
            record.sums = differences.sums();
            record.stopped = stopped_for_now(record);
            Ok::<_, Error>(())
        };
        let tallies = record.games.iter().map(|game| game.tally.clone()).collect();
        let start = Start { first: record.slice().start, tallies };
        let slice = self.batch.clone().with_playouts(record.slice().end);
        let played = runner::run_from(start, &experiment.setups()?, &slice, &mut |rows, tallies| {
            progress(rows[0].len() as u64);
            differences.add(rows);
            checkpoints.add(rows)?;
            if checkpoints.is_due() {
                update(record, tallies, &differences)?;
                checkpoints.save(record)?;
            }
            Ok::<_, Error>(slice.precision.is_some_and(|wanted| match experiment.design {
                Some(_) => differences.is_within(wanted),
                None => runner::is_within(experiment.base.layout(), &tallies[0], wanted),
            }))
        })?;
        let tallies: Vec<Tally> = played.iter().map(|played| played.tally.clone()).collect();
        update(record, &tallies, &differences)?;
        record.stopped = played[0].stopped;
        let fault = played.into_iter().enumerate().find_map(|(at, played)| Some((at, played.fault?)));
        Ok(experiment.conclude(record, fault, slice.audit))
    }
}

/// What a checkpoint says of a run that goes no further.
fn stopped_for_now(record: &RunRecord) -> Stopped {
    if record.unplayed().is_empty() { Stopped::Count } else { Stopped::Interrupt }
}

/// `fresh` with the totals of `earlier`, or what is wrong with that as the end of a sentence about it.
fn carry_over(earlier: &RunRecord, mut fresh: RunRecord) -> Result<RunRecord, String> {
    earlier.clash_with(&fresh).map_or(Ok(()), Err)?;
    let playouts = earlier.limits.playouts;
    let played = earlier.played();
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
            let is_comparison = earlier.design.is_some();
            let option = if is_comparison { "--rows" } else { "--no-rows" };
            let how = if earlier.rows.is_some() == is_comparison { "with" } else { "without" };
            return Err(format!("was started {how} {option}"));
        }
        _ => {}
    }
    fresh.games.iter_mut().zip(&earlier.games).for_each(|(game, old)| game.tally.clone_from(&old.tally));
    let RunRecord { wall_seconds, cpu_seconds, rows, sums, .. } = earlier.clone();
    Ok(RunRecord { wall_seconds, cpu_seconds, rows, sums, ..fresh })
}
