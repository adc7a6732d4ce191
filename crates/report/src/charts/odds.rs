//! The odds over one varied value, as a curve with its band, or over two, as a heat map.

use super::{
    BALANCED, Canvas, Chart, Drawn, GRID, HPos, INK, QUIET, Section, bold, colour, font, percent_label,
    shortened, tint,
};
use crate::figures::percent;
use crate::plain::plain;
use plotters::prelude::*;
use sandtable_core::Layout;
use sandtable_core::stats::Interval;
use sandtable_study::Verdict;
use sandtable_study::sweep::tune::Target;
use sandtable_study::sweep::{Axis, Sweep};

/// The pixels of a letter in a label.
const LETTER: i32 = 8;
/// A setting that unfinished games leave undecided. Its score would tint it as even.
const UNFINISHED: RGBColor = RGBColor(0xb4, 0xb8, 0xbf);

/// The score of the target's side. With `is_tuning` the target is drawn, and else the balanced band.
pub fn odds(layout: &Layout, sweep: &Sweep, target: &Target, is_tuning: bool) -> Drawn<Chart> {
    let side = &layout.sides[target.side].name;
    Chart::new(|screen| {
        screen.draw(&[match &sweep.axes[..] {
            [across, up] => {
                let cell = (480 / up.values.len() as i32).clamp(6, 44);
                let height = screen.pick(118, 142) + cell * up.values.len() as i32;
                Section::new(format!("{side} score"), height, move |canvas| {
                    heat_map(canvas, layout, sweep, [across, up], cell)
                })
            }
            axes => Section::new(
                format!("{side} score, with its 95% interval"),
                screen.pick(388, 280),
                |canvas| curve(canvas, sweep, &axes[0], target, is_tuning),
            ),
        }])
    })
}

/// An axis's name, with as much of its end as fits across a canvas.
fn axis_name(canvas: &Canvas, axis: &Axis) -> String {
    let name = plain(&axis.path);
    let extra = name.chars().count().saturating_sub(canvas.dim_in_pixel().0 as usize / LETTER as usize - 2);
    (extra > 0).then_some('…').into_iter().chain(name.chars().skip(extra)).collect()
}

fn curve(canvas: &Canvas, sweep: &Sweep, axis: &Axis, target: &Target, is_tuning: bool) -> Drawn {
    let positions = axis.positions();
    let (width, height) = canvas.dim_in_pixel();
    let left = 56;
    let right = width as i32 - 24;
    let top = 10;
    let bottom = height as i32 - 56;
    let least = positions[0];
    let most = positions[positions.len() - 1];
    let x = |at: usize| {
        left + 24
            + (f64::from(right - left - 48)
                * if most > least { (positions[at] - least) / (most - least) } else { 0.5 })
                as i32
    };
    let y = |score: f64| bottom - (f64::from(bottom - top) * score).round() as i32;
    for share in (0..=5).map(|fifth| f64::from(fifth) / 5.0) {
        canvas.draw(&PathElement::new([(left, y(share)), (right, y(share))], GRID))?;
        canvas.draw_text(&percent_label(&share), &font(16, QUIET, HPos::Right), (left - 8, y(share)))?;
    }
    let band = sweep.points[0].summary.band;
    let label = if is_tuning { "target" } else { "balanced" };
    let [low, high] = if is_tuning { [target.score; 2] } else { [band.low, band.high] };
    canvas.draw(&Rectangle::new(
        [(left, y(high) - 1), (right, y(low) + 1)],
        BALANCED.mix(if is_tuning { 1.0 } else { 0.12 }).filled(),
    ))?;
    canvas.draw_text(label, &font(16, BALANCED, HPos::Left), (left + 4, y(high) - 10))?;
    let along = |part: fn(Interval) -> f64| {
        sweep.points.iter().map(move |point| (x(point.at[0]), y(part(target.score_in(&point.summary)))))
    };
    let ink = colour(Some(target.side));
    canvas.draw(&Polygon::new(
        along(|score| score.low).chain(along(|score| score.high).rev()).collect::<Vec<_>>(),
        ink.mix(0.22),
    ))?;
    canvas.draw(&PathElement::new(along(|score| score.value).collect::<Vec<_>>(), ink.stroke_width(2)))?;
    let mut taken = i32::MIN;
    for (point, centre) in sweep.points.iter().zip(along(|score| score.value)) {
        canvas.draw(&Circle::new(centre, if sweep.points.len() > 60 { 1 } else { 3 }, ink.filled()))?;
        let label = shortened(&point.values[0], 16);
        let half = LETTER * label.chars().count() as i32 / 2 + 3;
        if centre.0 - half > taken {
            canvas.draw_text(
                &label,
                &font(16, QUIET, HPos::Center),
                (centre.0.min(width as i32 - half), bottom + 14),
            )?;
            taken = centre.0 + half;
        }
    }
    canvas.draw_text(&axis_name(canvas, axis), &font(16, INK, HPos::Center), (width as i32 / 2, bottom + 40))
}

