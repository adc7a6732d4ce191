//! The progress bar.

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use sandtable_core::stats;
use sandtable_study::runner::Batch;
use sandtable_study::thousands;
use std::fmt::Write;
use std::time::Duration;

/// On standard error, and hidden unless that is a terminal. Its end is the limit that will come first.
pub fn bar(batch: &Batch) -> ProgressBar {
    bar_for(batch, 1.0)
}

/// For so many batches, which share the time.
pub fn bar_for(batch: &Batch, batches: f64) -> ProgressBar {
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
    ProgressBar::new(most).with_style(style)
}
