//! The charts, as SVG, and the look that they share.

mod areas;
mod bars;
mod bins;
pub mod compare;
mod distributions;
mod frame;
mod map;
mod matrix;
mod odds;
mod reference;
pub mod run;
mod screen;
pub mod spans;
mod timeline;
mod tornado;
mod underlay;

pub use bars::scores;
pub use matrix::matrix;
pub use odds::odds;
pub use reference::reference_map;
pub use screen::Chart;
pub use tornado::{together, tornado};
pub use underlay::{Pin, Underlay};

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use sandtable_core::Side;
use screen::{Screen, Section};

/// Its path in a folder.
pub fn file_name(name: &str) -> String {
    format!("charts/{name}.svg")
}

const INK: RGBColor = RGBColor(0x23, 0x26, 0x2b);
const QUIET: RGBColor = RGBColor(0x5d, 0x64, 0x70);
const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xea);
const BALANCED: RGBColor = RGBColor(0x1b, 0x7f, 0x5c);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Blue and orange, which readers with any common colour blindness tell apart. Grey is a draw.
fn colour(side: Option<Side>) -> RGBColor {
    side.map_or(RGBColor(0x6b, 0x72, 0x7d), |side| {
        [RGBColor(0x2c, 0x64, 0xa3), RGBColor(0xc8, 0x5a, 0x14)][side]
    })
}

/// The colour of the side that a score favours, the deeper the more.
fn tint(score: f64) -> RGBColor {
    frame::blend(frame::PAPER, colour(Some(Side::BOTH[usize::from(score < 0.5)])), 1.5 * (score - 0.5).abs())
}

pub fn css_colour(side: Option<Side>) -> String {
    let RGBColor(red, green, blue) = colour(side);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn svg(size: (u32, u32), draw: impl FnOnce(&Canvas) -> Drawn) -> Drawn<String> {
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        draw(&canvas)?;
        canvas.present()?;
    }
    Ok(text)
}

/// Text that is centred on its y. plotters' sizes are about a quarter over the SVG's.
fn font(size: i32, colour: RGBColor, align: HPos) -> TextStyle<'static> {
    TextStyle { color: colour.to_backend_color(), ..("sans-serif", size).into_font().into() }
        .pos(Pos::new(align, VPos::Center))
}

fn bold(size: i32, colour: RGBColor, align: HPos) -> TextStyle<'static> {
    TextStyle { font: ("sans-serif", size, FontStyle::Bold).into_font(), ..font(size, colour, align) }
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// A fraction as an axis label.
fn percent_label(fraction: &f64) -> String {
    format!("{}%", (fraction * 1000.0).round() / 10.0)
}

type Plot<'a, 'b> = ChartContext<
    'a,
    SVGBackend<'b>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

/// Axes with whole numbers along the bottom, which `x_label` names.
fn axes<'a, 'b>(
    canvas: &'a Canvas<'b>,
    x: std::ops::Range<f64>,
    y: std::ops::Range<f64>,
    x_title: &str,
    x_label: &dyn Fn(i32) -> String,
    y_label: &dyn Fn(&f64) -> String,
) -> Drawn<Plot<'a, 'b>> {
    let labels = ((x.end - x.start) as usize + 1).min(canvas.dim_in_pixel().0 as usize / 56);
    let mut plot = ChartBuilder::on(canvas)
        .margin(8)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d(x, y)?;
    plot.configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GRID)
        .label_style(font(16, QUIET, HPos::Center))
        .x_labels(labels.max(2))
        .y_labels(6)
        .x_label_formatter(&|x| {
            if (x - x.round()).abs() < 1e-6 { x_label(x.round() as i32) } else { String::new() }
        })
        .y_label_formatter(y_label)
        .x_desc(x_title)
        .draw()?;
    Ok(plot)
}