/// `tall` is the height of a cell.
fn heat_map(canvas: &Canvas, layout: &Layout, sweep: &Sweep, [across, up]: [&Axis; 2], tall: i32) -> Drawn {
    let widest = |axis: &Axis| {
        axis.values.iter().map(|value| value.chars().count().min(16)).max().unwrap_or(1) as i32 * LETTER + 12
    };
    let left = widest(up).max(40);
    let top = 26;
    let width = canvas.dim_in_pixel().0 as i32;
    let wide = (f64::from(width - left - 10) / across.values.len() as f64).min(130.0);
    let x = |at: usize| left + (at as f64 * wide) as i32;
    let bottom = top + tall * up.values.len() as i32;
    let corners = |at: &[usize]| {
        [(x(at[0]), bottom - tall * (at[1] as i32 + 1)), (x(at[0] + 1), bottom - tall * at[1] as i32)]
    };
    for point in &sweep.points {
        let [(west, north), (east, south)] = corners(&point.at);
        let score = point.summary.score.value;
        let is_open = point.finding == Verdict::Unfinished;
        let fill = if is_open { UNFINISHED } else { tint(score) };
        canvas.draw(&Rectangle::new([(west, north), (east, south)], fill.filled()))?;
        if wide >= 46.0 && tall >= 16 {
            canvas.draw_text(
                &if is_open { "?".to_owned() } else { percent(point.summary.score.interval())[0].clone() },
                &font(16, INK, HPos::Center),
                ((west + east) / 2, (north + south) / 2),
            )?;
        }
    }
    for point in sweep.points.iter().filter(|point| point.finding == Verdict::Balanced) {
        canvas.draw(&Rectangle::new(corners(&point.at), BALANCED.stroke_width(2)))?;
    }
    let every = (f64::from(widest(across)) / wide).ceil().max(1.0) as usize;
    for (at, value) in across.values.iter().enumerate().step_by(every) {
        canvas.draw_text(
            &shortened(value, 16),
            &font(16, QUIET, HPos::Center),
            ((x(at) + x(at + 1)) / 2, bottom + 14),
        )?;
    }
    for (at, value) in (0..).zip(&up.values).step_by(16usize.div_ceil(tall as usize)) {
        canvas.draw_text(
            &shortened(value, 16),
            &font(16, QUIET, HPos::Right),
            (left - 8, bottom - tall * at - tall / 2),
        )?;
    }
    canvas.draw_text(&axis_name(canvas, up), &bold(16, INK, HPos::Left), (4, 10))?;
    canvas.draw_text(
        &axis_name(canvas, across),
        &bold(16, INK, HPos::Center),
        ((left + x(across.values.len())).max(width.min(400)) / 2, bottom + 38),
    )?;
    let [first, second] =
        layout.sides.each_ref().map(|side| format!("Favours {}", shortened(&side.name, 22)));
    let mut key = vec![
        (tint(0.95).filled(), first),
        (tint(0.05).filled(), second),
        (BALANCED.stroke_width(2), "Balanced".to_owned()),
    ];
    if sweep.points.iter().any(|point| point.finding == Verdict::Unfinished) {
        key.push((UNFINISHED.filled(), "Unfinished".to_owned()));
    }
    let mut west = 4;
    let mut y = bottom + 70;
    for (style, name) in key {
        let length = 44 + LETTER * name.chars().count() as i32;
        if west + length > width {
            west = 4;
            y += 22;
        }
        canvas.draw(&Rectangle::new([(west, y - 8), (west + 24, y + 8)], style))?;
        canvas.draw_text(&name, &font(16, INK, HPos::Left), (west + 32, y))?;
        west += length;
    }
    Ok(())
}
