//! Losses, objectives, any advance along a road, and the chance of winning, turn by turn.

use super::{Canvas, Drawn, HPos, INK, Plot, Screen, Section, axes, colour, font, percent_label, shortened};
use crate::digest::mean_steps;
use crate::why::TurnChances;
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
const KEY_WIDTH: i32 = 170;
const KEY_ROW: i32 = 20;

/// A line, with a point for each turn from the first that is played.
struct Series {
    name: String,
    colour: RGBColor,
    points: Vec<Interval>,
}

pub fn chart(screen: Screen, run: &Run) -> Drawn<String> {
    let layout = run.simulation.layout();
    let tally = &run.tally;
    let first = usize::from(layout.turns_before);
    let shown = first..turns_shown(run).max(first + 1);
    let losses = Side::BOTH.map(|side| {
        let lost = tally.losses_by_turn[side][shown.clone()]
            .iter()
            .map(|lost| mean_steps(run, lost, layout.steps(side)));
        Series { name: layout.sides[side].name.clone(), colour: colour(Some(side)), points: lost.collect() }
    });
    let held = layout.objectives.iter().zip(&tally.held).zip(PALETTE.into_iter().cycle());
    let held = held.map(|((objective, held), colour)| {
        let points = held[shown.clone()].iter().map(|&count| stats::wilson(count, tally.playouts));
        Series { name: objective.name.clone(), colour, points: points.collect() }
    });
    let mut sections =
        Vec::from_iter(layout.advance.as_ref().map(|road| advance(screen, layout, road, &tally.advance)));
    let steps = |steps: &f64| format!("{}", (steps * 10.0).round() / 10.0);
    sections.push(lines(screen, layout, "Mean steps lost so far".into(), losses.into(), steps));
    if !layout.objectives.is_empty() {
        let title = format!("Held by the {} side at the end of each turn", layout.sides[Side::First].name);
        sections.push(lines(screen, layout, title, held.collect(), percent_label));
    }
    screen.draw(&sections)
}

/// The first side's mean chance in the games that each side went on to win, and the share that are still open.
pub fn chances(screen: Screen, layout: &Layout, turns: &[TurnChances]) -> Drawn<String> {
    if turns.is_empty() {
        return screen.draw(&[Section::new("There are too few games or turns to follow", 0, |_| Ok(()))]);
    }
    let series = |name: String, colour, of: &dyn Fn(&TurnChances) -> Option<f64>| {
        let points =
            turns.iter().map(|turn| of(turn).map(|value| Interval { value, low: value, high: value }));
        Some(Series { name, colour, points: points.collect::<Option<_>>()? })
    };
    let wins = Side::BOTH.map(|side| {
        series(format!("In {} wins", layout.sides[side].name), colour(Some(side)), &|turn| {
            turn.by_winner[side]
        })
    });
    let open = series("Games still open".into(), colour(None), &|turn| Some(turn.open));
    let title = format!("The {} side's chance after each turn", layout.sides[Side::First].name);
    screen.draw(&[lines(
        screen,
        layout,
        title,
        wins.into_iter().chain([open]).flatten().collect(),
        percent_label,
    )])
}

/// All the turns, unless the last is only a cap: 99.9% of the losses then come in the first half, and the rest is cut.
fn turns_shown(run: &Run) -> usize {
    let [first, second] = &run.tally.losses_by_turn;
    let lost = |turn: usize| u128::from(first[turn].sum + second[turn].sum);
    let busy = (0..first.len()).position(|turn| lost(turn) * 1000 >= lost(first.len() - 1) * 999);
    busy.filter(|&busy| busy > 0 && first.len() > 50 && busy < first.len() / 2)
        .map_or(first.len(), |busy| busy + 2)
}

/// Axes for so many turns from the first that is played.
fn turn_axes<'a, 'b>(
    canvas: &'a Canvas<'b>,
    layout: &Layout,
    turns: usize,
    top: f64,
    y_label: &dyn Fn(&f64) -> String,
) -> Drawn<Plot<'a, 'b>> {
    let first = f64::from(layout.turns_before);
    axes(
        canvas,
        first - 0.3..first + turns as f64 - 0.7,
        0.0..top * 1.03,
        "Turn",
        &|turn| turn.to_string(),
        y_label,
    )
}

