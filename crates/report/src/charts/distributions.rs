//! Histograms of VP and of each side's losses.

use super::bins::{Bins, count, seen};
use super::{Canvas, Drawn, HPos, INK, Screen, Section, axes, colour, font, percent_label};
use crate::digest::losses_label;
use crate::figures::percent;
use plotters::prelude::*;
use sandtable_core::stats;
use sandtable_core::{Histogram, Side};
use sandtable_study::Run;

/// With no more bars than this, each carries its figure and interval.
const FEW: usize = 12;
/// The pixels that such a figure needs, with its share of the axis.
const FIGURE: usize = 58;

pub fn vp(screen: Screen, run: &Run) -> Drawn<String> {
    let layout = run.simulation.layout();
    let histogram = &run.tally.vp;
    let few = histogram.counts.len() <= FEW;
    let bins =
        if few { Bins::singly(histogram.least..=histogram.most()) } else { Bins::around(seen(histogram)) };
    let name = layout.vp_name();
    let title = if layout.by_conditions { name.clone() } else { format!("{name}, coloured by the winner") };
    let colour = |vp| colour(layout.level_of(vp).and_then(|level| level.winner));
    screen.draw(&[Section::new(title, screen.pick(268, 230), |canvas| {
        draw(canvas, histogram, &bins, &name, &colour)
    })])
}

/// Side by side, or on a phone one above the other.
pub fn losses(screen: Screen, run: &Run) -> Drawn<String> {
    let layout = run.simulation.layout();
    let of = |canvas: &Canvas, side: Side| {
        let histogram = &run.tally.steps_lost[side];
        let axis = format!("{} {}", layout.sides[side].name, losses_label(layout, side));
        draw(canvas, histogram, &Bins::around(seen(histogram).chain([0, 1])), &axis, &|_| colour(Some(side)))
    };
    screen.draw(&[Section::new("Each side's losses in a playout", screen.pick(248, 400), |canvas| {
        let halves = canvas.split_evenly(screen.pick((1, 2), (2, 1)));
        halves.iter().zip(Side::BOTH).try_for_each(|(half, side)| of(half, side))
    })])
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
    let few = bars.len() <= FEW.min(canvas.dim_in_pixel().0 as usize / FIGURE);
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
