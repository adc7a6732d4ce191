//! The cells of an Excel workbook. They are streamed, so a sheet costs only what it has filled.

use super::workbook::{Area, Grid, Reference};
use crate::Result;
use calamine::{DataRef, Reader, Style, Xlsx};
use std::io::Cursor;

/// The sheet's own name, and its cells.
pub(super) fn read(reference: &Reference, bytes: &[u8]) -> Result<(String, Grid)> {
    let damaged = |error| reference.damaged(error);
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let name = book.sheets_metadata()[reference.choose(book.sheets_metadata())?].name.clone();
    let mut grid = Grid::default();

    let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let is_percentage = cells.styles().get(style).is_some_and(shows_percentage);
        grid.put(cell.get_position(), &cell.get_value().clone().into(), is_percentage)?;
    }
    drop(cells);

    // A script that writes formulas leaves their results blank or 0, and asks for them to be worked out on opening.
    let is_pending =
        reference.part(bytes, "xl/workbook.xml").is_ok_and(|xml| xml.contains("fullCalcOnLoad=\"1\""));
    let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let has_no_result = cell.value == DataRef::Empty || is_pending && cell.value == DataRef::Float(0.0);
        if cell.formula.is_some() && has_no_result {
            grid.put_uncalculated(cell.pos)?;
        }
    }
    drop(cells);

    for merged in book.merge_cells_by_sheet_name(&name).map_err(damaged)? {
        grid.merge(&Area { rows: merged.start.0..=merged.end.0, columns: merged.start.1..=merged.end.1 })?;
    }
    Ok((name, grid))
}

/// A `%` in quotes or after a backslash is only a letter, and does not scale the number.
fn shows_percentage(style: &Style) -> bool {
    style.number_format.as_ref().is_some_and(|format| {
        format.format_code.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
    })
}
