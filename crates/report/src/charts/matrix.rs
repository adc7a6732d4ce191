//! A tournament as a heat map.

use super::{Drawn, HPos, INK, QUIET, WIDTH, bold, font, shortened, svg, tint, titled};
use crate::figures::{percent, whole_percent};
use plotters::prelude::*;
use sandtable_core::Layout;
use sandtable_input::printable;
use sandtable_study::tournament::Tournament;

const LEFT: i32 = 170;
const TOP: i32 = 50;
const TALL: i32 = 54;

/// A file is known by its own name.
fn label(policy: &str, most: i32) -> String {
    shortened(&printable(policy.rsplit(['/', '\\']).next().unwrap_or(policy)), most.max(2) as usize)
}

pub fn matrix(layout: &Layout, tournament: &Tournament) -> Drawn<String> {
    let rows = &tournament.policies[0];
    let columns = &tournament.policies[1];
    let [first, second] = &layout.sides;
    let wide = ((WIDTH as i32 - LEFT - 8) / columns.len() as i32).min(180);
    let bottom = TOP + TALL * rows.len() as i32;
    let standing =
        |side: usize, at: usize| tournament.ranking.as_ref().map(|ranking| &ranking.standings[side][at]);
    let style = |side, at, align| match standing(side, at).is_some_and(|standing| standing.competent) {
        true => bold(16, INK, align),
        false => font(16, QUIET, align),
    };
    svg((WIDTH, bottom as u32 + 72), |canvas| {
        let canvas = titled(canvas, &format!("{} score, for each pair of policies", first.name))?;
        canvas.draw_text(
            &format!("{} plays", shortened(&second.name, 40)),
            &font(16, INK, HPos::Center),
            (LEFT + wide * columns.len() as i32 / 2, 12),
        )?;
        canvas.draw_text(
            &format!("{} plays", shortened(&first.name, 13)),
            &font(16, INK, HPos::Right),
            (LEFT - 10, TOP - 14),
        )?;
        for (at, name) in columns.iter().enumerate() {
            canvas.draw_text(
                &label(name, wide / 8),
                &style(1, at, HPos::Center),
                (LEFT + wide * at as i32 + wide / 2, TOP - 14),
            )?;
        }
        for (at, name) in rows.iter().enumerate() {
            canvas.draw_text(
                &label(name, LEFT / 9),
                &style(0, at, HPos::Right),
                (LEFT - 10, TOP + TALL * at as i32 + TALL / 2),
            )?;
        }
        for (at, cell) in tournament.cells.iter().enumerate() {
            let pair = [at / columns.len(), at % columns.len()];
            let score = cell.odds.score.interval();
            let x = LEFT + wide * pair[1] as i32;
            let y = TOP + TALL * pair[0] as i32;
            let corners = [(x + 2, y + 2), (x + wide - 2, y + TALL - 2)];
            canvas.draw(&Rectangle::new(corners, tint(score.value).filled()))?;
            if [0, 1]
                .iter()
                .all(|&side| standing(side, pair[side]).is_some_and(|standing| standing.share > 0.0))
            {
                canvas.draw(&Rectangle::new(corners, INK.stroke_width(3)))?;
            }
            canvas.draw_text(
                &whole_percent(score.value),
                &bold((wide / 3).min(20), INK, HPos::Center),
                (x + wide / 2, y + 20),
            )?;
            if wide >= 110 {
                canvas.draw_text(&percent(score)[1], &font(14, INK, HPos::Center), (x + wide / 2, y + 39))?;
            }
        }
        let key = "Competent policies are in bold. A frame marks what is played when both sides choose well.";
        canvas.draw_text(key, &font(15, QUIET, HPos::Left), (4, bottom + 22))
    })
}
