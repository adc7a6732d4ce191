//! Many short batches, each on threads of its own, so that loading them is shared out as well as play.

use crate::Error;
use crate::runner::Batch;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Does each job with its share of the batch's threads and time, and gives the results in order.
/// A job that is cut short gives `None`, and then only the results before it are kept.
pub(crate) fn each<T: Sync, R: Send>(
    jobs: &[T],
    batch: &Batch,
    work: impl Fn(&T, &Batch) -> Result<Option<R>, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let threads = batch.thread_count();
    let workers = threads.min(jobs.len()).max(1);
    let jobs_in_a_row = jobs.len().div_ceil(workers).max(1) as u32;
    let batch = Batch {
        threads: NonZeroUsize::new(threads / workers),
        max_time: batch.max_time.map(|time| time / jobs_in_a_row),
        ..batch.clone()
    };
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut done = Vec::new();
        loop {
            let at = next.fetch_add(1, Relaxed);
            let Some(job) = jobs.get(at) else { return done };
            let result = work(job, &batch);
            if !matches!(result, Ok(Some(_))) {
                next.fetch_max(jobs.len(), Relaxed);
            }
            done.push((at, result));
        }
    };
    let mut done = std::thread::scope(|scope| {
        let spawned = (0..workers).map(|_| std::thread::Builder::new().spawn_scoped(scope, worker));
        let threads: Vec<_> = spawned.collect::<std::io::Result<_>>()?;
        let joined = threads.into_iter().map(|thread| thread.join());
        let done = joined.flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Ok::<Vec<_>, Error>(done.collect())
    })?;
    done.sort_by_key(|&(at, _)| at);
    done.into_iter().map_while(|(_, result)| result.transpose()).collect()
}
