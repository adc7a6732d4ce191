//! Keys and backticks, which suit a terminal, as words for a page that needs no manual.

use crate::figures::heading;
use minijinja::HtmlEscape;
use sandtable_input::printable;

const FILE_ENDINGS: [&str; 8] = ["toml", "csv", "json", "html", "xlsx", "ods", "svg", "parquet"];

/// A stretch of a sentence.
enum Stretch<'a> {
    Words(&'a str),
    /// A path or an id.
    Key(&'a str),
    /// Something to type.
    Code(&'a str),
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_.-/\\".contains(letter)
}

/// Such as `clock.turns` and `area_fire`, but no number or file.
fn is_key(word: &str) -> bool {
    let is_file = word.contains(['/', '\\'])
        || word.rsplit_once('.').is_some_and(|(_, end)| FILE_ENDINGS.contains(&end));
    word.starts_with(|letter: char| letter.is_ascii_lowercase()) && word.contains(['.', '_']) && !is_file
}

fn unquoted(text: &str) -> impl Iterator<Item = Stretch<'_>> {
    text.split_inclusive(|letter| !is_in_word(letter)).flat_map(|part| {
        let (word, rest) =
            part.split_at(part.trim_end_matches(|letter| letter == '.' || !is_in_word(letter)).len());
        [if is_key(word) { Stretch::Key(word) } else { Stretch::Words(word) }, Stretch::Words(rest)]
    })
}

fn stretches(text: &str) -> Vec<Stretch<'_>> {
    if text.matches('`').count() % 2 == 1 {
        return unquoted(text).collect();
    }
    let mut stretches = Vec::new();
    for (at, part) in text.split('`').enumerate() {
        match at % 2 {
            0 => stretches.extend(unquoted(part)),
            _ if part.starts_with('-') || !part.chars().all(is_in_word) => {
                stretches.push(Stretch::Code(part))
            }
            _ => stretches.extend([Stretch::Words("“"), Stretch::Key(part), Stretch::Words("”")]),
        }
    }
    stretches
}

/// As in `Artillery › observer missions`.
fn key_in_words(key: &str) -> String {
    heading(&key.strip_prefix("sides.").unwrap_or(key).replace('.', " › "))
}

/// A text with each key in words.
pub fn plain(text: &str) -> String {
    let spelt = |stretch| match stretch {
        Stretch::Words(text) | Stretch::Code(text) => text.to_owned(),
        Stretch::Key(key) => key_in_words(key),
    };
    stretches(&printable(text)).into_iter().map(spelt).collect()
}

/// The same as HTML, all escaped. A key is still there to be pointed at, and what is to be typed is set as code.
pub fn plain_html(text: &str) -> String {
    let set = |stretch| match stretch {
        Stretch::Words(text) => HtmlEscape(text).to_string(),
        Stretch::Code(text) => format!("<code>{}</code>", HtmlEscape(text)),
        Stretch::Key(key) => {
            format!("<span title=\"{}\">{}</span>", HtmlEscape(key), HtmlEscape(&key_in_words(key)))
        }
    };
    stretches(text).into_iter().map(set).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_become_words_and_figures_files_and_commands_stay() {
        assert_eq!(
            plain("At clock.turns = 3.5 in my_game.toml, raise `limits.most_phases` or area_fire."),
            "At Clock › turns = 3.5 in my_game.toml, raise “Limits › most phases” or Area fire."
        );
        assert_eq!(plain_html("`--set a.b=<i>` <b>"), "<code>--set a.b=&lt;i&gt;</code> &lt;b&gt;");
    }
}
