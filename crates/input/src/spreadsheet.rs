//! A spreadsheet saved as text, read as a table: an entry for each row, and a key for each column.

use super::files::Faults;
use super::node::{Node, Value};
use super::patch::DEEPEST_KEY;
use super::{Place, Result, fold, printable};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The heading of the column that names each row: of a list, and of a map's grid.
const KEYS: [&str; 2] = ["id", "row"];
/// Columns that are for people.
const REMARKS: [&str; 4] = ["note", "notes", "comment", "comments"];
/// The headings are sought among so many rows that are not blank.
const MOST_TITLE_ROWS: usize = 50;
const MOST_CELLS: usize = 250_000;

/// Its line in the file, and its cells.
type Row = (usize, Vec<String>);

/// `table` is the one that includes it, whose path and source it takes.
pub fn parse(name: &str, text: &str, table: &Node, faults: &mut Faults) -> Result<Node> {
    let within = table.place.path().unwrap_or_default();
    let sheet = Sheet { name, within, table };
    let headed = |separator| {
        let (line, key, headings) = rows(text, separator)
            .take(MOST_TITLE_ROWS)
            .find_map(|(line, cells)| Some((line, key_column(&cells)?, cells)))?;
        Some((separator, line, key, headings))
    };
    // A title may be a lone `id`, or have any separator in it. The headings are the widest row.
    let found = SEPARATORS.into_iter().rev().filter_map(headed).max_by_key(|(.., headings)| headings.len());
    let Some((separator, first, key, headings)) = found else {
        let help = "head the column that names each row `id`, or in a map's grid `row`";
        return Err(sheet.place(1, "", 0).error("no row of headings was found").help(help));
    };
    sheet.check_headings(first, &headings)?;
    let mut entries = Node { source: table.source, ..Node::empty_table(&table.place) };
    let mut count = 0;
    for (line, cells) in rows(text, separator).filter(|(line, _)| *line > first) {
        count += cells.iter().filter(|cell| !cell.is_empty()).count();
        sheet
            .place(line, "", 0)
            .require(count <= MOST_CELLS, format!("a spreadsheet may have at most {MOST_CELLS} cells"))?;
        // Headings that are repeated for each page.
        if cells != headings && faults.keep(sheet.add(&mut entries, (line, &cells), &headings, key)).is_none()
        {
            faults.lost.extend(cells.get(key).map(|id| fold(id)));
        }
    }
    Ok(entries)
}

/// Those that are neither blank nor a comment.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(|record| record.ok()).map(|record| {
        // The position is that of any empty lines before it.
        let line = record.position().map_or(1, |at| {
            at.line() as usize
                + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
        });
        (line, record.iter().map(cell).collect::<Vec<_>>())
    });
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()) && !is_comment(&cells[0]))
}

/// A colour starts with the same mark.
fn is_comment(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|rest| rest.len() != 6 || u32::from_str_radix(rest, 16).is_err())
}

fn cell(raw: &str) -> String {
    let text = printable(raw);
    let text = text.trim();
    // Quotes after a space, which the reader leaves; then the two ways of keeping text from being a number or a formula.
    let quoted = text.strip_prefix("=\"").or(text.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    let guarded = text
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(|c: char| "=+-@".contains(c) || c.is_ascii_digit()));
    let text = quoted.or(guarded).unwrap_or(text).trim();
    // A column that is formatted with decimals. Three of them could be thousands.
    let whole = [".0", ",0", ".00", ",00"].into_iter().find_map(|zeros| text.strip_suffix(zeros));
    whole.filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(text).to_owned()
}

/// The column of ids, if these cells are headings. A grid's corner may be blank.
fn key_column(cells: &[String]) -> Option<usize> {
    let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let named = filled().find(|(_, cell)| KEYS.contains(&fold(cell).as_str())).map(|(at, _)| at);
    let is_grid = filled().all(|(_, cell)| cell.parse::<u16>().is_ok());
    named.or(filled().next()?.0.checked_sub(1).filter(|_| is_grid)).filter(|_| filled().count() > 1)
}