/// The median, with bands for half and for nine tenths of the playouts. Where it runs level, the advance stalls.
fn advance<'a>(
    screen: Screen,
    layout: &'a Layout,
    road: &'a Advance,
    reached: &'a [Histogram],
) -> Section<'a> {
    let subject = shortened(&road.subject.name, 30);
    let title = format!("Hexes gained by {subject}: the median, and 50% and 90% of playouts");
    Section::new(title, 308, move |canvas| {
        let (chart, key) = canvas.split_horizontally(screen.width() - screen.pick(KEY_WIDTH, 100));
        let first = usize::from(layout.turns_before);
        let ink = colour(Some(Side::First));
        let top = f64::from(road.length.max(1));
        let mut plot = turn_axes(&chart, layout, reached.len() - first, top, &|hexes| format!("{hexes}"))?;
        let along = |percent| {
            let turns = reached.iter().enumerate().skip(first);
            turns.map(move |(turn, all)| (turn as f64, f64::from(all.percentile(percent))))
        };
        for percent in [5, 25] {
            let band: Vec<_> = along(percent).chain(along(100 - percent).rev()).collect();
            plot.draw_series([Polygon::new(band, ink.mix(0.18))])?;
        }
        plot.draw_series([PathElement::new(along(50).collect::<Vec<_>>(), ink.stroke_width(2))])?;
        for (hexes, name) in &road.marks {
            let ends = [plot.x_range().start, plot.x_range().end].map(|turn| (turn, f64::from(*hexes)));
            plot.draw_series([PathElement::new(ends, INK.mix(0.5))])?;
            let y = plot.backend_coord(&ends[1]).1 - key.get_base_pixel().1;
            key.draw_text(&shortened(name, screen.pick(20, 13)), &font(16, INK, HPos::Left), (0, y))?;
        }
        Ok(())
    })
}

/// The key is beside them, or on a phone in two columns under them.
fn lines(
    screen: Screen,
    layout: &Layout,
    title: String,
    series: Vec<Series>,
    y_label: fn(&f64) -> String,
) -> Section<'_> {
    let count = series.len() as i32;
    let tall = screen.pick(258.max(28 + KEY_ROW * count), 220);
    let below = screen.pick(0, 12 + KEY_ROW * ((count + 1) / 2));
    Section::new(title, tall + below, move |canvas| {
        let wide = screen.width() - screen.pick(KEY_WIDTH, 0);
        let chart = canvas.margin(0, below, 0, screen.width() - wide);
        let top = series.iter().flat_map(|series| &series.points).map(|point| point.high).fold(1.0, f64::max);
        let shown = series.first().map_or(0, |series| series.points.len());
        let dot = if shown > screen.pick(25, 12) { 1 } else { 3 };
        let mut plot = turn_axes(&chart, layout, shown, top, &y_label)?;
        for (Series { name, colour, points }, at) in series.iter().zip(0..) {
            let along = |part: fn(&Interval) -> f64| {
                let first = f64::from(layout.turns_before);
                points.iter().enumerate().map(move |(turn, point)| (first + turn as f64, part(point)))
            };
            let band: Vec<_> = along(|point| point.low).chain(along(|point| point.high).rev()).collect();
            plot.draw_series([Polygon::new(band, colour.mix(0.18))])?;
            plot.draw_series([PathElement::new(
                along(|point| point.value).collect::<Vec<_>>(),
                colour.stroke_width(2),
            )])?;
            plot.draw_series(
                along(|point| point.value).map(|point| Circle::new(point, dot, colour.filled())),
            )?;
            let (x, y) = screen
                .pick((wide + 4, 20 + KEY_ROW * at), (4 + at % 2 * wide / 2, tall + 8 + KEY_ROW * (at / 2)));
            canvas.draw(&PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(3)))?;
            canvas.draw_text(&shortened(name, 19), &font(16, INK, HPos::Left), (x + 26, y))?;
        }
        Ok(())
    })
}
