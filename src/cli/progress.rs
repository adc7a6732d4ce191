//! The progress bars.

use indicatif::{
    HumanDuration, MultiProgress, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle,
};
use sandtable_core::stats;
use sandtable_study::fit::{FitListener, FitNews, Round};
use sandtable_study::runner::Batch;
use sandtable_study::thousands;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// A command's bars. That of a fit stands under that of the study which needs it.
pub struct Bars(MultiProgress);

impl Bars {
    pub fn new(target: ProgressDrawTarget) -> Bars {
        Bars(MultiProgress::with_draw_target(target))
    }

    /// Shows a bar for each stage of a fit, and over it the line that `describe` gives for each round, if any.
    pub fn fit_listener(
        &self,
        describe: impl Fn(&Round) -> Option<String> + Send + Sync + 'static,
    ) -> FitListener {
        let bars = self.0.clone();
        let shown = Mutex::new(ProgressBar::hidden());
        FitListener::new(move |news| {
            let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
            match news {
                FitNews::Began { stage, playouts } => {
                    shown.finish_and_clear();
                    let template =
                        if playouts == 0 { "{prefix}" } else { "{bar:24} {prefix}{msg}, at most {eta} left" };
                    let style = ProgressStyle::with_template(template)
                        .unwrap_or_else(|_| ProgressStyle::default_bar());
                    *shown = bars.add(ProgressBar::new(playouts).with_style(style));
                    shown.set_prefix(sandtable_input::printable(stage));
                }
                FitNews::Played(more) => shown.inc(more),
                FitNews::Round(round) => {
                    shown.set_message(format!(", {:.0}% after round {}", 100.0 * round.score, round.number));
                    describe(round).into_iter().for_each(|line| shown.println(line));
                }
                _ => shown.finish_and_clear(),
            }
        })
    }

    /// A bar whose end is the limit that will come first.
    pub fn bar(&self, batch: &Batch) -> ProgressBar {
        self.bar_for(batch, 1.0)
    }

    /// For so many batches, which share the time.
    pub fn bar_for(&self, batch: &Batch, batches: f64) -> ProgressBar {
        let each = batch
            .precision
            .map_or(batch.playouts, |precision| stats::trials_for(0.5, precision).min(batch.playouts));
        let most = (batches * each as f64) as u64;
        let limit = batch.max_time.map_or(f64::MAX, |time| time.as_secs_f64());
        let seconds_left = move |state: &ProgressState| {
            let by_count = most.saturating_sub(state.pos()) as f64 / state.per_sec().max(1.0);
            by_count.min(limit - state.elapsed().as_secs_f64()).max(0.0)
        };
        let style = ProgressStyle::with_template("{done} {human_pos} playouts, {rate} a second, {left} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .with_key("done", move |state: &ProgressState, out: &mut dyn Write| {
                let elapsed = state.elapsed().as_secs_f64();
                let filled = ((24.0 * elapsed / (elapsed + seconds_left(state))) as usize).min(24);
                _ = write!(out, "{}{}", "█".repeat(filled), "░".repeat(24 - filled));
            })
            .with_key("rate", |state: &ProgressState, out: &mut dyn Write| {
                _ = out.write_str(&thousands(state.per_sec() as u64))
            })
            .with_key("left", move |state: &ProgressState, out: &mut dyn Write| {
                _ = write!(out, "{}", HumanDuration(Duration::from_secs_f64(seconds_left(state))));
            });
        self.0.add(ProgressBar::new(most).with_style(style))
    }
}
