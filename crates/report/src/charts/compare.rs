//! The charts of a comparison: a forest plot, and each arm's VP over the base's.

use super::bins::{Bins, count, seen};
use super::screen::name_lines;
use super::{
    Canvas, Chart, Drawn, GRID, HPos, INK, QUIET, Screen, Section, axes, bold, colour, font, percent_label,
};
use crate::figures::signed;
use plotters::prelude::*;
use sandtable_core::stats::Interval;
use sandtable_core::{Histogram, Side};
use sandtable_study::compare::{Comparison, Finding, NEGLIGIBLE};

const ROW: i32 = 36;
const FOOT: i32 = 34;

/// A round step of which three or fewer reach `span`.
pub(super) fn tick(span: f64) -> f64 {
    let power = 10f64.powf((span / 3.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|step| 3.0 * step >= span)
        .unwrap_or(10.0 * power)
}

/// One measure's change in each arm, with the side that it clearly favours.
struct Column {
    title: String,
    changes: Vec<(Interval, Option<Side>)>,
    /// So much is shaded either side of zero.
    band: f64,
}

/// `names` are those of the arms. The score and the VP are side by side, or on a phone one above the other.
pub fn forest(comparison: &Comparison, names: &[String]) -> Drawn<Chart> {
    let arms = || comparison.arms.iter();
    let layout = comparison.base.simulation.layout();
    let favoured = |finding| if let Finding::Favours(side) = finding { Some(side) } else { None };
    let leaning = |change: Interval| {
        (change.low > 0.0).then_some(Side::First).or((change.high < 0.0).then_some(Side::Second))
    };
    let score = Column {
        title: format!("{} score, in points", layout.sides[Side::First].name),
        changes: arms().map(|arm| (arm.delta.score.interval().times(100.0), favoured(arm.finding))).collect(),
        band: 100.0 * NEGLIGIBLE,
    };
    let vp = Column {
        title: layout.vp_name(),
        changes: arms().map(|arm| (arm.delta.vp.interval(), leaning(arm.delta.vp.interval()))).collect(),
        band: 0.0,
    };
    let both = [&score, &vp];
    Chart::new(|screen| {
        let row = screen.pick(ROW, 24 + screen.name_height());
        let left = screen.name_width(names.iter().map(String::as_str));
        let sections = both.chunks(screen.pick(2, 1)).map(|columns| {
            let titles: Vec<&str> = columns.iter().map(|column| column.title.as_str()).collect();
            let title = format!("Change in {}", titles.join(", and in "));
            Section::new(title, row * names.len() as i32 + FOOT, move |canvas| {
                let width = (screen.width() - left) / columns.len() as i32;
                for (column, at) in columns.iter().zip(0..) {
                    column.draw(canvas, screen, left + at * width, width, row)?;
                }
                for (name, top) in names.iter().zip((0..).step_by(row as usize)) {
                    canvas
                        .draw(&PathElement::new([(4, top + row), (screen.width() - 4, top + row)], GRID))?;
                    screen.draw_name(canvas, name, top + screen.name_height(), row)?;
                }
                Ok(())
            })
        });
        screen.draw(&sections.collect::<Vec<_>>())
    })
}

impl Column {
    /// A dot and a whisker for each change, with its figure on the right.
    fn draw(&self, canvas: &Canvas, screen: Screen, left: i32, width: i32, row: i32) -> Drawn {
        let Column { changes, band, .. } = self;
        let least = changes.iter().map(|(change, _)| change.low).fold(-1.2 * band, f64::min);
        let most = changes.iter().map(|(change, _)| change.high).fold(1.2 * band, f64::max).max(least + 0.01);
        let start = left + 16;
        let end = left + width - 76;
        let bottom = row * changes.len() as i32;
        let x =
            |value: f64| start + ((value - least) / (most - least) * f64::from(end - start)).round() as i32;
        canvas.draw(&Rectangle::new([(x(-band), 0), (x(*band), bottom)], GRID.mix(0.7).filled()))?;
        let step = tick(0.75 * (most - least));
        for value in
            ((least / step).ceil() as i32..=(most / step).floor() as i32).map(|at| f64::from(at) * step)
        {
            canvas.draw(&PathElement::new(
                [(x(value), 0), (x(value), bottom + 4)],
                if value == 0.0 { QUIET } else { GRID },
            ))?;
            let label = format!("{}", (value * 1e4).round() / 1e4);
            canvas.draw_text(&label, &font(15, QUIET, HPos::Center), (x(value), bottom + 16))?;
        }
        let middles = ((row + screen.name_height()) / 2..).step_by(row as usize);
        for (&(change, side), y) in changes.iter().zip(middles) {
            let ink = colour(side);
            canvas.draw(&PathElement::new([(x(change.low), y), (x(change.high), y)], ink.stroke_width(2)))?;
            canvas.draw(&Circle::new(
                (x(change.value), y),
                4,
                if side.is_some() { ink.filled() } else { WHITE.filled() },
            ))?;
            canvas.draw(&Circle::new((x(change.value), y), 4, ink.stroke_width(2)))?;
            canvas.draw_text(&signed(change)[0], &bold(16, INK, HPos::Right), (left + width - 8, y))?;
        }
        Ok(())
    }
}

/// A small chart for each arm, all on one scale.
pub fn vp(comparison: &Comparison, names: &[String]) -> Drawn<Chart> {
    let base = &comparison.base.tally.vp;
    let arms = &comparison.arms;
    let all = || arms.iter().map(|arm| &arm.run.tally.vp).chain([base]);
    let bins = Bins::around(all().flat_map(seen));
    let outline = |vp: &Histogram| -> Vec<(f64, f64)> {
        let steps = bins.each().flat_map(|bar| {
            let share =
                bar.clone().map(|total| count(vp, total)).sum::<u64>() as f64 / vp.total().max(1) as f64;
            bins.edges(&bar).map(|edge| (edge, share))
        });
        let steps: Vec<_> = steps.collect();
        let foot = |point: Option<&(f64, f64)>| point.map(|&(edge, _)| (edge, 0.0));
        foot(steps.first()).into_iter().chain(steps.iter().copied()).chain(foot(steps.last())).collect()
    };
    let top = all().flat_map(&outline).map(|(_, share)| share).fold(1e-3, f64::max) * 1.08;
    let vp_name = comparison.base.simulation.layout().vp_name();
    Chart::new(|screen| {
        let columns = screen.pick([1, 2, 2, 2].get(arms.len() - 1).copied().unwrap_or(3), 1);
        let rows = arms.len().div_ceil(columns);
        let draw = |canvas: &Canvas| {
            for ((arm, name), cell) in arms.iter().zip(names).zip(canvas.split_evenly((rows, columns))) {
                for (line, y) in name_lines(name, screen.width() as usize / columns / 8).iter().zip([12, 27])
                {
                    cell.draw_text(line, &bold(15, INK, HPos::Left), (8, y))?;
                }
                let area = cell.margin(32, 0, 0, 0);
                let mut plot =
                    axes(&area, bins.axis(), 0.0..top, &vp_name, &|total| total.to_string(), &percent_label)?;
                plot.draw_series([Polygon::new(outline(base), QUIET.mix(0.3))])?;
                plot.draw_series([PathElement::new(
                    outline(&arm.run.tally.vp),
                    colour(Some(Side::First)).stroke_width(2),
                )])?;
            }
            Ok(())
        };
        screen.draw(&[Section::new(
            format!("{vp_name} with each change, and without"),
            230 * rows as i32,
            draw,
        )])
    })
}
