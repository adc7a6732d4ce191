//! Histograms of VP and of each side's losses.

use super::bins::{Bins, count, seen};
use super::{Canvas, Drawn, HPos, INK, WIDTH, axes, colour, font, percent_label, svg, titled};
use crate::digest::losses_label;
use crate::figures::{heading, percent};
use plotters::prelude::*;
use sandtable_core::stats;
use sandtable_core::{Histogram, Side};
use sandtable_study::Run;

/// With no more bars than this, each carries its figure and interval.
const FEW: usize = 12;

pub fn vp(run: &Run) -> Drawn<String> {
    let layout = run.simulation.layout();
    let histogram = &run.tally.vp;
    let few = histogram.counts.len() <= FEW;
    let bins =
        if few { Bins::singly(histogram.least..=histogram.most()) } else { Bins::around(seen(histogram)) };
    svg((WIDTH, 300), |canvas| {
        let what = if layout.by_conditions { &layout.vp.id } else { "VP, coloured by the winner" };
        let canvas = titled(canvas, &format!("{} {what}", layout.sides[Side::First].name))?;
        draw(&canvas, histogram, &bins, &heading(&layout.vp.id), &|vp| {
            colour(layout.level_of(vp).and_then(|level| level.winner))
        })
    })
}

pub fn losses(run: &Run) -> Drawn<String> {
    let layout = run.simulation.layout();
    svg((WIDTH, 280), |canvas| {
        for (side, half) in Side::BOTH.into_iter().zip(canvas.split_evenly((1, 2))) {
            let histogram = &run.tally.steps_lost[side];
            let title = format!("{} losses", layout.sides[side].name);
            let axis = heading(&losses_label(layout, side));
            let bins = Bins::around(seen(histogram).chain([0, 1]));
            draw(&titled(&half, &title)?, histogram, &bins, &axis, &|_| colour(Some(side)))?;
        }
        Ok(())
    })
}

fn draw(
    canvas: &Canvas,
    histogram: &Histogram,
    bins: &Bins,
    axis: &str,
    colour: &dyn Fn(i32) -> RGBColor,
) -> Drawn {
    let total = histogram.total();
    let rate =
        |values: &[i32]| stats::wilson(values.iter().map(|&value| count(histogram, value)).sum(), total);
    let bars: Vec<([f64; 2], Vec<i32>)> = bins.each().map(|bar| (bins.edges(&bar), bar.collect())).collect();
    let few = bars.len() <= FEW;
    let height = |values: &[i32]| if few { rate(values).high } else { rate(values).value };
    let top = bars.iter().map(|(_, values)| height(values)).fold(1e-3, f64::max) * 1.14;
    let mut plot = axes(canvas, bins.axis(), 0.0..top, axis, &|value| value.to_string(), &percent_label)?;
    let gap = if few { 0.12 * f64::from(bins.width) } else { 0.0 };
    for ([left, right], values) in &bars {
        // A bar that holds totals with different winners has a part for each.
        let mut below = 0.0;
        for part in values.chunk_by(|&a, &b| colour(a) == colour(b)).filter(|part| rate(part).value > 0.0) {
            let above = below + rate(part).value;
            plot.draw_series([Rectangle::new(
                [(left + gap, below), (right - gap, above)],
                colour(part[0]).filled(),
            )])?;
            below = above;
        }
        if few {
            let middle = (left + right) / 2.0;
            let rate = rate(values);
            let [text, _] = percent(rate);
            plot.draw_series([PathElement::new([(middle, rate.low), (middle, rate.high)], INK)])?;
            plot.draw_series([Text::new(
                text,
                (middle, rate.high + top * 0.06),
                font(16, INK, HPos::Center),
            )])?;
        }
    }
    Ok(())
}
