//! What a fit tells of itself as it goes.

use super::Round;
use std::fmt;
use std::sync::Arc;

/// One step of a fit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum FitNews<'a> {
    /// A stage begins.
    Began {
        /// What it does, in a few words.
        stage: &'a str,
        /// About the most that it will play.
        playouts: u64,
    },
    /// So many more playouts are done. This comes from any thread.
    Played(u64),
    /// A round is over.
    Round(&'a Round),
    /// The stage is over.
    Ended,
}

type Listen = dyn Fn(FitNews) + Send + Sync;

/// Hears the news of any fit that a batch needs. By default nobody does.
#[derive(Clone, Default)]
pub struct FitListener(Option<Arc<Listen>>);

impl FitListener {
    /// `listen` is called from any thread.
    pub fn new(listen: impl Fn(FitNews) + Send + Sync + 'static) -> FitListener {
        FitListener(Some(Arc::new(listen)))
    }

    pub(crate) fn tell(&self, news: FitNews) {
        self.0.iter().for_each(|listen| listen(news));
    }
}

impl fmt::Debug for FitListener {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("FitListener")
    }
}