fn typed(text: &str) -> Value {
    match text.parse::<i64>() {
        Ok(whole) if whole.to_string() == text => Value::Whole(whole),
        _ => Value::Text(text.to_owned()),
    }
}

struct Sheet<'a> {
    name: &'a str,
    within: &'a str,
    table: &'a Node,
}

impl Sheet<'_> {
    fn place(&self, line: usize, keys: &str, column: usize) -> Place {
        let dot = if keys.is_empty() { "" } else { "." };
        Place::in_cell(self.name, line, &format!("{}{dot}{}", self.within, keys.to_lowercase()), column)
    }

    fn check_headings(&self, line: usize, headings: &[String]) -> Result<()> {
        let place = self.place(line, "", 0);
        place.require(
            headings.iter().filter(|heading| !heading.is_empty()).count() <= 1000,
            "a spreadsheet may have at most 1000 columns",
        )?;
        let mut seen: Vec<Vec<String>> = Vec::new();
        for heading in headings.iter().filter(|heading| !heading.is_empty() && !is_remark(heading)) {
            let keys: Vec<String> = heading.split('.').map(fold).collect();
            place.require(keys.len() <= DEEPEST_KEY && heading.len() <= 200, "a heading is too long")?;
            if seen.iter().any(|other| other.starts_with(&keys) || keys.starts_with(other)) {
                return Err(place
                    .error(format!("two columns are for `{heading}`"))
                    .help("remove one of them"));
            }
            seen.push(keys);
        }
        Ok(())
    }

    fn add(
        &self,
        entries: &mut Node,
        (line, cells): (usize, &[String]),
        headings: &[String],
        key: usize,
    ) -> Result<()> {
        let heading = |at: usize| headings.get(at).map_or("", String::as_str);
        let filled = || {
            cells
                .iter()
                .enumerate()
                .filter(|&(at, cell)| at != key && !cell.is_empty() && !is_remark(heading(at)))
        };
        let id = cells.get(key).map_or("", String::as_str);
        if id.is_empty() && filled().next().is_none() {
            return Ok(());
        }
        self.place(line, "", key).require(id.len() <= 200, "an id may have at most 200 letters")?;
        let place = self.place(line, id, key);
        if let Some((at, cell)) = filled().find(|&(at, _)| heading(at).is_empty()) {
            let help =
                "if a comma split a number or a list, put that cell in quotes; else head the column `notes`";
            return Err(place
                .error(format!("`{cell}` is in column {}, which has no heading", at + 1))
                .help(help));
        } else if id.is_empty() {
            return Err(place
                .error("this row has no id")
                .help("give it one, or start the row with `#` to leave it out"));
        } else if let Some((_, first)) = entries.get(id).and_then(|other| other.place.file_and_line()) {
            return Err(place
                .error(format!("`{id}` is also the id of line {first}"))
                .help("give each row its own id"));
        }
        let node =
            |at: usize| Node::new(typed(&cells[at]), &self.place(line, &format!("{id}.{}", heading(at)), at));
        let stated = filled().find(|&(at, _)| fold(heading(at)) == "source").map(|(at, _)| at);
        let source = stated.map(|at| node(at).read()).transpose()?.or(self.table.source);
        let mut entry = Node { source, ..Node::empty_table(&place) };
        for (at, _) in filled().filter(|&(at, _)| Some(at) != stated) {
            let value = Node { source, ..node(at) };
            let keys = heading(at);
            let mut ends = keys.match_indices('.').map(|(end, _)| end).chain([keys.len()]);
            let slot = ends.try_fold(&mut entry, |table, end| {
                let key = keys[..end].rsplit('.').next()?;
                table.entry(key, &self.place(line, &format!("{id}.{}", &keys[..end]), at))
            });
            slot.into_iter().for_each(|slot| *slot = value.clone());
        }
        entries.entry(id, &place).into_iter().for_each(|slot| *slot = entry.clone());
        Ok(())
    }
}

fn is_remark(heading: &str) -> bool {
    heading.starts_with('#') || REMARKS.contains(&fold(heading).as_str())
}
