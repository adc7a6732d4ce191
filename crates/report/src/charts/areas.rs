//! What is written on a map of named areas: their features, or how often each ends in the first side's hands.

use super::frame::{Frame, HEAT, KEY_LETTERS, Key, PAPER, blend};
use super::{Canvas, Drawn, HPos, INK, Screen, bold, colour, font, shortened};
use crate::figures::percent;
use plotters::prelude::*;
use sandtable_core::Side;
use sandtable_core::scene::{Scene, Site};
use sandtable_core::stats;
use sandtable_study::Run;

const LINE: i32 = 22;
/// The letters on a line of a name.
const ROOM: usize = 11;

/// A name on two lines at most, broken at a space or hyphen.
fn lines(name: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in name.split_inclusive([' ', '-']) {
        if lines.len() < 2
            && !lines[0].is_empty()
            && (lines[0].clone() + word.trim_end()).chars().count() > ROOM
        {
            lines.push(String::new());
        }
        lines.last_mut().into_iter().for_each(|line| line.push_str(word));
    }
    lines.iter().map(|line| shortened(line.trim_end(), ROOM + 3)).collect()
}

/// On a phone each area has only a number, and the key has its name and any note that fits.
pub fn numbered(frame: &Frame, scene: &Scene, notes: &dyn Fn(&Site) -> Vec<String>) -> Vec<(Key, String)> {
    let entry = |site: &Site| {
        let note: String =
            notes(site).iter().take(1).map(|note| format!(", {}", shortened(note, 9))).collect();
        let name = shortened(site.name.as_deref().unwrap_or_default(), KEY_LETTERS - note.chars().count());
        (Key::Number(site.index + 1), name + &note)
    };
    frame.screen.pick(Vec::new(), scene.sites.iter().map(entry).collect())
}

/// Writes an area's name over `notes` on a pale card, in bold for an objective. Gives its top right corner.
fn card(canvas: &Canvas, frame: &Frame, scene: &Scene, site: &Site, notes: &[String]) -> Drawn<(i32, i32)> {
    let name = frame
        .screen
        .pick(lines(site.name.as_deref().unwrap_or_default()), vec![(site.index + 1).to_string()]);
    let notes = frame.screen.pick(notes, &[]);
    let (x, y) = frame.at(site.centre);
    let is_objective = scene.objectives.iter().flatten().any(|&point| point == site.centre);
    let widest = name.iter().chain(notes).map(|line| line.chars().count()).max().unwrap_or(0) as i32;
    let wide = widest * if is_objective { 13 } else { 11 } / 2 + 6;
    let tall = (name.len() + notes.len()) as i32 * LINE / 2 + 3;
    let corners = [(x - wide, y - tall), (x + wide, y + tall)];
    canvas.draw(&Rectangle::new(corners, WHITE.mix(0.86).filled()))?;
    if is_objective {
        canvas.draw(&Rectangle::new(corners, INK.stroke_width(3)))?;
    }
    for (at, line) in (0..).zip(name.iter().chain(notes)) {
        let style = if is_objective && at < name.len() as i32 { bold } else { font };
        canvas.draw_text(
            line,
            &style(frame.screen.pick(25, 28), INK, HPos::Center),
            (x, y - tall + 3 + LINE / 2 + at * LINE),
        )?;
    }
    Ok((x + wide, y - tall))
}

/// Each area's name and marks, with a dot where a side sets up.
pub fn describe(canvas: &Canvas, frame: &Frame, scene: &Scene) -> Drawn {
    for site in &scene.sites {
        let corner = card(canvas, frame, scene, site, &site.marks)?;
        for &(_, side) in scene.counters.iter().filter(|(point, _)| *point == site.centre) {
            canvas.draw(&Circle::new(corner, frame.screen.pick(12, 7), colour(Some(side)).filled()))?;
        }
    }
    Ok(())
}

pub fn control_map(screen: Screen, run: &Run, scene: &Scene) -> Drawn<String> {
    let layout = run.simulation.layout();
    let tally = &run.tally;
    let playouts = tally.playouts.max(1) as f64;
    let share = |side: Side, site: &Site| tally.control[side][site.index] as f64 / playouts;
    let lost =
        |site: &Site| (tally.casualties[0][site.index] + tally.casualties[1][site.index]) as f64 / playouts;
    let tint = |lead: f64| {
        blend(PAPER, colour(Some(if lead > 0.0 { Side::First } else { Side::Second })), 0.62 * lead.abs())
    };
    let worst = scene.sites.iter().map(lost).fold(1e-9, f64::max);
    let radius = |steps: f64| (screen.pick(16.0, 10.0) * (steps / worst).sqrt()).round() as i32;
    let frame = Frame::around(screen, scene, std::iter::empty(), 0.0);
    let held = |site: &Site| {
        let [rate, _] = percent(stats::wilson(tally.control[Side::First][site.index], tally.playouts));
        vec![rate]
    };
    let cards = |canvas: &Canvas| {
        scene.sites.iter().try_for_each(|site| {
            let corner = card(canvas, &frame, scene, site, &held(site))?;
            canvas.draw(&Circle::new(corner, radius(lost(site)), HEAT.mix(0.85).filled()))
        })
    };
    let [first, second] = layout.sides.each_ref().map(|side| side.name.as_str());
    let mut key = vec![
        (Key::Fill(tint(1.0)), format!("Always {first}")),
        (Key::Fill(tint(-1.0)), format!("Always {second}")),
        (Key::Dot(HEAT.mix(0.85), radius(worst)), format!("Steps a game: {worst:.1}")),
    ];
    key.extend(numbered(&frame, scene, &held));
    let title = format!("How often each area ends in {first} hands, and where steps are lost");
    frame.draw(&title, &|site| tint(share(Side::First, site) - share(Side::Second, site)), &cards, &[], key)
}
