//! Horizontal bars, each with its interval and its figures.

use super::{Drawn, GRID, HPos, INK, QUIET, WIDTH, bold, font, shortened, svg, titled};
use plotters::prelude::*;
use sandtable_core::stats::Interval;

const ROW: i32 = 28;
const HEAD: i32 = 42;

pub struct Bar {
    name: String,
    estimate: Interval,
    figures: [String; 2],
    colour: RGBColor,
}

impl Bar {
    pub fn new(
        name: String,
        estimate: Interval,
        spell: fn(Interval) -> [String; 2],
        colour: RGBColor,
    ) -> Bar {
        Bar { name: shortened(&name, 34), estimate, figures: spell(estimate), colour }
    }
}

pub struct Panel {
    pub title: String,
    pub bars: Vec<Bar>,
}

/// Panels one above another, on one scale that runs to `full`, or else holds the longest bars.
pub fn chart(panels: &[Panel], full: Option<f64>) -> Drawn<String> {
    let all = || panels.iter().flat_map(|panel| &panel.bars);
    let height = |panel: &Panel| HEAD + ROW * panel.bars.len() as i32;
    let scale = full.unwrap_or_else(|| all().map(|bar| bar.estimate.high).fold(1e-9, f64::max));
    let least = all().map(|bar| bar.estimate.low).fold(0.0, f64::min);
    let left = 24 + 8 * all().map(|bar| bar.name.chars().count() as i32).max().unwrap_or(0);
    let right = WIDTH as i32 - 230;
    let x = |value: f64| left + ((value - least) / (scale - least) * f64::from(right - left)).round() as i32;
    svg((WIDTH, panels.iter().map(height).sum::<i32>() as u32), |canvas| {
        let mut top = 0;
        for panel in panels {
            let canvas = titled(&canvas.margin(top, 0, 0, 0), &panel.title)?;
            for (bar, y) in panel.bars.iter().zip((ROW / 2..).step_by(ROW as usize)) {
                let low = x(bar.estimate.low);
                let high = x(bar.estimate.high);
                canvas.draw_text(&bar.name, &font(17, INK, HPos::Right), (left - 10, y))?;
                if full.is_some() {
                    canvas
                        .draw(&Rectangle::new([(left, y - 10), (right, y + 10)], GRID.mix(0.6).filled()))?;
                }
                canvas.draw(&Rectangle::new(
                    [(x(bar.estimate.value.min(0.0)), y - 10), (x(bar.estimate.value.max(0.0)), y + 10)],
                    bar.colour.filled(),
                ))?;
                if least < 0.0 {
                    canvas.draw(&PathElement::new([(x(0.0), y - ROW / 2), (x(0.0), y + ROW / 2)], QUIET))?;
                }
                let whisker = [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)];
                canvas.draw(&PathElement::new(whisker, INK))?;
                canvas.draw_text(&bar.figures[0], &bold(17, INK, HPos::Right), (right + 76, y))?;
                canvas.draw_text(&bar.figures[1], &font(16, QUIET, HPos::Left), (right + 88, y))?;
            }
            top += height(panel);
        }
        Ok(())
    })
}
