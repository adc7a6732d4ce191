//! Each chart is laid out twice: for a desk, and for a phone, on which its text is just as large.

use super::{Canvas, Drawn, HPos, INK, bold, font, shortened, svg};
use crate::plain::plain;
use sandtable_study::Error;
use sandtable_study::store::DrawnFile;
use serde::Serialize;

/// The pixels of a letter of a title, and of a line.
const TITLE_LETTER: i32 = 9;
const TITLE_LINE: i32 = 19;
const MOST_TITLE_LINES: usize = 3;
/// The most letters in a line of a row's name, which has two.
const NAME_LINE: usize = 36;
/// On a phone it has one, above the row.
const NARROW_NAME: usize = 46;

/// What a chart is laid out for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Wide,
    Narrow,
}

/// A chart in both layouts. A page shows the one that fits, and its file is the wide one.
#[derive(Serialize)]
pub struct Chart {
    wide: String,
    narrow: String,
}

impl Chart {
    pub(super) fn new(draw: impl Fn(Screen) -> Drawn<String>) -> Drawn<Chart> {
        Ok(Chart { wide: draw(Screen::Wide)?, narrow: draw(Screen::Narrow)? })
    }

    /// The file of a chart, or the error that says why there is none.
    pub fn file(name: &str, chart: &Drawn<Chart>) -> Result<DrawnFile, Error> {
        DrawnFile::new(super::file_name(name), chart.as_ref().map(|chart| chart.wide.as_str()))
    }
}

/// A title, and what is drawn under it.
pub struct Section<'a> {
    title: String,
    height: i32,
    draw: Box<dyn Fn(&Canvas) -> Drawn + 'a>,
}

impl<'a> Section<'a> {
    pub fn new(title: impl Into<String>, height: i32, draw: impl Fn(&Canvas) -> Drawn + 'a) -> Section<'a> {
        Section { title: title.into(), height, draw: Box::new(draw) }
    }
}

/// Text in lines of so many letters, broken at spaces. What is left after the last line is cut.
pub fn wrapped(text: &str, room: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let is_last = lines.len() == most_lines;
        match lines.last_mut().filter(|line| is_last || line.chars().count() + word.chars().count() < room) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| shortened(line, room)).collect()
}

impl Screen {
    /// In pixels. A narrow one fills a phone 390 across.
    pub fn width(self) -> i32 {
        self.pick(880, 358)
    }

    pub fn pick<T>(self, wide: T, narrow: T) -> T {
        if self == Screen::Wide { wide } else { narrow }
    }

    /// Sections, one above another.
    pub fn draw(self, sections: &[Section]) -> Drawn<String> {
        let title = |section: &Section| {
            wrapped(&section.title, (self.width() / TITLE_LETTER) as usize, MOST_TITLE_LINES)
        };
        let head = |section: &Section| 13 + TITLE_LINE * title(section).len() as i32;
        let height: i32 = sections.iter().map(|section| head(section) + section.height).sum();
        svg((self.width() as u32, height as u32), |canvas| {
            let mut top = 0;
            for section in sections {
                for (line, y) in title(section).iter().zip((top + 14..).step_by(TITLE_LINE as usize)) {
                    canvas.draw_text(line, &bold(self.pick(19, 18), INK, HPos::Left), (4, y))?;
                }
                top += head(section) + section.height;
                (section.draw)(&canvas.margin(top - section.height, height - top, 0, 0))?;
            }
            Ok(())
        })
    }

    /// The room that a row's name takes above the row.
    pub fn name_height(self) -> i32 {
        self.pick(0, 18)
    }

    /// Draws the name of a row that is so tall, beside it or above it.
    pub fn draw_name(self, canvas: &Canvas, name: &str, top: i32, height: i32) -> Drawn {
        let lines = self.pick(name_lines(name, NAME_LINE), vec![name_lines(name, NARROW_NAME / 2).concat()]);
        let first = self.pick(top + height / 2 - 7 * (lines.len() as i32 - 1), top - 7);
        let mut lines = lines.iter().zip((first..).step_by(15));
        lines.try_for_each(|(line, y)| canvas.draw_text(line, &font(16, INK, HPos::Left), (4, y)))
    }

    /// The room that rows' names take beside them.
    pub fn name_width<'a>(self, names: impl Iterator<Item = &'a str>) -> i32 {
        let lines = names.flat_map(|name| name_lines(name, NAME_LINE));
        self.pick(20 + 8 * lines.map(|line| line.chars().count() as i32).max().unwrap_or(0), 0)
    }
}

/// A name in one line or two. Where it is longer, its longest parts lose their starts, since changes differ at their ends.
pub fn name_lines(name: &str, most: usize) -> Vec<String> {
    let mut parts: Vec<Vec<char>> = plain(name).split('+').map(|part| part.chars().collect()).collect();
    let length = |room: usize| parts.iter().map(|part| part.len().min(room) + 1).sum::<usize>() - 1;
    let room = (2..=2 * most).rfind(|&room| length(room) <= 2 * most).unwrap_or(2);
    for part in parts.iter_mut().filter(|part| part.len() > room) {
        part.splice(..=part.len() - room, ['…']);
    }
    let mut letters = parts.join(&'+');
    letters.truncate(2 * most);
    let breaks = (letters.len().saturating_sub(most).max(1)..=most)
        .filter(|&at| letters.get(at - 1).is_some_and(|letter| "+ ".contains(*letter)));
    let at = if letters.len() <= most { letters.len() } else { breaks.max().unwrap_or(most) };
    [&letters[..at], &letters[at..]]
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from_iter)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_the_value_of_each_change() {
        let lines = name_lines("sides.british.ammunition.25pdr.he=33+rulings.return_fire=false", 16);
        assert_eq!(lines, ["… 25pdr › he=33+", "…urn fire=false"]);
    }

    #[test]
    fn a_title_breaks_at_spaces_and_its_last_line_is_cut() {
        assert_eq!(wrapped("one two three four five six", 9, 2), ["one two", "three fo…"]);
    }
}
