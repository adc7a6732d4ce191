//! The map that a designer checks his files against: every hex with its number, and the zones and set-up by name.

use super::frame::{Frame, Key};
use super::map::{no_map, terrain};
use super::underlay::Underlay;
use super::{Canvas, Drawn, HPos, INK, QUIET, Screen, bold, colour, font, shortened};
use plotters::prelude::*;
use sandtable_core::scene::{MapKind, Region, Scene, Site};
use sandtable_core::{Layout, Side};
use sandtable_input::InputError;
use std::collections::HashMap;

/// The pixels of a hex that has room for its number.
const HEX: f64 = 72.0;
const ZONE: RGBColor = RGBColor(0x1b, 0x7f, 0x5c);

/// With an `underlay`, the terrain is faint, so that the scan shows through it.
pub fn reference_map(
    layout: &Layout,
    scene: &Scene,
    underlay: Option<&Underlay>,
) -> Result<String, InputError> {
    let failed = |error: DrawingAreaErrorKind<std::io::Error>| InputError::new(error);
    if scene.sites.is_empty() {
        return no_map(Screen::Wide).map_err(failed);
    }
    let mut frame = Frame::around(Screen::Wide, scene, scene.sites.iter().map(|site| site.centre), 0.0)
        .at_least(if scene.kind() == MapKind::Grid { HEX } else { 0.0 });
    frame.opacity = if underlay.is_some() { 0.3 } else { 1.0 };
    let starts =
        Side::BOTH.into_iter().filter(|&side| scene.regions.iter().any(|region| region.side == Some(side)));
    let key = starts
        .map(|side| {
            (Key::Dot(colour(Some(side)).mix(0.3), 12), format!("{} may start", layout.sides[side].name))
        })
        .collect();
    let svg = terrain(layout, &frame, &|canvas| annotate(canvas, &frame, scene), key).map_err(failed)?;
    underlay.map_or(Ok(svg.clone()), |underlay| underlay.beneath(&svg, &frame, scene))
}

fn annotate(canvas: &Canvas, frame: &Frame, scene: &Scene) -> Drawn {
    let sites: HashMap<usize, &Site> = scene.sites.iter().map(|site| (site.index, site)).collect();
    let of = |region: &'_ Region| {
        region.sites.iter().filter_map(|index| sites.get(index).copied()).collect::<Vec<_>>()
    };
    for side in Side::BOTH {
        let mut own: Vec<&Site> =
            scene.regions.iter().filter(|region| region.side == Some(side)).flat_map(of).collect();
        own.sort_by_key(|site| site.index);
        own.dedup_by_key(|site| site.index);
        own.iter().try_for_each(|site| {
            canvas.draw(&Circle::new(
                frame.at(site.centre),
                frame.pixels(0.2),
                colour(Some(side)).mix(0.3).filled(),
            ))
        })?;
    }
    let size = frame.pixels(0.25);
    let lowest = scene.sites.iter().map(|site| site.height).min();
    let outlined = if scene.kind() == MapKind::Table { &[][..] } else { &scene.sites };
    for site in outlined {
        canvas.draw(&PathElement::new(
            site.outline
                .iter()
                .chain(site.outline.first())
                .map(|&corner| frame.at(corner))
                .collect::<Vec<_>>(),
            INK.mix(0.3),
        ))?;
        let (x, y) = frame.at(site.centre);
        canvas.draw_text(&site.number, &font(size, INK, HPos::Center), (x, y - frame.pixels(0.33)))?;
        if Some(site.height) != lowest {
            canvas.draw_text(
                &format!("{} m", site.height),
                &font(size * 4 / 5, QUIET, HPos::Center),
                (x, y + frame.pixels(0.32)),
            )?;
        }
    }
    // Each name goes on the hex nearest its region's middle that is clear of the objectives and of other names.
    let mut taken: Vec<((i32, i32), i32)> = scene
        .objectives
        .iter()
        .flatten()
        .flat_map(|&(x, y)| [0.0, 0.7].map(|up| (frame.at((x, y + up)), frame.pixels(1.0))))
        .collect();
    for (region, own) in
        scene.regions.iter().map(|region| (region, of(region))).filter(|(_, own)| !own.is_empty())
    {
        let name = shortened(&region.name, 40);
        let count = own.len() as i64;
        let mut spots: Vec<(i32, i32)> = own.iter().map(|site| frame.at(site.centre)).collect();
        let half = 6 * name.chars().count() as i32 + 8;
        let middle =
            spots.iter().fold((0, 0), |sum, spot| (sum.0 + i64::from(spot.0), sum.1 + i64::from(spot.1)));
        spots.sort_by_key(|&(x, y)| {
            (i64::from(x) - middle.0 / count).pow(2) + (i64::from(y) - middle.1 / count).pow(2)
        });
        let first = spots[0];
        let edge = canvas.dim_in_pixel().0 as i32;
        let below = (1..6).map(|step| (first.0, first.1 + frame.pixels(0.5) * step));
        let mut spots = spots.into_iter().chain(below).map(|(x, y)| (x.clamp(half, edge - half), y));
        let is_clear = |&(x, y): &(i32, i32)| {
            taken.iter().all(|&((other_x, other_y), wide)| {
                (x - other_x).abs() > half + wide || (y - other_y).abs() > frame.pixels(0.45)
            })
        };
        let (x, y) = spots.find(is_clear).unwrap_or(first);
        canvas.draw(&Rectangle::new([(x - half, y - 13), (x + half, y + 13)], WHITE.mix(0.88).filled()))?;
        canvas.draw_text(
            &name,
            &bold(23, region.side.map_or(ZONE, |side| colour(Some(side))), HPos::Center),
            (x, y),
        )?;
        taken.push(((x, y), half));
    }
    Ok(())
}
