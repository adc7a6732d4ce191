//! Maps of a [`Scene`]: its terrain, and a run's control and casualties.

use super::frame::{Frame, HEAT, KEY_ROW, Key, PAPER, blend, paint};
use super::{Canvas, Drawn, INK, Screen, Section, areas, colour, shortened};
use crate::figures::{heading, percent};
use plotters::prelude::*;
use sandtable_core::scene::{MapKind, Scene, Site};
use sandtable_core::{Layout, Side};
use sandtable_study::Run;

pub(super) fn no_map(screen: Screen) -> Drawn<String> {
    screen.draw(&[Section::new("This scenario has no map", 0, |_| Ok(()))])
}

/// Terrain, heights, objectives and the printed set-up.
pub fn terrain_map(screen: Screen, layout: &Layout, scene: &Scene) -> Drawn<String> {
    if scene.sites.is_empty() {
        return no_map(screen);
    }
    terrain(
        layout,
        &Frame::around(screen, scene, scene.sites.iter().map(|site| site.centre), 0.0),
        &|_| Ok(()),
        Vec::new(),
    )
}

/// As [`terrain_map`], with `more` drawn on it and in its key.
pub(super) fn terrain(
    layout: &Layout,
    frame: &Frame,
    more: &dyn Fn(&Canvas) -> Drawn,
    more_key: Vec<(Key, String)>,
) -> Drawn<String> {
    let scene = frame.scene;
    let heights = || scene.sites.iter().map(|site| site.height);
    let lowest = heights().min().unwrap_or(0);
    let highest = heights().max().unwrap_or(0);
    let fill = |site: &Site| {
        blend(
            paint(scene, site.ground),
            INK,
            0.22 * f64::from(highest - site.height) / f64::from((highest - lowest).max(40)),
        )
    };
    let used =
        || scene.sites.iter().map(|site| site.ground).chain(scene.patches.iter().map(|patch| patch.ground));
    let present = (0..scene.grounds.len()).filter(|&ground| used().any(|other| other == ground));
    let mut key: Vec<_> = present
        .map(|ground| (Key::Fill(paint(scene, ground)), heading(&scene.grounds[ground].name)))
        .collect();
    let set_up =
        Side::BOTH.into_iter().filter(|&side| scene.counters.iter().any(|&(_, owner)| owner == side));
    key.extend(set_up.map(|side| {
        (Key::Dot(colour(Some(side)).mix(1.0), 12), format!("{} set-up", layout.sides[side].name))
    }));
    if scene.kind() == MapKind::Areas {
        key.extend(areas::numbered(frame, scene, &|site| site.marks.clone()));
        return frame.draw(
            "Terrain and set-up",
            &fill,
            &|canvas| areas::describe(canvas, frame, scene),
            &[],
            key,
        );
    }
    key.extend(more_key.into_iter().chain([(Key::Objective, "Objective".into())]));
    let counters = |canvas: &Canvas| {
        scene.counters.iter().try_for_each(|&(point, side)| {
            canvas.draw(&Circle::new(frame.at(point), frame.pixels(0.2), colour(Some(side)).filled()))
        })?;
        more(canvas)
    };
    let names: Vec<String> = layout.objectives.iter().map(|objective| objective.name.clone()).collect();
    let title = match &scene.tape {
        Some((_, unit)) => format!("Terrain, in {unit}"),
        None if lowest == highest => "Terrain".to_owned(),
        None => format!("Terrain, {lowest} to {highest} m"),
    };
    frame.draw(&title, &fill, &counters, &names, key)
}

/// Who was last in each site and where steps were lost, on the part of the map that saw fighting.
pub fn battle_map(screen: Screen, run: &Run, scene: &Scene) -> Drawn<String> {
    if scene.sites.is_empty() {
        return no_map(screen);
    } else if scene.kind() == MapKind::Areas {
        return areas::control_map(screen, run, scene);
    }
    let layout = run.simulation.layout();
    let tally = &run.tally;
    let playouts = tally.playouts.max(1) as f64;
    let lost =
        |site: &Site| (tally.casualties[0][site.index] + tally.casualties[1][site.index]) as f64 / playouts;
    let worst = scene.sites.iter().map(lost).fold(1e-9, f64::max);
    let fought_over = scene.sites.iter().filter(|site| lost(site) > worst / 50.0).map(|site| site.centre);
    let margin = if scene.kind() == MapKind::Table { f64::INFINITY } else { 4.0 };
    let shown = fought_over.chain(scene.objectives.iter().flatten().copied());
    let mut frame = Frame::around(screen, scene, shown, margin);
    frame.patches = 0.4;
    let fill = |site: &Site| {
        let [first, second] = Side::BOTH.map(|side| tally.control[side][site.index] as f64 / playouts);
        blend(
            PAPER,
            colour(Some(if first > second { Side::First } else { Side::Second })),
            0.62 * (first - second).abs(),
        )
    };
    let radius = |steps: f64| frame.pixels(0.42 * (steps / worst).sqrt());
    let heat = |canvas: &Canvas| {
        frame.sites().filter(|site| lost(site) > worst / 100.0).try_for_each(|site| {
            canvas.draw(&Circle::new(frame.at(site.centre), radius(lost(site)), HEAT.mix(0.85).filled()))?;
            canvas.draw(&Circle::new(frame.at(site.centre), radius(lost(site)), WHITE.mix(0.8)))
        })
    };
    let mut key: Vec<_> = Side::BOTH
        .map(|side| {
            (Key::Fill(blend(PAPER, colour(Some(side)), 0.62)), format!("Always {}", layout.sides[side].name))
        })
        .into();
    // The key's circle is the biggest round figure that fits in its row.
    let figures = [5.0, 2.0, 1.0, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01];
    let sample = figures.into_iter().find(|&steps| radius(steps) <= KEY_ROW / 2).unwrap_or(worst);
    key.push((Key::Dot(HEAT.mix(0.85), radius(sample)), format!("Steps a game: {sample}")));
    key.push((Key::Objective, format!("Objective, % {}", layout.sides[Side::First].name)));
    let held = layout.objectives.iter().zip(run.summary.objectives.values());
    let tags: Vec<String> = held
        .map(|(objective, rate)| {
            format!("{} {}", shortened(&objective.name, 18), percent(rate.interval())[0])
        })
        .collect();
    frame.draw("Control and casualties", &fill, &heat, &tags, key)
}
