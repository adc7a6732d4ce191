//! Ranges before and after a calibration, a row for each, with the evidence laid over them.

use super::compare::tick;
use super::{BALANCED, Canvas, Chart, Drawn, GRID, HPos, INK, QUIET, Screen, Section, colour, font};
use plotters::prelude::*;
use sandtable_core::Side;
use sandtable_core::stats::Interval;
use sandtable_study::trial::Extent;

const ROW: i32 = 66;
const BEFORE: RGBColor = RGBColor(0xb4, 0xb9, 0xc2);
/// Marks that fall within so many pixels are piled up, to this height.
const MARK: i32 = 6;
const TALLEST_PILE: usize = 4;

/// One row, which has a scale of its own.
pub struct Span {
    pub name: String,
    /// What follows each number of its scale.
    pub unit: &'static str,
    pub before: Interval,
    pub after: Interval,
    /// It is shaded.
    pub band: Option<Extent>,
    /// Each is a dot.
    pub marks: Vec<f64>,
}

/// What the shading and the dots of a chart stand for.
pub struct Key {
    pub band: &'static str,
    pub mark: &'static str,
}

/// Where the scales start.
fn left(screen: Screen) -> i32 {
    screen.pick(300, 20)
}

pub fn chart(title: &str, key: &Key, spans: &[Span]) -> Drawn<Chart> {
    Chart::new(|screen| {
        let head = screen.pick(30, 46);
        let row = ROW + screen.name_height();
        screen.draw(&[Section::new(title, head + row * spans.len() as i32, |canvas| {
            draw_key(canvas, screen, key, spans)?;
            let mut rows = spans.iter().zip((head + screen.name_height()..).step_by(row as usize));
            rows.try_for_each(|(span, top)| span.draw(canvas, screen, top))
        })])
    })
}

fn draw_key(canvas: &Canvas, screen: Screen, key: &Key, spans: &[Span]) -> Drawn {
    let mut swatches = vec![("before", BEFORE.to_rgba()), ("after", colour(Some(Side::First)).to_rgba())];
    swatches.extend(spans.iter().any(|span| span.band.is_some()).then_some((key.band, BALANCED.mix(0.2))));
    let mut x = screen.pick(left(screen), 4);
    for (name, ink) in swatches {
        canvas.draw(&Rectangle::new([(x, 5), (x + 22, 15)], ink.filled()))?;
        canvas.draw_text(name, &font(16, QUIET, HPos::Left), (x + 28, 10))?;
        x += screen.pick(52, 40) + 7 * name.len() as i32;
    }
    if spans.iter().any(|span| !span.marks.is_empty()) {
        let (x, y) = screen.pick((x, 10), (4, 30));
        canvas.draw(&Circle::new((x + 4, y), 3, INK.filled()))?;
        canvas.draw_text(key.mark, &font(16, QUIET, HPos::Left), (x + 14, y))?;
    }
    Ok(())
}

impl Span {
    /// It holds all that is drawn, and has some width.
    fn scale(&self) -> Extent {
        let ranges = [self.before.into(), self.after.into()].into_iter().chain(self.band);
        let values =
            ranges.flat_map(|range: Extent| [range.low, range.high]).chain(self.marks.iter().copied());
        let Extent { low, high } = Extent::of(values).unwrap_or(Extent { low: 0.0, high: 0.0 });
        match self.unit {
            "%" => Extent { low: 0.0, high: 100.0 },
            _ if high - low < 1e-9 => Extent { low: low - 1.0, high: high + 1.0 },
            _ => Extent { low: low - 0.03 * (high - low), high: high + 0.03 * (high - low) },
        }
    }

    fn draw(&self, canvas: &Canvas, screen: Screen, top: i32) -> Drawn {
        let Extent { low, high } = self.scale();
        let length = screen.width() - left(screen) - screen.pick(30, 20);
        let x = |value: f64| left(screen) + ((value - low) / (high - low) * f64::from(length)).round() as i32;
        let bottom = top + ROW - 24;
        screen.draw_name(canvas, &self.name, top, 44)?;
        let step = tick((high - low) / screen.pick(2.5, 1.8));
        for value in ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|at| at as f64 * step) {
            canvas.draw(&PathElement::new([(x(value), top), (x(value), bottom)], GRID))?;
            let label = format!("{}{}", (value * 1e6).round() / 1e6 + 0.0, self.unit);
            canvas.draw_text(&label, &font(14, QUIET, HPos::Center), (x(value), bottom + 9))?;
        }
        if let Some(band) = self.band {
            canvas.draw(&Rectangle::new(
                [(x(band.low) - 3, top), (x(band.high) + 3, bottom)],
                BALANCED.mix(0.2).filled(),
            ))?;
        }
        for (range, ink, y) in
            [(self.before, BEFORE, top + 21), (self.after, colour(Some(Side::First)), top + 32)]
        {
            canvas
                .draw(&Rectangle::new([(x(range.low) - 1, y), (x(range.high) + 1, y + 8)], ink.filled()))?;
            canvas.draw(&PathElement::new(
                [(x(range.value), y - 1), (x(range.value), y + 9)],
                INK.stroke_width(2),
            ))?;
        }
        let mut spots: Vec<i32> = self.marks.iter().map(|&mark| x(mark)).collect();
        spots.sort_unstable();
        for pile in spots.chunk_by(|a, b| a / MARK == b / MARK) {
            for (&spot, y) in pile.iter().take(TALLEST_PILE).zip([15, 10, 5, 0]) {
                canvas.draw(&Circle::new((spot, top + y), 3, INK.mix(0.8).filled()))?;
            }
        }
        Ok(())
    }
}
