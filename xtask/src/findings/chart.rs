//! The chart of the six scenarios' scores.

use super::{Result, percent};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde_json::Value;

const GREY: RGBColor = RGBColor(0x5d, 0x64, 0x70);
const BLUE: RGBColor = RGBColor(0x2c, 0x64, 0xa3);

/// A dot for `best` on both sides, and a line across all the competent policies of either.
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
            "German score: the dot is best against best, and the line spans the other competent policies";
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
            let best = scenario["main"]["base"]["score"]["value"].as_f64().unwrap_or_default();
            let arms = scenario["rest"]["arms"].as_array().into_iter().flatten();
            let others =
                arms.filter(|arm| arm["name"].as_str().is_some_and(|name| name.starts_with("policy:")));
            let scores: Vec<f64> =
                others.filter_map(|arm| arm["summary"]["score"]["value"].as_f64()).collect();
            let least = scores.iter().copied().fold(best, f64::min);
            let most = scores.iter().copied().fold(best, f64::max);
            canvas.draw_text(
                scenario["id"].as_str().unwrap_or_default(),
                &font(18, HPos::Right),
                (184, y),
            )?;
            canvas.draw(&PathElement::new([(x(least), y), (x(most), y)], BLUE.mix(0.45).stroke_width(4)))?;
            canvas.draw(&Circle::new((x(best), y), 6, BLUE.filled()))?;
            canvas.draw_text(&format!("{}%", percent(best)), &font(18, HPos::Right), (866, y))?;
        }
        canvas.present()?;
    }
    Ok(text)
}
