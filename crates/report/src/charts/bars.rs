//! Horizontal bars, each with its interval and its figures.

use super::{Canvas, Chart, Drawn, GRID, HPos, INK, QUIET, Screen, Section, bold, colour, font, shortened};
use crate::figures::percent;
use plotters::prelude::*;
use sandtable_core::Side;
use sandtable_core::stats::Interval;

/// The most letters of a name.
const NAME: usize = 44;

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
        Bar { name: shortened(&name, NAME), estimate, figures: spell(estimate), colour }
    }
}

pub struct Panel {
    pub title: String,
    pub bars: Vec<Bar>,
}

/// Some scores of the first side, each with its name.
pub fn scores(title: String, scores: impl Iterator<Item = (String, Interval)>) -> Drawn<Chart> {
    let bars = scores.map(|(name, score)| Bar::new(name, score, percent, colour(Some(Side::First))));
    chart(&[Panel { title, bars: bars.collect() }], Some(1.0))
}

/// Where the bars of all a chart's panels go.
struct Scale {
    screen: Screen,
    left: i32,
    right: i32,
    least: f64,
    most: f64,
    /// Its end is the most that there can be, and is shaded up to.
    is_full: bool,
}

/// Panels one above another, on one scale that runs to `full`, or else holds the longest bars.
pub fn chart(panels: &[Panel], full: Option<f64>) -> Drawn<Chart> {
    let all = || panels.iter().flat_map(|panel| &panel.bars);
    let longest = all().map(|bar| bar.name.chars().count() as i32).max().unwrap_or(0);
    Chart::new(|screen| {
        let scale = &Scale {
            screen,
            left: screen.pick(24 + 8 * longest, 4),
            right: screen.width() - screen.pick(230, 182),
            least: all().map(|bar| bar.estimate.low).fold(0.0, f64::min),
            most: full.unwrap_or_else(|| all().map(|bar| bar.estimate.high).fold(1e-9, f64::max)),
            is_full: full.is_some(),
        };
        let row = screen.pick(28, 42);
        let sections = panels.iter().map(|panel| {
            Section::new(&panel.title, 10 + row * panel.bars.len() as i32, move |canvas| {
                let mut rows = panel.bars.iter().zip((row - 14..).step_by(row as usize));
                rows.try_for_each(|(bar, y)| scale.draw(canvas, bar, y))
            })
        });
        screen.draw(&sections.collect::<Vec<_>>())
    })
}

impl Scale {
    fn x(&self, value: f64) -> i32 {
        self.left
            + ((value - self.least) / (self.most - self.least) * f64::from(self.right - self.left)).round()
                as i32
    }

    fn draw(&self, canvas: &Canvas, bar: &Bar, y: i32) -> Drawn {
        let Scale { screen, left, right, .. } = *self;
        let Interval { value, low, high } = bar.estimate;
        let half = screen.pick(10, 7);
        let (align, at) = screen.pick((HPos::Right, (left - 10, y)), (HPos::Left, (left, y - 17)));
        canvas.draw_text(&bar.name, &font(screen.pick(17, 16), INK, align), at)?;
        if self.is_full {
            canvas.draw(&Rectangle::new([(left, y - half), (right, y + half)], GRID.mix(0.6).filled()))?;
        }
        let corners = [(self.x(value.min(0.0)), y - half), (self.x(value.max(0.0)), y + half)];
        canvas.draw(&Rectangle::new(corners, bar.colour.filled()))?;
        if self.least < 0.0 {
            canvas
                .draw(&PathElement::new([(self.x(0.0), y - half - 3), (self.x(0.0), y + half + 3)], QUIET))?;
        }
        let [low, high] = [low, high].map(|end| self.x(end));
        let whisker = [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)];
        canvas.draw(&PathElement::new(whisker, INK))?;
        let middle = right + screen.pick(76, 66);
        canvas.draw_text(&bar.figures[0], &bold(screen.pick(17, 16), INK, HPos::Right), (middle, y))?;
        canvas.draw_text(
            &bar.figures[1],
            &font(screen.pick(16, 15), QUIET, HPos::Left),
            (middle + screen.pick(12, 8), y),
        )
    }
}
