//! The charts of a comparison: a forest plot, and each arm's VP over the base's.

use super::bins::{Bins, count, seen};
use super::{
    Canvas, Drawn, GRID, HPos, INK, QUIET, WIDTH, axes, bold, colour, font, percent_label, shortened, svg,
    titled,
};
use crate::figures::signed;
use plotters::prelude::*;
use sandtable_core::stats::Interval;
use sandtable_core::{Histogram, Side};
use sandtable_input::printable;
use sandtable_study::compare::{Comparison, Finding, NEGLIGIBLE};

const ROW: i32 = 36;
const HEAD: i32 = 44;
const FOOT: i32 = 30;
/// The most letters in a line of an arm's name, which has two.
pub(super) const NAME_LINE: usize = 36;

/// A name in one line or two. Where it is longer, its longest parts lose their starts, since changes differ at their ends.
pub(super) fn name_lines(name: &str, most: usize) -> Vec<String> {
    let mut parts: Vec<Vec<char>> = printable(name).split('+').map(|part| part.chars().collect()).collect();
    let length = |room: usize| parts.iter().map(|part| part.len().min(room) + 1).sum::<usize>() - 1;
    let room = (2..=2 * most).rfind(|&room| length(room) <= 2 * most).unwrap_or(2);
    for part in parts.iter_mut().filter(|part| part.len() > room) {
        part.splice(..=part.len() - room, ['…']);
    }
    let mut letters = parts.join(&'+');
    letters.truncate(2 * most);
    let breaks = (letters.len().saturating_sub(most).max(1)..=most)
        .filter(|&at| letters.get(at - 1).is_some_and(|letter| "+.".contains(*letter)));
    let at = if letters.len() <= most { letters.len() } else { breaks.max().unwrap_or(most) };
    [&letters[..at], &letters[at..]]
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from_iter)
        .collect()
}

/// The lines of a row's name at the left edge, centred on `y`.
pub(super) fn draw_name(canvas: &Canvas, lines: &[String], y: i32) -> Drawn {
    let top = y - 7 * (lines.len() as i32 - 1);
    lines
        .iter()
        .zip(0..)
        .try_for_each(|(line, at)| canvas.draw_text(line, &font(16, INK, HPos::Left), (4, top + 15 * at)))
}

/// A round step of which three or fewer reach `span`.
pub(super) fn tick(span: f64) -> f64 {
    let power = 10f64.powf((span / 3.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|step| 3.0 * step >= span)
        .unwrap_or(10.0 * power)
}

pub fn forest(comparison: &Comparison) -> Drawn<String> {
    let arms = &comparison.arms;
    let first = &comparison.base.simulation.layout().sides[Side::First].name;
    let names: Vec<Vec<String>> = arms.iter().map(|arm| name_lines(&arm.name, NAME_LINE)).collect();
    let left = 20 + 8 * names.iter().flatten().map(|line| line.chars().count() as i32).max().unwrap_or(0);
    let width = (WIDTH as i32 - left) / 2;
    let favoured = |finding| if let Finding::Favours(side) = finding { Some(side) } else { None };
    let scores: Vec<_> =
        arms.iter().map(|arm| (arm.delta.score.interval().times(100.0), favoured(arm.finding))).collect();
    let leaning = |change: Interval| {
        (change.low > 0.0).then_some(Side::First).or((change.high < 0.0).then_some(Side::Second))
    };
    let points: Vec<_> =
        arms.iter().map(|arm| (arm.delta.vp.interval(), leaning(arm.delta.vp.interval()))).collect();
    svg((WIDTH, (HEAD + ROW * arms.len() as i32 + FOOT) as u32), |canvas| {
        for (lines, y) in names.iter().zip((HEAD + ROW / 2..).step_by(ROW as usize)) {
            canvas.draw(&PathElement::new([(4, y + ROW / 2), (WIDTH as i32 - 4, y + ROW / 2)], GRID))?;
            draw_name(canvas, lines, y)?;
        }
        panel(canvas, left, width, &format!("{first} score, in points"), &scores, 100.0 * NEGLIGIBLE)?;
        panel(canvas, left + width, width, &format!("{first} VP"), &points, 0.0)
    })
}

/// A dot and a whisker for each change, with its figure on the right. `band` is shaded either side of zero.
fn panel(
    canvas: &Canvas,
    left: i32,
    width: i32,
    title: &str,
    changes: &[(Interval, Option<Side>)],
    band: f64,
) -> Drawn {
    let least = changes.iter().map(|(change, _)| change.low).fold(-1.2 * band, f64::min);
    let most = changes.iter().map(|(change, _)| change.high).fold(1.2 * band, f64::max).max(least + 0.01);
    let start = left + 16;
    let end = left + width - 76;
    let bottom = HEAD + ROW * changes.len() as i32;
    let x = |value: f64| start + ((value - least) / (most - least) * f64::from(end - start)).round() as i32;
    canvas.draw_text(
        &shortened(&format!("Change in {title}"), width as usize / 8),
        &bold(17, INK, HPos::Left),
        (start, 20),
    )?;
    canvas.draw(&Rectangle::new([(x(-band), HEAD), (x(band), bottom)], GRID.mix(0.7).filled()))?;
    let step = tick(0.75 * (most - least));
    for value in ((least / step).ceil() as i32..=(most / step).floor() as i32).map(|at| f64::from(at) * step)
    {
        canvas.draw(&PathElement::new(
            [(x(value), HEAD), (x(value), bottom + 4)],
            if value == 0.0 { QUIET } else { GRID },
        ))?;
        canvas.draw_text(
            &format!("{}", (value * 1e4).round() / 1e4),
            &font(15, QUIET, HPos::Center),
            (x(value), bottom + 16),
        )?;
    }
    for (&(change, side), y) in changes.iter().zip((HEAD + ROW / 2..).step_by(ROW as usize)) {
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

/// A small chart for each arm, all on one scale.
pub fn vp(comparison: &Comparison) -> Drawn<String> {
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
    let columns = [1, 2, 2, 2].get(arms.len() - 1).copied().unwrap_or(3);
    let rows = arms.len().div_ceil(columns);
    let first = &comparison.base.simulation.layout().sides[Side::First].name;
    svg((WIDTH, 32 + 230 * rows as u32), |canvas| {
        let canvas = titled(canvas, &format!("{first} VP in each arm, over the base's"))?;
        for (arm, cell) in arms.iter().zip(canvas.split_evenly((rows, columns))) {
            for (line, y) in name_lines(&arm.name, WIDTH as usize / columns / 8).iter().zip([12, 27]) {
                cell.draw_text(line, &bold(15, INK, HPos::Left), (8, y))?;
            }
            let area = cell.margin(32, 0, 0, 0);
            let x = bins.axis();
            let mut plot = axes(&area, x, 0.0..top, "VP", &|total| total.to_string(), &percent_label)?;
            plot.draw_series([Polygon::new(outline(base), QUIET.mix(0.3))])?;
            plot.draw_series([PathElement::new(
                outline(&arm.run.tally.vp),
                colour(Some(Side::First)).stroke_width(2),
            )])?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_name_keeps_the_value_of_each_change() {
        let lines = super::name_lines("sides.british.ammunition.25pdr.he=33+rulings.return_fire=false", 16);
        assert_eq!(lines, ["…on.25pdr.he=33+", "…urn_fire=false"]);
    }
}
