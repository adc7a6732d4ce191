//! A tournament as a heat map.

use super::screen::wrapped;
use super::{Canvas, Chart, Drawn, HPos, INK, QUIET, Screen, Section, bold, font, shortened, tint};
use crate::figures::percent;
use plotters::prelude::*;
use sandtable_core::Layout;
use sandtable_input::printable;
use sandtable_study::tournament::Tournament;

const TOP: i32 = 50;
const TALL: i32 = 54;
const KEY: &str = "Competent policies are in bold. A frame marks what is played when both sides choose well.";

/// A file is known by its own name.
fn label(policy: &str, most: i32) -> String {
    shortened(&printable(policy.rsplit(['/', '\\']).next().unwrap_or(policy)), most.max(2) as usize)
}

pub fn matrix(layout: &Layout, tournament: &Tournament) -> Drawn<Chart> {
    let title = format!("{} score, for each pair of policies", layout.sides[0].name);
    Chart::new(|screen| {
        let height = TOP + TALL * tournament.policies[0].len() as i32 + screen.pick(40, 72);
        screen.draw(&[Section::new(&title, height, |canvas| draw(canvas, screen, layout, tournament))])
    })
}

fn draw(canvas: &Canvas, screen: Screen, layout: &Layout, tournament: &Tournament) -> Drawn {
    let rows = &tournament.policies[0];
    let columns = &tournament.policies[1];
    let [first, second] = &layout.sides;
    let left = screen.pick(170, 82);
    let names_end = left - screen.pick(10, 4);
    let wide = ((screen.width() - left - 2) / columns.len() as i32).min(180);
    let standing =
        |side: usize, at: usize| tournament.ranking.as_ref().map(|ranking| &ranking.standings[side][at]);
    let size = screen.pick(16, 14);
    let style = |side, at, align| match standing(side, at).is_some_and(|standing| standing.competent) {
        true => bold(size, INK, align),
        false => font(size, QUIET, align),
    };
    let across = format!("{} plays", shortened(&second.name, 24));
    canvas.draw_text(&across, &font(16, INK, HPos::Center), (left + wide * columns.len() as i32 / 2, 12))?;
    let down = screen.pick(format!("{} plays", shortened(&first.name, 13)), shortened(&first.name, 10));
    canvas.draw_text(&down, &font(16, INK, HPos::Right), (names_end, TOP - 14))?;
    for (at, name) in columns.iter().enumerate() {
        let middle = left + wide * at as i32 + wide / 2;
        canvas.draw_text(&label(name, 2 * wide / size), &style(1, at, HPos::Center), (middle, TOP - 14))?;
    }
    for (at, name) in rows.iter().enumerate() {
        let middle = TOP + TALL * at as i32 + TALL / 2;
        canvas.draw_text(
            &label(name, screen.pick(18, 10)),
            &style(0, at, HPos::Right),
            (names_end, middle),
        )?;
    }
    for (at, cell) in tournament.cells.iter().enumerate() {
        let pair = [at / columns.len(), at % columns.len()];
        let score = cell.odds.score.interval();
        let [figure, interval] = percent(score);
        let x = left + wide * pair[1] as i32;
        let y = TOP + TALL * pair[0] as i32;
        let corners = [(x + 2, y + 2), (x + wide - 2, y + TALL - 2)];
        canvas.draw(&Rectangle::new(corners, tint(score.value).filled()))?;
        if [0, 1].iter().all(|&side| standing(side, pair[side]).is_some_and(|standing| standing.share > 0.0))
        {
            canvas.draw(&Rectangle::new(corners, INK.stroke_width(3)))?;
        }
        if wide >= 36 {
            let style = if wide >= 60 {
                bold((wide / 4).min(20), INK, HPos::Center)
            } else {
                font(14, INK, HPos::Center)
            };
            canvas.draw_text(&figure, &style, (x + wide / 2, y + if wide >= 110 { 20 } else { TALL / 2 }))?;
        }
        if wide >= 110 {
            canvas.draw_text(&interval, &font(14, INK, HPos::Center), (x + wide / 2, y + 39))?;
        }
    }
    let lines = wrapped(KEY, screen.width() as usize / 7, 3);
    let mut lines = lines.iter().zip((TOP + TALL * rows.len() as i32 + 22..).step_by(16));
    lines.try_for_each(|(line, y)| canvas.draw_text(line, &font(15, QUIET, HPos::Left), (4, y)))
}
