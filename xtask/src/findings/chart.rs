//! The chart of the six scenarios' scores.

use super::{Result, percent};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde_json::Value;

const GREY: RGBColor = RGBColor(0x5d, 0x64, 0x70);
const BLUE: RGBColor = RGBColor(0x2c, 0x64, 0xa3);

/// A dot for the fitted players, a bar for what they could still gain, and a line for the estimates.
pub fn balance(scenarios: &[Value]) -> Result<String> {
    let mut text = String::new();
    let bottom = 64 + 40 * scenarios.len() as i32;
    let x = |score: f64| 200 + (score * 580.0).round() as i32;
    let font =
        |size, align| TextStyle::from(("sans-serif", size).into_font()).pos(Pos::new(align, VPos::Center));
    {
        let canvas = SVGBackend::with_string(&mut text, (880, bottom as u32 + 32)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let title =
            "German score: the bar is the range for the players, and the line that over the estimates";
        canvas.draw_text(title, &font(19, HPos::Left), (4, 16))?;
        canvas.draw(&Rectangle::new([(x(0.4), 60), (x(0.6), bottom)], GREY.mix(0.15).filled()))?;
        canvas.draw_text("balanced", &font(16, HPos::Center), (x(0.5), 48))?;
        for tick in (0..=5).map(|fifths| f64::from(fifths) / 5.0) {
            canvas.draw(&PathElement::new([(x(tick), 60), (x(tick), bottom)], GREY.mix(0.25)))?;
            canvas.draw_text(
                &format!("{:.0}%", 100.0 * tick),
                &font(16, HPos::Center),
                (x(tick), bottom + 16),
            )?;
        }
        for (scenario, y) in scenarios.iter().zip((82..).step_by(40)) {
            let run = &scenario["trust"]["run"];
            let score = run["score"]["value"].as_f64().unwrap_or_default();
            let span = |range: &str| {
                ["low", "high"].map(|end| (x(run["range"][range][end].as_f64().unwrap_or(score)), y))
            };
            canvas.draw_text(
                scenario["id"].as_str().unwrap_or_default(),
                &font(18, HPos::Right),
                (184, y),
            )?;
            canvas.draw(&PathElement::new(span("estimates"), BLUE.mix(0.6).stroke_width(2)))?;
            canvas.draw(&PathElement::new(span("players"), BLUE.mix(0.45).stroke_width(12)))?;
            canvas.draw(&Circle::new((x(score), y), 6, BLUE.filled()))?;
            canvas.draw_text(&format!("{}%", percent(score)), &font(18, HPos::Right), (866, y))?;
        }
        canvas.present()?;
    }
    Ok(text)
}
