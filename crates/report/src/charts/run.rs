//! The charts of a run.

use super::bars::{self, Bar, Panel};
use super::{Chart, Drawn, colour, distributions, map, timeline};
use crate::digest;
use crate::figures::{number, percent};
use crate::why::{Why, correlation_figures};
use sandtable_core::{Moments, Side};
use sandtable_study::Run;

/// The charts, in the order of [`draw`].
pub const NAMES: [&str; 11] = [
    "outcomes",
    "vp",
    "vp_sources",
    "losses",
    "causes",
    "objectives",
    "timeline",
    "chances",
    "factors",
    "map",
    "terrain",
];

pub fn draw(run: &Run, why: &Why) -> [Drawn<Chart>; 11] {
    let layout = run.simulation.layout();
    let scene = &run.simulation.description().scene;
    [
        bars::chart(&[outcomes(run)], Some(1.0)),
        Chart::new(|screen| distributions::vp(screen, run)),
        bars::chart(&[vp_sources(run)], None),
        Chart::new(|screen| distributions::losses(screen, run)),
        bars::chart(&causes(run), None),
        bars::chart(&[objectives(run)], Some(1.0)),
        Chart::new(|screen| timeline::chart(screen, run)),
        Chart::new(|screen| timeline::chances(screen, layout, &why.turns)),
        bars::chart(&[factors(run, why)], None),
        Chart::new(|screen| map::battle_map(screen, run, scene)),
        Chart::new(|screen| map::terrain_map(screen, layout, scene)),
    ]
}

/// That of the side which a figure of the first side's is good for.
fn colour_of_sign(value: f64) -> plotters::style::RGBColor {
    colour(Some(if value < 0.0 { Side::Second } else { Side::First }))
}

fn outcomes(run: &Run) -> Panel {
    let bars = digest::outcomes(run).into_iter();
    let bars = bars.map(|(name, winner, rate)| Bar::new(name, rate.interval(), percent, colour(winner)));
    Panel { title: "How games end, with 95% intervals".into(), bars: bars.collect() }
}

fn vp_sources(run: &Run) -> Panel {
    let bars = digest::vp_sources(run).into_iter();
    let bars = bars.map(|(name, vp)| Bar::new(name, vp.interval(), number, colour_of_sign(vp.mean)));
    Panel {
        title: format!("{}: the mean from each source", run.simulation.layout().vp_name()),
        bars: bars.collect(),
    }
}

fn objectives(run: &Run) -> Panel {
    let layout = run.simulation.layout();
    let held = layout.objectives.iter().zip(run.summary.objectives.values());
    let bars = held.map(|(objective, rate)| {
        Bar::new(objective.name.clone(), rate.interval(), percent, colour(Some(Side::First)))
    });
    let title = match layout.objectives[..] {
        [] => "This scenario has no objectives".to_owned(),
        _ => format!("Held by the {} side at the end, with 95% intervals", layout.sides[Side::First].name),
    };
    Panel { title, bars: bars.collect() }
}

fn causes(run: &Run) -> Vec<Panel> {
    let by_cause = |side: Side, lost: &[Moments], how: &str| Panel {
        title: format!("{} steps lost in a playout, {how}", run.simulation.layout().sides[side].name),
        bars: digest::causes(run, side, lost)
            .into_iter()
            .map(|(cause, lost)| Bar::new(cause, lost, number, colour(Some(side))))
            .collect(),
    };
    let mut panels = Vec::new();
    for side in Side::BOTH {
        panels.push(by_cause(side, &run.tally.losses_by_cause[side], "by cause"));
        let traced = run.tally.traced_by_cause.get(side as usize);
        panels.extend(traced.map(|lost| by_cause(side, lost, "with routs and prisoners under their cause")));
    }
    panels
}

fn factors(run: &Run, why: &Why) -> Panel {
    let bars = why.chief_factors().iter().map(|factor| {
        Bar::new(
            factor.name.clone(),
            factor.correlation,
            correlation_figures,
            colour_of_sign(factor.correlation.value),
        )
    });
    let title = match why.chief_factors() {
        [] => "Too few games went each way to compare them".to_owned(),
        _ => {
            format!("Correlation with a win for the {} side", run.simulation.layout().sides[Side::First].name)
        }
    };
    Panel { title, bars: bars.collect() }
}
