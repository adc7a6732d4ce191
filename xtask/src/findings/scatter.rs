//! The chart of our odds against the recorded ones.

use super::Result;
use plotters::prelude::*;
use sandtable_core::stats::Interval;

const BLUE: RGBColor = RGBColor(0x2c, 0x64, 0xa3);

/// A panel for each policy. Each battle is a dot, crossed by both 95% intervals.
pub fn panels(recorded: &[Interval], policies: [&(&str, Vec<Interval>); 4]) -> Result<String> {
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, (880, 880)).into_drawing_area();
        canvas.fill(&WHITE)?;
        for (panel, (name, scores)) in canvas.split_evenly((2, 2)).iter().zip(policies) {
            let mut chart = ChartBuilder::on(panel)
                .caption(name, ("sans-serif", 26))
                .margin(16)
                .set_left_and_bottom_label_area_size(60)
                .build_cartesian_2d(0.0..1.0, 0.0..1.0)?;
            let percent = |share: &f64| format!("{:.0}", 100.0 * share);
            chart
                .configure_mesh()
                .max_light_lines(0)
                .bold_line_style(BLACK.mix(0.08))
                .x_labels(6)
                .y_labels(6)
                .x_label_formatter(&percent)
                .y_label_formatter(&percent)
                .x_desc("Our score for the top side, %")
                .y_desc("Its recorded wins, %")
                .label_style(("sans-serif", 20))
                .draw()?;
            chart.draw_series([PathElement::new([(0.0, 0.0), (1.0, 1.0)], BLACK.mix(0.4))])?;
            for (ours, theirs) in scores.iter().zip(recorded) {
                let across = [(ours.low, theirs.value), (ours.high, theirs.value)];
                let up = [(ours.value, theirs.low), (ours.value, theirs.high)];
                chart.draw_series(
                    [across, up].map(|ends| PathElement::new(ends, BLUE.mix(0.55).stroke_width(2))),
                )?;
                chart.draw_series([Circle::new((ours.value, theirs.value), 5, BLUE.filled())])?;
            }
        }
        canvas.present()?;
    }
    Ok(text)
}
