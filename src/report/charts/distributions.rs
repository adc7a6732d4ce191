//! Histograms of VP and of each side's losses.

use super::{Canvas, Drawn, HPos, INK, WIDTH, axes, colour, font, percent_label, svg, titled};
use crate::engine::{Histogram, Side};
use crate::report::figures::{heading, percent};
use crate::stats;
use crate::study::Run;
use plotters::prelude::*;
use std::ops::RangeInclusive;

/// With no more bars than this, each carries its figure and interval.
const FEW: usize = 12;

pub fn vp(run: &Run) -> Drawn<String> {
    let (layout, histogram) = (run.simulation.game().layout(), &run.tally.vp);
    let few = histogram.counts.len() <= FEW;
    let span = if few { histogram.least..=histogram.most() } else { seen(histogram) };
    svg((WIDTH, 300), |canvas| {
        let canvas =
            titled(canvas, &format!("{} VP, coloured by the winner", layout.sides[Side::First].name))?;
        draw(&canvas, histogram, span, &heading(&layout.vp.id), &|vp| {
            colour(layout.level_of(vp).and_then(|level| level.winner))
        })
    })
}

pub fn losses(run: &Run) -> Drawn<String> {
    let layout = run.simulation.game().layout();
    svg((WIDTH, 280), |canvas| {
        for (side, half) in Side::BOTH.into_iter().zip(canvas.split_evenly((1, 2))) {
            let (histogram, title) =
                (&run.tally.steps_lost[side], format!("{} losses", layout.sides[side].name));
            let axis = format!("Steps lost, of {}", layout.steps(side));
            draw(&titled(&half, &title)?, histogram, 0..=*seen(histogram).end(), &axis, &|_| {
                colour(Some(side))
            })?;
        }
        Ok(())
    })
}

fn seen(histogram: &Histogram) -> RangeInclusive<i32> {
    histogram.percentile(0)..=histogram.percentile(100)
}

fn draw(
    canvas: &Canvas,
    histogram: &Histogram,
    span: RangeInclusive<i32>,
    axis: &str,
    colour: &dyn Fn(i32) -> RGBColor,
) -> Drawn {
    let total = histogram.total();
    let bars: Vec<_> = histogram
        .bars()
        .filter(|(value, _)| span.contains(value))
        .map(|(value, count)| (value, stats::wilson(count, total)))
        .collect();
    let few = bars.len() <= FEW;
    let top =
        bars.iter().map(|(_, rate)| if few { rate.high } else { rate.value }).fold(1e-3, f64::max) * 1.14;
    let x = f64::from(*span.start()) - 0.6..f64::from(*span.end()) + 0.6;
    let mut plot = axes(canvas, (x, 0.0..top), axis, &|value| value.to_string(), &percent_label)?;
    let half = if few { 0.38 } else { 0.5 };
    let at = |value: i32, offset: f64| f64::from(value) + offset;
    let filled = bars.iter().filter(|(_, rate)| rate.value > 0.0);
    plot.draw_series(filled.map(|&(value, rate)| {
        Rectangle::new([(at(value, -half), 0.0), (at(value, half), rate.value)], colour(value).filled())
    }))?;
    if few {
        plot.draw_series(bars.iter().map(|&(value, rate)| {
            PathElement::new([(at(value, 0.0), rate.low), (at(value, 0.0), rate.high)], INK)
        }))?;
        let figure = |&(value, rate): &(i32, stats::Interval)| {
            let [text, _] = percent(rate);
            Text::new(text, (at(value, 0.0), rate.high + top * 0.06), font(16, INK, HPos::Center))
        };
        plot.draw_series(bars.iter().map(figure))?;
    }
    Ok(())
}
