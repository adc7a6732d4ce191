//! Rows and cells, whatever kind of file they came from.

use crate::printable;

/// The most filled cells of one sheet.
pub(super) const MOST_CELLS: usize = 250_000;
/// Error values that do not end in `!` or `?` and are not two initials, such as `#N/A` in some languages.
const OTHER_ERRORS: [&str; 9] = [
    "NV",
    "YOK",
    "HIÁNYZIK",
    "PUUTTUU",
    "NENÍ_K_DISPOZICI",
    "NEDOSTUPNÝ",
    "NEDOSTUPNÉ",
    "GETTING_DATA",
    "DATEN_ABRUFEN",
];
/// What LibreOffice writes before an error's number, as in `Err:502`.
const ERROR_WORDS: [&str; 10] =
    ["Err", "Error", "Errore", "Erro", "Fehler", "Fout", "Fel", "Błąd", "Chyba", "Ошибка"];

/// A row that is not blank.
#[derive(Debug)]
pub(crate) struct Row {
    /// From 1.
    pub line: usize,
    /// Those that are filled, from the left.
    pub(super) cells: Vec<Cell>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| &self.cells[at])
    }

    /// Empty for a blank cell.
    pub(super) fn text(&self, column: usize) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }

    /// As a message quotes a workbook's row.
    pub fn excerpt(&self) -> String {
        self.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" | ")
    }
}

/// Why a cell has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
    /// Such as `#REF!`.
    ErrorValue,
    /// A formula that was saved without its result.
    NotCalculated,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cell {
    /// From 0.
    pub column: usize,
    pub text: String,
    /// `3,0`, where the text is `3`. It may yet prove to be a pair.
    pub written: Option<String>,
    pub flaw: Option<Flaw>,
}

impl Cell {
    /// `None` if it is blank.
    pub fn new(column: usize, raw: &str) -> Option<Cell> {
        let text = printable(raw);
        let text = unguarded(text.trim());
        // A column that is formatted with decimals. Three of them could be thousands.
        let whole = [".0", ",0", ".00", ",00"].into_iter().find_map(|zeros| text.strip_suffix(zeros));
        let whole = whole.filter(|whole| whole.parse::<i64>().is_ok());
        (!text.is_empty()).then(|| Cell {
            column,
            text: whole.unwrap_or(text).to_owned(),
            written: (whole.is_some() && text.contains(',')).then(|| text.to_owned()),
            flaw: is_error_value(text).then_some(Flaw::ErrorValue),
        })
    }

    pub fn flawed(column: usize, text: &str, flaw: Flaw) -> Cell {
        Cell { column, text: printable(text), written: None, flaw: Some(flaw) }
    }
}

/// Without quotes that follow a space, or the two ways of keeping text from being a number or a formula.
fn unguarded(text: &str) -> &str {
    let quoted = text.strip_prefix("=\"").or(text.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    let needs_guard = |rest: &&str| rest.starts_with(|c: char| "=+-@".contains(c) || c.is_ascii_digit());
    quoted.or(text.strip_prefix('\'').filter(needs_guard)).unwrap_or(text).trim()
}

/// What a spreadsheet shows for a formula that failed, in any language, or for a number too wide for its column.
fn is_error_value(text: &str) -> bool {
    let Some(word) = text.strip_prefix('#') else {
        return text.split_once(':').is_some_and(|(word, number)| {
            ERROR_WORDS.contains(&word.trim()) && number.trim().parse::<u16>().is_ok()
        });
    };
    let letters: Vec<char> = word.chars().collect();
    let is_one_word =
        word.starts_with(|c: char| c.is_alphabetic() || "¡¿".contains(c)) && !word.contains(' ');
    let is_initials = matches!(letters[..], [_, '/' | '.', _]);
    is_one_word && (word.ends_with(['!', '?']) || is_initials)
        || OTHER_ERRORS.contains(&word.to_uppercase().as_str())
        || letters.len() > 1 && letters.iter().all(|&letter| letter == '#')
}
