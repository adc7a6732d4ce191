//! How the odds depend on the estimates: each by itself as a tornado, and all together as a histogram.

use super::compare::tick;
use super::{
    BALANCED, Canvas, Chart, Drawn, GRID, HPos, INK, QUIET, Screen, Section, axes, colour, font,
    percent_label, shortened, tint,
};
use crate::figures::whole_percent;
use plotters::prelude::*;
use sandtable_core::stats::Interval;
use sandtable_core::{Layout, Side};
use sandtable_study::Band;
use sandtable_study::sensitivity::{Swing, Together};
use sandtable_study::trial::{Extent, Odds};

const ROW: i32 = 40;
/// Where no estimate moves the score by this much, VP are drawn as well.
const PINNED: f64 = 0.1;

pub fn tornado(layout: &Layout, band: Band, base: &Odds, swings: &[Swing]) -> Drawn<Chart> {
    let title = format!(
        "{} score in percent, with one estimate at an end of its range",
        layout.sides[Side::First].name
    );
    let with_vp = swings.iter().all(|swing| swing.range.high - swing.range.low < PINNED);
    Chart::new(|screen| {
        let height = 44 + (ROW + screen.name_height()) * swings.len() as i32;
        let mut sections = vec![Section::new(&title, height, |canvas| {
            panel(canvas, screen, base, swings, Some(band), |odds| odds.score.interval().times(100.0))
        })];
        if with_vp {
            sections.push(Section::new(format!("Mean {}", layout.vp_name()), height, |canvas| {
                panel(canvas, screen, base, swings, None, |odds| odds.vp.interval())
            }));
        }
        screen.draw(&sections)
    })
}

/// A bar from the base to each setting, with a whisker for its interval.
fn panel(
    canvas: &Canvas,
    screen: Screen,
    base: &Odds,
    swings: &[Swing],
    band: Option<Band>,
    measure: fn(&Odds) -> Interval,
) -> Drawn {
    let all = swings
        .iter()
        .flat_map(|swing| &swing.settings)
        .map(|setting| &setting.odds)
        .chain([base])
        .map(measure);
    let Some(Extent { low, high }) = Extent::of(all.flat_map(|each| [each.low, each.high])) else {
        return Ok(());
    };
    let span = (high - low).max(0.01);
    let middle = measure(base).value;
    let row = ROW + screen.name_height();
    let bottom = 6 + row * swings.len() as i32;
    let left = screen.pick(290, 4);
    // There is room at each end of the scale for a setting's name.
    let label = screen.pick(100, 66);
    let x = |value: f64| {
        let length = screen.width() - left - 2 * label;
        (left + label + ((value - low) / span * f64::from(length)).round() as i32)
            .clamp(left, screen.width() - 4)
    };
    if let Some([from, to]) =
        band.map(|band| [band.low, band.high].map(|edge| x(100.0 * edge))).filter(|[from, to]| to - from > 2)
    {
        canvas.draw(&Rectangle::new([(from, 0), (to, bottom)], BALANCED.mix(0.1).filled()))?;
        canvas.draw_text(
            "balanced",
            &font(14, BALANCED, HPos::Center),
            (((from + to) / 2).clamp(32, screen.width() - 32), bottom + 30),
        )?;
    }
    let step = tick(span / 2.0);
    for value in ((low / step).ceil() as i32..=(high / step).floor() as i32).map(|at| f64::from(at) * step) {
        canvas.draw(&PathElement::new([(x(value), 0), (x(value), bottom + 4)], GRID))?;
        canvas.draw_text(
            &((value * 1e4).round() / 1e4).to_string(),
            &font(15, QUIET, HPos::Center),
            (x(value), bottom + 14),
        )?;
    }
    for (swing, y) in swings.iter().zip((6 + row - ROW / 2..).step_by(row as usize)) {
        screen.draw_name(canvas, &swing.path, y - ROW / 2, ROW)?;
        let thick = (ROW - 10) / swing.settings.len().max(2) as i32;
        for (setting, top) in swing
            .settings
            .iter()
            .zip((y - thick * swing.settings.len() as i32 / 2..).step_by(thick.max(1) as usize))
        {
            let found = measure(&setting.odds);
            let level = top + thick / 2;
            let rises = found.value > middle;
            let ink = colour(Some(if rises { Side::First } else { Side::Second }));
            canvas.draw(&Rectangle::new(
                [(x(middle), top + 1), (x(found.value), top + thick - 1)],
                ink.mix(0.75).filled(),
            ))?;
            canvas.draw(&PathElement::new([(x(found.low), level), (x(found.high), level)], INK))?;
            let (align, at) =
                if rises { (HPos::Left, x(found.high) + 5) } else { (HPos::Right, x(found.low) - 5) };
            canvas.draw_text(
                &shortened(&setting.value, screen.pick(15, 9)),
                &font(14, INK, align),
                (at, level),
            )?;
        }
    }
    canvas.draw(&PathElement::new([(x(middle), 0), (x(middle), bottom)], INK))
}

pub fn together(layout: &Layout, band: Band, Together { scores, score, .. }: &Together) -> Drawn<Chart> {
    const BINS: usize = 20;
    let mut shares = [0.0; BINS];
    scores.iter().for_each(|score| {
        shares[((score * BINS as f64) as usize).min(BINS - 1)] += 1.0 / scores.len() as f64
    });
    let top = 1.2 * shares.into_iter().fold(0.0, f64::max);
    let edge = |bin: usize| (100 * bin / BINS) as f64;
    let [low, high] = [score.low, score.high].map(whole_percent);
    let heading = format!("Share of the draws at each score; 95% lie from {low} to {high}");
    let draw = |canvas: &Canvas| {
        let canvas = canvas.margin(0, 0, 0, 16);
        let title = format!("{} score", layout.sides[Side::First].name);
        let mut plot =
            axes(&canvas, 0.0..100.0, 0.0..top, &title, &|score| format!("{score}%"), &percent_label)?;
        plot.draw_series([Rectangle::new(
            [(100.0 * band.low, 0.0), (100.0 * band.high, top)],
            BALANCED.mix(0.1).filled(),
        )])?;
        plot.draw_series([Text::new(
            "balanced",
            (50.0 * (band.low + band.high), 0.95 * top),
            font(15, BALANCED, HPos::Center),
        )])?;
        for (bin, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            let corners = [(edge(bin), 0.0), (edge(bin + 1), share)];
            plot.draw_series([
                Rectangle::new(corners, tint((bin as f64 + 0.5) / BINS as f64).filled()),
                Rectangle::new(corners, QUIET),
            ])?;
        }
        Ok(())
    };
    Chart::new(|screen| screen.draw(&[Section::new(&heading, screen.pick(288, 230), draw)]))
}
