//! Losses, objectives and any advance along a road, turn by turn.

use super::{Canvas, Drawn, HPos, INK, WIDTH, axes, colour, font, percent_label, shortened, svg, titled};
use crate::digest::mean_steps;
use plotters::prelude::*;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Advance, Histogram, Layout, Side};
use sandtable_study::Run;

/// Okabe and Ito's colours, less those too like the sides', and then some of Paul Tol's.
const PALETTE: [RGBColor; 11] = [
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x23, 0x26, 0x2b),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x7a, 0x5c, 0x9e),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0xee, 0x33, 0x77),
    RGBColor(0xaa, 0xaa, 0xaa),
];
const KEY_WIDTH: u32 = 170;
const ADVANCE_HEIGHT: u32 = 340;

type Series<'a> = (&'a str, RGBColor, Vec<Interval>);

pub fn chart(run: &Run) -> Drawn<String> {
    let layout = run.simulation.layout();
    let tally = &run.tally;
    let shown = turns_shown(run);
    let losses = Side::BOTH.map(|side| {
        let lost =
            tally.losses_by_turn[side][..shown].iter().map(|lost| mean_steps(run, lost, layout.steps(side)));
        (layout.sides[side].name.as_str(), colour(Some(side)), lost.collect())
    });
    let held = layout.objectives.iter().zip(&tally.held).zip(PALETTE.into_iter().cycle()).map(
        |((objective, held), colour)| {
            (
                objective.name.as_str(),
                colour,
                held[..shown].iter().map(|&count| stats::wilson(count, tally.playouts)).collect(),
            )
        },
    );
    let held: Vec<Series> = held.collect();
    let lower = if held.is_empty() { 0 } else { 290.max(60 + 20 * held.len() as u32) };
    let road = layout.advance.as_ref().map_or(0, |_| ADVANCE_HEIGHT);
    svg((WIDTH, road + 290 + lower), |canvas| {
        let (top, canvas) = canvas.split_vertically(road);
        layout.advance.iter().try_for_each(|road| advance(&top, layout, road, &tally.advance))?;
        let (upper, lower) = canvas.split_vertically(290);
        panel(&titled(&upper, "Mean steps lost so far")?, layout, &losses, 0.0, &|steps| {
            format!("{}", (steps * 10.0).round() / 10.0)
        })?;
        if held.is_empty() {
            return Ok(());
        }
        let title = format!("Held by the {} side at the end of each turn", layout.sides[Side::First].name);
        panel(&titled(&lower, &title)?, layout, &held, 1.0, &percent_label)
    })
}

/// All the turns, unless the last is only a cap: 99.9% of the losses then come in the first half, and the rest is cut.
fn turns_shown(run: &Run) -> usize {
    let [first, second] = &run.tally.losses_by_turn;
    let lost = |turn: usize| u128::from(first[turn].sum + second[turn].sum);
    let busy = (0..first.len()).position(|turn| lost(turn) * 1000 >= lost(first.len() - 1) * 999);
    busy.filter(|&busy| busy > 0 && first.len() > 50 && busy < first.len() / 2)
        .map_or(first.len(), |busy| busy + 2)
}

/// The median, with bands for half and for nine tenths of the playouts. Where it runs level, the advance stalls.
fn advance(canvas: &Canvas, layout: &Layout, road: &Advance, reached: &[Histogram]) -> Drawn {
    let title = format!(
        "Hexes gained by {}: the median, and 50% and 90% of playouts",
        shortened(&road.subject.name, 30)
    );
    let (chart, key) = titled(canvas, &title)?.split_horizontally(WIDTH - KEY_WIDTH);
    let last = layout.turns.len() as f64 - 0.7;
    let ink = colour(Some(Side::First));
    let time = |turn: i32| layout.turns.get(turn as usize).cloned().unwrap_or_default();
    let top = f64::from(road.length.max(1)) * 1.03;
    let mut plot = axes(&chart, -0.3..last, 0.0..top, "Turn", &time, &|hexes| format!("{hexes}"))?;
    let along = |percent| {
        reached.iter().enumerate().map(move |(turn, all)| (turn as f64, f64::from(all.percentile(percent))))
    };
    for percent in [5, 25] {
        let band: Vec<_> = along(percent).chain(along(100 - percent).rev()).collect();
        plot.draw_series([Polygon::new(band, ink.mix(0.18))])?;
    }
    plot.draw_series([PathElement::new(along(50).collect::<Vec<_>>(), ink.stroke_width(2))])?;
    for (hexes, name) in &road.marks {
        let ends = [-0.3, last].map(|turn| (turn, f64::from(*hexes)));
        plot.draw_series([PathElement::new(ends, INK.mix(0.5))])?;
        let y = plot.backend_coord(&ends[1]).1 - key.get_base_pixel().1;
        key.draw_text(&shortened(name, 20), &font(16, INK, HPos::Left), (0, y))?;
    }
    Ok(())
}

fn panel(
    canvas: &Canvas,
    layout: &Layout,
    series: &[Series],
    least_top: f64,
    y_label: &dyn Fn(&f64) -> String,
) -> Drawn {
    let (chart, key) = canvas.split_horizontally(WIDTH - KEY_WIDTH);
    let top = series
        .iter()
        .flat_map(|(.., points)| points)
        .map(|point| point.high)
        .fold(least_top.max(1.0), f64::max);
    let shown = series.first().map_or(0, |(.., points)| points.len());
    let dot = if shown > 25 { 1 } else { 3 };
    let turns = -0.3..shown as f64 - 0.7;
    let time = |turn: i32| layout.turns.get(turn as usize).cloned().unwrap_or_default();
    let mut plot = axes(&chart, turns, 0.0..top * 1.03, "Turn", &time, y_label)?;
    for ((name, colour, points), y) in series.iter().zip((20..).step_by(20)) {
        let along = |part: fn(&Interval) -> f64| {
            points.iter().enumerate().map(move |(turn, point)| (turn as f64, part(point)))
        };
        let band: Vec<_> = along(|point| point.low).chain(along(|point| point.high).rev()).collect();
        plot.draw_series([Polygon::new(band, colour.mix(0.18))])?;
        plot.draw_series([PathElement::new(
            along(|point| point.value).collect::<Vec<_>>(),
            colour.stroke_width(2),
        )])?;
        plot.draw_series(along(|point| point.value).map(|point| Circle::new(point, dot, colour.filled())))?;
        key.draw(&PathElement::new([(4, y), (24, y)], colour.stroke_width(3)))?;
        key.draw_text(&shortened(name, 18), &font(16, INK, HPos::Left), (30, y))?;
    }
    Ok(())
}
